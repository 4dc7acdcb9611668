//! Applies fixes, one at a time or until none is left.

use std::ops::Range;

use super::rules::{self, reach};
use super::scan::Scan;
use super::{Diagnostic, Expect, FixSafety, Rule, Settings};
use crate::diagnostic::MAX_PER_RULE;
use crate::text::Document;

/// Layout first, then tiles, then paths: each fix relies on those before it.
const ORDER: [Rule; 8] = [
    Rule::Encoding,
    Rule::Crlf,
    Rule::StrayText,
    Rule::BlankLine,
    Rule::Whitespace,
    Rule::UnknownTile,
    Rule::NotRectangular,
    Rule::OpenBorder,
];
/// A fix may uncover other faults, but a real map needs only a few rounds.
const MAX_ROUNDS: usize = 64;

/// The faults of one rule that a fix should mend.
#[derive(Clone)]
pub(super) struct Choice {
    ordinals: Range<usize>,
    up_to: FixSafety,
}

impl Choice {
    pub(super) fn all(up_to: FixSafety) -> Self {
        Self { ordinals: 0..usize::MAX, up_to }
    }

    /// The chosen ones among a rule's faults, which come in the order of its check.
    pub(super) fn among<T>(
        &self,
        faults: impl IntoIterator<Item = T>,
        safety: impl Fn(&T) -> FixSafety,
    ) -> impl Iterator<Item = T> {
        let chosen = faults.into_iter().take(self.ordinals.end).skip(self.ordinals.start);
        chosen.filter(move |fault| safety(fault) <= self.up_to)
    }

    /// Whether an unsafe fix of the fault with this number is wanted.
    pub(super) fn takes_unsafe(&self, ordinal: usize) -> bool {
        self.up_to == FixSafety::Unsafe && self.ordinals.contains(&ordinal)
    }
}

/// Applies every fix up to the given safety, until none is left.
///
/// Returns `None` if nothing changes. Rules that are off are not fixed, nor is a file
/// that is expected to fail. The result is never more than twice as large.
pub fn fix(document: &Document, settings: &Settings, up_to: FixSafety) -> Option<Document> {
    let mut fixed: Option<Document> = None;
    for _ in 0..MAX_ROUNDS {
        let Some(scan) = fixable(fixed.as_ref().unwrap_or(document), settings) else { break };
        let next = ORDER
            .into_iter()
            .filter(|&rule| settings.reports(rule))
            .filter_map(|rule| rules::fix(rule, &scan, &Choice::all(up_to)))
            .find(|next| is_modest(next, document))
            .or_else(|| Some(open_walls(&scan, settings, up_to)?.document));
        let Some(next) = next else { break };
        fixed = Some(next);
    }
    fixed
}

/// Applies the fix of one diagnostic, which must come from checking this very document
/// with these settings. Returns `None` if it has no fix.
pub fn fix_one(
    document: &Document,
    settings: &Settings,
    diagnostic: &Diagnostic,
) -> Option<Document> {
    let ordinals = diagnostic.ordinal.map_or(MAX_PER_RULE..usize::MAX, |n| n..n + 1);
    let choice = Choice { ordinals, up_to: diagnostic.fix()? };
    rules::fix(diagnostic.rule(), &fixable(document, settings)?, &choice)
        .filter(|next| is_modest(next, document))
}

/// A map with walls opened, from [`repair_walls`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    pub(super) document: Document,
    pub(super) opened: usize,
    pub(super) lower_bound: usize,
}

impl Repair {
    /// The mended map.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// How many walls were opened.
    pub fn opened(&self) -> usize {
        self.opened
    }

    /// No repair opens fewer walls than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether the repair is proved to be the smallest. For one sealed area it always is.
    pub fn is_optimal(&self) -> bool {
        self.opened == self.lower_bound
    }
}

/// Opens few inner walls, so that the player reaches every collectible and the exit, and
/// with `ber/sealed-area` on, all floor.
///
/// Returns `None` if nothing is sealed or no wall would help, if the map is ragged or has
/// no player, and past 2²⁵ tiles.
///
/// ```
/// use so_long_core::lint::{Settings, repair_walls};
///
/// let sealed = "1111111\n1P1C0E1\n1111111\n".into();
/// let repair = repair_walls(&sealed, &Settings::default()).unwrap();
/// assert_eq!(repair.document().text(), b"1111111\n1P0C0E1\n1111111\n");
/// assert!(repair.is_optimal());
/// ```
pub fn repair_walls(document: &Document, settings: &Settings) -> Option<Repair> {
    open_walls(&fixable(document, settings)?, settings, FixSafety::Unsafe)
}

/// The path rules are mended together, since one opening often serves several.
fn open_walls(scan: &Scan, settings: &Settings, up_to: FixSafety) -> Option<Repair> {
    let rules: Vec<Rule> =
        reach::REPAIRED.into_iter().filter(|&rule| settings.reports(rule)).collect();
    (up_to == FixSafety::Unsafe).then(|| reach::repair(scan, &rules, &Choice::all(up_to)))?
}

fn fixable<'a>(document: &'a Document, settings: &'a Settings) -> Option<Scan<'a>> {
    let is_map = settings.expect() == Expect::Valid && rules::refusal(document).is_none();
    is_map.then(|| Scan::new(document, settings.options()))
}

fn is_modest(fixed: &Document, original: &Document) -> bool {
    fixed.text().len() <= 2 * original.text().len()
}
