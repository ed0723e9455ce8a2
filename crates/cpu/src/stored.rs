//! The registers as files hold them, apart from how [`Cpu`] does. Snapshots in this form exist, so no
//! name, type or meaning here may change.

use crate::Cpu;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Cpu")]
pub struct StoredCpu {
    pc: u16,
    a: u8,
    x: u8,
    y: u8,
    s: u8,
    carry: bool,
    overflow: bool,
    decimal: bool,
    irq_disable: bool,
    /// Zero if Z is set.
    zero_source: u8,
    /// N is the top bit.
    negative_source: u8,
    interrupt_pending: bool,
    jammed: bool,
}

impl From<Cpu> for StoredCpu {
    fn from(cpu: Cpu) -> Self {
        Self {
            pc: cpu.pc,
            a: cpu.a,
            x: cpu.x,
            y: cpu.y,
            s: cpu.s,
            carry: cpu.carry,
            overflow: cpu.overflow,
            decimal: cpu.decimal,
            irq_disable: cpu.irq_disable,
            zero_source: u8::from(!cpu.zero()),
            negative_source: cpu.negative_source & 0x80,
            interrupt_pending: cpu.interrupt_pending,
            jammed: cpu.jammed,
        }
    }
}

impl From<StoredCpu> for Cpu {
    fn from(stored: StoredCpu) -> Self {
        Self {
            pc: stored.pc,
            a: stored.a,
            x: stored.x,
            y: stored.y,
            s: stored.s,
            carry: stored.carry,
            overflow: stored.overflow,
            decimal: stored.decimal,
            irq_disable: stored.irq_disable,
            zero_source: stored.zero_source,
            negative_source: stored.negative_source,
            interrupt_pending: stored.interrupt_pending,
            jammed: stored.jammed,
        }
    }
}
