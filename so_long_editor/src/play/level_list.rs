//! The list from which a campaign's levels are chosen.

use egui::{Align2, FontId, Key, Mesh, Rect, Role, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};

use super::campaign::Level;
use super::hud::{self, FAINT, GOLD, INK, PANEL};
use super::{font, touch};
use crate::model::Outcome;
use crate::scene::{Atlas, NIGHT, thumbnail_mesh};

/// The least size of the window, so that the list has room.
pub(super) const LEAST_TILES: Vec2 = vec2(16.0, 11.0);
pub(super) const MOST_ROWS: usize = 16;
/// A row's height, in dots of the font.
const ROW: f32 = 23.0;

pub(super) enum Choice {
    Play(usize),
    Leave,
}

pub(super) struct LevelList {
    pub(super) current: usize,
    /// A finger has dragged the list this far since it last moved by a row.
    dragged: f32,
}

impl LevelList {
    pub(super) fn at(current: usize) -> Self {
        Self { current, dragged: 0.0 }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        heading: &str,
        note: &str,
        levels: &[Level],
        atlas: &Atlas,
    ) -> Option<Choice> {
        let screen = ui.available_rect_before_wrap();
        let density = ui.pixels_per_point();
        let dot = hud::dot_for(screen.width().min(1.2 * screen.height()), density);
        let size = vec2(screen.width().min(230.0 * dot), screen.height());
        let list = Rect::from_center_size(screen.center(), size).shrink(4.0 * dot);
        ui.painter().rect_filled(screen, 0.0, NIGHT);
        let background = ui.allocate_rect(screen, Sense::DRAG);
        let mut mesh = Mesh::default();
        let centred = |mesh: &mut Mesh, text: &str, y: f32, dot: f32, colour| {
            font::write(
                mesh,
                text,
                pos2(list.center().x - font::width(text) * dot / 2.0, y).round(),
                dot,
                colour,
            );
        };
        centred(&mut mesh, heading, list.min.y, 2.0 * dot, GOLD);
        let middle = pos2(list.center().x, list.min.y + 17.0 * dot);
        let title = ui.painter().text(
            middle,
            Align2::CENTER_CENTER,
            note,
            FontId::proportional(7.0 * dot),
            FAINT,
        );
        let words = format!("{heading}. {note}");
        crate::platform::announce(&words);
        ui.interact(title, ui.scope_id().with("heading"), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(Role::Label, true, &words));

        let mut choice = None;
        let mut bottom = list.max.y - 9.0 * dot;
        if touch::is_used(ui) {
            let button = Align2::CENTER_BOTTOM.align_size_within_rect(vec2(120.0, 44.0), list);
            touch::draw_button(&mut mesh, button, "Leave", INK);
            if ui.interact(button, ui.scope_id().with("leave"), Sense::CLICK).clicked() {
                choice = Some(Choice::Leave);
            }
            bottom = button.min.y - 2.0 * dot;
        } else {
            centred(
                &mut mesh,
                "Enter: play   Esc: quit",
                list.max.y - font::HEIGHT * dot,
                dot,
                FAINT,
            );
        }
        ui.painter().add(mesh);

        let rows = list.with_min_y(list.min.y + 25.0 * dot).with_max_y(bottom);
        let shown = ((rows.height() / (ROW * dot)) as usize).clamp(1, MOST_ROWS);
        let last_first = levels.len().saturating_sub(shown);
        let first = self.current.saturating_sub(shown / 2).min(last_first);
        for (place, index) in (first..levels.len()).take(shown).enumerate() {
            let corner = rows.min + vec2(0.0, place as f32 * ROW * dot);
            let row = Rect::from_min_size(corner, vec2(rows.width(), (ROW - 1.0) * dot));
            if show_row(ui, &levels[index], index, index == self.current, row, dot, atlas) {
                choice = Some(Choice::Play(index));
            }
        }
        self.dragged -= background.drag_delta().y;
        let dragged_rows = (self.dragged / (ROW * dot)).trunc();
        if dragged_rows != 0.0 {
            self.dragged -= dragged_rows * ROW * dot;
            let first = first.saturating_add_signed(dragged_rows as isize).min(last_first);
            self.current = (first + shown / 2).min(levels.len().saturating_sub(1));
            ui.ctx().request_repaint();
        }
        choice.or_else(|| self.take_keys(ui, shown, levels.len()))
    }

    fn take_keys(&mut self, ui: &Ui, page: usize, levels: usize) -> Option<Choice> {
        for event in ui.input(|input| input.events.clone()) {
            let step = match event {
                egui::Event::MouseWheel { delta, .. } if delta.y != 0.0 => {
                    -delta.y.signum() as isize
                }
                egui::Event::Key { key, physical_key, pressed: true, repeat, .. } => {
                    match physical_key.unwrap_or(key) {
                        Key::ArrowUp | Key::W => -1,
                        Key::ArrowDown | Key::S => 1,
                        Key::PageUp => -(page as isize),
                        Key::PageDown => page as isize,
                        Key::Enter | Key::Space if !repeat => {
                            return Some(Choice::Play(self.current));
                        }
                        _ if key == Key::Escape && !repeat => return Some(Choice::Leave),
                        _ => continue,
                    }
                }
                _ => continue,
            };
            self.current = self.current.saturating_add_signed(step).min(levels.saturating_sub(1));
            ui.ctx().request_repaint();
        }
        None
    }
}

/// Shows one level's row, and returns whether it was clicked.
fn show_row(
    ui: &Ui,
    level: &Level,
    index: usize,
    is_current: bool,
    row: Rect,
    dot: f32,
    atlas: &Atlas,
) -> bool {
    let response = ui.interact(row, ui.scope_id().with(index), Sense::CLICK);
    let score = match level.best {
        Some(moves) => format!("Best {moves}"),
        None if level.is_won => "Won".to_owned(),
        None => "New".to_owned(),
    };
    let mut mesh = Mesh::default();
    let is_lit = is_current || response.hovered();
    mesh.add_colored_rect(row, if is_lit { PANEL.lerp_to_gamma(FAINT, 0.25) } else { PANEL });
    mesh.add_colored_rect(row.with_max_x(row.min.x + dot), if is_current { GOLD } else { PANEL });
    let picture = Rect::from_min_size(row.min + vec2(3.0, 2.0) * dot, vec2(32.0, ROW - 5.0) * dot);

    let words = row.with_min_x(picture.max.x + 4.0 * dot).shrink2(vec2(0.0, 2.0 * dot));
    let mut facts = match level.outcome {
        Some(Outcome::Won(par)) => format!("Par {par}   "),
        Some(Outcome::Impossible) => "Cannot be won   ".to_owned(),
        Some(Outcome::Unknown) | None => String::new(),
    };
    if level.game.map().uses_seed() {
        facts += &format!("Seed {}", level.game.seed());
    }
    let lower_line = words.max.y - (font::HEIGHT + 1.0) * dot;
    font::write(
        &mut mesh,
        &facts,
        pos2(words.min.x, lower_line).round(),
        dot,
        if level.outcome == Some(Outcome::Impossible) { hud::BLOOD } else { FAINT },
    );
    let score_start = row.max.x - (font::width(&score) + 3.0) * dot;
    let score_colour = if level.is_won { GOLD } else { FAINT };
    font::write(&mut mesh, &score, pos2(score_start, lower_line).round(), dot, score_colour);
    ui.painter().add(mesh);
    ui.painter().add(thumbnail_mesh(&level.thumbnail, picture, atlas));
    // A title may be in any script, which the pixel font lacks.
    let title = format!("{}. {}", index + 1, level.name);
    let size = FontId::proportional(7.5 * dot);
    ui.painter().with_clip_rect(words).text(words.left_top(), Align2::LEFT_TOP, title, size, INK);
    response.widget_info(|| {
        WidgetInfo::selected(Role::Button, true, is_current, format!("{}, {score}", level.name))
    });
    ui.interact(words.with_min_y(lower_line), response.id.with("facts"), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, facts.trim_end()));
    response.clicked()
}
