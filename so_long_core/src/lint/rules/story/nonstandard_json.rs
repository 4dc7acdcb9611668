//! `story/nonstandard-json`

use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Warning,
    summary: "The file has comments, trailing commas or a byte-order mark, or is UTF-16.",
    reason: "This program reads them, but most JSON readers refuse the file.",
    example: r#"# my story
[{"tag": 0, "title": "Home", "description": "", "gameOver": true,
  "actions": []}]
"#,
    mended: r#"[{"tag": 0, "title": "Home", "description": "", "gameOver": true,
  "actions": []}]
"#,
    code: Code::Story(check),
};

fn check(story: &ParsedStory, story_faults: &mut StoryFaults) {
    story_faults.faults.clone_from(&story.json.nonstandard);
}
