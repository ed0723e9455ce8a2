//! Whether recompiling pays. All is reckoned in the time that a sprint spends on a cycle, from counts
//! alone, so that a run does the same each time.

use crate::Cycles;

/// Sprints earn this share of their time, to be risked on trying again.
const SHARE_RISKED: i64 = 32;
/// What must have been earned before starting, so that a short run never starts at all.
const STAKE: i64 = 60_000;
/// Past gains pay for only this much of a new program.
const MOST_SAVED: i64 = 4_000_000;
/// Going into recompiled code and out again.
const CROSSING: i64 = 12;

#[derive(Default)]
pub struct Ledger {
    /// In parts of [`SHARE_RISKED`].
    balance: i64,
    pub is_paying: bool,
}

impl Ledger {
    #[inline]
    pub fn note_sprint(&mut self, time: Cycles) {
        self.balance += time.0 as i64;
        self.is_paying = self.balance >= STAKE * SHARE_RISKED;
    }

    #[inline]
    pub fn note_recompiled(&mut self, time: Cycles, translating: u64) {
        self.add(time.0 as i64 * 3 / 4 - CROSSING - translating as i64);
    }

    /// A sprint that counts its jumps goes at about half speed.
    #[inline]
    pub fn note_counting(&mut self, time: Cycles) {
        self.add(-(time.0 as i64) - CROSSING);
    }

    #[inline]
    fn add(&mut self, gain: i64) {
        self.balance = (self.balance + gain * SHARE_RISKED).min(MOST_SAVED * SHARE_RISKED);
        self.is_paying = self.balance >= 0;
    }
}
