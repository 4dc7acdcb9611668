//! Twee 3, the text form of Twine's stories.

mod markup;
mod passages;
mod read;
mod write;

pub use read::{TweeImport, from_twee};
pub use write::to_twee;

use super::Error;

const STORY_TITLE: &str = "StoryTitle";
const STORY_DATA: &str = "StoryData";
