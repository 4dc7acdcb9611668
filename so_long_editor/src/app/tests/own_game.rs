//! The map runs in the user's own game, and only when they ask for it.

use std::os::unix::fs::PermissionsExt;

use super::*;

/// A game that leaves a trace, and then does what the map's second row says.
const GAME: &str = "#!/bin/sh\ncp \"$1\" seen\ncase $(sed -n 2p \"$1\") in\n\
    1P1*) printf '\\033[31mError\\033[0m\\nno way out\\n'; exit 1;;\n\
    1PC*) echo loading; kill -SEGV $$;;\nesac\necho bye\n";

#[test]
fn the_unsaved_text_runs_in_the_chosen_game_which_is_quoted() {
    let mut window = Window::project(&[("a.ber", ROOM), ("game", GAME)]);
    let game = window.folder.path().join("game");
    fs::set_permissions(game, fs::Permissions::from_mode(0o755)).unwrap();
    window.keys(Modifiers::NONE, &[Key::F10]);
    window.write("game");
    window.click("Run");
    window.see("Your game has ended: bye");

    window.drag(PointerButton::Primary, (2, 1), (2, 1));
    window.keys(Modifiers::NONE, &[Key::F10]);
    window.see("It printed:\n\nError\nno way out");
    assert!(window.file("seen").contains("1P10001") && window.file("a.ber") == ROOM);
    window.click("OK");
    window.click("Collectible C");
    window.drag(PointerButton::Primary, (2, 1), (2, 1));
    window.keys(Modifiers::NONE, &[Key::F10]);
    window.see("SIGSEGV");
    window.see("loading");

    let Window { harness, folder } = window;
    drop(harness);
    fs::remove_file(folder.path().join("seen")).unwrap();
    let mut window = Window::reopened(folder);
    assert!(
        !window.folder.path().join("seen").exists()
            && !window.folder.path().join("so_long.toml").exists()
    );
    window.keys(Modifiers::NONE, &[Key::Escape, Key::F10]);
    window.see("Your game");
}
