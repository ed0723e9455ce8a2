//! Driving a machine as a person at its keyboard would, and collecting what it prints.

use crate::output::Output;
use crate::{
    Error, Monitor, RomSet, Screen, ScreenReader, SnapshotError, Snapshots, built_in_config,
    escape, os,
};
use scops_machine::{Cycles, Frame, Key, Machine};

/// How often a wait looks at the machine.
pub(crate) const POLL: Cycles = Cycles::from_millis(5);
/// A machine is idle once it has waited this long for a key.
const CALM: Cycles = Cycles::from_millis(50);
/// How long `press` holds keys, and then leaves them.
const KEYSTROKE: Cycles = Cycles::from_millis(100);
/// Long enough for a whole picture to be drawn, wherever the beam starts.
const EXPOSURE: Cycles = Cycles::from_millis(100);

/// A machine, and the means to drive it. All time is emulated, so a session repeats exactly.
pub struct Session<M = ()> {
    pub machine: Machine,
    /// Waiting longer than this fails.
    pub timeout: Cycles,
    pub monitor: M,
    reader: ScreenReader,
    started: Cycles,
    output: Output,
}

/// A stretch of output that is being kept: see [`Session::start_capture`].
#[must_use]
pub struct Capturing(Option<Vec<u8>>);

impl Session {
    /// A Model B on the built-in ROMs, just switched on. [`Firmware`](crate::Firmware) builds any other machine.
    pub fn model_b() -> Self {
        Self::new(os::switch_on(built_in_config(RomSet::CURRENT)))
    }

    pub fn new(machine: Machine) -> Self {
        Self::monitored(machine, ())
    }
}

impl<M: Monitor> Session<M> {
    pub fn monitored(mut machine: Machine, monitor: M) -> Self {
        os::watch(&mut machine);
        os::capture_output(&mut machine);
        Self {
            started: machine.now(),
            machine,
            timeout: Cycles::SECOND * 60,
            monitor,
            reader: ScreenReader::default(),
            output: Output::default(),
        }
    }

    /// Puts a disc in drive 0 or 1, given the name and bytes of an image or of an archive of one.
    pub fn insert(
        &mut self,
        drive: usize,
        name: &str,
        bytes: &[u8],
    ) -> Result<(), scops_media::Error> {
        let image = scops_media::open_disc(name, bytes)?;
        self.machine.insert_disc(drive, image.mount());
        Ok(())
    }

    /// Carries on from a snapshot. A refusal leaves the machine as it was.
    pub fn restore(
        &mut self,
        snapshots: &mut Snapshots,
        bytes: &[u8],
    ) -> Result<(), SnapshotError> {
        snapshots.decode(&mut self.machine, bytes)?;
        // The snapshot may have brought another OS, with another font.
        self.reader = ScreenReader::default();
        Ok(())
    }

    /// Runs for a time, and on to the end of the instruction.
    pub fn run(&mut self, time: Cycles) -> Result<(), M::Error> {
        let end = self.machine.now() + time;
        self.machine.expect_to_run_to(end);
        while self.machine.now() < end {
            let stop = end.min(self.machine.now() + Cycles::SECOND);
            let ran = self.monitor.run_towards(&mut self.machine, stop);
            self.output.collect(&mut self.machine);
            ran?;
        }
        Ok(())
    }

    /// Runs until `done`, or fails at the time-out, saying `what` was awaited.
    pub fn run_until(
        &mut self,
        what: &str,
        mut done: impl FnMut(&mut Self) -> bool,
    ) -> Result<(), M::Error> {
        let end = self.machine.now() + self.timeout;
        while !done(self) {
            if self.machine.now() > end {
                return Err(Error::TimedOut {
                    what: what.to_owned(),
                    after: self.timeout,
                }
                .into());
            }
            self.run(POLL)?;
        }
        Ok(())
    }

    /// Runs until the machine waits for a key.
    pub fn idle(&mut self) -> Result<(), M::Error> {
        let mut calm_since = self.machine.now();
        self.run_until("the machine to wait for a key", |session| {
            let now = session.machine.now();
            calm_since = os::waiting_for_key_since(&session.machine)
                .map_or(now, |since| since.max(calm_since));
            now.saturating_sub(calm_since) >= CALM
        })
    }

    /// Runs to the first prompt, if the machine has only just been switched on.
    pub fn await_start_up(&mut self) -> Result<(), M::Error> {
        let has_just_started = self.machine.now() == self.started && self.started < POLL;
        if has_just_started {
            self.idle()
        } else {
            Ok(())
        }
    }

    /// Puts text in the keyboard buffer, running only while that is full.
    pub fn type_text(&mut self, text: impl AsRef<[u8]>) -> Result<(), M::Error> {
        self.await_start_up()?;
        text.as_ref().iter().try_for_each(|&byte| {
            self.run_until("room in the keyboard buffer", |session| {
                os::offer_key(&mut session.machine, byte)
            })
        })
    }

    /// Types a line at a prompt, and returns all that was printed from its RETURN on.
    pub fn enter_raw(&mut self, text: impl AsRef<[u8]>) -> Result<Vec<u8>, M::Error> {
        self.idle()?;
        self.type_text(text)?;
        self.idle()?;
        let reply = self.capture(|session| {
            session.type_text("\r")?;
            session.idle()
        });
        self.take_output_summary();
        reply
    }

    /// As [`Session::enter_raw`], split into lines and without the final prompt.
    pub fn enter_lines(&mut self, text: impl AsRef<[u8]>) -> Result<Vec<Vec<u8>>, M::Error> {
        let reply = self.enter_raw(text)?;
        let mut rest = reply.strip_prefix(b"\n\r").unwrap_or(&reply);
        let mut lines = Vec::new();
        while let Some(end) = rest.windows(2).position(|pair| pair == b"\n\r") {
            lines.push(rest[..end].to_vec());
            rest = &rest[end + 2..];
        }
        if rest != b">" && !(rest.is_empty() && lines.is_empty()) {
            lines.push(rest.to_vec());
        }
        Ok(lines)
    }

    /// As [`Session::enter_lines`], written as in a trace and joined by line feeds.
    pub fn enter(&mut self, text: impl AsRef<[u8]>) -> Result<String, M::Error> {
        Ok(self
            .enter_lines(text)?
            .iter()
            .map(|line| escape(line))
            .collect::<Vec<_>>()
            .join("\n"))
    }

    /// Returns what is printed during `action`.
    pub fn capture(
        &mut self,
        action: impl FnOnce(&mut Self) -> Result<(), M::Error>,
    ) -> Result<Vec<u8>, M::Error> {
        let capturing = self.start_capture();
        let result = action(self);
        let output = self.end_capture(capturing)?;
        result.map(|()| output)
    }

    /// Starts keeping what is printed. Captures may be nested.
    pub fn start_capture(&mut self) -> Capturing {
        self.output.collect(&mut self.machine);
        Capturing(self.output.start_keeping())
    }

    /// Returns what has been printed since `capturing` started.
    pub fn end_capture(&mut self, capturing: Capturing) -> Result<Vec<u8>, Error> {
        self.output.collect(&mut self.machine);
        self.output.stop_keeping(capturing.0)
    }

    /// Sums up what has been printed since the last `enter` or call of this.
    pub fn take_output_summary(&mut self) -> String {
        self.output.collect(&mut self.machine);
        self.output.take_summary()
    }

    pub fn hold(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.machine.press_key(key));
    }

    pub fn release(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.machine.release_key(key));
    }

    /// Holds the keys together for 0.1 s, then releases them and runs 0.1 s.
    pub fn press(&mut self, keys: &[Key]) -> Result<(), M::Error> {
        self.hold(keys);
        self.run(KEYSTROKE)?;
        self.release(keys);
        self.run(KEYSTROKE)
    }

    /// Presses BREAK, holding `keys` for the next second.
    pub fn press_break(&mut self, keys: &[Key]) -> Result<(), M::Error> {
        self.await_start_up()?;
        self.hold(keys);
        self.machine.press_break();
        self.run(Cycles::SECOND)?;
        self.release(keys);
        Ok(())
    }

    /// SHIFT+BREAK, which starts the disc in drive 0.
    pub fn boot(&mut self) -> Result<(), M::Error> {
        self.press_break(&[Key::SHIFT])
    }

    pub fn screen(&mut self) -> Screen {
        self.reader.read(&self.machine)
    }

    /// The screen's text for a person, in any mode, a row a line.
    pub fn screen_text(&mut self) -> String {
        self.screen().text()
    }

    /// Runs 0.1 s, and gives the picture that was last drawn in that time.
    pub fn picture(&mut self) -> Result<Frame, M::Error> {
        let was_drawing = self.machine.frame().is_some();
        self.machine.set_drawing(true);
        let ran = self.run(EXPOSURE);
        let frame = self.machine.picture().cloned();
        self.machine.set_drawing(was_drawing);
        ran?;
        Ok(frame.ok_or(Error::NotDrawing)?)
    }

    /// Runs until the screen shows `text`.
    pub fn wait_for(&mut self, text: impl AsRef<[u8]>) -> Result<(), M::Error> {
        let text = text.as_ref();
        self.run_until(
            &format!("the screen to show `{}`", escape(text)),
            |session| session.reader.shows(&session.machine, text),
        )
    }

    pub fn read(&self, first: u16, length: usize) -> Vec<u8> {
        (first..=u16::MAX)
            .take(length)
            .map(|address| self.machine.peek(address))
            .collect()
    }

    pub fn write(&mut self, first: u16, bytes: &[u8]) {
        (first..=u16::MAX)
            .zip(bytes)
            .for_each(|(address, &byte)| self.machine.poke(address, byte));
    }
}
