//! Rules about how the text is stored: its encoding and its line ends.

use crate::ber::Rewrite;
use crate::diagnostic::Findings;
use crate::lint::fixing::Choice;
use crate::lint::rule::About;
use crate::lint::scan::Scan;
use crate::lint::{Diagnostic, FixSafety, Level, Rule, Settings};
use crate::text::{Document, Encoding, Ending, Line, count};

pub(in crate::lint) const ENCODING: About = About {
    name: "ber/encoding",
    level: Level::Error,
    summary: "The file has a byte-order mark or lone CR line ends, or is UTF-16, RTF or binary data.",
    reason: "A C program reads bytes. What an editor hides, it sees as extra tiles or as one long row.",
    example: "{\\rtf1\\ansi 11111\\par 1PCE1\\par 11111}\n",
    fix: Some(
        "Safe: saves the map as plain UTF-8, and turns lone CRs into LF. RTF and binary data have no fix.",
    ),
};

pub(in crate::lint) const CRLF: About = About {
    name: "ber/crlf",
    level: Level::Warning,
    summary: "Lines end in CRLF.",
    reason: "Many C games split rows at LF only, and then refuse the CR as an unknown tile.",
    example: "11111\r\n1PCE1\r\n11111\r\n",
    fix: Some("Safe: turns CRLF into LF."),
};

pub(super) fn not_text(document: &Document) -> Option<Diagnostic> {
    let (message, help) = match document.text() {
        [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..] => {
            ("the file is UTF-32", "save it as UTF-8")
        }
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] if document.is_binary() => {
            ("the file is damaged UTF-16", "save it as UTF-8")
        }
        _ if document.is_binary() => {
            ("the file is binary data: it holds a NUL byte", "check that this is the right file")
        }
        text if text.starts_with(b"{\\rtf") => {
            ("the file is rich text (RTF)", "save it as plain text")
        }
        _ => return None,
    };
    Some(Diagnostic::new(Rule::Encoding, message).with_help(help))
}

enum Fault {
    Encoding(&'static str),
    LoneCr,
}

fn faults(document: &Document) -> impl Iterator<Item = Fault> + use<> {
    let encoding = match document.encoding() {
        Encoding::Plain => None,
        Encoding::Utf8WithMark => Some("the file starts with a byte-order mark"),
        Encoding::Utf16 { .. } => Some("the file is UTF-16"),
    };
    let lone_cr = lines_ending_in(document, Ending::Cr).next().map(|_| Fault::LoneCr);
    encoding.map(Fault::Encoding).into_iter().chain(lone_cr)
}

pub(super) fn check(scan: &Scan, settings: &Settings, findings: &mut Findings) {
    let line_ends = |rule, ending, name: &str| {
        let mut lines = lines_ending_in(scan.document, ending);
        let end = lines.next()?.span().end;
        let message = format!("{name} ends {}", count(1 + lines.count(), "line"));
        let found = Diagnostic::new(rule, message).at(end..end, "the first");
        Some(found.with_help("save the file with LF line ends").with_fix(FixSafety::Safe))
    };
    let encoding = faults(scan.document).filter_map(|fault| match fault {
        Fault::LoneCr => line_ends(Rule::Encoding, Ending::Cr, "a lone CR"),
        Fault::Encoding(message) => Some(
            Diagnostic::new(Rule::Encoding, message)
                .with_help("save it as UTF-8 without a byte-order mark")
                .with_fix(FixSafety::Safe),
        ),
    });
    let crlf = settings.reports(Rule::Crlf).then(|| line_ends(Rule::Crlf, Ending::CrLf, "CRLF"));
    for found in encoding.chain(crlf.flatten()) {
        findings.add(found.rule(), |_| found);
    }
}

pub(super) fn fix(scan: &Scan, choice: &Choice) -> Option<Document> {
    match choice.among(faults(scan.document), |_| FixSafety::Safe).next()? {
        Fault::Encoding(_) => Some(Document::from_bytes(scan.document.text().to_vec())),
        Fault::LoneCr => end_in_lf(scan.document, Ending::Cr),
    }
}

pub(super) fn fix_crlf(scan: &Scan) -> Option<Document> {
    end_in_lf(scan.document, Ending::CrLf)
}

fn end_in_lf(document: &Document, ending: Ending) -> Option<Document> {
    let mut rewrite = Rewrite::new(document);
    for line in lines_ending_in(document, ending) {
        rewrite.replace(line.span().end..line.next, ['\n']);
    }
    rewrite.finish()
}

/// For the endings that hold a CR, which most files lack altogether.
fn lines_ending_in(document: &Document, ending: Ending) -> impl Iterator<Item = Line<'_>> {
    let lines = memchr::memchr(b'\r', document.text()).map(|_| document.lines());
    lines.into_iter().flatten().filter(move |line| line.ending == ending)
}
