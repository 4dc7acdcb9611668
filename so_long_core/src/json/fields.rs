//! Takes typed fields out of objects, and reports each that is missing or mistyped.

use std::ops::Range;

use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;

use super::{Format, JsonFaults, Spanned};
use crate::fault::Fault;
use crate::text::quoted;

/// One JSON object. A getter gives `None` only after its fault has been reported.
pub(crate) struct Fields<'a> {
    format: Format,
    /// `None` where something else stands in the object's place.
    object: Option<&'a Object<'a>>,
    /// Where the parsed text starts in the file.
    base: usize,
    start: usize,
    faults: &'a mut JsonFaults,
}

impl<'a> Fields<'a> {
    pub(crate) fn outermost(format: Format, base: usize, faults: &'a mut JsonFaults) -> Self {
        Self { format, object: None, base, start: base, faults }
    }

    /// Returns the opening brace.
    pub(crate) fn at(&self) -> Range<usize> {
        self.start..self.start + 1
    }

    pub(crate) fn report(
        &mut self,
        at: Range<usize>,
        message: impl FnOnce() -> String,
        help: impl FnOnce() -> String,
    ) {
        let file = self.format.file;
        self.faults
            .schema
            .add(|| Fault::new(message()).in_file(file, Some(at), "").with_help(help()));
    }

    /// Reports each key that is not among the `known`.
    pub(crate) fn allow_only(&mut self, known: &[&str]) {
        let Format { file, noun } = self.format;
        let names =
            self.object.iter().flat_map(|object| &object.properties).map(|property| &property.name);
        for name in names.filter(|name| !known.contains(&name.as_str())) {
            let written = name.as_str();
            let fault =
                |what: &str| {
                    Fault::new(format!("this {noun} has the {what} key {}", quoted(written)))
                        .in_file(file, Some(self.base + name.start()..self.base + name.end()), "")
                };
            match known.iter().find(|key| is_misspelt(written, key) && !self.has(key)) {
                Some(key) => self
                    .faults
                    .misspelt_keys
                    .add(|| fault("misspelt").with_help(format!("spell it `{key}`"))),
                None => self
                    .faults
                    .unknown_keys
                    .add(|| fault("unknown").with_help(nearest_key(written, known))),
            }
        }
    }

    /// Returns whether an optional field is given. `null` is taken as left out.
    pub(crate) fn has(&self, key: &str) -> bool {
        self.find(key).is_some_and(|value| !matches!(value, Value::NullKeyword(_)))
    }

    pub(crate) fn string(&mut self, key: &str) -> Option<Spanned<String>> {
        self.typed(key, "a string in double quotes", |value| {
            Some(value.as_string_lit()?.value.to_string())
        })
    }

    /// Reads a field that must be a string that is not blank.
    pub(crate) fn name(&mut self, key: &str) -> Option<Spanned<String>> {
        let name = self.string(key)?;
        if name.value.trim().is_empty() {
            self.report(name.at, || format!("`{key}` is empty"), || "give it some text".into());
            return None;
        }
        Some(name)
    }

    fn typed<T>(
        &mut self,
        key: &str,
        wanted: &str,
        convert: impl FnOnce(&Value) -> Option<T>,
    ) -> Option<Spanned<T>> {
        let found = self.required(key)?;
        let value = convert(found).or_else(|| self.mistyped(found, &format!("`{key}`"), wanted))?;
        Some(Spanned { value, at: self.base + found.start()..self.base + found.end() })
    }

    /// Finds a key's value. The last of a repeated key counts, as in most JSON readers.
    fn find(&self, key: &str) -> Option<&'a Value<'a>> {
        self.object?
            .properties
            .iter()
            .rfind(|property| property.name.as_str() == key)
            .map(|property| &property.value)
    }

    pub(crate) fn required(&mut self, key: &str) -> Option<&'a Value<'a>> {
        let object = self.object?;
        let noun = self.format.noun;
        let found = self.find(key);
        // A key that is only misspelt has its own fault.
        if found.is_none()
            && !object.properties.iter().any(|other| is_misspelt(other.name.as_str(), key))
        {
            let simplified = |name: &str| name.to_lowercase().replace(['_', '-', ' '], "");
            let help = || match object
                .properties
                .iter()
                .find(|other| simplified(other.name.as_str()) == simplified(key))
            {
                Some(typo) => format!("spell {} as `{key}`", quoted(typo.name.as_str())),
                None => format!("add `{key}`"),
            };
            self.report(self.at(), || format!("this {noun} has no `{key}`"), help);
        }
        found
    }

    pub(crate) fn mistyped<T>(&mut self, found: &Value, subject: &str, wanted: &str) -> Option<T> {
        let (what, end) = match found {
            Value::StringLit(_) => ("a string".into(), found.end()),
            Value::NumberLit(number) => {
                (format!("the number {}", quoted(number.value)), found.end())
            }
            Value::BooleanLit(flag) => (format!("`{}`", flag.value), found.end()),
            Value::NullKeyword(_) => ("`null`".into(), found.end()),
            Value::Object(_) => ("an object".into(), found.start() + 1),
            Value::Array(_) => ("an array".into(), found.start() + 1),
        };
        self.report(
            self.base + found.start()..self.base + end,
            || format!("{subject} is {what}"),
            || format!("it must be {wanted}"),
        );
        None
    }

    pub(crate) fn each_of<T>(
        &mut self,
        value: &'a Value<'a>,
        subject: &str,
        noun: &'static str,
        mut each: impl FnMut(&mut Fields) -> T,
    ) -> Option<Vec<T>> {
        let array = value
            .as_array()
            .or_else(|| self.mistyped(value, subject, &format!("an array of {noun}s, in `[ ]`")))?;
        Some(array.elements.iter().map(|element| self.inside(element, noun, &mut each)).collect())
    }

    pub(crate) fn inside<T>(
        &mut self,
        value: &'a Value<'a>,
        noun: &'static str,
        read: impl FnOnce(&mut Fields) -> T,
    ) -> T {
        let object = value
            .as_object()
            .or_else(|| self.mistyped(value, &format!("this {noun}"), "an object, in `{ }`"));
        read(&mut Fields {
            format: Format { noun, ..self.format },
            object,
            base: self.base,
            start: self.base + value.start(),
            faults: self.faults,
        })
    }
}

/// Returns whether `written` is one slip away from `key`. Short keys are too near to other words.
fn is_misspelt(written: &str, key: &str) -> bool {
    const SHORTEST_KEY: usize = 4;
    key.len() >= SHORTEST_KEY
        && written.chars().take(key.len() + 2).count().abs_diff(key.len()) <= 1
        && strsim::osa_distance(&written.to_lowercase(), &key.to_lowercase()) <= 1
}

/// Returns the help for a key that is none of the `known`.
fn nearest_key(key: &str, known: &[&str]) -> String {
    let key = key.chars().take(40).collect::<String>().to_lowercase();
    let likeness =
        |other: &str| strsim::normalized_damerau_levenshtein(&key, &other.to_lowercase());
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(&"");
    if likeness(nearest) >= 0.5 {
        format!("did you mean `{nearest}`?")
    } else {
        format!("the game ignores it; the nearest known key is `{nearest}`")
    }
}

#[cfg(feature = "story")]
impl Fields<'_> {
    /// Reads a field that counts only if it is text, and is no fault otherwise.
    pub(crate) fn any_text(&self, key: &str) -> Option<String> {
        Some(self.find(key)?.as_string_lit()?.value.to_string())
    }

    pub(crate) fn flag(&mut self, key: &str) -> Option<Spanned<bool>> {
        self.typed(key, "`true` or `false`", |value| Some(value.as_boolean_lit()?.value))
    }

    pub(crate) fn whole_number(&mut self, key: &str) -> Option<Spanned<u64>> {
        self.typed(key, "a whole number from 0 to 18446744073709551615", whole_number)
    }

    /// Reads an optional object whose keys are the author's own. A value is `None` if `convert`
    /// refuses it.
    pub(crate) fn entries<T>(
        &mut self,
        key: &str,
        wanted: &str,
        convert: impl Fn(&Value) -> Option<T>,
    ) -> Vec<(Spanned<String>, Option<Spanned<T>>)> {
        let mut entries = Vec::new();
        let object = match self.find(key) {
            None | Some(Value::NullKeyword(_)) => None,
            Some(Value::Object(object)) => Some(object),
            Some(other) => self.mistyped(other, &format!("`{key}`"), "an object, in `{ }`"),
        };
        for property in object.iter().flat_map(|object| &object.properties) {
            let name = property.name.as_str();
            let found = &property.value;
            let value = convert(found).or_else(|| self.mistyped(found, &quoted(name), wanted));
            let name_at = self.base + property.name.start()..self.base + property.name.end();
            let at = self.base + found.start()..self.base + found.end();
            entries.push((
                Spanned { value: name.to_owned(), at: name_at },
                value.map(|value| Spanned { value, at }),
            ));
        }
        entries
    }

    pub(crate) fn object<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(&mut Fields) -> T,
    ) -> Option<T> {
        let value = self.required(key)?;
        Some(self.inside(value, key, read))
    }

    pub(crate) fn objects<T>(
        &mut self,
        key: &str,
        noun: &'static str,
        each: impl FnMut(&mut Fields) -> T,
    ) -> Option<Vec<T>> {
        let value = self.required(key)?;
        self.each_of(value, &format!("`{key}`"), noun, each)
    }
}

/// Returns a number that is whole and fits the type. Spreadsheets and Python write 3 as 3.0.
#[cfg(feature = "story")]
pub(crate) fn whole_number<T: std::str::FromStr>(value: &Value) -> Option<T> {
    let digits = value.as_number_lit()?.value;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let is_whole = fraction.bytes().all(|digit| digit == b'0');
    if is_whole { whole.parse().ok() } else { None }
}

#[cfg(feature = "adventure")]
impl Fields<'_> {
    /// Reads a field that must be a string, or an array of lines.
    pub(crate) fn prose(&mut self, key: &str) -> Option<String> {
        self.strings(key, true).map(|lines| lines.join("\n"))
    }

    /// Reads a field that must be an array of strings. With `or_one`, a single string will do too.
    pub(crate) fn strings(&mut self, key: &str, or_one: bool) -> Option<Vec<String>> {
        let wanted = if or_one { "a string, or an array of lines" } else { "an array of strings" };
        let elements = match self.required(key)? {
            Value::Array(array) => array.elements.as_slice(),
            one @ Value::StringLit(_) if or_one => std::slice::from_ref(one),
            other => return self.mistyped(other, &format!("`{key}`"), wanted),
        };
        let text = |element: &Value| match element.as_string_lit() {
            Some(string) => Some(string.value.to_string()),
            None => {
                self.mistyped(element, &format!("an entry of `{key}`"), "a string in double quotes")
            }
        };
        elements.iter().map(text).collect()
    }
}
