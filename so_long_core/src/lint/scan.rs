//! What the rules share: the rows, the pieces and the grid.

use std::ops::Range;

use super::rules::unknown_tile::look_alike;
use crate::ber::{Layout, Rewrite};
use crate::diagnostic::MAX_LABELS;
use crate::map::{Grid, LockedExit, MapOptions, Position, Tile};
use crate::path::Regions;
use crate::text::Document;

/// The tiles that a map must have.
pub(super) const PIECES: [Tile; 3] = [Tile::Player, Tile::Exit, Tile::Collectible];

#[derive(Default)]
pub(super) struct Piece {
    pub(super) count: usize,
    /// The first few.
    pub(super) places: Vec<Position>,
    /// The first unknown character that was probably meant as this piece, such as `p`.
    look_alike: Option<Position>,
}

impl Piece {
    /// The look-alike that takes the place of a piece that the map lacks.
    pub(super) fn stand_in(&self) -> Option<Position> {
        self.look_alike.filter(|_| self.count == 0)
    }
}

pub(super) struct Scan<'a> {
    pub(super) document: &'a Document,
    pub(super) options: &'a MapOptions,
    pub(super) layout: Layout<'a>,
    /// `None` unless the rows are a rectangle. Unknown tiles are floor in it.
    pub(super) grid: Option<Grid>,
    pieces: [Piece; 3],
}

impl<'a> Scan<'a> {
    pub(super) fn new(document: &'a Document, options: &'a MapOptions) -> Self {
        let layout = Layout::new(document.text(), options);
        let (width, height) = (layout.width(), layout.height());
        let is_rectangle = height > 0 && layout.suspect_rows().all(|row| row.width == width);
        let mut codes = is_rectangle.then(|| Vec::with_capacity(width * height));
        let mut pieces: [Piece; 3] = Default::default();
        for (y, row) in layout.rows().enumerate() {
            // Right for `0` and `1`; the other cells are written over below.
            let digit_code = |byte: &u8| byte & 1;
            match &mut codes {
                Some(codes) if row.content.len() == width => {
                    codes.extend(document.text()[row.content.clone()].iter().map(digit_code));
                }
                Some(codes) => {
                    codes.extend(layout.cells(&row).map(|c| digit_code(&document.text()[c.offset])))
                }
                None => {}
            }
            for cell in layout.special_cells(&row, row.reading) {
                if let Some(codes) = &mut codes {
                    codes[y * width + cell.x] = cell.tile.unwrap_or(Tile::Floor) as u8;
                }
                let meant = cell.tile.or_else(|| look_alike(cell.symbol, options));
                let Some(kind) = PIECES.iter().position(|&piece| Some(piece) == meant) else {
                    continue;
                };
                let (piece, place) = (&mut pieces[kind], Position::new(cell.x, y));
                if cell.tile.is_none() {
                    piece.look_alike.get_or_insert(place);
                    continue;
                }
                piece.count += 1;
                if piece.places.len() < MAX_LABELS {
                    piece.places.push(place);
                }
            }
        }
        let mut grid = codes.map(|codes| Grid::from_codes(width, codes));
        for (piece, tile) in pieces.iter().zip(PIECES) {
            if let (Some(grid), Some(place)) = (&mut grid, piece.stand_in()) {
                grid.set(place.y * width + place.x, tile);
            }
        }
        Self { document, options, layout, grid, pieces }
    }

    /// `tile` must be one of [`PIECES`].
    pub(super) fn piece(&self, tile: Tile) -> &Piece {
        &self.pieces[PIECES.iter().position(|&piece| piece == tile).expect("the tile is a piece")]
    }

    /// The locked-exit rule for paths. Of several exits none blocks, because it is not
    /// known which one will stay.
    pub(super) fn movement(&self) -> LockedExit {
        if self.piece(Tile::Exit).count > 1 {
            LockedExit::Walkable
        } else {
            self.options.locked_exit()
        }
    }

    /// Finds the areas. Paths wait for a rectangle with a player.
    /// The areas are not kept, because on a checkered map they outweigh the file.
    pub(super) fn regions(&self) -> Option<Regions<'_>> {
        let grid = self.grid.as_ref()?;
        grid.find(Tile::Player).find(|&player| !grid.is_corner(player))?;
        Some(Regions::new(grid, self.movement()))
    }

    pub(super) fn span(&self, place: Position) -> Range<usize> {
        self.layout.span(place.y, place.x..place.x + 1)
    }

    /// The bytes of a run of grid indexes within one row.
    pub(super) fn run_span(&self, run: &Range<usize>) -> Range<usize> {
        let (y, x) = (run.start / self.layout.width(), run.start % self.layout.width());
        self.layout.span(y, x..x + run.len())
    }

    /// Writes the character of the given tile at each place, which must be in reading order.
    pub(super) fn repaint(
        &self,
        changes: impl IntoIterator<Item = (Position, Tile)>,
    ) -> Option<Document> {
        let mut rewrite = Rewrite::new(self.document);
        let mut changes = changes.into_iter().peekable();
        while let Some(&(Position { y, .. }, _)) = changes.peek() {
            let mut cells = self.layout.cells(&self.layout.row(y));
            while let Some((place, tile)) = changes.next_if(|(place, _)| place.y == y) {
                let cell = cells.find(|cell| cell.x == place.x)?;
                rewrite.replace(cell.span(), [self.options.letter(tile)]);
            }
        }
        rewrite.finish()
    }
}
