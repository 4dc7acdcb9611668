//! Opens what `play`, `solve` and `render` work on.

mod levels;
mod sprites;

use std::path::Path;

pub(crate) use levels::{Level, Levels, is_map_folder};
use so_long_core::lint::{Expect, Severity};
use so_long_core::project::{self, Checked, Config, Flags, Kind, Member, PackFolder, Storage};
use so_long_core::story::{Draft, Story};
use so_long_core::{Document, Map, adventure};

use crate::args::open_project;
use crate::output::{self, Failure, shown};
use crate::report::{self, FileReport, Format};

/// A path with its settings. Each reader gives `None` after it has reported the faults.
pub(crate) struct Content {
    pub(crate) member: Member,
    /// Whether content that can be used still gets all its faults shown.
    pub(crate) is_draft: bool,
}

impl Content {
    /// Opens a path that the user has named, and so wants to be valid whatever its config expects.
    pub(crate) fn open(path: &Path, flags: Flags) -> Result<Self, Failure> {
        Ok(Self::of(open_project(flags.with_expect(Some(Expect::Valid)))?.member(path)?))
    }

    pub(crate) fn of(member: Member) -> Self {
        Self { member, is_draft: false }
    }

    pub(crate) fn path(&self) -> &Path {
        self.member.path()
    }

    pub(crate) fn kind(&self) -> Kind {
        self.member.kind()
    }

    pub(crate) fn config(&self) -> &Config {
        self.member.config()
    }

    pub(crate) fn storage(&self) -> &Storage {
        self.member.project().storage()
    }

    pub(crate) fn document(&self) -> Result<Document, Failure> {
        match self.path().to_str() {
            Some("-") => Ok(project::read_stream(std::io::stdin().lock())?),
            _ if self.storage().is_folder(self.path()) => Err(Failure::at(
                self.path(),
                "this folder is no adventure: it has no locations.json, nor has its `data` folder",
            )),
            _ => Ok(self.storage().read(self.path())?),
        }
    }

    /// Forgives the faults that have a safe fix, with a warning.
    pub(crate) fn map_of(&self, document: &Document) -> Result<Option<Map>, Failure> {
        let options = self.config().options();
        let invalid = match Map::read(document, options) {
            Ok(map) => return Ok(Some(map)),
            Err(invalid) => invalid,
        };
        let forgiven = Map::read_lenient(document, options).ok();
        match (&forgiven, invalid.diagnostics().first()) {
            (Some(_), Some(fault)) => output::warn(&format!(
                "{}: {} [{}]; `so_long lint --fix` mends this",
                shown(self.path()),
                fault.message(),
                fault.rule()
            )),
            _ => self.report(
                &project::check_stream(document.to_bytes().as_slice(), None, self.config())?,
                &invalid,
            ),
        }
        Ok(forgiven)
    }

    pub(crate) fn story(&self) -> Result<Option<Story>, Failure> {
        let (checked, document) = self.story_text()?;
        Ok(Story::read(&document)
            .inspect(|_| self.warn(&checked))
            .map_err(|invalid| self.report(&checked, &invalid))
            .ok())
    }

    pub(crate) fn draft(&self) -> Result<Option<Draft>, Failure> {
        let (checked, document) = self.story_text()?;
        Ok(Draft::read(&document)
            .inspect(|_| self.warn(&checked))
            .map_err(|invalid| self.report(&checked, &invalid))
            .ok())
    }

    /// Returns a story's report and text. The text is empty if the story is too large.
    pub(crate) fn story_text(&self) -> Result<(Checked, Document), Failure> {
        let checked = self.member.check()?;
        let document =
            checked.sources().first().map(|source| source.document().clone()).unwrap_or_default();
        Ok((checked, document))
    }

    pub(crate) fn adventure(
        &self,
        seed: u64,
    ) -> Result<Option<(PackFolder, adventure::Game)>, Failure> {
        let folder = PackFolder::open(self.storage(), self.path())?;
        let checked = project::check_pack(&folder, self.config());
        let game = adventure::Pack::read(folder.files())
            .and_then(|pack| adventure::Game::new(&pack, self.config().limits(), seed));
        Ok(game
            .inspect(|_| self.warn(&checked))
            .map_err(|invalid| self.report(&checked, &invalid))
            .ok()
            .map(|game| (folder, game)))
    }

    /// Prints every fault, and returns whether the content passes.
    pub(crate) fn show_faults(&self, checked: &Checked) -> bool {
        let file = FileReport::new(self.path(), checked, Format::Full, false);
        let passed = file.passed;
        output::eprint(&report::render(Format::Full, &[file], &[]));
        passed
    }

    /// Prints why the content cannot be used: the report, or `invalid` if the config has turned
    /// the broken rule off.
    pub(crate) fn report(&self, checked: &Checked, invalid: &dyn std::error::Error) {
        if checked.report().passed() {
            output::eprint(&format!("{}: {invalid}\n", shown(self.path())));
        } else {
            self.show_faults(checked);
        }
    }

    fn warn(&self, checked: &Checked) {
        if self.is_draft {
            self.show_faults(checked);
            return;
        }
        let warnings: Vec<_> = checked
            .report()
            .diagnostics()
            .iter()
            .filter(|found| found.severity() == Severity::Warning)
            .collect();
        if let Some(first) = warnings.first() {
            let more = if warnings.len() > 1 { "; `so_long lint` shows more" } else { "" };
            output::warn(&format!(
                "{}: {} [{}]{more}",
                shown(self.path()),
                first.message(),
                first.rule()
            ));
        }
    }
}
