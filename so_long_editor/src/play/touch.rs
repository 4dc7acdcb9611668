//! Playing by touch: swipes, a pad of arrows, and buttons.

use egui::{Color32, Mesh, Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};
use so_long_core::Direction;

use super::font;
use super::hud::{FAINT, GOLD, INK, PANEL};

/// The side of one arrow of the pad, in points. A finger needs about 44.
const KEY: f32 = 56.0;
const BUTTON: Vec2 = vec2(84.0, 44.0);
const GAP: f32 = 8.0;
/// A finger that has moved this far has swiped.
const SWIPE: f32 = 22.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Button {
    Pause,
    Next,
    Restart,
    Back,
    Sprint,
}

/// What a finger has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Touch {
    Press(Direction),
    Release(Direction),
    Button(Button),
}

/// Where the controls lie: below the stage, or beside it if the screen is on its side.
pub(super) struct Layout {
    pub(super) stage: Rect,
    pad_centre: Pos2,
    /// Each button has its words, and whether it is lit.
    buttons: Vec<(Button, &'static str, bool, Rect)>,
}

impl Layout {
    pub(super) fn new(room: Rect, buttons: &[(Button, &'static str, bool)]) -> Self {
        let pad = 3.0 * KEY + 2.0 * GAP;
        let step = BUTTON + Vec2::splat(GAP);
        let is_upright = room.height() >= room.width();
        let (stage, pad_centre, first_button, columns) = if is_upright {
            let (stage, below) = room.split_top_bottom_at_y(room.max.y - pad);
            let first = below.right_center() - vec2(2.0 * step.x, step.y - GAP / 2.0);
            (stage, below.left_center() + vec2(pad / 2.0, 0.0), first, 2)
        } else {
            let stage = room.with_min_x(room.min.x + pad).with_max_x(room.max.x - step.x - GAP);
            let first = room.right_center() - vec2(step.x, 2.0 * step.y);
            (stage, room.left_center() + vec2(pad / 2.0, 0.0), first, 1)
        };
        let placed = buttons.iter().enumerate().map(|(index, &(button, words, is_lit))| {
            let offset = vec2((index % columns) as f32, (index / columns) as f32) * step;
            (button, words, is_lit, Rect::from_min_size(first_button + offset, BUTTON))
        });
        Self { stage, pad_centre, buttons: placed.collect() }
    }

    fn arrow_at(&self, place: Pos2) -> Option<Direction> {
        let from_centre = place - self.pad_centre;
        let is_on_pad =
            from_centre.abs().max_elem() <= 1.5 * KEY + GAP && from_centre.length() > KEY / 4.0;
        is_on_pad.then(|| direction_of(from_centre))
    }
}

/// The one finger that plays.
#[derive(Default)]
pub(super) struct Finger {
    /// A swipe is measured from here. It is `None` while the finger is not on the stage.
    anchor: Option<Pos2>,
    is_on_pad: bool,
    /// A browser reports one tap both as a touch and as a pointer, and a button must act only once.
    is_on_button: bool,
    held: Option<Direction>,
}

impl Finger {
    /// Returns what one event asks for. Without a `layout`, a swipe anywhere still moves.
    pub(super) fn take(&mut self, event: &egui::Event, layout: Option<&Layout>) -> Vec<Touch> {
        let arrow_at = |place| layout?.arrow_at(place);
        let wanted = match *event {
            egui::Event::PointerButton { pos, pressed: true, .. } => {
                let mut buttons = layout.iter().flat_map(|layout| &layout.buttons);
                if let Some(&(button, ..)) = buttons.find(|(.., rect)| rect.contains(pos)) {
                    let is_new = !std::mem::replace(&mut self.is_on_button, true);
                    return Vec::from_iter(is_new.then_some(Touch::Button(button)));
                }
                self.is_on_pad = arrow_at(pos).is_some();
                self.anchor = (!self.is_on_pad).then_some(pos);
                arrow_at(pos)
            }
            egui::Event::PointerMoved(pos) if self.is_on_pad => arrow_at(pos),
            egui::Event::PointerMoved(pos) => match self.anchor {
                Some(anchor) if anchor.distance(pos) >= SWIPE => {
                    self.anchor = Some(pos);
                    Some(direction_of(pos - anchor))
                }
                _ => self.held,
            },
            egui::Event::PointerButton { pressed: false, .. } | egui::Event::PointerGone => {
                self.anchor = None;
                self.is_on_pad = false;
                self.is_on_button = false;
                None
            }
            _ => self.held,
        };
        if wanted == self.held {
            return Vec::new();
        }
        let released = std::mem::replace(&mut self.held, wanted).map(Touch::Release);
        released.into_iter().chain(wanted.map(Touch::Press)).collect()
    }

    pub(super) fn draw(&self, ui: &Ui, layout: &Layout) {
        let mut mesh = Mesh::default();
        for direction in Direction::ALL {
            let (dx, dy) = direction.offset();
            let along = vec2(dx as f32, dy as f32);
            let key =
                Rect::from_center_size(layout.pad_centre + along * KEY, Vec2::splat(KEY - 2.0));
            let is_held = self.is_on_pad && self.held == Some(direction);
            mesh.add_colored_rect(key, if is_held { FAINT } else { PANEL });
            let first = mesh.vertices.len() as u32;
            for corner in [
                along * 11.0,
                (along.rot90() - along * 0.6) * 11.0,
                (-along.rot90() - along * 0.6) * 11.0,
            ] {
                mesh.colored_vertex(key.center() + corner, INK);
            }
            mesh.add_triangle(first, first + 1, first + 2);
            name(ui, key, &direction.to_string());
        }
        for &(_, words, is_lit, rect) in &layout.buttons {
            draw_button(&mut mesh, rect, words, if is_lit { GOLD } else { INK });
            name(ui, rect, words);
        }
        ui.painter().add(mesh);
    }
}

pub(super) fn draw_button(mesh: &mut Mesh, rect: Rect, words: &str, colour: Color32) {
    const DOT: f32 = 2.0;
    mesh.add_colored_rect(rect, PANEL);
    let corner = rect.center() - vec2(font::width(words), font::HEIGHT) * DOT / 2.0;
    font::write(mesh, words, corner.round(), DOT, colour);
}

/// Tells a screen reader of a control.
fn name(ui: &Ui, rect: Rect, words: &str) {
    let response = ui.interact(rect, ui.scope_id().with(words), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, words));
}

fn direction_of(way: Vec2) -> Direction {
    match (way.x.abs() > way.y.abs(), way.x > 0.0, way.y > 0.0) {
        (true, true, _) => Direction::Right,
        (true, false, _) => Direction::Left,
        (false, _, true) => Direction::Down,
        (false, _, false) => Direction::Up,
    }
}

/// Returns whether the player has a touch screen to play with.
pub(super) fn is_used(ui: &Ui) -> bool {
    crate::platform::has_touch_screen() || ui.input(egui::InputState::has_touch_screen)
}
