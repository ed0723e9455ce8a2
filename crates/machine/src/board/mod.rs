//! The board: the chips, the wires between them, and the bus as the processor sees it.

mod beam;
mod io;
pub mod memory;
mod slow_bus;
mod tube_port;

use crate::chips::adc::Adc;
use crate::chips::keyboard::Keyboard;
use crate::chips::rtc::Rtc;
use crate::chips::via::{Side, Via};
use crate::disc::{DiscController, Drives, I8271, Wd1770};
use crate::serial::Serial;
use crate::sound::{SoundChip, Speaker};
use crate::tube::Tube;
use crate::video::address::Addressing;
use crate::video::nula::Nula;
use crate::video::{Painter, Repeats, Video};
use crate::{Controller, Cycles, Hardware, Model, NEVER};
pub use io::{SteadyRegister, is_io};
use memory::{Memory, access};
use scops_cpu::Bus;
pub use slow_bus::Lights;
use std::convert::Infallible;
use std::ops::Range;

/// Every chip's state. With the processor and the RAM, this is the whole of a running machine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chips {
    pub system_via: Via,
    pub user_via: Via,
    pub latch: u8,
    pub keyboard: Keyboard,
    pub fire_buttons: [bool; 2],
    pub sound: SoundChip,
    pub video: Video,
    pub adc: Adc,
    pub serial: Serial,
    pub rtc: Rtc,
    pub controller: DiscController,
    pub drives: Drives,
    pub nmi_line: bool,
    pub nmi_pending: bool,
    pub tube: Option<Box<Tube>>,
}

/// One bus cycle of an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub address: u16,
    pub value: u8,
    /// For a write, what the address read as before.
    pub replaced: Option<u8>,
}

#[derive(Clone)]
pub struct Board {
    pub model: Model,
    pub now: Cycles,
    pub memory: Memory,
    pub chips: Chips,
    /// The byte that was last on the data bus, which a read gets if nothing answers (b2's reports
    /// 70 and 104, from real machines).
    pub last_byte: u8,
    pub irq_line: bool,
    /// The line as the processor sampled it: before the end of the last cycle, and so before the
    /// effect of that cycle's access.
    irq_sampled: bool,
    /// The share in the line and the deadline of everything but the VIAs, which are far busier.
    others_irq: bool,
    others_deadline: Cycles,
    /// The same with the user VIA's share, since the system VIA is the busiest of all.
    all_but_system_irq: bool,
    all_but_system_deadline: Cycles,
    /// No device does anything by itself before this.
    pub deadline: Cycles,
    /// Catches every device up on every cycle, as a check on the deadlines.
    pub eager: bool,
    next_v_sync: Cycles,
    repeats: Repeats,
    /// When the display's timing last changed.
    retimed: Cycles,
    /// The RAM that the beam may be reading while the picture is drawn, and until when.
    pub exposed: Range<usize>,
    exposed_until: Cycles,
    /// When a write to that RAM last made it as small as could be.
    narrowed: Cycles,
    pub painter: Option<Box<Painter>>,
    pub speaker: Option<Speaker>,
    pub printed: Vec<u8>,
    pub logging: bool,
    pub log: Vec<Access>,
    /// Where an instruction last read data outside zero page and the stack.
    pub last_data_address: u16,
    /// Where in memory's array the last store went.
    pub last_stored: usize,
    pub instruction_began: Cycles,
    /// Whether the last access to the Tube looked for a character or a call, and found none.
    pub awaits_parasite: bool,
    /// Set by a read of a status register of the Tube, as a hint that a wait has begun.
    pub has_polled_tube: bool,
    /// Set when the paging or the exposed RAM may have changed, which recompiled code must stop for.
    pub is_rearranged: bool,
}

impl Board {
    pub fn new(hardware: &Hardware) -> Self {
        let config = &hardware.config;
        let controller = match (config.model, config.controller) {
            (Model::B, Controller::Intel8271) => DiscController::Intel(I8271::new()),
            _ => DiscController::WesternDigital(Wd1770::default()),
        };
        let chips = Chips {
            system_via: Via::new(),
            user_via: Via::new(),
            latch: slow_bus::LATCH_AT_POWER_ON,
            keyboard: Keyboard::default(),
            fire_buttons: [false; 2],
            sound: SoundChip::new(),
            video: Video::new(
                Addressing {
                    has_lower_bank: config.model == Model::B,
                    ..Addressing::default()
                },
                hardware.has_nula.then(Nula::new),
            ),
            adc: Adc::new(),
            serial: Serial::default(),
            rtc: Rtc::new(),
            controller,
            drives: Drives::default(),
            nmi_line: false,
            nmi_pending: false,
            tube: (hardware.tube.clone()).map(|rom| Box::new(Tube::new(rom, config.model))),
        };
        let mut board = Self {
            model: config.model,
            now: Cycles::ZERO,
            memory: Memory::new(config),
            chips,
            last_byte: 0,
            irq_line: false,
            irq_sampled: false,
            others_irq: false,
            others_deadline: Cycles::ZERO,
            all_but_system_irq: false,
            all_but_system_deadline: Cycles::ZERO,
            deadline: Cycles::ZERO,
            eager: false,
            next_v_sync: Cycles::ZERO,
            repeats: Repeats::default(),
            retimed: Cycles::ZERO,
            exposed: 0..0,
            exposed_until: NEVER,
            narrowed: Cycles::ZERO,
            painter: None,
            speaker: None,
            printed: Vec::new(),
            logging: false,
            log: Vec::new(),
            last_data_address: 0,
            last_stored: 0,
            instruction_began: Cycles::ZERO,
            awaits_parasite: false,
            has_polled_tube: false,
            is_rearranged: false,
        };
        board.rewire();
        board
    }

    /// BREAK. The system VIA is spared, which is how the OS tells it from power-on.
    pub fn reset(&mut self) {
        self.synchronise();
        self.chips.user_via.reset(self.now);
        self.chips.controller.reset();
        self.chips.nmi_pending = false;
        if let Some(tube) = &mut self.chips.tube {
            tube.reset(self.now);
        }
        if self.model == Model::Master {
            self.set_paging(memory::Paging::default());
        }
        self.update_lines();
    }

    /// Works everything out again after the chips or the painter have been replaced.
    pub fn rewire(&mut self) {
        (self.next_v_sync, self.narrowed) = (Cycles::ZERO, self.now);
        self.synchronise();
    }

    /// Brings every device up to the present.
    pub fn synchronise(&mut self) {
        self.catch_up_video();
        self.chips.rtc.catch_up(self.now);
        self.handle_events();
    }

    #[inline(never)]
    fn handle_events(&mut self) {
        let now = self.now;
        if self.eager || now >= self.next_v_sync.min(self.exposed_until) {
            self.catch_up_video();
        }
        self.catch_up_keyboard();
        let chips = &mut self.chips;
        chips.system_via.catch_up(now);
        chips.user_via.catch_up(now);
        chips.adc.catch_up(now);
        chips
            .system_via
            .set_line1(Side::B, chips.adc.end_of_conversion());
        chips.serial.catch_up(now);
        chips.controller.catch_up(now, &mut chips.drives);
        self.look_at_tube_if_due();
        self.update_lines();
    }

    /// Recomputes the interrupt lines and the deadline. Call it after changing any chip.
    pub fn update_lines(&mut self) {
        let chips = &mut self.chips;
        let tube = chips.tube.as_deref();
        self.others_irq = tube.is_some_and(|tube| tube.host_irq)
            || chips.serial.irq()
            || self.memory.paging().access_control & access::INTERRUPT != 0;
        let nmi = chips.controller.nmi();
        chips.nmi_pending |= nmi && !chips.nmi_line;
        chips.nmi_line = nmi;
        let events = [
            chips.adc.next_event(),
            chips.serial.next_event(),
            chips.controller.next_event(),
            tube.map_or(NEVER, Tube::next_event),
            self.next_v_sync,
            self.exposed_until,
        ];
        self.others_deadline = if self.eager {
            Cycles::ZERO
        } else {
            events.into_iter().fold(NEVER, Cycles::min)
        };
        self.update_via_lines();
    }

    /// As `update_lines`, when only the VIAs and the keyboard have changed.
    fn update_via_lines(&mut self) {
        let via = &self.chips.user_via;
        self.all_but_system_irq = self.others_irq | via.irq();
        self.all_but_system_deadline = self.others_deadline.min(via.next_event());
        self.update_system_via_lines();
    }

    /// The same, when only the system VIA and the keyboard have.
    #[inline]
    fn update_system_via_lines(&mut self) {
        let via = &self.chips.system_via;
        self.irq_line = self.all_but_system_irq | via.irq();
        self.deadline = (self.all_but_system_deadline)
            .min(via.next_event())
            .min(self.next_keyboard_event());
    }

    #[inline(always)]
    fn tick(&mut self) {
        self.irq_sampled = self.irq_line;
        self.now += Cycles(1);
        if self.now >= self.deadline {
            self.handle_events();
        }
    }

    #[inline(never)]
    fn read_with_events(&mut self, address: u16) -> u8 {
        let value = if is_io(address) {
            self.read_io(address)
        } else {
            self.tick();
            self.memory.read_plain(address).unwrap_or(self.last_byte)
        };
        if self.logging {
            self.log.push(Access {
                address,
                value,
                replaced: None,
            });
        }
        value
    }

    /// Stores a byte in memory, once the beam has seen the old one.
    #[inline]
    pub fn store(&mut self, address: u16, value: u8) {
        let index = self.memory.writes.locate(address);
        if self.exposed.contains(&index) {
            self.draw_before_store();
        }
        self.memory.bytes[index] = value;
        self.last_stored = index;
    }
}

impl Bus for Board {
    type Refusal = Infallible;

    fn read(&mut self, address: u16) -> Result<u8, Infallible> {
        self.last_data_address = address;
        Ok(self.read_program(address))
    }

    fn read_while_indexing(&mut self, needed: bool, address: u16) -> Result<(), Infallible> {
        if needed {
            self.read_program(address);
        }
        Ok(())
    }

    fn write(&mut self, address: u16, value: u8) -> Result<(), Infallible> {
        self.write_low(address, value);
        Ok(())
    }

    #[inline(never)]
    fn read_program(&mut self, address: u16) -> u8 {
        let is_uneventful = !self.logging && self.now + Cycles(1) < self.deadline;
        self.last_byte = match self.memory.read_plain(address) {
            Some(byte) if is_uneventful => {
                self.tick();
                byte
            }
            _ => self.read_with_events(address),
        };
        self.last_byte
    }

    fn read_low(&mut self, address: u16) -> u8 {
        self.read_program(address)
    }

    #[inline(never)]
    fn write_low(&mut self, address: u16, value: u8) {
        self.last_byte = value;
        if self.logging {
            self.log.push(Access {
                address,
                value,
                replaced: Some(self.memory.read(address)),
            });
        }
        if is_io(address) {
            self.write_io(address, value);
        } else {
            self.tick();
            self.store(address, value);
        }
    }

    fn irq(&self) -> bool {
        self.irq_sampled
    }

    fn nmi(&self) -> bool {
        self.chips.nmi_pending
    }

    fn acknowledge_nmi(&mut self) {
        self.chips.nmi_pending = false;
    }
}
