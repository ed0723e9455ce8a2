//! Judging one program by every byte that it prints, and every screen at which it waits.

use crate::Error;
use crate::contender::MASTER_OS_SLOT;
use crate::contender::{Contender, with_font_of};
use crate::difference::{Difference, Parting, Side, find_parting};
use crate::keys::{Input, inputs};
use crate::player::{Player, State};
use crate::program::Program;
use crate::rig::{Disturbance, Rig, Run, Title};
use crate::view;
use crate::workspace::Workspace;
use scops_machine::{Config, Cycles, Disc, Engine, Model, StrayCall};
use scops_session::{Role, built_in_roms, rom_set_of, seat_support_rom};
use std::collections::BTreeSet;

/// If the reference disagrees with itself under one of these, the program depends on timing.
const DISTURBANCES: [Disturbance; 3] = [
    Disturbance {
        start_delay: Cycles::from_millis(370),
        stolen_percent: 30,
        key_delay: Cycles::ZERO,
    },
    Disturbance {
        start_delay: Cycles::new(2_260_777),
        stolen_percent: 0,
        key_delay: Cycles::from_millis(500),
    },
    Disturbance {
        start_delay: Cycles::new(6_012_345),
        stolen_percent: 7,
        key_delay: Cycles::from_millis(100),
    },
];
/// Shares of time taken from the subject, in case it differs only by being quicker.
const HANDICAPS: [u64; 2] = [30, 100];
/// Chance decides which of a program's random numbers is the first to differ.
const CHANCE_BYTES: usize = 256;
/// Enough of a routine to tell it from another.
const TELLING_BYTES: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Same,
    /// The runs part no sooner than the reference parts from itself at another speed, or not at
    /// all once the subject is slowed.
    DependsOnTiming,
    /// The runs are the same until the reference halts or meets a stray `BRK`.
    CrashesOnReference,
    Differs(Finding),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub difference: Difference,
    /// The keys that had been given.
    pub keys: Vec<String>,
    /// Each of the subject's ROMs that differs even among the reference's others.
    pub culprits: Vec<&'static str>,
    /// What the reference and the subject printed around that point.
    pub quotes: [String; 2],
}

pub struct Outcome {
    pub program: Program,
    pub verdict: Verdict,
    /// The reference's screen and the subject's, as PNG files.
    pub pictures: Option<[Vec<u8>; 2]>,
}

/// Two sets of ROMs for one model, ready to run programs.
pub struct Comparison {
    pub seed: u64,
    /// How many keys each program is given.
    pub keys: usize,
    /// Whether to keep the last screens of programs that do not differ, too.
    pub pictures_all: bool,
    /// What is in drive 1. Without it, a copy of the program's own disc is, since a program that is
    /// sent to an empty drive gets no further.
    pub second_disc: Option<Disc>,
    /// How long [`Comparison::examine`] stays in a game once it is in play.
    pub play_time: Cycles,
    /// Whether [`Comparison::examine`] only plays, without first comparing every printed byte.
    pub only_plays: bool,
    pub(crate) reference: Contender,
    pub(crate) subject: Contender,
    /// The undocumented addresses that the subject provides.
    pub(crate) pins: BTreeSet<u16>,
    /// The reference, with one ROM of the subject's.
    pub(crate) mixtures: Vec<(&'static str, Contender)>,
}

impl Comparison {
    pub fn between(reference: Config, subject: Config) -> Result<Self, Error> {
        let reference = with_font_of(reference, &subject);
        let with_subjects = |role: Role| {
            let mut mixture = reference.clone();
            match role.slot(reference.model) {
                Some(slot) => mixture.sideways[slot] = subject.sideways[slot].clone(),
                None => mixture.os = subject.os.clone(),
            }
            if (reference.model, role) == (Model::Master, Role::Os) {
                mixture.sideways[MASTER_OS_SLOT] = subject.sideways[MASTER_OS_SLOT].clone();
            }
            seat_support_rom(&mut mixture);
            mixture
        };
        let mixtures = [("OS", Role::Os), ("BASIC", Role::Basic), ("DFS", Role::Dfs)]
            .map(|(name, role)| (name, with_subjects(role)))
            .into_iter()
            .filter(|(_, mixture)| *mixture != reference)
            .filter_map(|(name, mixture)| Some((name, Contender::start(mixture).ok()?)))
            .collect();
        let built_in = built_in_roms(subject.model, rom_set_of(&subject)).iter();
        Ok(Self {
            pins: built_in.flat_map(|rom| pins_in(rom.labels)).collect(),
            seed: 0,
            keys: 5,
            pictures_all: false,
            second_disc: None,
            play_time: Cycles::from_secs(10),
            only_plays: false,
            reference: Contender::start(reference).map_err(|_| Error::ReferenceNeverStarts)?,
            subject: Contender::start(subject).map_err(|_| Error::SubjectNeverStarts)?,
            mixtures,
        })
    }

    /// Chooses how every machine runs its instructions. No verdict depends on it.
    pub fn set_engine(&mut self, engine: Engine) {
        let mixtures = self.mixtures.iter_mut().map(|(_, mixture)| mixture);
        for contender in mixtures.chain([&mut self.reference, &mut self.subject]) {
            contender.machine.set_engine(engine);
        }
    }

    /// For ROMs under test that are a new build of the built-in ones: their labels say which
    /// undocumented addresses they provide.
    pub fn take_pins_from(&mut self, labels: &str) {
        self.pins = pins_in(labels).collect();
    }

    /// The first stage of [`Comparison::examine`] alone: no play, no sound and no causes.
    pub fn run(&self, disc: &Disc, program: &Program) -> Outcome {
        self.run_closely(disc, program).0
    }

    pub(crate) fn title<'a>(&'a self, disc: &'a Disc, program: &'a Program) -> Title<'a> {
        Title {
            discs: [disc, self.second_disc.as_ref().unwrap_or(disc)],
            start: &program.start,
        }
    }

    /// Runs both sides again, watching their workspace.
    pub(crate) fn run_watched(&self, disc: &Disc, program: &Program, keys: usize) -> [Run; 2] {
        let inputs = inputs(self.seed, &program.name(), keys);
        let [leader, follower] = [&self.reference, &self.subject].map(|contender| {
            let mut rig = Rig::start(contender, self.title(disc, program), Disturbance::default());
            rig.run.workspace = Some(Workspace::until(Cycles::MAX));
            Player(rig)
        });
        let lead = leader.lead(&inputs);
        let followed = follower.follow(&lead, &inputs);
        [lead, followed]
    }

    /// Also gives how the sound differs, if nothing else does.
    pub(crate) fn run_closely(
        &self,
        disc: &Disc,
        program: &Program,
    ) -> (Outcome, Option<&'static str>) {
        let inputs = inputs(self.seed, &program.name(), self.keys);
        let calm = Disturbance::default();
        let title = self.title(disc, program);
        let lead = Player(Rig::start(&self.reference, title, calm)).lead(&inputs);
        let trial = Trial {
            title,
            inputs: &inputs,
            leader: Side {
                contender: &self.reference,
                run: &lead,
            },
        };
        let (followed, parting) = trial.follow(&self.subject, calm);
        let sides = [trial.leader, side(&self.subject, &followed)];
        let mut shown_step = self.pictures_all.then_some(usize::MAX);
        let (excuse, parting) = match parting {
            None if has_halted(&lead) => (Verdict::CrashesOnReference, None),
            None => (Verdict::Same, None),
            Some(parting) if trial.leader_has_strayed_by(&parting) => {
                shown_step = Some(parting.step);
                (Verdict::CrashesOnReference, None)
            }
            Some(parting) => (
                Verdict::DependsOnTiming,
                trial
                    .beyond_timing(sides[1], parting)
                    .filter(|parting| !trial.is_only_quicker(&self.subject, parting)),
            ),
        };
        // A call that goes astray may do its harm out of sight, or much later.
        let harmless_so_far = || {
            let mut calls = followed.stray_calls.iter();
            let &(step, call) = calls.find(|(_, call)| self.goes_astray(*call))?;
            (excuse != Verdict::CrashesOnReference).then(|| Parting {
                step,
                offset: lead.steps[step].printed,
                difference: Difference::StrayCall(call.address),
            })
        };
        let verdict = parting.or_else(harmless_so_far).map_or(excuse, |parting| {
            shown_step = Some(parting.step);
            Verdict::Differs(self.describe(&trial, sides, parting))
        });
        let picture = |side: Side, step: usize| {
            let steps = &side.run.steps;
            view::picture(steps[step.min(steps.len() - 1)].machine(side.contender))
        };
        let sound = (verdict == Verdict::Same).then(|| trial.sound_difference(sides[1]));
        let sound = sound.flatten();
        let shown_step = shown_step.or(sound.map(|_| usize::MAX));
        let outcome = Outcome {
            program: program.clone(),
            verdict,
            pictures: shown_step.map(|step| sides.map(|side| picture(side, step))),
        };
        (outcome, sound)
    }

    /// Whether a call finds other code in the subject than in the reference, and is not provided for.
    pub(crate) fn goes_astray(&self, call: StrayCall) -> bool {
        let [reference, subject] = [&self.reference, &self.subject]
            .map(|contender| contender.rom_bytes(call.slot, call.address, TELLING_BYTES));
        reference != subject && !self.pins.contains(&call.address)
    }

    fn describe(&self, trial: &Trial, sides: [Side; 2], parting: Parting) -> Finding {
        let stray_call = sides[1]
            .run
            .stray_calls
            .iter()
            .find(|&&(step, call)| step <= parting.step && self.goes_astray(call));
        let key = |(input, step): (&Input, &crate::player::Step)| {
            if step.state.is_waiting() {
                format!("type {}", scops_session::escape(input.typed.as_bytes()))
            } else {
                format!("press {}", input.held)
            }
        };
        let parts_too = |mixture: &Contender| {
            let (_, other) = trial.follow(mixture, Disturbance::default());
            other.is_some_and(|other| other.step <= parting.step && other.offset <= parting.offset)
        };
        let given = trial.inputs.iter().zip(&trial.leader.run.steps);
        let culprits = self.mixtures.iter().filter(|(_, roms)| parts_too(roms));
        Finding {
            keys: given.take(parting.step).map(key).collect(),
            culprits: culprits.map(|&(name, _)| name).collect(),
            quotes: sides.map(|side| side.quote(parting.offset)),
            difference: stray_call.map_or(parting.difference, |call| {
                Difference::StrayCall(call.1.address)
            }),
        }
    }
}

fn pins_in(labels: &str) -> impl Iterator<Item = u16> {
    scops_roms::labels(labels).filter_map(|(name, at)| name.starts_with("pinned_").then_some(at))
}

fn side<'a>(contender: &'a Contender, run: &'a Run) -> Side<'a> {
    Side { contender, run }
}

/// A program that has run on the reference.
struct Trial<'a> {
    title: Title<'a>,
    inputs: &'a [Input],
    leader: Side<'a>,
}

impl Trial<'_> {
    fn follow(&self, contender: &Contender, disturbance: Disturbance) -> (Run, Option<Parting>) {
        let player = Player(Rig::start(contender, self.title, disturbance));
        let run = player.follow(self.leader.run, self.inputs);
        let parting = find_parting(self.leader, side(contender, &run));
        (run, parting)
    }

    /// How the subject's sound differs, if it does at any speed and the reference's never does.
    fn sound_difference(&self, subject: Side) -> Option<&'static str> {
        let wanted = &self.leader.run.notes;
        let difference = wanted.difference(&subject.run.notes)?;
        let differs = |contender, disturbance| {
            let (run, _) = self.follow(contender, disturbance);
            wanted.difference(&run.notes).is_some()
        };
        let is_steady = |&disturbance: &Disturbance| {
            !differs(self.leader.contender, disturbance) && differs(subject.contender, disturbance)
        };
        DISTURBANCES.iter().all(is_steady).then_some(difference)
    }

    /// Whether the reference ran into a stray `BRK`, and printed nothing else that the subject did not.
    fn leader_has_strayed_by(&self, parting: &Parting) -> bool {
        self.leader.run.stop.as_ref().is_some_and(|stop| {
            stop.step <= parting.step && stop.wild_after.is_some_and(|at| at <= parting.offset)
        })
    }

    /// Whether the subject agrees once it is slowed. A crash or an error is never excused so.
    fn is_only_quicker(&self, subject: &Contender, parting: &Parting) -> bool {
        let agrees = |stolen_percent| {
            let handicap = Disturbance {
                stolen_percent,
                ..Disturbance::default()
            };
            let (run, parting) = self.follow(subject, handicap);
            parting.is_none_or(|parting| self.beyond_timing(side(subject, &run), parting).is_none())
        };
        !matches!(parting.difference, Difference::Crash | Difference::Error(_))
            && HANDICAPS.into_iter().any(agrees)
    }

    /// What remains of a parting once the program's dependence on timing is allowed for.
    fn beyond_timing(&self, subject: Side, parting: Parting) -> Option<Parting> {
        // Timing may change a program's course, but should not bring it to grief.
        let mut grief = ending(subject).filter(|end| Some(end) != ending(self.leader).as_ref());
        let mut is_excused = false;
        for disturbance in DISTURBANCES {
            let (run, own) = self.follow(self.leader.contender, disturbance);
            grief.take_if(|end| Some(&*end) == ending(side(self.leader.contender, &run)).as_ref());
            is_excused |= own.is_some_and(|own| {
                own.step < parting.step || own.offset <= parting.offset + CHANCE_BYTES
            });
            if is_excused && grief.is_none() {
                return None;
            }
        }
        match grief {
            Some(difference) if is_excused => Some(Parting {
                step: subject.run.steps.len() - 1,
                offset: parting.offset,
                difference,
            }),
            _ => Some(parting),
        }
    }
}

/// The crash or the first error that ended a run.
fn ending(side: Side) -> Option<Difference> {
    let error = side.error(usize::MAX).map(Difference::Error);
    error.or_else(|| has_halted(side.run).then_some(Difference::Crash))
}

fn has_halted(run: &Run) -> bool {
    run.steps.iter().any(|step| step.state == State::Crashed)
}
