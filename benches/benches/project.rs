//! The daily work in a project of the usual shape, with `ber/enemy-blocks` on.
//!
//! If `SO_LONG_MAPS` names a folder, the keystrokes and strokes are timed on the valid maps in it
//! whose enemies are `M`.

#![allow(
    clippy::print_stdout,
    clippy::unwrap_used,
    reason = "a benchmark prints its table, or stops"
)]

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use so_long_benches::server::Server;
use so_long_benches::usual_project::{self, BARRED_LEVEL, CONFIG};
use so_long_core::lint::Rule;
use so_long_core::{Map, MapOptions, Position, Tile};
use so_long_editor::unstable::EditorBench;

const RUNS: usize = 101;
/// A wall is put on about this many tiles of each map, and taken away again.
const WALLS_PER_MAP: usize = 20;

fn print_row(name: &str, mut times: Vec<Duration>) {
    times.sort();
    let median = times[times.len() / 2];
    let slowest = times[times.len() - 1];
    println!("| {name} | {median:.2?} | {slowest:.2?} | {} |", times.len());
}

/// Times whole processes. Each must succeed, and print all the `expected` texts.
fn time_command(command: &mut Command, expected: &[&str]) -> Vec<Duration> {
    let mut times = Vec::new();
    for _ in 0..RUNS {
        let start = Instant::now();
        let output = command.output().unwrap();
        times.push(start.elapsed());
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success(), "{printed}");
        assert!(expected.iter().all(|text| printed.contains(text)), "{printed}");
    }
    times
}

fn commands(program: &Path) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in usual_project::maps() {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let time = |arguments: &[&str], expected: &[&str]| {
        time_command(Command::new(program).args(arguments).current_dir(&folder), expected)
    };
    print_row("`lint` of one map", time(&["lint", "maps/first.ber"], &["All good"]));
    print_row("`init`", time(&["init", "--force"], &["13 files", "Nothing fails"]));

    // `init` leaves it to the user to say what a letter does.
    let config = folder.path().join("so_long.toml");
    let written = fs::read_to_string(&config).unwrap();
    let enemy = "M = { tile = 'enemy', moves = 'roam' }";
    fs::write(&config, written.replace("M = \"unknown\"", enemy)).unwrap();
    print_row("`lint` of the project", time(&["lint"], &[BARRED_LEVEL, "13 files"]));
}

fn maps_with_enemies() -> Vec<Map> {
    let mut texts: Vec<String> = usual_project::maps().into_iter().map(|(_, text)| text).collect();
    if let Some(folder) = std::env::var_os("SO_LONG_MAPS") {
        let maps = so_long_core::project::Project::default().own_maps(folder).members;
        texts = maps.iter().map(|map| fs::read_to_string(map.path()).unwrap()).collect();
    }
    let options = MapOptions::default().with_enemies("M").unwrap();
    let maps = texts.iter().filter_map(|text| Map::read(&text.as_str().into(), &options).ok());
    maps.filter(|map| map.enemies().next().is_some()).collect()
}

/// Returns the changes to make: each is a place, its new tile, and whether the map is valid then.
fn changes(map: &Map) -> Vec<(Position, char, bool)> {
    let places = (0..map.height()).flat_map(|y| (0..map.width()).map(move |x| Position::new(x, y)));
    let floor: Vec<_> = places.filter(|&place| map.tile(place) == Some(Tile::Floor)).collect();
    let mut changes = Vec::new();
    for &place in floor.iter().step_by(floor.len() / WALLS_PER_MAP + 1) {
        let mut grid = map.grid().clone();
        grid.set(place, Tile::Wall);
        changes.extend([(place, '1', grid.to_map(map.options()).is_ok()), (place, '0', true)]);
    }
    changes
}

fn editing(program: &Path) {
    let mut keystrokes = Vec::new();
    let mut strokes = Vec::new();
    for map in maps_with_enemies() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.ber");
        let text = map.to_string();
        fs::write(folder.path().join("so_long.toml"), CONFIG).unwrap();
        fs::write(&path, &text).unwrap();

        let mut server = Server::start(program);
        server.open(&path, &text);
        for (place, tile, is_valid) in changes(&map) {
            let start = Instant::now();
            let rules = server.type_over(place, tile);
            keystrokes.push(start.elapsed());
            let path_faults = [Rule::UnreachableCollectible.name(), Rule::UnreachableExit.name()];
            assert_eq!(rules.iter().any(|rule| path_faults.contains(&rule.as_str())), !is_valid);
        }
        drop(server);

        let mut editor = EditorBench::open(&path, folder.path()).unwrap();
        for (place, tile, is_valid) in changes(&map) {
            let start = Instant::now();
            assert_eq!(editor.paint_and_check(place, tile), is_valid);
            strokes.push(start.elapsed());
        }
    }
    print_row("a keystroke in the server", keystrokes);
    print_row("a stroke in the editor", strokes);
}

fn main() {
    let program = so_long_benches::program(env!("CARGO_TARGET_TMPDIR"));
    println!("| work | median | slowest | times measured |\n|---|---|---|---|");
    commands(&program);
    editing(&program);
}
