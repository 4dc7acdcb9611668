//! `test-program` on stand-in programs, each with one planted fault or habit.

#![cfg(any(target_os = "linux", target_os = "macos"))]

mod hand_in;
mod init;
mod maps;
#[cfg(target_os = "linux")]
mod memory;
mod play;
mod solve;

use std::collections::BTreeSet;
use std::process::Command;

use crate::support::{Project, Run, finish};

fn build(flags: &str) -> Project {
    let project = Project::with(&[]);
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/programs/stand_in.c");
    assert!(
        Command::new("cc")
            .args(["-g", source, "-o"])
            .arg(project.path("game"))
            .args(flags.split_whitespace())
            .status()
            .unwrap()
            .success()
    );
    project
}

/// Without `tools`, neither Xvfb nor valgrind is found.
fn test(project: &Project, arguments: &str, tools: bool) -> Run {
    let mut command = project.command(
        &["test-program"].into_iter().chain(arguments.split_whitespace()).collect::<Vec<_>>(),
    );
    command.env("TMPDIR", project.path(""));
    if !tools {
        command.env("PATH", project.path(""));
    }
    finish(command, b"")
}

/// The `field` of each case with this status.
fn having(run: &Run, status: &str, field: &str) -> Vec<String> {
    let cases = run.json()["cases"].as_array().unwrap().clone();
    let values: BTreeSet<_> = cases
        .iter()
        .filter(|case| case["status"] == status)
        .map(|case| case[field].as_str().unwrap().to_owned())
        .collect();
    values.into_iter().collect()
}

/// Builds the stand-in with these flags, and tests it.
fn tested(flags: &str, arguments: &str, tools: bool) -> Run {
    test(&build(flags), &format!("./game {arguments} --format json"), tools)
}

fn failures(run: &Run) -> String {
    having(run, "failed", "name").join(" ")
}
