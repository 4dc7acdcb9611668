//! What users stored with the first release of a format opens whole. That release wrote or read
//! each file in `format_1`, so never change them.

use std::path::Path;

use crate::support::{Project, sample};
use so_long_core::Tile;
use so_long_core::adventure::{Game, Limit, Limits, Pack};
use so_long_core::lint::{Expect, Level, Rule};
use so_long_core::project::{self, Config, PackFolder};

const CONFIG: &str = include_str!("format_1/so_long.toml");

#[test]
fn a_config_with_every_key_opens() {
    let config = |path: &str| Config::from_toml(CONFIG, Path::new(path)).unwrap();
    let level = config("maps/a.ber");
    let options = level.settings().options();
    assert_eq!(
        ['X', 'M', 'T'].map(|c| options.tile(c).unwrap()),
        [Tile::Enemy, Tile::Enemy, Tile::Hazard]
    );
    assert_eq!(level.settings().level(Rule::SealedArea), Level::Warning);
    assert_eq!(level.limits(), Limits::default().with(Limit::QuestsToWin, 2));
    assert_eq!(config("maps/invalid/a.ber").settings().expect(), Expect::Invalid);
    assert!(config("vendor/a.ber").is_excluded() && !level.is_excluded());

    let project =
        Project::with(&[("so_long.toml", CONFIG), ("a.ber", "1111111\n1PCXET1\n1111111\n")]);
    assert_eq!(project.run("lint").code, 0);
}

#[test]
fn a_story_save_loads() {
    let project = Project::with(&[("save.txt", include_str!("format_1/save.txt"))]);
    project.write("story.json", std::fs::read(sample("stories/last_ferry.story.json")).unwrap());
    let played = project.pipe("play story.json", "0\n3\n").out;
    assert!(played.split_once("Loaded.").unwrap().1.contains("The Logbook"), "{played}");
}

#[test]
fn an_adventure_save_loads() {
    let pack = sample("so_long_cli/tests/format_1/pack");
    let folder = PackFolder::open(&project::Storage::default(), pack).unwrap();
    let small = Limits::default().with(Limit::Depth, 1).with(Limit::ItemCountdown, 1);
    let mut game = Game::new(&Pack::read(folder.files()).unwrap(), small, 0).unwrap();
    project::load_adventure(&project::Storage::default(), folder.save_file(), &mut game).unwrap();
    game.choose(game.pick("3").unwrap());
    assert!(game.is_won() && game.seed() == 7);
}
