//! Rules that count the player, the exit and the collectibles.

use crate::diagnostic::Findings;
use crate::lint::rule::About;
use crate::lint::scan::Scan;
use crate::lint::{Diagnostic, Level, Rule};
use crate::map::Tile;

pub(in crate::lint) const MISSING_PLAYER: About = About {
    name: "ber/missing-player",
    level: Level::Error,
    summary: "The map has no player.",
    reason: "The game needs a place to start.",
    example: "11111\n10CE1\n11111\n",
    fix: None,
};

pub(in crate::lint) const MISSING_EXIT: About = About {
    name: "ber/missing-exit",
    level: Level::Error,
    summary: "The map has no exit.",
    reason: "Without an exit the game cannot be won. It is `E`, or `X` in the bonus dialect.",
    example: "11111\n1PC01\n11111\n",
    fix: None,
};

pub(in crate::lint) const MISSING_COLLECTIBLE: About = About {
    name: "ber/missing-collectible",
    level: Level::Error,
    summary: "The map has no collectible.",
    reason: "The format asks for at least one, since the last collectible opens the exit.",
    example: "11111\n1P0E1\n11111\n",
    fix: None,
};

pub(in crate::lint) const DUPLICATE_PLAYER: About = About {
    name: "ber/duplicate-player",
    level: Level::Error,
    summary: "The map has several players.",
    reason: "A game cannot tell where to start, and must refuse the map.",
    example: "111111\n1PCPE1\n111111\n",
    fix: None,
};

pub(in crate::lint) const DUPLICATE_EXIT: About = About {
    name: "ber/duplicate-exit",
    level: Level::Error,
    summary: "The map has several exits.",
    reason: "The format allows exactly one. If your `E` tiles are enemies, use `--dialect bonus`.",
    example: "111111\n1EPCE1\n111111\n",
    fix: None,
};

pub(super) fn check(scan: &Scan, findings: &mut Findings) {
    for (tile, missing, duplicate) in [
        (Tile::Player, Rule::MissingPlayer, Some(Rule::DuplicatePlayer)),
        (Tile::Exit, Rule::MissingExit, Some(Rule::DuplicateExit)),
        (Tile::Collectible, Rule::MissingCollectible, None),
    ] {
        let (piece, letter) = (scan.piece(tile), scan.options.letter(tile));
        if piece.count == 0 && piece.stand_in().is_none() {
            findings.add(missing, |rule| {
                Diagnostic::new(rule, format!("the map has no {tile}")).with_help(format!(
                    "put {} `{letter}` on the floor",
                    if duplicate.is_some() { "one" } else { "at least one" }
                ))
            });
        }
        if let Some(duplicate) = duplicate.filter(|_| piece.count > 1) {
            findings.add(duplicate, |rule| {
                Diagnostic::new(rule, format!("the map has {} {tile}s", piece.count))
                    .at_each(piece.places.iter().map(|&place| scan.span(place)))
                    .with_help(format!("keep one `{letter}`"))
            });
        }
    }
}
