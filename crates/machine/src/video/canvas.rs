//! Painting whole lines straight onto a picture, and only where they differ from what is there.

use super::dot_table::DotTable;
use super::frame::{FRAME_HEIGHT, FRAME_WIDTH};
use super::glyphs::Shapes;
use super::teletext::Teletext;
use super::teletext_rows::Row;
use std::ops::Range;

pub const LINES: usize = FRAME_HEIGHT / 2;
const MOST_CELLS: usize = FRAME_WIDTH / 8;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u16)]
enum Kind {
    Unknown,
    Black,
    /// Its bytes are in the line's [`Band`].
    Bitmap,
    Teletext,
}

/// What a line was painted from.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Content {
    /// A bitmap's palette, or the serial number of a row of teletext.
    source: u64,
    /// Which scanline it is, and any settings.
    place: u16,
    kind: Kind,
    /// The line is black outside these dots.
    left: u16,
    right: u16,
}

impl Content {
    const UNKNOWN: Self = Self::new(Kind::Unknown, 0..FRAME_WIDTH, 0, 0);
    const BLACK: Self = Self::new(Kind::Black, 0..0, 0, 0);

    const fn new(kind: Kind, dots: Range<usize>, source: u64, place: u16) -> Self {
        Self {
            source,
            place,
            kind,
            left: dots.start as u16,
            right: dots.end as u16,
        }
    }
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
            lines: vec![Content::UNKNOWN; LINES],
            bands: vec![band; LINES / 8 + 1],
        }
    }

    pub fn forget(&mut self, lines: Range<usize>) {
        self.lines[lines].fill(Content::UNKNOWN);
    }

    /// Whether a line is known to be the same in another picture.
    pub fn agrees_with(&self, other: &Self, line: usize) -> bool {
        let content = &self.lines[line];
        matches!(content.kind, Kind::Black | Kind::Teletext) && *content == other.lines[line]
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
    /// A line's upper and lower rows, from dot `left` on.
    #[inline]
    fn rows(&mut self, line: usize, left: usize) -> (&mut [u8], &mut [u8]) {
        let both = &mut self.pixels[2 * FRAME_WIDTH * line..][left..2 * FRAME_WIDTH];
        both.split_at_mut(FRAME_WIDTH)
    }

    /// Unless the line has `content` already, leaves it black outside the new dots, which must
    /// then be painted.
    #[inline]
    fn renew(&mut self, line: usize, content: Content) -> bool {
        let before = self.record.lines[line];
        if before == content {
            return false;
        }
        self.record.lines[line] = content;
        if before.left < content.left || before.right > content.right {
            self.pixels[2 * FRAME_WIDTH * line..][..2 * FRAME_WIDTH].fill(0);
        }
        true
    }

    pub fn blacken(&mut self, lines: Range<usize>) {
        for line in lines {
            self.renew(line, Content::BLACK);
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
            let place = u16::from_le_bytes([scanline, ula.control]);
            let content = Content::new(Kind::Bitmap, dots.clone(), ula.packed_palette(), place);
            let span = match self.renew(line, content) {
                true => 0..cells.len(),
                false if changed.is_empty() => continue,
                false => changed.clone(),
            };
            let (upper, lower) = self.rows(line, left + width * span.start);
            let length = width * span.len();
            table.paint(upper, &cells[span], scanline);
            lower[..length].copy_from_slice(&upper[..length]);
        }
    }

    /// Paints `lines` from dot `left` on, and takes the chip through them.
    pub fn paint_teletext(
        &mut self,
        (lines, left): (Range<usize>, usize),
        row: &Row,
        teletext: &mut Teletext,
    ) {
        let dots = left..left + 16 * row.codes.len();
        for line in lines {
            let place = teletext.place(row.features);
            if self.renew(
                line,
                Content::new(Kind::Teletext, dots.clone(), row.serial, place),
            ) {
                let (upper, lower) = self.rows(line, left);
                let fields = [upper.as_chunks_mut().0, lower.as_chunks_mut().0];
                teletext.next_characters(Shapes::get(), &row.codes, fields);
            }
            teletext.pass_line(row.features);
        }
    }
}
