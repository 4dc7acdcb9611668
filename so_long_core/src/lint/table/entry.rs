//! What a rule must bring to the table. Every field is required, so half a rule does not compile.

use std::ops::Range;
use std::path::Path;

use crate::adventure::reading::supply::Supply;
use crate::adventure::reading::written::WrittenPack;
use crate::fault::{Faults, Rewrite};
use crate::grid::Position;
use crate::lint::fixes::choice::Choice;
use crate::lint::maps::parsed_map::ParsedMap;
use crate::lint::table::level::Level;
use crate::story::reading::parsed::{ParsedStory, StoryFaults};
use crate::text::Document;

/// One rule: what the manual says of it, and its code.
pub(crate) struct Entry {
    pub(crate) level: Level,
    pub(crate) summary: &'static str,
    pub(crate) reason: &'static str,
    pub(crate) example: &'static str,
    /// The example with its fault mended.
    pub(crate) mended: &'static str,
    pub(crate) code: Code,
}

/// What a rule judges, and how.
pub(crate) enum Code {
    Map(MapRule),
    Story(fn(&ParsedStory, &mut StoryFaults)),
    /// The rule judges the three files of an adventure.
    Pack(fn(&WrittenPack, &mut Faults)),
    /// The rule judges whether a pack is enough for a world.
    World(fn(&Supply, &mut Faults)),
    /// The rule judges the levels that a config's campaign lists.
    #[cfg_attr(not(feature = "project"), allow(dead_code, reason = "only a project has a config"))]
    Campaign(fn(&[ListedLevel], &mut Faults)),
    /// The rule judges what the other rules have found, in any kind of file.
    FileOutcome(fn(&FileOutcome, &mut Faults)),
}

pub(crate) struct MapRule {
    pub(crate) check: Check,
    pub(crate) fix: Option<RuleFix>,
    pub(crate) streaming: Streaming,
}

/// A check is named for the part of a map's file that it reads. Checks run in this order, up to a
/// fatal fault.
#[derive(Clone, Copy)]
pub(crate) enum Check {
    Name(fn(&Path, &mut Faults)),
    /// The check reads the number of bytes.
    Size(fn(usize, &mut Faults)),
    /// The check reads the text, before any row is looked for. It may be skipped if that is only
    /// tiles and LF.
    Text(fn(&Document, &mut Faults)),
    /// The check reads a text in which no row was found.
    NoRows(fn(&Document, &mut Faults)),
    Rows(fn(&ParsedMap, &mut Faults)),
}

impl Check {
    pub(crate) fn rank(self) -> u8 {
        match self {
            Self::Name(_) => 0,
            Self::Size(_) => 1,
            Self::Text(_) => 2,
            Self::NoRows(_) | Self::Rows(_) => 3,
        }
    }
}

pub(crate) struct RuleFix {
    /// What it does and whether it is safe, for the manual.
    pub(crate) summary: &'static str,
    pub(crate) stage: Stage,
    pub(crate) mend: Mend,
}

/// The order of fixes: each stage relies on those before it. Within one, the table's order holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Encoding,
    StrayText,
    Layout,
    Tiles,
    Paths,
}

/// The code of a fix, which mends the chosen faults.
#[derive(Clone, Copy)]
pub(crate) enum Mend {
    Text(fn(&Document, &Choice, &mut Rewrite)),
    Rows(fn(&ParsedMap, &Choice, &mut Rewrite)),
    /// The function marks tiles for wall repair to connect. Rules share one repair, since one
    /// opening often serves several.
    Connect(fn(&ParsedMap, &Choice, &mut dyn FnMut(Position))),
}

/// What the streaming pass knows of a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Streaming {
    /// No map that the pass proves clean can break the rule.
    Vouches,
    /// A map that is valid and tidy may still break the rule. While it is on, the pass is not used.
    StepsAside,
    /// The pass vouches for the rule only in a map that has no enemy.
    VouchesWithoutEnemies,
}

/// How a file did, against what was expected of it.
pub(crate) struct FileOutcome {
    pub(crate) is_valid: bool,
    pub(crate) is_as_expected: bool,
    /// The name of the rule that it should break, if the config names one.
    pub(crate) expected_rule: Option<&'static str>,
}

/// One level of a campaign, and what was found at its path.
pub(crate) struct ListedLevel {
    pub(crate) name: String,
    /// Its bytes in the config.
    pub(crate) span: Range<usize>,
    pub(crate) exists: bool,
    pub(crate) is_excluded: bool,
}
