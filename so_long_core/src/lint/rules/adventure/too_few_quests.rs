//! `adventure/too-few-quests`

use crate::adventure::reading::supply::Supply;
use crate::fault::{Fault, Faults};
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::text::count;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "The pack has fewer quests than it takes to win.",
    reason: "A quest is an item with its target, and no world uses one twice.",
    example: r#"2 item targets, with quests-to-win = 3
"#,
    mended: r#"2 item targets, with quests-to-win = 2
"#,
    code: Code::World(check),
};

fn check(supply: &Supply, faults: &mut Faults) {
    let &Supply { quests, quests_to_win, .. } = supply;
    if quests < quests_to_win {
        faults.add(|| {
            Fault::new(format!(
                "the pack has {}, and it takes {quests_to_win} to win",
                count(quests, "quest")
            ))
            .with_help("add items with their targets, or lower `quests-to-win`")
        });
    }
}
