//! `story/not-proved`

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use crate::fault::Fault;
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::story::logic::proof::Proof;
use crate::story::logic::routes::Routes;
use crate::story::logic::variables::MAYBE;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};
use crate::story::reading::telling::listed;
use crate::text::{count, quoted};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Warning,
    summary: "An answer depends on a `maybe` or on `unreadCode`, or the search met its limit.",
    reason: "A fault is only reported if it is certain. This rule says where the story may have \
             one all the same. The search stops at 2,000,000 states, or sooner if they are large.",
    example: r#"[{"tag": 0, "title": "Gate", "description": "", "gameOver": false,
  "actions": [{"prompt": "Climb", "result": 1}, {"prompt": "Enter", "result": 1, "if": "maybe"}]},
 {"tag": 1, "title": "Home", "description": "", "gameOver": true, "actions": []}]
"#,
    mended: r#"[{"tag": 0, "title": "Gate", "description": "", "gameOver": false, "variables": {"key": true},
  "actions": [{"prompt": "Climb", "result": 1}, {"prompt": "Enter", "result": 1, "if": "key"}]},
 {"tag": 1, "title": "Home", "description": "", "gameOver": true, "actions": []}]
"#,
    code: Code::Story(check),
};

const MAYBE_HELP: &str = "replace `maybe` with a condition, or try this part yourself";

fn check(story: &ParsedStory, story_faults: &mut StoryFaults) {
    let Some(proof) = &story.proof else { return };
    if !proof.states.is_complete() {
        story_faults.add(&[], || past_the_limit(story, proof));
    }
    check_unread_code(story, proof, story_faults);
    if let Some(hopeful) = &proof.hopeful {
        check_ways_out(story, proof, hopeful, story_faults);
        check_ways_in(story, proof, hopeful, story_faults);
    }
}

fn past_the_limit(story: &ParsedStory, proof: &Proof) -> Fault {
    let help = match story.tell_widest_number(proof) {
        Some(range) => format!("{range}; give what changes it an `if` that keeps it small"),
        None => "too many values matter at once; let fewer conditions depend on them".into(),
    };
    Fault::new(format!(
        "it is not proved that every scene, and always an ending, can be reached: the search met its limit after {}",
        count(proof.states.len(), "state")
    ))
    .at(story.scenes()[proof.states.scene(0)].at(), "")
    .with_help(help)
}

fn check_unread_code(story: &ParsedStory, proof: &Proof, story_faults: &mut StoryFaults) {
    let mut unseen = Some(listed(proof.scenes.zeroes().map(|scene| story.title_of(scene))));
    let mut told = HashSet::new();
    for scene in proof.scenes.ones().map(|index| &story.scenes()[index]) {
        let Some(code) = &scene.unread_code else { continue };
        // Code in a header stands in every scene, and is told once.
        if !told.insert(&code.value) && scene.targets().next().is_some() {
            continue;
        }
        story_faults.add(&[], || {
            let help = match unseen.take() {
                Some(unseen) if !unseen.is_empty() => {
                    format!("unless such code leads there, no reader gets to {unseen}")
                }
                _ => "write what it does as actions, and remove `unreadCode`".into(),
            };
            Fault::new(format!(
                "it is not proved where {} leads: it has {}, which cannot be read",
                scene.name(),
                quoted(&code.value)
            ))
            .at(code.at.clone(), "")
            .with_help(help)
        });
    }
}

/// Reports the nearest state that may be a trap, and is not sure to be one.
fn check_ways_out(
    story: &ParsedStory,
    proof: &Proof,
    hopeful: &Routes,
    story_faults: &mut StoryFaults,
) {
    let states = &proof.states;
    let is_way_out = |state| story.may_be_way_out(proof, state, &story_faults.malformed);
    let surely_ends = states.leading_to(is_way_out, true);
    let may_end = states.leading_to(is_way_out, false);
    let is_in_doubt = |&state: &usize| {
        if may_end[state] {
            states.edges(state).iter().any(|edge| !edge.is_sure())
        } else {
            proof.sure.inputs(state).is_none()
        }
    };
    let Some(state) =
        surely_ends.zeroes().filter(is_in_doubt).min_by_key(|&state| hopeful.inputs(state))
    else {
        return;
    };
    let scene = &story.scenes()[states.scene(state)];
    story_faults.add(&[], || {
        let fault = if may_end[state] {
            Fault::new(format!("it is not proved that an ending can be reached from {}: that depends on a `maybe`", scene.name()))
        } else {
            Fault::new(format!("it is not proved that no reader gets stuck in {}: the way there depends on a `maybe`", scene.name()))
        };
        fault.at(scene.at(), "").with_help(MAYBE_HELP)
    });
}

/// Reports the scenes that only a `maybe` leads to, or else the actions that are never surely open.
fn check_ways_in(
    story: &ParsedStory,
    proof: &Proof,
    hopeful: &Routes,
    story_faults: &mut StoryFaults,
) {
    let scenes = story.scenes();
    let surely_reached = proof.sure.nearest(&proof.states, scenes.len(), |_| true);
    let doubtful =
        Vec::from_iter(proof.scenes.ones().filter(|&scene| surely_reached[scene].is_none()));
    let mut actions = Vec::new();
    for index in proof.scenes.ones() {
        for (action, &openness) in
            scenes[index].actions.iter().flatten().zip(&proof.openness[index])
        {
            if openness == MAYBE {
                actions.push(action);
            }
        }
    }
    let fault = if let Some(&first) = doubtful.first() {
        let titles = listed(doubtful.iter().map(|&scene| story.title_of(scene)));
        Fault::new(format!("it is not proved that a reader can get to {titles}: each way there depends on a `maybe`"))
            .at(scenes[first].at(), "")
            .at_each(first_maybe(story, proof, hopeful, first))
    } else if let Some(first) = actions.first().and_then(|action| action.condition.as_ref()) {
        let prompts =
            listed(BTreeSet::from_iter(actions.iter().map(|action| action.name())).into_iter());
        Fault::new(format!(
            "it is not proved that a reader can ever choose {prompts}: that depends on a `maybe`"
        ))
        .at(first.at.clone(), "")
    } else {
        return;
    };
    story_faults.add(&[], || fault.with_help(MAYBE_HELP));
}

/// Returns the first condition that is `maybe` on the shortest way to a scene.
fn first_maybe(
    story: &ParsedStory,
    proof: &Proof,
    hopeful: &Routes,
    scene: usize,
) -> Option<Range<usize>> {
    let state = hopeful.nearest(&proof.states, story.scenes().len(), |_| true)[scene]?;
    let moves = hopeful.back_from(state, &story.plot, &proof.states);
    let (_, step) = moves.filter(|(_, step)| !step.is_sure).last()?;
    let action = story.scenes()[step.from].actions.as_ref()?.get(step.pick?.action)?;
    Some(action.condition.as_ref()?.at.clone())
}
