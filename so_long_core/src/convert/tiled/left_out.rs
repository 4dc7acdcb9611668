//! What an import leaves out, and why.

use std::fmt;

use indexmap::IndexMap;

use crate::text::{count, printable, quoted};

/// A layer, or some objects or tiles of one, that is not in the imported map.
///
/// `Display` names it and gives the reason, safe for a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LeftOut {
    words: String,
    class: Option<String>,
    layer: Option<String>,
}

impl LeftOut {
    /// Returns the class to give a character, if that would bring these objects in.
    pub fn class(&self) -> Option<&str> {
        self.class.as_deref()
    }

    /// Returns the layer to give a character, if that would bring this in.
    pub fn layer(&self) -> Option<&str> {
        self.layer.as_deref()
    }

    pub(super) fn note(words: String) -> Self {
        Self { words, class: None, layer: None }
    }

    /// `reason` goes on from the layer's name, as in `is hidden`.
    pub(super) fn of_layer(name: &str, reason: &str) -> Self {
        Self::note(format!("the layer {}, which {reason}", quoted(name)))
    }
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.words))
    }
}

/// Why an object or a tile is left out.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Reason {
    NoClass,
    UnknownClass(String),
    Hidden,
    OutsideTheMap,
}

/// The objects and tiles that one layer loses, by their reason.
#[derive(Default)]
pub(super) struct Losses(IndexMap<Reason, (Vec<String>, usize), foldhash::fast::FixedState>);

impl Losses {
    /// Of the things that share a reason, this many are named and the rest are counted.
    const MOST_NAMED: usize = 20;

    pub(super) fn add(&mut self, reason: Reason, name: impl FnOnce() -> String) {
        let (names, all) = self.0.entry(reason).or_default();
        *all += 1;
        if names.len() < Self::MOST_NAMED {
            names.push(name());
        }
    }

    pub(super) fn into_left_out(self, layer: &str) -> Vec<LeftOut> {
        let mut left_out = Vec::new();
        for (reason, (mut names, all)) in self.0 {
            if all > names.len() {
                names.push(format!("and {}", count(all - names.len(), "other")));
            }
            let why = match &reason {
                Reason::NoClass => "a shape with no class stands for no tile".to_owned(),
                Reason::UnknownClass(class) => {
                    format!("the class {} stands for no tile", quoted(class))
                }
                Reason::Hidden => "hidden".to_owned(),
                Reason::OutsideTheMap => "outside the map".to_owned(),
            };
            left_out.push(LeftOut {
                words: format!("{} in the layer {}: {why}", names.join(", "), quoted(layer)),
                layer: (reason == Reason::NoClass).then(|| layer.to_owned()),
                class: if let Reason::UnknownClass(class) = reason { Some(class) } else { None },
            });
        }
        left_out
    }
}
