//! The parser, the pathfinder, the solver, the generator and the story linter.

#![allow(missing_docs, clippy::unwrap_used, reason = "a benchmark has no API")]

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use so_long_benches::shapes::crowd;
use so_long_benches::{hall, map, story};
use so_long_core::game::{Game, Mode, Status};
use so_long_core::generate::{Generator, Style};
use so_long_core::lint::{self, Settings};
use so_long_core::route::{self, DEFAULT_EFFORT, Verdict};
use so_long_core::{Dialect, Document, Map, MapOptions};

fn parser(criterion: &mut Criterion) {
    for &style in Style::ALL {
        let map = map(style, 1000);
        let text = map.to_string();
        criterion.bench_function(&format!("parse/{style}-1000"), |bench| {
            bench.iter(|| assert_eq!(text.parse::<Map>().unwrap().exit(), map.exit()))
        });
    }
    let broken = Document::from(hall(1000).replace("00", "0?").as_str());
    criterion.bench_function("lint/unknown-tiles-1000", |bench| {
        bench.iter(|| assert_eq!(lint::check(&broken, &Settings::default()).diagnostics().len(), 1))
    });
}

fn pathfinder(criterion: &mut Criterion) {
    let (open, maze): (Map, _) = (hall(1000).parse().unwrap(), map(Style::Maze, 1000));
    for (name, length, map) in [
        ("hall", 2 * 997, &open),
        ("maze", maze.distances(maze.exit()).get(maze.player()).unwrap(), &maze),
    ] {
        criterion.bench_function(&format!("shortest-path/{name}-1000"), |bench| {
            bench.iter(|| {
                assert_eq!(map.shortest_path(map.player(), map.exit()).unwrap().len(), length)
            })
        });
    }
}

fn solver(criterion: &mut Criterion) {
    for &style in Style::ALL {
        let map = map(style, 40);
        criterion.bench_function(&format!("solve/{style}-50-collectibles"), |bench| {
            bench.iter(|| assert!(route::solve(&map, DEFAULT_EFFORT).is_optimal()))
        });
    }
}

/// The shipped maps with enemies, which are as large as most that students make.
fn enemies(criterion: &mut Criterion) {
    let options = MapOptions::new(Dialect::Bonus).with_hazards("T").unwrap();
    for name in ["night_watch", "crossroads", "thorn_garden", "wraith_hall"] {
        let text =
            std::fs::read(format!("{}/../maps/bonus/{name}.ber", env!("CARGO_MANIFEST_DIR")))
                .unwrap();
        let map = Map::read(&Document::from_bytes(text), &options).unwrap();
        for &mode in Mode::ALL {
            criterion.bench_function(&format!("solve-alive/{name}-{mode}"), |bench| {
                bench.iter(|| {
                    assert_ne!(route::solve_alive(&map, mode, 0, DEFAULT_EFFORT), Verdict::Unknown)
                })
            });
        }
    }
}

fn generator(criterion: &mut Criterion) {
    for &style in Style::ALL {
        let generator = Generator::new(style).with_size(1000, 1000).with_collectibles(500);
        criterion.bench_function(&format!("generate/{style}-1000"), |bench| {
            bench.iter(|| assert_eq!(generator.generate(1).unwrap().collectibles().count(), 500))
        });
    }
}

/// Maps that are full of pieces.
fn crowds(criterion: &mut Criterion) {
    let checkers = |x, y, _| if (x + y) % 2 == 0 { b'C' } else { b'1' };
    let noise = |_, _, dice: u64| b"1111111111000000000C"[(dice % 20) as usize];
    for (name, text) in [
        ("checkerboard-317", crowd(317, checkers)),
        ("checkerboard-1001", crowd(1001, checkers)),
        ("noise-2001", crowd(2001, noise)),
    ] {
        let document = Document::from_bytes(text);
        let settings = Settings::default();
        criterion.bench_function(&format!("repair/{name}"), |bench| {
            bench.iter(|| {
                let repair = lint::Fixer::new(&settings).repair_walls(&document).unwrap();
                assert!(lint::check(repair.document(), &settings).is_valid());
            })
        });
    }
    for &style in Style::ALL {
        let map =
            Generator::new(style).with_size(1001, 1001).with_collectibles(120).generate(1).unwrap();
        criterion.bench_function(&format!("solve/no-effort-{style}-1001"), |bench| {
            bench.iter(|| {
                let route = route::solve(&map, 0);
                let mut game = Game::new(map.clone(), Mode::TurnBased, 0);
                for step in route.inputs().flatten() {
                    game.press(step);
                }
                assert_eq!(game.status(), Status::Won);
            })
        });
        let generator = Generator::new(style).with_size(1000, 1000).with_collectibles(400_000);
        criterion.bench_function(&format!("generate/crowded-{style}-1000"), |bench| {
            bench
                .iter(|| assert_eq!(generator.generate(1).unwrap().collectibles().count(), 400_000))
        });
    }
}

fn stories(criterion: &mut Criterion) {
    let document = Document::from(story(100_000).as_str());
    let counters = Document::from(
        r#"[{"tag": 0, "title": "Field", "description": "", "gameOver": false, "variables": {"x": 0, "y": 0}, "actions": [
          {"prompt": "East", "result": 0, "if": "x < 999", "set": {"x": "x + 1"}},
          {"prompt": "West", "result": 0, "if": "x > 0", "set": {"x": "x - 1"}},
          {"prompt": "North", "result": 0, "if": "y < 999", "set": {"y": "y + 1"}},
          {"prompt": "South", "result": 0, "if": "y > 0", "set": {"y": "y - 1"}},
          {"prompt": "Dig", "result": 1, "if": "x + y == 1998"}]},
         {"tag": 1, "title": "Gold", "description": "", "gameOver": true, "actions": []}]"#,
    );
    criterion.bench_function("story/prove-1000000-states", |bench| {
        bench.iter(|| {
            assert!(
                so_long_core::story::check(&counters, &Settings::default())
                    .diagnostics()
                    .is_empty()
            )
        })
    });
    criterion.bench_function("story/lint-100000-scenes", |bench| {
        bench.iter(|| {
            assert!(
                so_long_core::story::check(&document, &Settings::default())
                    .diagnostics()
                    .is_empty()
            )
        })
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    targets = parser, pathfinder, solver, enemies, generator, crowds, stories
}
criterion_main!(benches);
