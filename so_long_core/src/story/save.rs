//! A reader's place, and the file that keeps it.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::hash::Hasher;
use std::num::ParseIntError;

use fixedbitset::FixedBitSet;
use fnv::FnvHasher;
use serde::{Deserialize, Serialize};

use super::logic::variables::{LARGEST, TRUE, Value};
use super::{Scene, Story};
use crate::text::{Document, quoted};

const FORMAT: &str = "so_long story save";
const VERSION: u64 = 1;

#[derive(Clone, Debug)]
pub(super) struct Place {
    pub(super) scene: usize,
    pub(super) words: Vec<i32>,
    visited: FixedBitSet,
}

impl Place {
    /// Returns the place before any scene has been entered.
    pub(super) fn first(story: &Story) -> Self {
        Self {
            scene: story.start,
            words: story.plot.variables.first.clone(),
            visited: FixedBitSet::with_capacity(story.scenes.len()),
        }
    }

    pub(super) fn enter(&mut self, story: &Story, scene: usize) {
        self.scene = scene;
        self.visited.insert(scene);
        story.plot.enter(scene, &mut self.words, &mut Vec::new());
    }

    fn mark_visited(&mut self, story: &Story, scene: usize) {
        self.visited.insert(scene);
        if let Some(slot) = story.plot.variables.visits.get(&scene) {
            slot.set(&mut self.words, TRUE);
        }
    }
}

/// What tells one story from another, through edits.
#[derive(Serialize, Deserialize)]
pub(crate) struct Identity {
    id: Option<String>,
    title: String,
    /// A hash of the descriptions and prompts, which outlasts a new title.
    words: String,
}

impl Identity {
    pub(crate) fn of(story: &Story) -> Self {
        let mut hasher = FnvHasher::default();
        for scene in &story.scenes {
            for text in scene.prompts().chain([scene.description()]) {
                hasher.write(text.as_bytes());
                hasher.write(&[0xFF]);
            }
        }
        Self {
            id: story.id.clone(),
            title: story.title().to_owned(),
            words: format!("{:016x}", hasher.finish()),
        }
    }

    fn is_same_story(&self, other: &Self) -> bool {
        match (&self.id, &other.id) {
            (Some(id), Some(other_id)) => id == other_id,
            _ => self.title == other.title || self.words == other.words,
        }
    }
}

/// A scene's `sceneId`, or else its tag.
#[derive(Serialize, Deserialize, PartialEq, Eq, Hash)]
#[serde(untagged)]
enum SceneName {
    Id(String),
    Tag(u64),
}

impl SceneName {
    fn of(scene: &Scene) -> Self {
        scene.id.clone().map_or(Self::Tag(scene.tag), Self::Id)
    }
}

#[derive(Serialize, Deserialize)]
struct Saved {
    format: String,
    version: u64,
    story: Identity,
    scene: SceneName,
    variables: BTreeMap<String, serde_json::Value>,
    visited: Vec<SceneName>,
}

/// Returns whether a file is the save of some story, so that another save may replace it.
pub fn is_save(document: &Document) -> bool {
    plain_tag(document).is_ok() || version_of(document).is_some()
}

pub(crate) fn to_json(value: Value) -> serde_json::Value {
    match value {
        Value::Truth(truth) => truth.into(),
        Value::Number(number) => number.into(),
        Value::Text(text) => text.into(),
    }
}

pub(super) fn write(story: &Story, place: &Place) -> String {
    let scene = &story.scenes[place.scene];
    if !story.plot.has_state() && scene.id.is_none() {
        return scene.tag.to_string();
    }
    let variables = &story.plot.variables;
    let mut values = BTreeMap::new();
    for (name, &variable) in &variables.declared {
        values.insert(name.clone(), to_json(variables.value(variable, &place.words)));
    }
    let saved = Saved {
        format: FORMAT.into(),
        version: VERSION,
        story: Identity::of(story),
        scene: SceneName::of(scene),
        variables: values,
        visited: place.visited.ones().map(|scene| SceneName::of(&story.scenes[scene])).collect(),
    };
    serde_json::to_string_pretty(&saved).unwrap_or_default() + "\n"
}

/// Reads a save. A variable that the story has gained since keeps its first value.
pub(super) fn read(story: &Story, document: &Document) -> Result<Place, LoadError> {
    let mut scenes = HashMap::new();
    for (index, scene) in story.scenes.iter().enumerate().rev() {
        scenes.insert(SceneName::Tag(scene.tag), index);
        scenes.insert(SceneName::of(scene), index);
    }
    let mut place = Place::first(story);
    let name = match version_of(document) {
        None => SceneName::Tag(plain_tag(document).map_err(LoadError::NotASave)?),
        Some(version) if version > VERSION => return Err(LoadError::LaterVersion(version)),
        Some(_) => {
            let saved: Saved =
                serde_json::from_slice(document.text()).map_err(|_| LoadError::Damaged)?;
            if !saved.story.is_same_story(&Identity::of(story)) {
                return Err(LoadError::OtherStory(saved.story.title));
            }
            restore_values(story, &saved, &mut place)?;
            for &scene in saved.visited.iter().filter_map(|name| scenes.get(name)) {
                place.mark_visited(story, scene);
            }
            saved.scene
        }
    };
    place.scene = match (scenes.get(&name), name) {
        (Some(&scene), _) => scene,
        (None, SceneName::Tag(tag)) => return Err(LoadError::NoScene(tag)),
        (None, SceneName::Id(id)) => return Err(LoadError::SceneGone(id)),
    };
    place.mark_visited(story, place.scene);
    Ok(place)
}

fn restore_values(story: &Story, saved: &Saved, place: &mut Place) -> Result<(), LoadError> {
    let variables = &story.plot.variables;
    for (name, variable) in &variables.declared {
        let value = match saved.variables.get(name) {
            None => continue,
            Some(serde_json::Value::Bool(truth)) => Some(Value::Truth(*truth)),
            Some(serde_json::Value::String(text)) => Some(Value::Text(text.clone())),
            Some(other) => other
                .as_i64()
                .filter(|number| number.unsigned_abs() <= LARGEST as u64)
                .map(|number| Value::Number(number as i32)),
        };
        let word = value
            .filter(|value| value.kind() == variable.kind)
            .and_then(|value| variables.find(&value));
        variable
            .slot
            .set(&mut place.words, word.ok_or_else(|| LoadError::OtherValue(name.clone()))?);
    }
    Ok(())
}

fn plain_tag(document: &Document) -> Result<u64, ParseIntError> {
    String::from_utf8_lossy(document.text()).trim().parse()
}

fn version_of(document: &Document) -> Option<u64> {
    #[derive(Deserialize)]
    struct Head {
        format: String,
        version: u64,
    }
    let head: Head = serde_json::from_slice(document.text()).ok()?;
    (head.format == FORMAT).then_some(head.version)
}

/// Why a story cannot go on from a save or a tag.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// The file holds neither a scene's tag nor a whole save.
    NotASave(ParseIntError),
    /// The story has no scene with this tag.
    NoScene(u64),
    /// The story no longer has the scene with this `sceneId`.
    SceneGone(String),
    /// The save is of the story with this title.
    OtherStory(String),
    /// The saved value of this variable is none that the story can give it now.
    OtherValue(String),
    /// A later release has written the save, in this version of the format.
    LaterVersion(u64),
    /// A part of the save is missing or mistyped.
    Damaged,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASave(_) => f.write_str("this is not a save, or it is cut short"),
            Self::NoScene(tag) => write!(f, "no scene has tag {tag}"),
            Self::SceneGone(id) => {
                write!(f, "the saved scene {} is no longer in the story", quoted(id))
            }
            Self::OtherStory(title) => {
                write!(f, "this is a save of another story, {}", quoted(title))
            }
            Self::OtherValue(name) => {
                write!(
                    f,
                    "the story has changed, and {} can no longer have its saved value",
                    quoted(name)
                )
            }
            Self::LaterVersion(version) => {
                write!(f, "this save has version {version}, which needs a newer so_long")
            }
            Self::Damaged => f.write_str("this save is damaged"),
        }
    }
}

impl std::error::Error for LoadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::NotASave(reason) => Some(reason),
            _ => None,
        }
    }
}
