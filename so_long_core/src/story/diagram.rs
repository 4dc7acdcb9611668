//! The scene graph, for Graphviz and Mermaid.

use std::collections::BTreeSet;

use super::reading::parsed::ParsedStory;
use super::reading::written::{Condition, Tag};
use crate::lint::check_story;
use crate::lint::results::invalid_content::InvalidContent;
use crate::text::{Document, printable};

/// A label has at most this many characters, because Graphviz refuses very long strings, and nobody
/// could read them.
const MAX_LABEL_CHARS: usize = 200;
const MERMAID_LINKS: usize = 500;
const MERMAID_CHARS: usize = 50_000;

/// The scenes of a story, valid or not, and what leads where. Endings and faults are marked.
#[derive(Clone, Debug)]
pub struct Diagram {
    pub(crate) nodes: Vec<Node>,
    pub(crate) edges: Vec<Edge>,
    /// The id of the scene with tag 0.
    #[cfg_attr(not(feature = "convert"), allow(dead_code, reason = "only the SVG needs it"))]
    pub(crate) start: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) id: String,
    title: String,
    pub(crate) is_ending: bool,
    pub(crate) fault: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub(crate) from: String,
    pub(crate) to: String,
    pub(crate) label: String,
    pub(crate) is_wrong_answer: bool,
}

impl Diagram {
    /// Reads as much of a story as can be read.
    ///
    /// # Errors
    /// If it is not a JSON array.
    pub fn new(document: &Document) -> Result<Self, InvalidContent> {
        let story = ParsedStory::new(Some(document));
        let (found, faults) = check_story(&story, document.text());
        let scenes = story.written.ok_or_else(|| InvalidContent::new(found))?;
        let links = story.links;
        let mut nodes = Vec::new();
        let mut edges = Vec::new();
        let mut missing = BTreeSet::new();
        for (index, (scene, fault)) in scenes.iter().zip(faults).enumerate() {
            let id = format!("scene{index}");
            let tag = scene.tag.as_ref().map_or("?".into(), |tag| tag.value.to_string());
            let mut link = |tag: &Tag, label: String, is_wrong_answer| {
                let Some(tag) = tag else { return };
                let to = links
                    .scene(tag.value)
                    .map(|scene| format!("scene{scene}"))
                    .unwrap_or_else(|| {
                        missing.insert(tag.value);
                        format!("missing{}", tag.value)
                    });
                edges.push(Edge { from: id.clone(), to, label, is_wrong_answer });
            };
            for action in scene.actions.iter().flatten() {
                let prompt = label(action.prompt.as_deref()) + &condition_label(&action.condition);
                link(
                    &action.result,
                    if action.password.is_some() { format!("{prompt} (password)") } else { prompt },
                    false,
                );
                if let Some((_, fail)) = &action.password {
                    link(fail, "wrong password".into(), true);
                }
            }
            for jump in &scene.jumps {
                link(&jump.result, format!("by itself{}", condition_label(&jump.condition)), false);
            }
            let title = format!("{tag}: {}", label(scene.title.as_deref()));
            nodes.push(Node {
                id,
                title,
                is_ending: scene.is_ending == Some(true),
                fault: fault.map(|rule| rule.name()),
            });
        }
        nodes.extend(missing.iter().map(|tag| Node {
            id: format!("missing{tag}"),
            title: tag.to_string(),
            is_ending: false,
            fault: Some("no such scene"),
        }));
        Ok(Self { nodes, edges, start: links.scene(0).map(|scene| format!("scene{scene}")) })
    }

    /// The contents of a Graphviz `.dot` file.
    pub fn to_dot(&self) -> String {
        let escape =
            |text: &str| text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        let mut text = String::from(
            "digraph story {\n  node [shape=box, style=\"rounded,filled\", fillcolor=\"#f4f4f8\"];\n",
        );
        for node in &self.nodes {
            let look = match (node.fault, node.is_ending) {
                (Some(_), _) => ", color=\"#c62828\", penwidth=2, fillcolor=\"#ffd9d9\"",
                (None, true) => ", peripheries=2, fillcolor=\"#d7f5d7\"",
                (None, false) => "",
            };
            text += &format!(
                "  {} [label=\"{}\"{look}];\n",
                node.id,
                node.lines().map(escape).collect::<Vec<_>>().join("\\n")
            );
        }
        for Edge { from, to, label, is_wrong_answer } in &self.edges {
            text += &format!(
                "  {from} -> {to} [label=\"{}\"{}];\n",
                escape(label),
                if *is_wrong_answer { ", style=dashed" } else { "" }
            );
        }
        text + "}\n"
    }

    /// Why Mermaid will not draw this graph with its default settings, if it will not.
    pub fn mermaid_warning(&self) -> Option<String> {
        let (size, limit, unit, setting) = match self.edges.len() {
            links if links > MERMAID_LINKS => (links, MERMAID_LINKS, "links", "maxEdges"),
            _ => (self.to_mermaid().chars().count(), MERMAID_CHARS, "characters", "maxTextSize"),
        };
        (size > limit).then(|| {
            format!("the graph has {size} {unit}, and Mermaid draws at most {limit} unless its `{setting}` is raised")
        })
    }

    /// The contents of a Mermaid `.mmd` file.
    pub fn to_mermaid(&self) -> String {
        // Mermaid reads HTML, Markdown and its own directives even between quotes.
        let escape = |text: &str| -> String {
            let is_plain = |c: char| !c.is_ascii_punctuation() || ",!?'()/-".contains(c);
            text.chars()
                .map(|c| if is_plain(c) { c.to_string() } else { format!("#{};", c as u32) })
                .collect::<String>()
                // Mermaid even takes a line with `direction TB` anywhere in it for a statement.
                .replace("direction", "#100;irection")
        };
        let mut text = String::from(
            "flowchart TD\n  classDef ending fill:#d7f5d7,color:#000\n  classDef fault fill:#ffd9d9,stroke:#c62828,color:#000\n",
        );
        for node in &self.nodes {
            let label = node.lines().map(escape).collect::<Vec<_>>().join("<br>");
            text += &match (node.fault, node.is_ending) {
                (Some(_), _) => format!("  {}[\"{label}\"]:::fault\n", node.id),
                (None, true) => format!("  {}([\"{label}\"]):::ending\n", node.id),
                (None, false) => format!("  {}[\"{label}\"]\n", node.id),
            };
        }
        for Edge { from, to, label, is_wrong_answer } in &self.edges {
            text += &format!(
                "  {from} {}|\"{}\"| {to}\n",
                if *is_wrong_answer { "-.->" } else { "-->" },
                escape(label)
            );
        }
        text
    }
}

impl Node {
    pub(crate) fn lines(&self) -> impl Iterator<Item = &str> {
        [Some(self.title.as_str()), self.is_ending.then_some("THE END"), self.fault]
            .into_iter()
            .flatten()
    }
}

fn label(text: Option<&str>) -> String {
    printable(&text.unwrap_or("?").chars().take(MAX_LABEL_CHARS).collect::<String>()).into_owned()
}

fn condition_label(condition: &Condition) -> String {
    match condition {
        Some(condition) => format!(" [if {}]", label(Some(&condition.value))),
        None => String::new(),
    }
}
