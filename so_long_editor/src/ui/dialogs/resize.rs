//! Moves the map's walls in or out.

use egui::{DragValue, Grid, Key, Ui};

use super::super::Editor;
use super::{Dialog, buttons};

const FARTHEST: isize = 100_000;

/// A new width or height moves the right or the bottom wall.
pub(super) fn show(
    ui: &mut Ui,
    editor: &mut Editor,
    sides: &mut [isize; 4],
    wants_focus: &mut bool,
) -> bool {
    ui.heading("Resize the map");
    ui.label("Rows and columns come and go just inside the border, which stays closed.");
    let now = [editor.desk.sheet().width(), editor.desk.sheet().height()];
    let mut is_entered = false;
    let mut number = |ui: &mut Ui, name: &str, value: &mut isize| {
        let label = ui.label(name);
        // Before the field is added, so that it selects its text.
        if ui.is_visible() && std::mem::take(wants_focus) {
            let field = ui.next_auto_id();
            ui.memory_mut(|memory| memory.request_focus(field));
        }
        let field = ui.add(
            DragValue::new(value)
                .range(-FARTHEST..=FARTHEST)
                .clamp_existing_to_range(false)
                .speed(0.1),
        );
        is_entered |= field.labelled_by(label.id).lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter));
    };
    Grid::new("sides").spacing([12.0, 8.0]).show(ui, |ui| {
        for (axis, name) in ["Width", "Height"].into_iter().enumerate() {
            let rest = now[axis] as isize + sides[axis];
            let mut length = rest + sides[axis + 2];
            number(ui, name, &mut length);
            sides[axis + 2] = length - rest;
        }
        for (side, name) in
            ["Add left", "Add top", "Add right", "Add bottom"].into_iter().enumerate()
        {
            if side % 2 == 0 {
                ui.end_row();
            }
            number(ui, name, &mut sides[side]);
        }
    });
    let answer = buttons(ui, &["Resize", "Cancel"]).or(is_entered.then_some(0));
    if answer == Some(0) {
        match editor.desk.resize(*sides) {
            Ok(()) => editor.canvas.camera.fit(),
            Err(why) => editor.dialog = Some(Dialog::Failure("Not resized", why)),
        }
    }
    answer.is_some()
}
