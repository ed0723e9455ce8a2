//! Addressing modes and access patterns: the bus cycles of every data instruction.

use crate::{Bus, Cpu, Mode, Processor};
use std::marker::PhantomData;

/// When indexing spends a cycle on carrying into the high byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Carry {
    IfCrossed,
    Always,
}

/// One instruction in progress: the registers and the bus that they act on.
// Built in place, since a constructor, though inlined, makes the compiler lay branches out worse.
pub(crate) struct Core<'a, B, P: Processor> {
    pub cpu: &'a mut Cpu,
    pub bus: &'a mut B,
    pub processor: PhantomData<P>,
}

pub(crate) type Outcome<B, T = ()> = Result<T, <B as Bus>::Refusal>;

impl<B: Bus, P: Processor> Core<'_, B, P> {
    /// The processor looks at its interrupt lines just before an instruction's last cycle.
    #[inline(always)]
    pub fn poll(&mut self) {
        if B::INTERRUPTS {
            self.cpu.interrupt_pending =
                self.bus.nmi() || (self.bus.irq() && !self.cpu.irq_disable);
        }
    }

    #[inline(always)]
    pub fn fetch(&mut self) -> u8 {
        let byte = self.bus.read_program(self.cpu.pc);
        self.cpu.pc = self.cpu.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    pub fn fetch_word(&mut self) -> u16 {
        u16::from_le_bytes([self.fetch(), self.fetch()])
    }

    /// A cycle of internal work, during which the next program byte is read and ignored.
    #[inline(always)]
    pub fn idle(&mut self) {
        self.bus.read_program(self.cpu.pc);
    }

    #[inline(always)]
    pub fn reread_operand(&mut self) {
        self.bus.read_program(self.cpu.pc.wrapping_sub(1));
    }

    #[inline(always)]
    fn pointer(&mut self, at: u8) -> u16 {
        let low = self.bus.read_low(at.into());
        u16::from_le_bytes([low, self.bus.read_low(at.wrapping_add(1).into())])
    }

    #[inline(always)]
    fn zero_page_indexed(&mut self, index: u8) -> u8 {
        let base = self.fetch();
        self.bus.read_low(base.into());
        base.wrapping_add(index)
    }

    /// The unindexed address and the index of a mode that can cross a page.
    #[inline(always)]
    fn base_and_index(&mut self, mode: Mode) -> (u16, u8) {
        match mode {
            Mode::AbsoluteX => (self.fetch_word(), self.cpu.x),
            Mode::AbsoluteY => (self.fetch_word(), self.cpu.y),
            _ => {
                let at = self.fetch();
                (self.pointer(at), self.cpu.y)
            }
        }
    }

    #[inline(always)]
    fn add_index(&mut self, base: u16, index: u8, carry: Carry) -> Outcome<B, u16> {
        let address = base.wrapping_add(index.into());
        let crossed = (base as u8).overflowing_add(index).1;
        if P::IS_CMOS && crossed {
            self.reread_operand();
        } else {
            self.bus.read_while_indexing(
                crossed || carry == Carry::Always,
                base & 0xFF00 | address & 0xFF,
            )?;
        }
        Ok(address)
    }

    #[inline(always)]
    fn address(&mut self, mode: Mode, carry: Carry) -> Outcome<B, u16> {
        Ok(match mode {
            Mode::ZeroPage => self.fetch().into(),
            Mode::ZeroPageX => self.zero_page_indexed(self.cpu.x).into(),
            Mode::ZeroPageY => self.zero_page_indexed(self.cpu.y).into(),
            Mode::Absolute => self.fetch_word(),
            Mode::AbsoluteX | Mode::AbsoluteY | Mode::IndirectY => {
                let (base, index) = self.base_and_index(mode);
                self.add_index(base, index, carry)?
            }
            Mode::IndirectX => {
                let at = self.zero_page_indexed(self.cpu.x);
                self.pointer(at)
            }
            Mode::Indirect => {
                let at = self.fetch();
                self.pointer(at)
            }
            _ => self.cpu.pc,
        })
    }

    #[inline(always)]
    fn read(&mut self, mode: Mode, address: u16) -> Outcome<B, u8> {
        match mode {
            Mode::Immediate => Ok(self.fetch()),
            _ if mode.is_zero_page() => Ok(self.bus.read_low(address)),
            _ => self.bus.read(address),
        }
    }

    #[inline(always)]
    fn write(&mut self, mode: Mode, address: u16, value: u8) -> Outcome<B> {
        if mode.is_zero_page() {
            self.bus.write_low(address, value);
            return Ok(());
        }
        self.bus.write(address, value)
    }

    #[inline(always)]
    pub fn implied(&mut self, operation: impl FnOnce(&mut Cpu)) -> Outcome<B> {
        self.poll();
        self.idle();
        operation(self.cpu);
        Ok(())
    }

    #[inline(always)]
    pub fn load(&mut self, mode: Mode, operation: impl FnOnce(&mut Cpu, u8)) -> Outcome<B> {
        let address = self.address(mode, Carry::IfCrossed)?;
        self.poll();
        let value = self.read(mode, address)?;
        operation(self.cpu, value);
        Ok(())
    }

    /// ADC and SBC. In decimal mode the 65C12 spends one more cycle, and gets N and Z right.
    #[inline(always)]
    pub fn arithmetic(&mut self, mode: Mode, operation: impl FnOnce(&mut Cpu, u8)) -> Outcome<B> {
        if self.cpu.decimal {
            self.bus.before_rarity()?;
        }
        self.load(mode, operation)?;
        if P::IS_CMOS && self.cpu.decimal {
            self.poll();
            self.idle();
            self.cpu.set_nz(self.cpu.a);
        }
        Ok(())
    }

    #[inline(always)]
    pub fn store(&mut self, mode: Mode, value: u8) -> Outcome<B> {
        let address = self.address(mode, Carry::Always)?;
        self.poll();
        self.write(mode, address, value)
    }

    /// The undocumented stores, whose value is ANDed with the base's high byte plus one. When the
    /// index crosses a page, that value also replaces the address's high byte.
    #[inline(always)]
    pub fn store_masked(&mut self, mode: Mode, value: u8) -> Outcome<B> {
        let (base, index) = self.base_and_index(mode);
        let [low, high] = self.add_index(base, index, Carry::Always)?.to_le_bytes();
        let base_high = (base >> 8) as u8;
        let value = value & base_high.wrapping_add(1);
        let high = if high == base_high { high } else { value };
        self.poll();
        self.bus.write(u16::from_le_bytes([low, high]), value)
    }

    #[inline(always)]
    pub fn modify(&mut self, mode: Mode, operation: impl FnOnce(&mut Cpu, u8) -> u8) -> Outcome<B> {
        self.read_modify_write(mode, Carry::Always, operation)
    }

    /// Shifts and rotates, where the 65C12 saves a cycle unless the index crosses a page.
    #[inline(always)]
    pub fn shift(&mut self, mode: Mode, operation: impl FnOnce(&mut Cpu, u8) -> u8) -> Outcome<B> {
        let carry = if P::IS_CMOS {
            Carry::IfCrossed
        } else {
            Carry::Always
        };
        self.read_modify_write(mode, carry, operation)
    }

    #[inline(always)]
    fn read_modify_write(
        &mut self,
        mode: Mode,
        carry: Carry,
        operation: impl FnOnce(&mut Cpu, u8) -> u8,
    ) -> Outcome<B> {
        if matches!(mode, Mode::Accumulator) {
            return self.implied(|cpu| cpu.a = operation(cpu, cpu.a));
        }
        let address = self.address(mode, carry)?;
        let old = self.read(mode, address)?;
        if P::IS_CMOS {
            self.read(mode, address)?;
        } else {
            self.write(mode, address, old)?;
        }
        self.poll();
        // The registers must not change until the bus has accepted the write.
        let mut after = *self.cpu;
        let new = operation(&mut after, old);
        self.write(mode, address, new)?;
        *self.cpu = after;
        Ok(())
    }
}
