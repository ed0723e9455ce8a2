//! Whether recompiling pays. All is reckoned in the time that a sprint spends on a cycle, from counts
//! alone, so that a run does the same each time.

use crate::Cycles;

/// Sprints earn one part in this many of their time, to be risked on trying again.
const SHARE: i64 = 32;
/// How long sprints go on for before each try, so that a short run never starts one.
const REST: i64 = 2_000_000;
/// What the first try may lose besides: most programs need about this much translated at once.
const FIRST_STAKE: i64 = 500_000;
/// Past gains pay for only this much of a new program.
const MOST_SAVED: i64 = 4_000_000;
/// Going into recompiled code and out again.
const CROSSING: i64 = 25;
/// What is saved when a device is reached without a step and a new sprint.
const ACCESS: i64 = 40;

#[derive(Default)]
pub struct Ledger {
    /// In parts of [`SHARE`].
    balance: i64,
    has_tried: bool,
    pub is_paying: bool,
}

impl Ledger {
    #[inline]
    pub fn note_sprint(&mut self, time: Cycles) {
        self.balance += time.0 as i64 + CROSSING;
        if self.balance >= REST {
            let is_first = !std::mem::replace(&mut self.has_tried, true);
            self.add(i64::from(is_first) * FIRST_STAKE);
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
        self.balance = (self.balance + gain * SHARE).min(MOST_SAVED * SHARE);
        self.is_paying = self.balance >= 0;
    }
}
