//! `adventure/too-few-locations`

use crate::adventure::reading::supply::Supply;
use crate::fault::{Fault, Faults};
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::text::count;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "The pack has too few locations for a world.",
    reason: "The path with no wrong turn takes `depth-limit` steps, so it needs one location more \
             than that.",
    example: r#"4 locations, with depth-limit = 4
"#,
    mended: r#"5 locations, with depth-limit = 4
"#,
    code: Code::World(check),
};

fn check(supply: &Supply, faults: &mut Faults) {
    let &Supply { locations, depth, .. } = supply;
    if depth >= locations {
        let has = count(locations, "location");
        let path = count(depth, "step");
        faults.add(|| {
            Fault::new(format!(
                "the pack has {has}, and a path of {path} needs {}",
                depth as u64 + 1
            ))
            .with_help("add locations, or lower `depth-limit`")
        });
    }
}
