//! `ber/unreachable-exit`

use crate::fault::{Fault, Faults};
use crate::grid::{Position, Tile};
use crate::lint::choice::Choice;
use crate::lint::entry::{Check, Code, Entry, Fixer, MapRule, Mend, Stage, Streaming};
use crate::lint::level::Level;
use crate::lint::paths::OPENS_WALLS;
use crate::lint::scan::Scan;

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
    let Some((terrain, paths)) = scan.paths() else { return };
    let Some(exit) = paths.sealed_exit else { return };
    faults.add(|| {
        Fault::new("the player cannot reach the exit")
            .at_each(terrain.find(Tile::Exit).map(|exit| scan.span(exit)))
            .with_help(scan.path_help("open a path; diagonal steps do not count"))
            .with_fix(scan.repair_for(exit))
    });
}

fn targets(scan: &Scan, choice: &Choice, mark: &mut dyn FnMut(Position)) {
    let exit = scan.paths().and_then(|(_, paths)| paths.sealed_exit);
    exit.filter(|_| choice.takes_unsafe(0)).into_iter().for_each(mark);
}
