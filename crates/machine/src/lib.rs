//! The chips and boards of the BBC Micro Model B and Master 128.
//!
//! A [`Machine`] is a plain value, with no files, clock, window or threads. Time is counted in
//! [`Cycles`] since power-on. Devices do not tick: each catches up when it is accessed or when its
//! next event falls due.
//!
//! Each chip's file opens with its registers and what is left out. Where a comment cites beebjit, it
//! means the notes in that emulator's source (github.com/scarybeasts/beebjit, at 416aa90).
//!
//! This is the hardware alone. `scops-session` fits it with ROMs, types, and reads the screen.
//!
//! ```
//! use scops_machine::{Config, Cycles, Machine, Rom};
//!
//! let mut os = [0; 0x4000];
//! os[..7].copy_from_slice(&[0xA9, 42, 0x85, 0x70, 0x4C, 0x04, 0xC0]); // LDA #42 : STA &70 : wait
//! os[0x3FFC..0x3FFE].copy_from_slice(&[0x00, 0xC0]); // the reset vector
//!
//! let mut machine = Machine::switch_on(Config::model_b(Rom::from_image(&os)?));
//! let start = machine.checkpoint();
//! machine.run_for(Cycles::FRAME);
//! assert_eq!(machine.peek(0x70), 42);
//!
//! machine.restore_checkpoint(&start)?;
//! assert_eq!(machine.peek(0x70), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod chips;
mod config;
mod disc;
mod key;
mod machine;
mod released;
mod run;
mod serial;
mod sound;
mod stored;
mod time;
mod tube;
mod video;

pub use board::{Access, Lights};
pub use chips::rtc::{CMOS_BYTES, DateTime};
pub use config::{
    ClientRom, Config, Controller, Engine, Hardware, Model, ROM_BYTES, Rom, RomError,
};
pub use disc::{Density, Disc, Oddity, SECTOR_BYTES, Sector, SectorData, Track};
pub use key::Key;
pub use machine::{
    Checkpoint, ChipRegisters, DeckState, Machine, Media, Rendering, RestoreError, Side, View,
};
#[allow(deprecated)]
pub use released::{CYCLES_PER_FRAME, CYCLES_PER_SECOND};
pub use run::{Glimpse, KeyRead, Marks, RomRead, StrayCall, Vector, VectorTable, is_only_65c12};
pub use scops_cpu::{Cpu, Variant, disassemble, flag};
pub use serial::{Framing, Parity, Tape, TapeBuilder, TapeFull, Tone};
pub use time::Cycles;
pub use video::{Display, FRAME_HEIGHT, FRAME_WIDTH, Frame, PALETTE};

/// The time of an event that is not going to happen.
const NEVER: Cycles = Cycles::MAX;
