//! A change to the rules is work too: it is never lost, and breaks no other map unasked.

use so_long_core::project::{Change, Flags};
use so_long_core::{Dialect, LockedExit, Tile};

use super::workbench::CORRIDOR;
use super::*;

const BONUS: &str = "1111111\n1P0CEX1\n1E00001\n1111111\n";
const FOR_BONUS: &str = "[[override]]\npaths = ['bonus/**']\ndialect = 'bonus'\n";

pub(super) fn enemy(letter: char) -> Command {
    Command::ChangeRules(Change::Letter(letter, Some(Tile::Enemy)))
}

/// Returns the names of the maps that `lint` fails. It panics if the config does not load.
pub(super) fn failing(folder: &Path) -> Vec<String> {
    let listing = so_long_core::project::Project::default().list(folder);
    assert!(listing.failures.is_empty(), "{:?}", listing.failures);
    let mut names = Vec::new();
    for member in listing.members {
        if !member.check().unwrap().report().passed() {
            names.push(member.path().file_name().unwrap().to_string_lossy().into_owned());
        }
    }
    names
}

#[test]
fn a_letter_that_clashes_with_another_map_is_not_saved_for_it() {
    let with_x = CORRIDOR.replace('M', "X");
    let mut window =
        Window::project(&[("a.ber", &with_x), ("bonus/z.ber", BONUS), ("so_long.toml", FOR_BONUS)]);
    window.click("X is an enemy");
    window.keys(Modifiers::COMMAND, &[Key::S]);
    window.see("z.ber, `X` is already the exit");
    window.click("The whole project");
    assert_eq!(window.file("so_long.toml"), FOR_BONUS);
    window.click("This folder");
    assert!(window.file("so_long.toml").ends_with("paths = [\"*.ber\"]\nenemies = \"X\"\n"));
    assert!(failing(window.folder.path()).is_empty());
}

#[test]
fn a_dialect_names_the_maps_that_it_would_fail() {
    let mut window = Window::project(&[("a.ber", BONUS), ("b.ber", ROOM)]);
    window.choose("The exit is", "X, and E is an enemy");
    window.open("b.ber");
    assert_eq!(window.map().options().dialect(), Dialect::Mandatory);
    window.click("Save rules");
    window.see("Would fail: b.ber");
    window.click("Cancel");
    assert!(
        window.editor().project.has_unsaved_rules()
            && !window.folder.path().join("so_long.toml").exists()
    );
    window.click("Save rules");
    window.click("This map");
    assert!(failing(window.folder.path()).is_empty());
}

#[test]
fn an_answer_that_is_out_of_date_is_asked_again() {
    let mut window = Window::project(&[("a.ber", BONUS), ("b.ber", ROOM)]);
    window.choose("The exit is", "X, and E is an enemy");
    window.click("Save rules");
    fs::write(window.folder.path().join("c.ber"), ROOM).unwrap();
    window.click("The whole project");
    window.see("Would fail: b.ber, c.ber");
}

#[test]
fn changes_from_two_tabs_and_by_hand_are_merged() {
    let mut window = Window::project(&[("a.ber", ROOM), ("b.ber", ROOM), ("so_long.toml", "")]);
    window.run(enemy('M'));
    window.open("b.ber");
    window.run(enemy('K'));
    fs::write(window.folder.path().join("so_long.toml"), "enemies = 'Z' # By hand.\n").unwrap();
    window.keys(Modifiers::COMMAND, &[Key::S]);
    window.open("a.ber");
    window.keys(Modifiers::COMMAND, &[Key::S]);
    assert_eq!(window.file("so_long.toml"), "enemies = \"ZMK\" # By hand.\n");
}

#[test]
fn a_change_lands_on_its_map_under_an_override_and_through_a_parent_folder() {
    let config = "[[override]]\npaths = ['maps/*.ber']\nlocked-exit = 'walkable'\nrules.'ber/enemy-blocks' = 'off'\nenemies = 'M'\n";
    let mut window = Window::project(&[
        ("0.ber", ROOM),
        ("maps/a.ber", CORRIDOR),
        ("src/main.c", ""),
        ("so_long.toml", config),
    ]);
    window.open("src/../maps/a.ber");
    window.choose("A locked exit", "blocks the way");
    window.keys(Modifiers::COMMAND, &[Key::S]);
    let added = "\n[[override]]\npaths = [\"maps/a.ber\"]\nlocked-exit = \"blocks\"\n";
    assert_eq!(window.file("so_long.toml"), format!("{config}{added}"));
    assert_eq!(window.map().options().locked_exit(), LockedExit::Blocks);
}

#[test]
fn a_renamed_or_copied_map_keeps_its_override_and_gets_its_folder() {
    let config = "[[override]]\npaths = ['a.ber']\ndialect = 'bonus'\n";
    let mut window = Window::project(&[("a.ber", BONUS), ("so_long.toml", config)]);
    window.name("Rename this map", "new/b");
    window.name("Duplicate this map", "newer/c");
    window.name("Add a map", "newest/d");
    assert_eq!(window.tabs(), ["b.ber", "c.ber", "d.ber"]);
    assert!(window.file("so_long.toml").contains(r#"["new/b.ber", "newer/c.ber"]"#));
    assert!(failing(window.folder.path()).is_empty());
}

#[test]
fn discard_quits_while_the_config_has_a_typo() {
    let mut window = Window::project(&[("a.ber", ROOM)]);
    window.drag(PointerButton::Primary, (2, 2), (2, 2));
    window.run(enemy('M'));
    fs::write(window.folder.path().join("so_long.toml"), "enemys = 'M'").unwrap();
    window.keys(Modifiers::COMMAND, &[Key::Q]);
    window.click("Discard");
    window.click("Save");
    window.see("unknown key `enemys`");
    window.click("OK");
    assert!(window.map().is_modified() && !window.editor().view.may_close);
    window.keys(Modifiers::COMMAND, &[Key::Q]);
    window.click("Discard");
    window.click("Discard");
    assert!(window.editor().view.may_close);
    assert_eq!(window.file("so_long.toml"), "enemys = 'M'");
}

#[test]
fn rules_outlive_their_tab_and_a_crash() {
    let mut window = Window::project(&[("a.ber", CORRIDOR)]);
    window.click("M is an enemy");
    window.keys(Modifiers::COMMAND, &[Key::W]);
    window.see("“M” as enemy (from a.ber)");
    let Window { harness, folder } = window;
    drop(harness);
    let mut next = Window::reopened(folder);
    next.click("Restore");
    next.click("Save rules");
    assert_eq!(next.file("so_long.toml"), "enemies = \"M\"\n");
    assert_eq!(fs::read_dir(next.folder.path().join("state/unsaved_rules")).unwrap().count(), 0);
}

#[test]
fn a_letter_is_added_to_those_of_a_flag() {
    let (folder, _) = open(ROOM);
    let mut environment = crate::model::tests::environment(folder.path());
    let flags = Flags::default().with_enemies(Some("M".into()));
    environment.files = so_long_core::project::Project::new(Default::default(), flags).unwrap();
    let project = Project::new(environment);
    let map = OpenMap::open(&folder.path().join("a.ber"), &project).unwrap();
    let mut editor = Editor::new(&Context::default(), map, project);
    editor.run(enemy('K'));
    editor.run(Command::Save);
    assert_eq!(editor.documents.shown().config().enemies(), "KM");
    assert_eq!(
        fs::read_to_string(folder.path().join("so_long.toml")).unwrap(),
        "enemies = \"KM\"\n"
    );
}

#[test]
fn a_change_of_rules_is_marked_and_undone_like_any_other() {
    let mut window = Window::project(&[("a.ber", ROOM), ("so_long.toml", "")]);
    window.run(enemy('M'));
    assert_eq!(window.editor().shown_title, "so_long - a.ber *");
    window.run(Command::Undo);
    assert_eq!(
        (window.editor().shown_title.as_str(), window.map().options().tile('M')),
        ("so_long - a.ber", None)
    );

    window.run(Command::Redo);
    window.run(Command::Save);
    window.see("Saved the rules");
    assert_eq!(window.editor().shown_title, "so_long - a.ber");
    window.run(Command::Undo);
    assert!(window.harness.query_by_label_contains("Saved the rules").is_none());
    assert_eq!(
        (window.editor().shown_title.as_str(), window.map().options().tile('M')),
        ("so_long - a.ber *", None)
    );
}

#[test]
fn the_list_judges_a_closed_map_by_the_unsaved_rules() {
    let mut window =
        Window::project(&[("a.ber", ROOM), ("b.ber", &ROOM.replace("1000001", "100T001"))]);
    window.see("b.ber: Invalid");
    window.run(Command::ChangeRules(Change::Letter('T', Some(Tile::Hazard))));
    window.see("b.ber: Valid");
    window.run(Command::RevertRules);
    window.see("b.ber: Invalid");
}

#[test]
fn saving_rules_names_a_map_that_can_no_longer_be_won() {
    let config = "legend = { M = 'floor' }\nrules.'ber/enemy-blocks' = 'off'\n";
    let mut window = Window::project(&[
        ("a.ber", ROOM),
        ("b.ber", "1111111\n1P0M0C1\n1E11111\n1111111\n"),
        ("so_long.toml", config),
    ]);
    window.run(enemy('M'));
    window.run(Command::SaveRules);
    window.see("Could no longer be won: b.ber");
}

#[test]
fn a_typo_in_the_config_is_a_problem_with_its_line_and_can_be_mended() {
    let mut window = Window::project(&[("a.ber", ROOM), ("b.ber", ROOM), ("so_long.toml", "")]);
    fs::write(window.folder.path().join("so_long.toml"), "# Mine.\r\ndialect = 'bonsu'\r\n")
        .unwrap();
    window.see("so_long.toml, line 2");
    window.see("b.ber: Not checked");
    window.open("b.ber");
    assert_eq!(window.map().name(), "b.ber");

    window.click("Edit so_long.toml…");
    window.keys(Modifiers::COMMAND, &[Key::A]);
    window.send([Event::Paste("# Mine.\nenemies = 'M'\n".into())]);
    window.click("Save");
    window.see("a.ber: Valid");
    assert_eq!(window.file("so_long.toml"), "# Mine.\r\nenemies = 'M'\r\n");
}
