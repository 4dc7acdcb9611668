//! The checks of moving: the count, walls, the shut exit and the win.

use so_long_core::Direction::{self, Down, Left, Right, Up};
use so_long_core::{Position, Tile};

use crate::output::Failure;
use crate::tester::judge::examiner::Examiner;
use crate::tester::judge::runner::{Ending, Launch};
use crate::tester::judge::verdict::CaseResult;
use crate::tester::judge::verdict::Status::{Failed, Noted, Passed, Skipped};
use crate::tester::process::transcript::Transcript;
use crate::tester::watch::game::{Game, REACTION};
use crate::tester::watch::steering::Steering;

/// A map and the shortest way through it.
pub(super) struct Course {
    pub(super) map: String,
    pub(super) steps: Vec<Direction>,
}

pub(super) struct Player<'a> {
    pub(super) examiner: &'a Examiner<'a>,
    pub(super) steering: Steering,
    /// The number that the program prints for its first move, if it prints its moves.
    pub(super) first_count: Option<usize>,
    /// Whether it was seen to win on the plain route.
    pub(super) wins: bool,
    /// The program then ended, so a win cannot be taken for a game that only stands still.
    pub(super) win_ends_program: bool,
}

impl<'a> Player<'a> {
    pub(super) fn start(
        &self,
        name: &str,
        map: &str,
        launch: &Launch,
    ) -> Result<Game<'a>, Failure> {
        crate::tester::watch::game::start(self.examiner, name, map, launch, self.steering.controls)
    }

    /// Returns whether this is what the program prints for one of these moves.
    fn counts(&self, printed: &Transcript, moves: impl IntoIterator<Item = usize>) -> bool {
        self.first_count.is_some_and(|first| {
            moves.into_iter().any(|number| printed.has_number(first + number - 1))
        })
    }

    /// Types the step onto the open exit, and returns whether that won, or `None` if that cannot be
    /// told. `from` is the floor tile before the exit, which lets the window's picture tell.
    pub(super) fn is_won_by(
        &self,
        game: &mut Game,
        step: Direction,
        moves: usize,
        from: Option<Position>,
    ) -> Result<Option<bool>, Failure> {
        if !game.is_running() {
            return Ok(Some(false));
        }
        let mut printed = game.step(step)?;
        if !printed.speaks_of_winning() {
            printed.0 += &game.await_end()?.0;
        }
        if game.ending != Ending::Running {
            return Ok(Some(printed.error().is_none()));
        } else if printed.speaks_of_winning() {
            return Ok(Some(true));
        }
        // A game that shows its win in the window takes no more moves.
        let before = game.picture();
        let answer = game.step(step.opposite())?;
        if self.first_count.is_some() {
            return Ok(Some(!self.counts(&answer, moves.saturating_sub(1).max(1)..=moves + 3)));
        }
        let (Some(from), Some(fit), Some(before), Some(after)) =
            (from, self.steering.fit, before, game.picture())
        else {
            return Ok(None);
        };
        let changed = game.changed_floor(&before, &after, fit);
        let is_a_step =
            changed.iter().all(|&tile| tile == from || Some(tile) == from.step(step.opposite()));
        Ok(is_a_step.then_some(changed.is_empty()))
    }

    pub(super) fn move_count(
        &mut self,
        course: &Course,
        launch: &Launch,
    ) -> Result<CaseResult, Failure> {
        let mut game = self.start("route", &course.map, launch)?;
        let steps = &course.steps[..course.steps.len() - 1];
        game.walk(steps)?;
        // The whole sequence is judged, since a number may come late, or two may come for one key.
        game.pause(REACTION)?;
        let printed = game.answers();
        let enough = if game.is_off_course { steps.len() / 2 } else { steps.len() };
        self.first_count =
            [1, 0, 2].into_iter().find(|&first| printed.counts_from(first) >= enough);
        let is_silent = !printed.has_digits();
        let (status, message) = match self.first_count {
            Some(1) => (Passed, "printed each move's number".into()),
            Some(first) => (Noted, format!("printed its moves, but calls the first one {first}")),
            None if !game.is_running() => (Skipped, "the game ended too soon to tell".into()),
            None if is_silent && self.steering.draws_in_frame => (
                Noted,
                "printed no count, but may draw it in the window, which only the bonus allows"
                    .into(),
            ),
            None if is_silent && self.examiner.options.symbol(Tile::Enemy).is_some() => {
                (Skipped, "printed no count; a bonus game may draw it in the window".into())
            }
            None if is_silent => (Failed, "printed no move count; end each with a newline".into()),
            None => {
                (Failed, format!("did not print {0} after move {0}", printed.counts_from(1) + 1))
            }
        };
        Ok(game.verdict("move-count", status, message))
    }

    pub(super) fn win(&mut self, course: &Course, launch: &Launch) -> Result<CaseResult, Failure> {
        let mut game = self.start("route", &course.map, launch)?;
        let (&last, before) = course.steps.split_last().expect("a route has steps");
        game.walk(before)?;
        let is_early = !game.is_running();
        let mut is_won = self.is_won_by(&mut game, last, course.steps.len(), None)?;
        if is_won.is_none() && self.steering.fit.is_some() {
            game.quit();
            game = self.start("corridor", "11111111 1P0C00E1 11111111", launch)?;
            game.walk(&[Right; 4])?;
            is_won = self.is_won_by(&mut game, Right, 5, Some(Position::new(5, 1)))?;
        }
        self.wins = is_won == Some(true);
        self.win_ends_program = self.wins && !game.is_running();
        let (status, message) = match is_won {
            _ if is_early => (Failed, "the game ended before the last step"),
            Some(true) => (Passed, "the last step won"),
            Some(false) => (Failed, "did not win on the exit, with every collectible taken"),
            None => (Skipped, "neither its output nor its window tells whether it was won"),
        };
        Ok(game.verdict("win", status, message))
    }

    /// Checks that a wall stops the player. The map has a wall on one side and the way to the exit
    /// on the other, so a player who walks into the wall ends a step short.
    pub(super) fn wall(&self, bump: Direction, launch: &Launch) -> Result<CaseResult, Failure> {
        let name = wall_check(bump);
        let away = bump.opposite();
        let mut rows: Vec<Vec<u8>> = (0..9)
            .map(|y| if y % 8 == 0 { b"11111111111" } else { b"10000000001" }.to_vec())
            .collect();
        let line: Vec<Position> =
            std::iter::successors(Position::new(5, 4).step(bump), |place| place.step(away))
                .take(5)
                .collect();
        for (place, symbol) in line.iter().zip(*b"1P0CE") {
            rows[place.y][place.x] = symbol;
        }
        let mut game = self.start(&name, &String::from_utf8_lossy(&rows.join(&b' ')), launch)?;
        let on_bump = game.step(bump)?;
        let known = game.answers().0.len();
        game.walk(&[away])?;
        let printed = Transcript(game.answers().0.get(known..).unwrap_or_default().to_owned());
        let is_counted = self.counts(&printed, [2])
            && (self.counts(&on_bump, [1]) || !self.counts(&printed, [1]));
        let has_stopped = match self.steering.fit {
            Some(fit) => Some(game.shows_player_at(line[2], fit)?),
            None if self.wins => {
                game.walk(&[away])?;
                self.is_won_by(&mut game, away, 3, None)?
            }
            None => None,
        };
        let (status, message) = match (has_stopped, is_counted) {
            (Some(false), _) => (Failed, "the wall did not stop the player"),
            (Some(true), true) => (Failed, "counted a bump into a wall as a move"),
            (None, true) => (Failed, "counted a step into a wall"),
            (None, false) if !self.counts(&printed, [1]) => {
                (Skipped, "neither its output nor its window tells the player's place")
            }
            _ => (Passed, "the wall stopped the player"),
        };
        Ok(game.verdict(&name, status, message))
    }

    /// Goes to the exit with one of two collectibles. Two steps back then end at the start,
    /// whether the shut exit blocks or can be walked on, if walls stop the player.
    pub(super) fn locked_exit(
        &self,
        walls_stop: bool,
        launch: &Launch,
    ) -> Result<CaseResult, Failure> {
        const NAME: &str = "locked-exit";
        let mut game = self.start(NAME, "1111111 1PCE001 1C00001 1111111", launch)?;
        game.walk(&[Right])?;
        let claims_win = game.step(Right)?.speaks_of_winning();
        let was_off_course = game.is_off_course;
        let printed = game.printed();
        let answer = game.step(Left)?;
        let mut goes_on = self.first_count.map(|_| self.counts(&answer, 2..=3));
        if walls_stop {
            game.step(Left)?;
            game.walk(&[Down, Right])?;
            if goes_on.is_none()
                && let Some(fit) = self.steering.fit
            {
                goes_on = Some(game.shows_player_at(Position::new(2, 2), fit)?);
            }
        }
        // A game that answers none of these keys has not missed one: it is over.
        if !game.printed_since(printed).has_digits() {
            game.is_off_course = was_off_course;
        }
        if goes_on != Some(true) {
            game.await_end()?;
        }
        if claims_win
            || game.answers().speaks_of_losing()
            || !game.is_running()
            || goes_on == Some(false)
        {
            return Ok(game.verdict(
                NAME,
                Failed,
                "the exit ended the game while a collectible was left",
            ));
        } else if self.wins && walls_stop && (goes_on.is_some() || self.win_ends_program) {
            game.walk(&[Right, Right, Up])?;
            if self.is_won_by(&mut game, Left, 9, Some(Position::new(4, 1)))? == Some(false) {
                return Ok(game.verdict(NAME, Failed, "after a visit while it was shut, the exit no longer wins; was its tile overwritten?"));
            }
        } else if goes_on.is_none() {
            return Ok(game.verdict(
                NAME,
                Skipped,
                "neither its output nor its window tells whether the exit was shut",
            ));
        }
        Ok(game.verdict(NAME, Passed, "the exit stayed shut while a collectible was left"))
    }
}

pub(super) fn wall_check(bump: Direction) -> String {
    format!("wall-{bump:?}").to_lowercase()
}
