//! Teletext as an interlaced monitor shows it: each field lights every other row.
//!
//! The painter draws both rows of a line from every field, which is sharp at once, but flickers
//! when a program shows another page in each field.

use super::canvas::LINES;
use super::frame::{FRAME_HEIGHT, Frame};

/// For each row of a picture, zero unless teletext really lit it.
type Lit = [u8; FRAME_HEIGHT];

const UNLIT: Lit = [0; FRAME_HEIGHT];

#[derive(Clone)]
pub struct Weave {
    picture: Frame,
    lit: Lit,
    lit_before: Lit,
    /// For each line, whether the picture's is known to be the last field's.
    is_current: [bool; LINES],
}

impl Weave {
    /// `picture` must have the same planes as the fields.
    pub fn from(picture: Frame) -> Self {
        Self {
            picture,
            lit: UNLIT,
            lit_before: UNLIT,
            is_current: [false; LINES],
        }
    }

    pub fn planes(&mut self) -> [&mut [u8]; 4] {
        self.is_current = [false; LINES];
        let [plain, deep] = self.picture.bytes();
        [plain, deep, &mut self.lit, &mut self.lit_before]
    }

    pub fn note_row(&mut self, y: usize) {
        self.lit[y] = 1;
    }

    /// `is_still` says whether a line is known to be as in the field before.
    pub fn add(&mut self, field: &Frame, is_still: impl Fn(usize) -> bool) {
        if self.lit == UNLIT {
            self.is_current = [false; LINES];
        } else {
            for (line, is_current) in self.is_current.iter_mut().enumerate() {
                let was_current = std::mem::replace(is_current, is_still(line));
                if was_current && *is_current {
                    continue;
                }
                for y in [2 * line, 2 * line + 1] {
                    let is_from_other_field = self.lit[y ^ 1] & self.lit_before[y] != 0;
                    if *is_current || !is_from_other_field {
                        self.picture.copy_row(field, y);
                    }
                }
            }
            self.picture.number = field.number;
        }
        self.lit_before = std::mem::replace(&mut self.lit, UNLIT);
    }

    /// `None` if the last field had no teletext.
    pub fn picture(&self) -> Option<&Frame> {
        (self.lit_before != UNLIT).then_some(&self.picture)
    }
}
