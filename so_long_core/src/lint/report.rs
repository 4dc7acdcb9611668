//! The result of checking one map, story or adventure.

use fixedbitset::FixedBitSet;

use super::rules::file;
use super::{Expect, Level, Rule, Settings};
use crate::diagnostic::{Diagnostic, Severity};
use crate::map::Position;

/// The diagnostics of one file, and its verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    is_valid: bool,
    pub(super) reach: Option<Reach>,
}

/// The tiles that the player reaches, and where they lie in the text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Reach {
    pub(super) tiles: FixedBitSet,
    pub(super) width: usize,
    pub(super) first_line: usize,
}

impl Report {
    /// Gives every fault that was found the severity that `settings` ask for.
    pub(crate) fn new(mut diagnostics: Vec<Diagnostic>, settings: &Settings) -> Self {
        let is_valid = !diagnostics.iter().any(|found| found.rule().decides_validity());
        let mut is_as_expected = settings.expect() == Expect::Valid;
        diagnostics.retain_mut(|found| {
            let level = settings.level(found.rule());
            let was_asked_for = match settings.expect() {
                Expect::Valid => false,
                Expect::Invalid => level == Level::Error || found.rule().decides_validity(),
                Expect::Rule(rule) => rule == found.rule(),
            };
            is_as_expected |= was_asked_for;
            found.severity = if was_asked_for { Severity::Expected } else { severity_at(level) };
            if settings.expect() != Expect::Valid {
                found.fix = None;
            }
            was_asked_for || level != Level::Off
        });
        let level = settings.level(Rule::UnexpectedVerdict);
        if !is_as_expected && level != Level::Off {
            let mut verdict = file::unexpected_verdict(settings.expect(), is_valid);
            verdict.severity = severity_at(level);
            diagnostics.push(verdict);
        }
        diagnostics.sort_by_cached_key(reading_order);
        Self { diagnostics, is_valid, reach: None }
    }

    /// The faults, in the order of the text, without those of rules that are off.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The file's own verdict, whatever the levels and the expectation say.
    pub fn is_valid(&self) -> bool {
        self.is_valid
    }

    /// Whether no diagnostic is an [error](Severity::Error) under the settings.
    pub fn passed(&self) -> bool {
        self.diagnostics.iter().all(|found| found.severity() != Severity::Error)
    }

    /// Whether the player can walk to a character of a map's text, given by its column
    /// and line from 0.
    ///
    /// `None` outside the rows, and wherever that is not known: when the map is ragged,
    /// has no player, or has padding or blank lines among its rows.
    pub fn is_reachable(&self, place: Position) -> Option<bool> {
        let reach = self.reach.as_ref().filter(|reach| place.x < reach.width)?;
        let row = place.y.checked_sub(reach.first_line)?;
        let index = row.checked_mul(reach.width)?.checked_add(place.x)?;
        (index < reach.tiles.len()).then(|| reach.tiles[index])
    }
}

fn severity_at(level: Level) -> Severity {
    if level == Level::Error { Severity::Error } else { Severity::Warning }
}

/// Faults of the file as a whole come first, and what is missing from it comes last.
pub(super) fn reading_order(found: &Diagnostic) -> (bool, Option<String>, usize, Rule) {
    let file = found.labels().first().and_then(|label| label.file()).map(str::to_owned);
    let placeless = if found.rule() <= Rule::Encoding { 0 } else { usize::MAX };
    let offset = found.span().map_or(placeless, |span| span.bytes().start);
    (found.ordinal.is_none(), file, offset, found.rule())
}
