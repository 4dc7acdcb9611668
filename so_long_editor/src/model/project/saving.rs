//! Writes unsaved rules into the config as it is on the disk, after checking every other map.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use so_long_core::lint;
use so_long_core::project::{Change, Config, ConfigText, Flags, Kind, Scope};
use so_long_core::text::printable;

use super::rule_edits::in_words;
use super::{Project, UNTITLED};
use crate::error::Failure;
use crate::model::Documents;
use crate::platform::{ABILITIES, files};

pub(crate) enum RulesSaved {
    Done,
    /// Nothing was written, because the user must first say which maps the changes are for.
    Ask(ScopeQuestion),
}

pub(crate) struct ScopeQuestion {
    pub(crate) place: PathBuf,
    /// What would be saved, in words.
    pub(crate) changes: Vec<String>,
    /// Each scope is either a choice, or has a reason why it cannot be chosen.
    pub(crate) scopes: Vec<(Scope, Result<ScopeChoice, Failure>)>,
    /// The project is so large that some of its maps were not checked.
    pub(crate) is_incomplete: bool,
}

/// A scope, with what it would do to other maps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ScopeChoice {
    pub(crate) scope: Scope,
    pub(crate) would_fail: Vec<String>,
    pub(crate) would_pass: Vec<String>,
}

impl ScopeChoice {
    pub(crate) fn changes_no_verdict(&self) -> bool {
        self.would_fail.is_empty() && self.would_pass.is_empty()
    }
}

impl Project {
    /// Saves the changes that were made on one map. Without an answer, it only does so if no other
    /// map's verdict changes. An answer that is out of date leads to the question again.
    pub(crate) fn save_rules(
        &mut self,
        place: &Path,
        answer: Option<&ScopeChoice>,
        documents: &Documents,
    ) -> Result<RulesSaved, Failure> {
        let plan = SavePlan::new(self, place, documents)?;
        let scope = answer.map_or(Scope::Project, |answer| answer.scope);
        let text = match (plan.try_scope(scope), answer) {
            (Ok((text, choice)), Some(answer)) if choice == *answer => text,
            (Ok((text, choice)), None) if choice.changes_no_verdict() && !plan.is_incomplete => {
                plan.narrowed_if_exception(text)
            }
            _ => return self.question(&plan).map(RulesSaved::Ask),
        };
        files::write(&plan.file, &text.to_document().to_bytes())?;
        let (saved, unsaved) =
            self.unsaved_edits.iter().cloned().partition(|edit| edit.place == place);
        self.saved_edits.extend::<Vec<_>>(saved);
        self.set_unsaved_edits(unsaved);
        self.refresh_listing();
        Ok(RulesSaved::Done)
    }

    /// Fails with the first reason if no scope can be chosen.
    fn question(&self, plan: &SavePlan) -> Result<ScopeQuestion, Failure> {
        let mut offered = Vec::new();
        if !plan.place.ends_with(UNTITLED) || files::would_replace(plan.place) {
            offered.push(files::ONE_MAP);
        }
        if ABILITIES.has_folders {
            offered.push(Scope::Folder);
        }
        offered.push(Scope::Project);
        let outcome = |scope| (scope, plan.try_scope(scope).map(|(_, choice)| choice));
        let scopes: Vec<_> = offered.into_iter().map(outcome).collect();
        if let [(_, Err(reason)), others @ ..] = scopes.as_slice()
            && others.iter().all(|(_, choice)| choice.is_err())
        {
            return Err(reason.clone());
        }
        let edits = self.unsaved_edits.iter().filter(|edit| edit.place == plan.place);
        Ok(ScopeQuestion {
            place: plan.place.to_owned(),
            changes: edits.map(in_words).collect(),
            scopes,
            is_incomplete: plan.is_incomplete,
        })
    }
}

/// What is needed to try one map's changes in each scope.
struct SavePlan<'a> {
    place: &'a Path,
    documents: &'a Documents,
    file: PathBuf,
    on_disk: ConfigText,
    changes_for_one_map: Vec<Change>,
    changes: Vec<Change>,
    /// The other files that the config applies to.
    others: Vec<PathBuf>,
    is_incomplete: bool,
}

impl<'a> SavePlan<'a> {
    fn new(project: &Project, place: &'a Path, documents: &'a Documents) -> Result<Self, Failure> {
        let file = project.config_file_of(place);
        let user_files = project.environment.files();
        let contents = user_files.list(file.parent().unwrap_or(&file));
        let mut others =
            BTreeSet::from_iter(contents.members.iter().map(|member| member.path().to_owned()));
        others.extend(contents.excluded);
        others.extend(contents.failures.into_iter().map(|(path, _)| path));
        others.extend(project.listing().into_iter().flat_map(|listing| listing.maps.clone()));
        others.extend(documents.all().iter().filter_map(|map| map.path().map(Path::to_owned)));
        others.remove(place);
        others.retain(|other| match user_files.config_file_of(other) {
            Some(its_file) => files::absolute(&its_file) == file,
            None => file.parent().is_some_and(|folder| other.starts_with(folder)),
        });
        let changes = |is_for_one_map| {
            let edits = project.unsaved_edits.iter();
            let edits =
                edits.filter(|edit| edit.place == place && edit.is_for_one_map == is_for_one_map);
            edits.map(|edit| edit.change.clone()).collect()
        };
        Ok(Self {
            place,
            documents,
            on_disk: project.read_config(&file)?,
            file,
            changes_for_one_map: changes(true),
            changes: changes(false),
            others: others.into_iter().collect(),
            is_incomplete: contents.is_cut_short,
        })
    }

    /// A map that an override already sets apart keeps the change to itself, unless the user says
    /// otherwise.
    fn narrowed_if_exception(&self, for_project: ConfigText) -> ConfigText {
        if self.on_disk.has_exception_for(&self.changes, self.place)
            && let Ok((text, choice)) = self.try_scope(files::ONE_MAP)
            && choice.changes_no_verdict()
        {
            return text;
        }
        for_project
    }

    /// Returns the new text and what it does to other maps, or why it must not be written.
    fn try_scope(&self, scope: Scope) -> Result<(ConfigText, ScopeChoice), Failure> {
        let mut text = self.on_disk.clone();
        if !self.changes_for_one_map.is_empty() {
            text.apply(&self.changes_for_one_map, self.place, files::ONE_MAP)
                .map_err(Failure::Rules)?;
        }
        text.apply(&self.changes, self.place, scope).map_err(Failure::Rules)?;

        let paths = || self.others.iter().map(PathBuf::as_path);
        let before = self.on_disk.configs(paths(), &Flags::default()).map_err(Failure::Rules)?;
        let after = text.configs(paths(), &Flags::default()).map_err(Failure::Rules)?;
        let mut choice = ScopeChoice { scope, would_fail: Vec::new(), would_pass: Vec::new() };
        for (path, configs) in paths().zip(before.iter().zip(&after)) {
            match configs {
                (Ok(_), Err(error)) => {
                    return Err(Failure::RulesClash(self.name_of(path), error.clone()));
                }
                (Ok(before), Ok(after)) => match self.changed_verdict(path, before, after) {
                    Some(true) => choice.would_pass.push(self.name_of(path)),
                    Some(false) => choice.would_fail.push(self.name_of(path)),
                    None => {}
                },
                (Err(_), _) => {}
            }
        }
        if self.on_disk.check_for_any_map().is_ok() {
            let clash = |error| Failure::RulesClash("other maps of this config".to_owned(), error);
            text.check_for_any_map().map_err(clash)?;
        }
        Ok((text, choice))
    }

    /// Returns whether a map passes under `after`, if it did the opposite under `before`. An open
    /// map is judged as its tab shows it.
    fn changed_verdict(&self, path: &Path, before: &Config, after: &Config) -> Option<bool> {
        if before.settings() == after.settings()
            || after.is_excluded()
            || Kind::of(&files::storage(), path) != Kind::Map
        {
            return None;
        }
        let document = match self.documents.index_of(path) {
            Some(index) => self.documents.all()[index].grid().document().clone(),
            None => files::read(path).ok()??,
        };
        let passes =
            |config: &Config| lint::check_named(path, &document, config.settings()).passed();
        let passes_after = passes(after);
        if passes_after == passes(before) { None } else { Some(passes_after) }
    }

    fn name_of(&self, path: &Path) -> String {
        let folder = self.file.parent().unwrap_or(&self.file);
        printable(&path.strip_prefix(folder).unwrap_or(path).to_string_lossy()).into_owned()
    }
}
