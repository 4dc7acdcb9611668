//! The animations of winning and dying, over 3×3 tiles of pixel art.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Rect, Vec2, vec2};
use so_long_core::Tile;
use so_long_core::game::{Game, Status};

pub(super) const SECONDS: f64 = 1.2;
const SIDE: i32 = 48;
const FRAMES: f32 = 18.0;

const SWORD: [&str; 19] = [
    "...i...", "..iij..", "..iij..", "..iij..", "..iij..", "..iij..", "..iij..", "..iij..",
    "..iij..", "..iij..", "..iij..", "..iij..", "y.iij.y", "yyyyyyy", "..knk..", "..knk..",
    "..knk..", "..yyy..", "...y...",
];
const EYES: [&str; 4] =
    ["ee...........ee", "eeee.......eeee", ".eiiee...eeiie.", "..eeee...eeee.."];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Finale {
    Sword,
    Mist,
    Thorns,
}

impl Finale {
    /// Returns the finale of a game that has ended, or `None` while it goes on.
    pub(super) fn of(game: &Game) -> Option<Self> {
        match game.killer() {
            Some(Tile::Hazard) => Some(Self::Thorns),
            Some(_) => Some(Self::Mist),
            None => (game.status() == Status::Won).then_some(Self::Sword),
        }
    }

    /// Draws the finale. `progress` runs from 0 to 1, and the last frame stays.
    pub(super) fn draw(self, mesh: &mut Mesh, rect: Rect, progress: f32) {
        let time = (progress * FRAMES).floor() / FRAMES;
        let dot = rect.width() / SIDE as f32;
        let pixel = match self {
            Self::Sword => sword_rises,
            Self::Mist => mist_closes,
            Self::Thorns => thorns_grow,
        };
        for (x, y) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))) {
            if let Some(colour) = pixel(x - SIDE / 2, y - SIDE / 2, time) {
                let corner = rect.min + vec2(x as f32, y as f32) * dot;
                mesh.add_colored_rect(Rect::from_min_size(corner, Vec2::splat(dot)), colour);
            }
        }
    }
}

/// Brambles shoot up from the ground around the player, and their tips turn red.
fn thorns_grow(x: i32, y: i32, time: f32) -> Option<Color32> {
    const GROUND: i32 = 9;
    // Where each stem stands, how tall it gets, and how far it leans.
    const STEMS: [(f32, f32, f32); 7] = [
        (0.0, 27.0, 0.0),
        (-4.0, 23.0, -0.15),
        (4.0, 24.0, 0.2),
        (-7.0, 17.0, -0.4),
        (7.0, 18.0, 0.4),
        (-10.0, 10.0, -0.7),
        (10.0, 11.0, 0.7),
    ];
    let up = (GROUND - y) as f32;
    STEMS.iter().find_map(|&(foot, full, lean)| {
        let height = full * (time * 2.0).min(1.0);
        let (along, across) = (up / height, x as f32 + 0.5 - foot - lean * up);
        let barb = if (GROUND - y + 3 * i32::from(across < 0.0)) % 6 == 0 { 1.6 } else { 0.0 };
        let is_stem = (0.0..1.0).contains(&along) && across.abs() < 2.0 - 1.5 * along + barb;
        is_stem.then(|| match (along > 1.5 - 0.85 * time, across < 0.0) {
            (true, true) => Color32::from_rgb(0xFF, 0x4D, 0x6D),
            (true, false) => Color32::from_rgb(0xB0, 0x2A, 0x48),
            (false, true) => Color32::from_rgb(0x8F, 0x5A, 0x33),
            (false, false) => Color32::from_rgb(0x57, 0x34, 0x21),
        })
    })
}

/// The mended sword comes up out of the haven, in a wheel of light.
fn sword_rises(x: i32, y: i32, time: f32) -> Option<Color32> {
    let (radius, turn) = polar(x, y);
    let risen = (23.0 * (time * 1.5).min(1.0)) as i32;
    let sword = if y < 0 { pixel_of(&SWORD, x + 3, y + risen) } else { None };
    let is_ray = (turn * 8.0 + time * 1.5).fract() < 0.4
        && radius > 9.0
        && radius < 24.0 * (time * 2.0).min(1.0);
    let is_ring = time < 1.0 && (radius - 23.0 * (time * 2.0).fract()).abs() < 1.0;
    let glow = Color32::from_rgb(0xFF, 0xD8, 0x6B).gamma_multiply(if radius < 15.0 {
        0.8
    } else if radius < 20.0 {
        0.55
    } else {
        0.3
    });
    sword.or(is_ring.then_some(Color32::from_rgb(0xFF, 0xF3, 0xB0))).or(is_ray.then_some(glow))
}

/// Arms of mist wind inwards, and two eyes open in the dark.
fn mist_closes(x: i32, y: i32, time: f32) -> Option<Color32> {
    let (radius, turn) = polar(x, y);
    let arm = (turn * 3.0 + radius / 14.0 + time * 2.5).fract();
    let is_mist = radius < 24.0 - 7.0 * arm && radius > 22.0 - 40.0 * time;
    let mist = match (radius < 26.0 * time - 16.0, arm) {
        (true, _) => Color32::from_rgb(0x0D, 0x0F, 0x1C),
        (_, ..0.2) => Color32::from_rgb(0xD3, 0xC6, 0xF7),
        (_, ..0.5) => Color32::from_rgb(0x90, 0x79, 0xD1),
        _ => Color32::from_rgb(0x54, 0x42, 0x8F),
    };
    if time > 0.85
        && let Some(eye) = pixel_of(&EYES, x + 7, y + 2)
    {
        return Some(eye);
    }
    is_mist.then_some(mist)
}

/// Returns the distance from the middle, and the angle from 0 to 1.
fn polar(x: i32, y: i32) -> (f32, f32) {
    let offset = vec2(x as f32 + 0.5, y as f32 + 0.5);
    (offset.length(), offset.angle() / TAU + 0.5)
}

fn pixel_of(art: &[&str], x: i32, y: i32) -> Option<Color32> {
    let [red, green, blue] =
        match art.get(usize::try_from(y).ok()?)?.as_bytes().get(usize::try_from(x).ok()?)? {
            b'i' => [0xF2, 0xFD, 0xFF],
            b'j' => [0x4D, 0x9F, 0xD0],
            b'y' => [0xF7, 0xCE, 0x52],
            b'n' => [0x8F, 0x5A, 0x33],
            b'k' => [0x0D, 0x0F, 0x1C],
            b'e' => [0xFF, 0x4D, 0x6D],
            _ => return None,
        };
    Some(Color32::from_rgb(red, green, blue))
}
