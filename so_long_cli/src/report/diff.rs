//! The difference between two texts of a file.

use std::path::Path;
use std::time::Duration;

use anstyle::Style;
use similar::{ChangeTag, TextDiff};
use so_long_core::Document;
use so_long_core::text::printable;

use crate::output::{GREEN, RED, decoded, shown};

/// Returns a unified diff that `patch -p0 --binary` turns into the very bytes of `new`.
pub(crate) fn exact(path: &Path, old: &Document, new: &Document) -> Vec<u8> {
    let name = header_name(path);
    let mut diff = [b"--- ", &name[..], b"\n+++ ", &name[..], b"\n"].concat();
    each_line(&old.to_bytes(), &new.to_bytes(), |_, line| diff.extend(line));
    diff
}

/// Returns a diff for a terminal: coloured, decoded, and with control characters escaped.
pub(crate) fn readable(path: &Path, old: &Document, new: &Document) -> String {
    let name = shown(path);
    let mut text = format!("--- {name}\n+++ {name}\n");
    let is_plain =
        |document: &Document| document.to_bytes() == document.text() && !document.is_binary();
    if !is_plain(old) && is_plain(new) {
        text.push_str("The file is saved as UTF-8 without a byte-order mark.\n");
    }
    each_line(old.text(), new.text(), |style, line| {
        let line = decoded(line.strip_suffix(b"\n").unwrap_or(line));
        let content = line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
        text.push_str(&format!("{style}{content}{style:#}\n"));
    });
    text
}

/// Visits each line of the hunks, with its LF. To `patch`, nothing but LF ends a line.
fn each_line(old: &[u8], new: &[u8], mut visit: impl FnMut(Style, &[u8])) {
    let [old, new] =
        [old, new].map(|bytes| Vec::from_iter(bytes.split_inclusive(|&byte| byte == b'\n')));
    // Past the time limit the diff is still right, only longer.
    let diff = TextDiff::configure().timeout(Duration::from_secs(2)).diff_slices(&old, &new);
    for hunk in diff.unified_diff().iter_hunks() {
        visit(Style::new(), format!("{}\n", hunk.header()).as_bytes());
        for change in hunk.iter_changes() {
            let (sign, style) = match change.tag() {
                ChangeTag::Delete => (b"-", RED),
                ChangeTag::Insert => (b"+", GREEN),
                ChangeTag::Equal => (b" ", Style::new()),
            };
            let ended = change.value().strip_suffix(b"\n");
            visit(style, &[sign, ended.unwrap_or(change.value()), b"\n"].concat());
            if ended.is_none() {
                visit(Style::new(), b"\\ No newline at end of file\n");
            }
        }
    }
}

/// Returns a name as git writes it: with a tab after it if it holds a space, and as a C string if
/// `patch` could not read it otherwise.
fn header_name(path: &Path) -> Vec<u8> {
    let name = path.as_os_str().as_encoded_bytes();
    let is_odd =
        |byte: &u8| byte.is_ascii_control() || *byte == b'"' || (*byte == b'\\' && !cfg!(windows));
    if name.iter().any(is_odd) || name.trim_ascii() != name {
        let escape = |byte: &u8| {
            if is_odd(byte) { format!("\\{byte:03o}").into_bytes() } else { vec![*byte] }
        };
        return [vec![b'"'], name.iter().flat_map(escape).collect(), vec![b'"']].concat();
    }
    [name, if name.contains(&b' ') { b"\t" } else { b"" }].concat()
}
