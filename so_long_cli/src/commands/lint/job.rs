//! Checks and fixes one file, on any thread.

use std::io::IsTerminal;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use so_long_core::Document;
use so_long_core::lint::{Fixer, Rule};
use so_long_core::project::{self, Checked, ConfigSource, Kind, Proposal};

use super::Args;
use crate::discover::{Origin, Target};
use crate::output::{self, Failure, shown};
use crate::report::{FileReport, diff};
use crate::{files, progress};

pub(super) struct Job<'a> {
    args: &'a Args,
    /// Held while a huge file is checked, so that memory does not grow with the number of cores.
    one_at_a_time: Mutex<()>,
}

pub(super) struct Done {
    pub(super) report: FileReport,
    pub(super) is_fixed: bool,
    pub(super) diff: Option<Vec<u8>>,
    /// The file fails with no config, and would pass with the one that `init` writes.
    pub(super) wants_init: bool,
    /// The fixed text of standard input, when `--fix` works as a filter.
    pub(super) fixed_input: Option<Vec<u8>>,
    pub(super) write_failure: Option<Failure>,
}

impl<'a> Job<'a> {
    pub(super) fn new(args: &'a Args) -> Self {
        Self { args, one_at_a_time: Mutex::new(()) }
    }

    /// Checks one file, and fixes it if asked. Returns `None` for standard input that is excluded.
    pub(super) fn run(&self, target: &Target) -> Result<Option<Done>, Failure> {
        let config = target.member.config();
        let is_filter = self.args.fix && target.origin == Origin::Input;
        if config.is_excluded() && !is_filter {
            return Ok(None);
        }
        let _turn = target
            .is_huge()
            .then(|| self.one_at_a_time.lock().unwrap_or_else(PoisonError::into_inner));
        let mut checked = match target.origin {
            Origin::Input => {
                project::check_stream(std::io::stdin().lock(), self.name_of(target), config)?
            }
            Origin::Named | Origin::Search(_) => target.member.check()?,
        };

        let mut is_fixed = false;
        let mut diff = None;
        let mut write_failure = None;
        match self.fixed(target, &checked) {
            Some((old, new)) if self.args.diff => {
                diff = Some(if std::io::stdout().is_terminal() {
                    diff::readable(target.path(), old, &new).into_bytes()
                } else {
                    diff::exact(target.path(), old, &new)
                });
            }
            Some((_, new)) => match self.store(target, &new) {
                Ok(after) => {
                    checked = after;
                    is_fixed = true;
                }
                Err(failure) => write_failure = Some(failure),
            },
            None => {}
        }
        let input = if is_filter { checked.sources().first() } else { None };
        let wants_init = !checked.report().passed()
            && config.file().is_none()
            && *target.member.project().flags().source() == ConfigSource::Nearest
            && target.origin != Origin::Input
            && Proposal::would_help(target.path(), checked.report());
        Ok(Some(Done {
            fixed_input: input.map(|source| source.document().to_bytes()),
            wants_init,
            is_fixed,
            diff,
            write_failure,
            ..self.done(target.path(), &checked)
        }))
    }

    /// Returns the result of a file that is only checked.
    pub(super) fn done(&self, path: &Path, checked: &Checked) -> Done {
        Done {
            report: FileReport::new(path, checked, self.args.format, self.args.deny_warnings),
            is_fixed: false,
            diff: None,
            wants_init: false,
            fixed_input: None,
            write_failure: None,
        }
    }

    fn name_of<'t>(&'t self, target: &'t Target) -> Option<&'t Path> {
        if target.origin == Origin::Input {
            self.args.stdin_filename.as_deref()
        } else {
            Some(target.path())
        }
    }

    /// Returns the text before and after its fixes. A file that is not named as a map may be
    /// anything, so it is never rewritten.
    fn fixed<'c>(&self, target: &Target, checked: &'c Checked) -> Option<(&'c Document, Document)> {
        let up_to = self.args.fixes()?;
        let config = target.member.config();
        if checked.kind() != Kind::Map || config.is_excluded() {
            return None;
        }
        let source = checked.sources().first()?;
        let is_misnamed =
            checked.report().diagnostics().iter().any(|found| found.rule() == Rule::FileName);
        let has_extension =
            source.path().as_os_str().as_encoded_bytes().to_ascii_lowercase().ends_with(b".ber");
        if is_misnamed && !has_extension {
            return None;
        }

        let clock = progress::clock(format!("Fixing {}", shown(source.path())));
        let fixed = Fixer::new(config.settings()).with_stop(clock).fix(source.document(), up_to)?;
        if leads_out_of_its_folder(target) {
            output::warn(&format!(
                "{}: not fixed, since it is a link to a file outside the folder; name it to fix it",
                shown(target.path())
            ));
            return None;
        }
        Some((source.document(), fixed))
    }

    /// Saves a fixed map, and reports what is left to mend.
    fn store(&self, target: &Target, fixed: &Document) -> Result<Checked, Failure> {
        let bytes = fixed.to_bytes();
        if target.origin != Origin::Input {
            files::replace(target.path(), &bytes)?;
        }
        Ok(project::check_stream(bytes.as_slice(), self.name_of(target), target.member.config())?)
    }
}

fn leads_out_of_its_folder(target: &Target) -> bool {
    let Origin::Search(folder) = &target.origin else { return false };
    let storage = target.member.project().storage();
    storage
        .real_path(target.path())
        .zip(storage.real_path(folder))
        .is_none_or(|(file, folder)| !file.starts_with(folder))
}
