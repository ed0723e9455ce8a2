//! Running recompiled code in place of a sprint, and being the board that it sees.

use super::sprint::Pace;
use super::watch::Watch;
use super::{Runner, SHORTEST_SPRINT, SPRINT_MARGIN};
use crate::Cycles;
use crate::board::memory::MemoryMap;
use crate::board::{Board, SteadyRegister};
use scops_cpu::Processor;
use scops_jit::{Access, Allowance, Exit, Host, LONGEST_RUN, MOST_OVERRUN};
use std::marker::PhantomData;

/// The cycles of a load or store at a device, before the one that reaches it.
const FETCHES: Cycles = Cycles(3);
/// More than any block takes, so that this much is left only when a long run has been cut short.
const WORTH_REENTERING: Cycles = Cycles(256);
/// How far short of a deadline recompiled code aims to stop.
const MARGIN: Cycles = Cycles(MOST_OVERRUN as u64 + 1);
/// The most that a 1 MHz device adds to an access.
const LONGEST_STRETCH: u64 = 2;
const _: () = assert!(MOST_OVERRUN as u64 + LONGEST_STRETCH < SPRINT_MARGIN.0);

/// How near to its limit a run must get.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finish {
    Exactly,
    /// The start of the block that reaches it will do.
    Nearby,
}

struct Wiring<'a, M> {
    board: &'a mut Board,
    watch: &'a mut Watch,
    /// When no cycles are left.
    limit: Cycles,
    is_watching: bool,
    accesses: u32,
    map: PhantomData<M>,
}

impl<M: MemoryMap> Host for Wiring<'_, M> {
    #[inline]
    fn memory(&mut self) -> &mut [u8] {
        &mut self.board.memory.bytes[..]
    }

    /// Does what a step would in this cycle. The instruction has already polled, and found nothing.
    #[inline(always)]
    fn access(&mut self, access: Access, allowance: &mut Allowance) -> u8 {
        let board = &mut *self.board;
        if access.written.is_none()
            && access.address == SteadyRegister::ADDRESS
            && let Some(steady) = board.steady_register()
        {
            return steady.value;
        }
        self.accesses += 1;
        board.now = Cycles(self.limit.0.wrapping_add_signed(-allowance.cycles_left - 1));
        board.instruction_began = board.now - FETCHES;
        board.last_byte = access.written.unwrap_or((access.address >> 8) as u8);
        if self.is_watching {
            watch_start::<M>(board, self.watch, access);
        }
        let value = match access.written {
            Some(value) => {
                board.write_io(access.address, value);
                value
            }
            None => board.read_io(access.address),
        };
        if self.is_watching && access.written.is_none() {
            board.last_data_address = access.address;
            (self.watch.reads).note(access.from, access.stack_pointer, board);
        }
        let must_stop = board.is_rearranged
            | board.has_polled_tube
            | board.chips.nmi_pending
            | board.irq_line & !access.is_irq_disabled;
        self.limit = self.limit.min(match must_stop {
            true => board.now - Cycles(1),
            false => board.deadline.saturating_sub(MARGIN),
        });
        *allowance = Allowance {
            cycles_left: self.limit.0.wrapping_sub(board.now.0) as i64,
            is_irq_waiting: board.irq_line,
        };
        value
    }
}

#[inline]
fn watch_start<M: MemoryMap>(board: &mut Board, watch: &mut Watch, access: Access) {
    if M::HAS_SHADOW_SCREEN {
        board.memory.follow_program_counter(access.from);
    }
    watch.glimpses.look(access.from, board);
}

impl Runner {
    /// Runs until `latest`, and says so, or until an event or an instruction needs steps.
    #[inline]
    pub(super) fn run_plainly<P: Processor, M: MemoryMap>(
        &mut self,
        latest: Cycles,
        finish: Finish,
    ) -> bool {
        if self.translations.are_wanted() && self.watch.marks.is_none() {
            return self.run_recompiled::<P, M>(latest, finish);
        }
        let start = self.board.now;
        self.sprint::<P, M>(self.sprint_limit(latest), Pace::Free);
        self.translations
            .ledger
            .note_sprint(self.board.now - start, self.board.now);
        self.board.now >= latest
    }

    fn run_recompiled<P: Processor, M: MemoryMap>(
        &mut self,
        latest: Cycles,
        finish: Finish,
    ) -> bool {
        while self.board.now < self.sprint_limit(latest) && self.translations.are_wanted() {
            let Some(exit) = self.enter::<M>(latest) else {
                self.translations.give_up();
                break;
            };
            if !self.may_sprint() || self.board.has_polled_tube {
                break;
            }
            let (now, limit) = (self.board.now, self.sprint_limit(latest));
            match exit {
                _ if self.board.is_rearranged => {}
                Exit::Refused => break,
                Exit::OutOfTime if now + WORTH_REENTERING < limit => {}
                Exit::OutOfTime if finish == Finish::Nearby && limit == latest => return true,
                Exit::OutOfTime => {
                    if now + SHORTEST_SPRINT < limit {
                        self.sprint::<P, M>(limit, Pace::Free);
                    }
                    break;
                }
                Exit::Untranslated => {
                    let is_hot = self.sprint::<P, M>(limit, Pace::CountingJumps);
                    (self.translations.ledger).note_counting(self.board.now - now);
                    if !is_hot {
                        break;
                    }
                }
            }
        }
        self.board.now >= latest
    }

    /// None if executable memory is refused.
    #[inline]
    fn enter<M: MemoryMap>(&mut self, latest: Cycles) -> Option<Exit> {
        let Self {
            cpu, board, watch, ..
        } = self;
        let recompiler = self.translations.ready::<M>(board, watch)?;
        let (start, limit) = (board.now, latest.min(board.deadline.saturating_sub(MARGIN)));
        let mut allowance = Allowance {
            cycles_left: (limit - start).0.min(LONGEST_RUN as u64) as i64,
            is_irq_waiting: board.irq_line,
        };
        board.is_rearranged = false;
        let mut wiring = Wiring::<M> {
            is_watching: watch.reads.are_watched() || watch.glimpses.is_wanted.is_some(),
            board,
            watch,
            limit: start + Cycles(allowance.cycles_left as u64),
            accesses: 0,
            map: PhantomData,
        };
        let exit = recompiler.run(cpu, &mut wiring, &mut allowance);
        let now = Cycles(wiring.limit.0.wrapping_add_signed(-allowance.cycles_left));
        wiring.board.now = now;
        let translating = recompiler.take_effort();
        (self.translations.ledger).note_recompiled(now - start, wiring.accesses, translating);
        self.translations.time_run += now - start;
        exit
    }
}
