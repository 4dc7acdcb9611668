//! One element of a file of Tiled's, with the names that its XML uses.

use std::str::FromStr;

use super::{Error, json, xml};
use crate::text::{Document, quoted};

#[derive(Default)]
pub(super) struct Element {
    pub(super) name: String,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) children: Vec<Element>,
    pub(super) text: String,
}

impl Element {
    /// Reads a file whose top element must be a `map`, a `tileset` or a `template`.
    pub(super) fn read(file: &Document, name: &str) -> Result<Self, Error> {
        let is_json = file.text().trim_ascii_start().starts_with(b"{");
        let top = if is_json { json::read(file.text(), name)? } else { xml::read(file.text())? };
        top.filter(|top| top.name == name).ok_or_else(|| {
            Error::malformed(format_args!("this is not a {name} as Tiled writes it"))
        })
    }

    pub(super) fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub(super) fn get(&self, key: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    pub(super) fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>, Error> {
        let Some(digits) = self.get(key).filter(|digits| !digits.is_empty()) else {
            return Ok(None);
        };
        let wrong = |_| Error::malformed(format_args!("`{key}` cannot be {}", quoted(digits)));
        digits.trim().parse().map(Some).map_err(wrong)
    }

    /// Returns whether the element is hidden or has no opacity, if it says either.
    pub(super) fn is_invisible(&self) -> Result<Option<bool>, Error> {
        if self.number::<f32>("opacity")?.is_some_and(|opacity| opacity <= 0.0) {
            return Ok(Some(true));
        }
        Ok(self.get("visible").map(|visible| visible == "0"))
    }

    /// Returns two numbers, each of which is 0 if it is left out.
    pub(super) fn pair<T: FromStr + Default>(
        &self,
        first: &str,
        second: &str,
    ) -> Result<(T, T), Error> {
        Ok((self.number(first)?.unwrap_or_default(), self.number(second)?.unwrap_or_default()))
    }

    pub(super) fn all(&self, name: &str) -> impl Iterator<Item = &Element> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(super) fn child(&self, name: &str) -> Option<&Element> {
        self.children.iter().find(|child| child.name == name)
    }
}
