//! The machine as its host sees it.

mod cassette;
mod checkpoint;
mod inspect;
mod peripherals;
mod rendering;
mod sides;
mod watching;

use crate::board::Board;
use crate::board::memory::{MasterMap, ModelBMap};
use crate::run::{Runner, Translations};
use crate::{Access, Config, Cpu, Cycles, Engine, Hardware, Model};
pub use cassette::DeckState;
pub use checkpoint::{Checkpoint, Media, RestoreError};
pub use inspect::ChipRegisters;
pub use rendering::Rendering;
use scops_cpu::{Cmos65C12, Nmos6502};
pub use sides::{Side, View};

/// A whole BBC Micro, with its discs.
#[derive(Clone)]
pub struct Machine {
    hardware: Hardware,
    runner: Runner,
}

impl Machine {
    /// Switches on, with RAM zeroed and the drives empty. A [`Config`] will do for `hardware`.
    pub fn switch_on(hardware: impl Into<Hardware>) -> Self {
        Self::build(hardware.into())
    }

    fn build(hardware: Hardware) -> Self {
        let mut machine = Self {
            runner: Runner::new(Board::new(&hardware), hardware.engine),
            hardware,
        };
        machine.set_cmos(machine.cmos());
        machine.reset_processor();
        machine
    }

    pub fn hardware(&self) -> &Hardware {
        &self.hardware
    }

    pub fn config(&self) -> &Config {
        &self.hardware.config
    }

    /// Changes to the OS and sideways ROMs of `roms`, and reloads sideways RAM as at power-on. All
    /// else stays, including what is being watched, drawn and heard.
    pub fn change_roms(&mut self, roms: &Config) {
        let config = &mut self.hardware.config;
        config.os = roms.os.clone();
        config.sideways = roms.sideways.clone();
        self.runner.board.memory.fit_roms(config);
        self.runner.probe = Default::default();
        self.runner.translations.note_edits();
    }

    pub fn model(&self) -> Model {
        self.config().model
    }

    /// The time since power-on.
    pub fn now(&self) -> Cycles {
        self.runner.board.now
    }

    /// Runs for `time`, and on to the end of the instruction.
    pub fn run_for(&mut self, time: Cycles) {
        self.run_to(self.now().saturating_add(time));
    }

    /// Runs until [`Machine::now`] is at least `end`.
    pub fn run_to(&mut self, end: Cycles) {
        match self.model() {
            Model::B => self.runner.run_until::<Nmos6502, ModelBMap>(end),
            Model::Master => self.runner.run_until::<Cmos65C12, MasterMap>(end),
        }
    }

    /// A hint from a host that will get to `end` in several runs, so that recompiling may start sooner.
    pub fn expect_to_run_to(&mut self, end: Cycles) {
        self.runner.translations.ledger.expect_to_run_to(end);
    }

    /// Runs one instruction, or the entry to an interrupt, and returns its bus cycles.
    /// Any second processor keeps up.
    pub fn step(&mut self) -> &[Access] {
        self.step_host();
        let board = &mut self.runner.board;
        board.catch_up_tube(board.now);
        &board.log
    }

    fn step_host(&mut self) {
        self.runner.board.log.clear();
        self.runner.board.logging = true;
        match self.model() {
            Model::B => self.runner.step::<Nmos6502, ModelBMap>(),
            Model::Master => self.runner.step::<Cmos65C12, MasterMap>(),
        }
        self.runner.board.logging = false;
    }

    /// Presses and releases BREAK.
    pub fn press_break(&mut self) {
        self.runner.board.reset();
        self.runner.watch.call = None;
        self.reset_processor();
    }

    fn reset_processor(&mut self) {
        let Runner { cpu, board, .. } = &mut self.runner;
        board.instruction_began = board.now;
        let Ok(()) = match self.hardware.config.model {
            Model::B => cpu.reset_as::<Nmos6502, _>(board),
            Model::Master => cpu.reset_as::<Cmos65C12, _>(board),
        };
        board.catch_up_tube(board.now);
    }

    /// Makes every device catch up on every cycle, and takes no short cuts. The results are the
    /// same, many times slower: this is the standard that the usual way is tested against.
    pub fn set_eager(&mut self, eager: bool) {
        self.runner.board.eager = eager;
        self.runner.board.synchronise();
    }

    /// Changes how instructions are run, from now on.
    pub fn set_engine(&mut self, engine: Engine) {
        self.hardware.engine = engine;
        self.runner.translations = Translations::new(engine);
    }

    /// How many cycles have run as recompiled code, since the engine was set or the machine cloned.
    pub fn recompiled_time(&self) -> Cycles {
        self.runner.translations.time_run
    }

    pub fn cpu(&self) -> &Cpu {
        &self.runner.cpu
    }

    pub fn cpu_mut(&mut self) -> &mut Cpu {
        &mut self.runner.cpu
    }
}
