//! Saving and restoring everything that changes as a machine runs.

use super::Machine;
use crate::board::Chips;
use crate::board::memory::Paging;
use crate::run::Call;
use crate::sound::Speaker;
use crate::video::Painter;
use crate::{Cpu, Cycles, Disc, Model, Tape};
use serde::{Deserialize, Serialize};
use std::mem::swap;

/// A machine's state, without its ROMs or its picture: about 100 KB, sharing the discs' tracks.
///
/// Its serde form is the one in `docs/snapshot-format.md`, whatever becomes of the chips.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    pub(crate) model: Model,
    pub(crate) cycles: Cycles,
    pub(crate) cpu: Cpu,
    pub(crate) paging: Paging,
    pub(crate) chips: Chips,
    pub(crate) reading: Option<Call>,
    pub(crate) ram: Vec<u8>,
}

/// What is in the drives and the deck. It is most of a checkpoint, and seldom changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Media {
    pub discs: [Option<Disc>; 2],
    pub tape: Option<Tape>,
}

/// Why a machine cannot take up a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    #[error("the saved state is of another model")]
    OtherModel { saved: Model },
    /// It was read from a file, and holds what no machine could have left.
    #[error("the saved state of the {part} is damaged")]
    Damaged { part: &'static str },
}

impl Checkpoint {
    /// When it was taken.
    pub fn time(&self) -> Cycles {
        self.cycles
    }

    /// [`Machine::progress`] at that time.
    pub fn progress(&self) -> u64 {
        self.chips.progress(self.cycles)
    }

    pub fn disc(&self, drive: usize) -> Option<&Disc> {
        self.chips.drives[drive % 2].disc.as_ref()
    }

    /// Exchanges its discs and tape for others, so that they can be stored apart.
    pub fn swap_media(&mut self, media: &mut Media) {
        for (drive, disc) in self.chips.drives.iter_mut().zip(&mut media.discs) {
            swap(&mut drive.disc, disc);
        }
        swap(&mut self.chips.serial.deck.tape, &mut media.tape);
    }
}

impl Machine {
    pub fn checkpoint(&mut self) -> Checkpoint {
        let board = &mut self.runner.board;
        board.synchronise();
        let mut chips = board.chips.clone();
        chips.serial.cable = None;
        Checkpoint {
            model: board.model,
            cycles: board.now,
            cpu: self.runner.cpu,
            paging: board.memory.paging(),
            chips,
            reading: self.runner.watch.call,
            ram: board.memory.save_ram(),
        }
    }

    /// Goes back, or on, to a checkpoint. A refusal changes nothing.
    pub fn restore_checkpoint(&mut self, checkpoint: &Checkpoint) -> Result<(), RestoreError> {
        let Checkpoint {
            model,
            cycles,
            chips,
            ..
        } = checkpoint;
        let board = &mut self.runner.board;

        if *model != board.model {
            return Err(RestoreError::OtherModel { saved: *model });
        }
        if let Some(part) = checkpoint.damaged_part() {
            return Err(RestoreError::Damaged { part });
        }
        if !board.memory.load_ram(&checkpoint.ram) {
            return Err(RestoreError::Damaged { part: "RAM" });
        }
        board.now = *cycles;
        let cable = board.chips.serial.cable.take();
        board.chips = chips.clone();
        (board.chips.serial).change(*cycles, |serial| serial.cable = cable);
        self.hardware.tube = chips.tube.as_ref().map(|tube| tube.parasite.rom.clone());
        (board.instruction_began, board.awaits_parasite) = (*cycles, false);
        let nula = chips.video.nula.as_ref();
        if std::mem::replace(&mut self.hardware.has_nula, nula.is_some()) != nula.is_some() {
            board.painter = board.painter.as_ref().map(|_| Box::new(Painter::new(nula)));
        }
        board.memory.set_paging(checkpoint.paging);
        board.speaker = board
            .speaker
            .as_ref()
            .map(|speaker| Speaker::new(*cycles, speaker.sample_rate()));
        board.rewire();
        self.runner.cpu = checkpoint.cpu;
        self.runner.watch.call = checkpoint.reading;
        self.runner.probe = Default::default();
        self.runner.translations.note_edits();
        Ok(())
    }
}
