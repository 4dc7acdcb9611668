//! `ber/open-border`

use std::collections::BTreeMap;
use std::ops::Range;

use fixedbitset::FixedBitSet;

use crate::ber::Cell;
use crate::fault::{Fault, Faults, FixSafety, MAX_LABELS, Rewrite};
use crate::grid::{Grid, Position, Tile};
use crate::lint::fixes::choice::Choice;
use crate::lint::maps::parsed_map::ParsedMap;
use crate::lint::table::entry::{Check, Code, Entry, MapRule, Mend, RuleFix, Stage, Streaming};
use crate::lint::table::level::Level;
use crate::text::Symbol;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "A tile of the border is not a wall.",
    reason: "Walls all around keep the player, and a game's flood fill, inside the map.",
    example: "11011\n1PCE1\n11111\n",
    mended: "11111\n1PCE1\n11111\n",
    code: Code::Map(MapRule {
        check: Check::Rows(check),
        fix: Some(RuleFix {
            summary: "Unsafe: builds the wall. A player, exit, collectible or enemy that stood there moves to the \
                      floor inside. Where there is none, or a whole row of walls is missing, the map grows.",
            stage: Stage::Tiles,
            mend: Mend::Rows(fix),
        }),
        streaming: Streaming::Vouches,
    }),
};

/// The border as a ring, clockwise from the top left, so that a gap around a corner is one gap.
struct Ring {
    top: usize,
    /// The length of the left and of the right side, without the corners.
    side: usize,
    bottom: usize,
    width: usize,
    open: FixedBitSet,
    pieces: FixedBitSet,
    /// Pieces can only be moved in a rectangle whose border is all known tiles, each written with
    /// its usual letter.
    can_move_pieces: bool,
}

/// A gap is two ranges of ring indexes. The second part is not empty where a gap passes the top
/// left corner.
type Gap = [Range<usize>; 2];

impl Ring {
    fn new(map: &ParsedMap) -> Self {
        let layout = &map.layout;
        let width = layout.width();
        let last = layout.height() - 1;
        let top = layout.row(0).width;
        let side = last.saturating_sub(1);
        let bottom = if last > 0 { layout.row(last).width } else { 0 };
        let none =
            FixedBitSet::with_capacity(top + bottom + if width > 1 { 2 * side } else { side });
        let can_move_pieces =
            map.terrain().is_some() && !map.unknown_cells().any(|found| found.is_on_border);
        let mut ring =
            Self { top, side, bottom, width, open: none.clone(), pieces: none, can_move_pieces };
        for (y, row) in layout.rows().enumerate() {
            let mut mark = |cell: Cell| {
                let x = cell.x;
                let tile = cell.tile();
                // The ends of a row of the wrong width are left to `ber/not-rectangular`.
                let is_doubtful = row.width != width && (x == 0 || x + 1 == row.width);
                if !is_doubtful
                    && let Some(tile) = tile
                    && tile != Tile::Wall
                {
                    let index = ring.index(Position::new(x, y));
                    ring.open.insert(index);
                    ring.pieces.set(index, tile != Tile::Floor);
                    // A moved piece is written with its tile's usual letter, which would lose this one.
                    let has_usual_letter = cell.symbol == Symbol::Char(map.options.letter(tile));
                    ring.can_move_pieces &= tile == Tile::Floor || has_usual_letter;
                }
            };
            if y == 0 || y == last {
                for cell in layout.cells(&row) {
                    mark(cell);
                }
            } else if row.width == width && !layout.is_plainly_walled(&row) {
                for cell in layout.cells(&row).filter(|cell| cell.x == 0 || cell.x + 1 == width) {
                    mark(cell);
                }
            }
        }
        ring
    }

    fn index(&self, Position { x, y }: Position) -> usize {
        match y {
            0 => x,
            _ if y > self.side => self.top + self.side + self.bottom - 1 - x,
            _ if x + 1 == self.width => self.top + y - 1,
            _ => self.open.len() - y,
        }
    }

    /// Returns the place of a ring index, and the name of its side.
    fn place(&self, index: usize) -> (Position, &'static str) {
        let bottom_end = self.top + self.side + self.bottom;
        if index < self.top {
            (Position::new(index, 0), "top")
        } else if index < self.top + self.side {
            (Position::new(self.width - 1, index - self.top + 1), "right")
        } else if index < bottom_end {
            (Position::new(bottom_end - 1 - index, self.side + 1), "bottom")
        } else {
            (Position::new(0, self.open.len() - index), "left")
        }
    }

    fn gaps(&self) -> impl Iterator<Item = Gap> {
        let length = self.open.len();
        let is_ring = self.bottom > 0 && self.width > 1;
        let wraps = is_ring && self.open[0] && !self.open.is_full();
        let tail =
            if wraps { (0..length).rev().take_while(|&index| self.open[index]).count() } else { 0 };
        let mut open = self.open.ones().take_while(move |&index| index < length - tail).peekable();
        std::iter::from_fn(move || {
            let start = open.next()?;
            let mut end = start + 1;
            while open.next_if_eq(&end).is_some() {
                end += 1;
            }
            Some([start..end, if start == 0 { length - tail..length } else { 0..0 }])
        })
    }

    fn can_close(&self, gap: &Gap) -> bool {
        self.can_move_pieces
            || !gap.iter().any(|part| self.pieces.contains_any_in_range(part.clone()))
    }
}

fn check(map: &ParsedMap, faults: &mut Faults) {
    let ring = Ring::new(map);
    for gap in ring.gaps() {
        faults.add(|| describe(map, &ring, &gap));
    }
}

fn describe(map: &ParsedMap, ring: &Ring, gap: &Gap) -> Fault {
    let mut sides = Vec::new();
    let mut runs = Vec::<(usize, Range<usize>)>::new();
    for (Position { x, y }, side) in gap.iter().cloned().flatten().map(|index| ring.place(index)) {
        if !sides.contains(&side) {
            sides.push(side);
        }
        let is_full = runs.len() >= MAX_LABELS;
        match runs.last_mut() {
            Some((row, run)) if *row == y && (run.end == x || run.start == x + 1) => {
                *run = run.start.min(x)..run.end.max(x + 1);
            }
            _ if is_full => {}
            _ => runs.push((y, x..x + 1)),
        }
    }
    runs.sort_by_key(|(y, run)| (*y, run.start));
    let border = if sides.len() > 2 {
        "border".to_owned()
    } else {
        format!("{} border", sides.join(" and "))
    };
    let has_piece = gap.iter().any(|part| ring.pieces.contains_any_in_range(part.clone()));
    let (message, help) = match (gap[0].len() + gap[1].len(), has_piece) {
        (1, true) => {
            (format!("a piece stands in the {border}"), "move it inside, and put a wall `1` here")
        }
        (1, false) => (format!("the {border} has a hole"), "put a wall `1` here"),
        (tiles, _) => (format!("the {border} is open for {tiles} tiles"), "make each a wall `1`"),
    };
    Fault::new(message)
        .at_each(runs.into_iter().map(|(y, run)| map.layout.span(y, run)))
        .with_help(help)
        .with_fix(ring.can_close(gap).then_some(FixSafety::Unsafe))
}

fn fix(map: &ParsedMap, choice: &Choice, rewrite: &mut Rewrite) {
    let ring = Ring::new(map);
    let gaps = choice.among(ring.gaps(), |_| FixSafety::Unsafe).filter(|gap| ring.can_close(gap));
    let mut changes = BTreeMap::new();
    let mut moved = Vec::new();
    for index in gaps.flatten().flatten() {
        let (place, _) = ring.place(index);
        changes.insert(place, Tile::Wall);
        if ring.pieces[index] {
            moved.push(place);
        }
    }
    if let Some(grid) = map.grid() {
        let piece_in = |y| moved.iter().find(|place| place.y == y && is_inner_row(grid, y));
        let in_unwalled_row = piece_in(0).or_else(|| piece_in(grid.height() - 1)).copied();
        if let Some(place) = in_unwalled_row.or_else(|| move_inside(map, grid, moved, &mut changes))
        {
            return wall_in(map, place, rewrite);
        }
    }
    map.repaint(changes, rewrite);
}

/// Returns whether the top or bottom row has its two side walls and is mostly open. The wall beyond
/// it is then what is missing.
fn is_inner_row(grid: &Grid, y: usize) -> bool {
    let row = &grid.codes()[y * grid.width()..][..grid.width()];
    let wall = Tile::Wall as u8;
    let walls = || row.iter().filter(|&&code| code == wall).count();
    matches!(row, &[first, .., last] if first == wall && last == wall)
        && 2 * (walls() - 2) < row.len() - 2
}

/// Adds a row or a column of walls beyond a place on the border.
fn wall_in(map: &ParsedMap, Position { x, y }: Position, rewrite: &mut Rewrite) {
    let layout = &map.layout;
    if x == 0 || x + 1 == layout.width() {
        for row in layout.rows() {
            let edge = if x == 0 { row.content.start } else { row.content.end };
            rewrite.replace(edge..edge, ['1']);
        }
        return;
    }
    let first = layout.row(0);
    let walls = std::iter::repeat_n('1', layout.width());
    let is_crlf = first.next - first.line.end == 2;
    let line_end = if is_crlf { "\r\n" } else { "\n" }.chars();
    if y == 0 {
        rewrite.replace(first.line.start..first.line.start, walls.chain(line_end));
    } else {
        let end = layout.row(y).line.end;
        rewrite.replace(end..end, line_end.chain(walls));
    }
}

/// Moves each piece to the floor next to it, or else to the first free floor. If one finds none, it
/// returns where the map should grow. That is at a side first, since a new row needs walls at its
/// ends.
fn move_inside(
    map: &ParsedMap,
    grid: &Grid,
    mut pieces: Vec<Position>,
    changes: &mut BTreeMap<Position, Tile>,
) -> Option<Position> {
    // In the grid an unknown character is floor, but it may be somebody's enemy.
    let mut unknown = FixedBitSet::with_capacity(grid.len());
    unknown.extend(map.unknown_cells().filter_map(|found| grid.index(found.place)));
    let tile_at = |place: Position| grid.at(place.y * grid.width() + place.x);
    pieces.sort_by_key(|&place| !matches!(tile_at(place), Tile::Player | Tile::Exit));
    let mut floors = grid
        .find(Tile::Floor)
        .filter(|&index| !grid.is_border(index))
        .map(|index| grid.position(index));
    for &place in &pieces {
        let inward = |at: usize, size: usize| (size > 2).then(|| at.clamp(1, size - 2));
        let beside = inward(place.x, grid.width())
            .zip(inward(place.y, grid.height()))
            .map(|(x, y)| Position::new(x, y));
        let is_free = |to: &Position| {
            tile_at(*to) == Tile::Floor
                && !unknown[to.y * grid.width() + to.x]
                && !changes.contains_key(to)
        };
        let Some(to) = beside.filter(is_free).or_else(|| floors.find(is_free)) else {
            return pieces
                .iter()
                .copied()
                .find(|at| at.x == 0 || at.x + 1 == grid.width())
                .or(Some(place));
        };
        changes.insert(to, tile_at(place));
    }
    None
}
