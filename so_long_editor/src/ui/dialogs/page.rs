//! The dialogs that only a page has: its projects, and the question about names that are taken.

use std::path::{Path, PathBuf};

use egui::{Button, Key, ScrollArea, TextEdit, Ui};
use so_long_core::project::{CONFIG_NAME, TextureKey};
use so_long_core::text::{count, printable};

use super::{Answer, CANCEL, Reply, buttons, close_button, introduce};
use crate::error::Failure;
use crate::model::Project;
use crate::platform::files;
use crate::ui::{Command, PageCommand};

type Files = Vec<(PathBuf, Vec<u8>)>;

/// What was handed to the page, and is not stored yet.
#[derive(Default)]
pub(crate) struct Incoming {
    /// Single files, with their paths in the open project.
    pub(crate) files: Files,
    /// New projects, each with its files by their paths inside it.
    pub(crate) projects: Vec<(PathBuf, Files)>,
    /// Maps of Tiled's.
    pub(crate) imports: Vec<PathBuf>,
    /// The sprite that the picture was picked for.
    pub(crate) sprite: Option<TextureKey>,
    /// The paths at which something else lies already.
    pub(crate) taken: Vec<PathBuf>,
    pub(crate) failures: Vec<Failure>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OnClash {
    KeepBoth,
    Replace,
}

impl Incoming {
    pub(super) fn show(&self, ui: &mut Ui) -> Reply {
        const MOST_NAMED: usize = 8;
        let mut lines = Vec::from_iter(
            self.taken
                .iter()
                .take(MOST_NAMED)
                .map(|path| format!("{} exists already.", printable(&path.to_string_lossy()))),
        );
        if self.taken.len() > MOST_NAMED {
            lines.push(format!("And so do {} more.", self.taken.len() - MOST_NAMED));
        }
        lines.push("If you keep both, the new one gets a number.".to_owned());
        if self.taken.iter().any(|path| path.ends_with(CONFIG_NAME)) {
            lines.push(
                "If you replace the rules, your campaign stays, unless the new file has its own."
                    .to_owned(),
            );
        }
        introduce(ui, "This name is taken", &lines.join("\n"));

        let mut choices = vec![("Keep both", Answer::Confirm), CANCEL];
        // A whole project is only ever deleted by itself.
        if self.projects.is_empty() {
            choices.insert(1, ("Replace", Answer::Discard));
        }
        let enters = ui.input(|input| input.key_pressed(Key::Enter)).then_some(Answer::Confirm);
        match buttons(ui, &choices).or(enters) {
            Some(Answer::Confirm) => {
                Reply::StayWith(Command::Page(PageCommand::TakeFiles(OnClash::KeepBoth)))
            }
            Some(Answer::Discard) => {
                Reply::StayWith(Command::Page(PageCommand::TakeFiles(OnClash::Replace)))
            }
            Some(_) => Reply::Close,
            None => Reply::Stay,
        }
    }
}

pub(crate) struct ProjectList {
    /// Each project's folder, and the number of its files.
    projects: Vec<(PathBuf, usize)>,
    new_name: String,
    /// The project that the user is asked about.
    to_delete: Option<PathBuf>,
}

impl ProjectList {
    pub(crate) fn new() -> Self {
        let projects = files::projects()
            .into_iter()
            .map(|folder| (folder.clone(), files::all_below(&folder).len()))
            .collect();
        Self { projects, new_name: String::new(), to_delete: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, project: &Project) -> Reply {
        if let Some(folder) = &self.to_delete {
            return ask_to_delete(ui, folder);
        }
        introduce(
            ui,
            "Projects",
            "They are kept in this browser. To add one from your disk, drop its folder or a zip on the page.",
        );
        let mut opened = None;
        ScrollArea::vertical()
            .max_height((ui.ctx().content_rect().height() - 300.0).max(60.0))
            .show(ui, |ui| {
                for (folder, files) in &self.projects {
                    let name = printable(&folder.to_string_lossy()).into_owned();
                    ui.horizontal(|ui| {
                        if ui.button("Delete…").accessible_name(format!("Delete {name}")).clicked()
                        {
                            self.to_delete = Some(folder.clone());
                        }
                        let row = Button::selectable(project.folder() == Some(folder), name)
                            .right_text(count(*files, "file"))
                            .truncate();
                        if ui.add_sized([ui.available_width(), 24.0], row).clicked() {
                            opened = Some(folder.clone());
                        }
                    });
                }
            });
        ui.separator();
        ui.horizontal(|ui| {
            let field = ui
                .add(
                    TextEdit::singleline(&mut self.new_name).hint_text("name").desired_width(140.0),
                )
                .accessible_name("Name of a new project");
            let name = self.new_name.trim();
            let is_usable =
                !name.is_empty() && !name.starts_with('.') && !name.contains(['/', '\\']);
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if (ui.add_enabled(is_usable, Button::new("New project")).clicked() || is_entered)
                && is_usable
            {
                opened = Some(name.into());
            }
        });
        let reply = close_button(ui, "Close");
        opened.map_or(reply, |folder| {
            Reply::CloseWith(Command::Page(PageCommand::OpenProject(folder)))
        })
    }
}

fn ask_to_delete(ui: &mut Ui, folder: &Path) -> Reply {
    let text = format!(
        "The maps, rules, campaign and sprites of {} will be gone for good, unless you have downloaded them.",
        printable(&folder.to_string_lossy())
    );
    introduce(ui, "Delete this project?", &text);
    match buttons(ui, &[CANCEL, ("Delete", Answer::Discard)]) {
        Some(Answer::Discard) => {
            Reply::CloseWith(Command::Page(PageCommand::DeleteProject(folder.to_owned())))
        }
        Some(_) => Reply::Close,
        None => Reply::Stay,
    }
}
