//! Painting, panning and zooming with the pointer.

use egui::{Event, MouseWheelUnit, PointerButton, Popup, Pos2, Response, Ui, Vec2};

use super::Camera;
use crate::model::{Button, Gesture, OpenMap, Tool};
use crate::platform::ABILITIES;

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
        open_map: &OpenMap,
        minimap: Option<egui::Rect>,
    ) -> Vec<Gesture> {
        let mut gestures = Vec::new();
        // The click that closes a menu paints nothing.
        let has_popup =
            std::mem::replace(&mut self.had_popup, Popup::is_any_open(ui.ctx())) || self.had_popup;
        // The canvas leaves its edge free, because the panel beside it is resized there.
        let inner_rect = canvas.rect.shrink(ui.style().interaction.resize_grab_radius_side);
        let is_on_canvas = |point: Pos2| {
            inner_rect.contains(point)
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
                    self.held = Some((button, pans));
                    self.last = Some(pos);
                    self.waiting = None;
                    let tools = &open_map.tools;
                    let joins = modifiers.shift
                        && tools.tool == Tool::Brush
                        && button == PointerButton::Primary
                        && !pans;
                    if joins && tools.last_painted.is_some() && is_inside(pos, camera, open_map) {
                        gestures.push(Gesture::JoinTo(camera.viewport().place(pos)));
                    } else if !pans {
                        gestures.extend(self.press(pos, button, camera, open_map));
                    }
                }
                Event::PointerMoved(pos) => {
                    gestures.extend(self.move_to(pos, is_on_canvas(pos), camera, open_map));
                }
                Event::PointerButton { pos, button, pressed: false, .. }
                    if self.held.is_some_and(|(held, _)| held == button) =>
                {
                    gestures.extend(self.move_to(pos, false, camera, open_map));
                    self.held = None;
                    gestures.push(Gesture::Release);
                }
                Event::WindowFocused(false) if self.held.take().is_some() => {
                    gestures.push(Gesture::Release);
                }
                Event::Zoom(factor) if hovered.is_some() => camera.zoom(factor.into(), hovered),
                Event::MouseWheel { unit, delta, modifiers, .. } if hovered.is_some() => {
                    match (unit, modifiers.shift) {
                        (MouseWheelUnit::Point, _) if modifiers.command => {
                            camera.zoom(1.005f64.powf(delta.y.into()), hovered)
                        }
                        (MouseWheelUnit::Point, false)
                            if ABILITIES.wheel_scrolls_by_points && delta.x == 0.0 =>
                        {
                            camera.zoom(1.002f64.powf(delta.y.into()), hovered)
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
        gestures
    }

    fn press(
        &mut self,
        point: Pos2,
        button: PointerButton,
        camera: &Camera,
        open_map: &OpenMap,
    ) -> Option<Gesture> {
        let button = match button {
            PointerButton::Primary => Button::Paint,
            PointerButton::Secondary => Button::Erase,
            _ => return None,
        };
        if is_inside(point, camera, open_map) {
            return Some(Gesture::Press(camera.viewport().place(point), button));
        }
        if !matches!(open_map.tools.tool, Tool::Fill | Tool::Picker | Tool::Replace) {
            self.waiting = Some(button);
        }
        Some(Gesture::Cancel)
    }

    fn move_to(
        &mut self,
        point: Pos2,
        is_on_canvas: bool,
        camera: &mut Camera,
        open_map: &OpenMap,
    ) -> Vec<Gesture> {
        let before = self.last.replace(point).unwrap_or(point);
        let is_inside = is_inside(point, camera, open_map);
        let place = camera.viewport().place(point);
        let mut gestures = Vec::new();
        match self.held {
            Some((_, true)) => camera.pan(point - before),
            Some(_) => {
                if is_inside && let Some(button) = self.waiting.take() {
                    gestures.push(Gesture::EnterFrom(camera.viewport().place(before), button));
                }
                gestures.push(Gesture::DragTo { place, is_outside: !is_inside });
            }
            None if is_on_canvas && is_inside => gestures.push(Gesture::Hover(place)),
            None => {}
        }
        gestures
    }
}

fn is_inside(point: Pos2, camera: &Camera, open_map: &OpenMap) -> bool {
    let viewport = camera.viewport();
    viewport.unproject(point).iter().all(|&tiles| tiles >= 0.0)
        && open_map.grid().area().contains(viewport.place(point))
}
