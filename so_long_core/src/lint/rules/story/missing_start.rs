//! `story/missing-start`

use crate::fault::Fault;
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "No scene has tag 0.",
    reason: "Every story starts at tag 0.",
    example: r#"[{"tag": 1, "title": "Home", "description": "", "gameOver": true,
  "actions": []}]
"#,
    mended: r#"[{"tag": 0, "title": "Home", "description": "", "gameOver": true,
  "actions": []}]
"#,
    code: Code::Story(check),
};

fn check(story: &ParsedStory, story_faults: &mut StoryFaults) {
    if story.has_every_tag() && story.links.scene(0).is_none() {
        story_faults.add(&[], || {
            Fault::new("no scene has tag 0").with_help("give the first scene `\"tag\": 0`")
        });
    }
}
