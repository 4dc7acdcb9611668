//! Finds a student's sprites by the names that people really give them.

use std::fs;
use std::path::{Path, PathBuf};

use super::read::{MAX_PICTURE_BYTES, read};
use super::{Config, Error};
use crate::grid::{Direction, Tile};
use crate::render::{Sprite, Theme};

const MAX_DEPTH: usize = 3;

/// The likeliest first. A name of one or two characters must match whole.
const ALIASES: [(Tile, &[&str]); 7] = [
    (
        Tile::Floor,
        &[
            "floor",
            "ground",
            "path",
            "grass",
            "background",
            "empty",
            "space",
            "tile",
            "sand",
            "road",
            "sol",
            "bg",
            "0",
        ],
    ),
    (
        Tile::Wall,
        &[
            "wall", "brick", "block", "border", "obstacle", "rock", "tree", "stone", "mur",
            "water", "1",
        ],
    ),
    (Tile::Player, &["player", "hero", "char", "perso", "pac", "knight", "idle", "p"]),
    (
        Tile::Collectible,
        &[
            "collect", "colect", "coin", "item", "key", "gem", "food", "loot", "fruit", "apple",
            "egg", "chest", "coll", "c",
        ],
    ),
    (
        Tile::Exit,
        &[
            "exit", "door", "portal", "gate", "goal", "ladder", "stair", "house", "sortie", "end",
            "e",
        ],
    ),
    (
        Tile::Enemy,
        &["enem", "ennem", "monster", "ghost", "foe", "mob", "patrol", "villain", "zombie"],
    ),
    (Tile::Hazard, &["hazard", "trap", "spike", "lava"]),
];
const FACINGS: [(Direction, &[&str]); 3] = [
    (Direction::Up, &["up", "back", "north", "u", "b"]),
    (Direction::Left, &["left", "west", "l"]),
    (Direction::Right, &["right", "east", "r"]),
];

struct Candidate {
    tile: Tile,
    /// The lowest is the best match.
    rank: (usize, usize),
    /// The open exit, or a facing other than down, if the name says so.
    variant: Option<Sprite>,
    path: PathBuf,
}

/// The built-in theme with the XPM and PNG sprites of `folder` and of `[textures]`, and the
/// tiles that neither has a sprite for. With no textures at all, none is missing.
///
/// # Errors
/// If no file in `folder` matches, or a chosen file is broken.
pub fn load_theme(folder: Option<&Path>, config: &Config) -> Result<(Theme, Vec<Tile>), Error> {
    let mut candidates = Vec::new();
    if let Some(folder) = folder {
        collect(folder, 0, &mut candidates)?;
        if candidates.is_empty() && config.textures.is_empty() {
            let reason = "no XPM or PNG file here is named like floor, wall, player, collectible, exit or enemy";
            return Err(Error::invalid(Some(folder), None, reason));
        }
    }
    candidates.sort_by_cached_key(|found| {
        (found.rank, found.variant.is_some(), found.path.as_os_str().len(), found.path.clone())
    });
    let (mut theme, mut missing) = (Theme::default(), Vec::new());
    for (tile, _) in ALIASES {
        let files = match config.textures.iter().rfind(|named| named.0 == tile) {
            Some((_, beside_config, name)) => {
                let in_folder = folder.map(|folder| folder.join(name)).filter(|path| path.exists());
                vec![(Sprite::Tile(tile), in_folder.unwrap_or_else(|| beside_config.join(name)))]
            }
            None => best_files(tile, &candidates),
        };
        if files.is_empty()
            && tile != Tile::Hazard
            && (folder.is_some() || !config.textures.is_empty())
        {
            missing.push(tile);
        }
        for (sprite, path) in files {
            theme = theme
                .with_texture(sprite, &read(&path, MAX_PICTURE_BYTES)?)
                .map_err(|reason| Error::invalid(Some(&path), None, reason))?;
        }
    }
    Ok((theme, missing))
}

/// The best match for the tile, and then the variants that go by the same name.
fn best_files(tile: Tile, candidates: &[Candidate]) -> Vec<(Sprite, PathBuf)> {
    let Some(best) = candidates.iter().find(|found| found.tile == tile) else { return Vec::new() };
    let mut files = vec![(Sprite::Tile(tile), best.path.clone())];
    for found in candidates.iter().filter(|found| {
        found.tile == tile && found.rank.1 == best.rank.1 && found.path != best.path
    }) {
        let variant =
            found.variant.filter(|&variant| files.iter().all(|(sprite, _)| *sprite != variant));
        files.extend(variant.map(|variant| (variant, found.path.clone())));
    }
    files
}

fn collect(folder: &Path, depth: usize, candidates: &mut Vec<Candidate>) -> Result<(), Error> {
    for entry in fs::read_dir(folder).map_err(|error| Error::io(folder, "read", &error))?.flatten()
    {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
        if name.starts_with('.') {
            continue;
        } else if path.is_dir() && depth < MAX_DEPTH {
            // An unreadable subfolder need not hold any sprite.
            let _ = collect(&path, depth + 1, candidates);
        } else if let Some(stem) = name.strip_suffix(".xpm").or(name.strip_suffix(".png")) {
            let parent = folder
                .file_name()
                .filter(|_| depth > 0)
                .unwrap_or_default()
                .to_string_lossy()
                .to_lowercase();
            candidates.extend(classify(stem, &parent, path));
        }
    }
    Ok(())
}

/// A name that starts with an alias beats a folder that does, which beats a later word.
fn classify(stem: &str, folder: &str, path: PathBuf) -> Option<Candidate> {
    let words: Vec<&str> =
        stem.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
    let closeness = |alias: &str| match alias.len() {
        1 | 2 => (stem == alias).then_some(3),
        _ => [
            stem.starts_with(alias),
            folder.starts_with(alias),
            words.iter().any(|word| word.starts_with(alias)),
        ]
        .iter()
        .position(|&is| is),
    };
    let matches = ALIASES.iter().flat_map(|&(tile, aliases)| {
        aliases
            .iter()
            .enumerate()
            .filter_map(move |(likelihood, alias)| Some((tile, (closeness(alias)?, likelihood))))
    });
    let (tile, rank) = matches.min_by_key(|&(_, rank)| rank)?;
    let facing = FACINGS
        .iter()
        .find(|(_, names)| words.iter().any(|word| names.contains(word)))
        .map(|&(facing, _)| facing);
    let variant = match tile {
        Tile::Exit => stem.contains("open").then_some(Sprite::OpenExit(0)),
        Tile::Player => facing.map(|facing| Sprite::Player(facing, 0)),
        Tile::Enemy => facing.map(|facing| Sprite::Enemy(facing, 0)),
        _ => None,
    };
    Some(Candidate { tile, rank, variant, path })
}
