//! Writes the commented text of a config.

use toml_writer::{ToTomlValue, TomlStringBuilder};

const WIDTH: usize = 100;

pub(super) struct ConfigText(pub(super) String);

impl ConfigText {
    /// Starts a paragraph.
    pub(super) fn comment(&mut self, lines: &str) -> &mut Self {
        self.0 += if self.0.is_empty() { "" } else { "\n" };
        self.0.extend(lines.lines().map(|line| format!("# {line}\n")));
        self
    }

    pub(super) fn key(&mut self, key: &str, value: &str) -> &mut Self {
        self.0 += &format!("{key} = {}\n", quoted(value));
        self
    }

    pub(super) fn override_for(&mut self, patterns: &[String]) -> &mut Self {
        let patterns: Vec<_> = patterns.iter().map(|pattern| quoted(pattern)).collect();
        let mut paths = format!("paths = [{}]", patterns.join(", "));
        if paths.len() > WIDTH {
            paths = format!("paths = [\n    {},\n]", patterns.join(",\n    "));
        }
        self.0 += &format!("[[override]]\n{paths}\n");
        self
    }
}

fn quoted(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}
