//! `story/trap`

use crate::fault::Fault;
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};
use crate::text::count;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "The player can get to a scene, but from there to no ending.",
    reason: "The player would walk in circles for ever. Scenes that lead to each other are \
             reported together.",
    example: r#"[{"tag": 0, "title": "Fog", "description": "", "gameOver": false,
  "actions": [{"prompt": "Walk on", "result": 0}]}]
"#,
    mended: r#"[{"tag": 0, "title": "Fog", "description": "", "gameOver": false,
  "actions": [{"prompt": "Walk on", "result": 0}, {"prompt": "Turn back", "result": 1}]},
 {"tag": 1, "title": "Home", "description": "", "gameOver": true, "actions": []}]
"#,
    code: Code::Story(check),
};

fn check(story: &ParsedStory, story_faults: &mut StoryFaults) {
    let (scenes, Some(mut trapped)) = (story.scenes(), story.reached()) else { return };
    // A scene with another fault is not reported here, since it may lead to an ending once it is
    // mended.
    let ways_out = (0..scenes.len())
        .filter(|&scene| scenes[scene].is_ending == Some(true) || story_faults.scenes[scene]);
    trapped.difference_with(&story.links.leading_to(ways_out));
    for group in story.links.groups(&trapped) {
        story_faults.add(&group, || {
            let others = match group.len() - 1 {
                0 => String::new(),
                others => format!(" or {}", count(others, "other scene")),
            };
            Fault::new(format!("no ending can be reached from {}{others}", scenes[group[0]].name()))
                .at_each(group.iter().map(|&scene| scenes[scene].at()))
                .with_help("add an action that leads out, or an ending")
        });
    }
}
