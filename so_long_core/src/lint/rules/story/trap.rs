//! `story/trap`

use std::collections::HashSet;

use fixedbitset::FixedBitSet;

use crate::fault::Fault;
use crate::json::Spanned;
use crate::lint::table::entry::{Code, Entry};
use crate::lint::table::level::Level;
use crate::story::logic::proof::Proof;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};
use crate::text::{count, quoted};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "The player can get to a scene, but from there to no ending.",
    reason: "The player would be stuck, or walk in circles for ever. The message has the fewest \
             inputs that lead there, and the values. Scenes that lead to each other are reported \
             together.",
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
    story_faults.malformed.clone_from(&story_faults.scenes);
    let Some(proof) = &story.proof else { return };
    let is_way_out = |state| story.may_be_way_out(proof, state, &story_faults.malformed);
    let may_end = proof.states.leading_to(is_way_out, false);
    let scenes = story.scenes().len();
    let nearest = proof.sure.nearest(&proof.states, scenes, |state| !may_end[state]);
    let mut trapped = FixedBitSet::with_capacity(scenes);
    trapped.extend((0..scenes).filter(|&scene| nearest[scene].is_some()));
    for group in story.links.groups(&trapped) {
        let states = group.iter().filter_map(|&scene| nearest[scene]);
        if let Some(state) = states.min_by_key(|&state| (proof.sure.inputs(state), state)) {
            story_faults.add(&group, || describe(story, proof, &group, state));
        }
    }
}

/// Tells of a group of scenes that are traps, and of the way to its nearest `state`.
fn describe(story: &ParsedStory, proof: &Proof, group: &[usize], state: usize) -> Fault {
    let scenes = story.scenes();
    let route = proof.sure.back_from(state, &story.plot, &proof.states);
    let mut moves = Vec::from_iter(route.map(|(_, step)| step));
    moves.reverse();
    let choices = moves.iter().filter(|step| step.pick.is_some()).count();
    let mut help = String::new();
    if choices > 0 {
        help = format!("to get there, type {}; ", story.tell_inputs(&moves));
    }
    if !story.plot.has_state() {
        let others = match group.len() - 1 {
            0 => String::new(),
            others => format!(" or {}", count(others, "other scene")),
        };
        return Fault::new(format!(
            "no ending can be reached from {}{others}",
            scenes[group[0]].name()
        ))
        .at_each(group.iter().map(|&scene| scenes[scene].at()))
        .with_help(help + "add an action that leads out, or an ending");
    }
    let when = match choices {
        0 => "from the very start, no ending can be reached".into(),
        _ => format!("after {}, no ending can be reached any more", count(choices, "choice")),
    };
    let scene = &scenes[proof.states.scene(state)];
    let values = story.tell_values(proof, &moves);
    let mut fault = Fault::new(format!("{when}: the reader is in {}, with {values}", scene.name()))
        .at(scene.at(), "the reader is here");
    if let Some((from, pick)) = moves.iter().rev().find_map(|step| Some((step.from, step.pick?)))
        && let Some(actions) = &scenes[from].actions
    {
        fault = fault.at(actions[pick.action].at(), "there is no way back after this choice");
    }
    let closed = closed_ways_out(story, proof, state);
    for condition in &closed {
        fault = fault.at(condition.at.clone(), "never true from then on");
    }
    help += &match closed.first() {
        Some(first) => format!(
            "give the reader a way to make {} true, or another ending",
            quoted(&first.value)
        ),
        None => "add an action that leads out, or an ending".into(),
    };
    fault.with_help(help)
}

/// Returns the first few conditions that keep a trapped reader from other scenes.
fn closed_ways_out<'a>(
    story: &'a ParsedStory,
    proof: &Proof,
    start: usize,
) -> Vec<&'a Spanned<String>> {
    const MOST_CONDITIONS: usize = 3;
    let mut seen = HashSet::from([start]);
    let mut waiting = vec![start];
    let mut inside = FixedBitSet::with_capacity(story.scenes().len());
    while let Some(state) = waiting.pop() {
        inside.insert(proof.states.scene(state));
        let targets = proof.states.edges(state).iter().map(|edge| edge.target());
        waiting.extend(targets.filter(|&target| seen.insert(target)));
    }
    let mut closed = Vec::new();
    for index in inside.ones() {
        let actions = story.scenes()[index].actions.iter().flatten();
        for (action, choice) in actions.zip(&story.plot.nodes[index].choices) {
            if let Some(condition) = &action.condition
                && let Some(target) = choice.scene.filter(|&target| !inside[target])
            {
                closed.push((story.scenes()[target].is_ending != Some(true), condition));
            }
        }
    }
    // The way to an ending says the most.
    closed.sort_by_key(|(is_no_ending, _)| *is_no_ending);
    closed.into_iter().take(MOST_CONDITIONS).map(|(_, condition)| condition).collect()
}
