//! `story/never-open`

use crate::fault::Fault;
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::story::logic::variables::FALSE;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};
use crate::text::quoted;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Warning,
    summary: "The player can get to a scene, but the condition of one of its actions is never true.",
    reason: "No player will see the action. Usually a price is too high, or a variable is not set in \
             time.",
    example: r#"[{"tag": 0, "title": "Quay", "description": "", "gameOver": false, "variables": {"coins": 2},
  "actions": [{"prompt": "Swim", "result": 1}, {"prompt": "Pay", "result": 1, "if": "coins >= 3"}]},
 {"tag": 1, "title": "Home", "description": "", "gameOver": true, "actions": []}]
"#,
    mended: r#"[{"tag": 0, "title": "Quay", "description": "", "gameOver": false, "variables": {"coins": 2},
  "actions": [{"prompt": "Swim", "result": 1}, {"prompt": "Pay", "result": 1, "if": "coins >= 2"}]},
 {"tag": 1, "title": "Home", "description": "", "gameOver": true, "actions": []}]
"#,
    code: Code::Story(check),
};

fn check(story: &ParsedStory, story_faults: &mut StoryFaults) {
    let Some(proof) = story.whole_proof() else { return };
    for index in proof.scenes.ones() {
        let scene = &story.scenes()[index];
        let choices = scene.actions.iter().flatten().zip(&story.plot.nodes[index].choices);
        for ((action, choice), &openness) in choices.zip(&proof.openness[index]) {
            if let Some(written) = &action.condition
                && let Some(condition) = &choice.condition
                && choice.scene.is_some()
                && openness == FALSE
            {
                story_faults.add(&[index], || {
                    let mut help = story.tell_ranges(proof, index, condition);
                    if !scene.jumps.is_empty() || help.is_empty() {
                        help = "change the condition, or what is set on the way here".into();
                    }
                    Fault::new(format!(
                        "the action {} is never open: {} is never true in {}",
                        action.name(),
                        quoted(&written.value),
                        scene.name()
                    ))
                    .at(written.at.clone(), "")
                    .with_help(help)
                });
            }
        }
    }
}
