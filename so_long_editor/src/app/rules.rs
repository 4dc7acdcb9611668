//! Changes the rules and the sprites, and lets every tab follow.

use std::path::Path;

use so_long_core::Tile;
use so_long_core::project::{Change, TextureChoice, TextureKey};

use crate::error::Failure;
use crate::model::{Documents, Gesture, Project};
use crate::platform::{ABILITIES, files};
use crate::ui::View;
use crate::ui::dialogs::Dialog;

/// Gives every tab its present settings.
pub(super) fn follow(documents: &mut Documents, project: &Project, view: &mut View) {
    documents.follow_rules(project);
    view.context.request_repaint();
}

/// Makes changes on the shown map, as one step of undo.
pub(super) fn change(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    changes: &[Change],
) {
    let backwards = apply(documents, project, view, changes);
    if !backwards.is_empty() {
        documents.shown_mut().history.note_rules(changes.to_vec(), backwards);
    }
}

/// Makes changes on the shown map, and returns those that would take them back. The rules panel shows
/// why, if they are refused.
pub(super) fn apply(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    changes: &[Change],
) -> Vec<Change> {
    let tab = view.tab_mut(documents.shown());
    tab.rule_refusal = None;
    if changes.is_empty() {
        return Vec::new();
    }
    let backwards =
        project.change_rules(&documents.shown().place(), changes).unwrap_or_else(|failure| {
            tab.rule_refusal = Some(failure.to_string());
            Vec::new()
        });
    // One of them may say that the rules are saved.
    view.clear_notices();
    if let Some(reason) = project.take_recovery_failure() {
        view.tell(
            documents.shown(),
            format!("Unsaved rules would not survive a {}: {reason}", ABILITIES.sudden_end),
        );
    }
    follow(documents, project, view);
    backwards
}

/// Gives up all unsaved rules. Undo brings back the letters of the shown map.
pub(super) fn revert(documents: &mut Documents, project: &mut Project, view: &mut View) {
    let before = documents.shown().options().clone();
    project.revert_rules();
    follow(documents, project, view);
    let map = documents.shown_mut();
    if *map.options() != before {
        let forwards = Change::between(&before, map.options());
        let backwards = Change::between(map.options(), &before);
        map.history.note_rules(forwards, backwards);
    }
}

/// Writes the text of the config's dialog. If that fails, the dialog stays and says why.
pub(super) fn write_config(documents: &mut Documents, project: &mut Project, view: &mut View) {
    let Some(Dialog::Config(form)) = &mut view.dialog else { return };
    let written = match files::read(&form.file) {
        Ok(now) if now.clone().unwrap_or_default() != form.opened => {
            // A second Save goes through.
            form.opened = now.unwrap_or_default();
            Err(Failure::ConfigChanged)
        }
        _ => files::write(&form.file, &form.to_document().to_bytes()).map_err(Failure::from),
    };
    match written {
        Ok(()) => view.dialog = None,
        Err(failure) => form.refusal = Some(failure),
    }
    project.refresh_listing();
    follow(documents, project, view);
}

/// Gives an enemy or a hazard the first free letter of those that games often use, and picks it.
pub(super) fn add_piece(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    tile: Tile,
) {
    let usual = if tile == Tile::Enemy { "MN" } else { "TH" };
    let is_free = |&letter: &char| documents.shown().options().tile(letter).is_none();
    let Some(letter) = usual.chars().chain('A'..='Z').find(is_free) else { return };
    change(documents, project, view, &[Change::Letter(letter, Some(tile))]);
    documents.shown_mut().perform(Gesture::PickSymbol(letter));
}

pub(super) fn use_sprite(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    key: TextureKey,
    file: &Path,
) {
    let file = files::absolute(file);
    view.art.allow(&file);
    view.art.last_folder = file.parent().map(Path::to_owned);
    change(documents, project, view, &[Change::Texture(key, Some(file))]);
}

/// Names each of these pictures in the rules.
pub(super) fn use_sprites(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    choices: Vec<TextureChoice>,
) {
    let changes = choices.into_iter().map(|choice| Change::Texture(choice.key, Some(choice.path)));
    change(documents, project, view, &Vec::from_iter(changes));
}

/// Stops using one picture. Its file stays where it is.
pub(super) fn remove_sprite(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    key: TextureKey,
) {
    let Some(file) = view.art.choice_for(key).map(|choice| choice.path.clone()) else { return };
    let config_before = documents.shown().config().clone();
    change(documents, project, view, &[Change::Texture(key, None)]);
    // If no config named the picture, it was found by its name, and would be found again.
    if *documents.shown().config() == config_before {
        view.art.stop_using(&file);
    }
}
