//! `story/unreachable-scene`

use crate::fault::Fault;
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Warning,
    summary: "Nothing leads to a scene from the start.",
    reason: "No player will read it. Usually an action is missing, or names the wrong tag.",
    example: r#"[{"tag": 0, "title": "Home", "description": "", "gameOver": true,
  "actions": []},
 {"tag": 1, "title": "Attic", "description": "", "gameOver": true,
  "actions": []}]
"#,
    mended: r#"[{"tag": 0, "title": "Home", "description": "", "gameOver": false,
  "actions": [{"prompt": "Climb", "result": 1}]},
 {"tag": 1, "title": "Attic", "description": "", "gameOver": true,
  "actions": []}]
"#,
    code: Code::Story(check),
};

fn check(story: &ParsedStory, story_faults: &mut StoryFaults) {
    let (scenes, Some(reached)) = (story.scenes(), story.reached()) else { return };
    if !reached.ones().all(|scene| scenes[scene].has_clear_links()) {
        return;
    }
    for scene in reached.zeroes() {
        story_faults.add(&[scene], || {
            Fault::new(format!("nothing leads to {} from the start", scenes[scene].name()))
                .at(scenes[scene].at(), "")
                .with_help("add an action with this tag as its `result`")
        });
    }
}
