//! What each opcode is, as data. The interpreter, the disassembler and the recompiler all read this.

/// One entry in a processor's [table](crate::Processor::OPCODES).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opcode {
    pub operation: Operation,
    pub mode: Mode,
}

/// How an instruction finds its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    Implied,
    Accumulator,
    Immediate,
    ZeroPage,
    ZeroPageX,
    ZeroPageY,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    /// `(&70,X)`
    IndirectX,
    /// `(&70),Y`
    IndirectY,
    /// `(&70)`
    Indirect,
    /// `(&020E)`
    AbsoluteIndirect,
    /// `(&020E,X)`
    AbsoluteIndirectX,
    Relative,
    /// A byte to test, and then where to branch.
    ZeroPageRelative,
    /// A CMOS part's spare opcode that takes one cycle, too short for an interrupt to be noticed.
    OneCycle,
    /// A CMOS part's spare opcode that takes three bytes and eight cycles.
    EightCycles,
}

impl Mode {
    /// In bytes, with the opcode.
    pub const fn length(self) -> u16 {
        match self {
            Self::Implied | Self::Accumulator | Self::OneCycle => 1,
            Self::Absolute
            | Self::AbsoluteX
            | Self::AbsoluteY
            | Self::AbsoluteIndirect
            | Self::AbsoluteIndirectX
            | Self::ZeroPageRelative
            | Self::EightCycles => 3,
            _ => 2,
        }
    }

    #[inline(always)]
    pub const fn is_zero_page(self) -> bool {
        matches!(self, Self::ZeroPage | Self::ZeroPageX | Self::ZeroPageY)
    }
}

macro_rules! operations {
    ($($name:ident)*) => {
        /// What an instruction does. The last four act on the bit that the opcode's top half names.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Operation {
            $($name),*
        }

        impl Operation {
            pub fn mnemonic(self) -> &'static str {
                &concat!($(stringify!($name)),*)[self as usize * 3..][..3]
            }
        }
    };
}

operations! {
    ADC AND ASL BCC BCS BEQ BIT BMI BNE BPL BRK BVC BVS CLC CLD CLI CLV CMP CPX CPY DEC DEX DEY EOR
    INC INX INY JMP JSR LDA LDX LDY LSR NOP ORA PHA PHP PLA PLP ROL ROR RTI RTS SBC SEC SED SEI STA
    STX STY TAX TAY TSX TXA TXS TYA
    // The NMOS part's undocumented operations.
    ALR ANC ANE ARR DCP ISC JAM LAS LAX LXA RLA RRA SAX SBX SHA SHX SHY SLO SRE TAS
    // The 65C12's additions, and Rockwell's.
    BRA PHX PHY PLX PLY STZ TRB TSB BBR BBS RMB SMB
}

#[rustfmt::skip]
macro_rules! mode {
    (imp) => { Mode::Implied };          (acc) => { Mode::Accumulator };
    (imm) => { Mode::Immediate };        (rel) => { Mode::Relative };
    (zpg) => { Mode::ZeroPage };         (abs) => { Mode::Absolute };
    (zpx) => { Mode::ZeroPageX };        (abx) => { Mode::AbsoluteX };
    (zpy) => { Mode::ZeroPageY };        (aby) => { Mode::AbsoluteY };
    (izp) => { Mode::Indirect };         (ind) => { Mode::AbsoluteIndirect };
    (izx) => { Mode::IndirectX };        (iax) => { Mode::AbsoluteIndirectX };
    (izy) => { Mode::IndirectY };
    (one) => { Mode::OneCycle };         (lng) => { Mode::EightCycles };
}

macro_rules! table {
    ($($operation:ident:$mode:ident)*) => {
        [$(Opcode { operation: Operation::$operation, mode: mode!($mode) }),*]
    };
}

pub(crate) const NMOS: [Opcode; 256] = table! {
    BRK:imp ORA:izx JAM:imp SLO:izx NOP:zpg ORA:zpg ASL:zpg SLO:zpg
    PHP:imp ORA:imm ASL:acc ANC:imm NOP:abs ORA:abs ASL:abs SLO:abs
    BPL:rel ORA:izy JAM:imp SLO:izy NOP:zpx ORA:zpx ASL:zpx SLO:zpx
    CLC:imp ORA:aby NOP:imp SLO:aby NOP:abx ORA:abx ASL:abx SLO:abx
    JSR:abs AND:izx JAM:imp RLA:izx BIT:zpg AND:zpg ROL:zpg RLA:zpg
    PLP:imp AND:imm ROL:acc ANC:imm BIT:abs AND:abs ROL:abs RLA:abs
    BMI:rel AND:izy JAM:imp RLA:izy NOP:zpx AND:zpx ROL:zpx RLA:zpx
    SEC:imp AND:aby NOP:imp RLA:aby NOP:abx AND:abx ROL:abx RLA:abx
    RTI:imp EOR:izx JAM:imp SRE:izx NOP:zpg EOR:zpg LSR:zpg SRE:zpg
    PHA:imp EOR:imm LSR:acc ALR:imm JMP:abs EOR:abs LSR:abs SRE:abs
    BVC:rel EOR:izy JAM:imp SRE:izy NOP:zpx EOR:zpx LSR:zpx SRE:zpx
    CLI:imp EOR:aby NOP:imp SRE:aby NOP:abx EOR:abx LSR:abx SRE:abx
    RTS:imp ADC:izx JAM:imp RRA:izx NOP:zpg ADC:zpg ROR:zpg RRA:zpg
    PLA:imp ADC:imm ROR:acc ARR:imm JMP:ind ADC:abs ROR:abs RRA:abs
    BVS:rel ADC:izy JAM:imp RRA:izy NOP:zpx ADC:zpx ROR:zpx RRA:zpx
    SEI:imp ADC:aby NOP:imp RRA:aby NOP:abx ADC:abx ROR:abx RRA:abx
    NOP:imm STA:izx NOP:imm SAX:izx STY:zpg STA:zpg STX:zpg SAX:zpg
    DEY:imp NOP:imm TXA:imp ANE:imm STY:abs STA:abs STX:abs SAX:abs
    BCC:rel STA:izy JAM:imp SHA:izy STY:zpx STA:zpx STX:zpy SAX:zpy
    TYA:imp STA:aby TXS:imp TAS:aby SHY:abx STA:abx SHX:aby SHA:aby
    LDY:imm LDA:izx LDX:imm LAX:izx LDY:zpg LDA:zpg LDX:zpg LAX:zpg
    TAY:imp LDA:imm TAX:imp LXA:imm LDY:abs LDA:abs LDX:abs LAX:abs
    BCS:rel LDA:izy JAM:imp LAX:izy LDY:zpx LDA:zpx LDX:zpy LAX:zpy
    CLV:imp LDA:aby TSX:imp LAS:aby LDY:abx LDA:abx LDX:aby LAX:aby
    CPY:imm CMP:izx NOP:imm DCP:izx CPY:zpg CMP:zpg DEC:zpg DCP:zpg
    INY:imp CMP:imm DEX:imp SBX:imm CPY:abs CMP:abs DEC:abs DCP:abs
    BNE:rel CMP:izy JAM:imp DCP:izy NOP:zpx CMP:zpx DEC:zpx DCP:zpx
    CLD:imp CMP:aby NOP:imp DCP:aby NOP:abx CMP:abx DEC:abx DCP:abx
    CPX:imm SBC:izx NOP:imm ISC:izx CPX:zpg SBC:zpg INC:zpg ISC:zpg
    INX:imp SBC:imm NOP:imp SBC:imm CPX:abs SBC:abs INC:abs ISC:abs
    BEQ:rel SBC:izy JAM:imp ISC:izy NOP:zpx SBC:zpx INC:zpx ISC:zpx
    SED:imp SBC:aby NOP:imp ISC:aby NOP:abx SBC:abx INC:abx ISC:abx
};

pub(crate) const CMOS: [Opcode; 256] = table! {
    BRK:imp ORA:izx NOP:imm NOP:one TSB:zpg ORA:zpg ASL:zpg NOP:one
    PHP:imp ORA:imm ASL:acc NOP:one TSB:abs ORA:abs ASL:abs NOP:one
    BPL:rel ORA:izy ORA:izp NOP:one TRB:zpg ORA:zpx ASL:zpx NOP:one
    CLC:imp ORA:aby INC:acc NOP:one TRB:abs ORA:abx ASL:abx NOP:one
    JSR:abs AND:izx NOP:imm NOP:one BIT:zpg AND:zpg ROL:zpg NOP:one
    PLP:imp AND:imm ROL:acc NOP:one BIT:abs AND:abs ROL:abs NOP:one
    BMI:rel AND:izy AND:izp NOP:one BIT:zpx AND:zpx ROL:zpx NOP:one
    SEC:imp AND:aby DEC:acc NOP:one BIT:abx AND:abx ROL:abx NOP:one
    RTI:imp EOR:izx NOP:imm NOP:one NOP:zpg EOR:zpg LSR:zpg NOP:one
    PHA:imp EOR:imm LSR:acc NOP:one JMP:abs EOR:abs LSR:abs NOP:one
    BVC:rel EOR:izy EOR:izp NOP:one NOP:zpx EOR:zpx LSR:zpx NOP:one
    CLI:imp EOR:aby PHY:imp NOP:one NOP:lng EOR:abx LSR:abx NOP:one
    RTS:imp ADC:izx NOP:imm NOP:one STZ:zpg ADC:zpg ROR:zpg NOP:one
    PLA:imp ADC:imm ROR:acc NOP:one JMP:ind ADC:abs ROR:abs NOP:one
    BVS:rel ADC:izy ADC:izp NOP:one STZ:zpx ADC:zpx ROR:zpx NOP:one
    SEI:imp ADC:aby PLY:imp NOP:one JMP:iax ADC:abx ROR:abx NOP:one
    BRA:rel STA:izx NOP:imm NOP:one STY:zpg STA:zpg STX:zpg NOP:one
    DEY:imp BIT:imm TXA:imp NOP:one STY:abs STA:abs STX:abs NOP:one
    BCC:rel STA:izy STA:izp NOP:one STY:zpx STA:zpx STX:zpy NOP:one
    TYA:imp STA:aby TXS:imp NOP:one STZ:abs STA:abx STZ:abx NOP:one
    LDY:imm LDA:izx LDX:imm NOP:one LDY:zpg LDA:zpg LDX:zpg NOP:one
    TAY:imp LDA:imm TAX:imp NOP:one LDY:abs LDA:abs LDX:abs NOP:one
    BCS:rel LDA:izy LDA:izp NOP:one LDY:zpx LDA:zpx LDX:zpy NOP:one
    CLV:imp LDA:aby TSX:imp NOP:one LDY:abx LDA:abx LDX:aby NOP:one
    CPY:imm CMP:izx NOP:imm NOP:one CPY:zpg CMP:zpg DEC:zpg NOP:one
    INY:imp CMP:imm DEX:imp NOP:one CPY:abs CMP:abs DEC:abs NOP:one
    BNE:rel CMP:izy CMP:izp NOP:one NOP:zpx CMP:zpx DEC:zpx NOP:one
    CLD:imp CMP:aby PHX:imp NOP:one NOP:abs CMP:abx DEC:abx NOP:one
    CPX:imm SBC:izx NOP:imm NOP:one CPX:zpg SBC:zpg INC:zpg NOP:one
    INX:imp SBC:imm NOP:imp NOP:one CPX:abs SBC:abs INC:abs NOP:one
    BEQ:rel SBC:izy SBC:izp NOP:one NOP:zpx SBC:zpx INC:zpx NOP:one
    SED:imp SBC:aby PLX:imp NOP:one NOP:abs SBC:abx INC:abx NOP:one
};

/// Rockwell's bit instructions fill the CMOS table's columns 7 and F.
pub(crate) const ROCKWELL: [Opcode; 256] = {
    let (mut table, mut opcode) = (CMOS, 7);
    while opcode < 256 {
        let (operation, mode) = match opcode & 0x88 {
            0x00 => (Operation::RMB, Mode::ZeroPage),
            0x80 => (Operation::SMB, Mode::ZeroPage),
            0x08 => (Operation::BBR, Mode::ZeroPageRelative),
            _ => (Operation::BBS, Mode::ZeroPageRelative),
        };
        table[opcode] = Opcode { operation, mode };
        opcode += 8;
    }
    table
};
