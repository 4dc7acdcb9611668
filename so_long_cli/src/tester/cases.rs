//! What the program is started with, and what it should make of that.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use so_long_core::generate::{Generator, Style};
use so_long_core::lint::{self, Rule, Settings, Severity};
use so_long_core::{Document, LockedExit, Map, MapOptions, Tile, project};

use super::faults::{self, Rows};
use crate::output::{Failure, path_text};

/// At 64 px a tile, this still fits a screen of 1920×1080.
const SURELY_FITS: (usize, usize) = (29, 15);
const VALID_SIZES: [(usize, usize); 7] =
    [(13, 7), (8, 5), (6, 11), (16, 9), (20, 10), (25, 13), SURELY_FITS];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    Valid,
    /// The rule that the map breaks. Bad arguments have none.
    Invalid(Option<Rule>),
    /// What students and evaluators disagree about.
    Disputed(&'static str),
}

#[derive(Clone, Debug)]
pub(super) enum Input {
    /// A file's path in the folder of cases, and its contents.
    File(PathBuf, Vec<u8>),
    /// The same valid file twice.
    Twice(PathBuf, Vec<u8>),
    Folder(PathBuf),
    Missing(PathBuf),
    Nothing,
}

#[derive(Clone, Debug)]
pub(super) struct Case {
    pub(super) name: String,
    pub(super) label: Label,
    pub(super) input: Input,
    pub(super) options: MapOptions,
}

impl Case {
    /// The linter gives the label. `name` has no group, and `file` is the file's name if it
    /// is not the case's.
    pub(super) fn of_map(
        name: &str,
        file: Option<&Path>,
        bytes: Vec<u8>,
        options: &MapOptions,
    ) -> Self {
        let file =
            file.map_or_else(|| format!("{name}.ber").into(), |file| Path::new(name).join(file));
        let label = label(&file, &Document::from_bytes(bytes.clone()), options);
        let group = match label {
            Label::Valid => "valid",
            Label::Invalid(_) => "invalid",
            Label::Disputed(_) => "disputed",
        };
        Self {
            name: format!("{group}/{name}"),
            label,
            input: Input::File(Path::new(group).join(file), bytes),
            options: options.clone(),
        }
    }

    pub(super) fn has_file(&self) -> bool {
        !matches!(self.input, Input::Missing(_) | Input::Nothing)
    }

    /// Whether it is the contents that are wrong.
    pub(super) fn is_bad_map(&self) -> bool {
        matches!(self.label, Label::Invalid(Some(rule)) if !matches!(rule, Rule::FileName | Rule::Empty))
    }

    pub(super) fn arguments(&self, folder: &Path) -> Vec<OsString> {
        match &self.input {
            Input::File(path, _) | Input::Folder(path) | Input::Missing(path) => {
                vec![folder.join(path).into()]
            }
            Input::Twice(path, _) => vec![folder.join(path).into(); 2],
            Input::Nothing => Vec::new(),
        }
    }

    /// Never replaces a file that holds something else.
    pub(super) fn write(&self, folder: &Path) -> Result<(), Failure> {
        let create =
            |path: &Path| fs::create_dir_all(path).map_err(|error| Failure::at(path, error));
        match &self.input {
            Input::Folder(path) => create(&folder.join(path)),
            Input::File(path, bytes) | Input::Twice(path, bytes) => {
                let path = folder.join(path);
                path.parent().into_iter().try_for_each(create)?;
                if fs::read(&path).is_ok_and(|known| known == *bytes) {
                    Ok(())
                } else {
                    Ok(project::write_new(&path, bytes)?)
                }
            }
            Input::Missing(_) | Input::Nothing => Ok(()),
        }
    }
}

/// The first case is a plain valid map.
pub(super) fn standard(options: &MapOptions, seed: u64) -> Vec<Case> {
    let (mut seeds, mut cases) =
        ((0..).map(|step: u64| seed.wrapping_mul(1_000_003).wrapping_add(step)), Vec::new());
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
    add("final-newline", None, format!("{plain}\n"));
    add("dots-in-the-name", Some("level.1.ber"), plain.clone());
    add("one-letter-name", Some("a.ber"), plain.clone());
    faults::special_shapes(options).for_each(|(name, text)| add(name, None, text));
    add("crlf", None, plain.replace('\n', "\r\n"));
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
    for (index, fault) in faults::all(options).into_iter().enumerate() {
        let (style, size) = (Style::ALL[index % Style::ALL.len()], (9 + index % 5, 6 + index % 2));
        // A fault may bring a second one with it on one map, and not on the next.
        let damaged = (0..200)
            .find_map(|_| fault.inflict(Rows::new(&good(style, size), options), index % 3 == 2));
        cases.extend(damaged.map(|bytes| Case::of_map(&fault.name, None, bytes, options)));
    }
    let argument = |name: &str, input| Case {
        name: format!("arguments/{name}"),
        label: Label::Invalid(None),
        input,
        options: options.clone(),
    };
    cases.extend([
        argument("none", Input::Nothing),
        argument("two", Input::Twice("arguments/twice.ber".into(), plain.into())),
        argument("missing-file", Input::Missing("arguments/missing.ber".into())),
        argument("folder", Input::Folder("arguments/folder.ber".into())),
    ]);
    cases
}

/// With no final newline, as most real maps are: a program that refuses one must not get its
/// other refusals for free.
pub(super) fn good_map(
    style: Style,
    (width, height): (usize, usize),
    options: &MapOptions,
    seeds: &mut impl Iterator<Item = u64>,
) -> String {
    let inside = (width - 2) * (height - 2);
    let generator = Generator::new(style)
        .with_size(width, height)
        .with_collectibles((inside / 12).clamp(1, 9))
        .with_options(options.clone());
    let enemies = usize::from(options.symbol(Tile::Enemy).is_some() && width.min(height) > 4);
    let maps = seeds.enumerate().filter_map(|(tries, seed)| {
        generator.clone().with_enemies(if tries < 50 { enemies } else { 0 }).generate(seed).ok()
    });
    maps.filter(|map| !depends_on_enemies(map))
        .map(|map| map.to_string().trim_end().to_owned())
        .next()
        .expect("the seeds never end")
}

pub(super) fn from_folder(folder: &Path, options: &MapOptions) -> Result<Vec<Case>, Failure> {
    let mut cases = Vec::new();
    for entry in ignore::WalkBuilder::new(folder)
        .standard_filters(false)
        .sort_by_file_path(Path::cmp)
        .build()
    {
        let path = entry?.into_path();
        if path.is_file()
            && path.as_os_str().as_encoded_bytes().to_ascii_lowercase().ends_with(b".ber")
        {
            // Only plain names, so that the copy stays in the folder of cases.
            let own: PathBuf = path
                .components()
                .filter(|part| matches!(part, std::path::Component::Normal(_)))
                .collect();
            let case =
                Case::of_map("own", Some(&own), project::read_document(&path)?.to_bytes(), options);
            cases.push(Case { name: format!("{}/{}", case.name, path_text(&own)), ..case });
        }
    }
    if cases.is_empty() {
        Err(Failure::at(folder, "no .ber file was found here"))
    } else {
        Ok(cases)
    }
}

fn label(path: &Path, document: &Document, options: &MapOptions) -> Label {
    let errors = |path: &Path, document: &Document| -> Vec<Rule> {
        let report = lint::check_named(path, document, &Settings::new(options.clone()));
        report
            .diagnostics()
            .iter()
            .filter(|found| found.severity() == Severity::Error)
            .map(|found| found.rule())
            .collect()
    };
    let text = document.text();
    let mut trimmed = document.clone();
    trimmed.splice(
        text.iter().rposition(|byte| !b"\r\n".contains(byte)).map_or(0, |last| last + 1)
            ..text.len(),
        b"",
    );
    let is_bare = path.file_name().is_some_and(|name| name == ".ber");
    if let Some(&rule) = errors(if is_bare { Path::new("map.ber") } else { path }, &trimmed).first()
    {
        return Label::Invalid(Some(rule));
    }
    let strictest = Map::read(&trimmed, &options.clone().with_locked_exit(LockedExit::Blocks)).ok();
    Label::Disputed(match strictest {
        _ if is_bare => "a file whose whole name is `.ber`",
        _ if !errors(path, document).is_empty() => "a blank last line",
        _ if text.contains(&b'\r') => "CRLF line ends",
        None => "a collectible behind the exit",
        Some(map) if depends_on_enemies(&map) => "a way that an enemy stands in",
        Some(map) if map.width() == map.height() => "a square map",
        Some(map) if map.width() > SURELY_FITS.0 || map.height() > SURELY_FITS.1 => {
            "a map that may be larger than the screen"
        }
        Some(_) => return Label::Valid,
    })
}

/// Many programs take enemies for walls when they look for a path.
fn depends_on_enemies(map: &Map) -> bool {
    let walled: String = map
        .to_string()
        .chars()
        .map(|c| if map.options().tile(c) == Some(Tile::Enemy) { '1' } else { c })
        .collect();
    Map::read(&walled.as_str().into(), &map.options().clone().with_locked_exit(LockedExit::Blocks))
        .is_err()
}

#[cfg(test)]
mod tests {
    use so_long_core::Dialect;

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
            assert_eq!((group("valid/"), group("disputed/"), group("arguments/")), (31, 6, 4));
            for case in &cases {
                let Input::File(_, bytes) = &case.input else { continue };
                let document = Document::from_bytes(bytes.clone());
                assert!(
                    document.lines().count() <= 22
                        && document.lines().all(|line| line.symbols().count() <= 40),
                    "{}",
                    case.name
                );
            }
            let own = [Rule::TooLarge, Rule::UnexpectedVerdict];
            for rule in Rule::all().filter(|rule| {
                rule.name().starts_with("ber/")
                    && rule.default_level() == lint::Level::Error
                    && !own.contains(rule)
            }) {
                assert!(
                    cases.iter().any(|case| case.label == Label::Invalid(Some(rule))),
                    "{rule}"
                );
            }
        }
    }
}
