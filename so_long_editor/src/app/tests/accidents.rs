//! A click, a drop or a paste does only what was meant.

use egui::Pos2;

use super::*;

const SPRITE: &str = "\"1 1 1 1\" \"a c red\" \"a\"";
const LARGE_ROOM: &str = "1111111111111\n1P00000000001\n1000000000001\n1000000000001\n1000000000001\n\
    1000000000001\n1000000000001\n1000000000001\n1C000000000E1\n1111111111111\n";

impl Window {
    /// Clicks twice, with a frame for each press and each release, within a third of a second.
    fn double_click(&mut self, pos: Pos2) {
        let start = self.harness.ctx.input(|input| input.time) + 1.0;
        for (step, pressed) in (1..).zip([true, false, true, false]) {
            let button = PointerButton::Primary;
            let modifiers = Modifiers::NONE;
            let input = self.harness.input_mut();
            input.time = Some(start + 0.08 * f64::from(step));
            input.events = vec![
                Event::PointerMoved(pos),
                Event::PointerButton { pos, button, pressed, modifiers },
            ];
            self.harness.step();
        }
        self.harness.run_steps(3);
    }
}

#[test]
fn a_double_click_on_a_dialog_s_button_paints_nothing() {
    let mut window = Window::new(LARGE_ROOM);
    window.write("c");
    window.keys(Modifiers::COMMAND, &[Key::R]);
    let button = window.harness.get_by_label("Cancel").rect().center();
    let viewport = window.editor().snapshot().tab().canvas.camera.viewport();
    assert!(viewport.rect(&window.map().grid().area()).contains(button));
    window.double_click(button);
    assert!(window.editor().view.dialog.is_none() && !window.map().is_modified());
    window.double_click(button);
    assert!(window.map().is_modified());
}

#[test]
fn a_double_click_on_discard_gives_up_one_map() {
    let mut window = Window::project(&[("a.ber", ROOM), ("b.ber", ROOM)]);
    window.drag(PointerButton::Primary, (2, 2), (2, 2));
    window.open("b.ber");
    window.drag(PointerButton::Primary, (2, 2), (2, 2));
    window.keys(Modifiers::COMMAND, &[Key::Q]);
    window.double_click(window.harness.get_by_label("Discard").rect().center());
    window.see("b.ber has changes");
    assert!(!window.editor().view.may_close);
}

#[test]
fn a_drop_waits_for_save_as() {
    let mut window = Window::project(&[("a.ber", ROOM), ("b.ber", LARGE_ROOM)]);
    window.keys(Modifiers::COMMAND | Modifiers::SHIFT, &[Key::S]);
    let dropped = Dropped(window.folder.path().join("b.ber"));
    window.harness.input_mut().dropped_files.push(Arc::new(dropped));
    window.write("c");
    window.click("Save");
    assert_eq!((window.file("c.ber").as_str(), window.map().name().as_str()), (ROOM, "b.ber"));
}

#[test]
fn only_tiles_are_pasted_and_a_moved_paste_says_so() {
    let mut window = Window::new(ROOM);
    for text in ["https://example.com/a.ber", "http://10.10.10.101", "Dear Ann,\nhello"] {
        window.send([Event::Paste(text.into())]);
        window.see("Not pasted");
        assert!(!window.map().is_modified());
    }
    window.send([Event::Paste(ROOM.replace("1000001", "10M0C01"))]);
    window.see("Pasted over the whole map");
    assert_eq!(window.rows(), "1111111 1P00001 10M0C01 1C000E1 1111111");
    window.drag(PointerButton::Primary, (2, 2), (2, 2));
    window.keys(Modifiers::NONE, &[Key::Escape]);
    window.drag(PointerButton::Primary, (2, 2), (2, 2));
    window.send([Event::Cut]);
    window.send([Event::Paste("M\n".into())]);
    assert!(window.rows().contains("10M0C01"));
}

#[test]
fn one_unreadable_picture_is_named_and_the_rest_are_used() {
    let config = "[textures]\nwall = 'wall.xpm'\nexit = 'door.xpm'\n";
    let mut window = Window::project(&[
        ("a.ber", ROOM),
        ("wall.xpm", SPRITE),
        ("door.xpm", "oops"),
        ("so_long.toml", config),
    ]);
    window.see("door.xpm: ");
    let used = window.editor().view.art.used_files().into_iter().map(|choice| choice.path);
    assert_eq!(Vec::from_iter(used), [window.folder.path().join("wall.xpm")]);
    window.harness.run_steps(10);
    window.click("Remove door.xpm");
    window.click("Save rules");
    assert_eq!(window.file("so_long.toml"), "[textures]\nwall = 'wall.xpm'\n");
    assert_eq!(window.file("door.xpm"), "oops");
}

#[test]
fn an_export_for_tiled_asks_before_it_replaces_a_tileset() {
    let mut window = Window::project(&[("a.ber", ROOM), ("x.tileset.png", "mine")]);
    window.run(Command::ExportTiled);
    window.write("x");
    window.click("Export");
    window.see("x.tileset.png exists already");
    window.click("Cancel");
    assert_eq!(window.file("x.tileset.png"), "mine");
    assert!(!window.folder.path().join("x.tmx").exists());
}

#[test]
fn a_story_is_not_opened_as_a_map() {
    let mut window = Window::project(&[("a.ber", ROOM), ("a.story.json", "[]")]);
    window.open("a.story.json");
    window.see("this is a story");
    assert_eq!(window.tabs(), ["a.ber"]);
}
