//! The list of cases: the standard ones, and the student's own maps.

use std::path::{Path, PathBuf};

use so_long_core::generate::{Generator, Style};
use so_long_core::lint::{self, FixSafety, Settings};
use so_long_core::project::{Kind, Project};
use so_long_core::{Map, MapOptions, Tile};

use super::case::{Case, Input, Start};
use super::faults;
use super::label::{Label, SURELY_FITS, depends_on_enemies};
use super::rows::Rows;
use super::spelling::Habit;
use crate::output::{Failure, path_text};

const VALID_SIZES: [(usize, usize); 7] =
    [(13, 7), (8, 5), (6, 11), (16, 9), (20, 10), (25, 13), SURELY_FITS];

const VERY_WIDE: usize = 1000;
/// A fill that calls itself for each tile of a room of this size runs out of a usual stack.
const LARGE_ROOM: (usize, usize) = (600, 400);
pub(crate) const LARGE_ROOM_NAME: &str = "disputed/large-room";
/// Most bonus games write their enemies with one of these.
const USUAL_ENEMIES: [char; 8] = ['X', 'M', 'N', 'K', 'G', 'V', 'T', 'F'];
/// The faults are made in this many good maps, if they can be. Each of these must be seen to be
/// accepted, which takes far longer than a refusal.
const SHARED_MAPS: usize = 5;

/// Returns a small map with every tile, that any program should take.
pub(crate) fn small_map(options: &MapOptions) -> String {
    faults::in_dialect("11111111 1P000001 1010C001 100000E1 11111111", options)
}

/// Returns the small map with a hole in its left border.
pub(crate) fn small_bad_map(options: &MapOptions) -> String {
    small_map(options).replacen("\n1010", "\n0010", 1)
}

/// Returns the cases that are files, and so can be exported.
pub(crate) fn standard(options: &MapOptions, seed: u64) -> Vec<Case> {
    let mut seeds = (0..).map(|step: u64| seed.wrapping_mul(1_000_003).wrapping_add(step));
    let mut cases = Vec::new();
    let mut good = |style, size| good_map(style, size, options, &mut seeds);
    let mut add = |name: &str, file: Option<&str>, text: String| {
        cases.push(Case::of_map(name, file.map(Path::new), text.into(), options))
    };
    for (index, (width, height)) in VALID_SIZES.into_iter().enumerate() {
        for &style in Style::ALL.iter().cycle().skip(index).take(3) {
            add(&format!("{style}-{width}x{height}"), None, good(style, (width, height)));
        }
    }
    for (name, size) in
        [("smallest", (5, 3)), ("smallest-upright", (3, 5)), ("one-corridor", (20, 3))]
    {
        add(name, None, good(Style::Scatter, size));
    }
    let plain = good(Style::Rooms, (11, 6));
    add("dots-in-the-name", Some("level.1.ber"), plain.clone());
    add("one-letter-name", Some("a.ber"), plain.clone());
    for (name, text) in faults::special_shapes(options) {
        add(name, None, text);
    }
    let (wall, floor) = ("1".repeat(VERY_WIDE), "0".repeat(VERY_WIDE - 5));
    add("very-wide", None, faults::in_dialect(&format!("{wall} 1P{floor}CE1 {wall}"), options));
    add("blank-last-line", None, format!("{plain}\n\n"));
    add("square", None, good(Style::Rooms, (7, 7)));
    add("large", None, good(Style::Rooms, (40, 22)));
    add("only-an-extension", Some(".ber"), plain.clone());
    for (name, file) in [
        ("ber-txt", "map.ber.txt"),
        ("no-dot", "mapber"),
        ("txt", "map.txt"),
        ("be", "map.be"),
        ("berr", "map.berr"),
        ("uppercase", "map.BER"),
        ("ber-folder", "maps.ber/map"),
    ] {
        add(&format!("name-{name}"), Some(file), plain.clone());
    }
    for (name, habit, text) in [
        ("final-newline", Habit::FinalNewline, format!("{plain}\n")),
        ("no-final-newline", Habit::FinalNewline, plain.clone()),
        ("lf-line-ends", Habit::LineEnds, plain.clone()),
        ("crlf", Habit::LineEnds, plain.replace('\n', "\r\n")),
    ] {
        cases.push(Case { habit: Some(habit), ..Case::of_map(name, None, text.into(), options) });
    }
    for misnamed in cases.iter_mut().filter(|case| matches!(case.label, Label::Invalid(_))) {
        misnamed.twin = Some(plain.clone().into());
    }
    cases.extend(unusual(options));
    let mut for_fault =
        |index: usize| good(Style::ALL[index % Style::ALL.len()], (9 + index % 5, 6 + index % 2));
    let mut wholes = Vec::from_iter((0..SHARED_MAPS).map(&mut for_fault));
    for (index, fault) in faults::all(options).into_iter().enumerate() {
        // A fault may bring a second fault with it on one map and not on the next, so several maps
        // are tried.
        cases.extend((0..200).find_map(|tries| {
            if tries == wholes.len() {
                wholes.push(for_fault(tries));
            }
            let whole = if tries < SHARED_MAPS { (index + tries) % SHARED_MAPS } else { tries };
            let whole = wholes[whole].clone();
            let damaged = fault.inflict(Rows::new(&whole, options), index % 3 == 2)?;
            let twin = fault.twin.clone().unwrap_or(whole);
            Some(Case::of_map(&fault.name, None, damaged, options).with_twin(twin))
        }));
    }
    let argument = |name: &str, input| {
        Case::new(format!("arguments/{name}"), Label::Invalid(None), input, options)
            .with_twin(plain.clone())
    };
    cases.extend([
        argument("none", Input::Nothing),
        argument("two", Input::Twice("arguments/twice.ber".into(), plain.clone().into())),
        argument("missing-file", Input::Missing("arguments/missing.ber".into())),
        argument("folder", Input::Folder("arguments/folder.ber".into())),
    ]);
    cases
}

/// Returns the cases that the linter's verdict does not decide.
fn unusual(options: &MapOptions) -> Vec<Case> {
    let (width, height) = LARGE_ROOM;
    // The exit is walled in, so that the fill visits every tile and no huge window opens.
    let mut rows = vec![format!("1{}1", "0".repeat(width - 2)); height];
    rows[1] = format!("1PC{}1E1", "0".repeat(width - 6));
    rows[2] = format!("1{}11", "0".repeat(width - 3));
    rows[0] = "1".repeat(width);
    rows[height - 1] = "1".repeat(width);
    let room = faults::in_dialect(&rows.join(" "), options);
    let label = Label::Disputed("a very large room");
    let mut cases = vec![Case::disputed("large-room", label, room, options)];

    let plain = small_map(options);
    let without_enemy = Case::of_map("no-enemy", None, plain.clone().into(), options);
    cases.push(Case { habit: Some(Habit::NoEnemy), ..without_enemy });
    if options.symbols().count() == MapOptions::default().symbols().count() {
        for letter in USUAL_ENEMIES {
            let map = plain.replacen("001\n", &format!("0{letter}1\n"), 1);
            cases.push(Case::disputed(&format!("letter-{letter}"), Label::ForBonus, map, options));
        }
    }
    cases
}

/// Returns the cases that are about where the program starts, and what it may read.
pub(crate) fn surroundings(options: &MapOptions) -> Vec<Case> {
    let map = small_map(options);
    let paths = [
        ("parent-folder", "../dir/x.ber"),
        ("this-folder", "./x.ber"),
        ("dotted-folder", "a.b/x.y.ber"),
        ("bare-name", "y.ber"),
    ];
    let relative = paths.map(|(name, path)| {
        let input = Input::Relative(path.into(), map.clone().into());
        Case {
            start: Start::Mirror,
            ..Case::new(format!("paths/{name}"), Label::Valid, input, options)
        }
    });
    let input = Input::Unreadable("arguments/unreadable.ber".into());
    let unreadable = Case::new("arguments/unreadable".into(), Label::Invalid(None), input, options);
    let input = Input::File("textures/missing.ber".into(), map.clone().into());
    let textures = Case {
        start: Start::Empty,
        ..Case::new("textures/missing".into(), Label::Valid, input, options)
    };
    relative
        .into_iter()
        .chain([unreadable, textures])
        .map(|case| case.with_twin(map.clone()))
        .collect()
}

/// Makes a case from a valid map. It has no final newline, like most real maps.
fn good_map(
    style: Style,
    (width, height): (usize, usize),
    options: &MapOptions,
    seeds: &mut impl Iterator<Item = u64>,
) -> String {
    let inside = (width - 2) * (height - 2);
    let generator = Generator::new(style)
        .with_size(width, height)
        .with_collectibles((inside / 12).clamp(1, 9))
        .with_settings(Settings::new(options.clone()));
    let enemies = usize::from(options.symbol(Tile::Enemy).is_some() && width.min(height) > 4);
    let maps = seeds.enumerate().filter_map(|(tries, seed)| {
        generator.clone().with_enemies(if tries < 50 { enemies } else { 0 }).generate(seed).ok()
    });
    maps.filter(|map| !depends_on_enemies(map))
        .map(|map| map.to_string().trim_end().to_owned())
        .next()
        .expect("the seeds never end")
}

pub(crate) fn from_folder(folder: &Path, options: &MapOptions) -> Result<Vec<Case>, Failure> {
    let mut cases = Vec::new();
    let project = Project::default();
    for path in project
        .find_files(folder, |path| Kind::in_search(project.storage(), path) == Some(Kind::Map))?
    {
        // Only the plain names of the path are kept, so that the copy stays in the folder of
        // cases.
        let short_path: PathBuf = path
            .components()
            .filter(|part| matches!(part, std::path::Component::Normal(_)))
            .collect();
        let document = project.storage().read(&path)?;
        let case = Case::of_map("own", Some(&short_path), document.to_bytes(), options);
        let mended = lint::fix(&document, &Settings::new(options.clone()), FixSafety::Unsafe);
        let twin = Map::read(&mended.unwrap_or(document), options)
            .map_or_else(|_| small_map(options), |map| map.to_string());
        let name = format!("{}/{}", case.name, path_text(&short_path));
        cases.push(Case { habit: Some(Habit::NoEnemy), ..case.named(name).with_twin(twin) });
    }
    if cases.is_empty() {
        Err(Failure::at(folder, "no .ber file was found here"))
    } else {
        Ok(cases)
    }
}

#[cfg(test)]
mod tests {
    use so_long_core::lint::Rule;
    use so_long_core::{Dialect, Document};

    use super::*;

    #[test]
    fn every_fault_makes_a_small_case_in_every_dialect() {
        let dialects = [
            MapOptions::default(),
            MapOptions::new(Dialect::Bonus),
            MapOptions::default().with_enemies("XZ2").unwrap(),
        ];
        for (seed, options) in (0..).zip(dialects) {
            let cases = standard(&options, seed);
            let named = |name: String| {
                cases
                    .iter()
                    .find(|case| case.name == name)
                    .unwrap_or_else(|| panic!("no {name} with {options:?}"))
            };
            for fault in faults::all(&options) {
                assert_eq!(
                    named(format!("invalid/{}", fault.name)).label,
                    Label::Invalid(Some(fault.rule))
                );
            }
            let group =
                |name: &str| cases.iter().filter(|case| case.name.starts_with(name)).count();
            assert!(cases.len() >= 150 && cases[0].label == Label::Valid);
            let letters = if options == MapOptions::default() { USUAL_ENEMIES.len() } else { 0 };
            assert_eq!(
                (group("valid/"), group("disputed/") - letters, group("arguments/")),
                (34, 8, 4)
            );
            for case in &cases {
                if matches!(case.label, Label::Invalid(_)) {
                    let twin = Case::of_map("twin", None, case.twin.clone().unwrap(), &options);
                    assert_eq!(twin.label, Label::Valid, "{}", case.name);
                }
                if ["disputed/very-wide", LARGE_ROOM_NAME].contains(&case.name.as_str()) {
                    continue;
                }
                let Some(bytes) = case.map() else { continue };
                let document = Document::from_bytes(bytes.to_vec());
                assert!(
                    document.lines().count() <= 22
                        && document.lines().all(|line| line.symbols().count() <= 40),
                    "{}",
                    case.name
                );
            }
            let settings_rules = [Rule::TooLarge, Rule::UnexpectedVerdict];
            for rule in Rule::all().filter(|rule| {
                rule.name().starts_with("ber/")
                    && rule.default_level() == lint::Level::Error
                    && !settings_rules.contains(rule)
            }) {
                assert!(
                    cases.iter().any(|case| case.label == Label::Invalid(Some(rule))),
                    "{rule}"
                );
            }
        }
    }
}
