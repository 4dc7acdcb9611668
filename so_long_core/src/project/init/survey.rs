//! What `init` learns from all files together.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::purpose;
use super::surveyed_file::{Evidence, Reading, SurveyedFile};
use crate::grid::{Dialect, LockedExit, MapOptions};
use crate::lint::Rule;
use crate::project::config::file::ConfigFile;
use crate::project::config::layer::Layer;
use crate::project::{Kind, Member};
use crate::text::Symbol;

/// No game is taken to have more letters of its own than this.
const MOST_OWN_LETTERS: usize = 24;

/// All that is known about a project before its config is added to.
#[derive(Clone, Default)]
pub(super) struct Survey {
    pub(super) files: Vec<SurveyedFile>,
    /// The test maps that are only invalid if the locked exit blocks the way, which no level is.
    pub(super) blocked_by_exit: Vec<PathBuf>,
    pub(super) exits: Exits,
}

/// What the maps show about several exits.
#[derive(Clone, Default)]
pub(super) struct Exits {
    /// The project's game is taken to accept several exits.
    pub(super) may_be_several: bool,
    /// The levels that are only valid with several exits.
    pub(super) levels: Vec<PathBuf>,
    /// The test maps that are only invalid without them.
    pub(super) tests: Vec<PathBuf>,
}

impl Survey {
    /// Reads the members under a config in `folder`. With `infers_rules`, it also looks for letters and
    /// rules that the config lacks.
    pub(super) fn of(
        members: &[Member],
        folder: &Path,
        config: &ConfigFile,
        infers_rules: bool,
    ) -> Self {
        let files = members
            .iter()
            .filter_map(|member| SurveyedFile::read(member, folder, config, Layer::default()));
        let mut survey = Self { files: files.collect(), ..Self::default() };
        let files = &mut survey.files;
        let layers = || [&config.base].into_iter().chain(&config.overrides);
        if infers_rules {
            if layers().all(|layer| layer.several_exits.is_none()) {
                survey.exits = allow_several_exits(folder, config, files);
            }
            forget_typos(files);
            keep_levels_with_known_letters(files);
            if layers().all(|layer| layer.locked_exit.is_none()) {
                survey.blocked_by_exit = add_exit_tests(files);
            }
            prefer_bonus_beside_bonus(files);
        }
        purpose::add_neighbours(files);
        // Once a config lists its test maps, a map that it leaves out may have been taken off the list.
        let lists_tests = layers().any(|layer| layer.expect.is_some());
        for file in files {
            if lists_tests && matches!(file.purpose, Some(Evidence::Name | Evidence::Neighbours)) {
                file.purpose = None;
                file.reading = None;
            }
        }
        survey
    }
}

/// Returns whether one use of this letter shows that it is meant. People write their own tiles as
/// capitals, but a capital that looks like a tile, such as `O`, is more often a typo.
pub(super) fn is_plainly_meant(letter: char) -> bool {
    letter.is_ascii_uppercase() && MapOptions::default().look_alike(Symbol::Char(letter)).is_none()
}

/// Returns the visible characters that no game has to know, in those maps that look like levels.
pub(super) fn own_letters(members: &[Member]) -> Vec<char> {
    let mut uses = BTreeMap::<char, usize>::new();
    for map in members.iter().filter(|member| member.kind() == Kind::Map) {
        let Ok(text) = map.project().storage().read(map.path()) else { continue };
        let mut letters = BTreeSet::new();
        for symbol in text.lines().flat_map(|line| line.symbols()) {
            if let Symbol::Char(letter) = symbol
                && symbol.is_visible()
                && !"01CPE".contains(letter)
            {
                letters.insert(letter);
            }
        }
        // A map with very many strange characters is some other text.
        if letters.len() <= MOST_OWN_LETTERS {
            let weight =
                if purpose::broken_folder(map.path()).is_some() { 1 } else { members.len() };
            for letter in letters {
                *uses.entry(letter).or_default() += weight;
            }
        }
    }
    let mut letters = Vec::from_iter(uses.keys().copied());
    letters.sort_by_key(|letter| std::cmp::Reverse(uses[letter]));
    letters.truncate(MOST_OWN_LETTERS);
    letters
}

/// Returns for each new letter how many levels pass once it is a tile.
pub(super) fn letter_uses(files: &[SurveyedFile]) -> BTreeMap<char, usize> {
    let mut uses = BTreeMap::new();
    for file in files.iter().filter(|file| file.purpose.is_none()) {
        for &letter in file.reading.iter().flat_map(|reading| &reading.letters) {
            *uses.entry(letter).or_default() += 1;
        }
    }
    uses
}

/// Reads the levels with several exits as valid, if they are no slip. One such level among others
/// may be a bug. If a test map shows that a game refuses several exits, most levels must have them.
fn allow_several_exits(folder: &Path, config: &ConfigFile, files: &mut [SurveyedFile]) -> Exits {
    let mut levels = Vec::new();
    let mut tests = Vec::new();
    let mut other_levels = 0;
    for (index, file) in files.iter().enumerate().filter(|(_, file)| file.kind == Kind::Map) {
        if file.can_pass() {
            other_levels += usize::from(file.purpose.is_none());
        } else if file.faults.contains(&Rule::DuplicateExit)
            && let Some(again) = file.read_again(
                folder,
                config,
                Layer { several_exits: Some(true), ..Layer::default() },
            )
            && again.can_pass()
        {
            match file.purpose {
                Some(_) => tests.push(file.path.clone()),
                None => levels.push((index, again)),
            }
        }
    }
    let are_most = levels.len() > other_levels;
    let may_be_several = if tests.is_empty() {
        are_most || levels.len() >= 2
    } else {
        are_most && levels.len() >= 2
    };
    let paths = levels.iter().map(|(_, level)| level.path.clone()).collect();
    if may_be_several {
        for (index, mut level) in levels {
            level.purpose = None;
            files[index] = level;
        }
    }
    Exits { may_be_several, levels: paths, tests }
}

/// Any letter that is not plainly meant must be in two levels, or it is taken for a typo.
fn forget_typos(files: &mut [SurveyedFile]) {
    let uses = letter_uses(files);
    let is_typo =
        |letter: &char| !is_plainly_meant(*letter) && uses.get(letter).is_none_or(|&maps| maps < 2);
    for file in files {
        file.reading.take_if(|reading| reading.letters.iter().any(is_typo));
    }
}

/// A map whose only fault is the project's own letters is a level, whatever its name says.
fn keep_levels_with_known_letters(files: &mut [SurveyedFile]) {
    let uses = letter_uses(files);
    for file in files.iter_mut().filter(|file| file.purpose == Some(Evidence::Name)) {
        let Some(reading) = &file.reading else { continue };
        if reading.dialect == Dialect::default()
            && reading.letters.iter().all(|letter| uses.contains_key(letter))
        {
            file.purpose = None;
        }
    }
}

/// Marks the test maps that are only invalid if the locked exit blocks, and returns their paths. If
/// that rule would break any other map, it marks none.
fn add_exit_tests(files: &mut [SurveyedFile]) -> Vec<PathBuf> {
    const FAULTS: [Rule; 1] = [Rule::UnreachableCollectible];
    let needs_walkable_exit = |file: &SurveyedFile| {
        file.kind == Kind::Map
            && file.purpose.is_none()
            && file.can_pass()
            && !file.is_valid_under(file.reading.as_ref(), LockedExit::Blocks)
    };
    let is_named_as_test = |file: &&mut SurveyedFile| {
        file.stated.expect.is_none() && purpose::by_path(&file.path, &FAULTS).is_some()
    };
    let (mut tests, levels): (Vec<_>, Vec<_>) = files.iter_mut().partition(is_named_as_test);
    tests.retain(|file| needs_walkable_exit(file));
    if tests.is_empty() || levels.iter().any(|file| needs_walkable_exit(file)) {
        return Vec::new();
    }
    for file in &mut tests {
        file.faults = FAULTS.into();
        file.purpose = purpose::by_path(&file.path, &FAULTS);
    }
    tests.iter().map(|file| file.path.clone()).collect()
}

/// A map with one `E` and one `X` is valid in both dialects. It gets the bonus dialect if another
/// level in its folder needs that.
fn prefer_bonus_beside_bonus(files: &mut [SurveyedFile]) {
    let mut bonus_folders = BTreeSet::new();
    for file in files.iter().filter(|file| file.purpose.is_none() && file.needs(Dialect::Bonus)) {
        bonus_folders.insert(file.path.parent().map(Path::to_owned));
    }
    for file in files.iter_mut().filter(|file| !file.stated.dialect) {
        let Some(reading) = &file.reading else { continue };
        let mut letters = reading.letters.clone();
        if letters.remove(&'X') && bonus_folders.contains(&file.path.parent().map(Path::to_owned)) {
            let bonus = Reading { dialect: Dialect::Bonus, letters };
            if file.is_valid_under(Some(&bonus), LockedExit::default()) {
                file.reading = Some(bonus);
            }
        }
    }
}
