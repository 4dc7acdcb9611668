//! Turns a term into one of our expressions, where it means exactly the same.

use std::hash::Hasher;

use fnv::FnvHasher;

use super::formula::Formula;
use super::lists::item_prefix;
use super::variables::{Record, Variables, default_of};
use crate::convert::twine::Format;
use crate::convert::twine::code::{Assignment, Term};
use crate::story::logic::expression::Operator;
use crate::story::logic::variables::{Type, Value};

/// The visits to a scene are counted up to this number at most.
const MOST_VISITS: i32 = 100;
/// Our expressions may be nested only a little deeper than this.
const MOST_PARENTHESES: usize = 50;

impl Variables<'_> {
    /// Returns a term as a condition. Each part of it that cannot be read is `maybe`.
    pub(crate) fn condition(&self, term: &Term) -> Formula {
        let condition = self
            .truth_of(term)
            .filter(|formula| formula.text.matches('(').count() <= MOST_PARENTHESES);
        condition.unwrap_or_else(Formula::maybe)
    }

    /// Returns the value of a term, if it can be known.
    pub(crate) fn value(&self, term: &Term) -> Option<Formula> {
        let formula = match term {
            Term::Number(number) => Formula::number(*number),
            Term::Text(text) => self.text(text),
            Term::Variable(name) if self.unknown.contains(name) => return None,
            Term::Variable(name) => self.named(name, *self.types.get(name)?),
            Term::Previous => self.record(Record::Previous, 0),
            Term::Binary(operator, left, right) if operator.gives() == Type::Number => {
                let number = |term| self.value(term).filter(|formula| formula.kind == Type::Number);
                number(left)?.join(*operator, number(right)?)
            }
            Term::Binary(Operator::And | Operator::Or, left, right) => {
                // In JavaScript, `a || b` is one of the two, of whatever type.
                self.value(left).zip(self.value(right)).filter(|(left, right)| {
                    left.kind == Type::Truth && right.kind == Type::Truth
                })?;
                self.condition(term)
            }
            Term::Truth(_)
            | Term::Not(_)
            | Term::Binary(..)
            | Term::Contains(..)
            | Term::IsSet(_) => self.condition(term),
            _ => return None,
        };
        Some(formula).filter(|formula| {
            !formula.has_maybe
                && (formula.constant.is_some()
                    || formula.text.matches('(').count() <= MOST_PARENTHESES)
        })
    }

    /// Returns our assignments for one of the story's, or `None` if its variable cannot be followed.
    pub(crate) fn assign(
        &self,
        Assignment { name, value }: &Assignment,
    ) -> Option<Vec<(String, Formula)>> {
        let variable = self.value(&Term::Variable(name.clone()))?;
        let formula = match value {
            Term::Undefined => Formula::value(default_of(variable.kind)),
            _ => self.value(value).filter(|formula| formula.kind == variable.kind)?,
        };
        let mut assignments = vec![(variable.text, formula)];
        let record = Record::IsSet(name.clone());
        if self.records.borrow().contains_key(&record) {
            assignments.push((self.record(record, 0).text, self.is_defined(value)));
        }
        Some(assignments)
    }

    /// Returns a string as a value. It loses its markup, unless it names a passage.
    pub(crate) fn text(&self, text: &str) -> Formula {
        const LONGEST_NAME: usize = 100;
        let text = if self.cast.index_of(text).is_none() {
            self.cast.syntax.plain(text)
        } else if text.len() > LONGEST_NAME {
            // A name may be repeated for each link to its passage.
            let mut hasher = FnvHasher::default();
            hasher.write(text.as_bytes());
            format!("{text:.60}… {:x}", hasher.finish())
        } else {
            text.to_owned()
        };
        Formula::value(Value::Text(text))
    }

    /// Returns the variable that keeps a record. A count must go as `high` as this.
    pub(crate) fn record(&self, record: Record, high: i32) -> Formula {
        let formula = match &record {
            Record::IsSet(name) => self.named(&format!("%{name} is set"), Type::Truth),
            Record::Visits(tag) => self.named(&format!("%visits to {tag}"), Type::Number),
            Record::Previous => self.named("%previous passage", Type::Text),
        };
        let mut records = self.records.borrow_mut();
        let highest = records.entry(record).or_default();
        *highest = high.max(*highest);
        formula
    }

    /// Returns each string that a list may hold, with the variable that says whether it does.
    pub(crate) fn items(&self, list: &str) -> Option<Vec<(String, Formula)>> {
        let prefix = item_prefix(list);
        let item = |name: &String| {
            Some((name[prefix.len()..].to_owned(), self.value(&Term::Variable(name.clone()))?))
        };
        let items: Vec<_> = self.parts_of(&prefix).map(item).collect::<Option<_>>()?;
        if items.is_empty() { None } else { Some(items) }
    }

    fn truth_of(&self, term: &Term) -> Option<Formula> {
        Some(match term {
            Term::Truth(holds) => Formula::truth(*holds),
            Term::Undefined => Formula::truth(false),
            Term::Not(inner) => self.condition(inner).negated(),
            Term::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                self.condition(left).join(*operator, self.condition(right))
            }
            Term::Binary(operator, left, right) if operator.gives() == Type::Truth => {
                self.compare(*operator, left, right)?
            }
            Term::Contains(list, item) => {
                let (Term::Variable(list), Term::Text(item)) = (&**list, &**item) else {
                    return None;
                };
                let found = self.items(list)?.into_iter().find(|(known, _)| known == item);
                found.map_or(Formula::truth(false), |(_, is_there)| is_there)
            }
            Term::IsSet(name) => {
                self.value(&Term::Variable(name.clone()))?;
                self.is_set(name)
            }
            Term::Attached(name) if self.types.get(name) == Some(&Type::Truth) => {
                self.value(&Term::Variable(name.clone()))?
            }
            Term::Attached(_) => Formula::truth(true),
            Term::Visits(_) => self.compare(Operator::Greater, term, &Term::Number(0))?,
            _ => {
                let value = self.value(term)?;
                let nothing = Formula::value(default_of(value.kind));
                let is_number = value.kind == Type::Number;
                let is_something = value.join(Operator::NotEqual, nothing);
                if is_number && self.unset_is_no_number() {
                    self.is_defined(term).and(is_something)
                } else {
                    is_something
                }
            }
        })
    }

    fn compare(&self, operator: Operator, left: &Term, right: &Term) -> Option<Formula> {
        if operator == Operator::NotEqual {
            return Some(self.compare(Operator::Equal, left, right)?.negated());
        }
        match (left, right) {
            (Term::Visits(passage), Term::Number(number)) => {
                return self.compare_visits(operator, passage, *number);
            }
            (Term::Visits(_), Term::Truth(holds)) if operator == Operator::Equal => {
                return Some(self.condition(left).equals(Formula::truth(*holds)));
            }
            (Term::Variable(name), Term::Undefined) if operator == Operator::Equal => {
                return Some(self.truth_of(&Term::IsSet(name.clone()))?.negated());
            }
            (Term::Variable(name), Term::Number(0)) => {
                if let Some(items) = name.strip_suffix(".length").and_then(|list| self.items(list))
                {
                    let has_any = items
                        .into_iter()
                        .fold(Formula::truth(false), |any, (_, item)| any.or(item));
                    return match operator {
                        Operator::Greater => Some(has_any),
                        Operator::Equal => Some(has_any.negated()),
                        _ => None,
                    };
                }
            }
            _ => {}
        }
        let first = self.value(left)?;
        let second = self.value(right)?;
        if first.kind != second.kind {
            // In Harlowe, a variable is 0 until it is set.
            return match (left, right) {
                (Term::Variable(name), Term::Number(0))
                    if operator == Operator::Equal && !self.unset_is_no_number() =>
                {
                    Some(self.is_set(name).negated())
                }
                _ => None,
            };
        }
        if operator.takes().is_some_and(|kind| kind != first.kind) {
            return None;
        }
        // An unset variable has the default of its type here, and must not be equal to that.
        let is_like_unset = |other: &Formula| match other.kind {
            Type::Number => self.unset_is_no_number(),
            kind => other.constant.as_ref().is_none_or(|value| *value == default_of(kind)),
        };
        let mut are_set = Formula::truth(true);
        for (term, other) in [(left, &second), (right, &first)] {
            if is_like_unset(other) {
                are_set = are_set.and(self.is_defined(term));
            }
        }
        Some(are_set.and(first.join(operator, second)))
    }

    fn compare_visits(&self, operator: Operator, passage: &Term, number: i32) -> Option<Formula> {
        let holds_for = |visits| operator.apply(Type::Number, visits, number) != 0;
        let Some(&tag) =
            self.cast.index_of(passage.as_text()?).and_then(|passage| self.tags.get(&passage))
        else {
            return Some(Formula::truth(holds_for(0)));
        };
        if number > MOST_VISITS {
            return None;
        }
        if number > 1 || holds_for(1) != holds_for(2) {
            return Some(
                self.record(Record::Visits(tag), number + 1)
                    .join(operator, Formula::number(number)),
            );
        }
        let is_visited = Formula::name(format!("visited({tag})"), Type::Truth);
        Some(match (holds_for(0), holds_for(1)) {
            (false, true) => is_visited,
            (true, false) => is_visited.negated(),
            (both, _) => Formula::truth(both),
        })
    }

    /// In SugarCube an unset variable is `undefined`, and so is any sum with it. In Harlowe it is 0.
    fn unset_is_no_number(&self) -> bool {
        self.cast.syntax.format == Format::SugarCube
    }

    /// Returns whether a term has a value of its own type.
    fn is_defined(&self, term: &Term) -> Formula {
        match term {
            Term::Undefined => Formula::truth(false),
            Term::Variable(name) => self.is_set(name),
            Term::Binary(operator, left, right)
                if operator.gives() == Type::Number && self.unset_is_no_number() =>
            {
                self.is_defined(left).and(self.is_defined(right))
            }
            _ => Formula::truth(true),
        }
    }

    fn is_set(&self, name: &str) -> Formula {
        if self.always_set.contains(name) || !self.assigned.contains(name) {
            return Formula::truth(self.assigned.contains(name));
        }
        self.record(Record::IsSet(name.to_owned()), 0)
    }
}
