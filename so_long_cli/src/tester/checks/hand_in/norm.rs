//! Runs norminette on the student's own files.

use std::path::{Path, PathBuf};
use std::process::Command;

use so_long_core::text::count;

use super::{copy, own_name, verdict};
use crate::tester::judge::verdict::CaseResult;
use crate::tester::judge::verdict::Status::{Failed, Passed, Skipped};
use crate::tester::process::transcript::Transcript;

pub(super) fn check(copy: &Path) -> CaseResult {
    let mut unread = copy::own_files(copy, &["c", "h"]);
    let mut faulty = Vec::new();
    // norminette stops at a file that it cannot parse, so it is run again on the rest.
    while !unread.is_empty() {
        let names = unread.iter().map(|file| Path::new(".").join(own_name(file, copy)));
        let Ok(run) = Command::new("norminette").args(names).current_dir(copy).output() else {
            return verdict(
                "norm",
                Skipped,
                "norminette is not installed (`pipx install norminette`)",
            );
        };
        let count_before = unread.len();
        faulty.extend(take_results(&Transcript::new(&run.stdout).0, &mut unread));
        if unread.len() == count_before {
            break;
        }
    }
    faulty.sort();
    let mut details = Vec::new();
    for (file, errors) in &faulty {
        let more = match errors.len() {
            0 | 1 => String::new(),
            all => format!(", and {} more", all - 1),
        };
        let first = errors.first().map_or("norminette cannot read it", String::as_str);
        details.push(format!("{}: {first}{more}", own_name(file, copy)));
    }
    if !faulty.is_empty() {
        let errors = count(faulty.iter().map(|(_, errors)| errors.len().max(1)).sum(), "error");
        let message = format!("norminette finds {errors} in {}", count(faulty.len(), "file"));
        CaseResult {
            details,
            repeat: Some("norminette".into()),
            ..verdict("norm", Failed, message)
        }
    } else if unread.is_empty() {
        verdict("norm", Passed, "norminette passes")
    } else {
        verdict("norm", Skipped, "norminette stopped before it had read every file")
    }
}

/// Takes the files that norminette has judged out of `unread`, and returns those that have errors.
/// It names a file without its folder, but keeps the order in which it was given them.
fn take_results(printed: &str, unread: &mut Vec<PathBuf>) -> Vec<(PathBuf, Vec<String>)> {
    let mut faulty: Vec<(PathBuf, Vec<String>)> = Vec::new();
    for line in printed.lines() {
        if let Some((name, result @ ("OK!" | "Error!"))) = line.rsplit_once(": ") {
            let name = name.trim_start_matches("./");
            let file = unread
                .iter()
                .position(|file| file.ends_with(name))
                .map(|index| unread.remove(index));
            if result == "Error!" {
                faulty.extend(file.map(|file| (file, Vec::new())));
            }
        } else if let Some(error) = line.trim_start().strip_prefix("Error: ")
            && let Some((_, errors)) = faulty.last_mut()
        {
            errors.push(Vec::from_iter(error.split_whitespace()).join(" "));
        }
    }
    faulty
}
