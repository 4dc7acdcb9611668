//! The list of letters: what each is, and how an enemy moves.

use egui::{Button, CollapsingHeader, ComboBox, Label, RichText, TextEdit, Ui};
use so_long_core::project::Change;
use so_long_core::{Definition, Direction, MapOptions, Movement, Tile};

use crate::scene::Atlas;

/// Shows the answers for a character that is no tile yet, or is unknown.
pub(crate) fn ask_what_it_is(ui: &mut Ui, letter: char) -> Option<Change> {
    let mut change = None;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label("This is");
        for (name, answer) in [
            ("an enemy", Change::Letter(letter, Some(Tile::Enemy))),
            ("a hazard", Change::Letter(letter, Some(Tile::Hazard))),
            ("a wall", Change::Letter(letter, Some(Tile::Wall))),
            ("floor", Change::Letter(letter, Some(Tile::Floor))),
        ] {
            if ui.button(name).accessible_name(format!("{letter} is {name}")).clicked() {
                change = Some(answer);
            }
        }
    });
    ui.label("Or say at once how this enemy moves:");
    for &movement in Movement::ALL {
        ui.horizontal_top(|ui| {
            let button = ui.add(Button::new(movement.name()).min_size(egui::vec2(58.0, 0.0)));
            if button.accessible_name(format!("{letter} moves: {movement}")).clicked() {
                let definition = Definition::new(Tile::Enemy).with_moves(movement);
                change = Some(Change::Definition(letter, definition));
            }
            ui.add(Label::new(RichText::new(movement.summary()).size(11.0)).wrap());
        });
    }
    change
}

/// Shows every letter with its settings, and a field to add one.
pub(crate) fn show(ui: &mut Ui, options: &MapOptions, atlas: &Atlas) -> Option<Change> {
    let mut change = None;
    ui.horizontal(|ui| {
        let label = ui.strong("Letters");
        let mut typed = String::new();
        ui.add(
            TextEdit::singleline(&mut typed).hint_text("type one to add it").desired_width(140.0),
        )
        .labelled_by(label.id);
        if let Some(letter) = typed.chars().next()
            && options.tile(letter).is_none()
        {
            change = Some(Change::Definition(letter, Definition::unknown()));
        }
    });
    // In the order of the letters, a row stays where it is when its meaning changes.
    let mut symbols = Vec::from_iter(options.symbols());
    symbols.sort_by_key(|&(letter, _)| (options.dialect().tile(letter).is_none(), letter));
    for (letter, tile) in symbols {
        let is_added = options.dialect().tile(letter).is_none();
        let Some(old) = options.definition(letter) else { continue };
        ui.push_id(letter, |ui| {
            ui.horizontal(|ui| {
                ui.add(atlas.image(atlas.sprite_of(letter, options), 20.0));
                if is_added {
                    change = what_it_is(ui, letter, old.name()).or(change.take());
                } else {
                    ui.label(format!("“{letter}” is {tile}"));
                }
            });
            if tile == Tile::Enemy {
                // Only a movement that is still to be chosen starts unfolded, to keep the list short.
                let movement = if old.declares_movement() {
                    old.moves().name()
                } else {
                    "not chosen, so it roams"
                };
                let header = CollapsingHeader::new(format!("How “{letter}” moves: {movement}"))
                    .id_salt("moves")
                    .default_open(!old.declares_movement());
                let new = header.show(ui, |ui| behaviour(ui, letter, old)).body_returned;
                if let Some(new) = new
                    && new != old
                {
                    change = Some(Change::Definition(letter, new));
                }
            }
        });
    }
    change
}

fn what_it_is(ui: &mut Ui, letter: char, shown: &str) -> Option<Change> {
    let mut answers = Vec::from_iter(
        Tile::ALL.iter().map(|&tile| (tile.name(), Change::Letter(letter, Some(tile)))),
    );
    answers.push((Definition::unknown().name(), Change::Definition(letter, Definition::unknown())));
    answers.push(("no tile", Change::Letter(letter, None)));

    let label = ui.label(format!("“{letter}” is"));
    let mut change = None;
    let list = ComboBox::from_id_salt("tile").selected_text(shown).show_ui(ui, |ui| {
        for (name, answer) in answers {
            if ui.selectable_label(name == shown, name).clicked() && name != shown {
                change = Some(answer);
            }
        }
    });
    list.response.labelled_by(label.id);
    change
}

/// Shows how an enemy behaves, and returns that with the user's changes.
fn behaviour(ui: &mut Ui, letter: char, mut enemy: Definition) -> Definition {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 3.0;
        for &movement in Movement::ALL {
            let is_chosen = enemy.declares_movement() && enemy.moves() == movement;
            let button = ui.selectable_label(is_chosen, movement.name());
            let button = button.accessible_name(format!("{letter} moves: {movement}"));
            if button.on_hover_text(movement.summary()).clicked() {
                enemy = enemy.with_moves(movement);
            }
        }
    });
    ui.add_enabled_ui(enemy.moves() == Movement::Patrol, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.label("First ");
            for first in Direction::ALL {
                let button = ui.selectable_label(enemy.first() == first, first.to_string());
                if button.accessible_name(format!("{letter} goes first: {first}")).clicked() {
                    enemy = enemy.with_first(first);
                }
            }
        });
    });
    ui.horizontal_wrapped(|ui| {
        ui.label("Stopped by").on_hover_text("What it does not step on, besides walls");
        for &tile in Definition::STOPPERS {
            let mut stops = enemy.is_stopped_by(tile);
            ui.checkbox(&mut stops, tile.name())
                .accessible_name(format!("{letter} is stopped by: {tile}"));
            enemy = enemy.with_stopped_by(tile, stops);
        }
    });
    let mut blocks_path = enemy.blocks_path();
    ui.checkbox(&mut blocks_path, "Blocks the path check")
        .accessible_name(format!("{letter} blocks the path check"))
        .on_hover_text("Your game refuses a map whose only way leads over this letter");
    let mut is_exact = enemy.is_exact();
    ui.checkbox(&mut is_exact, "Moves exactly like this")
        .accessible_name(format!("{letter} moves exactly like this"))
        .on_hover_text("If your enemy takes other steps, no level is called impossible");
    enemy.with_blocks_path(blocks_path).with_exact(is_exact)
}
