//! New maps, samples and links, which have rules of their own until they are saved.

use so_long_core::game::Mode;
use so_long_core::{Dialect, Tile};

use super::rules::{enemy, failing};
use super::*;
use crate::model::{PlaySettings, SharedMap};

const BONUS: &str = "1111111\n1P0C0X1\n1000001\n1E00001\n1111111\n";

impl Window {
    fn open_link(&mut self, shared: &SharedMap) {
        let Editor { documents, project, view, .. } = self.harness.state_mut().as_mut().unwrap();
        opening::open_link(documents, project, view, shared);
        self.run(Command::ZoomToFit);
    }

    /// Ends the editor as a crash does, starts the next, and restores all that it offers.
    fn crash_and_restore(self) -> Self {
        let Window { harness, folder } = self;
        drop(harness);
        let open_map = OpenMap::blank(&project_in(folder.path()));
        let mut next = Window::of(folder, open_map);
        while next.editor().view.dialog.is_some() {
            next.run(Command::RestoreWork(0));
        }
        next
    }
}

#[test]
fn two_new_maps_do_not_share_a_dialect() {
    let mut window = Window::project(&[("a.ber", ROOM)]);
    window.run(Command::New);
    window.drag(PointerButton::Primary, (1, 1), (1, 1));
    window.run(Command::New);
    window.choose("The exit is", "X, and E is an enemy");
    window.run(Command::PreviousTab);
    assert_eq!(window.map().options().dialect(), Dialect::Mandatory);

    window.run(Command::NextTab);
    window.run(Command::CloseTab);
    window.click("Discard");
    assert!(!window.editor().project.has_unsaved_rules());
}

#[test]
fn a_new_map_whose_only_change_is_its_rules_is_recovered() {
    let mut window = Window::project(&[("a.ber", ROOM)]);
    window.run(Command::New);
    window.choose("The exit is", "X, and E is an enemy");
    window.run(enemy('M'));
    let next = window.crash_and_restore();
    assert_eq!(next.editor().shown_title, "so_long - untitled.ber *");
    assert_eq!(
        (next.map().options().dialect(), next.map().options().tile('M')),
        (Dialect::Bonus, Some(Tile::Enemy))
    );
}

#[test]
fn a_link_keeps_its_rules_and_its_game_and_is_saved_without_harm() {
    let mut window = Window::project(&[("one.ber", ROOM)]);
    let shared = SharedMap {
        mode: Some(Mode::TurnBased),
        seed: 7,
        ..SharedMap::new("one.ber", "dialect = 'bonus'", BONUS.into())
    };
    window.open_link(&shared);
    assert!(!window.editor().project.has_unsaved_rules());
    window.drag(PointerButton::Primary, (5, 3), (5, 3));

    let mut next = window.crash_and_restore();
    assert_eq!(
        next.editor().snapshot().play_settings(),
        PlaySettings { mode: Some(Mode::TurnBased), seed: 7 }
    );
    let own = next.folder.path().join("one.ber");
    next.run(Command::UsePath(ui::dialogs::Purpose::Save(None), own));
    next.see("exists already");
    next.click("Cancel");
    next.run(Command::UsePath(
        ui::dialogs::Purpose::Save(None),
        next.folder.path().join("two.ber"),
    ));
    assert_eq!(next.file("one.ber"), ROOM);
    assert_eq!(
        next.file("so_long.toml").trim(),
        "[[override]]\npaths = [\"two.ber\"]\ndialect = \"bonus\""
    );
    assert!(failing(next.folder.path()).is_empty());
}

#[test]
fn a_letter_that_is_typed_on_a_sample_reaches_the_users_own_map() {
    let mut window = Window::project(&[("a.ber", "111111\n1PMCE1\n111111\n")]);
    window.open_link(&SharedMap::new("sample.ber", "", ROOM.into()));
    window.run(enemy('M'));
    window.open("a.ber");
    assert_eq!(window.map().options().tile('M'), Some(Tile::Enemy));
}
