//! Painting whole lines straight onto a picture, and only where they differ from what is there.

use super::dot_table::DotTable;
use super::frame::{FRAME_HEIGHT, FRAME_WIDTH};
use super::glyphs::Shapes;
use super::teletext::{Place, Teletext};
use super::ula::Ula;
use std::ops::Range;

pub const LINES: usize = FRAME_HEIGHT / 2;
pub const MOST_CELLS: usize = FRAME_WIDTH / 8;
pub const MOST_CODES: usize = FRAME_WIDTH / 16;

/// What a line was painted from. Each has its first and last dot, and is black outside them.
#[derive(Clone, PartialEq, Eq)]
enum Content {
    Unknown,
    Black,
    /// The bytes are those of this scanline in the line's [`Band`].
    Bitmap(Range<u16>, Ula, u8),
    Teletext(Range<u16>, Place, [u8; MOST_CODES]),
}

/// The bytes of a character row, as they lie in RAM.
#[derive(Clone)]
struct Band {
    /// The line of its last scanline.
    bottom: usize,
    cells: [u64; MOST_CELLS],
}

/// What each line of one picture holds.
#[derive(Clone)]
pub struct Record {
    lines: Vec<Content>,
    bands: Vec<Band>,
}

impl Record {
    pub fn new() -> Self {
        let band = Band {
            bottom: 0,
            cells: [0; MOST_CELLS],
        };
        Self {
            lines: vec![Content::Unknown; LINES],
            bands: vec![band; LINES / 8 + 1],
        }
    }

    pub fn forget(&mut self, lines: Range<usize>) {
        self.lines[lines].fill(Content::Unknown);
    }

    /// Whether a line is known to be the same in another picture.
    pub fn agrees_with(&self, other: &Self, line: usize) -> bool {
        let content = &self.lines[line];
        matches!(content, Content::Black | Content::Teletext(..)) && *content == other.lines[line]
    }

    /// Takes in the bytes of `lines`, which start at `scanline`. Returns a span of cells that holds
    /// every change.
    fn note_cells(&mut self, lines: Range<usize>, scanline: u8, new: &[[u8; 8]]) -> Range<usize> {
        let bottom = lines.start + 7 - usize::from(scanline);
        let slot = bottom / 8;
        let displaced = std::mem::replace(&mut self.bands[slot].bottom, bottom);
        if displaced != bottom {
            self.forget(displaced.saturating_sub(7)..LINES.min(displaced + 1));
        }
        let mask = u64::MAX >> (64 - 8 * lines.len()) << (8 * scanline);
        let change = |old: u64, new: &[u8; 8]| (old ^ u64::from_le_bytes(*new)) & mask;
        let cells = &mut self.bands[slot].cells[..new.len()];
        let pairs = || cells.iter().zip(new).map(|(&old, new)| change(old, new));
        // With no early exit this is done many bytes at a time, and most rows stop here.
        if pairs().fold(0, |all, change| all | change) == 0 {
            return 0..0;
        }
        let start = pairs().take_while(|&change| change == 0).count();
        let end = new.len() - pairs().rev().take_while(|&change| change == 0).count();
        for (old, new) in cells[start..end].iter_mut().zip(&new[start..end]) {
            *old ^= change(*old, new);
        }
        start..end
    }
}

/// The picture that is being painted.
pub struct Canvas<'a> {
    pub pixels: &'a mut [u8],
    pub record: &'a mut Record,
}

impl Canvas<'_> {
    fn rows(&mut self, line: usize) -> [&mut [u8]; 2] {
        let both = &mut self.pixels[2 * FRAME_WIDTH * line..][..2 * FRAME_WIDTH];
        both.split_at_mut(FRAME_WIDTH).into()
    }

    /// Unless the line has `content` already, blackens all but `dots`, which must then be painted.
    #[inline(always)]
    fn renew(&mut self, line: usize, content: &Content, dots: Range<usize>) -> bool {
        let is_new = self.record.lines[line] != *content;
        if is_new {
            self.replace(line, content, dots);
        }
        is_new
    }

    fn replace(&mut self, line: usize, content: &Content, dots: Range<usize>) {
        let lit = match std::mem::replace(&mut self.record.lines[line], content.clone()) {
            Content::Unknown => 0..FRAME_WIDTH,
            Content::Black => return,
            Content::Bitmap(lit, ..) | Content::Teletext(lit, ..) => {
                lit.start.into()..lit.end.into()
            }
        };
        for margin in [lit.start..dots.start, dots.end..lit.end] {
            if !margin.is_empty() {
                for row in self.rows(line) {
                    row[margin.clone()].fill(0);
                }
            }
        }
    }

    pub fn blacken(&mut self, lines: Range<usize>) {
        for line in lines {
            self.renew(line, &Content::Black, 0..0);
        }
    }

    /// Paints `lines` from dot `left` on, with the scanlines of `cells` from `scanline` on.
    pub fn paint_bitmap(
        &mut self,
        (lines, left): (Range<usize>, usize),
        scanline: u8,
        cells: &[[u8; 8]],
        table: &mut DotTable,
    ) {
        let (ula, width) = (*table.ula(), table.ula().character_width());
        let dots = left..left + width * cells.len();
        let changed = self.record.note_cells(lines.clone(), scanline, cells);
        for (line, scanline) in lines.zip(scanline..) {
            let content = Content::Bitmap(dots.start as u16..dots.end as u16, ula, scanline);
            let span = match self.renew(line, &content, dots.clone()) {
                true => 0..cells.len(),
                false if changed.is_empty() => continue,
                false => changed.clone(),
            };
            let part = left + width * span.start..left + width * span.end;
            let [upper, lower] = self.rows(line).map(|row| &mut row[part.clone()]);
            table.paint(upper, &cells[span], scanline);
            lower.copy_from_slice(upper);
        }
    }

    /// Paints the first `count` of `codes` from dot `left` on, if the line is not so already.
    #[inline]
    pub fn paint_teletext(
        &mut self,
        (line, left): (usize, usize),
        place: Place,
        (codes, count): (&[u8; MOST_CODES], usize),
        teletext: &mut Teletext,
    ) {
        let dots = left..left + 16 * count;
        let content = Content::Teletext(dots.start as u16..dots.end as u16, place, *codes);
        if self.renew(line, &content, dots) {
            let fields = self.rows(line).map(|row| row[left..].as_chunks_mut().0);
            teletext.next_characters(Shapes::get(), &codes[..count], fields);
        }
    }
}
