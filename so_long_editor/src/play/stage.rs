//! Where the map is in the window, and the mesh that shows it.

use egui::{Mesh, Rect, Vec2, vec2};
use so_long_core::game::{Game, Mode, Status};
use so_long_core::render::Sprite;
use so_long_core::{Map, Position, Tile};

use crate::model::Area;
use crate::scene::{Atlas, Viewport, place_of, rect_of};

/// The smallest side of a tile. A map that would need less scrolls.
const SMALLEST_TILE: f32 = 16.0;
/// The same on a phone, which is held close, and has too little room to scroll in.
const SMALLEST_TILE_ON_PHONE: f32 = 9.0;
/// A stage whose sides are both below this is a phone's.
const PHONE_SIDE: f32 = 720.0;

/// The largest side that is chosen for a tile, when none is asked for.
pub(super) const LARGEST_CHOSEN_TILE: f32 = 128.0;

/// Returns the size of the stage for so many `tiles`. With no `tile_size`, a small map grows by
/// whole sprite pixels to fill a good part of the monitor.
pub(super) fn window_size(
    tiles: Vec2,
    monitor: Vec2,
    tile_size: Option<u32>,
    pixels_per_point: f32,
) -> Vec2 {
    // The rest of the screen is left for the bar, the title, and the panels of a desktop.
    let room = monitor * vec2(0.96, 0.86);
    let filling = ((monitor * 0.7 / tiles).min_elem() * pixels_per_point / 16.0).floor() * 16.0
        / pixels_per_point;
    let wanted = tile_size.map_or(filling.clamp(32.0, LARGEST_CHOSEN_TILE), |side| side as f32);
    let fits = (tiles * wanted).min(room) == tiles * wanted;
    (tiles * if fits { wanted } else { side_for(tiles, room, wanted, pixels_per_point) }).min(room)
}

pub(super) fn size_of(map: &Map) -> Vec2 {
    vec2(map.width() as f32, map.height() as f32)
}

/// Returns a tile's side in points, for a map in `room`. It is a whole number of pixels, and where
/// it is not the wanted size, a multiple of half a sprite.
pub(super) fn tile_side(map: &Map, room: Vec2, wanted: f32, pixels_per_point: f32) -> f32 {
    side_for(size_of(map), room, wanted, pixels_per_point)
}

fn side_for(tiles: Vec2, room: Vec2, wanted: f32, pixels_per_point: f32) -> f32 {
    let fitting = ((room * pixels_per_point + Vec2::splat(1.0)) / tiles).min_elem();
    let wanted = (wanted * pixels_per_point).floor().max(1.0);
    let stepped = (fitting / 8.0).floor() * 8.0;
    let pixels = match fitting {
        _ if fitting >= wanted => wanted.max((fitting / 16.0).floor() * 16.0),
        _ if stepped >= SMALLEST_TILE * pixels_per_point => stepped,
        _ if room.max_elem() < PHONE_SIDE
            && fitting >= SMALLEST_TILE_ON_PHONE * pixels_per_point =>
        {
            fitting.floor()
        }
        _ => wanted,
    };
    pixels / pixels_per_point
}

/// Follows the player along each side of the map that does not fit.
pub(super) fn viewport(game: &Game, screen: Rect, side: f32, pixels_per_point: f32) -> Viewport {
    let player = place_of(game.player());
    let map = size_of(game.map());
    let centre = [0, 1].map(|axis| {
        let length = f64::from(map[axis]);
        let half = f64::from(screen.size()[axis] / side / 2.0);
        if length <= 2.0 * half {
            length / 2.0
        } else {
            (player[axis] + 0.5).clamp(half, length - half)
        }
    });
    Viewport::new(screen, centre, side.into(), pixels_per_point)
}

/// Draws the game. `seconds` drives the animations of a real-time game.
pub(super) fn mesh(
    game: &Game,
    atlas: &Atlas,
    viewport: &Viewport,
    screen: Rect,
    seconds: f64,
) -> Mesh {
    let whole = Area::new(Position::default(), game.map().width(), game.map().height());
    let visible = viewport.visible(screen, &whole);
    let mut mesh = atlas.ground(&whole, &visible, viewport, |place| {
        game.map().tile(place).map(|tile| tile == Tile::Wall)
    });
    let is_lively = game.mode() == Mode::RealTime;
    let frame =
        |per_second: f64| if is_lively { (seconds * per_second) as usize } else { game.moves() };
    let as_written_at = |place, sprite| match game.map().letter(place) {
        Some(letter) => atlas.theme().for_letter(letter, sprite),
        None => sprite,
    };
    for place in visible.places() {
        let sprite = match game.ground(place) {
            Some(Tile::Collectible) => Sprite::Collectible(frame(9.0) + 7 * place.x + 11 * place.y),
            Some(Tile::Exit) if game.is_exit_open() => Sprite::OpenExit(frame(4.0)),
            Some(Tile::Hazard) => Sprite::Hazard(frame(7.0) + place.x + place.y),
            // The letter is that of a piece which has left, if its tile is not this ground.
            Some(tile) if game.map().tile(place) == Some(tile) => Sprite::Tile(tile),
            _ => continue,
        };
        atlas.add_piece(&mut mesh, as_written_at(place, sprite), viewport.tile(place));
    }
    let on_pixel = |rect: Rect| Rect::from_min_size(rect.min.round(), rect.size());
    let player = game.player();
    if game.status() != Status::Won {
        let step = if player.progress() > 0.0 {
            2 * game.moves() + 1 + usize::from(player.progress() > 0.5)
        } else {
            0
        };
        atlas.add(
            &mut mesh,
            as_written_at(game.map().player(), Sprite::Player(player.facing(), step)),
            on_pixel(rect_of(player, viewport)),
        );
    }
    for (index, (enemy, start)) in game.enemies().iter().zip(game.map().enemies()).enumerate() {
        let rect = rect_of(enemy, viewport);
        if screen.intersects(rect) {
            let sprite = as_written_at(start, Sprite::Enemy(enemy.facing(), frame(4.0) + index));
            atlas.add(&mut mesh, sprite, on_pixel(rect));
        }
    }
    mesh
}
