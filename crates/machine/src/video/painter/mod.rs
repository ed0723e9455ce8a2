//! Turns what the 6845 fetches into dots on the monitor. It exists only while someone looks.

mod whole_lines;

use super::address::Addressing;
use super::cell::{Cell, Colouring};
use super::crtc::{ADDRESS_MASK, Crtc};
use super::dot_table::DotTable;
use super::glyphs::Shapes;
use super::monitor::{Beam, Monitor, Rows};
use super::nula::Nula;
use super::teletext::Teletext;
use super::teletext_rows::TeletextRows;
use super::ula::Ula;
use crate::Cycles;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The SAA5050's output comes this many characters after the fetch.
const TELETEXT_DELAY: u8 = 3;

/// Everything that a run of characters is drawn from.
pub struct Source<'a> {
    pub crtc: &'a Crtc,
    pub ula: &'a Ula,
    pub nula: Option<&'a Nula>,
    pub addressing: Addressing,
    pub ram: &'a [u8],
    /// When the first character starts.
    pub time: Cycles,
    /// Whether this is one character, which the processor may yet change half-way through.
    pub is_unfinished: bool,
}

#[derive(Clone)]
pub struct Painter {
    pub monitor: Monitor,
    teletext: Teletext,
    teletext_rows: TeletextRows,
    dots: DotTable,
    /// Display enable for recent characters, the latest in bit 0.
    enables: u8,
    /// The same for the teletext chip, which is cut off unless the addresses are linear.
    teletext_enables: u8,
    /// The bytes on their way through the teletext chip, the latest lowest.
    fetched: u32,
    /// A bit for each coming character that the cursor inverts.
    cursor: u8,
    teletext_dots: [[u8; 16]; 2],
    /// The last character, if it was not drawn the quick way.
    cell: Cell,
    v_sync: bool,
}

/// A [`Painter`] without its pictures.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stroke {
    beam: Beam,
    teletext: Teletext,
    enables: [u8; 2],
    fetched: u32,
    cursor: u8,
    teletext_dots: [[u8; 16]; 2],
    cell: Cell,
    v_sync: bool,
}

impl Painter {
    pub fn stroke(&self) -> Stroke {
        Stroke {
            beam: self.monitor.beam(),
            teletext: self.teletext.clone(),
            enables: [self.enables, self.teletext_enables],
            fetched: self.fetched,
            cursor: self.cursor,
            teletext_dots: self.teletext_dots,
            cell: self.cell,
            v_sync: self.v_sync,
        }
    }

    pub fn resume(&mut self, stroke: Stroke) {
        self.monitor.move_beam(stroke.beam);
        self.teletext = stroke.teletext.within_row();
        [self.enables, self.teletext_enables] = stroke.enables;
        (self.fetched, self.cursor) = (stroke.fetched, stroke.cursor);
        (self.teletext_dots, self.cell) = (stroke.teletext_dots, stroke.cell);
        self.v_sync = stroke.v_sync;
    }

    pub fn new(nula: Option<&Nula>) -> Self {
        Self {
            monitor: nula.map_or_else(Monitor::new, |_| Monitor::deep()),
            teletext: Teletext::default(),
            teletext_rows: TeletextRows::default(),
            dots: DotTable::new(),
            enables: 0,
            teletext_enables: 0,
            fetched: 0,
            cursor: 0,
            teletext_dots: [[0; 16]; 2],
            cell: Cell::default(),
            v_sync: false,
        }
    }

    pub fn follow_ula(&mut self, ula: &Ula) {
        self.dots.follow(ula);
    }

    /// Whether characters that have been fetched are still on their way to the monitor.
    pub fn is_draining(&self) -> bool {
        self.enables | self.teletext_enables | self.cursor != 0
    }

    /// Draws `count` characters in which the 6845 changes nothing but its address.
    #[inline(always)]
    pub fn draw(&mut self, source: &Source, count: u32) {
        let crtc = source.crtc;
        let width = source.ula.character_width();
        if crtc.h_sync_begins() {
            self.monitor
                .horizontal_sync(width * usize::from(crtc.h_sync_width()));
        }
        if std::mem::replace(&mut self.v_sync, crtc.v_sync_pin) != crtc.v_sync_pin {
            if crtc.v_sync_pin {
                self.monitor.vertical_sync(crtc.is_late_field());
            } else {
                self.teletext.start_field(crtc.fields);
            }
        }
        if crtc.displaying() || self.is_draining() || source.is_unfinished {
            self.draw_near_picture(source, count);
        } else {
            self.fetched = 0;
            self.monitor.advance(width * count as usize);
        }
    }

    #[inline(never)]
    fn draw_near_picture(&mut self, source: &Source, count: u32) {
        let crtc = source.crtc;
        let cursor_at = crtc.cursor_address().map_or(u32::MAX, |cursor| {
            (cursor.wrapping_sub(crtc.address) & ADDRESS_MASK).into()
        });
        let mut done = 0;
        while done < count {
            if done == cursor_at {
                self.cursor |= source.ula.cursor_pattern() << crtc.cursor_skew();
            }
            let plain = if done < cursor_at {
                count.min(cursor_at)
            } else {
                count
            } - done;
            let drawn = if self.cursor == 0 && source.nula.is_none() && !source.is_unfinished {
                self.draw_plain(source, done, plain as usize)
            } else {
                0
            };
            if drawn == 0 {
                self.draw_character(source, done);
            }
            done += drawn.max(1) as u32;
        }
    }

    /// The quick way through a stretch in which every character is treated alike, if this is one.
    /// Returns the characters drawn.
    fn draw_plain(&mut self, source: &Source, offset: u32, count: usize) -> usize {
        let Source { crtc, ula, .. } = source;
        let width = ula.character_width();
        let address = crtc.address.wrapping_add(offset as u16) & ADDRESS_MASK;
        let on_picture = count.min(self.monitor.clear_run() >> width.trailing_zeros());
        let skew = crtc.display_skew().min(2);
        let recent = |enables: u8, characters: u8| enables & ((1 << characters) - 1);
        let teletext_is_idle = recent(self.teletext_enables, skew + TELETEXT_DELAY) == 0;
        let drawn = match crtc.displaying() {
            false if teletext_is_idle && recent(self.enables, skew) == 0 => count,
            _ if on_picture == 0 => 0,
            _ if ula.teletext() => self.draw_teletext(source, address, on_picture),
            true if teletext_is_idle && recent(!self.enables, skew) == 0 => {
                self.draw_bitmap(source, address, on_picture)
            }
            _ => 0,
        };
        let extend = |enables: u8, level: bool| {
            (((u32::from(enables) << 8) | (u32::from(level) * 0xFF)) << drawn.min(8) >> 8) as u8
        };
        let teletext_is_enabled = crtc.displaying() && ula.teletext();
        self.enables = extend(self.enables, crtc.displaying());
        self.teletext_enables = extend(self.teletext_enables, teletext_is_enabled);
        if drawn > 0 && teletext_is_idle && !teletext_is_enabled {
            self.fetched = 0;
        }
        self.monitor.advance(width * drawn);
        drawn
    }

    fn draw_bitmap(&mut self, source: &Source, address: u16, count: usize) -> usize {
        let crtc = source.crtc;
        let scanline = crtc.raster_address();
        if Addressing::is_linear(address) {
            return 0;
        }
        // Addresses jump only at multiples of 256.
        let count = count.min(256 - usize::from(address as u8));
        if scanline & 8 == 0 {
            if crtc.interlaces_video() {
                self.monitor.weave_line(crtc.is_late_field());
            }
            let bytes = &source.ram[source.addressing.locate(address, 0)..][..8 * count];
            self.dots
                .paint(self.monitor.ahead(0), bytes.as_chunks().0, scanline);
        }
        count
    }

    /// MODE 7 as the OS sets it up.
    #[inline(never)]
    fn draw_teletext(&mut self, source: &Source, address: u16, count: usize) -> usize {
        let Source { crtc, ula, .. } = source;
        if !Addressing::is_linear(address)
            || !crtc.interlaces_video()
            || crtc.display_skew() != 1
            || ula.character_width() != 16
        {
            return 0;
        }
        // With this skew, each enable comes out of the pipeline with its own byte.
        let displaying = crtc.displaying();
        let count = count
            .min(1024 - usize::from(address % 1024))
            .min(if displaying {
                usize::MAX
            } else {
                usize::from(TELETEXT_DELAY) + 1
            });
        let bytes = &source.ram[source.addressing.locate(address, 0)..][..count];
        let [upper, lower] = self
            .monitor
            .both_ahead()
            .map(|line| line.as_chunks_mut::<16>().0);
        let (mut enables, mut fetched, shapes) = (
            u32::from(self.teletext_enables),
            self.fetched,
            Shapes::get(),
        );
        let mut has_painted = false;
        // Once the pipeline holds only these bytes, the rest can go through it together.
        let delay = usize::from(TELETEXT_DELAY);
        let singly = count.min(delay + 1);
        for ((upper, lower), &byte) in upper.iter_mut().zip(&mut *lower).zip(&bytes[..singly]) {
            enables = enables << 1 | u32::from(displaying);
            fetched = fetched << 8 | u32::from(if enables & 7 != 0 { byte } else { 0 });
            if enables >> TELETEXT_DELAY & 1 != 0 {
                [*upper, *lower] = self
                    .teletext
                    .next_character(shapes, (fetched >> (8 * TELETEXT_DELAY)) as u8);
                has_painted = true;
            } else if enables >> TELETEXT_DELAY & 2 != 0 {
                self.teletext.end_line();
            }
        }
        if let Some(&last) = bytes.last_chunk().filter(|_| singly < count) {
            let fields = [&mut upper[singly..], &mut lower[singly..]];
            self.teletext
                .next_characters(shapes, &bytes[singly - delay..count - delay], fields);
            fetched = u32::from_be_bytes(last);
        }
        self.fetched = fetched;
        if has_painted {
            self.monitor.rows = Rows::Both {
                lower: crtc.is_late_field(),
            };
        }
        count
    }

    #[inline(never)]
    fn draw_character(&mut self, source: &Source, offset: u32) {
        let Source { crtc, ula, .. } = source;
        let width = ula.character_width();
        let scanline = crtc.raster_address();
        let mut address = crtc.address.wrapping_add(offset as u16) & ADDRESS_MASK;
        let is_linear = Addressing::is_linear(address);
        let second_half = width == 8 && (source.time.0 + u64::from(offset)) & 1 != 0;
        // With linear addresses, every other 2 MHz fetch has a line inverted, to refresh the RAM
        // (beebjit's video.c).
        if is_linear && width == 8 && !second_half {
            address ^= 0x40;
        }
        self.enables = self.enables << 1 | u8::from(crtc.displaying());
        let byte = if self.enables & 7 != 0 {
            source.ram[source.addressing.locate(address, scanline)]
        } else {
            0
        };
        self.teletext_enables =
            self.teletext_enables << 1 | u8::from(is_linear && crtc.displaying());
        let is_fed = is_linear && self.teletext_enables & 7 != 0;
        self.fetched = self.fetched << 8 | u32::from(if is_fed { byte } else { 0 });

        let skew = crtc.display_skew().min(2);
        let teletext_enables = self.teletext_enables >> (skew + TELETEXT_DELAY - 1);
        if teletext_enables & 3 == 0b10 {
            self.teletext.end_line();
        }
        // It runs at 1 MHz whatever the 6845's clock.
        if teletext_enables & 1 != 0 && !second_half {
            let dots = self
                .teletext
                .next_character(Shapes::get(), (self.fetched >> (8 * TELETEXT_DELAY)) as u8);
            self.teletext_dots = if crtc.interlaces_video() {
                dots
            } else {
                [dots[usize::from(scanline & 1)]; 2]
            };
        }

        let skipped = if second_half { 8 } else { 0 };
        let unskipped = |dots: [u8; 16]| std::array::from_fn(|dot| dots[(dot + skipped) % 16]);
        let before = self.cell;
        self.cell = Cell {
            byte: (self.enables >> skew & 1 != 0 && scanline & 8 == 0).then_some(byte),
            byte_before: before.byte,
            column: before.byte.map_or(0, |_| before.column.saturating_add(1)),
            teletext: (teletext_enables & 1 != 0).then(|| self.teletext_dots.map(unskipped)),
            has_cursor: self.cursor & 1 != 0,
            lower: crtc.interlaces_video().then(|| crtc.is_late_field()),
        };
        self.cursor >>= 1;
        self.paint_cell(ula, source.nula, 0..width);
    }

    /// Paints the second half of a 1 MHz character again, since the ULA has changed under it.
    pub fn repaint_half(&mut self, ula: &Ula, nula: Option<&Nula>) {
        self.follow_ula(ula);
        self.monitor.retreat(8);
        for half in 0..2 {
            self.monitor
                .ahead(half)
                .iter_mut()
                .take(8)
                .for_each(|dot| *dot = 0);
            self.monitor
                .deep_ahead(half)
                .iter_mut()
                .take(8)
                .for_each(|dot| *dot = 0);
        }
        self.paint_cell(ula, nula, 8..16);
    }

    fn paint_cell(&mut self, ula: &Ula, nula: Option<&Nula>, part: Range<usize>) {
        let table = &mut self.dots;
        self.cell.paint(
            &mut self.monitor,
            Colouring { ula, nula, table },
            part.clone(),
        );
        self.monitor.advance(part.len());
    }
}
