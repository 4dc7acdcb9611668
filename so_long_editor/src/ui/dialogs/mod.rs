//! The dialogs. One is open at a time, and Escape closes it.

mod config;
mod generate;
mod import;
mod name;
#[cfg(target_family = "wasm")]
mod page;
mod path;
mod questions;
mod recover;
mod resize;
mod scope;
mod share;
mod shortcuts;
mod size;
mod sprite;

use std::path::PathBuf;

pub(crate) use config::ConfigForm;
use egui::{Id, Modal, Ui};
pub(crate) use generate::Generation;
pub(crate) use import::TiledImport;
pub(crate) use name::NameField;
#[cfg(target_family = "wasm")]
pub(crate) use page::{Incoming, OnClash, ProjectList};
pub(crate) use path::{PathField, Purpose};
pub(crate) use recover::LostWork;
pub(crate) use resize::ResizeForm;
pub(crate) use share::Share;
pub(crate) use sprite::SpritePicker;

use super::Snapshot;
use super::commands::{Command, Intent, Overwriting, WhichRules};
use crate::model::{MapSize, ScopeQuestion};

pub(crate) enum Dialog {
    Path(PathField),
    UnsavedMap(Intent),
    UnsavedRules(Intent),
    /// Writing to `path` would replace the `existing` files.
    Overwrite {
        path: PathBuf,
        existing: Vec<PathBuf>,
        by: Overwriting,
    },
    Scope {
        question: ScopeQuestion,
        which: WhichRules,
        then: Option<Intent>,
    },
    Config(ConfigForm),
    #[cfg(target_family = "wasm")]
    NameTaken(Incoming),
    #[cfg(target_family = "wasm")]
    Projects(ProjectList),
    /// A heading and a reason.
    Failure(&'static str, String),
    Recover(Vec<LostWork>),
    Resize(ResizeForm),
    Generate(Box<Generation>),
    Import(Box<TiledImport>),
    Share(Box<Share>),
    Sprite(SpritePicker),
    Size(MapSize),
    Shortcuts,
    Name(NameField),
    Delete,
}

/// What a dialog wants after one frame.
pub(crate) enum Reply {
    Stay,
    Close,
    /// The dialog closes, and then the command is carried out.
    CloseWith(Command),
    /// The command is carried out with the dialog still open. It may close the dialog itself.
    StayWith(Command),
}

impl Dialog {
    /// Returns whether it only tells the user something, so that closing it loses no choice.
    pub(crate) fn only_informs(&self) -> bool {
        matches!(self, Self::Failure(..) | Self::Share(_) | Self::Shortcuts)
    }

    pub(crate) fn show(&mut self, editor: Snapshot) -> Reply {
        let context = &editor.view.context;
        let id = Id::unique(("dialog", std::mem::discriminant(self)));
        let frame = egui::Frame::popup(&context.global_style()).inner_margin(16);
        // On the menus' own level, a click on the dialog would raise it above its menus.
        let area = Modal::default_area(id).order(egui::Order::Middle);
        let modal = Modal::new(id).area(area).frame(frame).show(context, |ui| {
            let wanted: f32 =
                if matches!(self, Self::Sprite(_) | Self::Config(_)) { 700.0 } else { 440.0 };
            ui.set_width(wanted.min(context.content_rect().width() - 44.0));
            self.show_contents(ui, editor)
        });
        if modal.should_close() { Reply::Close } else { modal.inner }
    }

    fn show_contents(&mut self, ui: &mut Ui, editor: Snapshot) -> Reply {
        match self {
            Self::Path(field) => field.show(ui),
            Self::UnsavedMap(intent) => questions::unsaved_map(ui, editor.map(), *intent),
            Self::UnsavedRules(intent) => questions::unsaved_rules(ui, editor.project, *intent),
            Self::Overwrite { path, existing, by } => {
                questions::overwrite(ui, editor.map(), path, existing, *by)
            }
            Self::Scope { question, which, then } => scope::show(ui, question, *which, *then),
            Self::Config(form) => form.show(ui),
            #[cfg(target_family = "wasm")]
            Self::NameTaken(incoming) => incoming.show(ui),
            #[cfg(target_family = "wasm")]
            Self::Projects(list) => list.show(ui, editor.project),
            Self::Failure(heading, reason) => questions::failure(ui, heading, reason),
            Self::Recover(works) => recover::show(ui, works),
            Self::Resize(form) => form.show(ui, editor.map()),
            Self::Generate(generation) => generation.show(ui, editor),
            Self::Import(import) => import.show(ui),
            Self::Name(field) => field.show(ui),
            Self::Delete => questions::delete(ui, editor.map()),
            Self::Share(share) => share.show(ui, editor),
            Self::Sprite(picker) => picker.show(ui, &editor.project.environment().files),
            Self::Size(size) => size::show(ui, size),
            Self::Shortcuts => shortcuts::show(ui),
        }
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
    let mut clicked = None;
    ui.horizontal_wrapped(|ui| {
        for &(name, answer) in choices {
            if ui.add(egui::Button::new(name).min_size(egui::vec2(76.0, 26.0))).clicked() {
                clicked = Some(answer);
            }
        }
    });
    clicked
}

/// Shows one button, which closes the dialog.
fn close_button(ui: &mut Ui, name: &str) -> Reply {
    if buttons(ui, &[(name, Answer::Cancel)]).is_some() { Reply::Close } else { Reply::Stay }
}

/// Shows a dialog's heading and text, and tells them to a screen reader.
fn introduce(ui: &mut Ui, heading: &str, text: &str) {
    crate::platform::announce(&format!("{heading}. {text}"));
    ui.heading(heading);
    ui.label(text);
}
