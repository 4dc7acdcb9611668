//! Reads a file that is a JSON array of objects.

use std::ops::Range;

use jsonc_parser::ast::Value;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::fields::Fields;
use super::{Format, JsonFaults, MAX_BYTES, Refusal, prepare};
use crate::fault::Fault;
use crate::text::{Document, Encoding, Symbol, paste_damage, printable};

/// The parser can be strict, because what is forgiven has been blanked out before it sees the text.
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

impl Format {
    /// Calls `each` with the fields of every entry. Returns `None` if the file is no JSON array.
    pub(crate) fn read<T>(
        self,
        document: &Document,
        faults: &mut JsonFaults,
        each: impl FnMut(&mut Fields) -> T,
    ) -> Option<Vec<T>> {
        self.try_read(document, faults, each).unwrap_or_else(|refusal| {
            faults.syntax.add(|| {
                Fault::new(refusal.message)
                    .in_file(self.file, refusal.at, "")
                    .with_help(refusal.help)
            });
            None
        })
    }

    pub(crate) fn report_too_large(self, faults: &mut JsonFaults) {
        let message = format!("the file is larger than {} MiB", MAX_BYTES >> 20);
        faults.syntax.add(|| Fault::new(message).in_file(self.file, None, ""));
    }

    fn try_read<T>(
        self,
        document: &Document,
        faults: &mut JsonFaults,
        mut each: impl FnMut(&mut Fields) -> T,
    ) -> Result<Option<Vec<T>>, Refusal> {
        if document.text().len() > MAX_BYTES {
            self.report_too_large(faults);
            return Ok(None);
        }
        let prepared = prepare::prepare(as_text(document)?)?;
        let entries = match self.read_one_by_one(&prepared, faults, &mut each) {
            Some(entries) => Some(entries),
            None => Fields::outermost(self, 0, faults).each_of(
                &parse(&prepared.text)?,
                "the file",
                self.noun,
                each,
            ),
        };
        let encoding = match document.encoding() {
            Encoding::Plain => None,
            Encoding::Utf16 { .. } => Some("the file is UTF-16"),
            Encoding::Utf8WithMark => Some("the file starts with a byte-order mark"),
        };
        if let Some(message) = encoding {
            faults.nonstandard.add(|| {
                Fault::new(message)
                    .in_file(self.file, Some(0..0), "")
                    .with_help("save it as plain UTF-8")
            });
        }
        for (places, what) in
            [(prepared.comments, "comments"), (prepared.trailing_commas, "trailing commas")]
        {
            if !places.is_empty() {
                faults.nonstandard.add(|| {
                    let found = Fault::new(format!("standard JSON has no {what}"))
                        .with_help("remove them, or other programs will refuse the file");
                    places
                        .into_iter()
                        .fold(found, |found, at| found.in_file(self.file, Some(at), ""))
                });
            }
        }
        Ok(entries)
    }

    /// Reads the entries one at a time, because a tree of the whole file takes twice the time and
    /// three times the memory. Returns `None`, with nothing reported, unless the text is an array
    /// of well-formed entries.
    fn read_one_by_one<T>(
        self,
        prepared: &prepare::Prepared,
        faults: &mut JsonFaults,
        mut each: impl FnMut(&mut Fields) -> T,
    ) -> Option<Vec<T>> {
        let mut tentative = faults.clone();
        let entry = |at: Range<usize>| {
            let value = parse(prepared.text.get(at.clone())?).ok()?;
            Some(
                Fields::outermost(self, at.start, &mut tentative)
                    .inside(&value, self.noun, &mut each),
            )
        };
        let entries = prepared.entries()?.map(entry).collect::<Option<_>>()?;
        *faults = tentative;
        Some(entries)
    }
}

fn as_text(document: &Document) -> Result<&str, Refusal> {
    if document.is_binary() {
        return Err(Refusal {
            at: None,
            message:
                "the file holds a NUL byte: it is binary data, or UTF-16 without a byte-order mark"
                    .into(),
            help: "save it as plain text, in UTF-8",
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
