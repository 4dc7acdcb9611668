//! Picks one file for each sprite, among the pictures whose names say what they show.

use std::path::{Path, PathBuf};

use super::names::{Clue, Meaning, meaning};
use super::{TextureKey, frames};
use crate::grid::{Direction, Tile};
use crate::project::Config;
use crate::project::config::layer::NamedFile;

const TILES: [Tile; 7] = [
    Tile::Floor,
    Tile::Wall,
    Tile::Player,
    Tile::Collectible,
    Tile::Exit,
    Tile::Enemy,
    Tile::Hazard,
];

/// A picture whose path says what it shows.
pub(super) type Candidate = (Meaning, PathBuf);

/// A file that was chosen for a sprite.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextureChoice {
    /// What it shows.
    pub key: TextureKey,
    /// Where it is, as a config writes it. For an animation that is a range, such as `coin_{1..8}.xpm`.
    pub path: PathBuf,
    /// No config names the file, and its name leaves room for doubt.
    pub is_guess: bool,
}

impl TextureChoice {
    /// Returns the file of each frame. A still picture has one.
    pub fn files(&self) -> Vec<PathBuf> {
        frames::expand(&self.path)
    }
}

/// Picks a file for each sprite. `locate` finds a file that the config names.
pub(super) fn pick(
    mut candidates: Vec<Candidate>,
    config: &Config,
    locate: impl Fn(&NamedFile) -> PathBuf,
) -> Vec<TextureChoice> {
    candidates.sort_by_cached_key(|(found, path)| {
        let faces_away = !matches!(
            found.variant,
            None | Some(TextureKey::Player(Direction::Down) | TextureKey::Enemy(Direction::Down))
        );
        let fit =
            (found.clue >= Clue::Prefix, found.is_mixed, found.strange_words > 1, found.is_unusual);
        let pose = (faces_away, found.variant.is_some(), found.frame);
        let brevity = (path.iter().count(), path.as_os_str().len(), path.clone());
        let is_piece_of_border = matches!(found.variant, Some(TextureKey::Wall(_)));
        (fit, is_piece_of_border, found.clue, found.word_rank, pose, brevity)
    });
    let named = |key| {
        let (_, file) = config.textures.iter().rfind(|(named, _)| *named == key)?;
        Some(TextureChoice { key, path: locate(file), is_guess: false })
    };
    let mut choices = Vec::new();
    for tile in TILES {
        let mut matched = Vec::new();
        if named(TextureKey::Tile(tile)).is_none() {
            matched = best_files(tile, &candidates);
            for choice in &mut matched {
                add_frames(choice, &candidates);
            }
        }
        for key in TextureKey::all_of(tile) {
            let by_name = matched.iter().find(|choice| choice.key == key);
            choices.extend(named(key).or(by_name.cloned()));
        }
    }
    for (letter, tile) in config.settings().options().symbols() {
        choices.extend(named(TextureKey::Letter(letter, tile)));
    }
    choices
}

/// Makes a choice an animation, if pictures of the same sprite are numbered in a row with it.
fn add_frames(choice: &mut TextureChoice, candidates: &[Candidate]) {
    // Two numbered things are mostly two kinds, and two numbered actors two steps.
    let least = if matches!(choice.key.tile(), Tile::Player | Tile::Enemy) { 2 } else { 3 };
    let exists = |file: &Path| candidates.iter().any(|(_, path)| path == file);
    if choice.key.can_move()
        && let Some(range) = frames::range_around(&choice.path, least, exists)
    {
        choice.path = range;
    }
}

/// Returns the best of the sorted candidates for the tile, and its facings or its open state.
fn best_files(tile: Tile, candidates: &[Candidate]) -> Vec<TextureChoice> {
    let for_tile = || candidates.iter().filter(|(found, _)| found.tile == tile);
    let Some((best, best_path)) = for_tile().next() else { return Vec::new() };
    let is_guess = is_doubtful(best, candidates);
    let mut choices =
        vec![TextureChoice { key: TextureKey::Tile(tile), path: best_path.clone(), is_guess }];
    let levels_up = if best.variant.is_some() { 2 } else { 1 };
    let near = best_path.ancestors().nth(levels_up).unwrap_or(best_path);
    for key in TextureKey::all_of(tile) {
        if best.variant == Some(key) && tile != Tile::Wall {
            continue;
        }
        let variants = || for_tile().filter(|(found, _)| found.variant == Some(key));
        let of_family = variants().find(|(found, _)| found.family == best.family);
        let nearby = variants().find(|(found, path)| {
            let is_alike = (found.clue, found.word_rank) == (best.clue, best.word_rank);
            // A corner is often named just that, with no word for the wall.
            (is_alike || tile == Tile::Wall) && path.starts_with(near)
        });
        if let Some((_, path)) = of_family.or(nearby) {
            let is_guess = is_guess || (of_family.is_none() && tile != Tile::Wall);
            choices.push(TextureChoice { key, path: path.clone(), is_guess });
        }
    }
    choices
}

/// Returns whether the best candidate for a tile may well show something else.
fn is_doubtful(best: &Meaning, candidates: &[Candidate]) -> bool {
    if best.is_mixed || best.clue >= Clue::Prefix {
        return true;
    }
    let mut others = candidates.iter().map(|(found, _)| found);
    match best.clue {
        Clue::NameOfFolder => false,
        _ if best.strange_words > 1 => true,
        Clue::NameOfFile => false,
        // One digit alone may be a frame, but several letters of a map are no chance.
        Clue::Letter => !others.any(|other| other.clue == Clue::Letter && other.tile != best.tile),
        // A ghost may be the player, unless another picture is.
        _ if best.tile == Tile::Enemy
            && !others.clone().any(|other| other.tile == Tile::Player) =>
        {
            true
        }
        // Of a tree and a rock, either may be the wall.
        _ => others.any(|other| {
            (other.tile, other.clue) == (best.tile, best.clue) && other.word_rank != best.word_rank
        }),
    }
}

/// Returns those of the pictures below `top` whose paths say what they show.
pub(super) fn candidates_among(top: &Path, pictures: &[PathBuf]) -> Vec<Candidate> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let twos = pictures.iter().filter(|path| stem(path) == "2");
    let with_digits = std::collections::BTreeSet::from_iter(twos.map(|path| path.parent()));
    let mut candidates = Vec::new();
    for path in pictures {
        let below_top = path.strip_prefix(top).unwrap_or(path).parent().unwrap_or(Path::new(""));
        let folders = Vec::from_iter(below_top.iter().map(|name| name.to_string_lossy().into()));
        if let Some(found) = meaning(&folders, &stem(path), with_digits.contains(&path.parent())) {
            candidates.push((found, path.clone()));
        }
    }
    candidates
}
