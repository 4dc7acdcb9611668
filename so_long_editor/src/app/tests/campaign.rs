//! A campaign is put together in the window, and follows its maps.

use super::workbench::CORRIDOR;
use super::*;
use crate::ui::Naming;

#[test]
fn levels_are_added_titled_ordered_and_played_and_follow_a_rename_and_a_delete() {
    let mut window = Window::project(&[
        ("a.ber", ROOM),
        ("b.ber", CORRIDOR),
        ("so_long.toml", "enemies = 'M'\n"),
    ]);
    window.see("par 6");
    window.see("A greedy player needs");
    window.open("b.ber");
    window.keys(Modifiers::COMMAND, &[Key::K]);
    window.click("Add / to the campaign");
    window.see("100% won");
    window.open("a.ber");
    window.click("Title of the level");
    window.write("First");
    let [from, to] =
        ["a.ber: Valid", "b.ber: Valid"].map(|label| window.widget(label).rect().center());
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    for event in [
        Event::PointerMoved(from),
        button(from, true),
        Event::PointerMoved(to),
        Event::PointerMoved(to),
        button(to, false),
    ] {
        window.send([event]);
    }
    let levels =
        "{ path = \"a.ber\", title = \"First\", seed = 0 },\n    { path = \"b.ber\", seed = 0 },";
    assert_eq!(
        window.file("so_long.toml"),
        format!("enemies = 'M'\n\n[campaign]\nlevels = [\n    {levels}\n]\n")
    );
    window.widget("b.ber: Valid").click_secondary();
    window.harness.run_steps(3);
    window.click("Play from here");
    window.see("Real time");
    window.keys(Modifiers::NONE, &[Key::Escape]);
    window.see("First, New");
    window.keys(Modifiers::NONE, &[Key::Escape]);

    window.run(Command::NameMap(Naming::Rename, "sub/c".into()));
    assert!(window.file("so_long.toml").contains("{ path = \"sub/c.ber\", title = \"First\""));
    window.run(Command::ConfirmDelete);
    assert!(
        window
            .file("so_long.toml")
            .ends_with("levels = [\n    { path = \"b.ber\", seed = 0 },\n]\n")
    );
}

#[test]
fn levels_are_sorted_by_their_win_rate_and_an_override_is_marked() {
    let config = "campaign.levels = ['b.ber', 'a.ber', 'gone.ber']\n[[override]]\npaths = ['b.ber']\nenemies = 'M'\n";
    let mut window =
        Window::project(&[("a.ber", ROOM), ("b.ber", CORRIDOR), ("so_long.toml", config)]);
    window.see("b.ber: Valid, with rules of its own");
    window.see("gone.ber: Missing");
    until(|| {
        window.harness.step();
        !window.widget("Sort").accesskit_node().is_disabled()
    });
    window.click("Sort");
    let levels = &window.editor().project.listing().unwrap().campaign.levels;
    assert_eq!(Vec::from_iter(levels.iter().map(|level| level.name())), ["a", "b", "gone"]);
}
