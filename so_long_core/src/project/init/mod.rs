//! Proposes what a project's `so_long.toml` lacks, from what its maps and their names show.

mod cover;
mod expectations;
mod names;
mod observed;
mod proposer;
mod purpose;
#[cfg(feature = "render")]
mod sprites;
mod survey;
mod surveyed_file;

use std::path::{Path, PathBuf};

pub use observed::{Finding, ObservedLetter, ObservedRules};
use proposer::Proposer;
use survey::is_plainly_meant;
use surveyed_file::SurveyedFile;

use super::{CONFIG_NAME, ConfigText, Error, Kind, Member, Project};
use crate::grid::MapOptions;
use crate::lint::Report;
use crate::text::Document;

/// What a [`Proposal`] may go by, besides the maps.
#[derive(Clone, Debug, Default)]
pub struct InitOptions {
    accepts_all: bool,
    observed: Option<ObservedRules>,
}

impl InitOptions {
    /// Sets whether each file that would still fail is expected to.
    #[must_use]
    pub fn with_accept_all(mut self, accepts_all: bool) -> Self {
        self.accepts_all = accepts_all;
        self
    }

    /// Takes the letters and the exits from what a program has shown. Only this can change a value.
    #[must_use]
    pub fn with_observed(mut self, rules: ObservedRules) -> Self {
        self.observed = Some(rules);
        self
    }
}

/// A config that fits a project as it is. It keeps every key and comment of the config that is there,
/// and excludes nothing. It takes a map to be broken on purpose only where its folder, its name or its
/// neighbours say so. In doubt, a map is left failing.
///
/// ```no_run
/// use so_long_core::project::{InitOptions, Project, Proposal};
///
/// let project = Project::default();
/// let proposal = Proposal::new(&project, ".", &InitOptions::default())?;
/// project.storage().write("so_long.toml", &proposal.text().to_bytes())?;
/// # Ok::<(), so_long_core::project::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Proposal {
    original: Option<Document>,
    text: Document,
    files: Vec<PathBuf>,
    decisions: Vec<String>,
    guesses: Vec<String>,
}

impl Proposal {
    /// Reads the content below `folder`, for a config in that folder. It passes over a file that cannot
    /// be read or has a nearer config.
    ///
    /// # Errors
    /// If the folder's config is wrong, or it has none and a config above covers it.
    pub fn new(
        project: &Project,
        folder: impl AsRef<Path>,
        options: &InitOptions,
    ) -> Result<Self, Error> {
        let folder = folder.as_ref();
        let file = project.storage().absolute(folder.join(CONFIG_NAME));
        let original = project.storage().read_if_exists(&file)?;
        if original.is_none()
            && let Some(above) = project.config_file_of(&file)
            && above != file
        {
            return Err(Error::WouldShadow(above));
        }
        let earlier = original.clone().unwrap_or_default();
        let text = ConfigText::parse(project.storage(), &file, &earlier)?;
        text.check_for_any_map()?;

        let mut members = project.list(folder).members;
        members.retain(|member| member.config().file().is_none_or(|own| own == file));
        let mut proposer = Proposer::new(project, folder, text, original.is_none());
        proposer.propose(&members, options)?;
        proposer.text.keep_comments_of(&String::from_utf8_lossy(earlier.text()));
        Ok(Self {
            original,
            text: proposer.text.to_document(),
            files: members.into_iter().map(|member| member.path).collect(),
            decisions: proposer.decisions,
            guesses: proposer.guesses,
        })
    }

    /// Returns the characters of these maps that may be a game's own letters, the most used first.
    pub fn letters_in(maps: &[Member]) -> Vec<char> {
        survey::own_letters(maps)
    }

    /// Returns whether a proposal would make a map pass that has this report with no config. It goes by
    /// that map alone, so it is cheap.
    pub fn would_help(path: impl AsRef<Path>, report: &Report) -> bool {
        let map = SurveyedFile::new(path.as_ref(), Kind::Map, MapOptions::default(), report);
        map.purpose.is_some()
            || map.reading.is_some_and(|reading| reading.letters.into_iter().all(is_plainly_meant))
    }

    /// Returns the config that was there, if any.
    pub fn original(&self) -> Option<&Document> {
        self.original.as_ref()
    }

    /// Returns the `so_long.toml` to write.
    pub fn text(&self) -> &Document {
        &self.text
    }

    /// Returns the maps, stories and adventures that the config is for.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// Returns what was decided and why, a sentence each, safe for a terminal.
    pub fn decisions(&self) -> &[String] {
        &self.decisions
    }

    /// Returns a line for each map that was taken to be broken on purpose by anything but its folder,
    /// with its fault and the reason. The user should check these. They are safe for a terminal.
    pub fn guesses(&self) -> &[String] {
        &self.guesses
    }
}
