//! Asks for a file. A system's own chooser may be missing without a word, so there is always
//! a field and a list too.

use std::path::{Path, PathBuf};

use egui::{Align, Frame, Key, Layout, ScrollArea, TextEdit, Ui};
use so_long_core::text::printable;

use super::super::{Command, Intent};
use super::{Answer, CANCEL, Reply, buttons};
use crate::platform::{ABILITIES, Chosen, Job, files};

const MAX_LISTED: usize = 500;

/// What a path is asked for.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    target_family = "wasm",
    allow(dead_code, reason = "a page opens files through the browser")
)]
pub(crate) enum Purpose {
    Open,
    /// The map is saved, and then the editor goes on with the intent.
    Save(Option<Intent>),
    Export,
    ImportTiled,
    ExportTiled,
    OpenFolder,
    SpriteFolder,
    /// The user's own compiled game.
    Program,
}

impl Purpose {
    /// Returns the heading, the button, and the extensions with the default first.
    fn words(&self) -> (&'static str, &'static str, &'static [&'static str]) {
        match self {
            Self::Open => ("Open a map", "Open", &["ber"]),
            Self::Save(_) => ("Save the map as", "Save", &["ber"]),
            Self::Export => ("Export a picture", "Export", &["png", "svg"]),
            Self::ImportTiled => ("Import from Tiled", "Import", &["tmx", "tmj", "json"]),
            Self::ExportTiled => ("Export for Tiled", "Export", &["tmx"]),
            Self::OpenFolder => ("Open a folder of maps", "Open this folder", &["ber"]),
            Self::Program => ("Choose your compiled game", "Run", &[]),
            Self::SpriteFolder => {
                ("Find sprites in a folder", "Use this folder", &["xpm", "xpm42", "png"])
            }
        }
    }

    /// On a page, an export goes to the browser's downloads, and has only a name.
    fn is_download(&self) -> bool {
        !ABILITIES.has_disk && matches!(self, Self::Export | Self::ExportTiled)
    }

    fn is_for_writing(&self) -> bool {
        matches!(self, Self::Save(_) | Self::Export | Self::ExportTiled)
    }

    /// Opens the system's own chooser.
    #[cfg(not(target_family = "wasm"))]
    fn browse(&self, context: &egui::Context, folder: &Path) -> Option<Job<Chosen>> {
        use crate::platform::Choosing;

        let choosing = match self {
            Self::Open | Self::ImportTiled | Self::Program => Choosing::File,
            Self::OpenFolder | Self::SpriteFolder => Choosing::Folder,
            Self::Save(_) | Self::Export | Self::ExportTiled => Choosing::NewFile,
        };
        files::choose(context, choosing, folder, self.words().2)
    }

    fn is_for_folder(&self) -> bool {
        matches!(self, Self::OpenFolder | Self::SpriteFolder)
    }
}

pub(crate) struct PathField {
    purpose: Purpose,
    folder: PathBuf,
    /// Folders come first.
    entries: Vec<FolderEntry>,
    text: String,
    wants_focus: bool,
    chooser: Option<Job<Chosen>>,
    lacks_chooser: bool,
}

impl PathField {
    /// A field for a file that is to be written starts with the name of the shown map.
    pub(crate) fn new(purpose: Purpose, folder: &Path, map_name: &str) -> Self {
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
        if field.purpose.is_for_writing() {
            let name = Path::new(map_name).with_extension(field.purpose.words().2[0]);
            field.text = name.to_string_lossy().into_owned();
        }
        field
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Reply {
        let (heading, verb, extensions) = self.purpose.words();
        crate::platform::announce(heading);
        ui.heading(heading);
        let mut chosen = None;
        let is_download = self.purpose.is_download();
        if !is_download {
            ui.weak(printable(&self.folder.to_string_lossy()));
            chosen = Frame::group(ui.style()).show(ui, |ui| self.list(ui)).inner;
        }
        let label = ui.label(if is_download { "Name of the download" } else { "Name or path" });
        let field = ui
            .add(
                TextEdit::singleline(&mut self.text)
                    .hint_text(if self.purpose.is_for_folder() || extensions.is_empty() {
                        String::new()
                    } else {
                        format!("name.{}", extensions.join(" or name."))
                    })
                    .desired_width(f32::INFINITY),
            )
            .labelled_by(label.id);
        if ui.is_visible() && std::mem::take(&mut self.wants_focus) {
            field.request_focus();
            // The name is selected, so that typing replaces it.
            if let Some(mut state) = TextEdit::load_state(ui.ctx(), field.id) {
                let end = egui::text::CCursor::new(self.text.chars().count());
                state.cursor.set_char_range(Some(egui::text::CCursorRange::two(
                    egui::text::CCursor::new(0),
                    end,
                )));
                state.store(ui.ctx(), field.id);
            }
        }
        if self.lacks_chooser {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                "This system has no file chooser. Use the list, or type a path.",
            );
        }
        let answer = if !ABILITIES.has_disk && self.purpose.is_for_writing() {
            buttons(ui, &[(verb, Answer::Confirm), CANCEL])
        } else {
            buttons(ui, &[(verb, Answer::Confirm), ("Browse…", Answer::Browse), CANCEL])
        };
        if answer == Some(Answer::Confirm)
            || field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
        {
            chosen = self.typed();
            self.wants_focus = true;
            let folder = chosen.clone().unwrap_or_else(|| self.folder.clone());
            if self.purpose.is_for_folder() && files::is_folder(&folder) {
                return Reply::CloseWith(Command::UsePath(self.purpose.clone(), folder));
            }
        } else if answer == Some(Answer::Browse) {
            #[cfg(target_family = "wasm")]
            return Reply::CloseWith(Command::Page(crate::ui::PageCommand::PickSprite(None)));
            #[cfg(not(target_family = "wasm"))]
            {
                self.chooser = self.purpose.browse(ui.ctx(), &self.folder);
            }
        }
        let browsed = Job::take_result(&mut self.chooser);
        self.lacks_chooser |= browsed == Some(Err(false));
        match browsed.and_then(Result::ok).or(chosen) {
            Some(folder) if files::is_folder(&folder) => self.enter(&folder),
            Some(_) if self.purpose.is_for_folder() => {}
            Some(mut path) => {
                // On a disk, the user may mean any extension. On a page, `level.2` has none.
                let has_extension = path.extension().is_some_and(|own| {
                    ABILITIES.has_disk
                        || extensions.iter().any(|known| own.eq_ignore_ascii_case(known))
                });
                if let Some(usual) = extensions.first()
                    && !has_extension
                    && !files::storage().exists(&path)
                {
                    path.add_extension(usual);
                }
                return Reply::CloseWith(Command::UsePath(self.purpose.clone(), path));
            }
            None => {}
        }
        if answer == Some(Answer::Cancel) { Reply::Close } else { Reply::Stay }
    }

    /// Shows the folder's entries, and returns the one that was clicked.
    fn list(&self, ui: &mut Ui) -> Option<PathBuf> {
        let mut clicked = None;
        let column = |ui: &mut Ui| {
            if let Some(parent) = self.folder.parent()
                && !parent.as_os_str().is_empty()
                && ui.selectable_label(false, "../").clicked()
            {
                clicked = Some(parent.to_owned());
            }
            for FolderEntry { is_file, path } in &self.entries {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let slash = if *is_file { "" } else { "/" };
                if ui.selectable_label(false, format!("{}{slash}", printable(&name))).clicked() {
                    clicked = Some(path.clone());
                }
            }
        };
        let area = ScrollArea::vertical()
            .id_salt(&self.folder)
            .min_scrolled_height(180.0)
            .max_height(180.0)
            .auto_shrink(false);
        area.show(ui, |ui| ui.with_layout(Layout::top_down_justified(Align::LEFT), column));
        clicked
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
        let is_wanted = |path: &Path| match path.extension() {
            Some(extension) if extensions.is_empty() => extension == "exe" || extension == "out",
            Some(extension) => {
                extensions.iter().any(|wanted| extension.eq_ignore_ascii_case(wanted))
            }
            None => extensions.is_empty(),
        };
        self.folder = files::absolute(folder);
        self.entries = entries_of(&self.folder);
        self.entries.retain(|entry| !entry.is_file || is_wanted(&entry.path));
        self.entries.sort();
        self.entries.truncate(MAX_LISTED);
        self.text.clear();
        self.wants_focus = true;
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FolderEntry {
    pub(super) is_file: bool,
    pub(super) path: PathBuf,
}

/// Returns the entries of a folder that are not hidden.  
pub(super) fn entries_of(folder: &Path) -> Vec<FolderEntry> {
    let mut entries = Vec::new();
    for (name, _) in files::storage().entries(folder).unwrap_or_default() {
        if !name.as_encoded_bytes().starts_with(b".") {
            let path = folder.join(name);
            entries.push(FolderEntry { is_file: !files::is_folder(&path), path });
        }
    }
    entries
}
