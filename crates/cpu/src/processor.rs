//! The members of the 6502 family.

use crate::opcodes::{self, Opcode};
use serde::{Deserialize, Serialize};

/// Which instruction set is in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variant {
    Nmos6502,
    Cmos65C12,
}

/// A member of the family, as a type, so that the code for each carries none of the others'.
/// Only this crate implements it, since a new member brings new constants.
pub trait Processor: sealed::Sealed + 'static {
    /// Whether it has the CMOS parts' extra instructions, bus cycles and mended faults.
    const IS_CMOS: bool;
    /// Whether it has `RMB`, `SMB`, `BBR` and `BBS`.
    const HAS_BIT_INSTRUCTIONS: bool = false;
    /// What each opcode is.
    const OPCODES: &'static [Opcode; 256];
}

/// The original, with its undocumented instructions.
pub enum Nmos6502 {}

/// The CMOS part without Rockwell's bit instructions.
pub enum Cmos65C12 {}

/// The CMOS part with them.
pub enum Rockwell65C02 {}

impl Processor for Nmos6502 {
    const OPCODES: &'static [Opcode; 256] = &opcodes::NMOS;
    const IS_CMOS: bool = false;
}

impl Processor for Cmos65C12 {
    const OPCODES: &'static [Opcode; 256] = &opcodes::CMOS;
    const IS_CMOS: bool = true;
}

impl Processor for Rockwell65C02 {
    const OPCODES: &'static [Opcode; 256] = &opcodes::ROCKWELL;
    const IS_CMOS: bool = true;
    const HAS_BIT_INSTRUCTIONS: bool = true;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::Nmos6502 {}
    impl Sealed for super::Cmos65C12 {}
    impl Sealed for super::Rockwell65C02 {}
}
