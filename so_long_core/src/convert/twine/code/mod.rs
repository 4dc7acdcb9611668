//! The code inside the macros of Harlowe and SugarCube. One grammar reads both.

mod grammar;
mod tokens;

pub(crate) use grammar::{arguments, statements, term};
pub(crate) use tokens::{string_length, strings_in, variables_in};

use crate::story::logic::expression::Operator;

/// A term has at most this many parts, so that it is safe to recurse on one.
pub(crate) const LARGEST_TERM: usize = 300;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    Number(i32),
    Text(String),
    Truth(bool),
    Undefined,
    /// The name has its `$` or `_`, and a dot before each property.
    Variable(String),
    IsSet(String),
    /// A variable before one of Harlowe's hooks, which is a condition or a style.
    Attached(String),
    Not(Box<Term>),
    Binary(Operator, Box<Term>, Box<Term>),
    Contains(Box<Term>, Box<Term>),
    List(Vec<Term>),
    Map(Vec<(String, Term)>),
    /// One of these, at random.
    Either(Vec<Term>),
    /// How often the passage of this name has been entered, with the present visit.
    Visits(Box<Term>),
    /// The passages before the present one.
    History,
    /// The name of the present passage.
    Here,
    /// The tags of the present passage.
    Tags,
    /// The name of the passage before this one.
    Previous,
    /// The name of a hook, such as `?door`.
    Hook(String),
    Unread,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Assignment {
    pub(crate) name: String,
    pub(crate) value: Term,
}

impl Term {
    pub(crate) fn binary(operator: Operator, left: Self, right: Self) -> Self {
        match (operator, left, right) {
            (Operator::Add, Self::Text(left), Self::Text(right)) => Self::Text(left + &right),
            (Operator::Subtract, Self::Number(0), Self::Number(right)) => Self::Number(-right),
            (_, left, right) => Self::Binary(operator, Box::new(left), Box::new(right)),
        }
    }

    pub(crate) fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    pub(crate) fn contains(self, item: Self) -> Self {
        Self::Contains(Box::new(self), Box::new(item))
    }

    pub(crate) fn has_visited(passage: Self) -> Self {
        Self::binary(Operator::Greater, Self::Visits(Box::new(passage)), Self::Number(0))
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Calls `visit` with this term and with every term inside it.
    pub(crate) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        match self {
            Self::Not(inner) | Self::Visits(inner) => inner.walk(visit),
            Self::Binary(_, left, right) | Self::Contains(left, right) => {
                left.walk(visit);
                right.walk(visit);
            }
            Self::List(items) | Self::Either(items) => {
                items.iter().for_each(|item| item.walk(visit))
            }
            Self::Map(entries) => entries.iter().for_each(|(_, item)| item.walk(visit)),
            _ => {}
        }
    }

    /// Returns the term with each part replaced by what `replace` makes of it, innermost first.
    pub(crate) fn rewritten(&self, replace: &impl Fn(Self) -> Self) -> Self {
        let inner = |term: &Self| term.rewritten(replace);
        replace(match self {
            Self::Not(term) => inner(term).negated(),
            Self::Visits(term) => Self::Visits(Box::new(inner(term))),
            Self::Binary(operator, left, right) => {
                Self::binary(*operator, inner(left), inner(right))
            }
            Self::Contains(list, item) => inner(list).contains(inner(item)),
            Self::List(items) => Self::List(items.iter().map(inner).collect()),
            Self::Either(items) => Self::Either(items.iter().map(inner).collect()),
            Self::Map(entries) => {
                Self::Map(entries.iter().map(|(key, item)| (key.clone(), inner(item))).collect())
            }
            other => other.clone(),
        })
    }

    /// Returns the name of each variable that the term reads.
    pub(crate) fn variables(&self) -> Vec<&str> {
        let mut names = Vec::new();
        self.walk(&mut |term| {
            if let Self::Variable(name) | Self::IsSet(name) | Self::Attached(name) = term {
                names.push(name.as_str());
            }
        });
        names
    }

    /// Returns how many parts it has, and how many bytes of text.
    pub(crate) fn size(&self) -> (usize, usize) {
        let mut parts = 0;
        let mut bytes = 0;
        self.walk(&mut |term| {
            parts += 1;
            if let Self::Text(text) | Self::Variable(text) = term {
                bytes += text.len();
            }
        });
        (parts, bytes)
    }
}
