//! Recompiling must change nothing: no cycle, byte or pixel, and nothing that is being watched for.

use crate::lazy_equals_eager::random_machine;
use crate::support::{MODE_1, Program, SYSTEM_VIA, USER_VIA};
use crate::wild_program::{VECTORS, WildProgram};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use scops_machine::{
    Controller, Cycles, Engine, Key, Machine, Model, Vector, VectorTable, is_only_65c12,
};
use std::time::{Duration, Instant};

fn assert_same(machines: &mut [Machine], when: &str) {
    let mut findings = machines.iter_mut().map(|machine| {
        let watched = (
            (machine.now(), *machine.cpu()),
            machine.take_recorded(),
            machine.take_stray_calls(),
            machine.take_rom_reads(),
            machine.take_polled_keys(),
            machine.take_instructions(),
        );
        (watched, machine.checkpoint(), machine.frame().cloned())
    });
    let standard = findings.next().unwrap();
    for (watched, checkpoint, frame) in findings {
        assert_eq!(watched, standard.0, "{when}");
        assert!(checkpoint == standard.1, "{when}: the states differ");
        assert!(frame == standard.2, "{when}: the pictures differ");
    }
}

fn watch_at_random(machine: &mut Machine, choices: u8) {
    let [recorded, timed] =
        [0, 1].map(|it| Vector::at(VECTORS[it]).filter(|_| choices >> it & 1 != 0));
    machine.record_calls(recorded);
    machine.time_calls(timed);
    machine.watch_rom_reads(choices & 12 == 12);
    machine.watch_stray_calls(Some(VectorTable::new(0x200..0x204, 0x400)));
    machine.watch_key_reads(Some(|read| read.peek(0x60) & 1 == 0));
    if machine.model() == Model::B {
        machine.watch_instructions(Some(|glimpse| is_only_65c12(glimpse.instruction()[0])));
    }
}

/// Returns how much of the time was recompiled, and all of it.
fn run_wild_program(seed: u64) -> [u64; 2] {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let program = WildProgram::new(random);
    let mut machine = Machine::switch_on(program.hardware.clone());
    for &(address, byte) in &program.ram {
        machine.poke(address, byte);
    }
    machine.set_drawing(random.random_ratio(1, 4));
    watch_at_random(&mut machine, random.random());
    let mut earlier = machine.checkpoint();
    let recompile = Engine::Recompile(*[1, 2, 3, 3, 10].choose(random).unwrap());
    let mut machines = [Engine::Interpret, recompile].map(|engine| {
        machine.set_engine(engine);
        machine.clone()
    });
    machines[0].set_eager(random.random_ratio(1, 8));
    let (longest, mut time) = (*[300, 3000, 30_000].choose(random).unwrap(), 0);
    for stop in 0..120 {
        let cycles = random.random_range(1..longest);
        let (upset, choices) = (random.random_range(0..100), random.random());
        let start = *program.starts.choose(random).unwrap();
        for machine in &mut machines {
            match upset {
                _ if machine.cpu().jammed() => machine.press_break(),
                0 => machine.restore_checkpoint(&earlier).unwrap(),
                1 => watch_at_random(machine, choices),
                2 => machine.poke(start + 1, choices),
                // Mends the program, which has had time to ruin itself.
                3..15 => (program.starts.iter())
                    .flat_map(|&start| program.ram.iter().skip(start.into()).take(3))
                    .for_each(|&(address, byte)| machine.poke(address, byte)),
                15..20 => machine.press_break(),
                _ if stop > 0 && !machine.cpu().interrupt_pending() => {
                    let cpu = machine.cpu_mut();
                    cpu.pc = start;
                    cpu.set_status(choices & !scops_machine::flag::DECIMAL);
                }
                _ => {}
            }
            machine.run_for(Cycles::new(cycles));
        }
        time += cycles;
        assert_same(&mut machines, &format!("seed {seed}, stop {stop}"));
        if upset == 99 {
            earlier = machines[0].checkpoint();
        }
    }
    [machines[1].recompiled_time().count(), time]
}

fn hammer_hardware(seed: u64) {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut machine = random_machine(random);
    machine.set_drawing(random.random());
    let recompile = Engine::Recompile(*[1, 2, 3, 3, 10].choose(random).unwrap());
    let mut machines = [Engine::Interpret, recompile].map(|engine| {
        machine.set_engine(engine);
        machine.clone()
    });
    for stop in 0..20 {
        let cycles = Cycles::new(random.random_range(1..1_000_000));
        machines.iter_mut().for_each(|it| it.run_for(cycles));
        assert_same(&mut machines, &format!("seed {seed}, stop {stop}"));
    }
}

#[test]
#[cfg_attr(
    not(all(target_arch = "x86_64", any(target_os = "linux", windows))),
    ignore = "there is no recompiler here"
)]
fn programs_that_rewrite_and_page_themselves_run_the_same() {
    let runs = (0..250).map(run_wild_program);
    let [recompiled, all] = runs.fold([0, 0], |sum, run| [sum[0] + run[0], sum[1] + run[1]]);
    assert!(
        recompiled > all / 4,
        "only {recompiled} of {all} cycles were recompiled"
    );
}

#[test]
#[cfg_attr(
    not(all(target_arch = "x86_64", any(target_os = "linux", windows))),
    ignore = "there is no recompiler here"
)]
fn programs_that_hammer_the_hardware_run_the_same() {
    (0..8).for_each(hammer_hardware);
}

/// Runs a loop in the eager mode, interpreted and recompiled, with a timer interrupting it.
fn assert_loop_runs_the_same(prepare: fn(&mut Machine), body: impl FnOnce(&mut Program)) {
    let mut program = Program::default();
    (program.irq, program.nmi) = (program.here(), program.here());
    // Silences the keyboard, and sums the moments at which it ran.
    program.emit(&[0x48]);
    program.store(SYSTEM_VIA + 14, 1).store(SYSTEM_VIA + 13, 1);
    program.absolute(0xAD, USER_VIA + 4);
    program.emit(&[0x65, 0x71, 0x85, 0x71, 0x68, 0x40]);
    program.reset = program.here();
    for (register, value) in (0..).zip(MODE_1) {
        program.store(0xFE00, register).store(0xFE01, value);
    }
    program.store(0xFE20, 0xD8).store(USER_VIA + 14, 0xC0);
    program
        .store(USER_VIA + 11, 0x40)
        .store(USER_VIA + 5, 3)
        .emit(&[0x58]);
    let start = program.here();
    body(&mut program);
    program.absolute(0x4C, start);
    let mut machine = Machine::switch_on(program.config(Model::B, Controller::Wd1770));
    prepare(&mut machine);
    let mut machines = [Engine::Interpret, Engine::Interpret, Engine::Recompile(3)].map(|engine| {
        machine.set_engine(engine);
        machine.clone()
    });
    machines[0].set_eager(true);
    for stop in 0..10 {
        machines
            .iter_mut()
            .for_each(|it| it.run_for(Cycles::new(50_001)));
        assert_same(&mut machines, &format!("stop {stop}"));
    }
}

#[test]
fn a_watched_vector_is_followed_as_it_moves() {
    let prepare = |machine: &mut Machine| {
        machine.record_calls(Vector::at(0x20E));
        // NOP, NOP, NOP and RTS, and then JMP (&20E).
        let code = [0xEA, 0xEA, 0xEA, 0x60, 0x6C, 0x0E, 0x02];
        (0x900..)
            .zip(code)
            .for_each(|(at, byte)| machine.poke(at, byte));
        machine.poke(0x20F, 9);
    };
    assert_loop_runs_the_same(prepare, |program| {
        // Counts in &80 and &81, and moves the vector by the second.
        program.emit(&[0xE6, 0x80, 0xD0, 2, 0xE6, 0x81, 0xA5, 0x81, 0x29, 3]);
        program.absolute(0x8D, 0x20E).absolute(0x20, 0x904);
    });
}

#[test]
fn a_row_of_page_crossings_does_not_overrun_an_interrupt() {
    assert_loop_runs_the_same(
        |_| (),
        |program| {
            program.emit(&[0xA2, 0xFF]);
            (0..20).for_each(|_| _ = program.absolute(0x1D, 0x0480));
        },
    );
}

#[test]
fn paging_just_after_the_time_has_been_overrun_loses_no_cycle() {
    assert_loop_runs_the_same(
        |_| (),
        |program| {
            program
                .emit(&[0xA2, 0xFF, 0xC8])
                .absolute(0x1D, 0x0480)
                .absolute(0x1D, 0x0480);
            program.absolute(0x8C, 0xFE30);
        },
    );
}

#[test]
fn an_nmi_that_a_store_raises_comes_at_once() {
    assert_loop_runs_the_same(
        |_| (),
        |program| {
            program
                .store(0xFE80, 0x29)
                .store(0xFE84, 0xD8)
                .emit(&[0xE8; 9]);
            program.store(0xFE84, 0xD0).absolute(0xAD, 0xFE84);
        },
    );
}

#[test]
fn a_screen_that_is_moved_and_written_is_drawn_the_same() {
    assert_loop_runs_the_same(
        |machine| machine.set_drawing(true),
        |program| {
            // Changes how much of each row is shown, and where the screen wraps, and fills it.
            program
                .store(0xFE00, 1)
                .emit(&[0xC8, 0x98, 0x29, 0x4F])
                .absolute(0x8D, 0xFE01);
            program
                .store(0xFE42, 0x0F)
                .emit(&[0x98, 0x29, 0x09, 0x09, 0x04])
                .absolute(0x8D, 0xFE40);
            for page in 0x30..0x80 {
                program.absolute(0xFE, page << 8);
            }
            program.emit(&[0xE8]);
        },
    );
}

#[test]
fn a_cursor_that_moves_unseen_keeps_its_place() {
    assert_loop_runs_the_same(
        |_| (),
        |program| {
            // Counts in the cursor's address, and keeps a sum of it.
            program.store(0xFE00, 15).absolute(0xEE, 0xFE01);
            program
                .absolute(0x6D, 0xFE01)
                .emit(&[0x65, 0x80, 0x85, 0x80]);
        },
    );
}

#[test]
fn a_held_key_interrupts_a_scan_of_the_keyboard_on_time() {
    assert_loop_runs_the_same(
        |machine| machine.press_key(Key::from_name("X").unwrap()),
        |program| {
            program
                .store(SYSTEM_VIA + 2, 0x0F)
                .store(SYSTEM_VIA + 3, 0x7F);
            // Asks for one key, and then lets the keyboard scan itself for a while.
            program.store(SYSTEM_VIA, 3).store(SYSTEM_VIA + 14, 0x81);
            program.emit(&[0xE8]).absolute(0x8E, SYSTEM_VIA + 15);
            program
                .emit(&[0xC8; 4])
                .store(SYSTEM_VIA, 11)
                .emit(&[0xC8; 20]);
        },
    );
}

#[test]
fn a_loop_that_stops_being_idle_is_not_leapt_over() {
    assert_loop_runs_the_same(
        |_| (),
        |program| {
            // Adds bit 7 of the handler's sum to &80, and ends each turn with the same registers.
            program.emit(&[0xA5, 0x71, 0x0A, 0xA5, 0x80, 0x69, 0, 0x85, 0x80]);
            program.emit(&[0xA9, 0, 0x18, 0xB8]);
        },
    );
}

#[test]
#[ignore = "runs for SCOPS_FUZZ_SECONDS, from the seed SCOPS_FUZZ_SEED"]
fn fuzz() {
    let number = |name| std::env::var(name).ok().and_then(|it| it.parse().ok());
    let time = Duration::from_secs(number("SCOPS_FUZZ_SECONDS").unwrap_or(10));
    let first = number("SCOPS_FUZZ_SEED").unwrap_or(1000);
    let (start, mut seed, mut recompiled) = (Instant::now(), first, 0);
    while start.elapsed() < time {
        recompiled += run_wild_program(seed)[0];
        if seed % 50 == 0 {
            hammer_hardware(seed);
        }
        seed += 1;
    }
    println!("{} programs, {recompiled} recompiled cycles", seed - first);
}
