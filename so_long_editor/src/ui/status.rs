//! The status line.

use egui::{Align, Label, Layout, RichText, Ui};
use so_long_core::lint::Severity;
use so_long_core::text::count;

use super::Editor;
use super::commands::Command;
use super::problems::{bad, good};
use crate::model::Verdict;

pub(super) fn show(ui: &mut Ui, editor: &Editor) -> Option<Command> {
    let (open_map, mut asked) = (&editor.open_map, None);
    if open_map.is_in_conflict {
        ui.horizontal(|ui| {
            ui.colored_label(
                bad(ui, Severity::Warning),
                "Another program has changed this file. Saving will ask before it overwrites that.",
            );
            asked = ui
                .button("Load their version")
                .on_hover_text("Undo brings yours back")
                .clicked()
                .then_some(Command::Reload);
        });
    }
    ui.horizontal(|ui| {
        ui.set_min_height(24.0);
        ui.label(verdict(ui, open_map.verdict()));
        let mut facts = vec![format!("{}×{}", open_map.grid().width(), open_map.grid().height())];
        facts.extend(open_map.verdict().map(|verdict| {
            format!(
                "{}, {}",
                count(verdict.collectibles, "collectible"),
                count(verdict.enemies, "enemy")
            )
        }));
        facts.extend(open_map.tools.selection.as_ref().map(|selection| {
            format!("{}×{} selected", selection.area.x.len(), selection.area.y.len())
        }));
        for fact in facts.into_iter().chain(editor.analysis.summary()) {
            ui.separator();
            ui.label(fact);
        }
        if let Some(work) = editor.task.as_ref().map(|task| task.name).or(editor.analysis.work()) {
            ui.separator();
            ui.label(work);
            asked = ui.button("Cancel").clicked().then_some(Command::CancelWork).or(asked.take());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(format!("line {}, column {}", open_map.cursor.y + 1, open_map.cursor.x + 1));
            if let Some((notice, _)) = editor
                .notice
                .as_ref()
                .filter(|(_, revision)| *revision == open_map.history.revision())
            {
                ui.separator();
                ui.add(Label::new(RichText::new(notice).strong()).truncate());
            }
        });
    });
    asked
}

fn verdict(ui: &Ui, verdict: Option<&Verdict>) -> RichText {
    let Some(Verdict { report, .. }) = verdict else { return RichText::new("Checking…").weak() };
    let problems = count(report.diagnostics().len(), "problem");
    match (report.is_valid(), report.diagnostics().is_empty()) {
        (true, true) => RichText::new("Valid").color(good(ui)),
        (true, false) => {
            RichText::new(format!("Valid, with {problems}")).color(bad(ui, Severity::Warning))
        }
        (false, _) => RichText::new(format!("Invalid: {problems}")).color(bad(ui, Severity::Error)),
    }
}
