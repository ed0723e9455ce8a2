//! Leaping over a loop that provably only waits.
//!
//! If the processor comes back to the same registers and the same memory having only looked at hardware,
//! it will go round in exactly that way until a device does something, so whole turns can be skipped.

use super::sprint::Pace;
use super::{Runner, SPRINT_MARGIN};
use crate::board::memory::MemoryMap;
use crate::board::{Access, is_io};
use crate::{Cycles, NEVER};
use scops_cpu::Processor;

/// The longest loop that is looked for.
const LONGEST_TURN: Cycles = Cycles(200);
/// With less time than this to the next event, sprinting is as quick.
pub const WORTHWHILE: Cycles = Cycles(600);
/// Looking costs time, so after each failure the next look is twice as far off.
const SHORTEST_PAUSE: Cycles = Cycles(128);
const LONGEST_PAUSE: Cycles = Cycles(1 << 20);
/// About as long as the OS takes over an interrupt.
const USUAL_HANDLER: Cycles = Cycles(384);
/// A quick look allows writes only below this, which takes in the OS's workspace.
const COMPARED_BYTES: usize = 0x400;
/// After this many quick looks have failed in a row, the loop is sought afresh.
const MOST_QUICK_LOOKS: u8 = 3;

#[derive(Clone, Default)]
pub struct Schedule {
    pub due: Cycles,
    pause: Cycles,
    /// The length of the last loop that was leapt over, and how often a quick look may yet seek it.
    last_turn: Cycles,
    quick_looks: u8,
}

impl Runner {
    /// Runs a few instructions, and skips towards `limit` if they make an idle loop.
    pub(super) fn leap_idle_loop<P: Processor, M: MemoryMap>(&mut self, limit: Cycles) {
        let has_polled_tube = std::mem::take(&mut self.board.has_polled_tube);
        let turn = if self.probe.quick_looks > 0 && !has_polled_tube {
            self.probe.quick_looks -= 1;
            let turn = self.probe.last_turn;
            self.comes_round_in::<P, M>(turn, limit).then(|| {
                self.probe.quick_looks = MOST_QUICK_LOOKS;
                (turn, limit)
            })
        } else {
            self.seek_idle_loop::<P, M>(limit)
        };
        let now = &mut self.board.now;
        if let Some((turn, limit)) = turn {
            *now += turn * (limit.saturating_sub(*now) / turn);
            // The event that ends the wait starts with an interrupt, which is no idle loop.
            self.probe.pause = turn + USUAL_HANDLER;
        } else {
            self.probe.pause = (self.probe.pause * 2).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        }
        self.probe.due = *now + self.probe.pause;
    }

    /// The quick look: whether a sprint of exactly this long changes nothing.
    fn comes_round_in<P: Processor, M: MemoryMap>(&mut self, turn: Cycles, limit: Cycles) -> bool {
        let (first, end) = (self.cpu, self.board.now + turn);
        let mut before = [0; COMPARED_BYTES];
        before.copy_from_slice(&self.board.memory.bytes[..COMPARED_BYTES]);
        let is_hidden = self.board.exposed.is_empty() || self.board.exposed.start >= COMPARED_BYTES;
        if end < limit && is_hidden {
            self.sprint::<P, M>(end, Pace::WritingBelow(COMPARED_BYTES));
        }
        (self.board.now, self.cpu) == (end, first) && self.board.memory.bytes.starts_with(&before)
    }

    /// Steps through a turn of any length. Returns that, and until when every turn will be the same.
    fn seek_idle_loop<P: Processor, M: MemoryMap>(
        &mut self,
        limit: Cycles,
    ) -> Option<(Cycles, Cycles)> {
        self.board.logging = true;
        let tube_before = self.board.chips.tube.as_ref().map(|tube| tube.parasite.ula);
        let mut turn = self.measure_idle_turn::<P, M>(limit);
        self.board.logging = false;
        if let Some(tube) = &mut self.board.chips.tube
            && std::mem::take(&mut self.board.has_polled_tube)
        {
            turn = turn
                .filter(|_| Some(tube.parasite.ula) == tube_before)
                .map(|(turn, limit)| (turn, tube.run_ahead(limit)));
        }
        let suits_sprint = |access: &Access| match access.replaced {
            Some(_) => usize::from(access.address) < COMPARED_BYTES,
            None => !is_io(access.address),
        };
        if let Some((turn, _)) = turn.filter(|_| self.board.log.iter().all(suits_sprint)) {
            (self.probe.last_turn, self.probe.quick_looks) = (turn, MOST_QUICK_LOOKS);
        }
        turn
    }

    fn measure_idle_turn<P: Processor, M: MemoryMap>(
        &mut self,
        mut limit: Cycles,
    ) -> Option<(Cycles, Cycles)> {
        let (first, start) = (self.cpu, self.board.now);
        let mut reads_hardware = false;
        self.board.log.clear();
        while self.board.now < limit.min(start + LONGEST_TURN)
            && !self
                .watch
                .addresses(&self.board.memory)
                .contains(&self.cpu.pc.into())
        {
            let checked = self.board.log.len();
            self.step::<P, M>();
            for access in &self.board.log[checked..] {
                limit = limit.min(self.repeats_until(access)?);
                reads_hardware |= is_io(access.address);
            }
            if self.cpu.interrupt_pending() {
                break;
            }
            let turn = self.board.now - start;
            // A 1 MHz access takes longer from an odd cycle.
            if self.cpu == first && (turn.0.is_multiple_of(2) || !reads_hardware) {
                return self.writes_cancel_out().then_some((turn, limit));
            }
        }
        None
    }

    /// Until when an access can be repeated with the same result, and unfelt by any device.
    fn repeats_until(&self, access: &Access) -> Option<Cycles> {
        // With two banks of screen memory an address alone does not say which byte was written.
        let may_be_displayed = || {
            (0x3000..0x8000).contains(&access.address)
                || self.board.exposed.contains(&access.address.into())
        };
        match access.replaced {
            Some(_) if is_io(access.address) || may_be_displayed() => None,
            None if is_io(access.address) => self.board.reads_the_same_until(access.address),
            _ => Some(NEVER),
        }
        .map(|time| time.saturating_sub(SPRINT_MARGIN))
    }

    fn writes_cancel_out(&self) -> bool {
        let writes = || {
            self.board
                .log
                .iter()
                .filter(|access| access.replaced.is_some())
        };
        writes().all(|write| {
            let original = writes()
                .find(|earlier| earlier.address == write.address)
                .and_then(|earliest| earliest.replaced);
            original == Some(self.board.memory.read(write.address))
        })
    }
}
