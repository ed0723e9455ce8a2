//! Other people's hardware tests, whose right answers were measured on real machines. They need
//! Acorn's ROMs, and beebjit's `test` folder in `SCOPS_BEEBJIT_TESTS`.

use scops_host::RomFiles;
use scops_machine::{Engine, Model};
use scops_session::{Cycles, Session};

/// Most of these programs run only once, so the recompiler must take them at first sight.
const ENGINES: [Engine; 2] = [Engine::Interpret, Engine::Recompile(1)];

fn with_disc(name: &str, engine: Engine) -> Session {
    on_model(Model::B, name, engine)
}

fn on_model(model: Model, name: &str, engine: Engine) -> Session {
    let mut roms = RomFiles::default();
    roms.folder = Some(match model {
        Model::B => scops_outside::acorn_roms(),
        Model::Master => scops_outside::master_roms(),
    });
    let mut firmware = roms.read().unwrap();
    (firmware.model, firmware.engine) = (model, engine);
    let mut machine = firmware.machine().unwrap();
    let disc = scops_host::open(&scops_outside::beebjit_tests().join(name)).unwrap();
    machine.insert_disc(0, disc.image.mount());
    Session::new(machine)
}

#[test]
#[ignore = "needs SCOPS_ACORN_ROMS and SCOPS_BEEBJIT_TESTS"]
fn every_6502_instruction_takes_the_right_time() {
    time_every_instruction("6502", Model::B);
}

#[test]
#[ignore = "needs SCOPS_MASTER_ROMS and SCOPS_BEEBJIT_TESTS"]
fn every_65c12_instruction_takes_the_right_time() {
    time_every_instruction("65C12", Model::Master);
}

fn time_every_instruction(processor: &str, model: Model) {
    for engine in ENGINES {
        let mut session = on_model(model, &format!("misc/{processor}timing1M.ssd"), engine);
        session.boot().unwrap();
        session.wait_for("Number of failures").unwrap();
        session.idle().unwrap();
        let screen = session.screen_text();
        assert!(
            screen.contains("Number of failures : 0x00"),
            "{engine:?}: {screen}"
        );
    }
}

#[test]
#[ignore = "needs SCOPS_ACORN_ROMS and SCOPS_BEEBJIT_TESTS"]
fn the_via_tests_give_a_real_machines_values() {
    ENGINES.into_iter().for_each(run_via_tests);
}

fn run_via_tests(engine: Engine) {
    for (name, real) in [
        ("AC1", "64 0 0 128"),
        ("AC2", "0 0"),
        ("AC3", "0 0"),
        ("AC4", "0 3 64 3 64 3 64 3 0 3"),
        ("AC5", "0 3 64 3 0 3 0 3 0 3"),
        ("AC6", "64 0 1 64 0 1 64 0 1 64 0 1 64 64 1"),
        ("AC7", "64 64 1 64 0 1 64 64 1 64 0 1 64 0 1"),
        ("I1", "64 0"),
        ("I2", "1 192"),
        ("KB1", "127"),
        ("PB2", "128"),
        ("PB7", "0 255 0 255 0 127 255 128 0"),
        ("T11", "1 0 255 4 3 2"),
        ("T12", "253 0"),
        ("T21", "1 255 255"),
        ("T22", "1 0 255 254 253 252"),
        ("T23", "251 249"),
    ] {
        let mut session = with_disc("misc/tests.ssd", engine);
        let output = session.enter(format!("CHAIN \"VIA.{name}\"")).unwrap();
        let results = output
            .lines()
            .filter(|line| !line.contains("REAL BBC"))
            .map(|line| line.rsplit(':').next().unwrap().trim());
        let numbers: Vec<&str> = results
            .filter(|result| result.parse::<u8>().is_ok())
            .collect();
        assert!(
            numbers.ends_with(&real.split(' ').collect::<Vec<_>>()),
            "VIA.{name} gave {numbers:?}"
        );
    }
}

#[test]
#[ignore = "needs SCOPS_ACORN_ROMS and SCOPS_BEEBJIT_TESTS"]
fn interrupts_come_on_the_same_cycle_as_on_a_real_machine() {
    ENGINES.into_iter().for_each(time_interrupts);
}

fn time_interrupts(engine: Engine) {
    let mut session = with_disc("misc/viatest.ssd", engine);
    let output = session.enter("CHAIN \"TEST\"").unwrap();
    let result = |line: &str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        [words[0], words[words.len() - 2], words[words.len() - 1]].join(":")
    };
    // The return address, the flags and the timer, for the 25 cases with published measurements.
    let real = "4436:0:DD 4443:0:DD 4450:0:DD 445E:0:DD 0:0:0 0:0:0 4488:0:FF 4497:0:0 0:0:0 44B8:C0:FF 44C5:C0:FF 0:0:0 0:0:0 \
                44F6:C0:DB 4506:C0:DC 4516:C0:FF 4527:C0:0 453A:C0:1 454A:C0:1 4559:C0:0 4569:C0:0 4578:C0:1 458A:C0:FF 4599:C0:0 45A6:C0:0";
    assert_eq!(
        output
            .lines()
            .take(25)
            .map(result)
            .collect::<Vec<_>>()
            .join(" "),
        real
    );
}

/// Each loader decrypts itself with the timers, and reaches its last stage only if all went well.
#[test]
#[ignore = "needs SCOPS_ACORN_ROMS and SCOPS_BEEBJIT_TESTS"]
fn the_three_protections_decrypt() {
    const LAST_STAGE: u16 = 0x0E00;
    for name in ["Nightsh", "Jetman", "Alien8"] {
        let mut session = with_disc("misc/protection.ssd", Engine::Interpret);
        session.type_text(format!("CHAIN \"B.{name}\"\r")).unwrap();
        let machine = &mut session.machine;
        let mut recompiled = machine.clone();
        while machine.cpu().pc != LAST_STAGE {
            assert!(
                machine.now() < Cycles::from_secs(30),
                "{name} did not decrypt"
            );
            machine.step();
        }
        recompiled.set_engine(Engine::Recompile(1));
        recompiled.run_to(machine.now());
        assert!(recompiled.checkpoint() == machine.checkpoint(), "{name}");
    }
}
