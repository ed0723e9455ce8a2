//! What hangs off the system VIA: the addressable latch, the keyboard, the sound chip and the clock.

use super::Board;
use crate::chips::via::{Side, register};
use crate::{Cycles, Key, Model, NEVER};

#[inline(always)]
pub fn is_system_via(address: u16) -> bool {
    address & !0x1F == 0xFE40
}

/// Outputs of the addressable latch.
const SOUND_IDLE: u8 = 0x01;
const CLOCK_READ: u8 = 0x02;
const CLOCK_DATA_STROBE: u8 = 0x04;
const KEYBOARD_SCANS: u8 = 0x08;
const CAPS_LOCK_OFF: u8 = 0x40;
const SHIFT_LOCK_OFF: u8 = 0x80;
pub const LATCH_AT_POWER_ON: u8 = SOUND_IDLE | CAPS_LOCK_OFF | SHIFT_LOCK_OFF;

/// Port B's top bits, on a Master.
const CLOCK_ENABLE: u8 = 0x40;
const CLOCK_ADDRESS_STROBE: u8 = 0x80;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lights {
    pub caps_lock: bool,
    pub shift_lock: bool,
    /// Whether each drive is selected with its motor running.
    pub drives: [bool; 2],
}

impl Board {
    pub fn lights(&self) -> Lights {
        Lights {
            caps_lock: !self.latched(CAPS_LOCK_OFF),
            shift_lock: !self.latched(SHIFT_LOCK_OFF),
            drives: [0, 1].map(|drive| self.chips.controller.spinning_drive() == Some(drive)),
        }
    }

    fn latched(&self, output: u8) -> bool {
        self.chips.latch & output != 0
    }

    #[inline(always)]
    pub fn catch_up_keyboard(&mut self) {
        let scanning = self.latched(KEYBOARD_SCANS);
        let via = &mut self.chips.system_via;
        self.chips
            .keyboard
            .catch_up(self.now, scanning, |level| via.set_line2(Side::A, level));
    }

    /// The key whose state a read of `address` gives, if it gives one's.
    pub fn key_read_at(&self, address: u16) -> Option<Key> {
        let is_port = is_system_via(address)
            && matches!(
                address as u8 & 15,
                register::PORT_A | register::PORT_A_QUIET
            );
        (is_port && !self.latched(KEYBOARD_SCANS))
            .then(|| Key::from_number(self.chips.system_via.output(Side::A) & 0x7F))?
    }

    #[inline]
    pub(super) fn next_keyboard_event(&self) -> Cycles {
        let may_interrupt = self.latched(KEYBOARD_SCANS)
            && self.chips.keyboard.any_key_interrupts()
            && self.chips.system_via.listens_to_line2(Side::A);
        if may_interrupt {
            self.now.last_slow_tick() + Cycles::from_slow_ticks(1)
        } else {
            NEVER
        }
    }

    /// Sets what the keyboard, the clock and the fire buttons put on the VIA's pins.
    #[inline(always)]
    pub fn drive_system_via_inputs(&mut self) {
        let bus = self.chips.system_via.output(Side::A);
        let mut levels = 0xFF;
        if !self.latched(KEYBOARD_SCANS) {
            self.chips.keyboard.select(bus);
            levels = 0x7F | u8::from(self.chips.keyboard.is_down(bus)) << 7;
        }
        if self.clock_is_enabled() && self.latched(CLOCK_READ) && self.latched(CLOCK_DATA_STROBE) {
            levels &= self.chips.rtc.read(self.now);
        }
        let chips = &mut self.chips;
        chips.system_via.set_input(Side::A, levels);
        chips
            .system_via
            .set_line2(Side::A, chips.keyboard.column_is_active());
        let [first, second] = chips.fire_buttons.map(u8::from);
        chips
            .system_via
            .set_input(Side::B, !(first << 4 | second << 5));
    }

    fn clock_is_enabled(&self) -> bool {
        self.model == Model::Master && self.chips.system_via.output(Side::B) & CLOCK_ENABLE != 0
    }

    /// This and the writing are inlined so that a known register folds away.
    #[inline(always)]
    pub(super) fn read_system_via(&mut self, register: u8) -> u8 {
        self.catch_up_keyboard();
        let value = self.chips.system_via.read(self.now, register);
        // The last three registers can be read with no effect.
        if register < register::FLAGS {
            self.update_system_via_lines();
        }
        value
    }

    #[inline(always)]
    pub(super) fn write_system_via(&mut self, register: u8, value: u8) {
        let flags = self.chips.system_via.flags;
        self.catch_up_keyboard();
        let side = match register {
            register::PORT_B | register::DIRECTION_B => Side::B,
            register::PORT_A | register::DIRECTION_A | register::PORT_A_QUIET => Side::A,
            _ => return self.write_system_via_control(register, value),
        };
        let via = &mut self.chips.system_via;
        let before = via.output(side);
        via.write_port(self.now, register, value);
        match side {
            Side::A => self.follow_bus(before),
            Side::B => self.follow_control(before),
        }
        self.drive_system_via_inputs();
        // Games scan the keyboard thousands of times a second, and that seldom changes anything.
        if self.chips.system_via.flags != flags || self.chips.keyboard.any_key_interrupts() {
            self.update_system_via_lines();
        }
    }

    #[inline(never)]
    fn write_system_via_control(&mut self, register: u8, value: u8) {
        let via = &mut self.chips.system_via;
        let pen_before = via.line2_output(Side::B);
        via.write(self.now, register, value);
        // CB2 is wired to the light pen input, so a program can strobe that itself.
        // Pharaoh's Curse does (beebjit's video.c).
        if register == register::PERIPHERAL && !pen_before && via.line2_output(Side::B) {
            self.draw_until_now();
            self.chips.video.crtc.strobe_light_pen();
        }
        self.update_system_via_lines();
    }

    /// Some sample players hold the write line low and just change the data.
    #[inline(always)]
    fn follow_bus(&mut self, before: u8) {
        let bus = self.chips.system_via.output(Side::A);
        if !self.latched(SOUND_IDLE) && bus != before {
            self.write_sound(bus);
        }
    }

    #[inline(always)]
    fn follow_control(&mut self, control_before: u8) {
        let via = &self.chips.system_via;
        let (bus, control) = (via.output(Side::A), via.output(Side::B));
        let before = self.chips.latch;
        let latch = before & !(1 << (control & 7)) | (control >> 3 & 1) << (control & 7);
        self.chips.latch = latch;
        let fell = before & !latch;

        if fell & SOUND_IDLE != 0 {
            self.write_sound(bus);
        }
        if latch >> 4 & 3 != self.chips.video.addressing.screen_size {
            self.set_screen_size(latch >> 4 & 3);
        }
        if self.clock_is_enabled() {
            if control_before & !control & CLOCK_ADDRESS_STROBE != 0 {
                self.chips.rtc.select(bus);
            }
            if fell & CLOCK_DATA_STROBE != 0 && latch & CLOCK_READ == 0 {
                self.chips.rtc.write(self.now, bus);
            }
        }
    }

    #[inline(never)]
    fn write_sound(&mut self, value: u8) {
        if let Some(speaker) = &mut self.speaker {
            speaker.catch_up(self.now, &self.chips.sound);
        }
        if let (true, Some(speaker)) = (self.chips.sound.write(value), &mut self.speaker) {
            speaker.restart_noise();
        }
    }
}
