//! A story that is still being written.

use super::reading::parsed::ParsedStory;
use super::{Game, Story};
use crate::lint::check_story;
use crate::lint::results::invalid_content::InvalidContent;
use crate::text::Document;

/// As much of a story as can be played, whatever its faults. Nothing about it is proved.
///
/// ```
/// use so_long_core::story::Draft;
///
/// let draft = Draft::read(&r#"[{"tag": 0, "actions": [{"prompt": "Go", "result": 7}]}]"#.into())?;
/// let mut game = draft.play();
/// game.input("1");
/// assert_eq!(game.setback(), Some("no scene has tag 7"));
/// assert_eq!(game.scene().tag(), 0);
/// # Ok::<(), so_long_core::InvalidContent>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft(Story);

impl Draft {
    /// Reads a draft.
    ///
    /// # Errors
    /// If it is no JSON array, or has no scene.
    pub fn read(document: &Document) -> Result<Self, InvalidContent> {
        let scan = ParsedStory::new(Some(document));
        let (found, _) = check_story(&scan, document.text());
        Story::unproved(scan).map(Self).ok_or_else(|| InvalidContent::new(found))
    }

    /// Starts at tag 0, or if there is none at the first scene.
    pub fn play(&self) -> Game<'_> {
        Game::new(&self.0)
    }
}
