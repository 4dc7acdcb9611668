//! `story/unreachable-scene`

use std::collections::VecDeque;

use crate::fault::Fault;
use crate::json::Spanned;
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::story::logic::proof::Proof;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};
use crate::text::quoted;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Warning,
    summary: "Nothing leads to a scene from the start.",
    reason: "No player will read it. Usually an action is missing, names the wrong tag, or has a \
             condition that is never true.",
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
    let whole_proof = story.whole_proof();
    let is_clear =
        |scene: usize| scenes[scene].has_clear_links() && scenes[scene].unread_code.is_none();
    if whole_proof.is_none() && !reached.ones().all(is_clear) {
        return;
    }
    for scene in reached.zeroes() {
        story_faults.add(&[scene], || {
            Fault::new(format!("nothing leads to {} from the start", scenes[scene].name()))
                .at(scenes[scene].at(), "")
                .with_help("add an action with this tag as its `result`")
        });
    }
    let Some(proof) = whole_proof else { return };
    for (scene, blocker) in blockers(story, proof).into_iter().enumerate() {
        let Some((from, condition)) = blocker else { continue };
        story_faults.add(&[scene], || {
            let fault = Fault::new(match condition {
                Some(condition) => format!(
                    "no reader can get to {}: {} is never true in {}",
                    scenes[scene].name(),
                    quoted(&condition.value),
                    scenes[from].name()
                ),
                None => format!(
                    "no reader can get to {}: {} always leads somewhere else first",
                    scenes[scene].name(),
                    scenes[from].name()
                ),
            });
            let obstacle = condition.map_or(scenes[from].at(), |condition| condition.at.clone());
            fault
                .at(scenes[scene].at(), "")
                .at(obstacle, "this is in the way")
                .with_help("change the condition, or what is set on the way to it")
        });
    }
}

/// The last scene that a reader gets to on some way, and the condition that is closed there.
type Blocker<'a> = (usize, Option<&'a Spanned<String>>);

/// Returns what is in the way of each scene that links lead to, but no state has.
fn blockers<'a>(story: &'a ParsedStory, proof: &Proof) -> Vec<Option<Blocker<'a>>> {
    let mut waiting = VecDeque::new();
    for from in proof.scenes.ones() {
        let scene = &story.scenes()[from];
        let node = &story.plot.nodes[from];
        for (action, choice) in scene.actions.iter().flatten().zip(&node.choices) {
            for to in choice.scene.into_iter().chain(choice.fail.flatten()) {
                if !proof.scenes[to] {
                    waiting.push_back((to, (from, action.condition.as_ref())));
                }
            }
        }
        for (written, jump) in scene.jumps.iter().zip(&node.jumps) {
            waiting.extend(jump.scene.map(|to| (to, (from, written.condition.as_ref()))));
        }
    }
    let mut blockers = vec![None; story.scenes().len()];
    while let Some((scene, blocker)) = waiting.pop_front() {
        if !proof.scenes[scene] && blockers[scene].is_none() {
            blockers[scene] = Some(blocker);
            waiting.extend(story.links.targets(scene).map(|next| (next, blocker)));
        }
    }
    blockers
}
