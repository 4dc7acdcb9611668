//! `ber/enemy-blocks`

use crate::enemies::{Mover, Pace, Patrol, blockade};
use crate::fault::{Fault, Faults};
use crate::grid::{Assumption, Grid, LockedExit, Tile, UnknownLetter};
use crate::lint::maps::parsed_map::ParsedMap;
use crate::lint::maps::paths::collectibles;
use crate::lint::rules::Rule;
use crate::lint::table::entry::{Check, Code, Entry, MapRule, Streaming};
use crate::lint::table::level::Level;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Warning,
    summary: "An enemy bars the way, so that no skill wins the map in either mode with any seed.",
    reason: "The player cannot pass an enemy in a corridor. The rule looks at one enemy at a time, and \
             reports only what it can prove within a fixed effort. It takes each enemy to move as its \
             letter's table says, and its message names that movement. Unless your config sets its level, \
             it checks only maps whose enemies all have a `moves`, and that have no unknown letter. \
             It says nothing of an enemy with `exact = false`. \
             For one mode and one seed, \
             `solve --avoid-enemies` can prove more. The example is in the bonus dialect, with `moves = \"roam\"`.",
    example: "1111111111111\n1P0000E000CX1\n1111111111111\n",
    mended: "1111111111111\n1P0000E000CX1\n1101111111111\n1111111111111\n",
    code: Code::Map(MapRule {
        check: Check::Rows(check),
        fix: None,
        streaming: Streaming::VouchesWithoutEnemies,
    }),
};

/// A fill of the map costs this many steps of effort for each tile.
const STEPS_PER_FILLED_TILE: u64 = 8;

fn check(map: &ParsedMap, faults: &mut Faults) {
    let Some((terrain, paths)) = map.paths() else { return };
    if terrain.marks(Tile::Enemy).is_empty() && !map.options.has_path_blockers() {
        return;
    }
    let Some(grid) = map.grid() else { return };
    let is_playable = map.piece(Tile::Player).count == 1
        && map.has_right_exits()
        && paths.can_be_won
        && grid.is_closed();
    if !is_playable {
        return;
    }
    let rule = map.options.locked_exit();
    let mut steps = map.proof_steps.get();
    let definitions = grid.enemy_definitions(map.options);
    // A proof about a movement that is only assumed may be false of the user's game.
    let is_all_stated = definitions.iter().all(|enemy| enemy.declares_movement())
        && UnknownLetter::all_of(grid, map.options).is_empty();
    if !is_all_stated && !map.settings.names(Rule::EnemyBlocks) {
        return;
    }
    for (enemy, &definition) in grid.find(Tile::Enemy).zip(&definitions) {
        if !definition.is_exact() || has_way_around(grid, rule, enemy) {
            continue;
        }
        let mover = Mover::new(definition, definitions.len() == 1);
        steps = steps.saturating_sub(STEPS_PER_FILLED_TILE * grid.len() as u64);
        if steps == 0 {
            break;
        }
        let mut barred_at =
            |pace| blockade(grid, rule, pace, Patrol::of_enemy(grid, enemy, mover), &mut steps);
        let Some(barred) = barred_at(Pace::Free) else { continue };
        if barred_at(Pace::InTurns).is_none() {
            continue;
        }
        let exits = barred.targets.iter().filter(|&&tile| grid.at(tile) == Tile::Exit).count();
        let what = match (barred.targets.len() - exits, exits > 0) {
            (0, _) => "the exit".to_owned(),
            (many, true) => format!("{} and the exit", collectibles(many)),
            (many, false) => collectibles(many),
        };
        faults.add(|| {
            let span = |tile| map.span(grid.position(tile));
            let assumption = Assumption::new(grid.letter(enemy, map.options), map.options);
            let mut help = "give the player a niche to wait in, or a way around".to_owned();
            if let Some(advice) = assumption.advice() {
                help += &format!("; {advice}");
            }
            Fault::new(format!(
                "an enemy bars the way {} {what}, if {assumption}, exactly as ours does",
                if barred.is_trap { "back from" } else { "to" }
            ))
            .at(span(enemy), "")
            .at_each(barred.targets.iter().map(|&tile| span(tile)))
            .with_help(help)
        });
    }
    map.proof_steps.set(steps);
}

/// Returns whether the eight tiles around an enemy join all its open sides. Most enemies stand in the
/// open, and are settled by this look alone.
fn has_way_around(grid: &Grid, rule: LockedExit, enemy: usize) -> bool {
    let [up, down, left, right] = grid.around(enemy);
    let ring = [up, up + 1, right, down + 1, down, down - 1, left, up - 1];
    let is_open = ring.map(|tile| rule.crosses(grid.at(tile)));
    let sides = [0, 2, 4, 6].into_iter().filter(|&side| is_open[side]);
    let gaps = sides.filter(|&side| !is_open[side + 1] || !is_open[(side + 2) % 8]).count();
    gaps <= 1 && ring.iter().all(|&tile| grid.at(tile) != Tile::Exit)
}
