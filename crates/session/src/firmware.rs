//! Choosing the ROM for each of a machine's sockets.

use crate::os;
use scops_machine::{ClientRom, Config, Controller, Engine, Hardware, Machine, Model, Rom};
use scops_media::rom::{Collection, Role, RomError, run_address};
use scops_roms::{BuiltInRom, RomSet};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::Range;

const ROLES: [Role; 3] = [Role::Os, Role::Basic, Role::Dfs];
const SIDEWAYS_RAM: Range<usize> = 4..8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FirmwareError {
    #[error("there is no Model B OS, BASIC or DFS ROM here")]
    NoModelBRoms,
    #[error("a Master has a 1770 disc controller")]
    MasterNeeds1770,
    #[error("there is no slot {0}; the slots are 0 to 15")]
    NoSuchSlot(usize),
    #[error("ROM set 1 has no code for a second processor")]
    SetLacksTube,
    #[error(transparent)]
    Rom(#[from] RomError),
}

/// Where a ROM goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Socket {
    Os,
    Sideways(usize),
}

impl Socket {
    /// The sixteen sideways slots, and then the OS.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..16).map(Self::Sideways).chain([Self::Os])
    }

    fn at(slot: Option<usize>) -> Self {
        slot.map_or(Self::Os, Self::Sideways)
    }

    pub(crate) fn rom(self, config: &Config) -> Option<&Rom> {
        match self {
            Self::Os => Some(&config.os),
            Self::Sideways(slot) => config.sideways[slot].as_ref(),
        }
    }

    /// The OS's socket is never left empty.
    pub(crate) fn fit(self, config: &mut Config, rom: Option<Rom>) {
        match (self, rom) {
            (Self::Os, Some(rom)) => config.os = rom,
            (Self::Os, None) => {}
            (Self::Sideways(slot), rom) => config.sideways[slot] = rom,
        }
    }
}

impl fmt::Display for Socket {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Os => out.write_str("the OS"),
            Self::Sideways(slot) => write!(out, "slot {slot}"),
        }
    }
}

/// Whether a second processor is fitted, and which BASIC it gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Tube {
    #[default]
    #[serde(rename = "none")]
    None,
    /// The machine's own BASIC is copied across, which leaves 30K.
    #[serde(rename = "6502")]
    With6502,
    /// The built-in high BASIC takes its place, which leaves 44K.
    #[serde(rename = "6502-high")]
    WithHighBasic,
}

impl Tube {
    pub fn of(hardware: &Hardware) -> Self {
        let config = &hardware.config;
        let basic = Socket::at(Role::Basic.slot(config.model)).rom(config);
        let is_high = basic.is_some_and(|rom| run_address(rom.bytes()) > crate::SIDEWAYS.start);
        match hardware.tube {
            None => Self::None,
            Some(_) if is_high => Self::WithHighBasic,
            Some(_) => Self::With6502,
        }
    }
}

/// Which machine to build, and with which ROMs. Each field of ROMs overrides those above it.
///
/// ```
/// use scops_session::{Firmware, RomSet, Session};
///
/// let mut firmware = Firmware::default();
/// firmware.set = Some(RomSet::FIRST);
/// assert_eq!(Session::new(firmware.machine()?).enter("PRINT ~PAGE")?.trim(), "1900");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Firmware {
    pub model: Model,
    /// By default, the one that the model came with.
    pub controller: Option<Controller>,
    /// Whether a VideoNuLA replaces the video ULA.
    pub has_nula: bool,
    pub engine: Engine,
    pub tube: Tube,
    /// The built-in ROMs; by default, the current ones.
    pub set: Option<RomSet>,
    /// The user's own ROMs, from which those that suit the machine are taken.
    pub collection: Option<Collection>,
    pub os: Option<Rom>,
    pub basic: Option<Rom>,
    pub dfs: Option<Rom>,
    /// ROMs for numbered slots.
    pub sideways: Vec<(usize, Rom)>,
}

impl Default for Firmware {
    fn default() -> Self {
        Self {
            model: Model::B,
            controller: None,
            has_nula: false,
            engine: Engine::Auto,
            tube: Tube::None,
            set: None,
            collection: None,
            os: None,
            basic: None,
            dfs: None,
            sideways: Vec::new(),
        }
    }
}

impl Firmware {
    /// With the set that a recording names, unless one has been chosen already or that lacks the Tube.
    pub fn or_set(&self, set: Option<RomSet>) -> Self {
        let set = set.filter(|&set| self.tube == Tube::None || set != RomSet::FIRST);
        Self {
            set: self.set.or(set),
            ..self.clone()
        }
    }

    /// The machine, switched on, with its drives empty.
    pub fn machine(&self) -> Result<Machine, FirmwareError> {
        let mut hardware = Hardware::from(self.config()?);
        (hardware.has_nula, hardware.engine) = (self.has_nula, self.engine);
        hardware.tube = (self.tube != Tube::None).then(|| self.tube_client());
        Ok(os::switch_on(hardware))
    }

    fn tube_client(&self) -> ClientRom {
        let collected = self
            .collection
            .as_ref()
            .and_then(|roms| roms.tube_client(self.model));
        collected.unwrap_or_else(|| ClientRom::new(scops_roms::TUBE_CLIENT))
    }

    pub fn config(&self) -> Result<Config, FirmwareError> {
        let mut config = match self.model {
            Model::B => self.model_b()?,
            Model::Master => self.master()?,
        };
        if self.tube != Tube::None && self.set == Some(RomSet::FIRST) {
            return Err(FirmwareError::SetLacksTube);
        }
        if self.tube == Tube::WithHighBasic {
            let basics = self.set.unwrap_or_default().high_basics();
            let basic = &basics[usize::from(self.model == Model::Master)];
            Socket::at(basic.slot).fit(&mut config, Some(built_in_rom(basic)));
        }
        for role in ROLES {
            if let Some(rom) = self.replacement(role) {
                Socket::at(role.slot(self.model)).fit(&mut config, Some(rom.clone()));
            }
        }
        for (slot, rom) in &self.sideways {
            let socket = config.sideways.get_mut(*slot);
            *socket.ok_or(FirmwareError::NoSuchSlot(*slot))? = Some(rom.clone());
        }
        seat_support_rom(&mut config);
        Ok(config)
    }

    /// The ROMs that the user's collection lacks, and for which built-in ones stand in.
    pub fn gaps(&self) -> Vec<Role> {
        let is_gap =
            |&role: &Role| self.collected(role).is_none() && self.replacement(role).is_none();
        let may_have_gaps = self.model == Model::B && self.collection.is_some();
        ROLES
            .into_iter()
            .filter(|role| may_have_gaps && is_gap(role))
            .collect()
    }

    fn replacement(&self, role: Role) -> Option<&Rom> {
        match role {
            Role::Os => self.os.as_ref(),
            Role::Basic => self.basic.as_ref(),
            Role::Dfs => self.dfs.as_ref(),
            _ => None,
        }
    }

    fn model_b_controller(&self) -> Controller {
        self.controller.unwrap_or(Controller::Intel8271)
    }

    fn collected(&self, role: Role) -> Option<Rom> {
        self.collection
            .as_ref()?
            .model_b(role, self.model_b_controller())
    }

    fn model_b(&self) -> Result<Config, FirmwareError> {
        let mut config = main_roms(self.set.unwrap_or_default());
        config.controller = self.model_b_controller();
        let collected = ROLES.map(|role| (role, self.collected(role)));
        if self.collection.is_some() && collected.iter().all(|(_, rom)| rom.is_none()) {
            return Err(FirmwareError::NoModelBRoms);
        }
        for (role, rom) in collected.into_iter().filter(|(_, rom)| rom.is_some()) {
            Socket::at(role.slot(Model::B)).fit(&mut config, rom);
        }
        Ok(config)
    }

    fn master(&self) -> Result<Config, FirmwareError> {
        if self.controller == Some(Controller::Intel8271) {
            return Err(FirmwareError::MasterNeeds1770);
        }
        Ok(match &self.collection {
            Some(collection) => collection.master()?,
            None => built_in_config_of(Model::Master, self.set.unwrap_or_default()),
        })
    }
}

fn built_in_rom(rom: &BuiltInRom) -> Rom {
    Rom::from_image(rom.image).expect("16K fits a socket")
}

/// A Model B with an 8271 and nothing but one set of built-in ROMs.
pub fn built_in_config(set: RomSet) -> Config {
    let mut config = main_roms(set);
    seat_support_rom(&mut config);
    config
}

/// One set's images for a model. The OS comes first.
pub fn built_in_roms(model: Model, set: RomSet) -> &'static [BuiltInRom] {
    match model {
        Model::B => set.roms(),
        Model::Master => set.master_roms(),
    }
}

/// A model, with its usual disc controller and nothing but one set of built-in ROMs.
pub fn built_in_config_of(model: Model, set: RomSet) -> Config {
    let mut config = built_in_config(set);
    if model == Model::Master {
        (config.model, config.controller) = (model, Controller::Wd1770);
        config.sideways = Default::default();
        for rom in set.master_roms() {
            Socket::at(rom.slot).fit(&mut config, Some(built_in_rom(rom)));
        }
    }
    config
}

fn main_roms(set: RomSet) -> Config {
    let mut config = Config::model_b(built_in_rom(&set.roms()[0]));
    for rom in set.roms()[1..].iter().filter(|rom| !rom.is_support()) {
        Socket::at(rom.slot).fit(&mut config, Some(built_in_rom(rom)));
    }
    config
}

/// Gives a Model B the support ROM that its OS looks for, unless it has one. Where its usual slot is
/// taken it goes in the next free one below, and in sideways RAM only if there is no other.
pub fn seat_support_rom(config: &mut Config) {
    let mut built_in = RomSet::all().rev().flat_map(RomSet::roms);
    let is_wanted = |rom: &&BuiltInRom| rom.is_support() && rom.shares_mark_with(config.os.bytes());
    let Some(support) = built_in
        .find(is_wanted)
        .filter(|_| config.model == Model::B)
    else {
        return;
    };
    let mut fitted = config.sideways.iter().flatten();
    if fitted.any(|rom| support.shares_mark_with(rom.bytes())) {
        return;
    }
    let usual = support.slot.unwrap_or_default();
    let free = (0..=usual)
        .rev()
        .filter(|&slot| config.sideways[slot].is_none());
    if let Some(slot) = free.min_by_key(|slot| SIDEWAYS_RAM.contains(slot)) {
        config.sideways[slot] = Some(built_in_rom(support));
    }
}

/// The set that a machine's built-in ROMs are from: the newest of those that differ least from it.
pub fn rom_set_of(config: &Config) -> RomSet {
    let differences = |&set: &RomSet| {
        let built_in = built_in_config_of(config.model, set);
        Socket::all()
            .filter(|socket| socket.rom(config) != socket.rom(&built_in))
            .count()
    };
    RomSet::all()
        .rev()
        .min_by_key(differences)
        .unwrap_or_default()
}
