//! The panel for choosing sprites, and the offer of those that lie in the project.

use egui::{Align, Button, CollapsingHeader, Layout, RichText, Ui};
use so_long_core::project::{Change, TextureChoice, TextureKey};
use so_long_core::render::Sprite;
use so_long_core::text::{count, printable};
use so_long_core::{MapOptions, Tile};

const BLACK: [u8; 3] = [0; 3];

use crate::ui::art::{Art, name_of};
use crate::ui::{Command, Snapshot};

/// Shows what the editor offers to do about the project's art.
pub(super) fn offers(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    let art = &editor.view.art;
    let is_settled = art.is_transparency_declined || editor.map().config().transparent().is_some();
    if is_settled || !art.atlas.theme().has_backdrop(BLACK) {
        return offer_sprites(ui, art);
    }
    let mut asked = None;
    ui.separator();
    ui.strong("Your sprites stand on black squares.");
    ui.horizontal(|ui| {
        if ui.button("Make black transparent").clicked() {
            asked = Some(Command::ChangeRules(Change::Transparent(Some(BLACK))));
        }
        if ui.button("Not now").clicked() {
            asked = Some(Command::DeclineTransparency);
        }
    });
    ui.add_space(4.0);
    asked
}

/// Offers the project's sprites, unless the user has chosen some already.
fn offer_sprites(ui: &mut Ui, art: &Art) -> Option<Command> {
    if art.offered.is_empty() || art.has_files() {
        return None;
    }
    let mut asked = None;
    ui.separator();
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
    ui.add_space(4.0);
    asked
}

pub(super) fn show(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    let art = &editor.view.art;
    let options = editor.map().options();
    let mut asked = None;
    for &tile in Tile::ALL {
        asked = row(ui, art, TextureKey::Tile(tile), Sprite::Tile(tile)).or(asked);
        let variants = TextureKey::all_of(tile).split_off(1);
        let heading = match tile {
            Tile::Wall => "Sides and corners of the border",
            Tile::Exit => "When it is open",
            _ => "Facing each way",
        };
        if !variants.is_empty() {
            let chosen = variants.iter().filter(|&&key| art.choice_for(key).is_some()).count();
            let heading =
                RichText::new(format!("{heading}: {chosen} of {}", variants.len())).small();
            CollapsingHeader::new(heading).id_salt(tile.name()).show(ui, |ui| {
                for key in variants {
                    asked = row(ui, art, key, key.sprite()).or(asked.take());
                }
            });
        }
    }
    let dialect = MapOptions::new(options.dialect());
    for (letter, tile) in options.symbols() {
        if dialect.tile(letter).is_none() || tile == Tile::Enemy {
            asked = row(
                ui,
                art,
                TextureKey::Letter(letter, tile),
                art.atlas.sprite_of(letter, options),
            )
            .or(asked);
        }
    }
    let mut is_transparent = editor.map().config().transparent() == Some(BLACK);
    if ui
        .checkbox(&mut is_transparent, "Black is transparent")
        .on_hover_text("In pieces, and not in floors or walls")
        .changed()
    {
        asked = Some(Command::ChangeRules(Change::Transparent(is_transparent.then_some(BLACK))));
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
    let right_to_left = Layout::right_to_left(Align::Center);
    ui.horizontal(|ui| ui.with_layout(right_to_left, |ui| buttons(ui, art, key, sprite)).inner)
        .inner
}

fn buttons(ui: &mut Ui, art: &Art, key: TextureKey, sprite: Sprite) -> Option<Command> {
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
        && !matches!(sprite, Sprite::Letter(..))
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
