//! `story/expression`

use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "An `if` or a `set` has bad syntax, an unknown name, a tag of no scene, or mixed types.",
    reason: "The game could not work out its value. Nothing is proved until it is mended.",
    example: r#"[{"tag": 0, "title": "Home", "gameOver": true, "actions": [], "variables": {"coins": 2},
  "description": [{"if": "cions > 1", "text": "You are rich."}]}]
"#,
    mended: r#"[{"tag": 0, "title": "Home", "gameOver": true, "actions": [], "variables": {"coins": 2},
  "description": [{"if": "coins > 1", "text": "You are rich."}]}]
"#,
    code: Code::Story(check),
};

fn check(story: &ParsedStory, story_faults: &mut StoryFaults) {
    story_faults.faults.clone_from(&story.expression_faults);
}
