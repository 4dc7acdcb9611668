//! Tells the maps that are broken on purpose from levels with a bug.
//!
//! When in doubt a map is a level: a test map that is left failing costs a line of config, but
//! a level that is taken for a test hides a bug.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::names::Name;
use super::survey::{Evidence, Surveyed};

/// The outermost folder above `path` that is named for broken maps, unless one below it is
/// named for good ones.
pub(super) fn broken_folder(path: &Path) -> Option<&Path> {
    let folders = path.ancestors().skip(1).map(|folder| (folder, name_of(folder)));
    let until_good = folders.take_while(|(_, name)| !name.says_good());
    until_good.filter(|(_, name)| name.says_broken()).map(|(folder, _)| folder).last()
}

/// What a map's own path says of it.
pub(super) fn by_path(map: &Surveyed) -> Option<Evidence> {
    let name = name_of(&map.path);
    if map.faults.is_empty() {
        None
    } else if broken_folder(&map.path).is_some() {
        Some(Evidence::Folder)
    } else {
        (name.says_broken() || name.describes_fault(&map.faults) || map.is_misnamed())
            .then_some(Evidence::Name)
    }
}

/// Marks the failing maps that the rest of their folder gives away.
pub(super) fn add_neighbours(maps: &mut [Surveyed]) {
    let mut folders: BTreeMap<_, Vec<&mut Surveyed>> = BTreeMap::new();
    for map in maps {
        folders.entry(map.path.parent().map(Path::to_owned)).or_default().push(map);
    }
    for (folder, maps) in folders {
        let folder = folder.unwrap_or_default();
        let named = maps.iter().filter(|map| map.purpose.is_some()).count();
        let failing = maps.iter().filter(|map| map.purpose.is_some() || map.fails()).count();
        let kinds: BTreeSet<_> =
            maps.iter().filter(|map| map.fails()).filter_map(|map| map.faults.first()).collect();
        // Levels of a game with rules of its own all fail alike. A test suite fails in many ways.
        let is_varied = kinds.len() >= 3 || 2 * named >= failing;
        let is_for_tests = folder.ancestors().any(|folder| name_of(folder).says_test());
        let is_nearly_all = 5 * failing >= maps.len() * if is_for_tests { 3 } else { 4 };
        let is_suite = failing >= 4 && is_nearly_all && is_varied && !name_of(&folder).says_good();
        for map in maps.into_iter().filter(|map| map.purpose.is_none() && map.fails()) {
            let name = name_of(&map.path);
            let is_like_named =
                named >= 2 && (name.mentions_fault(&map.faults) || name.says_test());
            if !name.says_good()
                && (is_like_named || (is_suite && (is_for_tests || !is_numbered_level(map))))
            {
                map.purpose = Some(Evidence::Neighbours);
            }
        }
    }
}

/// `3.ber`, `map_3.ber`.
fn is_numbered_level(map: &Surveyed) -> bool {
    let stem = map.path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    ["", "map", "bonus"].contains(&stem.trim_end_matches(|c: char| !c.is_alphabetic()))
}

pub(super) fn name_of(path: &Path) -> Name {
    Name::new(&path.file_stem().unwrap_or_default().to_string_lossy())
}
