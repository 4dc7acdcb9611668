//! Printing, and how a command ends.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::{AnsiColor, Style};
use so_long_core::text::printable;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const RED: Style = AnsiColor::Red.on_default().bold();
pub(crate) const GREEN: Style = AnsiColor::Green.on_default().bold();
pub(crate) const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub(crate) const BLUE: Style = AnsiColor::BrightBlue.on_default().bold();

static IS_UNREAD: AtomicBool = AtomicBool::new(false);

/// An outcome stands for the exit code 0, 1 or 2. The worst of several is their maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Outcome {
    Fine,
    Findings,
    CouldNotRun,
}

/// Why a command could not run, in one line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Failure(pub(crate) String);

impl Failure {
    /// Makes a failure without the system's error number, which says nothing that its words do not.
    fn new(reason: impl Display) -> Self {
        let text = reason.to_string();
        let number = text
            .split_once(" (os error ")
            .and_then(|(before, rest)| Some((before, rest.split_once(')')?.1)));
        Self(number.map(|(before, after)| format!("{before}{after}")).unwrap_or(text))
    }

    pub(crate) fn at(path: &Path, reason: impl Display) -> Self {
        Self::new(format_args!("{}: {reason}", shown(path)))
    }

    pub(crate) fn print(&self) -> Outcome {
        eprint(&format!("{RED}error{RED:#}: {}\n", printable(&self.0)));
        Outcome::CouldNotRun
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

/// A path that could not be checked or written.
pub(crate) struct Unchecked {
    pub(crate) path: PathBuf,
    pub(crate) failure: Failure,
}

impl Unchecked {
    pub(crate) fn new(path: &Path, reason: impl Display) -> Self {
        Self { path: path.to_owned(), failure: Failure::at(path, reason) }
    }
}

/// Writes to standard output, without the colours if it is no terminal or `NO_COLOR` is set.
pub(crate) fn print(text: &str) -> Result<(), Failure> {
    write_all(anstream::stdout().lock(), text.as_bytes())
}

/// Writes a file's own bytes to standard output.
pub(crate) fn print_bytes(bytes: &[u8]) -> Result<(), Failure> {
    write_all(io::stdout().lock(), bytes)
}

/// A closed pipe is no failure: the reader has seen enough.
fn write_all(mut stream: impl Write, bytes: &[u8]) -> Result<(), Failure> {
    match stream.write_all(bytes).and_then(|()| stream.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            IS_UNREAD.store(true, Ordering::Relaxed)
        }
        Err(error) => return Err(Failure::new(format_args!("cannot write the output: {error}"))),
        Ok(()) => {}
    }
    Ok(())
}

/// Returns whether the output has met a closed pipe.
pub(crate) fn is_unread() -> bool {
    IS_UNREAD.load(Ordering::Relaxed)
}

pub(crate) fn eprint(text: &str) {
    // There is nowhere left to report a failure to.
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

pub(crate) fn warn(text: &str) {
    eprint(&format!("{YELLOW}warning{YELLOW:#}: {}\n", printable(text)));
}

/// Turns bytes into text. A byte that is not UTF-8 is written as `\xFF`, so that no two names look
/// alike.
pub(crate) fn decoded(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|byte| format!("\\x{byte:02X}")));
    }
    text
}

/// Returns a path as text, for a format that does its own escaping.
pub(crate) fn path_text(path: &Path) -> String {
    decoded(path.as_os_str().as_encoded_bytes())
}

/// Returns a path as text that is safe for a terminal. It never starts with `::`, even after spaces,
/// since GitHub Actions takes such a line for a command.
pub(crate) fn shown(path: &Path) -> String {
    let text = printable(&path_text(path)).into_owned();
    if text.trim_start().starts_with("::") { format!("./{text}") } else { text }
}

/// Returns the columns of the terminal, or of `COLUMNS`.
pub(crate) fn terminal_width() -> Option<usize> {
    let from_terminal =
        terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| usize::from(width.0));
    let from_shell = || std::env::var("COLUMNS").ok()?.parse().ok();
    from_terminal.or_else(from_shell).map(|columns| columns.max(20))
}
