//! `story/dangling-result`

use crate::fault::Fault;
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "A `result` or `fail` names no scene.",
    reason: "The game would stop when the player chooses this action.",
    example: r#"[{"tag": 0, "title": "Gate", "description": "", "gameOver": false,
  "actions": [{"prompt": "Enter", "result": 7}]}]
"#,
    mended: r#"[{"tag": 0, "title": "Gate", "description": "", "gameOver": false,
  "actions": [{"prompt": "Enter", "result": 1}]},
 {"tag": 1, "title": "Home", "description": "", "gameOver": true, "actions": []}]
"#,
    code: Code::Story(check),
};

fn check(story: &ParsedStory, story_faults: &mut StoryFaults) {
    if !story.has_every_tag() {
        return;
    }
    for (index, scene) in story.scenes().iter().enumerate() {
        for tag in scene.targets().flatten().filter(|tag| story.links.scene(tag.value).is_none()) {
            story_faults.add(&[index], || {
                Fault::new(format!("no scene has tag {}", tag.value))
                    .at(tag.at.clone(), "")
                    .with_help("correct the number, or add that scene")
            });
        }
    }
}
