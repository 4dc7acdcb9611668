//! The part that each passage plays: a scene, a header, a widget or a script.

use std::collections::{HashMap, HashSet};

use super::events::Place;
use crate::convert::twine::markup::Syntax;
use crate::convert::twine::markup::pieces::{Block, Body, Kind};
use crate::convert::twine::passages::Passage;
use crate::convert::twine::{Error, STORY_DATA, STORY_TITLE};
use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Scene,
    /// Runs once, before the start.
    Startup,
    Header,
    Footer,
    /// Its links are beside every scene.
    Sidebar,
    Script,
    /// The story format keeps it for itself, and a reader never sees it.
    Other,
}

/// SugarCube's passages with a meaning, and whether their text is shown.
pub(crate) const SPECIAL_NAMES: [(&str, Role, bool); 17] = [
    ("StoryInit", Role::Startup, false),
    ("PassageReady", Role::Header, false),
    ("PassageHeader", Role::Header, true),
    ("PassageFooter", Role::Footer, true),
    ("PassageDone", Role::Footer, false),
    ("StoryCaption", Role::Sidebar, false),
    ("StoryMenu", Role::Sidebar, false),
    ("StoryBanner", Role::Sidebar, false),
    ("StorySubtitle", Role::Sidebar, false),
    ("StoryAuthor", Role::Sidebar, false),
    ("StoryInterface", Role::Other, false),
    ("StoryDisplayTitle", Role::Other, false),
    ("StoryIncludes", Role::Other, false),
    ("StorySettings", Role::Other, false),
    ("StoryShare", Role::Other, false),
    ("UserScript", Role::Script, false),
    ("UserStylesheet", Role::Other, false),
];

const SPECIAL_TAGS: [(&str, Role, bool); 11] = [
    ("script", Role::Script, false),
    ("startup", Role::Startup, true),
    ("init", Role::Startup, false),
    ("header", Role::Header, true),
    ("footer", Role::Footer, true),
    ("stylesheet", Role::Other, false),
    ("widget", Role::Other, false),
    ("Twine.private", Role::Other, false),
    ("debug-header", Role::Other, false),
    ("debug-footer", Role::Other, false),
    ("debug-startup", Role::Other, false),
];

/// Returns a passage's role, and whether its text is shown in it.
pub(crate) fn role_of(passage: &Passage) -> (Role, bool) {
    if [STORY_TITLE, STORY_DATA].contains(&passage.name.as_str()) {
        return (Role::Other, false);
    }
    let named = SPECIAL_NAMES.iter().find(|(name, ..)| *name == passage.name);
    let special = named.or_else(|| SPECIAL_TAGS.iter().find(|(tag, ..)| passage.has_tag(&[tag])));
    special.map_or((Role::Scene, true), |&(_, role, is_shown)| (role, is_shown))
}

/// What the author should look at.
#[derive(Default)]
pub(crate) struct Warnings(pub(crate) std::collections::BTreeSet<(Place, String)>);

impl Warnings {
    /// Adds a sentence that goes on from "the passage NAME".
    pub(crate) fn add(&mut self, place: Place, message: impl Into<String>) {
        self.0.insert((place, message.into()));
    }
}

/// Returns the index of each passage that a link or an include can name.
pub(crate) fn index_passages<'a>(
    passages: &'a [Passage],
    warnings: &mut Warnings,
) -> HashMap<&'a str, usize> {
    let mut by_name = HashMap::new();
    for (index, passage) in passages.iter().enumerate() {
        let name = passage.name.as_str();
        let place = Place { passage: index, line: passage.line };
        if [STORY_TITLE, STORY_DATA].contains(&name) || passage.has_tag(&["script", "stylesheet"]) {
            continue;
        } else if name.is_empty() {
            warnings.add(place, "has no name, so it is left out");
        } else if *by_name.entry(name).or_insert(index) != index {
            warnings.add(place, "has the name of an earlier one, so it is left out");
        }
    }
    by_name
}

/// Every passage, read.
pub(crate) struct Cast<'a> {
    pub(crate) passages: &'a [Passage<'a>],
    pub(crate) syntax: Syntax<'a>,
    pub(crate) bodies: Vec<Body>,
    /// The passages that run with a scene, in the order in which they run.
    pub(super) frames: Vec<(usize, Role, bool)>,
    /// Each widget's passage, and the index of its block there.
    pub(super) widgets: HashMap<String, (usize, usize)>,
    /// The index of each named hook's block, by its passage and its name.
    pub(super) hooks: HashMap<(usize, String), Vec<usize>>,
    /// The names of the hooks that some macro replaces.
    replaced_hooks: HashSet<String>,
    /// The names of the hooks that may hold a link, at first or after a replacement.
    hooks_with_links: HashSet<String>,
    included: HashSet<usize>,
}

impl<'a> Cast<'a> {
    pub(crate) fn new(passages: &'a [Passage<'a>], syntax: Syntax<'a>) -> Self {
        let mut cast = Self {
            passages,
            syntax,
            bodies: Vec::new(),
            frames: Vec::new(),
            widgets: HashMap::new(),
            hooks: HashMap::new(),
            replaced_hooks: HashSet::new(),
            hooks_with_links: HashSet::new(),
            included: HashSet::new(),
        };
        for (index, passage) in passages.iter().enumerate() {
            let (role, is_shown) = role_of(passage);
            let is_read = cast.is_named(index) && role != Role::Script;
            let body = if is_read { syntax.read(passage) } else { Body::default() };
            if is_read && [Role::Startup, Role::Header, Role::Footer, Role::Sidebar].contains(&role)
            {
                cast.frames.push((index, role, is_shown));
            }
            cast.note_parts(index, &body);
            cast.note_links_in_hooks(&body);
            cast.bodies.push(body);
        }
        cast.frames.sort_by_key(|&(index, _, is_shown)| (is_shown, &passages[index].name));
        cast
    }

    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        self.syntax.passages.get(name.trim()).copied()
    }

    pub(crate) fn header_of(&self, passage: usize) -> Place {
        Place { passage, line: self.passages[passage].line }
    }

    /// Returns whether a passage is a scene even if no link names it.
    pub(super) fn is_scene_by_itself(&self, index: usize) -> bool {
        self.is_ordinary(index)
            && !self.included.contains(&index)
            && self.passages[index].is_written()
    }

    pub(super) fn find_start(
        &self,
        named: Option<&str>,
        warnings: &mut Warnings,
    ) -> Result<usize, Error> {
        let first = (0..self.passages.len()).find(|&index| self.is_ordinary(index));
        match (self.index_of(named.unwrap_or("Start")), named, first) {
            (Some(index), ..) => Ok(index),
            (_, _, None) => Err(Error::malformed(
                "there is no passage; in Twee each starts with a line like `:: Start`",
            )),
            (_, Some(name), _) => Err(Error::malformed(format_args!(
                "`{STORY_DATA}` starts at {}, which is no passage",
                quoted(name)
            ))),
            (_, None, Some(index)) => {
                warnings.add(self.header_of(index), "is taken as the start, since none is named");
                Ok(index)
            }
        }
    }

    /// Returns whether the reader can lose a link because this hook is replaced.
    pub(super) fn can_lose_links(&self, hook: &str) -> bool {
        self.replaced_hooks.contains(hook) && self.hooks_with_links.contains(hook)
    }

    fn note_links_in_hooks(&mut self, body: &Body) {
        let mut next_link = usize::MAX;
        for (index, piece) in body.pieces.iter().enumerate().rev() {
            match &piece.kind {
                Kind::Block { block: Block::Hook { name, .. }, length }
                    if next_link <= index + length =>
                {
                    self.hooks_with_links.insert(name.clone());
                }
                Kind::Block { block: Block::Elsewhere { replaces }, length } => {
                    self.replaced_hooks.extend(replaces.iter().cloned());
                    if next_link <= index + length {
                        self.hooks_with_links.extend(replaces.iter().cloned());
                    }
                }
                Kind::Block { block: Block::Click(_), .. }
                | Kind::Include(_)
                | Kind::Call { .. } => next_link = index,
                _ => {}
            }
        }
    }

    fn is_named(&self, index: usize) -> bool {
        self.index_of(&self.passages[index].name) == Some(index)
    }

    pub(super) fn is_ordinary(&self, index: usize) -> bool {
        self.is_named(index) && role_of(&self.passages[index]).0 == Role::Scene
    }

    fn note_parts(&mut self, passage: usize, body: &Body) {
        for (index, piece) in body.pieces.iter().enumerate() {
            match &piece.kind {
                Kind::Block { block: Block::Widget(name), .. } => {
                    self.widgets.insert(name.clone(), (passage, index));
                }
                Kind::Block { block: Block::Hook { name, .. }, .. } => {
                    self.hooks.entry((passage, name.clone())).or_default().push(index);
                }
                Kind::Include(code) => {
                    let other = code.term.as_text().and_then(|name| self.index_of(name));
                    self.included.extend(other.filter(|&other| other != passage));
                }
                _ => {}
            }
        }
    }
}
