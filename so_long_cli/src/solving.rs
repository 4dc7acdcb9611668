//! Runs the solver, and says what its answer rests on.

use so_long_core::game::Mode;
use so_long_core::lint::Location;
use so_long_core::route::{Advice, Rating, Route, Solver, Verdict};
use so_long_core::{Assumption, Document, Map, Position, UnknownLetter, ber};

use crate::progress;

/// What the solver says of one map.
pub(crate) struct Solution {
    pub(crate) verdict: Verdict,
    /// The mode and the seed, if the enemies were alive.
    pub(crate) game: Option<(Mode, u64)>,
    /// The mode in which a rating was asked for.
    rated_in: Option<Mode>,
    rating: Option<Rating>,
    /// What would mend the level, if that was asked for.
    pub(crate) advice: Option<Advice>,
}

impl Solution {
    /// Finds the shortest route, which ignores moving enemies.
    pub(crate) fn shortest(map: &Map, solver: &Solver) -> Self {
        Self {
            verdict: Verdict::Won(with_clock(solver).shortest(map)),
            game: None,
            rated_in: None,
            rating: None,
            advice: None,
        }
    }

    pub(crate) fn alive(map: &Map, solver: &Solver) -> Self {
        Self {
            verdict: with_clock(solver).alive(map),
            game: Some((solver.mode_for(map), solver.seed())),
            rated_in: None,
            rating: None,
            advice: None,
        }
    }

    pub(crate) fn find(map: &Map, solver: &Solver, is_alive: bool) -> Self {
        if is_alive { Self::alive(map, solver) } else { Self::shortest(map, solver) }
    }

    pub(crate) fn with_rating(self, map: &Map, solver: &Solver) -> Self {
        Self { rated_in: Some(solver.mode_for(map)), rating: with_clock(solver).rate(map), ..self }
    }

    pub(crate) fn with_advice(self, map: &Map, solver: &Solver) -> Self {
        let advice =
            if self.route().is_some() { Advice::default() } else { with_clock(solver).advise(map) };
        Self { advice: Some(advice), ..self }
    }

    pub(crate) fn route(&self) -> Option<&Route> {
        self.verdict.route()
    }

    pub(crate) fn rating(&self) -> Option<(Mode, Rating)> {
        self.rated_in.zip(self.rating)
    }

    /// Names the game in words, such as `real-time, with seed 0`.
    pub(crate) fn game_name(&self, map: &Map) -> Option<String> {
        self.game.map(|(mode, seed)| mode.game_in_words(map, seed))
    }

    /// Returns whether the answer depends on what the map's letters do.
    pub(crate) fn minds_letters(&self) -> bool {
        self.game.is_some() || self.rated_in.is_some()
    }

    /// Returns, as whole lines, which letters stood in the way of a verdict, or else how the enemies were
    /// taken to move.
    pub(crate) fn grounds(&self, map: &Map) -> String {
        if !self.minds_letters() {
            return String::new();
        }
        let unknown = map.unknown_letters();
        if unknown.is_empty() {
            assumed_in_lines(&map.assumptions())
        } else {
            unknown_in_lines(&unknown)
        }
    }

    /// Returns why there is no route, as a whole line.
    pub(crate) fn why_not(&self, map: &Map, document: &Document) -> Option<String> {
        let game = self.game_name(map)?;
        Some(match &self.verdict {
            Verdict::Won(_) => return None,
            Verdict::Impossible(cause) => {
                let location = location_of(cause.position(), document, map);
                format!(
                    "It cannot be won ({game}) against enemies that move exactly as ours do: at line {}, column {}, {}.\n",
                    location.line(),
                    location.column(),
                    cause.message()
                )
            }
            Verdict::Unknown if !map.unknown_letters().is_empty() => {
                "It is unknown whether it can be won alive.\n".to_owned()
            }
            Verdict::Unknown => {
                format!("No win was found ({game}), and no proof that there is none.\n")
            }
        })
    }
}

fn with_clock(solver: &Solver) -> Solver {
    solver.clone().with_stop(progress::clock("Solving".to_owned()))
}

/// Returns a line for each assumption. One that is only a default says how to correct it.
pub(crate) fn assumed_in_lines(assumptions: &[Assumption]) -> String {
    let mut text = String::new();
    for assumption in assumptions {
        text += &match assumption.advice() {
            Some(advice) => format!("Assumed: {assumption}; {advice}.\n"),
            None => format!("Assumed: {assumption}.\n"),
        };
    }
    text
}

pub(crate) fn unknown_in_lines(letters: &[UnknownLetter]) -> String {
    letters.iter().map(|letter| format!("{letter}.\n")).collect()
}

/// Returns where a place of the map is in its file.
pub(crate) fn location_of(position: Position, document: &Document, map: &Map) -> Location {
    // UTF-16 without a mark is forgiven, but its bytes are no rows.
    if !document.is_binary()
        && let Some(location) = ber::parse(document, map.options()).location(position)
    {
        return location;
    }
    position.location()
}
