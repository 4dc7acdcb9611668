//! One fault at a time, at each place where C code slips.

use so_long_core::lint::{self, Rule, Settings, Severity};
use so_long_core::{Definition, Document, MapOptions, Tile};

use super::rows::At::{self, First, Last, Middle, Second, SecondLast};
use super::rows::{Rows, Spot};

type Damage = Box<dyn Fn(Rows) -> Option<Vec<u8>>>;

pub(crate) struct Fault {
    pub(crate) name: String,
    pub(crate) rule: Rule,
    /// The map without the fault, if the fault is written out here and not made in a generated map.
    pub(crate) twin: Option<String>,
    damage: Damage,
}

const ROWS: [(&str, At); 5] = [
    ("first", First),
    ("second", Second),
    ("middle", Middle),
    ("second-last", SecondLast),
    ("last", Last),
];
const INSIDE: [(&str, Spot); 4] = [
    ("top-left", Spot(Second, Second)),
    ("top-right", Spot(SecondLast, Second)),
    ("bottom-left", Spot(Second, SecondLast)),
    ("bottom-right", Spot(SecondLast, SecondLast)),
];
const SIDES: [(&str, Spot); 4] = [
    ("top", Spot(Middle, First)),
    ("bottom", Spot(Middle, Last)),
    ("left", Spot(First, Middle)),
    ("right", Spot(Last, Middle)),
];
const ENDS: [(&str, Spot); 11] = [
    ("top-left-corner", Spot(First, First)),
    ("top-right-corner", Spot(Last, First)),
    ("bottom-left-corner", Spot(First, Last)),
    ("top-start", Spot(Second, First)),
    ("top-end", Spot(SecondLast, First)),
    ("bottom-start", Spot(Second, Last)),
    ("bottom-end", Spot(SecondLast, Last)),
    ("left-start", Spot(First, Second)),
    ("left-end", Spot(First, SecondLast)),
    ("right-start", Spot(Last, Second)),
    ("right-end", Spot(Last, SecondLast)),
];

impl Fault {
    /// Breaks the map. Returns `None` unless the linter then finds this fault, and no other.
    pub(crate) fn inflict(&self, rows: Rows, adds_newline: bool) -> Option<Vec<u8>> {
        let settings = Settings::new(rows.options.clone());
        let mut bytes = (self.damage)(rows)?;
        let ends_in_a_row = bytes.ends_with(b"1") && self.rule != Rule::Encoding;
        bytes.extend((adds_newline && ends_in_a_row).then_some(b'\n'));
        let report = lint::check(&Document::from_bytes(bytes.clone()), &settings);
        let errors =
            report.diagnostics().iter().filter(|found| found.severity() == Severity::Error);
        errors.map(|found| found.rule()).eq([self.rule]).then_some(bytes)
    }
}

struct List(Vec<Fault>);

impl List {
    fn edit(&mut self, rule: Rule, name: String, edit: impl Fn(&mut Rows) -> Option<()> + 'static) {
        self.0.push(Fault {
            name,
            rule,
            twin: None,
            damage: Box::new(move |mut rows| edit(&mut rows).map(|()| rows.text().into())),
        });
    }

    fn row(&mut self, rule: Rule, name: String, at: At, edit: fn(&mut Vec<char>)) {
        self.edit(rule, name, move |rows| {
            edit(rows.row(at));
            Some(())
        });
    }

    fn text<T: Into<Vec<u8>>>(
        &mut self,
        rule: Rule,
        name: &str,
        edit: impl Fn(String) -> T + 'static,
    ) {
        self.0.push(Fault {
            name: name.into(),
            rule,
            twin: None,
            damage: Box::new(move |rows| Some(edit(rows.text()).into())),
        });
    }

    /// Returns a map with the fault, and the same without it.
    fn drawn(&mut self, rule: Rule, name: &str, maps: [&str; 2], options: &MapOptions) {
        let [map, twin] = maps.map(|map| in_dialect(map, options));
        let damage = Box::new(move |_| Some(map.clone().into()));
        self.0.push(Fault { name: name.into(), rule, twin: Some(twin), damage });
    }
}

pub(crate) fn all(options: &MapOptions) -> Vec<Fault> {
    let mut list = List(Vec::new());
    files(&mut list);
    shapes(&mut list);
    borders(&mut list, options);
    characters(&mut list, options);
    pieces(&mut list, options);
    paths(&mut list, options);
    blocked_paths(&mut list, options);
    if options.several_exits() {
        list.0.retain(|fault| fault.rule != Rule::DuplicateExit);
    }
    list.0
}

/// Returns maps that are valid or disputed, and that the generator would seldom make.
pub(crate) fn special_shapes(options: &MapOptions) -> impl Iterator<Item = (&'static str, String)> {
    let mut maps = vec![
        ("no-floor", "111111 1PCCC1 1CCCE1 111111"),
        ("sealed-floor", "111111111 1P0C01001 1000E1001 111111111"),
        ("pieces-in-corners", "11111111 1C0000E1 10000001 1C0000P1 11111111"),
        (
            "spiral",
            "11111111111 1P000000001 11111111101 10000000101 10111111101 1C100000001 10101111111 10000000E11 11111111111",
        ),
        ("collectible-behind-the-exit", "11111111 1P0E00C1 11111111"),
    ];
    if options.several_exits() {
        maps.push(("several-exits", "11111111 1P0C00E1 1000E001 11111111"));
    }
    maps.into_iter().map(|(name, map)| (name, in_dialect(map, options)))
}

/// Writes a map in the user's dialect. In `map`, spaces part the rows and `E` is the exit.
pub(crate) fn in_dialect(map: &str, options: &MapOptions) -> String {
    map.replace(' ', "\n").replace('E', &symbol_of(Tile::Exit, options).to_string())
}

fn symbol_of(tile: Tile, options: &MapOptions) -> char {
    options.symbol(tile).expect("every dialect has the three pieces")
}

fn files(list: &mut List) {
    list.text(Rule::Empty, "empty-file", |_| "");
    list.text(Rule::Empty, "only-a-newline", |_| "\n");
    list.text(Rule::Empty, "only-newlines", |_| "\n\n\n");
    list.text(Rule::Encoding, "byte-order-mark", |map| format!("\u{FEFF}{map}"));
    list.text(Rule::Encoding, "lone-cr", |map| map.replace('\n', "\r"));
    list.text(Rule::Encoding, "utf-16", |map| {
        format!("\u{FEFF}{map}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    });
    list.text(Rule::Encoding, "nul-inside", |map| map.replacen('0', "\0", 1));
    list.text(Rule::StrayText, "title-line", |map| format!("Level one\n{map}"));
    list.text(Rule::StrayText, "comment-below", |map| format!("{map}\n# the end"));
    list.text(Rule::StrayText, "second-map", |map| format!("{map}\n\n{map}"));
    list.text(Rule::Whitespace, "spaces-between-tiles", |map| {
        map.lines()
            .map(|row| row.chars().map(String::from).collect::<Vec<_>>().join(" "))
            .collect::<Vec<_>>()
            .join("\n")
    });
}

fn shapes(list: &mut List) {
    for (place, at) in ROWS {
        list.row(Rule::NotRectangular, format!("short-{place}-row"), at, |row| {
            row.truncate(row.len() - 1)
        });
        list.row(Rule::NotRectangular, format!("long-{place}-row"), at, |row| row.push('1'));
        list.row(Rule::BlankLine, format!("blank-line-before-{place}-row"), at, |row| {
            row.insert(0, '\n')
        });
    }
    for (place, at) in [ROWS[0], ROWS[2], ROWS[4]] {
        list.row(Rule::NotRectangular, format!("very-long-{place}-row"), at, |row| {
            row.extend(['1'; 20])
        });
        list.row(Rule::Whitespace, format!("space-after-{place}-row"), at, |row| row.push(' '));
        list.row(Rule::Whitespace, format!("tab-before-{place}-row"), at, |row| {
            row.insert(0, '\t')
        });
    }
    list.row(Rule::NotRectangular, "last-row-of-one-tile".into(), Last, |row| row.truncate(1));
    list.row(Rule::BlankLine, "blank-lines-inside".into(), Middle, |row| row.extend(['\n'; 3]));
}

fn borders(list: &mut List, options: &MapOptions) {
    for (place, spot) in SIDES.into_iter().chain(ENDS) {
        list.edit(Rule::OpenBorder, format!("open-{place}"), move |rows| rows.set(spot, '0'));
    }
    list.text(Rule::OpenBorder, "open-last-byte", |map| format!("{}0", &map[..map.len() - 1]));
    list.text(Rule::OpenBorder, "open-bottom-right-corner", |map| {
        format!("{}0\n", &map[..map.len() - 1])
    });
    for (place, spot) in SIDES {
        for tile in [Tile::Player, Tile::Exit, Tile::Collectible, Tile::Enemy] {
            let Some(symbol) = options.symbol(tile) else { continue };
            list.edit(Rule::OpenBorder, format!("{tile}-in-{place}-wall"), move |rows| {
                rows.remove(tile);
                rows.set(spot, symbol)
            });
        }
    }
}

fn characters(list: &mut List, options: &MapOptions) {
    let unknown = |symbol: &char| options.tile(*symbol).is_none();
    let stranger = ('A'..='Z').rev().find(unknown).unwrap_or('?');
    for (place, spot) in INSIDE {
        list.edit(Rule::UnknownTile, format!("unknown-tile-{place}"), move |rows| {
            rows.set(spot, stranger)
        });
    }
    list.text(Rule::UnknownTile, "unknown-last-byte", move |map| {
        format!("{}{stranger}", &map[..map.len() - 1])
    });
    let odd = [
        ("letter-o", 'O'),
        ("lowercase-c", 'c'),
        ("lowercase-p", 'p'),
        ("lowercase-e", 'e'),
        ("digit-two", '2'),
        ("space", ' '),
        ("star", '*'),
        ("accent", 'é'),
    ];
    for (name, symbol) in odd.into_iter().filter(|(_, symbol)| unknown(symbol)) {
        list.edit(Rule::UnknownTile, format!("{name}-as-a-tile"), move |rows| {
            rows.set(Spot(Middle, Middle), symbol)
        });
    }
}

fn pieces(list: &mut List, options: &MapOptions) {
    for (tile, rule, others) in [
        (Tile::Player, Rule::MissingPlayer, "CE"),
        (Tile::Exit, Rule::MissingExit, "PC"),
        (Tile::Collectible, Rule::MissingCollectible, "PE"),
    ] {
        list.edit(rule, format!("no-{tile}"), move |rows| {
            rows.remove(tile);
            Some(())
        });
        list.drawn(
            rule,
            &format!("no-{tile}-in-a-tiny-map"),
            [&format!("1111 1{others}1 1111"), "11111 1PCE1 11111"],
            options,
        );
    }
    for (tile, rule) in [(Tile::Player, Rule::DuplicatePlayer), (Tile::Exit, Rule::DuplicateExit)] {
        let symbol = symbol_of(tile, options);
        for (place, spot) in INSIDE {
            list.edit(rule, format!("second-{tile}-{place}"), move |rows| rows.set(spot, symbol));
        }
        list.edit(rule, format!("three-{tile}s"), move |rows| {
            rows.set(INSIDE[0].1, symbol).and(rows.set(INSIDE[3].1, symbol))
        });
    }
    list.drawn(
        Rule::DuplicatePlayer,
        "two-players-in-a-row",
        ["1111111 1PP0CE1 1111111", "1111111 1P00CE1 1111111"],
        options,
    );
    list.drawn(
        Rule::DuplicateExit,
        "two-exits-in-a-row",
        ["1111111 1PC0001 1000EE1 1111111", "1111111 1PC0001 10000E1 1111111"],
        options,
    );
}

/// Adds maps whose only way leads over an enemy that blocks the path check.
fn blocked_paths(list: &mut List, options: &MapOptions) {
    let blocks = |letter| options.definition(letter).is_some_and(Definition::blocks_path);
    let Some((enemy, _)) = options.symbols().find(|&(letter, _)| blocks(letter)) else { return };
    for (rule, name, maps) in [
        (
            Rule::UnreachableCollectible,
            "enemy-before-a-collectible",
            ["111111111 1P000?0C1 10E001111 111111111", "111111111 1P00000C1 10E0?1111 111111111"],
        ),
        (
            Rule::UnreachableExit,
            "enemy-before-the-exit",
            ["111111111 1P000?0E1 10C001111 111111111", "111111111 1P00000E1 10C0?1111 111111111"],
        ),
    ] {
        let [map, twin] = maps.map(|map| in_dialect(map, options).replace('?', &enemy.to_string()));
        let damage = Box::new(move |_| Some(map.clone().into()));
        list.0.push(Fault { name: name.into(), rule, twin: Some(twin), damage });
    }
}

fn paths(list: &mut List, options: &MapOptions) {
    let exit = symbol_of(Tile::Exit, options);
    for (place, spot) in INSIDE {
        list.edit(
            Rule::UnreachableCollectible,
            format!("diagonal-collectible-{place}"),
            move |rows| rows.seal(spot, 'C'),
        );
        list.edit(Rule::UnreachableExit, format!("diagonal-exit-{place}"), move |rows| {
            rows.remove(Tile::Exit);
            rows.seal(spot, exit)
        });
    }
    list.drawn(
        Rule::UnreachableCollectible,
        "only-collectible-walled-off",
        ["111111111 1P00E10C1 100001001 111111111", "111111111 1P00E10C1 100000001 111111111"],
        options,
    );
    list.drawn(
        Rule::UnreachableCollectible,
        "one-of-many-walled-in",
        [
            "1111111111 1PCCCCCCC1 1C01110001 1C01C100E1 1C01110001 1111111111",
            "1111111111 1PCCCCCCC1 1C01110001 1C00C100E1 1C01110001 1111111111",
        ],
        options,
    );
    list.drawn(
        Rule::UnreachableExit,
        "exit-walled-off",
        ["111111111 1P0C01001 1000010E1 111111111", "111111111 1P0C00001 1000010E1 111111111"],
        options,
    );
    list.drawn(
        Rule::UnreachableExit,
        "exit-below-a-wall",
        [
            "11111111 1P000C01 11111111 1000E001 11111111",
            "11111111 1P000C01 10111111 1000E001 11111111",
        ],
        options,
    );
}
