//! What the list shows of one map.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use so_long_core::lint::{Report, Severity};
use so_long_core::route::Verdict;
use so_long_core::{Map, MapOptions, Position, Tile};

use crate::model::{Area, PlaySettings, TextGrid};

const THUMBNAIL_COLUMNS: usize = 48;
const THUMBNAIL_ROWS: usize = 30;

/// What `lint` would say of a map, in short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MapStatus {
    Clean,
    Warnings(usize),
    Errors(usize),
    BrokenOnPurpose,
    Unreadable,
    WrongConfig,
}

/// All that the list knows of a map's file.
pub(crate) struct Summary {
    pub(crate) status: MapStatus,
    pub(crate) thumbnail: Thumbnail,
    pub(crate) has_override: bool,
    /// `None` for a map that is invalid or large, or has an unknown letter.
    pub(crate) game: Option<Arc<ListedGame>>,
}

/// A level's own game, for the solver to work on while the list is shown.
pub(crate) struct ListedGame {
    pub(crate) map: Map,
    pub(crate) settings: PlaySettings,
    pub(crate) outcome: OnceLock<Outcome>,
    /// It is only worked out for a level of the campaign, and is `None` if that has failed.
    pub(crate) win_rate: OnceLock<Option<f64>>,
    /// A first, small effort has not settled it.
    pub(crate) is_hard: AtomicBool,
}

impl MapStatus {
    pub(crate) fn of(report: &Report) -> Self {
        let count = |severity| {
            report.diagnostics().iter().filter(|found| found.severity() == severity).count()
        };
        match (count(Severity::Error), count(Severity::Warning)) {
            (0, _) if count(Severity::Expected) > 0 => Self::BrokenOnPurpose,
            (0, 0) => Self::Clean,
            (0, warnings) => Self::Warnings(warnings),
            (errors, _) => Self::Errors(errors),
        }
    }
}

/// What the solver says of a map with its enemies alive, in short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Outcome {
    /// It can be won, with this par.
    Won(usize),
    Impossible,
    Unknown,
}

impl Outcome {
    pub(crate) fn of(verdict: &Verdict) -> Self {
        match verdict {
            Verdict::Won(route) => Self::Won(route.moves()),
            Verdict::Impossible(_) => Self::Impossible,
            Verdict::Unknown => Self::Unknown,
        }
    }

    pub(crate) fn in_words(self) -> String {
        match self {
            Self::Won(par) => format!("par {par}"),
            Self::Impossible => "cannot be won".to_owned(),
            Self::Unknown => "no win found".to_owned(),
        }
    }
}

/// A map shrunk to a few cells a side.
#[derive(Clone, Default)]
pub(crate) struct Thumbnail {
    pub(crate) width: usize,
    /// The outer `None` lies past the end of a short row, and the inner is an unknown character.
    pub(crate) cells: Vec<Option<Option<Tile>>>,
}

impl Thumbnail {
    pub(crate) fn of(grid: &TextGrid, options: &MapOptions) -> Self {
        Self::sampled(grid.width(), grid.height(), |at| {
            grid.cell(at).map(|symbol| options.tile(symbol))
        })
    }

    pub(crate) fn of_map(map: &Map) -> Self {
        Self::sampled(map.width(), map.height(), |at| Some(map.tile(at)))
    }

    fn sampled(
        width: usize,
        height: usize,
        cell: impl Fn(Position) -> Option<Option<Tile>>,
    ) -> Self {
        let step = width.div_ceil(THUMBNAIL_COLUMNS).max(height.div_ceil(THUMBNAIL_ROWS)).max(1);
        // A maze has walls in every other row, so an even step would see nothing else.
        let step = step | 1;
        let area = Area::new(Position::default(), width.div_ceil(step), height.div_ceil(step));
        let cells = area.places().map(|at| cell(Position::new(at.x * step, at.y * step)));
        Self { width: area.x.len(), cells: cells.collect() }
    }
}
