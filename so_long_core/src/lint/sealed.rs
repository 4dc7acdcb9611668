//! Groups the tiles that no player reaches by the area that holds them.

use std::collections::BTreeMap;
use std::ops::Range;

use fixedbitset::FixedBitSet;

use crate::fault::{MAX_LABELS, MAX_PER_RULE};
use crate::grid::Tile;
use crate::path::Regions;

/// The sealed tiles of one kind in one area.
#[derive(Default)]
pub(super) struct Group {
    pub(super) tiles: usize,
    /// The first few runs, as grid indexes.
    pub(super) runs: Vec<Range<usize>>,
}

/// The first groups of a map, and how many more there are.
pub(super) struct Groups {
    pub(super) listed: Vec<Group>,
    pub(super) unlisted: usize,
}

/// The groups of sealed `kind` tiles.
pub(super) fn groups(regions: &Regions, kind: Tile) -> Groups {
    let width = regions.grid().width();
    let (mut groups, mut labels) = (Vec::<Group>::new(), 0);
    let areas = for_each_tile(regions, kind, |ordinal, tile| {
        if ordinal == groups.len() && ordinal < MAX_PER_RULE {
            groups.push(Group::default());
        }
        let Some(group) = groups.get_mut(ordinal) else { return };
        group.tiles += 1;
        match group.runs.last_mut() {
            Some(run) if run.end == tile && !tile.is_multiple_of(width) => run.end += 1,
            Some(_) if labels >= MAX_LABELS => {}
            _ => {
                group.runs.push(tile..tile + 1);
                labels += 1;
            }
        }
    });
    Groups { unlisted: areas - groups.len(), listed: groups }
}

/// Visits each sealed `kind` tile with the number of its group, and returns how many groups
/// there are. All groups past the limit get the number [`MAX_PER_RULE`].
///
/// Floor beside a sealed collectible or exit is left out: that fault has its own rule.
pub(super) fn for_each_tile(
    regions: &Regions,
    kind: Tile,
    mut visit: impl FnMut(usize, usize),
) -> usize {
    let grid = regions.grid();
    let holds = |run: &Range<usize>, tile: Tile| grid.codes()[run.clone()].contains(&(tile as u8));
    let mut left_out = FixedBitSet::with_capacity(regions.limit());
    if kind == Tile::Floor {
        regions.for_each_sealed_run(|run, region| {
            if holds(&run, Tile::Collectible) || holds(&run, Tile::Exit) {
                left_out.insert(region);
            }
        });
    }
    let (mut seen, mut ordinals) = (FixedBitSet::with_capacity(regions.limit()), BTreeMap::new());
    regions.for_each_sealed_run(|run, region| {
        let is_only_a_corner = run.len() == 1 && grid.is_corner(run.start);
        if left_out[region] || is_only_a_corner || !holds(&run, kind) {
            return;
        }
        if !seen.put(region) && ordinals.len() < MAX_PER_RULE {
            ordinals.insert(region, ordinals.len());
        }
        let ordinal = ordinals.get(&region).copied().unwrap_or(MAX_PER_RULE);
        run.filter(|&tile| grid.at(tile) == kind).for_each(|tile| visit(ordinal, tile));
    });
    seen.count_ones(..)
}
