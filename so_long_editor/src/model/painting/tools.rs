//! What a press, a drag and a release do, from the pointer or the keyboard.

use so_long_core::text::Symbol;
use so_long_core::{MapOptions, Position, Tile};

use super::clip::Clip;
use super::selection::{Selection, remove_piece, single_pieces};
use super::shapes;
use crate::model::Area;
use crate::model::document::history::History;
use crate::model::document::text_grid::ink;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tool {
    #[default]
    Brush,
    Line,
    Rectangle,
    Fill,
    Select,
    Picker,
    /// Paints copies of what was selected.
    Stamp,
    /// Changes every tile like the one that is clicked.
    Replace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Paint,
    Erase,
}

struct Drag {
    tool: Tool,
    symbol: Symbol,
    start: Position,
    last: Position,
    is_outside: bool,
    /// The selection that is being moved, as it was.
    carried: Option<Selection>,
}

pub(crate) struct Tools {
    pub(crate) tool: Tool,
    pub(crate) symbol: Symbol,
    /// Whether strokes are mirrored from left to right, and from top to bottom.
    pub(crate) mirrors: [bool; 2],
    pub(crate) is_outline: bool,
    pub(crate) selection: Option<Selection>,
    pub(crate) stamp: Option<Clip>,
    /// Where the last stroke ended.
    pub(crate) last_painted: Option<Position>,
    drag: Option<Drag>,
}

impl Tools {
    pub(crate) fn new(options: &MapOptions) -> Self {
        Self {
            tool: Tool::default(),
            symbol: ink(Tile::Wall, options),
            mirrors: [false; 2],
            is_outline: false,
            selection: None,
            stamp: None,
            last_painted: None,
            drag: None,
        }
    }

    /// Picking a tile means that the user wants to paint.
    pub(crate) fn pick(&mut self, symbol: char) {
        self.symbol = symbol.into();
        if matches!(self.tool, Tool::Select | Tool::Picker | Tool::Stamp) {
            self.tool = Tool::Brush;
        }
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.drag.is_some()
    }

    /// Returns the area that a line, a rectangle or a selection is being dragged over.
    pub(crate) fn dragged_area(&self) -> Option<Area> {
        let drag = self.drag.as_ref().filter(|drag| drag.carried.is_none())?;
        matches!(drag.tool, Tool::Line | Tool::Rectangle | Tool::Select)
            .then(|| Area::between(drag.start, drag.last))
    }

    /// Returns the stamp's cells, if it is the tool.
    pub(crate) fn stamp_at(&self, corner: Position) -> Option<(Area, impl Fn(Position) -> Symbol)> {
        if self.tool != Tool::Stamp {
            return None;
        }
        let stamp = self.stamp.as_ref()?;
        Some((Area::new(corner, stamp.width, stamp.height), move |at: Position| {
            stamp.cell(at.x - corner.x, at.y - corner.y)
        }))
    }

    pub(crate) fn press(
        &mut self,
        place: Position,
        button: Button,
        history: &mut History,
        options: &MapOptions,
    ) {
        self.release(history);
        let (tool, symbol) = match (button, self.tool) {
            (Button::Paint, tool) => (tool, self.symbol),
            (Button::Erase, Tool::Select | Tool::Picker | Tool::Stamp) => {
                (Tool::Brush, ink(Tile::Floor, options))
            }
            (Button::Erase, tool) => (tool, ink(Tile::Floor, options)),
        };
        let carried = self
            .selection
            .take()
            .filter(|selection| tool == Tool::Select && selection.area.contains(place));
        self.drag =
            Some(Drag { tool, symbol, start: place, last: place, is_outside: false, carried });
        self.reach(place, history, options);
    }

    pub(crate) fn drag_to(
        &mut self,
        place: Position,
        is_outside: bool,
        history: &mut History,
        options: &MapOptions,
    ) {
        let Some(drag) = &mut self.drag else { return };
        let was_outside = std::mem::replace(&mut drag.is_outside, is_outside);
        if was_outside && is_outside && drag.tool == Tool::Brush {
            drag.last = place;
        } else if (drag.last != place || was_outside)
            && !matches!(drag.tool, Tool::Fill | Tool::Replace)
        {
            self.reach(place, history, options);
        }
    }

    pub(crate) fn release(&mut self, history: &mut History) {
        let Some(drag) = self.drag.take() else { return };
        self.selection = self.selection.take().map(|selection| selection.settled(history));
        history.commit();
        if matches!(drag.tool, Tool::Brush | Tool::Line) {
            self.last_painted = Some(drag.last);
        } else if drag.tool == Tool::Picker {
            self.tool = Tool::Brush;
        }
    }

    /// Takes back the drag, or else drops the selection.
    pub(crate) fn cancel(&mut self, history: &mut History) {
        history.roll_back();
        self.selection = self.drag.take().and_then(|drag| drag.carried);
    }

    fn reach(&mut self, place: Position, history: &mut History, options: &MapOptions) {
        let Some(drag) = &mut self.drag else { return };
        let from = std::mem::replace(&mut drag.last, place);
        let start = drag.start;
        let symbol = drag.symbol;
        let piece = options.tile(symbol).filter(|tile| single_pieces(options).contains(tile));
        if drag.tool != Tool::Stamp && (drag.tool != Tool::Brush || piece.is_some()) {
            history.roll_back();
        }
        let shape = match (drag.tool, piece, &drag.carried) {
            (Tool::Picker, ..) => {
                self.symbol = history
                    .grid()
                    .cell(place)
                    .filter(|&symbol| options.tile(symbol).is_some())
                    .unwrap_or(self.symbol);
                return;
            }
            (Tool::Select, _, Some(carried)) => {
                let corner = carried.area.corner();
                let corner = Position::new(
                    (corner.x + place.x).saturating_sub(start.x),
                    (corner.y + place.y).saturating_sub(start.y),
                );
                self.selection = Some(carried.moved_to(corner, history, options));
                return;
            }
            (Tool::Select, _, None) => {
                self.selection = Some(Selection::new(Area::between(start, place)));
                return;
            }
            (Tool::Stamp, ..) => {
                // Copies lie side by side along a drag.
                let Some(stamp) = &self.stamp else { return };
                let snapped = |at: usize, from: usize, side: usize| {
                    at.checked_sub((at + side - from % side) % side)
                };
                let Some((x, y)) = snapped(place.x, start.x, stamp.width).zip(snapped(
                    place.y,
                    start.y,
                    stamp.height,
                )) else {
                    return;
                };
                let area = Area::new(Position::new(x, y), stamp.width, stamp.height);
                // A piece that falls outside the map takes no other's place.
                let inside = area.within(&history.grid().area());
                for &piece in single_pieces(options) {
                    if stamp.holds(piece, inside.x.len(), inside.y.len(), options) {
                        remove_piece(history, piece, None, options);
                    }
                }
                return history.apply(|grid| {
                    grid.paint(&[area], options, |at| stamp.cell(at.x - x, at.y - y))
                });
            }
            (Tool::Replace, None, _) => {
                let old = history.grid().cell(place);
                let replace = |_, cells: &mut Vec<Symbol>| {
                    for cell in cells {
                        if Some(*cell) == old {
                            *cell = symbol;
                        }
                    }
                };
                return history.apply(|grid| grid.rewrite(0..grid.height(), replace));
            }
            (_, Some(piece), _) => {
                remove_piece(history, piece, Some(place), options);
                return history.apply(|grid| grid.paint(&[Area::cell(place)], options, |_| symbol));
            }
            (Tool::Brush, ..) => shapes::line(from, place),
            (Tool::Line, ..) => shapes::line(start, place),
            (Tool::Rectangle, ..) if self.is_outline => {
                shapes::outline(Area::between(start, place))
            }
            (Tool::Rectangle, ..) => vec![Area::between(start, place)],
            (Tool::Fill, ..) => shapes::flood(history.grid(), place),
        };
        history.apply(|grid| {
            grid.paint(&shapes::mirrored(shape, grid, self.mirrors), options, |_| symbol)
        });
    }
}
