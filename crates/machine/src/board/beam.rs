//! Keeping the video in step: its sync, the RAM that its beam may read, and writes to its registers.

use super::Board;
use crate::chips::via::Side;
use crate::{Cycles, NEVER};

/// About a character row. The exposed RAM is not made smaller more often than this.
const SHORTEST_EXPOSURE: Cycles = Cycles(1024);
/// No sprint can run while zero page or the stack is exposed.
const LOW_PAGES_END: usize = 0x200;

impl Board {
    pub(super) fn draw_until_now(&mut self) {
        self.chips.video.catch_up(
            self.now,
            &self.memory.bytes[..],
            self.painter.as_deref_mut(),
        );
    }

    pub(super) fn catch_up_video(&mut self) {
        let steady_for = self.now.saturating_sub(self.retimed);
        let may_repeat = self.now == self.next_v_sync && self.painter.is_none() && !self.eager;
        match may_repeat.then(|| {
            self.repeats
                .catch_up(&mut self.chips.video, self.now, steady_for)
        }) {
            Some(Some(next_v_sync)) => self.next_v_sync = next_v_sync,
            _ => self.draw_until_now(),
        }
        self.chips
            .system_via
            .set_line1(Side::A, self.chips.video.crtc.v_sync_pin);
        if self.now >= self.next_v_sync {
            self.next_v_sync = self.chips.video.next_sync_event(steady_for);
        }
        self.note_exposed_ram();
    }

    /// More RAM than is needed stays exposed while nothing writes to it, so that it seldom changes.
    pub(super) fn note_exposed_ram(&mut self) {
        let Some(painter) = &self.painter else {
            (self.exposed, self.exposed_until) = (0..0, NEVER);
            return;
        };
        let unwritten_for = self.now.saturating_sub(self.narrowed);
        let (needed, until) = self.chips.video.exposed_ram(painter, unwritten_for);
        let before = self.exposed.clone();
        let both = match needed.is_empty() {
            true => before.clone(),
            false => before.start.min(needed.start)..before.end.max(needed.end),
        };
        let is_restless = self.now < self.retimed + SHORTEST_EXPOSURE;
        let keeps_both = (both == before || is_restless)
            && unwritten_for != Cycles::ZERO
            && both.start >= LOW_PAGES_END;
        (self.exposed, self.exposed_until) = (if keeps_both { both } else { needed }, until);
        self.is_rearranged |= self.exposed != before;
    }

    #[inline(never)]
    pub(super) fn draw_before_store(&mut self) {
        self.draw_until_now();
        if self.now >= self.narrowed + SHORTEST_EXPOSURE {
            self.narrowed = self.now;
            self.note_exposed_ram();
            self.update_lines();
        }
    }

    #[inline(never)]
    pub(super) fn set_screen_size(&mut self, size: u8) {
        self.draw_until_now();
        self.chips.video.addressing.screen_size = size;
        self.note_exposed_ram();
        self.update_lines();
    }

    pub(super) fn write_crtc(&mut self, value: u8) {
        if !self.chips.video.crtc.write_changes_register(value) {
            return;
        }
        let retimes = self.chips.video.selected_register_sets_timing();
        if retimes || self.painter.is_some() || self.chips.video.selected_register_sets_start() {
            self.draw_until_now();
        }
        self.chips.video.crtc.write(value);
        if retimes {
            self.note_new_timing();
        }
    }

    pub(super) fn write_video_ula(&mut self, register: u8, value: u8) {
        let retimes = self.chips.video.write_changes_clock(register, value);
        if retimes || self.painter.is_some() {
            self.draw_until_now();
        }
        self.chips
            .video
            .write_ula(self.now, register, value, self.painter.as_deref_mut());
        if retimes {
            self.note_new_timing();
        }
    }

    fn note_new_timing(&mut self) {
        let deadlines = (self.next_v_sync, self.exposed_until);
        self.retimed = self.now;
        self.next_v_sync = self.chips.video.next_sync_event(Cycles::ZERO);
        self.note_exposed_ram();
        if deadlines != (self.next_v_sync, self.exposed_until) {
            self.update_lines();
        }
    }
}
