//! Twine's passages as a story's JSON.

use std::collections::HashMap;

use serde::Serialize;
use serde_json::Value;

use super::passages::{Passage, split};
use super::pieces::{Piece, Place};
use super::plot::Plot;
use super::{Error, STORY_DATA, STORY_TITLE};
use crate::json::MAX_BYTES;
use crate::text::{Document, count, printable, quoted};

/// A story as either of Twine's formats holds it.
#[derive(Default)]
pub(super) struct Source<'a> {
    pub(super) title: Option<String>,
    pub(super) start: Option<String>,
    pub(super) passages: Vec<Passage<'a>>,
    /// The place of the fault, if `StoryData` is not JSON.
    pub(super) broken_data: Option<Place>,
}

/// A story from [`from_twee`] or [`from_twine_html`](super::from_twine_html), which is not proved yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TweeImport {
    json: String,
    warnings: Vec<String>,
    summary: Option<String>,
}

impl TweeImport {
    /// What a proof of this story has to assume, if it has conditions or computed targets.
    pub fn summary(&self) -> Option<&str> {
        self.summary.as_deref()
    }
    /// The contents of the story's file.
    pub fn json(&self) -> &str {
        &self.json
    }

    /// What the author should look at, as `file:line: message`, safe for a terminal.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Scene<'a> {
    tag: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    story_title: Option<&'a str>,
    title: &'a str,
    description: Value,
    game_over: bool,
    actions: Vec<Action>,
}

#[derive(Serialize)]
struct Action {
    prompt: String,
    result: usize,
}

/// Reads the Twee 3 files of one story, each with the name that messages give it.
///
/// The start gets tag 0, and the other passages follow in order. A link to no passage gets a tag
/// of no scene. A passage with no link is an ending, unless it holds a macro that may lead on.
///
/// ```
/// let twee = ":: Start\nKnock? [[Yes->Home]]\n\n:: Home\nIt opens.\n";
/// let import = so_long_core::convert::from_twee(&[("a.twee", twee.into())])?;
/// let story = so_long_core::story::Story::read(&import.json().into())?;
/// assert!(story.scenes()[0].prompts().eq(["Yes"]) && story.scenes()[1].is_ending());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the files are not UTF-8, have over 32 MiB or no passage, or name a start that they lack.
pub fn from_twee(files: &[(&str, Document)]) -> Result<TweeImport, Error> {
    check_texts(files.iter().map(|(name, document)| (*name, document)))?;
    let passages: Vec<_> = files.iter().flat_map(|(name, text)| split(name, text)).collect();
    let named = |name| passages.iter().position(|passage| passage.name == name);
    let title = named(STORY_TITLE).map(|index| passages[index].text.trim().to_owned());
    let mut source = Source { title, ..Source::default() };
    if let Some(passage) = named(STORY_DATA) {
        match serde_json::from_str::<Value>(&passages[passage].text) {
            Ok(data) => {
                source.start = data["start"]
                    .as_str()
                    .map(str::trim)
                    .filter(|name| !name.is_empty())
                    .map(Into::into);
            }
            Err(error) => {
                source.broken_data =
                    Some(Place { passage, line: passages[passage].line + error.line().max(1) });
            }
        }
    }
    import(Source { passages, ..source })
}

pub(super) fn import(source: Source) -> Result<TweeImport, Error> {
    let mut plot = Plot::new(&source.passages);
    if let Some(place) = source.broken_data {
        plot.warn(place, "is not JSON, so the start that it may name is not used");
    }
    let scenes = plot.scenes(source.start.as_deref())?;
    warn_of_markup(&mut plot);
    let name_of = |passage: usize| source.passages[passage].name.as_str();
    let mut tags: HashMap<&str, usize> =
        scenes.iter().map(|scene| name_of(scene.passage)).zip(0..).collect();
    let mut written = Vec::new();
    for (tag, scene) in scenes.iter().enumerate() {
        let mut actions = Vec::new();
        for link in &scene.links {
            let unused = tags.len();
            let result = *tags.entry(&link.target).or_insert(unused);
            if result >= scenes.len() {
                let target = quoted(&link.target);
                plot.warn(
                    link.place,
                    &format!("links to {target}, which is no passage; that is tag {result}"),
                );
            }
            actions.push(Action { prompt: link.prompt.clone(), result });
        }
        written.push(Scene {
            tag,
            story_title: source.title.as_deref().filter(|_| tag == 0),
            title: name_of(scene.passage),
            description: if scene.lines.len() > 1 {
                scene.lines.clone().into()
            } else {
                scene.lines.concat().into()
            },
            game_over: scene.is_ending,
            actions,
        });
    }
    let json = serde_json::to_string_pretty(&written).map_err(Error::malformed)? + "\n";
    plot.warnings.sort_by(|(a, a_text), (b, b_text)| {
        (a.passage, a.line, a_text).cmp(&(b.passage, b.line, b_text))
    });
    plot.warnings.dedup();
    let in_full = |(place, message): &(Place, String)| {
        format!("{}:{}: {message}", printable(source.passages[place.passage].file), place.line)
    };
    Ok(TweeImport {
        json,
        warnings: plot.warnings.iter().map(in_full).collect(),
        summary: summary(&plot),
    })
}

fn warn_of_markup(plot: &mut Plot) {
    for passage in 0..plot.bodies.len() {
        if let Some(line) = plot.bodies[passage].first_code {
            let message = format!(
                "has macros or variables, first in line {line}; they stay as text, and cannot be proved"
            );
            plot.warn_of(passage, &message);
        }
        for line in std::mem::take(&mut plot.bodies[passage].empty_links) {
            plot.warn(Place { passage, line }, "has a link with no target, so it stays as text");
        }
        for piece in std::mem::take(&mut plot.bodies[passage].pieces) {
            if let Piece::Include(link) = piece
                && plot.index_of(&link).is_none()
            {
                plot.warn(
                    link.place,
                    &format!("includes {}, which is no passage", quoted(&link.target)),
                );
            }
        }
    }
}

fn summary(plot: &Plot) -> Option<String> {
    let conditions: usize = plot.bodies.iter().map(|body| body.conditions).sum();
    let computed: usize = plot.bodies.iter().map(|body| body.computed_targets).sum();
    (conditions + computed > 0).then(|| {
        format!(
            "the story has {} and {}; the proof takes every link as open, and follows a computed target only to the passages that it names",
            count(conditions, "condition"),
            count(computed, "computed target")
        )
    })
}

pub(super) fn check_texts<'a>(
    files: impl Iterator<Item = (&'a str, &'a Document)> + Clone,
) -> Result<(), Error> {
    if files.clone().map(|(_, document)| document.text().len()).sum::<usize>() > MAX_BYTES {
        return Err(Error::TooLarge(format!("the story is larger than {} MiB", MAX_BYTES >> 20)));
    }
    for (name, document) in files {
        let is_text = |line: &[u8]| !line.contains(&0) && str::from_utf8(line).is_ok();
        if let Some(index) = document.lines().position(|line| !is_text(line.text)) {
            return Err(Error::malformed(format_args!(
                "line {} of {name} is not UTF-8 text; save the file as UTF-8",
                index + 1
            )));
        }
    }
    Ok(())
}
