//! Picks a sprite from a grid of the pictures in a folder.

use std::path::{Path, PathBuf};

use egui::{
    Align2, Color32, ColorImage, FontId, Image, Rect, Role, ScrollArea, Sense, TextEdit,
    TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo, vec2,
};
use so_long_core::project::{Project, TextureKey, natural_order};
use so_long_core::text::printable;

use super::path::{FolderEntry, entries_of};
use super::{Answer, CANCEL, Reply, buttons};
use crate::platform::{Chosen, Job, files};
use crate::scene::atlas::prepared;
use crate::ui::Command;
use crate::ui::art::name_of;

const EXTENSIONS: [&str; 3] = ["xpm", "xpm42", "png"];
const CELL: Vec2 = vec2(92.0, 80.0);
const PICTURE: f32 = 56.0;
/// A frame reads no more pictures than this, so that a large folder opens at once.
const READS_IN_A_FRAME: usize = 4;
const MOST_FOLDERS: usize = 40;

pub(crate) struct SpritePicker {
    key: TextureKey,
    folder: PathBuf,
    subfolders: Vec<PathBuf>,
    pictures: Vec<Candidate>,
    filter: String,
    takes_frames: bool,
    chooser: Option<Job<Chosen>>,
}

struct Candidate {
    path: PathBuf,
    /// `None` until it has been read, and then `Some(None)` if it is broken.
    texture: Option<Option<TextureHandle>>,
}

impl SpritePicker {
    pub(crate) fn new(key: TextureKey, folder: &Path) -> Self {
        let mut picker = Self {
            key,
            folder: PathBuf::new(),
            subfolders: Vec::new(),
            pictures: Vec::new(),
            filter: String::new(),
            takes_frames: true,
            chooser: None,
        };
        picker.enter(folder);
        picker
    }

    pub(super) fn show(&mut self, ui: &mut Ui, project: &Project) -> Reply {
        let heading = match self.key {
            TextureKey::Letter(letter, _) => format!("Pick the sprite of “{letter}”"),
            key => format!("Pick the sprite of the {key}"),
        };
        crate::platform::announce(&heading);
        ui.heading(heading);
        ui.add(
            egui::Label::new(egui::RichText::new(printable(&self.folder.to_string_lossy())).weak())
                .truncate(),
        );
        if let Some(folder) = self.show_folders(ui) {
            self.enter(&folder);
        }
        ui.horizontal(|ui| {
            ui.add(TextEdit::singleline(&mut self.filter).hint_text("Filter by name"))
                .accessible_name("Filter by name");
            if self.key.can_move() {
                ui.checkbox(&mut self.takes_frames, "Animate")
                    .on_hover_text("Also use the pictures that are numbered in a row with it");
            }
        });
        let clicked = self.show_grid(ui, project);
        let answer = buttons(ui, &[("Browse…", Answer::Browse), CANCEL]);
        if answer == Some(Answer::Browse) {
            #[cfg(target_family = "wasm")]
            return Reply::CloseWith(Command::Page(crate::ui::PageCommand::PickSprite(Some(
                self.key,
            ))));
            #[cfg(not(target_family = "wasm"))]
            {
                self.chooser = files::choose(
                    ui.ctx(),
                    crate::platform::Choosing::File,
                    &self.folder,
                    &EXTENSIONS,
                );
            }
        }
        if let Some(file) = clicked.or(Job::take_result(&mut self.chooser).and_then(Result::ok)) {
            let animation =
                project.animation_of(&file).filter(|_| self.takes_frames && self.key.can_move());
            return Reply::CloseWith(Command::UseSprite(self.key, animation.unwrap_or(file)));
        }
        if answer == Some(Answer::Cancel) { Reply::Close } else { Reply::Stay }
    }

    /// Shows a button for the folder above and for each one inside, and returns the one that was clicked.
    fn show_folders(&self, ui: &mut Ui) -> Option<PathBuf> {
        let mut clicked = None;
        ui.horizontal_wrapped(|ui| {
            if let Some(parent) = self.folder.parent()
                && ui.button("../").clicked()
            {
                clicked = Some(parent.to_owned());
            }
            for folder in &self.subfolders {
                if ui.button(name_of(folder) + "/").clicked() {
                    clicked = Some(folder.clone());
                }
            }
        });
        clicked
    }

    /// Shows the pictures that pass the filter, and returns the one that was clicked.
    fn show_grid(&mut self, ui: &mut Ui, project: &Project) -> Option<PathBuf> {
        let filter = self.filter.trim().to_lowercase();
        let mut shown = Vec::from_iter(
            self.pictures
                .iter_mut()
                .filter(|picture| name_of(&picture.path).to_lowercase().contains(&filter)),
        );
        let columns = ((ui.available_width() - 12.0) / CELL.x).max(1.0) as usize;
        let rows = shown.len().div_ceil(columns);
        let height = (ui.ctx().content_rect().height() - 280.0).clamp(CELL.y, 4.5 * CELL.y);
        let mut clicked = None;
        let mut reads_left = READS_IN_A_FRAME;
        let area = ScrollArea::vertical()
            .id_salt(&self.folder)
            .min_scrolled_height(height)
            .max_height(height)
            .auto_shrink(false);
        area.show_rows(ui, CELL.y, rows, |ui, seen_rows| {
            if shown.is_empty() {
                ui.weak("No picture here. Open a folder above.");
            }
            for row in shown.chunks_mut(columns).take(seen_rows.end).skip(seen_rows.start) {
                ui.horizontal(|ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    for picture in row {
                        if picture.texture.is_none() && reads_left > 0 {
                            picture.read(ui, project);
                            reads_left -= 1;
                            ui.ctx().request_repaint();
                        }
                        if picture.show(ui) {
                            clicked = Some(picture.path.clone());
                        }
                    }
                });
            }
        });
        clicked
    }

    fn enter(&mut self, folder: &Path) {
        self.folder = files::absolute(folder);
        self.subfolders.clear();
        self.pictures.clear();
        let mut entries = entries_of(&self.folder);
        entries.sort_by(|a, b| natural_order(&a.path, &b.path));
        for FolderEntry { is_file, path } in entries {
            let extension = path.extension().unwrap_or_default();
            if !is_file && self.subfolders.len() < MOST_FOLDERS {
                self.subfolders.push(path);
            } else if is_file
                && EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
            {
                self.pictures.push(Candidate { path, texture: None });
            }
        }
    }
}

impl Candidate {
    fn read(&mut self, ui: &Ui, project: &Project) {
        self.texture = Some(project.picture(&self.path).ok().map(|picture| {
            let image = prepared(&picture, 2 * PICTURE as u32);
            let image = ColorImage::from_rgba_premultiplied([image.width() as usize; 2], &image);
            ui.ctx().load_texture("candidate", image, TextureOptions::NEAREST)
        }));
    }

    /// Shows the picture above its name, and returns whether it was clicked.
    fn show(&self, ui: &mut Ui) -> bool {
        let name = name_of(&self.path);
        let (cell, response) = ui.allocate_exact_size(CELL, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
        if response.hovered() || response.has_focus() {
            ui.painter().rect_filled(cell, 4.0, ui.visuals().widgets.hovered.bg_fill);
        }
        let room = Rect::from_center_size(
            cell.center_top() + vec2(0.0, 4.0 + PICTURE / 2.0),
            Vec2::splat(PICTURE),
        );
        // On grey, both black and transparent pixels can be told.
        ui.painter().rect_filled(room, 0.0, Color32::from_gray(96));
        let painter = ui.painter().with_clip_rect(cell.shrink(2.0).intersect(ui.clip_rect()));
        let font = FontId::proportional(11.0);
        match &self.texture {
            Some(Some(texture)) => Image::from_texture(texture).paint_at(ui, room),
            Some(None) => drop(painter.text(
                room.center(),
                Align2::CENTER_CENTER,
                "broken",
                font.clone(),
                Color32::WHITE,
            )),
            None => {}
        }
        let text = painter.layout_no_wrap(name.clone(), font, ui.visuals().text_color());
        // The end of a long name tells it from its neighbours.
        let left = (cell.center().x - text.size().x / 2.0).min(cell.right() - 2.0 - text.size().x);
        painter.galley(egui::pos2(left, room.bottom() + 3.0), text, ui.visuals().text_color());
        response.on_hover_text(name).clicked()
    }
}
