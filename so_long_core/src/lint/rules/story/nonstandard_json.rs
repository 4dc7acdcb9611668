//! `story/nonstandard-json`

use crate::lint::entry::{Code, Entry};
use crate::lint::level::Level;
use crate::lint::story_scan::{Blame, StoryScan};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Warning,
    summary: "The file has comments, trailing commas or a byte-order mark, or is UTF-16.",
    reason: "This program reads them, but most JSON readers refuse the file.",
    example: r#"# my story
[{"tag": 0, "title": "Home", "description": "", "gameOver": true,
  "actions": []}]
"#,
    code: Code::Story(check),
};

fn check(story: &StoryScan, blame: &mut Blame) {
    blame.faults.clone_from(&story.json.nonstandard);
}
