//! `adventure/unknown-key`

use crate::adventure::reading::written::WrittenPack;
use crate::fault::Faults;
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Warning,
    summary: "A location, an item or a target has a key that the game ignores.",
    reason: "The player never sees what it holds. If it is a note for yourself, turn this rule off.",
    example: r#"[{"name": "Glade", "description": "", "summary": "Tall grass.", "landmarks": []}]
"#,
    mended: r#"[{"name": "Glade", "description": "", "blurb": "Tall grass.", "landmarks": []}]
"#,
    code: Code::Pack(check),
};

fn check(pack: &WrittenPack, faults: &mut Faults) {
    faults.clone_from(&pack.json.unknown_keys);
}
