//! Reads the JSON of stories and adventures, and keeps the place of every value.

mod fields;
mod invalid;
mod prepare;

use std::ops::Range;

use jsonc_parser::ast::Value;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

pub(crate) use fields::{Fields, Spanned};
pub use invalid::InvalidContent;

use crate::diagnostic::{Diagnostic, Findings};
use crate::lint::Rule;
use crate::text::{Document, Encoding, Symbol, paste_damage, printable};

pub(crate) const MAX_BYTES: usize = 32 << 20;

/// What is forgiven has been blanked out before the parser sees the text.
const STRICT: ParseOptions = ParseOptions {
    allow_comments: false,
    allow_loose_object_property_names: false,
    allow_trailing_commas: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// One file of a format: an array of objects, and the rules for its faults.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) file: Option<&'static str>,
    /// What each object is, such as `scene`.
    pub(crate) noun: &'static str,
    pub(crate) syntax: Rule,
    pub(crate) schema: Rule,
    pub(crate) nonstandard: Rule,
}

/// Why a text is not JSON.
struct Refusal {
    at: Option<Range<usize>>,
    message: String,
    help: &'static str,
}

impl Format {
    /// Gives `each` the fields of every entry. `None` if the file is no JSON array.
    pub(crate) fn read<T>(
        self,
        document: &Document,
        findings: &mut Findings,
        each: impl FnMut(&mut Fields) -> T,
    ) -> Option<Vec<T>> {
        self.try_read(document, findings, each).unwrap_or_else(|refusal| {
            findings.add(self.syntax, |rule| {
                Diagnostic::new(rule, refusal.message)
                    .in_file(self.file, refusal.at, "")
                    .with_help(refusal.help)
            });
            None
        })
    }

    pub(crate) fn report_too_large(self, findings: &mut Findings) {
        let message = format!("the file is larger than {} MiB", MAX_BYTES >> 20);
        findings
            .add(self.syntax, |rule| Diagnostic::new(rule, message).in_file(self.file, None, ""));
    }

    fn try_read<T>(
        self,
        document: &Document,
        findings: &mut Findings,
        mut each: impl FnMut(&mut Fields) -> T,
    ) -> Result<Option<Vec<T>>, Refusal> {
        if document.text().len() > MAX_BYTES {
            self.report_too_large(findings);
            return Ok(None);
        }
        let prepared = prepare::prepare(as_text(document)?)?;
        let entries = match self.read_one_by_one(&prepared, findings, &mut each) {
            Some(entries) => Some(entries),
            None => Fields::outermost(self, 0, findings).each_of(
                &parse(&prepared.text)?,
                "the file",
                self.noun,
                each,
            ),
        };
        let encoding = match document.encoding() {
            Encoding::Plain => None,
            _ if document.to_bytes().contains(&0) => Some("the file is UTF-16"),
            _ => Some("the file starts with a byte-order mark"),
        };
        if let Some(message) = encoding {
            findings.add(self.nonstandard, |rule| {
                Diagnostic::new(rule, message)
                    .in_file(self.file, Some(0..0), "")
                    .with_help("save it as plain UTF-8")
            });
        }
        for (places, what) in
            [(prepared.comments, "comments"), (prepared.trailing_commas, "trailing commas")]
        {
            if !places.is_empty() {
                findings.add(self.nonstandard, |rule| {
                    let found = Diagnostic::new(rule, format!("standard JSON has no {what}"))
                        .with_help("remove them, or other programs will refuse the file");
                    places
                        .into_iter()
                        .fold(found, |found, at| found.in_file(self.file, Some(at), ""))
                });
            }
        }
        Ok(entries)
    }

    /// A tree of the whole file takes twice the time and three times the memory. `None`, with
    /// nothing reported, unless the text is an array of well-formed entries.
    fn read_one_by_one<T>(
        self,
        prepared: &prepare::Prepared,
        findings: &mut Findings,
        mut each: impl FnMut(&mut Fields) -> T,
    ) -> Option<Vec<T>> {
        let mut tentative = findings.clone();
        let entry = |at: Range<usize>| {
            let value = parse(prepared.text.get(at.clone())?).ok()?;
            Some(
                Fields::outermost(self, at.start, &mut tentative)
                    .inside(&value, self.noun, &mut each),
            )
        };
        let entries = prepared.entries()?.map(entry).collect::<Option<_>>()?;
        *findings = tentative;
        Some(entries)
    }
}

fn as_text(document: &Document) -> Result<&str, Refusal> {
    if document.is_binary() {
        return Err(Refusal {
            at: None,
            message: "the file is binary data, not JSON".into(),
            help: "save it as plain text",
        });
    }
    str::from_utf8(document.text()).map_err(|error| {
        let at = error.valid_up_to();
        let message = format!("{} is not UTF-8", Symbol::Byte(document.text()[at]));
        Refusal { at: Some(at..at + 1), message, help: "save the file as UTF-8" }
    })
}

fn parse(text: &str) -> Result<Value<'_>, Refusal> {
    let parsed = parse_to_ast(text, &CollectOptions::default(), &STRICT).map_err(|error| {
        let boundary = |at: usize| {
            (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0)
        };
        let at =
            boundary(error.range().start)..boundary(error.range().end.max(error.range().start));
        let help = paste_damage(text, at.start).unwrap_or(match text[at.start..].chars().next() {
            Some('\'' | 'a'..='z' | 'A'..='Z') => {
                "put text and keys between double quotes, and write numbers as digits"
            }
            _ => "look for a missing comma, quote or bracket here or just before",
        });
        Refusal {
            at: Some(at),
            message: format!(
                "this is not JSON: {}",
                printable(&error.kind().to_string()).to_lowercase()
            ),
            help,
        }
    })?;
    parsed.value.ok_or_else(|| Refusal {
        at: None,
        message: "the file is empty".into(),
        help: "write a JSON array",
    })
}
