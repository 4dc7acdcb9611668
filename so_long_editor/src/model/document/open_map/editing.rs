//! The edits, each with the open map's own options, cursor and selection.

use so_long_core::Position;

use super::OpenMap;
use crate::error::Failure;
use crate::model::painting::clip::Clip;
use crate::model::painting::reshape::{self, Lines};
use crate::model::painting::selection::Selection;
use crate::model::{Area, Button, Tool, Turn};

impl OpenMap {
    pub(crate) fn press(&mut self, place: Position, button: Button) {
        if self.grid().area().contains(place) {
            self.cursor = place;
            self.tools.press(place, button, &mut self.history, self.config.settings().options());
        }
    }

    /// Moves the cursor, and with it any drag. Outside the map a brush paints nothing, while
    /// a shape follows along the edge.
    pub(crate) fn drag_to(&mut self, place: Position, is_outside: bool) {
        self.cursor = self.nearest(place);
        self.tools.drag_to(
            self.cursor,
            is_outside,
            &mut self.history,
            self.config.settings().options(),
        );
    }

    pub(crate) fn release(&mut self) {
        self.tools.release(&mut self.history);
    }

    pub(crate) fn cancel(&mut self) {
        self.tools.cancel(&mut self.history);
    }

    /// Takes the selection as the stamp. With none, the last stamp is used again.
    pub(crate) fn use_stamp(&mut self) -> Result<(), Failure> {
        let taken = self
            .tools
            .selection
            .take()
            .map(|selection| Clip::of(self.grid(), &selection.area, self.options()));
        self.tools.stamp = Some(taken.or(self.tools.stamp.take()).ok_or(Failure::NoStamp)?);
        self.tools.tool = Tool::Stamp;
        Ok(())
    }

    pub(crate) fn select_all(&mut self) {
        self.tools.tool = Tool::Select;
        self.tools.selection = Some(Selection::new(self.grid().area()));
    }

    /// Returns the selection, or else the whole map, as `.ber` text.
    pub(crate) fn copy(&self) -> String {
        self.selection_or(self.grid().area()).copy(&self.history, self.options())
    }

    /// Writes a letter on each of some tiles, as one step of undo.
    pub(crate) fn put(&mut self, letters: &[(Position, char)]) {
        let options = self.config.settings().options();
        for &(place, letter) in letters {
            self.history.apply(|grid| grid.paint(&[Area::cell(place)], options, |_| letter.into()));
        }
        self.history.commit();
    }

    /// Erases the selection, or else the cell at the cursor.
    pub(crate) fn erase(&mut self) {
        self.selection_or(Area::cell(self.cursor))
            .erase(&mut self.history, self.config.settings().options());
    }

    /// Returns whether text from another program can be meant as tiles. A map may have letters that the
    /// legend lacks, but text with other signs, such as `10.0.0.1`, must be nearly all tiles.
    pub(crate) fn looks_like_tiles(&self, text: &str) -> bool {
        let mut characters = 0;
        let mut tiles = 0;
        let mut has_strange_signs = false;
        for character in text.chars().filter(|character| !character.is_whitespace()) {
            let is_tile = self.options().tile(character).is_some();
            characters += 1;
            tiles += usize::from(is_tile);
            has_strange_signs |= !is_tile && !character.is_alphanumeric();
        }
        let least_percent = if has_strange_signs { 90 } else { 50 };
        tiles > 0 && 100 * tiles >= least_percent * characters
    }

    /// Pastes at the cursor. With everything selected, the text takes the place of the map.
    pub(crate) fn paste(&mut self, text: &str) -> Result<(), Failure> {
        if self
            .tools
            .selection
            .as_ref()
            .is_some_and(|selection| selection.area == self.grid().area())
        {
            let clip = Clip::parse(text, self.options())?;
            self.history
                .apply(|grid| grid.replace_rows(0..grid.height(), clip.rows().map(<[_]>::to_vec)));
            self.history.commit();
            self.select_all();
            return Ok(());
        }
        self.tools.selection = Some(Selection::paste(
            text,
            self.cursor,
            &mut self.history,
            self.config.settings().options(),
        )?);
        self.tools.tool = Tool::Select;
        Ok(())
    }

    /// Flips or rotates the selection, or else the whole map.
    pub(crate) fn turn(&mut self, turn: Turn) -> Result<(), Failure> {
        let turned = self.selection_or(self.grid().area()).turned(
            turn,
            &mut self.history,
            self.config.settings().options(),
        )?;
        self.tools.selection = self.tools.selection.is_some().then_some(turned);
        Ok(())
    }

    pub(crate) fn resize(&mut self, margins: reshape::Margins) -> Result<(), Failure> {
        self.tools.selection = None;
        reshape::resize(&mut self.history, margins, self.config.settings().options())
    }

    /// Inserts a row or a column before or after the selection or the cursor.
    pub(crate) fn insert(&mut self, lines: Lines, is_after: bool) -> Result<(), Failure> {
        let range = self.target_lines(lines);
        reshape::insert(
            &mut self.history,
            lines,
            if is_after { range.end } else { range.start },
            self.config.settings().options(),
        )
    }

    /// Deletes the rows or columns of the selection, or else of the cursor.
    pub(crate) fn delete(&mut self, lines: Lines) {
        let range = self.target_lines(lines);
        self.tools.selection = None;
        reshape::delete(&mut self.history, lines, range, self.config.settings().options());
    }

    /// Keeps the cursor, the selection and the brush valid after a change of size or of legend.
    pub(super) fn keep_inside(&mut self) {
        let map = self.grid().area();
        self.cursor = self.nearest(self.cursor);
        self.tools.selection.take_if(|selection| {
            selection.area.is_empty() || selection.area.within(&map) != selection.area
        });
        if self.options().tile(self.tools.symbol).is_none() {
            self.tools.symbol =
                super::super::text_grid::ink(so_long_core::Tile::Wall, self.options());
        }
    }

    fn nearest(&self, place: Position) -> Position {
        Position::new(
            place.x.min(self.grid().width().saturating_sub(1)),
            place.y.min(self.grid().height().saturating_sub(1)),
        )
    }

    fn selection_or(&self, area: Area) -> Selection {
        self.tools.selection.clone().unwrap_or(Selection::new(area))
    }

    fn target(&self) -> Area {
        self.tools
            .selection
            .as_ref()
            .map_or(Area::cell(self.cursor), |selection| selection.area.clone())
    }

    fn target_lines(&self, lines: Lines) -> std::ops::Range<usize> {
        if lines == Lines::Rows { self.target().y } else { self.target().x }
    }
}
