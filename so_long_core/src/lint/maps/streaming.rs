//! Proves a map clean while it streams by, without keeping its text.
//!
//! Most maps in CI are clean, and reading one into memory costs more than checking it.
//! This sums up the rules in a few lines, so a fuzz target holds it to them.

use std::io::{self, Read};

use crate::grid::Tile;
use crate::lint::maps::map_file::map_rules;
use crate::lint::maps::tidy_map::TidyMap;
use crate::lint::settings::{Expect, Settings};
use crate::lint::table::entry::Streaming;
#[cfg(feature = "project")]
use {
    crate::fault::Faults,
    crate::lint::maps::map_file::MapFile,
    crate::lint::results::{reached_tiles::ReachedTiles, report::Report},
    crate::lint::table::entry::Check,
    crate::text::Document,
    std::path::Path,
    std::sync::Arc,
};

/// Whether [`check`](crate::lint::check) would find nothing at all in the map that `reader`
/// gives. It is faster on large maps, and keeps about two bits a tile.
///
/// `true` is a proof. `false` only means that `check` must decide: the map may have a
/// fault, or use something that this path leaves out, such as tiles beyond ASCII or a
/// rule that is off by default.
///
/// # Errors
/// If reading fails.
pub fn is_surely_clean(reader: impl Read, settings: &Settings) -> io::Result<bool> {
    Ok(can_vouch(settings)
        && TidyMap::of_stream(reader, 0, settings.options())?
            .as_ref()
            .is_some_and(|map| is_clean(map, settings)))
}

fn can_vouch(settings: &Settings) -> bool {
    settings.expect() == Expect::Valid
        && map_rules()
            .all(|(rule, code)| code.streaming != Streaming::StepsAside || !settings.reports(rule))
}

/// Returns whether a rule that is on may find something about the map's enemies.
fn must_judge_enemies(map: &TidyMap, settings: &Settings) -> bool {
    let options = settings.options();
    if map.terrain.marks(Tile::Enemy).is_empty() && !options.has_path_blockers() {
        return false;
    }
    let states_movement = options.definitions().any(|(_, letter)| letter.declares_movement());
    map_rules().any(|(rule, code)| {
        code.streaming == Streaming::VouchesWithoutEnemies
            && settings.reports(rule)
            && (states_movement || settings.names(rule))
    })
}

/// Returns whether a map can be won without crossing its exit. It is then valid under both
/// locked-exit rules, and has no `ber/through-exit`.
fn is_clean(map: &TidyMap, settings: &Settings) -> bool {
    let terrain = &map.terrain;
    map.is_surely_closed
        && !map.has_crlf
        && [Tile::Player, Tile::Exit].iter().all(|&piece| terrain.marks(piece).count() == 1)
        && !terrain.marks(Tile::Collectible).is_empty()
        && terrain.start_area_holds_a_win()
        && !must_judge_enemies(map, settings)
}

/// What streaming a file has shown.
#[cfg(feature = "project")]
pub(crate) enum StreamOutcome {
    /// The map is clean, and this is the report that [`check_named`](crate::lint::check_named) would give.
    Clean(Report),
    /// The map is tidy but may have faults. The rules need its text to say where each one is.
    Tidy(TidyMap),
    Undecided,
}

#[cfg(feature = "project")]
impl StreamOutcome {
    /// Streams a file. `open` gives the file and its size.
    pub(crate) fn of<R: Read>(
        path: &Path,
        open: impl FnOnce() -> Option<(R, usize)>,
        settings: &Settings,
    ) -> Self {
        if !can_vouch(settings) {
            return Self::Undecided;
        }
        let Some((reader, size)) = open() else { return Self::Undecided };
        let Ok(Some(map)) = TidyMap::of_stream(reader, size, settings.options()) else {
            return Self::Undecided;
        };
        let mut faults = Faults::default();
        for (_, code) in map_rules() {
            if let Check::Name(check) = code.check {
                check(path, &mut faults);
            }
        }
        if !faults.listed.is_empty() || !is_clean(&map, settings) {
            return Self::Tidy(map);
        }
        let terrain = Arc::unwrap_or_clone(map.terrain);
        let reached = terrain.into_reached(settings.options().locked_exit());
        Self::Clean(
            Report::new(Vec::new(), settings)
                .with_reach(Some(ReachedTiles { reached, first_line: 0 })),
        )
    }
}

/// Checks a map that streaming has found tidy. `document` must be the text that was streamed.
#[cfg(feature = "project")]
pub(crate) fn check_streamed_text(
    map: &TidyMap,
    path: &Path,
    document: &Document,
    settings: &Settings,
) -> Report {
    crate::lint::report(MapFile::new(Some(path), document, settings).with_tidy_map(Some(map)))
}
