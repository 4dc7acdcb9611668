//! Asks for the size of a new map.

use egui::{DragValue, Key, Ui};

use super::{Answer, CANCEL, Reply, buttons};
use crate::model::MapSize;
use crate::ui::Command;

pub(super) fn show(ui: &mut Ui, size: &mut MapSize) -> Reply {
    super::introduce(ui, "A new map", "The size includes the walls around it.");
    fields(ui, size);
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
    match buttons(ui, &[("Create", Answer::Confirm), CANCEL]) {
        Some(Answer::Cancel) => Reply::Close,
        answer if answer.is_some() || is_entered => Reply::CloseWith(Command::NewOfSize(*size)),
        _ => Reply::Stay,
    }
}

pub(super) fn fields(ui: &mut Ui, size: &mut MapSize) {
    ui.horizontal(|ui| {
        for (name, value, least) in [
            ("Width", &mut size.width, MapSize::SMALLEST.width),
            ("Height", &mut size.height, MapSize::SMALLEST.height),
        ] {
            let label = ui.label(name);
            ui.add(DragValue::new(value).range(least..=MapSize::LONGEST_SIDE).speed(0.1))
                .labelled_by(label.id);
        }
    });
}
