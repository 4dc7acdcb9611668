//! Asks for a file. A system's own chooser may be missing without a word, so there is always
//! a field and a list too.

use std::path::{Path, PathBuf};

use egui::{Align, Frame, Key, Layout, ScrollArea, TextEdit, Ui};
use so_long_core::Tile;
use so_long_core::text::printable;

use super::super::Editor;
use super::super::files::Intent;
use super::{Answer, CANCEL, Dialog, buttons};
use crate::job::Job;
use crate::platform::{Choosing, Chosen, IS_BROWSER, files};

const MAX_LISTED: usize = 500;

#[derive(Clone, Debug)]
pub(in crate::ui) enum Purpose {
    Open,
    /// And what to do once it is saved.
    Save(Option<Intent>),
    Export,
    ImportTiled,
    ExportTiled,
    OpenFolder,
    Sprite(Tile),
    SpriteFolder,
}

impl Purpose {
    /// The heading, the button, and the extensions with the default first.
    fn words(&self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Open if IS_BROWSER => {
                ("Open files", "Open", &["ber", "toml", "xpm", "xpm42", "png"])
            }
            Self::Open => ("Open a map", "Open", &["ber"]),
            Self::Save(_) => ("Save the map as", "Save", &["ber"]),
            Self::Export => ("Export a picture", "Export", &["png", "svg"]),
            // A page cannot look beside the map, so its tilesets are picked with it.
            Self::ImportTiled if IS_BROWSER => {
                ("Import from Tiled", "Import", &["tmx", "tsx", "tx"])
            }
            Self::ImportTiled => ("Import from Tiled", "Import", &["tmx"]),
            Self::ExportTiled => ("Export for Tiled", "Export", &["tmx"]),
            Self::OpenFolder => ("Open a folder of maps", "Open this folder", &["ber"]),
            Self::Sprite(_) => ("Pick a sprite", "Use", &["xpm", "xpm42", "png"]),
            Self::SpriteFolder => {
                ("Find sprites in a folder", "Use this folder", &["xpm", "xpm42", "png"])
            }
        }
    }

    pub(in crate::ui) fn is_for_writing(&self) -> bool {
        matches!(self, Self::Save(_) | Self::Export | Self::ExportTiled)
    }

    /// Opens the system's own chooser.
    pub(in crate::ui) fn browse(
        &self,
        context: &egui::Context,
        folder: &Path,
    ) -> Option<Job<Chosen>> {
        let choosing = match self {
            Self::Open | Self::ImportTiled | Self::Sprite(_) => Choosing::File,
            Self::OpenFolder | Self::SpriteFolder => Choosing::Folder,
            Self::Save(_) | Self::Export | Self::ExportTiled => Choosing::NewFile,
        };
        files::choose(context, choosing, folder, self.words().2)
    }

    fn is_for_folder(&self) -> bool {
        matches!(self, Self::OpenFolder | Self::SpriteFolder)
    }
}

pub(in crate::ui) struct PathField {
    purpose: Purpose,
    folder: PathBuf,
    /// Whether each is a file, and its path. Folders come first.
    entries: Vec<(bool, PathBuf)>,
    text: String,
    wants_focus: bool,
    chooser: Option<Job<Chosen>>,
    lacks_chooser: bool,
}

impl PathField {
    pub(in crate::ui) fn new(purpose: Purpose, folder: &Path) -> Self {
        let mut field = Self {
            purpose,
            folder: PathBuf::new(),
            entries: Vec::new(),
            text: String::new(),
            wants_focus: true,
            chooser: None,
            lacks_chooser: false,
        };
        field.enter(folder);
        field
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor) -> bool {
        let (heading, verb, extensions) = self.purpose.words();
        ui.heading(heading);
        let mut chosen = None;
        if !IS_BROWSER {
            ui.weak(printable(&self.folder.to_string_lossy()));
            chosen = Frame::group(ui.style()).show(ui, |ui| self.list(ui)).inner;
        }
        let label = ui.label(if IS_BROWSER { "Name of the download" } else { "Name or path" });
        let field = ui
            .add(
                TextEdit::singleline(&mut self.text)
                    .hint_text(if self.purpose.is_for_folder() {
                        String::new()
                    } else {
                        format!("name.{}", extensions.join(" or name."))
                    })
                    .desired_width(f32::INFINITY),
            )
            .labelled_by(label.id);
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        if self.lacks_chooser {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                "This system has no file chooser. Use the list, or type a path.",
            );
        }
        let answer = if IS_BROWSER {
            buttons(ui, &[(verb, Answer::Confirm), CANCEL])
        } else {
            buttons(ui, &[(verb, Answer::Confirm), ("Browse…", Answer::Browse), CANCEL])
        };
        if answer == Some(Answer::Confirm)
            || field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
        {
            (chosen, self.wants_focus) = (self.typed(), true);
            let folder = chosen.clone().unwrap_or_else(|| self.folder.clone());
            if self.purpose.is_for_folder() && folder.is_dir() {
                self.finish(folder, editor);
                return true;
            }
        } else if answer == Some(Answer::Browse) {
            self.chooser = self.purpose.browse(ui.ctx(), &self.folder);
        }
        let browsed = Job::take_result(&mut self.chooser);
        self.lacks_chooser |= browsed == Some(Err(false));
        match browsed.and_then(Result::ok).or(chosen) {
            Some(folder) if folder.is_dir() => self.enter(&folder),
            Some(_) if self.purpose.is_for_folder() => {}
            Some(path) => {
                self.finish(
                    if path.extension().is_some() || path.exists() {
                        path
                    } else {
                        path.with_extension(extensions[0])
                    },
                    editor,
                );
                return true;
            }
            None => {}
        }
        answer == Some(Answer::Cancel)
    }

    fn list(&self, ui: &mut Ui) -> Option<PathBuf> {
        let up = self.folder.parent().map(|parent| ("../".to_owned(), parent));
        let name = |is_file: bool, path: &Path| {
            format!(
                "{}{}",
                printable(&path.file_name().unwrap_or_default().to_string_lossy()),
                if is_file { "" } else { "/" }
            )
        };
        let rows = up.into_iter().chain(
            self.entries.iter().map(|(is_file, path)| (name(*is_file, path), path.as_path())),
        );
        let column = |ui: &mut Ui| {
            rows.filter(|(name, _)| ui.selectable_label(false, name).clicked())
                .last()
                .map(|(_, path)| path.to_owned())
        };
        let area = ScrollArea::vertical()
            .id_salt(&self.folder)
            .min_scrolled_height(180.0)
            .max_height(180.0)
            .auto_shrink(false);
        area.show(ui, |ui| ui.with_layout(Layout::top_down_justified(Align::LEFT), column).inner)
            .inner
    }

    fn typed(&self) -> Option<PathBuf> {
        let text = Some(self.text.trim()).filter(|text| !text.is_empty())?;
        Some(
            text.strip_prefix("~/")
                .zip(std::env::home_dir())
                .map_or_else(|| self.folder.join(text), |(rest, home)| home.join(rest)),
        )
    }

    fn enter(&mut self, folder: &Path) {
        let (_, _, extensions) = self.purpose.words();
        let is_wanted = |path: &Path| {
            path.extension()
                .is_some_and(|own| extensions.iter().any(|wanted| own.eq_ignore_ascii_case(wanted)))
        };
        self.folder = files::absolute(folder);
        let shown = self
            .folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        self.entries = shown
            .map(|entry| (!entry.path().is_dir(), entry.path()))
            .filter(|(is_file, path)| !is_file || is_wanted(path))
            .collect();
        self.entries.sort();
        self.entries.truncate(MAX_LISTED);
        self.text.clear();
        self.wants_focus = true;
    }

    fn finish(&self, path: PathBuf, editor: &mut Editor) {
        match self.purpose.clone() {
            Purpose::Open | Purpose::OpenFolder | Purpose::ImportTiled => {
                editor.open_existing(&path)
            }
            Purpose::SpriteFolder => editor.art.folder = Some(path),
            Purpose::Sprite(tile) => editor.use_sprite(tile, &path),
            Purpose::Save(then) => editor.save_to(path, false, then),
            Purpose::Export | Purpose::ExportTiled if path.exists() => {
                editor.dialog = Some(Dialog::Overwrite(path, Purpose::Export))
            }
            Purpose::Export | Purpose::ExportTiled => editor.start_export(path),
        }
    }
}
