//! The overrides that expect maps to fail.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use toml_edit::InlineTable;

use super::cover::cover;
use super::proposer::{Proposer, listed, paths_where};
use super::purpose::{broken_folder, name_of};
use super::surveyed_file::{Evidence, SurveyedFile};
use crate::lint::Expect;
use crate::project::config::file::NO_LETTER;
use crate::project::config::patterns::literal_pattern;
use crate::text::{count, printable};

impl Proposer<'_> {
    pub(super) fn add_expectations(&mut self) {
        self.add_broken_on_purpose();
        self.keep_tests_invalid();
    }

    pub(super) fn add_accepted(&mut self) {
        let failing = self.failing(|file| {
            file.purpose.is_none()
                && file.stated.expect.is_none_or(|expect| expect == Expect::Valid)
        });
        if failing.is_empty() {
            return;
        }
        let files = count(failing.len(), "failing file");
        self.decisions.push(format!("Accepted as they are: {files} ({}).", listed(&failing)));
        let comment = "Accepted by `so_long init --accept-all`. Take each off the list when you have mended it.";
        self.text.add_override(comment, &failing, &[("expect", "invalid".into())]);
    }

    fn is_new_test(&self, file: &SurveyedFile) -> bool {
        file.purpose.is_some_and(|evidence| evidence != Evidence::Config) && self.can_name(file)
    }

    fn add_broken_on_purpose(&mut self) {
        let survey = self.survey.clone();
        let broken = paths_where(&survey, |file| self.is_new_test(file));
        if broken.is_empty() {
            return;
        }
        // A few valid maps in a folder of broken ones are listed, so that the folder stays a pattern.
        let mut broken_less_valid = BTreeMap::<_, isize>::new();
        for file in &survey.files {
            *broken_less_valid.entry(broken_folder(&file.path)).or_default() +=
                if file.purpose.is_some() { 1 } else { -1 };
        }
        let is_exception = |file: &SurveyedFile| {
            let folder = broken_folder(&file.path);
            file.purpose.is_none()
                && file.stated.expect.is_none()
                && self.can_name(file)
                && folder.is_some()
                && broken_less_valid[&folder] > 1
        };
        let exceptions: Vec<_> =
            paths_where(&survey, is_exception).into_iter().map(literal_pattern).collect();
        let others = paths_where(&survey, |file| !self.is_new_test(file) && !is_exception(file));
        let is_telling =
            |path: &Path| name_of(path).says_broken() || name_of(path).starts_a_fault();
        let comment =
            "Broken on purpose, to test a program: each passes only while it has an error.";
        self.text.add_override(
            comment,
            &cover(&broken, &others, is_telling),
            &[("expect", "invalid".into())],
        );
        self.explain_broken_on_purpose();
        if !exceptions.is_empty() {
            self.decisions
                .push(format!("Valid, though among broken maps: {}.", listed(&exceptions)));
            let comment = "These lie among the broken maps, but break no rule.";
            self.text.add_override(comment, &exceptions, &[("expect", "valid".into())]);
        }
    }

    fn explain_broken_on_purpose(&mut self) {
        let mut in_folders = 0;
        let mut folders = BTreeSet::new();
        for file in &self.survey.files {
            let reason = match file.purpose {
                _ if !self.is_new_test(file) => continue,
                Some(Evidence::Name) => "its name",
                Some(Evidence::Neighbours) => "the maps beside it",
                _ => {
                    in_folders += 1;
                    folders.extend(
                        broken_folder(&file.path)
                            .map(|folder| folder.to_string_lossy().into_owned()),
                    );
                    continue;
                }
            };
            let faults = BTreeSet::from_iter(file.faults.iter().map(|rule| rule.name()));
            let faults = Vec::from_iter(faults).join(", ");
            self.guesses.push(format!(
                "{} ({faults}), judging by {reason}",
                printable(&file.path.to_string_lossy())
            ));
        }
        if in_folders > 0 {
            let folders = listed(&Vec::from_iter(folders));
            self.decisions.push(format!(
                "Broken on purpose, judging by the folder's name: {} ({folders}).",
                count(in_folders, "file")
            ));
        }
        if !self.guesses.is_empty() {
            let files = count(self.guesses.len(), "file");
            self.decisions
                .push(format!("Broken on purpose, judging by a name or by neighbours: {files}."));
        }
    }

    /// Keeps those test maps invalid that the new settings for the levels would mend. A map's name alone
    /// is not reason enough to take the project's letters away from it.
    fn keep_tests_invalid(&mut self) {
        let was_invalid = |file: &SurveyedFile| file.purpose.is_some() && !file.faults.is_empty();
        let mended =
            self.failing(|file| was_invalid(file) && file.purpose <= Some(Evidence::Folder));
        if !mended.is_empty() && !self.new_letters.is_empty() {
            let legend = InlineTable::from_iter(
                self.new_letters.iter().map(|letter| (letter.to_string(), NO_LETTER)),
            );
            let comment = "These are only invalid for a game that does not know your letters.";
            self.text.add_override(comment, &mended, &[("legend", legend.into())]);
        }
        // A pattern for the bonus dialect may have reached a test map that is valid in it.
        let mended = self
            .failing(|file| was_invalid(file) && !file.stated.dialect && self.has_added_dialect);
        if !mended.is_empty() {
            let comment = "These are only invalid in the mandatory dialect.";
            self.text.add_override(comment, &mended, &[("dialect", "mandatory".into())]);
        }
    }

    /// Returns the patterns of the wanted files that fail under the text so far.
    fn failing(&self, is_wanted: impl Fn(&SurveyedFile) -> bool) -> Vec<String> {
        let Ok(config) = self.text.as_file() else { return Vec::new() };
        let mut patterns = Vec::new();
        for file in self.survey.files.iter().filter(|file| is_wanted(file) && self.can_name(file)) {
            if file.check_under(&config).is_some_and(|checked| !checked.report().passed()) {
                patterns.push(literal_pattern(&file.path));
            }
        }
        patterns
    }
}
