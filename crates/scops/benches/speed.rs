//! Times `scops trace` against beebjit, on the same ROMs and discs.
//!
//!     cargo bench -p scops --bench speed -- BEEBJIT [--roms DIR] [--disc FILE]... [--earlier SCOPS]

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use scops_host::RomFiles;
use scops_session::Role;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const WORKLOADS: [&str; 6] = [
    "arithmetic",
    "graphics",
    "game",
    "disc",
    "waiting",
    "rewriting",
];
const CYCLES: u64 = 1_000_000_000;
const REAL_MEGAHERTZ: f64 = 2.0;
const INTERPRET: &[&str] = &["--engine", "interpret"];
/// beebjit needs certain addresses, and now and then finds them taken.
const MOST_STARTS: u32 = 5;
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Parser)]
struct Options {
    /// An already built beebjit; without it, only Scops is timed
    beebjit: Option<PathBuf>,
    /// A folder of ROMs for both [default: the built-in ones]
    #[arg(long)]
    roms: Option<PathBuf>,
    /// A disc that boots and runs with no keys, as one more workload; may be repeated
    #[arg(long)]
    disc: Vec<PathBuf>,
    /// An earlier release's `scops`, to compare drawing with
    #[arg(long)]
    earlier: Option<PathBuf>,
    /// Each figure is the best of this many runs, taken in turn
    #[arg(long, default_value_t = 3)]
    rounds: u32,
    /// Time only the workload or disc of this name
    #[arg(long)]
    only: Option<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

/// Lays out the ROMs under the names that beebjit looks for.
fn write_roms(folder: &Path, source: Option<&Path>) -> Result<()> {
    let roms = folder.join("roms");
    fs::create_dir(&roms)?;
    let mut files = RomFiles::default();
    files.folder = source.map(Into::into);
    let config = files.read()?.config()?;
    for (name, role) in [
        ("os12.rom", Role::Os),
        ("basic.rom", Role::Basic),
        ("acorn_dnfs.rom", Role::Dfs),
    ] {
        let rom = role
            .slot(config.model)
            .map_or(Some(&config.os), |slot| config.sideways[slot].as_ref());
        fs::write(roms.join(name), rom.context("a ROM is missing")?.bytes())?;
    }
    Ok(())
}

fn traced(program: &Path, folder: &Path, name: &str, trace: &str) -> Result<Command> {
    let file = format!("{name}.trace");
    fs::write(folder.join(&file), trace)?;
    let mut command = Command::new(found(program)?);
    command.args(["trace", "--roms", "roms", "--update", &file]);
    Ok(command)
}

fn scops(folder: &Path, name: &str, trace: &str, options: &[&str]) -> Result<Command> {
    let mut command = traced(env!("CARGO_BIN_EXE_scops").as_ref(), folder, name, trace)?;
    command.args(options);
    Ok(command)
}

fn found(program: &Path) -> Result<PathBuf> {
    program
        .canonicalize()
        .with_context(|| program.display().to_string())
}

fn beebjit(program: &Path, mode: &str) -> Result<Command> {
    let mut command = Command::new(found(program)?);
    command.args([
        "-mode",
        mode,
        "-headless",
        "-fast",
        "-accurate",
        "-autoboot",
        "-dfs12",
        "-writeable",
        "-0",
        "work.ssd",
        "-cycles",
        &CYCLES.to_string(),
    ]);
    Ok(command)
}

/// How long a command takes, in seconds, or `None` if it has to be stopped.
fn time(folder: &Path, command: &mut Command) -> Result<Option<f64>> {
    command.current_dir(folder);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    'starts: for _ in 0..MOST_STARTS {
        let start = Instant::now();
        let mut child = command.spawn()?;
        while start.elapsed() < PATIENCE {
            match child.try_wait()? {
                Some(status) if status.success() => return Ok(Some(start.elapsed().as_secs_f64())),
                Some(_) if command.get_args().any(|word| word == "-mode") => continue 'starts,
                Some(status) => bail!("{command:?} failed: {status}"),
                None => std::thread::sleep(start.elapsed() / 500),
            }
        }
        child.kill()?;
        child.wait()?;
        return Ok(None);
    }
    bail!("{command:?} keeps failing")
}

/// The shortest time of each command, which is infinite for one that hangs.
fn best_times(folder: &Path, commands: &mut [Command], rounds: u32) -> Result<Vec<f64>> {
    let mut best = vec![Some(f64::INFINITY); commands.len()];
    for _ in 0..rounds {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            if let Some(so_far) = *best {
                *best = time(folder, command)?.map(|time| time.min(so_far));
            }
        }
    }
    Ok(best
        .iter()
        .map(|time| time.unwrap_or(f64::INFINITY))
        .collect())
}

fn time_workload(folder: &Path, workload: &str, source: &Path, options: &Options) -> Result<()> {
    fs::write(
        folder.join("work.ssd"),
        scops_host::open(source)?.image.encode(),
    )?;
    // Like beebjit's -autoboot, this holds SHIFT from power-on.
    let trace = format!(
        "disc 0 work.ssd\nhold SHIFT\nrun 1s\nrelease SHIFT\nrun {}cycles\nscreen\n",
        CYCLES - 2_000_000
    );
    let drawn = format!("{trace}frame last.png\n");
    let mut commands = vec![
        scops(folder, "blind", &trace, &[])?,
        scops(folder, "drawn", &drawn, &[])?,
        scops(folder, "interpreted", &trace, INTERPRET)?,
        scops(folder, "tube", &trace, &["--tube", "6502"])?,
    ];
    if let Some(program) = &options.beebjit {
        commands.extend([beebjit(program, "interp")?, beebjit(program, "jit")?]);
    }
    if let Some(program) = &options.earlier {
        commands.push(traced(program, folder, "earlier", &drawn)?);
    }
    let speeds: Vec<f64> = best_times(folder, &mut commands, options.rounds)?
        .iter()
        .map(|time| CYCLES as f64 / time / 1e6)
        .collect();
    let last_screen = fs::read_to_string(folder.join("blind.trace"))?;
    ensure!(
        !last_screen.ends_with("| >\n"),
        "{workload} stopped early:\n{last_screen}"
    );
    let beside = |ours: f64, other: f64, unit: f64| match other {
        0.0 => " did not finish |".to_owned(),
        _ => format!(" {:.0} ({:.2}) |", other / unit, ours / other),
    };
    let (blind, drawn) = (speeds[0], speeds[1]);
    let peers = &speeds[2..speeds.len() - usize::from(options.earlier.is_some())];
    print!("| {workload} | {blind:.0} |");
    peers
        .iter()
        .for_each(|&peer| print!("{}", beside(blind, peer, 1.0)));
    print!(" {:.0} |", drawn / REAL_MEGAHERTZ);
    let earlier = options.earlier.as_ref().and(speeds.last());
    println!(
        "{}",
        earlier.map_or(String::new(), |&it| beside(drawn, it, REAL_MEGAHERTZ))
    );
    Ok(())
}

fn main() -> Result<()> {
    let options = Options::parse();
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    write_roms(folder, options.roms.as_deref())?;
    let columns = |is_wanted: bool, names: &'static str| if is_wanted { names } else { "" };
    println!(
        "| workload | Scops, MHz | interpreting | second processor |{} drawn, times real speed |{}",
        columns(
            options.beebjit.is_some(),
            " beebjit's interpreter | beebjit's JIT |"
        ),
        columns(options.earlier.is_some(), " the earlier release, drawn |"),
    );
    let listings = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/workloads");
    let listings = WORKLOADS.map(|name| listings.join(name).with_extension("bas"));
    for source in listings.iter().chain(&options.disc) {
        let name = source.file_stem().unwrap_or_default().to_string_lossy();
        if options.only.as_deref().is_none_or(|only| only == name) {
            time_workload(folder, &name, source, &options)?;
        }
    }
    let busy = |seconds| format!("type REPEAT PRINT RND:UNTIL FALSE\\x0D\nrun {seconds}s\n");
    let traces = [0, 1, 2, 5, 100, 1000].map(|seconds| match seconds {
        0 => ("Launch to the BASIC prompt".to_owned(), "idle\n".to_owned()),
        _ => (format!("{seconds} s of BASIC"), busy(seconds)),
    });
    for (name, trace) in traces {
        let mut commands = [
            scops(folder, "auto", &trace, &[])?,
            scops(folder, "interpreted", &trace, INTERPRET)?,
        ];
        let times = best_times(folder, &mut commands, options.rounds * 5)?;
        println!(
            "{name}: {:.1} ms, and {:.1} interpreting",
            times[0] * 1e3,
            times[1] * 1e3
        );
    }
    Ok(())
}
