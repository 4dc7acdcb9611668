//! Tells which part of the border a wall's picture is for, by the words of its name.

use crate::grid::Edge;

/// The words for the top, the bottom, the left and the right.
const SIDES: [&str; 4] = [
    "top up upper north haut t u n",
    "bottom down lower south bot bas b d s",
    "left west gauche l w",
    "right east droite r e",
];

/// Returns the edge that the words of a name speak of, as in `wall_top_left` or `corner_ul`.
pub(super) fn edge_in(words: &[String]) -> Option<Edge> {
    let mut sides = [false; 4];
    for word in words {
        for side in sides_in(word) {
            sides[side] = true;
        }
    }
    let [top, bottom, left, right] = sides;
    if (top && bottom) || (left && right) {
        return None;
    }
    Edge::of_sides(top, bottom, left, right)
}

/// Returns whether a word says no more than where a wall stands.
pub(super) fn is_place(word: &str) -> bool {
    !sides_in(word).is_empty()
        || matches!(word, "corner" | "edge" | "side" | "middle" | "mid" | "m")
}

/// Returns the one or two sides that a word names, as indexes into [`SIDES`].
fn sides_in(word: &str) -> Vec<usize> {
    let side_of =
        |part: &str| SIDES.iter().position(|names| names.split(' ').any(|name| name == part));
    match word {
        // Here the first `l` is for "lower".
        "ll" => return vec![1, 2],
        "lr" => return vec![1, 3],
        "lm" => return vec![1],
        _ => {}
    }
    if let Some(side) = side_of(word) {
        return vec![side];
    }
    for (middle, _) in word.char_indices().skip(1) {
        let (first, second) = word.split_at(middle);
        // Two letters or two words make a corner. `red` and `lup` do not.
        if (first.len() == 1) != (second.len() == 1) {
            continue;
        }
        match (side_of(first), side_of(second)) {
            (Some(one), Some(other)) if (one < 2) != (other < 2) => return vec![one, other],
            (Some(side), None) if second == "m" => return vec![side],
            (None, Some(side)) if first == "m" => return vec![side],
            _ => {}
        }
    }
    Vec::new()
}
