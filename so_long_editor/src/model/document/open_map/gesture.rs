//! What the pointer, the keyboard and the toolbar ask of the tools.

use so_long_core::{Direction, Position};

use super::OpenMap;
use crate::model::{Button, Tool};

/// One small step of painting. Unlike other commands, it does not end a drag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gesture {
    Press(Position, Button),
    /// The brush draws a line from the last painted tile to here.
    JoinTo(Position),
    /// The pointer is over this tile with no button down.
    Hover(Position),
    DragTo {
        place: Position,
        is_outside: bool,
    },
    /// A drag that began beside the map, at this place, has now entered it.
    EnterFrom(Position, Button),
    Release,
    Cancel,
    MoveCursor(Direction, usize),
    PressAtCursor,
    /// A drag starts at the cursor, or the drag that is under way ends.
    ToggleDrag,
    PickTool(Tool),
    PickSymbol(char),
    PickNextSymbol,
    PickPreviousSymbol,
    ToggleOutline,
    /// The number is 0 for the mirror from left to right, and 1 for the one from top to bottom.
    ToggleMirror(usize),
}

impl OpenMap {
    pub(crate) fn perform(&mut self, gesture: Gesture) {
        match gesture {
            Gesture::Press(place, button) => self.press(place, button),
            Gesture::JoinTo(place) => {
                self.press(self.tools.last_painted.unwrap_or(place), Button::Paint);
                self.drag_to(place, false);
            }
            // A drag by keyboard is not the pointer's to move.
            Gesture::Hover(_) if self.tools.is_dragging() => {}
            Gesture::Hover(place) => self.drag_to(place, false),
            Gesture::DragTo { place, is_outside } => self.drag_to(place, is_outside),
            Gesture::EnterFrom(outside, button) => {
                self.drag_to(outside, true);
                self.press(self.cursor, button);
            }
            Gesture::Release => self.release(),
            Gesture::Cancel => self.cancel(),
            Gesture::MoveCursor(direction, steps) => {
                let mut place = self.cursor;
                for _ in 0..steps {
                    place = place.step(direction).unwrap_or(place);
                }
                self.drag_to(place, false);
            }
            Gesture::ToggleDrag if self.tools.is_dragging() => self.release(),
            Gesture::PressAtCursor | Gesture::ToggleDrag => self.press(self.cursor, Button::Paint),
            Gesture::PickTool(tool) => self.tools.tool = tool,
            Gesture::PickSymbol(symbol) => self.tools.pick(symbol),
            Gesture::PickNextSymbol => self.step_through_palette(1),
            Gesture::PickPreviousSymbol => self.step_through_palette(-1),
            Gesture::ToggleOutline => self.tools.is_outline ^= true,
            Gesture::ToggleMirror(axis) => self.tools.mirrors[axis] ^= true,
        }
    }

    fn step_through_palette(&mut self, step: isize) {
        let symbols: Vec<char> = self.options().symbols().map(|(symbol, _)| symbol).collect();
        let current = symbols.iter().position(|&symbol| self.tools.symbol == symbol.into());
        let next = (current.unwrap_or(0) as isize + step).rem_euclid(symbols.len() as isize);
        self.tools.pick(symbols[next as usize]);
    }
}
