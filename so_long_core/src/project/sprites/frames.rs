//! The frames of an animation, which a config writes as `coin_{1..8}.xpm`.

use std::path::{Path, PathBuf};

/// An animation has no more frames than this. Later ones are left out.
const MOST_FRAMES: u32 = 32;

/// A file's name that holds a number.
struct Numbered<'a> {
    before: &'a str,
    /// The least number of digits, which is more than one if the names have leading zeros.
    width: usize,
    after: &'a str,
}

impl Numbered<'_> {
    fn name(&self, number: u32) -> String {
        format!("{}{number:02$}{}", self.before, self.after, self.width)
    }
}

/// Returns the files that a path stands for: each frame of a range, or else the path itself.
pub(super) fn expand(path: &Path) -> Vec<PathBuf> {
    let frames = || {
        let (before, rest) = path.file_name()?.to_str()?.split_once('{')?;
        let (range, after) = rest.split_once('}')?;
        let (first, last) = range.split_once("..")?;
        let numbered = Numbered { before, width: first.len(), after };
        let numbers = (first.parse().ok()?..=last.parse().ok()?).take(MOST_FRAMES as usize);
        Some(Vec::from_iter(numbers.map(|number| path.with_file_name(numbered.name(number)))))
    };
    frames().filter(|frames| !frames.is_empty()).unwrap_or_else(|| vec![path.to_owned()])
}

/// Returns the range of the files that are numbered in a row with `file`, if there are at least `least`.
pub(super) fn range_around(
    file: &Path,
    least: u32,
    exists: impl Fn(&Path) -> bool,
) -> Option<PathBuf> {
    let name = file.file_name()?.to_str()?;
    let end = file.file_stem()?.to_str()?.rfind(|c: char| c.is_ascii_digit())? + 1;
    let before = name[..end].trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &name[before.len()..end];
    let own: u32 = digits.parse::<u16>().ok()?.into();
    let mut longest = None;
    // `10` may follow `09` or `9`.
    for width in [digits.len(), 1] {
        let numbered = Numbered { before, width, after: &name[end..] };
        if numbered.name(own) != name {
            continue;
        }
        let is_there = |number: &u32| exists(&file.with_file_name(numbered.name(*number)));
        let first = (0..own).rev().take_while(is_there).last().unwrap_or(own);
        let last = (own..first + MOST_FRAMES).take_while(is_there).last().unwrap_or(own);
        let range = format!("{before}{{{first:0width$}..{last:0width$}}}{}", numbered.after);
        longest = longest.max(Some((last + 1 - first, range)));
    }
    let (frames, range) = longest?;
    (frames >= least && !before.contains('{')).then(|| file.with_file_name(range))
}
