//! Turns machine code back into text, in the BBC's notation.

use crate::{Cmos65C12, Mode, Nmos6502, Opcode, Processor, Rockwell65C02, Variant};

/// The mnemonics that name a bit: by the top half of the opcode, those that end in 7 and in F.
const BIT_MNEMONICS: [&str; 2] = [
    "RMB0RMB1RMB2RMB3RMB4RMB5RMB6RMB7SMB0SMB1SMB2SMB3SMB4SMB5SMB6SMB7",
    "BBR0BBR1BBR2BBR3BBR4BBR5BBR6BBR7BBS0BBS1BBS2BBS3BBS4BBS5BBS6BBS7",
];

/// One decoded instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub mnemonic: &'static str,
    /// In bytes, from 1 to 3.
    pub length: u16,
    /// The address that the operand names, before any indexing or indirection.
    pub target: Option<u16>,
    mode: Mode,
    operand: u16,
    /// The byte that `BBR` or `BBS` looks at.
    tested: Option<u8>,
}

impl Instruction {
    /// Decodes the instruction whose bytes, starting at `address`, are `bytes`.
    pub fn decode(variant: Variant, address: u16, bytes: [u8; 3]) -> Self {
        let table = match variant {
            Variant::Nmos6502 => Nmos6502::OPCODES,
            Variant::Cmos65C12 => Cmos65C12::OPCODES,
        };
        Self::of(table[usize::from(bytes[0])], address, bytes)
    }

    /// The same for a 65C02 with Rockwell's bit instructions.
    pub fn decode_65c02(address: u16, bytes: [u8; 3]) -> Self {
        let opcode = usize::from(bytes[0]);
        let mut instruction = Self::of(Rockwell65C02::OPCODES[opcode], address, bytes);
        if opcode & 7 == 7 {
            instruction.mnemonic = &BIT_MNEMONICS[opcode >> 3 & 1][opcode / 16 * 4..][..4];
        }
        instruction
    }

    fn of(Opcode { operation, mode }: Opcode, address: u16, [_, low, high]: [u8; 3]) -> Self {
        let length = mode.length();
        let branch = |offset: u8| {
            address
                .wrapping_add(length)
                .wrapping_add(offset as i8 as u16)
        };
        let operand = match (mode, length) {
            (Mode::Relative, _) => branch(low),
            (Mode::ZeroPageRelative, _) => branch(high),
            (_, 1) => 0,
            (_, 2) => low.into(),
            _ => u16::from_le_bytes([low, high]),
        };
        Self {
            mnemonic: operation.mnemonic(),
            length,
            target: (length > 1 && mode != Mode::Immediate).then_some(operand),
            mode,
            operand,
            tested: (mode == Mode::ZeroPageRelative).then_some(low),
        }
    }

    /// The instruction as text, with `label` in place of its target address.
    pub fn text(&self, label: Option<&str>) -> String {
        let digits = if self.length == 3 || self.mode == Mode::Relative {
            4
        } else {
            2
        };
        let name = match label {
            Some(label) if self.target.is_some() => label.to_owned(),
            _ => format!("&{:0digits$X}", self.operand),
        };
        let operand = match self.mode {
            Mode::Implied | Mode::OneCycle => return self.mnemonic.to_owned(),
            Mode::Accumulator => "A".to_owned(),
            Mode::Immediate => format!("#{name}"),
            Mode::ZeroPageX | Mode::AbsoluteX => format!("{name},X"),
            Mode::ZeroPageY | Mode::AbsoluteY => format!("{name},Y"),
            Mode::IndirectX | Mode::AbsoluteIndirectX => format!("({name},X)"),
            Mode::IndirectY => format!("({name}),Y"),
            Mode::Indirect | Mode::AbsoluteIndirect => format!("({name})"),
            _ => name,
        };
        match self.tested {
            Some(place) => format!("{} &{place:02X},{operand}", self.mnemonic),
            None => format!("{} {operand}", self.mnemonic),
        }
    }
}
