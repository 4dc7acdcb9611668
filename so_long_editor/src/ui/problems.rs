//! The list of problems, each with the way to its place and its fix.

use egui::text::LayoutJob;
use egui::{
    Align, Color32, CursorIcon, FontSelection, Frame, Label, Panel, RichText, ScrollArea, Sense, Ui,
};
use so_long_core::Position;
use so_long_core::lint::{Diagnostic, FixSafety, Severity};

use super::Editor;
use super::commands::Command;
use super::toolbox::caption;

/// More would take longer to lay out than a frame has.
const MAX_LISTED: usize = 60;

pub(super) fn show(ui: &mut Ui, editor: &mut Editor) -> Option<Command> {
    Panel::bottom("rules")
        .frame(Frame::NONE)
        .show(ui, |ui| editor.rules.show(ui, &mut editor.open_map));
    caption(ui, "Problems");
    let Some(verdict) = editor.open_map.verdict() else {
        ui.weak("Waiting for the check.");
        return None;
    };
    let (all, mut asked, mut goal) = (verdict.report.diagnostics(), None, None);
    if all.is_empty() {
        ui.colored_label(good(ui), "None. This map can be won.");
    } else if all.iter().filter(|found| found.fix().is_some()).count() > 1
        && ui
            .button("Fix all")
            .on_hover_text("Apply every fix, as one step that can be undone")
            .clicked()
    {
        asked = Some(Command::FixAll);
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for found in all.iter().take(MAX_LISTED) {
            let (jumps, fixes) = Frame::group(ui.style()).show(ui, |ui| entry(ui, found)).inner;
            goal = found.span().map(|span| span.start()).filter(|_| jumps).or(goal);
            asked = fixes.then(|| Command::Fix(Box::new(found.clone()))).or(asked.take());
        }
        if all.len() > MAX_LISTED {
            ui.weak(format!("and {} more", all.len() - MAX_LISTED));
        }
    });
    if let Some(start) = goal {
        editor.open_map.drag_to(Position::new(start.column() - 1, start.line() - 1), false);
        editor.canvas.camera.jump_to(editor.open_map.cursor);
    }
    asked
}

pub(super) fn good(ui: &Ui) -> Color32 {
    if ui.visuals().dark_mode {
        Color32::from_rgb(0x6F, 0xD8, 0x82)
    } else {
        Color32::from_rgb(0x1B, 0x74, 0x2E)
    }
}

pub(super) fn bad(ui: &Ui, severity: Severity) -> Color32 {
    match (severity, ui.visuals().dark_mode) {
        (Severity::Error, true) => Color32::from_rgb(0xFF, 0x73, 0x7F),
        (Severity::Error, false) => Color32::from_rgb(0xBE, 0x1E, 0x2D),
        (_, true) => Color32::from_rgb(0xF7, 0xCE, 0x52),
        (_, false) => Color32::from_rgb(0x8A, 0x5A, 0x00),
    }
}

/// Whether the user wants to see the place, and to apply the fix.
fn entry(ui: &mut Ui, found: &Diagnostic) -> (bool, bool) {
    ui.set_width(ui.available_width());
    ui.label(
        RichText::new(format!("{}  {}", found.severity().name(), found.rule()))
            .color(bad(ui, found.severity())),
    )
    .on_hover_text(found.rule().reason());
    let message = ui.add(
        Label::new(with_code(ui, found.message(), ui.visuals().strong_text_color()))
            .sense(Sense::click()),
    );
    found.help().map(|help| ui.label(with_code(ui, help, ui.visuals().text_color())));
    let mut jumps =
        found.span().is_some() && message.on_hover_cursor(CursorIcon::PointingHand).clicked();
    let buttons = |ui: &mut Ui| {
        if let Some(start) = found.span().map(|span| span.start()) {
            jumps |= ui
                .button(format!("Show {start}"))
                .on_hover_text("Go to this line and column")
                .clicked();
        }
        let hint = |safety| {
            if safety == FixSafety::Safe {
                "Changes no tile"
            } else {
                "May change tiles or drop text; Undo takes it back"
            }
        };
        found.fix().is_some_and(|safety| {
            ui.button("Fix")
                .accessible_name(format!("Fix {}", found.rule()))
                .on_hover_text(hint(safety))
                .clicked()
        })
    };
    let fixes = (found.span().is_some() || found.fix().is_some()) && ui.horizontal(buttons).inner;
    (jumps, fixes)
}

/// Messages put a map's characters between backticks.
fn with_code(ui: &Ui, text: &str, colour: Color32) -> LayoutJob {
    let mut job = LayoutJob::default();
    let parts: Vec<&str> = if text.matches('`').count().is_multiple_of(2) {
        text.split('`').collect()
    } else {
        vec![text]
    };
    for (index, part) in parts.into_iter().enumerate() {
        let part = RichText::new(part).color(colour);
        let part = if index % 2 == 1 { part.code() } else { part };
        part.append_to(&mut job, ui.style(), FontSelection::Default, Align::Center);
    }
    job
}
