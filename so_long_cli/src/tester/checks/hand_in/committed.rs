//! Checks that a fresh clone builds the program. That is all that an evaluator gets.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::process::Command;

use super::make::Make;
use super::{listing, verdict};
use crate::output::{Failure, path_text};
use crate::tester::judge::verdict::CaseResult;
use crate::tester::judge::verdict::Status::{Passed, Skipped};

/// A build is made of files with these extensions, and of Makefiles.
const INGREDIENTS: [&str; 5] = ["c", "h", "mk", "a", "so"];
/// The mode with which git stores a link to another repository.
const GIT_LINK: &[u8] = b"160000 ";

/// Clones the project's repository, and builds the clone. Returns `None` outside a repository.
pub(super) fn check(project: &Path, scratch: &Path) -> Result<Option<CaseResult>, Failure> {
    let git = |arguments: &[&dyn AsRef<OsStr>]| {
        let mut command = Command::new("git");
        command.args(arguments).current_dir(project).env("GIT_OPTIONAL_LOCKS", "0");
        // Under a hook, these would make the clone write to the student's own repository.
        let run = command.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").output().ok()?;
        run.status.success().then_some(run.stdout)
    };
    let Some(prefix) = git(&[&"rev-parse", &"--show-prefix"]) else { return Ok(None) };
    let top = git(&[&"rev-parse", &"--show-toplevel"]).unwrap_or_default();
    let committed = git(&[&"ls-tree", &"-r", &"-z", &"HEAD"]).unwrap_or_default();
    // A project that only lies somewhere below another repository is not part of it.
    if committed.is_empty() && !prefix.trim_ascii().is_empty() {
        return Ok(None);
    }
    let clone = scratch.join("committed");
    if git(&[&"clone", &"--quiet", &"--shared", &"--", &path_of(top.trim_ascii_end()), &clone])
        .is_none()
    {
        return Ok(Some(verdict("committed", Skipped, "git could not clone the repository")));
    }
    let copy = clone.join(path_of(prefix.trim_ascii_end())).canonicalize()?;
    let make = Make::new(&copy, &scratch.join("committed_compilers"))?;
    let mut run = make.run("")?;
    if run.has_worked && make.program(&make.take_compilations()?).is_none() {
        run = make.run("all")?;
    }
    if run.has_worked {
        return Ok(Some(verdict("committed", Passed, "a fresh clone builds it")));
    }

    let mut causes = Vec::new();
    for entry in entries(&committed).filter(|entry| entry.starts_with(GIT_LINK)) {
        let name = entry.splitn(2, |&byte| byte == b'\t').last().unwrap_or_default();
        causes.push((
            path_of(name),
            "is only a link to another repository, so it is empty in a clone",
        ));
    }
    let changed =
        git(&[&"diff", &"--name-only", &"--relative", &"-z", &"HEAD"]).unwrap_or_default();
    let untracked = git(&[&"ls-files", &"--others", &"-z"]).unwrap_or_default();
    for (names, what) in
        [(&changed, "has changes that are not committed"), (&untracked, "is not committed")]
    {
        causes.extend(
            entries(names).map(path_of).filter(|file| is_ingredient(file)).map(|file| (file, what)),
        );
    }
    causes.sort_by_key(|(file, _)| {
        !run.mentions(&file.file_stem().unwrap_or_default().to_string_lossy())
    });
    let details = causes.iter().map(|(file, what)| format!("{} {what}", path_text(file))).collect();
    let message = "it builds here, but not in a fresh clone, which has only what is committed";
    Ok(Some(run.shown_in(listing("committed", message.to_owned(), details))))
}

fn entries(listing: &[u8]) -> impl Iterator<Item = &[u8]> {
    listing.split(|&byte| byte == 0).filter(|entry| !entry.is_empty())
}

fn path_of(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

fn is_ingredient(file: &Path) -> bool {
    file.ends_with("Makefile")
        || INGREDIENTS.iter().any(|known| file.extension() == Some(known.as_ref()))
}
