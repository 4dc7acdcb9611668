//! `story/unknown-key`

use crate::lint::entry::{Code, Entry};
use crate::lint::level::Level;
use crate::lint::story_scan::{Blame, StoryScan};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Off,
    summary: "A scene, an action or a password has a key that the game ignores.",
    reason: "It is often a misspelt one: with `pasword`, the door is not locked.",
    example: r#"[{"tag": 0, "title": "Gate", "description": "", "gameOver": false,
  "actions": [{"prompt": "Enter", "result": 1, "pasword": {"value": "heron", "fail": 0}}]},
 {"tag": 1, "title": "Home", "description": "", "gameOver": true, "actions": []}]
"#,
    code: Code::Story(check),
};

fn check(story: &StoryScan, blame: &mut Blame) {
    blame.faults.clone_from(&story.json.unknown_keys);
}
