//! A whole project: its tabs, its rules, its sprites and its enemies.

use so_long_core::Tile;

use super::*;

pub(super) const CORRIDOR: &str = "1111111111111\n1P0000M000CE1\n1101111111111\n1111111111111\n";

impl Window {
    pub(super) fn project(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Self::reopened(folder)
    }

    pub(super) fn reopened(folder: TempDir) -> Self {
        let open_map = OpenMap::blank(&project_in(folder.path()));
        let mut window = Self::of(folder, open_map);
        window.open(".");
        window
    }

    pub(super) fn open(&mut self, name: &str) {
        self.run(Command::OpenRecent(self.folder.path().join(name)));
    }

    pub(super) fn tabs(&self) -> Vec<String> {
        self.editor().documents.all().iter().map(OpenMap::name).collect()
    }

    pub(super) fn file(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    pub(super) fn name(&mut self, button: &str, name: &str) {
        self.click(button);
        self.keys(Modifiers::COMMAND, &[Key::A]);
        self.write(name);
        self.click("OK");
    }
}

#[test]
fn maps_are_listed_added_copied_renamed_and_deleted() {
    let mut window = Window::project(&[("10.ber", ROOM), ("2.ber", "111\n")]);
    window.see("10.ber: Valid");
    window.see("2.ber: Invalid");
    window.name("Add a map", "new");
    window.name("Duplicate this map", "10");
    window.see("exists already");
    window.click("Cancel");
    window.name("Duplicate this map", "twin");
    window.name("Rename this map", "other");
    assert_eq!(
        (window.tabs().join(" ").as_str(), window.file("other.ber")),
        ("2.ber new.ber other.ber", window.file("new.ber"))
    );
    window.click("Delete this map");
    assert!(window.folder.path().join("other.ber").exists());
    window.click("Delete");
    assert_eq!(window.editor().project.listing().unwrap().maps.len(), 3);
}

#[test]
fn tabs_keep_their_own_undo_and_come_back_with_the_project() {
    let mut window = Window::project(&[("a.ber", ROOM), ("b.ber", ROOM)]);
    window.drag(PointerButton::Primary, (2, 2), (2, 2));
    window.see("b.ber: Valid");
    window.click("b.ber: Valid");
    assert!(!window.map().history.can_undo());
    window.drag(PointerButton::Primary, (3, 2), (3, 2));
    window.keys(Modifiers::COMMAND, &[Key::Q]);
    window.click("Save");
    assert!(!window.editor().view.may_close);
    window.click("Discard");
    assert!(
        window.editor().view.may_close
            && window.file("a.ber") != ROOM
            && window.file("b.ber") == ROOM
    );
    let Window { harness, folder } = window;
    drop(harness);
    assert_eq!(Window::reopened(folder).tabs(), ["a.ber", "b.ber"]);
}

#[test]
fn an_enemy_is_declared_shuts_a_corridor_and_lint_agrees() {
    let mut window = Window::project(&[
        ("a.ber", CORRIDOR),
        ("so_long.toml", "# Mine.\r\nenemies = \"Z\" # Zombies.\r\n"),
    ]);
    window.click("M is an enemy");
    window.see("Can be won alive (real-time, with seed 0)");
    window.click("M moves: roam");
    window.drag(PointerButton::Primary, (2, 2), (2, 2));
    window.see("Cannot be won (real-time, with seed 0)");
    window.see("Valid, with 1 warning");
    assert!(window.harness.query_by_label_contains("This map can be won").is_none());
    window.keys(Modifiers::COMMAND, &[Key::S]);
    assert_eq!(
        window.file("so_long.toml"),
        "# Mine.\r\nenemies = \"ZM\" # Zombies.\r\n\r\n[legend.M]\r\ntile = \"enemy\"\r\nmoves = \"roam\"\r\n"
    );

    fs::write(
        window.folder.path().join("so_long.toml"),
        "enemies = 'M'\nrules.'ber/enemy-blocks' = 'error'",
    )
    .unwrap();
    window.see("Invalid: 1 error");
}

#[test]
fn a_rule_that_an_override_would_hide_is_saved_for_this_map() {
    let mut window = Window::project(&[
        ("a.ber", CORRIDOR),
        ("so_long.toml", "[[override]]\npaths = ['*.ber']\nenemies = 'Z'\n"),
    ]);
    window.click("M is an enemy");
    window.click("Save rules");
    assert!(
        window
            .file("so_long.toml")
            .ends_with("[[override]]\npaths = [\"a.ber\"]\nenemies = \"ZM\"\n")
    );
}

#[test]
fn sprites_are_found_picked_and_kept() {
    let sprite = "\"1 1 1 1\" \"a c red\" \"a\"";
    let mut window =
        Window::project(&[("a.ber", ROOM), ("art/wall.xpm", sprite), ("art/odd.xpm", sprite)]);
    window.click("Find in a folder…");
    window.write("art");
    window.click("Use this folder");
    window.see("Sprite of the wall: wall.xpm");
    window.click("Sprite of the exit: built in");
    window.click("odd.xpm");
    window.click("Keep these");
    assert_eq!(
        window.file("so_long.toml").replace("\\\\", "/"),
        "[textures]\nwall = \"art/wall.xpm\"\nexit = \"art/odd.xpm\"\n"
    );
}

#[test]
fn a_play_test_takes_a_mode_starts_at_the_cursor_and_replays() {
    let mut window = Window::project(&[("a.ber", CORRIDOR), ("so_long.toml", "enemies = 'M'")]);
    window.click("Watch");
    window.see("Solved!");
    window.keys(Modifiers::NONE, &[Key::Escape]);
    window.click("turn-based");
    window.see("(turn-based, with seed 0)");
    window.send(window.button(PointerButton::Primary, (9, 1), false).into_iter().take(1));
    window.keys(Modifiers::SHIFT, &[Key::F5]);
    window.keys(Modifiers::NONE, &[Key::D, Key::D]);
    window.see("You win!");
}

#[test]
fn stamp_replace_and_shift_click_paint() {
    let mut window = Window::new(ROOM);
    window.write("s");
    window.drag(PointerButton::Primary, (1, 3), (2, 3));
    window.keys(Modifiers::COMMAND, &[Key::B]);
    window.send(
        [
            window.button(PointerButton::Primary, (1, 2), true),
            window.button(PointerButton::Primary, (4, 2), false),
        ]
        .concat(),
    );
    assert_eq!(window.rows(), "1111111 1P00001 1C0C001 1C000E1 1111111");
    window.write("1");
    window.keys(Modifiers::CTRL | Modifiers::COMMAND, &[Key::H]);
    window.drag(PointerButton::Primary, (1, 2), (1, 2));
    assert_eq!(window.rows(), "1111111 1P00001 1101001 11000E1 1111111");
    window.write("bc");
    window.drag(PointerButton::Primary, (2, 1), (2, 1));
    let pos = window
        .editor()
        .snapshot()
        .tab()
        .canvas
        .camera
        .viewport()
        .tile(Position::new(5, 1))
        .center();
    window.send([true, false].map(|pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::SHIFT,
    }));
    assert!(window.rows().starts_with("1111111 1PCCCC1"));
}

#[test]
fn every_tile_has_a_key_on_any_layout() {
    let mut window = Window::project(&[("a.ber", ROOM), ("so_long.toml", "enemies = 'F'")]);
    for (typed, place, tile) in [
        ("с", Key::C, Tile::Collectible),
        ("&", Key::Num1, Tile::Wall),
        ("F", Key::F, Tile::Enemy),
        ("]", Key::CloseBracket, Tile::Floor),
    ] {
        let key = Event::Key {
            key: place,
            physical_key: Some(place),
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        };
        window.send([key, Event::Text(typed.into())]);
        let open_map = window.map();
        assert_eq!(open_map.options().tile(open_map.tools.symbol), Some(tile));
    }
}

#[test]
fn show_paints_nothing_and_a_misnamed_map_has_a_route() {
    let mut window = Window::new("1111111\n1P00001\n1C000E0\n1111111\n");
    window.keys(Modifiers::NONE, &[Key::ArrowRight, Key::Enter]);
    window.click("Show 3:7");
    assert_eq!(window.rows(), "1111111 1P10001 1C000E0 1111111");
    let path = window.folder.path().join("level.txt");
    fs::write(&path, ROOM).unwrap();
    window.run(Command::OpenRecent(path));
    window.keys(Modifiers::NONE, &[Key::F6]);
    window.see("Route: 6 moves");
}

#[test]
fn a_small_window_is_two_thirds_canvas_and_the_last_tab_leads_to_the_start() {
    let mut window = Window::new(ROOM);
    window.harness.set_size(vec2(800.0, 600.0));
    window.harness.run_steps(5);
    let canvas = window.harness.get_by_label_contains("The map:").rect();
    let all = window.harness.ctx.content_rect();
    // The harness keeps a margin of 8 px, which a real window has not.
    assert!(canvas.width() >= (all.width() - 16.0) * 2.0 / 3.0, "{canvas} of {all}");
    window.keys(Modifiers::COMMAND, &[Key::W]);
    window.see("Recent maps");
    window.click("a.ber");
    window.see("7×5");
}

#[test]
fn closing_a_hidden_window_still_asks() {
    let mut window = Window::new(ROOM);
    window.drag(PointerButton::Primary, (2, 2), (2, 2));
    let mut input = egui::RawInput::default();
    input
        .viewports
        .entry(egui::ViewportId::ROOT)
        .or_default()
        .events
        .push(egui::ViewportEvent::Close);
    let editor = window.harness.state_mut().as_mut().unwrap();
    let output = editor.view.context.clone().run_logic(&input, |_| editor.logic());
    assert!(
        output
            .viewport_commands
            .into_iter()
            .any(|(_, commands)| commands.contains(&ViewportCommand::CancelClose))
    );
    window.see("Save your changes?");
}

#[test]
fn a_map_goes_to_tiled_and_comes_back_as_new_work() {
    let mut window = Window::new(CORRIDOR);
    for (command, button, message) in
        [("Export for Tiled…", "Export", "Exported"), ("Import from Tiled…", "Import", "untitled")]
    {
        window.click("File");
        window.click(command);
        window.write("level.tmx");
        window.click(button);
        window.see(message);
    }
    assert!(window.folder.path().join("level.tileset.png").exists());
    assert_eq!((window.tabs().len(), window.rows()), (2, CORRIDOR.trim_end().replace('\n', " ")));
    assert!(window.map().is_modified() && window.map().path().is_none());
}

#[test]
fn an_import_asks_what_each_unknown_tile_is() {
    let map = r#"{"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1}],
        "layers": [{"type": "tilelayer", "name": "A", "width": 3, "height": 1, "data": [7, 8, 7]}]}"#;
    let mut window = Window::project(&[("a.ber", ROOM), ("b.tmj", map)]);
    window.run(Command::OpenRecent(window.folder.path().join("b.tmj")));
    window.see("tile 7, in 2 cells");
    for label in ["Tile 7 in Layer A", "wall (1)", "Import"] {
        window.click(label);
    }
    window.see("untitled");
    assert_eq!(window.rows(), "101");
}

#[test]
fn the_list_has_the_maps_that_lint_checks() {
    let window = Window::project(&[
        ("a.ber", ROOM),
        ("1/2/3/4/5/6/deep.ber", ROOM),
        ("old/b.ber", "111"),
        ("build/c.ber", "111"),
        ("a.story.json", "[]"),
        (".gitignore", "build"),
        ("so_long.toml", "exclude = ['old']"),
    ]);
    let maps = &window.editor().project.listing().unwrap().maps;
    assert_eq!(
        Vec::from_iter(maps.iter().map(|map| map.file_name().unwrap())),
        ["a.ber", "deep.ber"]
    );
}
