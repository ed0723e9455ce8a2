//! The dots of each byte of screen memory, under the present palette.

use super::ula::Ula;

/// A palette can change on every line, so at first only the bytes that are met are worked out. One
/// that has lasted for this many bytes is worth working out in full.
const SETTLED_AFTER: usize = 80;

/// Each value of four bits, spread over the even bits of a byte.
const SPREAD: [u8; 16] = [0, 1, 4, 5, 16, 17, 20, 21, 64, 65, 68, 69, 80, 81, 84, 85];

#[derive(Clone)]
pub struct DotTable {
    ula: Ula,
    dots: [[u8; 16]; 256],
    known: [bool; 256],
    painted: usize,
}

impl DotTable {
    pub fn new() -> Self {
        Self {
            ula: Ula::default(),
            dots: [[0; 16]; 256],
            known: [false; 256],
            painted: 0,
        }
    }

    pub fn ula(&self) -> &Ula {
        &self.ula
    }

    pub fn follow(&mut self, ula: &Ula) {
        if self.ula != *ula {
            (self.ula, self.known, self.painted) = (*ula, [false; 256], 0);
        }
    }

    #[inline(always)]
    pub fn of(&mut self, byte: u8) -> &[u8; 16] {
        let index = usize::from(byte);
        if !self.known[index] {
            (self.dots[index], self.known[index]) = (self.ula.dots(byte), true);
        }
        &self.dots[index]
    }

    /// A byte's odd bits make its even pixels, and its even bits the others, so the dots of sixteen
    /// bytes give those of all.
    #[cold]
    fn complete(&mut self) {
        let width = self.ula.pixel_width();
        let is_odd = std::array::from_fn(|dot| if dot & width != 0 { 0xFF } else { 0 });
        let is_odd = u128::from_ne_bytes(is_odd);
        let mut samples = [0; 16];
        for (sample, bits) in samples.iter_mut().zip(&SPREAD) {
            *sample = u128::from_ne_bytes(self.ula.dots(bits * 3));
        }
        for (odd_bits, even) in SPREAD.iter().zip(&samples) {
            let dots = &mut self.dots[usize::from(odd_bits << 1)..][..=0x55];
            for (&even_bits, odd) in SPREAD.iter().zip(&samples) {
                dots[usize::from(even_bits)] = (even & !is_odd | odd & is_odd).to_ne_bytes();
            }
        }
        self.known = [true; 256];
    }

    /// Paints one scanline of a run of characters.
    #[inline]
    pub fn paint(&mut self, line: &mut [u8], cells: &[[u8; 8]], scanline: u8) {
        if self.ula.character_width() == 8 {
            self.paint_as::<8>(line, cells, scanline);
        } else {
            self.paint_as::<16>(line, cells, scanline);
        }
    }

    #[inline(never)]
    fn paint_as<const WIDTH: usize>(&mut self, line: &mut [u8], cells: &[[u8; 8]], scanline: u8) {
        let bytes = cells.iter().map(|cell| cell[usize::from(scanline & 7)]);
        let characters = line.as_chunks_mut::<WIDTH>().0.iter_mut().zip(bytes);
        if self.painted < SETTLED_AFTER {
            self.painted += characters.len();
            if self.painted < SETTLED_AFTER {
                return characters
                    .for_each(|(dots, byte)| dots.copy_from_slice(&self.of(byte)[..WIDTH]));
            }
            self.complete();
        }
        for (dots, byte) in characters {
            dots.copy_from_slice(&self.dots[usize::from(byte)][..WIDTH]);
        }
    }
}
