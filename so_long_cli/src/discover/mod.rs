//! Turns the arguments into the sorted list of what to check.

mod ignored;
mod walk;

use std::fs::Metadata;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use so_long_core::project::{Kind, PackFolder, Stamp};

pub(crate) use walk::unignored_files;

use crate::output::Unchecked;

/// Files past this size, and pipes and devices, are checked one at a time.
const HUGE_BYTES: u64 = 32 << 20;

pub(crate) enum Target {
    /// Standard input, and its name if it has one.
    Input(Option<PathBuf>),
    Path {
        path: PathBuf,
        is_huge: bool,
        stamp: Option<Stamp>,
    },
}

impl Target {
    pub(crate) fn path(&self) -> &Path {
        match self {
            Self::Input(name) => name.as_deref().unwrap_or(Path::new("-")),
            Self::Path { path, .. } => path,
        }
    }

    pub(crate) fn is_huge(&self) -> bool {
        matches!(self, Self::Path { is_huge: true, .. })
    }

    /// A missing file is a target too: checking it says what is wrong.
    fn new(path: &Path, metadata: Option<Metadata>) -> Self {
        let stamp = metadata.as_ref().and_then(Stamp::of);
        let is_huge = metadata.is_some_and(|file| !file.is_file() || file.len() > HUGE_BYTES);
        let pack = (Kind::of(path) == Kind::Adventure).then(|| PackFolder::find(path)).flatten();
        Self::Path { path: pack.unwrap_or_else(|| path.to_owned()), is_huge, stamp }
    }
}

type Found = Result<Target, Unchecked>;

pub(crate) fn find(
    arguments: &[&Path],
    input_name: Option<&Path>,
) -> (Vec<Target>, Vec<Unchecked>) {
    let default = [Path::new(if input_name.is_some() { "-" } else { "." })];
    let arguments = if arguments.is_empty() { &default } else { arguments };
    let expand = |argument: &&Path| match argument.to_str() {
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
            Unchecked::new(folder, "no map, story or adventure was found in this folder")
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
        (Ok(metadata), _) if metadata.is_dir() => search(argument),
        (Err(_), Some(pattern)) => expand_pattern(pattern),
        (metadata, _) => vec![Ok(Target::new(argument, metadata.ok()))],
    }
}

/// Windows shells leave patterns to the program.
fn expand_pattern(pattern: &str) -> Vec<Found> {
    let paths = walk::matching(pattern);
    if paths.is_empty() {
        return vec![Err(Unchecked::new(Path::new(pattern), "no file matches this pattern"))];
    }
    paths
        .into_iter()
        .flat_map(|path| {
            if path.is_dir() {
                search(&path)
            } else {
                vec![Ok(Target::new(&path, path.metadata().ok()))]
            }
        })
        .collect()
}

fn search(folder: &Path) -> Vec<Found> {
    let (files, failures) = unignored_files(folder, is_content);
    let target = |path: PathBuf| {
        let path = path.strip_prefix(".").unwrap_or(&path);
        Ok(Target::new(path, path.metadata().ok()))
    };
    let mut found: Vec<Found> =
        files.into_iter().map(target).chain(failures.into_iter().map(Err)).collect();
    // A pack that lacks a file is only checked when nothing else can be meant.
    if found.is_empty() && Kind::of(folder) == Kind::Adventure {
        found.push(Ok(Target::new(folder, None)));
    }
    found
}

/// Whether a search takes this file. A pack is found by its `locations.json`. Other JSON
/// belongs to other programs.
pub(crate) fn is_content(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    name.to_ascii_lowercase().ends_with(b".ber")
        || name == b"story.json"
        || name.ends_with(b".story.json")
        || name == b"locations.json" && path.with_file_name("itemTargets.json").exists()
}

/// Whether a named path may be ours at all. An `items.json` or a `locations.json` is only part
/// of an adventure if an `itemTargets.json` lies beside it.
pub(crate) fn is_related(path: &Path) -> bool {
    let is_common_name = ["items.json", "locations.json"].iter().any(|name| path.ends_with(name));
    !is_common_name || path.with_file_name("itemTargets.json").exists()
}
