//! `--play`: the checks of the game itself. Only its output and its end can be seen, so what
//! those do not tell is skipped.

mod game;

use so_long_core::Direction::{self, Down, Left, Right, Up};
use so_long_core::generate::{Generator, Style};
use so_long_core::{LockedExit, MapOptions, Position, Tile, route};

use super::case::Case;
use super::faults::in_dialect;
use super::leaks::{SLOWNESS, Valgrind};
use super::runner::{Ending, Runner};
use super::transcript::Transcript;
use super::verdict::Status::{Failed, Noted, Passed, Skipped};
use super::verdict::Verdict;
use crate::output::Failure;
use crate::progress;
use game::Game;

struct Player<'a> {
    runner: &'a Runner,
    options: &'a MapOptions,
    /// The number that the program prints for its first move, if it prints its moves.
    first_count: Option<usize>,
    /// Whether it was seen to win on the plain route.
    wins: bool,
}

pub(super) fn all(
    runner: &Runner,
    options: &MapOptions,
    seed: u64,
    valgrind: Option<(&Valgrind, bool)>,
) -> Result<Vec<Verdict>, Failure> {
    let generator =
        Generator::new(Style::Rooms).with_size(11, 6).with_collectibles(3).with_enemies(0);
    let map = generator
        .with_options(options.clone().with_locked_exit(LockedExit::Blocks))
        .generate(seed)?;
    let (text, route) =
        (map.to_string().trim_end().to_owned(), route::solve(&map, route::DEFAULT_EFFORT));
    let mut player = Player { runner, options, first_count: None, wins: false };
    let (bar, mut verdicts) =
        (progress::bar("Playing", if valgrind.is_some() { 12 } else { 9 }), Vec::new());
    let mut add = |verdict: Verdict| {
        bar.inc(1);
        verdicts.push(verdict);
    };
    player.whole_route(&text, route.steps())?.into_iter().for_each(&mut add);
    let mut walls_stop = true;
    for direction in Direction::ALL {
        let verdict = player.wall(direction)?;
        walls_stop &= verdict.status == Passed;
        add(verdict);
    }
    add(player.locked_exit(walls_stop)?);
    add(quitting(player.start("route", &text)?, false)?);
    add(quitting(player.start("route", &text)?, true)?);
    if let Some((valgrind, is_strict)) = valgrind {
        for (name, steps, closes) in [
            ("win", route.steps(), false),
            ("escape", &route.steps()[..2], false),
            ("close-button", &[], true),
        ] {
            let log = tempfile::NamedTempFile::new()?;
            let mut game = Game::start(
                runner,
                player.case("route", &text),
                &valgrind.wrapper(log.path()),
                SLOWNESS,
            )?;
            steps.iter().try_for_each(|&step| game.step(step).map(drop))?;
            if closes { game.close().map(drop) } else { game.escape() }?;
            add(valgrind.verdict(
                &Case { name: format!("play/{name}"), ..game.case.clone() },
                log.path(),
                game.transcript(),
                is_strict,
            ));
        }
    }
    Ok(verdicts)
}

impl<'a> Player<'a> {
    fn case(&self, name: &str, map: &str) -> Case {
        Case::of_map(&format!("play-{name}"), None, map.into(), self.options)
    }

    fn start(&self, name: &str, map: &str) -> Result<Game<'a>, Failure> {
        Game::start(self.runner, self.case(name, map), &[], 1)
    }

    /// Whether this is what the program prints for one of these moves.
    fn counts(&self, printed: &Transcript, moves: impl IntoIterator<Item = usize>) -> bool {
        self.first_count.is_some_and(|first| {
            moves.into_iter().any(|number| printed.has_number(first + number - 1))
        })
    }

    /// Types the step onto the open exit. `None` if it cannot be told whether that won.
    fn is_won_by(
        &self,
        game: &mut Game,
        step: Direction,
        moves: usize,
    ) -> Result<Option<bool>, Failure> {
        if !game.is_running() {
            return Ok(Some(false));
        }
        let mut printed = game.step(step)?;
        if !printed.speaks_of_winning() {
            printed.0 += &game.await_end()?.0;
        }
        Ok(match game.ending {
            Ending::Running if printed.speaks_of_winning() => Some(true),
            // A game that shows its win in the window takes no more moves.
            Ending::Running if self.first_count.is_some() => {
                Some(!self.counts(
                    &game.step(step.opposite())?,
                    moves.saturating_sub(1).max(1)..=moves + 3,
                ))
            }
            Ending::Running => None,
            _ => Some(printed.error().is_none()),
        })
    }

    fn whole_route(&mut self, map: &str, steps: &[Direction]) -> Result<[Verdict; 2], Failure> {
        let mut game = self.start("route", map)?;
        let (&last, before) = steps.split_last().expect("a route has steps");
        let mut printed = Vec::new();
        for &step in before {
            let answer = game.step(step)?;
            printed.extend(game.is_running().then_some(answer));
        }
        let right_for = |first: usize| {
            printed
                .iter()
                .zip(first..)
                .take_while(|(text, number)| text.has_number(*number))
                .count()
        };
        self.first_count = [1, 0, 2]
            .into_iter()
            .find(|&first| printed.len() > 1 && right_for(first) == printed.len());
        let is_silent = printed.iter().all(|text| !text.0.contains(|c: char| c.is_ascii_digit()));
        let counting = match self.first_count {
            Some(1) => game.verdict("move-count", Passed, "printed each move's number"),
            Some(first) => game.verdict(
                "move-count",
                Noted,
                format!("printed its moves, but calls the first one {first}"),
            ),
            None if printed.len() < 2 => {
                game.verdict("move-count", Skipped, "the game ended too soon to tell")
            }
            None if is_silent && self.options.symbol(Tile::Enemy).is_some() => game.verdict(
                "move-count",
                Skipped,
                "printed no count; a bonus game may draw it in the window",
            ),
            None if is_silent => game.verdict(
                "move-count",
                Failed,
                "printed no move count; end each with a newline, and move on W/A/S/D",
            ),
            None => game.verdict(
                "move-count",
                Failed,
                format!("did not print {0} after move {0}", right_for(1) + 1),
            ),
        };
        let is_early = !game.is_running();
        let is_won = self.is_won_by(&mut game, last, steps.len())?;
        self.wins = is_won == Some(true) && !is_early;
        let winning = match is_won {
            _ if is_early => game.verdict("win", Failed, "the game ended before the last step"),
            Some(true) => game.verdict("win", Passed, "the last step won"),
            Some(false) => {
                game.verdict("win", Failed, "did not win on the exit, with every collectible taken")
            }
            None => game.verdict(
                "win",
                Skipped,
                "the program neither ended nor printed anything, so a win cannot be told",
            ),
        };
        Ok([counting, winning])
    }

    /// A wall beside the player, and the collectible and the exit the other way. Whoever
    /// walks into the wall ends a step short.
    fn wall(&self, bump: Direction) -> Result<Verdict, Failure> {
        let (name, away) = (format!("wall-{bump:?}").to_lowercase(), bump.opposite());
        let mut rows: Vec<Vec<u8>> =
            (0..7).map(|y| if y % 6 == 0 { b"111111111" } else { b"100000001" }.to_vec()).collect();
        let first = Position::new(4, 3).step(bump);
        std::iter::successors(first, |place| place.step(away))
            .zip(*b"1PCE")
            .for_each(|(place, symbol)| rows[place.y][place.x] = symbol);
        let mut game = self
            .start(&name, &in_dialect(&String::from_utf8_lossy(&rows.join(&b' ')), self.options))?;
        let (on_bump, printed) = (game.step(bump)?, game.step(away)?);
        // The step takes a collectible, so a 1 may be printed for that too.
        let is_counted = self.counts(&printed, [2])
            && (self.counts(&on_bump, [1]) || !self.counts(&printed, [1]));
        let is_won = self.is_won_by(&mut game, away, 2)?.filter(|_| self.wins);
        Ok(match (is_won, is_counted) {
            (Some(false), _) => game.verdict(
                &name,
                Failed,
                "the wall did not stop the player, who then missed the exit",
            ),
            (Some(true), true) => {
                game.verdict(&name, Failed, "counted a bump into a wall as a move")
            }
            (None, true) => game.verdict(&name, Failed, "counted a step into a wall"),
            (None, false) if !self.counts(&printed, [1]) => game.verdict(
                &name,
                Skipped,
                "with no move count and no win to see, the player's place cannot be told",
            ),
            _ => game.verdict(&name, Passed, "the wall stopped the player"),
        })
    }

    /// Goes to the exit with one of two collectibles. Two steps back then end at the start,
    /// whether the shut exit blocks or can be walked on.
    fn locked_exit(&self, walls_stop: bool) -> Result<Verdict, Failure> {
        const NAME: &str = "locked-exit";
        let mut game =
            self.start(NAME, &in_dialect("1111111 1PCE001 1C00001 1111111", self.options))?;
        game.step(Right)?;
        let claims_win = game.step(Right)?.speaks_of_winning();
        let goes_on = self.counts(&game.step(Left)?, 2..=3);
        if !goes_on {
            game.await_end()?;
        }
        if claims_win || !game.is_running() || self.first_count.is_some() && !goes_on {
            return Ok(game.verdict(
                NAME,
                Failed,
                "the exit ended the game while a collectible was left",
            ));
        } else if !goes_on && !self.wins {
            return Ok(game.verdict(
                NAME,
                Skipped,
                "with no move count and no win to see, an open exit cannot be told",
            ));
        } else if self.wins && walls_stop {
            [Left, Down, Up, Right].into_iter().try_for_each(|step| game.step(step).map(drop))?;
            if self.is_won_by(&mut game, Right, 7)? != Some(true) {
                return Ok(game.verdict(NAME, Failed, "after a visit while it was shut, the exit no longer wins; was its tile overwritten?"));
            }
        }
        Ok(game.verdict(NAME, Passed, "the exit stayed shut while a collectible was left"))
    }
}

fn quitting(mut game: Game, by_button: bool) -> Result<Verdict, Failure> {
    let (name, means) =
        if by_button { ("close-button", "the close button") } else { ("escape", "Escape") };
    let listens = if by_button { game.close()? } else { game.escape().map(|()| true)? };
    Ok(match game.ending {
        _ if !listens => game.verdict(
            name,
            Failed,
            "the window does not listen to its close button (WM_DELETE_WINDOW)",
        ),
        Ending::Exited(_) if game.transcript().0.contains("X Error of failed request") => {
            game.verdict(name, Failed, format!("{means} ended the program with an X error"))
        }
        Ending::Exited(0) => game.verdict(name, Passed, format!("{means} ended the program")),
        Ending::Exited(code) => {
            game.verdict(name, Noted, format!("{means} ended the program, with status {code}"))
        }
        _ => game.verdict(name, Failed, format!("{means} did not end the program")),
    })
}
