//! Learns what one of a game's own letters does, by watching it and walking into it.

use so_long_core::Direction::{Left, Right};
use so_long_core::Position;

use crate::output::Failure;
use crate::tester::judge::examiner::Examiner;
use crate::tester::judge::runner::{Ending, PATIENCE};
use crate::tester::watch::controls::Press;
use crate::tester::watch::game::Game;
use crate::tester::watch::layout::Fit;
use crate::tester::watch::meeting::{TOUCHES, start_with_letter, takes_step};
use crate::tester::watch::steering::{self, KeyResponse, Steering};

/// The letter at the `?` has room on every side.
const ROOM: &str = "1111111111 1C000000E1 1000000001 1P0000?001 1000000001 1111111111";

const LETTER: Position = Position::new(6, 3);

/// What a letter was seen to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Behaviour {
    Moves,
    Kills,
    StopsThePlayer,
    Harmless,
    /// It cannot be told, for this reason.
    Unclear(&'static str),
}

/// Finds the keys as quickly as can be done for most games.
pub(crate) fn quick_steering(examiner: &Examiner) -> Result<Option<Steering>, Failure> {
    let presses = [Press::CANDIDATES[0], Press::CANDIDATES[3]];
    let (response, _) = steering::find(examiner, &examiner.runner.launch(), &presses)?;
    Ok(if let KeyResponse::Exact(found) = response { Some(found) } else { None })
}

/// Watches a letter, and then walks into it if it stands still and the player can be steered.
pub(crate) fn observe(
    examiner: &Examiner,
    steering: Option<Steering>,
    letter: char,
) -> Result<Behaviour, Failure> {
    if examiner.spelling.enemy.is_some_and(|other| other.letter != letter && !other.may_be_sealed) {
        return Ok(Behaviour::Unclear("the enemy that every map needs would get in the way"));
    }
    let launch = examiner.runner.launch();
    let mut game =
        start_with_letter(examiner, ROOM, letter, &launch, steering.unwrap_or_default())?;
    let Some(first) = game.first_picture.clone() else {
        return Ok(Behaviour::Unclear("the game did not keep a window open on a map with it"));
    };
    let (width, height) = first.size();
    let (columns, rows) = game.layout(Fit::default()).size;
    let fills_window = width * rows == height * columns;
    let Some(fit) = steering.and_then(|steering| steering.fit).or(fills_window.then(Fit::default))
    else {
        return Ok(Behaviour::Unclear("its tile could not be found in the window"));
    };
    // Counts the floor tiles that have changed, well ahead of a player in this column.
    let stirred = |game: &Game, player: usize| {
        let Some(now) = game.picture() else { return 0 };
        game.changed_floor(&first, &now, fit).iter().filter(|tile| tile.x > player + 1).count()
    };
    let mut has_moved = game.wait(PATIENCE, |game| stirred(game, 1) > 0)?;
    if stirred(&game, 1) > 2 * columns && game.answers().0.is_empty() {
        return Ok(Behaviour::Unclear("the floor changes by itself"));
    }
    if steering.is_none() && !has_moved && game.is_running() {
        return Ok(Behaviour::Unclear("no key was seen to move the player by one tile"));
    }
    for column in 2..LETTER.x {
        if !has_moved {
            game.walk(&[Right])?;
            has_moved = stirred(&game, column) > 0;
        }
    }
    if matches!(game.ending, Ending::Crashed(_) | Ending::Starved) || game.is_off_course {
        return Ok(Behaviour::Unclear("the game could not be played that far"));
    }
    if has_moved || !game.is_running() {
        return Ok(Behaviour::Moves);
    }
    touch(&mut game, fit)
}

/// Steps onto the letter and back, again and again. The player stands to the left of it.
fn touch(game: &mut Game, fit: Fit) -> Result<Behaviour, Failure> {
    let beside = Position::new(LETTER.x - 1, LETTER.y);
    for _ in 0..TOUCHES {
        game.step(Right)?;
        let goes_on =
            !game.answers().speaks_of_losing() && takes_step(game, Left, Some(fit))? == Some(true);
        if matches!(game.ending, Ending::Crashed(_) | Ending::Starved) {
            return Ok(Behaviour::Unclear("the game crashed or stalled when it was touched"));
        } else if game.answers().speaks_of_winning() {
            return Ok(Behaviour::Unclear("touching it seems to win the game"));
        } else if !goes_on {
            return Ok(Behaviour::Kills);
        } else if !game.shows_player_at(beside, fit)? {
            let is_one_back = game.shows_player_at(Position::new(beside.x - 1, beside.y), fit)?;
            return Ok(if is_one_back {
                Behaviour::StopsThePlayer
            } else {
                Behaviour::Unclear("touching it put the player somewhere else")
            });
        }
    }
    Ok(Behaviour::Harmless)
}
