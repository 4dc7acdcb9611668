//! Finds the keys, and a press of them that moves the player exactly one tile.

use so_long_core::Direction::{self, Right, Up};
use so_long_core::Position;

use super::controls::{Controls, Keys, Press};
use super::game::{Game, QUIET};
use super::layout::Fit;
use super::picture::Picture;
use crate::output::Failure;
use crate::tester::judge::examiner::Examiner;
use crate::tester::judge::runner::{Ending, Launch};
use crate::tester::process::transcript::Transcript;

/// A map with room on every side of the route, so that a step that is too long or too short shows.
const MAP: &str = "11111111 1000CE01 10000001 1P000001 11111111";
const ROUTE: [Direction; 6] = [Up, Up, Right, Right, Right, Right];
/// The floor tiles that the first steps end on.
const FLOOR: [(usize, usize); 4] = [(1, 2), (1, 1), (2, 1), (3, 1)];

/// How to move the player, and how to see where it is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Steering {
    pub(crate) controls: Controls,
    /// Where the map lies in the window. `None` if the window does not show the player's place.
    pub(crate) fit: Option<Fit>,
    /// The window's width and height, and the columns and rows of the map that it showed.
    pub(crate) sizes: ((usize, usize), (usize, usize)),
    /// Whether a move changes the window's frame, as a counter there would.
    pub(crate) draws_in_frame: bool,
    /// The game counted the moves, but nothing inside its walls has changed.
    pub(crate) hides_player: bool,
}

/// What the program did when one set of keys was tried on it.
#[derive(Clone, Copy)]
pub(crate) enum KeyResponse {
    Exact(Steering),
    /// The keys move the player, but not one tile each.
    Inexact(Keys),
    /// No movement could be seen.
    Unclear,
    /// The keys changed no pixel, and nothing was printed.
    Deaf,
}

/// Finds out which keys move the player, and also returns the game that showed it. It tries these
/// `presses` in turn.
pub(crate) fn find<'a>(
    examiner: &'a Examiner,
    launch: &Launch,
    presses: &[Press],
) -> Result<(KeyResponse, Game<'a>), Failure> {
    let mut best: Option<(KeyResponse, Game)> = None;
    for keys in Keys::ALL {
        for &press in presses {
            let controls = Controls { keys, press, prints_moves: false };
            let mut game =
                crate::tester::watch::game::start(examiner, "keys", MAP, launch, controls)?;
            let response = try_route(&mut game)?;
            game.quit();
            let has_failed = matches!(game.ending, Ending::Crashed(_) | Ending::Starved);
            if matches!(response, KeyResponse::Exact(_)) || !game.has_started() || has_failed {
                return Ok((response, game));
            }
            let has_moved = matches!(response, KeyResponse::Inexact(_));
            match best {
                Some((KeyResponse::Inexact(_), _)) => {}
                Some((KeyResponse::Unclear, _)) if !has_moved => {}
                _ => best = Some((response, game)),
            }
            if !has_moved && press == presses[0] {
                break;
            }
        }
        if matches!(best, Some((KeyResponse::Inexact(_), _))) {
            break;
        }
    }
    Ok(best.expect("there are keys to try"))
}

/// What the game has shown and printed along the route.
struct Walk {
    first: Picture,
    /// The window was seen once more before any key, to show what changes by itself.
    idle: Picture,
    pictures: Vec<Picture>,
    printed: Vec<Transcript>,
}

fn try_route(game: &mut Game) -> Result<KeyResponse, Failure> {
    game.pause(QUIET)?;
    let Some((first, idle)) = game.first_picture.clone().zip(game.picture()) else {
        return Ok(KeyResponse::Unclear);
    };
    let mut walk = Walk { first, idle, pictures: Vec::new(), printed: Vec::new() };
    let mut ended_early = false;
    for (index, step) in ROUTE.into_iter().enumerate() {
        ended_early = !game.is_running();
        walk.printed.push(game.step(step)?);
        if index < FLOOR.len() {
            walk.pictures.extend(game.picture());
        }
        // Up is another key in each layout, so two presses of it settle a wrong one.
        if index == 1 && game.is_running() && game.answers().0.is_empty() {
            if walk.pictures.iter().all(|picture| *picture == walk.first) {
                return Ok(KeyResponse::Deaf);
            } else if walk.pictures.iter().all(|picture| walk.highest_change(picture).is_none()) {
                return Ok(KeyResponse::Unclear);
            }
        }
    }
    let fit = walk.fit(game);
    let changed_tiles = |picture| game.changed_floor(&walk.first, picture, Fit::default()).len();
    let changed_tiles = Vec::from_iter(walk.pictures.iter().map(changed_tiles));
    let shows_a_walk = changed_tiles.iter().take(2).any(|tiles| (1..=FLOOR.len()).contains(tiles));
    let counts = (0..=2).any(|first| {
        walk.printed[..5].iter().zip(first..).all(|(text, number)| text.has_number(number))
    });
    let layout = game.layout(fit.unwrap_or_default());
    let draws_in_frame = walk
        .pictures
        .last()
        .is_some_and(|last| !walk.first.differences_in_frame(last, layout).is_empty());
    let has_moved =
        walk.has_moved_up() || (0..=2).any(|first| game.answers().counts_from(first) >= 3);
    let hides_player =
        game.is_still && !walk.has_moved_up() && changed_tiles.iter().all(|&tiles| tiles == 0);
    let wins = fit.is_none()
        && !ended_early
        && (walk.printed[5].speaks_of_winning()
            || game.await_end()?.speaks_of_winning()
            || matches!(game.ending, Ending::Exited(_)))
        && !walk.printed[..5].iter().any(Transcript::speaks_of_winning);
    let mut controls = game.controls;
    controls.prints_moves = walk.printed[..5].iter().all(Transcript::has_digits);
    if controls.press.hold.is_none() && !game.answers_held_keys && (game.is_still || counts) {
        controls.press.hold = Some(Press::SHORTEST);
    }
    Ok(if fit.is_some() || wins || counts && !shows_a_walk && !walk.has_moved_up() {
        KeyResponse::Exact(Steering {
            controls,
            fit,
            sizes: (walk.first.size(), layout.size),
            draws_in_frame,
            hides_player: hides_player && fit.is_none(),
        })
    } else if has_moved {
        KeyResponse::Inexact(controls.keys)
    } else {
        KeyResponse::Unclear
    })
}

impl Walk {
    /// Returns where the map must lie for the pictures to show the player on each tile of the route.
    fn fit(&self, game: &Game) -> Option<Fit> {
        let path = FLOOR.map(|(x, y)| Position::new(x, y));
        let [.., third, fourth] = <&[Picture; 4]>::try_from(self.pictures.as_slice()).ok()?;
        let follows = |&fit: &Fit| {
            let steps = || self.pictures.iter().enumerate();
            // A game may leave a trail behind the player.
            steps().all(|(step, now)| self.first.differs_at(now, game.layout(fit), path[step]))
                && steps().all(|(step, now)| {
                    game.changed_floor(&self.first, now, fit)
                        .iter()
                        .all(|tile| path[..=step].contains(tile))
                })
        };
        // With the true size of a tile, the player looks the same on two tiles in a row.
        let blur = |&fit: &Fit| {
            let layout = game.layout(fit);
            let one = third.middle(layout, path[2]);
            let next = fourth.middle(layout, path[3]);
            10 * one.differences(&next).count() / one.pixels.len().max(1)
        };
        let candidates = Fit::candidates(self.first.size(), game.layout(Fit::default()).size);
        if follows(&candidates[0])
            && self.first.width * game.layout(candidates[0]).size.1
                == self.first.size().1 * game.layout(candidates[0]).size.0
        {
            return Some(candidates[0]);
        }
        candidates.into_iter().filter(follows).min_by_key(blur)
    }

    /// Returns whether something rose with each press of Up, by any number of pixels.
    fn has_moved_up(&self) -> bool {
        let height_of = |step: usize| self.highest_change(self.pictures.get(step)?);
        let Some((once, twice)) = height_of(0).zip(height_of(1)) else { return false };
        (twice < once || twice == 0)
            && self.highest_change(&self.idle).is_none_or(|by_itself| twice < by_itself)
    }

    /// Returns the highest row that has changed in the part of the window where the player walks up.
    /// That leaves out the top, where a counter may be, and the pieces, which may be animated.
    fn highest_change(&self, picture: &Picture) -> Option<usize> {
        let (width, height) = self.first.size();
        let part = |picture: &Picture| {
            picture.part([width / 16..width * 3 / 8, height / 5..height * 4 / 5])
        };
        let (before, after) = (part(&self.first), part(picture));
        before.differences(&after).next().map(|index| index / before.width)
    }
}
