//! From the 6845's addresses to RAM.

use super::crtc::ADDRESS_MASK;
use std::ops::Range;

const LINEAR: u16 = 0x2000;
const TOP_OF_RAM: u16 = 0x1000;
const UPPER_BANK: u16 = 0x0800;
const SCREEN_SIZES: [usize; 4] = [0x4000, 0x2000, 0x5000, 0x2800];
const SHADOW_START: usize = 0x3000;
/// Where the Master's second 32K lies, in the board's memory.
pub const SHADOW_OFFSET: usize = 0x8000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Addressing {
    /// Two bits of the addressable latch, which say where the screen wraps to.
    pub screen_size: u8,
    pub shadow: bool,
    /// On a Model B, linear addresses can also reach &3C00.
    pub has_lower_bank: bool,
}

impl Addressing {
    /// Linear addresses, as MODE 7 uses, give the same byte on every scanline.
    pub fn is_linear(address: u16) -> bool {
        address & LINEAR != 0
    }

    #[inline]
    pub fn locate(self, address: u16, scanline: u8) -> usize {
        let offset = if Self::is_linear(address) {
            let lower = self.has_lower_bank && address & UPPER_BANK == 0;
            usize::from(address & 0x3FF) | if lower { 0x3C00 } else { 0x7C00 }
        } else {
            let wrap = if address & TOP_OF_RAM != 0 {
                SCREEN_SIZES[usize::from(self.screen_size & 3)]
            } else {
                0
            };
            ((usize::from(address & 0x1FFF) << 3 | usize::from(scanline & 7)) - wrap) & 0x7FFF
        };
        if self.shadow && offset >= SHADOW_START {
            offset + SHADOW_OFFSET
        } else {
            offset
        }
    }

    /// A range of RAM that holds everything that `count` addresses from `first` can fetch.
    pub fn bounds(self, mut first: u16, mut count: u32) -> Range<usize> {
        let (mut start, mut end) = (usize::MAX, 0);
        while count > 0 {
            // The mapping only jumps at multiples of 256.
            let stretch = count.min(256 - u32::from(first as u8));
            let (at, size) = match self.locate(first & ADDRESS_MASK, 0) {
                at if Self::is_linear(first) => (at & !0x3FF, 0x400),
                at => (at, 8 * stretch as usize),
            };
            (start, end) = (start.min(at), end.max(at + size));
            (first, count) = (first.wrapping_add(stretch as u16), count - stretch);
        }
        start..end
    }
}
