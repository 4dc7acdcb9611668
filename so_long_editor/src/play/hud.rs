//! The counters and the banners.

use egui::{Color32, Mesh, Rect, Vec2, vec2};
use so_long_core::game::{Game, Status};
use so_long_core::route::Route;

use super::font;
use crate::scene::NIGHT;

const INK: Color32 = Color32::from_rgb(0xF2, 0xFD, 0xFF);
const FAINT: Color32 = Color32::from_rgb(0x8C, 0x99, 0xC4);
const GOLD: Color32 = Color32::from_rgb(0xF7, 0xCE, 0x52);
const BLOOD: Color32 = Color32::from_rgb(0xFF, 0x4D, 0x6D);

/// A text, its colour, and its size in dots for each of the font's.
pub(super) type Line = (String, Color32, f32);

pub(super) fn counters(game: &Game) -> Line {
    let text = format!("Moves {}   Shards {}/{}", game.moves(), game.collected(), game.total());
    (text, if game.is_exit_open() { GOLD } else { INK }, 1.0)
}

/// The words across the screen. `escape` is what that key does.
pub(super) fn banner(game: &Game, is_paused: bool, par: Option<&Route>, escape: &str) -> Vec<Line> {
    let keys = (format!("R: again   Esc: {escape}"), FAINT, 1.0);
    match game.status() {
        Status::Won => {
            vec![("You win!".into(), GOLD, 2.0), (score(game.moves(), par), INK, 1.0), keys]
        }
        Status::Lost => vec![("Game over".into(), BLOOD, 2.0), keys],
        Status::Playing if is_paused => vec![("Paused".into(), INK, 2.0)],
        Status::Playing => Vec::new(),
    }
}

fn score(moves: usize, par: Option<&Route>) -> String {
    let against = match par.map(|route| (route.moves(), route.is_optimal())) {
        None => String::new(),
        Some((par, true)) if moves == par => ": par!".into(),
        Some((par, _)) if moves <= par => format!("   par {par}!"),
        Some((par, _)) => format!("   par {par}"),
    };
    so_long_core::text::count(moves, "move") + &against
}

/// Centres the lines on a dark plate, as large as fits into `room`, and puts that where
/// `align` says.
pub(super) fn draw(
    mesh: &mut Mesh,
    lines: &[Line],
    room: Rect,
    align: egui::Align2,
    largest_dot: f32,
    pixels_per_point: f32,
) {
    const GAP: f32 = 2.0;
    let Some(width) = lines.iter().map(|(text, _, size)| font::width(text) * size).reduce(f32::max)
    else {
        return;
    };
    let dots = vec2(
        width + 2.0 * GAP,
        lines.iter().map(|(_, _, size)| font::HEIGHT * size + GAP).sum::<f32>() + GAP,
    );
    let on_pixel = |points: f32| (points * pixels_per_point).floor() / pixels_per_point;
    let dot =
        on_pixel((room.size() / dots).min_elem().min(largest_dot)).max(1.0 / pixels_per_point);
    let plate = align.align_size_within_rect(dots * dot, room);
    let plate =
        Rect::from_min_size(egui::pos2(on_pixel(plate.min.x), on_pixel(plate.min.y)), plate.size());
    mesh.add_colored_rect(plate, NIGHT.gamma_multiply(0.88));
    let mut y = GAP;
    for (text, colour, size) in lines {
        let x = ((dots.x - font::width(text) * size) / 2.0).floor();
        font::write(mesh, text, plate.min + Vec2::new(x, y) * dot, dot * size, *colour);
        y += font::HEIGHT * size + GAP;
    }
}
