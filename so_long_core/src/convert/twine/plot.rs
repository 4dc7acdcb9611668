//! Works out which passages are scenes, and where each leads.

use std::collections::{HashMap, HashSet};

use super::passages::Passage;
use super::pieces::{Body, Code, LONGEST_REPEATED_PROMPT, Link, Piece, Place, prose};
use super::scanner::Scanner;
use super::{Error, STORY_DATA, STORY_TITLE};
use crate::json::MAX_BYTES;
use crate::text::{printable, quoted};

/// A story format shows the passages with these names or tags around every scene.
pub(super) const SHOWN_NAMES: [&str; 9] = [
    "StoryAuthor",
    "StoryBanner",
    "StoryCaption",
    "StoryDisplayTitle",
    "StoryInterface",
    "StoryMenu",
    "StorySubtitle",
    "PassageFooter",
    "PassageHeader",
];
const SHOWN_TAGS: [&str; 2] = ["header", "footer"];
/// It runs these by itself.
pub(super) const RUN_NAMES: [&str; 8] = [
    "StoryIncludes",
    "StoryInit",
    "StorySettings",
    "StoryShare",
    "PassageDone",
    "PassageReady",
    "UserScript",
    "UserStylesheet",
];
const RUN_TAGS: [&str; 7] =
    ["startup", "widget", "init", "Twine.private", "debug-header", "debug-footer", "debug-startup"];
/// Following one piece costs as much of the size limit as this many bytes of text.
const PIECE_BYTES: usize = 4;

pub(super) struct Scene {
    pub(super) passage: usize,
    pub(super) lines: Vec<String>,
    pub(super) links: Vec<Link>,
    pub(super) is_ending: bool,
    back_prompt: Option<String>,
    /// The last macro that may lead somewhere, and cannot be read.
    unread: Option<Code>,
}

pub(super) struct Plot<'a> {
    pub(super) passages: &'a [Passage<'a>],
    pub(super) bodies: Vec<Body>,
    pub(super) warnings: Vec<(Place, String)>,
    by_name: HashMap<&'a str, usize>,
    /// Each widget is a range of one passage's pieces.
    widgets: HashMap<String, (usize, std::ops::Range<usize>)>,
    bytes_left: usize,
}

impl<'a> Plot<'a> {
    pub(super) fn new(passages: &'a [Passage<'a>]) -> Self {
        let mut plot = Self {
            passages,
            bodies: Vec::new(),
            warnings: Vec::new(),
            by_name: HashMap::new(),
            widgets: HashMap::new(),
            bytes_left: 2 * MAX_BYTES,
        };
        for (index, passage) in passages.iter().enumerate() {
            let name = passage.name.as_str();
            if [STORY_TITLE, STORY_DATA].contains(&name)
                || passage.has_tag(&["script", "stylesheet"])
            {
                continue;
            } else if name.is_empty() {
                plot.warn_of(index, "has no name, so it is left out");
            } else if *plot.by_name.entry(name).or_insert(index) != index {
                plot.warn_of(index, "has the name of an earlier one, so it is left out");
            }
        }
        for (index, passage) in passages.iter().enumerate() {
            let text = if plot.is_used(index) { passage.text.trim_end() } else { "" };
            let place = Place { passage: index, line: passage.text_line };
            let body = Scanner::read(text, place, &|name| plot.by_name.contains_key(name));
            for (number, (name, first)) in body.widgets.iter().enumerate() {
                let end = body.widgets.get(number + 1).map_or(body.pieces.len(), |next| next.1);
                plot.widgets.insert(name.clone(), (index, *first..end));
            }
            plot.bodies.push(body);
        }
        plot
    }

    /// Returns the scenes, with the start first.
    pub(super) fn scenes(&mut self, start: Option<&str>) -> Result<Vec<Scene>, Error> {
        let start = self.find_start(start)?;
        let mut linked = HashSet::new();
        let mut included = HashSet::new();
        for (index, body) in self.bodies.iter().enumerate() {
            for piece in &body.pieces {
                match piece {
                    Piece::Link(link) => linked.extend(self.index_of(link)),
                    Piece::Include(link) => {
                        included.extend(self.index_of(link).filter(|&other| other != index))
                    }
                    _ => {}
                }
            }
        }
        let mut scenes = vec![self.scene(start)?];
        let mut frame_links = Vec::new();
        for index in 0..self.passages.len() {
            if index == start || !self.is_used(index) {
                continue;
            }
            let mut message =
                "belongs to the story format and is no scene, so it is left out".to_owned();
            if linked.contains(&index) || !self.is_frame(index) && !included.contains(&index) {
                scenes.push(self.scene(index)?);
                continue;
            } else if self.is_shown_frame(index) {
                let links = self.scene(index)?.links;
                message += if links.is_empty() { "" } else { "; its links go to the first scene" };
                frame_links.extend(links);
            } else if !self.is_frame(index) {
                continue;
            }
            self.warn_of(index, &message);
        }
        if !self.reaches_ending(&scenes) {
            let starts_again = |link: &Link| link.target == self.passages[start].name;
            for scene in scenes.iter_mut().skip(1) {
                let is_sure = scene.unread.is_none() && scene.back_prompt.is_none();
                if is_sure && scene.links.iter().all(starts_again) {
                    scene.is_ending = true;
                    scene.links = Vec::new();
                }
            }
        }
        if !scenes[0].is_ending {
            scenes[0].links.append(&mut frame_links);
        }
        self.add_back_links(&mut scenes);
        self.explain_doubts(&scenes);
        Ok(scenes)
    }

    fn find_start(&mut self, named: Option<&str>) -> Result<usize, Error> {
        let first =
            (0..self.passages.len()).find(|&index| self.is_used(index) && !self.is_frame(index));
        match (self.by_name.get(named.unwrap_or("Start")), named, first) {
            (Some(&index), ..) => Ok(index),
            (_, _, None) => Err(Error::malformed(
                "there is no passage; in Twee each starts with a line like `:: Start`",
            )),
            (_, Some(name), _) => Err(Error::malformed(format_args!(
                "`{STORY_DATA}` starts at {}, which is no passage",
                quoted(name)
            ))),
            (_, None, Some(index)) => {
                self.warn_of(index, "is taken as the start, since none is named");
                Ok(index)
            }
        }
    }

    /// Reads a passage with all that it includes. A widget brings its links, and not its text.
    fn scene(&mut self, passage: usize) -> Result<Scene, Error> {
        let mut scene = Scene {
            passage,
            lines: Vec::new(),
            links: Vec::new(),
            is_ending: false,
            back_prompt: None,
            unread: None,
        };
        let mut shown = Vec::new();
        let mut called = HashSet::new();
        // A passage that includes others is read only once, so that loops end and nothing multiplies.
        let mut entered = HashSet::from([passage]);
        // Each entry has the pieces that are left, and whether their text shows.
        let mut stack = vec![(self.bodies[passage].pieces.iter(), true)];
        while let Some((pieces, is_shown)) = stack.last_mut() {
            let is_shown = *is_shown;
            let Some(piece) = pieces.next() else {
                stack.pop();
                continue;
            };
            self.bytes_left =
                self.bytes_left.checked_sub(PIECE_BYTES + bytes_of(piece)).ok_or_else(|| {
                    Error::TooLarge(format!(
                        "with all that it includes, the story is larger than {} MiB",
                        MAX_BYTES >> 20
                    ))
                })?;
            shown.extend(Some(piece).filter(|_| is_shown));
            match piece {
                Piece::Link(link) => scene.links.push(link.clone()),
                Piece::Back(prompt) => {
                    scene.back_prompt = scene.back_prompt.or_else(|| Some(prompt.clone()));
                }
                Piece::Include(link) => {
                    if let Some(index) = self.index_of(link)
                        && (!self.bodies[index].includes_others || entered.insert(index))
                    {
                        stack.push((self.bodies[index].pieces.iter(), is_shown));
                    }
                }
                Piece::Call(code) if self.widgets.contains_key(&code.name) => {
                    let (index, range) = self.widgets[&code.name].clone();
                    if called.insert(&code.name) {
                        stack.push((self.bodies[index].pieces[range].iter(), false));
                    }
                }
                Piece::Call(code) | Piece::Unread(code) => {
                    scene.unread = Some(code.clone());
                }
                Piece::Words(_) | Piece::LinkWords(_) | Piece::Gap => {}
            }
        }
        scene.lines = prose(shown.into_iter());
        if self.passages[passage].has_tag(&["end", "ending"]) {
            scene.links = Vec::new();
            scene.back_prompt = None;
            scene.unread = None;
        }
        scene.is_ending =
            scene.links.is_empty() && scene.back_prompt.is_none() && scene.unread.is_none();
        Ok(scene)
    }

    /// Returns whether links lead from the start to an ending. An author's notes are no ending of the story.
    fn reaches_ending(&self, scenes: &[Scene]) -> bool {
        let mut unvisited: HashMap<usize, &Scene> =
            scenes.iter().map(|scene| (scene.passage, scene)).collect();
        let mut waiting = vec![&scenes[0]];
        while let Some(scene) = waiting.pop() {
            if scene.is_ending {
                return true;
            }
            waiting.extend(
                scene.links.iter().filter_map(|link| unvisited.remove(&self.index_of(link)?)),
            );
        }
        false
    }

    /// A back link leads to each scene that leads here.
    fn add_back_links(&self, scenes: &mut [Scene]) {
        let mut sources: HashMap<usize, Vec<usize>> = HashMap::new();
        for scene in scenes.iter() {
            for target in scene.links.iter().filter_map(|link| self.index_of(link)) {
                let known = sources.entry(target).or_default();
                if target != scene.passage && known.last() != Some(&scene.passage) {
                    known.push(scene.passage);
                }
            }
        }
        for scene in scenes {
            let Some(prompt) = &scene.back_prompt else { continue };
            let sources = sources.remove(&scene.passage).unwrap_or_default();
            for &source in &sources {
                let target = self.passages[source].name.clone();
                let prompt = if sources.len() == 1 {
                    prompt.clone()
                } else {
                    format!("{prompt:.LONGEST_REPEATED_PROMPT$} ({target})")
                };
                scene.links.push(Link { prompt, target, place: self.header_of(scene.passage) });
            }
            scene.is_ending = scene.links.is_empty() && scene.unread.is_none();
        }
    }

    /// Names the macro behind each fault that the story may not really have.
    fn explain_doubts(&mut self, scenes: &[Scene]) {
        let linked: HashSet<&str> =
            scenes.iter().flat_map(|scene| &scene.links).map(|link| link.target.as_str()).collect();
        let mut mentions = HashMap::new();
        for code in self.bodies.iter().flat_map(|body| &body.mentions) {
            mentions.entry(code.name.as_str()).or_insert(code);
        }
        let mut doubts = Vec::new();
        for (tag, scene) in scenes.iter().enumerate() {
            let name = self.passages[scene.passage].name.as_str();
            if let Some(code) = &scene.unread {
                let fault = if scene.links.is_empty() {
                    "is a dead end here, but may lead on by"
                } else {
                    "may also lead on by"
                };
                doubts.push((name, fault, code));
            }
            if let Some(code) = mentions.get(name).filter(|_| tag > 0 && !linked.contains(name)) {
                doubts.push((name, "has no link to it, but may be reached by", code));
            }
        }
        for (name, fault, code) in doubts {
            let message = format!(
                "the passage {} {fault} a macro that cannot be read: `{}`",
                quoted(name),
                printable(&code.source)
            );
            self.warnings.push((code.place, message));
        }
    }

    pub(super) fn index_of(&self, link: &Link) -> Option<usize> {
        self.by_name.get(link.target.as_str()).copied()
    }

    /// Adds a warning at a line of a passage.
    pub(super) fn warn(&mut self, place: Place, message: &str) {
        let name = quoted(&self.passages[place.passage].name);
        self.warnings.push((place, format!("the passage {name} {message}")));
    }

    pub(super) fn warn_of(&mut self, passage: usize, message: &str) {
        self.warn(self.header_of(passage), message);
    }

    fn header_of(&self, passage: usize) -> Place {
        Place { passage, line: self.passages[passage].line }
    }

    fn is_used(&self, index: usize) -> bool {
        self.by_name.get(self.passages[index].name.as_str()) == Some(&index)
    }

    fn is_frame(&self, index: usize) -> bool {
        let passage = &self.passages[index];
        self.is_shown_frame(index)
            || RUN_NAMES.contains(&passage.name.as_str())
            || passage.has_tag(&RUN_TAGS)
    }

    fn is_shown_frame(&self, index: usize) -> bool {
        let passage = &self.passages[index];
        SHOWN_NAMES.contains(&passage.name.as_str()) || passage.has_tag(&SHOWN_TAGS)
    }
}

fn bytes_of(piece: &Piece) -> usize {
    match piece {
        Piece::Words(text) | Piece::LinkWords(text) | Piece::Back(text) => text.len(),
        Piece::Link(link) | Piece::Include(link) => link.prompt.len() + link.target.len(),
        Piece::Call(code) | Piece::Unread(code) => code.name.len(),
        Piece::Gap => 0,
    }
}
