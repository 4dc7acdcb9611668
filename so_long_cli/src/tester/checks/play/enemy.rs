//! The check that an enemy ends the game.

use so_long_core::Direction::{Left, Right};
use so_long_core::Position;

use super::moves::Player;
use crate::output::Failure;
use crate::tester::judge::runner::Launch;
use crate::tester::judge::verdict::CaseResult;
use crate::tester::judge::verdict::Status::{Failed, Passed, Skipped};
use crate::tester::watch::meeting::{TOUCHES, start_with_letter, takes_step};

/// An enemy cannot dodge in this corridor, and no path leads over it. It stands at the `?`.
const CORRIDOR: &str = "11111111 1C111111 1P000?01 1E111111 11111111";

/// Checks that an enemy ends the game.
pub(super) fn ends_game(
    player: &Player,
    letter: char,
    launch: &Launch,
) -> Result<CaseResult, Failure> {
    const NAME: &str = "enemy";
    let mut game = start_with_letter(player.examiner, CORRIDOR, letter, launch, player.steering)?;
    let fit = player.steering.fit;
    let mut passes = 0;
    for _ in 0..TOUCHES / 2 {
        for _ in 0..5 {
            game.step(Right)?;
        }
        if let Some(fit) = fit {
            passes += usize::from(game.shows_player_at(Position::new(6, 2), fit)?);
        }
        for _ in 0..4 {
            game.step(Left)?;
        }
        let is_over = game.answers().speaks_of_losing()
            || takes_step(&mut game, Left, fit)? == Some(false)
                && takes_step(&mut game, Right, fit)? == Some(false);
        if is_over || !game.is_running() {
            return Ok(game.verdict(NAME, Passed, format!("touching `{letter}` ended the game")));
        }
    }
    Ok(if passes == TOUCHES / 2 {
        let message = format!(
            "the game went on, though the player walked through `{letter}` {TOUCHES} times"
        );
        game.verdict(NAME, Failed, message)
    } else {
        game.verdict(
            NAME,
            Skipped,
            "neither its output nor its window tells whether the enemy was touched",
        )
    })
}
