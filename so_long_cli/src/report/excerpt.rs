//! Draws the lines of a fault, with the faulty characters marked.
//!
//! annotate-snippets needs valid UTF-8 and prints all that lies between far labels, while
//! a map may hold any bytes in rows of millions of tiles.

use std::collections::{BTreeMap, BTreeSet};

use so_long_core::Document;
use so_long_core::lint::{Diagnostic, Label, Span};
use so_long_core::project::{Checked, Source};
use so_long_core::text::count;
use so_long_core::text::{Symbol, printable};
use unicode_width::UnicodeWidthChar;

use super::{place, style_of};
use crate::output::BLUE;

/// Lines are cut into chunks of this many columns, and a window shows two.
const CHUNK: usize = 48;
const MAX_MARKED_LINES: usize = 8;

/// The part of a line that is shown: the line's number from 1, and the first of its two chunks.
type Window = (usize, usize);
/// The characters of the wanted chunks, by line and chunk.
type Chunks = BTreeMap<(usize, usize), Vec<Symbol>>;

/// Returns the excerpt of each diagnostic of the report.
pub(super) fn of_each(checked: &Checked) -> Vec<String> {
    let diagnostics = checked.report().diagnostics();
    let mut excerpts = vec![Vec::new(); diagnostics.len()];
    for source in checked.sources() {
        let plans: Vec<Plan> =
            diagnostics.iter().map(|found| Plan::new(found, checked, source)).collect();
        let chunks =
            cut(source.document(), plans.iter().flat_map(|plan| plan.windows.iter().copied()));
        for (plan, parts) in plans.iter().zip(&mut excerpts) {
            let Some(&(first, span)) = plan.labels.first() else { continue };
            if std::ptr::eq(first, &plan.diagnostic.labels()[0]) {
                parts.insert(0, plan.draw(&chunks));
            } else {
                parts.push(format!(
                    "  {BLUE}:::{BLUE:#} {}\n{}",
                    place(source.path(), Some(span)),
                    plan.draw(&chunks)
                ));
            }
        }
    }
    excerpts.iter().map(|parts| parts.concat()).collect()
}

/// What to show of one diagnostic in one file.
struct Plan<'a> {
    diagnostic: &'a Diagnostic,
    labels: Vec<(&'a Label, &'a Span)>,
    windows: BTreeSet<Window>,
}

impl<'a> Plan<'a> {
    fn new(diagnostic: &'a Diagnostic, checked: &Checked, source: &Source) -> Self {
        let is_here =
            |label: &&Label| checked.source(label).is_some_and(|of| std::ptr::eq(of, source));
        let labels: Vec<_> = diagnostic
            .labels()
            .iter()
            .filter(is_here)
            .filter_map(|label| Some((label, label.span()?)))
            .collect();
        let mut marked = BTreeSet::new();
        for (_, span) in &labels {
            let line = span.start().line();
            let x = span.start().column() - 1;
            if marked.len() < MAX_MARKED_LINES
                && !marked.iter().any(|&window| starts_in(span, window))
            {
                marked.insert((line, if x < 2 * CHUNK { 0 } else { (x - CHUNK / 2) / CHUNK }));
            }
        }
        let mut windows = marked.clone();
        for &(line, chunk) in &marked {
            for context in [line - 1, line + 1] {
                if windows.range((context, 0)..(context + 1, 0)).next().is_none() {
                    windows.insert((context, chunk));
                }
            }
        }
        Self { diagnostic, labels, windows }
    }

    fn draw(&self, chunks: &Chunks) -> String {
        let windows = || self.windows.iter().copied().filter(|window| chunks.contains_key(window));
        let digits = windows().next_back().map_or(0, |(line, _)| line.to_string().len()).max(2);
        let gutter = |number: &str| format!("{BLUE}{number:>digits$} |{BLUE:#}");
        let mut text = format!("{}\n", gutter(""));
        let mut previous = None;
        for window @ (line, _) in windows() {
            if previous.replace(line).is_some_and(|previous| previous + 1 < line) {
                text += &format!("{BLUE}...{BLUE:#}\n");
            }
            let (row, marks) = self.draw_window(window, chunks);
            text += &format!("{}{row}\n", gutter(&line.to_string()));
            text.extend(marks.map(|marks| format!("{}{marks}\n", gutter(""))));
        }
        let hidden = self
            .labels
            .iter()
            .filter(|(_, span)| !windows().any(|window| starts_in(span, window)))
            .count();
        if hidden > 0 {
            text += &format!("{BLUE}...{BLUE:#} and {}\n", count(hidden, "more place"));
        }
        text + &gutter("") + "\n"
    }

    /// Returns the row, and the line of marks under it if it has any.
    fn draw_window(&self, (line, chunk): Window, chunks: &Chunks) -> (String, Option<String>) {
        let style = style_of(self.diagnostic.severity());
        let labels: Vec<_> =
            self.labels.iter().filter(|(_, span)| span.start().line() == line).collect();
        let is_marked = |x: usize| {
            labels.iter().any(|(_, span)| {
                let start = span.start().column() - 1;
                let end =
                    if span.end().line() == line { span.end().column() - 1 } else { usize::MAX };
                (start..end.max(start + 1)).contains(&x)
            })
        };
        let symbols = (chunk..chunk + 2).filter_map(|chunk| chunks.get(&(line, chunk))).flatten();
        let (mut row, mut marks) = if chunk > 0 {
            (" …".to_owned(), "  ".to_owned())
        } else {
            (" ".to_owned(), " ".to_owned())
        };
        let mut x = chunk * CHUNK;
        let mut is_in_words = false;
        for &symbol in symbols {
            // The spaces between marked words are no fault, and stay as they are.
            is_in_words = is_marked(x)
                && (is_in_words || !matches!(symbol, Symbol::Char(c) if c.is_whitespace()));
            let (c, width) =
                visible(symbol, is_marked(x) && !(is_in_words && symbol == Symbol::Char(' ')));
            row += &if is_marked(x) { format!("{style}{c}{style:#}") } else { c.to_string() };
            marks.extend(std::iter::repeat_n(if is_marked(x) { '^' } else { ' ' }, width));
            x += 1;
        }
        if chunks.get(&(line, chunk + 2)).is_some_and(|more| !more.is_empty()) {
            row.push('…');
        } else if labels.iter().any(|(_, span)| span.start().column() - 1 == x) {
            marks.push('^');
        }
        let notes = labels
            .iter()
            .filter(|(label, span)| !label.message().is_empty() && starts_in(span, (line, chunk)));
        let note =
            notes.map(|(label, _)| format!(" {}", label.message())).next().unwrap_or_default();
        (
            row.trim_end().to_owned(),
            marks.contains('^').then(|| format!("{style}{}{note}{style:#}", marks.trim_end())),
        )
    }
}

fn starts_in(span: &Span, (line, chunk): Window) -> bool {
    span.start().line() == line
        && (chunk * CHUNK..(chunk + 2) * CHUNK).contains(&(span.start().column() - 1))
}

/// Cuts out the chunks that the windows show, in one pass over the text. The chunk after each
/// window is cut too, to tell whether the line goes on.
fn cut(document: &Document, windows: impl Iterator<Item = Window>) -> Chunks {
    let wanted: BTreeSet<_> = windows
        .flat_map(|(line, chunk)| (chunk..chunk + 3).map(move |chunk| (line, chunk)))
        .collect();
    let mut chunks = Chunks::new();
    for (number, line) in (1..=wanted.last().map_or(0, |last| last.0)).zip(document.lines()) {
        let mut symbols = line.symbols();
        let mut passed = 0;
        for &(_, chunk) in wanted.range((number, 0)..(number + 1, 0)) {
            chunks.insert(
                (number, chunk),
                symbols.by_ref().skip(chunk * CHUNK - passed).take(CHUNK).collect(),
            );
            passed = (chunk + 1) * CHUNK;
        }
    }
    chunks
}

/// Returns a character that is safe for the terminal and can be seen, and its width in cells.
fn visible(symbol: Symbol, is_marked: bool) -> (char, usize) {
    match symbol {
        Symbol::Char('\t') if is_marked => ('→', 1),
        Symbol::Char(c) if c.is_whitespace() => (if is_marked { '·' } else { ' ' }, 1),
        Symbol::Char(c)
            if c.width() > Some(0) && printable(c.encode_utf8(&mut [0; 4])).starts_with(c) =>
        {
            (c, c.width().unwrap_or(1))
        }
        _ => (char::REPLACEMENT_CHARACTER, 1),
    }
}
