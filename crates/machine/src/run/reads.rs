//! Watching what a program reads: the keys that it polls, and ROMs that it takes as data.
//!
//! A sprint refuses both kinds of read while they are watched, and a leap first goes through one
//! turn of its loop, so every such read is seen here at least once.

use crate::Key;
use crate::board::Board;
use crate::board::memory::Memory;
use std::collections::{BTreeMap, BTreeSet};

const SIDEWAYS_START: u16 = 0x8000;
const OS_START: u16 = 0xC000;
/// From here up lie the hardware, the OS's entry points and the processor's vectors.
const OS_END: u16 = 0xFC00;
const STACK: u16 = 0x0100;
/// Ends by reading the byte before the one that it returns to.
const RTS: u8 = 0x60;
/// A routine that tests one key reads the matrix within this many bytes of its start.
const KEY_TEST_BYTES: u16 = 32;

/// A read of one key from the keyboard's matrix.
pub struct KeyRead<'a> {
    key: Key,
    from: u16,
    stack_pointer: u8,
    memory: &'a Memory,
}

impl KeyRead<'_> {
    pub fn key(&self) -> Key {
        self.key
    }

    /// Whether the instruction is in the OS, in a routine that the OS itself called.
    pub fn is_by_os(&self) -> bool {
        let caller = self
            .memory
            .word(STACK | u16::from(self.stack_pointer.wrapping_add(1)));
        // The top of the stack may as well be data, so it must lead to a call of this very routine.
        let is_called_from_ram = (0x0202..SIDEWAYS_START).contains(&caller)
            && self.peek(caller - 2) == super::watch::JSR
            && self.from.wrapping_sub(self.memory.word(caller - 1)) < KEY_TEST_BYTES;
        self.from >= OS_START && self.memory.is_rom(self.from) && !is_called_from_ram
    }

    pub fn peek(&self, address: u16) -> u8 {
        self.memory.read(address)
    }
}

/// A byte of a ROM that was read as data by code lying below that ROM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RomRead {
    pub address: u16,
    /// The sideways ROM's slot, or none for the OS.
    pub slot: Option<usize>,
    /// The first instruction that read it.
    pub from: u16,
    /// The slot of that instruction, if it is in a sideways ROM.
    pub from_slot: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Reads {
    /// Says whether a read of the matrix is the program's doing.
    pub is_poll: Option<fn(&KeyRead) -> bool>,
    pub polled_keys: BTreeSet<Key>,
    pub watches_roms: bool,
    pub rom_reads: BTreeMap<(Option<usize>, u16), RomRead>,
}

impl Reads {
    #[inline]
    pub fn are_watched(&self) -> bool {
        self.watches_roms || self.is_poll.is_some()
    }

    /// Takes in the read of data, if there was one, by the instruction at `from`.
    pub fn note(&mut self, from: u16, stack_pointer: u8, board: &mut Board) {
        let address = std::mem::take(&mut board.last_data_address);
        let memory = &board.memory;
        if (SIDEWAYS_START..OS_END).contains(&address) {
            if self.watches_roms
                && from < address & OS_START
                && memory.is_rom(address)
                && memory.read(from) != RTS
            {
                let paged = usize::from(memory.paging().rom_select & 15);
                let slot = (address < OS_START).then_some(paged);
                let read = RomRead {
                    address,
                    slot,
                    from,
                    from_slot: (from >= SIDEWAYS_START).then_some(paged),
                };
                self.rom_reads.entry((slot, address)).or_insert(read);
            }
        } else if let Some(is_poll) = self.is_poll
            && let Some(key) = board.key_read_at(address)
            && is_poll(&KeyRead {
                key,
                from,
                stack_pointer,
                memory,
            })
        {
            self.polled_keys.insert(key);
        }
    }
}
