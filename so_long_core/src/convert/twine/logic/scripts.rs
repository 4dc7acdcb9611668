//! What a story's JavaScript may do. It is searched for names, and is never parsed.

use std::collections::{HashMap, HashSet};

use crate::story::logic::variables::is_in_name;

/// By one of these, a script changes the passage or makes a link.
const WAYS_ON: [&str; 16] = [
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
    "|$",
];

/// After one of these, a script defines a macro.
const DEFINITIONS: [&str; 3] = ["Macro.add", "macros.", "macros["];

#[derive(Default)]
pub(super) struct Scripts<'a> {
    /// Each name that may be that of a macro, and whether that macro may lead on.
    macros: HashMap<&'a str, bool>,
    /// The names in those scripts that can lead on, since a passage may call one.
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
            for mark in ["function ", "setup.", "window."] {
                self.leading_names.extend(
                    script
                        .split(mark)
                        .skip(1)
                        .filter_map(|after| after.split(|c| !is_in_name(c)).next()),
                );
            }
            self.leading_names.remove("");
        }
    }

    /// Returns whether a macro may lead on, or `None` if no script defines it.
    pub(super) fn macro_leads_on(&self, name: &str) -> Option<bool> {
        self.macros.get(name).copied()
    }

    /// Returns whether code in a passage may lead on, by itself or through a function that it calls.
    pub(super) fn code_leads_on(&self, code: &str) -> bool {
        let mut called =
            code.split('(').filter_map(|before| before.rsplit(|c| !is_in_name(c)).next());
        leads_on(code) || called.any(|name| self.leading_names.contains(name))
    }
}

pub(super) fn leads_on(script: &str) -> bool {
    WAYS_ON.iter().any(|call| script.contains(call))
        || script.contains("[[") && script.contains("wiki")
}

pub(super) fn restarts(script: &str) -> bool {
    [".restart(", "location.reload"].iter().any(|call| script.contains(call))
}
