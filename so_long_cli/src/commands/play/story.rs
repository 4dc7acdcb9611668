//! A story in the terminal.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use so_long_core::project;
use so_long_core::story::{Game, Prompt, Reply, Story};

use super::terminal::{ask, heading, numbered, tamed, wrapped};
use crate::files;
use crate::output::{self, BOLD, DIM, Failure, shown};

pub(super) fn play(story: &Story, path: &Path, save: Option<&Path>) -> Result<(), Failure> {
    let save = save.map_or_else(|| path.with_file_name("save.txt"), Path::to_owned);
    if fs::canonicalize(&save)
        .is_ok_and(|save| fs::canonicalize(path).is_ok_and(|story| story == save))
    {
        return Err(Failure::at(
            &save,
            "saving would overwrite the story itself; choose another file",
        ));
    }
    let mut game = Game::new(story);
    output::print(&screen(&game))?;
    while !game.scene().is_ending() {
        let Some(line) = ask(if game.prompt() == Prompt::Password { "Password: " } else { "> " })?
        else {
            break;
        };
        let note = match game.input(&line) {
            Reply::Quit => break,
            Reply::Retry => {
                output::print(&wrapped(&hint(&game), 0))?;
                continue;
            }
            Reply::Show => String::new(),
            Reply::Save | Reply::Load if is_special(&save) => wrapped(
                &format!("{} is not a plain file, so it cannot hold a save.", shown(&save)),
                0,
            ),
            Reply::Save => wrapped(&store(&game, &save), 0),
            Reply::Load => wrapped(&restore(&mut game, &save), 0),
        };
        output::print(&(note + &screen(&game)))?;
    }
    Ok(())
}

/// A named pipe would wait for another program.
fn is_special(save: &Path) -> bool {
    fs::metadata(save).is_ok_and(|file| !file.is_file())
}

fn screen(game: &Game) -> String {
    let scene = game.scene();
    match game.prompt() {
        Prompt::Password => String::new(),
        Prompt::Menu => heading("Menu") + &numbered(["Resume", "Save", "Load", "Quit"]),
        Prompt::Action => {
            let foot = if scene.is_ending() {
                format!("{BOLD}THE END{BOLD:#}\n")
            } else {
                format!("{}  {DIM}0. Menu{DIM:#}\n", numbered(scene.prompts()))
            };
            format!("{}{}\n{foot}", heading(scene.title()), wrapped(&tamed(scene.description()), 0))
        }
    }
}

fn hint(game: &Game) -> String {
    match (game.prompt(), game.scene().prompts().count()) {
        (Prompt::Password, _) => "Type the password, or 0 for the menu.".into(),
        (Prompt::Menu, _) => "Type a number from 1 to 4.".into(),
        (Prompt::Action, 1) => "Type 1, or 0 for the menu.".into(),
        (Prompt::Action, actions) => {
            format!("Type a number from 1 to {actions}, or 0 for the menu.")
        }
    }
}

fn store(game: &Game, save: &Path) -> String {
    match files::replace(save, game.save().as_bytes()) {
        Ok(()) => format!("Saved to {}.", shown(save)),
        Err(error) => format!("Not saved: {error}."),
    }
}

fn restore(game: &mut Game, save: &Path) -> String {
    match project::read_document(save).map(|document| game.load(&document)) {
        Ok(Ok(())) => "Loaded.".to_owned(),
        Ok(Err(broken)) => format!("Not loaded: {}: {broken}.", shown(save)),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            format!("Not loaded: there is no save at {} yet.", shown(save))
        }
        Err(error) => format!("Not loaded: {error}."),
    }
}
