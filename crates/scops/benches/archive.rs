//! Plays every disc in a folder on both engines, times them, and requires the same end.
//!
//!     cargo bench -p scops --bench archive -- DIR [--roms DIR] [--master] [--every N]

use anyhow::{Result, ensure};
use clap::Parser;
use rayon::prelude::*;
use scops_host::{RomFiles, find_files, shown};
use scops_machine::{Checkpoint, Cycles, Disc, Engine, Frame, Key, Model};
use scops_session::Firmware;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

/// One a second, to get past instructions and menus, and then to move and fire.
const KEYS: [&str; 10] = [
    "SPACE", "RETURN", "SPACE", "1", "Z", "N", "X", "S", "SPACE", "P",
];
const LOADING_SECONDS: usize = 30;
const PLAYING_SECONDS: usize = 60;

#[derive(Parser)]
struct Options {
    /// Searched to any depth
    discs: PathBuf,
    /// A folder of ROMs [default: the built-in ones]
    #[arg(long)]
    roms: Option<PathBuf>,
    #[arg(long)]
    master: bool,
    /// Take only one disc in this many
    #[arg(long, default_value = "1")]
    every: NonZeroUsize,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

struct Game {
    /// What the loading and the playing took, on the host.
    seconds: [f64; 2],
    end: (Checkpoint, Option<Frame>),
}

fn play(firmware: &Firmware, disc: &Disc, engine: Engine) -> Result<Game> {
    let mut machine = firmware.machine()?;
    machine.set_engine(engine);
    machine.insert_disc(0, disc.clone());
    let keys = KEYS.into_iter().filter_map(Key::from_name).cycle();
    let mut keys = [Key::SHIFT; 2].into_iter().chain(keys);
    let seconds = [LOADING_SECONDS, PLAYING_SECONDS].map(|count| {
        let start = Instant::now();
        for key in keys.by_ref().take(count) {
            let held = Cycles::MILLISECOND * if key == Key::SHIFT { 1000 } else { 150 };
            machine.press_key(key);
            machine.run_for(held);
            machine.release_key(key);
            machine.run_for(Cycles::SECOND - held);
        }
        start.elapsed().as_secs_f64()
    });
    machine.set_drawing(true);
    machine.run_for(Cycles::FRAME * 5);
    Ok(Game {
        seconds,
        end: (machine.checkpoint(), machine.frame().cloned()),
    })
}

fn report(what: &str, emulated_seconds: usize, times: Vec<[f64; 2]>) {
    let [interpreted, recompiled] = [0, 1].map(|engine| {
        let mean = times.iter().map(|time| time[engine]).sum::<f64>() / times.len() as f64;
        emulated_seconds as f64 * Cycles::SECOND.count() as f64 / mean / 1e6
    });
    let mut ratios: Vec<f64> = times.iter().map(|time| time[0] / time[1]).collect();
    ratios.sort_by(f64::total_cmp);
    let [low, median, high] = [1, 50, 99].map(|percent| ratios[ratios.len() * percent / 100]);
    println!(
        "| {what} | {interpreted:.0} | {recompiled:.0} | {:.2} | {low:.2}, {median:.2}, {high:.2} |",
        recompiled / interpreted
    );
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut files = RomFiles::default();
    files.folder = options.roms;
    let mut firmware = files.read()?;
    firmware.model = if options.master {
        Model::Master
    } else {
        Model::B
    };
    let paths = find_files(&options.discs, scops_compare::IMAGE_EXTENSIONS)?;
    let times: Vec<[[f64; 2]; 2]> = (paths.par_iter().step_by(options.every.get()))
        .filter_map(|path| Some((path, scops_host::open(path).ok()?.image.mount())))
        .map(|(path, disc)| {
            let interpreted = play(&firmware, &disc, Engine::Interpret)?;
            let recompiled = play(&firmware, &disc, Engine::Auto)?;
            ensure!(
                interpreted.end == recompiled.end,
                "{} ends differently",
                shown(path)
            );
            Ok([interpreted.seconds, recompiled.seconds])
        })
        .collect::<Result<_>>()?;
    ensure!(
        !times.is_empty(),
        "there are no discs in {}",
        shown(&options.discs)
    );
    println!(
        "All {} discs end in the same state, with the same picture.",
        times.len()
    );
    println!(
        "| time | interpreted, MHz | recompiled, MHz | ratio | by disc: 1st, 50th and 99th percentile |"
    );
    let part = |part: fn([f64; 2]) -> f64| times.iter().map(|game| game.map(part)).collect();
    report("the minute of play", PLAYING_SECONDS, part(|time| time[1]));
    report(
        "with loading",
        LOADING_SECONDS + PLAYING_SECONDS,
        part(|time| time[0] + time[1]),
    );
    Ok(())
}
