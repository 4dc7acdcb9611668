//! Moves the map's walls in or out.

use egui::{DragValue, Grid, Key, Ui};

use super::super::Command;
use super::{Answer, CANCEL, Reply, buttons};
use crate::model::{Margins, OpenMap, pieces_cut_off};

const FARTHEST: isize = 100_000;

pub(crate) struct ResizeForm {
    margins: Margins,
    /// Set until the first field has taken the keyboard.
    wants_focus: bool,
    /// The warning about pieces, and the margins that it is for.
    warning: (Margins, String),
}

impl ResizeForm {
    pub(crate) fn new() -> Self {
        Self { margins: Margins::default(), wants_focus: true, warning: Default::default() }
    }

    /// A new width or height moves the right or the bottom wall.
    pub(super) fn show(&mut self, ui: &mut Ui, map: &OpenMap) -> Reply {
        let Self { margins, wants_focus, warning } = self;
        let grid = map.grid();
        ui.heading("Resize the map");
        ui.label("Rows and columns come and go just inside the border, which stays closed.");
        let (width, height) = (grid.width() as isize, grid.height() as isize);
        let mut is_entered = false;
        let mut number = |ui: &mut Ui, name: &str, value: &mut isize| {
            let label = ui.label(name);
            // The focus is asked for before the field is added, so that the field selects its text.
            if ui.is_visible() && std::mem::take(wants_focus) {
                let field = ui.next_auto_id();
                ui.memory_mut(|memory| memory.request_focus(field));
            }
            let field = ui.add(
                DragValue::new(value)
                    .range(-FARTHEST..=FARTHEST)
                    .clamp_existing_to_range(false)
                    .speed(0.1),
            );
            is_entered |= field.labelled_by(label.id).lost_focus()
                && ui.input(|input| input.key_pressed(Key::Enter));
        };
        Grid::new("sides").spacing([12.0, 8.0]).show(ui, |ui| {
            let Margins { left, top, right, bottom } = margins;
            for (name, rest, far) in
                [("Width", width + *left, &mut *right), ("Height", height + *top, &mut *bottom)]
            {
                let mut length = rest + *far;
                number(ui, name, &mut length);
                *far = length - rest;
            }
            for row in [
                [("Add left", left), ("Add top", top)],
                [("Add right", right), ("Add bottom", bottom)],
            ] {
                ui.end_row();
                for (name, margin) in row {
                    number(ui, name, margin);
                }
            }
        });
        if warning.0 != *margins {
            let pieces = pieces_cut_off(grid, *margins, map.options());
            *warning = (
                *margins,
                if pieces.is_empty() { pieces } else { format!("This cuts off {pieces}.") },
            );
        }
        ui.colored_label(ui.visuals().warn_fg_color, &warning.1);
        let answer = buttons(ui, &[("Resize", Answer::Confirm), CANCEL])
            .or(is_entered.then_some(Answer::Confirm));
        match answer {
            Some(Answer::Confirm) => Reply::CloseWith(Command::ResizeBy(*margins)),
            Some(_) => Reply::Close,
            None => Reply::Stay,
        }
    }
}
