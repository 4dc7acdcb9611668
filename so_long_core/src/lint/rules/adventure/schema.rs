//! `adventure/schema`

use crate::adventure::reading::written::WrittenPack;
use crate::fault::Faults;
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "A file or a field is missing, a field is mistyped, or a name or alias is empty.",
    reason: "The game needs all three files, and each field, to build a world.",
    example: r#"[{"name": "Glade", "description": "", "landmarks": "oak"}]
"#,
    mended: r#"[{"name": "Glade", "description": "", "landmarks": ["oak"]}]
"#,
    code: Code::Pack(check),
};

fn check(pack: &WrittenPack, faults: &mut Faults) {
    faults.clone_from(&pack.json.schema);
}
