//! Twine's passages as a story's JSON.

use std::collections::BTreeSet;

use serde_json::Value;

use super::logic::cast::{Cast, Warnings, index_passages};
use super::logic::events::Place;
use super::logic::unfold::unfold;
use super::logic::variables::Variables;
use super::markup::Syntax;
use super::passages::{Passage, split};
use super::{Error, Format, STORY_DATA, STORY_TITLE, scenes};
use crate::json::MAX_BYTES;
use crate::story::reading::telling::listed;
use crate::text::{Document, count, printable, quoted};

/// A story as either of Twine's formats holds it.
#[derive(Default)]
pub(super) struct Source<'a> {
    pub(super) title: Option<String>,
    pub(super) start: Option<String>,
    /// The IFID, by which Twine knows the story.
    pub(super) id: Option<String>,
    pub(super) format: Format,
    pub(super) is_cut_short: bool,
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
    /// What was left out, and what could not be read and is a `maybe`.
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

/// Reads the Twee 3 files of one story, each with the name that messages give it.
///
/// The start gets tag 0, and the other passages follow in order. A link to no passage gets a tag
/// of no scene. A file whose name ends in `.js` is the story's script: it is searched for the
/// macros that it defines and the variables that it names.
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
                source.format = Format::named(data["format"].as_str().unwrap_or_default());
                source.id = data["ifid"].as_str().map(Into::into);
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
    let mut warnings = Warnings::default();
    if let Some(place) = source.broken_data {
        warnings
            .add(place, "is not JSON, so the start and the format that it may name are not used");
    }
    let passages = index_passages(&source.passages, &mut warnings);
    let cast = Cast::new(&source.passages, Syntax { format: source.format, passages: &passages });
    for (passage, body) in cast.bodies.iter().enumerate() {
        for &line in &body.empty_links {
            warnings.add(Place { passage, line }, "has a link with no target, so it stays as text");
        }
    }
    let story = unfold(&cast, source.start.as_deref(), &mut warnings)?;
    let variables = Variables::new(&cast, &story, &mut warnings);
    let built = scenes::build(&source, &cast, &story, &variables, &mut warnings)?;
    let in_full = |(place, message): &(Place, String)| {
        let passage = &source.passages[place.passage];
        format!(
            "{}:{}: the passage {} {message}",
            printable(passage.file),
            place.line,
            quoted(&passage.name)
        )
    };
    Ok(TweeImport {
        json: built.json,
        warnings: warnings.0.iter().map(in_full).collect(),
        summary: summary(&cast, &variables, built.maybes),
    })
}

fn summary(cast: &Cast, variables: &Variables, maybes: usize) -> Option<String> {
    let mut sentences = Vec::new();
    let left_out: BTreeSet<&str> =
        cast.bodies.iter().flat_map(|body| &body.left_out).copied().collect();
    if !left_out.is_empty() {
        sentences.push(format!("left out: {}", Vec::from_iter(left_out).join(", ")));
    }
    let roots = variables
        .unknown
        .iter()
        .filter(|name| name.starts_with('$'))
        .filter_map(|name| name.split('.').next());
    let unknown = listed(BTreeSet::from_iter(roots).into_iter().map(quoted));
    if !unknown.is_empty() {
        sentences.push(format!("not followed, and printed as `…`: {unknown}"));
    }
    if maybes > 0 {
        sentences.push(format!("taken as `maybe`: {}", count(maybes, "condition")));
    }
    if sentences.is_empty() { None } else { Some(sentences.join("; ")) }
}

pub(super) fn check_texts<'a>(
    files: impl Iterator<Item = (&'a str, &'a Document)> + Clone,
) -> Result<(), Error> {
    if files.clone().map(|(_, document)| document.text().len()).sum::<usize>() > MAX_BYTES {
        return Err(Error::TooLarge(format!("the story is larger than {} MiB", MAX_BYTES >> 20)));
    }
    for (name, document) in files.filter(|(name, _)| !name.ends_with(".js")) {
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
