//! The teletext shapes: 6 by 10 dots, doubled to 12 by 20 with the diagonals rounded.

use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

/// Sixteen glyphs to a band, each 5 dots by 9, in the order of their codes from 32.
const ART: &str = include_str!("teletext_font.txt");
const LETTERS: usize = 96;
const MOSAICS: usize = 64;
const ROWS: usize = 20;
/// Every shape is empty here.
pub const BLANK_ROW: u8 = ROWS as u8;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shape(u8);

impl Shape {
    pub const BLANK: Self = Self(0);

    pub fn letter(code: u8) -> Self {
        Self(code - 0x20)
    }

    pub fn mosaic(code: u8, separated: bool) -> Self {
        Self(LETTERS as u8 + u8::from(separated) * MOSAICS as u8 + (code & 0x1F | code >> 1 & 0x20))
    }
}

/// For each row of each shape, 16 pixels whose top two bits say how many thirds are covered. The
/// sizes are padded to spare the checks on their bounds.
pub struct Shapes([[[u8; 16]; 32]; 256]);

impl Shapes {
    pub fn get() -> &'static Self {
        static SHAPES: LazyLock<Box<Shapes>> = LazyLock::new(|| {
            let art: Vec<&[u8]> = ART
                .lines()
                .filter(|line| !line.is_empty())
                .map(str::as_bytes)
                .collect();
            let letters = (0..LETTERS).map(|index| rounded(drawn(&art, index)));
            let mosaics = (0..2 * MOSAICS).map(|index| mosaic(index % MOSAICS, index >= MOSAICS));
            let mut shapes = Box::new(Shapes([[[0; 16]; 32]; 256]));
            for (shape, rows) in shapes.0.iter_mut().zip(letters.chain(mosaics)) {
                shape[..ROWS].copy_from_slice(&rows.map(stretched));
            }
            shapes
        });
        &SHAPES
    }

    #[inline(always)]
    pub fn coverage(&self, shape: Shape, row: u8) -> &[u8; 16] {
        &self.0[usize::from(shape.0)][usize::from(row % 32)]
    }
}

/// Ten rows of twelve half-dots, the leftmost in bit 0. The top row and left dot are the gaps.
fn drawn(art: &[&[u8]], index: usize) -> [u16; 10] {
    std::array::from_fn(|row| {
        let Some(row) = row.checked_sub(1) else {
            return 0;
        };
        let dots = &art[index / 16 * 9 + row][index % 16 * 6..][..5];
        (1..)
            .zip(dots)
            .filter(|&(_, &dot)| dot == b'#')
            .map(|(column, _)| 3 << (2 * column))
            .sum()
    })
}

/// Adds a half-dot on each side of a corner where two dots touch only diagonally.
fn rounded(rows: [u16; 10]) -> [u16; ROWS] {
    std::array::from_fn(|half_row| {
        let own = rows[half_row / 2];
        let neighbour = if half_row % 2 == 0 {
            (half_row / 2).wrapping_sub(1)
        } else {
            half_row / 2 + 1
        };
        let near = rows.get(neighbour).copied().unwrap_or(0);
        own | (own >> 1 & near & !(near >> 1)) | (own << 1 & near & !(near << 1))
    })
}

fn mosaic(blocks: usize, separated: bool) -> [u16; ROWS] {
    std::array::from_fn(|half_row| {
        let (band, is_gap) = match half_row / 2 {
            row @ 0..=2 => (0, row == 2),
            row @ 3..=6 => (1, row == 6),
            row => (2, row == 9),
        };
        let block = match (separated, is_gap) {
            (false, _) => 0b11_1111,
            (true, false) => 0b11_1100,
            (true, true) => 0,
        };
        let pair = (blocks >> (2 * band)) as u16;
        ((pair & 1) * block) | ((pair >> 1 & 1) * block) << 6
    })
}

/// Spreads each three half-dots over four pixels.
fn stretched(half_dots: u16) -> [u8; 16] {
    std::array::from_fn(|pixel| {
        let thirds = (3 * pixel..3 * pixel + 3)
            .filter(|third| half_dots >> (third / 4) & 1 != 0)
            .count();
        (thirds as u8) << 6
    })
}
