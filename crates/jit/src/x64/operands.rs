//! The addressing modes: from an instruction to the byte that it works on.

use super::blocks::{Aside, Translator};
use super::doors::door;
use super::gateway::Context;
use super::{BIAS, RAX, RDX, Register, X, Y};
use crate::decode::{Instruction, Place, Usage};
use crate::{Mapping, View};
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};
use scops_cpu::Mode;
use std::mem::offset_of;

#[derive(Clone, Copy)]
pub enum Operand {
    Constant(u8),
    Register(Register),
    /// A place in the array.
    At(usize),
    /// The same, with a register added.
    Indexed(usize, Register),
}

/// Assembles one instruction, with an operand that is not a constant in place of the `@`.
macro_rules! with_byte {
    ($code:expr, $operand:expr; [$($before:tt)*] @ $($after:tt)*) => {
        match $operand {
            Operand::Constant(_) => unreachable!("a constant is not a place"),
            Operand::Register(register) => asm!($code; $($before)* Rb(register) $($after)*),
            Operand::At(index @ ..0x100) => {
                let offset = (index as i32 - super::BIAS) as i8;
                asm!($code; $($before)* BYTE [BYTE memory + offset] $($after)*)
            }
            Operand::At(index) => {
                let offset = index as i32 - super::BIAS;
                asm!($code; $($before)* BYTE [memory + offset] $($after)*)
            }
            Operand::Indexed(0, register) => {
                let offset = -super::BIAS as i8;
                asm!($code; $($before)* BYTE [BYTE memory + Rq(register) + offset] $($after)*)
            }
            Operand::Indexed(index, register) => {
                let offset = index as i32 - super::BIAS;
                asm!($code; $($before)* BYTE [memory + Rq(register) + offset] $($after)*)
            }
        }
    };
}

/// Assembles `operation register, operand`.
macro_rules! apply {
    ($code:expr, $operation:ident, $register:expr, $operand:expr) => {
        match $operand {
            Operand::Constant(value) => asm!($code; $operation Rb($register), value as i8),
            operand => with_byte!($code, operand; [$operation Rb($register),] @),
        }
    };
}

pub(super) use {apply, with_byte};

impl Translator<'_> {
    /// Copies a byte to a register, clearing the rest of it. The host's flags are unchanged.
    pub fn load(&mut self, register: Register, operand: Operand) {
        match operand {
            Operand::Constant(value) => asm!(self.code; mov Rd(register), value.into()),
            Operand::Register(from) => asm!(self.code; mov Rd(register), Rd(from)),
            _ => with_byte!(self.code, operand; [movzx Rd(register),] @),
        }
    }

    pub fn store(&mut self, operand: Operand, register: Register) {
        with_byte!(self.code, operand; [mov] @, Rb(register));
    }

    pub fn expect_opcode(&mut self, index: usize, opcode: u8, otherwise: DynamicLabel) {
        with_byte!(self.code, Operand::At(index); [cmp] @, opcode as i8);
        asm!(self.code; jne =>otherwise);
    }

    /// Joins two bytes in `eax`. One wide load would wait for recent stores of single bytes.
    pub fn load_word(&mut self, low: usize, high: usize) {
        self.load(RAX, Operand::At(low));
        match i8::try_from(high as i32 - BIAS) {
            Ok(offset) => asm!(self.code; mov ah, [BYTE memory + offset]),
            Err(_) => asm!(self.code; mov ah, [memory + high as i32 - BIAS]),
        }
    }

    /// Puts the instruction's own operand in `eax`.
    pub fn load_operand(&mut self, instruction: &Instruction) {
        let first = instruction.index + 1;
        match (instruction.operand, instruction.mode.length()) {
            (Some(operand), _) => asm!(self.code; mov eax, operand.into()),
            (None, 2) => self.load(RAX, Operand::At(first)),
            (None, _) => self.load_word(first, first + 1),
        }
    }

    /// Finds the byte, and makes every check that may refuse the instruction. Uses the scratch
    /// registers, of which the operand needs only `eax` kept.
    pub fn operand(&mut self, instruction: &Instruction) -> Operand {
        let index = index_of(instruction.mode);
        let operand = match (instruction.place, index) {
            (Place::Near, _) => return self.near_operand(instruction),
            (Place::Device, _) => {
                self.give_up_host_flags();
                self.call_device(instruction);
                return Operand::Register(RAX);
            }
            (Place::Fixed(place), None) => Operand::At(place),
            (Place::Fixed(place), Some(index)) => Operand::Indexed(place, index),
            (Place::Paged { is_likely_high }, _) => {
                self.address(instruction);
                self.locate(instruction, is_likely_high);
                Operand::Indexed(0, RAX)
            }
        };
        if instruction.usage() != Usage::Read {
            let refusal = self.refusal(instruction);
            match operand {
                Operand::Indexed(0, index) => asm!(self.code; cmp BYTE [care + Rq(index)], 0),
                Operand::Indexed(place, index) => {
                    asm!(self.code; cmp BYTE [care + Rq(index) + place as i32], 0)
                }
                Operand::At(place) => asm!(self.code; cmp BYTE [care + place as i32], 0),
                _ => {}
            }
            asm!(self.code; jne =>refusal);
        }
        if let Some(index) = index.filter(|_| instruction.pays_for_crossing) {
            self.pay_for_crossing(operand, index);
        }
        operand
    }

    fn near_operand(&mut self, instruction: &Instruction) -> Operand {
        match (instruction.mode, instruction.operand) {
            (Mode::Immediate, Some(value)) => Operand::Constant(value as u8),
            (Mode::Immediate, None) => Operand::At(instruction.index + 1),
            (Mode::ZeroPage, Some(address)) => Operand::At(address.into()),
            (Mode::ZeroPageX, Some(0)) => Operand::Indexed(0, X),
            (mode, _) if mode.is_zero_page() => {
                self.zero_page_address(instruction);
                Operand::Indexed(0, RAX)
            }
            _ => Operand::Register(super::A),
        }
    }

    /// Leaves it in `eax`, and the host's flags unchanged.
    fn zero_page_address(&mut self, instruction: &Instruction) {
        let index = match instruction.mode {
            Mode::ZeroPageX | Mode::IndirectX => X,
            Mode::ZeroPageY => Y,
            _ => return self.load_operand(instruction),
        };
        match instruction.operand {
            Some(base) => asm!(self.code; lea eax, [BYTE Rq(index) + base as i8]),
            None => {
                self.load_operand(instruction);
                asm!(self.code; lea eax, [rax + Rq(index)]);
            }
        }
        asm!(self.code; movzx eax, al);
    }

    /// Leaves the whole address in `eax`, not wrapped at 64K.
    fn address(&mut self, instruction: &Instruction) {
        match (instruction.mode, instruction.operand) {
            (Mode::IndirectY | Mode::Indirect, Some(pointer)) => {
                self.load_word(pointer.into(), usize::from(pointer + 1) & 0xFF)
            }
            (Mode::IndirectY | Mode::Indirect | Mode::IndirectX, _) => {
                self.zero_page_address(instruction);
                asm!(self.code
                    ; lea ecx, [rax + 1]
                    ; movzx ecx, cl
                    ; movzx eax, BYTE [memory + rax - 0x80]
                    ; mov ah, [memory + rcx - 0x80]
                );
            }
            _ => self.load_operand(instruction),
        }
        if let Some(index) = index_of(instruction.mode) {
            asm!(self.code; lea eax, [rax + Rq(index)]);
        }
    }

    /// Turns the address in `eax` into a place in the array.
    fn locate(&mut self, instruction: &Instruction, is_likely_high: bool) {
        let (usage, refusal) = (instruction.usage(), self.refusal(instruction));
        if is_likely_high {
            return self.look_up(usage, refusal);
        }
        let back = self.code.new_dynamic_label();
        let look_up = self.aside(Aside::LookUp {
            usage,
            refusal,
            back,
        });
        asm!(self.code
            ; cmp eax, [BYTE context + field!(direct_end)]
            ; jae =>look_up
            ; =>back
        );
    }

    pub fn look_up(&mut self, usage: Usage, refusal: DynamicLabel) {
        let (layout, window) = (self.source.layout, self.source.window);
        let view = offset_of!(Context, mapping)
            + offset_of!(Mapping, views)
            + size_of::<View>() * window.view.min(1);
        let [reads, writes] =
            [offset_of!(View, reads), offset_of!(View, writes)].map(|table| (view + table) as i32);
        let (table, end) = match usage {
            Usage::Read => (reads, window.readable_end.min(layout.size)),
            _ => (writes, layout.size),
        };
        asm!(self.code
            ; cmp eax, layout.devices.start.into()
            ; jae =>refusal
            ; mov ecx, eax
            ; shr ecx, 12
        );
        if usage == Usage::Modify {
            asm!(self.code
                ; mov edx, [context + rcx * 4 + reads]
                ; cmp edx, [context + rcx * 4 + writes]
                ; jne =>refusal
            );
        }
        asm!(self.code
            ; add eax, [context + rcx * 4 + table]
            ; cmp eax, end as i32
            ; jae =>refusal
        );
    }

    fn pay_for_crossing(&mut self, operand: Operand, index: Register) {
        match operand {
            Operand::Indexed(_, RAX) => {
                self.give_up_host_flags();
                asm!(self.code; cmp al, Rb(index); sbb cycles, BYTE 0);
            }
            Operand::Indexed(base, _) if base & 0xFF != 0 => {
                self.give_up_host_flags();
                asm!(self.code; cmp Rb(index), (base as i8).wrapping_neg(); adc cycles, BYTE -1);
            }
            _ => {}
        }
    }

    pub fn write(&mut self, instruction: &Instruction, value: impl Fn(&mut Self) -> Register) {
        if instruction.place == Place::Device {
            self.give_up_host_flags();
            let register = value(self);
            self.load(RDX, Operand::Register(register));
            self.call_device(instruction);
        } else {
            let operand = self.operand(instruction);
            let register = value(self);
            self.store(operand, register);
        }
    }

    fn call_device(&mut self, instruction: &Instruction) {
        let device = instruction.operand.unwrap_or_default();
        let addresses = u32::from(instruction.address) << 16 | u32::from(device);
        let door = door(device, instruction.usage() == Usage::Write);
        asm!(self.code
            ; mov ecx, addresses as i32
            ; call QWORD [context + door]
        );
    }
}

/// The register that a mode adds to a whole address.
fn index_of(mode: Mode) -> Option<Register> {
    match mode {
        Mode::AbsoluteX | Mode::AbsoluteIndirectX => Some(X),
        Mode::AbsoluteY | Mode::IndirectY => Some(Y),
        _ => None,
    }
}
