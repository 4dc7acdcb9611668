//! The keys that move a game, and how they are pressed.

use std::time::Duration;

use so_long_core::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keys {
    Wasd,
    Arrows,
    Zqsd,
}

impl Keys {
    pub(crate) const ALL: [Self; 3] = [Self::Wasd, Self::Arrows, Self::Zqsd];

    /// Returns the X keysym, and the key's name.
    pub(crate) fn key(self, direction: Direction) -> (u32, String) {
        let letters = match self {
            Self::Wasd => ['w', 's', 'a', 'd'],
            Self::Zqsd => ['z', 's', 'q', 'd'],
            Self::Arrows => {
                return (
                    [0xFF52, 0xFF54, 0xFF51, 0xFF53][direction as usize],
                    format!("{direction:?}"),
                );
            }
        };
        let letter = letters[direction as usize];
        (letter.into(), letter.to_ascii_uppercase().into())
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Wasd => "W/A/S/D",
            Self::Arrows => "the arrows",
            Self::Zqsd => "Z/Q/S/D",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Press {
    /// How long the key stays down. `None` is until the game answers, which suits one that polls
    /// the keyboard at any frame rate.
    pub(crate) hold: Option<Duration>,
    /// The pause afterwards, for a game that slides between tiles.
    pub(crate) rest: Duration,
}

impl Press {
    pub(crate) const SHORTEST: Duration = Duration::from_millis(20);
    pub(crate) const LONGEST: Duration = Duration::from_millis(300);
    const REST: Duration = Duration::from_millis(500);

    /// The ways of pressing keys to try, from the quickest.
    pub(crate) const CANDIDATES: [Self; 7] = [
        Self { hold: None, rest: Duration::ZERO },
        Self { hold: Some(Self::SHORTEST), rest: Duration::ZERO },
        Self { hold: None, rest: Self::REST },
        Self { hold: Some(Self::SHORTEST), rest: Self::REST },
        Self { hold: Some(Duration::from_millis(60)), rest: Self::REST },
        Self { hold: Some(Duration::from_millis(120)), rest: Self::REST },
        Self { hold: Some(Duration::from_millis(250)), rest: Self::REST },
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Controls {
    pub(crate) keys: Keys,
    pub(crate) press: Press,
    /// The game prints a number for each move, so a key that got no answer can be noticed.
    pub(crate) prints_moves: bool,
}

impl Default for Controls {
    fn default() -> Self {
        Self { keys: Keys::Wasd, press: Press::CANDIDATES[0], prints_moves: false }
    }
}

impl Controls {
    pub(crate) fn describe(self) -> String {
        let hold = self.press.hold.map_or("held until it answers".into(), |hold| {
            format!("held for {} ms", hold.as_millis())
        });
        let rest = if self.press.rest.is_zero() { "" } else { ", with a pause after it" };
        format!("It moves with {}: one tile for a key {hold}{rest}.", self.keys.name())
    }
}
