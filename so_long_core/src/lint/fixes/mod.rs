//! Applies fixes, one at a time or until none is left.

pub(super) mod choice;

use fixedbitset::FixedBitSet;

use crate::fault::{Edit, Faults, FixSafety, MAX_PER_RULE, Rewrite};
use crate::grid::Tile;
use crate::lint::fixes::choice::Choice;
use crate::lint::maps::hints::OtherReadings;
use crate::lint::maps::map_file::{MapFile, map_rules};
use crate::lint::results::diagnostic::Diagnostic;
use crate::lint::rules::Rule;
use crate::lint::settings::{Expect, Settings};
use crate::lint::table::entry::{Check, MapRule, Mend, RuleFix};
use crate::reach::{Openings, connect};
use crate::stop::Stop;
use crate::text::Document;

/// Fixing gives up after this many rounds. A fix may uncover other faults, but a real map needs
/// only a few rounds.
const MAX_ROUNDS: usize = 64;
/// Any map may grow to this size: a tiny one can more than double by gaining its walls.
const SMALL_BYTES: usize = 4 << 10;

/// Returns [`Fixer::fix`] for these settings.
pub fn fix(document: &Document, settings: &Settings, up_to: FixSafety) -> Option<Document> {
    Fixer::new(settings).fix(document, up_to)
}

/// Mends maps under some settings. On a huge map that takes seconds, so it can be stopped.
#[derive(Clone, Debug)]
pub struct Fixer<'a> {
    settings: &'a Settings,
    stop: Stop,
}

impl<'a> Fixer<'a> {
    /// Creates a fixer for the rules that `settings` have on.
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, stop: Stop::default() }
    }

    /// Sets a way to end the work early. The result is then `None`.
    #[must_use]
    pub fn with_stop(mut self, stop: Stop) -> Self {
        self.stop = stop;
        self
    }

    /// Applies every fix up to the given safety, until none is left. So a second call changes
    /// nothing.
    ///
    /// Returns `None` if nothing changes. Rules that are off are not fixed, nor is a file that is
    /// expected to fail, nor one that fixing would make both twice as large and over 4 KiB.
    pub fn fix(&self, document: &Document, up_to: FixSafety) -> Option<Document> {
        let choice = Choice::all(up_to);
        let mut fixed = None;
        for _ in 0..MAX_ROUNDS {
            let file = self.file(fixed.as_ref().unwrap_or(document));
            let fixes = fixes_of(&file, |rule| self.settings.reports(rule));
            let next = fixes.chunk_by(|a, b| is_repair(a) && is_repair(b)).find_map(|together| {
                let mut rewrite = Rewrite::new(file.document);
                mend(&file, together, &choice, &mut rewrite);
                rewrite.finish()
            });
            match next {
                _ if self.stop.is_requested() => return None,
                Some(next) if is_modest(&next, document) => fixed = Some(next),
                Some(_) => return None,
                None => return fixed,
            }
        }
        None
    }

    /// Opens few inner walls, so that the player reaches every collectible and the exit, and
    /// with `ber/sealed-area` on, all floor.
    ///
    /// Returns `None` if nothing is sealed or no wall would help, if the map is ragged or has
    /// no player, and past 2²⁵ tiles.
    ///
    /// ```
    /// use so_long_core::lint::{Fixer, Settings};
    ///
    /// let sealed = "1111111\n1P1C0E1\n1111111\n".into();
    /// let repair = Fixer::new(&Settings::default()).repair_walls(&sealed).unwrap();
    /// assert_eq!(repair.document().text(), b"1111111\n1P0C0E1\n1111111\n");
    /// assert!(repair.is_optimal());
    /// ```
    pub fn repair_walls(&self, document: &Document) -> Option<Repair> {
        let file = self.file(document);
        let mut rewrite = Rewrite::new(document);
        let fixes = fixes_of(&file, |rule| self.settings.reports(rule));
        let openings = open_walls(&file, &fixes, &Choice::all(FixSafety::Unsafe), &mut rewrite)?;
        Some(Repair {
            document: rewrite.finish()?,
            opened: openings.walls.len(),
            lower_bound: openings.lower_bound,
        })
    }

    fn file<'d>(&'d self, document: &'d Document) -> MapFile<'d> {
        let mut file = MapFile::new(None, document, self.settings);
        file.stop = self.stop.clone();
        file
    }
}

/// Applies the fix of one diagnostic, which must come from checking this very document
/// with these settings. Returns `None` if it has no fix.
pub fn fix_one(
    document: &Document,
    settings: &Settings,
    diagnostic: &Diagnostic,
) -> Option<Document> {
    let mut rewrite = Rewrite::new(document);
    mend_one(&MapFile::new(None, document, settings), diagnostic, &mut rewrite);
    rewrite.finish().filter(|next| is_modest(next, document))
}

/// What [`fix_one`] would change, from [`fix_edits`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Fix {
    edits: Vec<Edit>,
    saves_as_utf8: bool,
}

impl Fix {
    /// The edits, in the order of the text. They do not overlap, and all index the text as
    /// it is before the first.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// Whether the file must also be saved as UTF-8 without a byte-order mark. The mark is no
    /// part of the text, so no edit can say that.
    pub fn saves_as_utf8(&self) -> bool {
        self.saves_as_utf8
    }
}

/// The fix of one diagnostic as edits, for an editor that keeps its own text. The diagnostic
/// must come from checking this very document with these settings.
///
/// ```
/// use so_long_core::Document;
/// use so_long_core::lint::{self, Settings};
///
/// let (document, settings) = (Document::from("11011\n1PCE1\n11111\n"), Settings::default());
/// let report = lint::check(&document, &settings);
/// let fix = lint::fix_edits(&document, &settings, &report.diagnostics()[0]).unwrap();
/// assert_eq!((fix.edits()[0].bytes(), fix.edits()[0].text()), (2..3, "1"));
/// ```
pub fn fix_edits(document: &Document, settings: &Settings, diagnostic: &Diagnostic) -> Option<Fix> {
    let mut rewrite = Rewrite::recording(document);
    mend_one(&MapFile::new(None, document, settings), diagnostic, &mut rewrite);
    let fix = Fix { edits: rewrite.take_edits(), saves_as_utf8: rewrite.changes_encoding() };
    rewrite.finish().filter(|next| is_modest(next, document)).map(|_| fix)
}

/// A map with walls opened, from [`Fixer::repair_walls`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    document: Document,
    opened: usize,
    lower_bound: usize,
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

/// Returns the fixes of the `wanted` rules, in their order. A fatal fault leaves only the fixes of
/// the rules that were checked up to it.
fn fixes_of(file: &MapFile, wanted: impl Fn(Rule) -> bool) -> Vec<&'static RuleFix> {
    let mut fixers = Vec::new();
    if file.settings.expect() != Expect::Valid {
        return fixers;
    }
    for (rule, code) in map_rules() {
        if wanted(rule) {
            fixers.extend(code.fix.as_ref());
        }
        if matches!(code.check, Check::Size(_) | Check::Text(_)) && file.run(code.check).is_fatal {
            break;
        }
    }
    fixers.sort_by_key(|fixer| fixer.stage);
    fixers
}

fn is_repair(fixer: &RuleFix) -> bool {
    matches!(fixer.mend, Mend::Connect(_))
}

/// Returns the fix for a rule's faults past the listed ones. Those faults are not described, so the
/// fix is tried to see if there is one.
pub(crate) fn unlisted_fix(file: &MapFile, rule: &MapRule, faults: &Faults) -> Option<FixSafety> {
    let fixer = rule.fix.as_ref()?;
    let up_to = faults.listed.iter().map(|fault| fault.fix).max().flatten()?;
    if is_repair(fixer) {
        // Wall repair is too slow to try, so it is assumed to work.
        return Some(up_to);
    }
    let mut rewrite = Rewrite::new(file.document);
    mend(file, &[fixer], &Choice { ordinals: MAX_PER_RULE..usize::MAX, up_to }, &mut rewrite);
    rewrite.finish().filter(|next| is_modest(next, file.document)).map(|_| up_to)
}

fn mend_one(file: &MapFile, diagnostic: &Diagnostic, rewrite: &mut Rewrite) {
    let ordinals = diagnostic.ordinal.map_or(MAX_PER_RULE..usize::MAX, |n| n..n + 1);
    if let Some(up_to) = diagnostic.fix() {
        let fixers = fixes_of(file, |rule| rule == diagnostic.rule());
        mend(file, &fixers, &Choice { ordinals, up_to }, rewrite);
    }
}

/// Applies `fixers`, which is one fix, or several that share a wall repair.
fn mend(file: &MapFile, fixers: &[&RuleFix], choice: &Choice, rewrite: &mut Rewrite) {
    match fixers.first().map(|fixer| fixer.mend) {
        Some(Mend::Text(mend)) => mend(file.document, choice, rewrite),
        Some(Mend::Rows(mend)) => {
            if let Some(map) = file.parsed() {
                mend(map, choice, rewrite);
            }
        }
        Some(Mend::Connect(_)) => drop(open_walls(file, fixers, choice, rewrite)),
        None => {}
    }
}

/// Connects the tiles that `fixers` mark.
fn open_walls(
    file: &MapFile,
    fixers: &[&RuleFix],
    choice: &Choice,
    rewrite: &mut Rewrite,
) -> Option<Openings> {
    if choice.up_to < FixSafety::Unsafe || !fixers.iter().any(|fixer| is_repair(fixer)) {
        return None;
    }
    let map = file.parsed()?;
    let mut targets = FixedBitSet::new();
    for fixer in fixers {
        if let Mend::Connect(mark) = fixer.mend {
            mark(map, choice, &mut |place| {
                if map.repair_for(place).is_some() {
                    targets.grow_and_insert(place.y * map.layout.width() + place.x);
                }
            });
        }
    }
    if targets.is_clear() || OtherReadings::of(map).is_meant() {
        return None;
    }
    let grid = map.grid()?.for_path_rules(map.options);
    targets.grow(grid.len());
    let openings = connect(&grid, map.movement(), &targets, &file.stop)?;
    map.repaint(openings.walls.iter().map(|&wall| (grid.position(wall), Tile::Floor)), rewrite);
    Some(openings)
}

fn is_modest(fixed: &Document, original: &Document) -> bool {
    fixed.text().len() <= (2 * original.text().len()).max(SMALL_BYTES)
}
