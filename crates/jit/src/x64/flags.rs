//! Where the 6502's flags are at each point in a block. They are moved to their own registers only
//! when something may need them there.

use super::blocks::Translator;
use super::{Assembler, NZ, Register};
use crate::decode::Instruction;
use dynasmrt::DynasmApi;
use scops_cpu::Operation::*;
use scops_cpu::flag;

#[derive(Clone, Copy)]
pub struct Flags {
    /// The register that holds the result which N and Z describe.
    pub result: Register,
    /// Whether the host's SF and ZF are N and Z.
    pub is_result_tested: bool,
    pub known_carry: Option<bool>,
    /// If the host's CF is C, whether it is inverted, as it is after subtracting.
    pub host_carry: Option<bool>,
    pub is_carry_saved: bool,
}

impl Flags {
    /// As they are between blocks.
    pub const SAVED: Self = Self {
        result: NZ,
        is_result_tested: false,
        known_carry: None,
        host_carry: None,
        is_carry_saved: true,
    };
}

/// Of C and V, those which may be looked at before they are next set: before each instruction, and
/// after the last.
pub fn needed(instructions: &[Instruction]) -> Vec<u8> {
    const BOTH: u8 = flag::CARRY | flag::OVERFLOW;
    let mut needed = vec![BOTH; instructions.len() + 1];
    for (place, instruction) in instructions.iter().enumerate().rev() {
        let (reads, sets) = match instruction.operation {
            _ if instruction.may_be_refused() => (BOTH, 0),
            PHP => (BOTH, 0),
            ADC | SBC | RRA | ISC => (flag::CARRY, BOTH),
            ROL | ROR | RLA => (flag::CARRY, flag::CARRY),
            ASL | LSR | CMP | CPX | CPY | CLC | SEC => (0, flag::CARRY),
            CLV => (0, flag::OVERFLOW),
            _ => (0, 0),
        };
        needed[place] = needed[place + 1] & !sets | reads;
    }
    needed
}

impl Translator<'_> {
    /// Leaves the host's flags as they are.
    pub fn save_carry(&mut self) {
        match (self.flags.known_carry, self.flags.host_carry) {
            _ if self.flags.is_carry_saved => {}
            (Some(carry), _) => asm!(self.code; mov c32, carry.into()),
            (_, Some(false)) => asm!(self.code; setc c8),
            (_, Some(true)) => asm!(self.code; setnc c8),
            (None, None) => unreachable!("a carry that is needed is never lost"),
        }
        self.flags.is_carry_saved = true;
    }

    /// Puts every flag in its own register, and leaves the host's as they are.
    pub fn save_flags(&mut self) {
        self.save_carry();
        if self.flags.result != NZ {
            asm!(self.code; mov nz32, Rd(self.flags.result));
        }
    }

    /// Call this before a host instruction that changes its flags, and does not set C.
    pub fn give_up_host_flags(&mut self) {
        if self.needed_before & flag::CARRY != 0 && self.flags.host_carry.is_some() {
            self.save_carry();
        }
        (self.flags.is_result_tested, self.flags.host_carry) = (false, None);
    }

    /// Notes that N and Z now describe a register, and whether the host's flags do too.
    pub fn set_result(&mut self, register: Register, is_tested: bool) {
        (self.flags.result, self.flags.is_result_tested) = (register, is_tested);
    }

    pub fn set_carry_from_host(&mut self, is_inverted: bool) {
        self.flags.known_carry = None;
        (self.flags.host_carry, self.flags.is_carry_saved) = (Some(is_inverted), false);
    }

    pub fn set_carry(&mut self, carry: bool) {
        self.flags.known_carry = Some(carry);
        (self.flags.host_carry, self.flags.is_carry_saved) = (None, false);
    }

    pub fn set_overflow_from_host(&mut self) {
        if self.needed_after & flag::OVERFLOW != 0 {
            asm!(self.code; seto v8);
        }
    }

    /// Puts C in the host's CF, for an instruction that sets C again.
    pub fn load_carry(&mut self, inverted: bool) {
        match (self.flags.known_carry, self.flags.host_carry) {
            (Some(carry), _) if carry == inverted => asm!(self.code; clc),
            (Some(_), _) => asm!(self.code; stc),
            (_, Some(is_inverted)) if is_inverted == inverted => {}
            (_, Some(_)) => asm!(self.code; cmc),
            _ if inverted => asm!(self.code; cmp c8, 1),
            _ => asm!(self.code; bt c32, 0),
        }
    }
}

/// Makes the status in `al` from saved flags, without B and the spare bit. Uses `ecx`.
pub fn pack_status(code: &mut Assembler) {
    asm!(code
        ; movzx eax, v8
        ; shl eax, 6
        ; or al, c8
        ; or al, [BYTE context + field!(irq_disable)]
        ; test nz8, nz8
        ; setz cl
        ; lea eax, [rax + rcx * 2]
        ; test nz32, 0x8080
        ; setnz cl
        ; shl ecx, 7
        ; or eax, ecx
    );
}

/// Sets the saved flags, but for D, from the status in `eax`. Uses `ecx`.
pub fn unpack_status(code: &mut Assembler) {
    asm!(code
        ; mov c32, eax
        ; and c32, flag::CARRY.into()
        ; test al, flag::OVERFLOW as i8
        ; setnz v8
        ; mov ecx, eax
        ; and ecx, flag::IRQ_DISABLE.into()
        ; mov [BYTE context + field!(irq_disable)], cl
        ; mov nz32, eax
        ; shl nz32, 8
        ; not eax
        ; and eax, flag::ZERO.into()
        ; or nz32, eax
    );
}
