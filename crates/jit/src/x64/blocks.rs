//! Lays out a region: its blocks in order, and then the paths that are seldom taken.

use super::flags::{self, Flags};
use super::gateway::Reason;
use super::{Assembler, NZ, Register};
use crate::decode::{Instruction, Source, Usage};
use crate::region::{Block, End};
use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};
use scops_cpu::Mode;
use std::collections::{BTreeMap, BTreeSet};
use std::io;

/// A region's code, which runs wherever it is put.
pub struct Code {
    pub bytes: Vec<u8>,
    /// Each block's place in the array, and its offset in `bytes`.
    pub entries: Vec<(usize, usize)>,
    /// The places in the array through whose entries it jumps without looking.
    pub links: Vec<usize>,
}

/// A path that is assembled after all of the blocks.
pub enum Aside {
    Leave {
        reason: Reason,
        address: u16,
        refund: u32,
        result: Register,
    },
    /// The way in, from elsewhere, to a block that is otherwise only fallen into.
    Enter {
        cycles: u32,
        out_of_time: DynamicLabel,
        body: DynamicLabel,
    },
    Jump(u16),
    /// An RTS has gone somewhere other than after the JSR that the host remembers.
    StrayReturn,
    LookUp {
        usage: Usage,
        refusal: DynamicLabel,
        back: DynamicLabel,
    },
}

pub struct Translator<'a> {
    pub code: Assembler,
    pub source: &'a Source<'a>,
    pub flags: Flags,
    /// Which of C and V matter before the present instruction, and after it.
    pub needed_before: u8,
    pub needed_after: u8,
    /// The cycles that have been charged for the present instruction and the rest of its block.
    unspent: u32,
    refusal: Option<DynamicLabel>,
    pub labels: BTreeMap<u16, DynamicLabel>,
    pub links: Vec<usize>,
    asides: Vec<(DynamicLabel, Aside)>,
}

pub fn translate(blocks: &[Block], source: &Source) -> io::Result<Code> {
    let mut translator = Translator {
        code: Assembler::new_with_capacity(0, 0x2000, 0, 0, 0x100, 0, 0x100),
        source,
        flags: Flags::SAVED,
        needed_before: 0,
        needed_after: 0,
        unspent: 0,
        refusal: None,
        labels: BTreeMap::new(),
        links: Vec::new(),
        asides: Vec::new(),
    };
    for block in blocks {
        let label = translator.code.new_dynamic_label();
        translator.labels.insert(block.address, label);
    }
    translator.lay_out(blocks);
    translator.lay_out_asides();

    let mut entries = Vec::new();
    for block in blocks {
        let label = translator.labels[&block.address];
        let offset = translator.code.labels().resolve_dynamic(label);
        entries.push((block.index, offset.map_err(io::Error::other)?.0));
    }
    Ok(Code {
        bytes: translator.code.finalize().map_err(io::Error::other)?,
        entries,
        links: translator.links,
    })
}

impl Translator<'_> {
    fn lay_out(&mut self, blocks: &[Block]) {
        let last_instructions = blocks.iter().flat_map(|block| block.instructions.last());
        let targets: BTreeSet<u16> = last_instructions.flat_map(Instruction::target).collect();
        let (mut refund, mut other_opcode) = (0, None);
        for (place, block) in blocks.iter().enumerate() {
            let following = blocks.get(place + 1).map(|block| block.address);
            let label = other_opcode.take().unwrap_or(self.labels[&block.address]);
            if refund == 0 {
                asm!(self.code; =>label);
            }
            self.flags = Flags::SAVED;
            if let Some(opcode) = block.guard {
                let otherwise = match following == Some(block.address) {
                    true => *other_opcode.insert(self.code.new_dynamic_label()),
                    false => self.leave(Reason::NewOpcode, block.address, 0),
                };
                self.expect_opcode(block.index, opcode, otherwise);
            }
            self.charge(block, label, refund);
            self.translate_instructions(block);

            // A branch is charged as if it were taken.
            refund = match block.instructions.last() {
                Some(last) if last.mode == Mode::Relative => last.cycles - 2,
                _ => 0,
            };
            match block.end {
                End::Jumps => refund = 0,
                End::Refuses(address) => self.leave_here(Reason::Refused, address, 0, NZ),
                End::GoesOnTo(next) => {
                    let falls = following == Some(next);
                    let settles_next = falls
                        && !targets.contains(&next)
                        && blocks[place + 1].guard.is_none()
                        && blocks[place + 1].cycles() > 0;
                    if !settles_next {
                        self.refund(std::mem::take(&mut refund));
                    }
                    if !falls {
                        self.jump(next);
                    }
                }
            }
        }
    }

    /// The one countdown for the whole of a block, less what the branch before it did not spend.
    fn charge(&mut self, block: &Block, label: DynamicLabel, refund: u32) {
        let cycles = block.cycles();
        self.unspent = cycles;
        if cycles > 0 {
            let out_of_time = self.leave(Reason::OutOfTime, block.address, cycles);
            self.count_down(cycles as i32 - refund as i32, out_of_time);
            if refund > 0 {
                let body = self.code.new_dynamic_label();
                asm!(self.code; =>body);
                let enter = Aside::Enter {
                    cycles,
                    out_of_time,
                    body,
                };
                self.asides.push((label, enter));
            }
        }
    }

    fn count_down(&mut self, count: i32, out_of_time: DynamicLabel) {
        match i8::try_from(count) {
            Ok(count) => asm!(self.code; sub cycles, BYTE count),
            Err(_) => asm!(self.code; sub cycles, count),
        }
        asm!(self.code; jl =>out_of_time);
    }

    fn refund(&mut self, count: u32) {
        match i8::try_from(count) {
            Ok(0) => {}
            Ok(count) => asm!(self.code; add cycles, BYTE count),
            Err(_) => asm!(self.code; add cycles, count as i32),
        }
    }

    fn translate_instructions(&mut self, block: &Block) {
        let needed = flags::needed(&block.instructions);
        for (instruction, needed) in block.instructions.iter().zip(needed.windows(2)) {
            (self.needed_before, self.needed_after) = (needed[0], needed[1]);
            self.refusal = None;
            match instruction.is_jump() {
                true => self.transfer(instruction),
                false => self.operate(instruction),
            }
            self.unspent -= instruction.cycles;
        }
        if !block.instructions.last().is_some_and(Instruction::is_jump) {
            self.save_flags();
        }
    }

    pub fn aside(&mut self, aside: Aside) -> DynamicLabel {
        let label = self.code.new_dynamic_label();
        self.asides.push((label, aside));
        label
    }

    fn leave(&mut self, reason: Reason, address: u16, refund: u32) -> DynamicLabel {
        self.aside(Aside::Leave {
            reason,
            address,
            refund,
            result: self.flags.result,
        })
    }

    /// Where to jump to refuse an instruction that has changed nothing yet. The host's flags are
    /// then free for the check.
    pub fn refusal(&mut self, instruction: &Instruction) -> DynamicLabel {
        self.save_carry();
        self.give_up_host_flags();
        let label = match self.refusal {
            Some(label) => label,
            None => self.leave(Reason::Refused, instruction.address, self.unspent),
        };
        *self.refusal.insert(label)
    }

    fn leave_here(&mut self, reason: Reason, address: u16, refund: u32, result: Register) {
        self.refund(refund);
        if result != NZ {
            asm!(self.code; mov nz32, Rd(result));
        }
        asm!(self.code
            ; mov eax, (reason as i32) << 16 | i32::from(address)
            ; jmp QWORD [BYTE context + field!(way_out)]
        );
    }

    fn lay_out_asides(&mut self) {
        for (label, aside) in std::mem::take(&mut self.asides) {
            asm!(self.code; =>label);
            match aside {
                Aside::Leave {
                    reason,
                    address,
                    refund,
                    result,
                } => self.leave_here(reason, address, refund, result),
                Aside::Enter {
                    cycles,
                    out_of_time,
                    body,
                } => {
                    self.count_down(cycles as i32, out_of_time);
                    asm!(self.code; jmp =>body);
                }
                Aside::Jump(target) => self.jump(target),
                Aside::StrayReturn => {
                    asm!(self.code; inc ax);
                    self.jump_anywhere();
                }
                Aside::LookUp {
                    usage,
                    refusal,
                    back,
                } => {
                    self.look_up(usage, refusal);
                    asm!(self.code; jmp =>back);
                }
            }
        }
    }
}
