//! One file or pack of a project, with its settings.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::check::{check, check_campaign};
use super::{Checked, Config, Error, Kind, Metadata, Project};
use crate::lint::{self, Expect, Report};
use crate::map::{InvalidMap, Map};
use crate::route::Solver;
use crate::text::Document;

/// A map, a story or an adventure of a [`Project`].
#[derive(Clone, Debug)]
pub struct Member {
    pub(super) project: Project,
    pub(super) path: PathBuf,
    pub(super) kind: Kind,
    pub(super) config: Arc<Config>,
    /// Kept from the first look, since a second is a tenth of the work on a small map.
    pub(super) metadata: OnceLock<Option<Metadata>>,
}

impl Member {
    /// Returns the project that it is from.
    pub fn project(&self) -> &Project {
        &self.project
    }

    /// Returns where it is. For an adventure, that is its folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Returns what it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Returns the settings that apply to it.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Returns whether an `[[override]]` of its config names it.
    pub fn has_override(&self) -> bool {
        self.project.finder.has_override(&self.path)
    }

    /// Describes its file as it was at the first look. Returns `None` if there was none.
    pub fn metadata(&self) -> Option<Metadata> {
        *self.metadata.get_or_init(|| self.project.storage().metadata(&self.path))
    }

    /// Returns whether its config expects it to break a rule.
    pub fn is_expected_to_fail(&self) -> bool {
        self.config.settings().expect() != Expect::Valid
    }

    /// Reads and lints it.
    ///
    /// # Errors
    /// If it cannot be read. A file that is too large gets a report instead.
    pub fn check(&self) -> Result<Checked, Error> {
        if self.kind == Kind::Config {
            let file = self.project.finder.read(&self.project.storage().absolute(&self.path))?;
            return check_campaign(&self.project, &file);
        }
        check(self.project.storage(), &self.path, self.kind, self.metadata(), &self.config)
    }
}

/// A map's file, read once and linted under its config, from [`Project::load_map`].
#[derive(Clone, Debug)]
pub struct LoadedMap {
    config: Arc<Config>,
    document: Document,
    report: Report,
}

impl LoadedMap {
    pub(super) fn read(member: Member) -> Result<Self, Error> {
        let document = member.project.storage().read(&member.path)?;
        let report = lint::check_named(&member.path, &document, member.config.settings());
        Ok(Self { config: member.config, document, report })
    }

    /// Returns the settings that apply to it.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Returns its text.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Returns what `lint` says of it.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Returns the map, forgiving what [`Map::read_lenient`] does.
    ///
    /// # Errors
    /// With every fault, if it is invalid.
    pub fn map(&self) -> Result<Map, InvalidMap> {
        Map::read_lenient(&self.document, self.config.options())
    }

    /// Returns the solver for its own mode and seed.
    pub fn solver(&self) -> Solver {
        self.config.solver()
    }
}
