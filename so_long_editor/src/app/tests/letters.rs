//! A game's own letters are set in the window, and everything there obeys them.

use super::rules::failing;
use super::workbench::CORRIDOR;
use super::*;

#[test]
fn a_letter_is_defined_by_clicks_and_the_verdict_names_the_movement() {
    let mut window = Window::project(&[("a.ber", CORRIDOR)]);
    window.click("M is an enemy");
    window.see("if M roams (only the default); set it under Rules");
    window.click("M moves: patrol");
    window.click("M goes first: down");
    window.click("M is stopped by: collectible");
    window.see("if M patrols, first down (stopped by: collectible)");
    window.click("M blocks the path check");
    window.see("Invalid: ");
    window.click("Save rules");
    assert_eq!(
        window.file("so_long.toml"),
        "enemies = \"M\"\n\n[legend.M]\ntile = \"enemy\"\nmoves = \"patrol\"\nfirst = \"down\"\n\
         stopped-by = [\"collectible\"]\nblocks-path = true\n"
    );
    assert_eq!(failing(window.folder.path()), ["a.ber"]);
}

#[test]
fn an_unknown_letter_becomes_floor_or_a_hunter_with_one_click() {
    let mut window = Window::project(&[("a.ber", &CORRIDOR.replace("00M", "0HM"))]);
    window.click("H is floor");
    window.see("Invalid: 1 error");
    window.click("M moves: hunt");
    window.see("if M hunts the player");
    window.see("Floor H");
}

#[test]
fn with_several_exits_a_new_exit_leaves_the_old_one() {
    let mut window = Window::new(ROOM);
    window.choose("A map has", "one or more exits");
    window.click("Exit E");
    window.drag(PointerButton::Primary, (3, 1), (3, 1));
    assert_eq!(window.rows().matches('E').count(), 2);
    window.see("Valid");
}

#[test]
fn the_sprites_of_a_project_are_offered_and_only_written_when_taken() {
    let sprite = "\"1 1 1 1\" \"a c red\" \"a\"";
    let mut window =
        Window::project(&[("a.ber", ROOM), ("img/wall.xpm", sprite), ("img/chest.xpm", sprite)]);
    window.see("collectible: chest.xpm (a guess)");
    assert!(window.editor().view.art.used_files().is_empty());
    window.click("Use them");
    window.click("Save rules");
    assert_eq!(
        window.file("so_long.toml"),
        "[textures]\nwall = \"img/wall.xpm\"\ncollectible = \"img/chest.xpm\"\n"
    );
}

#[test]
fn the_editor_asks_about_a_letter_that_init_left_unknown() {
    let mut window = Window::project(&[
        ("a.ber", CORRIDOR),
        ("so_long.toml", "[legend]\nM = \"unknown\" # Mine.\n"),
    ]);
    window.see("What is “M” in your game?");
    window.see("A map with an unknown letter is not rated.");
    window.click("M moves: patrol");
    window.see("if M patrols");
    window.click("Save rules");
    assert_eq!(
        window.file("so_long.toml"),
        "[legend]\nM = { tile = \"enemy\", moves = \"patrol\" } # Mine.\n"
    );
}

#[test]
fn a_letter_keeps_its_sprite_when_it_becomes_another_tile() {
    let mut window = Window::project(&[
        ("a.ber", CORRIDOR),
        ("so_long.toml", "legend.M = { tile = 'unknown', sprite = 'm.xpm' }"),
    ]);
    window.click("M is a hazard");
    window.click("Save rules");
    assert!(window.file("so_long.toml").contains("{ tile = \"hazard\", sprite = 'm.xpm' }"));
}

#[test]
fn the_list_names_the_par_of_the_levels_own_mode() {
    let config = "legend.M = { tile = 'enemy', moves = 'hunt' }\ncampaign.levels = [{ path = 'b.ber', mode = 'turn-based' }]";
    let level = "1111111\n1P00MC1\n1011101\n1E00001\n1111111\n";
    let mut window = Window::project(&[
        ("a.ber", "11111\n1PCE1\n11111\n"),
        ("b.ber", level),
        ("so_long.toml", config),
    ]);
    let loaded = so_long_core::project::Project::default()
        .load_map(window.folder.path().join("b.ber"))
        .unwrap();
    let verdict = loaded.solver().alive(&loaded.map().unwrap());
    window.see(&crate::model::Outcome::of(&verdict).in_words());
    window.open("b.ber");
    window.see("(turn-based)");
}
