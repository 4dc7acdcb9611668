//! `story/syntax`

use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "The file is not JSON, is over 32 MiB, or is nested deeper than 64.",
    reason: "Nothing else can be checked until the text can be read.",
    example: r#"[{"tag": 0 "title": "Home"}]
"#,
    mended: r#"[{"tag": 0, "title": "Home", "description": "", "gameOver": true,
  "actions": []}]
"#,
    code: Code::Story(check),
};

fn check(story: &ParsedStory, story_faults: &mut StoryFaults) {
    story_faults.faults.clone_from(&story.json.syntax);
}
