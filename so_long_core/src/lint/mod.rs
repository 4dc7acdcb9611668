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

mod fixing;
mod hints;
mod quick;
mod report;
mod rule;
mod rules;
mod scan;
mod settings;

use std::path::Path;

pub use fixing::{Repair, fix, fix_one, repair_walls};
pub use quick::is_surely_clean;
pub use report::Report;
pub use rule::Rule;
pub use settings::{Expect, Level, Settings};

pub use crate::diagnostic::{Diagnostic, FixSafety, Label, Location, Severity, Span};
use crate::diagnostic::{Findings, locate};
use crate::map::{Grid, MapOptions};
use crate::text::Document;
use report::Reach;

/// The largest map, in bytes: 256 MiB.
pub const MAX_MAP_BYTES: usize = 256 << 20;

/// Checks a map's text against every `ber/` rule but `ber/file-name`.
pub fn check(document: &Document, settings: &Settings) -> Report {
    check_with(Findings::new(), document, settings)
}

/// Checks a map's text, and the name of its file too. The file is not opened.
pub fn check_named(path: &Path, document: &Document, settings: &Settings) -> Report {
    let mut findings = Findings::new();
    rules::file::check_name(path, &mut findings);
    check_with(findings, document, settings)
}

fn check_with(mut findings: Findings, document: &Document, settings: &Settings) -> Report {
    let reach = rules::check_all(document, settings, &mut findings).and_then(|(scan, reached)| {
        let (width, first_line) = (scan.layout.width(), scan.layout.first_line_if_aligned()?);
        Some(Reach { tiles: reached?, width, first_line })
    });
    let mut report = Report::new(finish(findings, document, settings.options()), settings);
    report.reach = reach;
    report
}

/// The report on a file that was not read, being past [`MAX_MAP_BYTES`].
#[cfg(feature = "project")]
pub(crate) fn report_too_large(path: Option<&Path>, settings: &Settings) -> Report {
    let mut findings = Findings::new();
    path.inspect(|path| rules::file::check_name(path, &mut findings));
    findings.add(Rule::TooLarge, rules::file::too_large);
    Report::new(findings.finish(), settings)
}

#[cfg(feature = "project")]
pub(crate) use rules::file::is_map_name;

/// The grid of a valid map, or every error of an invalid one.
pub(crate) fn valid_grid(
    document: &Document,
    options: &MapOptions,
) -> Result<Grid, Vec<Diagnostic>> {
    errors_or_grid(document, options).map_err(|findings| {
        let mut errors = finish(*findings, document, options);
        errors.sort_by_cached_key(report::reading_order);
        errors
    })
}

fn errors_or_grid(document: &Document, options: &MapOptions) -> Result<Grid, Box<Findings>> {
    let only_errors = Rule::all()
        .filter(|rule| !rule.decides_validity())
        .fold(Settings::new(options.clone()), |settings, rule| {
            settings.with_level(rule, Level::Off)
        });
    let mut findings = Findings::new();
    let grid =
        rules::check_all(document, &only_errors, &mut findings).and_then(|(scan, _)| scan.grid);
    grid.filter(|_| findings.is_empty()).ok_or_else(|| Box::new(findings))
}

fn finish(findings: Findings, document: &Document, options: &MapOptions) -> Vec<Diagnostic> {
    let mut diagnostics = findings.finish();
    hints::name_helpful_flags(&mut diagnostics, document, options);
    locate(&mut diagnostics, None, document.text());
    diagnostics
}
