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
    window.click("Campaign");
    for map in ["b.ber", "a.ber"] {
        window.click("Add a level");
        window.click(map);
    }
    window.see("par 12, risk 1.00");
    window.click("Title of level 2");
    window.write("First");
    let [from, to] =
        ["Drag level 2", "Title of level 1"].map(|label| window.widget(label).rect().center());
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
    window.click("Play from level 2");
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
fn a_menu_of_the_dialog_stays_above_it() {
    let mut window = Window::project(&[("a.ber", ROOM), ("b.ber", ROOM)]);
    window.run(Command::Campaign);
    window.click("Add a level");
    window.harness.get_by_label_contains("A campaign is a list").click();
    window.harness.run_steps(3);
    window.click("Add a level");
    window.click("b.ber");
    assert!(window.file("so_long.toml").contains("b.ber"));
}
