//! The panel at the right, whose sections fold.

use egui::{CollapsingHeader, DragValue, RichText, ScrollArea, Ui};
use so_long_core::game::Mode;

use super::commands::Command;
use super::{Editor, problems};

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) -> Option<Command> {
    let mut asked = Vec::new();
    let mut section = |ui: &mut Ui,
                       name: &str,
                       is_open: bool,
                       body: &mut dyn FnMut(&mut Ui) -> Option<Command>| {
        ui.add_space(4.0);
        let header = CollapsingHeader::new(RichText::new(name).strong()).default_open(is_open);
        asked.push(header.show_unindented(ui, body).body_returned.flatten());
        ui.separator();
    };
    let tallest_list = 0.5 * ui.available_height();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        section(ui, "Problems", true, &mut |ui| problems::show(ui, editor, tallest_list));
        section(ui, "Rules", true, &mut |ui| editor.rules.show(ui, &mut editor.tab.open_map));
        section(ui, "Try it", true, &mut |ui| trial(ui, editor));
        section(ui, "Sprites", false, &mut |ui| editor.art.show(ui));
    });
    asked.into_iter().flatten().last()
}

/// The game that the solver and the play-test take.
fn trial(ui: &mut Ui, editor: &mut Editor) -> Option<Command> {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.selectable_value(&mut editor.trial.mode, None, "auto")
            .on_hover_text("Real time with enemies or the bonus dialect, as `play` does");
        Mode::ALL.iter().for_each(|&mode| {
            drop(ui.selectable_value(&mut editor.trial.mode, Some(mode), mode.name()))
        });
    });
    ui.horizontal(|ui| {
        let label = ui.label("Seed").on_hover_text("Decides where enemies turn");
        ui.add(DragValue::new(&mut editor.trial.seed).speed(0.1)).labelled_by(label.id);
    });
    let buttons = [
        ("Play", Command::PlayTest),
        ("From the cursor", Command::PlayFromCursor),
        ("Watch", Command::Watch),
    ];
    let clicked = |ui: &mut Ui| {
        buttons
            .into_iter()
            .filter(|(name, command)| ui.button(*name).on_hover_text(command.name()).clicked())
            .last()
    };
    ui.horizontal_wrapped(clicked).inner.map(|(_, command)| command)
}
