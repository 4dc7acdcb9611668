//! Everything that one enemy may do, whatever the seed, the player and the other enemies do.
//!
//! It follows every choice that `Definition::step` allows. It may list a step that never happens
//! in a real game, but it leaves none out, so a proof that rests on it is sound.

use fixedbitset::FixedBitSet;

use super::{EnemyStep, OpenSides};
use crate::grid::{Definition, Direction, Grid, Tile};

/// A stride is what one enemy does in one round. If it stays, both tiles are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stride {
    pub(crate) from: u32,
    pub(crate) to: u32,
    /// Where the enemy looks afterwards. After a step, that is the step's direction.
    pub(crate) facing: Direction,
}

impl Stride {
    pub(crate) fn staying(tile: usize, facing: Direction) -> Self {
        Self { from: tile as u32, to: tile as u32, facing }
    }

    pub(crate) fn towards(grid: &Grid, tile: usize, direction: Direction) -> Self {
        let to = grid.around(tile)[direction as usize] as u32;
        Self { from: tile as u32, to, facing: direction }
    }

    pub(crate) fn is_step(self) -> bool {
        self.from != self.to
    }
}

/// One enemy as the proofs see it.
#[derive(Clone, Copy)]
pub(crate) struct Mover(Definition);

impl Mover {
    /// With `is_alone`, the map has no other enemy that could stand in this one's way.
    pub(crate) fn new(definition: Definition, is_alone: bool) -> Self {
        Self(if is_alone { definition.with_stopped_by(Tile::Enemy, false) } else { definition })
    }

    /// Returns the strides that the enemy may start with.
    pub(crate) fn first_strides(self, grid: &Grid, tile: usize) -> Vec<Stride> {
        let mut strides = Vec::new();
        for open in self.possible_sides(grid, tile) {
            let fixed = self.0.first_facing(open);
            for facing in Direction::ALL {
                if fixed.map_or(open[facing as usize], |fixed| fixed == facing) {
                    self.add_strides(grid, tile, facing, &mut strides);
                }
            }
        }
        strides
    }

    /// Returns the strides that may follow one.
    pub(crate) fn next_strides(self, grid: &Grid, last: Stride) -> Vec<Stride> {
        let mut strides = Vec::new();
        self.add_strides(grid, last.to as usize, last.facing, &mut strides);
        strides
    }

    /// Returns the tiles that the enemy which starts on `tile` may ever stand on.
    pub(crate) fn beat(self, grid: &Grid, tile: usize) -> FixedBitSet {
        let mut beat = FixedBitSet::with_capacity(grid.len());
        let mut seen = FixedBitSet::with_capacity(Direction::ALL.len() * grid.len());
        let mut waiting = self.first_strides(grid, tile);
        let mut following = Vec::new();
        beat.insert(tile);
        while let Some(Stride { to, facing, .. }) = waiting.pop() {
            if !seen.put(Direction::ALL.len() * to as usize + facing as usize) {
                beat.insert(to as usize);
                self.add_strides(grid, to as usize, facing, &mut following);
                waiting.append(&mut following);
            }
        }
        beat
    }

    /// Adds each stride that may come next, unless `strides` has it already.
    fn add_strides(self, grid: &Grid, tile: usize, facing: Direction, strides: &mut Vec<Stride>) {
        let mut add = |mut stride: Stride| {
            if !self.0.minds_facing() {
                stride.facing = Direction::Down;
            }
            if !strides.contains(&stride) {
                strides.push(stride);
            }
        };
        for open in self.possible_sides(grid, tile) {
            let step = self.0.step(facing, open);
            match step {
                EnemyStep::StraightOn => add(Stride::towards(grid, tile, facing)),
                EnemyStep::Stay(facing) => add(Stride::staying(tile, facing)),
                EnemyStep::Draw | EnemyStep::FollowPlayer => {
                    for direction in Direction::ALL {
                        if open[direction as usize] {
                            add(Stride::towards(grid, tile, direction));
                        }
                    }
                }
            }
            if matches!(step, EnemyStep::FollowPlayer) {
                add(Stride::staying(tile, facing));
            }
        }
    }

    /// Returns each way in which the sides of a tile may be open. A collectible may have been taken
    /// or not, and another enemy may stand anywhere.
    fn possible_sides(self, grid: &Grid, tile: usize) -> impl Iterator<Item = OpenSides> + use<> {
        let (mut surely_open, mut maybe_open) = (0_u8, 0_u8);
        for (side, next) in grid.around(tile).into_iter().enumerate() {
            let ground = grid.at(next);
            let may_change = matches!(ground, Tile::Collectible | Tile::Enemy);
            if self.0.is_stopped_by(ground) && !may_change {
                continue;
            }
            if self.0.is_stopped_by(ground) || self.0.is_stopped_by(Tile::Enemy) {
                maybe_open |= 1 << side;
            } else {
                surely_open |= 1 << side;
            }
        }
        let subsets = (0..=maybe_open).filter(move |subset| subset & !maybe_open == 0);
        subsets
            .map(move |subset| std::array::from_fn(|side| (surely_open | subset) >> side & 1 == 1))
    }
}
