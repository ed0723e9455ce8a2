//! Branches and jumps, within a region and between regions.
//!
//! A `JSR` is a call on the host too, and an `RTS` a return, which the host predicts well. The code
//! after each call checks that the 6502 meant to come back there.

use super::blocks::{Aside, Translator};
use super::operands::Operand;
use super::{NZ, RAX, RCX, STACK};
use crate::decode::{Instruction, Place};
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};
use scops_cpu::Mode;
use scops_cpu::Operation::{self, *};

/// The host's conditions.
#[derive(Clone, Copy)]
enum Condition {
    Always,
    Never,
    Zero(bool),
    Sign(bool),
    Carry(bool),
}

impl Translator<'_> {
    /// Translates an instruction that ends a block, and leaves the flags saved.
    pub fn transfer(&mut self, instruction: &Instruction) {
        self.save_flags();
        match (instruction.operation, instruction.target()) {
            (JMP | BRA, Some(target)) => self.jump(target),
            (JMP, None) => {
                self.find_target(instruction);
                self.jump_anywhere();
            }
            (JSR, _) => self.jsr(instruction),
            (RTS, _) => self.rts(instruction),
            (RTI, _) => {
                self.pull_status(instruction);
                self.pull(RAX);
                self.pull(RCX);
                asm!(self.code; mov ah, cl);
                self.jump_anywhere();
            }
            (operation, Some(target)) => {
                let condition = self.condition(operation, true);
                let label = match self.labels.get(&target) {
                    Some(&label) => label,
                    None => self.aside(Aside::Jump(target)),
                };
                self.jump_if(condition, label);
            }
            (_, None) => self.rewritten_branch(instruction),
        }
    }

    /// Tests a branch's flag. The condition holds if whether it is taken is `is_taken`.
    fn condition(&mut self, operation: Operation, is_taken: bool) -> Condition {
        let is_set = matches!(operation, BEQ | BMI | BCS | BVS | BRA) == is_taken;
        let certain = |flag| match flag == is_set {
            true => Condition::Always,
            false => Condition::Never,
        };
        let (flags, result) = (self.flags, self.flags.result);
        match operation {
            BRA => certain(true),
            BVC | BVS => {
                asm!(self.code; test v8, v8);
                Condition::Zero(!is_set)
            }
            BCC | BCS => match (flags.known_carry, flags.host_carry) {
                (Some(carry), _) => certain(carry),
                (_, Some(is_inverted)) => Condition::Carry(is_set != is_inverted),
                _ => {
                    asm!(self.code; test c8, c8);
                    Condition::Zero(!is_set)
                }
            },
            BMI | BPL if result == NZ && !flags.is_result_tested => {
                asm!(self.code; test nz32, 0x8080);
                Condition::Zero(!is_set)
            }
            _ => {
                if !flags.is_result_tested {
                    asm!(self.code; test Rb(result), Rb(result));
                }
                match operation {
                    BEQ | BNE => Condition::Zero(is_set),
                    _ => Condition::Sign(is_set),
                }
            }
        }
    }

    fn jump_if(&mut self, condition: Condition, label: DynamicLabel) {
        match condition {
            Condition::Always => asm!(self.code; jmp =>label),
            Condition::Never => {}
            Condition::Zero(true) => asm!(self.code; jz =>label),
            Condition::Zero(false) => asm!(self.code; jnz =>label),
            Condition::Sign(true) => asm!(self.code; js =>label),
            Condition::Sign(false) => asm!(self.code; jns =>label),
            Condition::Carry(true) => asm!(self.code; jc =>label),
            Condition::Carry(false) => asm!(self.code; jnc =>label),
        }
    }

    fn rewritten_branch(&mut self, instruction: &Instruction) {
        let condition = self.condition(instruction.operation, false);
        let not_taken = self.code.new_dynamic_label();
        self.jump_if(condition, not_taken);
        self.load_operand(instruction);
        let next = instruction.next();
        asm!(self.code
            ; movsx eax, al
            ; add eax, next.into()
            ; movzx eax, ax
            ; mov ecx, eax
            ; xor ecx, next.into()
            ; bt ecx, 8
            ; sbb cycles, BYTE 0
        );
        self.jump_anywhere();
        asm!(self.code; =>not_taken);
    }

    /// Leaves in `eax` where a `JMP` or `JSR` goes, unless it is refused.
    fn find_target(&mut self, instruction: &Instruction) {
        if instruction.mode == Mode::Absolute {
            self.load_operand(instruction);
        } else {
            match self.operand(instruction) {
                Operand::At(pointer) => self.load_word(pointer, pointer + 1),
                Operand::Indexed(base, index) => {
                    if matches!(instruction.place, Place::Paged { .. }) {
                        let refusal = self.refusal(instruction);
                        let last = self.source.layout.size as i32 - 1;
                        asm!(self.code; cmp al, -1; je =>refusal; cmp eax, last; je =>refusal);
                    }
                    self.load(RCX, Operand::Indexed(base + 1, index));
                    self.load(RAX, Operand::Indexed(base, index));
                    asm!(self.code; mov ah, cl);
                }
                _ => unreachable!("a pointer lies in memory"),
            }
        }
        let watched = &instruction.watched_targets;
        self.refuse_within(instruction, watched.start, watched.len());
    }

    /// Refuses the instruction if `eax` is one of these addresses.
    fn refuse_within(&mut self, instruction: &Instruction, start: u16, length: usize) {
        if length > 0 {
            let refusal = self.refusal(instruction);
            asm!(self.code
                ; lea ecx, [rax - i32::from(start)]
                ; cmp ecx, length as i32
                ; jb =>refusal
            );
        }
    }

    fn jsr(&mut self, instruction: &Instruction) {
        let target = instruction.target();
        if target.is_none() {
            self.find_target(instruction);
        }
        let pushed = instruction.next().wrapping_sub(1);
        for byte in pushed.to_be_bytes() {
            self.push(Operand::Constant(byte));
        }
        match target.map(|target| (target, self.labels.get(&target))) {
            Some((_, Some(&label))) => asm!(self.code; call =>label),
            Some((target, None)) => match self.link(target) {
                Some(entry) => asm!(self.code; call QWORD [entries + entry]),
                None => self.call_anywhere(),
            },
            None => self.call_anywhere(),
        }
        let stray = self.aside(Aside::StrayReturn);
        asm!(self.code; cmp eax, pushed.into(); jne =>stray);
    }

    fn rts(&mut self, instruction: &Instruction) {
        asm!(self.code
            ; lea edx, [s64 + 1]
            ; movzx edx, dl
            ; movzx eax, BYTE [memory + rdx + STACK]
            ; inc dl
            ; mov ah, [memory + rdx + STACK]
        );
        // It ends by reading the address that it has pulled.
        let devices = &self.source.layout.devices;
        self.refuse_within(instruction, devices.start, devices.len());
        asm!(self.code; mov s32, edx; ret);
    }

    /// Puts `target` in `eax`. Gives the offset of its entry, if paging cannot change which that is.
    fn link(&mut self, target: u16) -> Option<i32> {
        asm!(self.code; mov eax, target.into());
        let index = self.source.locate_code(target)?;
        self.links.push(index);
        i32::try_from(index * size_of::<usize>()).ok()
    }

    pub fn jump(&mut self, target: u16) {
        if let Some(&label) = self.labels.get(&target) {
            asm!(self.code; jmp =>label);
        } else if let Some(entry) = self.link(target) {
            asm!(self.code; jmp QWORD [entries + entry]);
        } else {
            self.jump_anywhere();
        }
    }

    /// Leaves in `rcx` the code for the address in `eax`, or the way out.
    fn find_entry(&mut self) {
        let found = self.code.new_dynamic_label();
        asm!(self.code
            ; mov ecx, eax
            ; shr ecx, 12
            ; mov edx, [BYTE context + rcx * 4 + field!(mapping)]
            ; mov rcx, [BYTE context + field!(way_out)]
            ; add edx, eax
            ; cmp edx, self.source.layout.size as i32
            ; jae =>found
            ; mov rdx, [entries + rdx * 8]
            ; test rdx, rdx
            ; cmovnz rcx, rdx
            ; =>found
        );
    }

    pub fn jump_anywhere(&mut self) {
        self.find_entry();
        asm!(self.code; jmp rcx);
    }

    fn call_anywhere(&mut self) {
        self.find_entry();
        asm!(self.code; call rcx);
    }
}
