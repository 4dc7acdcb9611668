//! The project's maps: the campaign in its order, and then the others by folder.

mod campaign;
mod row;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use egui::{Align, Label, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2};
use row::Row;
use so_long_core::text::printable;

use crate::model::MapListing;
#[cfg(target_family = "wasm")]
use crate::platform::files;
use crate::ui::Snapshot;
use crate::ui::commands::{Command, Naming};
use crate::ui::widgets::icons;

pub(super) const AT_RISK: &str = "This browser may clear its storage.";
const PICTURE: egui::Vec2 = vec2(52.0, 34.0);
const LINE: f32 = 17.0;
/// The room for the button beside a folder's name.
const BUTTON: f32 = 80.0;
/// Few names are wider than this for each of their characters. It tells how many lines one needs,
/// without laying out thousands that are not seen.
const CHARACTER: f32 = 7.6;

pub(crate) fn show(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    let project = editor.project.listing()?;
    let mut asked = None;
    ui.add_space(4.0);
    let name =
        printable(&project.folder.file_name().unwrap_or_default().to_string_lossy()).into_owned();
    ui.add(Label::new(RichText::new(name).strong()).truncate());
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (icon, command) in [
            ("add", Command::Name(Naming::Add)),
            ("duplicate", Command::Name(Naming::Duplicate)),
            ("rename", Command::Name(Naming::Rename)),
            ("delete", Command::DeleteMap),
        ] {
            let button = |ui: &mut Ui| icons::button(ui, icon, command.name(), "", false);
            if ui.add_enabled_ui(editor.is_enabled(&command), button).inner.clicked() {
                asked = Some(command);
            }
        }
    });
    #[cfg(target_family = "wasm")]
    {
        asked = download_reminder(ui, &project.folder).or(asked);
    }
    if let Some(gap) = project.gap {
        ui.weak(gap);
    } else if project.maps.is_empty() {
        ui.weak("No maps yet. Add the first with the plus.");
    }
    if !project.campaign.levels.is_empty() {
        asked = campaign::show(ui, editor, project).or(asked);
    }
    let list = |ui: &mut Ui, seen| show_rows(ui, editor, project, seen);
    ScrollArea::vertical().auto_shrink(false).show_viewport(ui, list).inner.or(asked)
}

#[cfg(target_family = "wasm")]
fn download_reminder(ui: &mut Ui, folder: &Path) -> Option<Command> {
    let at_risk = files::at_risk().iter().filter(|path| path.starts_with(folder)).count();
    if at_risk > 0 {
        let words =
            format!("{AT_RISK} Not downloaded: {}.", so_long_core::text::count(at_risk, "file"));
        ui.label(RichText::new(words).color(ui.visuals().warn_fg_color).size(11.0));
    }
    let command = Command::Page(crate::ui::PageCommand::DownloadProject);
    ui.button(command.name()).clicked().then_some(command)
}

/// Shows the rows that are in `seen`, and takes the room of all.
fn show_rows(ui: &mut Ui, editor: Snapshot, project: &MapListing, seen: Rect) -> Option<Command> {
    let origin = ui.max_rect().min;
    let width = ui.available_width();
    let mut asked = None;
    let lines_of = |length: usize, room: f32| (length as f32 * CHARACTER / room).ceil().max(1.0);
    let height_of = |row: &Row| {
        LINE * (lines_of(row.title().chars().count(), width - PICTURE.x - 12.0) + 1.0) + 9.0
    };
    let mut y = 0.0;
    let mut next_room = |height: f32| {
        y += height;
        let is_seen = y >= seen.min.y && y - height <= seen.max.y;
        is_seen
            .then(|| Rect::from_min_size(origin + vec2(0.0, y - height), vec2(width, height - 1.0)))
    };
    let levels = Vec::from_iter(project.campaign.levels.iter().map(|level| project.file_of(level)));
    for (index, path) in levels.iter().enumerate() {
        let row = Row { listing: project, path, level: Some(index) };
        if let Some(room) = next_room(height_of(&row)) {
            asked = row.show(ui, editor, room).or(asked);
        }
    }
    let levels: HashSet<&PathBuf> = levels.iter().collect();
    let others = Vec::from_iter(project.maps.iter().filter(|path| !levels.contains(path)));
    for maps in others.chunk_by(|a, b| a.parent() == b.parent()) {
        let name = project.name_of(maps[0].parent().unwrap_or(Path::new(""))) + "/";
        if let Some(room) = next_room(LINE * lines_of(name.len(), width - BUTTON) + 10.0)
            && folder_row(ui, room.with_min_y(room.min.y + 6.0), &name)
        {
            asked = Some(Command::WriteCampaign(
                project.campaign_with(maps.iter().map(|path| path.as_path())),
            ));
        }
        for path in maps {
            let row = Row { listing: project, path, level: None };
            if let Some(room) = next_room(height_of(&row)) {
                asked = row.show(ui, editor, room).or(asked);
            }
        }
    }
    ui.set_min_height(y);
    asked
}

/// Shows a folder's name, and returns whether its maps are to join the campaign.
fn folder_row(ui: &mut Ui, room: Rect, name: &str) -> bool {
    let (left, right) = room.split_left_right_at_x(room.max.x - BUTTON);
    write(ui, left, RichText::new(name).weak());
    let mut ui = ui.new_child(
        UiBuilder::new().id_salt(name).max_rect(right).layout(Layout::right_to_left(Align::Min)),
    );
    let button = ui.small_button(RichText::new("+ campaign").size(11.0));
    button
        .accessible_name(format!("Add {name} to the campaign"))
        .on_hover_text("Add these maps to the campaign")
        .clicked()
}

fn write(ui: &mut Ui, room: Rect, text: RichText) {
    ui.new_child(UiBuilder::new().max_rect(room)).add(Label::new(text).wrap());
}
