//! What a story's JavaScript may do. It is searched for names, and is never parsed.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use crate::story::logic::variables::is_in_name;

/// By one of these, a script changes the passage or makes a link.
const WAYS_ON: [&str; 15] = [
    "Engine.play",
    "Engine.go",
    "Engine.backward",
    "state.display",
    "story.show",
    "story.render",
    "goToPassage",
    "engine.story.go",
    "createInternalLink",
    "data-passage",
    "passage-name",
    "<<goto",
    "<<link",
    "<<include",
    "Story.get",
];

/// Calls are followed this many deep. Past that, every function of the script may lead on.
const MOST_CALLS: usize = 8;

/// After one of these, a script defines a macro.
const DEFINITIONS: [&str; 3] = ["Macro.add", "macros.", "macros["];

#[derive(Default)]
pub(super) struct Scripts<'a> {
    /// Each name that may be that of a macro, and whether that macro may lead on.
    macros: HashMap<&'a str, bool>,
    /// The functions that can lead on.
    leading_names: HashSet<&'a str>,
}

impl<'a> Scripts<'a> {
    pub(super) fn add(&mut self, script: &'a str) {
        let mut starts = Vec::from_iter(
            DEFINITIONS.iter().flat_map(|mark| script.match_indices(mark)).map(|(at, _)| at),
        );
        starts.sort_unstable();
        let helpers_lead_on = leads_on(&script[..starts.first().copied().unwrap_or(script.len())]);
        starts.push(script.len());
        for pair in starts.windows(2) {
            let definition = &script[pair[0]..pair[1]];
            let head = definition.split(['{', '=']).next().unwrap_or_default();
            let may_lead_on = leads_on(definition)
                || definition.contains("[[")
                || helpers_lead_on && definition.contains("setup.");
            for name in head.split(|c| !is_in_name(c) && c != '-') {
                *self.macros.entry(name).or_default() |= may_lead_on;
            }
        }
        if leads_on(script) {
            self.add_leading_functions(script);
        }
    }

    /// Notes each function that leads on, by itself or through another one.
    fn add_leading_functions(&mut self, script: &'a str) {
        let functions = functions_of(script);
        let mut leads: BTreeSet<usize> = WAYS_ON
            .iter()
            .chain(&["[["])
            .flat_map(|call| script.match_indices(call))
            .map(|(at, _)| at)
            .collect();
        for _ in 0..MOST_CALLS {
            let known = self.leading_names.len();
            let leading =
                functions.iter().filter(|(_, body)| leads.range(body.clone()).next().is_some());
            self.leading_names.extend(leading.map(|(name, _)| name));
            if self.leading_names.len() == known {
                return;
            }
            leads.extend(
                calls_in(script)
                    .filter(|(_, name)| self.leading_names.contains(name))
                    .map(|(at, _)| at),
            );
        }
        self.leading_names.extend(functions.iter().map(|(name, _)| name));
    }

    /// Returns whether a macro may lead on, or `None` if no script defines it.
    pub(super) fn macro_leads_on(&self, name: &str) -> Option<bool> {
        self.macros.get(name).copied()
    }

    /// Returns whether code in a passage may lead on, by itself or through a function that it calls.
    pub(super) fn code_leads_on(&self, code: &str) -> bool {
        leads_on(code) || calls_in(code).any(|(_, name)| self.leading_names.contains(name))
    }
}

pub(super) fn leads_on(script: &str) -> bool {
    WAYS_ON.iter().any(|call| script.contains(call))
        || script.contains("[[") && (script.contains("wiki") || script.starts_with("<%"))
}

pub(super) fn restarts(script: &str) -> bool {
    [".restart(", "location.reload"].iter().any(|call| script.contains(call))
}

/// Returns each name before an opening parenthesis, with where that is.
fn calls_in(code: &str) -> impl Iterator<Item = (usize, &str)> {
    code.match_indices('(')
        .filter_map(|(at, _)| Some((at, code[..at].rsplit(|c| !is_in_name(c)).next()?)))
}

/// Returns each pair of braces, with each name that stands just before it and so may be its function's.
fn functions_of(script: &str) -> Vec<(&str, Range<usize>)> {
    const MOST_NAMES: usize = 8;
    let mut functions = Vec::new();
    let mut open = Vec::new();
    let mut head_start = 0;
    for (at, mark) in script.match_indices(['{', '}', ';']) {
        if mark == "{" {
            open.push((&script[head_start..at], at));
        } else if mark == "}"
            && let Some((head, start)) = open.pop()
        {
            let head = head.rsplit_once('(').map_or(head, |(before, _)| before);
            let words =
                head.trim_end().lines().last().unwrap_or_default().rsplit(|c| !is_in_name(c));
            let is_name = |word: &&str| {
                !["", "function", "if", "for", "while", "switch", "catch", "setTimeout"]
                    .contains(word)
            };
            functions.extend(words.filter(is_name).take(MOST_NAMES).map(|name| (name, start..at)));
        }
        head_start = at + 1;
    }
    functions
}
