//! Time and peak memory of whole `so_long lint` processes, from a tenth of a workload to ten times.
//!
//! Needs GNU `time`.

#![allow(
    clippy::print_stdout,
    clippy::unwrap_used,
    reason = "a benchmark prints its table, or stops"
)]

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use so_long_benches::shapes::{SHAPES, draw, noise, seal_exit};

const SIDES: [usize; 3] = [1295, 4095, 12951];

/// The median of five runs, and the highest peak, as a table cell.
fn measure(program: &Path, path: &Path, exit_code: i32) -> String {
    let report = tempfile::NamedTempFile::new().unwrap();
    let mut lint = Command::new("time");
    lint.args(["--quiet", "--format=%M", "--output"]).args([report.path(), program]);
    lint.args(["lint", "--isolated"]).arg(path).stdout(Stdio::null()).stderr(Stdio::null());
    let mut times = Vec::new();
    let mut peak_kib = 0;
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
    let program = so_long_benches::program(env!("CARGO_TARGET_TMPDIR"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.ber");
    println!("| workload | a tenth | the middle size | ten times |\n|---|---|---|---|");
    for (name, shape) in SHAPES {
        let (mut valid, mut broken) = (Vec::new(), Vec::new());
        for side in SIDES {
            let mut text = draw(shape, side);
            std::fs::write(&path, &text).unwrap();
            valid.push(measure(&program, &path, 0));
            seal_exit(&mut text, side);
            std::fs::write(&path, &text).unwrap();
            broken.push(measure(&program, &path, 1));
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
        measure(&program, folder.path(), 0)
    });
    println!("| small files | {} |", many.join(" | "));
}
