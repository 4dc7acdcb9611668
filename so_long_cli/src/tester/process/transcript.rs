//! What a program printed, without its colours.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default)]
pub(crate) struct Transcript(pub(crate) String);

/// The line that starts with `error`, and the message there or below.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct ErrorLine<'a> {
    pub(crate) line: &'a str,
    pub(crate) message: Option<&'a str>,
}

impl Transcript {
    pub(crate) fn new(output: &[u8]) -> Self {
        let text = String::from_utf8_lossy(output).replace("\r\n", "\n").replace('\r', "\n");
        // Escape sequences are removed line by line, so that one that is cut short swallows nothing
        // more.
        Self(
            text.split_inclusive('\n')
                .map(|line| anstream::adapter::strip_str(line).to_string())
                .collect(),
        )
    }

    pub(crate) fn error(&self) -> Option<ErrorLine<'_>> {
        // libwayland prints this message when GLFW looks for a display, so it is not the program's.
        let mut lines = self.0.lines().filter(|line| !line.contains("XDG_RUNTIME_DIR"));
        let line = lines.find(|line| {
            line.trim_start().get(..5).is_some_and(|start| start.eq_ignore_ascii_case("error"))
        })?;
        let message = [&line.trim_start()[5..]]
            .into_iter()
            .chain(lines)
            .find(|text| text.contains(char::is_alphanumeric));
        Some(ErrorLine { line, message })
    }

    /// Returns whether a sanitizer reports a crash. It catches the signal, so the status is plain.
    pub(crate) fn has_sanitizer_crash(&self) -> bool {
        self.0.contains("ERROR: AddressSanitizer") || self.0.contains("Sanitizer:DEADLYSIGNAL")
    }

    pub(crate) fn has_number(&self, number: usize) -> bool {
        self.0.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.parse() == Ok(number))
    }

    /// Returns its words, in small letters and without numbers.
    pub(crate) fn words(&self) -> BTreeSet<String> {
        let words = self.0.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        words.map(str::to_lowercase).collect()
    }

    pub(crate) fn has_digits(&self) -> bool {
        self.0.contains(|c: char| c.is_ascii_digit())
    }

    /// Returns how many numbers it counts up from `first`, in order and with no gap.
    pub(crate) fn counts_from(&self, first: usize) -> usize {
        let mut next = first;
        for digits in self.0.split(|c: char| !c.is_ascii_digit()) {
            next += usize::from(digits.parse() == Ok(next));
        }
        next - first
    }

    /// Returns whether two lines differ only in their numbers, as two counts of moves do.
    pub(crate) fn counts_twice(&self) -> bool {
        let words = |line: &str| line.replace(|c: char| c.is_ascii_digit(), "");
        let mut seen = BTreeMap::new();
        self.0.lines().any(|line| *seen.entry(words(line)).or_insert(line) != line)
    }

    pub(crate) fn speaks_of_losing(&self) -> bool {
        const WORDS: [&str; 8] =
            ["lose", "lost", "dead", "died", "killed", "over", "gameover", "perdu"];
        self.0.to_lowercase().split(|c: char| !c.is_alphabetic()).any(|word| WORDS.contains(&word))
    }

    pub(crate) fn speaks_of_winning(&self) -> bool {
        let text = self.0.to_lowercase();
        let words: Vec<&str> = text.split(|c: char| !c.is_alphabetic()).collect();
        let is_advice = words.windows(2).any(|pair| {
            matches!(
                pair,
                ["to" | "can" | "cannot" | "t", "win"] | ["won", "t"] | ["t" | "not", "won"]
            )
        });
        !is_advice
            && words.iter().any(|word| {
                matches!(
                    *word,
                    "win" | "wins" | "won" | "winner" | "victory" | "bravo" | "gagné" | "gg"
                ) || word.starts_with("congrat")
            })
    }
}

#[test]
fn an_error_line_is_found_however_it_is_dressed() {
    let found = |output: &str| {
        Transcript::new(output.as_bytes())
            .error()
            .map(|error| (error.line.to_owned(), error.message.is_some()))
    };
    assert_eq!(found("\x1b[1;31mError\n\x1b[0mNo exit"), Some(("Error".into(), true)));
    assert_eq!(found("loading\r\n ERROR! no exit\r\n"), Some((" ERROR! no exit".into(), true)));
    assert_eq!(found("no exit\nError:\n\n"), Some(("Error:".into(), false)));
    assert_eq!(found("No error\nerror: XDG_RUNTIME_DIR is invalid or not set\néééé\n"), None);
}
