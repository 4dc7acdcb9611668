//! A document seen as cells: a row for each line, and a column for each character.

use std::ops::Range;

use so_long_core::text::{Line, Symbol};
use so_long_core::{Document, MapOptions, Position, Tile};

use super::patch::{Patch, Splice};
use crate::error::NotAMap;
use crate::model::Area;
use crate::platform::LARGEST_SQUARE;

const MAX_SIDE: usize = 1 << 20;
const MAX_CELLS: usize = LARGEST_SQUARE * LARGEST_SQUARE;

pub(crate) struct TextGrid {
    document: Document,
    rows: Vec<Row>,
    width: usize,
}

struct Row {
    /// Where the row is in the text, without its line end.
    bytes: Range<usize>,
    /// The decoded characters of a row that is not ASCII. In any other, each byte is one.
    symbols: Option<Box<[Symbol]>>,
}

impl Row {
    fn len(&self) -> usize {
        self.symbols.as_ref().map_or(self.bytes.len(), |symbols| symbols.len())
    }
}

impl TextGrid {
    /// Makes a grid, or fails with the reason if the document is no map at all.
    pub(crate) fn new(document: Document) -> Result<Self, NotAMap> {
        Self::admit(&document)?;
        let mut grid = Self { document, rows: Vec::new(), width: 0 };
        grid.index();
        Ok(grid)
    }

    pub(crate) fn admit(document: &Document) -> Result<(), NotAMap> {
        if document.is_binary() {
            return Err(NotAMap::Binary);
        }
        let (mut width, mut height) = (0, 0);
        for line in document.lines() {
            height += 1;
            if line.span().len() > width {
                width = width.max(line.symbols().take(MAX_SIDE + 1).count());
            }
            Self::admit_size(width, height)?;
        }
        Ok(())
    }

    pub(crate) fn admit_size(width: usize, height: usize) -> Result<(), NotAMap> {
        if width.max(height) > MAX_SIDE || width.saturating_mul(height) > MAX_CELLS {
            return Err(NotAMap::TooLarge {
                largest_square: LARGEST_SQUARE,
                longest_side: MAX_SIDE,
            });
        }
        Ok(())
    }

    pub(crate) fn document(&self) -> &Document {
        &self.document
    }

    /// Returns the length of the longest row.
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    pub(crate) fn height(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn area(&self) -> Area {
        Area::new(Position::default(), self.width, self.height())
    }

    /// Returns the character at `place`; `None` past the end of its row.
    #[inline]
    pub(crate) fn cell(&self, place: Position) -> Option<Symbol> {
        let row = self.rows.get(place.y)?;
        match &row.symbols {
            Some(symbols) => symbols.get(place.x).copied(),
            None => self.document.text()[row.bytes.clone()]
                .get(place.x)
                .map(|&byte| char::from(byte).into()),
        }
    }

    pub(crate) fn row_length(&self, y: usize) -> usize {
        self.rows.get(y).map_or(0, Row::len)
    }

    pub(crate) fn is_ragged(&self) -> bool {
        self.rows.iter().any(|row| row.len() != self.width)
    }

    /// Returns what is left where something is taken away, so that the border stays closed.
    pub(crate) fn blank(&self, place: Position, options: &MapOptions) -> Symbol {
        let is_border = place.x == 0
            || place.y == 0
            || place.x + 1 >= self.width
            || place.y + 1 >= self.height();
        ink(if is_border { Tile::Wall } else { Tile::Floor }, options)
    }

    pub(crate) fn find(&self, tile: Tile, options: &MapOptions) -> Vec<Position> {
        let letters = options.symbols().filter(|&(_, meaning)| meaning == tile);
        let letters: Vec<String> = letters.map(|(letter, _)| letter.into()).collect();
        // Searching the bytes is far quicker than reading every cell, and few rows hold a piece.
        let may_hold = |line: &Line| {
            let text = &self.document.text()[line.span()];
            letters.iter().any(|letter| memchr::memmem::find(text, letter.as_bytes()).is_some())
        };
        let mut places = Vec::new();
        for (y, line) in self.document.lines().enumerate().filter(|(_, line)| may_hold(line)) {
            let cells =
                line.cells(options).enumerate().filter(|(_, cell)| cell.tile() == Some(tile));
            places.extend(cells.map(|(x, _)| Position::new(x, y)));
        }
        places
    }

    /// Returns the patch that changes the cells of some rows, which must ascend.
    pub(crate) fn rewrite(
        &self,
        rows: impl Iterator<Item = usize>,
        mut change: impl FnMut(usize, &mut Vec<Symbol>),
    ) -> Patch {
        let text = self.document.text();
        let mut cells = Vec::new();
        let mut bytes = Vec::new();
        let splice = |y: usize| {
            let range = self.rows.get(y)?.bytes.clone();
            cells.clear();
            bytes.clear();
            cells.extend(Symbol::decode(&text[range.clone()]));
            change(y, &mut cells);
            for symbol in cells.iter() {
                symbol.encode(&mut bytes);
            }
            Splice::trimmed(range.start, &text[range], &bytes)
        };
        Patch::new(text, rows.filter_map(splice).collect())
    }

    /// Returns the patch that sets the cells of `areas`. A row that is too short is filled up to
    /// them.
    pub(crate) fn paint(
        &self,
        areas: &[Area],
        options: &MapOptions,
        symbol: impl Fn(Position) -> Symbol,
    ) -> Patch {
        let inside =
            areas.iter().map(|area| area.within(&self.area())).filter(|area| !area.is_empty());
        let mut runs: Vec<(usize, Range<usize>)> =
            inside.flat_map(|area| area.y.map(move |y| (y, area.x.clone()))).collect();
        runs.sort_by_key(|run| run.0);
        let mut by_row = runs.chunk_by(|a, b| a.0 == b.0);
        self.rewrite(by_row.clone().map(|row| row[0].0), |y, cells| {
            for (_, columns) in by_row.next().unwrap_or_default() {
                cells.extend(
                    (cells.len()..columns.end).map(|x| self.blank(Position::new(x, y), options)),
                );
                for x in columns.clone() {
                    cells[x] = symbol(Position::new(x, y));
                }
            }
        })
    }

    /// Returns the patch that puts `new` in the place of some rows, with the file's own line ends.
    pub(crate) fn replace_rows(
        &self,
        rows: Range<usize>,
        new: impl Iterator<Item = Vec<Symbol>>,
    ) -> Patch {
        let text = self.document.text();
        let start_of = |y: usize| self.rows.get(y).map_or(text.len(), |row| row.bytes.start);
        let ending = self
            .rows
            .first()
            .map(|row| &text[row.bytes.end..start_of(1)])
            .filter(|ending| !ending.is_empty())
            .unwrap_or(b"\n");
        // If the last row has no line end, each new row gets its line end in front.
        let leads = rows.end >= self.height()
            && self.rows.last().is_some_and(|row| row.bytes.end == text.len());
        let start = match rows.start.checked_sub(1) {
            Some(above) if leads => self.rows[above].bytes.end,
            _ => start_of(rows.start),
        };
        let mut bytes = Vec::new();
        for (y, row) in (rows.start..).zip(new) {
            bytes.extend_from_slice(if leads && y > 0 { ending } else { &[] });
            for symbol in row.iter() {
                symbol.encode(&mut bytes);
            }
            bytes.extend_from_slice(if leads { &[] } else { ending });
        }
        Patch::new(
            text,
            Splice::trimmed(start, &text[start..start_of(rows.end)], &bytes).into_iter().collect(),
        )
    }

    /// Applies a patch, and returns the cells that may have changed.
    pub(crate) fn apply(&mut self, patch: &Patch) -> Vec<Area> {
        patch.apply(&mut self.document);
        let in_place = |splice: &Splice| {
            let is_plain = |bytes: &[u8]| {
                bytes.is_ascii() && !bytes.contains(&b'\n') && !bytes.contains(&b'\r')
            };
            let y = self.rows.partition_point(|row| row.bytes.start <= splice.at).checked_sub(1)?;
            let keeps_cells = splice.old.len() == splice.new.len()
                && is_plain(&splice.old)
                && is_plain(&splice.new)
                && self.rows[y].symbols.is_none();
            keeps_cells.then(|| {
                Area::new(
                    Position::new(splice.at - self.rows[y].bytes.start, y),
                    splice.new.len(),
                    1,
                )
            })
        };
        patch.splices.iter().map(in_place).collect::<Option<_>>().unwrap_or_else(|| {
            self.index();
            vec![self.area()]
        })
    }

    fn index(&mut self) {
        let row = |line: Line| {
            let is_ascii = self.document.text()[line.span()].is_ascii();
            Row { bytes: line.span(), symbols: (!is_ascii).then(|| line.symbols().collect()) }
        };
        self.rows = self.document.lines().map(row).collect();
        self.width = self.rows.iter().map(Row::len).max().unwrap_or(0);
    }
}

/// Returns the character of a tile that every dialect has.
pub(crate) fn ink(tile: Tile, options: &MapOptions) -> Symbol {
    options.symbol(tile).expect("only enemies and hazards may lack a character").into()
}
