//! The result of checking one map, story or adventure.

use crate::fault::Faults;
use crate::grid::Position;
use crate::lint::results::diagnostic::{Diagnostic, Severity, reading_order};
use crate::lint::results::reached_tiles::ReachedTiles;
use crate::lint::rules::Rule;
use crate::lint::settings::{Expect, Settings};
use crate::lint::table::entry::{Code, FileOutcome};
use crate::lint::table::level::Level;

/// The diagnostics of one file, and its verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    is_valid: bool,
    reach: Option<ReachedTiles>,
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
            if settings.expect() == Expect::Valid {
                return level != Level::Off;
            }
            // Nobody mends a file that is broken on purpose, so its warnings would only be noise.
            found.fault.fix = None;
            was_asked_for || level == Level::Error
        });
        let expected_rule =
            if let Expect::Rule(rule) = settings.expect() { Some(rule.name()) } else { None };
        let verdict = FileOutcome { is_valid, is_as_expected, expected_rule };
        for rule in Rule::all().filter(|&rule| settings.level(rule) != Level::Off) {
            let (Code::FileOutcome(check), mut faults) = (&rule.entry().code, Faults::default())
            else {
                continue;
            };
            check(&verdict, &mut faults);
            for fault in faults.listed {
                let mut found = Diagnostic::new(rule, fault, None);
                found.severity = severity_at(settings.level(rule));
                diagnostics.push(found);
            }
        }
        diagnostics.sort_by_cached_key(reading_order);
        Self { diagnostics, is_valid, reach: None }
    }

    pub(crate) fn with_reach(self, reach: Option<ReachedTiles>) -> Self {
        Self { reach, ..self }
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
        self.reach.as_ref()?.get(place)
    }
}

fn severity_at(level: Level) -> Severity {
    if level == Level::Error { Severity::Error } else { Severity::Warning }
}
