//! `so_long lint`

mod job;

use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::path::PathBuf;

use rayon::prelude::*;
use so_long_core::lint::{Expect, FixSafety};
use so_long_core::project::{Kind, Project};
use so_long_core::text::count;

use crate::args::{AdventureArgs, MapArgs, open_project};
use crate::discover::{self, Found, Origin, Target};
use crate::output::{self, Failure, Outcome, Unchecked};
use crate::report::{self, Format};
use job::{Done, Job};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  so_long lint *.ber
  so_long lint --fix maps
  so_long lint --dialect bonus --format github maps/bonus
  so_long generate | so_long lint -")]
pub(crate) struct Args {
    /// Files, folders, or - for standard input [default: .]
    #[arg(value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Apply the safe fixes, which change no tile
    #[arg(long, group = "fixing")]
    fix: bool,
    /// Show what --fix would change, write nothing, and exit 1 if there is any change
    #[arg(long, group = "fixing", conflicts_with = "format")]
    diff: bool,
    /// With --fix or --diff: also the fixes that change tiles or drop text
    #[arg(long, requires = "fixing")]
    unsafe_fixes: bool,
    /// The verdict that every file must get: valid, invalid or a rule's name
    #[arg(long, value_name = "VERDICT")]
    expect: Option<Expect>,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// The name of what is on standard input, for the report and the config
    #[arg(long, value_name = "PATH")]
    stdin_filename: Option<PathBuf>,
    /// Pass over an items.json or locations.json that belongs to no adventure, as hooks need
    #[arg(long)]
    skip_unrelated: bool,
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    adventure: AdventureArgs,
}

impl Args {
    fn fixes(&self) -> Option<FixSafety> {
        (self.fix || self.diff).then_some(if self.unsafe_fixes {
            FixSafety::Unsafe
        } else {
            FixSafety::Safe
        })
    }
}

pub(super) fn run(args: &Args) -> Result<Outcome, Failure> {
    let project = open_project(args.adventure.add_to(args.map.flags()).with_expect(args.expect))?;
    let job = Job::new(args);
    let is_wanted = |path: &&PathBuf| !args.skip_unrelated || discover::is_related(&project, path);
    let paths: Vec<_> = args.paths.iter().filter(is_wanted).map(PathBuf::as_path).collect();
    if paths.is_empty() && !args.paths.is_empty() {
        return print_report(args, Vec::new(), &[]);
    }
    let Found { targets, mut unchecked, empty_folders, .. } =
        discover::find(&project, &paths, args.stdin_filename.as_deref());
    let results: Vec<_> = match targets.as_slice() {
        // Starting the threads would take longer than checking one small map.
        [only] => vec![job.run(only)],
        _ => targets.par_iter().map(|target| job.run(target)).collect(),
    };
    let mut done = Vec::with_capacity(results.len());
    for (target, result) in targets.iter().zip(results) {
        let failure = match result {
            Ok(Some(mut file)) => {
                let failure = file.write_failure.take();
                done.push(file);
                failure
            }
            Ok(None) => None,
            Err(failure) => Some(failure),
        };
        if let Some(failure) = failure {
            unchecked.push(Unchecked { path: target.path().to_owned(), failure });
        }
    }
    if targets.iter().all(|target| target.origin != Origin::Input) {
        done.extend(faulty_campaigns(&project, &targets, &job));
    }
    if done.is_empty() {
        unchecked.extend(empty_folders);
    }
    let outcome =
        if args.diff { print_diffs(&done)? } else { print_report(args, done, &unchecked)? };
    // One bad config file is the failure of every map below it.
    let failures = BTreeSet::from_iter(unchecked.into_iter().map(|path| path.failure));
    Ok(failures.iter().map(Failure::print).fold(outcome, Outcome::max))
}

/// Returns a result for each config that was used and whose campaign has a fault, unless that config
/// is a target itself.
fn faulty_campaigns(project: &Project, targets: &[Target], job: &Job) -> Vec<Done> {
    let storage = project.storage();
    let mut done = Vec::new();
    for checked in project.check_campaigns() {
        let Some(config) = checked.sources().first().map(|source| storage.absolute(source.path()))
        else {
            continue;
        };
        if !targets.iter().any(|target| {
            target.member.kind() == Kind::Config && storage.absolute(target.path()) == config
        }) {
            done.push(
                job.done(config.strip_prefix(storage.absolute(".")).unwrap_or(&config), &checked),
            );
        }
    }
    done
}

fn print_diffs(done: &[Done]) -> Result<Outcome, Failure> {
    let diffs: Vec<&[u8]> = done.iter().filter_map(|file| file.diff.as_deref()).collect();
    if std::io::stdout().is_terminal() {
        output::print(&String::from_utf8_lossy(&diffs.concat()))?;
    } else {
        output::print_bytes(&diffs.concat())?;
    }
    output::eprint(&format!("Would fix {}.\n", count(diffs.len(), "file")));
    Ok(if diffs.is_empty() { Outcome::Fine } else { Outcome::Findings })
}

fn print_report(
    args: &Args,
    mut done: Vec<Done>,
    unchecked: &[Unchecked],
) -> Result<Outcome, Failure> {
    let fixed = done.iter().filter(|file| file.is_fixed).count();
    let for_init = done.iter().filter(|file| file.wants_init).count();
    let fixed_input = done.iter_mut().find_map(|file| file.fixed_input.take());
    let files: Vec<_> = done.into_iter().map(|file| file.report).collect();
    let mut text = report::render(args.format, &files, unchecked);
    let mut summary = String::new();
    if fixed > 0 {
        summary += &format!("Fixed {}.\n", count(fixed, "file"));
    }
    if unchecked.is_empty() || !files.is_empty() {
        summary += &report::summary(&files);
    }
    if args.fix {
        summary += &report::still_failing(&files);
    }
    if for_init > 0 {
        summary += &format!(
            "Your own letters, or maps that are broken on purpose, seem to explain {}: run `so_long init` to declare them.\n",
            count(for_init, "file")
        );
    }
    if matches!(args.format, Format::Full | Format::Github) {
        text.push_str(&summary);
    }
    match fixed_input {
        // As a filter, the map is the output and the report must not mix with it.
        Some(map) => output::print_bytes(&map).map(|()| output::eprint(&text))?,
        None => output::print(&text)?,
    }
    if args.format == Format::Concise {
        output::eprint(&summary);
    }
    Ok(if files.iter().all(|file| file.passed) { Outcome::Fine } else { Outcome::Findings })
}
