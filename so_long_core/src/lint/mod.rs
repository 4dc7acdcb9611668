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

mod fixes;
mod maps;
pub(crate) mod results;
mod rules;
mod settings;
mod table;
#[cfg_attr(not(feature = "project"), allow(dead_code, reason = "each game is a feature"))]
mod text_games;

use std::path::Path;

pub use fixes::{Fix, Fixer, Repair, fix, fix_edits, fix_one};
pub use maps::live::LiveMap;
pub use maps::steps::steps_from_player;
pub use maps::streaming::is_surely_clean;
pub(crate) use results::diagnostic::write_list;
pub use results::diagnostic::{Diagnostic, Severity};
pub use results::report::Report;
pub use rules::Rule;
pub use settings::{Expect, Settings};
pub use table::level::Level;

#[cfg(feature = "project")]
pub(crate) use maps::streaming::{StreamOutcome, check_streamed_text};
#[cfg(feature = "project")]
pub(crate) use table::entry::ListedLevel;
#[cfg(feature = "story")]
pub(crate) use text_games::check_story;
#[cfg(feature = "adventure")]
pub(crate) use text_games::{check_pack, check_supply};

use crate::ber::Layout;
pub use crate::fault::{Edit, FixSafety, Label, Location, Span, Suggestion};
pub use crate::grid::MAX_MAP_BYTES;
use crate::grid::{Grid, MapOptions};
use crate::text::Document;
use maps::hints;
use maps::map_file::MapFile;
use results::diagnostic;
use results::reached_tiles::ReachedTiles;

/// Checks a map's text against every `ber/` rule but `ber/file-name`.
pub fn check(document: &Document, settings: &Settings) -> Report {
    report(MapFile::new(None, document, settings))
}

/// Checks a map's text, and the name of its file too. The file is not opened.
pub fn check_named(path: impl AsRef<Path>, document: &Document, settings: &Settings) -> Report {
    report(MapFile::new(Some(path.as_ref()), document, settings))
}

/// Returns the report on a file that was not read, being past [`MAX_MAP_BYTES`].
#[cfg(feature = "project")]
pub(crate) fn report_too_large(path: Option<&Path>, settings: &Settings) -> Report {
    let unread = Document::default();
    let mut file = MapFile::new(path, &unread, settings);
    file.size = usize::MAX;
    report(file)
}

/// Returns the report on a config with this text, whose campaign has these levels.
#[cfg(feature = "project")]
pub(crate) fn check_campaign(
    levels: &[ListedLevel],
    text: &Document,
    settings: &Settings,
) -> Report {
    let mut found = text_games::run(|code, faults| {
        if let table::entry::Code::Campaign(check) = code {
            check(levels, faults);
        }
    });
    diagnostic::locate(&mut found, None, text.text());
    Report::new(found, settings)
}

/// Returns the grid of a valid map, or every error of an invalid one.
pub(crate) fn valid_grid(
    document: &Document,
    options: &MapOptions,
) -> Result<Grid, Vec<Diagnostic>> {
    grid_or_errors(MapFile::new(None, document, &Settings::new(options.clone())))
}

/// Works like `valid_grid`, for a text that is known to hold nothing but rows.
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
    report_and_completeness(file).0
}

/// Returns the report, and whether the file's effort was enough for the proofs about enemies.
fn report_and_completeness(file: MapFile) -> (Report, bool) {
    let settings = file.settings;
    let found = diagnose(&file, |rule| rule.decides_validity() || settings.reports(rule));
    let map = file.into_parsed();
    let is_complete = map.as_ref().is_none_or(|map| map.proof_steps.get() > 0);
    (Report::new(found, settings).with_reach(map.and_then(ReachedTiles::of_map)), is_complete)
}

fn grid_or_errors(file: MapFile) -> Result<Grid, Vec<Diagnostic>> {
    let mut errors = diagnose(&file, Rule::decides_validity);
    errors.sort_by_cached_key(diagnostic::reading_order);
    if !errors.is_empty() {
        return Err(errors);
    }
    file.into_parsed().and_then(|map| map.into_grid()).ok_or(errors)
}

fn diagnose(file: &MapFile, wanted: impl Fn(Rule) -> bool) -> Vec<Diagnostic> {
    let mut found: Vec<_> = file.diagnostics(wanted).collect();
    if let Some(map) = file.parsed_if_done() {
        hints::suggest_settings(&mut found, map);
    }
    diagnostic::locate(&mut found, None, file.document.text());
    found
}
