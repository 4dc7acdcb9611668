//! The settings that can be changed in the window.

use egui::{Grid, TextEdit, Ui};
use so_long_core::{Dialect, LockedExit, Tile};

use super::toolbox::caption;
use crate::model::OpenMap;

#[derive(Default)]
pub(super) struct RulesPanel {
    /// The letters as typed, while they are refused.
    refused_letters: Option<(Tile, String)>,
    refusal: Option<String>,
}

impl RulesPanel {
    pub(super) fn show(&mut self, ui: &mut Ui, open_map: &mut OpenMap) {
        caption(ui, "Rules");
        Grid::new("rules").num_columns(2).show(ui, |ui| {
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
                (Tile::Enemy, "Enemy letters", "More characters that are enemies, such as XM"),
                (Tile::Hazard, "Hazard letters", "Characters that stand still and kill, such as T"),
            ];
            for (tile, name, hint) in lists {
                self.letters(ui, open_map, tile, name, hint);
                ui.end_row();
            }
        });
        if let Some(refusal) = &self.refusal {
            ui.colored_label(ui.visuals().error_fg_color, refusal);
        }
        ui.add_space(6.0);
    }

    fn letters(&mut self, ui: &mut Ui, open_map: &mut OpenMap, tile: Tile, name: &str, hint: &str) {
        let (label, config) = (ui.label(name).on_hover_text(hint), open_map.config());
        let mut letters = match &self.refused_letters {
            Some((refused, letters)) if *refused == tile => letters.clone(),
            _ => if tile == Tile::Enemy { config.enemies() } else { config.hazards() }.to_owned(),
        };
        let field = TextEdit::singleline(&mut letters).hint_text("none").desired_width(120.0);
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
