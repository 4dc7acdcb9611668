//! The path patterns of a config, matched in a time that does not grow with their number.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use globset::{Candidate, Glob, GlobBuilder, GlobSet};

const SPECIAL: [char; 4] = ['*', '?', '[', '{'];

/// Patterns, filed by the plain text that they start with. One `GlobSet` of them all would try each
/// pattern that ends in `.ber` on each map.
pub(crate) struct Patterns {
    by_prefix: HashMap<Vec<u8>, Group<Option<GlobSet>>>,
    prefix_lengths: BTreeSet<usize>,
}

/// The patterns with one prefix, and the number that each was added with.
#[derive(Default)]
struct Group<Globs> {
    /// The patterns that are nothing but the prefix.
    plain: Vec<usize>,
    numbers: Vec<usize>,
    globs: Globs,
}

#[derive(Default)]
pub(crate) struct PatternsBuilder(HashMap<Vec<u8>, Group<Vec<Glob>>>);

impl PatternsBuilder {
    pub(crate) fn add(&mut self, pattern: &str, number: usize) -> Result<(), globset::Error> {
        let pattern = &normalised(pattern);
        let glob =
            GlobBuilder::new(pattern).literal_separator(true).backslash_escape(false).build()?;
        let prefix = pattern.split(SPECIAL).next().unwrap_or_default();
        let group = self.0.entry(prefix.into()).or_default();
        if prefix == pattern {
            group.plain.push(number);
        } else {
            group.numbers.push(number);
            group.globs.push(glob);
        }
        Ok(())
    }

    pub(crate) fn build(self) -> Result<Patterns, globset::Error> {
        let prefix_lengths = self.0.keys().map(Vec::len).collect();
        let compile = |(prefix, Group { plain, numbers, globs }): (_, Group<Vec<Glob>>)| {
            let globs = (!globs.is_empty()).then(|| GlobSet::new(globs)).transpose()?;
            Ok((prefix, Group { plain, numbers, globs }))
        };
        Ok(Patterns {
            by_prefix: self.0.into_iter().map(compile).collect::<Result<_, _>>()?,
            prefix_lengths,
        })
    }
}

impl Patterns {
    pub(crate) fn is_empty(&self) -> bool {
        self.by_prefix.is_empty()
    }

    /// Returns the numbers of the patterns that match a relative path, or a folder that holds it.
    pub(crate) fn matches(&self, path: &Path) -> BTreeSet<usize> {
        let mut found = BTreeSet::new();
        if self.is_empty() {
            return found;
        }
        for part in path.ancestors() {
            let as_slash =
                |&byte: &u8| if std::path::is_separator(byte.into()) { b'/' } else { byte };
            let bytes: Vec<u8> = part.as_os_str().as_encoded_bytes().iter().map(as_slash).collect();
            for &length in self.prefix_lengths.range(..=bytes.len()) {
                let Some(group) = self.by_prefix.get(&bytes[..length]) else { continue };
                if length == bytes.len() {
                    found.extend(&group.plain);
                }
                let matched = group
                    .globs
                    .iter()
                    .flat_map(|globs| globs.matches_candidate(&Candidate::new(part)));
                found.extend(matched.map(|index| group.numbers[index]));
            }
        }
        found
    }
}

/// Returns a pattern in the form that is matched. A backslash parts folders, as on Windows, except
/// in `[\]` and in a pair `\{`…`\}`, where it can only be meant to make a character plain.
pub(crate) fn normalised(pattern: &str) -> String {
    let mut pattern = pattern.to_owned();
    if pattern.contains("\\}") {
        pattern = pattern.replace("\\{", "[{]").replace("\\}", "[}]");
    }
    let parts: Vec<_> = pattern.split("[\\]").map(|part| part.replace('\\', "/")).collect();
    parts.join("[\\]").trim_start_matches("./").trim_matches('/').to_owned()
}

/// Returns the pattern that matches this path. A config cannot hold a byte that is not UTF-8, so
/// such a byte becomes `?`, and the pattern may then match other paths too.
pub(crate) fn literal_pattern(path: &Path) -> String {
    let mut parts = Vec::new();
    for name in path {
        let mut part = String::new();
        for chunk in name.as_encoded_bytes().utf8_chunks() {
            part += &globset::escape(chunk.valid()).replace('\\', "[\\]");
            part += &"?".repeat(chunk.invalid().len());
        }
        parts.push(part);
    }
    parts.join("/")
}

/// Returns the pattern that matches this path's name in any folder.
pub(crate) fn name_pattern(path: &Path) -> String {
    format!("**/{}", literal_pattern(Path::new(path.file_name().unwrap_or_default())))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn matches(pattern: &str, path: &str) -> bool {
        let mut builder = PatternsBuilder::default();
        builder.add(pattern, 0).unwrap();
        !builder.build().unwrap().matches(Path::new(path)).is_empty()
    }

    #[test]
    fn a_brace_can_be_written_in_two_ways() {
        for pattern in ["maps/[{]x[}]", r"maps/\{x\}"] {
            assert!(matches(pattern, "maps/{x}/a.ber"), "{pattern}");
            assert!(!matches(pattern, "maps/x/a.ber"), "{pattern}");
        }
        assert!(matches(r"maps\{a,b}\*.ber", "maps/b/c.ber"));
    }

    #[test]
    #[cfg(unix)]
    fn a_literal_pattern_matches_only_its_own_path() {
        let names = [r"a\b", "a?b", "a*b", "a/b", "a[b]", "ab", "a{b}", r"a\{b\}", r"a[\]b", "axb"];
        for name in names {
            let pattern = literal_pattern(Path::new(name));
            for other in names {
                assert_eq!(matches(&pattern, other), name == other, "{pattern} and {other}");
            }
        }
    }
}
