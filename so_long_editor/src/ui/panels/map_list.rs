//! The project's maps by folder, each with its thumbnail, its verdict and its par.

use std::path::Path;

use egui::{Label, Rect, RichText, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2};
use so_long_core::text::printable;

use crate::model::{MapListing, MapStatus, Outcome, PlaySettings, Thumbnail};
use crate::platform::files;
use crate::scene::thumbnail_mesh;
use crate::ui::Snapshot;
use crate::ui::commands::{Command, Naming};
use crate::ui::widgets::{icons, look};

pub(super) const AT_RISK: &str = "This browser may clear its storage.";
const PICTURE: egui::Vec2 = vec2(52.0, 34.0);
const LINE: f32 = 17.0;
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
        if ui.button("Campaign").on_hover_text("Put levels in order").clicked() {
            asked = Some(Command::Campaign);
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
    let lines_of =
        |name: &std::ffi::OsStr, room: f32| (name.len() as f32 * CHARACTER / room).ceil().max(1.0);
    let mut y = 0.0;
    let mut folder = project.folder.as_path();
    let mut next_room = |height: f32| {
        y += height;
        let is_seen = y >= seen.min.y && y - height <= seen.max.y;
        is_seen
            .then(|| Rect::from_min_size(origin + vec2(0.0, y - height), vec2(width, height - 1.0)))
    };
    for path in &project.maps {
        let parent = path.parent().unwrap_or(path);
        if parent != folder {
            folder = parent;
            let name = project.name_of(folder) + "/";
            if let Some(room) = next_room(LINE * lines_of(name.as_ref(), width) + 8.0) {
                write(ui, room.with_min_y(room.min.y + 6.0), RichText::new(name).weak());
            }
        }
        let lines = lines_of(path.file_name().unwrap_or_default(), width - PICTURE.x - 12.0);
        if let Some(room) = next_room(LINE * (lines + 1.0) + 9.0)
            && row(ui, editor, project, path, room)
        {
            asked = Some(Command::OpenRecent(path.clone()));
        }
    }
    ui.set_min_height(y);
    asked
}

/// Shows one map's row, and returns whether it was clicked.
fn row(ui: &mut Ui, editor: Snapshot, project: &MapListing, path: &Path, room: Rect) -> bool {
    // An open map shows what is in its tab, saved or not.
    let tab = editor.documents.all().iter().find(|map| map.path() == Some(path));
    let live = tab.filter(|map| map.config_fault().is_none()).and_then(|map| {
        Some((MapStatus::of(&map.verdict()?.report), Thumbnail::of(map.grid(), map.options())))
    });
    let listed = project.summaries.get(path);
    let summary = live
        .as_ref()
        .map(|(status, thumbnail)| (status, thumbnail))
        .or(listed.map(|listed| (&listed.status, &listed.thumbnail)));
    let is_shown = editor.map().path() == Some(path);
    let tries_own_game = editor.play_settings() == PlaySettings::of_level(editor.map().config());
    let outcome = match &editor.tab().analysis.solved.result {
        _ if tab.is_some_and(|map| map.config_fault().is_some()) => None,
        Some(solved) if is_shown && tries_own_game => Some(Outcome::of(&solved.verdict)),
        _ if tab.is_some_and(|map| map.is_modified()) => None,
        _ => listed.and_then(|listed| listed.game.as_ref()?.outcome.get().copied()),
    };

    let response = ui.interact(room, ui.scope_id().with(path), Sense::click());
    if is_shown {
        ui.painter().rect_filled(room, 4.0, ui.visuals().selection.bg_fill.gamma_multiply(0.55));
    } else if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(room, 4.0, ui.visuals().widgets.hovered.bg_fill);
    }
    let picture = Rect::from_min_size(room.min + vec2(4.0, 4.0), PICTURE);
    let theme = editor.view.art.atlas.theme();
    ui.painter()
        .extend(summary.map(|(_, thumbnail)| thumbnail_mesh(thumbnail, picture, theme).into()));
    if files::at_risk().contains(path) {
        ui.painter().circle(
            picture.right_top(),
            4.0,
            ui.visuals().warn_fg_color,
            (1.0, ui.visuals().panel_fill),
        );
    }
    let status = summary
        .map_or(RichText::new("Checking…").weak(), |(status, _)| look::status(ui, *status));
    let name = project.name_of(path);
    response.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, is_shown, format!("{name}: {}", status.text()))
    });

    let words = room.with_min_x(picture.max.x + 6.0).shrink2(vec2(0.0, 4.0));
    let (top, bottom) = words.split_top_bottom_at_y(words.max.y - LINE + 2.0);
    write(
        ui,
        top,
        RichText::new(printable(&path.file_name().unwrap_or_default().to_string_lossy())).strong(),
    );
    ui.new_child(
        UiBuilder::new().max_rect(bottom).layout(egui::Layout::left_to_right(egui::Align::Min)),
    )
    .scope(|ui| {
        ui.add(Label::new(status.size(11.0)).truncate().show_tooltip_when_elided(false));
        if let Some(outcome) = outcome {
            ui.add(
                Label::new(look::outcome(ui, outcome).size(11.0))
                    .truncate()
                    .show_tooltip_when_elided(false),
            );
        }
    });
    response.on_hover_text(name).clicked()
}

fn write(ui: &mut Ui, room: Rect, text: RichText) {
    ui.new_child(UiBuilder::new().max_rect(room)).add(Label::new(text).wrap());
}
