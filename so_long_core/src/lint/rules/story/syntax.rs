//! `story/syntax`

use crate::lint::entry::{Code, Entry};
use crate::lint::level::Level;
use crate::lint::story_scan::{Blame, StoryScan};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "The file is not JSON, is over 32 MiB, or is nested deeper than 64.",
    reason: "Nothing else can be checked until the text can be read.",
    example: r#"[{"tag": 0 "title": "Home"}]
"#,
    code: Code::Story(check),
};

fn check(story: &StoryScan, blame: &mut Blame) {
    blame.faults.clone_from(&story.json.syntax);
}
