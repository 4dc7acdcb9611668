//! Decides which passages end the story. Twine has no mark for that.

use std::collections::HashSet;

use super::ways::Ways;
use crate::convert::twine::code::Term;
use crate::convert::twine::logic::cast::{Cast, Warnings};
use crate::convert::twine::logic::events::{Event, Unfolded, What};

/// With one of these in its name or its text, a passage says that it is the end.
const END_WORDS: [&str; 14] = [
    "the end",
    "game over",
    "gameover",
    "ending",
    "you win",
    "you won",
    "you lose",
    "you died",
    "you die",
    "epilogue",
    "fim",
    "einde",
    "fin",
    "ende",
];
/// With one of these in its label, a link offers another reading.
const AGAIN_WORDS: [&str; 14] = [
    "again",
    "restart",
    "replay",
    "retry",
    "start over",
    "new game",
    "beginning",
    "recommencer",
    "rejouer",
    "reiniciar",
    "de nuevo",
    "novamente",
    "opnieuw",
    "nochmal",
];

/// Returns for each scene whether it is an ending.
pub(super) fn find(
    cast: &Cast,
    scenes: &[Unfolded],
    ways: &Ways,
    warnings: &mut Warnings,
) -> Vec<bool> {
    let mut is_ending = Vec::new();
    for (tag, scene) in scenes.iter().enumerate() {
        let passage = &cast.passages[scene.passage];

        let is_tagged = passage
            .tags
            .split_whitespace()
            .any(|tag| ["end", "ending"].contains(&tag.to_lowercase().as_str()));
        is_ending.push(if ways.has_own_way[tag] {
            is_tagged && ways.can_lose_its_links(tag)
        } else {
            // A page of the menu, or the start, may leave the way on to the header.
            let leans_on_frame = (tag == 0 || ways.is_framed[tag])
                && ways.targets[tag].iter().any(|&target| target != tag);
            is_tagged || passage.is_written() && !leans_on_frame
        });
    }
    let reached = ways.reached();
    // The start is often only a title page.
    let leads_to_beginning = |link: &Event| {
        let target = link.target_name().and_then(|name| ways.tag_of(name));
        target.is_none_or(|tag| tag == 0 || ways.targets[0].iter().eq([&tag]))
    };
    let may_lead_on =
        |tag: usize| scenes[tag].events.iter().any(|event| matches!(event.what, What::Unread(_)));
    if !reached.iter().any(|&tag| is_ending[tag] || may_lead_on(tag)) {
        for &tag in &reached {
            let scene = &scenes[tag];
            let name = &cast.passages[scene.passage].name;
            let own = || scene.events.iter().filter(|event| event.is_own);
            let mut links = own().filter(|event| event.target().is_some()).peekable();
            let only_restarts = links.peek().is_some()
                && links.all(|link| offers_again(link) && leads_to_beginning(link));
            let says_so = has_phrase(name, &END_WORDS)
                || has_phrase(name, &["end"])
                || own().any(says_the_end);
            is_ending[tag] = (only_restarts || says_so) && ways.can_lose_its_links(tag);
        }
    }
    for (tag, scene) in scenes.iter().enumerate() {
        let targets: HashSet<usize> = scene
            .events
            .iter()
            .filter(|event| event.is_own)
            .filter_map(|event| ways.tag_of(event.target_name()?))
            .collect();
        if is_ending[tag] && targets.iter().any(|&target| target != 0) {
            warnings.add(cast.header_of(scene.passage), "is an ending, so its links are left out");
        }
    }
    is_ending
}

/// Returns whether an event tells the reader that the story is over.
pub(super) fn says_the_end(event: &Event) -> bool {
    match &event.what {
        // The shortest words also stand in ordinary sentences, so they count only by themselves.
        What::Words(words) => {
            let is_short = words.split_whitespace().count() <= 4;
            let closes = ["the end", "game over"].iter().any(|phrase| {
                words
                    .to_lowercase()
                    .trim_end_matches(['.', '!', ' '])
                    .ends_with(&format!(". {phrase}"))
            });
            is_short && has_phrase(words, &END_WORDS)
                || closes
                || words.contains("THE END")
                || words.contains("GAME OVER")
        }
        other => matches!(other, What::Restart),
    }
}

fn offers_again(event: &Event) -> bool {
    let What::Choice { label, .. } = &event.what else { return false };
    label.iter().filter_map(Term::as_text).any(|words| {
        has_phrase(words, &AGAIN_WORDS)
            || has_phrase(words, &END_WORDS)
            || has_phrase(words, &["end"])
    })
}

fn has_phrase(text: &str, phrases: &[&str]) -> bool {
    let words = format!(" {} ", text.to_lowercase().replace(|c: char| !c.is_alphabetic(), " "));
    phrases.iter().any(|phrase| words.contains(&format!(" {phrase} ")))
}
