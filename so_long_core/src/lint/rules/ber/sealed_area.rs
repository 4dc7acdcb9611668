//! `ber/sealed-area`

use fixedbitset::FixedBitSet;

use crate::fault::{Fault, Faults};
use crate::grid::Tile;
use crate::lint::choice::Choice;
use crate::lint::entry::{Check, Code, Entry, Fixer, MapRule, Mend, Stage, Streaming};
use crate::lint::level::Level;
use crate::lint::paths::OPENS_WALLS;
use crate::lint::scan::Scan;
use crate::lint::sealed;
use crate::path::Regions;
use crate::text::count;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Off,
    summary: "Some floor cannot be reached.",
    reason: "A sealed room is legal, but is often a forgotten door.",
    example: "11111111\n1PCE1001\n11111111\n",
    code: Code::Map(MapRule {
        check: Check::Rows(check),
        fix: Some(Fixer {
            summary: OPENS_WALLS,
            stage: Stage::Paths,
            mend: Mend::Connect(targets),
        }),
        streaming: Streaming::StepsAside,
    }),
};

fn check(scan: &Scan, faults: &mut Faults) {
    let Some(sealed) = scan.regions().map(|regions| sealed::groups(&regions, Tile::Floor)) else {
        return;
    };
    for group in &sealed.listed {
        faults.add(|| {
            Fault::new(format!("nobody can reach an area of {}", count(group.tiles, "floor tile")))
                .at_each(group.runs.iter().map(|run| scan.run_span(run)))
                .with_help(scan.path_help("open a path, or fill it with walls"))
                .with_fix(scan.repair_for(group.runs[0].start))
        });
    }
    faults.unlisted += sealed.unlisted;
}

fn targets(regions: &Regions, choice: &Choice, targets: &mut FixedBitSet) {
    sealed::for_each_tile(regions, Tile::Floor, |ordinal, tile| {
        targets.set(tile, choice.takes_unsafe(ordinal));
    });
}
