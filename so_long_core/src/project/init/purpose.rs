//! Tells the maps that are broken on purpose from levels with a bug.
//!
//! When in doubt, a map is a level. A test map that is left failing costs a line of config, but a
//! level that is taken for a test hides a bug.

use std::collections::BTreeMap;
use std::path::Path;

use super::names::Name;
use super::surveyed_file::{Evidence, SurveyedFile};
use crate::lint::Rule;

/// Returns the outermost folder above `path` that is named for broken maps, unless a folder below
/// that one is named for good maps.
pub(super) fn broken_folder(path: &Path) -> Option<&Path> {
    let folders = path.ancestors().skip(1).map(|folder| (folder, name_of(folder)));
    let until_good = folders.take_while(|(_, name)| !name.says_good());
    until_good.filter(|(_, name)| name.says_broken()).map(|(folder, _)| folder).last()
}

/// Returns what the path of a map with these faults says about its purpose.
pub(super) fn by_path(path: &Path, faults: &[Rule]) -> Option<Evidence> {
    if faults.is_empty() {
        return None;
    }
    if broken_folder(path).is_some() {
        return Some(Evidence::Folder);
    }
    let name = name_of(path);
    // Nobody calls a file just `.ber` but to test a program.
    let is_misnamed =
        faults.contains(&Rule::FileName) && path.file_name().is_some_and(|name| name == ".ber");
    let is_in_described_folder =
        path.parent().is_some_and(|folder| name_of(folder).describes_fault(faults))
            && !name.says_good();
    let is_named = name.says_broken() || name.describes_fault(faults) || is_in_described_folder;
    (is_named || is_misnamed).then_some(Evidence::Name)
}

/// Marks the failing maps whose neighbours show that their folder holds a test suite.
pub(super) fn add_neighbours(maps: &mut [SurveyedFile]) {
    let mut folders: BTreeMap<_, Vec<&mut SurveyedFile>> = BTreeMap::new();
    for map in maps {
        folders.entry(map.path.parent().unwrap_or(Path::new("")).to_owned()).or_default().push(map);
    }
    for (folder, maps) in folders {
        let speaks_of_fault = |map: &SurveyedFile| name_of(&map.path).mentions_fault(&map.faults);
        let surely_named = maps.iter().filter(|map| map.purpose.is_some()).count();
        // A name such as `walls` could be chance, so it only counts beside two that are clearer.
        let is_named = |map: &SurveyedFile| {
            map.purpose.is_some() || (surely_named >= 2 && map.is_broken() && speaks_of_fault(map))
        };
        let named = maps.iter().filter(|map| is_named(map)).count();
        let failing = maps.iter().filter(|map| map.purpose.is_some() || map.is_broken()).count();
        // Some people keep their levels in a folder called `test`, so most of it must fail too.
        let is_for_tests = folder.ancestors().any(|folder| name_of(folder).says_test())
            && (2 * failing > maps.len() || surely_named >= 2);
        let is_mostly_named = named >= 2 && 2 * named > maps.len();
        let has_named_ones = surely_named >= 2;
        for map in maps.into_iter().filter(|map| map.purpose.is_none() && map.is_broken()) {
            if map.stated.expect.is_some()
                || name_of(&map.path).says_good()
                || name_of(&folder).says_good()
            {
                continue;
            }
            if has_named_ones && speaks_of_fault(map) {
                map.purpose = Some(Evidence::Name);
            } else if (is_for_tests && failing >= 2) || (is_mostly_named && !is_numbered_level(map))
            {
                map.purpose = Some(Evidence::Neighbours);
            }
        }
    }
}

/// Returns whether a map has a name such as `3.ber` or `map_3.ber`.
fn is_numbered_level(map: &SurveyedFile) -> bool {
    let stem = map.path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    ["", "map", "bonus"].contains(&stem.trim_end_matches(|c: char| !c.is_alphabetic()))
}

pub(super) fn name_of(path: &Path) -> Name {
    Name::new(&path.file_stem().unwrap_or_default().to_string_lossy())
}
