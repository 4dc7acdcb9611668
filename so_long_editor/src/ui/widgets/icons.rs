//! Buttons with a picture in place of a word.

use egui::{Button, Mesh, Rect, Response, Ui, Vec2, vec2};

const SIDE: f32 = 9.0;

fn rows(icon: &str) -> impl Iterator<Item = &'static str> {
    let lines = include_str!("../../../assets/icons.txt").lines();
    lines.skip_while(move |line| *line != icon).skip(1).take(SIDE as usize)
}

/// Shows a button with an icon. `name` is for screen readers, and with `hint` for the tooltip.
pub(crate) fn button(ui: &mut Ui, icon: &str, name: &str, hint: &str, is_on: bool) -> Response {
    let response =
        ui.add(Button::selectable(is_on, "").min_size(Vec2::splat(28.0))).accessible_name(name);
    let density = ui.pixels_per_point();
    let dot = (2.0 * density).round() / density;
    let corner =
        ((response.rect.center() - Vec2::splat(SIDE * dot / 2.0)) * density).round() / density;
    let mut mesh = Mesh::default();
    let colour = ui.style().interact_selectable(&response, is_on).fg_stroke.color;
    for (y, row) in rows(icon).enumerate() {
        for (x, _) in row.match_indices('#') {
            mesh.add_colored_rect(
                Rect::from_min_size(corner + vec2(x as f32, y as f32) * dot, Vec2::splat(dot)),
                colour,
            );
        }
    }
    debug_assert!(!mesh.is_empty(), "there is no icon {icon}");
    ui.painter().add(mesh);
    response.on_hover_text(format!("{name}\n{hint}").trim_end())
}
