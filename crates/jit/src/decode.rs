//! Reads one instruction, and works out all that can be known of it before it runs.

use crate::history::History;
use crate::timing::Timed;
use crate::{Layout, Mapping, Window};
use scops_cpu::{Mode, Operation, Operation::*};
use std::ops::Range;

/// An instruction may read this far past its opcode.
const LOOK_AHEAD: u32 = 3;

/// How an instruction uses the byte that its mode names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Read,
    Write,
    Modify,
}

/// Where that byte is, or where an indirect jump's pointer is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// There is none, or it is in zero page or in the instruction.
    Near,
    /// At this place in the array, before any index is added.
    Fixed(usize),
    /// It must be looked up each time. The flag is a guess that it lies above the direct addresses.
    Paged {
        is_likely_high: bool,
    },
    Device,
}

#[derive(Clone)]
pub struct Instruction {
    pub address: u16,
    /// Where its opcode is in the array.
    pub index: usize,
    pub operation: Operation,
    pub mode: Mode,
    /// None if the program rewrites it.
    pub operand: Option<u16>,
    pub place: Place,
    /// For a branch, when it is taken.
    pub cycles: u32,
    /// Whether it may take one more.
    pub pays_for_crossing: bool,
    /// It is refused if it would jump to one of these.
    pub watched_targets: Range<u16>,
}

impl Instruction {
    pub fn next(&self) -> u16 {
        self.address.wrapping_add(self.mode.length())
    }

    pub fn usage(&self) -> Usage {
        match self.operation {
            STA | STX | STY | STZ | SAX => Usage::Write,
            ASL | LSR | ROL | ROR | INC | DEC | TRB | TSB => Usage::Modify,
            SLO | SRE | RLA | RRA | ISC | DCP => Usage::Modify,
            _ => Usage::Read,
        }
    }

    /// Where it jumps or branches to, if that is always the same.
    pub fn target(&self) -> Option<u16> {
        match (self.operation, self.mode) {
            (_, Mode::Relative) => Some(self.next().wrapping_add(self.operand? as i8 as u16)),
            (JMP | JSR, Mode::Absolute) => self.operand,
            _ => None,
        }
    }

    pub fn is_jump(&self) -> bool {
        self.mode == Mode::Relative || matches!(self.operation, JMP | JSR | RTS | RTI)
    }

    pub fn may_reach_next(&self) -> bool {
        !matches!(self.operation, JMP | BRA | RTS | RTI)
    }

    /// Whether its translation might refuse it.
    pub fn may_be_refused(&self) -> bool {
        match self.place {
            Place::Paged { .. } => true,
            Place::Fixed(_) if self.usage() != Usage::Read => true,
            _ => matches!(self.operation, CLI | PLP | RTI | RTS | JMP | JSR),
        }
    }
}

/// The code of one window, as it is mapped at present.
pub struct Source<'a> {
    pub memory: &'a [u8],
    pub layout: &'a Layout,
    pub mapping: &'a Mapping,
    pub window: &'a Window,
    pub opcodes: &'a [Timed; 256],
    pub stops: &'a [u16],
    pub history: &'a mut History,
}

impl Source<'_> {
    pub fn contains(&self, address: u16) -> bool {
        self.window.addresses.contains(&address.into())
    }

    /// Where an instruction at `address` is in the array, if that holds for as long as this
    /// window's code runs.
    pub fn locate_code(&self, address: u16) -> Option<usize> {
        self.locate(address.into(), 1, &self.mapping.views[0].reads)
    }

    fn locate(&self, first: u32, length: u32, table: &[u32; 16]) -> Option<usize> {
        let window = (self.layout.windows.iter()).find(|it| it.addresses.contains(&first))?;
        let is_steady = window.is_fixed || window.addresses == self.window.addresses;
        let index = table.get(first as usize >> 12)?.wrapping_add(first) as usize;
        let fits =
            first + length <= window.addresses.end && index + length as usize <= self.layout.size;
        (is_steady && fits).then_some(index)
    }

    /// The instruction at `address`, taking its opcode to be `opcode`. None if it is always refused.
    pub fn decode(&mut self, address: u16, opcode: u8) -> Option<Instruction> {
        let index = self.locate(address.into(), 1 + LOOK_AHEAD, &self.mapping.views[0].reads)?;
        let timed = self.opcodes[usize::from(opcode)];
        let (operation, mode) = (timed.opcode.operation, timed.opcode.mode);
        let is_rare = matches!(operation, BRK | JAM | SED | ANE | ARR | LAS | LXA)
            || matches!(operation, SHA | SHX | SHY | TAS)
            || mode == Mode::EightCycles
            // It fetches half of its operand after it has pushed.
            || operation == JSR && (0x0FE..0x200).contains(&address);
        if is_rare || (self.layout.is_watched)(opcode) || self.stops.contains(&address) {
            return None;
        }
        let operand = index + 1..index + usize::from(mode.length());
        let changes = operand.clone().any(|index| self.history.changes(index));
        let operand = (self.memory[operand].iter().rev())
            .fold(0, |operand, &byte| operand << 8 | u16::from(byte));
        let mut instruction = Instruction {
            address,
            index,
            operation,
            mode,
            operand: (!changes).then_some(operand),
            place: Place::Near,
            cycles: timed.cycles.into(),
            pays_for_crossing: timed.pays_for_crossing,
            watched_targets: 0..0,
        };
        match (operation, mode) {
            (_, Mode::Relative) => {
                let crosses = |target| (target ^ instruction.next()) & 0x100 != 0;
                instruction.cycles = 3 + u32::from(instruction.target().is_some_and(crosses));
                instruction.pays_for_crossing = changes;
            }
            (JMP | JSR, Mode::Absolute) => {
                let watched = &self.window.watched_calls;
                if changes {
                    instruction.watched_targets = watched.clone();
                } else if watched.contains(&operand) {
                    return None;
                }
            }
            _ => instruction.place = self.place(&instruction, operand)?,
        }
        if mode == Mode::AbsoluteIndirect && (changes || operand < 0x100) {
            instruction.watched_targets = self.window.watched_jumps.clone();
        }
        Some(instruction)
    }

    /// `present` is the operand as it stands, though it may change.
    fn place(&self, instruction: &Instruction, present: u16) -> Option<Place> {
        let near = |address: u16| Place::Paged {
            is_likely_high: address >= self.mapping.direct_end,
        };
        let length = match instruction.mode {
            Mode::Absolute => 1,
            Mode::AbsoluteX | Mode::AbsoluteY => 0x100,
            // Which byte comes after the last of a page depends on the processor.
            Mode::AbsoluteIndirect if present & 0xFF == 0xFF => return Some(near(present)),
            Mode::AbsoluteIndirect => 2,
            Mode::AbsoluteIndirectX => 0x101,
            Mode::IndirectX => return Some(near(0)),
            Mode::IndirectY | Mode::Indirect => {
                let page = self.memory[usize::from(present + 1) & 0xFF];
                return Some(near(u16::from(page) << 8));
            }
            _ => return Some(Place::Near),
        };
        if instruction.operand.is_none() {
            return Some(near(present));
        }
        let usage = instruction.usage();
        if self.layout.devices.contains(&present) {
            return (length == 1 && usage != Usage::Modify).then_some(Place::Device);
        }
        let view = &self.mapping.views[self.window.view];
        let [read, written] =
            [&view.reads, &view.writes].map(|table| self.locate(present.into(), length, table));
        let Some((read, written)) = read.zip(written) else {
            return Some(near(present));
        };
        match usage {
            Usage::Read if read + length as usize > self.window.readable_end => None,
            Usage::Modify if read != written => None,
            Usage::Read => Some(Place::Fixed(read)),
            _ => Some(Place::Fixed(written)),
        }
    }
}
