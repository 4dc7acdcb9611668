//! Twine's stories: Twee 3, which is their text form, and Twine 2's HTML.

mod html;
mod macros;
mod passages;
mod pieces;
mod plot;
mod read;
mod scanner;
mod write;

pub use html::from_twine_html;
pub use read::{TweeImport, from_twee};
pub use write::to_twee;

use super::Error;

const STORY_TITLE: &str = "StoryTitle";
const STORY_DATA: &str = "StoryData";
