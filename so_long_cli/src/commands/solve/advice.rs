//! What would mend a level, in words.

use so_long_core::route::Advice;
use so_long_core::text::count;
use so_long_core::{Document, Map, Position};

use crate::solving::location_of;

/// Returns the enemies to blame and each remedy, as whole lines.
pub(super) fn in_lines(advice: &Advice, map: &Map, document: &Document) -> String {
    if advice.remedies().is_empty() {
        return String::new();
    }
    let at = |place: Position| location_of(place, document, map).to_string();
    let blamed = Vec::from_iter(advice.blamed().iter().copied().map(at));
    let enemies = if blamed.len() == 1 { "enemy" } else { "enemies" };
    let mut text =
        format!("It can be won without the {enemies} at {}. To mend it:\n", blamed.join(", "));
    for (remedy, number) in advice.remedies().iter().zip(1..) {
        let moves = count(remedy.route().moves(), "move");
        text += &format!("  {number}. {}: it is then won in {moves}\n", remedy.in_words(map, at));
    }
    text
}
