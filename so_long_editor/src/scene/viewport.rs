//! Converts between tiles and the screen.

use egui::{Pos2, Rect, pos2};
use so_long_core::Position;
use so_long_core::game::Actor;

use crate::model::Area;

/// Where the map lies on the screen. It is in `f64`, since a long map has more pixels than an `f32`
/// can count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewport {
    /// Where the map's top left corner is on the screen.
    origin: [f64; 2],
    /// A tile's side in points.
    scale: f64,
}

impl Viewport {
    /// Puts the map's point `centre` in the middle of `screen`, on a whole pixel.
    pub(crate) fn new(screen: Rect, centre: [f64; 2], scale: f64, pixels_per_point: f32) -> Self {
        let middle = [screen.center().x, screen.center().y];
        let density = f64::from(pixels_per_point);
        Self {
            origin: [0, 1].map(|axis| {
                ((f64::from(middle[axis]) - centre[axis] * scale) * density).round() / density
            }),
            scale,
        }
    }

    pub(crate) fn scale(&self) -> f32 {
        self.scale as f32
    }

    #[inline]
    pub(crate) fn point(&self, x: f64, y: f64) -> Pos2 {
        pos2((self.origin[0] + x * self.scale) as f32, (self.origin[1] + y * self.scale) as f32)
    }

    #[inline]
    pub(crate) fn tile(&self, place: Position) -> Rect {
        self.rect(&Area::cell(place))
    }

    #[inline]
    pub(crate) fn rect(&self, area: &Area) -> Rect {
        Rect::from_min_max(
            self.point(area.x.start as f64, area.y.start as f64),
            self.point(area.x.end as f64, area.y.end as f64),
        )
    }

    /// Returns a point of the screen in tiles, which are negative above or left of the map.
    pub(crate) fn unproject(&self, point: Pos2) -> [f64; 2] {
        [
            (f64::from(point.x) - self.origin[0]) / self.scale,
            (f64::from(point.y) - self.origin[1]) / self.scale,
        ]
    }

    /// Returns the tile under a point, or the nearest in row or column 0.
    pub(crate) fn place(&self, point: Pos2) -> Position {
        let [x, y] = self.unproject(point);
        Position::new(x as usize, y as usize)
    }

    pub(crate) fn visible(&self, screen: Rect, map: &Area) -> Area {
        let seen = Area::between(self.place(screen.min), self.place(screen.max)).within(map);
        if seen.is_empty() { Area::default() } else { seen }
    }
}

pub(crate) fn rect_of(actor: &Actor, viewport: &Viewport) -> Rect {
    let [x, y] = place_of(actor);
    Rect::from_min_max(viewport.point(x, y), viewport.point(x + 1.0, y + 1.0))
}

/// Returns where an actor is, in tiles and their fractions.
pub(crate) fn place_of(actor: &Actor) -> [f64; 2] {
    let (dx, dy) = actor.facing().offset();
    let progress = f64::from(actor.progress());
    [
        actor.position().x as f64 + dx as f64 * progress,
        actor.position().y as f64 + dy as f64 * progress,
    ]
}
