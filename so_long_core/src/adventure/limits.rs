//! How large a world is, and how long its game.

use crate::named::names;

/// One of the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// A branch ends this many steps from the start. The default is 4.
    Depth,
    /// A side branch ends at this many wrong turns; with 0 there is none. The default is 2.
    Deviation,
    /// The search that finds an item. The default is 4.
    ItemCountdown,
    /// The quests that end the game. The default is 1.
    QuestsToWin,
}

names!(Limit, "limit", { Depth => "depth-limit", Deviation => "deviation-limit", ItemCountdown => "item-countdown", QuestsToWin => "quests-to-win" });

impl Limit {
    /// The least value that makes sense.
    pub fn least(self) -> u32 {
        u32::from(self != Self::Deviation)
    }
}

/// A value for each [`Limit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits([u32; 4]);

impl Limits {
    /// Sets one limit, to no less than its [least](Limit::least).
    #[must_use]
    pub fn with(mut self, limit: Limit, value: u32) -> Self {
        self.0[limit as usize] = value.max(limit.least());
        self
    }

    pub(super) fn get(self, limit: Limit) -> usize {
        self.0[limit as usize] as usize
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self([4, 2, 4, 1])
    }
}
