//! `ber/encoding`

use encoding_rs::{UTF_16BE, UTF_16LE};

use crate::fault::{Fault, Faults, FixSafety, Rewrite};
use crate::lint::fixes::choice::Choice;
use crate::lint::maps::line_ends::LineEnds;
use crate::lint::table::entry::{Check, Code, Entry, MapRule, Mend, RuleFix, Stage, Streaming};
use crate::lint::table::level::Level;
use crate::text::{Document, Encoding, Ending, has_utf16_mark};

pub(in crate::lint::rules) const RULE: Entry = Entry {
    level: Level::Error,
    summary: "The file has a byte-order mark or lone CR line ends, or is UTF-16, RTF or binary data.",
    reason: "A C program reads bytes. What an editor hides, it sees as extra tiles or as one long row.",
    example: "{\\rtf1\\ansi 11111\\par 1PCE1\\par 11111}\n",
    mended: "11111\n1PCE1\n11111\n",
    code: Code::Map(MapRule {
        check: Check::Text(check),
        fix: Some(RuleFix {
            summary: "Safe: saves the map as plain UTF-8, and turns lone CRs into LF. RTF and binary data have no fix.",
            stage: Stage::Encoding,
            mend: Mend::Text(fix),
        }),
        streaming: Streaming::Vouches,
    }),
};

/// What is wrong with the way that a document is stored.
enum Cause {
    /// The file is no text. The two strings say what it is, and what to do.
    NotText(&'static str, &'static str),
    /// The file is UTF-16 without a mark, and spells this text.
    Utf16WithoutMark(String),
    Mark(&'static str),
    LoneCr,
}

fn causes(document: &Document) -> Vec<Cause> {
    if let Some(cause) = unreadable(document) {
        return vec![cause];
    }
    let mark = match document.encoding() {
        Encoding::Plain => None,
        Encoding::Utf8WithMark => Some("the file starts with a byte-order mark"),
        Encoding::Utf16 { .. } => Some("the file is UTF-16"),
    };
    let lone_cr = LineEnds::new(document, Ending::Cr).exist().then_some(Cause::LoneCr);
    mark.map(Cause::Mark).into_iter().chain(lone_cr).collect()
}

/// Returns why no row can be read from the document as it is.
fn unreadable(document: &Document) -> Option<Cause> {
    let text = document.text();
    if !document.is_binary() {
        let rich_text = Cause::NotText("the file is rich text (RTF)", "save it as plain text");
        return text.starts_with(b"{\\rtf").then_some(rich_text);
    }
    // The little-endian mark of UTF-32 reads as that of UTF-16, and then a NUL.
    let is_utf16 = matches!(document.encoding(), Encoding::Utf16 { .. });
    Some(
        if text.starts_with(if is_utf16 { &[0] } else { &[0, 0, 0xFE, 0xFF] })
            || text.starts_with(&[0xFF, 0xFE, 0, 0])
        {
            Cause::NotText("the file is UTF-32", "save it as UTF-8")
        } else if is_utf16 || has_utf16_mark(text) {
            Cause::NotText("the file is damaged UTF-16", "save it as UTF-8")
        } else if let Some(decoded) = utf16_without_mark(text) {
            Cause::Utf16WithoutMark(decoded)
        } else {
            Cause::NotText(
                "the file is binary data: it holds a NUL byte",
                "check that this is the right file",
            )
        },
    )
}

/// Decodes UTF-16 that has no mark. A map starts with ASCII, and in UTF-16 every other byte of that
/// is zero.
fn utf16_without_mark(bytes: &[u8]) -> Option<String> {
    let encoding = match bytes {
        [1..=127, 0, 1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, 0, 1..=127, ..] => UTF_16BE,
        _ => return None,
    };
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
    (!text.contains('\0')).then(|| text.into_owned())
}

/// Returns whether the UTF-8 mark can be dropped. Stray bytes after a UTF-8 mark would turn the
/// file into UTF-16 if they came first.
fn can_drop_mark(document: &Document) -> bool {
    !has_utf16_mark(document.text())
}

fn check(document: &Document, faults: &mut Faults) {
    let resave =
        |message| Fault::new(message).with_help("save it as UTF-8 without a byte-order mark");
    for cause in causes(document) {
        match cause {
            Cause::NotText(what, help) => faults.add_fatal(Fault::new(what).with_help(help)),
            Cause::Utf16WithoutMark(_) => {
                faults.add_fatal(resave("the file is UTF-16").with_fix(FixSafety::Safe))
            }
            Cause::Mark(what) => faults
                .add(|| resave(what).with_fix(can_drop_mark(document).then_some(FixSafety::Safe))),
            Cause::LoneCr => LineEnds::new(document, Ending::Cr).report("a lone CR", faults),
        }
    }
}

fn fix(document: &Document, choice: &Choice, rewrite: &mut Rewrite) {
    for cause in choice.among(causes(document), |_| FixSafety::Safe) {
        match cause {
            Cause::NotText(..) => {}
            Cause::Utf16WithoutMark(text) => {
                rewrite.replace(0..document.text().len(), text.chars());
                rewrite.save_as_utf8();
            }
            Cause::Mark(_) if can_drop_mark(document) => rewrite.save_as_utf8(),
            Cause::Mark(_) => {}
            Cause::LoneCr => LineEnds::new(document, Ending::Cr).turn_into_lf(rewrite),
        }
    }
}
