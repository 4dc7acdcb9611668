//! One round of the enemies, in which each of them decides on its step. The game and the solver
//! both play rounds through this module.

use std::collections::HashMap;

use super::Stride;
use super::{EnemyStep, OpenSides};
use crate::grid::{Definition, Direction, Grid, Movement, Tile};
use crate::reach::steps_from;

/// The hunters' distances are forgotten when they have grown to this many in all.
const MAX_KEPT_DISTANCES: usize = 1 << 23;

/// What the enemies can see of the player's doings.
pub(crate) struct Situation<'a> {
    /// The tile that the player stands on, or is leaving.
    pub(crate) player: usize,
    /// Whether the collectible on a tile has been taken.
    pub(crate) is_taken: &'a dyn Fn(usize) -> bool,
    /// Situations with the same number have the same collectibles taken.
    pub(crate) taken_number: u32,
}

/// Plays the rounds of one map. It keeps memory that later rounds can use again.
pub(crate) struct Referee<'a> {
    grid: &'a Grid,
    /// How each enemy behaves, in the reading order of their starts.
    enemies: &'a [Definition],
    /// The number of enemies on each tile during a round. Empty if none stops another.
    enemies_on: Vec<u32>,
    /// A hunter's distances to the player, by the player's tile, the taken collectibles and the
    /// hunter's definition.
    distances: HashMap<(usize, u32, Definition), Vec<u32>>,
    /// How many tiles the hunters' searches have gone through.
    pub(crate) searched_tiles: usize,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(grid: &'a Grid, enemies: &'a [Definition]) -> Self {
        let is_crowded = enemies.iter().any(|enemy| enemy.is_stopped_by(Tile::Enemy));
        let enemies_on = if is_crowded { vec![0; grid.len()] } else { Vec::new() };
        Self { grid, enemies, enemies_on, distances: HashMap::new(), searched_tiles: 0 }
    }

    /// Returns the enemies as they stand before the first round. `draw` gives a random number below
    /// its argument.
    pub(crate) fn start(&self, draw: &mut dyn FnMut(usize) -> usize) -> Vec<Stride> {
        let grid = self.grid;
        let mut strides = Vec::new();
        for (tile, enemy) in grid.find(Tile::Enemy).zip(self.enemies) {
            let open = grid.around(tile).map(|next| !enemy.is_stopped_by(grid.at(next)));
            let facing = enemy.first_facing(open).unwrap_or_else(|| drawn_side(open, draw));
            strides.push(Stride::staying(tile, facing));
        }
        strides
    }

    /// Replaces each enemy's last stride by its next one, in the reading order of their starts.
    pub(crate) fn play_round(
        &mut self,
        strides: &mut [Stride],
        situation: &Situation,
        draw: &mut dyn FnMut(usize) -> usize,
    ) {
        let is_crowded = !self.enemies_on.is_empty();
        if is_crowded {
            for stride in strides.iter() {
                self.enemies_on[stride.to as usize] += 1;
            }
        }
        for (stride, &enemy) in strides.iter_mut().zip(self.enemies) {
            *stride = self.next_stride(enemy, *stride, situation, draw);
            if is_crowded {
                self.enemies_on[stride.from as usize] -= 1;
                self.enemies_on[stride.to as usize] += 1;
            }
        }
        if is_crowded {
            for stride in strides.iter() {
                self.enemies_on[stride.to as usize] = 0;
            }
        }
    }

    fn next_stride(
        &mut self,
        enemy: Definition,
        last: Stride,
        situation: &Situation,
        draw: &mut dyn FnMut(usize) -> usize,
    ) -> Stride {
        let grid = self.grid;
        let tile = last.to as usize;
        let open = grid.around(tile).map(|next| {
            let is_occupied = enemy.is_stopped_by(Tile::Enemy) && self.enemies_on[next] > 0;
            !is_occupied && can_stand_on(grid, enemy, next, situation)
        });
        let direction = match enemy.step(last.facing, open) {
            EnemyStep::StraightOn => Some(last.facing),
            EnemyStep::Stay(facing) => return Stride::staying(tile, facing),
            EnemyStep::Draw => Some(drawn_side(open, draw)),
            EnemyStep::FollowPlayer if enemy.moves() == Movement::Chase => {
                chasing_step(grid, tile, open, situation.player)
            }
            EnemyStep::FollowPlayer => self.hunting_step(enemy, tile, open, situation),
        };
        match direction {
            Some(direction) => Stride::towards(grid, tile, direction),
            None => Stride::staying(tile, last.facing),
        }
    }

    /// Returns the first open side that lies on a shortest way to the player.
    fn hunting_step(
        &mut self,
        enemy: Definition,
        tile: usize,
        open: OpenSides,
        situation: &Situation,
    ) -> Option<Direction> {
        let grid = self.grid;
        let taken_number =
            if enemy.is_stopped_by(Tile::Collectible) { situation.taken_number } else { 0 };
        let key = (situation.player, taken_number, enemy);
        if self.distances.len() * grid.len() > MAX_KEPT_DISTANCES
            && !self.distances.contains_key(&key)
        {
            self.distances.clear();
        }
        let steps = self.distances.entry(key).or_insert_with(|| {
            self.searched_tiles += grid.len();
            distances_to_player(grid, enemy, situation)
        });
        let sides = grid.around(tile);
        Direction::ALL.into_iter().find(|&direction| {
            open[direction as usize] && steps[sides[direction as usize]] < steps[tile]
        })
    }
}

/// Returns whether the ground of a tile lets an enemy on. Other enemies are not looked at.
#[inline]
fn can_stand_on(grid: &Grid, enemy: Definition, tile: usize, situation: &Situation) -> bool {
    match grid.at(tile) {
        Tile::Enemy => true,
        Tile::Collectible if enemy.is_stopped_by(Tile::Collectible) => (situation.is_taken)(tile),
        ground => !enemy.is_stopped_by(ground),
    }
}

/// Draws one of the open sides, of which there must be at least one.
fn drawn_side(open: OpenSides, draw: &mut dyn FnMut(usize) -> usize) -> Direction {
    let sides = || Direction::ALL.into_iter().filter(|&direction| open[direction as usize]);
    sides().nth(draw(sides().count())).unwrap_or(Direction::Down)
}

/// Returns a step along the axis on which the player is farther away, or else along the other one.
fn chasing_step(grid: &Grid, tile: usize, open: OpenSides, player: usize) -> Option<Direction> {
    let here = grid.position(tile);
    let player = grid.position(player);
    let horizontal = if player.x < here.x { Direction::Left } else { Direction::Right };
    let vertical = if player.y < here.y { Direction::Up } else { Direction::Down };
    let mut axes = [(player.y.abs_diff(here.y), vertical), (player.x.abs_diff(here.x), horizontal)];
    if axes[1].0 > axes[0].0 {
        axes.reverse();
    }
    let (_, direction) =
        axes.into_iter().find(|&(distance, direction)| distance > 0 && open[direction as usize])?;
    Some(direction)
}

/// Returns a hunter's steps from each tile to the player. If the player stands on a tile that stops
/// the hunter, no tile has a way.
fn distances_to_player(grid: &Grid, enemy: Definition, situation: &Situation) -> Vec<u32> {
    let is_open = |tile| can_stand_on(grid, enemy, tile, situation);
    let start = Some(situation.player).filter(|&tile| is_open(tile));
    steps_from(grid, start, |_, next| is_open(next))
}
