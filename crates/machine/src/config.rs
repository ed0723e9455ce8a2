//! What a machine is built from.

use scops_cpu::Variant;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub const ROM_BYTES: usize = 0x4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Model {
    B,
    Master,
}

impl Model {
    pub fn processor(self) -> Variant {
        match self {
            Self::B => Variant::Nmos6502,
            Self::Master => Variant::Cmos65C12,
        }
    }
}

/// The floppy disc controller.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Controller {
    Intel8271,
    Wd1770,
}

/// How instructions are run. No result depends on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// Recompiles busy code where the host allows that, and for as long as it pays.
    #[default]
    Auto,
    Interpret,
    /// Recompiles code once it has been reached this many times, even where that is slower. This is
    /// for testing the recompiler.
    Recompile(u8),
}

/// What a 16K socket reads as.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rom(Arc<[u8]>);

/// Why an image does not fit a socket.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RomError {
    #[error("the ROM image is empty")]
    Empty,
    #[error("the ROM image is {bytes} bytes long, and a socket holds {ROM_BYTES}")]
    TooLarge { bytes: usize },
}

impl Rom {
    /// An 8K chip appears in both halves of its socket; any other short image is padded as an
    /// erased EPROM would be.
    pub fn from_image(image: &[u8]) -> Result<Self, RomError> {
        match image.len() {
            0 => return Err(RomError::Empty),
            bytes if bytes > ROM_BYTES => return Err(RomError::TooLarge { bytes }),
            _ => {}
        }
        let mut bytes = image.repeat(if image.len() == ROM_BYTES / 2 { 2 } else { 1 });
        bytes.resize(ROM_BYTES, 0xFF);
        Ok(Self(bytes.into()))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// The ROM that a second processor starts from, and copies to the top of its RAM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClientRom(pub(crate) Arc<[u8]>);

impl ClientRom {
    pub const BYTES: usize = 0x800;

    pub fn new(image: &[u8; Self::BYTES]) -> Self {
        Self(image[..].into())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }
}

/// Everything that is fitted to a machine. Options beyond the board and its ROMs belong here, each
/// absent in what `From<Config>` gives.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hardware {
    pub config: Config,
    /// A VideoNuLA in place of the video ULA. Restoring a checkpoint fits or removes it.
    pub has_nula: bool,
    /// A 6502 second processor, with this ROM. Restoring a checkpoint fits or removes it too.
    pub tube: Option<ClientRom>,
    /// No checkpoint holds this.
    pub engine: Engine,
}

impl From<Config> for Hardware {
    fn from(config: Config) -> Self {
        Self {
            config,
            has_nula: false,
            tube: None,
            engine: Engine::Auto,
        }
    }
}

/// The board and its ROMs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    pub model: Model,
    /// A Master has a 1770 whatever this says.
    pub controller: Controller,
    pub os: Rom,
    /// Slots 4 to 7 are RAM, which starts out holding any image given here.
    pub sideways: [Option<Rom>; 16],
}

impl Config {
    /// A Model B with an 8271 and no sideways ROMs.
    pub fn model_b(os: Rom) -> Self {
        Self {
            model: Model::B,
            controller: Controller::Intel8271,
            os,
            sideways: Default::default(),
        }
    }
}
