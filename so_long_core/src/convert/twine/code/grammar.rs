//! Builds terms from tokens. What has a known shape and an unknown meaning is `Term::Unread`.

use super::tokens::{Token, split};
use super::{Assignment, LARGEST_TERM, Term};
use crate::story::logic::expression::Operator;
use crate::story::logic::variables::{LARGEST, is_in_name};

const MAX_DEPTH: usize = 24;

/// These methods change the array that they are called on.
const CHANGING_METHODS: [&str; 8] =
    ["pop", "shift", "pluck", "splice", "push", "unshift", "delete", "deleteAt"];

pub(crate) fn term(code: &str) -> Term {
    let mut terms = arguments(code);
    if terms.len() == 1 { terms.remove(0) } else { Term::Unread }
}

/// Reads terms with commas between them.
pub(crate) fn arguments(code: &str) -> Vec<Term> {
    let mut grammar = Grammar::new(code);
    let mut terms = Vec::new();
    while grammar.at < grammar.tokens.len() {
        match grammar.whole_term() {
            Some(term) if grammar.take(&[","]) || grammar.at == grammar.tokens.len() => {
                terms.push(term)
            }
            _ => {
                terms.push(Term::Unread);
                break;
            }
        }
    }
    terms
}

/// Reads assignments. Returns `None` if the code does anything else.
pub(crate) fn statements(code: &str) -> Option<Vec<Assignment>> {
    let mut grammar = Grammar::new(code);
    let mut assignments = Vec::new();
    while grammar.at < grammar.tokens.len() {
        if !grammar.take(&[",", ";"]) {
            let (name, value) = grammar.statement()?;
            spread(name, value, &mut assignments);
        }
    }
    Some(assignments)
}

/// Makes each property of a map a variable of its own.
fn spread(name: String, value: Term, assignments: &mut Vec<Assignment>) {
    match value {
        Term::Map(entries) if name.len() < LARGEST_TERM => {
            for (key, value) in entries {
                spread(format!("{name}.{key}"), value, assignments);
            }
        }
        value => assignments.push(Assignment { name, value }),
    }
}

struct Grammar<'a> {
    tokens: Vec<Token<'a>>,
    at: usize,
    depth: usize,
    /// How many operators the present term has.
    operators: usize,
    /// What Harlowe's `it` stands for.
    it: Term,
    /// The array that a method has just changed, and its new value.
    change: Option<(String, Term)>,
}

impl<'a> Grammar<'a> {
    fn new(code: &'a str) -> Self {
        Self { tokens: split(code), at: 0, depth: 0, operators: 0, it: Term::Unread, change: None }
    }

    fn statement(&mut self) -> Option<(String, Term)> {
        let first = self.whole_term()?;
        if let Some(change) = self.change.take() {
            return Some(change);
        }
        if self.take(&["into"]) {
            let Term::Variable(name) = self.whole_term()? else { return None };
            return Some((name, first));
        }
        let Term::Variable(name) = first.clone() else { return None };
        self.it = first.clone();
        let value = match self.word()? {
            "to" | "=" => self.whole_term()?,
            "++" => Term::binary(Operator::Add, first, Term::Number(1)),
            "--" => Term::binary(Operator::Subtract, first, Term::Number(1)),
            "+=" => Term::binary(Operator::Add, first, self.whole_term()?),
            "-=" => Term::binary(Operator::Subtract, first, self.whole_term()?),
            "*=" => Term::binary(Operator::Multiply, first, self.whole_term()?),
            "/=" | "%=" => self.whole_term().map(|_| Term::Unread)?,
            _ => return None,
        };
        if self.change.is_some() { None } else { Some((name, value)) }
    }

    fn whole_term(&mut self) -> Option<Term> {
        self.operators = 0;
        self.alternatives()
    }

    fn alternatives(&mut self) -> Option<Term> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return None;
        }
        let conjunction =
            |grammar: &mut Self| grammar.logic(&["and", "&&"], Operator::And, Self::comparison);
        let mut term = self.logic(&["or", "||"], Operator::Or, conjunction)?;
        if self.take(&["?"]) {
            self.alternatives()?;
            self.expect(":")?;
            term = self.alternatives().map(|_| Term::Unread)?;
        }
        self.depth -= 1;
        Some(term)
    }

    fn logic(
        &mut self,
        words: &[&str],
        operator: Operator,
        operand: fn(&mut Self) -> Option<Term>,
    ) -> Option<Term> {
        let mut left = operand(self)?;
        let mut last = left.clone();
        while self.take_operator(words)? {
            let mut right = operand(self)?;
            // In Harlowe, `$a is 1 or 2` compares `$a` with both.
            if matches!(right, Term::Number(_) | Term::Text(_)) {
                right = match last {
                    Term::Binary(compare, subject, _) => Term::binary(compare, *subject, right),
                    Term::Contains(list, _) => list.contains(right),
                    _ => Term::Unread,
                };
            }
            last = right.clone();
            left = Term::binary(operator, left, right);
        }
        Some(left)
    }

    fn comparison(&mut self) -> Option<Term> {
        // In Harlowe, `$a > 1 and < 5` leaves out the second `$a`.
        let is_elided = self
            .peek()
            .is_some_and(|word| ["is", "<", ">", "<=", ">=", "contains"].contains(&word));
        let left = if is_elided { self.it.clone() } else { self.sum()? };
        let mut is_negated = self.take_all(&["does", "not"]) || self.take_all(&["is", "not"]);
        let is_equality = is_negated || self.take(&["is", "eq", "==", "==="]);
        let operator = match self.peek() {
            Some(word @ ("contains" | "contain" | "in")) => {
                self.at += 1;
                self.remember(&left);
                let right = self.sum()?;
                let term = if word == "in" { right.contains(left) } else { left.contains(right) };
                return Some(if is_negated { term.negated() } else { term });
            }
            Some("<" | "lt") => Operator::Less,
            Some("<=" | "lte") => Operator::LessOrEqual,
            Some(">" | "gt") => Operator::Greater,
            Some(">=" | "gte") => Operator::GreaterOrEqual,
            Some("isnot" | "neq" | "!=" | "!==") => {
                is_negated = !is_negated;
                Operator::Equal
            }
            _ if is_equality => {
                self.at -= 1;
                Operator::Equal
            }
            _ => return Some(left),
        };
        self.at += 1;
        self.remember(&left);
        let right = self.sum()?;
        Some(match (operator, is_negated) {
            (Operator::Equal, true) => Term::binary(Operator::NotEqual, left, right),
            (_, true) => Term::binary(operator, left, right).negated(),
            (_, false) => Term::binary(operator, left, right),
        })
    }

    /// Makes a term the meaning of `it`. Only a small one is kept, since each `it` copies it.
    fn remember(&mut self, subject: &Term) {
        let is_small = matches!(subject.size(), (..=4, ..=LARGEST_TERM));
        self.it = if is_small { subject.clone() } else { Term::Unread };
    }

    fn sum(&mut self) -> Option<Term> {
        let mut left = self.product()?;
        loop {
            let operator =
                if self.peek() == Some("+") { Operator::Add } else { Operator::Subtract };
            if !self.take_operator(&["+", "-"])? {
                return Some(left);
            }
            left = Term::binary(operator, left, self.product()?);
        }
    }

    fn product(&mut self) -> Option<Term> {
        let mut left = self.prefixed()?;
        loop {
            let is_product = self.peek() == Some("*");
            if !self.take_operator(&["*", "/", "%"])? {
                return Some(left);
            }
            let right = self.prefixed()?;
            left = if is_product {
                Term::binary(Operator::Multiply, left, right)
            } else {
                Term::Unread
            };
        }
    }

    fn prefixed(&mut self) -> Option<Term> {
        let mut prefixes = Vec::new();
        while let Some(prefix) = self.peek()
            && self.take_operator(&[
                "not", "!", "-", "+", "def", "ndef", "...", "typeof", "new", "bind", "2bind",
            ])?
        {
            prefixes.push(prefix);
        }
        let mut term = self.with_members()?;
        for prefix in prefixes.into_iter().rev() {
            term = match (prefix, term) {
                ("not" | "!", term) => term.negated(),
                ("-", term) => Term::binary(Operator::Subtract, Term::Number(0), term),
                ("+", term) => term,
                ("def", Term::Variable(name)) => Term::IsSet(name),
                ("ndef", Term::Variable(name)) => Term::IsSet(name).negated(),
                _ => Term::Unread,
            };
        }
        Some(term)
    }

    fn with_members(&mut self) -> Option<Term> {
        if self.take_all(&["last", "of"]) {
            return Some(member(self.value()?, "last"));
        }
        let mut term = self.value()?;
        loop {
            let mark = self.peek();
            if !self.take_operator(&[".", "'s", "[", "of"])? {
                return Some(term);
            }
            term = match (mark, self.peek()) {
                (Some("["), _) => match self.list("]")?.as_slice() {
                    [Term::Text(key)] => member(term, key),
                    [Term::Number(index)] => member(term, &index.to_string()),
                    _ => Term::Unread,
                },
                (Some("." | "'s"), Some(name)) if name.starts_with(char::is_alphanumeric) => {
                    self.at += 1;
                    if self.take(&["("]) { self.method(term, name)? } else { member(term, name) }
                }
                _ => match self.value()? {
                    Term::Text(key) => member(term, &key),
                    _ => Term::Unread,
                },
            };
        }
    }

    fn method(&mut self, subject: Term, name: &str) -> Option<Term> {
        let mut arguments = self.list(")")?;
        if let Term::Variable(list) = &subject
            && (CHANGING_METHODS.contains(&name) || name == "pushUnique")
        {
            let items = Term::List(arguments);
            let value = match name {
                "push" | "pushUnique" | "unshift" => {
                    Term::binary(Operator::Add, subject.clone(), items)
                }
                "delete" => Term::binary(Operator::Subtract, subject.clone(), items),
                _ => Term::Unread,
            };
            self.change = Some((list.clone(), value));
            return Some(Term::Unread);
        }
        Some(match name {
            "includes" | "contains" if arguments.len() == 1 => {
                subject.contains(arguments.remove(0))
            }
            "join" => subject,
            _ => Term::Unread,
        })
    }

    fn value(&mut self) -> Option<Term> {
        self.at += 1;
        let word = match self.tokens.get(self.at - 1)?.clone() {
            Token::Text(text) => return Some(Term::Text(text)),
            Token::Macro(name) => return Some(call(&name, self.list(")")?)),
            Token::Word(word) => word,
        };
        Some(match word {
            "(" => {
                let term = self.alternatives()?;
                self.expect(")")?;
                term
            }
            "[" => Term::List(self.list("]")?),
            "{" => self.map()?,
            "true" | "false" => Term::Truth(word == "true"),
            "undefined" | "null" => Term::Undefined,
            "it" => self.it.clone(),
            _ if word.len() > 1 && word.starts_with(['$', '_']) => Term::Variable(word.to_owned()),
            _ if word.len() > 1 && word.starts_with('?') => Term::Hook(word[1..].to_lowercase()),
            _ if !word.starts_with(is_in_name) => return None,
            _ if self.take(&["("]) => call(word, self.list(")")?),
            "visits" | "visit" => Term::Visits(Box::new(Term::Here)),
            _ => word
                .parse()
                .ok()
                .filter(|&number| number <= LARGEST)
                .map_or(Term::Unread, Term::Number),
        })
    }

    fn list(&mut self, closing: &str) -> Option<Vec<Term>> {
        let mut items = Vec::new();
        while !self.take(&[closing]) {
            items.push(self.alternatives()?);
            if !self.take(&[","]) {
                self.expect(closing)?;
                break;
            }
        }
        Some(items)
    }

    fn map(&mut self) -> Option<Term> {
        let mut entries = Vec::new();
        while !self.take(&["}"]) {
            let key = match self.tokens.get(self.at)? {
                Token::Text(key) => key.clone(),
                Token::Word(key) => (*key).to_owned(),
                Token::Macro(_) => return None,
            };
            self.at += 1;
            self.expect(":")?;
            entries.push((key, self.alternatives()?));
            self.take(&[","]);
        }
        Some(Term::Map(entries))
    }

    fn peek(&self) -> Option<&'a str> {
        if let Token::Word(word) = self.tokens.get(self.at)? { Some(word) } else { None }
    }

    fn word(&mut self) -> Option<&'a str> {
        let word = self.peek()?;
        self.at += 1;
        Some(word)
    }

    fn expect(&mut self, wanted: &str) -> Option<()> {
        if self.take(&[wanted]) { Some(()) } else { None }
    }

    /// Takes the next word if it is one of these.
    fn take(&mut self, words: &[&str]) -> bool {
        let is_there = self.peek().is_some_and(|word| words.contains(&word));
        self.at += usize::from(is_there);
        is_there
    }

    /// As `take`, but fails once the term has too many operators.
    fn take_operator(&mut self, words: &[&str]) -> Option<bool> {
        let is_there = self.take(words);
        self.operators += usize::from(is_there);
        (self.operators <= LARGEST_TERM / 3).then_some(is_there)
    }

    /// Takes these words if they all come next.
    fn take_all(&mut self, words: &[&str]) -> bool {
        let start = self.at;
        let are_there = words.iter().all(|word| self.take(&[word]));
        if !are_there {
            self.at = start;
        }
        are_there
    }
}

fn member(subject: Term, name: &str) -> Term {
    match (subject, name) {
        (Term::Variable(variable), _) => Term::Variable(format!("{variable}.{name}")),
        (Term::History, "last") => Term::Previous,
        (Term::Here, "name") => Term::Here,
        (Term::Here, "tags") => Term::Tags,
        _ => Term::Unread,
    }
}

/// Returns the meaning of one of Harlowe's macros or of SugarCube's functions.
fn call(name: &str, mut arguments: Vec<Term>) -> Term {
    match (name, arguments.len()) {
        ("a" | "array" | "ds" | "dataset", _) => Term::List(arguments),
        ("either", _) => Term::Either(arguments),
        ("history", 0) => Term::History,
        ("passage", 0) => Term::Here,
        ("tags", 0) => Term::Tags,
        ("previous", 0) => Term::Previous,
        ("visited", 0) => Term::Visits(Box::new(Term::Here)),
        ("visited", 1) => Term::Visits(Box::new(arguments.remove(0))),
        ("hasVisited", ..=8) => {
            let visits = arguments.into_iter().map(Term::has_visited);
            visits
                .reduce(|all, next| Term::binary(Operator::And, all, next))
                .unwrap_or(Term::Unread)
        }
        ("dm" | "datamap", _) => {
            let entry = |pair: &[Term]| Some((pair[0].as_text()?.to_owned(), pair.get(1)?.clone()));
            arguments.chunks(2).map(entry).collect::<Option<_>>().map_or(Term::Unread, Term::Map)
        }
        _ => Term::Unread,
    }
}
