//! `adventure/misspelt-key`

use crate::adventure::reading::written::WrittenPack;
use crate::fault::Faults;
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "A key is one slip away from a known key that its object lacks.",
    reason: "The player would never see its text. A slip is the same as for `story/misspelt-key`.",
    example: r#"[{"name": "Glade", "description": "", "blurp": "Tall grass.", "landmarks": []}]
"#,
    mended: r#"[{"name": "Glade", "description": "", "blurb": "Tall grass.", "landmarks": []}]
"#,
    code: Code::Pack(check),
};

fn check(pack: &WrittenPack, faults: &mut Faults) {
    faults.clone_from(&pack.json.misspelt_keys);
}
