//! The walkthroughs of the text games.

use serde::Serialize;
use so_long_core::adventure;
use so_long_core::story::{self, Prompt, Story, Walkthrough};
use so_long_core::text::count;
use so_long_core::text::printable;

use super::Format;
use crate::output::{BOLD, DIM};
use crate::report::json;

/// The walkthroughs may have this many inputs in all. A chain of scenes with an ending at each
/// would need quadratic room.
const MAX_INPUTS: usize = 1_000_000;

#[derive(Serialize)]
struct StoryJson<'a> {
    version: u32,
    endings: Vec<EndingJson<'a>>,
}

#[derive(Serialize)]
struct EndingJson<'a> {
    tag: u64,
    inputs: &'a [String],
    proved: bool,
}

#[derive(Serialize)]
struct AdventureJson {
    version: u32,
    seed: u64,
    inputs: Vec<String>,
}

pub(super) fn of_story(
    story: &Story,
    ending: Option<u64>,
    format: Format,
) -> Result<String, String> {
    let mut endings = Vec::new();
    let mut inputs = 0;
    match ending {
        Some(tag) => endings.push(
            story
                .walkthrough(tag)
                .ok_or_else(|| format!("no ending that can be reached has tag {tag}"))?,
        ),
        None => {
            for walkthrough in story.walkthroughs() {
                inputs += walkthrough.inputs().len();
                if inputs > MAX_INPUTS {
                    return Err(format!(
                        "the walkthroughs have more than {MAX_INPUTS} inputs in all; pick one with `--ending TAG`"
                    ));
                }
                endings.push(walkthrough);
            }
        }
    }
    match (format, endings.as_slice()) {
        (Format::Text | Format::Inputs, []) => {
            Err("no way to an ending was found; `so_long lint` says what is not proved".into())
        }
        (Format::Text, _) => {
            Ok(endings.iter().map(|ending| tell(story, ending)).collect::<Vec<_>>().join("\n"))
        }
        (Format::Json, _) => {
            let endings = endings
                .iter()
                .map(|ending| EndingJson {
                    tag: ending.tag(),
                    inputs: ending.inputs(),
                    proved: ending.is_proved(),
                })
                .collect();
            Ok(json::to_text(&StoryJson { version: 1, endings }))
        }
        (Format::Inputs, [only]) => {
            Ok(only.inputs().iter().map(|input| format!("{input}\n")).collect())
        }
        (Format::Inputs, _) => Err(format!(
            "the story has {}; pick one with `--ending TAG`",
            count(endings.len(), "ending")
        )),
    }
}

fn tell(story: &Story, ending: &Walkthrough) -> String {
    let mut text = format!(
        "{BOLD}Ending {}: {}{BOLD:#} ({}{})\n",
        ending.tag(),
        printable(ending.title()),
        count(ending.inputs().len(), "input"),
        if ending.is_proved() { "" } else { "; not proved, since they rest on a `maybe`" }
    );
    let mut game = story::Game::new(story);
    for input in ending.inputs() {
        let prompt = match input.parse::<usize>() {
            Ok(number) if game.prompt() == Prompt::Action => game.scene().prompts().nth(number - 1),
            _ => None,
        };
        text += &step(input, prompt.unwrap_or("(as the password)"));
        game.input(input);
    }
    text
}

pub(super) fn of_adventure(mut game: adventure::Game, format: Format) -> Result<String, String> {
    let numbers = game
        .walkthrough()
        .ok_or("the walkthrough has more than a million choices; lower the limits")?;
    Ok(match format {
        Format::Json => json::to_text(&AdventureJson {
            version: 1,
            seed: game.seed(),
            inputs: numbers.iter().map(usize::to_string).collect(),
        }),
        Format::Inputs => numbers.iter().map(|number| format!("{number}\n")).collect(),
        Format::Text => {
            let mut text =
                format!("{BOLD}Seed {}{BOLD:#} ({})\n", game.seed(), count(numbers.len(), "input"));
            for choice in numbers.into_iter().map(|number| number.to_string()) {
                let chosen = game.pick(&choice).expect("a walkthrough's choices are on offer");
                text += &step(&choice, &game.describe(chosen));
                game.choose(chosen);
            }
            text
        }
    })
}

fn step(input: &str, meaning: &str) -> String {
    format!("{:>4}  {DIM}{}{DIM:#}\n", printable(input), printable(meaning))
}
