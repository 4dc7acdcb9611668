//! Builds the scenes of a story from what happens in its passages.

mod description;
mod endings;
mod json;
mod links;
mod scene;
mod ways;

use std::collections::{HashMap, HashSet};

use super::Error;
use super::code::Term;
use super::logic::cast::{Cast, Warnings};
use super::logic::formula::Formula;
use super::logic::unfold::{UnfoldedStory, too_large};
use super::logic::variables::{Record, Variables};
use super::markup::pieces::Target;
use super::read::Source;
use crate::json::MAX_BYTES;
use crate::story::logic::variables::FALSE;
use crate::story::reading::parsed::ParsedStory;
use crate::story::save::to_json;
use ways::Ways;

/// A story's file, and how many of its conditions are `maybe`.
pub(super) struct Built {
    pub(super) json: String,
    pub(super) maybes: usize,
}

/// What the scenes share while they are built.
struct Builder<'a> {
    cast: &'a Cast<'a>,
    story: &'a UnfoldedStory,
    variables: &'a Variables<'a>,
    ways: Ways<'a>,
    warnings: &'a mut Warnings,
    /// The name of each scene's passage, as a value.
    names: Vec<Formula>,
    /// The scenes that are no passage of their own. They follow the others.
    extra: Vec<json::Scene>,
    /// The tags of the passages that links name, and that do not exist.
    missing: HashMap<String, usize>,
    /// The tags from this one on are free.
    next_tag: usize,
    /// Whether some link that undoes can lead to more than one scene.
    keeps_undo_target: bool,
    /// The conditions that are `maybe`, by their places.
    maybes: HashSet<super::logic::events::Place>,
    bytes_left: usize,
}

pub(super) fn build<'a>(
    source: &Source,
    cast: &'a Cast<'a>,
    story: &'a UnfoldedStory,
    variables: &'a Variables<'a>,
    warnings: &'a mut Warnings,
) -> Result<Built, Error> {
    let first_values =
        story.first_values.iter().map(|assignment| (assignment.name.as_str(), &assignment.value));
    let ways = Ways::new(cast, variables, &story.scenes, first_values)?;
    let is_ending = endings::find(cast, &story.scenes, &ways, warnings);
    let mut builder = Builder {
        cast,
        story,
        variables,
        keeps_undo_target: ways.undo_targets.values().any(|targets| targets.len() > 1),
        ways,
        warnings,
        names: story
            .scenes
            .iter()
            .map(|scene| variables.text(&cast.passages[scene.passage].name))
            .collect(),
        extra: Vec::new(),
        missing: HashMap::new(),
        next_tag: story.scenes.len(),
        maybes: HashSet::new(),
        bytes_left: MAX_BYTES,
    };
    builder.forget_previous_if_plain();
    let mut scenes = Vec::new();
    for (tag, &is_ending) in is_ending.iter().enumerate() {
        scenes.push(builder.scene(tag, is_ending)?);
    }
    scenes.append(&mut builder.extra);
    scenes[0].story_title.clone_from(&source.title);
    scenes[0].story_id.clone_from(&source.id);
    scenes[0].variables =
        variables.first_values().into_iter().map(|(name, value)| (name, to_json(value))).collect();
    drop_needless_actions(&mut scenes)?;
    Ok(Built { json: to_text(&scenes)?, maybes: builder.maybes.len() })
}

impl Builder<'_> {
    /// A link back from a scene with only one way in needs no variable.
    fn forget_previous_if_plain(&mut self) {
        for (tag, scene) in self.story.scenes.iter().enumerate() {
            for event in &scene.events {
                let mut uses = 0;
                for term in event.terms() {
                    term.walk(&mut |term| uses += usize::from(*term == Term::Previous));
                }
                let is_target = matches!(event.target(), Some(Target::Passage(code)) if code.term == Term::Previous);
                if uses > usize::from(is_target && tag != 0 && self.ways.sources[tag].len() <= 1) {
                    return;
                }
            }
        }
        self.variables.records.borrow_mut().remove(&Record::Previous);
    }

    fn new_tag(&mut self) -> usize {
        self.next_tag += 1;
        self.next_tag - 1
    }

    fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or_else(too_large)?;
        Ok(())
    }
}

/// One link of a footer, or with a computed target, becomes many actions. Those that are never open
/// are no fault of the author's if another one is, so they are left out.
fn drop_needless_actions(scenes: &mut [json::Scene]) -> Result<(), Error> {
    let mut seen = HashSet::new();
    let mut conditional =
        scenes.iter().flat_map(|scene| &scene.actions).filter(|action| action.condition.is_some());
    if conditional.all(|action| seen.insert(action.origin)) {
        return Ok(());
    }
    let story = ParsedStory::new(Some(&to_text(scenes)?.as_str().into()));
    let Some(proof) = story.whole_proof() else { return Ok(()) };
    let mut used = HashSet::new();
    for (scene, openness) in scenes.iter().zip(&proof.openness) {
        let open = scene.actions.iter().zip(openness).filter(|(_, openness)| **openness != FALSE);
        used.extend(open.map(|(action, _)| action.origin));
    }
    for index in proof.scenes.ones() {
        let mut openness = proof.openness[index].iter();
        let is_closed = |action: &json::Action, openness: Option<&i32>| {
            openness == Some(&FALSE)
                && action.condition.is_some()
                && action.result < story.scenes().len()
        };
        let mut kept = scenes[index].actions.clone();
        // Of a link that is never open anywhere, one action stays, for the linter to name.
        kept.retain(|action| !is_closed(action, openness.next()) || used.insert(action.origin));
        if !kept.is_empty() {
            scenes[index].actions = kept;
        }
    }
    Ok(())
}

fn to_text(scenes: &[json::Scene]) -> Result<String, Error> {
    let text = serde_json::to_string_pretty(scenes).map_err(Error::malformed)? + "\n";
    if text.len() > MAX_BYTES { Err(too_large()) } else { Ok(text) }
}
