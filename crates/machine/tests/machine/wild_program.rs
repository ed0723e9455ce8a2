//! Seeded programs that do whatever a recompiler finds hard: they rewrite themselves, page themselves
//! out, cross from one kind of memory to the next, and use every opcode.

use crate::support::{MODE_1, Program, SYSTEM_VIA, USER_VIA};
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use scops_cpu::{Cmos65C12, Mode, Nmos6502, Opcode, Operation::*, Processor};
use scops_machine::{Controller, Hardware, Model, ROM_BYTES, Rom};

/// Where code may lie: in each kind of memory, and across each boundary.
const PLACES: [u16; 14] = [
    0x0090, 0x01C0, 0x0900, 0x19C0, 0x2FC0, 0x5800, 0x7FC0, 0x8400, 0x8FC0, 0xBFC0, 0xD000, 0xDFC0,
    0xFB90, 0xFF20,
];
const PIECE_BYTES: u16 = 0x60;
/// Two of RAM, and two of ROM. Any other is empty.
const SLOTS: [usize; 4] = [4, 5, 0, 15];
const DEVICES: [u16; 22] = [
    0xFE40, 0xFE44, 0xFE45, 0xFE4D, 0xFE4F, 0xFE64, 0xFE65, 0xFE68, 0xFE6D, 0xFE00, 0xFE01, 0xFE08,
    0xFE21, 0xFE80, 0xFE84, 0xFE24, 0xFE28, 0xFEA0, 0xFE30, 0xFE30, 0xFE34, 0xFC10,
];
/// Zero page holds pointers here, and page 2 has jump vectors.
const POINTERS: u8 = 0x70;
pub const VECTORS: [u16; 4] = [0x020E, 0x0210, 0x02FF, 0x0076];

pub struct WildProgram {
    pub hardware: Hardware,
    /// What RAM starts with.
    pub ram: Vec<(u16, u8)>,
    /// Where instructions begin.
    pub starts: Vec<u16>,
}

struct Writer<'a> {
    random: &'a mut ChaCha8Rng,
    table: &'static [Opcode; 256],
    starts: Vec<u16>,
    /// Out of 100. Each program has its own habits, so that some run long without upset.
    rewriting: u32,
    device_use: u32,
    oddness: u32,
    indexing: u32,
}

impl WildProgram {
    pub fn new(random: &mut ChaCha8Rng) -> Self {
        let model = *[Model::B, Model::Master].choose(random).unwrap();
        let count = random.random_range(1..6);
        let places: Vec<u16> = PLACES.choose_multiple(random, count).copied().collect();
        let mut writer = Writer {
            table: match model {
                Model::B => Nmos6502::OPCODES,
                Model::Master => Cmos65C12::OPCODES,
            },
            starts: Vec::new(),
            rewriting: *[0, 2, 10, 30].choose(random).unwrap(),
            device_use: *[0, 5, 25].choose(random).unwrap(),
            oddness: *[0, 3, 30].choose(random).unwrap(),
            indexing: *[0, 0, 0, 90].choose(random).unwrap(),
            random,
        };
        for &place in &places {
            let mut address = place;
            while address < place + PIECE_BYTES {
                writer.starts.push(address);
                address += *[1, 1, 2, 2, 2, 3, 3].choose(writer.random).unwrap();
            }
        }
        // Every bank has other instructions, at the same places.
        let banks = SLOTS.map(|_| writer.address_space());
        let rom = |bytes: &[u8]| Rom::from_image(&bytes[..ROM_BYTES]).unwrap();
        let controllers = [Controller::Intel8271, Controller::Wd1770];
        let controller = *controllers.choose(writer.random).unwrap();
        let mut config = writer.start_up().config(model, controller);
        let mut os = config.os.bytes().to_vec();
        os[0x200..0x3FFA].copy_from_slice(&banks[0][0xC200..0xFFFA]);
        config.os = rom(&os);
        for (slot, bank) in SLOTS.into_iter().zip(&banks) {
            config.sideways[slot] = Some(rom(&bank[0x8000..]));
        }
        Self {
            hardware: config.into(),
            ram: (0..0x8000).zip(banks[0].iter().copied()).collect(),
            starts: writer.starts,
        }
    }
}

impl Writer<'_> {
    fn chance(&mut self, in_100: u32) -> bool {
        self.random.random_ratio(in_100, 100)
    }

    fn start(&mut self) -> u16 {
        *self.starts.choose(self.random).unwrap()
    }

    /// Starts the screen and a timer. The timer's handler notes when it ran, and where from.
    fn start_up(&mut self) -> Program {
        let mut program = Program::default();
        (program.irq, program.nmi) = (program.here(), program.here());
        program
            .emit(&[0x48, 0x8A, 0x48, 0xBA, 0xBD, 0x04, 0x01])
            .absolute(0x4D, USER_VIA + 8)
            .absolute(0x4D, 0x0400)
            .absolute(0x8D, 0x0400)
            .store(SYSTEM_VIA + 13, 0x7F)
            .store(USER_VIA + 13, 0x7F)
            .emit(&[0x68, 0xAA, 0x68, 0x40]);
        program.reset = program.here();
        for (register, value) in (0..).zip(MODE_1) {
            program.store(0xFE00, register).store(0xFE01, value);
        }
        let period = *[1, 2, 9, 60].choose(self.random).unwrap();
        program
            .store(0xFE20, 0xD8)
            .store(0xFE08, 3)
            .store(0xFE30, 4)
            .store(USER_VIA + 14, 0xC0)
            .store(USER_VIA + 11, 0x40)
            .store(USER_VIA + 4, self.random.random())
            .store(USER_VIA + 5, period)
            .emit(&[0xD8, 0x58])
            .absolute(0x4C, self.start());
        program
    }

    fn address_space(&mut self) -> Vec<u8> {
        let mut bytes = vec![0; 0x1_0000];
        self.random.fill(&mut bytes[..]);
        let mut put = |at: u16, word: u16| {
            bytes[usize::from(at)..][..2].copy_from_slice(&word.to_le_bytes());
        };
        for pointer in (POINTERS..POINTERS + 0x10).step_by(2) {
            put(pointer.into(), self.data_address());
        }
        for vector in VECTORS {
            put(vector, self.start());
        }
        for place in 0..self.starts.len() {
            let address = self.starts[place];
            let next = self.starts.get(place + 1).copied();
            let instruction = match next.map(|next| next.wrapping_sub(address)) {
                Some(length @ 1..=3) => self.instruction(address, length),
                _ => [&[0x4C][..], &self.start().to_le_bytes()].concat(),
            };
            bytes[address.into()..][..instruction.len()].copy_from_slice(&instruction);
        }
        bytes
    }

    fn data_address(&mut self) -> u16 {
        if self.chance(self.rewriting) {
            self.start() + *[0, 1, 1, 1, 2].choose(self.random).unwrap()
        } else if self.chance(self.device_use) {
            *DEVICES.choose(self.random).unwrap()
        } else if self.chance(self.oddness) {
            let edges = [
                0x0300, 0x3000, 0x8000, 0x9000, 0xC000, 0xE000, 0xFC00, 0xFF00, 0_u16,
            ];
            let edge = edges.choose(self.random).unwrap();
            edge.wrapping_sub(self.random.random_range(0..0x110))
        } else {
            let pages = [0x05, 0x06, 0x40, 0x60, 0x86, 0xA0, 0xC8, 0xE8];
            u16::from_le_bytes([self.random.random(), *pages.choose(self.random).unwrap()])
        }
    }

    fn opcode(&mut self, length: u16) -> u8 {
        if length > 1 && self.chance(self.indexing) {
            // ORA (zp),Y and ORA abs,X, which may each take a cycle more.
            return if length == 2 { 0x11 } else { 0x1D };
        }
        loop {
            let opcode = self.random.random();
            let Opcode { operation, mode } = self.table[usize::from(opcode)];
            let weight = match operation {
                JAM => self.oddness / 10,
                BRK | RTI | TXS | TAS | LAS | PLP | SED | SHA | SHX | SHY => self.oddness,
                NOP | SLO | SRE | RLA | RRA | ISC | DCP => 3 + self.oddness,
                JSR => 100,
                _ if mode == Mode::Relative => 60,
                _ => 30,
            };
            if mode.length() == length && self.chance(weight) {
                return opcode;
            }
        }
    }

    fn instruction(&mut self, address: u16, length: u16) -> Vec<u8> {
        let opcode = self.opcode(length);
        let Opcode { operation, mode } = self.table[usize::from(opcode)];
        let operand = match (operation, mode) {
            (_, Mode::Relative) => {
                let offsets = self.starts.iter().map(|it| it.wrapping_sub(address + 2));
                let near: Vec<u16> = offsets.filter(|it| it.wrapping_add(40) < 80).collect();
                *near.choose(self.random).unwrap()
            }
            (JMP | JSR, Mode::Absolute) => self.start(),
            (JMP, _) => *VECTORS.choose(self.random).unwrap(),
            // Slots, the 6845's registers, and the 1770's command to interrupt at once.
            (_, Mode::Immediate) if self.chance(50) => {
                *[0, 1, 4, 5, 6, 12, 0xD8].choose(self.random).unwrap()
            }
            _ if length == 3 => self.data_address(),
            (_, Mode::Immediate) => self.random.random(),
            _ if self.chance(self.oddness + self.rewriting) => self.random.random(),
            (_, Mode::ZeroPage | Mode::ZeroPageX | Mode::ZeroPageY) => {
                self.random.random_range(0x60..=POINTERS).into()
            }
            _ => (POINTERS + 2 * self.random.random_range(0..8)).into(),
        };
        let [low, high] = operand.to_le_bytes();
        [opcode, low, high][..length.into()].to_vec()
    }
}
