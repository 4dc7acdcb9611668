//! What must hold for any input. The proptests and the fuzz targets both run these.

#![allow(dead_code, unreachable_pub, reason = "test binaries and the fuzz crate share this file")]

use std::collections::{HashMap, HashSet, VecDeque};

use so_long_core::lint::{self, FixSafety, Level, Report, Rule, Settings};
use so_long_core::{
    Direction, Document, Grid, LockedExit, Map, MapOptions, Obstacle, Position, Reachability, Tile,
};

/// `M` is an enemy and `T` a hazard.
pub fn options(rule: LockedExit) -> MapOptions {
    let options = MapOptions::default().with_locked_exit(rule);
    options.with_enemies("M").unwrap().with_symbol('T', Tile::Hazard).unwrap()
}

/// Puts walls around rows of `width` tiles.
pub fn close(tiles: &[u8], width: usize) -> String {
    let wall = "1".repeat(width + 2);
    let rows = tiles.chunks_exact(width).map(|row| format!("1{}1\n", str::from_utf8(row).unwrap()));
    format!("{wall}\n{}{wall}\n", rows.collect::<String>())
}

pub fn writing_back_is_lossless(bytes: &[u8]) {
    let document = Document::from_bytes(bytes.to_vec());
    assert_eq!(document.to_bytes(), bytes);
    let mut end = 0;
    for line in document.lines() {
        assert!(document.text()[end..line.span().start].iter().all(|byte| b"\r\n".contains(byte)));
        let mut encoded = Vec::new();
        for symbol in line.symbols() {
            symbol.encode(&mut encoded);
        }
        assert_eq!(encoded, document.text()[line.span()]);
        end = line.span().end;
    }
    assert!(document.text()[end..].iter().all(|byte| b"\r\n".contains(byte)));
}

/// Under any legend, cells are the characters of their line, and no span splits one.
pub fn the_grammar_reads_any_text(bytes: &[u8]) {
    let document = Document::from_bytes(bytes.to_vec());
    let unusual = [(' ', Tile::Floor), (',', Tile::Wall), ('é', Tile::Enemy)];
    let unusual = unusual
        .into_iter()
        .try_fold(MapOptions::default(), |all, (c, tile)| all.with_symbol(c, tile));
    for options in [MapOptions::default(), unusual.unwrap()] {
        let mut boundaries = HashSet::from([document.text().len()]);
        for line in document.lines() {
            let plainly = line.symbols().map(|symbol| (symbol, options.tile(symbol)));
            assert!(line.cells(&options).map(|cell| (cell.symbol(), cell.tile())).eq(plainly));
            boundaries.extend(line.cells(&options).map(|cell| cell.span().start));
            boundaries.insert(line.span().end);
        }
        let rows = so_long_core::ber::parse(&document, &options);
        for row in rows.iter() {
            assert_eq!(row.cells().count(), row.width());
            assert!(row.cells().all(|cell| boundaries.contains(&cell.span().start)));
        }
        if let Ok(grid) = rows.to_grid() {
            assert_eq!((grid.width(), grid.height()), (rows.width(), rows.height()));
        }
        let report = lint::check(&document, &Settings::new(options));
        for span in report
            .diagnostics()
            .iter()
            .flat_map(|found| found.labels())
            .filter_map(|label| label.span())
        {
            assert!(
                boundaries.contains(&span.bytes().start) && boundaries.contains(&span.bytes().end)
            );
        }
    }
}

/// However `choices` pad, split, comment and end the rows of a map, the same tiles are read.
pub fn the_grammar_sees_through_dressing(choices: &[u8]) {
    const ROWS: [&str; 4] = ["1111111", "1P0C0E1", "1001001", "1111111"];
    let mut choices = choices.iter().copied();
    let mut pick =
        |from: &[&'static str]| from[usize::from(choices.next().unwrap_or(0)) % from.len()];
    let separator = pick(&["", ",", ";", " ", "\t"]);
    let mut text = String::new();
    for row in ROWS {
        text += pick(&["", " ", "\t", "    "]);
        text += &row.chars().map(String::from).collect::<Vec<_>>().join(separator);
        let remarks = ["", " ", " \t", " # row 1", "\t// é", " start here "];
        text += pick(if separator.is_empty() { &remarks } else { &remarks[..3] });
        text += pick(&["\n", "\r\n", "\r", "\r\r\n"]);
    }
    let document = Document::from(text.as_str());
    let fixed = lint::fix(&document, &Settings::default(), FixSafety::Unsafe).unwrap_or(document);
    assert_eq!(fixed.text(), (ROWS.join("\n") + "\n").as_bytes(), "{text:?}");
}

pub fn fixes_converge(bytes: &[u8], rule: LockedExit) {
    let settings = Settings::new(options(rule)).with_level(Rule::SealedArea, Level::Warning);
    let document = Document::from_bytes(bytes.to_vec());
    let report = lint::check(&document, &settings);
    assert_eq!(report.is_valid(), Map::read(&document, settings.options()).is_ok());
    for found in report.diagnostics() {
        let mut spans = found.labels().iter().filter_map(|label| label.span());
        assert!(spans.all(|span| span.bytes().end <= document.text().len() && span.start() <= span.end()));
        assert!(!found.to_string().contains(char::is_control));
    }
    for found in report.diagnostics().iter().filter(|found| found.fix().is_some()).take(8) {
        let fixed = lint::fix_one(&document, &settings, found);
        let fixed = fixed
            .filter(|fixed| *fixed != document)
            .unwrap_or_else(|| panic!("no fix for {found}"));
        let mut edited = document.clone();
        for edit in lint::fix_edits(&document, &settings, found).unwrap().edits().iter().rev() {
            edited.splice(edit.bytes(), edit.text().as_bytes());
        }
        // A mark that an edit brings to the front is no longer text once the file is saved.
        assert!(edited.text() == fixed.text() || edited.text() == fixed.to_bytes());
    }
    for safety in [FixSafety::Safe, FixSafety::Unsafe] {
        let fixed = lint::fix(&document, &settings, safety).unwrap_or_else(|| document.clone());
        assert_eq!(Document::from_bytes(fixed.to_bytes()), fixed);
        assert!(fixed.text().len() <= (2 * document.text().len()).max(4096));
        let is_readable = !document.is_binary()
            && !report.diagnostics().iter().any(|found| found.rule() == Rule::Empty);
        let lost = lost_pieces(&document, &fixed, &settings);
        assert!(
            lost.is_empty() || !is_readable,
            "lost {lost:?}: {:?}",
            String::from_utf8_lossy(fixed.text())
        );
        assert!(
            keeps_pieces_between_walls(&document, &fixed),
            "lost a piece between the walls: {:?}",
            String::from_utf8_lossy(fixed.text())
        );
        assert_eq!(lint::fix(&fixed, &settings, safety), None, "a second pass changed something");
        if safety == FixSafety::Safe {
            let is_decoded = document.is_binary();
            assert!(
                is_decoded || tiles_of(&fixed) == tiles_of(&document),
                "a safe fix changed a tile"
            );
            let left = lint::check(&fixed, &settings);
            assert!(left.diagnostics().iter().all(|found| found.fix() != Some(safety)), "{left:?}");
        }
    }
}

/// Returns whether a text that begins and ends with a row of walls has kept each collectible and
/// each capital that may be the author's own. A text with a comment is not judged.
fn keeps_pieces_between_walls(before: &Document, after: &Document) -> bool {
    let lines: Vec<&[u8]> = before.text().trim_ascii_end().split(|&byte| byte == b'\n').collect();
    let is_wall = |line: &[u8]| line.len() >= 3 && line.iter().all(|&byte| byte == b'1');
    let has_comment = before.text().iter().any(|byte| b"#/".contains(byte));
    let is_walled =
        matches!(lines.as_slice(), [first, .., last] if is_wall(first) && is_wall(last));
    if !is_walled || has_comment || before.is_binary() {
        return true;
    }
    let count = |document: &Document, letter| {
        document.text().iter().filter(|&&byte| byte == letter).count()
    };
    b"CMTX".iter().all(|&letter| count(after, letter) >= count(before, letter))
}

/// The pieces that the map had, and that are now neither in it nor in the text around it.
fn lost_pieces(before: &Document, after: &Document, settings: &Settings) -> String {
    let [old, new] = [before, after].map(|document| lint::check(document, settings));
    let breaks =
        |report: &Report, rule| report.diagnostics().iter().any(|found| found.rule() == rule);
    let is_kept = |letter, missing| {
        after.text().contains(&letter) && (!breaks(&new, missing) || breaks(&new, Rule::StrayText))
    };
    let pieces =
        [(b'P', Rule::MissingPlayer), (b'E', Rule::MissingExit), (b'C', Rule::MissingCollectible)];
    pieces
        .into_iter()
        .filter(|&(letter, missing)| before.text().contains(&letter) && !breaks(&old, missing))
        .filter(|&(letter, missing)| !is_kept(letter, missing))
        .map(|(letter, _)| char::from(letter))
        .collect()
}

/// The rows without what a safe fix may delete: separators and byte-order marks. They are
/// bytes, because two stray ones may spell a character once the comma between them is gone.
fn tiles_of(document: &Document) -> Vec<Vec<u8>> {
    let marks: [&[u8]; 3] = [b"\xEF\xBB\xBF", b"\xFE\xFF", b"\xFF\xFE"];
    let rows = document.lines().map(|line| {
        let mut row = Vec::new();
        for &byte in document.text()[line.span()].iter().filter(|byte| !b" \t,;".contains(byte)) {
            row.push(byte);
            if let Some(mark) = marks.iter().find(|mark| row.ends_with(mark)) {
                row.truncate(row.len() - mark.len());
            }
        }
        row
    });
    rows.filter(|row| !row.is_empty()).collect()
}

/// Where the quick path applies, it must say exactly what the full check says.
pub fn quick_path_agrees(bytes: &[u8], rule: LockedExit) {
    let settings = Settings::new(options(rule));
    let is_clean =
        lint::check(&Document::from_bytes(bytes.to_vec()), &settings).diagnostics().is_empty();
    assert_eq!(lint::is_surely_clean(bytes, &settings).unwrap(), is_clean);
}

/// A breadth-first search on the characters, written apart from the library's.
pub fn plain_distances(text: &str, from: Position, rule: LockedExit) -> HashMap<Position, usize> {
    let rows: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let mut distances = HashMap::from([(from, 0)]);
    let mut queue = VecDeque::from([from]);
    while let Some(here) = queue.pop_front() {
        if rule == LockedExit::Blocks && rows[here.y][here.x] == b'E' && here != from {
            continue;
        }
        for next in Direction::ALL.map(|direction| here.step(direction).unwrap()) {
            if !b"1T".contains(&rows[next.y][next.x]) && !distances.contains_key(&next) {
                distances.insert(next, distances[&here] + 1);
                queue.push_back(next);
            }
        }
    }
    distances
}

pub fn places(text: &str) -> impl Iterator<Item = (Position, char)> {
    text.lines()
        .enumerate()
        .flat_map(|(y, row)| row.chars().enumerate().map(move |(x, c)| (Position::new(x, y), c)))
}

/// The checker names the same obstacles as a search of single tiles. `text` is any rectangle.
pub fn obstacles_agree(text: &str, rule: LockedExit) {
    let options = options(rule);
    let mut grid = Grid::new(text.lines().next().unwrap().len(), text.lines().count()).unwrap();
    for (place, letter) in places(text) {
        grid.set(place, options.tile(letter).unwrap());
    }
    let reached_across = |crossable: &[Tile]| {
        let mut waiting: Vec<_> =
            places(text).filter(|&(_, c)| c == 'P').map(|(place, _)| place).collect();
        let mut reached = HashSet::new();
        while let Some(place) = waiting.pop() {
            let Some(tile) = grid.tile(place) else { continue };
            let is_open = !matches!(tile, Tile::Wall | Tile::Hazard | Tile::Exit)
                || crossable.contains(&tile);
            let is_new = (is_open || tile == Tile::Exit) && reached.insert(place);
            if is_new && is_open {
                waiting
                    .extend(Direction::ALL.iter().filter_map(|&direction| place.step(direction)));
            }
        }
        reached
    };
    let reached = reached_across(if rule == LockedExit::Walkable { &[Tile::Exit] } else { &[] });
    let across_exits = reached_across(&[Tile::Exit]);
    let across_all = reached_across(&[Tile::Exit, Tile::Hazard]);
    let checker = Reachability::new(&grid, &options);
    for (place, _) in places(text) {
        let expected = if reached.contains(&place) {
            None
        } else if reached.is_empty() {
            Some(Obstacle::NoPlayer)
        } else if across_exits.contains(&place) {
            Some(Obstacle::LockedExit)
        } else if across_all.contains(&place) {
            Some(Obstacle::Hazard)
        } else {
            Some(Obstacle::Walls)
        };
        assert_eq!(checker.obstacle(place), expected, "{place} in\n{text}");
    }
}

/// `text` is closed, and has one player, one exit and a collectible.
pub fn reachability_agrees(text: &str, rule: LockedExit) {
    obstacles_agree(text, rule);
    let player = places(text).find(|&(_, c)| c == 'P').unwrap().0;
    let distances = plain_distances(text, player, rule);
    let report = lint::check(&text.into(), &Settings::new(options(rule)));
    for (place, _) in places(text) {
        assert_eq!(report.is_reachable(place), Some(distances.contains_key(&place)), "{place}");
    }
    let can_be_won =
        places(text).all(|(place, c)| !"CE".contains(c) || distances.contains_key(&place));
    assert_eq!(report.is_valid(), can_be_won);
    quick_path_agrees(text.as_bytes(), rule);

    let Ok(map) = Map::read(&text.into(), &options(rule)) else { return };
    let from_player = map.distances(player);
    for (place, _) in places(text) {
        assert_eq!(map.is_reachable(place), distances.contains_key(&place));
        assert_eq!(from_player.get(place), distances.get(&place).copied());
    }
    for goal in map.collectibles().take(3).chain([map.exit()]) {
        let path = map.shortest_path(player, goal).unwrap();
        let walk = |(here, steps): (Position, usize), &direction| {
            let next = here.step(direction).unwrap();
            assert_eq!(distances.get(&next), Some(&(steps + 1)));
            assert!(rule == LockedExit::Walkable || here != map.exit());
            (next, steps + 1)
        };
        assert_eq!(path.iter().fold((player, 0), walk), (goal, distances[&goal]));
    }
}
