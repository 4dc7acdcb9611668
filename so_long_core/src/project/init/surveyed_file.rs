//! What `init` learns about one file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::purpose;
use crate::adventure::reading::written::FILE_NAMES;
use crate::grid::{Dialect, LockedExit, MapOptions};
use crate::lint::{Expect, Report, Rule};
use crate::map::Map;
use crate::project::check::check;
use crate::project::config::file::ConfigFile;
use crate::project::config::layer::Layer;
use crate::project::{Checked, Kind, Member};

#[derive(Clone)]
pub(super) struct SurveyedFile {
    /// From the config. For a pack it is that of its first file, whose settings are the pack's.
    pub(super) path: PathBuf,
    pub(super) kind: Kind,
    /// The rules that make it invalid under the config as it is.
    pub(super) faults: Vec<Rule>,
    /// The settings under which it passes instead.
    pub(super) reading: Option<Reading>,
    /// Why it is taken to be broken on purpose, if it is.
    pub(super) purpose: Option<Evidence>,
    /// What the config already says of it, and which is therefore not for `init` to decide.
    pub(super) stated: Stated,
    /// Some setting makes it pass, even if its letters may be typos.
    is_valid_but_for_letters: bool,
    options: MapOptions,
    member: Option<Member>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Stated {
    pub(super) expect: Option<Expect>,
    pub(super) dialect: bool,
}

/// The reason why a map is taken to be broken on purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Evidence {
    Config,
    Folder,
    Name,
    Neighbours,
}

/// A dialect, and some letters that the config does not know yet.
#[derive(Clone)]
pub(super) struct Reading {
    pub(super) dialect: Dialect,
    pub(super) letters: BTreeSet<char>,
}

impl SurveyedFile {
    /// Reads a member of the project in `folder`, under `config` and then `trial`.
    pub(super) fn read(
        member: &Member,
        folder: &Path,
        config: &ConfigFile,
        trial: Layer,
    ) -> Option<Self> {
        let mut path = member.path().strip_prefix(folder).unwrap_or(member.path()).to_owned();
        if member.kind() == Kind::Adventure {
            path.push(FILE_NAMES[0]);
        }
        let matches = config.matches(Some(&path));
        let layers = config.layers(&matches);
        let stated = Stated {
            expect: layers.iter().rev().find_map(|layer| layer.expect),
            dialect: layers.iter().any(|layer| layer.dialect.is_some()),
        };
        let settings =
            config.config(&matches, &Layer { expect: Some(Expect::Valid), ..trial }).ok()?;
        let checked = check(
            member.project().storage(),
            member.path(),
            member.kind(),
            member.metadata(),
            &settings,
        )
        .ok()?;

        let mut file = Self {
            stated,
            member: Some(member.clone()),
            ..Self::new(&path, member.kind(), settings.options().clone(), checked.report())
        };
        let own_dialect = file.options.dialect();
        file.reading.take_if(|reading| stated.dialect && reading.dialect != own_dialect);
        match stated.expect {
            Some(Expect::Valid) => file.purpose = None,
            Some(_) => file.purpose = Some(Evidence::Config),
            None if file.kind != Kind::Map && file.purpose != Some(Evidence::Folder) => {
                file.purpose = None
            }
            None => {}
        }
        Some(file)
    }

    pub(super) fn new(path: &Path, kind: Kind, options: MapOptions, report: &Report) -> Self {
        let errors = || report.diagnostics().iter().filter(|found| found.rule().decides_validity());
        let faults: Vec<Rule> = errors().map(|found| found.rule()).collect();
        let mut reading = None;
        if !faults.contains(&Rule::FileName)
            && let Some(suggestion) = errors().flat_map(|found| found.suggestions()).next()
        {
            let value = |wanted| {
                suggestion.settings().find(|&(key, _)| key == wanted).map(|(_, value)| value)
            };
            reading = Some(Reading {
                dialect: value("dialect")
                    .and_then(|name| name.parse().ok())
                    .unwrap_or(options.dialect()),
                letters: value("enemies")
                    .unwrap_or_default()
                    .chars()
                    .filter(|&letter| options.tile(letter).is_none())
                    .collect(),
            });
        }
        Self {
            path: path.to_owned(),
            kind,
            is_valid_but_for_letters: reading.is_some()
                || faults.iter().all(|&rule| rule == Rule::UnknownTile),
            purpose: purpose::by_path(path, &faults),
            faults,
            reading,
            options,
            stated: Stated::default(),
            member: None,
        }
    }

    /// Reads it again, with `trial` on top of `config`.
    pub(super) fn read_again(
        &self,
        folder: &Path,
        config: &ConfigFile,
        trial: Layer,
    ) -> Option<Self> {
        Self::read(self.member.as_ref()?, folder, config, trial)
    }

    /// Lints it under another config.
    pub(super) fn check_under(&self, config: &ConfigFile) -> Option<Checked> {
        let member = self.member.as_ref()?;
        let settings = config.config(&config.matches(Some(&self.path)), &Layer::default()).ok()?;
        check(
            member.project().storage(),
            member.path(),
            member.kind(),
            member.metadata(),
            &settings,
        )
        .ok()
    }

    /// Returns whether it passes, as it is or with its reading.
    pub(super) fn can_pass(&self) -> bool {
        self.faults.is_empty() || self.reading.is_some()
    }

    /// Returns whether it has a fault that is not about its letters.
    pub(super) fn is_broken(&self) -> bool {
        self.kind == Kind::Map && !self.is_valid_but_for_letters
    }

    /// Returns whether it passes only in another dialect than the config gives it.
    pub(super) fn needs(&self, dialect: Dialect) -> bool {
        self.options.dialect() != dialect
            && self.reading.as_ref().is_some_and(|reading| reading.dialect == dialect)
    }

    /// Returns whether it is valid with this reading, or with none, and this rule for the exit.
    pub(super) fn is_valid_under(
        &self,
        reading: Option<&Reading>,
        locked_exit: LockedExit,
    ) -> bool {
        let mut options = Some(self.options.clone());
        if let Some(Reading { dialect, letters }) = reading {
            options = self
                .options
                .in_dialect(*dialect)
                .and_then(|options| options.with_enemies(&String::from_iter(letters)).ok());
        }
        let Some((member, options)) = self.member.as_ref().zip(options) else { return false };
        let text = member.project().storage().read(member.path());
        text.is_ok_and(|text| Map::read(&text, &options.with_locked_exit(locked_exit)).is_ok())
    }
}
