//! Rules about the file as a whole: its name, its size and its expected verdict.

use std::path::Path;

use crate::diagnostic::Findings;
use crate::lint::rule::About;
use crate::lint::{Diagnostic, Expect, Level, MAX_MAP_BYTES, Rule};
use crate::text::{Document, quoted};

pub(in crate::lint) const NAME: About = About {
    name: "ber/file-name",
    level: Level::Error,
    summary: "The name does not end in lowercase `.ber`, or is only `.ber`.",
    reason: "A so_long program must refuse any other name, so it would never load this map.",
    example: "level.txt\nlevel.BER\nlevel.ber.bak\n.ber\n",
    fix: None,
};

pub(in crate::lint) const TOO_LARGE: About = About {
    name: "ber/too-large",
    level: Level::Error,
    summary: "The file is over 256 MiB.",
    reason: "No game can show such a map, and a wrong file should not use up the memory of a CI \
             job. The file is refused without reading it all.",
    example: "a disk image named map.ber\n",
    fix: None,
};

pub(in crate::lint) const EMPTY: About = About {
    name: "ber/empty",
    level: Level::Error,
    summary: "The file has no tiles.",
    reason: "An empty file, or one that holds only blank lines or prose, is not a map.",
    example: "draw the first level here\n",
    fix: None,
};

pub(in crate::lint) const UNEXPECTED_VERDICT: About = About {
    name: "ber/unexpected-verdict",
    level: Level::Error,
    summary: "The file does not fail as its `expect` says.",
    reason: "A map that is broken on purpose tests a program's error handling. Once it is valid, \
             or broken in another way, it no longer tests what its name says.",
    example: "so_long lint --expect ber/missing-exit maps/first_step.ber\n",
    fix: None,
};

pub(crate) fn is_map_name(path: &Path) -> bool {
    matches!(
        path.file_name().unwrap_or_default().as_encoded_bytes(),
        [_, .., b'.', b'b', b'e', b'r']
    )
}

pub(in crate::lint) fn check_name(path: &Path, findings: &mut Findings) {
    if is_map_name(path) {
        return;
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (problem, help) = if name == ".ber" {
        ("is only an extension", "put a name before `.ber`")
    } else if name.to_lowercase().ends_with(".ber") {
        ("has capitals in its extension", "rename the file to end in lowercase `.ber`")
    } else {
        ("does not end in `.ber`", "rename the file")
    };
    let message = format!("the name {} {problem}", quoted(&name));
    findings.add(Rule::FileName, |rule| Diagnostic::new(rule, message).with_help(help));
}

pub(in crate::lint) fn too_large(rule: Rule) -> Diagnostic {
    Diagnostic::new(rule, format!("the file is larger than {} MiB", MAX_MAP_BYTES >> 20))
        .with_help("check that this is the right file")
}

pub(super) fn empty(rule: Rule, document: &Document) -> Diagnostic {
    let message = match document.text() {
        [] => "the file is empty",
        text if text.trim_ascii().is_empty() => "the file holds only blank lines",
        _ => "the file holds text, but no row of tiles",
    };
    Diagnostic::new(rule, message).with_help("draw a map in it, or start from `so_long generate`")
}

pub(in crate::lint) fn unexpected_verdict(expect: Expect, is_valid: bool) -> Diagnostic {
    let found = if is_valid { "it is valid" } else { "it has only other faults" };
    let message = match expect {
        Expect::Rule(rule) => format!("the file is expected to break `{rule}`, but {found}"),
        _ => format!("the file is expected to be invalid, but {found}"),
    };
    Diagnostic::new(Rule::UnexpectedVerdict, message)
        .with_help("put the fault back, or change its `expect`")
}
