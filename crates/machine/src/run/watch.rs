//! Watching calls through vectors, and jumps into ROMs that go by none.

use super::MarkWatch;
use super::glimpse::Glimpses;
use super::reads::Reads;
use crate::Cycles;
use crate::board::Board;
use crate::board::memory::{FIXED_RAM, Memory};
use scops_cpu::Cpu;
use std::num::NonZeroU16;
use std::ops::Range;

const NOWHERE: u32 = u32::MAX;
const OS_START: u16 = 0xC000;
const MOST_STRAY_CALLS: usize = 16;

pub const JSR: u8 = 0x20;
const JMP: u8 = 0x4C;
const JMP_INDIRECT: u8 = 0x6C;

/// Two bytes of RAM that hold the address of a routine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vector(NonZeroU16);

impl Vector {
    /// Gives `None` unless both bytes lie from &0200 to &2FFF, where watching costs no speed.
    pub const fn at(address: u16) -> Option<Self> {
        match NonZeroU16::new(address) {
            Some(at) if address >= FIXED_RAM.start && address < FIXED_RAM.end - 1 => Some(Self(at)),
            _ => None,
        }
    }

    pub const fn address(self) -> u16 {
        self.0.get()
    }
}

/// All of an OS's vectors. Where one leads, or led at start-up, is a proper way into a ROM.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VectorTable {
    vectors: Range<u16>,
    defaults_pointer: u16,
}

impl VectorTable {
    /// `defaults_pointer` holds the address of the table from which the OS fills `vectors`.
    pub const fn new(vectors: Range<u16>, defaults_pointer: u16) -> Self {
        Self {
            vectors,
            defaults_pointer,
        }
    }

    fn leads_to(&self, address: u16, memory: &Memory) -> bool {
        let defaults = memory
            .word(self.defaults_pointer)
            .wrapping_sub(self.vectors.start);
        self.vectors.clone().step_by(2).any(|vector| {
            memory.word(vector) == address || memory.word(defaults.wrapping_add(vector)) == address
        })
    }
}

/// A call through the timed vector that has not returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub since: Cycles,
    pub returns_to: u16,
}

/// A jump into the body of a ROM, other than through a vector or a documented entry point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StrayCall {
    pub address: u16,
    /// The sideways ROM's slot, or none for the OS.
    pub slot: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Watch {
    pub recorded_vector: Option<Vector>,
    /// The accumulator at each call through `recorded_vector`.
    pub recorded: Vec<u8>,
    pub timed_vector: Option<Vector>,
    pub call: Option<Call>,
    /// Spans both vectors.
    pub guarded: Range<usize>,
    pub table: Option<VectorTable>,
    /// Each appears once.
    pub stray_calls: Vec<StrayCall>,
    pub reads: Reads,
    pub glimpses: Glimpses,
    pub marks: Option<Box<MarkWatch>>,
}

impl Watch {
    /// Has sprints look at writes that may change a watched vector.
    pub fn guard_vectors(&mut self, memory: &mut Memory) {
        let vectors = self.recorded_vector.into_iter().chain(self.timed_vector);
        let bytes = vectors.flat_map(|vector| [vector.address(), vector.address() + 1]);
        self.guarded = match (bytes.clone().min(), bytes.clone().max()) {
            (Some(first), Some(last)) => first.into()..usize::from(last) + 1,
            _ => 0..0,
        };
        memory.guard(bytes);
    }

    /// Where an instruction must not run without `arrive` seeing it.
    #[inline]
    pub fn addresses(&self, memory: &Memory) -> [u32; 3] {
        let target = |vector: Vector| {
            let at = usize::from(vector.address());
            u32::from(u16::from_le_bytes([memory.bytes[at], memory.bytes[at + 1]]))
        };
        [
            self.recorded_vector.map_or(NOWHERE, target),
            self.timed_vector.map_or(NOWHERE, target),
            self.call.map_or(NOWHERE, |call| call.returns_to.into()),
        ]
    }

    #[inline(always)]
    pub fn arrive(&mut self, cpu: &Cpu, board: &Board) {
        let [is_recorded, is_timed, has_returned] = self
            .addresses(&board.memory)
            .map(|address| address == cpu.pc.into());
        if has_returned {
            self.call = None;
        }
        if is_recorded {
            self.recorded.push(cpu.a);
        }
        if is_timed {
            let returns_to = board
                .memory
                .word(0x100 | u16::from(cpu.s.wrapping_add(1)))
                .wrapping_add(1);
            self.call = Some(Call {
                since: board.now,
                returns_to,
            });
        }
    }

    /// Notes a jump into the body of a ROM from outside it, other than through a vector.
    #[inline]
    pub fn note_jump(&mut self, from: u16, to: u16, memory: &Memory) {
        if Self::may_be_stray(from, to) {
            self.check_jump(from, to, memory);
        }
    }

    #[inline(always)]
    pub fn may_be_stray(from: u16, to: u16) -> bool {
        (0x8006..0xFF00).contains(&to) && from < to & 0xC000
    }

    /// Where a direct jump from `from` may be stray, and where one through zero page may.
    pub fn stray_targets(from: u16) -> [Range<u16>; 2] {
        match from {
            ..0x8000 => [0x8006..0xFF00, 0..0],
            0x8000..OS_START => [0..0, OS_START..0xFF00],
            OS_START.. => [0..0, 0..0],
        }
    }

    fn check_jump(&mut self, from: u16, to: u16, memory: &Memory) {
        let is_direct = match memory.read(from) {
            JSR | JMP => from < 0x8000,
            // BASIC's CALL and USR go through zero page.
            JMP_INDIRECT => from >= 0x8000 && memory.read(from + 2) == 0,
            _ => false,
        };
        let call = StrayCall {
            address: to,
            slot: (to < OS_START).then(|| usize::from(memory.paging().rom_select & 15)),
        };
        if is_direct
            && self.stray_calls.len() < MOST_STRAY_CALLS
            && !self.stray_calls.contains(&call)
            && memory.is_rom(to)
            && self
                .table
                .as_ref()
                .is_some_and(|table| !table.leads_to(to, memory))
        {
            self.stray_calls.push(call);
        }
    }
}
