//! The quickest way to draw: whole lines of one character row, with nothing odd in them.

use super::{Painter, Source, TELETEXT_DELAY};
use crate::video::address::Addressing;
use crate::video::crtc::{ADDRESS_MASK, H_DISPLAYED, H_SYNC};
use crate::video::frame::FRAME_WIDTH;
use std::borrow::Cow;

/// Display enable takes this many characters to leave the painter's pipelines.
const DRAIN: usize = u8::BITS as usize;

impl Painter {
    /// Draws some of the 6845's `lines` plain lines, if this way suits them. Returns how many.
    #[inline(never)]
    pub fn draw_lines(&mut self, source: &Source, lines: u32) -> Option<u32> {
        let Source { crtc, ula, .. } = source;
        let width = ula.character_width();
        let count = usize::from(crtc.registers[H_DISPLAYED]);
        let sync_at = usize::from(crtc.registers[H_SYNC]);
        let after_sync = (crtc.line_length() as usize).saturating_sub(sync_at);
        let sync_width = usize::from(crtc.h_sync_width());
        let is_usual = after_sync != 0 && sync_width != 0 && crtc.h_display;
        if !is_usual || self.is_draining() || self.v_sync || source.nula.is_some() {
            return None;
        }
        let left =
            (self.monitor).steady_start(width * sync_at, width * after_sync, width * sync_width)?;
        let mut lines = self.monitor.lines_alike(lines as usize)?;

        if crtc.displaying() && count != 0 {
            lines = crtc.lines_before_cursor(lines);
            let left = usize::try_from(left).ok()?;
            if lines == 0 || count + DRAIN > sync_at {
                return None;
            }
            if ula.teletext() {
                self.draw_teletext_lines(source, lines, left, count)?;
            } else {
                lines = lines.min(8 - usize::from(crtc.scanline & 7));
                self.draw_bitmap_lines(source, lines, left, count)?;
            }
        } else if let Some((mut canvas, first)) = self.monitor.canvas() {
            canvas.blacken(first..first + lines);
        }
        self.monitor.descend(lines);
        self.fetched = 0;
        Some(lines as u32)
    }

    fn draw_bitmap_lines(
        &mut self,
        source: &Source,
        lines: usize,
        left: usize,
        count: usize,
    ) -> Option<()> {
        let Source { crtc, ula, .. } = source;
        let fits = left + count * ula.character_width() <= FRAME_WIDTH;
        if !fits || crtc.display_skew() != 0 || crtc.interlaces_video() {
            return None;
        }
        let bytes = source.fetch_row(count, false)?;
        let Some((mut canvas, first)) = self.monitor.canvas() else {
            return Some(());
        };
        let lines = first..first + lines;
        if crtc.scanline & 8 != 0 {
            canvas.blacken(lines);
            return Some(());
        }
        let cells = bytes.as_chunks().0;
        canvas.paint_bitmap((lines, left), crtc.scanline & 7, cells, &mut self.dots);
        Some(())
    }

    /// MODE 7 as the OS sets it up.
    fn draw_teletext_lines(
        &mut self,
        source: &Source,
        lines: usize,
        left: usize,
        count: usize,
    ) -> Option<()> {
        let Source { crtc, ula, .. } = source;
        let left = left + 16 * usize::from(TELETEXT_DELAY);
        if left + 16 * count > FRAME_WIDTH
            || !crtc.interlaces_video()
            || crtc.display_skew() != 1
            || ula.character_width() != 16
            || !self.teletext.is_between_lines()
        {
            return None;
        }
        let row = self
            .teletext_rows
            .meet(crtc.row, &source.fetch_row(count, true)?);
        if let Some((mut canvas, first)) = self.monitor.canvas() {
            canvas.paint_teletext((first..first + lines, left), row, &mut self.teletext);
            self.monitor
                .note_teletext(first..first + lines, crtc.is_late_field());
        } else {
            (0..lines).for_each(|_| self.teletext.pass_line(row.features));
        }
        Some(())
    }
}

impl Source<'_> {
    /// The bytes of the next `count` addresses, if they are all linear or all not, as asked.
    #[inline]
    fn fetch_row(&self, count: usize, linear: bool) -> Option<Cow<'_, [u8]>> {
        let (first, size) = (self.crtc.address, if linear { 1 } else { 8 });
        // Addresses jump only at multiples of 256.
        let before = count.min(256 - usize::from(first as u8));
        let second = first.wrapping_add(before as u16) & ADDRESS_MASK;
        let locate = |address| self.addressing.locate(address, 0);
        let (start, restart) = (locate(first), locate(second));
        let is_of_kind = |address| Addressing::is_linear(address) == linear;
        if !is_of_kind(first) || before < count && !is_of_kind(second) {
            return None;
        }
        let run = |start: usize, count: usize| &self.ram[start..][..size * count];
        Some(if before == count || restart == start + size * before {
            run(start, count).into()
        } else {
            [run(start, before), run(restart, count - before)]
                .concat()
                .into()
        })
    }
}
