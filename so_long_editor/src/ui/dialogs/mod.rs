//! The dialogs. One is open at a time, and Escape closes it.

mod generate;
mod name;
mod path;
mod resize;
mod share;
mod shortcuts;

use std::path::PathBuf;

use egui::{Id, Modal, Ui};
use so_long_core::text::{count, printable};

pub(super) use generate::Generation;
pub(super) use name::NameField;
pub(super) use path::{PathField, Purpose};
pub(super) use resize::ResizeForm;
pub(super) use share::Share;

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
    Resize(ResizeForm),
    Generate(Box<Generation>),
    Share(Share),
    Shortcuts,
    Name(NameField),
    Delete,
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
                Dialog::Unsaved(intent) => unsaved(ui, editor, *intent),
                Dialog::Overwrite(path, purpose) => overwrite(ui, editor, path, purpose),
                Dialog::Failure(heading, reason) => {
                    ask(ui, heading, reason, &[("OK", Answer::Confirm)]).is_some()
                }
                Dialog::Recover(works) => recover(ui, editor, works),
                Dialog::Resize(form) => form.show(ui, editor),
                Dialog::Generate(generation) => generation.show(ui, editor),
                Dialog::Name(field) => field.show(ui, editor),
                Dialog::Delete => delete(ui, editor),
                Dialog::Share(share) => share.show(ui),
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

/// What a dialog's button does, whatever its label says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Answer {
    Confirm,
    Discard,
    Browse,
    NextSeed,
    Cancel,
}

const CANCEL: (&str, Answer) = ("Cancel", Answer::Cancel);

/// Shows a row of buttons, and returns the answer of the one that was clicked.
fn buttons(ui: &mut Ui, choices: &[(&str, Answer)]) -> Option<Answer> {
    ui.add_space(8.0);
    let button = |ui: &mut Ui, name: &str| {
        ui.add(egui::Button::new(name).min_size(egui::vec2(76.0, 26.0))).clicked()
    };
    let clicked = ui.horizontal(|ui| choices.iter().filter(|(name, _)| button(ui, name)).last());
    clicked.inner.map(|&(_, answer)| answer)
}

fn ask(ui: &mut Ui, heading: &str, text: &str, choices: &[(&str, Answer)]) -> Option<Answer> {
    crate::platform::announce(&format!("{heading}. {text}"));
    ui.heading(heading);
    ui.label(text);
    buttons(ui, choices)
}

// Each of the following returns whether its dialog is done.

fn unsaved(ui: &mut Ui, editor: &mut Editor, intent: Intent) -> bool {
    let answer = ask(
        ui,
        "Save your changes?",
        &format!("{} has changes that are not saved.", editor.tab.open_map.name()),
        &[("Save", Answer::Confirm), ("Discard", Answer::Discard), CANCEL],
    );
    match answer {
        Some(Answer::Confirm) => editor.save(Some(intent)),
        Some(Answer::Discard) => editor.discard(intent),
        _ => {}
    }
    answer.is_some()
}

fn delete(ui: &mut Ui, editor: &mut Editor) -> bool {
    let text = format!(
        "The file {} will be gone for good. Undo cannot bring it back.",
        editor.tab.open_map.name()
    );
    let answer = ask(ui, "Delete this map?", &text, &[("Delete", Answer::Confirm), CANCEL]);
    if answer == Some(Answer::Confirm) {
        editor.dialog = editor.delete_map().err().map(|why| Dialog::Failure("Not deleted", why));
    }
    answer.is_some()
}

fn overwrite(ui: &mut Ui, editor: &mut Editor, path: &std::path::Path, purpose: &Purpose) -> bool {
    let state = if editor.tab.open_map.path() == Some(path) {
        "has been changed by another program"
    } else {
        "exists already"
    };
    let answer = ask(
        ui,
        "Overwrite the file?",
        &format!("{} {state}.", printable(&path.to_string_lossy())),
        &[("Overwrite", Answer::Confirm), CANCEL],
    );
    match (answer, purpose) {
        (Some(Answer::Confirm), Purpose::Save(then)) => {
            editor.save_to(path.to_owned(), true, *then)
        }
        (Some(Answer::Confirm), _) => editor.start_export(path.to_owned()),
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
            "{}, {}",
            work.path().map_or("An untitled map".into(), |path| printable(&path.to_string_lossy())
                .into_owned()),
            count(lines, "row")
        ));
        match buttons(ui, &[("Restore", Answer::Confirm), ("Discard", Answer::Discard)]) {
            Some(Answer::Confirm) => {
                editor.restore(works.remove(index));
                return works.is_empty();
            }
            Some(_) => {
                works.remove(index).discard();
                return works.is_empty();
            }
            None => {}
        }
    }
    ui.separator();
    buttons(ui, &[("Decide later", Answer::Cancel)]).is_some()
}
