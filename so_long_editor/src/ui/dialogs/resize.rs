//! Moves the map's walls in or out.

use egui::{DragValue, Grid, Ui};

use super::super::Editor;
use super::buttons;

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
    let now = [editor.session.sheet().width(), editor.session.sheet().height()];
    Grid::new("sides").spacing([12.0, 8.0]).show(ui, |ui| {
        for (axis, [size, near, far]) in
            [["Width", "Add left", "Add right"], ["Height", "Add top", "Add bottom"]]
                .into_iter()
                .enumerate()
        {
            let mut length = now[axis] as isize + sides[axis] + sides[axis + 2];
            if number(ui, size, &mut length, wants_focus) {
                sides[axis + 2] = length - now[axis] as isize - sides[axis];
            }
            number(ui, near, &mut sides[axis], wants_focus);
            number(ui, far, &mut sides[axis + 2], wants_focus);
            ui.end_row();
        }
    });
    let answer = buttons(ui, &["Resize", "Cancel"]);
    if answer == Some(0) {
        match editor.session.resize(*sides) {
            Ok(()) => editor.canvas.camera.fit(),
            Err(why) => editor.dialog = Some(super::Dialog::Failure("Not resized", why)),
        }
    }
    answer.is_some()
}

fn number(ui: &mut Ui, name: &str, value: &mut isize, wants_focus: &mut bool) -> bool {
    let label = ui.label(name);
    let field = ui
        .add(
            DragValue::new(value)
                .range(-FARTHEST..=FARTHEST)
                .clamp_existing_to_range(false)
                .speed(0.1),
        )
        .labelled_by(label.id);
    // The first field is ready to type in when the dialog opens.
    if !ui.is_sizing_pass() && std::mem::take(wants_focus) {
        field.request_focus();
    }
    field.changed()
}
