//! The timeline, the remedies and the difficulty.

use super::*;
use crate::ui::Overlay;

const PATROL: &str = "legend.M = { tile = 'enemy', moves = 'patrol' }\nmode = 'turn-based'\n";
const LOST: &str = "111111111\n1PC00M0E1\n111111111\n100000001\n111111111\n";

#[test]
fn the_timeline_is_stepped_and_dragged_and_follows_an_edit() {
    let mut window = Window::new(ROOM);
    window.see("6 moves");
    window.keys(Modifiers::NONE, &[Key::PageDown, Key::PageDown]);
    window.see("Move 2 of 6: a pickup");
    window.click("Timeline");
    window.see("Move 3 of 6");
    window.drag(PointerButton::Primary, (3, 3), (3, 3));
    window.see("Move 3 of 8");
    window.keys(Modifiers::NONE, &[Key::End]);
    window.see("Move 8 of 8: won");
}

#[test]
fn a_lost_play_test_is_kept_until_the_next_edit() {
    let mut window = Window::project(&[("a.ber", LOST), ("so_long.toml", PATROL)]);
    window.see("The farthest attempt");
    window.keys(Modifiers::NONE, &[Key::F5]);
    window.keys(Modifiers::NONE, &[Key::D; 6]);
    window.see("Game over");
    window.keys(Modifiers::NONE, &[Key::Escape]);
    window.see(": caught");
    assert!(window.editor().snapshot().tab().timeline.shows_play_test);
    window.drag(PointerButton::Primary, (1, 3), (1, 3));
    assert!(!window.editor().snapshot().tab().timeline.has_play_test());
}

#[test]
fn a_remedy_is_previewed_applied_and_undone_in_one_step() {
    let mut window = Window::project(&[("a.ber", LOST), ("so_long.toml", PATROL)]);
    let before = window.rows();
    window.see("without the framed enemy");
    window.see("Win rate: 0%");
    window.see("Take away the enemy at 2:6");
    window.harness.get_by_label_contains("Take away").hover();
    window.harness.run_steps(3);
    assert!(window.editor().snapshot().tab().previewed_remedy.is_some());
    assert_eq!(window.rows(), before);
    window.harness.get_by_label_contains("Take away").click();
    window.see("This map can be won");
    assert!(!window.rows().contains('M'));
    window.keys(Modifiers::COMMAND, &[Key::Z]);
    assert_eq!(window.rows(), before);
}

#[test]
fn risk_is_only_shown_where_something_is_random() {
    let mut window = Window::project(&[("a.ber", LOST), ("so_long.toml", PATROL)]);
    window.see("A greedy player");
    assert!(window.harness.query_by_label_contains("Risk").is_none());
    window.click("How “M” moves: patrol");
    window.click("M moves: random");
    window.see("Risk: 1.00");
}

#[test]
fn an_overlay_stays_on_in_another_tab() {
    let mut window = Window::new(ROOM);
    window.run(Command::Toggle(Overlay::Route));
    window.run(Command::AskForSize);
    window.click("Width");
    window.write("20");
    window.keys(Modifiers::NONE, &[Key::Enter]);
    window.see("20×8");
    window.see("Route: 18 moves");
}

#[test]
fn an_enemy_and_a_hazard_are_painted_after_one_click_and_all_is_saved() {
    let mut window = Window::project(&[("a.ber", ROOM), ("b.ber", ROOM)]);
    window.click("New enemy");
    window.drag(PointerButton::Primary, (3, 1), (3, 1));
    window.open("b.ber");
    window.click("New hazard");
    window.drag(PointerButton::Primary, (3, 1), (3, 1));
    window.run(Command::SaveAll);
    assert!(window.file("a.ber").contains("1P0M") && window.file("b.ber").contains("1P0T"));
    assert_eq!(window.file("so_long.toml"), "enemies = \"M\"\nhazards = \"T\"\n");
}

#[test]
fn black_squares_are_noticed_and_the_picker_takes_an_animation() {
    let black = "\"1 1 1 1\" \"a c black\" \"a\"";
    let config = "[textures]\nplayer = 'art/p.xpm'\n";
    let mut window = Window::project(&[
        ("a.ber", ROOM),
        ("art/p.xpm", black),
        ("art/gem1.xpm", black),
        ("art/gem2.xpm", black),
        ("so_long.toml", config),
    ]);
    window.click("Make black transparent");
    window.click("Sprite of the collectible: built in");
    window.see("Pick the sprite of the collectible");
    window.click("Filter by name");
    window.write("gem");
    assert!(window.harness.query_by_label("p.xpm").is_none());
    window.click("gem2.xpm");
    window.click("Save rules");
    let added = "transparent = \"#000000\"\ncollectible = \"art/gem{1..2}.xpm\"\n";
    assert_eq!(window.file("so_long.toml"), format!("{config}{added}"));
}
