//! What the rules about an adventure's size read.

/// What a pack offers a world, and what the limits ask for.
pub(crate) struct Supply {
    pub(crate) locations: usize,
    /// The steps of the path with no wrong turn.
    pub(crate) depth: usize,
    pub(crate) quests: usize,
    pub(crate) quests_to_win: usize,
    /// `None` if there are too few locations to lay a world out.
    pub(crate) landmarks: Option<Landmarks>,
}

/// The landmarks of the richest world that can be laid out.
pub(crate) struct Landmarks {
    pub(crate) available: usize,
    pub(crate) needed: usize,
    /// How many of the needed ones are searched for an item.
    pub(crate) to_search: usize,
    pub(crate) at_end_of_path: usize,
}
