//! The play-test, and the replay of the solver's win.

use egui::{CentralPanel, Ui};
use so_long_core::game::{Game, Recording};
use so_long_core::{Map, Tile};

use crate::error::Failure;
use crate::model::{OpenMap, SharedMap};
use crate::play::{Driver, GameView};
use crate::ui::{Playing, View};

pub(super) fn play(open_map: &OpenMap, view: &mut View) -> Result<(), Failure> {
    let game = new_game(playable(open_map)?, open_map, view);
    start(open_map, view, Driver::Person(game));
    Ok(())
}

pub(super) fn play_from_cursor(open_map: &OpenMap, view: &mut View) -> Result<(), Failure> {
    let map = playable(open_map)?;
    let mut grid = map.grid().clone();
    grid.set(map.player(), Tile::Floor);
    if grid.set(open_map.cursor, Tile::Player) != Some(Tile::Floor) {
        return Err(Failure::CursorNotOnFloor);
    }
    let moved = grid.to_map(map.options()).map_err(|_| Failure::UnwinnableFromCursor)?;
    let game = new_game(moved, open_map, view);
    start(open_map, view, Driver::Person(game));
    Ok(())
}

/// Asks for a replay, which starts once the solver has its answer.
pub(super) fn watch(open_map: &OpenMap, view: &mut View) -> Result<(), Failure> {
    playable(open_map)?;
    view.tab_mut(open_map).analysis.wants_replay = true;
    Ok(())
}

pub(super) fn start_awaited_replay(open_map: &OpenMap, view: &mut View) {
    let analysis = &mut view.tab_mut(open_map).analysis;
    if !analysis.wants_replay || analysis.solved.is_at_work() || open_map.verdict().is_none() {
        return;
    }
    analysis.wants_replay = false;
    if analysis.solved.has_failed {
        return view.show_failure(
            "Not solved",
            "The solver could not run. In a browser, reloading the page may help.",
        );
    }
    let route = analysis.solved.result.as_ref().and_then(|solved| solved.verdict.route()).cloned();
    let Some((route, map)) = route.zip(playable(open_map).ok()) else {
        return view.tell(open_map, "The solver has no win to show.");
    };
    let replay = route.replay(new_game(map, open_map, view));
    start(open_map, view, Driver::Solver(replay));
}

/// Shows the running game in place of the editor. Once a link's game is left, this returns its map.
pub(super) fn show(ui: &mut Ui, open_map: &OpenMap, view: &mut View) -> Option<SharedMap> {
    let playing = view.play_test.as_mut()?;
    let atlas = &view.art.atlas;
    let show = |ui: &mut Ui| match playing {
        Playing::Test(game) => {
            game.show(ui, atlas);
            game.request.is_some()
        }
        Playing::Campaign(campaign) => {
            campaign.show(ui, atlas);
            campaign.is_closed
        }
        Playing::Link(campaign, own_atlas, _) => {
            campaign.show(ui, own_atlas);
            campaign.is_closed
        }
    };
    if !CentralPanel::no_frame().show(ui, show).inner {
        return None;
    }
    view.context.request_repaint();
    view.click_guard.note_uncovered();
    match view.play_test.take()? {
        Playing::Link(.., shared) => return Some(shared),
        Playing::Test(game) => {
            view.tab_mut(open_map).timeline.keep_play_test(game.recording?, open_map)
        }
        Playing::Campaign(_) => {}
    }
    None
}

fn playable(open_map: &OpenMap) -> Result<Map, Failure> {
    Map::read_lenient(open_map.grid().document(), open_map.options())
        .map_err(|_| Failure::InvalidMap)
}

fn new_game(map: Map, open_map: &OpenMap, view: &View) -> Game {
    let settings = view.play_settings_of(open_map);
    let mode = settings.mode_for(&map);
    Game::new(map, mode, settings.seed)
}

fn start(open_map: &OpenMap, view: &mut View, driver: Driver) {
    let recording =
        if let Driver::Person(game) = &driver { Some(Recording::new(game)) } else { None };
    let mut game = GameView::new(driver, open_map.config().settings().tile_size(), "back");
    game.recording = recording;
    view.play_test = Some(Playing::Test(Box::new(game)));
    view.context.request_repaint();
}
