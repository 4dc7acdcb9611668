//! One game of the student's, driven by its keyboard and read from its output.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use so_long_core::Direction;
use x11rb::protocol::xproto::Window;

use super::super::case::Case;
use super::super::display::ESCAPE;
use super::super::process::Process;
use super::super::runner::{Ending, PATIENCE, Runner};
use super::super::transcript::Transcript;
use super::super::verdict::{Kind, Status, Verdict, crash};
use crate::output::Failure;

/// How long a key may take to show an effect, and the quiet that ends the effect.
const REACTION: Duration = Duration::from_millis(500);
const QUIET: Duration = Duration::from_millis(50);

pub(super) struct Game<'a> {
    runner: &'a Runner,
    pub(super) case: Case,
    process: Process,
    window: Option<Window>,
    slowness: u32,
    /// `Running`, until it ends.
    pub(super) ending: Ending,
    typed: Vec<String>,
}

impl<'a> Game<'a> {
    pub(super) fn start(
        runner: &'a Runner,
        case: Case,
        wrapper: &[OsString],
        slowness: u32,
    ) -> Result<Self, Failure> {
        let (process, ending) = runner.start(&case, wrapper, false, slowness)?;
        let window = runner
            .display
            .window_of(process.group())
            .filter(|&window| ending == Ending::Running && runner.display.focus(window).is_ok());
        let mut game = Self { runner, case, process, window, slowness, ending, typed: Vec::new() };
        game.listen(4 * QUIET)?;
        Ok(game)
    }

    pub(super) fn has_started(&self) -> bool {
        self.window.is_some()
    }

    pub(super) fn is_running(&self) -> bool {
        self.ending == Ending::Running
    }

    /// Presses a direction's key, and returns what the program printed in answer.
    pub(super) fn step(&mut self, direction: Direction) -> Result<Transcript, Failure> {
        let key = ['w', 's', 'a', 'd'][direction as usize];
        self.press(key.into(), key.to_ascii_uppercase().to_string())?;
        self.listen(if self.typed.len() == 1 { PATIENCE } else { REACTION })
    }

    pub(super) fn escape(&mut self) -> Result<(), Failure> {
        self.press(ESCAPE, "Escape".into())?;
        self.await_end().map(drop)
    }

    /// Clicks the window's close button, and returns whether the window listens to it at all.
    pub(super) fn close(&mut self) -> Result<bool, Failure> {
        let listens = self
            .window
            .is_some_and(|window| self.runner.display.click_close(window).unwrap_or(false));
        self.typed.push("the close button".into());
        self.await_end().map(|_| listens)
    }

    /// Gives the program time to end, and returns what it printed meanwhile.
    pub(super) fn await_end(&mut self) -> Result<Transcript, Failure> {
        let (start, known) = (Instant::now(), self.process.output.len());
        while self.is_running() && start.elapsed() < 2 * PATIENCE * self.slowness {
            self.listen(REACTION)?;
        }
        Ok(Transcript::new(&self.process.output[known..]))
    }

    pub(super) fn transcript(&self) -> Transcript {
        Transcript::new(&self.process.output)
    }

    /// A crash fails whatever was being checked, and without a window nothing can be.
    pub(super) fn verdict(
        &self,
        check: &str,
        status: Status,
        message: impl Into<String>,
    ) -> Verdict {
        let (status, kind, message) = match self.ending {
            Ending::Crashed(signal) => (Status::Failed, Kind::Crash, crash(signal)),
            _ if !self.has_started() => {
                (Status::Skipped, Kind::Play, "the program opened no window for this map".into())
            }
            _ => (status, Kind::Play, message.into()),
        };
        let details = (!self.typed.is_empty())
            .then(|| format!("The keys: {}", self.typed.join(" ")))
            .into_iter()
            .collect();
        Verdict {
            case: Case { name: format!("play/{check}"), ..self.case.clone() },
            status,
            kind,
            message,
            transcript: self.transcript(),
            details,
        }
    }

    fn press(&mut self, keysym: u32, name: String) -> Result<(), Failure> {
        if self.is_running() && self.has_started() {
            self.typed.push(name);
            self.runner
                .display
                .type_key(keysym)
                .map_err(|error| Failure(format!("cannot type on the private display: {error}")))?;
        }
        Ok(())
    }

    fn listen(&mut self, longest: Duration) -> Result<Transcript, Failure> {
        let (start, known) = (Instant::now(), self.process.output.len());
        let (mut heard, mut heard_at) = (known, None::<Instant>);
        while self.is_running()
            && self.has_started()
            && start.elapsed() < longest * self.slowness
            && heard_at.is_none_or(|at| at.elapsed() < QUIET * self.slowness)
        {
            if let Some(status) = self.process.tick()? {
                self.ending = Ending::of(status, &self.transcript());
            } else if self.process.output.len() > heard {
                (heard, heard_at) = (self.process.output.len(), Some(Instant::now()));
            }
        }
        Ok(Transcript::new(&self.process.output[known..]))
    }
}
