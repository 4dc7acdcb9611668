//! Twine's stories: Twee 3, which is their text form, and Twine 2's HTML.
//!
//! An import has three steps. `markup` reads each passage by the rules of its story format, `logic`
//! works out what it does, and `scenes` writes that as a story.

mod code;
mod html;
mod logic;
mod markup;
mod passages;
mod read;
mod scenes;
mod write;
mod write_logic;

pub use html::from_twine_html;
pub use read::{TweeImport, from_twee};
pub use write::to_twee;

use super::Error;

const STORY_TITLE: &str = "StoryTitle";
const STORY_DATA: &str = "StoryData";

/// The story format that a story declares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Format {
    Harlowe,
    SugarCube,
    Chapbook,
    Snowman,
    /// None, or one that is not known here. The syntax of Harlowe and of SugarCube is then read.
    #[default]
    Undeclared,
}

impl Format {
    fn named(name: &str) -> Self {
        let name = name.trim().to_lowercase();
        let known = [
            ("harlowe", Self::Harlowe),
            ("sugarcube", Self::SugarCube),
            ("chapbook", Self::Chapbook),
            ("snowman", Self::Snowman),
        ];
        known
            .into_iter()
            .find(|(start, _)| name.starts_with(start))
            .map_or(Self::Undeclared, |(_, format)| format)
    }

    /// Returns whether a story in this format may hold the syntax of `other`.
    fn reads(self, other: Self) -> bool {
        self == other || self == Self::Undeclared
    }
}
