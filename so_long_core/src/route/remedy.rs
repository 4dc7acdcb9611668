//! Why a level cannot be won alive, and the small changes that would mend it.
//!
//! First it finds the enemies that are to blame, by taking enemies away until the level is won. Then it
//! tries one change at a time, nearest to those enemies first: a wall opened, or one of them moved.
//! Taking them away always works, and so comes last. Each try gets only a little effort, since a good
//! remedy is one whose win is easy to find.

use super::{Route, Solver};
use crate::grid::{Grid, Position, Tile};
use crate::map::Map;
use crate::reach::steps_from;

/// Each try gets one part in this many of the solver's effort.
const TRY_SHARE: u64 = 2_000;
const MOST_WALLS_TRIED: usize = 40;
const MOST_PLACES_TRIED: usize = 12;
/// With more enemies than this, a set with none to spare is found, which may not be the smallest.
const MOST_ENEMIES_FOR_ALL_SETS: usize = 6;

/// What stands in the way of a win, and what would mend that.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Advice {
    blamed: Vec<Position>,
    remedies: Vec<Remedy>,
}

impl Advice {
    /// Returns the starts of a smallest set of enemies without which a win was found.
    pub fn blamed(&self) -> &[Position] {
        &self.blamed
    }

    /// Returns up to three remedies. Those that keep every enemy come first.
    pub fn remedies(&self) -> &[Remedy] {
        &self.remedies
    }
}

/// Changes that leave a map valid, and a route that then wins it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remedy {
    changes: Vec<(Position, char)>,
    route: Route,
}

impl Remedy {
    /// Returns each place that changes, with its new letter.
    pub fn changes(&self) -> &[(Position, char)] {
        &self.changes
    }

    /// Returns what to do to `map`, such as `open the wall at 2:4`. `name_of` writes a place.
    pub fn in_words(&self, map: &Map, name_of: impl Fn(Position) -> String) -> String {
        let mut steps = Vec::new();
        let mut places = self.changes.iter().map(|&(place, _)| place).peekable();
        while let Some(place) = places.next() {
            let name = name_of(place);
            steps.push(match places.next_if(|&next| map.tile(next) == Some(Tile::Floor)) {
                Some(to) => format!("move the enemy at {name} to {}", name_of(to)),
                None if map.tile(place) == Some(Tile::Wall) => format!("open the wall at {name}"),
                None => format!("take away the enemy at {name}"),
            });
        }
        steps.join(", and ")
    }

    /// Returns the route that wins the changed map, in the solver's mode and with its seed.
    pub fn route(&self) -> &Route {
        &self.route
    }
}

/// One change to a map. Each number is a tile.
#[derive(Clone, Copy)]
enum Change {
    /// A wall or an enemy becomes floor.
    Clear(usize),
    Move {
        enemy: usize,
        to: usize,
    },
}

pub(super) fn advise(map: &Map, solver: &Solver) -> Advice {
    let quick =
        solver.clone().with_mode(solver.mode_for(map)).with_effort(solver.effort / TRY_SHARE);
    let mender = Mender { map, grid: map.grid(), solver: quick };
    let Some((blamed, removal)) = mender.blame() else { return Advice::default() };
    let walls = mender.walls_near(&blamed).into_iter().map(|wall| vec![Change::Clear(wall)]);
    let mut remedies = Vec::from_iter(walls.filter_map(|changes| mender.try_out(&changes)).take(1));
    remedies.extend(
        mender.moves_of(&blamed).iter().filter_map(|changes| mender.try_out(changes)).take(1),
    );
    remedies.push(removal);
    Advice { blamed: blamed.iter().map(|&tile| map.grid().position(tile)).collect(), remedies }
}

struct Mender<'a> {
    map: &'a Map,
    grid: &'a Grid,
    solver: Solver,
}

impl Mender<'_> {
    /// Returns the enemies to blame, and the remedy that takes them away. `None` if the level is won as
    /// it is, or not even without enemies.
    fn blame(&self) -> Option<(Vec<usize>, Remedy)> {
        let without = |enemies: &[usize]| {
            self.try_out(&Vec::from_iter(enemies.iter().map(|&enemy| Change::Clear(enemy))))
        };
        if without(&[]).is_some() {
            return None;
        }
        let enemies = Vec::from_iter(self.grid.find(Tile::Enemy));
        if enemies.len() <= MOST_ENEMIES_FOR_ALL_SETS {
            let mut sets = Vec::from_iter(1..1_u32 << enemies.len());
            sets.sort_by_key(|set| set.count_ones());
            return sets.into_iter().find_map(|set| {
                let members = (0..enemies.len()).filter(|index| set >> index & 1 == 1);
                let blamed = Vec::from_iter(members.map(|index| enemies[index]));
                without(&blamed).map(|remedy| (blamed, remedy))
            });
        }
        let mut remedy = without(&enemies)?;
        let mut blamed = enemies.clone();
        for enemy in enemies {
            let fewer = Vec::from_iter(blamed.iter().copied().filter(|&other| other != enemy));
            if let Some(milder) = without(&fewer) {
                blamed = fewer;
                remedy = milder;
            }
        }
        Some((blamed, remedy))
    }

    /// Returns the inner walls beside open ground, nearest to the enemies first.
    fn walls_near(&self, enemies: &[usize]) -> Vec<usize> {
        let grid = self.grid;
        let steps = steps_from(grid, enemies.iter().copied(), |here, next| {
            grid.at(here) != Tile::Wall && !grid.is_border(next)
        });
        let mut walls =
            Vec::from_iter(grid.find(Tile::Wall).filter(|&wall| steps[wall] != u32::MAX));
        // A wall between two open tiles makes a way round. Any other makes only a niche.
        let open_sides =
            |wall: usize| grid.neighbours(wall).filter(|&side| grid.at(side) != Tile::Wall).count();
        walls.sort_by_key(|&wall| (steps[wall] + if open_sides(wall) > 1 { 0 } else { 3 }, wall));
        walls.truncate(MOST_WALLS_TRIED);
        walls
    }

    /// Returns ways to move all these enemies, to floor that is far from the shortest route.
    fn moves_of(&self, enemies: &[usize]) -> Vec<Vec<Change>> {
        let grid = self.grid;
        let mut route = vec![self.map.ends().0];
        for step in self.solver.shortest(self.map).inputs().flatten() {
            route.push(grid.around(route[route.len() - 1])[step as usize]);
        }
        let is_open = |_, next| grid.at(next) != Tile::Wall;
        let from_route = steps_from(grid, route.iter().copied(), is_open);
        let from_player = steps_from(grid, [route[0]], is_open);
        // An enemy that nobody can meet is no enemy, so sealed floor is left out.
        let mut places =
            Vec::from_iter(grid.find(Tile::Floor).filter(|&tile| from_route[tile] != u32::MAX));
        places.sort_by_key(|&tile| std::cmp::Reverse((from_route[tile], from_player[tile])));
        let stride = (places.len() / MOST_PLACES_TRIED).max(1);
        let choices = places.windows(enemies.len()).step_by(stride).take(MOST_PLACES_TRIED);
        let moves = |places: &[usize]| {
            enemies.iter().zip(places).map(|(&enemy, &to)| Change::Move { enemy, to }).collect()
        };
        choices.map(moves).collect()
    }

    /// Returns the changes as a remedy, if the changed map is valid and a win is found.
    fn try_out(&self, changes: &[Change]) -> Option<Remedy> {
        if self.solver.stop.is_requested() {
            return None;
        }
        let options = self.map.options();
        let mut grid = self.grid.clone();
        let mut changed = Vec::new();
        for &change in changes {
            let (Change::Clear(tile) | Change::Move { enemy: tile, .. }) = change;
            grid.set_at(tile, Tile::Floor);
            changed.push(tile);
            if let Change::Move { enemy, to } = change {
                grid.set_at(to, Tile::Enemy);
                if let Some(letter) = self.grid.unusual_letter(enemy, options) {
                    grid.set_letter(to, letter);
                }
                changed.push(to);
            }
        }
        let route = self.solver.alive(&grid.to_map(options).ok()?).route()?.clone();
        let changes =
            changed.into_iter().map(|tile| (grid.position(tile), grid.letter(tile, options)));
        Some(Remedy { changes: changes.collect(), route })
    }
}
