//! `adventure/syntax`

use crate::adventure::reading::written::WrittenPack;
use crate::fault::Faults;
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "A file of the pack is not JSON, is over 32 MiB, or is nested deeper than 64.",
    reason: "Nothing else can be checked until the text can be read.",
    example: r#"[{"name": "Glade" "description": ""}]
"#,
    mended: r#"[{"name": "Glade", "description": "", "landmarks": []}]
"#,
    code: Code::Pack(check),
};

fn check(pack: &WrittenPack, faults: &mut Faults) {
    faults.clone_from(&pack.json.syntax);
}
