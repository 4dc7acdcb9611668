//! What the rules that count the player, the exit and the collectibles share.

use super::scan::Scan;
use crate::fault::{Fault, Faults};
use crate::grid::Tile;
use crate::text::count;

pub(super) fn report_missing(scan: &Scan, tile: Tile, faults: &mut Faults) {
    let piece = scan.piece(tile);
    if piece.count == 0 && piece.stand_in().is_none() {
        let amount = if tile == Tile::Collectible { "at least one" } else { "one" };
        faults.add(|| {
            Fault::new(format!("the map has no {tile}"))
                .with_help(format!("put {amount} `{}` on the floor", scan.options.letter(tile)))
        });
    }
}

pub(super) fn report_duplicates(scan: &Scan, tile: Tile, faults: &mut Faults) {
    let piece = scan.piece(tile);
    if piece.count > 1 {
        faults.add(|| {
            Fault::new(format!("the map has {}", count(piece.count, tile.name())))
                .at_each(piece.places.iter().map(|&place| scan.span(place)))
                .with_help(format!("keep one `{}`", scan.options.letter(tile)))
        });
    }
}
