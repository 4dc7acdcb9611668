//! `story/unknown-key`

use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Warning,
    summary: "A scene, an action or a password has a key that the game ignores.",
    reason: "The player never sees what it holds. If it is a note for yourself, turn this rule off.",
    example: r#"[{"tag": 0, "title": "Home", "description": "", "text": "You rest.", "gameOver": true, "actions": []}]
"#,
    mended: r#"[{"tag": 0, "title": "Home", "description": "You rest.", "gameOver": true, "actions": []}]
"#,
    code: Code::Story(check),
};

fn check(story: &ParsedStory, story_faults: &mut StoryFaults) {
    story_faults.faults.clone_from(&story.json.unknown_keys);
}
