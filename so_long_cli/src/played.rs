//! What came of playing a level in the student's own game.

use std::path::PathBuf;
use std::time::Duration;

use so_long_core::text::count;

/// How `solve --program` plays.
#[derive(Clone, Copy)]
#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), allow(dead_code))]
pub(crate) struct PlayOptions {
    /// The time for all tries at one level.
    pub(crate) time_limit: Duration,
    pub(crate) is_animated: bool,
}

pub(crate) struct PlayedLevel {
    pub(crate) played: Played,
    /// The files with the end of the best try, and with all of it.
    pub(crate) picture: Option<PathBuf>,
    pub(crate) animation: Option<PathBuf>,
}

#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), allow(dead_code))]
pub(crate) enum Played {
    Won {
        moves: usize,
    },
    /// How far the best try came, and why it ended.
    NotWon {
        tries: u64,
        moves: usize,
        collected: usize,
        end: String,
    },
    /// What the game did and said.
    Refused(String),
    /// Why the game cannot be seen or steered.
    Unknown(String),
}

impl Played {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Won { .. } => "won",
            Self::NotWon { .. } => "not-won",
            Self::Refused(_) => "refused",
            Self::Unknown(_) => "unknown",
        }
    }

    /// Says what happened in a level with this many collectibles.
    pub(crate) fn in_words(&self, collectibles: usize) -> String {
        match self {
            Self::Won { moves } => format!("in {}", count(*moves, "move")),
            Self::NotWon { tries, moves, collected, end } => format!(
                "the best try of {tries} took {collected} of {} in {}, and then {end}",
                count(collectibles, "collectible"),
                count(*moves, "move"),
            ),
            Self::Refused(words) => format!("the game {words}"),
            Self::Unknown(reason) => reason.clone(),
        }
    }
}
