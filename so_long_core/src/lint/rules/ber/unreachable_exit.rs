//! `ber/unreachable-exit`

use crate::fault::{Fault, Faults};
use crate::grid::{Position, Tile};
use crate::lint::fixes::choice::Choice;
use crate::lint::maps::parsed_map::ParsedMap;
use crate::lint::maps::paths::OPENS_WALLS;
use crate::lint::table::entry::{Check, Code, Entry, MapRule, Mend, RuleFix, Stage, Streaming};
use crate::lint::table::level::Level;
use crate::reach::least_walled_in;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "No path leads from the player to the exit.",
    reason: "The game is won on the exit. With `several-exits`, it is enough to reach one of them.",
    example: "1111111\n1P0C1E1\n1111111\n",
    mended: "1111111\n1P0C0E1\n1111111\n",
    code: Code::Map(MapRule {
        check: Check::Rows(check),
        fix: Some(RuleFix {
            summary: OPENS_WALLS,
            stage: Stage::Paths,
            mend: Mend::Connect(targets),
        }),
        streaming: Streaming::Vouches,
    }),
};

fn check(map: &ParsedMap, faults: &mut Faults) {
    let Some((terrain, paths)) = map.paths() else { return };
    let Some(exit) = paths.sealed_exit else { return };
    faults.add(|| {
        Fault::new("the player cannot reach the exit")
            .at_each(terrain.find(Tile::Exit).map(|exit| map.span(exit)))
            .with_help(map.path_help(paths.help_for(map, exit)))
            .with_fix(map.repair_for(exit_to_open(map, exit)))
    });
}

fn targets(map: &ParsedMap, choice: &Choice, mark: &mut dyn FnMut(Position)) {
    if choice.takes_unsafe(0)
        && let Some((_, paths)) = map.paths()
        && let Some(exit) = paths.sealed_exit
    {
        mark(exit_to_open(map, exit));
    }
}

/// Returns the exit that the fix connects. If several are allowed, it is the one behind the fewest
/// walls.
fn exit_to_open(map: &ParsedMap, first: Position) -> Position {
    if !map.options.several_exits() || map.piece(Tile::Exit).count == 1 || !map.can_be_repaired() {
        return first;
    }
    let Some(grid) = map.grid() else { return first };
    let nearest =
        least_walled_in(&grid.for_path_rules(map.options), map.movement(), grid.find(Tile::Exit));
    nearest.map_or(first, |exit| grid.position(exit))
}
