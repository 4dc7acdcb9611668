//! `ber/crlf`

use crate::fault::{Faults, Rewrite};
use crate::lint::fixes::choice::Choice;
use crate::lint::maps::line_ends::LineEnds;
use crate::lint::table::entry::{Check, Code, Entry, MapRule, Mend, RuleFix, Stage, Streaming};
use crate::lint::table::level::Level;
use crate::text::{Document, Ending};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Warning,
    summary: "Lines end in CRLF.",
    reason: "Many C games split rows at LF only, and then refuse the CR as an unknown tile.",
    example: "11111\r\n1PCE1\r\n11111\r\n",
    mended: "11111\n1PCE1\n11111\n",
    code: Code::Map(MapRule {
        check: Check::Text(check),
        fix: Some(RuleFix {
            summary: "Safe: turns CRLF into LF.",
            stage: Stage::Encoding,
            mend: Mend::Text(fix),
        }),
        streaming: Streaming::Vouches,
    }),
};

fn check(document: &Document, faults: &mut Faults) {
    LineEnds::new(document, Ending::CrLf).report("CRLF", faults);
}

fn fix(document: &Document, _: &Choice, rewrite: &mut Rewrite) {
    LineEnds::new(document, Ending::CrLf).turn_into_lf(rewrite);
}
