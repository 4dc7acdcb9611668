//! What `init` learns of each file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::grid::{Dialect, MapOptions};
use crate::lint::{Report, Rule};
use crate::map::Map;
use crate::project::check::Kind;
use crate::project::read::read_document;
use crate::text::Symbol;

pub(super) struct Surveyed {
    /// Relative to the new config.
    pub(super) path: PathBuf,
    pub(super) kind: Kind,
    /// The rules that make it invalid under the default settings.
    pub(super) faults: Vec<Rule>,
    /// The settings that it passes with instead, if any.
    pub(super) reading: Option<Reading>,
    /// Why it is taken to be broken on purpose, if it is.
    pub(super) purpose: Option<Evidence>,
}

/// Why a map is taken to be broken on purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    Folder,
    Name,
    Neighbours,
}

pub(super) struct Reading {
    pub(super) dialect: Dialect,
    pub(super) enemies: BTreeSet<char>,
}

impl Surveyed {
    pub(super) fn new(path: &Path, kind: Kind, report: &Report) -> Self {
        let errors = || report.diagnostics().iter().filter(|found| found.rule().decides_validity());
        let suggestion = errors().flat_map(|found| found.suggestions()).next();
        let reading = suggestion.map(|suggestion| {
            let value = |wanted| {
                suggestion.settings().find(|&(key, _)| key == wanted).map(|(_, value)| value)
            };
            Reading {
                dialect: value("dialect").and_then(|name| name.parse().ok()).unwrap_or_default(),
                enemies: value("enemies").unwrap_or_default().chars().collect(),
            }
        });
        let mut map = Self {
            path: path.to_owned(),
            kind,
            faults: errors().map(|found| found.rule()).collect(),
            reading,
            purpose: None,
        };
        let is_typo =
            |&letter: &char| MapOptions::default().look_alike(Symbol::Char(letter)).is_some();
        let has_wrong_name = map.faults.contains(&Rule::FileName);
        map.reading.take_if(|reading| has_wrong_name || reading.enemies.iter().any(is_typo));
        map
    }

    /// Takes `X` for the exit in place of an enemy, if the map passes so too.
    pub(super) fn prefer_bonus(&mut self, folder: &Path) {
        let Some(reading) = self.reading.as_mut().filter(|reading| reading.enemies.contains(&'X'))
        else {
            return;
        };
        let enemies: String = reading.enemies.iter().filter(|&&letter| letter != 'X').collect();
        let options = MapOptions::new(Dialect::Bonus).with_enemies(&enemies).ok();
        let document = read_document(&folder.join(&self.path)).ok();
        if document
            .zip(options)
            .is_some_and(|(document, options)| Map::read(&document, &options).is_ok())
        {
            *reading = Reading { dialect: Dialect::Bonus, enemies: enemies.chars().collect() };
        }
    }

    /// Whether no setting makes it pass.
    pub(super) fn fails(&self) -> bool {
        !self.faults.is_empty() && self.reading.is_none()
    }

    /// Whether it is named just `.ber`, which nobody does but to test a program.
    pub(super) fn is_misnamed(&self) -> bool {
        self.faults.contains(&Rule::FileName) && self.path.ends_with(".ber")
    }
}
