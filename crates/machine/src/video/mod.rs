//! The 6845, the video ULA and the teletext chip, wired together.

pub mod address;
mod canvas;
mod cell;
pub mod crtc;
mod display;
mod dot_table;
mod frame;
mod glyphs;
mod monitor;
pub mod nula;
mod painter;
mod repeats;
mod teletext;
mod teletext_rows;
pub mod ula;
mod weave;

use crate::{Cycles, NEVER};
use address::Addressing;
use crtc::{Crtc, LAST_SCANLINE, START_ADDRESS};
pub use display::Display;
pub use frame::{FRAME_HEIGHT, FRAME_WIDTH, Frame, PALETTE};
use nula::Nula;
use painter::Source;
pub use painter::{Painter, Stroke};
pub use repeats::Repeats;
use std::ops::Range;
use ula::{FAST_CLOCK, Ula};

/// The furthest that is looked ahead for the next vertical sync, in characters.
const LONGEST_LOOK: u64 = 50_000;

/// The part of the video system that the processor can sense.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Video {
    pub crtc: Crtc,
    pub ula: Ula,
    pub nula: Option<Nula>,
    pub addressing: Addressing,
    /// When the next character starts.
    pub time: Cycles,
}

impl Video {
    pub fn new(addressing: Addressing, nula: Option<Nula>) -> Self {
        Self {
            crtc: Crtc::new(),
            ula: Ula::default(),
            nula,
            addressing,
            time: Cycles::ZERO,
        }
    }

    /// Whether the clock is where a machine at `now` could have left it.
    pub fn is_near(&self, now: Cycles) -> bool {
        self.time.0.abs_diff(now.0) <= 2
    }

    /// Passes every character that starts before `now`.
    #[inline]
    pub fn catch_up(&mut self, now: Cycles, ram: &[u8], painter: Option<&mut Painter>) {
        let period = self.ula.cycles_per_character();
        let characters = (now + Cycles(period - 1)).saturating_sub(self.time).0 >> (period - 1);
        match painter {
            Some(painter) => self.draw(characters, now.0 & (period - 1), ram, painter),
            None => {
                self.crtc.pass(characters);
                self.time += Cycles(period) * characters;
            }
        }
    }

    /// Draws `characters`, of which the last `unfinished`, one or none, is only half over.
    fn draw(&mut self, mut characters: u64, unfinished: u64, ram: &[u8], painter: &mut Painter) {
        painter.follow_ula(&self.ula);
        while characters > 0 {
            let whole = (characters - unfinished).min(u32::MAX.into()) as u32;
            let lines = match self.crtc.plain_lines(whole) {
                0 => None,
                lines => painter.draw_lines(&self.source(ram, false), lines),
            };
            let count = if let Some(lines) = lines {
                self.crtc.pass_lines(lines);
                lines * self.crtc.line_length()
            } else {
                self.crtc.begin_character();
                let count = self.crtc.run_length().min(whole.max(1));
                painter.draw(&self.source(ram, whole == 0), count);
                self.crtc.finish_characters(count);
                count
            };
            characters -= u64::from(count);
            self.time += Cycles(self.ula.cycles_per_character()) * u64::from(count);
        }
    }

    fn source<'a>(&'a self, ram: &'a [u8], is_unfinished: bool) -> Source<'a> {
        Source {
            crtc: &self.crtc,
            ula: &self.ula,
            nula: self.nula.as_ref(),
            addressing: self.addressing,
            ram,
            time: self.time,
            is_unfinished,
        }
    }

    /// A time no later than the next change of the vertical sync. Timing that changed lately is
    /// likely to change again, so this looks only as far ahead as the timing has been `steady_for`.
    #[inline]
    pub fn next_sync_event(&self, steady_for: Cycles) -> Cycles {
        let look = steady_for.0.min(LONGEST_LOOK) as u32;
        let Some(mut characters) = self.crtc.fewest_characters_before_v_sync_edge() else {
            return NEVER;
        };
        if characters < look {
            characters = self.crtc.characters_before_v_sync_edge(look);
        }
        self.time + Cycles(u64::from(characters) * self.ula.cycles_per_character() + 1)
    }

    /// The RAM that the beam may read, and until when that holds. Writes elsewhere need no catching
    /// up. Past this character row, it looks only as far as the screen has been `unwritten_for`.
    pub fn exposed_ram(&self, painter: &Painter, unwritten_for: Cycles) -> (Range<usize>, Cycles) {
        let (crtc, period) = (&self.crtc, self.ula.cycles_per_character());
        // A picture that ends with no sync has no other deadline to bring it out.
        let dots = crtc.line_length() * self.ula.character_width() as u32;
        let furthest = painter.monitor.lines_before_running_free(dots) * crtc.line_length();
        let (range, characters) = if crtc.has_shown_frame() && !painter.is_draining() {
            (0..0, crtc.rows_of_frame(furthest).1)
        } else {
            let look = (unwritten_for.0 >> (period - 1)).min(furthest.into());
            let (first, count, characters) = crtc.coming_addresses(look as u32);
            (self.addressing.bounds(first, count), characters)
        };
        (range, self.time + Cycles(u64::from(characters) * period))
    }

    pub fn selected_register_sets_timing(&self) -> bool {
        usize::from(self.crtc.selected) <= LAST_SCANLINE
    }

    pub fn selected_register_sets_start(&self) -> bool {
        usize::from(self.crtc.selected & !1) == START_ADDRESS
    }

    /// The ULA has only two registers, and so repeats.
    fn ula_register(&self, address: u8) -> u8 {
        let has_four = self.nula.is_some_and(|nula| !nula.is_disabled);
        address & if has_four { 3 } else { 1 }
    }

    pub fn write_changes_clock(&self, address: u8, value: u8) -> bool {
        self.ula_register(address) == 0 && (self.ula.control ^ value) & FAST_CLOCK != 0
    }

    /// The video must have caught up if this changes the clock, or if there is a painter.
    pub fn write_ula(
        &mut self,
        now: Cycles,
        address: u8,
        value: u8,
        painter: Option<&mut Painter>,
    ) {
        let is_mid_character = self.time > now
            && self.ula.cycles_per_character() == 2
            && !self.write_changes_clock(address, value);
        match (self.ula_register(address), &mut self.nula) {
            (0, _) => self.ula.control = value,
            (2, Some(nula)) => nula.write_command(value),
            (3, Some(nula)) => nula.write_colour(value),
            _ => self.ula.write_palette(value),
        }
        self.time = Cycles(
            self.time
                .0
                .next_multiple_of(self.ula.cycles_per_character()),
        );
        if let Some(painter) = painter.filter(|_| is_mid_character) {
            painter.repaint_half(&self.ula, self.nula.as_ref());
        }
    }
}
