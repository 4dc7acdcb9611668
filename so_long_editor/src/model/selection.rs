//! Moving, copying and turning a rectangle of the map.

use so_long_core::{MapOptions, Position, Tile};

use super::clip::Clip;
use super::draft::Draft;
use super::{Area, reshape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    FlipLeftRight,
    FlipTopBottom,
    Clockwise,
}

#[derive(Clone, Debug)]
pub(crate) struct Selection {
    pub(crate) area: Area,
    /// What a paste or a move covered, and the state that this holds for. Moving on
    /// uncovers it again.
    covered: Option<(Clip, u64)>,
}

impl Selection {
    pub(crate) fn new(area: Area) -> Self {
        Self { area, covered: None }
    }

    pub(crate) fn copy(&self, draft: &Draft, options: &MapOptions) -> String {
        Clip::of(draft.sheet(), &self.area, options).to_text()
    }

    pub(crate) fn erase(&self, draft: &mut Draft, options: &MapOptions) {
        self.lift(draft, options);
        draft.commit();
    }

    /// Pastes as near to `corner` as fits. The map grows if the text is larger.
    pub(crate) fn paste(
        text: &str,
        corner: Position,
        draft: &mut Draft,
        options: &MapOptions,
    ) -> Result<Self, String> {
        let clip = Clip::parse(text, options)?;
        let lacking = |wanted: usize, has: usize| wanted.saturating_sub(has) as isize;
        let (right, bottom) = (
            lacking(clip.width, draft.sheet().width()),
            lacking(clip.height, draft.sheet().height()),
        );
        reshape::move_sides(draft, [0, 0, right, bottom], options)?;
        for piece in [Tile::Player, Tile::Exit] {
            if clip.rows().flatten().any(|&symbol| options.tile(symbol) == Some(piece)) {
                remove_piece(draft, piece, None, options);
            }
        }
        Ok(Self::put(&clip, corner, draft, options).settled(draft))
    }

    /// Leaves the step open, as the preview of a drag.
    pub(super) fn moved_to(
        &self,
        corner: Position,
        draft: &mut Draft,
        options: &MapOptions,
    ) -> Self {
        if fitted(corner, self.area.x.len(), self.area.y.len(), draft) == self.area {
            return self.clone();
        }
        let clip = self.lift(draft, options);
        Self::put(&clip, corner, draft, options)
    }

    /// Rotating the whole map swaps its width and height.
    pub(crate) fn turned(
        &self,
        turn: Turn,
        draft: &mut Draft,
        options: &MapOptions,
    ) -> Result<Self, String> {
        let (sheet, width, height) = (draft.sheet(), self.area.x.len(), self.area.y.len());
        let (old, is_whole) = (Clip::of(sheet, &self.area, options), self.area == sheet.area());
        let new = match turn {
            Turn::FlipLeftRight => {
                Clip::from_fn(width, height, |to| old.cell(width - 1 - to.x, to.y))
            }
            Turn::FlipTopBottom => {
                Clip::from_fn(width, height, |to| old.cell(to.x, height - 1 - to.y))
            }
            Turn::Clockwise => Clip::from_fn(height, width, |to| old.cell(to.y, height - 1 - to.x)),
        };
        if is_whole && sheet.is_ragged() {
            Err("the rows differ in length; make the map a rectangle first".into())
        } else if is_whole && (new.width, new.height) != (width, height) {
            draft.apply(|sheet| sheet.replace_rows(0..height, new.rows().map(<[_]>::to_vec)));
            Ok(Self::new(draft.sheet().area()).settled(draft))
        } else if new.width > sheet.width() || new.height > sheet.height() {
            Err("the selection would not fit into the map once it is rotated".into())
        } else {
            self.lift(draft, options);
            Ok(Self::put(&new, self.area.corner(), draft, options).settled(draft))
        }
    }

    /// Ends the step that put it where it is.
    pub(super) fn settled(mut self, draft: &mut Draft) -> Self {
        let before = draft.state();
        draft.commit();
        if let Some((_, state)) = self.covered.as_mut().filter(|(_, state)| *state == before) {
            *state = draft.state();
        }
        self
    }

    fn lift(&self, draft: &mut Draft, options: &MapOptions) -> Clip {
        let (clip, corner) = (Clip::of(draft.sheet(), &self.area, options), self.area.corner());
        let covered = self.covered.as_ref().filter(|(_, state)| *state == draft.state());
        draft.apply(|sheet| {
            let beneath = |place: Position| {
                covered.map_or_else(
                    || sheet.blank(place, options),
                    |(old, _)| old.cell(place.x - corner.x, place.y - corner.y),
                )
            };
            sheet.paint(std::slice::from_ref(&self.area), options, beneath)
        });
        clip
    }

    fn put(clip: &Clip, corner: Position, draft: &mut Draft, options: &MapOptions) -> Self {
        let area = fitted(corner, clip.width, clip.height, draft);
        let covered = Some((Clip::of(draft.sheet(), &area, options), draft.state()));
        draft.apply(|sheet| {
            sheet.paint(std::slice::from_ref(&area), options, |place| {
                clip.cell(place.x - area.x.start, place.y - area.y.start)
            })
        });
        Self { area, covered }
    }
}

fn fitted(corner: Position, width: usize, height: usize, draft: &Draft) -> Area {
    let (right, bottom) = (
        draft.sheet().width().saturating_sub(width),
        draft.sheet().height().saturating_sub(height),
    );
    Area::new(Position::new(corner.x.min(right), corner.y.min(bottom)), width, height)
}

/// Takes the player or the exit off the map, except at `kept`.
pub(super) fn remove_piece(
    draft: &mut Draft,
    piece: Tile,
    kept: Option<Position>,
    options: &MapOptions,
) {
    draft.apply(|sheet| {
        let others: Vec<Area> = sheet
            .find(piece, options)
            .into_iter()
            .filter(|&place| Some(place) != kept)
            .map(Area::cell)
            .collect();
        sheet.paint(&others, options, |place| sheet.blank(place, options))
    });
}
