//! `story/dead-end`

use crate::fault::Fault;
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "A scene has no actions and is not an ending.",
    reason: "The player could neither go on nor finish.",
    example: r#"[{"tag": 0, "title": "Gate", "description": "", "gameOver": false,
  "actions": []}]
"#,
    mended: r#"[{"tag": 0, "title": "Gate", "description": "", "gameOver": true,
  "actions": []}]
"#,
    code: Code::Story(check),
};

fn check(story: &ParsedStory, story_faults: &mut StoryFaults) {
    for (index, scene) in story.scenes().iter().enumerate() {
        if scene.is_ending == Some(false)
            && scene.actions.as_ref().is_some_and(Vec::is_empty)
            && scene.jumps.is_empty()
            && scene.unread_code.is_none()
        {
            story_faults.add(&[index], || {
                Fault::new(format!("{} has no actions, and is not an ending", scene.name()))
                    .at(scene.at(), "")
                    .with_help("add an action, or set `gameOver` to `true`")
            });
        }
    }
}
