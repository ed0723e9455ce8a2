//! Keeps the translations, and decides when to make and drop them.

use crate::cache::Cache;
use crate::decode::Source;
use crate::history::History;
use crate::lookout::TRANSLATED;
use crate::region::Region;
use crate::timing::{Timed, time_opcodes};
use crate::x64::{self, Gateway, Reason, Tables};
use crate::{Allowance, CACHE_BYTES, Exit, Guard, Host, LONGEST_RUN, Layout, Lookout, Mapping};
use scops_cpu::{Cpu, Variant, flag};
use std::cell::Cell;
use std::io;
use std::ops::Range;

/// Whether this build has a back end. If so, executable memory may still be refused.
pub const IS_AVAILABLE: bool = true;
const MOST_STOPS: usize = 32;
/// What translating takes, in the time that an interpreter spends on a cycle.
const EFFORT_PER_REGION: u64 = 12_000;
const EFFORT_PER_BYTE: u64 = 250;

/// What is kept of a region once it has been translated.
#[derive(Default)]
struct Translation {
    /// Where its blocks start in the array.
    entries: Vec<usize>,
    addresses: Range<u32>,
    relied_on: Vec<(u32, u8)>,
}

/// The translations of one machine's code.
pub struct Recompiler {
    layout: Layout,
    opcodes: [Timed; 256],
    hot: u8,
    gateway: Gateway,
    cache: Cache,
    /// For each place in the array: zero, the way out, or the code in `cache` for a block.
    entries: Vec<usize>,
    history: History,
    translations: Vec<Translation>,
    /// For each page of the array, the translations that have relied on it.
    by_page: Vec<Vec<usize>>,
    guarded: [Range<usize>; 2],
    stops: Vec<u16>,
    effort: u64,
}

impl Recompiler {
    /// Code is translated when it has been arrived at `hot` times. Gives `None` if executable memory
    /// is refused.
    ///
    /// # Panics
    ///
    /// Unless the array has from 64K to 1G bytes.
    pub fn new(variant: Variant, layout: Layout, hot: u8) -> Option<Self> {
        assert!((0x1_0000..1 << 30).contains(&layout.size));
        Some(Self {
            opcodes: time_opcodes(variant),
            hot,
            gateway: Gateway::new().ok()?,
            cache: Cache::default(),
            entries: vec![0; layout.size],
            history: History::new(layout.size),
            translations: Vec::new(),
            by_page: vec![Vec::new(); layout.size.div_ceil(0x100)],
            guarded: [0..0, 0..0],
            stops: Vec::new(),
            effort: 0,
            layout,
        })
    }

    /// Runs translated code for as long as it can. No interrupt may be pending. Gives `None` once
    /// executable memory is refused.
    ///
    /// # Panics
    ///
    /// If the host's array is shorter than the layout says, or the allowance is over [`LONGEST_RUN`].
    #[inline]
    pub fn run(
        &mut self,
        cpu: &mut Cpu,
        host: &mut impl Host,
        allowance: &mut Allowance,
    ) -> Option<Exit> {
        assert!(allowance.cycles_left <= LONGEST_RUN);
        if cpu.status() & flag::DECIMAL != 0 {
            return Some(Exit::Untranslated);
        }
        loop {
            if allowance.cycles_left < 0 {
                return Some(Exit::OutOfTime);
            }
            let Some(index) = self.locate(cpu.pc) else {
                return Some(Exit::Refused);
            };
            if !self.gateway.is_code(self.entries[index]) {
                if !self.lookout(true).arrive(index) {
                    return Some(Exit::Untranslated);
                }
                if !self.translate(cpu.pc, host.memory()).ok()? {
                    return Some(Exit::Refused);
                }
            }
            let tables = Tables {
                entries: &self.entries,
                care: &self.history.care,
            };
            // SAFETY: the entry is a block's, and each block's entry leads into `cache`, which is
            // executable: `clear` takes them back whenever it loses code. All of that code was made for
            // this gateway and for the size of these tables.
            #[allow(unsafe_code)]
            match unsafe { self.gateway.run(tables, index, cpu, host, allowance) } {
                Reason::Untranslated => {}
                Reason::OutOfTime => return Some(Exit::OutOfTime),
                Reason::Refused => return Some(Exit::Refused),
                Reason::NewOpcode => {
                    let at = self.locate(cpu.pc);
                    self.drop_where(|it| at.is_some_and(|at| it.entries.contains(&at)));
                }
            }
        }
    }

    /// Says how memory is paged from now on.
    #[inline]
    pub fn map(&mut self, mapping: Mapping) {
        self.gateway.map(mapping);
    }

    /// Moves a guard to these places in the array.
    #[inline]
    pub fn guard(&mut self, guard: Guard, places: Range<usize>) {
        let (old, bit) = (&mut self.guarded[guard as usize], 2 << guard as u8);
        if *old != places {
            let care = &mut self.history.care;
            let old = std::mem::replace(old, places.clone());
            (care.get_mut(old).into_iter().flatten()).for_each(|care| *care &= !bit);
            (care.iter_mut().take(places.end).skip(places.start)).for_each(|care| *care |= bit);
        }
    }

    /// Has the instruction at this address refused, in every bank. Only the last few addresses given
    /// are sure to be kept.
    pub fn stop_at(&mut self, address: u16) {
        if let Some(place) = self.stops.iter().position(|&stop| stop == address) {
            self.stops.remove(place);
        } else {
            self.drop_where(|it| it.addresses.contains(&address.into()));
        }
        self.stops.insert(0, address);
        self.stops.truncate(MOST_STOPS);
    }

    /// Must be told of each write by an instruction that was not translated, unless its
    /// [`Lookout`] shows that there is no need.
    #[inline]
    pub fn note_write(&mut self, index: usize) {
        if index < self.layout.size && self.history.note_write(index) {
            self.drop_users_of(index);
        }
    }

    /// Must be called after the array has been changed in any other way.
    pub fn note_edits(&mut self, memory: &[u8]) {
        let differs = |&(index, byte): &(u32, u8)| memory.get(index as usize) != Some(&byte);
        self.drop_where(|it| it.relied_on.iter().any(differs));
    }

    /// How much executable memory its translations take.
    pub fn cached_bytes(&self) -> usize {
        self.cache.bytes()
    }

    /// How long translating has taken since this was last asked, reckoned in interpreted cycles.
    pub fn take_effort(&mut self) -> u64 {
        std::mem::take(&mut self.effort)
    }

    #[inline]
    pub fn lookout(&mut self, counts_jumps: bool) -> Lookout<'_> {
        let heat = Cell::from_mut(&mut self.history.heat[..]).as_slice_of_cells();
        Lookout {
            care: &self.history.care,
            heat: if counts_jumps { heat } else { &[] },
            hot: self.hot,
        }
    }

    #[inline]
    fn locate(&self, address: u16) -> Option<usize> {
        let offset = self.gateway.mapping().views[0].reads[usize::from(address >> 12)];
        Some(offset.wrapping_add(address.into()) as usize).filter(|&it| it < self.layout.size)
    }

    /// Says whether there is now a block at `entry`.
    #[inline(never)]
    fn translate(&mut self, entry: u16, memory: &[u8]) -> io::Result<bool> {
        if self.cached_bytes() >= CACHE_BYTES {
            self.clear();
        }
        let mut windows = self.layout.windows.iter();
        let Some(window) = windows.find(|window| window.addresses.contains(&entry.into())) else {
            return Ok(false);
        };
        let mut source = Source {
            memory,
            layout: &self.layout,
            mapping: self.gateway.mapping(),
            window,
            opcodes: &self.opcodes,
            stops: &self.stops,
            history: &mut self.history,
        };
        let Region { blocks, relied_on } = Region::gather(&mut source, entry, |index| {
            self.gateway.is_code(self.entries[index])
        });
        let (Some(first), Some(last)) = (blocks.first(), blocks.last()) else {
            return Ok(false);
        };
        let ends = (blocks.iter().flat_map(|block| block.instructions.last())).map(|it| it.next());
        let addresses = first.address.into()..u32::from(ends.fold(last.address, u16::max)) + 1;
        let code = x64::translate(&blocks, &source)?;
        let start = self.cache.add(&code.bytes).inspect_err(|_| self.clear())?;

        self.effort +=
            EFFORT_PER_REGION + EFFORT_PER_BYTE * (relied_on.len() + blocks.len()) as u64;
        for index in code.links {
            if self.entries[index] == 0 {
                self.entries[index] = self.gateway.way_out();
            }
        }
        for &(index, offset) in &code.entries {
            (self.entries[index], self.history.heat[index]) = (start + offset, u8::MAX);
        }
        for &(index, _) in &relied_on {
            self.history.care[index as usize] |= TRANSLATED;
            let users = &mut self.by_page[index as usize >> 8];
            if users.last() != Some(&self.translations.len()) {
                users.push(self.translations.len());
            }
        }
        self.translations.push(Translation {
            entries: code.entries.iter().map(|&(index, _)| index).collect(),
            addresses,
            relied_on,
        });
        Ok(true)
    }

    #[inline(never)]
    fn drop_users_of(&mut self, index: usize) {
        let mut users = std::mem::take(&mut self.by_page[index >> 8]);
        users.retain(|&number| {
            let relied_on = &self.translations[number].relied_on;
            if relied_on.iter().any(|&(place, _)| place as usize == index) {
                self.drop_translation(number);
            }
            !self.translations[number].entries.is_empty()
        });
        self.by_page[index >> 8] = users;
    }

    fn drop_where(&mut self, is_stale: impl Fn(&Translation) -> bool) {
        for number in 0..self.translations.len() {
            if is_stale(&self.translations[number]) {
                self.drop_translation(number);
            }
        }
    }

    /// Its code stays in the cache, but nothing leads there. Its places must grow hot again.
    fn drop_translation(&mut self, number: usize) {
        for index in std::mem::take(&mut self.translations[number]).entries {
            (self.entries[index], self.history.heat[index]) = (self.gateway.way_out(), 1);
        }
    }

    fn clear(&mut self) {
        self.drop_where(|_| true);
        self.translations.clear();
        self.by_page.iter_mut().for_each(Vec::clear);
        self.history.forget_opcodes();
        self.cache = Cache::default();
    }
}
