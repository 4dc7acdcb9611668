//! `adventure/missing-image`

use crate::adventure::reading::written::{FILE_NAMES, PackEntry, Subject, WrittenPack};
use crate::fault::{Fault, Faults};
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::text::quoted;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Warning,
    summary: "The pack has pictures, but this one is missing or cannot be decoded.",
    reason: "The game shows a stand-in. Pictures are `images/locations/<name>.jpg` and \
             `images/itemTargets/<alias>.jpg`.",
    example: r#"a location named Old_Mill, without images/locations/Old_Mill.jpg
"#,
    mended: r#"a location named Old_Mill, with images/locations/Old_Mill.jpg
"#,
    code: Code::Pack(check),
};

fn check(pack: &WrittenPack, faults: &mut Faults) {
    if pack.files.pictures.is_empty() {
        return;
    }
    let locations = PackEntry::keys(pack.locations.as_deref())
        .map(|key| (key, FILE_NAMES[0], Subject::Location(key.value.clone())));
    let targets = PackEntry::keys(pack.targets.as_deref())
        .map(|key| (key, FILE_NAMES[2], Subject::Target(key.value.clone())));
    for (key, file, subject) in locations.chain(targets) {
        if pack.files.broken_pictures.contains(&subject.key()) {
            faults.add(|| {
                Fault::new(format!("the picture of {} cannot be decoded", quoted(&key.value)))
                    .in_file(Some(file), Some(key.at.clone()), "")
                    .with_help("save it again, as a JPEG or a PNG of up to 64 MiB")
            });
        } else if !pack.files.pictures.contains(&subject.key()) {
            faults.add(|| {
                let (folder, stem) = subject.place();
                let help = if stem.contains(['/', '\\']) {
                    "a name with a slash can have no picture; rename it".to_owned()
                } else {
                    format!("add {} to `images/{folder}`", quoted(&format!("{stem}.jpg")))
                };
                Fault::new(format!("{} has no picture", quoted(stem)))
                    .in_file(Some(file), Some(key.at.clone()), "")
                    .with_help(help)
            });
        }
    }
}
