//! Connected areas: horizontal runs of open tiles, joined in petgraph's union-find.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use petgraph::unionfind::UnionFind;

use super::bits::{mask_without, runs};
use crate::grid::{Grid, LockedExit, Tile};

/// The set that every player's run is joined to.
const PLAYERS: u32 = 0;

/// A checkered map has as many runs as half its bytes, so only a small map keeps their labels.
const MAX_TILES_WITH_LABELS: usize = 1 << 20;

/// Keeps a number for each set. Walking the rows again hands out the same labels.
pub(crate) struct Regions<'a> {
    grid: &'a Grid,
    rule: LockedExit,
    roots: Vec<u32>,
    /// One for each run. They save the second walk, which is half the time.
    labels: Option<Vec<u32>>,
}

impl<'a> Regions<'a> {
    pub(crate) fn new(grid: &'a Grid, rule: LockedExit) -> Self {
        let mut sets = UnionFind::new(1);
        let mut players = grid.find(Tile::Player).peekable();
        let mut labels = (grid.len() <= MAX_TILES_WITH_LABELS).then(Vec::new);
        walk(grid, rule, |step| match step {
            Step::New => drop(sets.new_set()),
            Step::Touch(a, b) => drop(sets.union(a, b)),
            Step::Run(tiles, label) => {
                while players.next_if(|&player| player < tiles.end).is_some() {
                    sets.union(PLAYERS, label);
                }
                if let Some(labels) = &mut labels {
                    labels.push(label);
                }
            }
        });
        Self { grid, rule, roots: sets.into_labeling(), labels }
    }

    pub(crate) fn grid(&self) -> &'a Grid {
        self.grid
    }

    /// The tiles that a player can step on, the exit included.
    pub(crate) fn reached(&self) -> FixedBitSet {
        let mut reached = FixedBitSet::with_capacity(self.grid.len());
        self.for_each_run(|tiles, region| {
            if region == self.players_region() {
                reached.insert_range(tiles);
            }
        });
        let crossed = |tile| reached[tile] && self.rule.crosses(self.grid.at(tile));
        let beside_path = |&exit: &usize| self.grid.neighbours(exit).any(crossed);
        let mut exits = FixedBitSet::with_capacity(self.grid.len());
        exits.extend(self.grid.find(Tile::Exit).filter(beside_path));
        reached.union_with(&exits);
        reached
    }

    /// Visits every run that no player reaches, in reading order, with its region.
    pub(crate) fn for_each_sealed_run(&self, mut visit: impl FnMut(Range<usize>, usize)) {
        self.for_each_run(|tiles, region| {
            if region != self.players_region() {
                visit(tiles, region);
            }
        });
    }

    /// Every region's number is below this.
    pub(crate) fn limit(&self) -> usize {
        self.roots.len()
    }

    fn players_region(&self) -> usize {
        self.roots[PLAYERS as usize] as usize
    }

    fn for_each_run(&self, mut visit: impl FnMut(Range<usize>, usize)) {
        let mut visit = |tiles, label: u32| visit(tiles, self.roots[label as usize] as usize);
        let Some(labels) = &self.labels else {
            return walk(self.grid, self.rule, |step| {
                if let Step::Run(tiles, label) = step {
                    visit(tiles, label);
                }
            });
        };
        let (obstacles, mut mask, mut labels) =
            (obstacle_codes(self.rule), Vec::new(), labels.iter());
        for (y, row) in self.grid.codes().chunks(self.grid.width()).enumerate() {
            mask_without(row, &obstacles, &mut mask);
            let offset = y * self.grid.width();
            runs(&mask)
                .zip(&mut labels)
                .for_each(|(run, &label)| visit(offset + run.start..offset + run.end, label));
        }
    }
}

fn obstacle_codes(rule: LockedExit) -> Vec<u8> {
    rule.obstacles().iter().map(|&tile| tile as u8).collect()
}

enum Step {
    /// The next label is in use.
    New,
    /// Two labels belong to one region.
    Touch(u32, u32),
    Run(Range<usize>, u32),
}

/// A run inherits the label of the first run above it, so most need no set of their own.
fn walk(grid: &Grid, rule: LockedExit, mut visit: impl FnMut(Step)) {
    let obstacles = obstacle_codes(rule);
    let (mut mask, mut mask_above) = (Vec::new(), Vec::new());
    let (mut labels, mut labels_above) = (Vec::new(), Vec::new());
    let mut last_label = PLAYERS;
    for (y, row) in grid.codes().chunks(grid.width()).enumerate() {
        mask_without(row, &obstacles, &mut mask);
        let (offset, has_row_below) = (y * grid.width(), (y + 1) * grid.width() < grid.len());
        let mut runs_above = runs(&mask_above).zip(labels_above.iter().copied());
        let mut above = runs_above.next();
        for run in runs(&mask) {
            let mut label = None;
            while let Some((over, other)) = above.as_ref().filter(|(o, _)| o.start < run.end) {
                if over.end > run.start && *label.get_or_insert(*other) != *other {
                    visit(Step::Touch(label.unwrap_or(*other), *other));
                }
                if over.end > run.end {
                    break;
                }
                above = runs_above.next();
            }
            let label = label.unwrap_or_else(|| {
                visit(Step::New);
                last_label += 1;
                last_label
            });
            if has_row_below {
                labels.push(label);
            }
            visit(Step::Run(offset + run.start..offset + run.end, label));
        }
        drop(runs_above);
        std::mem::swap(&mut mask, &mut mask_above);
        std::mem::swap(&mut labels, &mut labels_above);
        labels.clear();
    }
}

#[test]
fn walking_again_gives_the_labels_that_are_kept() {
    let mut random = crate::random::Random::new(1);
    let tiles = [Tile::Floor, Tile::Floor, Tile::Floor, Tile::Wall, Tile::Wall];
    let mut grid =
        Grid::from_codes(150, (0..6000).map(|_| tiles[random.below(tiles.len())] as u8).collect());
    grid.set_at(3075, Tile::Player);
    let kept = Regions::new(&grid, LockedExit::Walkable);
    let walked = Regions { labels: None, ..Regions::new(&grid, LockedExit::Walkable) };
    assert!(kept.labels.is_some() && kept.reached().count_ones(..) > 1);
    assert_eq!(kept.reached(), walked.reached());
}
