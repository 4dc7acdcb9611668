//! Prose and prompts for the text games, with a person or a pipe at the other end.

use std::io::{self, BufRead, IsTerminal, Read};

use so_long_core::text::printable;
use textwrap::{Options, WordSplitter};

use crate::output::{self, BLUE, BOLD, Failure};

const MAX_LINE_BYTES: u64 = 1 << 20;

/// Returns an author's text with its line breaks and indentation, and with no other control
/// character.
pub(super) fn tamed(text: &str) -> String {
    let line = |line: &str| {
        printable(&line.strip_suffix('\r').unwrap_or(line).replace('\t', "    ")).into_owned()
    };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

/// Wraps each line of tamed text by itself. What is carried over is indented `hang` further.
pub(super) fn wrapped(text: &str, hang: usize) -> String {
    let Some(width) = output::terminal_width() else { return format!("{text}\n") };
    let wrap = |line: &str| {
        let words = line.trim_start_matches(' ');
        let indent = |more: usize| " ".repeat((line.len() - words.len() + more).min(width * 3 / 4));
        let first = indent(0);
        let later = indent(hang);
        let options = Options::new(width)
            .initial_indent(&first)
            .subsequent_indent(&later)
            .word_splitter(WordSplitter::NoHyphenation);
        textwrap::fill(words, options) + "\n"
    };
    text.split('\n').map(wrap).collect()
}

pub(super) fn heading(title: &str) -> String {
    format!("\n{BOLD}{}{BOLD:#}\n", wrapped(&tamed(title), 0))
}

pub(super) fn numbered(choices: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    (1..)
        .zip(choices)
        .map(|(number, choice)| {
            wrapped(&format!("  {BLUE}{number}.{BLUE:#} {}", tamed(choice.as_ref())), 3)
        })
        .collect()
}

/// Asks for a line. Returns `None` at the end of the input, or once nobody reads the output.
pub(super) fn ask(prompt: &str) -> Result<Option<String>, Failure> {
    output::print(prompt)?;
    let mut line = Vec::new();
    if !output::is_unread() {
        io::stdin()
            .lock()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)
            .map_err(|error| Failure(format!("cannot read the input: {error}")))?;
    }
    // The prompt still needs its line break if no terminal has echoed one.
    if line.is_empty() || !io::stdin().is_terminal() {
        output::print("\n")?;
    }
    if line.len() as u64 == MAX_LINE_BYTES {
        return Err(Failure("a line of the input is longer than 1 MiB".into()));
    }
    Ok((!line.is_empty())
        .then(|| String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').trim().to_owned()))
}
