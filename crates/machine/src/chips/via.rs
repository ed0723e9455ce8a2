//! The 6522 Versatile Interface Adapter.
//!
//! | register | holds |
//! | --- | --- |
//! | 0, 1, 15 | port B, port A, and port A without its handshake |
//! | 2, 3 | the directions of B and A |
//! | 4, 5, 6, 7 | timer 1's counter, then its latch |
//! | 8, 9 | timer 2 |
//! | 10 | the shift register |
//! | 11, 12 | auxiliary and peripheral control |
//! | 13, 14 | interrupt flags and enables |
//!
//! Modelled: both timers to the half-cycle, PB7, counting pulses, handshakes, input latches, and
//! every mode of the shift register. Not: its clock and bits coming out on CB1 and CB2, and what
//! timer 2 reads as while it paces a shift.

use super::via_shifter::{Mode, Shifter};
use super::via_timers::{Timer1, Timer2};
use crate::{Cycles, NEVER};

pub mod register {
    pub const PORT_B: u8 = 0;
    pub const PORT_A: u8 = 1;
    pub const DIRECTION_B: u8 = 2;
    pub const DIRECTION_A: u8 = 3;
    pub const T1_LOW: u8 = 4;
    pub const T1_HIGH: u8 = 5;
    pub const T1_LATCH_LOW: u8 = 6;
    pub const T1_LATCH_HIGH: u8 = 7;
    pub const T2_LOW: u8 = 8;
    pub const T2_HIGH: u8 = 9;
    pub const SHIFT: u8 = 10;
    pub const AUXILIARY: u8 = 11;
    pub const PERIPHERAL: u8 = 12;
    pub const FLAGS: u8 = 13;
    pub const ENABLE: u8 = 14;
    pub const PORT_A_QUIET: u8 = 15;
}
use register::*;

pub const HIGH: bool = true;
pub const LOW: bool = false;

const SHIFT_FLAG: u8 = 0x04;
const T2_FLAG: u8 = 0x20;
const T1_FLAG: u8 = 0x40;

const T2_COUNTS_PULSES: u8 = 0x20;
const T1_FREE_RUNS: u8 = 0x40;
const T1_DRIVES_PB7: u8 = 0x80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    A,
    B,
}

impl Side {
    fn line1_flag(self) -> u8 {
        self.line2_flag() << 1
    }

    fn line2_flag(self) -> u8 {
        match self {
            Self::A => 0x01,
            Self::B => 0x08,
        }
    }
}

/// What the peripheral control register makes of CA2 or CB2.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Line2 {
    Input { rising: bool, independent: bool },
    Handshake,
    Pulse,
    Fixed(bool),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Port {
    pub output: u8,
    pub direction: u8,
    /// What the outside world allows each pin to be: a 0 pulls it low.
    pub input: u8,
    pub latched: u8,
    pub line1: bool,
    pub line2_in: bool,
    pub line2_out: bool,
    pub strobed: bool,
}

impl Port {
    const IDLE: Self = Self {
        output: 0,
        direction: 0,
        input: 0xFF,
        latched: 0,
        line1: true,
        line2_in: false,
        line2_out: true,
        strobed: false,
    };
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Via {
    pub ports: [Port; 2],
    pub timer1: Timer1,
    pub timer2: Timer2,
    pub shifter: Shifter,
    pub auxiliary: u8,
    pub peripheral: u8,
    pub flags: u8,
    pub enabled: u8,
    /// When each timer last raised its flag: an access in that same cycle cannot clear it.
    pub fired_at: [Cycles; 2],
}

impl Via {
    pub fn new() -> Self {
        Self {
            ports: [Port::IDLE; 2],
            timer1: Timer1::new(),
            timer2: Timer2::new(),
            shifter: Shifter::default(),
            auxiliary: 0,
            peripheral: 0,
            flags: 0,
            enabled: 0,
            fired_at: [Cycles::ZERO; 2],
        }
    }

    /// The reset pin clears every register but the counters, their latches and the shift register.
    pub fn reset(&mut self, now: Cycles) {
        self.catch_up(now);
        self.timer2.count_clock(now.last_slow_tick());
        *self = Self {
            timer1: self.timer1.clone(),
            timer2: self.timer2.clone(),
            shifter: Shifter {
                bits: self.shifter.bits,
                ..Shifter::default()
            },
            ..Self::new()
        };
        self.timer1.armed = false;
        self.timer2.armed = false;
    }

    pub fn irq(&self) -> bool {
        self.flags & self.enabled != 0
    }

    #[inline]
    pub fn catch_up(&mut self, now: Cycles) {
        let is_quiet = now < self.timer1.next_expiry
            && (now < self.timer2.next_expiry || self.timer2.held.is_some())
            && self.shifter.next_edge.is_none();
        if !is_quiet {
            self.run_counters(now);
        }
    }

    #[inline(never)]
    fn run_counters(&mut self, now: Cycles) {
        if let Some(time) = self
            .timer1
            .catch_up(now, self.auxiliary & T1_FREE_RUNS != 0)
        {
            self.flags |= T1_FLAG;
            self.fired_at[0] = time;
        }
        if let Some(time) = self.timer2.catch_up(now) {
            self.flags |= T2_FLAG;
            self.fired_at[1] = time;
        }
        if self.shifter.catch_up(now, self.shift_mode()) {
            self.flags |= SHIFT_FLAG;
        }
    }

    fn shift_mode(&self) -> Mode {
        Mode::new(self.auxiliary, self.timer2.latch_low)
    }

    /// When the IRQ output may next change by itself.
    #[inline]
    pub fn next_event(&self) -> Cycles {
        self.next_rise(self.enabled)
    }

    /// When any flag may next rise by itself.
    pub fn next_flag(&self) -> Cycles {
        self.next_rise(0xFF)
    }

    #[inline(always)]
    fn next_rise(&self, flags: u8) -> Cycles {
        let due = |flag: u8, time: Option<Cycles>| {
            time.filter(|_| flags & !self.flags & flag != 0)
                .unwrap_or(NEVER)
        };
        due(
            T1_FLAG,
            self.timer1.armed.then_some(self.timer1.next_expiry),
        )
        .min(due(T2_FLAG, self.timer2.next_interrupt()))
        .min(due(SHIFT_FLAG, self.shifter.finishes(self.shift_mode())))
    }

    fn port(&self, side: Side) -> &Port {
        &self.ports[side as usize]
    }

    fn control(&self, side: Side) -> u8 {
        self.peripheral >> (4 * side as u8)
    }

    fn line2_mode(&self, side: Side) -> Line2 {
        match self.control(side) >> 1 & 7 {
            4 => Line2::Handshake,
            5 => Line2::Pulse,
            6 => Line2::Fixed(false),
            7 => Line2::Fixed(true),
            mode => Line2::Input {
                rising: mode & 2 != 0,
                independent: mode & 1 != 0,
            },
        }
    }

    /// What the chip puts on a port's pins. Inputs float high.
    pub fn output(&self, side: Side) -> u8 {
        self.port(side).output | !self.port(side).direction
    }

    pub fn set_input(&mut self, side: Side, levels: u8) {
        self.ports[side as usize].input = levels;
    }

    /// Drives CA1 or CB1.
    pub fn set_line1(&mut self, side: Side, level: bool) {
        let changed = std::mem::replace(&mut self.ports[side as usize].line1, level) != level;
        if changed && side == Side::B && self.shifter.follow_line(level, self.shift_mode()) {
            self.flags |= SHIFT_FLAG;
        }
        if changed && level == (self.control(side) & 1 != 0) {
            self.flags |= side.line1_flag();
            self.ports[side as usize].latched = self.output(side) & self.port(side).input;
            if self.line2_mode(side) == Line2::Handshake {
                self.drive_line2(side, HIGH);
            }
        }
    }

    /// Drives CA2 or CB2.
    #[inline]
    pub fn set_line2(&mut self, side: Side, level: bool) {
        let changed = std::mem::replace(&mut self.ports[side as usize].line2_in, level) != level;
        if changed
            && matches!(self.line2_mode(side), Line2::Input { rising, .. } if rising == level)
        {
            self.flags |= side.line2_flag();
        }
    }

    /// Whether an edge on CA2 or CB2 would start an interrupt.
    pub fn listens_to_line2(&self, side: Side) -> bool {
        self.enabled & !self.flags & side.line2_flag() != 0
            && matches!(self.line2_mode(side), Line2::Input { .. })
    }

    pub fn line2_output(&self, side: Side) -> bool {
        self.port(side).line2_out
    }

    /// Whether the chip has pulled CA2 or CB2 low since the last call.
    pub fn take_strobe(&mut self, side: Side) -> bool {
        std::mem::take(&mut self.ports[side as usize].strobed)
    }

    fn drive_line2(&mut self, side: Side, level: bool) {
        let port = &mut self.ports[side as usize];
        port.strobed |= port.line2_out && !level;
        port.line2_out = level;
    }

    fn acknowledge(&mut self, side: Side) {
        self.flags &= !side.line1_flag();
        let mode = self.line2_mode(side);
        if !matches!(
            mode,
            Line2::Input {
                independent: true,
                ..
            }
        ) {
            self.flags &= !side.line2_flag();
        }
    }

    fn acknowledge_with_handshake(&mut self, side: Side) {
        self.acknowledge(side);
        let mode = self.line2_mode(side);
        if matches!(mode, Line2::Handshake | Line2::Pulse) {
            self.drive_line2(side, LOW);
            self.drive_line2(side, mode == Line2::Pulse);
        }
    }

    fn pins(&self, side: Side) -> u8 {
        let latching = self.auxiliary & (1 << side as u8) != 0;
        if latching && self.flags & side.line1_flag() != 0 {
            self.port(side).latched
        } else {
            self.output(side) & self.port(side).input
        }
    }

    /// A timer that expires in this very cycle keeps its flag (beebjit's via.c, which has not tried
    /// timer 2 on a real machine).
    fn clear_flags(&mut self, now: Cycles, mut flags: u8) {
        for (fired_at, flag) in self.fired_at.into_iter().zip([T1_FLAG, T2_FLAG]) {
            if fired_at + Cycles(1) == now {
                flags &= !flag;
            }
        }
        self.flags &= !flags;
    }

    #[inline(never)]
    fn start_shifting(&mut self, now: Cycles) {
        self.flags &= !SHIFT_FLAG;
        self.shifter.restart(now, self.shift_mode());
    }

    /// What a read would give, without its effects. The chip must have caught up.
    #[inline(always)]
    pub fn peek(&self, now: Cycles, register: u8) -> u8 {
        match register {
            PORT_B => {
                let port = self.port(Side::B);
                let value = port.output & port.direction | self.pins(Side::B) & !port.direction;
                // The timer keeps a bit of its own, even while PB7 does not show it (beebjit's via.c,
                // from a real machine).
                if self.auxiliary & T1_DRIVES_PB7 != 0 {
                    value & 0x7F | u8::from(self.timer1.pb7) << 7
                } else {
                    value
                }
            }
            DIRECTION_B => self.port(Side::B).direction,
            DIRECTION_A => self.port(Side::A).direction,
            T1_LOW => self.timer1.count(now) as u8,
            T1_HIGH => (self.timer1.count(now) >> 8) as u8,
            T1_LATCH_LOW => self.timer1.latch as u8,
            T1_LATCH_HIGH => (self.timer1.latch >> 8) as u8,
            T2_LOW => self.timer2.count(now) as u8,
            T2_HIGH => (self.timer2.count(now) >> 8) as u8,
            SHIFT => self.shifter.bits,
            AUXILIARY => self.auxiliary,
            PERIPHERAL => self.peripheral,
            FLAGS => self.flags | u8::from(self.irq()) << 7,
            ENABLE => self.enabled | 0x80,
            _ => self.pins(Side::A),
        }
    }

    #[inline(always)]
    pub fn read(&mut self, now: Cycles, register: u8) -> u8 {
        self.catch_up(now);
        let value = self.peek(now, register);
        match register {
            PORT_B => self.acknowledge(Side::B),
            PORT_A => self.acknowledge_with_handshake(Side::A),
            T1_LOW => self.clear_flags(now, T1_FLAG),
            T2_LOW => self.clear_flags(now, T2_FLAG),
            SHIFT => self.start_shifting(now),
            _ => {}
        }
        value
    }

    pub fn write(&mut self, now: Cycles, register: u8, value: u8) {
        self.catch_up(now);
        let [latch_low, latch_high] = self.timer1.latch.to_le_bytes();
        match register {
            PORT_B..=DIRECTION_A | PORT_A_QUIET => self.write_port(now, register, value),
            T1_LOW | T1_LATCH_LOW => self
                .timer1
                .set_latch(now, u16::from_le_bytes([value, latch_high])),
            T1_HIGH | T1_LATCH_HIGH => {
                self.timer1
                    .set_latch(now, u16::from_le_bytes([latch_low, value]));
                // Writing only the latch clears the flag too (beebjit's via.c, from a real machine).
                self.clear_flags(now, T1_FLAG);
                if register == T1_HIGH {
                    self.timer1.start(now);
                }
            }
            T2_LOW => self.timer2.latch_low = value,
            T2_HIGH => {
                self.clear_flags(now, T2_FLAG);
                self.timer2.start(now, value);
            }
            SHIFT => {
                self.shifter.bits = value;
                self.start_shifting(now);
            }
            AUXILIARY => self.set_auxiliary(now, value),
            PERIPHERAL => self.set_peripheral(value),
            FLAGS => self.clear_flags(now, value),
            _ if value & 0x80 != 0 => self.enabled |= value & 0x7F,
            _ => self.enabled &= !value,
        }
    }

    /// A write to one of the ports, or to its directions.
    #[inline(always)]
    pub fn write_port(&mut self, now: Cycles, register: u8, value: u8) {
        self.catch_up(now);
        let port_b_before = self.output(Side::B);
        match register {
            PORT_B => {
                self.ports[Side::B as usize].output = value;
                self.acknowledge_with_handshake(Side::B);
            }
            PORT_A => {
                self.ports[Side::A as usize].output = value;
                self.acknowledge_with_handshake(Side::A);
            }
            DIRECTION_B => self.ports[Side::B as usize].direction = value,
            DIRECTION_A => self.ports[Side::A as usize].direction = value,
            _ => self.ports[Side::A as usize].output = value,
        }
        if port_b_before & !self.output(Side::B) & 0x40 != 0 && self.timer2.pulse() {
            self.flags |= T2_FLAG;
        }
    }

    fn set_auxiliary(&mut self, now: Cycles, value: u8) {
        self.auxiliary = value;
        // On real chips, choosing one-shot in the very cycle of an expiry makes that one the last
        // (beebjit's via.c, and its tests VIA.AC2 and VIA.AC3).
        if self.timer1.just_expired(now) && value & T1_FREE_RUNS == 0 {
            self.timer1.armed = false;
        }
        if value & T2_COUNTS_PULSES != 0 {
            self.timer2.count_pulses(now);
        } else {
            self.timer2.count_clock(now);
        }
        self.shifter.follow_mode(now, self.shift_mode());
        if self.shift_mode().is_off() {
            self.flags &= !SHIFT_FLAG;
        }
    }

    fn set_peripheral(&mut self, value: u8) {
        self.peripheral = value;
        for side in [Side::A, Side::B] {
            match self.line2_mode(side) {
                Line2::Fixed(level) => self.drive_line2(side, level),
                Line2::Handshake => {}
                _ => self.drive_line2(side, HIGH),
            }
        }
    }
}
