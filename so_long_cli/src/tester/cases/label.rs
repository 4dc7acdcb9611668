//! What a program should make of a map, by the linter's verdict.

use std::path::Path;

use so_long_core::lint::{self, Rule, Settings, Severity};
use so_long_core::{Document, LockedExit, Map, MapOptions, Tile};

/// A map of this size still fits a screen of 1920×1080 at 64 px a tile.
pub(crate) const SURELY_FITS: (usize, usize) = (29, 15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Label {
    Valid,
    /// The map is invalid by this rule. A case of bad arguments has no rule.
    Invalid(Option<Rule>),
    /// Students and evaluators disagree about this map, for the given reason.
    Disputed(&'static str),
    /// The map has a letter that many bonus games take for an enemy, and this game is not one.
    ForBonus,
}

pub(crate) fn label(path: &Path, document: &Document, options: &MapOptions) -> Label {
    let errors = |path: &Path, document: &Document| -> Vec<Rule> {
        let report = lint::check_named(path, document, &Settings::new(options.clone()));
        report
            .diagnostics()
            .iter()
            .filter(|found| found.severity() == Severity::Error)
            .map(|found| found.rule())
            .collect()
    };
    let text = document.text();
    let mut trimmed = document.clone();
    trimmed.splice(
        text.iter().rposition(|byte| !b"\r\n".contains(byte)).map_or(0, |last| last + 1)
            ..text.len(),
        b"",
    );
    let is_bare = path.file_name().is_some_and(|name| name == ".ber");
    if let Some(&rule) = errors(if is_bare { Path::new("map.ber") } else { path }, &trimmed).first()
    {
        return Label::Invalid(Some(rule));
    }
    let strictest = Map::read(&trimmed, &options.clone().with_locked_exit(LockedExit::Blocks)).ok();
    Label::Disputed(match strictest {
        _ if is_bare => "a file whose whole name is `.ber`",
        _ if !errors(path, document).is_empty() => "a blank last line",
        _ if text.contains(&b'\r') => "CRLF line ends",
        None => "a collectible behind the exit",
        Some(map) if depends_on_enemies(&map) => "a way that an enemy stands in",
        Some(map) if map.width() == map.height() => "a square map",
        Some(map) if map.width() > SURELY_FITS.0 || map.height() > SURELY_FITS.1 => {
            "a map that may be larger than the screen"
        }
        Some(_) => return Label::Valid,
    })
}

/// Returns whether the map can only be won by crossing an enemy's tile. Many programs take enemies
/// for walls when they look for a path.
pub(crate) fn depends_on_enemies(map: &Map) -> bool {
    let walled: String = map
        .to_string()
        .chars()
        .map(|c| if map.options().tile(c) == Some(Tile::Enemy) { '1' } else { c })
        .collect();
    Map::read(&walled.as_str().into(), &map.options().clone().with_locked_exit(LockedExit::Blocks))
        .is_err()
}
