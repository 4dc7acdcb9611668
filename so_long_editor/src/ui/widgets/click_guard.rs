//! Keeps the second half of a double click from landing on whatever the first half has uncovered.

use egui::{Context, Event, Pos2};

/// Two presses make a double click if they are this close in time, and in place.
const DOUBLE_CLICK_SECONDS: f64 = 0.5;
const DOUBLE_CLICK_POINTS: f32 = 6.0;

#[derive(Default)]
pub(crate) struct ClickGuard {
    /// The time and the place of the last press.
    last_press: Option<(f64, Pos2)>,
    /// Since that press, a dialog, a menu or the start screen has gone or changed.
    has_uncovered: bool,
    is_blocking: bool,
}

impl ClickGuard {
    /// Takes note that something else now lies under the pointer.
    pub(crate) fn note_uncovered(&mut self) {
        self.has_uncovered = true;
    }

    /// Reads this frame's presses. Returns whether what the pointer asks for must be ignored.
    pub(crate) fn blocks_pointer(&mut self, context: &Context) -> bool {
        context.input(|input| {
            let mut has_released = false;
            for event in &input.events {
                let &Event::PointerButton { pos, pressed, .. } = event else { continue };
                has_released |= !pressed;
                if pressed {
                    let is_second = self.last_press.is_some_and(|(time, place)| {
                        input.time - time < DOUBLE_CLICK_SECONDS
                            && place.distance(pos) < DOUBLE_CLICK_POINTS
                    });
                    self.has_uncovered &= is_second;
                    self.is_blocking = self.has_uncovered;
                    self.last_press = Some((input.time, pos));
                }
            }
            // A button reports its click on the release, so that frame is blocked too.
            self.is_blocking &= input.pointer.any_down() || has_released;
            self.is_blocking
        })
    }
}
