//! The recompiler alone, on 64K of plain memory, with an interpreter for what it refuses.

#![cfg(all(target_arch = "x86_64", any(target_os = "linux", windows)))]

use scops_cpu::{Bus, Cmos65C12, Cpu, Nmos6502, Processor, Variant};
use scops_jit::{Access, Allowance, Exit, Host, Layout, Recompiler, Window};
use std::convert::Infallible;

const SIZE: usize = 0x1_0000;
const DEVICE: u16 = 0xFE00;
const ORIGIN: u16 = 0x0400;

#[derive(Clone, PartialEq)]
struct Flat {
    bytes: Vec<u8>,
    cycles: i64,
    written: Vec<u16>,
}

impl Bus for Flat {
    type Refusal = Infallible;

    fn read(&mut self, address: u16) -> Result<u8, Infallible> {
        Ok(self.read_low(address))
    }

    fn write(&mut self, address: u16, value: u8) -> Result<(), Infallible> {
        self.write_low(address, value);
        Ok(())
    }

    fn read_program(&mut self, address: u16) -> u8 {
        self.read_low(address)
    }

    fn read_low(&mut self, address: u16) -> u8 {
        self.cycles += 1;
        self.bytes[usize::from(address)]
    }

    fn write_low(&mut self, address: u16, value: u8) {
        self.cycles += 1;
        self.bytes[usize::from(address)] = value;
        self.written.push(address);
    }
}

impl Host for Flat {
    fn memory(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    /// The device moves the memory, as any safe code might, or panics if it is written with &FF.
    fn access(&mut self, access: Access, _: &mut Allowance) -> u8 {
        assert_ne!(access.written, Some(0xFF), "the device is upset");
        self.bytes = self.bytes.clone();
        0
    }
}

struct Rig {
    cpu: Cpu,
    flat: Flat,
    recompiler: Recompiler,
    recompiled_cycles: i64,
}

impl Rig {
    fn new(variant: Variant, hot: u8, origin: u16, program: &[u8]) -> Self {
        let window = Window {
            addresses: 0..DEVICE.into(),
            is_fixed: true,
            view: 0,
            readable_end: SIZE,
            watched_calls: 0..0,
            watched_jumps: 0..0,
        };
        let layout = Layout {
            size: SIZE,
            windows: vec![window],
            devices: DEVICE..DEVICE + 1,
            is_watched: |_| false,
        };
        let mut bytes = vec![0; SIZE];
        bytes[origin.into()..][..program.len()].copy_from_slice(program);
        let mut cpu = Cpu::default();
        cpu.pc = ORIGIN;
        Self {
            cpu,
            flat: Flat {
                bytes,
                cycles: 0,
                written: Vec::new(),
            },
            recompiler: Recompiler::new(variant, layout, hot).unwrap(),
            recompiled_cycles: 0,
        }
    }

    fn with(program: &[u8]) -> Self {
        Self::new(Variant::Nmos6502, 1, ORIGIN, program)
    }

    fn run(&mut self, cycles: i64) -> Exit {
        let mut allowance = Allowance {
            cycles_left: cycles,
            is_irq_waiting: false,
        };
        let exit = self
            .recompiler
            .run(&mut self.cpu, &mut self.flat, &mut allowance);
        self.flat.cycles += cycles - allowance.cycles_left;
        self.recompiled_cycles += cycles - allowance.cycles_left;
        exit.unwrap()
    }

    fn step<P: Processor>(&mut self) {
        let Ok(()) = self.cpu.step_as::<P, _>(&mut self.flat);
        for address in self.flat.written.drain(..) {
            self.recompiler.note_write(address.into());
        }
    }
}

#[test]
fn a_block_does_not_start_unless_all_of_it_fits() {
    // INX, and JMP back: five cycles.
    let mut rig = Rig::with(&[0xE8, 0x4C, 0x00, 0x04]);
    assert_eq!(rig.run(54), Exit::OutOfTime);
    assert_eq!((rig.cpu.x, rig.cpu.pc, rig.flat.cycles), (10, ORIGIN, 50));
}

#[test]
fn calls_that_never_return_fit_a_small_stack() {
    let recurse = || {
        let mut rig = Rig::with(&[0x20, 0x00, 0x04]);
        (0..100).all(|_| rig.run(scops_jit::LONGEST_RUN) == Exit::OutOfTime)
    };
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    assert!(thread.spawn(recurse).unwrap().join().unwrap());
}

#[test]
fn the_host_may_move_its_memory_during_an_access() {
    // LDA &FE00, INC &70, and JMP back: twelve cycles.
    let mut rig = Rig::with(&[0xAD, 0x00, 0xFE, 0xE6, 0x70, 0x4C, 0x00, 0x04]);
    rig.run(1200);
    assert_eq!(rig.flat.bytes[0x70], 100);
}

#[test]
#[should_panic(expected = "the device is upset")]
fn a_panic_at_a_device_reaches_the_caller() {
    Rig::with(&[0xA9, 0xFF, 0x8D, 0x00, 0xFE]).run(100);
}

#[test]
fn a_full_cache_is_dropped_and_filled_again() {
    // Many of INC &0600,X, and a BRK. Each round changes the page, as a loader would.
    let mut rig = Rig::with(&[0xFE, 0x00, 0x06].repeat(40));
    let mut largest = 0;
    for round in 0..6000 {
        let page = 6 + round % 2;
        for instruction in rig.flat.bytes[ORIGIN.into()..][..120].chunks_mut(3) {
            instruction[2] = page as u8;
        }
        rig.recompiler.note_edits(&rig.flat.bytes);
        (rig.cpu.pc, rig.flat.bytes[page << 8]) = (ORIGIN, 0);
        assert_eq!(
            (rig.run(1000), rig.flat.bytes[page << 8]),
            (Exit::Refused, 40)
        );
        largest = largest.max(rig.recompiler.cached_bytes());
    }
    assert_eq!(largest, scops_jit::CACHE_BYTES);
    assert!(rig.recompiler.cached_bytes() < largest);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "reads Linux's list of mappings")]
fn no_memory_is_both_writable_and_executable() {
    let mut rig = Rig::with(&[0xE8, 0x4C, 0x00, 0x04]);
    rig.run(100);
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
    let is_ours = |line: &&str| line.split_whitespace().count() == 5;
    assert!(
        maps.lines()
            .filter(is_ours)
            .any(|line| line.contains(" r-xp "))
    );
    assert!(!maps.contains(" rwx"), "{maps}");
}

/// It ends, well or badly, in a jump to itself. `scops-cpu` checks that the interpreter's end is good.
fn run_functional_test<P: Processor>(variant: Variant) {
    let file = scops_outside::klaus_tests().join("6502_functional_test.bin");
    for hot in [1, 4] {
        let image = std::fs::read(&file).unwrap();
        let [mut standard, mut rig] = [(); 2].map(|()| Rig::new(variant, hot, 0, &image));
        loop {
            rig.run(1000);
            let pc = rig.cpu.pc;
            rig.step::<P>();
            while standard.flat.cycles < rig.flat.cycles {
                standard.step::<P>();
            }
            assert_eq!(
                (rig.cpu, rig.flat.cycles),
                (standard.cpu, standard.flat.cycles)
            );
            if rig.cpu.pc == pc {
                break;
            }
        }
        assert!(rig.flat == standard.flat);
        assert!(rig.recompiled_cycles > rig.flat.cycles / 2);
    }
}

#[test]
#[ignore = "needs SCOPS_KLAUS_TESTS"]
fn klaus_dormanns_test_runs_as_it_does_interpreted() {
    run_functional_test::<Nmos6502>(Variant::Nmos6502);
    run_functional_test::<Cmos65C12>(Variant::Cmos65C12);
}
