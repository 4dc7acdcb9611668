//! `adventure/duplicate-name`

use std::collections::HashMap;

use crate::adventure::reading::written::{FILE_NAMES, PackEntry, WrittenPack};
use crate::fault::{Fault, Faults};
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::text::quoted;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "Two locations share a name, or two items or two targets an alias.",
    reason: "Names and aliases tie the files and the pictures together, so each must mean one \
             thing.",
    example: r#"[{"name": "Glade", "description": "", "landmarks": []},
 {"name": "Glade", "description": "", "landmarks": []}]
"#,
    mended: r#"[{"name": "Glade", "description": "", "landmarks": []},
 {"name": "Far_Glade", "description": "", "landmarks": []}]
"#,
    code: Code::Pack(check),
};

fn check(pack: &WrittenPack, faults: &mut Faults) {
    let [locations, items, targets] = FILE_NAMES;
    report(pack.locations.as_deref(), locations, "two locations are named", faults);
    report(pack.items.as_deref(), items, "two items have the alias", faults);
    report(pack.targets.as_deref(), targets, "two item targets have the alias", faults);
}

fn report<T>(
    entries: Option<&[PackEntry<T>]>,
    file: &'static str,
    message: &str,
    faults: &mut Faults,
) {
    let mut firsts = HashMap::new();
    for key in PackEntry::keys(entries) {
        let first = *firsts.entry(&key.value).or_insert(&key.at);
        if *first != key.at {
            faults.add(|| {
                Fault::new(format!("{message} {}", quoted(&key.value)))
                    .in_file(Some(file), Some(key.at.clone()), "again here")
                    .in_file(Some(file), Some(first.clone()), "first here")
                    .with_help("rename one of them")
            });
        }
    }
}
