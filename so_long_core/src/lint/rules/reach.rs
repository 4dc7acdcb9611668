//! Rules about paths, and the wall repair that is their fix.

use std::cell::LazyCell;

use fixedbitset::FixedBitSet;

use super::sealed;
use crate::diagnostic::Findings;
use crate::lint::fixing::Choice;
use crate::lint::rule::About;
use crate::lint::scan::Scan;
use crate::lint::{Diagnostic, FixSafety, Level, Repair, Rule, Settings};
use crate::map::{Grid, LockedExit, Tile};
use crate::path::{MAX_REPAIR_TILES, Regions, connect, reach_without_walls};
use crate::text::count;

const OPENS_WALLS: Option<&str> =
    Some("Unsafe: opens few walls, the fewest for one sealed area, and never the border.");

pub(in crate::lint) const COLLECTIBLE: About = About {
    name: "ber/unreachable-collectible",
    level: Level::Error,
    summary: "No path leads from the player to a collectible.",
    reason: "The exit opens only when every collectible is taken. Steps go up, down, left and right, \
             never diagonally. Walls and hazards block a path; enemies do not.",
    example: "1111111\n1P0E1C1\n1111111\n",
    fix: OPENS_WALLS,
};

pub(in crate::lint) const EXIT: About = About {
    name: "ber/unreachable-exit",
    level: Level::Error,
    summary: "No path leads from the player to the exit.",
    reason: "The game is won on the exit.",
    example: "1111111\n1P0C1E1\n1111111\n",
    fix: OPENS_WALLS,
};

pub(in crate::lint) const THROUGH_EXIT: About = About {
    name: "ber/through-exit",
    level: Level::Warning,
    summary: "The map can only be won by crossing the locked exit.",
    reason: "In some games the exit is a wall until it opens, and there this map cannot be won. If \
             yours is one, `--locked-exit blocks` makes this an error.",
    example: "11111\n1PEC1\n11111\n",
    fix: None,
};

pub(in crate::lint) const SEALED_AREA: About = About {
    name: "ber/sealed-area",
    level: Level::Off,
    summary: "Some floor cannot be reached.",
    reason: "A sealed room is legal, but is often a forgotten door.",
    example: "11111111\n1PCE1001\n11111111\n",
    fix: OPENS_WALLS,
};

pub(in crate::lint) const REPAIRED: [Rule; 3] =
    [Rule::UnreachableCollectible, Rule::UnreachableExit, Rule::SealedArea];

/// Returns the tiles that the players reach, if paths can be checked yet.
pub(super) fn check(
    scan: &Scan,
    settings: &Settings,
    findings: &mut Findings,
) -> Option<FixedBitSet> {
    let regions = scan.regions()?;
    let (grid, rule, reached) = (regions.grid(), scan.movement(), regions.reached());
    let has_sealed_collectible = grid.find(Tile::Collectible).any(|tile| !reached[tile]);
    let collectibles = has_sealed_collectible.then(|| sealed::groups(&regions, Tile::Collectible));
    let floor = settings.reports(Rule::SealedArea).then(|| sealed::groups(&regions, Tile::Floor));
    // Each search below needs as much memory again.
    drop(regions);

    let within_repair = LazyCell::new(|| within_repair(grid, rule));
    let fix_for =
        |tile: usize| within_repair.as_ref().filter(|tiles| tiles[tile]).map(|_| FixSafety::Unsafe);
    let mut report_groups =
        |lint_rule,
         (groups, unlisted): (Vec<sealed::Group>, usize),
         describe: &dyn Fn(usize, usize) -> (String, &'static str)| {
            for group in groups {
                let (message, help) = describe(group.tiles, group.runs[0].start);
                let places = group.runs.iter().map(|run| scan.run_span(run));
                let found = Diagnostic::new(lint_rule, message).at_each(places).with_help(help);
                findings.add(lint_rule, |_| found.with_fix(fix_for(group.runs[0].start)));
            }
            findings.add_unlisted(lint_rule, unlisted);
        };

    if let Some(collectibles) = collectibles {
        let across_exit = (rule == LockedExit::Blocks)
            .then(|| Regions::new(grid, LockedExit::Walkable).reached());
        report_groups(Rule::UnreachableCollectible, collectibles, &|tiles, first| {
            let what =
                if tiles == 1 { "a collectible".to_owned() } else { count(tiles, "collectible") };
            if across_exit.as_ref().is_some_and(|reached| reached[first]) {
                let help = "open a way around the exit, or use `--locked-exit walkable`";
                return (format!("the locked exit blocks the only path to {what}"), help);
            }
            (format!("the player cannot reach {what}"), "open a path; diagonal steps do not count")
        });
    }
    if let Some(floor) = floor {
        report_groups(Rule::SealedArea, floor, &|tiles, _| {
            (
                format!("nobody can reach an area of {}", count(tiles, "floor tile")),
                "open a path, or fill it with walls",
            )
        });
    }
    if let Some(exit) = sealed_exit(grid, &reached) {
        findings.add(Rule::UnreachableExit, |rule| {
            Diagnostic::new(rule, "the player cannot reach the exit")
                .at_each(grid.find(Tile::Exit).map(|exit| scan.span(grid.position(exit))))
                .with_help("open a path; diagonal steps do not count")
                .with_fix(fix_for(exit))
        });
    } else if !has_sealed_collectible
        && rule == LockedExit::Walkable
        && settings.reports(Rule::ThroughExit)
    {
        check_through_exit(scan, grid, findings);
    }
    Some(reached)
}

/// Of several exits, one that can be reached is enough: the others may be the ones to go.
fn sealed_exit(grid: &Grid, reached: &FixedBitSet) -> Option<usize> {
    grid.find(Tile::Exit)
        .find(|&exit| !grid.is_corner(exit))
        .filter(|_| !grid.find(Tile::Exit).any(|exit| reached[exit]))
}

fn check_through_exit(scan: &Scan, grid: &Grid, findings: &mut Findings) {
    let &[exit] = scan.piece(Tile::Exit).places.as_slice() else { return };
    // No path leads through a dead end.
    let ways = grid.index(exit).into_iter().flat_map(|exit| grid.neighbours(exit));
    if ways.filter(|&tile| LockedExit::Blocks.crosses(grid.tile(tile))).count() < 2 {
        return;
    }
    let reached = Regions::new(grid, LockedExit::Blocks).reached();
    let behind = || grid.find(Tile::Collectible).filter(|&tile| !reached[tile]);
    let what = match behind().count() {
        0 => return,
        1 => "a collectible".to_owned(),
        many => count(many, "collectible"),
    };
    findings.add(Rule::ThroughExit, |rule| {
        Diagnostic::new(rule, format!("the only path to {what} crosses the locked exit"))
            .at(scan.span(exit), "a wall in some games")
            .at_each(behind().map(|tile| scan.span(grid.position(tile))))
            .with_help("open a way around the exit")
    });
}

fn within_repair(grid: &Grid, rule: LockedExit) -> Option<FixedBitSet> {
    (grid.len() <= MAX_REPAIR_TILES).then(|| reach_without_walls(grid, rule))
}

/// Connects what the chosen faults of `rules` point at.
pub(in crate::lint) fn repair(scan: &Scan, rules: &[Rule], choice: &Choice) -> Option<Repair> {
    let regions = scan.regions()?;
    let grid = regions.grid();
    let mut targets = FixedBitSet::with_capacity(grid.len());
    for (rule, kind) in
        [(Rule::UnreachableCollectible, Tile::Collectible), (Rule::SealedArea, Tile::Floor)]
    {
        if rules.contains(&rule) {
            sealed::for_each_tile(&regions, kind, |ordinal, tile| {
                targets.set(tile, choice.takes_unsafe(ordinal));
            });
        }
    }
    if rules.contains(&Rule::UnreachableExit) && choice.takes_unsafe(0) {
        targets.extend(sealed_exit(grid, &regions.reached()));
    }
    drop(regions);
    if targets.is_clear() {
        return None;
    }
    targets.intersect_with(&within_repair(grid, scan.movement())?);
    let openings = connect(grid, scan.movement(), &targets);
    let document =
        scan.repaint(openings.walls.iter().map(|&wall| (grid.position(wall), Tile::Floor)))?;
    Some(Repair { document, opened: openings.walls.len(), lower_bound: openings.lower_bound })
}
