//! `adventure/too-few-landmarks`

use crate::adventure::reading::supply::Supply;
use crate::fault::{Fault, Faults};
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::text::count;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "No world within the limits has enough landmarks.",
    reason: "Each quest sits on a landmark, and its item is found by searching `item-countdown` \
             others.",
    example: r#"4 landmarks, with quests-to-win = 1 and item-countdown = 4
"#,
    mended: r#"5 landmarks, with quests-to-win = 1 and item-countdown = 4
"#,
    code: Code::World(check),
};

fn check(supply: &Supply, faults: &mut Faults) {
    let Some(landmarks) = &supply.landmarks else { return };
    let needed = landmarks.needed;
    let countdown = landmarks.to_search;
    if landmarks.available < needed {
        let most = count(landmarks.available, "landmark");
        let message = format!(
            "a world can have at most {most}, and needs {needed}: one for each quest, and {countdown} to search"
        );
        faults.add(|| {
            Fault::new(message)
                .with_help("add landmarks, or lower `item-countdown` or `quests-to-win`")
        });
    } else if landmarks.at_end_of_path == 0 {
        faults.add(|| {
            Fault::new("no location that can end the path has a landmark for the first quest")
                .with_help("add landmarks to the later locations")
        });
    }
}
