//! The colours, icons and small controls that the panels share.

pub(super) mod click_guard;
pub(super) mod icons;
pub(super) mod look;

/// Shows a field for a text that may be left out.
pub(crate) fn optional_text(
    ui: &mut egui::Ui,
    value: &mut Option<String>,
    hint: &str,
) -> egui::Response {
    let mut text = value.clone().unwrap_or_default();
    let response =
        ui.add(egui::TextEdit::singleline(&mut text).hint_text(hint).desired_width(f32::INFINITY));
    if response.changed() {
        *value = (!text.is_empty()).then_some(text);
    }
    response
}
