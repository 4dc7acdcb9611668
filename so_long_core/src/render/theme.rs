//! Which picture shows what.

use std::collections::BTreeMap;

use super::{Picture, Texture, art, letter_looks};
use crate::grid::{Direction, Edge, MapOptions, Position, Tile};

/// Something that stands on the ground. A number is a frame of its animation, and may be
/// any size: animations loop. Frame 0 is the still picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sprite {
    /// A tile, standing still. The exit is closed.
    Tile(Tile),
    /// The player, walking.
    Player(Direction, usize),
    /// An enemy, drifting.
    Enemy(Direction, usize),
    /// A collectible, glinting.
    Collectible(usize),
    /// The exit, once it has opened.
    OpenExit(usize),
    /// A hazard, flickering.
    Hazard(usize),
    /// The wall on one side or corner of the border.
    Wall(Edge),
    /// A character that is no tile.
    Unknown,
    /// A letter that has a look of its own, from [`Theme::for_letter`].
    Letter(char, Direction, usize),
}

/// Indexes into the pictures.
type Frames = Vec<usize>;

/// The sprites of the game. The default is a night quest, in 16×16 pixel art.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Theme {
    pictures: Vec<Picture>,
    /// The floors in the open, and the floors in the shadow of a wall.
    floors: [Frames; 2],
    /// There are walls for each set of [`OPEN_SIDES`]. A user's texture has one picture for all,
    /// drawn over the floor.
    walls: Vec<Frames>,
    /// The user's pictures for the border.
    edges: BTreeMap<Edge, usize>,
    /// The player has frames for each of [`Direction::ALL`].
    player: [Frames; 4],
    enemy: [Frames; 4],
    collectible: Frames,
    exit: usize,
    open_exit: Frames,
    hazard: Frames,
    unknown: usize,
    open_glow: Picture,
    /// The letters that have frames of their own, for each of [`Direction::ALL`].
    letters: BTreeMap<char, [Frames; 4]>,
    /// The user has a texture for these tiles.
    textured: Vec<Tile>,
}

/// The neighbours that shape a wall: north, south, west, east, south-west and south-east.
const OPEN_SIDES: [(isize, isize); 6] = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, 1), (1, 1)];

impl Theme {
    /// Every picture. The other methods give indexes into this.
    pub fn pictures(&self) -> &[Picture] {
        &self.pictures
    }

    /// The one or two pictures of the floor or wall at `place`, from the bottom up. Walls
    /// join their neighbours, and the floor varies from place to place. `edge` is [`Edge::at`] that place.
    pub fn ground(
        &self,
        place: Position,
        edge: Option<Edge>,
        is_wall: impl Fn(Position) -> bool,
    ) -> impl Iterator<Item = usize> {
        let wall_at = |(dx, dy): (isize, isize)| {
            let beside = place.x.checked_add_signed(dx).zip(place.y.checked_add_signed(dy));
            beside.is_some_and(|(x, y)| is_wall(Position::new(x, y)))
        };
        let hash =
            (place.x as u32).wrapping_mul(0x9E37_79B1) ^ (place.y as u32).wrapping_mul(0x85EB_CA77);
        let variety = ((hash ^ hash >> 15).wrapping_mul(0xC2B2_AE3D) >> 16) as usize;
        let floor = |is_shaded: bool| frame(&self.floors[usize::from(is_shaded)], variety);
        let piece_of_border = edge.and_then(|edge| self.edges.get(&edge).copied());
        let layers = match self.walls.as_slice() {
            _ if piece_of_border.is_some() && is_wall(place) => {
                [Some(floor(false)), piece_of_border]
            }
            [texture] => [Some(floor(false)), is_wall(place).then(|| texture[0])],
            joined if is_wall(place) => {
                let sides = OPEN_SIDES
                    .iter()
                    .rev()
                    .fold(0, |bits, &side| bits << 1 | usize::from(!wall_at(side)));
                [Some(frame(&joined[sides], variety)), None]
            }
            _ => [Some(floor(wall_at((0, -1)))), None],
        };
        layers.into_iter().flatten()
    }

    /// The picture of a sprite.
    pub fn picture_of(&self, sprite: Sprite) -> usize {
        match sprite {
            Sprite::Player(facing, step) => frame(&self.player[facing as usize], step),
            Sprite::Enemy(facing, step) => frame(&self.enemy[facing as usize], step),
            Sprite::Collectible(step) => frame(&self.collectible, step),
            Sprite::OpenExit(step) => frame(&self.open_exit, step),
            Sprite::Unknown => self.unknown,
            Sprite::Letter(letter, facing, step) => match self.letters.get(&letter) {
                Some(facings) => frame(&facings[facing as usize], step),
                None => self.unknown,
            },
            Sprite::Tile(Tile::Floor) => self.floors[0][0],
            Sprite::Tile(Tile::Wall) => self.walls[self.walls.len() - 1][0],
            Sprite::Tile(Tile::Collectible) => self.collectible[0],
            Sprite::Tile(Tile::Player) => self.player[Direction::Down as usize][0],
            Sprite::Tile(Tile::Enemy) => self.enemy[Direction::Down as usize][0],
            Sprite::Tile(Tile::Exit) => self.exit,
            Sprite::Tile(Tile::Hazard) => self.hazard[0],
            Sprite::Hazard(step) => frame(&self.hazard, step),
            Sprite::Wall(edge) => match self.edges.get(&edge) {
                Some(&picture) => picture,
                None => self.picture_of(Sprite::Tile(Tile::Wall)),
            },
        }
    }

    /// What to draw for a tile that is written with `letter`, and that would else be drawn as
    /// `sprite`. That is the letter's own look if it has one. All open exits look the same.
    pub fn for_letter(&self, letter: char, sprite: Sprite) -> Sprite {
        match sprite {
            _ if !self.letters.contains_key(&letter) => sprite,
            Sprite::Player(facing, step) | Sprite::Enemy(facing, step) => {
                Sprite::Letter(letter, facing, step)
            }
            Sprite::Collectible(step) | Sprite::Hazard(step) => {
                Sprite::Letter(letter, Direction::Down, step)
            }
            Sprite::Tile(_) | Sprite::Wall(_) => Sprite::Letter(letter, Direction::Down, 0),
            Sprite::OpenExit(_) | Sprite::Unknown | Sprite::Letter(..) => sprite,
        }
    }

    /// Gives each letter a built-in look of its own, unless the letter or its tile has a texture.
    /// Call it after [`with_texture`](Self::with_texture).
    #[must_use]
    pub fn with_letters(mut self, options: &MapOptions) -> Self {
        for (letter, tile, frames) in letter_looks::of(options) {
            // A floor letter may be a thing that lies on the floor, so it is always marked.
            let is_thing = tile == Tile::Floor;
            if self.letters.contains_key(&letter) || (self.textured.contains(&tile) && !is_thing) {
                continue;
            }
            let left = add(&mut self.pictures, frames.iter().map(Picture::mirrored));
            let right = add(&mut self.pictures, frames);
            self.letters.insert(letter, [left.clone(), right.clone(), left, right]);
        }
        self
    }

    /// One colour for a tile, or for an unknown character, where a sprite would be too
    /// small to see.
    pub fn colour_of(&self, tile: Option<Tile>) -> [u8; 3] {
        match tile {
            Some(Tile::Floor) => [0x1D, 0x33, 0x33],
            Some(Tile::Wall) => [0x6B, 0x76, 0xA0],
            Some(Tile::Collectible) => [0x9B, 0xE3, 0xF5],
            Some(Tile::Player) => [0x5F, 0xE0, 0x78],
            Some(Tile::Exit) => [0xFF, 0xB8, 0x3C],
            Some(Tile::Enemy) => [0xB8, 0x8C, 0xFF],
            Some(Tile::Hazard) => [0xD6, 0x40, 0x5A],
            None => [0xFF, 0x00, 0x90],
        }
    }

    /// Returns whether a tile is drawn with a texture, and not with the built-in art.
    pub fn has_texture(&self, tile: Tile) -> bool {
        self.textured.contains(&tile)
    }

    /// Returns whether a piece would stand on a square of this colour, which the floor does not have.
    /// The game that it is from then most likely takes the colour for transparent.
    pub fn has_backdrop(&self, colour: [u8; 3]) -> bool {
        let is_backed =
            |tile| self.pictures[self.picture_of(Sprite::Tile(tile))].percent_of_rim(colour) >= 50;
        let mut pieces =
            self.textured.iter().filter(|tile| !matches!(tile, Tile::Floor | Tile::Wall));
        !is_backed(Tile::Floor) && pieces.any(|&tile| is_backed(tile))
    }

    /// Shows `sprite` by a texture. [`Sprite::Tile`] also replaces each facing, and the open exit.
    /// [`Sprite::Letter`] is for every facing of that letter. What stands still takes the first frame.
    #[must_use]
    pub fn with_texture(mut self, sprite: Sprite, texture: Texture) -> Self {
        let frames = add(&mut self.pictures, texture.frames);
        let index = frames[0];
        let still = || vec![index];
        let moving = || frames.clone();
        if let Sprite::Tile(tile) = sprite
            && !self.textured.contains(&tile)
        {
            self.textured.push(tile);
        }
        match sprite {
            Sprite::Tile(Tile::Floor) => self.floors.fill_with(still),
            Sprite::Tile(Tile::Wall) => self.walls = vec![still()],
            Sprite::Wall(edge) => drop(self.edges.insert(edge, index)),
            Sprite::Tile(Tile::Player) => self.player.fill_with(moving),
            Sprite::Tile(Tile::Enemy) => self.enemy.fill_with(moving),
            Sprite::Tile(Tile::Hazard) | Sprite::Hazard(_) => self.hazard = frames,
            Sprite::Tile(Tile::Collectible) | Sprite::Collectible(_) => self.collectible = frames,
            Sprite::Tile(Tile::Exit) => {
                self.exit = index;
                let picture = &self.pictures[index];
                let large_enough = picture.scaled(picture.0.width().max(self.open_glow.0.width()));
                self.open_exit = add(&mut self.pictures, [large_enough.under(&self.open_glow)]);
            }
            Sprite::Player(facing, _) => self.player[facing as usize] = frames,
            Sprite::Enemy(facing, _) => self.enemy[facing as usize] = frames,
            Sprite::OpenExit(_) => self.open_exit = frames,
            Sprite::Unknown => self.unknown = index,
            Sprite::Letter(letter, ..) => {
                self.letters.insert(letter, std::array::from_fn(|_| moving()));
            }
        }
        self
    }
}

impl Default for Theme {
    fn default() -> Self {
        let art = art::parts();
        let part = |name: &str| art[name].clone();
        let mut pictures = Vec::new();
        let mut frames = |new: Vec<Picture>| add(&mut pictures, new);

        let plain = || part("floor_0");
        let details = ["floor_1", "floor_2", "floor_1", "floor_2", "floor_3", "floor_4"]
            .map(|detail| plain().under(&art[detail]));
        let floors: Vec<_> =
            [plain(), plain().mirrored()].into_iter().cycle().take(10).chain(details).collect();
        let shaded = floors.iter().map(|floor| floor.clone().under(&art["floor_shadow"])).collect();

        let walk = |body: &str, standing: &str, stepping: Picture, other_step: Picture| {
            let still = part(standing).under(&art[body]);
            vec![
                still.clone(),
                stepping.under(&art[body].raised()),
                still,
                other_step.under(&art[body].raised()),
            ]
        };
        let [up, down] = ["ranger_up", "ranger_down"].map(|body| {
            walk(body, "legs_standing", part("legs_stepping"), art["legs_stepping"].mirrored())
        });
        let right = walk(
            "ranger_right",
            "legs_side_standing",
            part("legs_side_striding"),
            part("legs_side_striding"),
        );
        let wraith = vec![
            part("wraith_hem_0").under(&art["wraith"]),
            part("wraith_hem_1").under(&art["wraith"]),
        ];
        let mirrored =
            |frames: &[Picture]| frames.iter().map(Picture::mirrored).collect::<Vec<_>>();
        let glints =
            ["glint_0", "glint_1", "glint_0"].map(|glint| part("shard").under(&art[glint]));

        Self {
            floors: [frames(floors), frames(shaded)],
            walls: (0..1 << OPEN_SIDES.len())
                .map(|sides| frames(joined_walls(&art, sides)))
                .collect(),
            player: [up, down, mirrored(&right), right].map(&mut frames),
            enemy: [mirrored(&wraith), wraith.clone(), mirrored(&wraith), wraith].map(&mut frames),
            collectible: frames(std::iter::repeat_n(part("shard"), 13).chain(glints).collect()),
            exit: frames(vec![part("haven")])[0],
            open_exit: frames(vec![
                part("haven_open_0"),
                part("haven_open_0").under(&art["haven_open_1"]),
            ]),
            hazard: frames(vec![part("thorns")]),
            edges: BTreeMap::new(),
            unknown: frames(vec![part("unknown")])[0],
            open_glow: part("open_glow"),
            letters: BTreeMap::new(),
            textured: Vec::new(),
            pictures,
        }
    }
}

fn joined_walls(art: &BTreeMap<&str, Picture>, sides: usize) -> Vec<Picture> {
    let [north, south, west, east, south_west, south_east] =
        std::array::from_fn(|bit| sides >> bit & 1 == 1);
    let pair = |name: &str, left: bool, right: bool| {
        [(left, art[name].clone()), (right, art[name].mirrored())]
    };
    let edges = pair("wall_south_west", south_west && !south, south_east && !south)
        .into_iter()
        .chain([(south, art["wall_south"].clone())])
        .chain(pair("wall_west", west, east))
        .chain(pair("wall_face_end", west && south, east && south))
        .chain([(north, art["wall_north"].clone())]);
    let edges = edges
        .filter(|(is_open, _)| *is_open)
        .fold(Picture::clear(art["wall_0"].0.width()), |all, (_, edge)| all.under(&edge));
    let bare = art["wall_0"].clone().under(&edges);
    let mossy = art["wall_0"].clone().under(&art["wall_1"]).under(&edges);
    vec![bare.clone(), bare.clone(), bare, mossy]
}

/// Adds pictures, and returns their indexes. Equal pictures share an index, which keeps an atlas
/// small.
fn add(pictures: &mut Vec<Picture>, new: impl IntoIterator<Item = Picture>) -> Frames {
    let index = |picture| {
        pictures.iter().position(|known| *known == picture).unwrap_or_else(|| {
            pictures.push(picture);
            pictures.len() - 1
        })
    };
    new.into_iter().map(index).collect()
}

fn frame(frames: &Frames, step: usize) -> usize {
    frames[step % frames.len()]
}
