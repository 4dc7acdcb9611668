//! Sides and corners of walls, animations, and a transparent colour.

use std::fs;

use so_long_core::project::{Config, Project};
use so_long_core::render::{Drawing, Sprite, Theme};
use tempfile::TempDir;

/// Returns a folder with a picture of one pixel for each name and colour.
fn folder(pictures: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, colour) in pictures {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!("\"1 1 1 1\" \"a c {colour}\" \"a\"")).unwrap();
    }
    folder
}

/// Returns each choice among pictures with these names as `key=path`.
fn found(names: &str) -> String {
    let names = Vec::from_iter(names.split(' ').map(|name| format!("{name}.xpm")));
    let folder = folder(&Vec::from_iter(names.iter().map(|name| (name.as_str(), "red"))));
    let mut lines = Vec::new();
    for choice in Project::default().suggest_sprites(folder.path()) {
        let path = choice.path.strip_prefix(folder.path()).unwrap().with_extension("");
        lines.push(format!("{}={}", choice.key, path.display()).replace('\\', "/"));
    }
    lines.join(" ")
}

fn theme_of(folder: &TempDir, config: &str) -> Theme {
    fs::write(folder.path().join("so_long.toml"), config).unwrap();
    let project = Project::default();
    let config = project.member(folder.path().join("a.ber")).unwrap().config().clone();
    let (theme, errors) = project.theme(&config, &project.sprites(&config).unwrap());
    assert!(errors.is_empty(), "{errors:?}");
    theme
}

#[test]
fn sides_and_corners_are_found_by_their_names() {
    assert_eq!(
        found("wall wall_up wall_down_left WallTopRight"),
        "wall=wall wall-top=wall_up wall-top-right=WallTopRight wall-bottom-left=wall_down_left"
    );
    assert_eq!(
        found("wall_middle wall_l corner_ll corner_ur"),
        "wall=wall_middle wall-left=wall_l wall-top-right=corner_ur wall-bottom-left=corner_ll"
    );
    assert_eq!(found("wm wu wbr"), "wall=wm wall-top=wu wall-bottom-right=wbr");
    assert_eq!(found("wall wall_red wall_2"), "wall=wall");
}

#[test]
fn numbered_pictures_are_the_frames_of_what_can_move() {
    assert_eq!(
        found("coin_1 coin_2 coin_3 coin_7 wall1 wall2 wall3"),
        "wall=wall1 collectible=coin_{1..3}"
    );
    assert_eq!(found("enemy/09 enemy/10 item1 item2"), "collectible=item1 enemy=enemy/{09..10}");
    assert_eq!(found("fire/9 fire/10 fire/11"), "hazard=fire/{9..11}");
}

#[test]
fn a_range_gives_the_frames_and_one_name_a_still_picture() {
    let folder = folder(&[("c1.xpm", "red"), ("c2.xpm", "blue")]);
    let colours = |config| {
        let theme = theme_of(&folder, config);
        [0, 1, 2]
            .map(|step| theme.pictures()[theme.picture_of(Sprite::Collectible(step))].rgba()[0])
    };
    assert_eq!(colours("textures.collectible = 'c{1..2}.xpm'"), [255, 0, 255]);
    assert_eq!(colours("textures.collectible = 'c1.xpm'"), [255, 255, 255]);
}

#[test]
fn a_picture_has_the_border_in_its_places_and_black_only_in_the_ground() {
    let folder = folder(&[("green.xpm", "#00FF00"), ("black.xpm", "black"), ("blue.xpm", "blue")]);
    let config = "[textures]\nfloor = 'green.xpm'\nwall = 'black.xpm'\nplayer = 'black.xpm'\nwall-top-left = 'blue.xpm'\n";
    assert!(theme_of(&folder, config).has_backdrop([0; 3]));
    let theme = theme_of(&folder, &format!("{config}transparent = '#000000'"));
    assert!(!theme.has_backdrop([0; 3]));
    let drawing = Drawing::new(&"11111\n1PCE1\n11111\n".into(), &Default::default()).unwrap();
    let png = drawing.with_tile_size(10).to_png(&theme).unwrap();
    let picture = image::load_from_memory(&png).unwrap().into_rgb8();
    let colours = [(5, 5), (15, 5), (15, 15)].map(|(x, y)| picture.get_pixel(x, y).0);
    assert_eq!(colours, [[0, 0, 255], [0, 0, 0], [0, 255, 0]]);
}

#[test]
fn a_wrong_colour_is_named() {
    let error = Config::from_toml("textures.transparent = 'black'", "a.ber").unwrap_err();
    assert!(error.to_string().contains("`black` is not a colour such as `#000000`"), "{error}");
}
