//! A game that has been played, to be looked at moment by moment.

use super::{Actor, Game, Replay, Status, TILE};
use crate::grid::Position;

/// A recording ends once it holds this many actors in all.
const MOST_ACTORS: usize = 1 << 20;
/// An enemy that is no farther away than this is a close call: on the next tile, or nearly.
const CLOSE: isize = TILE as isize * 5 / 4;

/// One game, as a row of [`Moment`]s.
///
/// ```
/// use so_long_core::game::{Happening, Recording};
/// use so_long_core::route::Solver;
///
/// let map = "111111\n1P0CE1\n111111\n".parse()?;
/// let solver = Solver::new();
/// let recording = Recording::of_replay(solver.shortest(&map).replay(solver.game(&map)));
/// assert_eq!(recording.moments()[2].happening(), Some(Happening::Pickup));
/// # Ok::<(), so_long_core::InvalidMap>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Recording {
    moments: Vec<Moment>,
    taken: Vec<Position>,
    is_cut_short: bool,
}

/// Where everybody is at one time.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Moment {
    player: Actor,
    enemies: Vec<Actor>,
    moves: usize,
    collected: usize,
    happening: Option<Happening>,
}

/// What is worth a mark on a timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Happening {
    /// The player has stood still since the last moment.
    Pause,
    /// The player has taken a collectible.
    Pickup,
    /// An enemy is about one tile away.
    CloseCall,
    /// The game is won.
    Win,
    /// The game is lost.
    Death,
}

impl Recording {
    /// Starts a recording of a game that is at its start.
    pub fn new(game: &Game) -> Self {
        Self { moments: vec![Moment::of(game, None)], taken: Vec::new(), is_cut_short: false }
    }

    /// Records a replay to its end, with a moment for each input.
    pub fn of_replay(mut replay: Replay) -> Self {
        let mut recording = Self::new(replay.game());
        while !recording.is_cut_short && replay.step().is_some() {
            recording.add(replay.game());
        }
        recording
    }

    /// Adds a moment if somebody has reached another tile, or the game has ended. Call it after
    /// each change to the game.
    pub fn follow(&mut self, game: &Game) {
        let last = &self.moments[self.moments.len() - 1];
        let has_ended = matches!(last.happening, Some(Happening::Win | Happening::Death));
        let mut enemies = last.enemies.iter().zip(game.enemies());
        let has_changed = game.status() != Status::Playing
            || game.moves() != last.moves
            || enemies.any(|(before, now)| before.position() != now.position());
        if has_changed && !has_ended {
            self.add(game);
        }
    }

    /// Returns the moments. The first is the start, so there is always one.
    pub fn moments(&self) -> &[Moment] {
        &self.moments
    }

    /// Returns the collectibles that are gone at one of its moments.
    pub fn taken_at(&self, moment: &Moment) -> &[Position] {
        &self.taken[..moment.collected.min(self.taken.len())]
    }

    /// Returns whether the game went on after the last moment, since it was too long to keep.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    fn add(&mut self, game: &Game) {
        if self.moments.len() * (game.enemies().len() + 1) >= MOST_ACTORS {
            self.is_cut_short = true;
            return;
        }
        let last = &self.moments[self.moments.len() - 1];
        let is_close = |enemy: &Actor| game.player().distance_to(enemy) <= CLOSE;
        let happening = match game.status() {
            Status::Won => Some(Happening::Win),
            Status::Lost => Some(Happening::Death),
            _ if game.collected() > last.collected => Some(Happening::Pickup),
            _ if game.enemies().iter().any(is_close) => Some(Happening::CloseCall),
            _ if game.moves() == last.moves && !game.player().is_moving() => Some(Happening::Pause),
            _ => None,
        };
        self.taken.extend(&game.taken_in_order[self.taken.len().min(game.collected())..]);
        self.moments.push(Moment::of(game, happening));
    }
}

impl Moment {
    /// Returns the player.
    pub fn player(&self) -> &Actor {
        &self.player
    }

    /// Returns the enemies, in the order of [`Map::enemies`](crate::Map::enemies).
    pub fn enemies(&self) -> &[Actor] {
        &self.enemies
    }

    /// Returns how many tiles the player has walked.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// Returns the most important thing that has happened since the moment before.
    pub fn happening(&self) -> Option<Happening> {
        self.happening
    }

    fn of(game: &Game, happening: Option<Happening>) -> Self {
        Self {
            player: *game.player(),
            enemies: game.enemies().to_vec(),
            moves: game.moves(),
            collected: game.collected(),
            happening,
        }
    }
}
