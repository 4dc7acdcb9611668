//! Names the settings under which a failing map would pass. The dialect is never guessed:
//! a bonus map that lacks its exit would pass as mandatory.

use crate::fault::{FixSafety, MAX_PER_RULE, Suggestion};
use crate::grid::{Definition, Dialect, Tile};
use crate::lint::maps::map_file::is_valid;
use crate::lint::maps::parsed_map::ParsedMap;
use crate::lint::results::diagnostic::Diagnostic;
use crate::lint::rules::Rule;
use crate::text::Symbol;

/// Other settings under which a map passes.
pub(crate) struct OtherReadings {
    suggestions: Vec<Suggestion>,
    /// None of the map's unknown characters looks like a typo.
    has_no_typo: bool,
}

impl OtherReadings {
    pub(crate) fn of(map: &ParsedMap) -> Self {
        let mut unknown = Vec::new();
        for found in map.unknown_cells() {
            if found.is_on_border || unknown.len() > MAX_PER_RULE {
                return Self { suggestions: Vec::new(), has_no_typo: false };
            } else if !unknown.contains(&found.cell.symbol) {
                unknown.push(found.cell.symbol);
            }
        }
        // A map that passes in its own dialect has its exit, and needs no other.
        let in_this_dialect = passing_settings(map, map.options.dialect(), &unknown);
        let others = Dialect::ALL
            .iter()
            .filter(|&&other| in_this_dialect.is_none() && other != map.options.dialect());
        let mut suggestions: Vec<_> =
            others.filter_map(|&other| passing_settings(map, other, &unknown)).collect();
        suggestions.extend(in_this_dialect);
        Self {
            suggestions,
            has_no_typo: unknown.iter().all(|&symbol| map.options.may_be_meant(symbol)),
        }
    }

    /// Returns whether the map is right as it is and the settings are wrong. No fix may then change
    /// a tile.
    pub(crate) fn is_meant(&self) -> bool {
        self.has_no_typo && !self.suggestions.is_empty()
    }
}

pub(crate) fn suggest_settings(diagnostics: &mut [Diagnostic], map: &ParsedMap) {
    let is_error =
        |found: &Diagnostic| found.rule().decides_validity() && found.rule() != Rule::FileName;
    if !diagnostics.iter().any(is_error) {
        return;
    }
    let readings = OtherReadings::of(map);
    if readings.suggestions.is_empty() {
        return;
    }
    let spelled: Vec<_> =
        readings.suggestions.iter().map(|settings| format!("`{settings}`")).collect();
    let hint = format!("the map passes with {}", spelled.join(" or with "));
    for found in diagnostics.iter_mut() {
        found.fault.fix.take_if(|&mut fix| fix == FixSafety::Unsafe && readings.is_meant());
        if !is_error(found) {
            continue;
        }
        let span = if found.rule() == Rule::UnknownTile { found.span() } else { None };
        let symbol = span.and_then(|span| Symbol::first(&map.document.text()[span.bytes()]));
        found.fault.help = Some(
            match (found.fault.help.take(), symbol.and_then(|symbol| map.probably_meant(symbol))) {
                (Some(question), Some(_)) => format!("{question} If not, {hint}"),
                _ => hint.clone(),
            },
        );
        found.fault.suggestions.clone_from(&readings.suggestions);
    }
}

/// Returns the settings for `dialect` with every character that it does not know as an enemy, if
/// the map passes so.
fn passing_settings(map: &ParsedMap, dialect: Dialect, unknown: &[Symbol]) -> Option<Suggestion> {
    let options = map.options;
    let other = map.options.in_dialect(dialect)?;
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
        || (dialect == options.dialect() && map.has_right_exits())
        || options.tile(exit) == Some(Tile::Enemy);
    let is_same_reading = dialect == options.dialect() && enemies.is_empty();
    // Looking at the exit first spares most bonus maps a second check.
    let current_exit = map
        .piece(Tile::Exit)
        .places
        .first()
        .and_then(|&place| Symbol::first(&map.document.text()[map.span(place)]));
    let loses_own_exit = current_exit.is_some_and(|symbol| other.tile(symbol).is_none());
    if is_same_reading
        || !has_exit
        || loses_own_exit
        || !is_valid(map.document, other.with_enemies(&enemies).ok()?)
    {
        return None;
    }
    let mut settings = Vec::new();
    if dialect != options.dialect() {
        settings.push(("dialect", dialect.to_string()));
    }
    if !enemies.is_empty() {
        // The setting replaces the list, so it names the letters that are in use as well.
        let added =
            options.definitions().filter(|&(_, letter)| letter == Definition::new(Tile::Enemy));
        settings.push(("enemies", added.map(|(c, _)| c).chain(enemies.chars()).collect()));
    }
    Some(Suggestion::new(settings))
}
