//! Painting, panning and zooming with the pointer.

use egui::{Event, MouseWheelUnit, PointerButton, Popup, Pos2, Response, Ui, Vec2};

use super::Camera;
use crate::model::{Button, OpenMap, Tool};

#[derive(Default)]
pub(super) struct Pointer {
    /// The button that went down on the canvas, and whether it pans.
    held: Option<(PointerButton, bool)>,
    /// A drag that began beside the map starts where it enters.
    waiting: Option<Button>,
    last: Option<Pos2>,
    had_popup: bool,
}

impl Pointer {
    /// Reads every raw event, not the frame's last position, so that no corner is cut.
    pub(super) fn read(
        &mut self,
        ui: &Ui,
        canvas: &Response,
        camera: &mut Camera,
        open_map: &mut OpenMap,
        minimap: Option<egui::Rect>,
    ) {
        // The click that closes a menu paints nothing.
        let has_popup =
            std::mem::replace(&mut self.had_popup, Popup::is_any_open(ui.ctx())) || self.had_popup;
        // The panel beside it is resized at its edge.
        let own = canvas.rect.shrink(ui.style().interaction.resize_grab_radius_side);
        let is_on_canvas = |point: Pos2| {
            own.contains(point)
                && !has_popup
                && ui.ctx().layer_id_at(point).is_none_or(|layer| layer == ui.layer_id())
        };
        for event in ui.input(|input| input.events.clone()) {
            let hovered = self.last.filter(|&point| is_on_canvas(point));
            match event {
                Event::PointerButton { pos, button, pressed: true, modifiers }
                    if self.held.is_none()
                        && is_on_canvas(pos)
                        && !minimap.is_some_and(|small| small.contains(pos)) =>
                {
                    let pans = button == PointerButton::Middle || modifiers.alt;
                    (self.held, self.last) = (Some((button, pans)), Some(pos));
                    let tools = &open_map.tools;
                    let joins = modifiers.shift
                        && tools.tool == Tool::Brush
                        && button == PointerButton::Primary
                        && !pans;
                    match tools.last_painted.filter(|_| joins && is_inside(pos, camera, open_map)) {
                        Some(last) => {
                            open_map.press(last, Button::Paint);
                            open_map.drag_to(camera.viewport().place(pos), false);
                        }
                        None => self.press(pos, Some(button).filter(|_| !pans), camera, open_map),
                    }
                }
                Event::PointerMoved(pos) => self.move_to(pos, is_on_canvas(pos), camera, open_map),
                Event::PointerButton { pos, button, pressed: false, .. }
                    if self.held.is_some_and(|(held, _)| held == button) =>
                {
                    self.move_to(pos, false, camera, open_map);
                    self.held = None;
                    open_map.release();
                }
                Event::WindowFocused(false) if self.held.take().is_some() => open_map.release(),
                Event::Zoom(factor) if hovered.is_some() => camera.zoom(factor.into(), hovered),
                Event::MouseWheel { unit, delta, modifiers, .. } if hovered.is_some() => {
                    match (unit, modifiers.shift) {
                        (MouseWheelUnit::Point, _) if modifiers.command => {
                            camera.zoom(1.005f64.powf(delta.y.into()), hovered)
                        }
                        (MouseWheelUnit::Point, _) => camera.pan(delta),
                        (_, true) => camera.pan(Vec2::new(60.0 * (delta.x + delta.y), 0.0)),
                        (_, false) => {
                            camera.pan(Vec2::new(60.0 * delta.x, 0.0));
                            camera.zoom(1.2f64.powf(delta.y.into()), hovered);
                        }
                    }
                }
                _ => {}
            }
        }
    }

    fn press(
        &mut self,
        point: Pos2,
        button: Option<PointerButton>,
        camera: &Camera,
        open_map: &mut OpenMap,
    ) {
        self.waiting = None;
        let button = match button {
            Some(PointerButton::Primary) => Button::Paint,
            Some(PointerButton::Secondary) => Button::Erase,
            _ => return,
        };
        if is_inside(point, camera, open_map) {
            open_map.press(camera.viewport().place(point), button);
        } else {
            open_map.cancel();
            self.waiting = Some(button).filter(|_| {
                !matches!(open_map.tools.tool, Tool::Fill | Tool::Picker | Tool::Replace)
            });
        }
    }

    fn move_to(
        &mut self,
        point: Pos2,
        is_on_canvas: bool,
        camera: &mut Camera,
        open_map: &mut OpenMap,
    ) {
        let (before, is_inside) =
            (self.last.replace(point).unwrap_or(point), is_inside(point, camera, open_map));
        match self.held {
            Some((_, true)) => camera.pan(point - before),
            Some(_) => {
                if let Some(button) = self.waiting.take_if(|_| is_inside) {
                    open_map.drag_to(camera.viewport().place(before), true);
                    open_map.press(open_map.cursor, button);
                }
                open_map.drag_to(camera.viewport().place(point), !is_inside);
            }
            // A drag by keyboard is not the pointer's to move.
            None if is_on_canvas && is_inside && !open_map.tools.is_dragging() => {
                open_map.drag_to(camera.viewport().place(point), false)
            }
            None => {}
        }
    }
}

fn is_inside(point: Pos2, camera: &Camera, open_map: &OpenMap) -> bool {
    let viewport = camera.viewport();
    viewport.unproject(point).iter().all(|&tiles| tiles >= 0.0)
        && open_map.grid().area().contains(viewport.place(point))
}
