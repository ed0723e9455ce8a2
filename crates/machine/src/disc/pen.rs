//! Writing bytes and marks on a track.

use super::Track;
use super::coding::{
    Density, INDEX_CLOCKS, INDEX_MARK, INDEX_SYNC_CELLS, MARK_CLOCKS, SYNC_CELLS, fm_cells,
};

pub struct Pen<'a> {
    pub track: &'a mut Track,
    pub density: Density,
    /// Where the next byte goes. It counts on past the index hole.
    pub cell: usize,
}

impl<'a> Pen<'a> {
    pub fn at(track: &'a mut Track, density: Density, cell: usize) -> Self {
        Self {
            track,
            density,
            cell,
        }
    }

    /// Moves to so many bytes past the index hole.
    pub fn go_to(&mut self, byte: usize) -> &mut Self {
        self.cell = byte * self.density.cells_per_byte();
        self
    }

    /// Records one byte's worth of cells.
    pub fn cells(&mut self, cells: u32) {
        let count = self.density.cells_per_byte();
        self.track.put(self.cell, cells, count);
        self.cell += count;
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        let count = bytes.len() * self.density.cells_per_byte();
        if self.density == Density::Single
            && count > 0
            && let Some(eights) = self.track.eights(self.cell, count)
        {
            for (place, &byte) in eights.chunks_exact_mut(4).zip(bytes) {
                place.copy_from_slice(&fm_cells(byte, 0xFF).to_be_bytes());
            }
            self.cell += count;
            return;
        }
        let mut follows_one = self.track.cell(self.cell + self.track.ring() - 1);
        for &byte in bytes {
            self.cells(self.density.encode(byte, follows_one));
            follows_one = byte & 1 != 0;
        }
    }

    /// Fills the gap up to so many bytes past the index hole.
    pub fn gap_to(&mut self, byte: usize) {
        let count = byte.saturating_sub(self.cell / self.density.cells_per_byte());
        self.bytes(&vec![self.density.gap_byte(); count]);
    }

    /// Records a mark here, and what leads up to it in the cells before.
    pub fn mark(&mut self, mark: u8) {
        let (zeros, syncs) = self.density.lead_in();
        let (here, is_index) = (self.cell, mark == INDEX_MARK);
        self.cell += self.track.ring() - (zeros + syncs) * self.density.cells_per_byte();
        self.bytes(&[0; 12][..zeros]);
        (0..syncs).for_each(|_| {
            self.cells(if is_index {
                INDEX_SYNC_CELLS
            } else {
                SYNC_CELLS
            })
        });
        self.cell = here;
        match self.density {
            Density::Single => self.cells(fm_cells(
                mark,
                if is_index { INDEX_CLOCKS } else { MARK_CLOCKS },
            )),
            Density::Double => self.bytes(&[mark]),
        }
    }

    /// Ends a field of these bytes with their CRC, and the first byte of the gap.
    pub fn seal(&mut self, mark: u8, bytes: &[u8]) {
        let [high, low] = self.density.crc(mark, bytes).to_be_bytes();
        self.bytes(&[high, low, self.density.gap_byte()]);
    }

    pub fn field(&mut self, mark: u8, bytes: &[u8]) {
        self.mark(mark);
        self.bytes(bytes);
        self.seal(mark, bytes);
    }
}
