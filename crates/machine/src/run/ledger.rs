//! Whether recompiling pays. All is reckoned in the time that a sprint spends on a cycle, from counts
//! alone, so that a run does the same each time.

use crate::Cycles;

/// How long sprints go on for before the first try, so that a short run never makes one. Each try
/// that fails doubles it.
const SHORTEST_REST: u64 = 2_000_000;
const MOST_DOUBLINGS: u32 = 5;
/// A try takes about this long to pay. With less of the run in sight, the rest is this many times
/// longer, so that what may be lost is a small part of the whole.
const PAYBACK: Cycles = Cycles(3_500_000);
const CAUTION: u64 = 5;
/// What a try may lose.
const STAKE: i64 = 1_000_000;
/// Past gains pay for only this much of a new program.
const MOST_SAVED: i64 = 4_000_000;
/// Going into recompiled code and out again.
const CROSSING: i64 = 25;
/// What is saved when a device is reached without a step and a new sprint.
const ACCESS: i64 = 40;

#[derive(Default)]
pub struct Ledger {
    balance: i64,
    rested: u64,
    failures: u32,
    run_ends: Cycles,
}

impl Ledger {
    #[inline]
    pub fn is_paying(&self) -> bool {
        self.balance > 0
    }

    #[inline]
    pub fn expect_to_run_to(&mut self, end: Cycles) {
        self.run_ends = self.run_ends.max(end);
    }

    #[inline]
    pub fn note_sprint(&mut self, time: Cycles, now: Cycles) {
        if !scops_jit::IS_AVAILABLE {
            return;
        }
        self.rested += time.0 + CROSSING as u64;
        let rest = SHORTEST_REST << self.failures;
        if self.rested >= rest && (now + PAYBACK <= self.run_ends || self.rested >= rest * CAUTION)
        {
            (self.balance, self.rested) = (STAKE, 0);
            self.failures = (self.failures + 1).min(MOST_DOUBLINGS);
        }
    }

    #[inline]
    pub fn note_recompiled(&mut self, time: Cycles, accesses: u32, translating: u64) {
        let saved = time.0 as i64 * 3 / 4 + i64::from(accesses) * ACCESS;
        self.add(saved - CROSSING - translating as i64);
    }

    /// A sprint that counts its jumps goes at about half speed.
    #[inline]
    pub fn note_counting(&mut self, time: Cycles) {
        self.add(-(time.0 as i64) - CROSSING);
    }

    #[inline]
    fn add(&mut self, gain: i64) {
        self.balance += gain;
        if self.balance >= MOST_SAVED {
            (self.balance, self.failures) = (MOST_SAVED, 0);
        }
    }
}
