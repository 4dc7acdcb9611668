//! A game's own letters: how they move, what the rules make of them, and how a config says so.

#![cfg(all(feature = "project", feature = "render"))]

use std::path::Path;

use so_long_core::game::{Game, Mode, Status};
use so_long_core::generate::{Generator, Style};
use so_long_core::lint::{self, Rule};
use so_long_core::project::{Change, Config, ConfigText, Flags, Scope, Storage, TextureKey};
use so_long_core::render::{Sprite, Theme};
use so_long_core::{Definition, Direction, Map, MapOptions, Movement, Position, Tile};

fn config(text: &str) -> Config {
    Config::from_toml(text, "a.ber").unwrap()
}

fn options(text: &str) -> MapOptions {
    config(text).settings().options().clone()
}

fn map(text: &str, rows: &str) -> Map {
    Map::read(&rows.replace('/', "\n").as_str().into(), &options(text)).unwrap()
}

fn faults(text: &str, rows: &str) -> Vec<Rule> {
    let report = lint::check(&rows.replace('/', "\n").as_str().into(), config(text).settings());
    report.diagnostics().iter().map(|found| found.rule()).collect()
}

fn enemy(keys: &str) -> String {
    format!("[legend.M]\ntile = 'enemy'\n{keys}")
}

/// Returns where the first enemy stands after each of the player's moves.
fn trail(keys: &str, rows: &str, moves: &str) -> Vec<(usize, usize)> {
    let mut game = Game::new(map(&enemy(keys), rows), Mode::TurnBased, 0);
    let mut places = Vec::new();
    for letter in moves.chars() {
        game.press(letter.to_string().parse().unwrap());
        let place = game.enemies()[0].position();
        places.push((place.x, place.y));
    }
    places
}

#[test]
fn a_patrol_rests_as_it_turns_and_a_collectible_stops_it_until_taken() {
    let rows = "1111111/1M0C001/1P000E1/1111111";
    let free = trail("moves = 'patrol'", rows, "RLRLRL");
    assert_eq!(free, [(2, 1), (3, 1), (4, 1), (5, 1), (5, 1), (4, 1)]);
    let stopped = trail("moves = 'patrol'\nstopped-by = ['collectible']", rows, "RRUDRLRL");
    assert_eq!(stopped, [(2, 1), (2, 1), (1, 1), (1, 1), (2, 1), (3, 1), (4, 1), (5, 1)]);
    let map = map(&enemy("moves = 'patrol'"), rows);
    assert!(map.beat(Position::new(1, 1)).eq((1..=5).map(|x| Position::new(x, 1))));
}

#[test]
fn a_chaser_sticks_at_a_wall_that_a_hunter_walks_around() {
    let rows = "111111111/1P001M001/111010101/1CE000001/111111111";
    assert_eq!(trail("moves = 'chase'", rows, "RLR"), [(5, 1); 3]);
    assert_eq!(trail("moves = 'hunt'", rows, "RLR"), [(5, 2), (5, 3), (4, 3)]);
}

#[test]
fn an_enemy_that_blocks_the_path_check_can_still_be_crossed_in_a_valid_map() {
    let blocker = enemy("blocks-path = true");
    assert_eq!(faults(&enemy(""), "1111111/1PEM0C1/1111111"), [Rule::ThroughExit]);
    assert_eq!(faults(&blocker, "1111111/1PEM0C1/1111111")[0], Rule::UnreachableCollectible);
    assert!(map(&blocker, "1111111/1CPEM01/1111111").is_reachable(Position::new(5, 1)));
}

#[test]
fn of_several_exits_one_must_be_reached_and_any_wins() {
    let several = "several-exits = true";
    let rows = "111111111/1E1E0PCE1/111111111";
    assert_eq!(faults("", rows)[0], Rule::DuplicateExit);
    assert_eq!(faults(several, "1111111/1E1PC11/11111E1/1111111")[0], Rule::UnreachableExit);
    let map = map(several, rows);
    assert_eq!((map.exits().count(), map.exit()), (3, Position::new(3, 1)));
    let mut game = Game::new(map, Mode::TurnBased, 0);
    game.press(Direction::Right);
    game.press(Direction::Right);
    assert_eq!(game.status(), Status::Won);
}

#[test]
fn a_map_keeps_its_letters_however_they_are_declared() {
    let rows = ["1111111/1PCEMK1/1111111", "1111111/1PCEKM1/1111111"];
    for config in ["enemies = 'KM'".to_owned(), format!("enemies = 'K'\n{}", enemy(""))] {
        let [first, second] = rows.map(|rows| map(&config, rows));
        assert_ne!(first, second);
        assert_eq!(first.to_string(), "1111111\n1PCEMK1\n1111111\n");
        assert_eq!(first, map("enemies = 'MK'", rows[0]));
    }
}

#[test]
fn a_wrong_table_is_an_error_at_its_line_that_says_what_would_do() {
    for (keys, place, words) in [
        ("tile = 'enemy'\nfirst = 'up'", ":3:", "patrol"),
        ("tile = 'enemy'\nmoves = 'walk'", ":3:", "roam, patrol, random, chase, hunt"),
        ("tile = 'floor'\nmoves = 'hunt'", ":3:", "only for an enemy"),
        ("tile = 'hazard'\nblocks-path = false", ":3:", "only for an enemy"),
        ("tile = 'enemy'\nstopped-by = ['exit',\n'player']", ":4:", "collectible, exit"),
        ("tile = 'enemy'\nstopped_by = []", ":3:", "unknown key"),
        ("moves = 'hunt'", ":1:", "`tile`"),
    ] {
        let text = format!("[legend.M]\n{keys}");
        let error = Config::from_toml(&text, "a.ber").unwrap_err().to_string();
        assert!(error.contains(place) && error.contains(words), "{keys}: {error}");
    }
}

#[test]
fn a_table_wins_over_the_lists_of_its_file_but_not_over_another_table_or_a_flag() {
    let hunter = enemy("moves = 'hunt'\nblocks-path = true");
    let with_override = |keys: &str| format!("{hunter}\n[[override]]\npaths = ['a.ber']\n{keys}");
    let kept = options(&hunter).definition('M');
    assert_eq!(options(&format!("hazards = 'M'\n{hunter}")).definition('M'), kept);
    assert_eq!(options(&with_override("hazards = 'M'")).definition('M'), kept);
    let replaced = options(&with_override("legend.M = { tile = 'enemy' }"));
    assert_eq!(replaced.definition('M'), Some(Definition::new(Tile::Enemy)));

    let text =
        ConfigText::parse(&Storage::default(), "so_long.toml", &hunter.as_str().into()).unwrap();
    let under = |flags| text.config("a.ber", &flags).unwrap().settings().options().clone();
    assert_eq!(under(Flags::default().with_enemies(Some("M".into()))).definition('M'), kept);
    let as_hazard = under(Flags::default().with_hazards(Some("M".into())));
    assert_eq!(as_hazard.definition('M'), Some(Definition::new(Tile::Hazard)));

    let bonus = options(&with_override("dialect = 'bonus'").replace("legend.M", "legend.X"));
    assert_eq!(bonus.tile('X'), Some(Tile::Exit));
    let chaser = options("dialect = 'bonus'\nlegend.E = { tile = 'enemy', moves = 'chase' }");
    assert_eq!(chaser.definition('E').map(Definition::moves), Some(Movement::Chase));
}

#[test]
fn a_change_to_a_table_keeps_its_comments_and_its_other_keys() {
    let patrol = Definition::new(Tile::Enemy).with_moves(Movement::Patrol);
    let sprite = Change::Texture(TextureKey::Letter('M', Tile::Enemy), Some("m.xpm".into()));
    let changed = |old: &str, changes: &[Change], scope| {
        let mut text = ConfigText::parse(&Storage::default(), "so_long.toml", &old.into()).unwrap();
        text.apply(changes, Path::new("a.ber"), scope).unwrap();
        String::from_utf8(text.to_document().text().to_vec()).unwrap()
    };
    let old = "[legend.M]\ntile = \"enemy\"\nmoves = \"hunt\" # See enemy.c.\nsprite = \"m.xpm\"\n";
    let changes = [Change::Definition('M', patrol), Change::Letter('M', Some(Tile::Enemy))];
    let expected = format!("enemies = \"M\"\n{}", old.replace("hunt", "patrol"));
    assert_eq!(changed(old, &changes, Scope::Project), expected);
    for start in ["", "[legend]\nM = 'wall'\n", "legend = { W = 'wall' }\n", "hazards = 'M'\n", old]
    {
        for scope in [Scope::Project, Scope::Folder, Scope::Map] {
            let text = changed(start, &[Change::Definition('M', patrol), sprite.clone()], scope);
            assert_eq!(options(&text).definition('M'), Some(patrol), "{text}");
            assert!(text.contains("m.xpm") && config(&text).hazards().is_empty(), "{text}");
            let text = changed(&text, &[Change::Letter('M', Some(Tile::Hazard))], Scope::Map);
            assert_eq!(options(&text).tile('M'), Some(Tile::Hazard), "{text}");
        }
    }
}

#[test]
fn a_generated_map_has_each_letter_and_passes_under_its_config() {
    let config = config(
        "hazards = 'T'\nlocked-exit = 'blocks'\nrules.'ber/enemy-blocks' = 'error'\n[legend]\n\
         M = { tile = 'enemy', moves = 'random', blocks-path = true }\n\
         K = { tile = 'enemy', moves = 'patrol' }",
    );
    for &style in Style::ALL {
        for seed in 0..10 {
            let generator = Generator::new(style).with_size(17, 9).with_enemies(4).with_hazards(3);
            let map = generator.with_settings(config.settings().clone()).generate(seed).unwrap();
            let text = map.to_string();
            assert_eq!(['M', 'K', 'T'].map(|letter| text.matches(letter).count()), [2, 2, 3]);
            assert_eq!(lint::check(&text.as_str().into(), config.settings()).diagnostics(), []);
        }
    }
}

#[test]
fn each_letter_has_a_look_of_its_own() {
    let options = options(
        "enemies = 'AB'\nhazards = 'TU'\n[legend]\nG = { tile = 'enemy', moves = 'patrol' }\n\
         V = { tile = 'enemy', moves = 'patrol' }\nH = { tile = 'floor' }\n2 = 'wall'\nK = 'collectible'",
    );
    let theme = Theme::default().with_letters(&options);
    let picture = |(letter, tile)| theme.picture_of(theme.for_letter(letter, Sprite::Tile(tile)));
    let pictures = std::collections::BTreeSet::from_iter(options.symbols().map(picture));
    assert_eq!(pictures.len(), options.symbols().count());
}
