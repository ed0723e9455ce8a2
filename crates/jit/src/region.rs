//! Gathers the code that has been seen to run on from a hot place, and cuts it into blocks.

use crate::MOST_OVERRUN;
use crate::decode::{Instruction, Place, Source};
use std::collections::BTreeSet;

/// No further block is begun once a region has this many instructions.
const MOST_INSTRUCTIONS: usize = 192;
/// A block does not start unless all of it fits the allowance, so it should be short.
const LONGEST_BLOCK: usize = 24;

/// Instructions that run one after another, and are charged for together.
pub struct Block {
    pub address: u16,
    pub index: usize,
    /// If the program rewrites the opcode, the one that this block is for. The blocks for the others
    /// follow it.
    pub guard: Option<u8>,
    pub instructions: Vec<Instruction>,
    pub end: End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// The last instruction always jumps.
    Jumps,
    GoesOnTo(u16),
    Refuses(u16),
}

impl Block {
    pub fn cycles(&self) -> u32 {
        self.instructions.iter().map(|it| it.cycles).sum()
    }
}

/// Blocks that are translated, and dropped, together.
pub struct Region {
    /// In order of address.
    pub blocks: Vec<Block>,
    /// Each place in the array whose byte they rely on, with that byte.
    pub relied_on: Vec<(u32, u8)>,
}

struct Survey<'a, 'b> {
    source: &'a mut Source<'b>,
    starts: BTreeSet<u16>,
    relied_on: Vec<(u32, u8)>,
}

impl Region {
    /// `is_translated` says whether a place in the array starts a block of another region.
    pub fn gather(source: &mut Source, entry: u16, is_translated: impl Fn(usize) -> bool) -> Self {
        let mut survey = Survey {
            source,
            starts: BTreeSet::from([entry]),
            relied_on: Vec::new(),
        };
        let (mut waiting, mut size) = (vec![entry], 0);
        while let Some(start) = waiting.pop() {
            for block in survey.blocks_at(start) {
                size += block.instructions.len() + 1;
                let last = block.instructions.last();
                let next = match block.end {
                    End::GoesOnTo(next) => Some(next),
                    _ => None,
                };
                let target = last.and_then(Instruction::target);
                let is_certain = !last.is_some_and(Instruction::is_jump);
                for address in target.into_iter().chain(next) {
                    let is_wanted = survey.locate(address).is_some_and(|index| {
                        (is_certain || survey.source.history.heat[index] > 0)
                            && !is_translated(index)
                    });
                    if is_wanted && size < MOST_INSTRUCTIONS && survey.starts.insert(address) {
                        waiting.push(address);
                    }
                }
            }
        }
        // Only now are all the places known at which a block must end.
        survey.relied_on.clear();
        let blocks = (survey.starts.clone().into_iter())
            .flat_map(|start| survey.blocks_at(start))
            .collect();
        Self {
            blocks,
            relied_on: survey.relied_on,
        }
    }
}

impl Survey<'_, '_> {
    fn locate(&self, address: u16) -> Option<usize> {
        (self.source.locate_code(address)).filter(|_| self.source.contains(address))
    }

    fn blocks_at(&mut self, address: u16) -> Vec<Block> {
        let Some(index) = self.locate(address) else {
            return Vec::new();
        };
        let present = self.source.memory[index];
        let guards = match self.source.history.changes(index) {
            true => (self.source.history.opcodes(index, present).into_iter())
                .map(Some)
                .collect(),
            false => vec![None],
        };
        (guards.into_iter())
            .map(|guard| self.block(address, index, guard))
            .collect()
    }

    fn block(&mut self, address: u16, index: usize, guard: Option<u8>) -> Block {
        let mut instructions = Vec::new();
        let (mut next, mut at, mut overrun) = (address, index, 0);
        let end = loop {
            if guard.is_none() {
                self.rely_on(at);
            }
            let opcode = guard.unwrap_or(self.source.memory[at]);
            let Some(instruction) = self.source.decode(next, opcode) else {
                break End::Refuses(next);
            };
            let length = usize::from(instruction.mode.length());
            if instruction.operand.is_some() {
                (at + 1..at + length).for_each(|index| self.rely_on(index));
            }
            (next, at) = (instruction.next(), at + length);
            overrun += u32::from(instruction.pays_for_crossing);
            let may_reach_next = instruction.may_reach_next();
            let is_last = instruction.is_jump() || instruction.place == Place::Device;
            instructions.push(instruction);
            if !may_reach_next {
                break End::Jumps;
            }
            if is_last
                || guard.is_some()
                || overrun == MOST_OVERRUN
                || instructions.len() == LONGEST_BLOCK
                || self.starts.contains(&next)
                || self.source.history.changes(at)
            {
                break End::GoesOnTo(next);
            }
        };
        Block {
            address,
            index,
            guard,
            instructions,
            end,
        }
    }

    fn rely_on(&mut self, index: usize) {
        (self.relied_on).push((index as u32, self.source.memory[index]));
    }
}
