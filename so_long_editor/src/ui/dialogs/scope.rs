//! Asks which maps a change to the rules is for, and says what each answer does to the others.

use egui::{Button, Ui, vec2};
use so_long_core::lint::Severity;
use so_long_core::project::Scope;

use super::super::commands::{Command, Intent, WhichRules};
use super::{Reply, close_button, introduce};
use crate::error::Failure;
use crate::model::{ScopeChoice, ScopeQuestion};
use crate::ui::widgets::look;

/// A longer list of maps ends with the number of the rest.
const MOST_NAMED: usize = 6;

pub(super) fn show(
    ui: &mut Ui,
    question: &ScopeQuestion,
    which: WhichRules,
    then: Option<Intent>,
) -> Reply {
    introduce(ui, "Which maps are these rules for?", &question.changes.join("\n"));
    if question.is_incomplete {
        let text = "The folder of so_long.toml is very large, so not all of its maps were checked.";
        ui.colored_label(look::bad(ui, Severity::Warning), text);
    }
    let mut chosen = None;
    for (scope, choice) in &question.scopes {
        let name = match scope {
            Scope::Project => "The whole project",
            Scope::Folder => "This folder",
            _ => "This map",
        };
        ui.separator();
        ui.horizontal_top(|ui| {
            if ui
                .add_enabled(choice.is_ok(), Button::new(name).min_size(vec2(130.0, 26.0)))
                .clicked()
            {
                chosen = choice.clone().ok();
            }
            ui.vertical(|ui| show_effects(ui, choice));
        });
    }
    ui.separator();
    let reply = close_button(ui, "Cancel");
    let Some(choice) = chosen else { return reply };
    Reply::CloseWith(Command::SaveRulesInScope {
        place: question.place.clone(),
        choice,
        which,
        then,
    })
}

fn show_effects(ui: &mut Ui, choice: &Result<ScopeChoice, Failure>) {
    let choice = match choice {
        Ok(choice) => choice,
        Err(reason) => {
            ui.colored_label(look::bad(ui, Severity::Error), format!("Not possible: {reason}."));
            return;
        }
    };
    if choice.changes_no_verdict() {
        ui.label("No other map changes its verdict.");
    }
    if !choice.would_fail.is_empty() {
        let text = format!("Would fail: {}", listed(&choice.would_fail));
        ui.colored_label(look::bad(ui, Severity::Error), text);
    }
    if !choice.would_be_lost.is_empty() {
        ui.colored_label(
            look::bad(ui, Severity::Error),
            format!("Could no longer be won: {}", listed(&choice.would_be_lost)),
        );
    }
    if choice.untried > 0 {
        ui.label(format!("{} more maps with enemies were not solved.", choice.untried));
    }
    if !choice.would_pass.is_empty() {
        ui.colored_label(look::good(ui), format!("Would pass: {}", listed(&choice.would_pass)));
    }
}

fn listed(names: &[String]) -> String {
    if names.len() <= MOST_NAMED {
        return names.join(", ");
    }
    format!("{} and {} more", names[..MOST_NAMED].join(", "), names.len() - MOST_NAMED)
}
