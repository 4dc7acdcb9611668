//! `ber/unreachable-collectible`

use crate::fault::{Fault, Faults, Suggestion};
use crate::grid::{LockedExit, Position};
use crate::lint::fixes::choice::Choice;
use crate::lint::maps::parsed_map::ParsedMap;
use crate::lint::maps::paths::{OPENS_WALLS, collectibles, for_each_chosen};
use crate::lint::table::entry::{Check, Code, Entry, MapRule, Mend, RuleFix, Stage, Streaming};
use crate::lint::table::level::Level;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "No path leads from the player to a collectible.",
    reason: "The exit opens only when every collectible is taken. Steps go up, down, left and right, \
             never diagonally. Walls and hazards block a path. An enemy blocks it only if its letter has \
             `blocks-path`.",
    example: "1111111\n1P0E1C1\n1111111\n",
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
    let sealed = &paths.sealed_collectibles;

    for tiles in &sealed.listed {
        let first = terrain.places(tiles).next().unwrap_or_default();
        let what = collectibles(tiles.count());
        let fault = if paths.reachability.is_behind_locked_exit(first) {
            let walkable = Suggestion::new([("locked-exit", LockedExit::Walkable.to_string())]);
            Fault::new(format!("the locked exit blocks the only path to {what}"))
                .with_help(format!("open a way around the exit, or use `{walkable}`"))
                .suggesting([walkable])
        } else {
            Fault::new(format!("the player cannot reach {what}"))
                .with_help(map.path_help(paths.help_for(map, first)))
        };
        let places = map.run_spans(terrain.places(tiles));
        faults.add(|| fault.at_each(places).with_fix(map.repair_for(first)));
    }
    faults.unlisted += sealed.unlisted;
}

fn targets(map: &ParsedMap, choice: &Choice, mark: &mut dyn FnMut(Position)) {
    if let Some((terrain, paths)) = map.paths() {
        for_each_chosen(terrain, &paths.sealed_collectibles, choice, mark);
    }
}
