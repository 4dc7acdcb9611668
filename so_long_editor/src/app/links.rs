//! Opens a shared link, in the editor or in the game.

use so_long_core::render::Theme;

use super::{campaign, opening};
use crate::error::{Failure, LinkError};
use crate::model::{Documents, Link, Opening, PlaySettings, Project, SharedMap};
use crate::platform;
use crate::play::USUAL_TILE;
use crate::scene::Atlas;
use crate::ui::{Playing, View};

/// A game is played straight from the link, so no tab of the reader's can change it.
pub(super) fn open(
    documents: &mut Documents,
    project: &Project,
    view: &mut View,
    fragment: &str,
) -> Result<(), Failure> {
    let link = Link::from_fragment(fragment)?;
    view.has_link_in_address = true;
    let (title, levels) = match link {
        Link::Map(shared, Opening::Editor) => {
            return open_in_editor(documents, project, view, &shared);
        }
        Link::Map(shared, Opening::Game) => (shared.name.clone(), vec![shared]),
        Link::Campaign(title, levels) => (title, levels),
    };
    let games =
        Vec::from_iter(levels.iter().filter_map(|level| Some((level.name.clone(), level.game()?))));
    let first = levels.into_iter().next().ok_or(LinkError::NoLevel)?;
    if games.is_empty() {
        open_in_editor(documents, project, view, &first)?;
        view.tell(
            documents.shown(),
            "Not played: only a valid map can be played; mend its errors first.",
        );
        return Ok(());
    }
    let atlas = Atlas::new(&view.context, Theme::default(), USUAL_TILE);
    platform::set_title(&view.context, &format!("so_long - {title}"));
    view.play_test =
        Some(Playing::Link(Box::new(campaign::of_link(&title, games)), Box::new(atlas), first));
    Ok(())
}

pub(super) fn open_in_editor(
    documents: &mut Documents,
    project: &Project,
    view: &mut View,
    shared: &SharedMap,
) -> Result<(), Failure> {
    opening::open_shared(documents, project, view, shared, &shared.path())?;
    if view.dialog.is_none() {
        view.tab_mut(documents.shown()).play_settings =
            Some(PlaySettings { mode: shared.mode, seed: shared.seed });
    }
    Ok(())
}

/// Takes the link out of the address bar once the reader has work of their own, so that a reload
/// shows that work.
pub(super) fn forget_once_edited(documents: &Documents, project: &Project, view: &mut View) {
    let has_work = || documents.shown().is_modified() || project.has_unsaved_rules();
    if view.has_link_in_address && view.play_test.is_none() && has_work() {
        view.has_link_in_address = false;
        platform::forget_link();
    }
}
