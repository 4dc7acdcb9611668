//! What some programs are particular about: how a map's lines end, and whether it has an enemy.

use super::pocket::NeededEnemy;

/// A way of writing a map that a case exists to try, and so must keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Habit {
    LineEnds,
    FinalNewline,
    NoEnemy,
}

/// How to write maps for one program. The default spelling changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub(crate) needs_crlf: bool,
    /// Whether a map must end in a newline. `None` if the program takes either.
    pub(crate) final_newline: Option<bool>,
    pub(crate) enemy: Option<NeededEnemy>,
}

impl Spelling {
    /// The spellings to try, with the usual ones first.
    pub(crate) const CANDIDATES: [Self; 4] = [
        Self { needs_crlf: false, final_newline: Some(false), enemy: None },
        Self { needs_crlf: false, final_newline: Some(true), enemy: None },
        Self { needs_crlf: true, final_newline: Some(false), enemy: None },
        Self { needs_crlf: true, final_newline: Some(true), enemy: None },
    ];

    /// Returns whether the program needs an enemy that this map does not have.
    pub(crate) fn lacks_enemy(self, map: &[u8]) -> bool {
        self.enemy.is_some_and(|enemy| !String::from_utf8_lossy(map).contains(enemy.letter))
    }

    /// Returns what a program needs, from which of the candidates it accepted.
    pub(crate) fn learn(accepted: [bool; 4]) -> Option<Self> {
        let first = accepted.iter().position(|&is_accepted| is_accepted)?;
        let takes_both = first % 2 == 0 && accepted[first + 1];
        let mut spelling = Self::CANDIDATES[first];
        if takes_both {
            spelling.final_newline = None;
        }
        Some(spelling)
    }

    pub(crate) fn describe(self) -> String {
        let ends = if self.needs_crlf { "CRLF line ends only" } else { "LF line ends" };
        let last = match self.final_newline {
            None => "with or without a final newline",
            Some(true) => "only with a final newline",
            Some(false) => "only without a final newline",
        };
        format!("It takes maps with {ends}, {last}.")
    }

    /// Rewrites a map in this spelling. Blank last lines and UTF-16 stay, because they are faults
    /// and not spellings.
    pub(crate) fn apply(self, bytes: &[u8], kept: Option<Habit>) -> Vec<u8> {
        let Ok(text) = str::from_utf8(bytes) else { return bytes.to_vec() };
        let mut text = text.to_owned();
        if let Some(enemy) = self.enemy
            && kept != Some(Habit::NoEnemy)
            && self.lacks_enemy(bytes)
        {
            text = enemy.add_to(&text).unwrap_or(text);
        }
        let rows = text.trim_end_matches(['\r', '\n']).len();
        let may_change_end = rows > 0 && kept != Some(Habit::FinalNewline);
        let final_newline = if may_change_end { self.final_newline } else { None };
        match (final_newline, &text[rows..]) {
            (Some(true), "") => text += if text.contains("\r\n") { "\r\n" } else { "\n" },
            (Some(false), "\n" | "\r\n") => text.truncate(rows),
            _ => {}
        }
        if self.needs_crlf && kept != Some(Habit::LineEnds) {
            text = text.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        text.into()
    }
}

#[test]
fn a_spelling_changes_line_ends_and_keeps_faults() {
    let [bare, _, _, windows] = Spelling::CANDIDATES;
    assert_eq!(windows.apply(b"11\r\n11\n11", None), b"11\r\n11\r\n11\r\n");
    assert_eq!(windows.apply(b"11\n11", Some(Habit::LineEnds)), b"11\n11\n");
    assert_eq!(windows.apply(b"11\n11", Some(Habit::FinalNewline)), b"11\r\n11");
    assert_eq!(windows.apply(b"", None), b"");
    assert_eq!(bare.apply(b"11\n", None), b"11");
    assert_eq!(bare.apply(b"11\n\n", None), b"11\n\n");
    assert_eq!(Spelling::learn([true, true, false, true]), Some(Spelling::default()));
    assert_eq!(Spelling::learn([false, false, false, true]), Some(windows));
    assert_eq!(Spelling::learn([false; 4]), None);
}
