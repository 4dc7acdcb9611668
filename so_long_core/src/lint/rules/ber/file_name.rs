//! `ber/file-name`

use std::path::Path;

use crate::fault::{Fault, Faults};
use crate::lint::table::entry::{Check, Code, Entry, MapRule, Streaming};
use crate::lint::table::level::Level;
use crate::text::quoted;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "The name does not end in lowercase `.ber`, or is only `.ber`.",
    reason: "A so_long program must refuse any other name, so it would never load this map.",
    example: "level.txt\nlevel.BER\nlevel.ber.bak\n.ber\n",
    mended: "level.ber\n",
    code: Code::Map(MapRule {
        check: Check::Name(check),
        fix: None,
        streaming: Streaming::Vouches,
    }),
};

fn check(path: &Path, faults: &mut Faults) {
    let name = path.file_name().unwrap_or_default();
    if let [_, .., b'.', b'b', b'e', b'r'] = name.as_encoded_bytes() {
        return;
    }
    let name = name.to_string_lossy();
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let conversion = match extension.to_str() {
        Some("twee" | "tw" | "html" | "htm") => Some(("a Twine story", "NAME.story.json")),
        Some("tmx" | "tmj") => Some(("a Tiled map", "NAME.ber")),
        _ => None,
    };
    if let Some((what, result)) = conversion {
        let fault =
            Fault::new(format!("{} is named as {what}, which `lint` does not read", quoted(&name)));
        return faults.add_fatal(
            fault.with_help(format!("convert it first: `so_long convert FILE -o {result}`")),
        );
    }
    let (problem, help) = if name == ".ber" {
        ("is only an extension", "put a name before `.ber`")
    } else if name.to_lowercase().ends_with(".ber") {
        ("has capitals in its extension", "rename the file to end in lowercase `.ber`")
    } else {
        ("does not end in `.ber`", "rename the file")
    };
    faults.add(|| Fault::new(format!("the name {} {problem}", quoted(&name))).with_help(help));
}
