//! `--project`: checks the hand-in as an evaluator does, on a copy.

mod calls;
mod committed;
mod copy;
mod make;
mod norm;
mod symbols;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use so_long_core::MapOptions;
use so_long_core::text::count;

use crate::output::{Failure, path_text};
use crate::progress;
use crate::tester::cases::case::{Case, Input};
use crate::tester::cases::label::Label;
use crate::tester::judge::verdict::Status::{self, Failed, Noted, Passed, Skipped};
use crate::tester::judge::verdict::{CaseResult, Kind};
pub(crate) use copy::has_makefile;
use make::{Compilation, Make, Run};
use symbols::Sources;

pub(crate) const BUILD: &str = "project/build";
const BONUS_NAME: &str = "so_long_bonus";
const FLAGS: [&str; 3] = ["-Wall", "-Wextra", "-Werror"];
const MAX_DETAILS: usize = 12;

pub(crate) struct HandIn {
    pub(crate) verdicts: Vec<CaseResult>,
    pub(crate) copy: PathBuf,
    /// What the Makefile built, if anything.
    pub(crate) program: Option<PathBuf>,
    /// What `make bonus` built, if that is another program.
    pub(crate) bonus: Option<PathBuf>,
}

/// Checks a project as it would be handed in. The copy and the tools go into `scratch`.
pub(crate) fn check(project: &Path, allowed: &[String], scratch: &Path) -> Result<HandIn, Failure> {
    if !has_makefile(project) {
        return Err(Failure::at(project, "there is no Makefile here"));
    }
    let bar = progress::bar("Building a copy", 5);
    let copy = copy::make(project, &scratch.join("project"))?;
    let norm = norm::check(&copy);
    let make = Make::new(&copy, &scratch.join("compilers"))?;
    let Build { verdict: built, goal, compilations, program } = build(&make)?;
    bar.inc(1);
    let Some(program) = program else {
        return Ok(HandIn { verdicts: vec![built, norm], copy, program: None, bonus: None });
    };
    let mut verdicts = vec![built, name(&program, &copy), flags(&compilations, &copy)];
    match Sources::of(&program, &Vec::from_iter(&compilations), &copy, scratch) {
        Ok(sources) => verdicts.extend([
            calls::functions("functions", &sources, allowed),
            calls::globals(&sources),
            calls::images(&sources),
        ]),
        Err(reason) => {
            verdicts.extend(
                ["functions", "globals", "images"].map(|check| verdict(check, Skipped, reason)),
            );
        }
    }
    bar.inc(1);
    let kept = scratch.join("built");
    fs::copy(&program, &kept)?;
    verdicts.extend(rules(&make, goal, &program, &compilations, &copy)?);
    bar.inc(1);
    let kept_bonus = scratch.join("built_bonus");
    verdicts.extend(bonus(&make, &compilations, &copy, allowed, &kept_bonus)?);
    bar.inc(1);
    // The program may need what the build made beside it, and a bonus may have taken its name.
    make.run(goal)?;
    fs::create_dir_all(program.parent().unwrap_or(&copy))?;
    fs::rename(&kept, &program)?;
    let mut bonus = None;
    if kept_bonus.exists() && fs::read(&kept_bonus)? != fs::read(&program)? {
        let name = if program.ends_with(BONUS_NAME) { "bonus_program" } else { BONUS_NAME };
        fs::rename(&kept_bonus, bonus.insert(program.with_file_name(name)))?;
    }
    verdicts.extend(committed::check(project, scratch)?);
    verdicts.push(norm);
    Ok(HandIn { verdicts, copy, program: Some(program), bonus })
}

struct Build {
    verdict: CaseResult,
    /// The goal that builds the program. Empty for the Makefile's first.
    goal: &'static str,
    compilations: Vec<Compilation>,
    program: Option<PathBuf>,
}

/// Builds with plain `make`. If that does not do, `make all` may still give a program to test.
fn build(make: &Make) -> Result<Build, Failure> {
    // The build starts clean, so that every source is compiled where it can be seen. A failure here
    // shows again later.
    make.run("fclean")?;
    let plain = make.run("")?;
    let mut compilations = make.take_compilations()?;
    if plain.has_worked
        && let Some(program) = make.program(&compilations)
    {
        let verdict = verdict("build", Passed, "`make` built the program");
        return Ok(Build { verdict, goal: "", compilations, program: Some(program) });
    }
    if plain.needs_macos() {
        let message = "this project is written for macOS, so it cannot be built on this system";
        let verdict = verdict("build", Skipped, message);
        return Ok(Build { verdict, goal: "", compilations, program: None });
    }
    let all = make.run("all")?;
    compilations.extend(make.take_compilations()?);
    let program = if all.has_worked { make.program(&compilations) } else { None };
    let message = match program {
        Some(_) => {
            "`make all` builds the program, but plain `make` does not; make `all` the first rule"
        }
        None if plain.has_worked => "`make` built no program",
        None => "`make` failed",
    };
    let verdict = plain.shown_in(verdict("build", Failed, message));
    Ok(Build { verdict, goal: "all", compilations, program })
}

fn name(program: &Path, copy: &Path) -> CaseResult {
    match own_name(program, copy) {
        name if name == "so_long" => verdict("name", Passed, "the program is named so_long"),
        name if program.ends_with("so_long") => {
            verdict("name", Noted, format!("the program is {name}, and not beside the Makefile"))
        }
        name => verdict("name", Failed, format!("the program must be named so_long, not {name}")),
    }
}

/// Checks that nothing is linked twice, and the four rules. It leaves the copy clean.
fn rules(
    make: &Make,
    goal: &str,
    program: &Path,
    compilations: &[Compilation],
    copy: &Path,
) -> Result<Vec<CaseResult>, Failure> {
    let linked_at = modified(program);
    let again = make.run(goal)?;
    let relink = if modified(program) == linked_at {
        verdict("relink", Passed, "a second `make` does not relink")
    } else {
        let message = "a second `make` links the program again, though nothing changed";
        again.shown_in(verdict("relink", Failed, message))
    };
    let all = rule("all", &make.run("all")?, None);
    let linked_at = modified(program);
    let run = make.run("re")?;
    let is_stale = modified(program) <= linked_at;
    let re = rule("re", &run, is_stale.then_some("does not build the program again"));
    let run = make.run("clean")?;
    let own_calls = compilations.iter().filter(|call| call.folder == copy);
    let has_objects = own_calls.filter_map(Compilation::object).any(|object| object.exists());
    let clean = rule("clean", &run, has_objects.then_some("leaves object files"));
    let run = make.run("fclean")?;
    let fclean = rule("fclean", &run, program.exists().then_some("leaves the program"));
    Ok(vec![relink, all, re, clean, fclean])
}

/// Checks `make bonus`, if there is such a rule. `mandatory` are the calls of the first build. The
/// program is copied to `kept`.
fn bonus(
    make: &Make,
    mandatory: &[Compilation],
    copy: &Path,
    allowed: &[String],
    kept: &Path,
) -> Result<Vec<CaseResult>, Failure> {
    make.take_compilations()?;
    let run = make.run("bonus")?;
    let compilations = make.take_compilations()?;
    if run.lacks_rule("bonus") {
        return Ok(Vec::new());
    }
    if !run.has_worked {
        return Ok(vec![run.shown_in(verdict("bonus", Failed, "`make bonus` failed"))]);
    }
    // A rule that catches every name, and only prints a hint, is no bonus.
    let Some(program) = make.linked(&compilations) else { return Ok(Vec::new()) };
    fs::copy(&program, kept)?;
    let scratch = kept.parent().unwrap_or(copy);
    // A library that `fclean` has left is not compiled again, so its first calls count too.
    let of_libraries = mandatory.iter().filter(|call| call.folder != copy);
    let all_calls = Vec::from_iter(of_libraries.chain(&compilations));
    let mut functions = match Sources::of(&program, &all_calls, copy, scratch) {
        Ok(sources) => calls::functions("bonus-functions", &sources, allowed),
        Err(reason) => verdict("bonus-functions", Skipped, reason),
    };
    if functions.has_failed() {
        functions.status = Noted;
        functions.message = format!("the bonus {}; be ready to justify them", functions.message);
    }
    make.run("fclean")?;
    Ok(vec![verdict("bonus", Passed, "`make bonus` built a program"), functions])
}

fn verdict(check: &str, status: Status, message: impl Into<String>) -> CaseResult {
    let case =
        Case::new(format!("project/{check}"), Label::Valid, Input::Nothing, &MapOptions::default());
    CaseResult::new(case, status, Kind::Project, message)
}

/// Returns a failure with the first of its findings.
fn listing(check: &str, message: String, mut details: Vec<String>) -> CaseResult {
    if details.len() > MAX_DETAILS {
        let more = details.split_off(MAX_DETAILS).len();
        details.push(format!("… and {more} more"));
    }
    CaseResult { details, ..verdict(check, Failed, message) }
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

/// Returns a path in the copy, as the student knows it.
fn own_name(path: &Path, copy: &Path) -> String {
    path_text(path.strip_prefix(copy).unwrap_or(path))
}

/// Judges one rule of the Makefile. `flaw` is what that rule left undone.
fn rule(name: &str, run: &Run, flaw: Option<&str>) -> CaseResult {
    let flaw = if run.lacks_rule(name) {
        Some("does not exist")
    } else {
        (!run.has_worked).then_some("fails").or(flaw)
    };
    let check = format!("rule-{name}");
    match flaw {
        Some(flaw) => {
            run.shown_in(verdict(&check, Failed, format!("the Makefile's rule `{name}` {flaw}")))
        }
        None => verdict(&check, Passed, format!("`make {name}` works")),
    }
}

fn flags(compilations: &[Compilation], copy: &Path) -> CaseResult {
    let mut sources = 0;
    let mut lacking = Vec::new();
    for call in compilations {
        let missing: Vec<&str> = FLAGS.into_iter().filter(|flag| !call.has(flag)).collect();
        sources += call.own_sources.len();
        if missing.is_empty() {
            continue;
        }
        for source in &call.own_sources {
            lacking.push(format!("{} lacks {}", own_name(source, copy), missing.join(" ")));
        }
    }
    lacking.sort();
    lacking.dedup();
    if sources == 0 {
        verdict("flags", Skipped, make::UNSEEN)
    } else if lacking.is_empty() {
        verdict("flags", Passed, "every source is compiled with -Wall -Wextra -Werror")
    } else {
        listing(
            "flags",
            format!("compiles {} without -Wall -Wextra -Werror", count(lacking.len(), "file")),
            lacking,
        )
    }
}
