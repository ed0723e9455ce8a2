//! RAM, ROM and paging. Everything lies in one array, reached through a table of pages.

use crate::video::address::SHADOW_OFFSET;
use crate::{Config, Model, ROM_BYTES};
use scops_jit::{Mapping, View};
use std::ops::Range;

/// With room to see 64K from the start of any page.
pub const SIZE: usize = NOWHERE + 0x1_0002;
pub const MAIN_RAM_BYTES: usize = 0x8000;
/// The Master's 4K of private RAM lies under its 20K of shadow screen, and its 8K for filing systems
/// above. Nothing lies lower in the array than its own address.
const PRIVATE_RAM: usize = SHADOW_OFFSET;
const FILING_RAM: usize = 0x1_0000;
const SIDEWAYS: usize = FILING_RAM + 0x2000;
const OS: usize = SIDEWAYS + 16 * ROM_BYTES;
/// Writes to ROM land here.
const NOWHERE: usize = OS + ROM_BYTES;
const RAM_SLOTS: Range<usize> = 4..8;

/// RAM that no board pages, and that the processor reaches only by whole addresses.
pub const FIXED_RAM: Range<u16> = 0x0200..0x3000;

/// A board's paging, as a type, so that the code for each carries none of the other's.
pub trait MemoryMap: 'static {
    /// Where the stretches of addresses that are each mapped as one begin and end.
    const REGIONS: &[u32];
    /// Where those of them begin that paging leaves alone.
    const FIXED_REGIONS: &[u32];
    /// Whether the screen that an instruction sees can depend on where it was fetched from.
    const HAS_SHADOW_SCREEN: bool;
}

pub enum ModelBMap {}
pub enum MasterMap {}

impl MemoryMap for ModelBMap {
    const REGIONS: &[u32] = &[0, 0x8000, 0xC000, 0xFC00];
    const FIXED_REGIONS: &[u32] = &[0, 0xC000];
    const HAS_SHADOW_SCREEN: bool = false;
}

impl MemoryMap for MasterMap {
    const REGIONS: &[u32] = &[0, 0x3000, 0x8000, 0x9000, 0xC000, 0xE000, 0xFC00];
    const FIXED_REGIONS: &[u32] = &[0, 0xE000];
    const HAS_SHADOW_SCREEN: bool = true;
}

const PRIVATE_RAM_IN: u8 = 0x80;
/// Bits of the Master's ACCCON.
pub mod access {
    pub const DISPLAY_SHADOW: u8 = 0x01;
    pub const DRIVER_USES_SHADOW: u8 = 0x02;
    pub const OTHERS_USE_SHADOW: u8 = 0x04;
    pub const FILING_RAM_IN: u8 = 0x08;
    pub const INTERNAL_TUBE: u8 = 0x10;
    pub const READ_ROM_UNDER_IO: u8 = 0x40;
    pub const INTERRUPT: u8 = 0x80;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Paging {
    pub rom_select: u8,
    pub access_control: u8,
}

/// For each page, what to add to an address to find it in the array. Pages that need care lead far
/// outside the array, so that one check of the bounds also finds them: the hardware's, for reads
/// those of an empty socket, and for writes those of watched vectors.
#[derive(Clone)]
pub struct PageTable([u32; 256]);

const NEEDS_CARE: u32 = 1 << 30;

impl PageTable {
    fn new(top: usize) -> Self {
        let mut table = Self([0; 256]);
        table.map(0xC000..0x1_0000, top);
        table.0[0xFC..0xFF]
            .iter_mut()
            .for_each(|offset| *offset += NEEDS_CARE);
        table
    }

    /// A copy in which the pages of these addresses need care too.
    pub fn with_care(&self, addresses: &[u16]) -> Self {
        let mut copy = self.clone();
        for address in addresses {
            copy.0[usize::from(address >> 8)] |= NEEDS_CARE;
        }
        copy
    }

    /// Past the end of the array for a page that needs care.
    #[inline(always)]
    pub fn locate_plain(&self, address: u16) -> usize {
        self.0[usize::from(address >> 8)].wrapping_add(address.into()) as usize
    }

    /// For the hardware's pages, this finds the ROM that lies under them.
    #[inline(always)]
    pub fn locate(&self, address: u16) -> usize {
        Self::without_care(self.locate_plain(address))
    }

    #[inline(always)]
    pub fn without_care(index: usize) -> usize {
        index % NEEDS_CARE as usize
    }

    #[inline(always)]
    fn map(&mut self, addresses: Range<usize>, start: usize) {
        self.0[addresses.start >> 8..addresses.end >> 8]
            .fill((start as u32).wrapping_sub(addresses.start as u32));
    }
}

#[derive(Clone)]
pub struct Memory {
    pub bytes: Box<[u8; SIZE]>,
    pub reads: PageTable,
    pub writes: PageTable,
    model: Model,
    /// A bit for each sideways slot that has neither ROM nor RAM.
    empty_slots: u16,
    paging: Paging,
    in_vdu_driver: bool,
}

impl Memory {
    pub fn new(config: &Config) -> Self {
        let bytes = vec![0; SIZE]
            .try_into()
            .expect("the vector has the array's length");
        let mut memory = Self {
            bytes,
            reads: PageTable::new(OS),
            writes: PageTable::new(NOWHERE),
            model: config.model,
            empty_slots: 0,
            paging: Paging::default(),
            in_vdu_driver: false,
        };
        memory.fit_roms(config);
        memory
    }

    pub fn fit_roms(&mut self, config: &Config) {
        self.empty_slots = 0;
        self.bytes[OS..NOWHERE].copy_from_slice(config.os.bytes());
        for (slot, socket) in self.bytes[SIDEWAYS..OS].chunks_mut(ROM_BYTES).enumerate() {
            match &config.sideways[slot] {
                Some(rom) => socket.copy_from_slice(rom.bytes()),
                None if RAM_SLOTS.contains(&slot) => socket.fill(0xFF),
                None => {
                    self.empty_slots |= 1 << slot;
                    // For looking without reading: what `LDA address` would give.
                    for (page, number) in socket.chunks_mut(0x100).zip(0x80..) {
                        page.fill(number);
                    }
                }
            }
        }
        self.set_paging(self.paging);
    }

    /// Makes writes to the pages of these addresses need care, and to no others of [`FIXED_RAM`].
    pub fn guard(&mut self, addresses: impl Iterator<Item = u16>) {
        self.writes.map(0..FIXED_RAM.end.into(), 0);
        for address in addresses {
            self.writes.0[usize::from(address >> 8)] = NEEDS_CARE;
        }
    }

    pub fn paging(&self) -> Paging {
        self.paging
    }

    pub fn set_paging(&mut self, paging: Paging) {
        self.paging = paging;
        let slot = usize::from(paging.rom_select & 15);
        let socket = SIDEWAYS + slot * ROM_BYTES;
        let care = usize::from(self.empty_slots >> slot & 1) * NEEDS_CARE as usize;
        self.reads.map(0x8000..0xC000, socket + care);
        self.writes.map(
            0x8000..0xC000,
            if RAM_SLOTS.contains(&slot) {
                socket
            } else {
                NOWHERE
            },
        );
        if self.model == Model::Master {
            self.reads.map(0xC000..0xE000, OS);
            self.writes.map(0xC000..0xE000, NOWHERE);
            if paging.rom_select & PRIVATE_RAM_IN != 0 {
                self.map_ram(0x8000..0x9000, PRIVATE_RAM);
            }
            if paging.access_control & access::FILING_RAM_IN != 0 {
                self.map_ram(0xC000..0xE000, FILING_RAM);
            }
            self.map_screen();
        }
    }

    fn map_ram(&mut self, addresses: Range<usize>, start: usize) {
        self.reads.map(addresses.clone(), start);
        self.writes.map(addresses, start);
    }

    fn screen_bank(&self, in_vdu_driver: bool) -> usize {
        let chooser = if in_vdu_driver {
            access::DRIVER_USES_SHADOW
        } else {
            access::OTHERS_USE_SHADOW
        };
        if self.model == Model::Master && self.paging.access_control & chooser != 0 {
            SHADOW_OFFSET
        } else {
            0
        }
    }

    fn map_screen(&mut self) {
        self.map_ram(
            0x3000..0x8000,
            self.screen_bank(self.in_vdu_driver) + 0x3000,
        );
    }

    #[inline]
    fn is_vdu_driver(&self, pc: u16) -> bool {
        pc >> 13 == 6 && self.paging.access_control & access::FILING_RAM_IN == 0
    }

    /// The paging as the recompiler takes it. The second view is the VDU driver's.
    pub fn mapping(&self) -> Mapping {
        let mut views = [View {
            reads: std::array::from_fn(|part| self.reads.0[part << 4]),
            writes: std::array::from_fn(|part| self.writes.0[part << 4]),
        }; 2];
        let mut direct_end = MAIN_RAM_BYTES as u16;
        for (view, in_vdu_driver) in views.iter_mut().zip([false, self.is_vdu_driver(0xC000)]) {
            view.writes[..3].fill(0);
            let bank = self.screen_bank(in_vdu_driver);
            view.reads[3..8].fill(bank as u32);
            view.writes[3..8].fill(bank as u32);
            if bank != 0 {
                direct_end = FIXED_RAM.end;
            }
        }
        Mapping { views, direct_end }
    }

    /// Whether the VDU driver and other code see different screens.
    pub fn driver_has_own_screen(&self) -> bool {
        let [driver, others] = [access::DRIVER_USES_SHADOW, access::OTHERS_USE_SHADOW]
            .map(|bit| self.paging.access_control & bit != 0);
        driver != others
    }

    /// On a Master, which screen an instruction sees depends on where it was fetched from.
    #[inline]
    pub fn follow_program_counter(&mut self, pc: u16) {
        let in_vdu_driver = self.is_vdu_driver(pc);
        if std::mem::replace(&mut self.in_vdu_driver, in_vdu_driver) != in_vdu_driver
            && self.driver_has_own_screen()
        {
            self.map_screen();
        }
    }

    #[inline(always)]
    pub fn read(&self, address: u16) -> u8 {
        self.bytes[self.reads.locate(address)]
    }

    /// `None` for the hardware's pages and for an empty socket.
    #[inline(always)]
    pub fn read_plain(&self, address: u16) -> Option<u8> {
        self.bytes.get(self.reads.locate_plain(address)).copied()
    }

    #[inline]
    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    /// Main RAM and, on a Master, the rest of its internal RAM.
    pub fn internal_ram(&self) -> &[u8] {
        &self.bytes[..self.ram_areas()[0].end]
    }

    /// Where in the array the ROMs that lie above an instruction begin.
    #[inline(always)]
    pub fn start_of_roms_above(pc: u16) -> usize {
        match pc {
            ..0x8000 => SIDEWAYS,
            0x8000..0xC000 => OS,
            0xC000.. => SIZE,
        }
    }

    pub fn is_rom(&self, address: u16) -> bool {
        self.writes.locate(address) >= NOWHERE
    }

    fn ram_areas(&self) -> [Range<usize>; 2] {
        let internal = if self.model == Model::Master {
            SIDEWAYS
        } else {
            MAIN_RAM_BYTES
        };
        [
            0..internal,
            SIDEWAYS + RAM_SLOTS.start * ROM_BYTES..SIDEWAYS + RAM_SLOTS.end * ROM_BYTES,
        ]
    }

    pub fn save_ram(&self) -> Vec<u8> {
        self.ram_areas().map(|area| &self.bytes[area]).concat()
    }

    /// Returns false, changing nothing, if `saved` is the wrong size.
    pub fn load_ram(&mut self, saved: &[u8]) -> bool {
        let [internal, sideways] = self.ram_areas();
        let fits = saved.len() == internal.len() + sideways.len();
        if fits {
            let (first, second) = saved.split_at(internal.len());
            self.bytes[internal].copy_from_slice(first);
            self.bytes[sideways].copy_from_slice(second);
        }
        fits
    }
}
