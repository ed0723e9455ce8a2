//! The same instructions over a bus that checks nothing but whether an address is plain memory.
//!
//! Each opcode is a function that ends by calling the next opcode's, which the optimiser turns into
//! a jump. The host then predicts each from its own history, and the busiest values stay in its
//! registers as arguments.

use super::Runner;
use super::watch::Watch;
use crate::Cycles;
use crate::board::memory::{FIXED_RAM, MAIN_RAM_BYTES, Memory, MemoryMap, PageTable, SIZE};
use scops_cpu::{Bus, Cpu, Processor, may_jump, opcode_table};
use scops_jit::Lookout;
use std::cell::Cell;

const HARDWARE_START: u16 = 0xFC00;
const TOP_PAGE: u32 = 0xFF00;
/// An instruction may read this far past its opcode.
const LOOK_AHEAD: u32 = 3;
/// The most cycles in one chain of calls, which bounds the stack where they stay calls.
pub const LONGEST_CHAIN: u64 = if cfg!(any(debug_assertions, target_family = "wasm")) {
    400
} else {
    8000
};

/// All 64K of addresses, as they would be if mapped like the code that is running. The spare bytes
/// let an operand be read without wrapping its address.
type Code = [Cell<u8>; 0x1_0002];

/// What else ends a sprint.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    Free,
    /// Reaching code that the recompiler should run.
    CountingJumps,
    /// A write to memory's array at or above this place.
    WritingBelow(usize),
}

/// What a chain of instructions works on, apart from its arguments.
struct Chain<'a> {
    cpu: Cpu,
    wiring: Wiring<'a>,
    stretch: Stretch,
    screen_follows_pc: bool,
    /// Stored only so that `stop` keeps the same arguments, in the same registers, as a link.
    code: &'a Code,
    cycles_left: i64,
    /// Where the jump that ended the chain was, if one did.
    jumped_from: Option<u16>,
    /// Whether it ended at code that the recompiler should run.
    is_hot: bool,
}

struct Wiring<'a> {
    bytes: &'a [Cell<u8>; SIZE],
    /// All of `bytes`, less the ROMs above the running code while reads of them are watched.
    readable: &'a [Cell<u8>],
    watches_roms: bool,
    reads: &'a PageTable,
    writes: &'a PageTable,
    /// Where the page table leads for the board's steady register, and what that reads as.
    steady_index: usize,
    steady_value: u8,
    watched: [u32; 3],
    marked: &'a [(u16, Option<u8>)],
    /// The bytes of main RAM that may be read, though a mark makes their page need care.
    unmarked: &'a [bool],
    /// A write to these may move the watched addresses.
    vectors_start: usize,
    vectors_length: usize,
    unwritable_start: usize,
    unwritable_length: usize,
    irq_waiting: bool,
    lookout: Lookout<'a>,
}

struct Refused;

/// Tells the optimiser to keep a path out of the way.
#[cold]
#[inline(always)]
pub fn rarely() {}

struct PlainBus<'a> {
    wiring: &'a Wiring<'a>,
    code: &'a Code,
    opcode_at: u16,
    cycles_left: i64,
}

impl Bus for PlainBus<'_> {
    type Refusal = Refused;
    const INTERRUPTS: bool = false;

    #[inline(always)]
    fn read(&mut self, address: u16) -> Result<u8, Refused> {
        self.cycles_left -= 1;
        let index = self.wiring.reads.locate_plain(address);
        if let Some(byte) = self.wiring.readable.get(index) {
            return Ok(byte.get());
        }
        rarely();
        if index == self.wiring.steady_index {
            Ok(self.wiring.steady_value)
        } else if self.wiring.unmarked.get(PageTable::without_care(index)) == Some(&true) {
            Ok(self.wiring.bytes[PageTable::without_care(index) % MAIN_RAM_BYTES].get())
        } else {
            Err(Refused)
        }
    }

    #[inline(always)]
    fn read_while_indexing(&mut self, needed: bool, address: u16) -> Result<(), Refused> {
        self.cycles_left -= i64::from(needed);
        if address < HARDWARE_START {
            Ok(())
        } else {
            Err(Refused)
        }
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) -> Result<(), Refused> {
        self.cycles_left -= 1;
        let mut index = self.wiring.writes.locate_plain(address);
        if index >= SIZE {
            rarely();
            index = PageTable::without_care(index);
            let is_vector =
                index.wrapping_sub(self.wiring.vectors_start) < self.wiring.vectors_length;
            if index >= FIXED_RAM.end.into() || is_vector {
                return Err(Refused);
            }
        }
        if index.wrapping_sub(self.wiring.unwritable_start) < self.wiring.unwritable_length
            || self.wiring.lookout.is_translated(index)
        {
            return Err(Refused);
        }
        self.wiring.bytes[index].set(value);
        Ok(())
    }

    #[inline(always)]
    fn read_program(&mut self, address: u16) -> u8 {
        self.cycles_left -= 1;
        // Only an operand's value is ever used, and its distance from the opcode is a constant.
        let index = usize::from(self.opcode_at) + usize::from(address.wrapping_sub(self.opcode_at));
        self.code.get(index).map_or(0, Cell::get)
    }

    #[inline(always)]
    fn read_low(&mut self, address: u16) -> u8 {
        self.cycles_left -= 1;
        self.wiring.bytes[usize::from(address)].get()
    }

    #[inline(always)]
    fn write_low(&mut self, address: u16, value: u8) {
        self.cycles_left -= 1;
        self.wiring.bytes[usize::from(address)].set(value);
    }

    #[inline(always)]
    fn before_unmasking(&mut self) -> Result<(), Refused> {
        if self.wiring.irq_waiting {
            Err(Refused)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn before_rarity(&mut self) -> Result<(), Refused> {
        Err(Refused)
    }
}

/// The arguments are the program counter, the cycles left and the accumulator, each widened so that
/// passing it costs nothing.
type Link = for<'a> fn(&mut Chain<'a>, &'a Code, usize, i64, usize);

#[inline(always)]
fn dispatch<'a, P: Processor, M: MemoryMap>(
    chain: &mut Chain<'a>,
    code: &'a Code,
    pc: u16,
    cycles_left: i64,
    a: usize,
) {
    let links: &[[Link; 16]; 16] = const { &opcode_table!(link::<_, P, M>) };
    links.as_flattened()[usize::from(code[usize::from(pc)].get())](
        chain,
        code,
        pc.into(),
        cycles_left,
        a,
    );
}

fn link<'a, const OPCODE: u8, P: Processor, M: MemoryMap>(
    chain: &mut Chain<'a>,
    code: &'a Code,
    pc: usize,
    cycles_left: i64,
    a: usize,
) {
    let mut cpu = chain.cpu;
    (cpu.pc, cpu.a) = ((pc as u16).wrapping_add(1), a as u8);
    let mut bus = PlainBus {
        wiring: &chain.wiring,
        code,
        opcode_at: pc as u16,
        cycles_left: cycles_left - 1,
    };
    let is_for_a_glimpse = const { !P::IS_CMOS && super::is_only_65c12(OPCODE) };
    if is_for_a_glimpse || cpu.execute_as::<OPCODE, P, _>(&mut bus).is_err() {
        return stop(chain, code, pc, cycles_left, a);
    }
    let (next, cycles_left, a) = (cpu.pc, bus.cycles_left, cpu.a.into());
    // Putting back what was there lets the optimiser store only the registers that have changed.
    (cpu.pc, cpu.a) = (chain.cpu.pc, chain.cpu.a);
    chain.cpu = cpu;
    if const { may_jump(OPCODE) } {
        if next < chain.stretch.start || next >= chain.stretch.end {
            return leave_stretch::<P, M>(chain, code, next.into(), cycles_left, a, pc);
        }
    } else if next >= chain.stretch.end {
        return stop(chain, code, next.into(), cycles_left, a);
    }
    if cycles_left < 0 {
        return stop(chain, code, next.into(), cycles_left, a);
    }
    dispatch::<P, M>(chain, code, next, cycles_left, a);
}

/// Carries the chain on in another stretch, unless the jump is one that must be looked at.
#[inline(never)]
fn leave_stretch<'a, P: Processor, M: MemoryMap>(
    chain: &mut Chain<'a>,
    code: &'a Code,
    pc: usize,
    cycles_left: i64,
    a: usize,
    from: usize,
) {
    let Wiring { lookout, reads, .. } = &chain.wiring;
    chain.is_hot = lookout.arrive(reads.locate_plain(pc as u16));
    if chain.is_hot
        || Watch::may_be_stray(from as u16, pc as u16)
        || (M::HAS_SHADOW_SCREEN && chain.screen_follows_pc)
    {
        chain.jumped_from = Some(from as u16);
    } else if let (0.., Some((stretch, code))) = (cycles_left, chain.wiring.code_at::<M>(pc as u16))
    {
        chain.stretch = stretch;
        chain.wiring.hide_roms_above(pc as u16);
        return dispatch::<P, M>(chain, code, pc as u16, cycles_left, a);
    }
    stop(chain, code, pc, cycles_left, a);
}

#[cold]
#[inline(never)]
fn stop<'a>(chain: &mut Chain<'a>, code: &'a Code, pc: usize, cycles_left: i64, a: usize) {
    (chain.code, chain.cpu.pc, chain.cycles_left, chain.cpu.a) =
        (code, pc as u16, cycles_left, a as u8);
}

/// Addresses from which instructions can run with no further checks.
#[derive(Clone, Copy)]
struct Stretch {
    start: u16,
    end: u16,
}

impl<'a> Wiring<'a> {
    #[inline(always)]
    fn hide_roms_above(&mut self, pc: u16) {
        if self.watches_roms {
            self.readable = &self.bytes[..Memory::start_of_roms_above(pc)];
        }
    }

    /// The stretch around `pc` that is mapped as one and holds no watched address, and its code.
    #[inline(always)]
    fn code_at<M: MemoryMap>(&self, pc: u16) -> Option<(Stretch, &'a Code)> {
        // A mark on data does not stop the code beside it.
        let index = match usize::from(pc) < MAIN_RAM_BYTES {
            true => self.reads.locate(pc),
            false => self.reads.locate_plain(pc),
        };
        let code = self.bytes.get(index - usize::from(pc)..)?.first_chunk()?;
        let pc = u32::from(pc);
        let (mut start, mut end) = match M::REGIONS.windows(2).find(|region| pc < region[1]) {
            Some(region) => (region[0], region[1] - LOOK_AHEAD),
            None => (TOP_PAGE, 0x1_0000 - LOOK_AHEAD),
        };
        let mut leave_out = |address: u32| {
            if address < pc {
                start = start.max(address + 1);
            } else {
                end = end.min(address);
            }
        };
        self.watched.into_iter().for_each(&mut leave_out);
        self.marked
            .iter()
            .for_each(|&(address, _)| leave_out(address.into()));
        if self.lookout.counts_jumps() {
            // Every jump then leaves the stretch, which is where it is counted.
            start = u16::MAX.into();
        }
        (pc < end).then_some((
            Stretch {
                start: start as u16,
                end: end as u16,
            },
            code,
        ))
    }
}

impl Runner {
    /// Runs until just past `limit`, or up to an instruction that needs the full bus. Says
    /// whether it stopped at code that the recompiler should run.
    #[inline(never)]
    pub(super) fn sprint<P: Processor, M: MemoryMap>(&mut self, limit: Cycles, pace: Pace) -> bool {
        let Self {
            cpu, board, watch, ..
        } = self;
        let unwritable = match pace {
            Pace::WritingBelow(end) => end..SIZE,
            _ => board.exposed.clone(),
        };
        while board.now < limit {
            let steady = board.steady_register();
            let memory = &mut board.memory;
            if M::HAS_SHADOW_SCREEN {
                memory.follow_program_counter(cpu.pc);
            }
            let (watched, screen_follows_pc) =
                (watch.addresses(memory), memory.driver_has_own_screen());
            let Some(bytes) = Cell::from_mut(&mut memory.bytes[..])
                .as_slice_of_cells()
                .first_chunk()
            else {
                return false;
            };
            let marks = watch.marks.as_deref();
            let guarded;
            let reads = match marks.filter(|watch| !watch.marks.reads.is_empty()) {
                Some(watch) => {
                    guarded = memory.reads.with_care(&watch.marks.reads);
                    &guarded
                }
                None => &memory.reads,
            };
            let mut wiring = Wiring {
                bytes,
                readable: bytes,
                watches_roms: watch.reads.watches_roms,
                reads,
                writes: &memory.writes,
                steady_index: steady.map_or(0, |steady| memory.reads.locate_plain(steady.address)),
                steady_value: steady.map_or(0, |steady| steady.value),
                watched,
                marked: marks.map_or(&[], |watch| &watch.marks.instructions),
                unmarked: marks.map_or(&[], |watch| &watch.unmarked),
                vectors_start: watch.guarded.start,
                vectors_length: watch.guarded.len(),
                unwritable_start: unwritable.start,
                unwritable_length: unwritable.len(),
                irq_waiting: board.irq_line,
                lookout: self.translations.lookout(pace == Pace::CountingJumps),
            };
            wiring.hide_roms_above(cpu.pc);
            let Some((stretch, code)) = wiring.code_at::<M>(cpu.pc) else {
                return false;
            };
            let budget = (limit - board.now).0.min(LONGEST_CHAIN) as i64 - 1;
            let mut chain = Chain {
                cpu: *cpu,
                wiring,
                stretch,
                screen_follows_pc,
                code,
                cycles_left: budget,
                jumped_from: None,
                is_hot: false,
            };
            dispatch::<P, M>(&mut chain, code, cpu.pc, budget, cpu.a.into());
            *cpu = chain.cpu;
            board.now += Cycles((budget - chain.cycles_left) as u64);
            let is_hot = chain.is_hot;
            match chain.jumped_from {
                Some(from) => watch.note_jump(from, cpu.pc, &board.memory),
                None if chain.cycles_left >= 0 => return false,
                None => {}
            }
            if is_hot {
                return true;
            }
        }
        false
    }
}
