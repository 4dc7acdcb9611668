//! Moving, copying and turning a rectangle of the map.

use so_long_core::{MapOptions, Position, Tile};

use super::clip::Clip;
use super::reshape;
use crate::error::Failure;
use crate::model::Area;
use crate::model::document::history::History;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    FlipLeftRight,
    FlipTopBottom,
    Clockwise,
}

#[derive(Clone, Debug)]
pub(crate) struct Selection {
    pub(crate) area: Area,
    /// What a paste or a move has covered, with the state of the history that it holds for. Moving
    /// on uncovers it again.
    covered: Option<(Clip, u64)>,
}

impl Selection {
    pub(crate) fn new(area: Area) -> Self {
        Self { area, covered: None }
    }

    pub(crate) fn copy(&self, history: &History, options: &MapOptions) -> String {
        Clip::of(history.grid(), &self.area, options).to_text()
    }

    pub(crate) fn erase(&self, history: &mut History, options: &MapOptions) {
        self.lift(history, options);
        history.commit();
    }

    /// Pastes as near to `corner` as fits. The map grows if the text is larger.
    pub(crate) fn paste(
        text: &str,
        corner: Position,
        history: &mut History,
        options: &MapOptions,
    ) -> Result<Self, Failure> {
        let clip = Clip::parse(text, options)?;
        let lacking = |wanted: usize, has: usize| wanted.saturating_sub(has) as isize;
        let (right, bottom) = (
            lacking(clip.width, history.grid().width()),
            lacking(clip.height, history.grid().height()),
        );
        reshape::move_sides(
            history,
            reshape::Margins { right, bottom, ..Default::default() },
            options,
        )?;
        for &piece in single_pieces(options) {
            if clip.holds(piece, clip.width, clip.height, options) {
                remove_piece(history, piece, None, options);
            }
        }
        Ok(Self::put(&clip, corner, history, options).settled(history))
    }

    /// Moves the selection, and leaves the step open as the preview of a drag.
    pub(crate) fn moved_to(
        &self,
        corner: Position,
        history: &mut History,
        options: &MapOptions,
    ) -> Self {
        if fitted(corner, self.area.x.len(), self.area.y.len(), history) == self.area {
            return self.clone();
        }
        let clip = self.lift(history, options);
        Self::put(&clip, corner, history, options)
    }

    /// Rotating the whole map swaps its width and height.
    pub(crate) fn turned(
        &self,
        turn: Turn,
        history: &mut History,
        options: &MapOptions,
    ) -> Result<Self, Failure> {
        let grid = history.grid();
        let width = self.area.x.len();
        let height = self.area.y.len();
        let old = Clip::of(grid, &self.area, options);
        let is_whole = self.area == grid.area();
        let new = match turn {
            Turn::FlipLeftRight => {
                Clip::from_fn(width, height, |to| old.cell(width - 1 - to.x, to.y))
            }
            Turn::FlipTopBottom => {
                Clip::from_fn(width, height, |to| old.cell(to.x, height - 1 - to.y))
            }
            Turn::Clockwise => Clip::from_fn(height, width, |to| old.cell(to.y, height - 1 - to.x)),
        };
        if is_whole && grid.is_ragged() {
            Err(Failure::Ragged)
        } else if is_whole && (new.width, new.height) != (width, height) {
            history.apply(|grid| grid.replace_rows(0..height, new.rows().map(<[_]>::to_vec)));
            Ok(Self::new(history.grid().area()).settled(history))
        } else if new.width > grid.width() || new.height > grid.height() {
            Err(Failure::NoRoomToRotate)
        } else {
            self.lift(history, options);
            Ok(Self::put(&new, self.area.corner(), history, options).settled(history))
        }
    }

    /// Ends the step of undo that put the selection where it is.
    pub(crate) fn settled(mut self, history: &mut History) -> Self {
        let before = history.state();
        history.commit();
        if let Some((_, state)) = self.covered.as_mut().filter(|(_, state)| *state == before) {
            *state = history.state();
        }
        self
    }

    fn lift(&self, history: &mut History, options: &MapOptions) -> Clip {
        let clip = Clip::of(history.grid(), &self.area, options);
        let corner = self.area.corner();
        let covered = self.covered.as_ref().filter(|(_, state)| *state == history.state());
        history.apply(|grid| {
            let beneath = |place: Position| {
                covered.map_or_else(
                    || grid.blank(place, options),
                    |(old, _)| old.cell(place.x - corner.x, place.y - corner.y),
                )
            };
            grid.paint(std::slice::from_ref(&self.area), options, beneath)
        });
        clip
    }

    fn put(clip: &Clip, corner: Position, history: &mut History, options: &MapOptions) -> Self {
        let area = fitted(corner, clip.width, clip.height, history);
        let covered = Some((Clip::of(history.grid(), &area, options), history.state()));
        history.apply(|grid| {
            grid.paint(std::slice::from_ref(&area), options, |place| {
                clip.cell(place.x - area.x.start, place.y - area.y.start)
            })
        });
        Self { area, covered }
    }
}

fn fitted(corner: Position, width: usize, height: usize, history: &History) -> Area {
    let (right, bottom) = (
        history.grid().width().saturating_sub(width),
        history.grid().height().saturating_sub(height),
    );
    Area::new(Position::new(corner.x.min(right), corner.y.min(bottom)), width, height)
}

/// Returns the pieces that a map has one of, so that placing one takes the old one away.
pub(crate) fn single_pieces(options: &MapOptions) -> &'static [Tile] {
    if options.several_exits() { &[Tile::Player] } else { &[Tile::Player, Tile::Exit] }
}

/// Takes the player or the exit off the map, except at `kept`.
pub(crate) fn remove_piece(
    history: &mut History,
    piece: Tile,
    kept: Option<Position>,
    options: &MapOptions,
) {
    history.apply(|grid| {
        let others: Vec<Area> = grid
            .find(piece, options)
            .into_iter()
            .filter(|&place| Some(place) != kept)
            .map(Area::cell)
            .collect();
        grid.paint(&others, options, |place| grid.blank(place, options))
    });
}
