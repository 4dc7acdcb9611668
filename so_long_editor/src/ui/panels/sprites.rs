//! The panel for choosing sprites, and the offer of those that lie in the project.

use egui::{Align, Button, Layout, RichText, Ui};
use so_long_core::project::{TextureChoice, TextureKey};
use so_long_core::render::Sprite;
use so_long_core::text::{count, printable};
use so_long_core::{MapOptions, Tile};

use crate::ui::art::{Art, name_of};
use crate::ui::commands::Command;

/// Offers the project's sprites, unless the user has chosen some already.
pub(crate) fn offer(ui: &mut Ui, art: &Art) -> Option<Command> {
    if art.offered.is_empty() || art.has_files() {
        return None;
    }
    let mut asked = None;
    ui.add_space(4.0);
    ui.strong(format!("This project has {}.", count(art.offered.len(), "sprite")));
    for choice in art.offered.iter().filter(|choice| matches!(choice.key, TextureKey::Tile(_))) {
        ui.label(RichText::new(format!("{}: {}", choice.key, described(choice))).small());
    }
    ui.horizontal(|ui| {
        if ui.button("Use them").on_hover_text("Saving the rules then keeps them").clicked() {
            asked = Some(Command::UseOfferedSprites);
        }
        if ui.button("Not now").clicked() {
            asked = Some(Command::DeclineOfferedSprites);
        }
    });
    ui.separator();
    asked
}

pub(crate) fn show(ui: &mut Ui, art: &Art, options: &MapOptions) -> Option<Command> {
    let mut rows = Vec::new();
    for &tile in Tile::ALL {
        rows.push((TextureKey::Tile(tile), Sprite::Tile(tile)));
        let is_variant = |key: &TextureKey| {
            key.tile() == tile && !matches!(key, TextureKey::Tile(_) | TextureKey::Letter(..))
        };
        let used = art.used_files().into_iter().map(|choice| choice.key);
        rows.extend(used.filter(is_variant).map(|key| (key, key.sprite())));
    }
    let dialect = MapOptions::new(options.dialect());
    for (letter, tile) in options.symbols() {
        if dialect.tile(letter).is_none() || tile == Tile::Enemy {
            rows.push((TextureKey::Letter(letter, tile), art.atlas.sprite_of(letter, options)));
        }
    }
    let mut asked = None;
    for (key, sprite) in rows {
        let right_to_left = Layout::right_to_left(Align::Center);
        let shown =
            ui.horizontal(|ui| ui.with_layout(right_to_left, |ui| row(ui, art, key, sprite)).inner);
        asked = shown.inner.or(asked);
    }
    for problem in art.problems() {
        ui.colored_label(ui.visuals().error_fg_color, problem);
    }
    ui.horizontal_wrapped(|ui| {
        if ui
            .button("Find in a folder…")
            .on_hover_text("Match your sprites by their names")
            .clicked()
        {
            asked = Some(Command::PickSpriteFolder);
        }
        if art.searches_a_folder()
            && ui.button("Keep these").on_hover_text("Name them in so_long.toml").clicked()
        {
            asked = Some(Command::KeepSprites);
        }
    });
    asked
}

fn row(ui: &mut Ui, art: &Art, key: TextureKey, sprite: Sprite) -> Option<Command> {
    let mut asked = None;
    let mut name = "built in".to_owned();
    let mut hint = String::new();
    if let Some(choice) = art.choice_for(key) {
        name = described(choice);
        hint = format!("{}\n", printable(&choice.path.to_string_lossy()));
        let remove = ui.add(Button::new("×").frame_when_inactive(false));
        let remove = remove.accessible_name(format!("Remove {}", name_of(&choice.path)));
        if remove.on_hover_text("Stop using this picture").clicked() {
            asked = Some(Command::RemoveSprite(key));
        }
    } else if art.choice_for(TextureKey::Tile(key.tile())).is_some()
        && matches!(sprite, Sprite::Tile(_))
    {
        name = format!("as the {}", key.tile());
    }
    let button = Button::new((art.atlas.image(sprite, 20.0), key.to_string()))
        .shortcut_text(&name)
        .truncate()
        .frame_when_inactive(false)
        .min_size(egui::vec2(ui.available_width(), 0.0));
    let response = ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(button));
    let response = response.inner.accessible_name(format!("Sprite of the {key}: {name}"));
    if response.on_hover_text(hint + "Click to pick another file").clicked() {
        asked = Some(Command::PickSprite(key));
    }
    asked
}

fn described(choice: &TextureChoice) -> String {
    let doubt = if choice.is_guess { " (a guess)" } else { "" };
    format!("{}{doubt}", name_of(&choice.path))
}
