//! A story as Twee, for Twine's default format, Harlowe.

use std::collections::HashSet;
use std::hash::Hasher;

use fnv::FnvHasher;

use super::logic::cast::SPECIAL_NAMES;
use super::write_logic::Harlowe;
use super::{STORY_DATA, STORY_TITLE};
use crate::story::{Scene, Story};
use crate::text::{count, printable};

/// The name of the passage that gives the variables their first values.
const FIRST_VALUES: &str = "First values";

/// The contents of a `.twee` file, and what the author should know of it.
///
/// Twee has no passwords, so an action with one becomes two links: for the right answer, and for a
/// wrong one.
pub fn to_twee(story: &Story) -> (String, Option<String>) {
    let names = passage_names(story);
    let mut passages = String::new();
    let mut passwords = 0;
    let harlowe = Harlowe::new(&story.plot, &names);
    if !story.plot.variables.declared.is_empty() {
        passages += &format!("\n:: {FIRST_VALUES} [startup]\n{}\n", harlowe.first_values());
    }
    for ((scene, node), name) in story.scenes().iter().zip(&story.plot.nodes).zip(&names) {
        passages += &format!("\n:: {name}\n{}", harlowe.entry(node));
        let description = harlowe.description(scene.description(), node);
        passages += &description;
        passages += if description.is_empty() || scene.is_ending() { "" } else { "\n" };
        if description.is_empty() && scene.is_ending() {
            // A passage with nothing in it is one that is still to be written.
            passages += "<!-- The end. -->\n";
        }
        for (action, choice) in scene.actions.iter().zip(&node.choices) {
            let mut links = match &action.password {
                None => harlowe.link(&action.prompt, &choice.steps, choice.scene),
                Some(password) => {
                    passwords += 1;
                    format!(
                        "{} <!-- password: {} -->\n{}",
                        harlowe.link(
                            &format!("{}, with the right password", action.prompt),
                            &choice.steps,
                            choice.scene
                        ),
                        as_text(&password.value),
                        harlowe.link(
                            &format!("{}, with a wrong password", action.prompt),
                            &[],
                            choice.fail.flatten()
                        )
                    )
                }
            };
            links.push('\n');
            passages += &harlowe.shown_if(&choice.condition, &links);
        }
        passages += if passages.ends_with('\n') { "" } else { "\n" };
    }
    let data = serde_json::json!({
        "ifid": ifid(story), "format": "Harlowe", "format-version": "3.3.9", "start": names[story.start],
    });
    let title =
        printable(story.title().trim_start_matches(|c: char| c == ':' || c.is_whitespace()));
    let note = format!(
        "Twee has no passwords, so {} became two links each, for the right answer and for a wrong one; the password is in a comment beside them",
        count(passwords, "locked action")
    );
    (
        format!(":: {STORY_TITLE}\n{title}\n\n:: {STORY_DATA}\n{data:#}\n{passages}"),
        (passwords > 0).then_some(note),
    )
}

/// Returns a passage name for each scene: its title, made unique, and without what would break a
/// header or a link. Harlowe reads a link's target as markup too, and takes no entity there.
fn passage_names(story: &Story) -> Vec<String> {
    let reserved = SPECIAL_NAMES.into_iter().map(|(name, ..)| name).chain([
        STORY_TITLE,
        STORY_DATA,
        FIRST_VALUES,
        "",
    ]);
    let mut taken: HashSet<String> = reserved.map(Into::into).collect();
    let name_of = |scene: &Scene| {
        let mut plain = String::new();
        for c in scene.title().chars() {
            let is_letter =
                c.is_alphanumeric() || !c.is_ascii() && !c.is_control() && !c.is_whitespace();
            let follows_letter =
                plain.ends_with(char::is_alphanumeric) && plain.trim_start() != "0";
            plain.push(if is_letter || follows_letter && ",.!?':-".contains(c) { c } else { ' ' });
        }
        let mut name = plain
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
            .trim_end_matches('-')
            .trim_end()
            .to_owned();
        while !taken.insert(name.clone()) {
            name = format!("{name} {}", scene.tag()).trim_start().to_owned();
        }
        name
    };
    story.scenes().iter().map(name_of).collect()
}

/// Returns a line with an HTML entity for each character that Twee or Harlowe would take for
/// markup.
pub(super) fn as_text(line: &str) -> String {
    let line = printable(&line.replace('\t', "    ")).into_owned();
    let first = line.len() - line.trim_start().len();
    let mut text = String::new();
    let has_colon = line.contains(':');
    for (at, c) in line.char_indices() {
        let rest = &line[at + c.len_utf8()..];
        let is_markup = match c {
            '\'' => rest.starts_with(c),
            '/' => rest.starts_with(['/', '%']),
            '(' => has_colon,
            '!' | '@' => at == first && c == '!' || rest.starts_with('@'),
            '#' | '-' | '=' | ':' | '0' => at == first || rest.starts_with("passage"),
            _ => "[]{}<>|\\$_*^~`&•".contains(c),
        };
        if is_markup { text += &format!("&#{};", u32::from(c)) } else { text.push(c) }
    }
    text
}

/// Returns the UUID by which Twine knows a story. It follows from the story's start, so that later
/// exports keep it.
fn ifid(story: &Story) -> String {
    if let Some(id) = story
        .id
        .as_ref()
        .filter(|id| id.len() == 36 && id.chars().all(|c| c == '-' || c.is_ascii_hexdigit()))
    {
        return id.to_uppercase();
    }
    let mut hasher = FnvHasher::default();
    let mut half = |text: &str| {
        hasher.write(text.as_bytes());
        hasher.write(&[0xFF]);
        format!("{:016X}", hasher.finish())
    };
    let digits = half(story.title()) + &half(story.scenes()[story.start].description());
    format!(
        "{}-{}-4{}-8{}-{}",
        &digits[..8],
        &digits[8..12],
        &digits[13..16],
        &digits[17..20],
        &digits[20..]
    )
}
