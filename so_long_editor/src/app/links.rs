//! Opens a shared link, in the editor or in the game.

use so_long_core::game::Game;
use so_long_core::render::Theme;

use super::opening;
use crate::error::Failure;
use crate::model::{Documents, Link, Opening, Project, SharedMap};
use crate::platform::{self, storage};
use crate::play::{Campaign, Records, USUAL_TILE};
use crate::scene::Atlas;
use crate::ui::{Playing, View};

pub(super) fn open(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    fragment: &str,
) {
    let link = match Link::from_fragment(fragment) {
        Ok(link) => link,
        Err(reason) => return view.show_failure("Not opened", reason),
    };
    view.has_link_in_address = true;
    if play(view, &link) {
        return;
    }
    match link {
        Link::Map(shared, opening) => {
            opening::open_link(documents, project, view, &shared);
            if opening == Opening::Game {
                view.tell(documents.shown(), format!("Not played: {}.", Failure::InvalidMap));
            }
        }
        Link::Campaign(..) => view.show_failure("Not opened", crate::error::LinkError::NoLevel),
    }
}

/// Starts the game of a link, if it is for one and has a valid level. It is played straight from the link,
/// with the reader's records, so no file of the reader's can change it.
pub(super) fn play(view: &mut View, link: &Link) -> bool {
    let (title, levels) = match link {
        Link::Map(_, Opening::Editor) => return false,
        Link::Map(shared, Opening::Game) => (&shared.name, std::slice::from_ref(shared)),
        Link::Campaign(title, levels) => (title, levels.as_slice()),
    };
    let playable: Vec<(&SharedMap, Game)> =
        levels.iter().filter_map(|level| Some((level, level.game()?))).collect();
    let Some(first) = playable.first().map(|&(level, _)| level.clone()) else { return false };
    let games = playable.into_iter().map(|(level, game)| (level.name.clone(), game)).collect();
    let campaign = Campaign::new(title, games, USUAL_TILE, Records::open(storage::records_file()));
    let atlas = Atlas::new(&view.context, Theme::default(), USUAL_TILE);
    platform::set_title(&view.context, &format!("so_long - {title}"));
    view.play_test = Some(Playing::Link(Box::new(campaign), Box::new(atlas), first));
    view.has_link_in_address = true;
    true
}

/// Takes the link out of the address bar once the reader does more than look at it, so that a reload
/// shows their work.
pub(super) fn forget_once_used(documents: &Documents, view: &mut View) {
    let shown = documents.shown();
    if view.has_link_in_address
        && view.play_test.is_none()
        && (shown.is_modified() || shown.path().is_some())
    {
        view.has_link_in_address = false;
        platform::forget_link();
    }
}
