//! Time and peak memory of whole `so_long lint` processes, from a tenth of a workload to ten times.
//!
//! Needs `cargo build --release` first, and GNU `time`.

#![allow(
    clippy::print_stdout,
    clippy::unwrap_used,
    reason = "a benchmark prints its table, or stops"
)]

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use so_long_benches::hall;

const SIDES: [usize; 3] = [1295, 4095, 12951];

/// Says whether an inner tile is a wall, given its column, its row and the map's side.
type Shape = fn(usize, usize, usize) -> bool;

const SHAPES: [(&str, Shape); 4] =
    [("open", |_, _, _| false), ("noise", noise), ("maze", maze), ("snake", snake)];

fn dice(x: usize, y: usize) -> u64 {
    let mut hasher = DefaultHasher::new();
    (x, y).hash(&mut hasher);
    hasher.finish()
}

/// The first row and the last column stay open, so that the map is valid.
fn noise(x: usize, y: usize, side: usize) -> bool {
    y > 1 && x < side - 2 && dice(x, y) % 10 < 3
}

/// A binary-tree maze: each cell opens either upwards or to its left.
fn maze(x: usize, y: usize, _: usize) -> bool {
    let opens_left = |x, y| y == 1 || (x > 1 && dice(x, y) & 1 == 0);
    match (x % 2, y % 2) {
        (1, 1) => false,
        (0, 1) => !opens_left(x + 1, y),
        (1, 0) => opens_left(x, y + 1),
        _ => true,
    }
}

/// One corridor that runs down and up every other column: the worst case for a fill by rows.
fn snake(x: usize, y: usize, side: usize) -> bool {
    match x % 4 {
        0 => y != 1,
        2 => y != side - 2,
        _ => false,
    }
}

fn draw(is_wall: Shape, side: usize) -> Vec<u8> {
    let mut text = hall(side).into_bytes();
    for (index, tile) in text.iter_mut().enumerate() {
        if *tile == b'0' && is_wall(index % (side + 1), index / (side + 1), side) {
            *tile = b'1';
        }
    }
    text
}

/// The median of five runs, and the highest peak, as a table cell.
fn measure(path: &Path, exit_code: i32) -> String {
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../release/so_long");
    let report = tempfile::NamedTempFile::new().unwrap();
    let mut lint = Command::new("time");
    lint.args(["--quiet", "--format=%M", "--output"]).args([report.path(), &binary]);
    lint.args(["lint", "--isolated"]).arg(path).stdout(Stdio::null()).stderr(Stdio::null());
    let (mut times, mut peak_kib) = (Vec::new(), 0);
    for _ in 0..5 {
        let start = Instant::now();
        assert_eq!(lint.status().unwrap().code(), Some(exit_code), "{lint:?}");
        times.push(start.elapsed());
        peak_kib = peak_kib
            .max(std::fs::read_to_string(report.path()).unwrap().trim().parse::<u32>().unwrap());
    }
    times.sort();
    format!("{} ms, {:.0} MiB", times[2].as_millis(), f64::from(peak_kib) / 1024.0)
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.ber");
    println!("| workload | a tenth | the middle size | ten times |\n|---|---|---|---|");
    for (name, shape) in SHAPES {
        let (mut valid, mut broken) = (Vec::new(), Vec::new());
        for side in SIDES {
            let mut text = draw(shape, side);
            std::fs::write(&path, &text).unwrap();
            valid.push(measure(&path, 0));
            // The last fault that a reader can meet: the exit is walled in.
            let exit = text.iter().rposition(|&tile| tile == b'E').unwrap();
            (text[exit - 1], text[exit - side - 1]) = (b'1', b'1');
            std::fs::write(&path, &text).unwrap();
            broken.push(measure(&path, 1));
        }
        println!(
            "| {name} | {} |\n| {name}, exit walled in | {} |",
            valid.join(" | "),
            broken.join(" | ")
        );
    }
    let many = [1000, 10_000, 100_000].map(|count| {
        let folder = tempfile::tempdir().unwrap();
        for index in 0..count {
            std::fs::write(
                folder.path().join(format!("{index}.ber")),
                draw(noise, 10 + index % 20),
            )
            .unwrap();
        }
        measure(folder.path(), 0)
    });
    println!("| small files | {} |", many.join(" | "));
}
