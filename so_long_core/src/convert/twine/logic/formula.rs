//! Writes our expressions, with no more parentheses than they need.

use crate::story::logic::expression::Operator;
use crate::story::logic::variables::{Type, Value};

/// How tightly the outermost operator binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Value,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Formula {
    pub(crate) text: String,
    pub(crate) kind: Type,
    pub(crate) constant: Option<Value>,
    pub(crate) has_maybe: bool,
    level: Level,
}

impl Formula {
    pub(crate) fn name(name: impl Into<String>, kind: Type) -> Self {
        Self { text: name.into(), kind, constant: None, has_maybe: false, level: Level::Value }
    }

    pub(crate) fn value(value: Value) -> Self {
        let text = match &value {
            Value::Text(text) => format!("'{}'", text.replace('\'', "''")),
            other => other.printed(),
        };
        Self { constant: Some(value.clone()), ..Self::name(text, value.kind()) }
    }

    pub(crate) fn truth(holds: bool) -> Self {
        Self::value(Value::Truth(holds))
    }

    pub(crate) fn number(number: i32) -> Self {
        Self::value(Value::Number(number))
    }

    pub(crate) fn maybe() -> Self {
        Self { has_maybe: true, ..Self::name("maybe", Type::Truth) }
    }

    pub(crate) fn is(&self, holds: bool) -> bool {
        self.constant == Some(Value::Truth(holds))
    }

    pub(crate) fn negated(self) -> Self {
        if let Some(Value::Truth(holds)) = self.constant {
            return Self::truth(!holds);
        }
        if self == Self::maybe() {
            return self;
        }
        if self.level == Level::Not {
            let inner = self.text["not ".len()..].to_owned();
            return Self { text: inner, level: Level::Value, ..self };
        }
        Self { text: format!("not {}", self.within(Level::Value)), level: Level::Not, ..self }
    }

    pub(crate) fn and(self, other: Self) -> Self {
        self.join(Operator::And, other)
    }

    pub(crate) fn or(self, other: Self) -> Self {
        self.join(Operator::Or, other)
    }

    pub(crate) fn equals(self, other: Self) -> Self {
        self.join(Operator::Equal, other)
    }

    /// Applies an operator to two formulas of the types that it takes.
    pub(crate) fn join(self, operator: Operator, other: Self) -> Self {
        let level = match operator {
            Operator::Or => Level::Or,
            Operator::And => Level::And,
            Operator::Add | Operator::Subtract => Level::Sum,
            Operator::Multiply => Level::Product,
            _ => Level::Comparison,
        };
        if level <= Level::And {
            let decides = operator == Operator::Or;
            if self.is(decides) || other.is(!decides) || self == other {
                return self;
            } else if other.is(decides) || self.is(!decides) {
                return other;
            }
        } else if let Operator::Equal | Operator::NotEqual = operator {
            let wants_same = operator == Operator::Equal;
            match (&self.constant, &other.constant) {
                (Some(left), Some(right)) => return Self::truth((left == right) == wants_same),
                (_, Some(Value::Truth(holds))) => {
                    return if *holds == wants_same { self } else { self.negated() };
                }
                _ => {}
            }
        }
        let (left_level, right_level) = match level {
            Level::Or | Level::And => (level, level),
            Level::Comparison => (Level::Sum, Level::Sum),
            Level::Sum => (level, Level::Product),
            _ => (level, Level::Value),
        };
        let right = other.within(right_level);
        let mut text = if self.level < left_level { self.within(left_level) } else { self.text };
        text.extend([" ", operator.symbol(), " ", &right]);
        Self {
            text,
            kind: operator.gives(),
            constant: None,
            has_maybe: self.has_maybe || other.has_maybe,
            level,
        }
    }

    fn within(&self, level: Level) -> String {
        if self.level < level { format!("({})", self.text) } else { self.text.clone() }
    }
}
