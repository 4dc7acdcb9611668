//! The counters and the banners.

use egui::{Color32, Mesh, Rect, Vec2, vec2};
use so_long_core::game::{Game, Mode, Status};
use so_long_core::route::Route;

use super::font;
use crate::scene::NIGHT;

pub(super) const PANEL: Color32 = Color32::from_rgb(0x1B, 0x1F, 0x36);
pub(super) const INK: Color32 = Color32::from_rgb(0xF2, 0xFD, 0xFF);
pub(super) const FAINT: Color32 = Color32::from_rgb(0x8C, 0x99, 0xC4);
pub(super) const GOLD: Color32 = Color32::from_rgb(0xF7, 0xCE, 0x52);
pub(super) const BLOOD: Color32 = Color32::from_rgb(0xFF, 0x4D, 0x6D);

/// A text, its colour, and how many dots each pixel of the font takes.
pub(super) type Line = (String, Color32, f32);

/// What the keys do that depend on where the game is played.
#[derive(Clone, Copy)]
pub(crate) struct Keys {
    pub(super) escape: &'static str,
    /// What Enter does after a win.
    pub(super) enter: Option<&'static str>,
    pub(super) is_watching: bool,
    /// There are buttons on the screen, so no key needs to be named.
    pub(super) has_buttons: bool,
}

pub(super) struct Scores<'a> {
    pub(super) par: Option<&'a Route>,
    /// The solver has proved that the level cannot be won.
    pub(super) is_impossible: bool,
    pub(super) best: Option<usize>,
    /// The best score from before this game.
    pub(super) earlier_best: Option<usize>,
}

/// The width that the four counters need, in dots of the font.
const BAR_DOTS: f32 = 180.0;

/// Returns the side of one of the font's pixels in a window of this width, in whole pixels of the
/// screen.
pub(super) fn dot_for(width: f32, pixels_per_point: f32) -> f32 {
    ((width / BAR_DOTS).min(3.0) * pixels_per_point).floor().max(1.0) / pixels_per_point
}

pub(super) fn bar_height(width: f32, pixels_per_point: f32) -> f32 {
    (font::HEIGHT + 6.0) * dot_for(width, pixels_per_point)
}

/// Draws the counters, and returns their words. One that is not known is left out.
pub(super) fn draw_bar(
    mesh: &mut Mesh,
    game: &Game,
    scores: &Scores,
    bar: Rect,
    pixels_per_point: f32,
) -> String {
    let dot = dot_for(bar.width(), pixels_per_point);
    mesh.add_colored_rect(bar, PANEL);
    mesh.add_colored_rect(bar.with_min_y(bar.max.y - dot), NIGHT);
    let left = game.total() - game.collected();
    let counters = [
        ("Moves", Some(game.moves()), INK),
        ("Par", scores.par.map(Route::moves), INK),
        ("Best", scores.best, INK),
        ("Left", Some(left), if left == 0 { GOLD } else { INK }),
    ];
    let column = ((bar.width() / dot).min(1.4 * BAR_DOTS) / 4.0).floor();
    let start = bar.center().x - 2.0 * column * dot;
    let mut words = Vec::new();
    for (place, (name, number, colour)) in counters.into_iter().enumerate() {
        let corner = egui::pos2(
            (start + (place as f32 * column + 3.0) * dot).round(),
            bar.min.y + (2.5 * dot).floor(),
        );
        if name == "Par" && scores.is_impossible {
            font::write(mesh, "No win", corner, dot, BLOOD);
            words.push("Cannot be won".to_owned());
        }
        let Some(number) = number else { continue };
        font::write(mesh, name, corner, dot, FAINT);
        font::write(
            mesh,
            &number.to_string(),
            corner + vec2((font::width(name) + 4.0) * dot, 0.0),
            dot,
            colour,
        );
        words.push(format!("{name} {number}"));
    }
    words.join(", ")
}

/// Returns the line that a level starts with.
pub(super) fn introduction(mode: Mode, keys: Keys) -> String {
    let moving = if keys.has_buttons { "Swipe or pad: move" } else { "WASD or arrows: move" };
    match mode {
        Mode::RealTime if keys.has_buttons => format!("{moving}   Real time"),
        Mode::RealTime => format!("{moving}   Shift: sprint   Real time"),
        _ => format!("{moving}   Turn based"),
    }
}

/// Returns the words across the screen, if any.
pub(super) fn banner(game: &Game, is_paused: bool, scores: &Scores, keys: Keys) -> Vec<Line> {
    let mut lines = banner_with_hints(game, is_paused, scores, keys);
    if keys.has_buttons {
        lines.retain(|(_, colour, _)| *colour != FAINT);
    }
    lines
}

/// The hints about keys are the lines in the faint colour.
fn banner_with_hints(game: &Game, is_paused: bool, scores: &Scores, keys: Keys) -> Vec<Line> {
    let hint = |text: &str| (text.to_owned(), FAINT, 1.0);
    let again = hint(&format!("R: again   Esc: {}", keys.escape));
    match game.status() {
        Status::Won => {
            let is_record = scores.earlier_best.is_some_and(|best| game.moves() < best);
            let heading = if keys.is_watching { "Solved!" } else { "You win!" };
            [(heading.into(), GOLD, 2.0), (score(game.moves(), scores.par), INK, 1.0)]
                .into_iter()
                .chain(is_record.then(|| ("A new best!".into(), GOLD, 1.0)))
                .chain(keys.enter.map(|enter| hint(&format!("Enter: {enter}"))))
                .chain([again])
                .collect()
        }
        Status::Lost => vec![("Game over".into(), BLOOD, 2.0), again],
        Status::Playing if is_paused => {
            let moving = [
                (true, "WASD or arrows: move"),
                (game.mode() == Mode::RealTime, "Left Shift: sprint"),
            ];
            let moving = moving.into_iter().filter(|&(applies, _)| applies && !keys.is_watching);
            [("Paused".into(), INK, 2.0)]
                .into_iter()
                .chain(moving.map(|(_, text)| hint(text)))
                .chain([hint("P or Space: go on"), again])
                .collect()
        }
        Status::Playing => Vec::new(),
    }
}

fn score(moves: usize, par: Option<&Route>) -> String {
    let against = match par.map(Route::moves) {
        None => String::new(),
        Some(par) if moves == par => ": par!".into(),
        Some(par) if moves < par => ": under par!".into(),
        Some(par) => format!("   par {par}"),
    };
    so_long_core::text::count(moves, "move") + &against
}

/// Centres the lines on a dark plate in the middle of `room`, as large as fits.
pub(super) fn draw(mesh: &mut Mesh, lines: &[Line], room: Rect, pixels_per_point: f32) {
    const GAP: f32 = 3.0;
    const LARGEST_DOT: f32 = 4.0;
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
        on_pixel((room.size() / dots).min_elem().min(LARGEST_DOT)).max(1.0 / pixels_per_point);
    let plate = egui::Align2::CENTER_CENTER.align_size_within_rect(dots * dot, room);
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
