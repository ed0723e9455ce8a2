//! What the 6845 will do next, if no register is written.

use super::*;

impl Crtc {
    /// Whether every frame will end before the row of the vertical sync. The row counter can pass
    /// the last row by one, and by more only if that row's last line escapes notice at column 1.
    fn frames_end_before_v_sync(&self) -> bool {
        let [last_row, sync_row] = [self.registers[V_TOTAL], self.registers[V_SYNC]];
        let this_frame_does = if self.ending.last_row_done {
            self.rows_until(V_SYNC) > 1
        } else {
            self.row < last_row
                || self.row == last_row && (self.column <= 1 || !self.on_last_scanline())
        };
        this_frame_does && sync_row.saturating_sub(last_row) > 1 && self.registers[H_TOTAL] != 0
    }

    /// A quick lower bound for `characters_before_v_sync_edge`: a row lasts at least a line, and the
    /// row counter only counts up or returns to zero. `None` if there will be no edge.
    #[inline]
    pub fn fewest_characters_before_v_sync_edge(&self) -> Option<u32> {
        let sync_row = self.registers[V_SYNC];
        let is_starting = self.row == sync_row && !self.row_had_v_sync;
        let may_be_late =
            self.registers[MODE] & 1 != 0 && self.late_v_sync != self.v_sync.is_some();
        if is_starting || may_be_late || self.v_sync_pin != self.chosen_v_sync() {
            return Some(0);
        }
        let rows_between = match self.v_sync {
            Some(_) => 0,
            None if self.frames_end_before_v_sync() => return None,
            None => (sync_row.wrapping_sub(self.row).wrapping_sub(1) & 127).min(sync_row),
        };
        Some(self.rest_of_line() + u32::from(rows_between) * self.line_length())
    }

    /// The characters that will pass before the one at which the sync pin changes, looking about
    /// `horizon` ahead and assuming no register writes.
    pub fn characters_before_v_sync_edge(&self, horizon: u32) -> u32 {
        let mut future = self.clone();
        let mut passed = 0;
        while passed < horizon {
            if let Some(length) = future.skip_plain_lines(u32::MAX) {
                passed += length;
                continue;
            }
            future.begin_character();
            if future.v_sync_pin != self.v_sync_pin {
                break;
            }
            let length = future.run_length();
            future.finish_characters(length);
            passed += length;
        }
        passed
    }

    /// The addresses that will be passed next: the first, how many, and for how many characters that
    /// holds. It looks to the end of the row, and past it by whole rows within `look` characters.
    pub fn coming_addresses(&self, look: u32) -> (u16, u32, u32) {
        let [total, displayed] = [self.registers[H_TOTAL], self.registers[H_DISPLAYED]];
        let row_address_plus =
            |offset: u8| self.row_address.wrapping_add(offset.into()) & ADDRESS_MASK;
        let in_step = self.column <= total
            && !(self.h_display && self.column > displayed)
            && self.address == row_address_plus(self.column);
        if !in_step {
            return (self.address, self.rest_of_line(), self.rest_of_line());
        }
        let rows_shown = self.rows_until(V_DISPLAYED) * u32::from(self.v_display);
        let is_latched = self.column > displayed && self.on_last_scanline();
        let rows_follow = rows_shown != 0
            && displayed <= total
            && (!is_latched || self.next_row_address == row_address_plus(displayed));
        let (more_rows, characters) = self.rows_of_frame(if rows_follow { look } else { 0 });
        let rows = (more_rows + 1).min(rows_shown.max(1));
        // Two more are fetched as display enable goes through its skew.
        (
            self.row_address,
            rows * u32::from(total.min(displayed)) + 2,
            characters,
        )
    }

    /// Whether nothing more will be displayed in this frame.
    pub fn has_shown_frame(&self) -> bool {
        !self.v_display || self.row == self.registers[V_DISPLAYED] && !self.first_line
    }

    /// How many more rows of this frame end within `look` characters, and the fewest characters to
    /// the end of the last of them, or of this row.
    pub fn rows_of_frame(&self, look: u32) -> (u32, u32) {
        if self.ending != Ending::default() {
            return (0, self.rest_of_line());
        }
        let rest_of_row = self.rest_of_line() + self.scanlines_left() * self.line_length();
        let last_line = self.registers[LAST_SCANLINE] >> u8::from(self.interlaces_video());
        let row_length = (u32::from(last_line) + 1) * self.line_length();
        let rows = (look.saturating_sub(rest_of_row) / row_length).min(self.rows_until(V_TOTAL));
        (rows, rest_of_row + rows * row_length)
    }
}
