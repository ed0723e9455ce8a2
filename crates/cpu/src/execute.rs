//! Runs an entry of the opcode table: each operation as an access pattern and what it does.

use crate::access::{Core, Outcome};
use crate::{Bus, Cpu, Mode, Operation, Processor, flag};
use std::marker::PhantomData;

/// A `match` on a constant operation. It goes by number, since only then does the compiler drop the
/// other arms before it optimises each of the thousands of copies.
macro_rules! by_operation {
    ($operation:expr, { $($name:ident => $body:expr,)* }) => {{
        const _: fn(Operation) = |operation| match operation { $(Operation::$name => ()),* };
        mod number {
            $(pub const $name: u8 = crate::Operation::$name as u8;)*
        }
        match const { $operation as u8 } {
            $(number::$name => $body,)*
            _ => unreachable!(),
        }
    }};
}

impl Cpu {
    /// Runs the rest of an instruction whose opcode has been fetched. Each opcode is a function of
    /// its own, which [`opcode_table`](crate::opcode_table) gathers.
    #[inline(always)]
    pub fn execute_as<const OPCODE: u8, P: Processor, B: Bus>(
        &mut self,
        bus: &mut B,
    ) -> Outcome<B> {
        let Cpu { a, x, y, .. } = *self;
        let mut core = Core::<B, P> {
            cpu: self,
            bus,
            processor: PhantomData,
        };
        let mode = const { P::OPCODES[OPCODE as usize].mode };
        let bit = 1 << (OPCODE >> 4 & 7);
        by_operation!(P::OPCODES[OPCODE as usize].operation, {
            ADC => core.arithmetic(mode, Cpu::adc),
            AND => core.load(mode, Cpu::and),
            ASL => core.shift(mode, Cpu::asl),
            BCC => core.branch(!core.cpu.carry),
            BCS => core.branch(core.cpu.carry),
            BEQ => core.branch(core.cpu.zero()),
            BIT => match mode {
                Mode::Immediate => core.load(mode, Cpu::test),
                _ => core.load(mode, Cpu::bit),
            },
            BMI => core.branch(core.cpu.negative()),
            BNE => core.branch(!core.cpu.zero()),
            BPL => core.branch(!core.cpu.negative()),
            BRK => core.brk(),
            BVC => core.branch(!core.cpu.overflow),
            BVS => core.branch(core.cpu.overflow),
            CLC => core.implied(|cpu| cpu.carry = false),
            CLD => core.implied(|cpu| cpu.decimal = false),
            CLI => core.cli(),
            CLV => core.implied(|cpu| cpu.overflow = false),
            CMP => core.load(mode, Cpu::cmp),
            CPX => core.load(mode, Cpu::cpx),
            CPY => core.load(mode, Cpu::cpy),
            DEC => core.modify(mode, Cpu::dec),
            DEX => core.implied(|cpu| cpu.x = cpu.dec(x)),
            DEY => core.implied(|cpu| cpu.y = cpu.dec(y)),
            EOR => core.load(mode, Cpu::eor),
            INC => core.modify(mode, Cpu::inc),
            INX => core.implied(|cpu| cpu.x = cpu.inc(x)),
            INY => core.implied(|cpu| cpu.y = cpu.inc(y)),
            JMP => match mode {
                Mode::Absolute => core.jmp(),
                Mode::AbsoluteIndirectX => core.jmp_indirect(x),
                _ => core.jmp_indirect(0),
            },
            JSR => core.jsr(),
            LDA => core.load(mode, Cpu::lda),
            LDX => core.load(mode, Cpu::ldx),
            LDY => core.load(mode, Cpu::ldy),
            LSR => core.shift(mode, Cpu::lsr),
            NOP => match mode {
                Mode::OneCycle => Ok(()),
                Mode::Implied => core.implied(|_| ()),
                Mode::EightCycles => core.long_nop(),
                _ => core.load(mode, Cpu::ignore),
            },
            ORA => core.load(mode, Cpu::ora),
            PHA => core.push(a),
            PHP => core.push(core.cpu.status() | flag::BREAK),
            PLA => core.pull(Cpu::lda),
            PLP => core.plp(),
            ROL => core.shift(mode, Cpu::rol),
            ROR => core.shift(mode, Cpu::ror),
            RTI => core.rti(),
            RTS => core.rts(),
            SBC => core.arithmetic(mode, Cpu::sbc::<P>),
            SEC => core.implied(|cpu| cpu.carry = true),
            SED => core.implied(|cpu| cpu.decimal = true),
            SEI => core.implied(|cpu| cpu.irq_disable = true),
            STA => core.store(mode, a),
            STX => core.store(mode, x),
            STY => core.store(mode, y),
            TAX => core.implied(|cpu| cpu.ldx(a)),
            TAY => core.implied(|cpu| cpu.ldy(a)),
            TSX => core.implied(|cpu| cpu.ldx(cpu.s)),
            TXA => core.implied(|cpu| cpu.lda(x)),
            TXS => core.implied(|cpu| cpu.s = x),
            TYA => core.implied(|cpu| cpu.lda(y)),

            ALR => core.load(mode, Cpu::alr),
            ANC => core.load(mode, Cpu::anc),
            ANE => core.load(mode, Cpu::ane),
            ARR => core.load(mode, Cpu::arr),
            DCP => core.modify(mode, Cpu::dcp),
            ISC => core.modify(mode, Cpu::isc),
            JAM => core.jam(),
            LAS => core.load(mode, Cpu::las),
            LAX => core.load(mode, Cpu::lax),
            LXA => core.load(mode, Cpu::lxa),
            RLA => core.modify(mode, Cpu::rla),
            RRA => core.modify(mode, Cpu::rra),
            SAX => core.store(mode, a & x),
            SBX => core.load(mode, Cpu::sbx),
            SHA => core.store_masked(mode, a & x),
            SHX => core.store_masked(mode, x),
            SHY => core.store_masked(mode, y),
            SLO => core.modify(mode, Cpu::slo),
            SRE => core.modify(mode, Cpu::sre),
            TAS => core.store_masked(mode, a & x).map(|()| core.cpu.s = a & x),

            BRA => core.branch(true),
            PHX => core.push(x),
            PHY => core.push(y),
            PLX => core.pull(Cpu::ldx),
            PLY => core.pull(Cpu::ldy),
            STZ => core.store(mode, 0),
            TRB => core.modify(mode, Cpu::trb),
            TSB => core.modify(mode, Cpu::tsb),
            BBR => core.branch_on_byte(|value| value & bit == 0),
            BBS => core.branch_on_byte(|value| value & bit != 0),
            RMB => core.modify(Mode::ZeroPage, |_, value| value & !bit),
            SMB => core.modify(Mode::ZeroPage, |_, value| value | bit),
        })
    }
}

/// Whether an instruction can go on to anything but the next one, on a 6502 or a 65C12.
pub const fn may_jump(opcode: u8) -> bool {
    opcode & 0x1F == 0x10
        || matches!(
            opcode,
            0x00 | 0x20 | 0x40 | 0x60 | 0x80 | 0x4C | 0x6C | 0x7C
        )
}

/// `function::<OPCODE, ...>` for each opcode, as sixteen rows of sixteen.
#[macro_export]
macro_rules! opcode_table {
    ($function:ident::<_, $($generic:tt),*>) => {
        $crate::opcode_table!(@rows $function ($($generic),*) 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    (@rows $function:ident $generics:tt $($row:literal)*) => {
        [$($crate::opcode_table!(@row $function $generics $row 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)),*]
    };
    (@row $function:ident $generics:tt $row:literal $($column:literal)*) => {
        [$($crate::opcode_table!(@cell $function $generics $row $column)),*]
    };
    (@cell $function:ident ($($generic:tt),*) $row:literal $column:literal) => {
        $function::<{ $row << 4 | $column }, $($generic),*>
    };
}
