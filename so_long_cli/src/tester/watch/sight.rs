//! Finds the player and the enemies in a window.
//!
//! A room with no enemy shows which colours the floor, a collectible, the exit and the player have. On
//! any other map, something stands on each tile that has more colours than its ground explains. If they
//! are not the player's, it is an enemy. So no picture of an enemy is needed.

use std::collections::HashMap;

use so_long_core::Direction::{self, Down, Left, Right, Up};
use so_long_core::{Position, Tile};

use super::colours::{Colours, Sample};
use super::controls::Controls;
use super::game::{self, Game, QUIET};
use super::layout::{Fit, Layout};
use super::picture::Picture;
use super::steering::Steering;
use crate::output::Failure;
use crate::tester::judge::examiner::Examiner;

const ROOM: &str = "1111111111 1P00C00001 1000000001 10000000E1 1000000C01 1111111111";
const START: Position = Position::new(1, 1);
const COLLECTIBLES: [Position; 2] = [Position::new(4, 1), Position::new(7, 4)];
const EXIT: Position = Position::new(8, 3);
/// It turns the player every way, takes both collectibles, and ends away from the exit.
const WALK: [Direction; 16] = [
    Down, Up, Right, Right, Right, Right, Down, Left, Down, Down, Right, Right, Right, Left, Left,
    Up,
];
/// The room is watched for this many pictures before and after the walk, to see its animations.
const PICTURES: usize = 16;
/// The bounds on the points of a tile that must be unexplained before something stands there.
const LEAST_STRENGTH: (usize, usize) = (6, 20);

/// What one game looks like, and how it is steered.
#[derive(Clone)]
pub(crate) struct Sight {
    pub(crate) controls: Controls,
    pub(crate) fit: Fit,
    /// The game misses a tap, so a key stays down until the player moves.
    pub(crate) needs_held_keys: bool,
    exit_letter: u8,
    floor: Colours,
    collectible: Colours,
    exit: Colours,
    player: Colours,
    least_strength: usize,
}

/// Something that stands on a tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub(crate) place: Position,
    /// The points that the ground does not explain.
    pub(crate) strength: usize,
    /// Those of them that the player explains, or 0 if it does not look like the player.
    pub(crate) likeness: usize,
}

impl Sight {
    /// Walks through a room. Returns `None` if the window does not show the player's way.
    pub(crate) fn learn(examiner: &Examiner, steering: Steering) -> Result<Option<Self>, Failure> {
        let launch = examiner.runner.launch();
        let mut game = game::start(examiner, "sight", ROOM, &launch, steering.controls)?;
        let before = pictures(&mut game, PICTURES)?;
        let mut walk = Vec::new();
        let mut player = START;
        for step in WALK {
            game.walk(&[step])?;
            player = player.step(step).unwrap_or(player);
            walk.extend(pictures(&mut game, 1)?.into_iter().map(|picture| (picture, player)));
        }
        let after = pictures(&mut game, PICTURES / 2)?;
        let Some(first) = before.first().filter(|_| game.is_running() && !after.is_empty()) else {
            return Ok(None);
        };

        let size = game.layout(Fit::default()).size;
        let sample_by = |fit, picture: &Picture, tile| {
            Sample::of(picture, Layout { size, fit }.area(picture.size(), tile))
        };
        let change_under_player = |fit| {
            let changes = walk.iter().step_by(2).map(|(picture, player)| {
                sample_by(fit, picture, *player).difference(&sample_by(fit, first, *player))
            });
            changes.sum()
        };
        let sizes = [steering.sizes, (first.size(), size)];
        let fit =
            Fit::of_growing_window(sizes, change_under_player).or(steering.fit).unwrap_or_default();
        let layout = game.layout(fit);
        let sample = |picture: &Picture, tile| sample_by(fit, picture, tile);
        let mut looks = Vec::from_iter(before.iter().map(|picture| sample(picture, START)));
        looks.extend(walk.iter().map(|(picture, player)| sample(picture, *player)));

        let mut floor = Colours::default();
        add_floor(&mut floor, &before, layout, &[START, EXIT, COLLECTIBLES[0], COLLECTIBLES[1]]);
        add_floor(&mut floor, &after, layout, &[player, EXIT, COLLECTIBLES[0], COLLECTIBLES[1]]);
        let mut sight = Self {
            controls: steering.controls,
            fit,
            needs_held_keys: false,
            exit_letter: examiner.options.symbol(Tile::Exit).map_or(b'E', |letter| letter as u8),
            collectible: floor.clone(),
            exit: floor.clone(),
            player: Colours::default(),
            least_strength: 0,
            floor,
        };
        let resting = before
            .iter()
            .map(|picture| (picture, START))
            .chain(after.iter().map(|picture| (picture, player)));
        for (picture, player) in
            resting.chain(walk.iter().map(|(picture, player)| (picture, *player)))
        {
            sight.exit.add(&sample(picture, EXIT));
            for collectible in COLLECTIBLES.into_iter().filter(|place| place.steps_to(player) > 1) {
                sight.collectible.add(&sample(picture, collectible));
            }
        }
        let mut strengths = Vec::new();
        for look in &looks {
            sight.player.add_beyond(look, &sight.floor);
            strengths.push(points(&sight.floor.excess(look)));
        }
        strengths.sort_unstable();
        let usual = strengths[strengths.len() / 2];
        sight.least_strength = (usual / 5).clamp(LEAST_STRENGTH.0, LEAST_STRENGTH.1);
        Ok((usual >= sight.least_strength).then_some(sight))
    }

    /// Returns what stands on a tile with this letter, if anything.
    pub(crate) fn mark(&self, place: Position, letter: u8, sample: &Sample) -> Option<Mark> {
        let ground = match letter {
            b'C' => &self.collectible,
            _ if letter == self.exit_letter => &self.exit,
            _ => &self.floor,
        };
        let excess = ground.excess(sample);
        let strength = points(&excess);
        let explained = self.player.explained(&excess);
        let likeness = if 3 * explained >= 2 * strength { explained } else { 0 };
        self.is_strong(strength).then_some(Mark { place, strength, likeness })
    }

    pub(crate) fn is_strong(&self, points: usize) -> bool {
        points >= self.least_strength
    }

    /// Returns whether the room has shown what this letter looks like.
    pub(crate) fn knows(&self, letter: u8) -> bool {
        b"01P".contains(&letter) || self.is_piece(letter)
    }

    pub(crate) fn is_piece(&self, letter: u8) -> bool {
        letter == b'C' || letter == self.exit_letter
    }
}

fn points(counts: &[(u16, usize)]) -> usize {
    counts.iter().map(|&(_, count)| count).sum()
}

fn pictures(game: &mut Game, number: usize) -> Result<Vec<Picture>, Failure> {
    let mut pictures = Vec::new();
    for _ in 0..number {
        game.pause(QUIET)?;
        pictures.extend(game.picture());
    }
    Ok(pictures)
}

/// Adds each look that a floor tile has for half of the time, or shares with several others. What
/// passes by is neither.
fn add_floor(floor: &mut Colours, pictures: &[Picture], layout: Layout, others: &[Position]) {
    let mut times: HashMap<(Position, Sample), usize> = HashMap::new();
    for picture in pictures {
        let mut tiles: HashMap<Sample, usize> = HashMap::new();
        for y in 1..=COLLECTIBLES[1].y {
            for place in (1..=EXIT.x).map(|x| Position::new(x, y)) {
                if !others.contains(&place) {
                    let sample = Sample::of(picture, layout.area(picture.size(), place));
                    *tiles.entry(sample.clone()).or_default() += 1;
                    *times.entry((place, sample)).or_default() += 1;
                }
            }
        }
        for (sample, _) in tiles.iter().filter(|&(_, &count)| count >= 4) {
            floor.add(sample);
        }
    }
    for ((_, sample), _) in times.iter().filter(|&(_, &count)| 2 * count >= pictures.len()) {
        floor.add(sample);
    }
}
