//! Each opcode's cycles, counted by running the interpreter, so that they are written down nowhere.

use scops_cpu::{Bus, Cmos65C12, Cpu, Nmos6502, Opcode, Processor, Variant};
use std::convert::Infallible;

#[derive(Clone, Copy)]
pub struct Timed {
    pub opcode: Opcode,
    /// For a branch, this depends on the flags and is not used.
    pub cycles: u8,
    /// Whether it takes one more when its index crosses a page.
    pub pays_for_crossing: bool,
}

/// Holds one opcode, and &FF everywhere else, so that any index crosses a page.
struct Counter {
    opcode: u8,
    cycles: u8,
}

impl Bus for Counter {
    type Refusal = Infallible;
    const INTERRUPTS: bool = false;

    fn read(&mut self, address: u16) -> Result<u8, Infallible> {
        Ok(self.read_low(address))
    }

    fn write(&mut self, address: u16, _: u8) -> Result<(), Infallible> {
        self.read(address).map(drop)
    }

    fn read_program(&mut self, address: u16) -> u8 {
        self.read_low(address);
        if address == 0 { self.opcode } else { 0xFF }
    }

    fn read_low(&mut self, _: u16) -> u8 {
        self.cycles += 1;
        0xFF
    }

    fn write_low(&mut self, address: u16, _: u8) {
        self.read_low(address);
    }
}

pub fn time_opcodes(variant: Variant) -> [Timed; 256] {
    std::array::from_fn(match variant {
        Variant::Nmos6502 => time::<Nmos6502>,
        Variant::Cmos65C12 => time::<Cmos65C12>,
    })
}

fn time<P: Processor>(opcode: usize) -> Timed {
    let [plain, crossing] = [0, 1].map(|index| {
        let mut cpu = Cpu::default();
        (cpu.x, cpu.y) = (index, index);
        let mut counter = Counter {
            opcode: opcode as u8,
            cycles: 0,
        };
        let Ok(()) = cpu.step_as::<P, _>(&mut counter);
        counter.cycles
    });
    Timed {
        opcode: P::OPCODES[opcode],
        cycles: plain,
        pays_for_crossing: crossing > plain,
    }
}
