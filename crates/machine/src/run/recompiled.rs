//! Running recompiled code in place of a sprint, and being the board that it sees.

use super::sprint::Pace;
use super::watch::Watch;
use super::{Runner, SPRINT_MARGIN};
use crate::Cycles;
use crate::board::Board;
use crate::board::memory::MemoryMap;
use scops_cpu::Processor;
use scops_jit::{Access, Allowance, Exit, Host, MOST_OVERRUN};
use std::marker::PhantomData;

/// The cycles of a load or store at a device, before the one that reaches it.
const FETCHES: Cycles = Cycles(3);
/// The most that a 1 MHz device adds to an access.
const LONGEST_STRETCH: u64 = 2;
const _: () = assert!(MOST_OVERRUN as u64 + LONGEST_STRETCH < SPRINT_MARGIN.0);

struct Wiring<'a, M> {
    board: &'a mut Board,
    watch: &'a mut Watch,
    /// When no cycles are left.
    limit: Cycles,
    /// Whether an access has changed what the recompiler was told, and so stopped it.
    is_outdated: bool,
    accesses: u32,
    map: PhantomData<M>,
}

impl<M: MemoryMap> Host for Wiring<'_, M> {
    #[inline]
    fn memory(&mut self) -> &mut [u8] {
        &mut self.board.memory.bytes[..]
    }

    /// Does what a step would in this cycle. The instruction has already polled, and found nothing.
    #[inline]
    fn access(&mut self, access: Access, allowance: &mut Allowance) -> u8 {
        match self.board.steady_register() {
            Some(steady) if steady.address == access.address && access.written.is_none() => steady.value,
            _ => self.access_chip(access, allowance),
        }
    }
}

impl<M: MemoryMap> Wiring<'_, M> {
    #[inline]
    fn access_chip(&mut self, access: Access, allowance: &mut Allowance) -> u8 {
        let (board, watch) = (&mut *self.board, &mut *self.watch);
        self.accesses += 1;
        let told = (board.memory.paging(), board.exposed.clone());
        board.now = Cycles(self.limit.0.wrapping_add_signed(-allowance.cycles_left - 1));
        board.instruction_began = board.now - FETCHES;
        if M::HAS_SHADOW_SCREEN {
            board.memory.follow_program_counter(access.from);
        }
        watch.glimpses.look(access.from, board);
        board.last_byte = access.written.unwrap_or((access.address >> 8) as u8);
        let value = match access.written {
            Some(value) => {
                board.write_io(access.address, value);
                value
            }
            None => {
                board.last_data_address = access.address;
                board.read_io(access.address)
            }
        };
        if watch.reads.are_watched() {
            watch.reads.note(access.from, access.stack_pointer, board);
        }
        self.is_outdated = told != (board.memory.paging(), board.exposed.clone());
        let must_stop = self.is_outdated
            || board.has_polled_tube
            || board.chips.nmi_pending
            || board.irq_line && !access.is_irq_disabled;
        self.limit = match must_stop {
            true => board.now - Cycles(1),
            false => self.limit.min(board.deadline.saturating_sub(SPRINT_MARGIN)),
        };
        *allowance = Allowance {
            cycles_left: self.limit.0.wrapping_sub(board.now.0) as i64,
            is_irq_waiting: board.irq_line,
        };
        value
    }
}

impl Runner {
    /// Runs until about `limit`, or up to an instruction that must be a step.
    #[inline]
    pub(super) fn run_plainly<P: Processor, M: MemoryMap>(&mut self, limit: Cycles) {
        if self.translations.are_wanted() && self.watch.marks.is_none() {
            return self.run_recompiled::<P, M>(limit);
        }
        let start = self.board.now;
        self.sprint::<P, M>(limit, Pace::Free);
        self.translations.ledger.note_sprint(self.board.now - start);
    }

    fn run_recompiled<P: Processor, M: MemoryMap>(&mut self, mut limit: Cycles) {
        while self.board.now < limit && self.translations.are_wanted() {
            let Some((exit, is_outdated)) = self.enter::<M>(limit) else {
                return self.translations.give_up();
            };
            if !self.may_sprint() || self.board.has_polled_tube {
                return;
            }
            limit = limit.min(self.board.deadline.saturating_sub(SPRINT_MARGIN));
            match exit {
                _ if is_outdated => {}
                Exit::Refused => return,
                Exit::OutOfTime => {
                    self.sprint::<P, M>(limit, Pace::Free);
                    return;
                }
                Exit::Untranslated => {
                    let start = self.board.now;
                    let is_hot = self.sprint::<P, M>(limit, Pace::CountingJumps);
                    (self.translations.ledger).note_counting(self.board.now - start);
                    if !is_hot {
                        return;
                    }
                }
            }
        }
    }

    /// Also says whether the recompiler must be made ready again. None if it cannot run.
    #[inline]
    fn enter<M: MemoryMap>(&mut self, limit: Cycles) -> Option<(Exit, bool)> {
        let Self {
            cpu, board, watch, ..
        } = self;
        let recompiler = self.translations.ready::<M>(board, watch)?;
        let start = board.now;
        let mut allowance = Allowance {
            cycles_left: (limit - start).0.min(u32::MAX.into()) as i64,
            is_irq_waiting: board.irq_line,
        };
        let mut wiring = Wiring::<M> {
            board,
            watch,
            limit: start + Cycles(allowance.cycles_left as u64),
            is_outdated: false,
            accesses: 0,
            map: PhantomData,
        };
        let exit = recompiler.run(cpu, &mut wiring, &mut allowance);
        let now = Cycles(wiring.limit.0.wrapping_add_signed(-allowance.cycles_left));
        wiring.board.now = now;
        let translating = recompiler.take_effort();
        (self.translations.ledger).note_recompiled(now - start, wiring.accesses, translating);
        self.translations.time_run += now - start;
        Some((exit?, wiring.is_outdated))
    }
}
