//! Runs the rules about stories and adventures.

use fixedbitset::FixedBitSet;

use crate::adventure::reading::supply::Supply;
use crate::adventure::reading::written::{FILE_NAMES, WrittenPack};
use crate::fault::Faults;
use crate::lint::results::diagnostic::{self, Diagnostic};
use crate::lint::rules::Rule;
use crate::lint::table::entry::Code;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};

/// Returns the diagnostics of a story with this `text`, and the first rule that each scene breaks.
pub(crate) fn check_story(
    story: &ParsedStory,
    text: &[u8],
) -> (Vec<Diagnostic>, Vec<Option<Rule>>) {
    let mut found = Vec::new();
    let mut first_broken = vec![None; story.scenes().len()];
    let mut story_faults = StoryFaults {
        faults: Faults::default(),
        scenes: FixedBitSet::with_capacity(first_broken.len()),
        malformed: FixedBitSet::new(),
    };
    for rule in Rule::all() {
        let Code::Story(check) = rule.entry().code else { continue };
        check(story, &mut story_faults);
        found.extend(Diagnostic::all(rule, std::mem::take(&mut story_faults.faults)));
        for scene in story_faults.scenes.ones() {
            first_broken[scene] = first_broken[scene].or(Some(rule));
        }
    }
    diagnostic::locate(&mut found, None, text);
    (found, first_broken)
}

pub(crate) fn check_pack(pack: &WrittenPack) -> Vec<Diagnostic> {
    let mut found = run(|code, faults| {
        if let Code::Pack(check) = code {
            check(pack, faults);
        }
    });
    for (name, document) in FILE_NAMES.into_iter().zip(&pack.files.documents) {
        if let Ok(document) = document {
            diagnostic::locate(&mut found, Some(name), document.text());
        }
    }
    found
}

pub(crate) fn check_supply(supply: &Supply) -> Vec<Diagnostic> {
    run(|code, faults| {
        if let Code::World(check) = code {
            check(supply, faults);
        }
    })
}

/// Collects what `check` finds with the code of each rule.
pub(super) fn run(check: impl Fn(&Code, &mut Faults)) -> Vec<Diagnostic> {
    let of_rule = |rule: Rule| {
        let mut faults = Faults::default();
        check(&rule.entry().code, &mut faults);
        Diagnostic::all(rule, faults)
    };
    Rule::all().flat_map(of_rule).collect()
}
