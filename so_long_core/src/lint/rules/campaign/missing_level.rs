//! `campaign/missing-level`

use crate::fault::{Fault, Faults};
use crate::lint::table::entry::{Code, Entry, ListedLevel};
use crate::lint::table::level::Level;
use crate::text::quoted;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "A level of the campaign has no file, or the config excludes it.",
    reason: "The campaign cannot be played to its end, or one of its levels is never checked. The \
             example is a `so_long.toml` beside the one map `first.ber`.",
    example: "[campaign]\nlevels = [\"first.ber\", \"gone.ber\"]\n",
    mended: "[campaign]\nlevels = [\"first.ber\"]\n",
    code: Code::Campaign(check),
};

fn check(levels: &[ListedLevel], faults: &mut Faults) {
    for level in levels {
        let (problem, help) = if !level.exists {
            (
                "is missing",
                "correct its path, which starts in the folder of the config, or take it off the list",
            )
        } else if level.is_excluded {
            ("is excluded", "take it out of `exclude`, or off the list")
        } else {
            continue;
        };
        faults.add(|| {
            Fault::new(format!("the campaign's level {} {problem}", quoted(&level.name)))
                .at(level.span.clone(), "")
                .with_help(help)
        });
    }
}
