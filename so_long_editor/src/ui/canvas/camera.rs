//! Which part of the map is shown, and how large.

use egui::{Pos2, Rect, Vec2};
use so_long_core::Position;

use crate::model::Area;
use crate::scene::Viewport;

/// The room that is left around a fitted map, for the rulers.
const MARGIN: f32 = 30.0;
const LARGEST_FITTED: f64 = 64.0;
const LARGEST: f64 = 192.0;

pub(crate) struct Camera {
    centre: [f64; 2],
    scale: f64,
    /// Until the user zooms or pans, the map stays fitted.
    is_fitted: bool,
    screen: Rect,
    size: [f64; 2],
    pixels_per_point: f32,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            centre: [0.0; 2],
            scale: 1.0,
            is_fitted: true,
            screen: Rect::ZERO,
            size: [1.0; 2],
            pixels_per_point: 1.0,
        }
    }
}

impl Camera {
    /// Tells the camera the size of its room and of the map, at the start of each frame.
    pub(super) fn frame(&mut self, screen: Rect, map: Area, pixels_per_point: f32) {
        self.screen = screen;
        self.size = [map.x.len().max(1) as f64, map.y.len().max(1) as f64];
        self.pixels_per_point = pixels_per_point;
        if self.is_fitted {
            self.centre = self.size.map(|side| side / 2.0);
            self.scale = self.fitting_scale();
        }
        self.centre = [0, 1].map(|axis| self.centre[axis].clamp(0.0, self.size[axis]));
    }

    /// Sprites are drawn a whole number of pixels wide, so that they stay crisp.
    pub(crate) fn viewport(&self) -> Viewport {
        Viewport::new(self.screen, self.centre, self.shown_scale(), self.pixels_per_point)
    }

    pub(super) fn screen(&self) -> Rect {
        self.screen
    }

    pub(crate) fn fit(&mut self) {
        self.is_fitted = true;
    }

    /// Zooms by a factor. The tile under `anchor`, or in the middle, stays where it is.
    pub(crate) fn zoom(&mut self, factor: f64, anchor: Option<Pos2>) {
        let offset = anchor.map_or(Vec2::ZERO, |anchor| anchor - self.screen.center());
        let before = self.shown_scale();
        self.scale = (self.scale * factor).clamp(self.fitting_scale().min(8.0) / 2.0, LARGEST);
        self.look_at([0, 1].map(|axis| {
            self.centre[axis] + f64::from(offset[axis]) * (1.0 / before - 1.0 / self.shown_scale())
        }));
    }

    pub(crate) fn pan(&mut self, by: Vec2) {
        self.look_at(
            [0, 1].map(|axis| self.centre[axis] - f64::from(by[axis]) / self.shown_scale()),
        );
    }

    pub(super) fn look_at(&mut self, centre: [f64; 2]) {
        self.centre = centre;
        self.is_fitted = false;
    }

    /// Pans just far enough to show a tile.
    pub(crate) fn reveal(&mut self, place: Position) {
        let middle = self.viewport().tile(place).center();
        let inside =
            self.screen.shrink(MARGIN.min(self.screen.size().min_elem() / 2.0)).clamp(middle);
        if inside != middle {
            self.pan(inside - middle);
        }
    }

    /// Shows a tile large enough to paint.
    pub(crate) fn jump_to(&mut self, place: Position) {
        if !self.is_fitted || self.scale < 12.0 {
            self.scale = self.scale.max(24.0);
            self.look_at([place.x as f64 + 0.5, place.y as f64 + 0.5]);
        }
    }

    fn fitting_scale(&self) -> f64 {
        let room = (self.screen.size() - Vec2::splat(2.0 * MARGIN)).max(Vec2::splat(16.0));
        (f64::from(room.x) / self.size[0]).min(f64::from(room.y) / self.size[1]).min(LARGEST_FITTED)
    }

    fn shown_scale(&self) -> f64 {
        let density = f64::from(self.pixels_per_point);
        if self.scale < 4.0 { self.scale } else { (self.scale * density).floor() / density }
    }
}
