//! `ber/through-exit`

use crate::fault::{Fault, Faults};
use crate::grid::{LockedExit, Tile};
use crate::lint::entry::{Check, Code, Entry, MapRule, Streaming};
use crate::lint::level::Level;
use crate::lint::paths::collectibles;
use crate::lint::scan::Scan;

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
    let Some((terrain, paths)) = scan.paths() else { return };
    let &[exit] = scan.piece(Tile::Exit).places.as_slice() else { return };
    let behind = terrain.behind_exits();
    if scan.movement() == LockedExit::Walkable && paths.can_be_won && !behind.is_empty() {
        let what = collectibles(behind.count());
        faults.add(|| {
            Fault::new(format!("the only path to {what} crosses the locked exit"))
                .at(scan.span(exit), "a wall in some games")
                .at_each(terrain.places(&behind).map(|place| scan.span(place)))
                .with_help("open a way around the exit")
        });
    }
}
