//! Proves a map clean while it streams by, without keeping its text.
//!
//! Most maps in CI are clean, and reading one into memory costs more than checking it.
//! This sums up the rules in a few lines, so a fuzz target holds it to them.

use std::io::{self, Read};

use super::entry::Streaming;
use super::map_check::map_rules;
use super::settings::{Expect, Settings};
use super::survey::{Survey, Surveyed};
use crate::grid::Tile;
#[cfg(feature = "project")]
use {
    super::{entry::Check, map_check::MapFile, reach::Reach, report::Report},
    crate::fault::Faults,
    crate::text::Document,
    std::path::Path,
};

/// Whether [`check`](super::check) would find nothing at all in the map that `reader`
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
        && Survey::of_stream(reader, 0, settings.options())?.as_ref().is_some_and(is_clean))
}

fn can_vouch(settings: &Settings) -> bool {
    settings.expect() == Expect::Valid
        && map_rules()
            .all(|(rule, code)| code.streaming == Streaming::Vouches || !settings.reports(rule))
}

/// No exit is crossed, so the map is proved under both locked-exit rules and has no `ber/through-exit`.
fn is_clean((Survey { terrain, has_crlf }, is_closed): &Surveyed) -> bool {
    *is_closed
        && !has_crlf
        && [Tile::Player, Tile::Exit].iter().all(|&piece| terrain.marks(piece).count() == 1)
        && !terrain.marks(Tile::Collectible).is_empty()
        && terrain.behind_exits().is_empty()
        && terrain.reaches_exits()
}

/// What streaming a file has shown.
#[cfg(feature = "project")]
pub(crate) enum Streamed {
    /// The report that [`check_named`](super::check_named) would give.
    Clean(Report),
    Tidy(TidyFile),
    Undecided,
}

/// A file whose paths are known. The rules need its text only to say where each fault is.
#[cfg(feature = "project")]
pub(crate) struct TidyFile(Survey);

#[cfg(feature = "project")]
impl Streamed {
    /// `open` gives the file and its size.
    pub(crate) fn of<R: Read>(
        path: &Path,
        open: impl FnOnce() -> Option<(R, usize)>,
        settings: &Settings,
    ) -> Self {
        let stream = |(reader, size)| Survey::of_stream(reader, size, settings.options()).ok()?;
        let Some(surveyed) = can_vouch(settings).then(open).flatten().and_then(stream) else {
            return Self::Undecided;
        };
        let mut faults = Faults::default();
        for (_, code) in map_rules() {
            if let Check::Name(check) = code.check {
                check(path, &mut faults);
            }
        }
        if !faults.listed.is_empty() || !is_clean(&surveyed) {
            return Self::Tidy(TidyFile(surveyed.0));
        }
        let reached = surveyed.0.terrain.into_reach(settings.options().locked_exit());
        Self::Clean(
            Report::new(Vec::new(), settings).with_reach(Some(Reach { reached, first_line: 0 })),
        )
    }
}

#[cfg(feature = "project")]
impl TidyFile {
    /// `document` must be the text that was streamed.
    pub(crate) fn check(&self, path: &Path, document: &Document, settings: &Settings) -> Report {
        super::report(MapFile::new(Some(path), document, settings).with_survey(Some(&self.0)))
    }
}
