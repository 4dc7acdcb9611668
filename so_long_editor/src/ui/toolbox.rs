//! The toolbar and the palette.

use egui::{Align, Align2, Button, FontId, Layout, ScrollArea, Ui, vec2};
use so_long_core::render::Sprite;

use super::commands::{Command, TOOLS};
use super::{Editor, icons};
use crate::model::Tool;
use crate::scene::NIGHT;

pub(super) fn toolbar(ui: &mut Ui, editor: &mut Editor) -> Option<Command> {
    let mut asked = None;
    let mut commands = |ui: &mut Ui, editor: &Editor, list: &[(&str, Command)]| {
        for (icon, command) in list.iter().filter(|(_, command)| command.is_offered()) {
            let keys =
                command.shortcut().map(|keys| ui.ctx().format_shortcut(&keys)).unwrap_or_default();
            let button = |ui: &mut Ui| {
                icons::button(ui, icon, command.name(), &keys, editor.is_on(command) == Some(true))
            };
            if ui.add_enabled_ui(editor.is_enabled(command), button).inner.clicked() {
                asked = Some(command.clone());
            }
        }
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.set_min_height(32.0);
        commands(
            ui,
            editor,
            &[
                ("maps", Command::MapList),
                ("save", Command::Save),
                ("undo", Command::Undo),
                ("redo", Command::Redo),
            ],
        );
        ui.separator();
        let tools = &mut editor.tab.open_map.tools;
        for (tool, name, key, hint) in TOOLS {
            if icons::button(
                ui,
                &name.to_lowercase(),
                name,
                &format!("{}: {hint}", key.name()),
                tools.tool == tool,
            )
            .clicked()
            {
                tools.tool = tool;
            }
        }
        commands(ui, editor, &[("stamp", Command::Stamp), ("replace", Command::Replace)]);
        ui.separator();
        let tools = &mut editor.tab.open_map.tools;
        let [across, down] = &mut tools.mirrors;
        for (icon, name, hint, is_on) in [
            (
                "outline",
                "Outline only",
                "Leave a rectangle's inside as it is",
                &mut tools.is_outline,
            ),
            ("mirror_across", "Mirror left-right", "Paint on both sides at once", across),
            ("mirror_down", "Mirror top-bottom", "Paint above and below at once", down),
        ] {
            *is_on ^= icons::button(ui, icon, name, hint, *is_on).clicked();
        }
        ui.separator();
        let views = [
            ("play", Command::PlayTest),
            ("route", Command::Route),
            ("heat", Command::Heat),
            ("beats", Command::Beats),
            ("screen", Command::Screen),
        ];
        commands(ui, editor, &views);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            commands(ui, editor, &[("inspector", Command::Inspector)])
        });
    });
    asked
}

pub(super) fn palette(ui: &mut Ui, editor: &mut Editor) {
    ScrollArea::vertical().show(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(3.0, 3.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        let open_map = &mut editor.tab.open_map;
        for (symbol, tile) in open_map.options().symbols().collect::<Vec<_>>() {
            let name = tile.name()[..1].to_uppercase() + &tile.name()[1..];
            let is_picked =
                open_map.tools.symbol == symbol.into() && open_map.tools.tool != Tool::Stamp;
            let button =
                Button::selectable(is_picked, editor.art.atlas.image(Sprite::Tile(tile), 32.0));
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
                open_map.tools.pick(symbol);
            }
        }
    });
}
