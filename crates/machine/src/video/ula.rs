//! The video ULA: the palette, and the shift register that turns a byte into pixels.
//!
//! | register | write |
//! | --- | --- |
//! | 0 | flash (bit 0), teletext (1), pixel rate (2, 3), the 6845's clock (4), cursor segments (5 to 7) |
//! | 1 | a palette entry (bits 4 to 7) and its colour, with red, green and blue inverted |
//!
//! Modelled: every setting, changed at any 2 MHz cycle, even in the middle of a 1 MHz character
//! (jsbeeb's report 766, from a real Master). Not: a change of clock within a character.

const FLASH: u8 = 0x01;
const TELETEXT: u8 = 0x02;
pub const FAST_CLOCK: u8 = 0x10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ula {
    pub control: u8,
    pub palette: [u8; 16],
}

impl Ula {
    pub fn write_palette(&mut self, value: u8) {
        self.palette[usize::from(value >> 4)] = value & 15;
    }

    pub fn flash(&self) -> bool {
        self.control & FLASH != 0
    }

    pub fn teletext(&self) -> bool {
        self.control & TELETEXT != 0
    }

    pub fn cycles_per_character(&self) -> u64 {
        if self.control & FAST_CLOCK != 0 { 1 } else { 2 }
    }

    /// In 16 MHz dots.
    pub fn character_width(&self) -> usize {
        8 * self.cycles_per_character() as usize
    }

    /// In 16 MHz dots.
    pub fn pixel_width(&self) -> usize {
        8 >> (self.control >> 2 & 3)
    }

    /// A bit for each of the four characters from the cursor's address on that it inverts.
    pub fn cursor_pattern(&self) -> u8 {
        let segment = |bit: u8| self.control >> bit & 1;
        segment(7) | segment(6) << 1 | segment(5) << 2 | segment(5) << 3
    }

    /// The palette entry for the `pixel`th pixel of `byte`.
    pub fn entry(&self, byte: u8, pixel: usize) -> u8 {
        self.palette[usize::from(logical_colour(byte, pixel))]
    }

    /// The colour of each dot of `byte`; only the first `character_width` are shown.
    #[inline(never)]
    pub fn dots(&self, byte: u8) -> [u8; 16] {
        let width = self.pixel_width();
        let (mut halves, one_pixel) = ([0u64; 2], u64::from_le_bytes([1; 8]) >> (64 - 8 * width));
        for pixel in 0..16 >> width.trailing_zeros() {
            let entry = self.entry(byte, pixel);
            let flashed = entry & 8 != 0 && self.flash();
            let colour = if flashed { entry & 7 } else { !entry & 7 };
            let dot = pixel * width;
            halves[dot / 8 % 2] |= (u64::from(colour) * one_pixel) << (dot % 8 * 8);
        }
        (u128::from(halves[1]) << 64 | u128::from(halves[0])).to_le_bytes()
    }

    /// The whole palette as one number.
    pub fn packed_palette(&self) -> u64 {
        let [low, high]: [u64; 2] = bytemuck::cast(self.palette);
        low ^ high << 4
    }
}

/// The four bits that choose the `pixel`th pixel's palette entry. Ones are shifted in behind the byte.
pub fn logical_colour(byte: u8, pixel: usize) -> u8 {
    let shifted = !(u32::from(!byte) << pixel);
    (shifted >> 4 & 8 | shifted >> 3 & 4 | shifted >> 2 & 2 | shifted >> 1 & 1) as u8
}
