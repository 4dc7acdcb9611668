//! A story's variables, and how their values are packed into words.

use foldhash::fast::FixedState;
use indexmap::{IndexMap, IndexSet};

use crate::text::printable;

/// No number is larger than this, or smaller than its negative.
pub(crate) const LARGEST: i32 = 1_000_000_000;

// In this order, `and` is the minimum and `or` is the maximum.
pub(crate) const FALSE: i32 = 0;
pub(crate) const MAYBE: i32 = 1;
pub(crate) const TRUE: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Truth,
    Number,
    Text,
}

impl Type {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Truth => "true or false",
            Self::Number => "a number",
            Self::Text => "a string",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Truth(bool),
    Number(i32),
    Text(String),
}

impl Value {
    pub(crate) fn kind(&self) -> Type {
        match self {
            Self::Truth(_) => Type::Truth,
            Self::Number(_) => Type::Number,
            Self::Text(_) => Type::Text,
        }
    }

    /// Returns the value as a reader sees it.
    pub(crate) fn printed(&self) -> String {
        match self {
            Self::Truth(truth) => truth.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
        }
    }

    /// Returns the value as an expression, short and safe enough for a message.
    pub(crate) fn in_message(&self) -> String {
        match self {
            Self::Text(text) => format!("'{:.60}'", printable(text)),
            other => other.printed(),
        }
    }
}

/// Where one value is kept: a bit for true or false, and a whole word for anything else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    pub(crate) word: usize,
    pub(crate) mask: i32,
}

impl Slot {
    const WHOLE_WORD: i32 = !0;

    pub(crate) fn get(self, words: &[i32]) -> i32 {
        let bits = words[self.word] & self.mask;
        if self.mask == Self::WHOLE_WORD || bits == 0 { bits } else { TRUE }
    }

    pub(crate) fn set(self, words: &mut [i32], value: i32) {
        if self.mask == Self::WHOLE_WORD {
            words[self.word] = value;
        } else if value == FALSE {
            words[self.word] &= !self.mask;
        } else {
            words[self.word] |= self.mask;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Variable {
    pub(crate) kind: Type,
    pub(crate) slot: Slot,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Variables {
    pub(crate) declared: IndexMap<String, Variable, FixedState>,
    /// The slot of each scene that a `visited` asks about, by the scene's index.
    pub(crate) visits: IndexMap<usize, Slot, FixedState>,
    /// No operator makes a new string, so a string's value is its index here.
    pub(crate) texts: IndexSet<String, FixedState>,
    /// The words at the start of a reading.
    pub(crate) first: Vec<i32>,
    free_bit: Option<Slot>,
}

impl Variables {
    pub(crate) fn declare(&mut self, name: &str, value: &Value) {
        let kind = value.kind();
        let slot = if kind == Type::Truth { self.new_bit() } else { self.new_word() };
        let encoded = self.encode(value);
        slot.set(&mut self.first, encoded);
        self.declared.insert(name.to_owned(), Variable { kind, slot });
    }

    pub(crate) fn visit_slot(&mut self, scene: usize) -> Slot {
        if let Some(&slot) = self.visits.get(&scene) {
            return slot;
        }
        let slot = self.new_bit();
        self.visits.insert(scene, slot);
        slot
    }

    pub(crate) fn encode(&mut self, value: &Value) -> i32 {
        if let Value::Text(text) = value {
            self.texts.insert(text.clone());
        }
        self.find(value).unwrap_or_default()
    }

    /// Returns the word for a value, unless it is a string that the story does not have.
    pub(crate) fn find(&self, value: &Value) -> Option<i32> {
        match value {
            Value::Truth(truth) => Some(if *truth { TRUE } else { FALSE }),
            Value::Number(number) => Some(*number),
            Value::Text(text) => Some(self.texts.get_index_of(text)? as i32),
        }
    }

    pub(crate) fn decode(&self, kind: Type, word: i32) -> Value {
        match kind {
            Type::Truth => Value::Truth(word != FALSE),
            Type::Number => Value::Number(word),
            Type::Text => Value::Text(self.texts[word as usize].clone()),
        }
    }

    pub(crate) fn value(&self, variable: Variable, words: &[i32]) -> Value {
        self.decode(variable.kind, variable.slot.get(words))
    }

    /// Splits a title, a prompt or a description at each `{name}` of a declared variable.
    pub(crate) fn fragments<'a>(&self, text: &'a str) -> Vec<Fragment<'a>> {
        let mut fragments = Vec::new();
        let mut start = 0;
        for (open, _) in text.match_indices('{') {
            let after = &text[open + 1..];
            let name = &after[..after.find(|c| !is_in_name(c)).unwrap_or(after.len())];
            let rest = &after[name.len()..];
            if !rest.starts_with('}') || !self.declared.contains_key(name) {
                continue;
            }
            let end = open + name.len() + 2;
            if text[start..open].ends_with('{') && rest.starts_with("}}") {
                fragments.push(Fragment::Words(&text[start..open - 1]));
                fragments.push(Fragment::Words(&text[open..end]));
                start = end + 1;
            } else {
                fragments.push(Fragment::Words(&text[start..open]));
                fragments.push(Fragment::Variable(name));
                start = end;
            }
        }
        fragments.push(Fragment::Words(&text[start..]));
        fragments
    }

    /// Returns a text with the values in it.
    pub(crate) fn fill(&self, text: &str, words: &[i32]) -> String {
        let mut filled = String::new();
        for fragment in self.fragments(text) {
            match fragment {
                Fragment::Words(plain) => filled += plain,
                Fragment::Variable(name) => {
                    filled += &self.value(self.declared[name], words).printed();
                }
            }
        }
        filled
    }

    fn new_word(&mut self) -> Slot {
        self.first.push(0);
        Slot { word: self.first.len() - 1, mask: Slot::WHOLE_WORD }
    }

    fn new_bit(&mut self) -> Slot {
        let slot = match self.free_bit {
            Some(slot) if slot.mask != 0 => slot,
            _ => Slot { mask: 1, ..self.new_word() },
        };
        self.free_bit = Some(Slot { mask: slot.mask << 1, ..slot });
        slot
    }
}

pub(crate) enum Fragment<'a> {
    Words(&'a str),
    Variable(&'a str),
}

pub(crate) fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
