//! The fewest moves that each map has been won in, kept between games.
//!
//! A map is known by a hash of its tiles and its rules, so that it keeps its record when it is
//! moved, and starts anew when it is changed. If an enemy moves at random, a record is for one seed.

use std::collections::BTreeMap;
use std::hash::Hasher;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use so_long_core::game::Game;
use so_long_core::{Document, Movement, Tile};

use crate::platform::{files, storage};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// By the map's hash, then by the game: the mode's name, and ` seed N` if the seed matters.
    maps: BTreeMap<String, BTreeMap<String, usize>>,
}

pub(crate) struct Records {
    file: Option<PathBuf>,
    stored: Stored,
}

impl Records {
    pub(crate) fn open(file: Option<PathBuf>) -> Self {
        let mut records = Self { file, stored: Stored { version: VERSION, maps: BTreeMap::new() } };
        records.read();
        records
    }

    pub(super) fn best(&self, key: &Key) -> Option<usize> {
        self.stored.maps.get(&key.map)?.get(&key.game).copied()
    }

    /// Returns whether the map has been won in this mode, with any seed.
    pub(super) fn is_won(&self, key: &Key) -> bool {
        self.stored
            .maps
            .get(&key.map)
            .is_some_and(|games| games.keys().any(|game| game.starts_with(key.mode)))
    }

    /// Starts from the file, which another game may have changed. A record that cannot be
    /// written still counts until the window closes.
    pub(super) fn add(&mut self, key: &Key, moves: usize) {
        let may_write = self.read();
        let best = self
            .stored
            .maps
            .entry(key.map.clone())
            .or_default()
            .entry(key.game.clone())
            .or_insert(moves);
        *best = moves.min(*best);
        if let (Some(file), Ok(bytes), true) =
            (&self.file, serde_json::to_vec_pretty(&self.stored), may_write)
        {
            let _ = storage::store(file, &bytes);
        }
    }

    /// Returns whether the file may be replaced. One that is damaged, or of a later release, may not.
    fn read(&mut self) -> bool {
        let Some(file) = &self.file else { return false };
        let Some(bytes) = storage::load(file) else { return !files::storage().exists(file) };
        match serde_json::from_slice::<Stored>(Document::from_bytes(bytes).text()) {
            Ok(stored) if stored.version == VERSION => self.stored = stored,
            _ => return false,
        }
        true
    }
}

/// What a record is for. The hash is part of the file's format.
pub(super) struct Key {
    map: String,
    mode: &'static str,
    game: String,
}

impl Key {
    pub(super) fn of(game: &Game) -> Self {
        let map = game.map();
        let mut hash = fnv::FnvHasher::default();
        hash.write(format!("{} {} ", map.width(), map.options().locked_exit()).as_bytes());
        for (_, tile) in map.tiles() {
            hash.write(tile.name().as_bytes());
        }
        for (index, start) in map.enemies().enumerate() {
            let definition = map.letter(start).and_then(|letter| map.options().definition(letter));
            let Some(enemy) = definition else { continue };
            let stoppers = String::from_iter(enemy.stopped_by().map(Tile::name));
            // An enemy that roams freely adds nothing, so its map keeps the key that it has without
            // a table.
            if enemy.moves() != Movement::Roam || !stoppers.is_empty() {
                hash.write(
                    format!(" {index} {} {} {stoppers}", enemy.moves(), enemy.first()).as_bytes(),
                );
            }
        }
        let mode = game.mode().name();
        let game =
            if map.uses_seed() { format!("{mode} seed {}", game.seed()) } else { mode.to_owned() };
        Self { map: format!("{:016x}", hash.finish()), mode, game }
    }
}
