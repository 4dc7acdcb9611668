//! Names the settings under which a failing map would pass. The dialect is never guessed:
//! a bonus map that lacks its exit would pass as mandatory.

use super::diagnostic::Diagnostic;
use super::map_check::is_valid;
use super::rules::Rule;
use super::scan::Scan;
use crate::fault::{FixSafety, MAX_PER_RULE, Suggestion};
use crate::grid::{Dialect, MapOptions, Tile};
use crate::text::Symbol;

/// Other settings under which a map passes.
pub(super) struct OtherReadings {
    suggestions: Vec<Suggestion>,
    /// None of the map's unknown characters looks like a typo.
    has_no_typo: bool,
}

impl OtherReadings {
    pub(super) fn of(scan: &Scan) -> Self {
        let mut unknown = Vec::new();
        for found in scan.unknown_cells() {
            if found.is_on_border || unknown.len() > MAX_PER_RULE {
                return Self { suggestions: Vec::new(), has_no_typo: false };
            } else if !unknown.contains(&found.cell.symbol) {
                unknown.push(found.cell.symbol);
            }
        }
        // A map that passes in its own dialect has its exit, and needs no other.
        let own = passing_settings(scan, scan.options.dialect(), &unknown);
        let others =
            Dialect::ALL.iter().filter(|&&other| own.is_none() && other != scan.options.dialect());
        let mut suggestions: Vec<_> =
            others.filter_map(|&other| passing_settings(scan, other, &unknown)).collect();
        suggestions.extend(own);
        Self {
            suggestions,
            has_no_typo: unknown.iter().all(|&symbol| scan.options.may_be_meant(symbol)),
        }
    }

    /// Whether the map is right as it is and the settings are wrong. No fix may then change a tile.
    pub(super) fn is_meant(&self) -> bool {
        self.has_no_typo && !self.suggestions.is_empty()
    }
}

pub(super) fn suggest_settings(diagnostics: &mut [Diagnostic], scan: &Scan) {
    let is_error =
        |found: &Diagnostic| found.rule().decides_validity() && found.rule() != Rule::FileName;
    if !diagnostics.iter().any(is_error) {
        return;
    }
    let readings = OtherReadings::of(scan);
    let spelled: Vec<_> =
        readings.suggestions.iter().map(|settings| format!("`{settings}`")).collect();
    let hint = format!("the map passes with {}", spelled.join(" or with "));
    for found in diagnostics.iter_mut().filter(|_| !spelled.is_empty()) {
        found.fault.fix.take_if(|&mut fix| fix == FixSafety::Unsafe && readings.is_meant());
        if !is_error(found) {
            continue;
        }
        let span = found.span().filter(|_| found.rule() == Rule::UnknownTile);
        let symbol = span.and_then(|span| Symbol::first(&scan.document.text()[span.bytes()]));
        found.fault.help = Some(
            match (found.fault.help.take(), symbol.and_then(|symbol| scan.probably_meant(symbol))) {
                (Some(question), Some(_)) => format!("{question} If not, {hint}"),
                _ => hint.clone(),
            },
        );
        found.fault.suggestions.clone_from(&readings.suggestions);
    }
}

/// The settings for `dialect` with every character that it does not know as an enemy, if
/// the map passes so.
fn passing_settings(scan: &Scan, dialect: Dialect, unknown: &[Symbol]) -> Option<Suggestion> {
    let (options, other) = (scan.options, scan.options.in_dialect(dialect)?);
    let mut enemies = String::new();
    for &symbol in unknown.iter().filter(|&&symbol| other.tile(symbol).is_none()) {
        match symbol {
            Symbol::Char(c) if c.is_ascii_alphanumeric() || options.may_be_meant(symbol) => {
                enemies.push(c)
            }
            _ => return None,
        }
    }
    let exit = Symbol::Char(other.letter(Tile::Exit));
    let has_exit = unknown.contains(&exit)
        || (dialect == options.dialect() && scan.piece(Tile::Exit).count == 1)
        || options.tile(exit) == Some(Tile::Enemy);
    let is_same_reading = dialect == options.dialect() && enemies.is_empty();
    // This spares most bonus maps a second check.
    let own_exit = scan
        .piece(Tile::Exit)
        .places
        .first()
        .and_then(|&place| Symbol::first(&scan.document.text()[scan.span(place)]));
    let loses_own_exit = own_exit.is_some_and(|symbol| other.tile(symbol).is_none());
    if is_same_reading
        || !has_exit
        || loses_own_exit
        || !is_valid(scan.document, other.with_enemies(&enemies).ok()?)
    {
        return None;
    }
    let mut settings = Vec::new();
    if dialect != options.dialect() {
        settings.push(("dialect", dialect.to_string()));
    }
    if !enemies.is_empty() {
        // The setting replaces the list, so it names the letters that are in use as well.
        let built_in = MapOptions::new(options.dialect());
        let added = options
            .symbols()
            .filter(|&(c, tile)| tile == Tile::Enemy && built_in.tile(c).is_none());
        settings.push(("enemies", added.map(|(c, _)| c).chain(enemies.chars()).collect()));
    }
    Some(Suggestion::new(settings))
}
