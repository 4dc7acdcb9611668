//! An expression whose names and types have been checked.

use super::variables::{FALSE, LARGEST, MAYBE, Slot, TRUE, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Multiply,
    Add,
    Subtract,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    And,
    Or,
}

impl Operator {
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Multiply => "*",
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::And => "and",
            Self::Or => "or",
        }
    }

    /// Returns the type that both sides must have. `None` allows any, if it is the same.
    pub(crate) fn takes(self) -> Option<Type> {
        match self {
            Self::Equal | Self::NotEqual => None,
            Self::And | Self::Or => Some(Type::Truth),
            _ => Some(Type::Number),
        }
    }

    pub(crate) fn gives(self) -> Type {
        match self {
            Self::Multiply | Self::Add | Self::Subtract => Type::Number,
            _ => Type::Truth,
        }
    }

    pub(crate) fn apply(self, kind: Type, left: i32, right: i32) -> i32 {
        let truth = |holds: bool| if holds { TRUE } else { FALSE };
        match self {
            Self::Multiply => left.saturating_mul(right).clamp(-LARGEST, LARGEST),
            Self::Add => left.saturating_add(right).clamp(-LARGEST, LARGEST),
            Self::Subtract => left.saturating_sub(right).clamp(-LARGEST, LARGEST),
            Self::And => left.min(right),
            Self::Or => left.max(right),
            _ if kind == Type::Truth && (left == MAYBE || right == MAYBE) => MAYBE,
            Self::Equal => truth(left == right),
            Self::NotEqual => truth(left != right),
            Self::Less => truth(left < right),
            Self::LessOrEqual => truth(left <= right),
            Self::Greater => truth(left > right),
            Self::GreaterOrEqual => truth(left >= right),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    Constant(Type, i32),
    Load(Slot),
    Negate,
    Not,
    /// The type is that of its two sides.
    Binary(Operator, Type),
}

/// The operations in postfix order, so that nothing recurses on a long expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Expression(pub(crate) Vec<Operation>);

impl Expression {
    pub(crate) fn constant(kind: Type, word: i32) -> Self {
        Self(vec![Operation::Constant(kind, word)])
    }

    /// Returns the value. `stack` is room to work in, and is left as it was.
    pub(crate) fn evaluate(&self, words: &[i32], stack: &mut Vec<i32>) -> i32 {
        let mut top = 0;
        for operation in &self.0 {
            top = match *operation {
                Operation::Constant(_, word) => {
                    stack.push(top);
                    word
                }
                Operation::Load(slot) => {
                    stack.push(top);
                    slot.get(words)
                }
                Operation::Negate => -top,
                Operation::Not => TRUE - top,
                Operation::Binary(operator, kind) => {
                    operator.apply(kind, stack.pop().unwrap_or_default(), top)
                }
            };
        }
        stack.pop();
        top
    }

    /// Returns each slot that the expression reads.
    pub(crate) fn slots(&self) -> impl Iterator<Item = Slot> {
        self.0.iter().filter_map(|operation| match operation {
            Operation::Load(slot) => Some(*slot),
            _ => None,
        })
    }
}
