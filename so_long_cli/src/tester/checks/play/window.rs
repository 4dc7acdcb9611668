//! The checks that need no move: the ways to quit, and drawing again.

use crate::output::Failure;
use crate::tester::judge::runner::Ending;
use crate::tester::judge::verdict::CaseResult;
use crate::tester::judge::verdict::Status::{Failed, Noted, Passed, Skipped};
use crate::tester::watch::game::Game;

/// On macOS, Escape has the code 53. On Linux, that is the code of this key.
pub(super) const ESCAPE_OF_MACOS: char = '5';
const OTHER_KEYS: [char; 4] = ['q', 'x', ' ', ESCAPE_OF_MACOS];

/// Checks that the picture comes back after the window was hidden, or else partly covered.
pub(super) fn redraw(mut game: Game, is_partly: bool) -> Result<CaseResult, Failure> {
    let is_lost = if is_partly { game.cover_and_uncover()? } else { game.hide_and_show()? };
    let (status, message) = match is_lost {
        Some(true) => (
            Failed,
            "the window stayed blank where it had been hidden; draw on Expose too (`mlx_expose_hook`)",
        ),
        Some(false) => (Passed, "drew the window again where it had been hidden"),
        None => (Skipped, "the window shows no picture to compare"),
    };
    Ok(game.verdict(if is_partly { "uncover" } else { "redraw" }, status, message))
}

/// Presses some keys that need not do anything, and also returns the one that ended the program.
pub(super) fn other_keys(mut game: Game) -> Result<(CaseResult, Option<char>), Failure> {
    for key in OTHER_KEYS {
        game.tap(key.into(), &name_of(key))?;
        if matches!(game.ending, Ending::Exited(_)) && game.has_started() {
            let message = format!("the key {} ends the program", name_of(key));
            return Ok((game.verdict("other-keys", Noted, message), Some(key)));
        }
    }
    Ok((game.verdict("other-keys", Passed, "no other key that was tried ends the program"), None))
}

pub(super) fn name_of(key: char) -> String {
    if key == ' ' { "Space".to_owned() } else { key.to_ascii_uppercase().to_string() }
}

pub(super) fn quitting(mut game: Game, by_button: bool) -> Result<CaseResult, Failure> {
    let (name, means) =
        if by_button { ("close-button", "the close button") } else { ("escape", "Escape") };
    let listens = if by_button { game.close()? } else { game.escape().map(|()| true)? };
    Ok(match game.ending {
        _ if !listens => game.verdict(
            name,
            Failed,
            "the window does not listen to its close button (WM_DELETE_WINDOW)",
        ),
        Ending::Exited(_) if game.transcript().0.contains("X Error of failed request") => {
            game.verdict(name, Failed, format!("{means} ended the program with an X error"))
        }
        Ending::Exited(0) => game.verdict(name, Passed, format!("{means} ended the program")),
        Ending::Exited(code) => {
            game.verdict(name, Noted, format!("{means} ended the program, with status {code}"))
        }
        _ => game.verdict(name, Failed, format!("{means} did not end the program")),
    })
}
