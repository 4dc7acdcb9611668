//! One file for each rule or family: its description, its check and its fix.

pub(super) mod adventure;
pub(super) mod blank_line;
pub(super) mod border;
pub(super) mod encoding;
pub(super) mod file;
pub(super) mod pieces;
pub(super) mod reach;
pub(super) mod rectangle;
pub(super) mod screen;
mod sealed;
pub(super) mod story;
pub(super) mod stray_text;
pub(super) mod unknown_tile;
pub(super) mod whitespace;

use fixedbitset::FixedBitSet;

use super::fixing::Choice;
use super::scan::Scan;
use super::{Diagnostic, MAX_MAP_BYTES, Rule, Settings};
use crate::diagnostic::Findings;
use crate::text::Document;

/// Runs every check, and returns the scan with the tiles that the players reach, if known.
/// There is no scan of a document that is no map at all.
pub(super) fn check_all<'a>(
    document: &'a Document,
    settings: &'a Settings,
    findings: &mut Findings,
) -> Option<(Scan<'a>, Option<FixedBitSet>)> {
    if let Some(refusal) = refusal(document) {
        findings.add(refusal.rule(), |_| refusal);
        return None;
    }
    let scan = Scan::new(document, settings.options());
    encoding::check(&scan, settings, findings);
    if scan.layout.height() == 0 {
        findings.add(Rule::Empty, |rule| file::empty(rule, document));
        return None;
    }
    blank_line::check(&scan, findings);
    whitespace::check(&scan, findings);
    stray_text::check(&scan, findings);
    unknown_tile::check(&scan, findings);
    rectangle::check(&scan, findings);
    border::check(&scan, findings);
    pieces::check(&scan, findings);
    let reached = reach::check(&scan, settings, findings);
    screen::check(&scan, settings, findings);
    Some((scan, reached))
}

/// Why a document cannot be read as a map at all.
pub(super) fn refusal(document: &Document) -> Option<Diagnostic> {
    if document.text().len() > MAX_MAP_BYTES {
        return Some(file::too_large(Rule::TooLarge));
    }
    encoding::not_text(document)
}

/// `None` if the chosen faults have no fix, or there are none.
pub(super) fn fix(rule: Rule, scan: &Scan, choice: &Choice) -> Option<Document> {
    match rule {
        Rule::Encoding => encoding::fix(scan, choice),
        Rule::Crlf => encoding::fix_crlf(scan),
        _ if scan.layout.height() == 0 => None,
        Rule::BlankLine => blank_line::fix(scan, choice),
        Rule::Whitespace => whitespace::fix(scan, choice),
        Rule::StrayText => stray_text::fix(scan, choice),
        Rule::UnknownTile => unknown_tile::fix(scan, choice),
        Rule::NotRectangular => rectangle::fix(scan, choice),
        Rule::OpenBorder => border::fix(scan, choice),
        _ => reach::repair(scan, &[rule], choice).map(|repair| repair.document),
    }
}
