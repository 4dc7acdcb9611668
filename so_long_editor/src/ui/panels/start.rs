//! The start screen.

use std::path::Path;

use egui::{Button, RichText, ScrollArea, Ui, vec2};
use so_long_core::Tile;
use so_long_core::render::Sprite;
use so_long_core::text::printable;

use crate::ui::Snapshot;
use crate::ui::commands::Command;

const WIDTH: f32 = 460.0;

pub(crate) fn show(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    let mut asked = None;
    let column = |ui: &mut Ui| {
        ui.set_width(WIDTH);
        ui.horizontal(|ui| {
            ui.add(editor.view.art.atlas.image(Sprite::Tile(Tile::Player), 64.0));
            ui.vertical(|ui| {
                ui.label(RichText::new("so_long").size(30.0).strong());
                ui.label("Paint a map, and see at once whether it can be won.");
            });
        });
        ui.add_space(14.0);
        ui.horizontal(|ui| {
            for (name, command) in [
                ("New map", Command::New),
                ("Open a folder…", Command::OpenFolder),
                ("Open a map…", Command::Open),
            ] {
                if command.is_offered()
                    && ui
                        .add(Button::new(name).min_size(vec2((WIDTH - 16.0) / 3.0, 34.0)))
                        .clicked()
                {
                    asked = Some(command);
                }
            }
        });
        let projects: Vec<&Path> =
            editor.preferences.projects.iter().map(|session| session.folder.as_path()).collect();
        let maps: Vec<&Path> =
            editor.preferences.recent.iter().map(|path| path.as_path()).take(5).collect();
        for (heading, paths) in [("Recent projects", projects), ("Recent maps", maps)]
            .into_iter()
            .filter(|(_, paths)| !paths.is_empty())
        {
            ui.add_space(14.0);
            ui.strong(heading);
            for path in paths {
                let [name, place] = [path.file_name().map(Path::new), path.parent()]
                    .map(|part| printable(&part.unwrap_or(path).to_string_lossy()).into_owned());
                let button = Button::new(&name)
                    .shortcut_text(place)
                    .truncate()
                    .frame_when_inactive(false)
                    .min_size(vec2(WIDTH, 26.0));
                if ui.add(button).accessible_name(name).clicked() {
                    asked = Some(Command::OpenRecent(path.to_owned()));
                }
            }
        }
    };
    let margin = ((ui.available_size() - vec2(WIDTH, 420.0)) / 2.0).max(egui::Vec2::ZERO);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.add_space(0.7 * margin.y);
        ui.horizontal(|ui| {
            ui.add_space(margin.x);
            ui.vertical(column);
        });
    });
    asked
}
