//! What `--diff` prints.

use std::path::Path;
use std::time::Duration;

use similar::TextDiff;
use so_long_core::Document;
use so_long_core::text::printable;

use crate::output::{GREEN, RED, decoded, shown};

/// A unified diff that `patch -p0` applies, unless the map is UTF-16 or holds control
/// characters: those are escaped.
pub(super) fn unified(path: &Path, old: &Document, new: &Document) -> String {
    let name = shown(path);
    let mut text = format!("--- {name}\n+++ {name}\n");
    let saved = [old, new].map(Document::to_bytes);
    let is_utf16 = saved[0].contains(&0);
    if is_utf16 && !saved[1].contains(&0) {
        text.push_str("The encoding changes from UTF-16 to UTF-8.\n");
    }
    let [old, new] =
        if is_utf16 { [old.text(), new.text()] } else { [&saved[0][..], &saved[1][..]] };
    // Past the time limit the diff is still right, only longer.
    let diff = TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(old, new);
    for hunk in diff.unified_diff().iter_hunks() {
        text.push_str(&format!("{}\n", hunk.header()));
        for change in hunk.iter_changes() {
            let line = decoded(change.value());
            let (content, end) = match line.strip_suffix('\n') {
                Some(line) => line.strip_suffix('\r').map_or((line, "\n"), |line| (line, "\r\n")),
                None => (line.as_str(), "\n\\ No newline at end of file\n"),
            };
            let style = match change.tag() {
                similar::ChangeTag::Delete => RED,
                similar::ChangeTag::Insert => GREEN,
                similar::ChangeTag::Equal => anstyle::Style::new(),
            };
            let content = content.split('\t').map(printable).collect::<Vec<_>>().join("\t");
            text.push_str(&format!("{style}{}{content}{style:#}{end}", change.tag()));
        }
    }
    text
}
