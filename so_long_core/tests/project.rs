//! The model of a project, and the edits of its config, as a dependent crate uses them.

use std::path::Path;

use so_long_core::lint::{Level, Rule};
use so_long_core::project::{
    Change, Config, ConfigText, Error, Flags, InitOptions, Kind, MemoryFolder, Overwrite, Project,
    Proposal, Scope, Storage,
};
use so_long_core::{Dialect, Tile};

const VALID: &str = "11111\n1PCE1\n11111\n";
const NO_COIN: &str = "11111\n1P0E1\n11111\n";

#[test]
fn a_project_knows_its_members_and_what_is_expected_of_each() {
    let folder = tempfile::tempdir().unwrap();
    knows_its_members(Storage::default(), folder.path());
    knows_its_members(Storage::new(MemoryFolder::default()), Path::new("game"));
}

fn knows_its_members(storage: Storage, folder: &Path) {
    let config = "exclude = ['old']\n[[override]]\npaths = ['no_coin.ber']\nexpect = 'invalid'";
    for (name, text) in [
        ("so_long.toml", config),
        (".gitignore", "build\n{a,b}.ber\n"),
        ("10.ber", VALID),
        ("2.ber", VALID),
        ("a.ber", VALID),
        ("{a,b}.ber", NO_COIN),
        ("no_coin.ber", NO_COIN),
        ("items.json", "[]"),
        ("old/a.ber", NO_COIN),
        ("build/a.ber", NO_COIN),
        ("1/2/3/4/5/6/deep.ber", VALID),
    ] {
        storage.create_folder_for(folder.join(name)).unwrap();
        storage.write(folder.join(name), text.as_bytes()).unwrap();
    }
    let project = Project::new(storage, Flags::default()).unwrap();
    let listing = project.list(folder);
    let names: Vec<_> = listing.members.iter().map(|map| map.path().file_name().unwrap()).collect();
    assert_eq!(names, ["deep.ber", "10.ber", "2.ber", "a.ber", "no_coin.ber"]);
    assert_eq!(listing.excluded, [folder.join("old/a.ber")]);
    for member in &listing.members {
        assert!(member.check().unwrap().report().passed());
        assert_eq!(member.is_expected_to_fail(), member.path().ends_with("no_coin.ber"));
    }
    let own_maps = project.own_maps(folder).members;
    assert_eq!(
        Vec::from_iter(own_maps.iter().map(|map| map.path().file_name().unwrap())),
        ["2.ber", "10.ber", "a.ber", "no_coin.ber"]
    );
    assert_eq!(Kind::of(project.storage(), folder), Kind::Map);
}

fn in_memory(files: &[(&str, &str)]) -> Project {
    let storage = Storage::new(MemoryFolder::default());
    for (name, text) in files {
        storage.write(name, text.as_bytes()).unwrap();
    }
    Project::new(storage, Flags::default()).unwrap()
}

#[test]
fn a_failed_write_of_several_files_leaves_all_as_they_were() {
    let project = in_memory(&[("old", "mine"), ("folder/file", "")]);
    let storage = project.storage();
    let files = ["old", "new", "folder"].map(|name| (Path::new(name), b"theirs".as_slice()));
    assert!(matches!(storage.write_all(&files, Overwrite::Allowed), Err(Error::Write(..))));
    assert_eq!(storage.read("old").unwrap().text(), b"mine");
    assert!(!storage.exists("new"));
}

#[test]
fn a_level_has_the_mode_and_the_seed_of_its_campaign() {
    let config = "campaign.levels = [{ path = './a.ber', mode = 'real-time', seed = 7 }]";
    let project = in_memory(&[("so_long.toml", config), ("a.ber", VALID)]);
    let level = project.load_map("a.ber").unwrap();
    let game = level.solver().game(&level.map().unwrap());
    assert_eq!((game.mode().name(), game.seed()), ("real-time", 7));
    let with_flag =
        Project::new(project.storage().clone(), Flags::default().with_seed(Some(2))).unwrap();
    assert_eq!(with_flag.member("a.ber").unwrap().config().seed(), Some(2));
}

#[test]
fn an_unknown_letter_yields_to_any_declaration_and_none_takes_it_out() {
    let tile = |config: &str| {
        Config::from_toml(&format!("legend.X = 'unknown'\n{config}"), "a.ber")
            .unwrap()
            .options()
            .tile('X')
    };
    assert_eq!(tile(""), Some(Tile::Floor));
    assert_eq!(tile("enemies = 'X'"), Some(Tile::Enemy));
    assert_eq!(tile("[[override]]\npaths = ['a.ber']\ndialect = 'bonus'"), Some(Tile::Exit));
    assert_eq!(tile("[[override]]\npaths = ['a.ber']\nlegend.X = 'none'"), None);
}

#[test]
fn a_proposal_keeps_every_line_however_the_config_is_spelled() {
    for config in [
        "# Only a comment.",
        "hazards = 'L' # Lava.\n\n# Mine.\n[legend.M] # A guard.\ntile = 'enemy'\nstopped-by = []\n# The end.\n",
        "\u{FEFF}# From Windows.\r\nlegend.W = 'wall'\r\n",
        "override = [\n  # Old maps.\n  { paths = ['old'], dialect = 'bonus' },\n]\n",
    ] {
        let project = in_memory(&[
            ("so_long.toml", config),
            ("a.ber", "111111\n1PCNE1\n111111\n"),
            ("invalid/a.ber", NO_COIN),
        ]);
        let written =
            Proposal::new(&project, ".", &InitOptions::default()).unwrap().text().to_bytes();
        let text = String::from_utf8(written.clone()).unwrap();
        for line in config.trim_start_matches('\u{FEFF}').lines() {
            assert!(text.contains(line), "`{line}` is gone from:\n{text}");
        }
        project.storage().write("so_long.toml", &written).unwrap();
        let project = project.reloaded();
        assert!(
            project.list(".").members.iter().all(|member| member
                .check()
                .unwrap()
                .report()
                .passed()),
            "{text}"
        );
        assert_eq!(
            Proposal::new(&project, ".", &InitOptions::default()).unwrap().text().to_bytes(),
            written
        );
    }
}

fn open(text: &str) -> ConfigText {
    ConfigText::parse(&Storage::default(), Path::new("so_long.toml"), &text.into()).unwrap()
}

fn written(text: &ConfigText) -> String {
    String::from_utf8(text.to_document().to_bytes()).unwrap()
}

fn enemies(text: &ConfigText, map: &str) -> String {
    text.config(Path::new(map), &Flags::default()).unwrap().enemies().to_owned()
}

const ADD_M: [Change; 1] = [Change::Letter('M', Some(Tile::Enemy))];

#[test]
fn a_change_reaches_its_scope_and_keeps_the_exceptions_of_other_maps() {
    let maps = ["maps/a.ber", "maps/b.ber", "maps/c.ber", "maps/in/a.ber", "plain.ber"];
    let config = "enemies = 'K'\n\
        [[override]]\npaths = ['maps/b.ber']\nenemies = 'Z'\n\
        [[override]]\npaths = ['maps/a.ber']\nenemies = 'Q'\n\
        [[override]]\npaths = ['plain.ber']\nenemies = ''\n";
    for (scope, wanted) in [
        (Scope::Map, ["QM", "Z", "K", "K", ""]),
        (Scope::Folder, ["QM", "Z", "KM", "K", ""]),
        (Scope::Project, ["QM", "ZM", "KM", "KM", ""]),
    ] {
        let mut text = open(config);
        text.apply(&ADD_M, Path::new(maps[0]), scope).unwrap();
        assert_eq!(maps.map(|map| enemies(&text, map)), wanted, "{}", written(&text));
    }
}

#[test]
fn a_second_change_goes_into_the_same_override() {
    let mut text = open("\u{FEFF}# Mine.\r\nscreen = '800x600'\r\n");
    let level = Change::Level(Rule::EnemyBlocks, Level::Warning);
    for change in [ADD_M[0].clone(), Change::Dialect(Dialect::Bonus), level] {
        text.apply(&[change], Path::new("{a}.ber"), Scope::Map).unwrap();
    }
    assert_eq!(
        written(&text),
        "\u{FEFF}# Mine.\r\nscreen = '800x600'\r\n\r\n[[override]]\r\npaths = [\"[{]a[}].ber\"]\r\n\
         enemies = \"M\"\r\ndialect = \"bonus\"\r\nrules = { \"ber/enemy-blocks\" = \"warning\" }\r\n"
    );
}

#[test]
fn a_refused_change_leaves_the_text_alone() {
    let config = "dialect = 'bonus'\nlegend = { W = 'wall' }\n";
    for change in [Change::Letter('X', Some(Tile::Enemy)), Change::Letter('W', None)] {
        let mut text = open(config);
        assert!(text.apply(&[change], Path::new("a.ber"), Scope::Map).is_err());
        assert_eq!(written(&text), config);
    }
}

#[test]
fn overrides_that_are_written_inline_can_be_edited() {
    let mut text = open("override = [ # Mine.\n{ paths = ['*.ber'], enemies = 'Z' }]\n");
    text.apply(&ADD_M, Path::new("a.ber"), Scope::Map).unwrap();
    assert_eq!([enemies(&text, "a.ber"), enemies(&text, "b.ber")], ["ZM", "Z"]);
    assert!(written(&text).contains("# Mine."));
}

#[test]
fn a_renamed_or_copied_map_keeps_the_override_that_names_it() {
    let mut text = open("exclude = ['a.ber']\n[[override]]\npaths = ['./a.ber']\nenemies = 'M'\n");
    assert!(text.name_copy(Path::new("a.ber"), Path::new("b.ber")));
    assert!(text.rename(Path::new("a.ber"), Path::new("new/c.ber")));
    assert!(!text.rename(Path::new("a.ber"), Path::new("d.ber")));
    assert_eq!(
        written(&text),
        "exclude = [\"new/c.ber\"]\n[[override]]\npaths = [\"new/c.ber\", \"b.ber\"]\nenemies = 'M'\n"
    );
}

/// On a disk that ignores case, both names are one file. On any other, the second can be taken.
#[test]
fn a_name_can_change_its_case_but_never_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let disk = Storage::default();
    std::fs::write(path("Level.ber"), "first").unwrap();
    disk.rename(path("Level.ber"), path("level.ber")).unwrap();
    assert_eq!(disk.entries(folder.path()).unwrap()[0].0, "level.ber");
    let other = if path("LEVEL.ber").exists() { "other.ber" } else { "LEVEL.ber" };
    std::fs::write(path(other), "second").unwrap();
    assert!(disk.rename(path(other), path("level.ber")).is_err());
    assert_eq!(std::fs::read(path("level.ber")).unwrap(), b"first");
}
