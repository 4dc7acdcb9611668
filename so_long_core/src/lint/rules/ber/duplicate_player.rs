//! `ber/duplicate-player`

use crate::fault::Faults;
use crate::grid::Tile;
use crate::lint::entry::{Check, Code, Entry, MapRule, Streaming};
use crate::lint::level::Level;
use crate::lint::pieces;
use crate::lint::scan::Scan;

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "The map has several players.",
    reason: "A game cannot tell where to start, and must refuse the map.",
    example: "111111\n1PCPE1\n111111\n",
    code: Code::Map(MapRule {
        check: Check::Rows(check),
        fix: None,
        streaming: Streaming::Vouches,
    }),
};

fn check(scan: &Scan, faults: &mut Faults) {
    pieces::report_duplicates(scan, Tile::Player, faults);
}
