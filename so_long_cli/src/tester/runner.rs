//! Starts the program, and watches until it is clear what it does.

use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use rayon::prelude::*;

use super::activity::Activity;
use super::case::Case;
use super::display::Display;
use super::label::Label;
use super::process::Process;
use super::transcript::Transcript;
use crate::output::Failure;

const LOOK_EVERY: Duration = Duration::from_millis(30);
/// How long to watch a program on a bad map: it may pause, or open its window, before it
/// finds the fault.
pub(super) const PATIENCE: Duration = Duration::from_millis(1500);
/// With a window up, this much quiet or this much work, in hundredths of a second, is enough
/// to load textures and crash on them.
const SETTLED: (Duration, u64) = (Duration::from_millis(200), 20);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Exited(i32),
    /// It crashed, by this signal. A sanitizer's report has none.
    Crashed(Option<i32>),
    /// It has a window, or sits idle.
    Running,
    /// It was still computing at the time limit.
    TimedOut,
}

impl Ending {
    pub(super) fn of(status: ExitStatus, transcript: &Transcript) -> Self {
        match (status.signal(), status.code().unwrap_or_default()) {
            (Some(signal), _) => Self::Crashed(Some(signal)),
            _ if transcript.has_sanitizer_crash() => Self::Crashed(None),
            // How a wrapper script passes on an abort or a segmentation fault.
            (_, code @ (134 | 139)) => Self::Crashed(Some(code - 128)),
            (_, code) => Self::Exited(code),
        }
    }
}

pub(super) struct Observation {
    pub(super) ending: Ending,
    pub(super) transcript: Transcript,
}

pub(super) struct Runner {
    pub(super) program: PathBuf,
    pub(super) display: Display,
    pub(super) timeout: Duration,
    /// Where the cases are written.
    pub(super) folder: PathBuf,
    /// No more programs compute at once than there are cores, so that the time limit is fair.
    free_cores: (Mutex<usize>, Condvar),
}

struct Core<'a>(&'a Runner);

impl Drop for Core<'_> {
    fn drop(&mut self) {
        *self.0.free_cores.0.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        self.0.free_cores.1.notify_one();
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(8)
}

impl Runner {
    pub(super) fn new(
        program: PathBuf,
        display: Display,
        timeout: Duration,
        folder: PathBuf,
    ) -> Self {
        Self {
            program,
            display,
            timeout,
            folder,
            free_cores: (Mutex::new(cores()), Condvar::new()),
        }
    }

    /// Runs the cases in parallel, with the results in order. Programs that only wait need no core.
    pub(super) fn each<T: Send>(
        &self,
        cases: &[&Case],
        bar: ProgressBar,
        run: impl Fn(&Case) -> Result<T, Failure> + Sync,
    ) -> Result<Vec<T>, Failure> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads((8 * cores()).min(32)).build()?;
        pool.install(|| {
            cases.par_iter().with_max_len(1).map(|case| run(case).inspect(|_| bar.inc(1))).collect()
        })
    }

    pub(super) fn observe(&self, case: &Case) -> Result<Observation, Failure> {
        let is_patient = matches!(case.label, Label::Invalid(_));
        let (process, ending) = self.start(case, &[], is_patient, 1)?;
        Ok(Observation { ending, transcript: Transcript::new(&process.output) })
    }

    /// `wrapper` comes before the program, and makes it `slowness` times as slow.
    pub(super) fn start(
        &self,
        case: &Case,
        wrapper: &[OsString],
        is_patient: bool,
        slowness: u32,
    ) -> Result<(Process, Ending), Failure> {
        case.write(&self.folder)?;
        let mut words = wrapper
            .iter()
            .cloned()
            .chain([self.program.clone().into()])
            .chain(case.arguments(&self.folder));
        let mut command = Command::new(words.next().unwrap_or_default());
        self.display.lend_to(command.args(words));
        let core = self.take_core();
        let mut process = Process::spawn(command)?;
        let ending = self.watch(&mut process, core, is_patient, slowness)?;
        Ok((process, ending))
    }

    fn take_core(&self) -> Core<'_> {
        let (free, changed) = &self.free_cores;
        let free = free.lock().unwrap_or_else(PoisonError::into_inner);
        *changed.wait_while(free, |free| *free == 0).unwrap_or_else(PoisonError::into_inner) -= 1;
        Core(self)
    }

    fn watch(
        &self,
        process: &mut Process,
        core: Core,
        is_patient: bool,
        slowness: u32,
    ) -> Result<Ending, Failure> {
        let (start, mut core) = (Instant::now(), Some(core));
        let (mut looked, mut quiet_since, mut quiet_work, mut window) = (start, start, 0, None);
        loop {
            if let Some(status) = process.tick()? {
                return Ok(Ending::of(status, &Transcript::new(&process.output)));
            } else if looked.elapsed() < LOOK_EVERY {
                continue;
            }
            let activity = Activity::of(process.group());
            looked = Instant::now();
            if activity.is_busy || activity.work > quiet_work + 1 {
                (quiet_since, quiet_work) = (looked, activity.work);
            }
            let quiet = looked - quiet_since;
            core.take_if(|_| quiet > 2 * LOOK_EVERY);
            window = window.or_else(|| {
                self.display.window_of(process.group()).map(|_| (looked, activity.work))
            });
            let has_settled = |(since, work): (Instant, u64)| {
                let is_ready =
                    quiet >= SETTLED.0 || activity.work >= work + SETTLED.1 * u64::from(slowness);
                looked - since >= PATIENCE * slowness || is_ready && !is_patient
            };
            if window.map_or(quiet >= PATIENCE, has_settled) {
                return Ok(Ending::Running);
            } else if start.elapsed() >= self.timeout * slowness {
                return Ok(if window.is_some() || quiet > 2 * LOOK_EVERY {
                    Ending::Running
                } else {
                    Ending::TimedOut
                });
            }
        }
    }
}
