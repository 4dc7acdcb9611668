//! The checks of what the window shows: each tile, a collectible that is taken, and the count.

use so_long_core::Direction::{Left, Right};
use so_long_core::Position;

use super::moves::Player;
use crate::output::Failure;
use crate::tester::judge::runner::{Launch, PATIENCE};
use crate::tester::judge::verdict::CaseResult;
use crate::tester::judge::verdict::Status::{Failed, Passed, Skipped};
use crate::tester::watch::game::{Game, QUIET};
use crate::tester::watch::layout::Layout;
use crate::tester::watch::picture::Picture;

const MAP: &str = "111111111 1P0C000E1 100000101 111111111";
const PLAYER: Position = Position::new(1, 1);
const COLLECTIBLE: Position = Position::new(3, 1);
const EXIT: Position = Position::new(7, 1);
const WALL: Position = Position::new(6, 2);
const UNPLACED: &str = "the tiles could not be found in the window";

/// Checks that the five kinds of tile look different. The exit may be hidden until it opens.
pub(super) fn tiles(player: &Player, launch: &Launch) -> Result<CaseResult, Failure> {
    const NAME: &str = "looks";
    let mut game = player.start(NAME, MAP, launch)?;
    if player.steering.hides_player {
        return Ok(game.verdict(NAME, Failed, "the window does not show where the player is"));
    }
    let Some((fit, first)) = player.steering.fit.zip(game.first_picture.clone()) else {
        return Ok(game.verdict(NAME, Skipped, UNPLACED));
    };
    let layout = game.layout(fit);
    // A floor may have several looks, and none may be that of another tile.
    let floors = Vec::from_iter((2..6).map(|x| first.tile(layout, Position::new(x, 2))));
    let is_floor = |tile: &Picture| floors.iter().any(|floor| floor.looks_like(tile));
    let mut exit = first.tile(layout, EXIT);
    let wall = first.tile(layout, WALL);
    if is_floor(&exit) || exit.looks_like(&wall) {
        game.walk(&[Right; 3])?;
        let shows_exit = |game: &Game| {
            game.picture().is_some_and(|now| !now.tile(layout, EXIT).looks_like(&exit))
        };
        game.wait(PATIENCE, shows_exit)?;
        exit = game.picture().map_or(exit, |now| now.tile(layout, EXIT));
    }
    let kinds = [
        ("wall", wall),
        ("collectible", first.tile(layout, COLLECTIBLE)),
        ("exit", exit),
        ("player", first.tile(layout, PLAYER)),
    ];
    for (index, (name, tile)) in kinds.iter().enumerate() {
        let twin = kinds[..index].iter().find(|(_, other)| other.looks_like(tile));
        if let Some(other) = if is_floor(tile) { Some("floor") } else { twin.map(|twin| twin.0) } {
            return Ok(game.verdict(
                NAME,
                Failed,
                format!("the {name} looks the same as the {other}"),
            ));
        }
    }
    Ok(game.verdict(NAME, Passed, "wall, floor, collectible, exit and player look different"))
}

pub(super) fn collectible(player: &Player, launch: &Launch) -> Result<CaseResult, Failure> {
    const NAME: &str = "collectible";
    let mut game = player.start(NAME, MAP, launch)?;
    let Some((fit, first)) = player.steering.fit.zip(game.first_picture.clone()) else {
        return Ok(game.verdict(NAME, Skipped, UNPLACED));
    };
    let layout = game.layout(fit);
    let before = first.middle(layout, COLLECTIBLE);
    if (2..6).any(|x| first.middle(layout, Position::new(x, 2)).looks_like(&before)) {
        return Ok(game.verdict(NAME, Skipped, "a collectible cannot be seen"));
    }
    game.walk(&[Right; 4])?;
    let is_there = |game: &Game| {
        game.picture().is_some_and(|now| now.middle(layout, COLLECTIBLE).looks_like(&before))
    };
    // A collectible may fade, and an animated one looks as it did only now and then.
    game.wait(PATIENCE, |game| !is_there(game))?;
    let watch = if game.is_still { QUIET } else { PATIENCE };
    let has_stayed = game.wait(watch, is_there)?;
    Ok(if !game.shows_player_at(Position::new(5, 1), fit)? {
        game.verdict(NAME, Skipped, "the player was not seen to get past the collectible")
    } else if has_stayed {
        game.verdict(NAME, Failed, "a collectible is still drawn after it was taken")
    } else {
        game.verdict(NAME, Passed, "a collectible disappears when it is taken")
    })
}

/// Checks that the window changes when the player has only walked there and back.
pub(super) fn count_on_screen(player: &Player, launch: &Launch) -> Result<CaseResult, Failure> {
    const NAME: &str = "count-on-screen";
    let mut game = player.start(NAME, "111111111 1000000C1 1000P00E1 111111111", launch)?;
    let Some(fit) = player.steering.fit else { return Ok(game.verdict(NAME, Skipped, UNPLACED)) };
    let layout = game.layout(fit);
    game.walk(&[Right, Left])?;
    game.pause(4 * QUIET)?;
    let Some(before) = game.picture() else { return Ok(game.verdict(NAME, Skipped, UNPLACED)) };
    let mut animated = std::collections::BTreeSet::new();
    for _ in 0..if game.is_still { 0 } else { 20 } {
        game.pause(QUIET)?;
        animated
            .extend(game.picture().iter().flat_map(|now| away_from_pieces(&before, now, layout)));
    }
    game.walk(&[Right, Left])?;
    game.pause(4 * QUIET)?;
    let changed =
        game.picture().map(|now| away_from_pieces(&before, &now, layout)).unwrap_or_default();
    Ok(if changed.iter().any(|pixel| !animated.contains(pixel)) {
        game.verdict(NAME, Passed, "the window shows the count of moves")
    } else if changed.is_empty() && game.is_running() {
        game.verdict(NAME, Failed, "the window does not show the count of moves, as the bonus asks")
    } else {
        game.verdict(NAME, Skipped, "the window changes too much by itself to tell")
    })
}

/// Returns the pixels that differ, except where the player walks and where the pieces lie.
fn away_from_pieces(before: &Picture, after: &Picture, layout: Layout) -> Vec<usize> {
    let corners = [Position::new(3, 1), Position::new(7, 2)];
    let [first, last] = corners.map(|tile| layout.area(before.size(), tile));
    let is_near_pieces = |index: usize| {
        (first[0].start..last[0].end).contains(&(index % before.width))
            && (first[1].start..last[1].end).contains(&(index / before.width))
    };
    before.differences(after).filter(|&index| !is_near_pieces(index)).collect()
}
