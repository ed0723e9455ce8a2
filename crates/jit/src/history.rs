//! What has been learnt of each byte: how often it is run, and whether the program rewrites it.

use crate::lookout::TRANSLATED;
use std::collections::BTreeMap;

/// Writes to zero page and the stack are never checked, so code there is always treated as changing.
pub const UNCHECKED_END: usize = 0x200;
/// This many rewritten bytes in a row are new code, and not an instruction that is being patched.
const REPLACED_RUN: usize = 5;
/// But a run shorter than this is a patch after all, once it has been replaced a few times.
const LONGEST_PATCH: usize = 24;
const MOST_REPLACEMENTS: u8 = 2;
/// How many of the opcodes that a place has held are translated side by side.
const MOST_OPCODES: usize = 3;

pub struct History {
    /// For each byte, the reasons why a write to it is refused.
    pub care: Vec<u8>,
    /// Arrivals by a jump or a branch.
    pub heat: Vec<u8>,
    /// Whether the program has written the byte since it was translated.
    rewritten: Vec<bool>,
    replacements: Vec<u8>,
    /// The latest first.
    opcodes: BTreeMap<usize, Vec<u8>>,
}

impl History {
    pub fn new(size: usize) -> Self {
        Self {
            care: vec![0; size],
            heat: vec![0; size],
            rewritten: vec![false; size],
            replacements: vec![0; size],
            opcodes: BTreeMap::new(),
        }
    }

    /// Says whether a translation may rely on the byte that has been written.
    pub fn note_write(&mut self, index: usize) -> bool {
        let was_translated = self.care[index] & TRANSLATED != 0;
        if was_translated {
            self.care[index] &= !TRANSLATED;
            self.rewritten[index] = true;
        }
        was_translated
    }

    /// Whether translated code should look at the byte each time.
    pub fn changes(&mut self, index: usize) -> bool {
        if self.rewritten[index] {
            let (before, after) = self.rewritten.split_at(index);
            let start = index - before.iter().rev().take_while(|&&is| is).count();
            let end = index + after.iter().take_while(|&&is| is).count();
            let replacements = match end - start {
                ..REPLACED_RUN => return true,
                LONGEST_PATCH.. => 0,
                _ if self.replacements[index] == MOST_REPLACEMENTS => return true,
                _ => self.replacements[index] + 1,
            };
            self.rewritten[start..end].fill(false);
            self.replacements[start..end].fill(replacements);
        }
        index < UNCHECKED_END
    }

    /// The opcodes lately seen at a place that changes, starting with its `present` one.
    pub fn opcodes(&mut self, index: usize, present: u8) -> Vec<u8> {
        let seen = self.opcodes.entry(index).or_default();
        seen.retain(|&opcode| opcode != present);
        seen.insert(0, present);
        seen.truncate(MOST_OPCODES);
        seen.clone()
    }

    pub fn forget_opcodes(&mut self) {
        self.opcodes.clear();
    }
}
