//! Short lists of patterns that match some files and no others.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::project::config::patterns::literal_pattern;

/// Returns patterns that match all of `wanted` and none of `others`. A pattern also speaks for
/// files that are yet to come, so a folder or the start of a name only becomes one if it
/// `is_telling`.
pub(super) fn cover(
    wanted: &[&Path],
    others: &[&Path],
    is_telling: impl Fn(&Path) -> bool,
) -> Vec<String> {
    let mixed: BTreeSet<&Path> = others.iter().flat_map(|path| path.ancestors()).collect();
    let taken: BTreeSet<_> = others.iter().flat_map(|path| starts(path)).collect();
    let mut shared = BTreeMap::<_, usize>::new();
    for start in wanted.iter().flat_map(|path| starts(path)) {
        *shared.entry(start).or_default() += 1;
    }
    let pattern = |path: &&Path| {
        // The pattern of a folder whose name is not UTF-8 could match another folder.
        let is_spelled = |folder: &&Path| folder.to_str().is_some_and(|name| !name.is_empty());
        let folders = path.ancestors().skip(1).filter(is_spelled);
        if let Some(folder) =
            folders.filter(|folder| !mixed.contains(folder) && is_telling(folder)).last()
        {
            return format!("{}/**", literal_pattern(folder));
        }
        let is_true = |start: &String| {
            shared[start] > 1 && !taken.contains(start) && is_telling(Path::new(start))
        };
        starts(path).find(is_true).map_or_else(
            || literal_pattern(path),
            |start| literal_pattern(Path::new(&start)) + "*.ber",
        )
    };
    Vec::from_iter(wanted.iter().map(pattern).collect::<BTreeSet<_>>())
}

/// Returns a map's path up to each `_` or `-` in its name.
fn starts(path: &Path) -> impl Iterator<Item = String> {
    let text = path.to_str().filter(|text| text.ends_with(".ber")).unwrap_or_default();
    let name = text.rfind(std::path::is_separator).map_or(0, |at| at + 1);
    text[name..].match_indices(['_', '-']).map(move |(at, _)| text[..=name + at].to_owned())
}
