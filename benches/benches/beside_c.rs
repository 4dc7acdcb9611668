//! `so_long lint` beside `baseline.c`, as whole processes, on valid and on faulty maps.

#![allow(
    clippy::print_stdout,
    clippy::unwrap_used,
    reason = "a benchmark prints its table, or stops"
)]

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use so_long_benches::shapes::{SHAPES, draw, noise, seal_exit};

const SIDE: usize = 4095;

fn milliseconds(command: &mut Command, exit_code: i32) -> f64 {
    let start = Instant::now();
    assert_eq!(command.stdout(Stdio::null()).status().unwrap().code(), Some(exit_code));
    1000.0 * start.elapsed().as_secs_f64()
}

/// They run in turns, seven times each, and the pair with the median ratio is shown.
fn compare(program: &Path, name: &str, folder: &Path, files: &[String], exit_code: i32) {
    let mut baseline = Command::new(folder.join("baseline"));
    let mut lint = Command::new(program);
    let mut commands = [
        baseline.args(files).current_dir(folder),
        lint.arg("lint").args(files).current_dir(folder),
    ];
    let mut pairs =
        [(); 7].map(|()| commands.each_mut().map(|command| milliseconds(command, exit_code)));
    pairs.sort_by(|a, b| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
    let [c, ours] = pairs[3];
    println!("| {name} | {c:.0} ms | {ours:.0} ms | {:.1} |", c / ours);
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let here = env!("CARGO_MANIFEST_DIR");
    let program = so_long_benches::program(env!("CARGO_TARGET_TMPDIR"));
    let compile = ["-O2", &format!("{here}/baseline.c"), "-o", "baseline"];
    assert!(Command::new("cc").args(compile).current_dir(folder).status().unwrap().success());
    let write = |name: String, text: &[u8]| {
        std::fs::write(folder.join(&name), text).unwrap();
        name
    };
    println!("| workload | plain C | `lint` | times as fast |\n|---|---|---|---|");
    for (name, shape) in SHAPES {
        let mut text = draw(shape, SIDE);
        compare(&program, name, folder, &[write("large.ber".into(), &text)], 0);
        seal_exit(&mut text, SIDE);
        compare(
            &program,
            &format!("{name}, exit walled in"),
            folder,
            &[write("large.ber".into(), &text)],
            1,
        );
    }
    let small =
        (0..10_000).map(|index| write(format!("{index}.ber"), &draw(noise, 10 + index % 40)));
    compare(&program, "10,000 small maps", folder, &small.collect::<Vec<_>>(), 0);
}
