//! Names the settings under which a failing map would pass. The dialect is never guessed:
//! a bonus map that lacks its exit would pass as mandatory.

use super::diagnostic::Diagnostic;
use super::map_check::is_valid;
use super::rules::Rule;
use crate::fault::Suggestion;
use crate::grid::{Dialect, MapOptions, Tile};
use crate::text::{Document, Symbol};

pub(super) fn suggest_settings(
    diagnostics: &mut [Diagnostic],
    document: &Document,
    options: &MapOptions,
) {
    let is_error =
        |found: &Diagnostic| found.rule().decides_validity() && found.rule() != Rule::FileName;
    let mut errors: Vec<_> = diagnostics.iter_mut().filter(|found| is_error(found)).collect();
    if errors.is_empty() {
        return;
    }
    let unknown_symbol = |found: &Diagnostic| {
        let span = found.span().filter(|_| found.rule() == Rule::UnknownTile)?;
        Symbol::first(&document.text()[span.bytes()])
    };
    let unknown: Vec<Symbol> = errors.iter().filter_map(|found| unknown_symbol(found)).collect();
    let suggestions: Vec<Suggestion> = Dialect::ALL
        .iter()
        .filter_map(|&dialect| passing_settings(document, options, dialect, &unknown))
        .collect();
    if suggestions.is_empty() {
        return;
    }
    let spelled: Vec<_> = suggestions.iter().map(|settings| format!("`{settings}`")).collect();
    let hint = format!("the map passes with {}", spelled.join(" or with "));
    for found in &mut errors {
        let is_typo =
            unknown_symbol(found).is_some_and(|symbol| options.look_alike(symbol).is_some());
        found.fault.help = Some(match found.fault.help.take() {
            Some(help) if is_typo => format!("{help} If not, {hint}"),
            _ => hint.clone(),
        });
        found.fault.suggestions.clone_from(&suggestions);
    }
}

/// The settings for `dialect` with every character that it does not know as an enemy, if
/// the map passes so.
fn passing_settings(
    document: &Document,
    options: &MapOptions,
    dialect: Dialect,
    unknown: &[Symbol],
) -> Option<Suggestion> {
    let other = options.in_dialect(dialect)?;
    let mut enemies = String::new();
    for &symbol in unknown.iter().filter(|&&symbol| other.tile(symbol).is_none()) {
        match symbol {
            Symbol::Char(c) if c.is_ascii_alphanumeric() || "^<>@*$&!?+".contains(c) => {
                enemies.push(c)
            }
            _ => return None,
        }
    }
    let is_same_reading = dialect == options.dialect() && enemies.is_empty();
    let has_exit = || document.text().contains(&(other.letter(Tile::Exit) as u8));
    if is_same_reading
        || !has_exit()
        || !is_valid(document, other.clone().with_enemies(&enemies).ok()?)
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
