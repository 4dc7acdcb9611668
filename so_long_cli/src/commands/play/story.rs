//! A story in the terminal.

use so_long_core::story::{Game, Prompt, Reply};

use super::Args;
use super::story_save::SaveFile;
use super::terminal::{ask, heading, numbered, tamed, wrapped};
use crate::output::{self, BOLD, DIM, Failure};

pub(super) fn play(mut game: Game, args: &Args) -> Result<(), Failure> {
    let save = SaveFile::new(&args.path, args.save.as_deref())?;
    if let Some(tag) = args.start {
        game.go_to(tag).map_err(|why| Failure::at(&args.path, why))?;
    }
    output::print(&screen(&game))?;
    while !game.scene().is_ending() && !is_dead_end(&game) {
        let Some(line) = ask(if game.prompt() == Prompt::Password { "Password: " } else { "> " })?
        else {
            break;
        };
        let before = game.clone();
        let note = match game.input(&line) {
            Reply::Quit => break,
            Reply::Retry => {
                output::print(&wrapped(&hint(&game), 0))?;
                continue;
            }
            Reply::Show
                if game.was_answer_wrong()
                    && game.setback().is_none()
                    && game.scene().tag() == before.scene().tag() =>
            {
                Some("That is not the password.".into())
            }
            Reply::Show => {
                game.setback().map(|why| format!("That leads nowhere yet: {why}. Going back."))
            }
            Reply::Save => Some(save.store(&game)),
            Reply::Load => Some(save.restore(&mut game)),
        };
        output::print(&(note.map(|note| wrapped(&note, 0)).unwrap_or_default() + &screen(&game)))?;
        if is_dead_end(&game) {
            game = before;
            game.resume();
            output::print(&format!("Going back.\n{}", screen(&game)))?;
        }
    }
    Ok(())
}

/// Returns whether the scene has no actions and is no ending. Only a draft, or a story that is
/// not proved, has such a scene.
fn is_dead_end(game: &Game) -> bool {
    !game.scene().is_ending() && game.scene().prompts().next().is_none()
}

fn screen(game: &Game) -> String {
    let scene = game.scene();
    match game.prompt() {
        Prompt::Password => String::new(),
        Prompt::Menu => heading("Menu") + &numbered(["Resume", "Save", "Load", "Quit"]),
        Prompt::Action => {
            let foot = if scene.is_ending() {
                format!("{BOLD}THE END{BOLD:#}\n")
            } else if is_dead_end(game) {
                let why = match scene.unread_code() {
                    Some(code) => format!(
                        "This scene may lead on by `{}`, which cannot be played.",
                        tamed(code)
                    ),
                    None => "This scene has no actions yet, and is no ending.".into(),
                };
                wrapped(&why, 0)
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
