//! The keyboard matrix and the counter that scans it.
//!
//! It has no registers. The system VIA's port A gives a column in bits 0 to 3 and a row in bits 4
//! to 6, and reads the key in bit 7. CA2 is high while the column has a key down outside row 0.
//!
//! Modelled: the 1 MHz scan, and any number of keys down. Not: bounce, ghost keys, and the start-up
//! links, which all read as open.

use crate::{Cycles, Key};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keyboard {
    /// A bit for each row.
    pub columns: [u8; 16],
    pub column: u8,
    /// The 1 MHz tick that the counter has reached.
    pub tick: u64,
}

impl Keyboard {
    pub fn press(&mut self, key: Key) {
        self.columns[key.column()] |= 1 << key.row();
    }

    pub fn release(&mut self, key: Key) {
        self.columns[key.column()] &= !(1 << key.row());
    }

    pub fn is_down(&self, number: u8) -> bool {
        self.columns[usize::from(number & 15)] >> (number >> 4 & 7) & 1 != 0
    }

    /// Whether any key is down that can interrupt: SHIFT and CTRL cannot.
    pub fn any_key_interrupts(&self) -> bool {
        u128::from_le_bytes(self.columns) & u128::from_le_bytes([0xFE; 16]) != 0
    }

    /// The level of the interrupt line, for the column that is selected.
    pub fn column_is_active(&self) -> bool {
        self.columns[usize::from(self.column & 15)] & 0xFE != 0
    }

    pub fn select(&mut self, column: u8) {
        self.column = column & 15;
    }

    /// Moves time on. While scanning, `line` gets each level that the interrupt line passes through.
    #[inline]
    pub fn catch_up(&mut self, now: Cycles, scanning: bool, mut line: impl FnMut(bool)) {
        let ticks = now.slow_ticks() - std::mem::replace(&mut self.tick, now.slow_ticks());
        if scanning && self.any_key_interrupts() {
            self.scan_held_keys(ticks, line);
        } else if scanning {
            self.select(self.column.wrapping_add(ticks as u8));
            line(false);
        }
    }

    #[inline(never)]
    fn scan_held_keys(&mut self, ticks: u64, mut line: impl FnMut(bool)) {
        // Once round the columns, and one more, makes every edge that a longer scan would.
        let walked = ticks.min(17);
        for _ in 0..walked {
            self.select(self.column.wrapping_add(1));
            line(self.column_is_active());
        }
        self.select(self.column.wrapping_add((ticks - walked) as u8));
        line(self.column_is_active());
    }
}
