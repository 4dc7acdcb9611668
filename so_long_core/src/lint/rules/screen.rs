//! `ber/exceeds-screen`

use crate::diagnostic::Findings;
use crate::lint::rule::About;
use crate::lint::scan::Scan;
use crate::lint::{Diagnostic, Level, Rule, Settings};

pub(in crate::lint) const ABOUT: About = About {
    name: "ber/exceeds-screen",
    level: Level::Off,
    summary: "The window would not fit `screen` at `tile-size`.",
    reason: "Most so_long games open a window as large as the map, and cannot scroll. The defaults are \
             32 px tiles on 1920×1080, which is 60×33 tiles.",
    example: "1111111111111111111111111111111111111111111111111111111111111\n\
              1P000000000000000000000000000C00000000000000000000000000000E1\n\
              1111111111111111111111111111111111111111111111111111111111111\n",
    fix: None,
};

pub(super) fn check(scan: &Scan, settings: &Settings, findings: &mut Findings) {
    let tile = u64::from(settings.tile_size());
    let (width, height) = (scan.layout.width() as u64 * tile, scan.layout.height() as u64 * tile);
    let (across, down) = (u64::from(settings.screen.0), u64::from(settings.screen.1));
    if settings.reports(Rule::ExceedsScreen) && (width > across || height > down) {
        findings.add(Rule::ExceedsScreen, |rule| {
            Diagnostic::new(
                rule,
                format!("the window would be {width}×{height} px, on a {across}×{down} screen"),
            )
            .with_help(format!(
                "at {tile} px a tile, {}×{} tiles fit",
                across / tile,
                down / tile
            ))
        });
    }
}
