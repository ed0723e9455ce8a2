//! The instructions that go on to the next.

use super::blocks::Translator;
use super::flags::{Flags, pack_status, unpack_status};
use super::operands::{Operand, apply, with_byte};
use super::{A, NZ, RAX, RCX, RDX, Register, S, STACK, X, Y};
use crate::decode::{Instruction, Usage};
use dynasmrt::{DynasmApi, DynasmLabelApi};
use scops_cpu::Operation::{self, *};
use scops_cpu::{Mode, flag};

impl Translator<'_> {
    pub fn operate(&mut self, instruction: &Instruction) {
        match instruction.usage() {
            Usage::Write => self.write(instruction, |it| it.value(instruction.operation)),
            Usage::Modify => self.modify(instruction),
            Usage::Read if instruction.mode == Mode::Implied => self.implied(instruction),
            Usage::Read if instruction.mode == Mode::OneCycle => {}
            Usage::Read => {
                let operand = self.operand(instruction);
                match (instruction.operation, instruction.mode) {
                    (BIT, Mode::Immediate) => self.test(operand),
                    (operation, _) => self.read(operation, operand),
                }
            }
        }
    }

    /// The register that holds what a store writes.
    fn value(&mut self, operation: Operation) -> Register {
        match operation {
            STA => return A,
            STX => return X,
            STY => return Y,
            SAX => {
                self.give_up_host_flags();
                asm!(self.code; mov edx, a32; and edx, esi);
            }
            _ => self.load(RDX, Operand::Constant(0)),
        }
        RDX
    }

    fn load_result(&mut self, register: Register, operand: Operand) {
        self.load(register, operand);
        self.set_result(register, false);
    }

    fn read(&mut self, operation: Operation, operand: Operand) {
        match operation {
            LDA => self.load_result(A, operand),
            LDX => self.load_result(X, operand),
            LDY => self.load_result(Y, operand),
            AND | ORA | EOR => {
                self.give_up_host_flags();
                match operation {
                    AND => apply!(self.code, and, A, operand),
                    ORA => apply!(self.code, or, A, operand),
                    _ => apply!(self.code, xor, A, operand),
                }
                self.set_result(A, true);
            }
            ADC | SBC => self.add_or_subtract(operation == SBC, operand),
            CMP => self.compare(A, operand),
            CPX => self.compare(X, operand),
            CPY => self.compare(Y, operand),
            BIT => {
                self.give_up_host_flags();
                self.load(RCX, operand);
                asm!(self.code
                    ; test cl, flag::OVERFLOW as i8
                    ; setnz v8
                    ; imul nz32, ecx, 0x101
                    ; and nz8, a8
                );
                self.set_result(NZ, false);
            }
            LAX => {
                self.load(A, operand);
                self.load_result(X, Operand::Register(A));
            }
            ALR => {
                self.read(AND, operand);
                self.change(LSR, A);
            }
            ANC => {
                self.read(AND, operand);
                asm!(self.code; bt a32, 7);
                self.set_carry_from_host(false);
                self.set_result(A, false);
            }
            SBX => {
                asm!(self.code; and esi, a32);
                apply!(self.code, sub, X, operand);
                self.set_carry_from_host(true);
                self.set_result(X, true);
            }
            NOP => {}
            _ => unreachable!("{operation:?} is refused, or takes no operand"),
        }
    }

    fn add_or_subtract(&mut self, subtracts: bool, operand: Operand) {
        match (subtracts, self.flags.known_carry == Some(subtracts)) {
            (false, true) => apply!(self.code, add, A, operand),
            (true, true) => apply!(self.code, sub, A, operand),
            (false, false) => {
                self.load_carry(false);
                apply!(self.code, adc, A, operand);
            }
            (true, false) => {
                self.load_carry(true);
                apply!(self.code, sbb, A, operand);
            }
        }
        self.set_overflow_from_host();
        self.set_carry_from_host(subtracts);
        self.set_result(A, true);
    }

    fn compare(&mut self, register: Register, operand: Operand) {
        self.load(NZ, Operand::Register(register));
        apply!(self.code, sub, NZ, operand);
        self.set_carry_from_host(true);
        self.set_result(NZ, true);
    }

    /// Sets Z by the bits that A shares with the operand, and keeps N.
    fn test(&mut self, operand: Operand) {
        self.give_up_host_flags();
        self.load(RDX, operand);
        asm!(self.code
            ; xor ecx, ecx
            ; test Rd(self.flags.result), 0x8080
            ; setnz cl
            ; shl ecx, 15
            ; test dl, a8
            ; setnz cl
            ; mov nz32, ecx
        );
        self.set_result(NZ, false);
    }

    fn modify(&mut self, instruction: &Instruction) {
        let operand = self.operand(instruction);
        let (first, second) = match instruction.operation {
            operation if instruction.mode == Mode::Accumulator => return self.change(operation, A),
            TSB => {
                self.test(operand);
                return with_byte!(self.code, operand; [or] @, a8);
            }
            TRB => {
                self.test(operand);
                asm!(self.code; mov ecx, a32; not ecx);
                return with_byte!(self.code, operand; [and] @, cl);
            }
            SLO => (ASL, ORA),
            RLA => (ROL, AND),
            SRE => (LSR, EOR),
            RRA => (ROR, ADC),
            DCP => (DEC, CMP),
            ISC => (INC, SBC),
            operation => (operation, NOP),
        };
        self.load(NZ, operand);
        self.change(first, NZ);
        self.store(operand, NZ);
        self.read(second, operand);
    }

    /// Shifts, rotates or counts a register.
    fn change(&mut self, operation: Operation, register: Register) {
        if matches!(operation, ROL | ROR) {
            self.load_carry(false);
        }
        match operation {
            INC => asm!(self.code; inc Rb(register)),
            DEC => asm!(self.code; dec Rb(register)),
            ASL => asm!(self.code; add Rb(register), Rb(register)),
            ROL => asm!(self.code; adc Rb(register), Rb(register)),
            LSR => asm!(self.code; shr Rb(register), 1),
            _ => asm!(self.code; rcr Rb(register), 1),
        }
        if !matches!(operation, INC | DEC) {
            self.set_carry_from_host(false);
        }
        self.set_result(register, operation != ROR);
    }

    fn implied(&mut self, instruction: &Instruction) {
        let irq_disable = field!(irq_disable);
        match instruction.operation {
            INX => self.change(INC, X),
            INY => self.change(INC, Y),
            DEX => self.change(DEC, X),
            DEY => self.change(DEC, Y),
            TAX => self.load_result(X, Operand::Register(A)),
            TAY => self.load_result(Y, Operand::Register(A)),
            TXA => self.load_result(A, Operand::Register(X)),
            TYA => self.load_result(A, Operand::Register(Y)),
            TSX => self.load_result(X, Operand::Register(S)),
            TXS => self.load(S, Operand::Register(X)),
            CLC => self.set_carry(false),
            SEC => self.set_carry(true),
            CLV => asm!(self.code; mov v8, 0),
            SEI => asm!(self.code; mov BYTE [BYTE context + irq_disable], flag::IRQ_DISABLE as i8),
            CLI => {
                let refusal = self.refusal(instruction);
                asm!(self.code
                    ; test BYTE [BYTE context + field!(refused_flags)], flag::IRQ_DISABLE as i8
                    ; jnz =>refusal
                    ; mov BYTE [BYTE context + irq_disable], 0
                );
            }
            PHA => self.push(Operand::Register(A)),
            PHX => self.push(Operand::Register(X)),
            PHY => self.push(Operand::Register(Y)),
            PHP => {
                self.save_flags();
                self.give_up_host_flags();
                pack_status(&mut self.code);
                asm!(self.code; or al, (flag::BREAK | flag::UNUSED) as i8);
                self.push(Operand::Register(RAX));
            }
            PLA => self.pull_result(A),
            PLX => self.pull_result(X),
            PLY => self.pull_result(Y),
            PLP => self.pull_status(instruction),
            NOP | CLD => {}
            operation => unreachable!("{operation:?} is refused, or jumps"),
        }
    }

    pub fn push(&mut self, value: Operand) {
        match value {
            Operand::Register(from) => asm!(self.code; mov [memory + s64 + STACK], Rb(from)),
            Operand::Constant(value) => {
                asm!(self.code; mov BYTE [memory + s64 + STACK], value as i8)
            }
            _ => unreachable!("only registers and return addresses are pushed"),
        }
        asm!(self.code; dec s8);
        self.flags.is_result_tested = false;
    }

    pub fn pull(&mut self, register: Register) {
        asm!(self.code; inc s8; movzx Rd(register), BYTE [memory + s64 + STACK]);
        self.flags.is_result_tested = false;
    }

    fn pull_result(&mut self, register: Register) {
        self.pull(register);
        self.set_result(register, false);
    }

    pub fn pull_status(&mut self, instruction: &Instruction) {
        let refusal = self.refusal(instruction);
        asm!(self.code
            ; lea edx, [s64 + 1]
            ; movzx edx, dl
            ; movzx eax, BYTE [memory + rdx + STACK]
            ; mov ecx, eax
            ; xor ecx, flag::IRQ_DISABLE.into()
            ; test [BYTE context + field!(refused_flags)], cl
            ; jnz =>refusal
            ; mov s32, edx
        );
        unpack_status(&mut self.code);
        self.flags = Flags::SAVED;
    }
}
