//! `ber/sealed-area`

use crate::fault::{Fault, Faults};
use crate::grid::{Position, Tile};
use crate::lint::fixes::choice::Choice;
use crate::lint::maps::parsed_map::ParsedMap;
use crate::lint::maps::paths::{OPENS_WALLS, for_each_chosen, sealed_areas};
use crate::lint::table::entry::{Check, Code, Entry, MapRule, Mend, RuleFix, Stage, Streaming};
use crate::lint::table::level::Level;
use crate::reach::{Areas, Terrain};
use crate::text::count;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Off,
    summary: "Some floor cannot be reached.",
    reason: "A sealed room is legal, but is often a forgotten door.",
    example: "11111111\n1PCE1001\n11111111\n",
    mended: "11111111\n1PCE1111\n11111111\n",
    code: Code::Map(MapRule {
        check: Check::Rows(check),
        fix: Some(RuleFix {
            summary: OPENS_WALLS,
            stage: Stage::Paths,
            mend: Mend::Connect(targets),
        }),
        streaming: Streaming::StepsAside,
    }),
};

/// Finds the floor that the player cannot reach. Floor beside a sealed collectible or exit is left
/// out: that fault has its own rule.
fn sealed_floor<'a>(map: &'a ParsedMap) -> Option<(&'a Terrain, Areas)> {
    let (terrain, paths) = map.paths()?;
    let grid = map.grid()?;
    let mut known = paths.reachability.reached().clone();
    for piece in [Tile::Collectible, Tile::Exit] {
        known.fill_from(terrain.marks(piece));
    }
    let floor = grid.find(Tile::Floor).map(|tile| grid.position(tile));
    Some((terrain, sealed_areas(terrain, &known, floor.filter(|&place| !known.reaches(place)))))
}

fn check(map: &ParsedMap, faults: &mut Faults) {
    let Some((terrain, sealed)) = sealed_floor(map) else { return };
    for tiles in &sealed.listed {
        faults.add(|| {
            Fault::new(format!(
                "nobody can reach an area of {}",
                count(tiles.count(), "floor tile")
            ))
            .at_each(map.run_spans(terrain.places(tiles)))
            .with_help(map.path_help("open a path, or fill it with walls"))
            .with_fix(terrain.places(tiles).next().and_then(|first| map.repair_for(first)))
        });
    }
    faults.unlisted += sealed.unlisted;
}

fn targets(map: &ParsedMap, choice: &Choice, mark: &mut dyn FnMut(Position)) {
    if let Some((terrain, sealed)) = sealed_floor(map) {
        for_each_chosen(terrain, &sealed, choice, mark);
    }
}
