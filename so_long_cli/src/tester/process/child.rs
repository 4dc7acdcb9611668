//! One running program, in a process group of its own, with its output on a pseudo-terminal.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Pid, Resource, Rlimit, Signal};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use crate::output::Failure;

const MAX_OUTPUT: usize = 256 << 10;
const TICK: Duration = Duration::from_millis(4);

static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// Prepares this process, so that Ctrl+C ends every program that it started, and crashes leave no
/// core files.
pub(crate) fn prepare() -> io::Result<()> {
    for signal in [SIGINT, SIGTERM, SIGHUP] {
        signal_hook::flag::register(signal, IS_INTERRUPTED.clone())?;
    }
    Ok(rustix::process::setrlimit(
        Resource::Core,
        Rlimit { current: Some(0), ..rustix::process::getrlimit(Resource::Core) },
    )?)
}

pub(crate) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

/// A bare name means the current folder, where the game is, and not this tool on the PATH.
pub(crate) fn executable(program: &Path) -> Result<PathBuf, Failure> {
    match fs::metadata(program) {
        Err(_) => Err(Failure::at(program, "there is no such program; run `make` first?")),
        Ok(file) if !file.is_file() || file.permissions().mode() & 0o111 == 0 => {
            Err(Failure::at(program, "this is not an executable file"))
        }
        Ok(_) if program.components().count() > 1 => Ok(program.to_owned()),
        Ok(_) => Ok(Path::new(".").join(program)),
    }
}

/// A running program. Dropping it ends its whole process group.
pub(crate) struct Process {
    child: Child,
    terminal: File,
    /// Held open, so that the terminal never hangs up with output still in it.
    _far_end: File,
    pub(crate) output: Vec<u8>,
}

impl Process {
    /// Starts the program on a terminal. On a pipe, C would buffer whole blocks and lose them in a
    /// crash or a kill.
    pub(crate) fn spawn(mut command: Command) -> Result<Self, Failure> {
        let program = PathBuf::from(command.get_program());
        let mut start = || -> io::Result<Self> {
            let pair = rustix_openpty::openpty(None, None)?;
            let (terminal, far_end) = (File::from(pair.controller), File::from(pair.user));
            let child = command
                .stdin(Stdio::null())
                .stdout(far_end.try_clone()?)
                .stderr(far_end.try_clone()?)
                .process_group(0)
                .spawn()?;
            Ok(Self { child, terminal, _far_end: far_end, output: Vec::new() })
        };
        start().map_err(|error| Failure::at(&program, format_args!("cannot be started: {error}")))
    }

    pub(crate) fn group(&self) -> Pid {
        Pid::from_child(&self.child)
    }

    /// Waits a moment for output. Returns the status once the program has ended.
    pub(crate) fn tick(&mut self) -> Result<Option<ExitStatus>, Failure> {
        self.read_output(TICK)
    }

    /// Lets a program run for this long, and leaves it stopped. Returns the status once it has ended.
    pub(crate) fn run_for(&mut self, slice: Duration) -> Result<Option<ExitStatus>, Failure> {
        // A signal fails only if there is no process left to get it.
        let _ = rustix::process::kill_process_group(self.group(), Signal::CONT);
        std::thread::sleep(slice);
        let _ = rustix::process::kill_process_group(self.group(), Signal::STOP);
        self.read_output(Duration::ZERO)
    }

    fn read_output(&mut self, longest_wait: Duration) -> Result<Option<ExitStatus>, Failure> {
        if is_interrupted() {
            return Err(Failure("interrupted".into()));
        }
        let status = self.child.try_wait()?;
        // A flood of output must not keep the caller from its time limit.
        for round in 0..32 {
            let wait = Timespec::try_from(if round == 0 { longest_wait } else { Duration::ZERO })?;
            let mut block = [0; 4096];
            let is_ready = poll(&mut [PollFd::new(&self.terminal, PollFlags::IN)], Some(&wait))
                .is_ok_and(|ready| ready > 0);
            let Some(length) = is_ready.then(|| self.terminal.read(&mut block).ok()).flatten()
            else {
                break;
            };
            for &byte in &block[..length.min(MAX_OUTPUT - self.output.len())] {
                // A terminal puts a CR before each LF. Emulators such as qemu cannot turn that off.
                if byte == b'\n' && self.output.last() == Some(&b'\r') {
                    self.output.pop();
                }
                self.output.push(byte);
            }
        }
        Ok(status)
    }

    pub(crate) fn kill(&mut self) {
        // Killing fails only if there is no process left to end.
        let _ = rustix::process::kill_process_group(self.group(), Signal::KILL);
        let _ = self.child.kill();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        let _ = self.child.wait();
    }
}
