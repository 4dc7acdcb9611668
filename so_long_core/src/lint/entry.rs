//! What a rule must bring to the table. Every field is required, so half a rule does not compile.

use std::path::Path;

use super::choice::Choice;
use super::level::Level;
use super::scan::Scan;
use super::story_scan::{Blame, StoryScan};
use super::supply::Supply;
use crate::fault::{Faults, Rewrite};
use crate::grid::Position;
use crate::json::pack::WrittenPack;
use crate::text::Document;

/// A rule: what the manual says of it, and its code.
pub(super) struct Entry {
    pub(super) level: Level,
    pub(super) summary: &'static str,
    pub(super) reason: &'static str,
    pub(super) example: &'static str,
    pub(super) code: Code,
}

/// What a rule judges, and how.
pub(super) enum Code {
    Map(MapRule),
    Story(fn(&StoryScan, &mut Blame)),
    /// The three files of an adventure.
    Pack(fn(&WrittenPack, &mut Faults)),
    /// Whether a pack is enough for a world.
    World(fn(&Supply, &mut Faults)),
    /// What the other rules have found in any kind of file.
    Verdict(fn(&Verdict, &mut Faults)),
}

pub(super) struct MapRule {
    pub(super) check: Check,
    pub(super) fix: Option<Fixer>,
    pub(super) streaming: Streaming,
}

/// The part of a map's file that a check reads. Checks run in this order, up to a fatal fault.
#[derive(Clone, Copy)]
pub(super) enum Check {
    Name(fn(&Path, &mut Faults)),
    /// The number of bytes.
    Size(fn(usize, &mut Faults)),
    /// The text, before any row is looked for. It may be skipped if that is only tiles and LF.
    Text(fn(&Document, &mut Faults)),
    /// A text in which no row was found.
    NoRows(fn(&Document, &mut Faults)),
    Rows(fn(&Scan, &mut Faults)),
}

impl Check {
    pub(super) fn rank(self) -> u8 {
        match self {
            Self::Name(_) => 0,
            Self::Size(_) => 1,
            Self::Text(_) => 2,
            Self::NoRows(_) | Self::Rows(_) => 3,
        }
    }
}

/// A rule's fix.
pub(super) struct Fixer {
    /// What it does and whether it is safe, for the manual.
    pub(super) summary: &'static str,
    pub(super) stage: Stage,
    pub(super) mend: Mend,
}

/// The order of fixes: each stage relies on those before it. Within one, the table's order holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    Encoding,
    StrayText,
    Layout,
    Tiles,
    Paths,
}

/// The code of a fix, which mends the chosen faults.
#[derive(Clone, Copy)]
pub(super) enum Mend {
    Text(fn(&Document, &Choice, &mut Rewrite)),
    Rows(fn(&Scan, &Choice, &mut Rewrite)),
    /// Marks tiles for wall repair to connect. Rules share one repair, since one opening
    /// often serves several.
    Connect(fn(&Scan, &Choice, &mut dyn FnMut(Position))),
}

/// What the streaming pass knows of a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Streaming {
    /// No map that the pass proves clean can break the rule.
    Vouches,
    /// A map that is valid and tidy may still break the rule. While it is on, the pass is not used.
    StepsAside,
}

/// How a file did, against what was expected of it.
pub(super) struct Verdict {
    pub(super) is_valid: bool,
    pub(super) is_as_expected: bool,
    /// The name of the rule that it should break, if it is a certain one.
    pub(super) expected_rule: Option<&'static str>,
}
