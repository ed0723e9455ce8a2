//! What an interpreter does for the recompiler while it runs in its place.

use std::cell::Cell;

/// The bit, in a byte's entry in the map of care, which says that a translation has relied on it.
pub(crate) const TRANSLATED: u8 = 1;

/// The default looks out for nothing.
#[derive(Clone, Copy, Default)]
pub struct Lookout<'a> {
    pub(crate) care: &'a [u8],
    /// How often each place has been jumped to. Empty while that is not being counted.
    pub(crate) heat: &'a [Cell<u8>],
    pub(crate) hot: u8,
}

impl Lookout<'_> {
    /// Whether a write to this place in the array must be told to the recompiler.
    #[inline(always)]
    pub fn is_translated(&self, index: usize) -> bool {
        crate::IS_AVAILABLE && (self.care.get(index)).is_some_and(|care| care & TRANSLATED != 0)
    }

    #[inline(always)]
    pub fn counts_jumps(&self) -> bool {
        crate::IS_AVAILABLE && !self.heat.is_empty()
    }

    /// Counts an arrival after a jump or a branch, and says whether the recompiler should take over.
    #[inline(always)]
    pub fn arrive(&self, index: usize) -> bool {
        crate::IS_AVAILABLE
            && self.heat.get(index).is_some_and(|heat| {
                heat.set(heat.get().saturating_add(1));
                heat.get() >= self.hot
            })
    }
}
