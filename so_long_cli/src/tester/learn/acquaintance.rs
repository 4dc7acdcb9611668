//! What must be known of a game before its letters can be watched, or its levels played.

use so_long_core::Direction::{Down, Right};
use so_long_core::LockedExit;
use so_long_core::project::Finding;

use super::endings::Finale;
use crate::output::Failure;
use crate::tester::judge::examiner::Examiner;
use crate::tester::judge::runner::Ending;
use crate::tester::watch::controls::Press;
use crate::tester::watch::sight::Sight;
use crate::tester::watch::slow_game::SlowGame;
use crate::tester::watch::steering::{self, KeyResponse};

pub(crate) const NO_PLAYER: &str = "the player was not seen on its start";

const LOCKED_EXIT: &str = "111111111 1P0E00001 100000C01 111111111";

pub(crate) struct Acquaintance {
    pub(crate) sight: Sight,
    pub(crate) win: Finale,
}

impl Acquaintance {
    pub(crate) fn make(examiner: &Examiner) -> Result<Finding<Self>, Failure> {
        if !examiner.runner.display.is_private() {
            return Ok(Err("it can only be watched with Xvfb"));
        }
        // These two ways of pressing a key suit most games.
        let presses = [Press::CANDIDATES[0], Press::CANDIDATES[3]];
        let steering = match steering::find(examiner, &examiner.runner.launch(), &presses)?.0 {
            KeyResponse::Exact(steering) => steering,
            KeyResponse::Inexact(_) => return Ok(Err("its player does not move by whole tiles")),
            _ => return Ok(Err("no key was seen to move the player")),
        };
        let Some(mut sight) = Sight::learn(examiner, steering)? else {
            return Ok(Err("the player's tile could not be found in its window"));
        };
        for needs_held_keys in [false, true] {
            sight.needs_held_keys = needs_held_keys;
            if let Some(win) = Finale::of_sure_win(examiner, &sight)? {
                return Ok(Ok(Self { sight, win }));
            }
        }
        Ok(Err("the player was not seen to follow the keys"))
    }

    /// Walks over the locked exit. It blocks if it stops the player, or ends the game.
    pub(crate) fn step_on_locked_exit(
        &self,
        examiner: &Examiner,
    ) -> Result<Finding<LockedExit>, Failure> {
        let Some(mut slow) = SlowGame::in_room(examiner, &self.sight, LOCKED_EXIT, '?')? else {
            return Ok(Err(NO_PLAYER));
        };
        if !slow.step(Right)? {
            return Ok(Err("the game could not be played that far"));
        }
        let has_crossed = slow.step(Right)? && slow.step(Right)? && slow.step(Down)?;
        Ok(match slow.game.ending {
            Ending::Starved => Err("the machine is too busy"),
            _ if has_crossed => Ok(LockedExit::Walkable),
            _ => Ok(LockedExit::Blocks),
        })
    }
}
