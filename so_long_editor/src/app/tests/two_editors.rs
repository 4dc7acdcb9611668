//! Two editors work on one project at random. The config always loads, and nothing that was saved
//! or acknowledged is lost.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use so_long_core::project::Change;
use so_long_core::{Dialect, Tile};

use super::rules::{enemy, failing};
use super::*;
use crate::model::{Button, Gesture};
use crate::ui::Naming;

const MAPS: [&str; 3] = ["a.ber", "b.ber", "bonus/z.ber"];
const CONFIG: &str = "# Mine.\n[[override]]\npaths = ['bonus/z.ber']\ndialect = 'bonus'\n";

#[derive(Clone, Debug)]
enum Step {
    Open(usize),
    Paint(usize, usize),
    AddEnemy(char),
    SetDialect(Dialect),
    /// The number picks the answer, if the editor asks for a scope.
    Save(usize),
    Rename,
    CrashAndRecover,
}

fn steps() -> impl Strategy<Value = Vec<(usize, Step)>> {
    let step = prop_oneof![
        2 => (0..MAPS.len()).prop_map(Step::Open),
        2 => (2..6usize, 1..3usize).prop_map(|(x, y)| Step::Paint(x, y)),
        4 => select(&['K', 'M', 'N', 'X'][..]).prop_map(Step::AddEnemy),
        1 => select(Dialect::ALL).prop_map(Step::SetDialect),
        4 => (0..3usize).prop_map(Step::Save),
        1 => Just(Step::Rename),
        1 => Just(Step::CrashAndRecover),
    ];
    proptest::collection::vec((0..2usize, step), 1..24)
}

struct Workshop {
    editors: Vec<Editor>,
    /// Each of `MAPS` has this path now, and this text on the disk.
    files: Vec<(PathBuf, Vec<u8>)>,
    /// Each index into `MAPS` with a letter that was saved as its enemy.
    saved_enemies: BTreeSet<(usize, char)>,
    renames: usize,
    folder: TempDir,
}

impl Workshop {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("bonus")).unwrap();
        fs::write(folder.path().join("so_long.toml"), CONFIG).unwrap();
        let texts = [ROOM.to_owned(), ROOM.replace("1000001", "100M001"), ROOM.replace('E', "X")];
        let files: Vec<_> = MAPS
            .iter()
            .zip(texts)
            .map(|(name, text)| (folder.path().join(name), text.into_bytes()))
            .collect();
        for (path, text) in &files {
            fs::write(path, text).unwrap();
        }
        let editors = vec![start(folder.path(), &files[0].0), start(folder.path(), &files[0].0)];
        Self { editors, files, saved_enemies: BTreeSet::new(), renames: 0, folder }
    }

    fn take(&mut self, who: usize, step: &Step) {
        let editor = &mut self.editors[who];
        let shown =
            self.files.iter().position(|(path, _)| editor.documents.shown().path() == Some(path));
        match (step, shown) {
            (Step::Open(map), _) => editor.run(Command::OpenRecent(self.files[*map].0.clone())),
            (Step::Paint(x, y), _) => {
                for gesture in [
                    Gesture::PickSymbol('C'),
                    Gesture::Press(Position::new(*x, *y), Button::Paint),
                    Gesture::Release,
                ] {
                    editor.run(Command::Paint(gesture));
                }
            }
            (Step::AddEnemy(letter), _) => editor.run(enemy(*letter)),
            (Step::SetDialect(dialect), _) => {
                editor.run(Command::ChangeRules(Change::Dialect(*dialect)))
            }
            (Step::Save(answer), Some(map)) => self.save(who, map, *answer),
            (Step::Rename, Some(map)) => {
                self.renames += 1;
                let old = &self.files[map].0;
                let new = old.with_file_name(format!("renamed_{}.ber", self.renames));
                let name = new.strip_prefix(self.folder.path()).unwrap().to_string_lossy();
                editor.run(Command::NameMap(Naming::Rename, name.into_owned()));
                self.files[map].0 = new;
            }
            (Step::CrashAndRecover, _) => self.crash(who),
            // The other editor has renamed the shown map's file.
            (Step::Save(_) | Step::Rename, None) => {}
        }
        self.editors[who].view.dialog = None;
        for map in self.editors[who].documents.all_mut() {
            map.check();
        }
    }

    fn save(&mut self, who: usize, map: usize, answer: usize) {
        let editor = &mut self.editors[who];
        let unsaved = editor.project.unsaved_rules_in_words();
        editor.run(Command::Save);
        while let Some(Dialog::Scope { question, which, then }) = editor.view.dialog.take() {
            let choices: Vec<_> =
                question.scopes.into_iter().filter_map(|(_, choice)| choice.ok()).collect();
            let choice = choices[answer % choices.len()].clone();
            editor.run(Command::SaveRulesInScope { place: question.place, choice, which, then });
        }
        let shown = editor.documents.shown();
        if !shown.is_modified()
            && fs::read(&self.files[map].0).unwrap() == shown.grid().document().to_bytes()
        {
            self.files[map].1 = shown.grid().document().to_bytes();
        }
        // A change either is still listed as unsaved, or must be in the file from now on.
        let left = editor.project.unsaved_rules_in_words();
        for line in unsaved.iter().filter(|line| !left.contains(line)) {
            let is_from = |(path, _): &(PathBuf, _)| {
                line.ends_with(&format!("(from {})", path.file_name().unwrap().display()))
            };
            if line.contains("as enemy")
                && let Some(map) = self.files.iter().position(is_from)
            {
                self.saved_enemies.insert((map, line.chars().nth(1).unwrap()));
            }
        }
    }

    fn crash(&mut self, who: usize) {
        let before = unsaved_work(&self.editors[who]);
        drop(self.editors.remove(who));
        let mut editor = start(self.folder.path(), &self.files[0].0);
        editor.offer_lost_work();
        while matches!(editor.view.dialog, Some(Dialog::Recover(_))) {
            editor.run(Command::RestoreWork(0));
        }
        assert_eq!(unsaved_work(&editor), before);
        self.editors.insert(who, editor);
    }

    fn check(&self) {
        // Panics if the config does not load for any map.
        failing(self.folder.path());
        let project = so_long_core::project::Project::default();
        for &(map, letter) in &self.saved_enemies {
            let member = project.member(&self.files[map].0).unwrap();
            assert_eq!(
                member.config().settings().options().tile(letter),
                Some(Tile::Enemy),
                "{letter} in {}",
                MAPS[map]
            );
        }
        for (path, text) in &self.files {
            assert_eq!(fs::read(path).unwrap(), *text);
        }
        assert!(
            fs::read_to_string(self.folder.path().join("so_long.toml"))
                .unwrap()
                .contains("# Mine.")
        );
    }

    fn collectibles_on_disk(&self) -> Vec<BTreeSet<usize>> {
        let places = |text: &[u8]| (0..text.len()).filter(|&at| text[at] == b'C').collect();
        self.files.iter().map(|(_, text)| places(text)).collect()
    }
}

fn start(folder: &Path, map: &Path) -> Editor {
    let mut project = project_in(folder);
    project.open_folder(folder);
    Editor::new(&Context::default(), OpenMap::open(map, &project).unwrap(), project)
}

fn unsaved_work(editor: &Editor) -> (BTreeSet<(String, String)>, Vec<String>) {
    let modified = editor.documents.all().iter().filter(|map| map.is_modified());
    (modified.map(|map| (map.name(), rows(map))).collect(), editor.project.unsaved_rules_in_words())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(23), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nothing_is_lost_and_the_config_always_loads(steps in steps()) {
        let mut workshop = Workshop::new();
        for (who, step) in &steps {
            let before = workshop.collectibles_on_disk();
            workshop.take(*who, step);
            workshop.check();
            // Painting only adds collectibles, so a save that overwrote another would lose some.
            let after = workshop.collectibles_on_disk();
            prop_assert!(before.iter().zip(&after).all(|(old, new)| old.is_subset(new)));
        }
    }
}
