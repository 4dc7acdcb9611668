//! The toolbar and the palette.

use egui::{Align, Align2, Button, FontId, Layout, ScrollArea, Ui, vec2};

use crate::model::{Gesture, Tool};
use crate::scene::NIGHT;
use crate::ui::commands::{Command, TOOLS};
use crate::ui::widgets::icons;
use crate::ui::{Overlay, Snapshot};
use so_long_core::Tile;
use so_long_core::render::Sprite;

pub(crate) fn toolbar(ui: &mut Ui, editor: Snapshot) -> Vec<Command> {
    let mut asked = Vec::new();
    let tools = &editor.map().tools;
    let layout = Layout::left_to_right(Align::Center).with_main_wrap(editor.view.is_on_phone());
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 32.0), layout, |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.set_min_height(32.0);
        let for_files = [
            ("maps", Command::MapList),
            ("save", Command::Save),
            ("undo", Command::Undo),
            ("redo", Command::Redo),
        ];
        asked.extend(command_buttons(ui, editor, &for_files));
        ui.separator();
        for (tool, name, key, hint) in TOOLS {
            let hint = format!("{}: {hint}", key.name());
            if icons::button(ui, &name.to_lowercase(), name, &hint, tools.tool == tool).clicked() {
                asked.push(Command::Paint(Gesture::PickTool(tool)));
            }
        }
        let more_tools = [("stamp", Command::Stamp), ("replace", Command::Replace)];
        asked.extend(command_buttons(ui, editor, &more_tools));
        ui.separator();
        let hint = "Leave a rectangle's inside as it is";
        if icons::button(ui, "outline", "Outline only", hint, tools.is_outline).clicked() {
            asked.push(Command::Paint(Gesture::ToggleOutline));
        }
        let mirrors = [
            ("mirror_across", "Mirror left-right", "Paint on both sides at once"),
            ("mirror_down", "Mirror top-bottom", "Paint above and below at once"),
        ];
        for (axis, (icon, name, hint)) in mirrors.into_iter().enumerate() {
            if icons::button(ui, icon, name, hint, tools.mirrors[axis]).clicked() {
                asked.push(Command::Paint(Gesture::ToggleMirror(axis)));
            }
        }
        ui.separator();
        let views = [
            ("play", Command::PlayTest),
            ("route", Command::Toggle(Overlay::Route)),
            ("heat", Command::Toggle(Overlay::Heat)),
            ("beats", Command::Toggle(Overlay::Beats)),
            ("screen", Command::Toggle(Overlay::Screen)),
        ];
        asked.extend(command_buttons(ui, editor, &views));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            asked.extend(command_buttons(ui, editor, &[("inspector", Command::Inspector)]));
        });
    });
    asked
}

/// Shows a button for each icon and command, and returns the command that was clicked.
fn command_buttons(ui: &mut Ui, editor: Snapshot, list: &[(&str, Command)]) -> Option<Command> {
    let mut asked = None;
    for (icon, command) in list.iter().filter(|(_, command)| command.is_offered()) {
        let keys =
            command.shortcut().map(|keys| ui.ctx().format_shortcut(&keys)).unwrap_or_default();
        let is_on = editor.is_on(command) == Some(true);
        let button = |ui: &mut Ui| icons::button(ui, icon, command.name(), &keys, is_on);
        // A button in a scope of its own would not go on to the next row.
        let response = if editor.is_enabled(command) {
            button(ui)
        } else {
            ui.add_enabled_ui(false, button).inner
        };
        if response.clicked() {
            asked = Some(command.clone());
        }
    }
    asked
}

pub(crate) fn palette(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    let mut asked = None;
    ScrollArea::vertical().show(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(3.0, 3.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        let open_map = editor.map();
        for (symbol, tile) in open_map.options().symbols() {
            let name = tile.name()[..1].to_uppercase() + &tile.name()[1..];
            let is_picked =
                open_map.tools.symbol == symbol.into() && open_map.tools.tool != Tool::Stamp;
            let atlas = &editor.view.art.atlas;
            let picture = atlas.image(atlas.sprite_of(symbol, open_map.options()), 32.0);
            let button = Button::selectable(is_picked, picture);
            let response = ui.add(button).accessible_name(format!("{name} {symbol}"));
            let badge = Align2::RIGHT_BOTTOM
                .align_size_within_rect(vec2(12.0, 13.0), response.rect.shrink(2.0));
            ui.painter().rect_filled(badge, 2.0, NIGHT.gamma_multiply(0.85));
            ui.painter().text(
                badge.center(),
                Align2::CENTER_CENTER,
                symbol,
                FontId::monospace(11.0),
                egui::Color32::WHITE,
            );
            let shift = if TOOLS.iter().any(|(.., key, _)| key.name().starts_with(symbol)) {
                "Shift+"
            } else {
                ""
            };
            if response
                .on_hover_text(format!(
                    "{name}\n{shift}{symbol}: paint it. The right button erases."
                ))
                .clicked()
            {
                asked = Some(Command::Paint(Gesture::PickSymbol(symbol)));
            }
        }
        for tile in [Tile::Enemy, Tile::Hazard] {
            if open_map.options().symbol(tile).is_none() {
                let picture = editor
                    .view
                    .art
                    .atlas
                    .image(Sprite::Tile(tile), 32.0)
                    .tint(egui::Color32::from_white_alpha(110));
                let response = ui
                    .add(Button::selectable(false, picture))
                    .accessible_name(format!("New {tile}"));
                ui.painter().text(
                    response.rect.right_bottom() - vec2(3.0, 1.0),
                    Align2::RIGHT_BOTTOM,
                    '+',
                    FontId::monospace(14.0),
                    ui.visuals().strong_text_color(),
                );
                if response
                    .on_hover_text(format!("Give the {tile} a letter, and paint it"))
                    .clicked()
                {
                    asked = Some(Command::AddPiece(tile));
                }
            }
        }
    });
    asked
}
