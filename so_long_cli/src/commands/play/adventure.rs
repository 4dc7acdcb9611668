//! An adventure in the terminal.

use std::path::Path;

use anstyle::Style;
use so_long_core::adventure::{Game, Phrase, Role};
use so_long_core::project::{self, Storage};

use super::terminal::{ask, heading, numbered, tamed, wrapped};
use crate::output::{self, BOLD, DIM, Failure, GREEN, RED, shown};

pub(super) fn play(mut game: Game, save: &Path) -> Result<(), Failure> {
    output::print(&(introduction(&game) + &screen(&game)))?;
    while let Some(line) = ask("> ")? {
        let text = match (game.pick(&line), line.to_lowercase().as_str()) {
            (Some(choice), _) => {
                game.choose(choice);
                screen(&game)
            }
            (None, "0") => break,
            (None, "1") if game.is_won() => {
                game.restart();
                introduction(&game) + &screen(&game)
            }
            (None, "save") => match project::save_adventure(&Storage::default(), save, &game) {
                Ok(()) => wrapped(&format!("Saved to {}.", shown(save)), 0),
                Err(error) => wrapped(&format!("Not saved: {error}."), 0),
            },
            (None, "load") => match project::load_adventure(&Storage::default(), save, &mut game) {
                Ok(()) => format!("Loaded.\n{}{}", introduction(&game), screen(&game)),
                Err(error) => wrapped(&format!("Not loaded: {error}."), 0),
            },
            (None, _) => wrapped("Type one of the numbers above, `save`, `load`, or 0 to quit.", 0),
        };
        output::print(&text)?;
    }
    Ok(())
}

fn introduction(game: &Game) -> String {
    format!("{DIM}Seed {}\nType `save` or `load` at any time.{DIM:#}\n", game.seed())
}

fn screen(game: &Game) -> String {
    let mut text = heading(&game.title());
    // A paragraph that offers an action is left out, because the numbered choices list it.
    for paragraph in game
        .text()
        .iter()
        .filter(|paragraph| paragraph.iter().all(|phrase| phrase.role() != Role::Action))
    {
        text += &(wrapped(&paragraph.iter().map(coloured).collect::<String>(), 0) + "\n");
    }
    if game.is_won() {
        text += &format!("{BOLD}THE END{BOLD:#}\n\n{}", numbered(["Play again, in a new world"]));
    } else {
        text += &wrapped(&format!("{DIM}{}{DIM:#}", tamed(&status(game))), 0);
        text += &numbered(game.choices().into_iter().map(|choice| game.describe(choice)));
    }
    text + &format!("  {DIM}0. Quit{DIM:#}\n")
}

fn status(game: &Game) -> String {
    let (done, all) = game.quests();
    let mut parts = vec![format!("Quests: {done}/{all}")];
    parts.extend(game.sought().map(|item| format!("Looking for: {item}")));
    parts.extend(game.inventory().map(|(item, _)| format!("Carrying: {item}")));
    parts.join(" | ")
}

fn coloured(phrase: &Phrase) -> String {
    let style = match phrase.role() {
        Role::Location | Role::Landmark => GREEN,
        Role::Item => RED,
        _ => Style::new(),
    };
    format!("{style}{}{style:#}", tamed(phrase.text()))
}
