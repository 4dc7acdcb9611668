//! What the rules about maps share: the rows, the pieces and the grid.

use std::cell::{self, OnceCell};
use std::ops::Range;
use std::sync::Arc;

use crate::ber::{Cell, Layout, Reading};
use crate::fault::{FixSafety, MAX_LABELS, Rewrite};
use crate::grid::{Grid, LockedExit, MapOptions, Position, Tile};
use crate::lint::maps::paths::Paths;
use crate::lint::maps::tidy_map::TidyMap;
use crate::lint::settings::Settings;
use crate::reach::{Flood, MAX_REPAIR_TILES, Terrain};
use crate::text::{Document, Symbol};

/// The tiles that a map must have.
pub(crate) const PIECES: [Tile; 3] = [Tile::Player, Tile::Exit, Tile::Collectible];

/// The effort for the proofs about one map's enemies: a few tenths of a second.
pub(crate) const PROOF_STEPS: u64 = 200_000_000;

#[derive(Default)]
pub(crate) struct Piece {
    pub(crate) count: usize,
    /// Where the first few are.
    pub(crate) places: Vec<Position>,
    /// The first unknown character that was probably meant as this piece, such as `p`.
    look_alike: Option<Position>,
}

impl Piece {
    /// Returns the look-alike that takes the place of a piece that the map lacks.
    pub(crate) fn stand_in(&self) -> Option<Position> {
        if self.count == 0 { self.look_alike } else { None }
    }
}

/// A character outside the legend.
pub(crate) struct Unknown {
    pub(crate) cell: Cell,
    pub(crate) place: Position,
    pub(crate) is_on_border: bool,
    /// It is in the first or the last row.
    pub(crate) is_in_outer_row: bool,
    /// It is the first or the last character of its row.
    pub(crate) is_at_row_end: bool,
    /// Its row is complete without it.
    pub(crate) is_surplus: bool,
}

/// A map that has at least one row.
pub(crate) struct ParsedMap<'a> {
    pub(crate) document: &'a Document,
    pub(crate) options: &'a MapOptions,
    pub(crate) settings: &'a Settings,
    pub(crate) layout: Layout<'a>,
    /// The map as the path rules see it. `None` unless the rows are a rectangle.
    terrain: Option<Arc<Terrain>>,
    /// The grid is built on request for a tidy map, because only fixes and a few rules need it.
    grid: OnceCell<Grid>,
    pieces: [Piece; 3],
    paths: OnceCell<Option<Paths>>,
    within_repair: OnceCell<Flood>,
    /// The effort that is left for the proofs about enemies. At 0, they were cut short.
    pub(crate) proof_steps: cell::Cell<u64>,
}

impl<'a> ParsedMap<'a> {
    pub(crate) fn of_tidy_map(
        document: &'a Document,
        tidy_map: TidyMap,
        settings: &'a Settings,
    ) -> Self {
        let options = settings.options();
        let layout =
            Layout::of_tidy(document.text(), options, tidy_map.terrain.width(), tidy_map.stride());
        let terrain = tidy_map.terrain;
        let pieces = PIECES.map(|tile| Piece {
            count: terrain.marks(tile).count(),
            places: terrain.find(tile).take(MAX_LABELS).collect(),
            look_alike: None,
        });
        Self {
            document,
            options,
            settings,
            layout,
            terrain: Some(terrain),
            grid: OnceCell::new(),
            pieces,
            paths: OnceCell::new(),
            within_repair: OnceCell::new(),
            proof_steps: PROOF_STEPS.into(),
        }
    }

    /// Reads the rows of a layout, or returns `None` if it has none.
    pub(crate) fn new(
        document: &'a Document,
        layout: Layout<'a>,
        settings: &'a Settings,
    ) -> Option<Self> {
        let options = settings.options();
        if layout.height() == 0 {
            return None;
        }
        let pieces = find_pieces(&layout, options);
        let mut grid = layout.to_grid().ok();
        for (piece, tile) in pieces.iter().zip(PIECES) {
            if let (Some(grid), Some(place)) = (&mut grid, piece.stand_in()) {
                grid.set(place, tile);
            }
        }
        let terrain =
            grid.as_ref().map(|grid| Arc::new(Terrain::of_grid(&grid.for_path_rules(options))));
        Some(Self {
            document,
            options,
            settings,
            layout,
            terrain,
            grid: grid.map(OnceCell::from).unwrap_or_default(),
            pieces,
            paths: OnceCell::new(),
            within_repair: OnceCell::new(),
            proof_steps: PROOF_STEPS.into(),
        })
    }

    /// Returns the map as bit masks, if the rows are a rectangle. Unknown tiles are floor in it.
    pub(crate) fn terrain(&self) -> Option<&Terrain> {
        self.terrain.as_deref()
    }

    /// Returns the map as a `Grid`, built on first use, if the rows are a rectangle.
    pub(crate) fn grid(&self) -> Option<&Grid> {
        let read = || self.layout.to_grid().expect("a terrain is a rectangle");
        self.terrain().map(|_| self.grid.get_or_init(read))
    }

    pub(crate) fn into_grid(self) -> Option<Grid> {
        self.grid()?;
        self.grid.into_inner()
    }

    /// Returns what is known about a piece. `tile` must be one of [`PIECES`].
    pub(crate) fn piece(&self, tile: Tile) -> &Piece {
        &self.pieces[PIECES.iter().position(|&piece| piece == tile).expect("the tile is a piece")]
    }

    pub(crate) fn unknown_cells(&self) -> impl Iterator<Item = Unknown> {
        self.layout.suspect_rows().enumerate().flat_map(move |(y, row)| {
            let is_surplus = row.reading == Reading::WithoutUnknown;
            let reading = if is_surplus { Reading::Everything } else { row.reading };
            let is_outer = y == 0 || y + 1 == self.layout.height();
            let cells =
                self.layout.special_cells(&row, reading).filter(|cell| cell.tile().is_none());
            cells.map(move |cell| Unknown {
                cell,
                place: Position::new(cell.x, y),
                is_on_border: !is_surplus && (is_outer || cell.x == 0 || cell.x + 1 == row.width),
                is_in_outer_row: is_outer,
                is_at_row_end: cell.offset == row.content.start
                    || cell.span().end == row.content.end,
                is_surplus,
            })
        })
    }

    /// Returns whether text that was not read as tiles holds a piece, an enemy or a letter of the
    /// author's own. A comment does not: it starts with `//`, or with `#` and has small letters.
    pub(crate) fn may_hold_pieces(&self, bytes: Range<usize>) -> bool {
        let text = self.document.text()[bytes].trim_ascii();
        let has_small_letters = String::from_utf8_lossy(text).contains(char::is_lowercase);
        if text.starts_with(b"//") || (text.starts_with(b"#") && has_small_letters) {
            return false;
        }
        Symbol::decode(text).any(|symbol| match self.options.tile(symbol) {
            Some(tile) => !matches!(tile, Tile::Floor | Tile::Wall),
            None => self.options.may_be_meant(symbol),
        })
    }

    /// Returns the tile that an unknown character looks like, unless that is a player or an exit
    /// and the map has one.
    pub(crate) fn probably_meant(&self, symbol: Symbol) -> Option<Tile> {
        let is_taken =
            |tile| matches!(tile, Tile::Player | Tile::Exit) && self.piece(tile).count > 0;
        self.options.look_alike(symbol).filter(|&tile| !is_taken(tile))
    }

    /// Returns whether the map has as many exits as its options allow.
    pub(crate) fn has_right_exits(&self) -> bool {
        let exits = self.piece(Tile::Exit).count;
        exits == 1 || (exits > 1 && self.options.several_exits())
    }

    /// Returns the help for sealed tiles.
    pub(crate) fn path_help(&self, help: &str) -> String {
        match self.can_be_repaired() {
            true => help.to_owned(),
            false => format!(
                "{help}. Wall repair is left out, since the map has over {MAX_REPAIR_TILES} tiles"
            ),
        }
    }

    /// Returns the locked-exit rule for paths. If the map has too many exits, none blocks, because
    /// it is not known which one will stay.
    pub(crate) fn movement(&self) -> LockedExit {
        if self.piece(Tile::Exit).count > 1 && !self.has_right_exits() {
            LockedExit::Walkable
        } else {
            self.options.locked_exit()
        }
    }

    /// Returns the paths, which are only checked in a rectangle that has a player.
    pub(crate) fn paths(&self) -> Option<(&Terrain, &Paths)> {
        let terrain = self.terrain.as_ref()?;
        let find = || {
            terrain.find(Tile::Player).find(|&player| !terrain.is_corner(player))?;
            Some(Paths::new(terrain, self.movement()))
        };
        Some((terrain, self.paths.get_or_init(find).as_ref()?))
    }

    /// Returns the tiles that the players reach, if a rule has asked for the paths.
    pub(crate) fn into_reached(self) -> Option<Flood> {
        Some(self.paths.into_inner()??.reachability.into_reached())
    }

    pub(crate) fn can_be_repaired(&self) -> bool {
        self.layout.width() * self.layout.height() <= MAX_REPAIR_TILES
    }

    /// Returns the fix for a sealed tile, if wall repair can connect it.
    pub(crate) fn repair_for(&self, place: Position) -> Option<FixSafety> {
        if !self.can_be_repaired() {
            return None;
        }
        let terrain = self.terrain()?;
        let rule = self.movement();
        // Only hazards and a blocking exit can stand in the way of a repair between two inner
        // tiles.
        let obstacles = rule.obstacles().iter().filter(|&&tile| tile != Tile::Wall);
        let is_plain = obstacles.copied().all(|tile| terrain.marks(tile).is_empty())
            && terrain.is_inside(place)
            && terrain.find(Tile::Player).next().is_some_and(|player| terrain.is_inside(player));
        let search =
            || self.within_repair.get_or_init(|| terrain.reach_without_walls(rule)).reaches(place);
        (is_plain || search()).then_some(FixSafety::Unsafe)
    }

    pub(crate) fn span(&self, place: Position) -> Range<usize> {
        self.layout.span(place.y, place.x..place.x + 1)
    }

    /// Returns the bytes of each run of `tiles` within a row.
    pub(crate) fn run_spans(
        &self,
        tiles: impl Iterator<Item = Position>,
    ) -> impl Iterator<Item = Range<usize>> {
        let mut tiles = tiles.peekable();
        std::iter::from_fn(move || {
            let Position { x, y } = tiles.next()?;
            let end =
                (x + 1..).find(|&next| tiles.next_if_eq(&Position::new(next, y)).is_none())?;
            Some(self.layout.span(y, x..end))
        })
    }

    /// Writes the character of the given tile at each place, which must be in reading order.
    pub(crate) fn repaint(
        &self,
        changes: impl IntoIterator<Item = (Position, Tile)>,
        rewrite: &mut Rewrite,
    ) {
        let mut changes = changes.into_iter().peekable();
        while let Some(&(Position { y, .. }, _)) = changes.peek() {
            let mut cells = self.layout.cells(&self.layout.row(y));
            while let Some((place, tile)) = changes.next_if(|(place, _)| place.y == y) {
                let cell = cells.find(|cell| cell.x == place.x).expect("the place is in the row");
                rewrite.replace(cell.span(), [self.options.letter(tile)]);
            }
        }
    }
}

fn find_pieces(layout: &Layout, options: &MapOptions) -> [Piece; 3] {
    let mut pieces: [Piece; 3] = Default::default();
    for (y, row) in layout.rows().enumerate() {
        for cell in layout.special_cells(&row, row.reading) {
            let meant = cell.tile().or_else(|| options.look_alike(cell.symbol));
            let Some(kind) = PIECES.iter().position(|&piece| Some(piece) == meant) else {
                continue;
            };
            let piece = &mut pieces[kind];
            let place = Position::new(cell.x, y);
            if cell.tile().is_none() {
                piece.look_alike.get_or_insert(place);
                continue;
            }
            piece.count += 1;
            if piece.places.len() < MAX_LABELS {
                piece.places.push(place);
            }
        }
    }
    pieces
}
