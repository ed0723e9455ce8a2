//! Where there is no back end, no recompiler can be made.

use crate::{Allowance, Exit, Guard, Host, Layout, Lookout, Mapping};
use scops_cpu::{Cpu, Variant};
use std::ops::Range;

pub const IS_AVAILABLE: bool = false;

pub enum Recompiler {}

impl Recompiler {
    pub fn new(_: Variant, _: Layout, _hot: u8) -> Option<Self> {
        None
    }

    pub fn run(&mut self, _: &mut Cpu, _: &mut impl Host, _: &mut Allowance) -> Option<Exit> {
        match *self {}
    }

    pub fn map(&mut self, _: Mapping) {}

    pub fn guard(&mut self, _: Guard, _: Range<usize>) {}

    pub fn stop_at(&mut self, _address: u16) {}

    pub fn note_write(&mut self, _index: usize) {}

    pub fn note_edits(&mut self, _memory: &[u8]) {}

    pub fn cached_bytes(&self) -> usize {
        match *self {}
    }

    pub fn take_effort(&mut self) -> u64 {
        match *self {}
    }

    pub fn lookout(&mut self, _counts_jumps: bool) -> Lookout<'_> {
        match *self {}
    }
}
