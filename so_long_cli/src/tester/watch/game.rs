//! One game of the student's, driven by its keyboard and read from its output and its window.

use std::error::Error;
use std::ops::Range;
use std::time::{Duration, Instant};

use so_long_core::{Direction, Position};
use x11rb::protocol::xproto::Window;

use super::controls::{Controls, Press};
use super::layout::{Fit, Layout, places};
use super::picture::Picture;
use crate::output::Failure;
use crate::tester::cases::case::Case;
use crate::tester::cases::faults::in_dialect;
use crate::tester::judge::examiner::Examiner;
use crate::tester::judge::runner::{Ending, Launch, PATIENCE, Runner, Wait};
use crate::tester::judge::verdict::{CaseResult, Kind, Status, TOO_BUSY, crash};
use crate::tester::process::child::Process;
use crate::tester::process::clock::FairClock;
use crate::tester::process::display::ESCAPE;
use crate::tester::process::transcript::Transcript;

/// A key may take this long to show an effect.
pub(crate) const REACTION: Duration = Duration::from_millis(500);
pub(crate) const QUIET: Duration = Duration::from_millis(50);
/// The machine counts as too busy if the game gets no time at all for this long.
const LONGEST_STANDSTILL: Duration = Duration::from_secs(20);

pub(crate) struct Game<'a> {
    runner: &'a Runner,
    pub(crate) case: Case,
    process: Process,
    clock: FairClock,
    /// The time on that clock when it last went on, and the real time then.
    progress: (Duration, Instant),
    window: Option<Window>,
    slowness: u32,
    pub(crate) controls: Controls,
    /// How the game has ended, or `Running`.
    pub(crate) ending: Ending,
    typed: Vec<String>,
    printed_at_start: usize,
    /// The window before any key.
    pub(crate) first_picture: Option<Picture>,
    /// Whether the window changes only for a key.
    pub(crate) is_still: bool,
    /// Whether it ever answered a key that was still down.
    pub(crate) answers_held_keys: bool,
    /// A key got no answer or made two moves, so the player may not be where it should be.
    pub(crate) is_off_course: bool,
}

/// What the game had shown at some moment.
struct Mark {
    printed: usize,
    picture: Option<Picture>,
}

impl<'a> Game<'a> {
    /// Starts the game, and waits until it has drawn its map.
    pub(crate) fn start(
        runner: &'a Runner,
        case: Case,
        launch: &Launch,
        controls: Controls,
    ) -> Result<Self, Failure> {
        let mut game = Self::launch(runner, case, launch, Wait::Settled, controls)?;
        game.pause(2 * QUIET)?;
        let earlier = game.picture();
        game.pause(5 * QUIET)?;
        game.first_picture = game.picture();
        game.printed_at_start = game.process.output.len();
        game.is_still = earlier.is_some() && earlier == game.first_picture;
        Ok(game)
    }

    /// Starts the game, and waits only until it has a window.
    pub(super) fn open(
        runner: &'a Runner,
        case: Case,
        controls: Controls,
    ) -> Result<Self, Failure> {
        Self::launch(runner, case, &runner.launch(), Wait::Window, controls)
    }

    fn launch(
        runner: &'a Runner,
        case: Case,
        launch: &Launch,
        wait: Wait,
        controls: Controls,
    ) -> Result<Self, Failure> {
        let (process, seen) = runner.start(&case, launch, wait)?;
        let display = &runner.display;
        let window = display.window_of(process.group()).filter(|&window| {
            seen.ending == Ending::Running
                && display.focus(window).and_then(|()| display.stop_key_repeat()).is_ok()
        });
        Ok(Self {
            runner,
            case,
            clock: FairClock::start(process.group()),
            process,
            window,
            slowness: launch.slowness,
            controls,
            ending: seen.ending,
            typed: Vec::new(),
            printed_at_start: 0,
            first_picture: None,
            is_still: false,
            answers_held_keys: false,
            is_off_course: false,
            progress: (Duration::ZERO, Instant::now()),
        })
    }

    pub(crate) fn has_started(&self) -> bool {
        self.window.is_some()
    }

    pub(crate) fn is_running(&self) -> bool {
        self.ending == Ending::Running
    }

    /// Presses a direction's key, and returns what the program printed in answer.
    pub(crate) fn step(&mut self, direction: Direction) -> Result<Transcript, Failure> {
        let (keysym, name) = self.controls.keys.key(direction);
        let Press { hold, rest } = self.controls.press;
        let mark = self.mark();
        self.press(keysym, name, |game| {
            // A fixed hold is not stretched for a slow program, because a longer hold could move
            // the player further.
            std::thread::sleep(hold.unwrap_or(Press::SHORTEST));
            if hold.is_none() {
                game.answers_held_keys |=
                    game.wait(Press::LONGEST * game.slowness, |game| game.has_answered(&mark))?;
            }
            Ok(())
        })?;
        let longest = if self.typed.len() == 1 { PATIENCE } else { REACTION };
        self.wait(longest * self.slowness, |game| game.has_answered(&mark))?;
        // The picture may come before the count, or the other way round.
        self.pause(QUIET + rest)?;
        Ok(Transcript::new(&self.process.output[mark.printed..]))
    }

    /// Takes steps that the map allows. A game that polls the keyboard may miss a key, so one that
    /// got no answer is pressed again.
    pub(crate) fn walk(&mut self, steps: &[Direction]) -> Result<(), Failure> {
        for &step in steps {
            let before = self.mark().picture;
            let mut answer = self.step(step)?;
            if !self.controls.prints_moves || !self.is_running() {
                continue;
            }
            if answer.0.is_empty() && (before.is_none() || before == self.picture()) {
                self.is_off_course = true;
                answer = self.step(step)?;
            }
            self.is_off_course |= answer.counts_twice();
        }
        Ok(())
    }

    pub(crate) fn escape(&mut self) -> Result<(), Failure> {
        self.tap(ESCAPE, "Escape")?;
        self.await_end().map(drop)
    }

    /// Presses a key that is no direction, for long enough that every game sees it.
    pub(crate) fn tap(&mut self, keysym: u32, name: &str) -> Result<(), Failure> {
        self.press(keysym, name.into(), |game| game.pause(Press::LONGEST))?;
        self.pause(2 * QUIET)
    }

    /// Clicks the window's close button, and returns whether the window listens to it at all.
    pub(crate) fn close(&mut self) -> Result<bool, Failure> {
        let listens = self
            .window
            .is_some_and(|window| self.runner.display.click_close(window).unwrap_or(false));
        self.typed.push("the close button".into());
        self.await_end().map(|_| listens)
    }

    /// Hides the window and shows it again, as minimising it does. Returns whether its picture
    /// was lost, if it had one.
    pub(crate) fn hide_and_show(&mut self) -> Result<Option<bool>, Failure> {
        let (Some(window), Some(before)) = (self.window, self.picture()) else { return Ok(None) };
        for is_visible in [false, true] {
            if self.runner.display.set_visible(window, is_visible).is_err() {
                return Ok(None);
            }
            self.pause(2 * QUIET)?;
        }
        let is_lost = |game: &Self| game.picture()?.has_lost(&before);
        self.wait(PATIENCE * self.slowness, |game| is_lost(game) != Some(true))?;
        Ok(is_lost(self))
    }

    /// Covers half of the window for a moment. Returns whether that half of its picture was lost, if
    /// it had one.
    pub(crate) fn cover_and_uncover(&mut self) -> Result<Option<bool>, Failure> {
        let left_half =
            |picture: Picture| picture.part([0..picture.width / 2, 0..picture.size().1]);
        let (Some(window), Some(before)) = (self.window, self.picture().map(left_half)) else {
            return Ok(None);
        };
        if self.runner.display.cover_left_half(window).is_err() {
            return Ok(None);
        }
        let is_lost = |game: &Self| left_half(game.picture()?).has_lost(&before);
        self.wait(PATIENCE * self.slowness, |game| is_lost(game) != Some(true))?;
        Ok(is_lost(self))
    }

    /// Ends the program now, so that it takes no keys and no time from the next.
    pub(crate) fn quit(&mut self) {
        self.process.kill();
    }

    /// Gives the program time to end, and returns what it printed meanwhile.
    pub(crate) fn await_end(&mut self) -> Result<Transcript, Failure> {
        let known = self.process.output.len();
        self.pause(2 * PATIENCE)?;
        Ok(Transcript::new(&self.process.output[known..]))
    }

    pub(crate) fn transcript(&self) -> Transcript {
        Transcript::new(&self.process.output)
    }

    /// Returns what the game has printed since its first key.
    pub(crate) fn answers(&self) -> Transcript {
        Transcript::new(&self.process.output[self.printed_at_start..])
    }

    pub(crate) fn picture(&self) -> Option<Picture> {
        self.picture_of(|(width, height)| [0..width, 0..height])
    }

    pub(super) fn picture_of_tile(&self, layout: Layout, tile: Position) -> Option<Picture> {
        self.picture_of(|window| layout.area(window, tile))
    }

    fn picture_of(&self, area: impl Fn((usize, usize)) -> [Range<usize>; 2]) -> Option<Picture> {
        let display = &self.runner.display;
        let area = area(display.size_of(self.window?).ok()?);
        let width = area[0].len().max(1);
        Some(Picture { width, pixels: display.pixels(self.window?, area).ok()? })
    }

    /// Returns how many bytes the game has printed.
    pub(crate) fn printed(&self) -> usize {
        self.process.output.len()
    }

    pub(crate) fn printed_since(&self, printed: usize) -> Transcript {
        Transcript::new(&self.process.output[printed..])
    }

    /// Returns the game's own time, by the [`FairClock`].
    pub(crate) fn elapsed(&self) -> Duration {
        self.clock.elapsed()
    }

    /// Lets the game run for this long, and leaves it stopped.
    pub(super) fn run_for(&mut self, slice: Duration) -> Result<(), Failure> {
        if self.is_running()
            && let Some(status) = self.process.run_for(slice)?
        {
            self.ending = Ending::of(status, &self.transcript());
        }
        Ok(())
    }

    pub(super) fn set_key(&self, direction: Direction, is_down: bool) -> Result<(), Failure> {
        self.runner
            .display
            .set_key(self.controls.keys.key(direction).0, is_down)
            .map_err(typing_failure)
    }

    /// Brings the clock up to date, and gives up on a game that gets no time.
    pub(super) fn look_at_clock(&mut self) {
        self.clock.look(&self.runner.display);
        if self.clock.elapsed() > self.progress.0 {
            self.progress = (self.clock.elapsed(), Instant::now());
        } else if self.progress.1.elapsed() > LONGEST_STANDSTILL {
            self.ending = Ending::Starved;
        }
    }

    pub(crate) fn layout(&self, fit: Fit) -> Layout {
        let rows = self.rows();
        Layout { size: (rows[0].len(), rows.len()), fit }
    }

    /// Returns the plain floor tiles that differ in two pictures.
    pub(crate) fn changed_floor(
        &self,
        before: &Picture,
        after: &Picture,
        fit: Fit,
    ) -> Vec<Position> {
        let layout = self.layout(fit);
        self.floor().into_iter().filter(|&tile| before.differs_at(after, layout, tile)).collect()
    }

    fn floor(&self) -> Vec<Position> {
        places(&self.rows(), |letter| letter == b'0')
    }

    /// Returns whether the window comes to show the player on this floor tile.
    pub(crate) fn shows_player_at(&mut self, tile: Position, fit: Fit) -> Result<bool, Failure> {
        self.wait(REACTION * self.slowness, |game| {
            let pictures = game.first_picture.as_ref().zip(game.picture());
            // A screen that says "Game Over" differs on every tile.
            pictures.is_some_and(|(first, now)| {
                first.differs_at(&now, game.layout(fit), tile)
                    && game.changed_floor(first, &now, fit).len() < game.floor().len().max(3)
            })
        })
    }

    /// Builds the verdict of a check. A crash fails any check, and without a window nothing can be
    /// judged.
    pub(crate) fn verdict(
        &self,
        check: &str,
        status: Status,
        message: impl Into<String>,
    ) -> CaseResult {
        let (status, kind, message) = match self.ending {
            Ending::Crashed(signal) => (Status::Failed, Kind::Crash, crash(signal)),
            Ending::Starved => (Status::Skipped, Kind::NotRun, TOO_BUSY.into()),
            _ if self.is_off_course && status == Status::Failed => {
                (Status::Skipped, Kind::Play, "a key got no answer, or made two moves".into())
            }
            _ if !self.has_started() => {
                (Status::Skipped, Kind::Play, "the program opened no window for this map".into())
            }
            _ => (status, Kind::Play, message.into()),
        };
        let keys = (!self.typed.is_empty()).then(|| format!("The keys: {}", self.typed.join(" ")));
        CaseResult {
            transcript: self.transcript(),
            details: keys.into_iter().collect(),
            ..CaseResult::new(
                self.case.clone().named(format!("play/{check}")),
                status,
                kind,
                message,
            )
        }
    }

    pub(super) fn rows(&self) -> Vec<&[u8]> {
        let map = self.case.map().unwrap_or_default().trim_ascii_end();
        map.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).collect()
    }

    fn mark(&self) -> Mark {
        Mark {
            printed: self.process.output.len(),
            picture: self.is_still.then(|| self.picture()).flatten(),
        }
    }

    /// Returns whether the game has reacted to a key. If it prints its moves, only printing counts,
    /// since it may turn its sprite before it moves.
    fn has_answered(&self, mark: &Mark) -> bool {
        let is_talker =
            self.process.output[self.printed_at_start..mark.printed].iter().any(u8::is_ascii_digit);
        self.process.output.len() > mark.printed
            || !is_talker && mark.picture.is_some() && mark.picture != self.picture()
    }

    fn press(
        &mut self,
        keysym: u32,
        name: String,
        hold: impl FnOnce(&mut Self) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if !self.is_running() || !self.has_started() {
            return Ok(());
        }
        self.typed.push(name);
        self.runner.display.set_key(keysym, true).map_err(typing_failure)?;
        hold(self)?;
        self.runner.display.set_key(keysym, false).map_err(typing_failure)
    }

    pub(crate) fn pause(&mut self, length: Duration) -> Result<(), Failure> {
        self.wait(length * self.slowness, |_| false).map(drop)
    }

    /// Reads the output until the game ends, the time is up, or `is_done` is true. Returns whether
    /// `is_done` is true. The time is the game's own, by the [`FairClock`].
    pub(crate) fn wait(
        &mut self,
        longest: Duration,
        is_done: impl Fn(&Self) -> bool,
    ) -> Result<bool, Failure> {
        // The time since the last wait has passed unseen, and must not count for this one.
        self.clock.look(&self.runner.display);
        let end = self.clock.elapsed() + longest;
        self.progress = (self.clock.elapsed(), Instant::now());
        while self.is_running() && self.has_started() && self.clock.elapsed() < end {
            if let Some(status) = self.process.tick()? {
                self.ending = Ending::of(status, &self.transcript());
            } else if is_done(self) {
                return Ok(true);
            }
            self.look_at_clock();
        }
        Ok(false)
    }
}

fn typing_failure(error: Box<dyn Error>) -> Failure {
    Failure(format!("cannot type on the private display: {error}"))
}

/// Starts the program on a map. Spaces may part the map's rows, and `E` is its exit.
pub(crate) fn start<'a>(
    examiner: &'a Examiner,
    name: &str,
    map: &str,
    launch: &Launch,
    controls: Controls,
) -> Result<Game<'a>, Failure> {
    let case = examiner.case(&format!("play-{name}"), &in_dialect(map, examiner.options));
    Game::start(examiner.runner, case, launch, controls)
}
