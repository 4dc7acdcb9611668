//! The path patterns of a config, matched in a time that does not grow with their number.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use globset::{Candidate, Glob, GlobBuilder, GlobSet};

const SPECIAL: [char; 4] = ['*', '?', '[', '{'];

/// Patterns by the plain text that they start with. One `GlobSet` of them all would try each
/// pattern that ends in `.ber` on each map.
pub(super) struct Patterns {
    by_prefix: HashMap<Vec<u8>, Group<Option<GlobSet>>>,
    prefix_lengths: BTreeSet<usize>,
}

/// The patterns with one prefix, and the number that each was added with.
#[derive(Default)]
struct Group<Globs> {
    /// Those that are nothing but the prefix.
    plain: Vec<usize>,
    numbers: Vec<usize>,
    globs: Globs,
}

#[derive(Default)]
pub(super) struct PatternsBuilder(HashMap<Vec<u8>, Group<Vec<Glob>>>);

impl PatternsBuilder {
    pub(super) fn add(&mut self, pattern: &str, number: usize) -> Result<(), globset::Error> {
        let pattern = pattern.replace('\\', "/");
        let pattern = pattern.trim_start_matches("./").trim_matches('/');
        let glob = GlobBuilder::new(pattern).literal_separator(true).build()?;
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

    pub(super) fn build(self) -> Result<Patterns, globset::Error> {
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
    /// The numbers of the patterns that match a relative path, or a folder that holds it.
    pub(super) fn matches(&self, path: &Path) -> BTreeSet<usize> {
        let mut found = BTreeSet::new();
        for part in path.ancestors().filter(|_| !self.by_prefix.is_empty()) {
            let as_slash =
                |&byte: &u8| if std::path::is_separator(byte.into()) { b'/' } else { byte };
            let bytes: Vec<u8> = part.as_os_str().as_encoded_bytes().iter().map(as_slash).collect();
            for &length in self.prefix_lengths.range(..=bytes.len()) {
                let Some(group) = self.by_prefix.get(&bytes[..length]) else { continue };
                found.extend(group.plain.iter().filter(|_| length == bytes.len()));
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
