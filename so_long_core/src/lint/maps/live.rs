//! Checks a map again and again while it is edited.

use std::ops::Range;
use std::path::Path;

use crate::grid::{MapOptions, Position, Tile};
use crate::lint::maps::map_file::MapFile;
use crate::lint::maps::tidy_map::TidyMap;
use crate::lint::results::report::Report;
use crate::lint::settings::{Expect, Settings};
use crate::text::Document;

/// The effort for the proofs about enemies in a brief check: a few milliseconds.
const BRIEF_PROOF_STEPS: u64 = 2_000_000;

/// A map that is being edited. Its reports are those of [`check`](crate::lint::check), but painting a
/// tile only costs a look at the tiles around it.
///
/// That holds while the text is equally wide rows of known ASCII tiles, and no edit moves a
/// byte. Any other text or edit is checked in full.
///
/// ```
/// use so_long_core::lint::{LiveMap, Settings};
///
/// let (mut map, settings) = (LiveMap::new("111111\n1PC0E1\n111111\n".into()), Settings::default());
/// assert!(map.check(None, &settings).is_valid());
/// map.splice(10..11, b"1");
/// assert!(!map.check(None, &settings).is_valid());
/// ```
#[derive(Clone, Debug)]
pub struct LiveMap {
    document: Document,
    /// The map from the last check, with the options that it was read by.
    tidy_map: Option<(TidyMap, MapOptions)>,
    /// The bytes that have changed since.
    changed: Vec<Range<usize>>,
    changed_bytes: usize,
}

impl LiveMap {
    /// Nothing is read before the first check.
    pub fn new(document: Document) -> Self {
        Self { document, tidy_map: None, changed: Vec::new(), changed_bytes: 0 }
    }

    /// The text as it is now.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Edits the text, as [`Document::splice`] does.
    pub fn splice(&mut self, range: Range<usize>, replacement: &[u8]) {
        let size = self.document.text().len();
        self.changed_bytes += range.len();
        // Reading the map anew takes about as long as following changes to one tile in 256.
        let is_small = self.changed_bytes <= 64 + size / 256;
        if is_small && range.len() == replacement.len() && range.end <= size {
            self.changed.extend(Some(range.clone()).filter(|range| !range.is_empty()));
        } else {
            self.tidy_map = None;
        }
        self.document.splice(range, replacement);
    }

    /// Checks the text, and with a `path` the name of its file too.
    pub fn check(&mut self, path: Option<&Path>, settings: &Settings) -> Report {
        crate::lint::report(self.file(path, settings))
    }

    /// Checks with little effort for the proofs about enemies, and returns whether that was enough.
    /// If it was not, [`check`](Self::check) may find more faults of `ber/enemy-blocks`.
    pub fn check_briefly(&mut self, path: Option<&Path>, settings: &Settings) -> (Report, bool) {
        // A map that is expected to fail would be reported for passing, if its proof were missing.
        if settings.expect() != Expect::Valid {
            return (self.check(path, settings), true);
        }
        let mut file = self.file(path, settings);
        file.proof_steps = BRIEF_PROOF_STEPS;
        crate::lint::report_and_completeness(file)
    }

    fn file<'a>(&'a mut self, path: Option<&'a Path>, settings: &'a Settings) -> MapFile<'a> {
        self.catch_up(settings.options());
        let tidy_map = self.tidy_map.as_ref().map(|(tidy_map, _)| tidy_map);
        MapFile::new(path, &self.document, settings).with_tidy_map(tidy_map)
    }

    /// How many of a tile the map has, and where the first is. `None` for floor and walls, and for
    /// a text that is checked in full. If a letter blocks the path rules, it is also `None` for enemies
    /// and hazards.
    pub fn census(
        &mut self,
        tile: Tile,
        options: &MapOptions,
    ) -> Option<(usize, Option<Position>)> {
        self.catch_up(options);
        let is_mixed_up = matches!(tile, Tile::Enemy | Tile::Hazard) && options.has_path_blockers();
        if is_mixed_up || matches!(tile, Tile::Floor | Tile::Wall) {
            return None;
        }
        let terrain = &self.tidy_map.as_ref()?.0.terrain;
        Some((terrain.marks(tile).count(), terrain.find(tile).next()))
    }

    fn catch_up(&mut self, options: &MapOptions) {
        let text = self.document.text();
        let known = self.tidy_map.take().filter(|(_, tidy_options)| tidy_options == options);
        let followed =
            known.and_then(|(tidy_map, _)| tidy_map.follow(text, &self.changed, options));
        self.tidy_map = followed
            .or_else(|| TidyMap::of_text(text, options))
            .map(|tidy_map| (tidy_map, options.clone()));
        self.changed.clear();
        self.changed_bytes = 0;
    }
}
