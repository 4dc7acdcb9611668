//! Games in which the player meets one of the program's own letters.

use so_long_core::Direction;

use super::game::{Game, REACTION};
use super::layout::Fit;
use super::steering::Steering;
use crate::output::Failure;
use crate::tester::cases::faults::in_dialect;
use crate::tester::judge::examiner::Examiner;
use crate::tester::judge::runner::Launch;

/// A game may have lives, so a letter is touched this often before it counts as harmless.
pub(crate) const TOUCHES: usize = 6;

/// Presses a key, and returns whether the game still plays: whether it counts the move, or shows one.
pub(crate) fn takes_step(
    game: &mut Game,
    step: Direction,
    fit: Option<Fit>,
) -> Result<Option<bool>, Failure> {
    let before = game.picture();
    let answer = game.step(step)?;
    if game.controls.prints_moves || !game.is_running() {
        return Ok(Some(game.is_running() && answer.has_digits()));
    }
    let (Some(fit), Some(before)) = (fit, before) else { return Ok(None) };
    let shows_a_step = |game: &Game| {
        game.picture()
            .is_some_and(|after| (1..=4).contains(&game.changed_floor(&before, &after, fit).len()))
    };
    game.wait(REACTION, shows_a_step).map(Some)
}

/// Starts a game on `map` with the letter at its `?`.
pub(crate) fn start_with_letter<'a>(
    examiner: &'a Examiner,
    map: &str,
    letter: char,
    launch: &Launch,
    steering: Steering,
) -> Result<Game<'a>, Failure> {
    let map = in_dialect(map, examiner.options).replace('?', &letter.to_string());
    let name = format!("play-letter-{:x}-{}", u32::from(letter), map.len());
    Game::start(examiner.runner, examiner.case(&name, &map), launch, steering.controls)
}
