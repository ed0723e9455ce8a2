//! Looking inside the machine, and reaching in, without taking any time.

use super::Machine;
use crate::Display;
use crate::board::is_io;

/// The registers of the chips, write-only ones included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChipRegisters {
    pub system_via: [u8; 16],
    pub user_via: [u8; 16],
    pub addressable_latch: u8,
    pub crtc: [u8; 18],
    pub video_control: u8,
    /// As written: the low three bits of each entry are inverted.
    pub palette: [u8; 16],
    /// Three tone periods, then the noise control.
    pub sound_periods: [u16; 4],
    pub sound_attenuations: [u8; 4],
    pub rom_select: u8,
    pub access_control: u8,
    /// Where each drive's head is.
    pub tracks: [u8; 2],
}

impl Machine {
    /// What the processor would read, without a read's effects on the hardware.
    pub fn peek(&self, address: u16) -> u8 {
        let board = &self.runner.board;
        if is_io(address) {
            let mut caught_up = board.clone();
            caught_up.synchronise();
            caught_up.peek_io(address)
        } else {
            board.memory.read(address)
        }
    }

    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    /// Changes RAM as it is now paged. ROM and hardware are left alone.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.runner.board.store(address, value);
        self.runner.translations.note_edits();
    }

    /// Main RAM. A Master's private RAM follows at &8000, shadow at &B000 and filing-system at &10000.
    pub fn ram(&self) -> &[u8] {
        self.runner.board.memory.internal_ram()
    }

    /// The sideways slot that is paged in.
    pub fn rom_slot(&self) -> u8 {
        self.runner.board.memory.paging().rom_select & 15
    }

    pub fn display(&self) -> Display<'_> {
        let board = &self.runner.board;
        Display {
            video: &board.chips.video,
            ram: &board.memory.bytes[..],
        }
    }

    pub fn chip_registers(&mut self) -> ChipRegisters {
        let board = &mut self.runner.board;
        board.synchronise();
        let (chips, paging) = (&board.chips, board.memory.paging());
        let [system_via, user_via] = [&chips.system_via, &chips.user_via].map(|via| {
            std::array::from_fn(|register| via.peek(board.now.last_slow_tick(), register as u8))
        });
        ChipRegisters {
            system_via,
            user_via,
            addressable_latch: chips.latch,
            crtc: chips.video.crtc.registers,
            video_control: chips.video.ula.control,
            palette: chips.video.ula.palette,
            sound_periods: chips.sound.periods,
            sound_attenuations: chips.sound.attenuations,
            rom_select: paging.rom_select,
            access_control: paging.access_control,
            tracks: [0, 1].map(|drive| chips.drives[drive].track),
        }
    }
}
