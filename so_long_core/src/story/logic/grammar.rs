//! The syntax of an expression. Names and types are not judged here.

use std::ops::Range;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_while1};
use nom::character::complete::{char, digit1, multispace0};
use nom::combinator::{value, verify};
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded};

use super::expression::Operator;
use super::variables::{LARGEST, Value, is_in_name};
use crate::text::quoted;

/// These words cannot name a variable.
pub(crate) const KEYWORDS: [&str; 7] = ["true", "false", "maybe", "visited", "not", "and", "or"];

const MAX_DEPTH: usize = 64;

const COMPARISONS: [Operator; 6] = [
    Operator::Equal,
    Operator::NotEqual,
    Operator::LessOrEqual,
    Operator::GreaterOrEqual,
    Operator::Less,
    Operator::Greater,
];

pub(crate) enum Token<'a> {
    Value(Value),
    Maybe,
    Name(&'a str),
    Visited(u64),
    Negate,
    Not,
    Binary(Operator),
}

/// What is wrong with an expression, and at which of its bytes.
pub(crate) struct Mistake {
    pub(crate) at: Range<usize>,
    pub(crate) message: String,
    pub(crate) help: String,
}

impl Mistake {
    pub(crate) fn new(
        at: Range<usize>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self { at, message: message.into(), help: help.into() }
    }
}

/// Returns the tokens in postfix order, each with its bytes.
pub(crate) fn parse(text: &str) -> Result<Vec<(Token<'_>, Range<usize>)>, Mistake> {
    let mut grammar = Grammar { text, rest: text, depth: 0, tokens: Vec::new() };
    grammar.alternatives()?;
    if !grammar.rest.trim_start().is_empty() {
        return Err(grammar.unexpected("an operator"));
    }
    Ok(grammar.tokens)
}

struct Grammar<'a> {
    text: &'a str,
    rest: &'a str,
    depth: usize,
    tokens: Vec<(Token<'a>, Range<usize>)>,
}

type Rule<'a> = fn(&mut Grammar<'a>) -> Result<(), Mistake>;

impl<'a> Grammar<'a> {
    fn alternatives(&mut self) -> Result<(), Mistake> {
        self.chain(&[Operator::Or], |grammar| grammar.chain(&[Operator::And], Self::negation))
    }

    fn negation(&mut self) -> Result<(), Mistake> {
        self.prefixed("not", || Token::Not, Self::comparison)
    }

    fn comparison(&mut self) -> Result<(), Mistake> {
        self.sum()?;
        if let Some((operator, at)) = self.operator(&COMPARISONS) {
            self.sum()?;
            self.tokens.push((Token::Binary(operator), at));
            if let Some((_, at)) = self.operator(&COMPARISONS) {
                let help = "join two of them with `and`, as in `1 < a and a < 5`";
                return Err(Mistake::new(at, "comparisons do not chain", help));
            }
        }
        Ok(())
    }

    fn sum(&mut self) -> Result<(), Mistake> {
        self.chain(&[Operator::Add, Operator::Subtract], Self::product)
    }

    fn product(&mut self) -> Result<(), Mistake> {
        self.chain(&[Operator::Multiply], |grammar| {
            grammar.prefixed("-", || Token::Negate, Self::value)
        })
    }

    fn value(&mut self) -> Result<(), Mistake> {
        if let Some(open) = self.symbol("(") {
            self.depth += 1;
            if self.depth > MAX_DEPTH {
                let message = format!("this is nested deeper than {MAX_DEPTH}");
                return Err(Mistake::new(open, message, "use fewer parentheses"));
            }
            self.alternatives()?;
            self.depth -= 1;
            return self.symbol(")").map(drop).ok_or_else(|| self.unexpected("`)`"));
        }
        let token = if let Some((text, at)) = self.take(string) {
            (Token::Value(Value::Text(text)), at)
        } else if let Some((digits, at)) = self.take(digit1) {
            let Some(number) = digits.parse().ok().filter(|&number| number <= LARGEST) else {
                let help = "a number is from -1000000000 to 1000000000";
                return Err(Mistake::new(at, "this number is too large", help));
            };
            (Token::Value(Value::Number(number)), at)
        } else {
            self.named_value()?
        };
        self.tokens.push(token);
        Ok(())
    }

    fn named_value(&mut self) -> Result<(Token<'a>, Range<usize>), Mistake> {
        let is_value = |name: &str| !["not", "and", "or"].contains(&name);
        let Some((name, at)) = self.take(verify(word, is_value)) else {
            return Err(self.unexpected("a value"));
        };
        let token = match name {
            "true" | "false" => Token::Value(Value::Truth(name == "true")),
            "maybe" => Token::Maybe,
            "visited" => {
                let number = delimited(multispace0, nom::character::complete::u64, multispace0);
                let Some((scene, rest)) = self.take(delimited(char('('), number, char(')'))) else {
                    let help = "write the tag of a scene, as in `visited(3)`";
                    return Err(Mistake::new(at, "`visited` needs a tag", help));
                };
                return Ok((Token::Visited(scene), at.start..rest.end));
            }
            _ => Token::Name(name),
        };
        Ok((token, at))
    }

    /// Parses `operand`s with one of the `operators` between each two.
    fn chain(&mut self, operators: &[Operator], operand: Rule<'a>) -> Result<(), Mistake> {
        operand(self)?;
        while let Some((operator, at)) = self.operator(operators) {
            operand(self)?;
            self.tokens.push((Token::Binary(operator), at));
        }
        Ok(())
    }

    /// Parses an `operand` after any number of `prefix`es.
    fn prefixed(
        &mut self,
        prefix: &str,
        token: fn() -> Token<'a>,
        operand: Rule<'a>,
    ) -> Result<(), Mistake> {
        let mut places = Vec::new();
        while let Some(at) = self.symbol(prefix) {
            places.push(at);
        }
        operand(self)?;
        self.tokens.extend(places.into_iter().rev().map(|at| (token(), at)));
        Ok(())
    }

    fn operator(&mut self, among: &[Operator]) -> Option<(Operator, Range<usize>)> {
        among.iter().find_map(|&operator| Some((operator, self.symbol(operator.symbol())?)))
    }

    fn symbol(&mut self, symbol: &str) -> Option<Range<usize>> {
        let taken = if symbol.starts_with(is_in_name) {
            self.take(verify(word, |found: &str| found == symbol))
        } else {
            self.take(tag(symbol))
        };
        taken.map(|(_, at)| at)
    }

    /// Runs a parser after any spaces, and moves on if it succeeds.
    fn take<T>(
        &mut self,
        mut parser: impl Parser<&'a str, Output = T, Error = ()>,
    ) -> Option<(T, Range<usize>)> {
        self.rest = self.rest.trim_start();
        let start = self.text.len() - self.rest.len();
        let (rest, output) = parser.parse(self.rest).ok()?;
        self.rest = rest;
        Some((output, start..self.text.len() - rest.len()))
    }

    fn unexpected(&self, wanted: &str) -> Mistake {
        let rest = self.rest.trim_start();
        let start = self.text.len() - rest.len();
        let Some(first) = rest.chars().next() else {
            let last = self.text.trim_end().char_indices().last();
            let at = last.map_or(0..0, |(at, last)| at..at + last.len_utf8());
            let message = format!("the expression ends where {wanted} should follow");
            return Mistake::new(at, message, "finish it, as in `coins >= 3 and not visited(2)`");
        };
        let found = word(rest).map_or(&rest[..first.len_utf8()], |(_, found)| found);
        let help = match first {
            '=' => "compare with `==`",
            '&' => "write `and`",
            '|' => "write `or`",
            '!' => "write `not`",
            '$' | '{' => "write the name of a variable by itself",
            '.' | '/' | '%' => "there are only whole numbers, and `+`, `-` and `*`",
            '\'' | '"' | '‘' | '’' => {
                "write a string as `'calm'`, and a quote inside it as `''`"
            }
            _ => "an expression looks like `coins >= 3 and mood == 'calm'`",
        };
        let message = format!("{} stands where {wanted} should", quoted(found));
        Mistake::new(start..start + found.len(), message, help)
    }
}

fn word(text: &str) -> nom::IResult<&str, &str, ()> {
    take_while1(is_in_name).parse(text)
}

fn string(text: &str) -> nom::IResult<&str, String, ()> {
    let piece = alt((is_not("'"), value("'", tag("''"))));
    let inside = fold_many0(piece, String::new, |text, piece| text + piece);
    preceded(char('\''), (inside, char('\''))).map(|(inside, _)| inside).parse(text)
}
