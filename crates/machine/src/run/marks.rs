//! Noticing, at nearly full speed, that a program has reached a marked place.
//!
//! A sprint stops short of each mark, and a leap first goes through one turn of its loop, so every
//! arrival is seen here.

use crate::board::Board;
use crate::board::memory::MAIN_RAM_BYTES;
use scops_cpu::Cpu;

const BRK: u8 = 0x00;

/// The places that [`Machine::watch_marks`](crate::Machine::watch_marks) looks out for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marks {
    /// Where an instruction starts, each with the sideways slot that must be paged in, if any.
    pub instructions: Vec<(u16, Option<u8>)>,
    /// Bytes from &0200 to &7FFF that are read as data.
    pub reads: Vec<u16>,
    /// Whether every `BRK` counts.
    pub errors: bool,
}

#[derive(Clone)]
pub struct MarkWatch {
    pub marks: Marks,
    /// For each byte of main RAM, whether a sprint may read it.
    pub unmarked: Vec<bool>,
    pub is_reached: bool,
}

impl MarkWatch {
    pub fn new(marks: Marks) -> Self {
        let mut unmarked = vec![true; MAIN_RAM_BYTES];
        for &address in &marks.reads {
            if let Some(byte) = unmarked.get_mut(usize::from(address)) {
                *byte = false;
            }
        }
        Self {
            marks,
            unmarked,
            is_reached: false,
        }
    }

    /// Looks at the instruction that is next, and at what the last one read.
    pub fn look(&mut self, cpu: &Cpu, board: &Board) {
        let Marks {
            instructions,
            reads,
            errors,
        } = &self.marks;
        let is_paged = |slot: u8| slot == board.memory.paging().rom_select & 15;
        let is_next =
            |&(address, slot): &(u16, Option<u8>)| address == cpu.pc && slot.is_none_or(is_paged);
        self.is_reached |= instructions.iter().any(is_next)
            || reads.contains(&board.last_data_address)
            || *errors && board.memory.read(cpu.pc) == BRK;
    }
}
