//! `story/duplicate-tag`

use crate::fault::Fault;
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "Two scenes have the same tag.",
    reason: "An action or a save that names the tag could mean either scene.",
    example: r#"[{"tag": 0, "title": "Home", "description": "", "gameOver": true,
  "actions": []},
 {"tag": 0, "title": "Away", "description": "", "gameOver": true,
  "actions": []}]
"#,
    mended: r#"[{"tag": 0, "title": "Home", "description": "", "gameOver": false,
  "actions": [{"prompt": "Leave", "result": 1}]},
 {"tag": 1, "title": "Away", "description": "", "gameOver": true,
  "actions": []}]
"#,
    code: Code::Story(check),
};

fn check(story: &ParsedStory, story_faults: &mut StoryFaults) {
    for (index, scene) in story.scenes().iter().enumerate() {
        if let Some(tag) = &scene.tag
            && let Some(first) = story.links.scene(tag.value).filter(|&first| first != index)
        {
            story_faults.add(&[index], || {
                Fault::new(format!("tag {} is used twice", tag.value))
                    .at(scene.at(), "again here")
                    .at(story.scenes()[first].at(), "first here")
                    .with_help("give each scene a tag of its own")
            });
        }
    }
}
