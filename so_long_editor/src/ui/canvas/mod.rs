//! The map, and the pointer on it.

mod aids;
mod camera;
mod explaining;
mod marks;
mod minimap;
mod overlay;
mod overview;
mod pointer;
mod tiles;

use egui::{Painter, Response, Role, Sense, Ui, WidgetInfo};

use super::analysis::Analysis;
use super::overlays::{self, Overlays};
use super::timeline::Now;
use super::widgets::look;
use crate::model::{Area, Gesture, OpenMap};
use crate::scene::{Atlas, Viewport};
use crate::work::Remedy;
use camera::Camera;
use overlay::Overlay;
use overview::Overview;
use pointer::Pointer;

/// Below this many points a tile is one texel, not a sprite.
const SMALLEST_SPRITE: f32 = 8.0;

#[derive(Default)]
pub(crate) struct Canvas {
    pub(crate) camera: Camera,
    pointer: Pointer,
    overview: Overview,
    overlay: Overlay,
    markers: aids::Markers,
}

/// What is drawn with a map.
#[derive(Clone, Copy)]
pub(crate) struct Layers<'a> {
    pub(crate) atlas: &'a Atlas,
    pub(crate) overlays: &'a Overlays,
    pub(crate) analysis: &'a Analysis,
    pub(crate) timeline: Option<Now<'a>>,
    pub(crate) previewed: Option<&'a Remedy>,
}

/// What each layer of a frame draws with.
struct CanvasView<'a> {
    painter: &'a Painter,
    viewport: Viewport,
    visible: Area,
    open_map: &'a OpenMap,
}

impl CanvasView<'_> {
    fn shows_sprites(&self) -> bool {
        self.viewport.scale() >= SMALLEST_SPRITE
    }
}

/// The room that the canvas has taken in one frame, between reading and drawing.
pub(crate) struct CanvasFrame {
    response: Response,
    painter: Painter,
    minimap: Option<minimap::Minimap>,
}

impl Canvas {
    /// Takes the rest of the window, and returns what the pointer does to the map. Drawing is a
    /// second step, so that this very frame can show the faults of what was just painted.
    pub(crate) fn read(&mut self, ui: &mut Ui, open_map: &OpenMap) -> (CanvasFrame, Vec<Gesture>) {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Canvas, true, "The map: the arrows move, and Space paints")
        });
        self.camera.frame(response.rect, open_map.grid().area(), ui.pixels_per_point());
        let minimap = minimap::interact(ui, &mut self.camera, open_map.grid());
        let minimap_frame = minimap.as_ref().map(|minimap| minimap.frame);
        let gestures = self.pointer.read(ui, &response, &mut self.camera, open_map, minimap_frame);
        (CanvasFrame { response, painter, minimap }, gestures)
    }

    /// `changed` holds the cells that have changed since the last call.
    pub(crate) fn draw(
        &mut self,
        ui: &Ui,
        CanvasFrame { response, painter, minimap }: CanvasFrame,
        open_map: &OpenMap,
        changed: &[Area],
        Layers { atlas, overlays, analysis, timeline, previewed }: Layers,
    ) {
        // The start of a game is the map itself.
        let later = timeline.filter(|now| now.step > 0 && previewed.is_none());
        self.overview.note_changes(open_map, changed, atlas.theme());

        let viewport = self.camera.viewport();
        let view = CanvasView {
            painter: &painter,
            viewport,
            visible: viewport.visible(response.rect, &open_map.grid().area()),
            open_map,
        };
        painter.rect_filled(response.rect, 0.0, look::backdrop(ui.visuals()));
        if !view.shows_sprites() || minimap.is_some() {
            self.overview.refresh(ui.ctx(), open_map, &view.visible);
        }
        if view.shows_sprites() {
            tiles::ground(&view, atlas);
        } else {
            self.overview.draw(&painter, &viewport, &view.visible);
        }
        self.overlay.draw(&view, analysis.heat.result.as_ref());
        if overlays.has(overlays::Overlay::Grid) {
            marks::grid(&view);
        }
        aids::void(&view, ui.visuals());
        if let Some(beats) = &analysis.beats.result {
            aids::beats(&view, beats);
        }
        if let Some(danger) = &analysis.danger.result {
            aids::danger(&view, danger);
        }
        if let Some(solved) = analysis.shown_route(overlays) {
            marks::route(&view, &solved.line);
        }
        if view.shows_sprites() {
            tiles::pieces(&view, atlas, later);
        }
        if overlays.has(overlays::Overlay::Deaths)
            && let Some(plays) = &analysis.plays.result
        {
            explaining::deaths(&view, plays);
        }
        if let Some(now) = later {
            explaining::actors(&view, atlas, now);
        }
        if let Some(now) = timeline {
            explaining::death(&view, now);
        }
        if let Some(advice) = &analysis.advice.result {
            explaining::blame(&view, &advice.blamed);
        }
        if let Some(remedy) = previewed {
            explaining::preview(&view, atlas, remedy);
        }
        self.markers.draw(&view, atlas.theme());
        marks::faults(&view);
        if overlays.has(overlays::Overlay::Screen) {
            aids::screen(&view);
        }
        marks::tools(
            &view,
            atlas,
            response
                .hover_pos()
                .is_some_and(|point| viewport.tile(open_map.cursor).contains(point)),
        );
        aids::readouts(&view, analysis.heat.result.as_ref(), ui.visuals());
        marks::rulers(&view, ui.visuals());
        if let Some(minimap) = &minimap {
            minimap::draw(&view, minimap, &self.overview);
        }
    }
}
