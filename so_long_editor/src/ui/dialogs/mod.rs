//! The dialogs. One is open at a time, and Escape closes it.

mod generate;
mod path;
mod resize;
mod shortcuts;

use std::path::PathBuf;

use egui::{Id, Modal, Ui};
use so_long_core::text::printable;

pub(super) use generate::Generation;
pub(super) use path::{PathField, Purpose};

use super::Editor;
use super::files::Intent;
use crate::model::Recovered;

pub(super) enum Dialog {
    Path(PathField),
    Unsaved(Intent),
    Overwrite(PathBuf, Purpose),
    /// A heading, and the reason.
    Failure(&'static str, String),
    Recover(Vec<Recovered>),
    /// How far the left, top, right and bottom wall move out, and whether it has just opened.
    Resize([isize; 4], bool),
    Generate(Box<Generation>),
    Shortcuts,
}

pub(super) fn show(editor: &mut Editor) {
    let Some(mut dialog) = editor.dialog.take() else { return };
    let id = Id::unique(("dialog", std::mem::discriminant(&dialog)));
    let modal = Modal::new(id)
        .frame(egui::Frame::popup(&editor.context.global_style()).inner_margin(16))
        .show(&editor.context.clone(), |ui| {
            ui.set_width(440.0);
            match &mut dialog {
                Dialog::Path(field) => field.show(ui, editor),
                Dialog::Unsaved(intent) => unsaved(ui, editor, intent),
                Dialog::Overwrite(path, purpose) => overwrite(ui, editor, path, purpose),
                Dialog::Failure(heading, reason) => ask(ui, heading, reason, &["OK"]).is_some(),
                Dialog::Recover(works) => recover(ui, editor, works),
                Dialog::Resize(sides, is_new) => resize::show(ui, editor, sides, is_new),
                Dialog::Generate(generation) => generation.show(ui, editor),
                Dialog::Shortcuts => shortcuts::show(ui),
            }
        });
    // An answer may have opened the next dialog.
    if !modal.inner && !modal.should_close() {
        editor.dialog.get_or_insert(dialog);
    } else {
        editor.context.request_repaint();
    }
}

/// Returns the index of the button that was clicked.
fn buttons(ui: &mut Ui, names: &[&str]) -> Option<usize> {
    ui.add_space(8.0);
    let button = |ui: &mut Ui, name: &str| {
        ui.add(egui::Button::new(name).min_size(egui::vec2(76.0, 26.0))).clicked()
    };
    ui.horizontal(|ui| (0..names.len()).filter(|&index| button(ui, names[index])).last()).inner
}

fn ask(ui: &mut Ui, heading: &str, text: &str, answers: &[&str]) -> Option<usize> {
    ui.heading(heading);
    ui.label(text);
    buttons(ui, answers)
}

// Each of the following returns whether its dialog is done.

fn unsaved(ui: &mut Ui, editor: &mut Editor, intent: &Intent) -> bool {
    let answer = ask(
        ui,
        "Save your changes?",
        &format!("{} has changes that are not saved.", editor.desk.name()),
        &["Save", "Discard", "Cancel"],
    );
    match answer {
        Some(0) => editor.save(Some(intent.clone())),
        Some(1) => editor.proceed(intent.clone()),
        _ => {}
    }
    answer.is_some()
}

fn overwrite(ui: &mut Ui, editor: &mut Editor, path: &std::path::Path, purpose: &Purpose) -> bool {
    let state = if editor.desk.path() == Some(path) {
        "has been changed by another program"
    } else {
        "exists already"
    };
    let answer = ask(
        ui,
        "Overwrite the file?",
        &format!("{} {state}.", printable(&path.to_string_lossy())),
        &["Overwrite", "Cancel"],
    );
    match (answer, purpose) {
        (Some(0), Purpose::Save(then)) => editor.save_to(path.to_owned(), true, then.clone()),
        (Some(0), _) => editor.start_export(path.to_owned()),
        _ => {}
    }
    answer.is_some()
}

/// Whatever is neither restored nor discarded is offered again at the next start.
fn recover(ui: &mut Ui, editor: &mut Editor, works: &mut Vec<Recovered>) -> bool {
    ui.heading("Restore unsaved work?");
    ui.label("An editor ended before this was saved.");
    for index in 0..works.len() {
        let (work, lines) = (&works[index], works[index].document.lines().count());
        ui.separator();
        ui.strong(format!(
            "{}, {lines} rows",
            work.path().map_or("An untitled map".into(), |path| printable(&path.to_string_lossy())
                .into_owned())
        ));
        match buttons(ui, &["Restore", "Discard"]) {
            Some(0) => {
                editor.restore(works.remove(index));
                return true;
            }
            Some(_) => {
                works.remove(index).discard();
                return works.is_empty();
            }
            None => {}
        }
    }
    ui.separator();
    buttons(ui, &["Decide later"]).is_some()
}
