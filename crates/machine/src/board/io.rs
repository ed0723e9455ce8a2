//! Pages &FC to &FE: which chip answers where, and at what speed.

use super::Board;
use super::memory::{Paging, access};
use super::slow_bus::is_system_via;
use crate::chips::via::{HIGH, LOW, Side, register};
use crate::disc::{DiscController, Selection};
use crate::{Cycles, Density, Model, NEVER};

/// Bytes that a printer holds for a host that never collects them.
const PRINTER_BUFFER_LIMIT: usize = 16 << 20;

#[inline(always)]
pub fn is_io(address: u16) -> bool {
    address.wrapping_sub(0xFC00) < 0x300
}

/// A 2 MHz register that reads the same, with no effect, until the next event or write.
#[derive(Clone, Copy)]
pub struct SteadyRegister {
    pub address: u16,
    pub value: u8,
}

impl SteadyRegister {
    pub const ADDRESS: u16 = 0xFE80;
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Device {
    Crtc,
    Acia,
    SerialUla,
    VideoUla,
    RomSelect,
    AccessControl,
    SystemVia,
    UserVia,
    DiscLatch,
    DiscController,
    Adc,
    Tube,
    Nothing,
}

impl Board {
    /// The 8271's status, which filing systems poll for as long as a transfer lasts.
    #[inline]
    pub fn steady_register(&self) -> Option<SteadyRegister> {
        match &self.chips.controller {
            DiscController::Intel(chip) => Some(SteadyRegister {
                address: SteadyRegister::ADDRESS,
                value: chip.peek(0),
            }),
            DiscController::WesternDigital(_) => None,
        }
    }

    /// If reading an address has no effect, when it may first read differently, events apart.
    pub fn reads_the_same_until(&self, address: u16) -> Option<Cycles> {
        let is_flags = address as u8 & 15 == register::FLAGS;
        match self.decode(address).0 {
            Device::SystemVia if is_flags && !self.chips.keyboard.any_key_interrupts() => {
                Some(self.chips.system_via.next_flag())
            }
            Device::Acia if address & 1 == 0 => Some(NEVER),
            // The leap asks the second processor, once it knows that the host only waits.
            Device::Tube if address & 1 == 0 => Some(NEVER),
            Device::UserVia if is_flags => Some(self.chips.user_via.next_flag()),
            _ => self
                .steady_register()
                .filter(|steady| steady.address == address)
                .map(|_| NEVER),
        }
    }

    /// The device at an address, and whether it is on the 1 MHz bus.
    #[inline(always)]
    fn decode(&self, address: u16) -> (Device, bool) {
        let is_master = self.model == Model::Master;
        let has_1770 = matches!(self.chips.controller, DiscController::WesternDigital(_));
        match address {
            0xFE00..=0xFE07 => (Device::Crtc, true),
            0xFE08..=0xFE0F => (Device::Acia, true),
            0xFE10..=0xFE17 => (Device::SerialUla, true),
            0xFE40..=0xFE5F => (Device::SystemVia, true),
            0xFE60..=0xFE7F => (Device::UserVia, true),
            0xFEE0..=0xFEFF if self.is_tube_selected() => (Device::Tube, false),
            0xFE18..=0xFE1F if is_master => (Device::Adc, true),
            0xFE24..=0xFE27 if is_master => (Device::DiscLatch, false),
            0xFE28..=0xFE2F if is_master => (Device::DiscController, true),
            0xFE34..=0xFE37 if is_master => (Device::AccessControl, false),
            0xFE38..=0xFE3F | 0xFE80.. if is_master => (Device::Nothing, false),
            0xFE20..=0xFE2F => (Device::VideoUla, false),
            0xFE30..=0xFE3F => (Device::RomSelect, false),
            0xFE80..=0xFE9F if has_1770 && address & 4 == 0 => (Device::DiscLatch, false),
            0xFE80..=0xFE9F => (Device::DiscController, false),
            0xFEC0..=0xFEDF => (Device::Adc, true),
            _ => (Device::Nothing, address < 0xFE20),
        }
    }

    /// A 1 MHz access waits for the slow clock's next cycle, and then takes all of it.
    #[inline(always)]
    fn spend_access(&mut self, is_slow: bool) {
        let cycles = if is_slow { 2 + self.now.0 % 2 } else { 1 };
        if self.now + Cycles(cycles) < self.deadline {
            self.irq_sampled = self.irq_line;
            self.now += Cycles(cycles);
        } else {
            self.tick_through(cycles);
        }
    }

    #[inline(never)]
    fn tick_through(&mut self, cycles: u64) {
        (0..cycles).for_each(|_| self.tick());
    }

    /// What a read would give, without its effects. The chips must have caught up.
    pub fn peek_io(&self, address: u16) -> u8 {
        self.driven_value(address).unwrap_or((address >> 8) as u8)
    }

    /// `None` if nothing drives the data bus.
    fn driven_value(&self, address: u16) -> Option<u8> {
        let (chips, register) = (&self.chips, address as u8);
        let is_master = self.model == Model::Master;
        let tick = self.now.last_slow_tick();
        Some(match self.decode(address).0 {
            _ if self.memory.paging().access_control & access::READ_ROM_UNDER_IO != 0 => {
                self.memory.read(address)
            }
            Device::Crtc if register & 1 != 0 => chips.video.crtc.read(),
            Device::Crtc | Device::SerialUla => 0,
            Device::Acia => chips.serial.peek(register & 1),
            Device::SystemVia => chips.system_via.peek(tick, register & 15),
            Device::UserVia => chips.user_via.peek(tick, register & 15),
            Device::Adc => chips.adc.read(register & 3),
            Device::Tube => chips.tube.as_ref()?.parasite.ula.host_peek(register),
            Device::RomSelect if is_master => self.memory.paging().rom_select,
            Device::AccessControl => self.memory.paging().access_control,
            Device::DiscController => match &chips.controller {
                DiscController::Intel(chip) => chip.peek(register & 7),
                DiscController::WesternDigital(chip) => {
                    chip.peek(self.now, register & 3, &chips.drives)
                }
            },
            _ if address >= 0xFE20 => return None,
            // The unused 1 MHz addresses read as these (beebjit's bbc.c, from a real Model B).
            _ if address >= 0xFE00 => 0,
            _ => 0xFF,
        })
    }

    #[inline(always)]
    pub fn read_io(&mut self, address: u16) -> u8 {
        let is_hidden = self.memory.paging().access_control & access::READ_ROM_UNDER_IO != 0;
        if is_system_via(address) && !is_hidden {
            self.spend_access(true);
            self.read_system_via(address as u8 & 15)
        } else {
            self.read_other_chip(address)
        }
    }

    #[inline(always)]
    pub fn write_io(&mut self, address: u16, value: u8) {
        if is_system_via(address) {
            self.spend_access(true);
            self.write_system_via(address as u8 & 15, value);
        } else {
            self.write_other_chip(address, value);
        }
    }

    #[inline(never)]
    fn read_other_chip(&mut self, address: u16) -> u8 {
        let (device, is_slow) = self.decode(address);
        self.spend_access(is_slow);
        let (now, register) = (self.now, address as u8);
        let value = match device {
            _ if self.memory.paging().access_control & access::READ_ROM_UNDER_IO != 0 => {
                return self.peek_io(address);
            }
            Device::UserVia => {
                let value = self.chips.user_via.read(now, register & 15);
                self.serve_printer();
                value
            }
            Device::DiscController => {
                let value = match &mut self.chips.controller {
                    DiscController::Intel(chip) => chip.read(register & 7),
                    DiscController::WesternDigital(chip) => {
                        chip.read(now, register & 3, &self.chips.drives)
                    }
                };
                self.update_lines();
                return value;
            }
            Device::Tube => return self.read_tube(register),
            Device::Acia if register & 1 != 0 => {
                self.chips.serial.acia.note_read();
                self.update_lines();
                return self.chips.serial.peek(1);
            }
            Device::Acia => return self.chips.serial.peek(0),
            // It has no pin to tell a read from a write, so it takes what is on the bus (beebjit).
            Device::SerialUla => {
                self.chips.serial.write_ula(now, self.last_byte);
                self.update_lines();
                return self.peek_io(address);
            }
            _ => return self.driven_value(address).unwrap_or(self.last_byte),
        };
        self.update_via_lines();
        value
    }

    #[inline(never)]
    fn write_other_chip(&mut self, address: u16, value: u8) {
        let (device, is_slow) = self.decode(address);
        self.spend_access(is_slow);
        let (now, register) = (self.now, address as u8);
        let paging = self.memory.paging();
        let chips = &mut self.chips;
        match device {
            Device::Crtc if register & 1 == 0 => return chips.video.crtc.selected = value & 31,
            Device::Crtc => return self.write_crtc(value),
            Device::VideoUla => return self.write_video_ula(register, value),
            Device::Acia => chips.serial.write(now, register & 1, value),
            Device::SerialUla => chips.serial.write_ula(now, value),
            Device::RomSelect => {
                self.is_rearranged |= paging.rom_select != value & 0x8F;
                return self.memory.set_paging(Paging {
                    rom_select: value & 0x8F,
                    ..paging
                });
            }
            Device::AccessControl => self.set_paging(Paging {
                access_control: value,
                ..paging
            }),
            Device::UserVia => {
                chips.user_via.write(now, register & 15, value);
                self.serve_printer();
                return self.update_via_lines();
            }
            Device::Adc => {
                chips.adc.write(now, register & 3, value);
                chips
                    .system_via
                    .set_line1(Side::B, chips.adc.end_of_conversion());
            }
            Device::DiscLatch | Device::DiscController => match &mut chips.controller {
                DiscController::Intel(chip) => {
                    chip.write(now, register & 7, value, &mut chips.drives)
                }
                DiscController::WesternDigital(chip) if device == Device::DiscLatch => {
                    chip.select(disc_selection(self.model, value))
                }
                DiscController::WesternDigital(chip) => chip.write(now, register & 3, value),
            },
            Device::Tube => return self.write_tube(register, value),
            Device::SystemVia | Device::Nothing => return,
        }
        self.update_lines();
    }

    pub fn set_paging(&mut self, paging: Paging) {
        self.is_rearranged |= paging != self.memory.paging();
        self.memory.set_paging(paging);
        let shadow = paging.access_control & access::DISPLAY_SHADOW != 0;
        if shadow != self.chips.video.addressing.shadow {
            self.draw_until_now();
            self.chips.video.addressing.shadow = shadow;
            self.note_exposed_ram();
        }
    }

    /// The printer takes a byte at each strobe, and acknowledges it at once.
    fn serve_printer(&mut self) {
        let via = &mut self.chips.user_via;
        if via.take_strobe(Side::A) {
            if self.printed.len() < PRINTER_BUFFER_LIMIT {
                self.printed.push(via.output(Side::A));
            }
            via.set_line1(Side::A, LOW);
            via.set_line1(Side::A, HIGH);
        }
    }
}

/// Acorn's 1770 board for the Model B and the Master lay out their control latches differently.
fn disc_selection(model: Model, latch: u8) -> Selection {
    let [side, single_density, running] = match model {
        Model::B => [0x04, 0x08, 0x20],
        Model::Master => [0x10, 0x20, 0x04],
    }
    .map(|bit| latch & bit != 0);
    let drive = match latch & 3 {
        1 => Some(false),
        2 => Some(true),
        _ => None,
    };
    Selection {
        drive,
        side,
        density: if single_density {
            Density::Single
        } else {
            Density::Double
        },
        running,
    }
}
