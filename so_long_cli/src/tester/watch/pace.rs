//! How long a game runs between two looks, and how fast its enemies are.
//!
//! Many games move their enemies every so many frames, and a hidden display draws thousands of frames
//! a second. So the time between looks shrinks until an enemy's step takes several of them.

use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::Duration;

use so_long_core::Position;
use so_long_core::route::Tempo;

const SLICES: RangeInclusive<Duration> = Duration::from_micros(50)..=Duration::from_millis(20);
const FIRST_SLICE: Duration = Duration::from_micros(200);
/// The looks that a round of the enemies should take.
const LOOKS_PER_ROUND: RangeInclusive<u32> = 8..=32;
/// Until an enemy has moved, the slice doubles after this many looks.
const LOOKS_WHILE_STARTING: u32 = 3;
/// An enemy may be missing from a half-drawn window, so a tile is new only after this many looks.
const LOOKS_REMEMBERED: usize = 3;
/// After this many looks with no step, the enemies count as having let a round pass.
const LOOKS_OF_AN_IDLE_ROUND: u32 = 64;

pub(crate) struct Pace {
    pub(super) slice: Duration,
    is_fixed: bool,
    recent: VecDeque<Vec<Position>>,
    since_round: u32,
    since_doubling: u32,
    /// The looks that the last two rounds took.
    gaps: Option<[u32; 2]>,
    /// The looks that the player's last move took.
    pub(super) looks_per_move: u32,
    has_new_round: bool,
}

impl Pace {
    pub(super) fn new() -> Self {
        Self {
            slice: FIRST_SLICE,
            is_fixed: false,
            recent: VecDeque::new(),
            since_round: 0,
            since_doubling: 0,
            gaps: None,
            looks_per_move: 1,
            has_new_round: false,
        }
    }

    /// Lets the game run freely between looks, since nothing in it has to be caught in time.
    pub(crate) fn relax(&mut self) {
        self.slice = *SLICES.end() / 2;
        self.is_fixed = true;
    }

    /// Takes in the enemies of one look.
    pub(super) fn note(&mut self, enemies: &[Position]) {
        let is_new = |enemy| self.recent.iter().all(|earlier| !earlier.contains(enemy));
        let has_stepped = !self.recent.is_empty() && enemies.iter().any(is_new);
        self.recent.push_front(enemies.to_vec());
        self.recent.truncate(LOOKS_REMEMBERED);
        self.since_round += 1;
        self.since_doubling += 1;
        self.has_new_round |=
            has_stepped || self.since_round.is_multiple_of(LOOKS_OF_AN_IDLE_ROUND);

        let patience =
            if self.gaps.is_some() { *LOOKS_PER_ROUND.end() } else { LOOKS_WHILE_STARTING };
        if has_stepped {
            let gap = std::mem::take(&mut self.since_round);
            self.gaps = Some([gap, self.gaps.map_or(1, |[last, _]| last)]);
            if self.since_doubling < *LOOKS_PER_ROUND.start() && !self.is_fixed {
                self.slice = (self.slice / 2).max(*SLICES.start());
            }
            self.since_doubling = 0;
        } else if self.since_doubling >= patience && self.slice < *SLICES.end() && !self.is_fixed {
            self.slice = (self.slice * 2).min(*SLICES.end());
            self.since_doubling = 0;
            self.gaps = self.gaps.map(|gaps| gaps.map(|gap| gap / 2));
        }
    }

    /// Returns whether the enemies have had a round since this was last asked.
    pub(crate) fn take_round(&mut self) -> bool {
        std::mem::take(&mut self.has_new_round)
    }

    pub(crate) fn tempo(&self) -> Tempo {
        let Some([last, earlier]) = self.gaps else { return Tempo::default() };
        let gap = last.min(earlier);
        let moves = |looks: u32| looks / (self.looks_per_move + 1);
        Tempo {
            moves_per_round: moves(gap).max(1),
            moves_left: moves((gap - gap / 4).saturating_sub(self.since_round + 1)),
        }
    }
}
