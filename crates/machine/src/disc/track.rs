//! A track: a ring of cells, which takes one revolution to pass however many there are.

use super::coding::{Density, ID_MARK, MARK_CLOCKS, SYNC_CELLS, fm_cells, is_data_mark};
use super::sectors::{self, Sector};
use super::surface::REVOLUTION;
use crate::Cycles;
use std::sync::OnceLock;

/// An address mark, as a controller could find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// Where its byte starts.
    pub cell: usize,
    pub byte: u8,
    /// How many zero bits lead straight up to an FM mark, counted as far as 16, which MFM's count as.
    pub sync_bits: u8,
}

/// One side's track, from the index hole round. The default is unformatted.
#[derive(Clone, Debug, Default)]
pub struct Track {
    /// Eight to a byte, the first at the top.
    cells: Vec<u8>,
    count: usize,
    /// What has been found in the cells, in each density.
    marks: [OnceLock<Vec<Mark>>; 2],
    sectors: [OnceLock<Vec<Sector>>; 2],
}

impl PartialEq for Track {
    fn eq(&self, other: &Self) -> bool {
        (self.count, &self.cells) == (other.count, &other.cells)
    }
}

impl Eq for Track {}

impl Track {
    /// As a drive writes them, at two microseconds each.
    pub const USUAL_CELLS: usize = 100_000;
    /// No drive could follow a track with fewer or more.
    pub const CELL_LIMITS: [usize; 2] = [75_000, 1 << 18];

    /// The first `count` cells of these, eight to a byte and the first at the top. A track that is
    /// too short is blank for the rest of a usual revolution, and one that is too long is cut.
    pub fn from_cells(mut cells: Vec<u8>, count: usize) -> Self {
        let [fewest, most] = Self::CELL_LIMITS;
        let count = count.min(most).min(cells.len() * 8);
        cells.truncate(count.div_ceil(8));
        if let Some(last) = cells.get_mut(count / 8) {
            *last &= !(0xFF >> (count % 8));
        }
        let mut track = Self::default();
        if cells.iter().any(|&eight| eight != 0) {
            (track.cells, track.count) = (cells, count);
            if count < fewest {
                track.make_usual_length();
            }
        }
        track
    }

    /// Eight to a byte, the first at the top.
    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// None if it is unformatted.
    pub fn cell_count(&self) -> usize {
        self.count
    }

    /// In the order in which they pass the head.
    pub fn sectors(&self, density: Density) -> &[Sector] {
        self.sectors[density as usize].get_or_init(|| sectors::find(self, density))
    }

    pub(super) fn ring(&self) -> usize {
        if self.count == 0 {
            Self::USUAL_CELLS
        } else {
            self.count
        }
    }

    /// How long so many cells take to pass.
    pub(super) fn time_of(&self, cells: usize) -> Cycles {
        Cycles(REVOLUTION.count() * cells as u64 / self.ring() as u64)
    }

    /// The cells from one place on to the next time that another passes.
    pub(super) fn distance(&self, from: usize, to: usize) -> usize {
        let ring = self.ring();
        (to % ring + ring - from % ring) % ring
    }

    /// The 64 cells from one on, with the first at the top.
    fn window(&self, cell: usize) -> u64 {
        if self.count == 0 {
            return 0;
        }
        let cell = cell % self.count;
        match self.cells[cell / 8..].split_first_chunk() {
            Some((first, [next, ..])) if cell + 64 <= self.count => {
                u64::from_be_bytes(*first) << (cell % 8) | u64::from(*next) << (cell % 8) >> 8
            }
            _ => (cell..cell + 64).fold(0, |window, at| window << 1 | u64::from(self.cell(at))),
        }
    }

    pub(super) fn cell(&self, at: usize) -> bool {
        let at = at % self.ring();
        self.cells
            .get(at / 8)
            .is_some_and(|eight| eight << (at % 8) & 0x80 != 0)
    }

    /// The 32 cells from one on, and which of them lie in a stretch of eight or more with no pulse.
    /// There a drive turns up its gain until it hears noise: these are the weak bits.
    fn cells_and_weakness(&self, cell: usize) -> (u32, u32) {
        let around = self.window(cell + self.ring() - 16);
        let starts = [1, 2, 4]
            .into_iter()
            .fold(!around, |run, by| run & run << by);
        let weak = [1, 2, 4]
            .into_iter()
            .fold(starts, |run, by| run | run >> by);
        ((around >> 16) as u32, (weak >> 16) as u32)
    }

    /// Whether any of so many cells, from one on, may read differently each time.
    pub fn is_weak(&self, cell: usize, count: usize) -> bool {
        let is_weak = |at: usize| {
            self.cells_and_weakness(cell + at).1 >> 32_usize.saturating_sub(count - at) != 0
        };
        (0..count).step_by(32).any(is_weak)
    }

    /// The bytes from a cell on. Weak bits are drawn from the seed, or with none are zero.
    pub(super) fn read(
        &self,
        density: Density,
        cell: usize,
        count: usize,
        seed: Option<Cycles>,
    ) -> Vec<u8> {
        let byte = |index| {
            let at = cell + index * density.cells_per_byte();
            let (cells, weak) = self.cells_and_weakness(at);
            let noise = seed
                .filter(|_| weak != 0)
                .map_or(0, |seed| noise(seed.count() ^ (at as u64) << 40));
            density.decode(cells | weak & noise)
        };
        (0..count).map(byte).collect()
    }

    /// In order from the index hole.
    pub(super) fn marks(&self, density: Density) -> &[Mark] {
        self.marks[density as usize].get_or_init(|| {
            let mut marks: Vec<_> = match density {
                Density::Single => self
                    .places_of(FM_MARK, FM_MARK_MASK)
                    .filter_map(|cell| self.fm_mark(cell))
                    .collect(),
                Density::Double => self
                    .places_of(TWO_SYNCS, !0)
                    .filter_map(|cell| self.mfm_mark(cell))
                    .collect(),
            };
            marks.retain(|mark| mark.byte == ID_MARK || is_data_mark(mark.byte));
            marks.sort_by_key(|mark| mark.cell);
            marks
        })
    }

    /// Where 32 cells match a pattern. Tries 32 places at once.
    fn places_of(&self, pattern: u32, mask: u32) -> impl Iterator<Item = usize> {
        (0..self.count).step_by(32).flat_map(move |start| {
            let (window, mut places) = (self.window(start), u32::MAX);
            for offset in (0..32).filter(|offset| mask << offset >> 31 != 0) {
                let cells = (window << offset >> 32) as u32;
                places &= if pattern << offset >> 31 == 0 {
                    !cells
                } else {
                    cells
                };
                if places == 0 {
                    break;
                }
            }
            let tried = if places == 0 {
                0
            } else {
                32.min(self.count - start)
            };
            (0..tried)
                .filter(move |place| places << place >> 31 != 0)
                .map(move |place| start + place)
        })
    }

    fn fm_mark(&self, cell: usize) -> Option<Mark> {
        let cells = (self.window(cell) >> 32) as u32;
        let byte = Density::Single.decode(cells);
        let zeros = u64::from(fm_cells(0, 0xFF)) * 0x1_0000_0001;
        let sync_cells = (self.window(cell + self.count - 64) ^ zeros).trailing_zeros();
        let sync_bits = (sync_cells / 4) as u8;
        (cells == fm_cells(byte, MARK_CLOCKS)).then_some(Mark {
            cell,
            byte,
            sync_bits,
        })
    }

    fn mfm_mark(&self, first_sync: usize) -> Option<Mark> {
        let cells = self.window(first_sync) as u32;
        (cells >> 16 == SYNC_CELLS).then(|| Mark {
            cell: (first_sync + 48) % self.count,
            byte: Density::Double.decode(cells << 16),
            sync_bits: 16,
        })
    }

    /// Laying down a whole track leaves it as long as the drive makes it.
    pub(super) fn make_usual_length(&mut self) {
        self.count = Self::USUAL_CELLS;
        self.cells.resize(self.count / 8, 0);
        self.forget();
    }

    fn forget(&mut self) {
        (self.marks, self.sectors) = Default::default();
    }

    /// Records the low `count` of some cells.
    pub(super) fn put(&mut self, cell: usize, cells: u32, count: usize) {
        if let Some(eights) = self.eights(cell, count) {
            return eights.copy_from_slice(&cells.to_be_bytes()[4 - count / 8..]);
        }
        for offset in 0..count {
            let at = (cell + offset) % self.count;
            let (eight, bit) = (&mut self.cells[at / 8], 0x80 >> (at % 8));
            *eight = if cells >> (count - 1 - offset) & 1 == 0 {
                *eight & !bit
            } else {
                *eight | bit
            };
        }
    }

    /// Cells that are about to be written, eight to a byte, if they lie that way and do not pass the
    /// index.
    pub(super) fn eights(&mut self, cell: usize, count: usize) -> Option<&mut [u8]> {
        if self.count == 0 {
            self.make_usual_length();
        }
        if self.marks.iter().any(|marks| marks.get().is_some()) {
            self.forget();
        }
        let cell = cell % self.count;
        (cell.is_multiple_of(8) && cell + count <= self.count)
            .then(|| &mut self.cells[cell / 8..][..count / 8])
    }
}

/// What the marks &F8 to &FE have in common.
const FM_MARK: u32 = 0x5511_1444;
const FM_MARK_MASK: u32 = 0xFFFF_FEEE;
const TWO_SYNCS: u32 = SYNC_CELLS << 16 | SYNC_CELLS;

fn noise(seed: u64) -> u32 {
    let mix = |bits: u64, _| (bits ^ bits >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let bits = (0..3).fold(seed | 1 << 63, mix);
    // A quarter of the cells get a pulse, so that about half of FM's windows have one.
    (bits & bits >> 32) as u32
}
