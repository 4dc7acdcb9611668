//! The shortest way to each ending.

use std::collections::HashMap;

use super::Story;
use super::logic::plot::Move;
use super::reading::parsed::ParsedStory;

/// What to type to reach one ending.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walkthrough {
    tag: u64,
    title: String,
    inputs: Vec<String>,
    is_proved: bool,
}

impl Walkthrough {
    /// The ending's tag.
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// The ending's title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The lines for [`Game::input`](super::Game::input).
    pub fn inputs(&self) -> &[String] {
        &self.inputs
    }

    /// Whether the inputs rest on no `maybe`. A proved way is preferred to a shorter one that does.
    pub fn is_proved(&self) -> bool {
        self.is_proved
    }
}

/// The shortest ways to the endings, as a tree. It is all that a story keeps of its proof.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Endings {
    /// Each move, with the index of the move before it.
    moves: Vec<(Move, Option<usize>)>,
    /// Each ending's scene, with the index of the last move to it, in the order of the tags.
    scenes: Vec<(usize, Option<usize>)>,
}

impl Endings {
    pub(super) fn new(story: &ParsedStory) -> Self {
        let mut endings = Self::default();
        let Some(proof) = &story.proof else { return endings };
        let scenes = story.scenes();
        let mut is_wanted =
            Vec::from_iter(scenes.iter().map(|scene| scene.is_ending == Some(true)));
        for routes in [&proof.sure].into_iter().chain(&proof.hopeful) {
            let nearest = routes
                .nearest(&proof.states, scenes.len(), |state| is_wanted[proof.states.scene(state)]);
            let mut move_to_state = HashMap::new();
            for state in nearest.into_iter().flatten() {
                let first_new = endings.moves.len();
                let mut joins_at = None;
                for (reached, step) in routes.back_from(state, &story.plot, &proof.states) {
                    if let Some(&known) = move_to_state.get(&reached) {
                        joins_at = Some(known);
                        break;
                    }
                    move_to_state.insert(reached, endings.moves.len());
                    endings.moves.push((step, Some(endings.moves.len() + 1)));
                }
                if let Some((_, before)) = endings.moves[first_new..].last_mut() {
                    *before = joins_at;
                }
                let scene = proof.states.scene(state);
                endings.scenes.push((scene, move_to_state.get(&state).copied()));
                is_wanted[scene] = false;
            }
        }
        endings.scenes.sort_by_key(|&(scene, _)| scenes[scene].tag.as_ref().map(|tag| tag.value));
        endings
    }

    pub(super) fn walkthroughs(
        &self,
        story: &Story,
        only: Option<u64>,
    ) -> impl Iterator<Item = Walkthrough> {
        let wanted = self
            .scenes
            .iter()
            .filter(move |(scene, _)| only.is_none_or(|tag| tag == story.scenes[*scene].tag));
        wanted.map(|&(scene, last)| self.walkthrough(story, scene, last))
    }

    fn walkthrough(&self, story: &Story, ending: usize, last: Option<usize>) -> Walkthrough {
        let backwards = std::iter::successors(last, |&index| self.moves[index].1);
        let mut moves = Vec::from_iter(backwards.map(|index| self.moves[index].0));
        moves.reverse();
        let mut words = story.plot.variables.first.clone();
        let mut stack = Vec::new();
        story.plot.enter(story.start, &mut words, &mut stack);
        let mut inputs = Vec::new();
        for &step in &moves {
            story.plot.follow(step, &mut words, &mut stack);
            let Some(pick) = step.pick else { continue };
            inputs.push(pick.number.to_string());
            if let Some(password) = &story.scenes[step.from].actions[pick.action].password {
                let wrong = if password.accepts("wrong") { "mistaken" } else { "wrong" };
                inputs.push(
                    if pick.answer == Some(true) { password.value.trim() } else { wrong }
                        .to_owned(),
                );
            }
        }
        let scene = &story.scenes[ending];
        Walkthrough {
            tag: scene.tag,
            title: story.plot.variables.fill(&scene.title, &words),
            inputs,
            is_proved: moves.iter().all(|step| step.is_sure),
        }
    }
}
