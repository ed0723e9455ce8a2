//! The Tube's ULA from both sides, and that the two processors keep exactly in step.

use crate::support::{Bench, Program, USER_VIA};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use scops_machine::disassemble::Instruction;
use scops_machine::{ClientRom, Controller, Cycles, Engine, Hardware, Machine, Model, Side};

const HOST: u16 = 0xFEE0;
const PARASITE: u16 = 0xFEF8;
const LDA: u8 = 0xAD;
const STA: u8 = 0x8D;
const JMP: u8 = 0x4C;
const BIT: u8 = 0x2C;

/// A ROM that copies itself to RAM, and then runs a program of up to two pages at &F800.
fn client(program: &[u8], [nmi, irq]: [u16; 2]) -> ClientRom {
    let mut rom = [0; ClientRom::BYTES];
    rom[..program.len()].copy_from_slice(program);
    let mut start = Program::default();
    for page in [0xF800, 0xF900, 0xFF00] {
        start.absolute(0xBD, page).absolute(0x9D, page);
    }
    start
        .emit(&[0xE8, 0xD0, 0xEB])
        .absolute(BIT, PARASITE)
        .absolute(JMP, 0xF800);
    rom[0x700..][..start.bytes.len()].copy_from_slice(&start.bytes);
    rom[0x7FA..].copy_from_slice([nmi, 0xFF00, irq].map(u16::to_le_bytes).as_flattened());
    ClientRom::new(&rom)
}

/// The second processor idles with interrupts masked, counting NMIs at &70.
fn bench(model: Model) -> Bench {
    let rom = client(&[JMP, 0x00, 0xF8, 0xE6, 0x70, 0x40], [0xF803, 0]);
    let mut bench = Bench::fitted(model, Controller::Wd1770, |hardware| {
        hardware.tube = Some(rom)
    });
    bench.machine.run_for(Cycles::FRAME);
    bench
}

/// Has the second processor run one instruction with a value in A, and returns A.
fn parasite(bench: &mut Bench, opcode: u8, offset: u16, value: u8) -> u8 {
    bench.machine.run_for(Cycles::new(50));
    let mut code = Program::default();
    code.emit(&[0xA9, value])
        .absolute(opcode, PARASITE + offset)
        .absolute(JMP, 0xF800);
    for (address, &byte) in (0x900..).zip(&code.bytes) {
        bench.machine.poke_side(Side::Second, address, byte);
    }
    bench.machine.side_cpu_mut(Side::Second).pc = 0x900;
    bench.machine.run_for(Cycles::new(50));
    bench.machine.side(Side::Second).cpu().a
}

fn nmis(bench: &mut Bench) -> u8 {
    bench.machine.run_for(Cycles::new(50));
    bench.machine.side(Side::Second).peek(0x70)
}

#[test]
fn register_1_holds_24_bytes_for_the_host() {
    let mut bench = bench(Model::B);
    for byte in 0..24 {
        assert_eq!(parasite(&mut bench, LDA, 0, 0), 0x40);
        parasite(&mut bench, STA, 1, byte);
    }
    assert_eq!(parasite(&mut bench, LDA, 0, 0), 0x00);
    for byte in 0..24 {
        assert_eq!([bench.read(HOST), bench.read(HOST + 1)], [0xC0, byte]);
    }
    assert_eq!(bench.read(HOST), 0x40);
}

#[test]
fn registers_2_and_4_hold_a_byte_each_way() {
    let mut bench = bench(Model::B);
    for status in [2, 6] {
        bench.write(HOST + status + 1, 42);
        parasite(&mut bench, STA, status + 1, 43);
        assert_eq!(
            [
                bench.read(HOST + status),
                parasite(&mut bench, LDA, status, 0)
            ],
            [0xBF; 2]
        );
        assert_eq!(
            [
                bench.read(HOST + status + 1),
                parasite(&mut bench, LDA, status + 1, 0)
            ],
            [43, 42]
        );
        assert_eq!(
            [
                bench.read(HOST + status),
                parasite(&mut bench, LDA, status, 0)
            ],
            [0x7F; 2]
        );
    }
}

#[test]
fn register_3_raises_an_nmi_for_each_byte_or_pair() {
    let mut bench = bench(Model::B);
    bench.write(HOST, 0x88);
    assert_eq!(nmis(&mut bench), 0);
    bench.write(HOST + 5, 1);
    assert_eq!((nmis(&mut bench), parasite(&mut bench, LDA, 5, 0)), (1, 1));
    bench.write(HOST, 0x90);
    bench.write(HOST + 5, 2);
    assert_eq!((nmis(&mut bench), bench.read(HOST + 4) & 0x40), (1, 0x40));
    bench.write(HOST + 5, 3);
    assert_eq!((nmis(&mut bench), parasite(&mut bench, LDA, 5, 0)), (2, 2));
    assert_eq!(
        bench.read(HOST + 4) & 0x40,
        0,
        "no room until both are taken"
    );
    assert_eq!(parasite(&mut bench, LDA, 5, 0), 3);
    bench.read(HOST + 5);
    assert_eq!(nmis(&mut bench), 3, "the byte from reset has been taken");
}

#[test]
fn flags_are_set_and_cleared_and_one_empties_the_registers() {
    let mut bench = bench(Model::B);
    bench.write_all(HOST, &[0x97, 0x05]);
    bench.write(HOST + 3, 1);
    assert_eq!(
        [bench.read(HOST), parasite(&mut bench, LDA, 0, 0)],
        [0x52; 2]
    );
    bench.write(HOST, 0xC0);
    assert_eq!([bench.read(HOST), bench.read(HOST + 2)], [0x52, 0x7F]);
}

#[test]
fn register_4_interrupts_the_host_if_that_is_enabled() {
    let mut bench = bench(Model::B);
    let is_interrupted = |bench: &Bench| {
        let mut machine = bench.machine.clone();
        machine.cpu_mut().set_status(0);
        for _ in 0..3 {
            machine.step();
        }
        machine.cpu().irq_disabled()
    };
    parasite(&mut bench, STA, 7, 1);
    assert!(!is_interrupted(&bench));
    bench.write(HOST, 0x81);
    assert!(is_interrupted(&bench));
    bench.read(HOST + 7);
    assert!(!is_interrupted(&bench));
    parasite(&mut bench, STA, 7, 1);
    assert!(is_interrupted(&bench));
}

#[test]
fn a_masters_runs_at_4_mhz_and_answers_only_when_selected() {
    for (model, megahertz) in [(Model::B, 3), (Model::Master, 4)] {
        let mut bench = bench(model);
        bench.machine.run_to(Cycles::SECOND);
        assert_eq!(
            bench.machine.side(Side::Second).cycles() / 1000,
            megahertz * 1000
        );
    }
    let mut bench = bench(Model::Master);
    assert_eq!(bench.read(HOST + 2), 0xFE);
    bench.write(0xFE34, 0x10);
    assert_eq!(bench.read(HOST + 2), 0x7F);
}

/// Computes, touches the ULA and waits on it, folding what it reads into &71.
fn chatter(program: &mut Program, random: &mut ChaCha8Rng, ula: u16) {
    let register = ula + 2 * random.random_range(0..4);
    match random.random_range(0..12) {
        0 | 1 => program.store(register + 1, random.random()),
        2 | 3 => program
            .absolute(LDA, register + random.random_range(0..2))
            .emit(&[0x65, 0x71, 0x85, 0x71]),
        4 if random.random() => program.absolute(BIT, register).emit(&[0x10, 0xFB]),
        4 => program.emit(&[0xA2, random.random(), 0xCA, 0xD0, 0xFD]),
        5 => program.emit(&[if random.random() { 0x58 } else { 0x78 }]),
        6 if ula == HOST => program.store(HOST, random.random::<u8>() & !0x20),
        7 if ula == HOST && random.random_ratio(1, 20) => {
            program.store(HOST, 0xA0).store(HOST, 0x20)
        }
        _ if ula == HOST => program.emit(&[0xE6, 0x72]),
        _ => {
            let bytes = [random.random(), random.random_range(0x80..=0xFF), 0];
            let Instruction {
                mnemonic,
                length,
                target,
                ..
            } = Instruction::decode_65c02(0, bytes);
            let leaves = ["BRK", "JMP", "JSR", "RTI", "RTS", "TXS"].contains(&mnemonic)
                || length == 2 && target > Some(0xFF);
            program.emit(&bytes[..if leaves { 0 } else { length.into() }])
        }
    };
}

pub fn chattering_machine(random: &mut ChaCha8Rng) -> Machine {
    // Each side's interrupts feed all four registers, so that the other's waits end.
    let handler = |program: &mut Program, ula: u16| {
        program.emit(&[0x48, 0xE6, 0x70]);
        for data in [1, 3, 5, 7] {
            program.absolute(LDA, ula + data).absolute(STA, ula + data);
        }
        program.absolute(LDA, USER_VIA + 4).emit(&[0x68, 0x40]);
    };
    let mut second = Program::default();
    while second.bytes.len() < 0x180 {
        chatter(&mut second, random, PARASITE);
    }
    second.absolute(JMP, 0xF800);
    let interrupt = 0xF800 + second.bytes.len() as u16;
    handler(&mut second, PARASITE);
    let mut host = Program::default();
    (host.irq, host.nmi) = (host.here(), host.here());
    handler(&mut host, HOST);
    host.reset = host.here();
    let model = if random.random() {
        Model::B
    } else {
        Model::Master
    };
    host.store(0xFE34, 0x10).store(HOST, 0x86);
    host.store(USER_VIA + 11, 0x40)
        .store(USER_VIA + 14, 0xC0)
        .store(USER_VIA + 5, random.random_range(1..9));
    while host.bytes.len() < 0x800 {
        chatter(&mut host, random, HOST);
    }
    host.absolute(JMP, host.reset);
    let mut hardware = Hardware::from(host.config(model, Controller::Wd1770));
    hardware.tube = Some(client(&second.bytes, [interrupt; 2]));
    Machine::switch_on(hardware)
}

#[test]
fn catching_up_equals_the_eager_mode_and_single_steps_and_a_restored_copy() {
    for seed in 0..150 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let mut lazy = chattering_machine(&mut random);
        let (mut eager, mut stepped) = (lazy.clone(), lazy.clone());
        eager.set_eager(true);
        let mut recompiled = lazy.clone();
        recompiled.set_engine(Engine::Recompile(1));
        for stop in 0..6 {
            let mut stored = Vec::new();
            ciborium::into_writer(&lazy.checkpoint(), &mut stored).unwrap();
            let mut restored = Machine::switch_on(lazy.config().clone());
            restored
                .restore_checkpoint(&ciborium::from_reader(&stored[..]).unwrap())
                .unwrap();
            let end = lazy.now() + Cycles::new(random.random_range(1..40_000));
            for machine in [&mut lazy, &mut eager, &mut restored, &mut recompiled] {
                machine.run_to(end);
            }
            while stepped.progress() < lazy.progress() {
                stepped.step_next();
            }
            let expected = eager.checkpoint();
            for (way, machine) in [&mut lazy, &mut stepped, &mut restored, &mut recompiled]
                .into_iter()
                .enumerate()
            {
                assert!(
                    machine.checkpoint() == expected,
                    "seed {seed}, stop {stop}, way {way}"
                );
            }
        }
    }
}
