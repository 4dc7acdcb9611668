//! Gives a map an enemy, for a program that refuses a map with none.

use std::collections::VecDeque;

/// The enemy that one program wants in every map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NeededEnemy {
    pub(crate) letter: char,
    /// The program takes an enemy that is walled in, and so cannot disturb a game.
    pub(crate) may_be_sealed: bool,
}

impl NeededEnemy {
    /// Adds rows below the map, with the enemy in a pocket of one tile. No other tile moves, and no
    /// way leads over the enemy. Returns `None` if the map does not end in a row of walls.
    pub(crate) fn add_to(self, map: &str) -> Option<String> {
        let body = map.trim_end_matches(['\r', '\n']);
        let mut rows = Vec::from_iter(body.lines().map(str::to_owned));
        let wall =
            rows.last().filter(|row| row.len() > 2 && row.bytes().all(|c| c == b'1'))?.clone();
        let column = if self.may_be_sealed { 1 } else { farthest_door(&rows)? };
        if !self.may_be_sealed {
            rows.pop();
        }
        rows.push(format!("{}{}{}", &wall[..column], self.letter, &wall[column + 1..]));
        rows.push(wall.clone());
        // Some programs refuse a square.
        if rows.len() == wall.len() {
            rows.push(wall);
        }
        Some(rows.join(if body.contains('\r') { "\r\n" } else { "\n" }) + &map[body.len()..])
    }
}

/// Returns the column of the lowest inner row that is farthest from the player, of those that the
/// player reaches by floor and collectibles.
fn farthest_door(rows: &[String]) -> Option<usize> {
    let mut tiles = Vec::from_iter(rows.iter().map(|row| row.as_bytes().to_vec()));
    let lowest = tiles.len().checked_sub(2)?;
    let width = tiles.last()?.len();
    let mut places = (0..=lowest).flat_map(|y| (0..width).map(move |x| (x, y)));
    let player = places.find(|&(x, y)| tiles[y].get(x) == Some(&b'P'));
    let mut waiting = VecDeque::from_iter(player);
    let mut door = None;
    while let Some((x, y)) = waiting.pop_front() {
        let tile = tiles.get_mut(y).and_then(|row| row.get_mut(x));
        if let Some(tile) = tile.filter(|tile| b"0CP".contains(tile)) {
            *tile = b'1';
            if y == lowest && (1..width - 1).contains(&x) {
                door = Some(x);
            }
            waiting.extend([
                (x + 1, y),
                (x.wrapping_sub(1), y),
                (x, y + 1),
                (x, y.wrapping_sub(1)),
            ]);
        }
    }
    door
}

#[test]
fn the_pocket_is_below_the_map_and_the_end_of_the_file_stays() {
    let added = |may_be_sealed, map| NeededEnemy { letter: 'K', may_be_sealed }.add_to(map);
    assert_eq!(
        added(false, "111111\n1PCE01\n111111\n").unwrap(),
        "111111\n1PCE01\n11K111\n111111\n"
    );
    assert_eq!(
        added(true, "11111\n1PCE1\n11111").unwrap(),
        "11111\n1PCE1\n11111\n1K111\n11111\n11111"
    );
    assert_eq!(added(false, "111\n1P1\n1C1\n1E1\n111"), None);
}
