//! Starts the program, and watches until it is clear what it does.

use std::ffi::OsString;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::{self, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::output::Failure;
use crate::progress;
use crate::tester::cases::case::{Case, Start};
use crate::tester::process::child::Process;
use crate::tester::process::clock::{FairClock, LOOK_EVERY};
use crate::tester::process::display::Display;
use crate::tester::process::transcript::Transcript;

/// The least time to watch a program on a bad map: it may pause, or open its window, before it
/// finds the fault.
pub(crate) const PATIENCE: Duration = Duration::from_millis(1500);
/// Once a window is up, this much quiet or this much work is enough to load textures and crash on
/// them.
const SETTLED: Duration = Duration::from_millis(200);
/// The machine counts as too busy once a watch has taken this many times its limit, and at least
/// this long.
const GIVING_UP: (u32, Duration) = (6, Duration::from_secs(30));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Exited(i32),
    /// The program crashed by this signal. A sanitizer's report has no signal.
    Crashed(Option<i32>),
    /// The program has a window, or sits idle.
    Running,
    /// The program was still computing at the time limit.
    TimedOut,
    /// The program got so little time on a processor that nothing can be told.
    Starved,
}

impl Ending {
    pub(crate) fn of(status: ExitStatus, transcript: &Transcript) -> Self {
        match (status.signal(), status.code().unwrap_or_default()) {
            (Some(signal), _) => Self::Crashed(Some(signal)),
            _ if transcript.has_sanitizer_crash() => Self::Crashed(None),
            // A wrapper script passes on an abort or a segmentation fault as these exit codes.
            (_, code @ (134 | 139)) => Self::Crashed(Some(code - 128)),
            (_, code) => Self::Exited(code),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Observation {
    pub(crate) ending: Ending,
    pub(crate) transcript: Transcript,
    /// Measured by the [`FairClock`], like the other times here.
    pub(crate) took: Duration,
    /// How long its window took to open, if it did.
    pub(crate) window_after: Option<Duration>,
}

/// When a program that does not end has been watched enough.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Wait {
    /// The watch ends as soon as the program has a window.
    Window,
    /// The watch ends once the program has loaded and drawn.
    Settled,
    /// The watch ends once the program can no longer be expected to find a fault.
    Patient,
    /// The watch ends after this long, or once the program has settled.
    AtMost(Duration),
}

/// How one run is started and watched.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    /// The command that runs the program, such as valgrind with its flags.
    pub(crate) wrapper: Vec<OsString>,
    pub(crate) environment: Vec<(&'static str, OsString)>,
    /// Every wait is this many times as long.
    pub(crate) slowness: u32,
    /// How long it may compute.
    pub(crate) limit: Duration,
}

/// How slow the program is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    /// How long it may take to find a fault, after its window opens or it falls idle.
    pub(crate) patience: Duration,
    /// No map counts as accepted sooner than this, since the program may open its window before it
    /// checks.
    pub(crate) least: Duration,
}

pub(crate) struct Runner {
    /// The program's path from `home`.
    pub(crate) program: PathBuf,
    /// The folder where the program finds its textures, unless that is the current one.
    pub(crate) home: Option<PathBuf>,
    pub(crate) display: Display,
    pub(crate) pace: Pace,
    timeout: Duration,
    /// Where the cases are written.
    pub(crate) folder: PathBuf,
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
    pub(crate) fn new(
        program: PathBuf,
        home: Option<PathBuf>,
        display: Display,
        timeout: Duration,
        folder: PathBuf,
    ) -> Self {
        Self {
            program,
            home,
            display,
            pace: Pace { patience: PATIENCE, least: Duration::ZERO },
            timeout,
            folder,
            free_cores: (Mutex::new(cores()), Condvar::new()),
        }
    }

    pub(crate) fn launch(&self) -> Launch {
        Launch { wrapper: Vec::new(), environment: Vec::new(), slowness: 1, limit: self.timeout }
    }

    /// Runs the jobs in parallel, with the results in order. Programs that only wait need no core.
    pub(crate) fn each<Job: Sync, T: Send>(
        &self,
        label: &'static str,
        jobs: &[Job],
        run: impl Fn(&Job) -> Result<T, Failure> + Sync,
    ) -> Result<Vec<T>, Failure> {
        let bar = progress::bar(label, jobs.len() as u64);
        let pool = rayon::ThreadPoolBuilder::new().num_threads((8 * cores()).min(32)).build()?;
        pool.install(|| {
            jobs.par_iter().with_max_len(1).map(|job| run(job).inspect(|_| bar.inc(1))).collect()
        })
    }

    pub(crate) fn observe(
        &self,
        case: &Case,
        launch: &Launch,
        wait: Wait,
    ) -> Result<Observation, Failure> {
        Ok(self.start(case, launch, wait)?.1)
    }

    pub(crate) fn start(
        &self,
        case: &Case,
        launch: &Launch,
        wait: Wait,
    ) -> Result<(Process, Observation), Failure> {
        self.lay_out(case)?;
        let mut words = launch.wrapper.iter().cloned().chain(self.words(case));
        let mut command = Command::new(words.next().unwrap_or_default());
        self.display.lend_to(command.args(words).envs(launch.environment.iter().cloned()));
        if let Some(folder) = self.start_of(case) {
            command.current_dir(&folder).env("PWD", &folder);
        }
        let core = self.take_core();
        let mut process = Process::spawn(command)?;
        let mut clock = FairClock::start(process.group());
        let mut window = None;
        let ending = self.watch(&mut process, &mut clock, core, launch, wait, &mut window)?;
        let transcript = Transcript::new(&process.output);
        let window_after = window.map(|(opened, _)| opened);
        Ok((process, Observation { ending, transcript, took: clock.elapsed(), window_after }))
    }

    /// Writes what the case needs. The student's folder is only read.
    pub(crate) fn lay_out(&self, case: &Case) -> Result<(), Failure> {
        case.write(&self.folder)?;
        if case.start == Start::Mirror
            && let Some(mirror) = self.start_of(case)
        {
            // The names of the maps get no link, because a map must never be written through one.
            let is_free = |entry: &fs::DirEntry| {
                !["x.ber", "y.ber", "a.b"].iter().any(|name| entry.file_name() == *name)
            };
            for entry in fs::read_dir(self.at_home(".".into()))?.flatten().filter(is_free) {
                // Another case may have made the link already.
                let _ = std::os::unix::fs::symlink(entry.path(), mirror.join(entry.file_name()));
            }
        }
        Ok(())
    }

    /// Returns the program, named so that it is found from anywhere.
    pub(crate) fn program_path(&self) -> PathBuf {
        self.at_home(self.program.clone())
    }

    /// Returns a shell command that does what a run of this case does.
    pub(crate) fn command_line(&self, case: &Case, wrapper: &str) -> String {
        let quoted = |word: OsString| {
            shlex::try_quote(&word.to_string_lossy()).unwrap_or_default().into_owned()
        };
        let words: Vec<String> = self.words(case).map(quoted).collect();
        let change = self.start_of(case).map(|folder| format!("cd {} && ", quoted(folder.into())));
        format!("{}{wrapper}{}", change.unwrap_or_default(), words.join(" "))
    }

    fn at_home(&self, path: PathBuf) -> PathBuf {
        let path = self.home.clone().unwrap_or_default().join(path);
        path::absolute(&path).unwrap_or(path)
    }

    fn start_of(&self, case: &Case) -> Option<PathBuf> {
        case.start.folder().map(|name| self.folder.join(name)).or_else(|| self.home.clone())
    }

    fn words(&self, case: &Case) -> impl Iterator<Item = OsString> {
        let program =
            if self.start_of(case).is_some() { self.program_path() } else { self.program.clone() };
        [program.into()].into_iter().chain(case.arguments(&self.folder))
    }

    fn take_core(&self) -> Core<'_> {
        let (free, changed) = &self.free_cores;
        let free = free.lock().unwrap_or_else(PoisonError::into_inner);
        *changed.wait_while(free, |free| *free == 0).unwrap_or_else(PoisonError::into_inner) -= 1;
        Core(self)
    }

    /// Watches a running program until it ends or has been watched enough. `window` gets the time
    /// and the work at which a window opened.
    fn watch(
        &self,
        process: &mut Process,
        clock: &mut FairClock,
        core: Core,
        launch: &Launch,
        wait: Wait,
        window: &mut Option<(Duration, Duration)>,
    ) -> Result<Ending, Failure> {
        let start = Instant::now();
        let mut core = Some(core);
        let patience = self.pace.patience * launch.slowness;
        let least = self.pace.least * launch.slowness;
        loop {
            if let Some(status) = process.tick()? {
                return Ok(Ending::of(status, &Transcript::new(&process.output)));
            }
            // A fast enemy may end the game between two looks at the clock.
            if window.is_none() && self.display.window_of(process.group()).is_some() {
                *window = Some((clock.elapsed(), clock.work()));
                if matches!(wait, Wait::Window) {
                    return Ok(Ending::Running);
                }
            }
            if !clock.look(&self.display) {
                continue;
            }
            let elapsed = clock.elapsed();
            let quiet = clock.quiet();
            let is_idle = quiet >= 2 * LOOK_EVERY;
            if is_idle {
                drop(core.take());
            }
            let has_seen_enough = match *window {
                _ if matches!(wait, Wait::AtMost(longest) if elapsed >= longest) => true,
                None => quiet >= patience,
                Some((opened, _)) if elapsed - opened >= patience => true,
                Some((opened, work_before)) => {
                    let is_ready = quiet.min(elapsed - opened) >= SETTLED * launch.slowness.min(2)
                        || clock.work() >= work_before + SETTLED * launch.slowness;
                    is_ready && !matches!(wait, Wait::Patient) && elapsed >= least
                }
            };
            let ending = if has_seen_enough {
                Ending::Running
            } else if elapsed >= launch.limit {
                if window.is_some() || is_idle { Ending::Running } else { Ending::TimedOut }
            } else if start.elapsed() >= (launch.limit * GIVING_UP.0).max(GIVING_UP.1) {
                Ending::Starved
            } else {
                continue;
            };
            // A program that has just ended looks idle too.
            let status = process.tick()?;
            let transcript = Transcript::new(&process.output);
            return Ok(status.map_or(ending, |status| Ending::of(status, &transcript)));
        }
    }
}

/// The folder's name has no dot, because some programs take the first dot for the extension.
pub(crate) fn scratch_folder() -> std::io::Result<tempfile::TempDir> {
    tempfile::Builder::new().prefix("so_long_cases_").tempdir()
}
