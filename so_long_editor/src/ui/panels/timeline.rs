//! The timeline below the canvas.

use egui::{
    Align, Button, Color32, Layout, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2,
};
use so_long_core::game::Happening;
use so_long_core::text::count;

use crate::ui::timeline::{Now, Seek};
use crate::ui::widgets::look;
use crate::ui::{Command, Snapshot};

pub(crate) const HEIGHT: f32 = 56.0;

pub(crate) fn show(ui: &mut Ui, editor: Snapshot) -> Option<Command> {
    let tab = editor.tab();
    let Some(now) = tab.timeline.now(&tab.analysis) else {
        ui.centered_and_justified(|ui| ui.weak(tab.analysis.why_no_recording(editor.map())));
        return None;
    };
    let mut asked = None;
    ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
    ui.add_space(2.0);
    ui.horizontal(|ui| {
        let is_won = tab
            .analysis
            .solved
            .result
            .as_ref()
            .is_some_and(|solved| solved.verdict.route().is_some());
        let name = if is_won { "The solver's win" } else { "The farthest attempt" };
        if ui.selectable_label(!tab.timeline.shows_play_test, name).clicked() {
            asked = Some(Command::ShowPlayTest(false));
        }
        let own = Button::selectable(tab.timeline.shows_play_test, "My play-test");
        if ui.add_enabled(tab.timeline.has_play_test(), own).clicked() {
            asked = Some(Command::ShowPlayTest(true));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(egui::Label::new(in_words(now)).truncate());
        });
    });
    ui.horizontal(|ui| {
        for (sign, seek) in [("|<", Seek::Start), ("<", Seek::Back), (">", Seek::Forward)] {
            let command = Command::Seek(seek);
            let keys =
                command.shortcut().map(|keys| ui.ctx().format_shortcut(&keys)).unwrap_or_default();
            let button = ui.button(sign).accessible_name(command.name());
            if button.on_hover_text(format!("{}\n{keys}", command.name())).clicked() {
                asked = Some(command);
            }
        }
        if let Some(step) = track(ui, now) {
            asked = Some(Command::Seek(Seek::To(step)));
        }
    });
    asked
}

fn in_words(now: Now) -> String {
    let moments = now.recording.moments();
    let moves = moments[moments.len() - 1].moves();
    let more = if now.recording.is_cut_short() { " and more" } else { "" };
    if now.step == 0 {
        return format!("{}{more}", count(moves, "move"));
    }
    let happening = now.moment().happening().map(|happening| format!(": {}", name_of(happening)));
    format!("Move {} of {moves}{more}{}", now.moment().moves(), happening.unwrap_or_default())
}

fn name_of(happening: Happening) -> &'static str {
    match happening {
        Happening::Pause => "a pause",
        Happening::Pickup => "a pickup",
        Happening::CloseCall => "a close call",
        Happening::Win => "won",
        Happening::Death => "caught",
    }
}

/// Shows the track with its marks, and returns the step that it was dragged to.
fn track(ui: &mut Ui, now: Now) -> Option<usize> {
    let (room, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
    let moments = now.recording.moments();
    let last = (moments.len() - 1).max(1) as f32;
    let line = room.shrink2(vec2(10.0, 9.5));
    let point =
        |step: usize| pos2(line.left() + line.width() * step as f32 / last, line.center().y);
    let painter = ui.painter();
    painter.rect_filled(line, 1.5, ui.visuals().widgets.hovered.bg_fill);
    painter.rect_filled(line.with_max_x(point(now.step).x), 1.5, ui.visuals().selection.bg_fill);
    let mut last_marked = f32::MIN;
    for (step, moment) in moments.iter().enumerate() {
        let at = point(step);
        // Marks that would cover each other are left out, but never the last.
        if let Some(happening) = moment.happening()
            && (at.x - last_marked >= 2.0 || step + 1 == moments.len())
        {
            painter.add(mark(ui, happening, at));
            last_marked = at.x;
        }
    }
    let handle = Rect::from_center_size(point(now.step), vec2(3.0, room.height()));
    painter.rect_filled(handle, 1.5, ui.visuals().strong_text_color());
    let pointer = response.interact_pointer_pos();
    response.on_hover_text("A dot is a pickup, a triangle a close call, and a grey bar a pause");
    let step =
        (((pointer?.x - line.left()) / line.width()).clamp(0.0, 1.0) * last).round() as usize;
    (step != now.step).then_some(step)
}

fn mark(ui: &Ui, happening: Happening, at: egui::Pos2) -> Shape {
    use so_long_core::lint::Severity;
    match happening {
        Happening::Pause => {
            Shape::rect_filled(Rect::from_center_size(at, vec2(2.0, 10.0)), 0.0, Color32::GRAY)
        }
        Happening::Pickup => Shape::circle_filled(at, 4.0, Color32::from_rgb(0x3C, 0xB4, 0xE0)),
        Happening::CloseCall => {
            let corners = vec![at + vec2(0.0, -6.0), at + vec2(4.5, 4.0), at + vec2(-4.5, 4.0)];
            Shape::convex_polygon(corners, look::bad(ui, Severity::Warning), Stroke::NONE)
        }
        Happening::Win => Shape::circle_filled(at, 6.0, look::good(ui)),
        Happening::Death => Shape::circle_filled(at, 6.0, look::bad(ui, Severity::Error)),
    }
}
