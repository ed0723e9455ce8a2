//! What `scops compare` is asked to do.

use crate::machine_options::{EngineName, MachineOptions, ModelName};
use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use scops_compare::{Comparison, IMAGE_EXTENSIONS, ProgramDisc, Start, Summary};
use scops_host::{Output, SOURCE_EXTENSIONS, check_output, find_files, shown, write_output};
use scops_session::{Cycles, MAX_LABEL_FILE_BYTES, RomSet, built_in_roms};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

const PAGE: Output = Output::new("a page of screens compared", Summary::is_page);
const LIST: Output = Output::new("a list of titles that differ", Summary::is_list);

#[derive(Args, Debug)]
pub struct Options {
    /// A folder of disc images, searched to any depth; or one image, or a source to build one from
    #[arg(value_name = "DIR")]
    pub discs: PathBuf,
    /// The reference: a folder of ROMs to compare with [env: SCOPS_ROMS]
    #[arg(long, value_name = "DIR")]
    roms: Option<PathBuf>,
    /// Which machine both sets of ROMs are for [default: b]
    #[arg(long, value_enum, ignore_case = true)]
    model: Option<ModelName>,
    /// How 6502 code is run; the results are the same
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    engine: EngineName,
    /// Test the built-in ROMs of an earlier release; 1 is version 0.1.0's [default: the newest]
    #[arg(long, value_name = "N")]
    rom_set: Option<RomSet>,
    /// Test this operating system in place of the built-in one
    #[arg(long, value_name = "FILE")]
    os: Option<PathBuf>,
    /// Test this BASIC in place of the built-in one
    #[arg(long, value_name = "FILE")]
    basic: Option<PathBuf>,
    /// Test this disc filing system in place of the built-in one
    #[arg(long, value_name = "FILE")]
    dfs: Option<PathBuf>,
    /// Test a new build of the built-in ROMs: the folder, such as roms/images, that holds them and their labels
    #[arg(long, value_name = "DIR", conflicts_with_all = ["rom_set", "os", "basic", "dfs"])]
    images: Option<PathBuf>,
    /// An image or a source for drives 1 and 3 [default: a copy of each program's disc]
    #[arg(long, value_name = "FILE")]
    disc1: Option<PathBuf>,
    /// Run only programs whose names, such as games.dsd:2.$.Snake or games.dsd:boot, contain this; may be repeated
    #[arg(long, value_name = "TEXT")]
    pub only: Vec<String>,
    /// Run only this many of the programs, chosen by the seed
    #[arg(long, value_name = "N")]
    pub sample: Option<NonZeroUsize>,
    /// Only boot each disc and play it, which is quickest for a collection of games
    #[arg(long, conflicts_with = "keys")]
    pub games: bool,
    /// How many seconds to stay in a game once it is in play
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=3600))]
    play: u16,
    /// Chooses the keys
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How many keys to give each program
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(0..=200))]
    keys: u16,
    /// How many programs to run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Where to write the page
    #[arg(long, short, value_name = "FILE", default_value = "compare.html")]
    pub output: PathBuf,
    /// Show the screens of programs that do not differ, too
    #[arg(long)]
    all_screens: bool,
    /// Also write the titles that differ, with their causes, as Markdown
    #[arg(long, value_name = "FILE")]
    list: Option<PathBuf>,
    /// Keep results here, and use those that still hold [default: beside the page, until the run is whole]
    #[arg(long, value_name = "FILE")]
    pub results: Option<PathBuf>,
    /// After a change to the ROMs under test, run again only the programs that differ in --results
    #[arg(long, requires = "results")]
    pub recheck: bool,
    /// Let the page or the list replace a file of another kind
    #[arg(long)]
    force: bool,
}

impl Options {
    pub fn comparison(&self) -> Result<Comparison> {
        let reference = MachineOptions {
            roms: self.roms.clone(),
            model: self.model,
            ..MachineOptions::default()
        };
        if reference.roms_folder().is_none() {
            bail!(
                "there is nothing to compare with; name a folder of ROMs with --roms DIR or SCOPS_ROMS"
            );
        }
        let mut subject = MachineOptions {
            rom_set: self.rom_set,
            model: self.model,
            os: self.os.clone(),
            basic: self.basic.clone(),
            dfs: self.dfs.clone(),
            disc1: self.disc1.clone(),
            ..MachineOptions::default()
        };
        let labels = self
            .images
            .as_deref()
            .map(|folder| fit_build(folder, &mut subject));
        let labels = labels.transpose()?;
        let mut comparison = Comparison::between(
            reference.firmware()?.config()?,
            subject.firmware_from(None)?.config()?,
        )?;
        if let Some(labels) = labels {
            comparison.take_pins_from(&labels);
        }
        comparison.second_disc = subject.second_disc()?;
        comparison.set_engine(self.engine.into());
        comparison.seed = self.seed;
        comparison.keys = self.keys.into();
        comparison.pictures_all = self.all_screens;
        comparison.only_plays = self.games;
        comparison.play_time = Cycles::from_secs(self.play.into());
        Ok(comparison)
    }

    /// The images below the folder, or else the folder itself if there is a disc to build from it.
    pub fn find_discs(&self) -> Result<Vec<PathBuf>> {
        let images = find_files(&self.discs, IMAGE_EXTENSIONS)?;
        if !images.is_empty() {
            return Ok(images);
        }
        ensure!(
            !find_files(&self.discs, SOURCE_EXTENSIONS)?.is_empty(),
            "{}: there are no .ssd, .dsd, .zip or .gz disc images in this folder, and no listings",
            shown(&self.discs)
        );
        Ok(vec![self.discs.clone()])
    }

    /// A disc, with only the programs that were asked for.
    pub fn open(&self, path: &Path) -> Result<ProgramDisc> {
        let below = path.strip_prefix(&self.discs).ok();
        let name = below.filter(|below| below.file_name().is_some());
        let name = name.map_or(path.file_name().unwrap_or_default(), Path::as_os_str);
        let image = scops_host::open(path)?.image;
        let mut disc =
            ProgramDisc::of(&image, &name.to_string_lossy()).with_context(|| shown(path))?;
        disc.programs.retain(|program| {
            let name = program.name().to_lowercase();
            let is_wanted = |part: &String| name.contains(&part.to_lowercase());
            (self.only.is_empty() || self.only.iter().any(is_wanted))
                && (!self.games || program.start == Start::Boot)
        });
        Ok(disc)
    }

    /// Better to learn now that a file cannot be written than after an hour.
    pub fn check_outputs(&self) -> Result<()> {
        check_output(PAGE.forced(self.force), &self.output)?;
        if let Some(list) = &self.list {
            check_output(LIST.forced(self.force), list)?;
        }
        if !self.output.exists() {
            self.write_page(&Summary::default())?;
        }
        Ok(())
    }

    pub fn write_outputs(&self, summary: &Summary) -> Result<()> {
        self.write_page(summary)?;
        if let Some(list) = &self.list {
            write_output(LIST.forced(self.force), list, summary.list().as_bytes())?;
        }
        Ok(())
    }

    fn write_page(&self, summary: &Summary) -> Result<()> {
        let how = if self.games {
            "--games".to_owned()
        } else {
            format!("--keys {}", self.keys)
        };
        let model = if self.model == Some(ModelName::Master) {
            " --model master"
        } else {
            ""
        };
        let command = format!(
            "scops compare {}{model} --seed {} {how} --play {}",
            self.discs.display(),
            self.seed,
            self.play
        );
        let page = summary.page(&command);
        Ok(write_output(
            PAGE.forced(self.force),
            &self.output,
            page.as_bytes(),
        )?)
    }
}

/// Names each ROM of a build in `options`, and returns all their labels.
fn fit_build(folder: &Path, options: &mut MachineOptions) -> Result<String> {
    let mut labels = String::new();
    for rom in built_in_roms(options.model.unwrap_or_default().into(), RomSet::CURRENT) {
        let path = folder.join(rom.name).with_extension("rom");
        labels += &scops_host::read_text(&path.with_extension("labels"), MAX_LABEL_FILE_BYTES)?;
        match rom.slot {
            Some(slot) => options.rom.push((slot, path)),
            None => options.os = Some(path),
        }
    }
    Ok(labels)
}
