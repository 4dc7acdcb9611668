//! Playing by touch: swipes, a pad of arrows, and buttons.

use egui::{
    Color32, Event, Mesh, Pos2, Rect, Role, Sense, TouchId, TouchPhase, Ui, Vec2, WidgetInfo, vec2,
};
use so_long_core::Direction;

use super::font;
use super::hud::{FAINT, GOLD, INK, PANEL};

/// The side of one arrow of the pad, in points. A finger needs about 44.
const KEY: f32 = 56.0;
const BUTTON: Vec2 = vec2(84.0, 44.0);
const GAP: f32 = 8.0;
/// A finger that has moved this far has swiped.
const SWIPE: f32 = 22.0;
const FIRST_REPEAT_SECONDS: f64 = 0.4;
const REPEAT_SECONDS: f64 = 0.15;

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
        let mut step = BUTTON + Vec2::splat(GAP);
        let is_upright = room.height() >= room.width();
        let (stage, pad_centre, first_button, columns) = if is_upright {
            let (stage, below) = room.split_top_bottom_at_y(room.max.y - pad);
            let pad_centre = below.left_center() + vec2(pad / 2.0, 0.0);
            if room.width() >= pad + 2.0 * step.x {
                (
                    stage,
                    pad_centre,
                    below.right_center() - vec2(2.0 * step.x, step.y - GAP / 2.0),
                    2,
                )
            } else {
                step.y = pad / 4.0;
                (stage, pad_centre, below.right_top() - vec2(step.x, 0.0), 1)
            }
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

    fn button_at(&self, place: Pos2) -> Option<Button> {
        self.buttons.iter().find(|(.., rect)| rect.contains(place)).map(|&(button, ..)| button)
    }

    fn arrow_at(&self, place: Pos2) -> Option<Direction> {
        let from_centre = place - self.pad_centre;
        let is_on_pad =
            from_centre.abs().max_elem() <= 1.5 * KEY + GAP && from_centre.length() > KEY / 4.0;
        is_on_pad.then(|| direction_of(from_centre))
    }
}

/// The fingers on the screen, or the mouse. Each acts by itself.
#[derive(Default)]
pub(super) struct Fingers {
    /// In the order in which they came down.
    down: Vec<Finger>,
    /// When the held arrow of a turn-based game moves again.
    next_repeat: f64,
}

struct Finger {
    /// `None` for the mouse.
    id: Option<TouchId>,
    on: Control,
    held: Option<Direction>,
}

#[derive(Clone, Copy, PartialEq)]
enum Control {
    Pad,
    /// A swipe is measured from here.
    Stage(Pos2),
    Button(Button),
}

impl Fingers {
    /// Returns whether the pointer's events of a frame are only copies of its touches.
    pub(super) fn explain_pointer(&self, events: &[Event]) -> bool {
        self.down.iter().any(|finger| finger.id.is_some())
            || events.iter().any(|event| matches!(event, Event::Touch { .. }))
    }

    /// Returns what one event asks for. Without a `layout`, a swipe anywhere still moves.
    pub(super) fn take(
        &mut self,
        event: &Event,
        layout: Option<&Layout>,
        ignores_pointer: bool,
        now: f64,
    ) -> Vec<Touch> {
        let (id, phase, place) = match *event {
            Event::Touch { id, phase, pos, .. } => (Some(id), phase, pos),
            _ if ignores_pointer => return Vec::new(),
            Event::PointerButton { pos, pressed: true, .. } => (None, TouchPhase::Start, pos),
            Event::PointerButton { pos, pressed: false, .. } => (None, TouchPhase::End, pos),
            Event::PointerMoved(pos) => (None, TouchPhase::Move, pos),
            Event::PointerGone => (None, TouchPhase::Cancel, Pos2::ZERO),
            _ => return Vec::new(),
        };
        let arrow = layout.and_then(|layout| layout.arrow_at(place));
        let button = layout.and_then(|layout| layout.button_at(place));
        if phase == TouchPhase::Start && self.down.iter().all(|finger| finger.id != id) {
            let on = button.map(Control::Button).unwrap_or(if arrow.is_some() {
                Control::Pad
            } else {
                Control::Stage(place)
            });
            self.down.push(Finger { id, on, held: None });
        }
        let Some(index) = self.down.iter().position(|finger| finger.id == id) else {
            return Vec::new();
        };
        let finger = &mut self.down[index];
        let is_lifted = matches!(phase, TouchPhase::End | TouchPhase::Cancel);
        let wanted = match finger.on {
            _ if is_lifted => None,
            Control::Pad => arrow,
            Control::Stage(anchor) if anchor.distance(place) >= SWIPE => {
                finger.on = Control::Stage(place);
                Some(direction_of(place - anchor))
            }
            Control::Stage(_) | Control::Button(_) => finger.held,
        };

        let mut touches = Vec::new();
        if wanted != finger.held {
            touches.extend(std::mem::replace(&mut finger.held, wanted).map(Touch::Release));
            touches.extend(wanted.map(Touch::Press));
            self.next_repeat = now + FIRST_REPEAT_SECONDS;
        }
        // A button acts when it is let go, so that the rest of the tap cannot land on what it uncovers.
        if phase == TouchPhase::End && button.map(Control::Button) == Some(finger.on) {
            touches.extend(button.map(Touch::Button));
        }
        if is_lifted {
            self.down.remove(index);
        }
        touches
    }

    /// Returns the arrow of the pad that was pressed last, while it is held.
    pub(super) fn held_arrow(&self) -> Option<Direction> {
        self.down
            .iter()
            .filter(|finger| finger.on == Control::Pad)
            .rev()
            .find_map(|finger| finger.held)
    }

    /// Returns the held arrow whenever it is due to move again, as a held key does.
    pub(super) fn repeat(&mut self, now: f64) -> Option<Direction> {
        let arrow = self.held_arrow().filter(|_| now >= self.next_repeat)?;
        self.next_repeat = now + REPEAT_SECONDS;
        Some(arrow)
    }

    pub(super) fn draw(&self, ui: &Ui, layout: &Layout) {
        let mut mesh = Mesh::default();
        for direction in Direction::ALL {
            let (dx, dy) = direction.offset();
            let along = vec2(dx as f32, dy as f32);
            let key =
                Rect::from_center_size(layout.pad_centre + along * KEY, Vec2::splat(KEY - 2.0));
            let is_held = self
                .down
                .iter()
                .any(|finger| finger.on == Control::Pad && finger.held == Some(direction));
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

#[test]
fn no_button_covers_the_pad_or_leaves_the_screen() {
    let buttons = [Button::Pause, Button::Restart, Button::Back, Button::Sprint]
        .map(|button| (button, "", false));
    for size in [vec2(320.0, 540.0), vec2(360.0, 600.0), vec2(390.0, 700.0), vec2(568.0, 290.0)] {
        let room = Rect::from_min_size(Pos2::ZERO, size);
        let layout = Layout::new(room, &buttons);
        let pad = Rect::from_center_size(layout.pad_centre, Vec2::splat(3.0 * KEY));
        for (.., button) in layout.buttons {
            assert!(room.contains_rect(button) && !pad.intersects(button), "{size}: {button}");
        }
    }
}
