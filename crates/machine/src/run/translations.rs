//! A machine's recompiler, kept in step with its paging and with what is being watched.

use super::is_only_65c12;
use super::ledger::Ledger;
use super::watch::Watch;
use crate::board::Board;
use crate::board::memory::{Memory, MemoryMap, Paging, SIZE};
use crate::{Cycles, Engine, Variant};
use scops_jit::{Guard, IS_AVAILABLE, Layout, Lookout, Recompiler, Window};

/// How many arrivals make code worth translating.
const HOT: u8 = 64;
const VDU_DRIVER: u16 = 0xC000;

pub struct Translations {
    /// This becomes `Interpret` if executable memory is refused.
    engine: Engine,
    fitted: Option<Box<Fitted>>,
    pub ledger: Ledger,
    pub time_run: Cycles,
}

/// A recompiler, and what it was last told.
struct Fitted {
    recompiler: Recompiler,
    watches_roms: bool,
    paging: Option<Paging>,
    stops: [u32; 3],
    has_missed_edits: bool,
}

/// Translations are no part of a machine's state, so a copy starts without any.
impl Clone for Translations {
    fn clone(&self) -> Self {
        Self::new(self.engine)
    }
}

impl Translations {
    pub fn new(engine: Engine) -> Self {
        Self {
            engine,
            fitted: None,
            ledger: Ledger::default(),
            time_run: Cycles::ZERO,
        }
    }

    #[inline]
    pub fn are_wanted(&self) -> bool {
        IS_AVAILABLE
            && match self.engine {
                Engine::Auto => self.ledger.is_paying(),
                Engine::Interpret => false,
                Engine::Recompile(_) => true,
            }
    }

    pub fn give_up(&mut self) {
        (self.engine, self.fitted) = (Engine::Interpret, None);
    }

    #[inline]
    fn fitted(&mut self) -> Option<&mut Fitted> {
        self.fitted.as_deref_mut().filter(|_| IS_AVAILABLE)
    }

    #[inline]
    pub fn note_write(&mut self, index: usize) {
        if let Some(fitted) = self.fitted() {
            fitted.recompiler.note_write(index);
        }
    }

    /// Call this when memory or paging has been changed other than by an instruction.
    pub fn note_edits(&mut self) {
        if let Some(fitted) = self.fitted() {
            (fitted.has_missed_edits, fitted.paging) = (true, None);
        }
    }

    #[inline]
    pub fn lookout(&mut self, counts_jumps: bool) -> Lookout<'_> {
        (self.fitted()).map_or_else(Lookout::default, |it| it.recompiler.lookout(counts_jumps))
    }

    /// The recompiler, ready to run. None if executable memory is refused.
    #[inline]
    pub fn ready<M: MemoryMap>(&mut self, board: &Board, watch: &Watch) -> Option<&mut Recompiler> {
        let watches_roms = watch.reads.watches_roms;
        if self
            .fitted()
            .is_none_or(|it| it.watches_roms != watches_roms)
        {
            self.fit::<M>(board.model.processor(), watches_roms);
        }
        let (fitted, memory) = (self.fitted()?, &board.memory);
        let recompiler = &mut fitted.recompiler;
        if fitted.paging.replace(memory.paging()) != Some(memory.paging()) {
            recompiler.map(memory.mapping());
            if std::mem::take(&mut fitted.has_missed_edits) {
                recompiler.note_edits(&memory.bytes[..]);
            }
        }
        let stops = watch.addresses(memory);
        if std::mem::replace(&mut fitted.stops, stops) != stops {
            (stops.into_iter().flat_map(u16::try_from)).for_each(|stop| recompiler.stop_at(stop));
        }
        recompiler.guard(Guard::Screen, board.exposed.clone());
        recompiler.guard(Guard::Vectors, watch.guarded.clone());
        Some(recompiler)
    }

    #[cold]
    fn fit<M: MemoryMap>(&mut self, processor: Variant, watches_roms: bool) {
        let hot = match self.engine {
            Engine::Recompile(hot) => hot,
            _ => HOT,
        };
        let layout = layout::<M>(processor, watches_roms);
        self.fitted = Recompiler::new(processor, layout, hot).map(|recompiler| {
            Box::new(Fitted {
                recompiler,
                watches_roms,
                paging: None,
                stops: [u32::MAX; 3],
                has_missed_edits: false,
            })
        });
    }
}

fn layout<M: MemoryMap>(processor: Variant, watches_roms: bool) -> Layout {
    let window = |start: u32, end: u32, is_fixed: bool| {
        let from = start as u16;
        let [watched_calls, watched_jumps] = Watch::stray_targets(from);
        Window {
            addresses: start..end,
            is_fixed,
            view: usize::from(M::HAS_SHADOW_SCREEN && from == VDU_DRIVER),
            readable_end: match watches_roms {
                true => Memory::start_of_roms_above(from),
                false => SIZE,
            },
            watched_calls,
            watched_jumps,
        }
    };
    let regions = M::REGIONS.windows(2);
    Layout {
        size: SIZE,
        windows: regions
            .map(|region| window(region[0], region[1], M::FIXED_REGIONS.contains(&region[0])))
            .chain([window(0xFF00, 0x1_0000, true)])
            .collect(),
        devices: 0xFC00..0xFF00,
        is_watched: match processor {
            Variant::Nmos6502 => is_only_65c12,
            Variant::Cmos65C12 => |_| false,
        },
    }
}
