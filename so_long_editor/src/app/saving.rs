//! Saves a map, and then the rules that it uses.

use std::path::Path;

use super::{closing, opening, rules};
use crate::model::{Documents, Place, Project, RulesSaved, SaveError, ScopeChoice};
use crate::platform::files;
use crate::ui::dialogs::{Dialog, Purpose};
use crate::ui::{Intent, Overwriting, View, WhichRules};

/// `then` is what the user wanted to do before being asked to save.
pub(super) fn save(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    then: Option<Intent>,
) {
    match documents.shown().path().map(Path::to_owned) {
        Some(path) => save_to(documents, project, view, &path, false, then),
        None => opening::ask_for_path(documents, project, view, Purpose::Save(then)),
    }
}

/// Saves each changed map and all rules. It stops at a map that needs an answer, and shows that one.
pub(super) fn save_all(documents: &mut Documents, project: &mut Project, view: &mut View) {
    let shown = documents.shown_index();
    let mut saved = 0;
    // A map with no file yet needs a name, so those come last.
    let mut indices = Vec::from_iter(0..documents.all().len());
    indices.retain(|&index| documents.all()[index].is_modified());
    indices.sort_by_key(|&index| documents.all()[index].path().is_none());
    for index in indices {
        documents.show(index);
        save(documents, project, view, None);
        if view.dialog.is_some() {
            return;
        }
        saved += 1;
    }
    documents.show(shown);
    if files::trouble().is_none() {
        view.tell(documents.shown(), format!("Saved {}.", so_long_core::text::count(saved, "map")));
    }
    save_rules(documents, project, view, WhichRules::All, None);
}

pub(super) fn save_to(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    path: &Path,
    force: bool,
    then: Option<Intent>,
) {
    let old_place = documents.shown().place();
    let path = files::absolute(path);
    if documents.index_of(&path).is_some_and(|index| index != documents.shown_index()) {
        view.show_failure("Not saved", "That file is open in another tab. Close it there first.");
        return;
    }
    let had_other_links = files::storage().metadata(&path).is_some_and(|file| file.has_other_links);
    match documents.shown_mut().save(&path, force) {
        Ok(()) => {}
        Err(SaveError::WouldOverwrite) => {
            let existing = vec![path.clone()];
            view.dialog = Some(Dialog::Overwrite { path, existing, by: Overwriting::Save(then) });
            return;
        }
        Err(SaveError::Failed(reason)) => {
            let advice = "Your work is still here. Try \"Save as\" to put it somewhere else.";
            view.show_failure("Not saved", format!("{reason}\n\n{advice}"));
            return;
        }
    }
    let mut message = match files::trouble() {
        None => format!("Saved {}.", documents.shown().name()),
        Some(trouble) => {
            format!("Saved only until this tab closes: {trouble}. Download your work.")
        }
    };
    if had_other_links {
        message += " Its other hard links keep the old text.";
    }
    if path != old_place.path
        && let Err(reason) = project.follow_saved_map(&old_place, &path)
    {
        message += &format!(" Its rules did not come along: {reason}");
    }
    view.tell(documents.shown(), message);
    project.refresh_listing();
    rules::follow(documents, project, view);
    save_rules(documents, project, view, WhichRules::OfShownMap, then);
}

/// Saves the unsaved rules map by map, until one of them needs an answer or fails.
pub(super) fn save_rules(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    which: WhichRules,
    then: Option<Intent>,
) {
    loop {
        let shown = documents.shown().place();
        let used_by = (which == WhichRules::OfShownMap).then_some(&shown);
        let Some(place) = project.next_place_to_save(used_by) else { break };
        if !save_rules_of(documents, project, view, &place, None, which, then) {
            return;
        }
    }
    if let Some(intent) = then {
        closing::go_on(documents, project, view, intent);
    }
}

/// Saves the changes that were made on one map. Returns false if a dialog has opened instead.
pub(super) fn save_rules_of(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    place: &Place,
    answer: Option<&ScopeChoice>,
    which: WhichRules,
    then: Option<Intent>,
) -> bool {
    let saved = project.save_rules(place, answer, documents);
    rules::follow(documents, project, view);
    match saved {
        Ok(RulesSaved::Done) => {
            view.tell_also(documents.shown(), "Saved the rules to so_long.toml.");
            return true;
        }
        Ok(RulesSaved::Ask(question)) => {
            view.dialog = Some(Dialog::Scope { question, which, then })
        }
        Err(reason) => view.show_failure("The rules are not saved", reason),
    }
    false
}
