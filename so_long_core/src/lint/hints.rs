//! Names the flags under which a failing map would pass. The dialect is never guessed:
//! a bonus map that lacks its exit would pass as mandatory.

use super::rules::unknown_tile::look_alike;
use super::{Rule, errors_or_grid};
use crate::diagnostic::Diagnostic;
use crate::map::{Dialect, MapOptions, Tile};
use crate::text::{Document, Symbol};

/// The faults that other characters for the pieces can explain.
const EXPLAINABLE: [Rule; 5] = [
    Rule::UnknownTile,
    Rule::MissingExit,
    Rule::DuplicateExit,
    Rule::UnreachableExit,
    Rule::UnreachableCollectible,
];

pub(super) fn name_helpful_flags(
    diagnostics: &mut [Diagnostic],
    document: &Document,
    options: &MapOptions,
) {
    let is_error =
        |found: &Diagnostic| found.rule().decides_validity() && found.rule() != Rule::FileName;
    let mut errors: Vec<_> = diagnostics.iter_mut().filter(|found| is_error(found)).collect();
    if errors.is_empty() || !errors.iter().all(|found| EXPLAINABLE.contains(&found.rule())) {
        return;
    }
    let unknown_symbol = |found: &Diagnostic| {
        let span = found.span().filter(|_| found.rule() == Rule::UnknownTile)?;
        Symbol::first(&document.text()[span.bytes()])
    };
    let unknown: Vec<Symbol> = errors.iter().filter_map(|found| unknown_symbol(found)).collect();
    let flags: Vec<String> = Dialect::ALL
        .iter()
        .filter_map(|&dialect| passing_flags(document, options, dialect, &unknown))
        .collect();
    if flags.is_empty() {
        return;
    }
    let hint = format!("the map passes with {}", flags.join(" or with "));
    for found in &mut errors {
        let is_typo =
            unknown_symbol(found).is_some_and(|symbol| look_alike(symbol, options).is_some());
        found.help = Some(match found.help.take() {
            Some(help) if is_typo => format!("{help} If not, {hint}"),
            _ => hint.clone(),
        });
    }
}

/// The flags for `dialect` with every character that it does not know as an enemy, if the
/// map passes so.
fn passing_flags(
    document: &Document,
    options: &MapOptions,
    dialect: Dialect,
    unknown: &[Symbol],
) -> Option<String> {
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
    let has_exit = document.text().contains(&(other.letter(Tile::Exit) as u8));
    if is_same_reading
        || !has_exit
        || errors_or_grid(document, &other.with_enemies(&enemies).ok()?).is_err()
    {
        return None;
    }
    let mut flags = Vec::new();
    if dialect != options.dialect() {
        flags.push(format!("--dialect {dialect}"));
    }
    if !enemies.is_empty() {
        // The flag replaces the list, so it names the letters that are in use as well.
        let built_in = MapOptions::new(options.dialect());
        let added = options
            .symbols()
            .filter(|&(c, tile)| tile == Tile::Enemy && built_in.tile(c).is_none());
        let letters: String = added.map(|(c, _)| c).chain(enemies.chars()).collect();
        let quote = if letters.chars().all(|c| c.is_ascii_alphanumeric()) { "" } else { "'" };
        flags.push(format!("--enemies {quote}{letters}{quote}"));
    }
    Some(format!("`{}`", flags.join(" ")))
}
