//! `adventure/nonstandard-json`

use crate::adventure::reading::written::WrittenPack;
use crate::fault::Faults;
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Warning,
    summary: "A file has comments, trailing commas or a byte-order mark, or is UTF-16.",
    reason: "This program reads them, but most JSON readers refuse the file.",
    example: r#"[{"name": "Glade", "description": "", "landmarks": [],},]
"#,
    mended: r#"[{"name": "Glade", "description": "", "landmarks": []}]
"#,
    code: Code::Pack(check),
};

fn check(pack: &WrittenPack, faults: &mut Faults) {
    faults.clone_from(&pack.json.nonstandard);
}
