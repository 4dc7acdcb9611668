//! `story/schema`

use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "A field is missing or mistyped, a title, prompt or password is empty, or an ending has actions.",
    reason: "The game needs each field to show a scene. A tag is a whole number, 0 or more. A \
             password is a string, so that a leading zero is kept.",
    example: r#"[{"tag": "0", "title": "Home", "description": "", "gameOver": true,
  "actions": []}]
"#,
    mended: r#"[{"tag": 0, "title": "Home", "description": "", "gameOver": true,
  "actions": []}]
"#,
    code: Code::Story(check),
};

fn check(story: &ParsedStory, story_faults: &mut StoryFaults) {
    story_faults.faults.clone_from(&story.json.schema);
    story_faults
        .scenes
        .extend((0..story.scenes().len()).filter(|&scene| !story.scenes()[scene].is_whole()));
}
