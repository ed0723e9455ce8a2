//! The options that say which machine to build, shared by every command.

use crate::messages::say;
use crate::remedy;
use anyhow::Result;
use clap::builder::{EnumValueParser, TypedValueParser};
use clap::{Args, ValueEnum};
use scops_host::{Output, RomFiles, shown};
use scops_machine::{Controller, Disc, Engine, Machine, Model, Tape};
use scops_session::{Firmware, FirmwareError, RomSet, Tube, printed_text};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// The most that is printed in one run without the window.
pub const MOST_PAPER_BYTES: usize = 16 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum ModelName {
    /// A 32K Model B
    #[default]
    B,
    /// A Master 128
    Master,
}

impl From<ModelName> for Model {
    fn from(name: ModelName) -> Self {
        match name {
            ModelName::B => Self::B,
            ModelName::Master => Self::Master,
        }
    }
}

impl From<Model> for ModelName {
    fn from(model: Model) -> Self {
        match model {
            Model::B => Self::B,
            Model::Master => Self::Master,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum ControllerName {
    #[value(name = "8271")]
    Intel,
    #[value(name = "1770")]
    WesternDigital,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum TubeName {
    /// No second processor
    None,
    /// A 65C02 with 64K: 3 MHz on a Model B, and 4 MHz on a Master
    #[value(name = "6502")]
    With6502,
    /// The same with the built-in high BASIC, which leaves 44K for a program
    #[value(name = "6502-high")]
    WithHighBasic,
}

impl From<TubeName> for Tube {
    fn from(name: TubeName) -> Self {
        match name {
            TubeName::None => Self::None,
            TubeName::With6502 => Self::With6502,
            TubeName::WithHighBasic => Self::WithHighBasic,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum EngineName {
    /// Recompile busy code, where this computer allows it
    #[default]
    Auto,
    /// Never recompile
    Interpret,
}

impl From<EngineName> for Engine {
    fn from(name: EngineName) -> Self {
        match name {
            EngineName::Auto => Self::Auto,
            EngineName::Interpret => Self::Interpret,
        }
    }
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Machine")]
pub struct MachineOptions {
    /// Which machine to emulate [default: b, or the window's setting]
    #[arg(long, value_enum, ignore_case = true)]
    pub model: Option<ModelName>,
    /// The Model B's disc controller [default: 8271]
    #[arg(long, value_enum)]
    pub fdc: Option<ControllerName>,
    /// Fit a VideoNuLA, which has 4,096 colours and further modes
    #[arg(long)]
    pub nula: bool,
    /// Add a second processor [default: none, or the window's setting]
    #[arg(long, value_name = "KIND", value_parser = EnumValueParser::<TubeName>::new().map(Tube::from))]
    pub tube: Option<Tube>,
    /// How 6502 code is run; the results are the same
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub engine: EngineName,
    /// Use your own ROMs, recognised by content whatever their file names [env: SCOPS_ROMS]
    #[arg(long, value_name = "DIR")]
    pub roms: Option<PathBuf>,
    /// Use the built-in ROMs of an earlier release; 1 is version 0.1.0's [default: the newest, or
    /// the set that a trace names]
    #[arg(long, value_name = "N")]
    pub rom_set: Option<RomSet>,
    /// Replace the operating system ROM
    #[arg(long, value_name = "FILE")]
    pub os: Option<PathBuf>,
    /// Replace the BASIC ROM
    #[arg(long, value_name = "FILE")]
    pub basic: Option<PathBuf>,
    /// Replace the disc filing system ROM
    #[arg(long, value_name = "FILE")]
    pub dfs: Option<PathBuf>,
    /// Add a sideways ROM, 8K or 16K, in a slot from 0 to 15
    #[arg(long, value_name = "SLOT=FILE", value_parser = slot_and_file)]
    pub rom: Vec<(usize, PathBuf)>,
    /// An image, or a folder or .bas listing to build one from, for drives 1 and 3
    #[arg(long, value_name = "FILE")]
    pub disc1: Option<PathBuf>,
    /// A tape for the deck, not yet loaded: a UEF, CSW or WAV file, or an archive of one
    #[arg(long, value_name = "FILE")]
    pub tape: Option<PathBuf>,
    /// Where printed text goes
    #[arg(long, value_name = "FILE")]
    pub printer: Option<PathBuf>,
    /// Write-protect the discs and the tape
    #[arg(long)]
    pub read_only: bool,
    /// Let an output replace a file of another kind
    #[arg(long)]
    pub force: bool,
}

fn slot_and_file(text: &str) -> Result<(usize, PathBuf), String> {
    let (slot, file) = text
        .split_once('=')
        .ok_or("write it as SLOT=FILE, such as 12=toolkit.rom")?;
    let number = slot
        .parse()
        .or_else(|_| usize::from_str_radix(slot.trim_start_matches('&'), 16));
    number
        .ok()
        .filter(|&slot| slot < 16)
        .map(|slot| (slot, file.into()))
        .ok_or("the slot must be from 0 to 15".into())
}

/// Opens a disc whose writes stay in memory, and says once in a run if its image is damaged.
fn open_and_warn(path: &Path) -> Result<Disc, scops_host::Error> {
    static SAID: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let opened = scops_host::open(path)?;
    if let (Ok(mut said), false) = (SAID.lock(), scops_host::is_source(path)) {
        for note in opened.notes {
            if !said.contains(&note) {
                say(&note);
                said.push(note);
            }
        }
    }
    Ok(opened.image.mount())
}

/// All that the options name, read once, from which any number of machines can be made.
pub struct Setup {
    firmware: Firmware,
    second_disc: Option<Disc>,
    tape: Option<Tape>,
}

impl Setup {
    /// A machine that has just been switched on, with `--disc1` and `--tape` in it and nowhere to
    /// save them. `--rom-set` overrides the set that a trace was recorded on.
    pub fn machine(&self, recorded_on: Option<RomSet>) -> Machine {
        let firmware = self.firmware.or_set(recorded_on);
        let mut machine = firmware
            .machine()
            .expect("the ROMs were checked, and every built-in set is whole");
        if let Some(disc) = &self.second_disc {
            machine.insert_disc(1, disc.clone());
        }
        if let Some(tape) = &self.tape {
            machine.insert_tape(tape.clone());
        }
        machine
    }
}

impl MachineOptions {
    /// The machine, switched on, with its drives empty.
    pub fn build(&self) -> Result<Machine> {
        Ok(self.firmware()?.machine()?)
    }

    /// For commands whose writes to `--disc1` and `--tape` stay in memory.
    pub fn setup(&self) -> Result<Setup> {
        Ok(Setup {
            firmware: self.firmware()?,
            second_disc: self.second_disc()?,
            tape: self
                .tape
                .as_deref()
                .map(|path| self.open_tape(path))
                .transpose()?,
        })
    }

    pub fn second_disc(&self) -> Result<Option<Disc>> {
        let opened = self.disc1.as_deref().map(open_and_warn).transpose()?;
        Ok(opened.map(|disc| self.protect(disc)))
    }

    /// For a command whose recordings stay in memory.
    pub fn open_tape(&self, path: &Path) -> Result<Tape> {
        let mut tape = scops_host::open_tape(path, None)?.image.tape;
        tape.write_protected = self.read_only;
        Ok(tape)
    }

    /// Applies `--read-only`.
    pub fn protect(&self, mut disc: Disc) -> Disc {
        disc.write_protected |= self.read_only;
        disc
    }

    /// Refuses a `--printer` that [`Self::print`] would, before there is any work to lose.
    pub fn check_printer(&self) -> Result<()> {
        let check = |path| scops_host::check_output(Output::TEXT.forced(self.force), path);
        Ok(self.printer.as_deref().map_or(Ok(()), check)?)
    }

    /// Writes what went to the parallel port to `--printer`, if that was given.
    pub fn print(&self, paper: &[u8]) -> Result<()> {
        let Some(path) = &self.printer else {
            return Ok(());
        };
        let text = printed_text(&paper[..paper.len().min(MOST_PAPER_BYTES)]);
        scops_host::write_output(Output::TEXT.forced(self.force), path, text.as_bytes())?;
        if paper.len() >= MOST_PAPER_BYTES {
            say("the printer ran out of paper: the limit is 16 MiB in one run");
        }
        Ok(())
    }

    /// How this program plays a trace.
    pub fn trace_settings(&self) -> scops_trace::Settings {
        let mut settings = scops_trace::Settings::default();
        settings.read_only = self.read_only;
        settings.force = self.force;
        settings.open_disc = |path: &Path| match open_and_warn(path) {
            Ok(disc) => Ok(disc),
            Err(error) => Err(remedy::describe(&error.into()).into()),
        };
        settings.remedy = remedy::for_trace;
        settings
    }

    pub fn roms_folder(&self) -> Option<PathBuf> {
        self.roms.clone().or_else(|| {
            std::env::var_os("SCOPS_ROMS")
                .filter(|folder| !folder.is_empty())
                .map(PathBuf::from)
        })
    }

    /// The ROMs, which are known to make a machine. Says where a built-in one fills a gap.
    pub fn firmware(&self) -> Result<Firmware> {
        self.firmware_from(self.roms_folder())
    }

    /// As [`Self::firmware`], with another folder of ROMs or none.
    pub fn firmware_from(&self, folder: Option<PathBuf>) -> Result<Firmware> {
        let mut files = RomFiles::default();
        (files.os, files.basic) = (self.os.clone(), self.basic.clone());
        (files.dfs, files.sideways) = (self.dfs.clone(), self.rom.clone());
        files.folder = folder;
        let mut firmware = files.read()?;
        firmware.set = self.rom_set;
        firmware.has_nula = self.nula;
        firmware.engine = self.engine.into();
        firmware.tube = self.tube.unwrap_or_default();
        firmware.model = self.model.unwrap_or_default().into();
        firmware.controller = self.fdc.map(|name| match name {
            ControllerName::Intel => Controller::Intel8271,
            ControllerName::WesternDigital => Controller::Wd1770,
        });
        let folder = files.folder.as_deref().map(shown).unwrap_or_default();
        firmware.config().map_err(|error| match error {
            FirmwareError::NoModelBRoms | FirmwareError::Rom(_) => {
                anyhow::Error::new(error).context(folder.clone())
            }
            _ => error.into(),
        })?;
        for role in firmware.gaps() {
            say(format_args!(
                "{folder} has no {role} ROM for this machine, so the built-in one is used"
            ));
        }
        Ok(firmware)
    }
}
