//! The settings that can be changed in the window.

use egui::{ComboBox, Grid, TextEdit, Ui};
use so_long_core::lint::{Level, Rule, Severity};
use so_long_core::{Dialect, LockedExit, MapOptions, Tile};

use super::commands::Command;
use super::look;
use crate::model::{OpenMap, Overrides};

#[derive(Default)]
pub(super) struct RulesPanel {
    /// The letters as typed, while they are refused.
    refused_letters: Option<(Tile, String)>,
    refusal: Option<String>,
}

impl RulesPanel {
    pub(super) fn show(&mut self, ui: &mut Ui, open_map: &mut OpenMap) -> Option<Command> {
        Grid::new("rules").num_columns(2).spacing([4.0, 5.0]).show(ui, |ui| {
            let hint = "mandatory: E is the exit. bonus: X is the exit, and E an enemy.";
            if let Some(dialect) =
                choice(ui, "Dialect", hint, Dialect::ALL, open_map.options().dialect())
            {
                self.refusal =
                    open_map.configure(|chosen| chosen.dialect = Some(dialect.to_string())).err();
            }
            let hint = "Whether the player can cross the exit before it opens";
            if let Some(rule) =
                choice(ui, "Locked exit", hint, LockedExit::ALL, open_map.options().locked_exit())
            {
                self.refusal =
                    open_map.configure(|chosen| chosen.locked_exit = Some(rule.to_string())).err();
            }
            let lists = [
                (Tile::Enemy, "Enemies", "More characters that are enemies, such as XM"),
                (Tile::Hazard, "Hazards", "Characters that stand still and kill, such as T"),
            ];
            for (tile, name, hint) in lists {
                self.letters(ui, open_map, tile, name, hint);
                ui.end_row();
            }
            self.legend(ui, open_map);
        });
        if let Some(refusal) = &self.refusal {
            ui.colored_label(ui.visuals().error_fg_color, refusal);
        }
        let has_enemies = open_map.options().symbol(Tile::Enemy).is_some();
        if has_enemies && open_map.config().settings().level(Rule::EnemyBlocks) == Level::Off {
            let offer =
                ui.button("Turn on ber/enemy-blocks").on_hover_text(Rule::EnemyBlocks.summary());
            if offer.clicked() {
                self.refusal = open_map.configure(|chosen| chosen.warns_of_enemies = true).err();
            }
        }
        let file = open_map.config_file().filter(|_| open_map.has_unsaved_rules())?;
        ui.colored_label(
            look::bad(ui, Severity::Warning),
            "lint does not know these rules yet. They are saved with the map.",
        );
        let buttons = |ui: &mut Ui| {
            let saves = ui.button("Save rules").on_hover_text(file.display().to_string()).clicked();
            if ui.button("Revert").clicked() {
                self.refusal = open_map.configure(|chosen| *chosen = Overrides::default()).err();
            }
            saves.then_some(Command::SaveRules)
        };
        ui.horizontal(buttons).inner
    }

    /// A row for each character of the user's own, and one for adding another.
    fn legend(&mut self, ui: &mut Ui, open_map: &mut OpenMap) {
        let (config, built_in) = (open_map.config(), MapOptions::new(open_map.options().dialect()));
        let is_own = |&(symbol, _): &(char, Tile)| {
            built_in.tile(symbol).is_none()
                && !config.enemies().contains(symbol)
                && !config.hazards().contains(symbol)
        };
        for (symbol, tile) in open_map.options().symbols().filter(is_own).collect::<Vec<_>>() {
            let (label, mut chosen) = (ui.label(format!("“{symbol}” is")), Some(tile));
            let meanings = |ui: &mut Ui| {
                Tile::ALL.iter().for_each(|&tile| {
                    drop(ui.selectable_value(&mut chosen, Some(tile), tile.name()))
                });
                ui.selectable_value(&mut chosen, None, "no tile");
            };
            ComboBox::from_id_salt(symbol)
                .selected_text(tile.name())
                .show_ui(ui, meanings)
                .response
                .labelled_by(label.id);
            if chosen != Some(tile) {
                self.refusal = open_map.declare(symbol, chosen).err();
            }
            ui.end_row();
        }
        let (label, mut typed) =
            (ui.label("Legend").on_hover_text("Give another character a tile"), String::new());
        ui.add(TextEdit::singleline(&mut typed).hint_text("add a character").desired_width(110.0))
            .labelled_by(label.id);
        if let Some(symbol) = typed.chars().next() {
            self.refusal = open_map.declare(symbol, Some(Tile::Wall)).err();
        }
        ui.end_row();
    }

    fn letters(&mut self, ui: &mut Ui, open_map: &mut OpenMap, tile: Tile, name: &str, hint: &str) {
        let (label, config) = (ui.label(name).on_hover_text(hint), open_map.config());
        let mut letters = match &self.refused_letters {
            Some((refused, letters)) if *refused == tile => letters.clone(),
            _ => if tile == Tile::Enemy { config.enemies() } else { config.hazards() }.to_owned(),
        };
        let field = TextEdit::singleline(&mut letters).hint_text("none").desired_width(110.0);
        if ui.add(field).labelled_by(label.id).changed() {
            let choose = open_map.configure(|chosen| {
                *(if tile == Tile::Enemy { &mut chosen.enemies } else { &mut chosen.hazards }) =
                    Some(letters.clone());
            });
            self.refusal = choose.err();
            self.refused_letters = self.refusal.is_some().then_some((tile, letters));
        }
    }
}

fn choice<T: Copy + PartialEq + ToString>(
    ui: &mut Ui,
    name: &str,
    hint: &str,
    values: &[T],
    current: T,
) -> Option<T> {
    ui.label(name).on_hover_text(hint);
    let row = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.spacing_mut().button_padding.x = 4.0;
        values
            .iter()
            .copied()
            .filter(|&value| {
                ui.selectable_label(value == current, value.to_string())
                    .on_hover_text(hint)
                    .clicked()
            })
            .last()
    };
    let chosen = ui.horizontal(row).inner;
    ui.end_row();
    chosen
}
