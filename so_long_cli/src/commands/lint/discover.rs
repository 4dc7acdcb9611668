//! Turns the arguments into the sorted list of what to check.

use std::fs::Metadata;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use rayon::prelude::*;
use so_long_core::project::{Kind, PackFolder};

use crate::output::Failure;

/// Files past this size, and pipes and devices, are checked one at a time.
const HUGE_BYTES: u64 = 32 << 20;

pub(super) enum Target {
    /// Standard input, and its name if it has one.
    Input(Option<PathBuf>),
    Path {
        path: PathBuf,
        is_huge: bool,
    },
}

impl Target {
    pub(super) fn path(&self) -> &Path {
        match self {
            Self::Input(name) => name.as_deref().unwrap_or(Path::new("-")),
            Self::Path { path, .. } => path,
        }
    }

    pub(super) fn is_huge(&self) -> bool {
        matches!(self, Self::Path { is_huge: true, .. })
    }

    /// A missing file is a target too: checking it says what is wrong.
    fn new(path: &Path, metadata: Option<Metadata>) -> Self {
        let is_huge = metadata.is_some_and(|file| !file.is_file() || file.len() > HUGE_BYTES);
        let pack = (Kind::of(path) == Kind::Adventure).then(|| PackFolder::find(path)).flatten();
        Self::Path { path: pack.unwrap_or_else(|| path.to_owned()), is_huge }
    }
}

type Found = Result<Target, Failure>;

pub(super) fn find(
    arguments: &[PathBuf],
    input_name: Option<&Path>,
) -> (Vec<Target>, Vec<Failure>) {
    let default = [PathBuf::from(if input_name.is_some() { "-" } else { "." })];
    let arguments = if arguments.is_empty() { &default } else { arguments };
    let expand = |argument: &PathBuf| match argument.to_str() {
        Some("-") => vec![Ok(Target::Input(input_name.map(Path::to_owned)))],
        _ => expand(argument),
    };
    let found: Vec<Found> = match arguments {
        [only] => expand(only),
        _ => arguments.par_iter().flat_map_iter(expand).collect(),
    };
    let (mut targets, mut failures) = (Vec::with_capacity(found.len()), Vec::new());
    for one in found {
        match one {
            Ok(target) => targets.push(target),
            Err(failure) => failures.push(failure),
        }
    }
    if targets.is_empty() && failures.is_empty() {
        failures.extend(arguments.iter().map(|folder| {
            Failure::at(folder, "no map, story or adventure was found in this folder")
        }));
    }
    targets.sort_by(|a, b| sort_key(a).cmp(sort_key(b)));
    targets.dedup_by(|a, b| sort_key(a) == sort_key(b));
    (targets, failures)
}

fn sort_key(target: &Target) -> &[u8] {
    let bytes = target.path().as_os_str().as_encoded_bytes();
    let bytes = bytes.strip_suffix(b"/").unwrap_or(bytes);
    bytes.strip_prefix(b"./").unwrap_or(bytes)
}

fn expand(argument: &Path) -> Vec<Found> {
    match (argument.metadata(), argument.to_str().filter(|text| text.contains(['*', '?', '[']))) {
        (Ok(metadata), _) if metadata.is_dir() => walk(argument),
        (Err(_), Some(pattern)) => expand_pattern(pattern),
        (metadata, _) => vec![Ok(Target::new(argument, metadata.ok()))],
    }
}

/// Windows shells leave patterns to the program.
fn expand_pattern(pattern: &str) -> Vec<Found> {
    let paths: Vec<PathBuf> = glob::glob(pattern).into_iter().flatten().flatten().collect();
    if paths.is_empty() {
        return vec![Err(Failure::at(Path::new(pattern), "no file matches this pattern"))];
    }
    paths
        .into_iter()
        .flat_map(|path| {
            if path.is_dir() {
                walk(&path)
            } else {
                vec![Ok(Target::new(&path, path.metadata().ok()))]
            }
        })
        .collect()
}

/// Links to folders are not followed, so a loop of them cannot hold up the walk.
fn walk(folder: &Path) -> Vec<Found> {
    let is_hidden_folder = |entry: &ignore::DirEntry| {
        entry.file_type().is_some_and(|kind| kind.is_dir())
            && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkBuilder::new(folder)
        .hidden(false)
        .require_git(false)
        .git_global(false)
        .filter_entry(move |entry| !is_hidden_folder(entry))
        .build();
    let to_target = |entry: ignore::DirEntry| {
        let path = entry.path().strip_prefix(".").unwrap_or(entry.path());
        (is_content(path) && !path.is_dir()).then(|| Target::new(path, path.metadata().ok()))
    };
    let mut found: Vec<Found> = entries
        .filter_map(|entry| entry.map(to_target).map_err(Failure::from).transpose())
        .collect();
    // A pack that lacks a file is only checked when nothing else can be meant.
    if found.is_empty() && Kind::of(folder) == Kind::Adventure {
        found.push(Ok(Target::new(folder, None)));
    }
    found
}

/// A pack is found by its `locations.json`. Other JSON belongs to other programs.
fn is_content(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.to_ascii_lowercase().ends_with(b".ber")
        || name == b"story.json"
        || name.ends_with(b".story.json")
        || name == b"locations.json" && path.with_file_name("itemTargets.json").exists()
}
