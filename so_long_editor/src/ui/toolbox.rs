//! The tools and the palette.

use egui::{Align, Button, Layout, RichText, ScrollArea, Ui};
use so_long_core::render::Sprite;

use super::commands::{Command, TOOLS};
use super::{Editor, menus};
use crate::model::Tool;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) -> Option<Command> {
    let column = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        palette(ui, editor);
        tools(ui, editor);
        caption(ui, "Try it");
        [Command::PlayTest, Command::Route, Command::Heat]
            .iter()
            .filter_map(|command| menus::button(ui, editor, command))
            .last()
    };
    ScrollArea::vertical()
        .show(ui, |ui| ui.with_layout(Layout::top_down_justified(Align::LEFT), column).inner)
        .inner
}

pub(super) fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(text).strong());
}

fn palette(ui: &mut Ui, editor: &mut Editor) {
    caption(ui, "Tiles");
    for (symbol, tile) in editor.open_map.options().symbols().collect::<Vec<_>>() {
        let name = tile.name()[..1].to_uppercase() + &tile.name()[1..];
        let button = Button::selectable(
            editor.open_map.tools.symbol == symbol.into(),
            (editor.atlas.image(Sprite::Tile(tile), 32.0), name.as_str()),
        );
        let response = ui
            .add(button.shortcut_text(symbol.to_string()))
            .accessible_name(format!("{name} {symbol}"));
        if response
            .on_hover_text(format!(
                "Paint the {tile}, written as {symbol}. The right button erases."
            ))
            .clicked()
        {
            editor.open_map.tools.pick(symbol);
        }
    }
}

fn tools(ui: &mut Ui, editor: &mut Editor) {
    let tools = &mut editor.open_map.tools;
    caption(ui, "Tools");
    for (tool, name, key, hint) in TOOLS {
        if ui
            .add(Button::selectable(tools.tool == tool, name).shortcut_text(key.name()))
            .accessible_name(name)
            .on_hover_text(hint)
            .clicked()
        {
            tools.tool = tool;
        }
    }
    ui.add_space(4.0);
    ui.add_enabled(
        tools.tool == Tool::Rectangle,
        egui::Checkbox::new(&mut tools.is_outline, "Outline only"),
    )
    .on_hover_text("Leave a rectangle's inside as it is");
    ui.checkbox(&mut tools.mirrors[0], "Mirror left-right")
        .on_hover_text("Paint on both sides at once");
    ui.checkbox(&mut tools.mirrors[1], "Mirror top-bottom")
        .on_hover_text("Paint above and below at once");
}
