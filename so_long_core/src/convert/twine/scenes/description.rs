//! Gathers a scene's words into lines.

use serde_json::{Value as Json, json};

/// Some words, and the `if` under which they are shown.
type Part = (Option<String>, String);

#[derive(Default)]
pub(super) struct Description {
    lines: Vec<Vec<Part>>,
    line: Vec<Part>,
    has_words: bool,
    has_markup: bool,
}

impl Description {
    pub(super) fn add_words(&mut self, condition: Option<String>, words: &str) {
        self.has_words |= words.contains(|c: char| !c.is_whitespace() && !"*->|•".contains(c));
        self.has_markup |= condition.is_some();
        self.add(condition, words);
    }

    pub(super) fn add_link_words(&mut self, condition: Option<String>, words: &str) {
        self.has_markup = true;
        self.add(condition, words);
    }

    pub(super) fn add_gap(&mut self) {
        self.has_markup = true;
    }

    /// Ends the line. One that holds nothing but links and other markup is left out.
    pub(super) fn add_break(&mut self, condition: Option<String>) {
        let mut line = std::mem::take(&mut self.line);
        let has_markup = std::mem::take(&mut self.has_markup);
        if !std::mem::take(&mut self.has_words) && has_markup {
            return;
        }
        while line.pop_if(|(_, words)| words.trim().is_empty()).is_some() {}
        let Some((_, last)) = line.last_mut() else {
            let follows_blank = self.lines.last().is_none_or(|last| {
                is_blank(last) && (last[0].0.is_none() || last[0].0 == condition)
            });
            if !follows_blank {
                self.lines.push(vec![(condition, String::new())]);
            }
            return;
        };
        last.truncate(last.trim_end().len());
        if has_markup {
            tidy_spaces(&mut line);
        }
        self.lines.push(line);
    }

    pub(super) fn finish(mut self) -> Json {
        self.add_break(None);
        while self.lines.pop_if(|line| is_blank(line)).is_some() {}
        let part = |(condition, text): Part| match condition {
            Some(condition) => json!({"if": condition, "text": text}),
            None => Json::String(text),
        };
        let mut lines = Vec::new();
        for line in self.lines {
            let mut parts = Vec::from_iter(line.into_iter().map(part));
            lines.push(if parts.len() == 1 { parts.remove(0) } else { Json::Array(parts) });
        }
        match lines.as_slice() {
            [] => "".into(),
            [Json::String(_)] => lines.remove(0),
            _ => Json::Array(lines),
        }
    }

    fn add(&mut self, condition: Option<String>, words: &str) {
        match self.line.last_mut() {
            Some((last, text)) if *last == condition => *text += words,
            _ => self.line.push((condition, words.into())),
        }
    }
}

fn is_blank(line: &[Part]) -> bool {
    line.iter().all(|(_, words)| words.is_empty())
}

/// Takes out the spaces that only stood between pieces of markup, as a browser would.
fn tidy_spaces(line: &mut Vec<Part>) {
    let mut tidy: Vec<Part> = Vec::new();
    for (condition, words) in line.drain(..) {
        let mut text = String::new();
        let mut follows_space = tidy.last().is_none_or(|(last, text)| {
            (last.is_none() || *last == condition) && text.ends_with(' ')
        });
        for character in words.chars() {
            let is_space = character == ' ' || character == '\t';
            if !is_space || !follows_space {
                text.push(if is_space { ' ' } else { character });
            }
            follows_space = is_space;
        }
        match tidy.last_mut() {
            // A space by itself would keep a line whose words are all hidden.
            Some((_, last)) if text == " " => {
                if !last.ends_with(' ') {
                    last.push(' ');
                }
            }
            _ if text.is_empty() => {}
            _ => tidy.push((condition, text)),
        }
    }
    *line = tidy;
}
