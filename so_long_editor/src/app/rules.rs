//! Changes the rules and the sprites, and lets every tab follow.

use std::path::Path;

use so_long_core::project::{CONFIG_NAME, Change, ConfigText, Flags, TextureChoice, TextureKey};
use so_long_core::{Document, Tile};

use crate::error::Failure;
use crate::model::{Documents, Project};
use crate::platform::{ABILITIES, files};
use crate::ui::View;

/// Gives every tab its present settings.
pub(super) fn follow(documents: &mut Documents, project: &Project, view: &mut View) {
    if let Err(reason) = documents.follow_rules(project) {
        view.tell(documents.shown(), format!("The settings stay as they were: {reason}"));
    }
    view.context.request_repaint();
}

/// Makes changes on the shown map. The rules panel shows why, if they are refused.
pub(super) fn change(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    changes: &[Change],
) {
    let outcome = project.change_rules(&project.place_of(documents.shown().path()), changes);
    let tab = view.tab_mut(documents.shown());
    tab.rule_refusal = outcome.err().map(|failure| failure.to_string());
    tab.refused_letters = None;
    if let Some(reason) = project.take_recovery_failure() {
        let message =
            format!("Unsaved rules would not survive a {}: {reason}", ABILITIES.sudden_end);
        view.tell(documents.shown(), message);
    }
    documents.shown_mut().keep_across_reloads();
    follow(documents, project, view);
}

pub(super) fn set_letters(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    tile: Tile,
    letters: String,
) {
    let changes = documents.shown().changes_for_list(tile, &letters);
    change(documents, project, view, &changes);
    let tab = view.tab_mut(documents.shown());
    if tab.rule_refusal.is_some() {
        tab.refused_letters = Some((tile, letters));
    }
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

/// Stops using one picture. A file on the disk stays where it is.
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
    if *documents.shown().config() == config_before || !ABILITIES.has_folders {
        files::forget(&file);
        view.art.stop_using(&file);
    }
}

/// Keeps a config that came from outside. A wrong one is refused, since it would stop every map from
/// opening.
pub(super) fn keep_config(file: &Path, bytes: &[u8]) -> Result<(), Failure> {
    let text = Document::from_bytes(bytes.to_vec());
    ConfigText::parse(&files::storage(), CONFIG_NAME, &text)
        .and_then(|text| text.config("map.ber", &Flags::default()))?;
    Ok(files::keep(file, bytes)?)
}
