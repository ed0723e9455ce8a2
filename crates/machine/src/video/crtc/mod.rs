//! The Hitachi 6845 CRT controller.
//!
//! | register | holds |
//! | --- | --- |
//! | 0, 1, 2 | characters in a line, those displayed, and the sync's place |
//! | 3 | the widths of both syncs |
//! | 4, 5, 6, 7 | rows in a frame, extra lines, rows displayed, and the sync's place |
//! | 8, 9 | interlace and skews; a row's last scanline |
//! | 10, 11 | the cursor's scanlines and blinking |
//! | 12 to 17 | the addresses of the screen, the cursor and the light pen; only these can be read |
//!
//! Modelled: a write to any register at any character, both kinds of interlace, the skews, the
//! cursor and the light pen's strobe. Not: an odd register 9 in interlaced video, and random
//! registers at power-on.
//!
//! A character is `begin_character`, output, then `finish_characters`. Most characters only move
//! the counters, so `run_length` says how many can be handled as one.

mod ahead;

pub const H_TOTAL: usize = 0;
pub const H_DISPLAYED: usize = 1;
pub const H_SYNC: usize = 2;
const SYNC_WIDTHS: usize = 3;
const V_TOTAL: usize = 4;
const V_ADJUST: usize = 5;
pub const V_DISPLAYED: usize = 6;
const V_SYNC: usize = 7;
const MODE: usize = 8;
pub const LAST_SCANLINE: usize = 9;
const CURSOR_START: usize = 10;
const CURSOR_END: usize = 11;
pub const START_ADDRESS: usize = 12;
const CURSOR_ADDRESS: usize = 14;
const LIGHT_PEN: usize = 16;

const WRITABLE_BITS: [u8; 16] = [
    0xFF, 0xFF, 0xFF, 0xFF, 0x7F, 0x1F, 0x7F, 0x7F, 0xF3, 0x1F, 0x7F, 0x1F, 0x3F, 0xFF, 0x3F, 0xFF,
];
/// The registers power up holding anything. These make a steady 50 Hz with nothing displayed.
const POWER_ON_TIMING: [u8; 10] = [63, 0, 49, 0x24, 38, 0, 0, 34, 0, 7];
pub const ADDRESS_MASK: u16 = 0x3FFF;

/// How far the frame has got with ending.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ending {
    pub last_row_done: bool,
    pub check_adjust: bool,
    pub adjust_lines: u8,
    pub in_adjust: bool,
    pub adjust_done: bool,
    pub in_extra_line: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crtc {
    pub registers: [u8; 18],
    pub selected: u8,
    pub column: u8,
    pub scanline: u8,
    pub row: u8,
    pub address: u16,
    pub row_address: u16,
    pub next_row_address: u16,
    pub h_display: bool,
    pub v_display: bool,
    pub first_line: bool,
    /// Characters of horizontal sync so far.
    pub h_sync: Option<u8>,
    /// Lines of vertical sync so far.
    pub v_sync: Option<u8>,
    pub row_had_v_sync: bool,
    /// The sync as it was at the middle of the last line, whether or not interlace is on.
    pub late_v_sync: bool,
    pub v_sync_pin: bool,
    pub fields: u8,
    pub ending: Ending,
}

impl Crtc {
    pub fn new() -> Self {
        let mut crtc = Self::default();
        crtc.registers[..POWER_ON_TIMING.len()].copy_from_slice(&POWER_ON_TIMING);
        crtc
    }

    /// The rest read as zero, and Hitachi's chip lets the start address be read (beebjit's video.c).
    pub fn read(&self) -> u8 {
        match usize::from(self.selected) {
            register @ START_ADDRESS..18 => self.registers[register],
            _ => 0,
        }
    }

    pub fn write_changes_register(&self, value: u8) -> bool {
        let register = usize::from(self.selected);
        (WRITABLE_BITS.get(register)).is_some_and(|bits| self.registers[register] != value & bits)
    }

    pub fn write(&mut self, value: u8) {
        if let Some(bits) = WRITABLE_BITS.get(usize::from(self.selected)) {
            self.registers[usize::from(self.selected)] = value & bits;
        }
    }

    /// Exchanges what has no bearing on where the beam goes: the selected register, the cursor's
    /// address and the light pen's.
    pub fn swap_bystanders(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.selected, &mut other.selected);
        self.registers[CURSOR_ADDRESS..].swap_with_slice(&mut other.registers[CURSOR_ADDRESS..]);
    }

    pub fn strobe_light_pen(&mut self) {
        self.registers[LIGHT_PEN..].copy_from_slice(&self.address.to_be_bytes());
    }

    pub fn address_in(&self, register: usize) -> u16 {
        u16::from_be_bytes([self.registers[register], self.registers[register + 1]])
    }

    /// In this mode each field has every other scanline of a character.
    pub fn interlaces_video(&self) -> bool {
        self.registers[MODE] & 3 == 3
    }

    /// Every other interlaced field has its sync half a line late, and one line more.
    pub fn is_late_field(&self) -> bool {
        self.registers[MODE] & self.fields & 1 != 0
    }

    /// The chip always makes both syncs, so turning interlace on between their ends gives a second
    /// pulse (jsbeeb's report 1150, of a test run on a real Hitachi chip).
    fn chosen_v_sync(&self) -> bool {
        if self.is_late_field() {
            self.late_v_sync
        } else {
            self.v_sync.is_some()
        }
    }

    pub fn raster_address(&self) -> u8 {
        self.raster_address_after(0)
    }

    fn raster_address_after(&self, lines: u8) -> u8 {
        if self.interlaces_video() {
            self.scanline.wrapping_add(2 * lines) & !1 | self.fields & 1
        } else {
            self.scanline.wrapping_add(lines)
        }
    }

    pub fn displaying(&self) -> bool {
        self.h_display && self.v_display && self.display_skew() != 3
    }

    pub fn display_skew(&self) -> u8 {
        self.registers[MODE] >> 4 & 3
    }

    pub fn cursor_skew(&self) -> u8 {
        self.registers[MODE] >> 6
    }

    pub fn h_sync_width(&self) -> u8 {
        self.registers[SYNC_WIDTHS] & 15
    }

    pub fn h_sync_begins(&self) -> bool {
        self.h_sync == Some(0)
    }

    /// The address at which the cursor shows on this scanline, if it does.
    pub fn cursor_address(&self) -> Option<u16> {
        (self.displaying() && self.cursor_covers(self.raster_address()))
            .then(|| self.address_in(CURSOR_ADDRESS))
    }

    /// How many of the `lines` of this row that start here come before one with the cursor.
    pub fn lines_before_cursor(&self, lines: usize) -> usize {
        let column = self.address_in(CURSOR_ADDRESS).wrapping_sub(self.address) & ADDRESS_MASK;
        if column >= self.registers[H_DISPLAYED].into() {
            return lines;
        }
        let has_cursor = |&line: &usize| self.cursor_covers(self.raster_address_after(line as u8));
        (0..lines).find(has_cursor).unwrap_or(lines)
    }

    fn cursor_covers(&self, raster_address: u8) -> bool {
        let start = self.registers[CURSOR_START];
        let lit = match start >> 5 {
            0 => true,
            1 => false,
            2 => self.fields & 8 != 0,
            _ => self.fields & 16 != 0,
        };
        let covers_line = (start & 31..=self.registers[CURSOR_END]).contains(&raster_address);
        lit && covers_line && self.cursor_skew() != 3
    }

    fn on_last_scanline(&self) -> bool {
        (self.scanline ^ self.registers[LAST_SCANLINE]) >> u8::from(self.interlaces_video()) == 0
    }

    #[inline]
    pub fn begin_character(&mut self) {
        let registers = &self.registers;
        if self.h_sync.is_none() && self.column == registers[H_SYNC] && self.h_sync_width() != 0 {
            self.h_sync = Some(0);
        }
        if self.column == registers[H_DISPLAYED] {
            self.h_display = false;
            if self.on_last_scanline() {
                self.next_row_address = self.address;
            }
        }
        // The last character of a line is never displayed.
        self.h_display &= self.column != registers[H_TOTAL];
        if self.row == registers[V_DISPLAYED] && self.v_display && !self.first_line {
            self.v_display = false;
            self.fields = self.fields.wrapping_add(1);
        }
        if self.row == registers[V_SYNC] && self.v_sync.is_none() && !self.row_had_v_sync {
            self.v_sync = Some(0);
            self.row_had_v_sync = true;
        }
        if self.column == registers[H_TOTAL] / 2 {
            self.late_v_sync = self.v_sync.is_some();
        }
        self.v_sync_pin = self.chosen_v_sync();
        // The chip decides that a line is the last of the last row at column 1, and whether any
        // adjustment lines follow one character later. Later register writes cannot undo either
        // (beebjit's video.c, from a real Hitachi chip).
        if std::mem::take(&mut self.ending.check_adjust) && self.ending.last_row_done {
            self.ending.adjust_done |= self.ending.adjust_lines == registers[V_ADJUST];
            self.ending.adjust_lines = self.ending.adjust_lines.wrapping_add(1) & 31;
        }
        if self.column == 1 {
            if self.row == registers[V_TOTAL] && self.on_last_scanline() && !self.ending.in_adjust {
                self.ending.last_row_done = true;
            }
            self.ending.check_adjust = self.ending.last_row_done;
        }
    }

    /// How many characters, starting with the one just begun, need no `begin_character` of their own.
    #[inline]
    pub fn run_length(&self) -> u32 {
        let registers = &self.registers;
        if self.column == registers[H_TOTAL] || self.ending.check_adjust {
            return 1;
        }
        let until = |column: u8| column.wrapping_sub(self.column).wrapping_sub(1);
        let mut quiet = until(registers[H_TOTAL])
            .min(until(registers[H_DISPLAYED]))
            .min(until(registers[H_SYNC]));
        if let Some(elapsed) = self.h_sync {
            // A sync that is already past its width ends when its counter wraps.
            let until_width = self.h_sync_width().wrapping_sub(elapsed).wrapping_sub(1) & 15;
            quiet = quiet.min(until_width).min(!elapsed & 15);
        }
        if self.late_v_sync != self.v_sync.is_some() {
            quiet = quiet.min(until(registers[H_TOTAL] / 2));
        }
        if self.row == registers[V_TOTAL] || self.ending.last_row_done {
            quiet = quiet.min(until(1));
        }
        u32::from(quiet) + 1
    }

    #[inline]
    pub fn finish_characters(&mut self, count: u32) {
        let width = self.h_sync_width();
        self.h_sync = self
            .h_sync
            .map(|elapsed| elapsed.wrapping_add(count as u8) & 15)
            .filter(|&elapsed| elapsed != width && elapsed != 0);
        if self.column == self.registers[H_TOTAL] {
            self.end_line();
        } else {
            self.column = self.column.wrapping_add(count as u8);
            self.address = self.address.wrapping_add(count as u16) & ADDRESS_MASK;
        }
    }

    fn end_line(&mut self) {
        self.column = 0;
        self.first_line = false;
        self.h_display = true;
        let width = self.registers[SYNC_WIDTHS] >> 4;
        self.v_sync = self
            .v_sync
            .map(|lines| lines.wrapping_add(1) & 15)
            .filter(|&lines| lines != width);

        let row_ends = self.on_last_scanline();
        self.scanline = if self.interlaces_video() {
            self.scanline.wrapping_add(2) & 30
        } else {
            self.scanline.wrapping_add(1) & 31
        };
        if row_ends {
            self.row_address = self.next_row_address;
            if !self.ending.in_adjust {
                self.start_row(self.row.wrapping_add(1));
            }
        }
        if self.ending.adjust_done && self.is_late_field() && !self.ending.in_extra_line {
            self.ending.in_extra_line = true;
        } else if self.ending.adjust_done {
            self.start_frame();
        }
        self.ending.in_adjust = self.ending.last_row_done;
        self.address = self.row_address;
    }

    fn start_row(&mut self, row: u8) {
        self.row = row & 127;
        self.scanline = 0;
        self.row_had_v_sync = false;
    }

    fn start_frame(&mut self) {
        self.start_row(0);
        self.ending = Ending::default();
        self.first_line = true;
        self.v_display = true;
        self.row_address = self.address_in(START_ADDRESS);
        self.next_row_address = self.row_address;
    }

    pub fn line_length(&self) -> u32 {
        u32::from(self.registers[H_TOTAL]) + 1
    }

    fn rest_of_line(&self) -> u32 {
        u32::from(self.registers[H_TOTAL].wrapping_sub(self.column)) + 1
    }

    fn scanlines_left(&self) -> u32 {
        u32::from(
            self.registers[LAST_SCANLINE].saturating_sub(self.scanline)
                >> u8::from(self.interlaces_video()),
        )
    }

    fn rows_until(&self, register: usize) -> u32 {
        u32::from(self.registers[register].wrapping_sub(self.row) & 127)
    }

    /// How many whole lines of this row start here, hold no event, and fit in `limit` characters.
    #[inline]
    pub fn plain_lines(&self, limit: u32) -> u32 {
        let registers = &self.registers;
        let has_no_sync = registers[H_SYNC] > registers[H_TOTAL];
        let sync_end = u32::from(registers[H_SYNC]) + u32::from(self.h_sync_width());
        let is_plain = self.column == 0
            && limit >= self.line_length()
            && self.ending == Ending::default()
            && self.v_sync.is_none()
            && !self.late_v_sync
            && !self.v_sync_pin
            && self.h_sync.is_none()
            && (self.row != registers[V_SYNC] || self.row_had_v_sync)
            && (self.row != registers[V_DISPLAYED] || !self.v_display)
            && self.address == self.row_address
            && (has_no_sync || sync_end <= self.line_length());
        if !is_plain {
            return 0;
        }
        let lines = self.scanlines_left() + u32::from(self.row != registers[V_TOTAL]);
        if lines * self.line_length() <= limit {
            lines
        } else {
            limit / self.line_length()
        }
    }

    /// Passes some of the [`Crtc::plain_lines`], at least one.
    #[inline]
    pub fn pass_lines(&mut self, lines: u32) {
        self.scanline += ((lines - 1) as u8) << u8::from(self.interlaces_video());
        let displayed = self.registers[H_DISPLAYED];
        if self.on_last_scanline() && displayed <= self.registers[H_TOTAL] {
            self.next_row_address = self.address.wrapping_add(displayed.into()) & ADDRESS_MASK;
        }
        self.end_line();
    }

    /// Passes at once as many whole lines and rows as start here, hold no event, and fit in `limit`
    /// characters. Returns the characters passed.
    #[inline]
    fn skip_plain_lines(&mut self, limit: u32) -> Option<u32> {
        let lines = self.plain_lines(limit);
        if lines == 0 {
            return None;
        }
        let (length, displayed) = (lines * self.line_length(), self.registers[H_DISPLAYED]);
        let is_whole_row = self.scanline == 0 && lines > self.scanlines_left();
        let rows = if is_whole_row && displayed <= self.registers[H_TOTAL] {
            (limit / length)
                .min(self.rows_until(V_TOTAL))
                .min(self.rows_until(V_SYNC))
                .min(self.rows_until(V_DISPLAYED))
                .max(1)
        } else {
            1
        };
        let skipped = (rows - 1) as u16;
        self.row = self.row.wrapping_add(skipped as u8) & 127;
        self.address = self.address.wrapping_add(skipped * u16::from(displayed)) & ADDRESS_MASK;
        self.pass_lines(lines);
        Some(rows * length)
    }

    /// Passes characters that nobody sees.
    pub fn pass(&mut self, mut characters: u64) {
        while characters > 0 {
            let limit = characters.min(u32::MAX.into()) as u32;
            let count = self.skip_plain_lines(limit).unwrap_or_else(|| {
                self.begin_character();
                let count = self.run_length().min(limit);
                self.finish_characters(count);
                count
            });
            characters -= u64::from(count);
        }
    }
}
