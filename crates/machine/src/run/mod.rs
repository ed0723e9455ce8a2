//! Running the processor: exact steps near events and hardware, sprints or recompiled code between
//! them, and leaps over loops that only wait.

mod glimpse;
mod idle_loop;
mod ledger;
mod marks;
mod reads;
mod recompiled;
mod sprint;
mod translations;
pub mod watch;

use crate::board::Board;
use crate::board::memory::MemoryMap;
use crate::{Cycles, Engine};
pub use glimpse::{Glimpse, is_only_65c12};
pub use marks::{MarkWatch, Marks};
pub use reads::{KeyRead, RomRead};
use recompiled::Finish;
use scops_cpu::{Bus, Cpu, Processor};
pub use sprint::{LONGEST_CHAIN, rarely};
pub use translations::Translations;
pub use watch::{Call, StrayCall, Vector, VectorTable, Watch};

/// More than the longest instruction on plain memory.
const SPRINT_MARGIN: Cycles = Cycles(9);
/// For any less, steps are as quick.
const SHORTEST_SPRINT: Cycles = Cycles(6);

#[derive(Clone)]
pub struct Runner {
    pub cpu: Cpu,
    pub board: Board,
    pub watch: Watch,
    pub probe: idle_loop::Schedule,
    pub translations: Translations,
}

impl Runner {
    pub fn new(board: Board, engine: Engine) -> Self {
        Self {
            cpu: Cpu::default(),
            board,
            watch: Watch::default(),
            probe: idle_loop::Schedule::default(),
            translations: Translations::new(engine),
        }
    }

    /// Runs to the first instruction boundary at or after `end`.
    pub fn run_until<P: Processor, M: MemoryMap>(&mut self, end: Cycles) {
        self.translations.ledger.expect_to_run_to(end);
        while self.board.now < end {
            if self.may_sprint() {
                let latest = end.saturating_sub(SPRINT_MARGIN);
                let (now, limit, due) = (self.board.now, self.sprint_limit(latest), self.probe.due);
                let is_look_worthwhile = now.max(due) + idle_loop::WORTHWHILE < limit;
                // No sprint can poll the Tube, so there a leap is always worth trying.
                if self.board.has_polled_tube || is_look_worthwhile && now >= due {
                    self.leap_idle_loop::<P, M>(limit);
                    continue;
                }
                if is_look_worthwhile {
                    // A look may start wherever is handy.
                    if self.run_plainly::<P, M>(due, Finish::Nearby) {
                        self.probe.due = self.board.now;
                        continue;
                    }
                } else if now + SHORTEST_SPRINT < limit {
                    self.run_plainly::<P, M>(latest, Finish::Exactly);
                }
            }
            self.step::<P, M>();
        }
        self.board.catch_up_tube(self.board.now);
    }

    #[inline]
    fn sprint_limit(&self, latest: Cycles) -> Cycles {
        latest.min(self.board.deadline.saturating_sub(SPRINT_MARGIN))
    }

    fn may_sprint(&self) -> bool {
        let Self { cpu, board, .. } = self;
        let interrupt_is_near =
            cpu.interrupt_pending() || board.nmi() || (board.irq_line && !cpu.irq_disabled());
        let low_pages_are_displayed = !board.exposed.is_empty() && board.exposed.start < 0x200;
        !(interrupt_is_near || low_pages_are_displayed || cpu.jammed())
    }

    /// Runs one instruction, or one entry to an interrupt, on the full bus.
    #[inline(never)]
    pub fn step<P: Processor, M: MemoryMap>(&mut self) {
        let Self {
            cpu, board, watch, ..
        } = self;
        let from = cpu.pc;
        board.instruction_began = board.now;
        // A jump has just fetched this, and only a jump can lead to an empty socket.
        board.last_byte = (from >> 8) as u8;
        let runs_instruction = !cpu.interrupt_pending();
        if let Some(marks) = &mut watch.marks {
            marks.look(cpu, board);
        }
        if runs_instruction {
            if M::HAS_SHADOW_SCREEN {
                board.memory.follow_program_counter(from);
            }
            watch.arrive(cpu, board);
            watch.glimpses.look(from, board);
        }
        let Ok(()) = cpu.step_as::<P, _>(board);
        (self.translations).note_write(std::mem::take(&mut board.last_stored));
        if let Some(marks) = &mut watch.marks {
            marks.look(cpu, board);
        }
        if runs_instruction {
            watch.note_jump(from, cpu.pc, &board.memory);
            if watch.reads.are_watched() {
                watch.reads.note(from, cpu.s, board);
            }
        }
    }
}
