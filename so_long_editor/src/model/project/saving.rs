//! Writes unsaved rules into the config as it is on the disk, after checking every other map.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use so_long_core::project::{Change, Config, ConfigText, Flags, Kind, Scope};
use so_long_core::route::Verdict;
use so_long_core::text::printable;
use so_long_core::{Map, lint};

use super::rule_edits::in_words;
use super::{Place, Project, RuleEdit};
use crate::error::Failure;
use crate::model::Documents;
use crate::platform::files;

/// The effort for one map, in the search for those that new rules would make unwinnable. The window
/// waits for it, so it is a few hundredths of a second, and only so many maps get it.
const EFFORT: u64 = 10_000_000;
const MOST_SOLVED: usize = 200;

pub(crate) enum RulesSaved {
    Done,
    /// Nothing was written, because the user must first say which maps the changes are for.
    Ask(ScopeQuestion),
}

pub(crate) struct ScopeQuestion {
    pub(crate) place: Place,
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
    /// The maps that stay valid, and are proved unwinnable only under the new rules.
    pub(crate) would_be_lost: Vec<String>,
    /// How many maps with enemies were not tried for that.
    pub(crate) untried: usize,
}

impl ScopeChoice {
    pub(crate) fn changes_no_verdict(&self) -> bool {
        self.would_fail.is_empty()
            && self.would_pass.is_empty()
            && self.would_be_lost.is_empty()
            && self.untried == 0
    }
}

impl Project {
    /// Saves the changes that were made on one map. Without an answer, it only does so if no other
    /// map's verdict changes. An answer that is out of date leads to the question again.
    pub(crate) fn save_rules(
        &mut self,
        place: &Place,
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
            self.rules.unsaved_edits.iter().cloned().partition(|edit| is_saved_with(edit, place));
        self.rules.saved_edits.extend::<Vec<_>>(saved);
        self.set_unsaved_edits(unsaved);
        self.refresh_listing();
        Ok(RulesSaved::Done)
    }

    /// Fails with the first reason if no scope can be chosen.
    fn question(&self, plan: &SavePlan) -> Result<ScopeQuestion, Failure> {
        let mut offered = Vec::new();
        if !plan.place.is_draft() {
            offered.push(Scope::Map);
        }
        offered.extend([Scope::Folder, Scope::Project]);
        let outcome = |scope| (scope, plan.try_scope(scope).map(|(_, choice)| choice));
        let scopes: Vec<_> = offered.into_iter().map(outcome).collect();
        if let [(_, Err(reason)), others @ ..] = scopes.as_slice()
            && others.iter().all(|(_, choice)| choice.is_err())
        {
            return Err(reason.clone());
        }
        let edits = self.rules.unsaved_edits.iter().filter(|edit| is_saved_with(edit, plan.place));
        Ok(ScopeQuestion {
            place: plan.place.to_owned(),
            changes: edits.map(in_words).collect(),
            scopes,
            is_incomplete: plan.is_incomplete,
        })
    }
}

fn is_saved_with(edit: &RuleEdit, place: &Place) -> bool {
    edit.place == *place && edit.can_be_saved()
}

/// What is needed to try one map's changes in each scope.
struct SavePlan<'a> {
    place: &'a Place,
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
    fn new(project: &Project, place: &'a Place, documents: &'a Documents) -> Result<Self, Failure> {
        let file = project.config_file_of(place);
        let user_files = project.environment().files();
        let contents = user_files.list(file.parent().unwrap_or(&file));
        let mut others =
            BTreeSet::from_iter(contents.members.iter().map(|member| member.path().to_owned()));
        others.extend(contents.excluded);
        others.extend(contents.failures.into_iter().map(|(path, _)| path));
        others.extend(project.listing().into_iter().flat_map(|listing| listing.maps.clone()));
        others.extend(documents.all().iter().filter_map(|map| map.path().map(Path::to_owned)));
        others.remove(&place.path);
        others.retain(|other| match user_files.config_file_of(other) {
            Some(its_file) => files::absolute(&its_file) == file,
            None => file.parent().is_some_and(|folder| other.starts_with(folder)),
        });
        let changes = |is_for_one_map| {
            let edits = project.rules.unsaved_edits.iter();
            let edits = edits
                .filter(|edit| is_saved_with(edit, place) && edit.is_for_one_map == is_for_one_map);
            edits.map(|edit| edit.change.clone()).collect()
        };
        Ok(Self {
            place,
            documents,
            on_disk: project.rules.read_config(&file)?,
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
        if !self.place.is_draft()
            && self.on_disk.has_exception_for(&self.changes, &self.place.path)
            && let Ok((text, choice)) = self.try_scope(Scope::Map)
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
            text.apply(&self.changes_for_one_map, &self.place.path, Scope::Map)
                .map_err(Failure::Rules)?;
        }
        text.apply(&self.changes, &self.place.path, scope).map_err(Failure::Rules)?;

        let paths = || self.others.iter().map(PathBuf::as_path);
        let before = self.on_disk.configs(paths(), &Flags::default()).map_err(Failure::Rules)?;
        let after = text.configs(paths(), &Flags::default()).map_err(Failure::Rules)?;
        let mut choice = ScopeChoice {
            scope,
            would_fail: Vec::new(),
            would_pass: Vec::new(),
            would_be_lost: Vec::new(),
            untried: 0,
        };
        let mut solves_left = MOST_SOLVED;
        for (path, configs) in paths().zip(before.iter().zip(&after)) {
            match configs {
                (Ok(_), Err(error)) => {
                    return Err(Failure::RulesClash(self.name_of(path), error.clone()));
                }
                (Ok(before), Ok(after)) => {
                    self.compare(path, before, after, &mut solves_left, &mut choice)
                }
                (Err(_), _) => {}
            }
        }
        if self.on_disk.check_for_any_map().is_ok() {
            let clash = |error| Failure::RulesClash("other maps of this config".to_owned(), error);
            text.check_for_any_map().map_err(clash)?;
        }
        Ok((text, choice))
    }

    /// Adds a map to `choice` if its verdict under `after` is another than under `before`. An open map is
    /// judged as its tab shows it.
    fn compare(
        &self,
        path: &Path,
        before: &Config,
        after: &Config,
        solves_left: &mut usize,
        choice: &mut ScopeChoice,
    ) {
        if before.settings() == after.settings()
            || after.is_excluded()
            || Kind::of(&files::storage(), path) != Kind::Map
        {
            return;
        }
        let document = match self.documents.index_of(path) {
            Some(index) => self.documents.all()[index].grid().document().clone(),
            None => match files::read(path) {
                Ok(Some(document)) => document,
                _ => return,
            },
        };
        let passes =
            |config: &Config| lint::check_named(path, &document, config.settings()).passed();
        match (passes(before), passes(after)) {
            (true, false) => return choice.would_fail.push(self.name_of(path)),
            (false, true) => return choice.would_pass.push(self.name_of(path)),
            _ => {}
        }

        let [Ok(old), Ok(new)] =
            [before, after].map(|config| Map::read(&document, config.options()))
        else {
            return;
        };
        if new.enemies().next().is_none() || old.options() == new.options() {
            return;
        }
        if *solves_left == 0 {
            choice.untried += 1;
            return;
        }
        *solves_left -= 1;
        let is_lost = |config: &Config, map| {
            matches!(config.solver().with_effort(EFFORT).alive(map), Verdict::Impossible(_))
        };
        if is_lost(after, &new) && !is_lost(before, &old) {
            choice.would_be_lost.push(self.name_of(path));
        }
    }

    fn name_of(&self, path: &Path) -> String {
        let folder = self.file.parent().unwrap_or(&self.file);
        printable(&path.strip_prefix(folder).unwrap_or(path).to_string_lossy()).into_owned()
    }
}
