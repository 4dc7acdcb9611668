//! `ber/through-exit`

use crate::fault::{Fault, Faults};
use crate::grid::{LockedExit, Tile};
use crate::lint::entry::{Check, Code, Entry, MapRule, Streaming};
use crate::lint::level::Level;
use crate::lint::paths::{collectibles, sealed_exit};
use crate::lint::scan::Scan;
use crate::path::Regions;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Warning,
    summary: "The map can only be won by crossing the locked exit.",
    reason: "In some games the exit is a wall until it opens, and there this map cannot be won. If \
             yours is one, set `locked-exit` to `blocks`, which makes this an error.",
    example: "11111\n1PEC1\n11111\n",
    code: Code::Map(MapRule {
        check: Check::Rows(check),
        fix: None,
        streaming: Streaming::Vouches,
    }),
};

fn check(scan: &Scan, faults: &mut Faults) {
    let (Some(grid), Some(paths)) = (&scan.grid, scan.paths()) else { return };
    let &[exit] = scan.piece(Tile::Exit).places.as_slice() else { return };
    let can_be_won =
        paths.sealed_collectibles.is_none() && sealed_exit(grid, &paths.reached).is_none();
    // No path leads through a dead end.
    let ways = grid.index(exit).into_iter().flat_map(|exit| grid.neighbours(exit));
    let is_dead_end = ways.filter(|&tile| LockedExit::Blocks.crosses(grid.at(tile))).count() < 2;
    if scan.movement() == LockedExit::Blocks || !can_be_won || is_dead_end {
        return;
    }
    let reached = Regions::new(grid, LockedExit::Blocks).reached();
    let behind = || grid.find(Tile::Collectible).filter(|&tile| !reached[tile]);
    if behind().next().is_some() {
        let what = collectibles(behind().count());
        faults.add(|| {
            Fault::new(format!("the only path to {what} crosses the locked exit"))
                .at(scan.span(exit), "a wall in some games")
                .at_each(behind().map(|tile| scan.span(grid.position(tile))))
                .with_help("open a way around the exit")
        });
    }
}
