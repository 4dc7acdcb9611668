//! Reads valgrind's report, and keeps what the student must mend.

use std::cmp::Reverse;
use std::path::Path;

use roxmltree::Node;

use crate::tester::process::binary::Binary;
use crate::tester::process::graphics::{self, Frame};

/// How serious a memory fault is. The worst comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Seriousness {
    Misuse,
    Lost,
    Reachable,
}

pub(super) struct Finding {
    pub(super) seriousness: Seriousness,
    bytes: u64,
    pub(super) what: String,
    pub(super) calls: String,
    /// The innermost call in the student's own code.
    pub(super) place: Frame,
}

/// Returns the student's own memory faults with the worst first, or why the report cannot be
/// judged.
pub(super) fn own_findings(
    xml: &str,
    binary: &Binary,
    had_window: bool,
) -> Result<Vec<Finding>, &'static str> {
    let report =
        roxmltree::Document::parse(xml).map_err(|_| "the program did not end under valgrind")?;
    let errors = report.root_element().children().filter(|node| node.has_tag_name("error"));
    let mut findings: Vec<Finding> =
        errors.filter_map(|error| own_finding(error, binary)).collect();
    // The report names a library only if that library left something behind.
    let used_graphics =
        had_window || ["/libX11", "/libxcb", "/libglfw"].iter().any(|name| xml.contains(name));
    if binary.is_stripped && used_graphics && !findings.is_empty() {
        return Err(
            "the program is stripped, so its blocks cannot be told from the graphics library's",
        );
    }
    findings.sort_by_key(|finding| (finding.seriousness, Reverse(finding.bytes)));
    let mut seen = std::collections::BTreeSet::new();
    findings.retain(|finding| seen.insert((finding.what.clone(), finding.calls.clone())));
    Ok(findings)
}

fn own_finding(error: Node, binary: &Binary) -> Option<Finding> {
    let seriousness = match field(error, "kind")? {
        "Leak_StillReachable" => Seriousness::Reachable,
        kind if kind.starts_with("Leak") => Seriousness::Lost,
        _ => Seriousness::Misuse,
    };
    let is_in = |frame: &Node, names: &[&str]| {
        field(*frame, "obj").is_some_and(|object| names.iter().any(|name| object.contains(name)))
    };
    let nodes = error
        .children()
        .find(|node| node.has_tag_name("stack"))?
        .children()
        .filter(Node::is_element);
    let nodes: Vec<Node> =
        nodes.skip_while(|frame| is_in(frame, &["/vgpreload_", "/libc.so", "/libc-"])).collect();
    let stack: Vec<Frame> = nodes.iter().map(|&node| frame(node)).collect();
    let is_in_program =
        field(*nodes.first()?, "obj").is_some_and(|object| binary.path == Path::new(object));
    let entry = binary.graphics.entry(&stack);
    // The connection that `mlx_init` has opened is one block that holds many more.
    let is_open_display = seriousness != Seriousness::Misuse
        && entry == Some(1)
        && [&stack[0].function, &stack[1].function] == ["XOpenDisplay", "mlx_init"];
    let is_blamed = match entry.map(|entry| stack[entry].function.as_str()) {
        _ if is_open_display => true,
        None => is_in_program && binary.graphics.is_own(&stack),
        Some(called) => {
            // Memory that X11 or the graphics driver keeps during a call is not the student's.
            let is_in_mlx = is_in_program || is_in(&nodes[0], &["/libmlx"]);
            if seriousness == Seriousness::Misuse {
                let is_stale = field(error, "auxwhat").is_some_and(|what| {
                    what.ends_with(" free'd") && what.contains("inside a block")
                });
                is_stale && (is_in_mlx || called.starts_with("mlx_destroy_"))
            } else {
                is_in_mlx && (graphics::lends(called) || called == "mlx_init" && entry == Some(0))
            }
        }
    };
    let calls = &stack[entry.unwrap_or(0)..];
    let what = field(error, "what").or(field(error, "text"))?.split(" in loss record").next()?;
    is_blamed.then_some(Finding {
        seriousness,
        bytes: field(error, "leakedbytes").and_then(|bytes| bytes.parse().ok()).unwrap_or(0),
        what: if is_open_display {
            "the display is still open; `mlx_destroy_display` closes what was opened".to_owned()
        } else {
            what.to_owned()
        },
        calls: graphics::calls(calls),
        place: calls.get(usize::from(entry.is_some())).cloned().unwrap_or_default(),
    })
}

fn field<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.descendants().find(|inner| inner.has_tag_name(name))?.text()
}

fn frame(node: Node) -> Frame {
    let line =
        field(node, "file").zip(field(node, "line")).map(|(file, line)| format!("{file}:{line}"));
    Frame { function: field(node, "fn").unwrap_or_default().to_owned(), line }
}
