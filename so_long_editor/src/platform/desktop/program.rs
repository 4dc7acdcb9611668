//! Runs the user's own game on a temporary copy of a map.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, thread};

use so_long_core::Stop;

use crate::error::Failure;
use crate::platform::{Job, ProgramEnd, ProgramRun};

/// Of what the program prints, this many of the last bytes are kept.
const KEPT_BYTES: usize = 16 << 10;
const LOOK_EVERY: Duration = Duration::from_millis(50);

/// Starts the program on a file with this name and these bytes. Dropping the job ends the program.
pub(crate) fn run_program(
    context: &egui::Context,
    program: PathBuf,
    name: PathBuf,
    map: Vec<u8>,
) -> Option<Job<Result<ProgramRun, Failure>>> {
    Some(Job::on_thread(context, move |stop| {
        run(&program, &name, &map, stop)
            .map_err(|error| Failure::ProgramNotStarted(program.clone(), error.into()))
    }))
}

fn run(program: &Path, name: &Path, map: &[u8], stop: &Stop) -> io::Result<ProgramRun> {
    // The folder's name has no dot, because some programs take the first dot for the extension.
    let folder = tempfile::Builder::new().prefix("so_long_map_").tempdir()?;
    let copy = folder.path().join(name);
    fs::write(&copy, map)?;
    let (mut output, [stdout, stderr]) = open_output()?;
    let mut command = Command::new(program);
    command.arg(&copy).current_dir(home_of(program)).stdin(Stdio::null());
    let mut child = command.stdout(stdout).stderr(stderr).spawn()?;
    // The output only ends once our own copies of its far end are closed.
    drop(command);

    let (sender, blocks) = mpsc::sync_channel(16);
    thread::spawn(move || {
        let mut block = [0; 4096];
        while let Ok(length @ 1..) = output.read(&mut block)
            && sender.send(block[..length].to_vec()).is_ok()
        {}
    });
    let mut printed = Vec::new();
    let mut status = None;
    loop {
        if stop.is_requested() {
            child.kill()?;
            status = Some(child.wait()?);
        }
        match (blocks.recv_timeout(LOOK_EVERY), status) {
            (Ok(block), _) if !stop.is_requested() => {
                printed.extend(block);
                printed.drain(..printed.len().saturating_sub(KEPT_BYTES));
            }
            (_, Some(status)) => {
                let text = String::from_utf8_lossy(&printed).replace('\r', "");
                let printed = anstream::adapter::strip_str(&text).to_string();
                return Ok(ProgramRun { end: end_of(status), printed });
            }
            (Err(mpsc::RecvTimeoutError::Disconnected), None) => thread::sleep(LOOK_EVERY),
            _ => {}
        }
        status = status.or(child.try_wait()?);
    }
}

/// Returns where a game finds its textures: beside its Makefile, which may be above a `bin` folder.
fn home_of(program: &Path) -> &Path {
    let mut folders = program.ancestors().skip(1).take(3);
    folders.find(|folder| folder.join("Makefile").is_file()).or(program.parent()).unwrap_or(program)
}

/// Returns a terminal for the program to write to. On a pipe, C would keep the last lines in a
/// buffer, and lose them in a crash.
#[cfg(unix)]
fn open_output() -> io::Result<(fs::File, [Stdio; 2])> {
    let terminal = rustix_openpty::openpty(None, None)?;
    Ok((terminal.controller.into(), [terminal.user.try_clone()?.into(), terminal.user.into()]))
}

#[cfg(not(unix))]
fn open_output() -> io::Result<(io::PipeReader, [Stdio; 2])> {
    let (reader, writer) = io::pipe()?;
    Ok((reader, [writer.try_clone()?.into(), writer.into()]))
}

fn end_of(status: ExitStatus) -> ProgramEnd {
    status.code().map_or_else(|| ProgramEnd::Crashed(status.to_string()), ProgramEnd::Exited)
}
