//! The colours and spacing of the editor, in dark and light.

use egui::{Color32, Context, CornerRadius, RichText, Stroke, Theme, Ui, Visuals, vec2};
use so_long_core::lint::Severity;
use so_long_core::text::count;

use crate::model::{MapStatus, Outcome};

pub(crate) fn install(context: &Context) {
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.interaction.selectable_labels = false;
        style.spacing.button_padding = vec2(7.0, 3.0);
        style.spacing.item_spacing = vec2(8.0, 5.0);
    });
    // The colours run from the deepest background to the strongest text, and the last is the
    // accent.
    let dark = [0x12141F, 0x1B1E2D, 0x262A3E, 0x343A55, 0xC3C9DE, 0xF2F5FF, 0x3F55A8];
    let light = [0xFFFFFF, 0xF1F2F7, 0xE1E4EE, 0xCBD0E0, 0x353A4E, 0x11131D, 0xB9C7F7];
    context.style_mut_of(Theme::Dark, |style| paint(&mut style.visuals, dark));
    context.style_mut_of(Theme::Light, |style| paint(&mut style.visuals, light));
}

fn paint(visuals: &mut Visuals, colours: [u32; 7]) {
    let [deep, panel, raised, edge, text, strong, accent] = colours.map(|rgb| {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Color32::from_rgb(red, green, blue)
    });
    visuals.panel_fill = panel;
    visuals.window_fill = panel;
    visuals.extreme_bg_color = deep;
    visuals.faint_bg_color = raised.gamma_multiply(0.6);
    visuals.window_stroke = Stroke::new(1.0, edge);
    visuals.selection.bg_fill = accent;
    visuals.selection.stroke = Stroke::new(1.0, strong);
    let widgets = &mut visuals.widgets;
    for (widget, fill, ink) in [
        (&mut widgets.noninteractive, panel, text),
        (&mut widgets.inactive, raised, text),
        (&mut widgets.hovered, edge, strong),
        (&mut widgets.active, accent, strong),
        (&mut widgets.open, edge, strong),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.fg_stroke.color = ink;
        widget.bg_stroke.color = edge;
        widget.corner_radius = CornerRadius::same(4);
    }
}

/// Returns what lies around the map.
pub(crate) fn backdrop(visuals: &Visuals) -> Color32 {
    if visuals.dark_mode {
        Color32::from_rgb(0x0E, 0x10, 0x19)
    } else {
        Color32::from_rgb(0xD5, 0xD8, 0xE3)
    }
}

pub(crate) fn good(ui: &Ui) -> Color32 {
    if ui.visuals().dark_mode {
        Color32::from_rgb(0x6F, 0xD8, 0x82)
    } else {
        Color32::from_rgb(0x1B, 0x74, 0x2E)
    }
}

pub(crate) fn bad(ui: &Ui, severity: Severity) -> Color32 {
    match (severity, ui.visuals().dark_mode) {
        (Severity::Error, true) => Color32::from_rgb(0xFF, 0x73, 0x7F),
        (Severity::Error, false) => Color32::from_rgb(0xBE, 0x1E, 0x2D),
        (_, true) => Color32::from_rgb(0xF7, 0xCE, 0x52),
        (_, false) => Color32::from_rgb(0x8A, 0x5A, 0x00),
    }
}

/// Returns what `lint` says, in a few words.
pub(crate) fn status(ui: &Ui, status: MapStatus) -> RichText {
    let (text, colour) = match status {
        MapStatus::Clean => ("Valid".into(), good(ui)),
        MapStatus::Warnings(number) => {
            (format!("Valid, with {}", count(number, "warning")), bad(ui, Severity::Warning))
        }
        MapStatus::Errors(number) => {
            (format!("Invalid: {}", count(number, "error")), bad(ui, Severity::Error))
        }
        MapStatus::BrokenOnPurpose => ("Broken, as expected".into(), ui.visuals().text_color()),
        MapStatus::WrongConfig => {
            ("Not checked: so_long.toml is wrong".into(), bad(ui, Severity::Warning))
        }
        MapStatus::Unreadable => ("Cannot be read".into(), bad(ui, Severity::Error)),
    };
    RichText::new(text).color(colour)
}

/// Returns the par, or in a warning colour that there is none.
pub(crate) fn outcome(ui: &Ui, outcome: Outcome) -> RichText {
    let words = RichText::new(outcome.in_words());
    match outcome {
        Outcome::Won(_) => words,
        Outcome::Impossible => words.color(bad(ui, Severity::Error)),
        Outcome::Unknown => words.color(bad(ui, Severity::Warning)),
    }
}
