//! Saves a map, and then the rules that it uses.

use std::path::{Path, PathBuf};

use so_long_core::MapOptions;
use so_long_core::project::CONFIG_NAME;

use super::{closing, opening, rules};
use crate::error::Failure;
use crate::model::{Documents, Project, RulesSaved, SaveError, ScopeChoice, rules_text};
use crate::platform::{ABILITIES, files};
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

pub(super) fn save_to(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    path: &Path,
    force: bool,
    then: Option<Intent>,
) {
    let old_place = project.place_of(documents.shown().path());
    let path =
        if files::is_borrowed(path) { own_path(documents, path) } else { files::absolute(path) };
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
    let mut message = format!("Saved {}.", documents.shown().name());
    if had_other_links {
        message += " Its other hard links keep the old text.";
    }
    if path != old_place
        && let Err(reason) = project.follow_saved_map(&old_place, &path)
    {
        message += &format!(" Its rules did not come along: {reason}");
    }
    view.tell(documents.shown(), message);
    project.refresh_listing();
    rules::follow(documents, project, view);
    save_rules(documents, project, view, WhichRules::OfShownMap, then);
    if view.dialog.is_none() && then.is_none() && lacks_its_config(documents, project, view) {
        view.dialog = Some(Dialog::OfferRules);
    }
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
        let shown = project.place_of(documents.shown().path());
        let used_by = (which == WhichRules::OfShownMap).then_some(shown.as_path());
        let Some(place) = project.next_place_to_save(used_by) else { break };
        if files::is_borrowed(&place) {
            if let Err(reason) = adopt(documents, project, &place) {
                return view.show_failure("The rules are not saved", reason);
            }
        } else if !save_rules_of(documents, project, view, &place, None, which, then) {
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
    place: &Path,
    answer: Option<&ScopeChoice>,
    which: WhichRules,
    then: Option<Intent>,
) -> bool {
    let saved = project.save_rules(place, answer, documents);
    rules::follow(documents, project, view);
    match saved {
        Ok(RulesSaved::Done) => {
            view.has_config_file = true;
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

/// Downloads the user's config, with what the shown map needs in it.
pub(super) fn download_rules(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
) -> Result<(), Failure> {
    let place = project.place_of(documents.shown().path());
    if files::is_borrowed(&place) {
        adopt(documents, project, &place)?;
        rules::follow(documents, project, view);
    }
    if project.has_unsaved_rules() {
        save_rules(documents, project, view, WhichRules::All, None);
        return Ok(());
    }
    let bytes = match files::read(CONFIG_NAME.as_ref())? {
        Some(config) if !config.text().is_empty() => config.to_bytes(),
        _ => rules_text(documents.shown().config().settings()).into_bytes(),
    };
    view.has_config_file = true;
    Ok(files::write(CONFIG_NAME.as_ref(), &bytes)?)
}

/// Returns whether a downloaded map needs a config that the user may not have as a file.
fn lacks_its_config(documents: &Documents, project: &Project, view: &View) -> bool {
    let needs_rules = *documents.shown().options() != MapOptions::default();
    ABILITIES.saves_by_download
        && needs_rules
        && !view.has_config_file
        && !project.has_unsaved_rules()
}

/// Makes a sample or a link one of the user's own maps, so that its rules go into the user's config.
fn adopt(documents: &mut Documents, project: &mut Project, borrowed: &Path) -> Result<(), Failure> {
    let users_path = own_path(documents, borrowed);
    for map in documents.all_mut().iter_mut().filter(|map| map.path() == Some(borrowed)) {
        map.renamed(&users_path);
    }
    project.adopt_rules(borrowed, &users_path)
}

/// Returns where a sample or a link goes when it becomes the user's own.
pub(super) fn own_path(documents: &Documents, borrowed: &Path) -> PathBuf {
    documents.free_path(Path::new(borrowed.file_name().unwrap_or_default()), |_| true)
}
