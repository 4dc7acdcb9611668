//! Checks that the files which are committed to git are enough to build the program.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;

use super::make::Make;
use super::{copy, listing, verdict};
use crate::output::{Failure, path_text};
use crate::tester::judge::verdict::CaseResult;
use crate::tester::judge::verdict::Status::Passed;

/// A build is made of files with these extensions, and of Makefiles.
const INGREDIENTS: [&str; 5] = ["c", "h", "mk", "a", "so"];

/// Builds a second copy, which has only the committed files. Returns `None` outside a repository.
pub(super) fn check(project: &Path, scratch: &Path) -> Result<Option<CaseResult>, Failure> {
    let git = |arguments: &[&str]| {
        let run = Command::new("git").args(arguments).current_dir(project).output().ok()?;
        run.status.success().then_some(run.stdout)
    };
    let Some(prefix) = git(&["rev-parse", "--show-prefix"]) else { return Ok(None) };
    let names = git(&["ls-tree", "-r", "-z", "--name-only", "HEAD"]).unwrap_or_default();
    // A project that only lies somewhere below another repository is not part of it.
    if names.is_empty() && !prefix.trim_ascii().is_empty() {
        return Ok(None);
    }
    let committed = names.split(|&byte| byte == 0).filter(|name| !name.is_empty());
    let committed = BTreeSet::from_iter(committed.map(|name| Path::new(OsStr::from_bytes(name))));
    let mut left_out = BTreeSet::new();
    let copy = copy::make(project, &scratch.join("committed"), |file| {
        // A submodule is committed as a whole, under the name of its folder.
        let is_committed = file.ancestors().any(|path| committed.contains(path));
        let is_ingredient = file.ends_with("Makefile")
            || INGREDIENTS.iter().any(|known| file.extension() == Some(known.as_ref()));
        if !is_committed && is_ingredient {
            left_out.insert(file.to_owned());
        }
        is_committed
    })?;
    let passed = verdict("committed", Passed, "the committed files are enough to build it");
    if left_out.is_empty() {
        return Ok(Some(passed));
    }
    let make = Make::new(&copy, &scratch.join("committed_compilers"))?;
    let mut run = make.run("")?;
    if run.has_worked && make.program(&make.take_compilations()?).is_none() {
        run = make.run("all")?;
    }
    if run.has_worked {
        return Ok(Some(passed));
    }
    let mut files = Vec::from_iter(left_out);
    files
        .sort_by_key(|file| !run.mentions(&file.file_stem().unwrap_or_default().to_string_lossy()));
    let details =
        files.iter().map(|file| format!("{} is not committed", path_text(file))).collect();
    let message = "the build needs files that are not committed, so it fails in a fresh clone";
    Ok(Some(run.shown_in(listing("committed", message.to_owned(), details))))
}
