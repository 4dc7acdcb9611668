//! Closes tabs and the window, after the questions that keep work from being lost.

use egui::ViewportCommand;

use crate::model::{Documents, Project};
use crate::platform::files;
use crate::ui::dialogs::Dialog;
use crate::ui::{Intent, View};

/// Starts on an intent. Unless that is to close one tab, it asks about each changed map in turn, and then about the rules.
pub(super) fn request(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    intent: Intent,
) {
    documents.shown_mut().release();
    view.play_test = None;
    for map in documents.all() {
        view.tab_mut(map).is_given_up = false;
    }
    go_on(documents, project, view, intent);
}

/// Asks the next question, or closes if there is none left.
pub(super) fn go_on(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    intent: Intent,
) {
    if intent == Intent::CloseTab {
        if documents.shown().is_modified() {
            view.dialog = Some(Dialog::UnsavedMap(intent));
        } else {
            close_shown(documents, project, view);
        }
        return;
    }
    let mut maps = documents.all().iter();
    if let Some(index) = maps.position(|map| map.is_modified() && !view.tab_mut(map).is_given_up) {
        documents.show(index);
        view.shows_start = false;
        view.dialog = Some(Dialog::UnsavedMap(intent));
    } else if project.has_unsaved_rules() {
        view.dialog = Some(Dialog::UnsavedRules(intent));
    } else {
        finish(documents, project, view, intent);
    }
}

/// Gives up the shown map's changes, and goes on.
pub(super) fn discard_shown(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    intent: Intent,
) {
    if intent == Intent::CloseTab {
        close_shown(documents, project, view);
    } else {
        view.tab_mut(documents.shown()).is_given_up = true;
        go_on(documents, project, view, intent);
    }
}

/// Does what was intended, without what is still unsaved.
pub(super) fn finish(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    intent: Intent,
) {
    match intent {
        Intent::CloseTab => close_shown(documents, project, view),
        Intent::Quit => quit(documents, project, view),
        #[cfg(target_family = "wasm")]
        Intent::DownloadProject => super::page::download_project(documents, project, view),
    }
}

fn quit(documents: &mut Documents, project: &mut Project, view: &mut View) {
    for map in documents.all_mut() {
        map.forget_unsaved();
    }
    project.revert_rules();
    view.may_close = true;
    view.context.send_viewport_cmd(ViewportCommand::Close);
}

/// Deletes the shown map's file, and closes its tab.
pub(super) fn delete_shown(documents: &mut Documents, project: &mut Project, view: &mut View) {
    let Some(path) = documents.shown().path().map(std::path::Path::to_owned) else { return };
    match files::storage().remove(&path) {
        Ok(()) => {
            close_shown(documents, project, view);
            if let Err(reason) = project.forget_level(&path) {
                view.show_failure("Deleted, but still in the campaign", reason);
            }
        }
        Err(reason) => view.show_failure("Not deleted", reason),
    }
    project.refresh_listing();
}

/// Without a project, the start screen follows the last tab.
fn close_shown(documents: &mut Documents, project: &Project, view: &mut View) {
    view.shows_start = documents.all().len() == 1 && project.folder().is_none();
    documents.close_shown(project);
}
