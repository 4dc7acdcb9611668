//! A story as Twee, for Twine's default format, Harlowe.

use std::collections::HashSet;
use std::hash::Hasher;

use fnv::FnvHasher;

use super::plot::{RUN_NAMES, SHOWN_NAMES};
use super::{STORY_DATA, STORY_TITLE};
use crate::story::{Scene, Story};
use crate::text::{count, printable};

/// The contents of a `.twee` file, and what the author should know of it.
///
/// Twee has no passwords, so an action with one becomes two links: for the right answer, and for a
/// wrong one.
pub fn to_twee(story: &Story) -> (String, Option<String>) {
    let names = passage_names(story);
    let mut passages = String::new();
    let mut passwords = 0;
    for (scene, name) in story.scenes().iter().zip(&names) {
        passages += &format!("\n:: {name}\n");
        passages.extend(scene.description().lines().map(|line| as_text(line) + "\n"));
        passages += if scene.description().is_empty() || scene.is_ending() { "" } else { "\n" };
        for action in &scene.actions {
            let link = |more: &str, scene: Option<usize>| {
                format!(
                    "[[{}{more}->{}]]",
                    as_text(&action.prompt),
                    &names[scene.unwrap_or_default()]
                )
            };
            passages += &match &action.password {
                None => link("", action.result.scene) + "\n",
                Some(password) => {
                    passwords += 1;
                    format!(
                        "{} <!-- password: {} -->\n{}\n",
                        link(", with the right password", action.result.scene),
                        as_text(&password.value),
                        link(", with a wrong password", password.fail.scene)
                    )
                }
            };
        }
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
    let reserved = SHOWN_NAMES.into_iter().chain(RUN_NAMES).chain([STORY_TITLE, STORY_DATA, ""]);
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
fn as_text(line: &str) -> String {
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
