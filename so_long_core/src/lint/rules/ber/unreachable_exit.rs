//! `ber/unreachable-exit`

use fixedbitset::FixedBitSet;

use crate::fault::{Fault, Faults};
use crate::grid::Tile;
use crate::lint::choice::Choice;
use crate::lint::entry::{Check, Code, Entry, Fixer, MapRule, Mend, Stage, Streaming};
use crate::lint::level::Level;
use crate::lint::paths::{OPENS_WALLS, sealed_exit};
use crate::lint::scan::Scan;
use crate::path::Regions;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "No path leads from the player to the exit.",
    reason: "The game is won on the exit.",
    example: "1111111\n1P0C1E1\n1111111\n",
    code: Code::Map(MapRule {
        check: Check::Rows(check),
        fix: Some(Fixer {
            summary: OPENS_WALLS,
            stage: Stage::Paths,
            mend: Mend::Connect(targets),
        }),
        streaming: Streaming::Vouches,
    }),
};

fn check(scan: &Scan, faults: &mut Faults) {
    let (Some(grid), Some(paths)) = (&scan.grid, scan.paths()) else { return };
    let Some(exit) = sealed_exit(grid, &paths.reached) else { return };
    faults.add(|| {
        Fault::new("the player cannot reach the exit")
            .at_each(grid.find(Tile::Exit).map(|exit| scan.span(grid.position(exit))))
            .with_help(scan.path_help("open a path; diagonal steps do not count"))
            .with_fix(scan.repair_for(exit))
    });
}

fn targets(regions: &Regions, choice: &Choice, targets: &mut FixedBitSet) {
    if choice.takes_unsafe(0) {
        targets.extend(sealed_exit(regions.grid(), &regions.reached()));
    }
}
