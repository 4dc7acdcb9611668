//! `story/misspelt-key`

use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "A key is one slip away from a known key that its object lacks.",
    reason: "The game would ignore it: with `pasword`, the door is not locked. A slip is one letter \
             more, less, changed or swapped, and capitals do not count. The known key must have at \
             least four letters.",
    example: r#"[{"tag": 0, "title": "Gate", "description": "", "gameOver": false,
  "actions": [{"prompt": "Enter", "result": 1, "pasword": {"value": "heron", "fail": 0}}]},
 {"tag": 1, "title": "Home", "description": "", "gameOver": true, "actions": []}]
"#,
    mended: r#"[{"tag": 0, "title": "Gate", "description": "", "gameOver": false,
  "actions": [{"prompt": "Enter", "result": 1, "password": {"value": "heron", "fail": 0}}]},
 {"tag": 1, "title": "Home", "description": "", "gameOver": true, "actions": []}]
"#,
    code: Code::Story(check),
};

fn check(story: &ParsedStory, story_faults: &mut StoryFaults) {
    story_faults.faults.clone_from(&story.json.misspelt_keys);
}
