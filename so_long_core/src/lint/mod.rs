//! Checks a map against every rule, and fixes what can be fixed.
//!
//! ```
//! use so_long_core::Document;
//! use so_long_core::lint::{self, FixSafety, Rule, Settings};
//!
//! let document = Document::from("11111\n1PCE0\n11111\n");
//! let settings = Settings::default();
//! let report = lint::check(&document, &settings);
//! assert_eq!(report.diagnostics()[0].rule(), Rule::OpenBorder);
//!
//! let fixed = lint::fix(&document, &settings, FixSafety::Unsafe).unwrap();
//! assert_eq!(fixed.text(), b"11111\n1PCE1\n11111\n");
//! ```

mod choice;
mod diagnostic;
mod entry;
mod fixing;
mod hints;
#[cfg(any(feature = "story", feature = "adventure"))]
pub(crate) mod invalid_content;
mod level;
mod line_ends;
mod live;
mod map_check;
mod paths;
mod pieces;
mod quick;
mod reach;
mod report;
mod rule;
mod rules;
mod scan;
mod settings;
mod steps;
#[cfg_attr(not(feature = "project"), allow(dead_code, reason = "each game is a feature"))]
mod story_scan;
mod supply;
mod survey;
#[cfg_attr(not(feature = "project"), allow(dead_code, reason = "each game is a feature"))]
mod text_games;

use std::path::Path;

pub(crate) use diagnostic::write_list;
pub use diagnostic::{Diagnostic, Severity};
pub use fixing::{
    Fix, Repair, fix, fix_edits, fix_one, fix_watched, repair_walls, repair_walls_watched,
};
pub use level::Level;
pub use live::LiveMap;
pub use quick::is_surely_clean;
pub use report::Report;
pub use rules::Rule;
pub use settings::{Expect, Settings};
pub use steps::steps_from_player;

#[cfg(feature = "project")]
pub(crate) use quick::Streamed;
#[cfg(feature = "story")]
pub(crate) use {story_scan::StoryScan, text_games::check_story};
#[cfg(feature = "adventure")]
pub(crate) use {
    supply::{Landmarks, Supply},
    text_games::{check_pack, check_supply},
};

use crate::ber::Layout;
pub use crate::fault::{Edit, FixSafety, Label, Location, Span, Suggestion};
pub use crate::grid::MAX_MAP_BYTES;
use crate::grid::{Grid, MapOptions};
use crate::text::Document;
use map_check::MapFile;
use reach::Reach;

/// Checks a map's text against every `ber/` rule but `ber/file-name`.
pub fn check(document: &Document, settings: &Settings) -> Report {
    report(MapFile::new(None, document, settings))
}

/// Checks a map's text, and the name of its file too. The file is not opened.
pub fn check_named(path: &Path, document: &Document, settings: &Settings) -> Report {
    report(MapFile::new(Some(path), document, settings))
}

/// The report on a file that was not read, being past [`MAX_MAP_BYTES`].
#[cfg(feature = "project")]
pub(crate) fn report_too_large(path: Option<&Path>, settings: &Settings) -> Report {
    let unread = Document::default();
    let mut file = MapFile::new(path, &unread, settings);
    file.size = usize::MAX;
    report(file)
}

/// The grid of a valid map, or every error of an invalid one.
pub(crate) fn valid_grid(
    document: &Document,
    options: &MapOptions,
) -> Result<Grid, Vec<Diagnostic>> {
    grid_or_errors(MapFile::new(None, document, &Settings::new(options.clone())))
}

/// The same for a text that is known to hold nothing but rows.
pub(crate) fn valid_grid_of_rows(
    rows: &Document,
    options: &MapOptions,
) -> Result<Grid, Vec<Diagnostic>> {
    let settings = Settings::new(options.clone());
    let mut file = MapFile::new(None, rows, &settings);
    file.find_rows = Layout::of_rows;
    grid_or_errors(file)
}

fn report(file: MapFile) -> Report {
    let settings = file.settings;
    let found = diagnose(&file, |rule| rule.decides_validity() || settings.reports(rule));
    Report::new(found, settings).with_reach(file.into_scan().and_then(Reach::of_scan))
}

fn grid_or_errors(file: MapFile) -> Result<Grid, Vec<Diagnostic>> {
    let mut errors = diagnose(&file, Rule::decides_validity);
    errors.sort_by_cached_key(diagnostic::reading_order);
    file.into_scan().filter(|_| errors.is_empty()).and_then(scan::Scan::into_grid).ok_or(errors)
}

fn diagnose(file: &MapFile, wanted: impl Fn(Rule) -> bool) -> Vec<Diagnostic> {
    let mut found: Vec<_> = file.diagnostics(wanted).collect();
    file.scanned().into_iter().for_each(|scan| hints::suggest_settings(&mut found, scan));
    diagnostic::locate(&mut found, None, file.document.text());
    found
}
