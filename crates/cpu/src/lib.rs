//! A cycle-exact 6502, 65C12 and 65C02, and their disassembler.
//!
//! Every call on the [`Bus`] is one clock cycle, dummy accesses included, so there is no table of
//! cycle counts. Which [`Processor`] it is, is a type parameter.
//!
//! ```
//! use scops_cpu::{Bus, Cpu, Nmos6502};
//! use std::convert::Infallible;
//!
//! struct Ram {
//!     bytes: Vec<u8>,
//!     cycles: u32,
//! }
//!
//! impl Bus for Ram {
//!     type Refusal = Infallible;
//!
//!     fn read_low(&mut self, address: u16) -> u8 {
//!         self.cycles += 1;
//!         self.bytes[usize::from(address)]
//!     }
//!     fn write_low(&mut self, address: u16, value: u8) {
//!         self.cycles += 1;
//!         self.bytes[usize::from(address)] = value;
//!     }
//!     fn read_program(&mut self, address: u16) -> u8 {
//!         self.read_low(address)
//!     }
//!     fn read(&mut self, address: u16) -> Result<u8, Infallible> {
//!         Ok(self.read_low(address))
//!     }
//!     fn write(&mut self, address: u16, value: u8) -> Result<(), Infallible> {
//!         Ok(self.write_low(address, value))
//!     }
//! }
//!
//! let mut ram = Ram { bytes: vec![0; 0x1_0000], cycles: 0 };
//! ram.bytes[..4].copy_from_slice(&[0xA9, 42, 0x85, 0x70]); // LDA #42 : STA &70
//! let mut cpu = Cpu::default();
//! cpu.step_as::<Nmos6502, _>(&mut ram)?;
//! cpu.step_as::<Nmos6502, _>(&mut ram)?;
//! assert_eq!((ram.bytes[0x70], ram.cycles), (42, 5));
//! # Ok::<(), Infallible>(())
//! ```

mod access;
mod bus;
pub mod disassemble;
mod execute;
mod flow;
mod opcodes;
mod operations;
mod processor;
mod released;
mod stored;

pub use bus::Bus;
pub use execute::may_jump;
pub use opcodes::{Mode, Opcode, Operation};
pub use processor::{Cmos65C12, Nmos6502, Processor, Rockwell65C02, Variant};
use serde::{Deserialize, Serialize};

/// The bits of the status register.
pub mod flag {
    pub const CARRY: u8 = 0x01;
    pub const ZERO: u8 = 0x02;
    pub const IRQ_DISABLE: u8 = 0x04;
    pub const DECIMAL: u8 = 0x08;
    pub const BREAK: u8 = 0x10;
    pub const UNUSED: u8 = 0x20;
    pub const OVERFLOW: u8 = 0x40;
    pub const NEGATIVE: u8 = 0x80;
}

/// The processor's registers, between two instructions.
#[derive(Clone, Copy, Debug, Default, Eq, Serialize, Deserialize)]
#[serde(from = "stored::StoredCpu", into = "stored::StoredCpu")]
pub struct Cpu {
    pub pc: u16,
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub s: u8,
    carry: bool,
    overflow: bool,
    decimal: bool,
    irq_disable: bool,
    /// Z and N are kept as the results that they describe, which is cheaper than working them out.
    zero_source: u8,
    negative_source: u8,
    interrupt_pending: bool,
    jammed: bool,
}

/// Only what a program could see counts, and not which results the flags came from.
impl PartialEq for Cpu {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let seen = |cpu: &Self| {
            let bytes = [cpu.a, cpu.x, cpu.y, cpu.s, cpu.status()];
            (cpu.pc, bytes, cpu.interrupt_pending, cpu.jammed)
        };
        seen(self) == seen(other)
    }
}

impl Cpu {
    /// The status register as an interrupt would push it.
    #[inline(always)]
    pub fn status(&self) -> u8 {
        u8::from(self.carry)
            | (u8::from(self.zero_source == 0) * flag::ZERO)
            | (u8::from(self.irq_disable) * flag::IRQ_DISABLE)
            | (u8::from(self.decimal) * flag::DECIMAL)
            | flag::UNUSED
            | (u8::from(self.overflow) * flag::OVERFLOW)
            | (self.negative_source & flag::NEGATIVE)
    }

    #[inline(always)]
    pub fn set_status(&mut self, status: u8) {
        self.carry = status & flag::CARRY != 0;
        self.zero_source = !status & flag::ZERO;
        self.irq_disable = status & flag::IRQ_DISABLE != 0;
        self.decimal = status & flag::DECIMAL != 0;
        self.overflow = status & flag::OVERFLOW != 0;
        self.negative_source = status;
    }

    pub fn irq_disabled(&self) -> bool {
        self.irq_disable
    }

    /// Whether the next step enters an interrupt handler instead of running the instruction at `pc`.
    pub fn interrupt_pending(&self) -> bool {
        self.interrupt_pending
    }

    /// Whether an undocumented opcode has locked the processor up. Only a reset frees it.
    pub fn jammed(&self) -> bool {
        self.jammed
    }

    /// Runs one instruction, or enters one interrupt handler.
    pub fn step_as<P: Processor, B: Bus>(&mut self, bus: &mut B) -> Result<(), B::Refusal> {
        if self.jammed {
            bus.read(0xFFFF).map(drop)
        } else if self.interrupt_pending {
            self.enter_interrupt::<P, B>(bus)
        } else {
            let opcode = bus.read_program(self.pc);
            self.pc = self.pc.wrapping_add(1);
            let table: &[[Instruction<B>; 16]; 16] = const { &opcode_table!(execute::<_, P, B>) };
            table.as_flattened()[usize::from(opcode)](self, bus)
        }
    }
}

type Instruction<B> = fn(&mut Cpu, &mut B) -> Result<(), <B as Bus>::Refusal>;

fn execute<const OPCODE: u8, P: Processor, B: Bus>(
    cpu: &mut Cpu,
    bus: &mut B,
) -> Result<(), B::Refusal> {
    cpu.execute_as::<OPCODE, P, B>(bus)
}
