//! Pictures and textures.

use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};
use so_long_core::lint::Settings;
use so_long_core::project::{self, Config, Project, TextureChoice, TextureKey};
use so_long_core::render::{Drawing, Sprite, Theme};
use so_long_core::{Direction, Map, Tile, route};

const MAP: &str = "111111\n1P0CE1\n111111\n";

fn drawing(map: &str) -> Drawing {
    Drawing::new(&map.into(), &Settings::default()).unwrap()
}

fn pixels(drawing: &Drawing, theme: &Theme) -> RgbaImage {
    image::load_from_memory(&drawing.to_png(theme).unwrap()).unwrap().into_rgba8()
}

fn xpm(colour: &str) -> String {
    format!(
        "/* XPM */\nstatic char *sprite[] = {{\n/* columns rows colors chars-per-pixel */\n\"2 2 2 1 \",\n\"  c {colour}\",\n\". c None\",\n/* pixels */\n\"  \",\n\"  \"\n}};\n"
    )
}

fn png(width: u32, height: u32, colour: [u8; 4]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbaImage::from_pixel(width, height, Rgba(colour))
        .write_to(&mut file, ImageFormat::Png)
        .unwrap();
    file.into_inner()
}

fn middle(theme: &Theme, sprite: Sprite) -> [u8; 4] {
    let picture = &theme.pictures()[theme.picture_of(sprite)];
    picture.rgba()[4 * (picture.side() + 1) * (picture.side() / 2)..][..4].try_into().unwrap()
}

fn folder(files: &[(&str, Vec<u8>)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

#[test]
fn pieces_differ_by_shape_and_the_ranger_faces_four_ways() {
    let theme = Theme::default();
    let outline = |sprite| {
        theme.pictures()[theme.picture_of(sprite)]
            .rgba()
            .chunks(4)
            .map(|pixel| pixel[3] == 255)
            .collect::<Vec<_>>()
    };
    let mut shapes = [Tile::Player, Tile::Enemy, Tile::Collectible, Tile::Exit, Tile::Hazard]
        .map(|tile| outline(Sprite::Tile(tile)))
        .to_vec();
    let mut frames = Direction::ALL
        .map(|facing| [0, 1].map(|step| theme.picture_of(Sprite::Player(facing, step))))
        .concat();
    shapes.sort();
    shapes.dedup();
    frames.sort();
    frames.dedup();
    assert_eq!((shapes.len(), frames.len()), (5, 8));
}

#[test]
fn the_route_and_the_faults_are_drawn_where_they_are() {
    let theme = Theme::default();
    let (plain, map): (_, Map) = (pixels(&drawing(MAP), &theme), MAP.parse().unwrap());
    let changed_tiles = |other: RgbaImage| {
        let mut tiles: Vec<_> = other
            .enumerate_pixels()
            .filter(|&(x, y, pixel)| plain.get_pixel(x, y) != pixel)
            .map(|(x, y, _)| (x / 32, y / 32))
            .collect();
        tiles.sort();
        tiles.dedup();
        tiles
    };
    assert_eq!(plain.dimensions(), (192, 96));
    assert_eq!(
        changed_tiles(pixels(&drawing(MAP).with_route(&route::solve(&map, 0)), &theme)),
        [(1, 1), (2, 1), (3, 1)]
    );
    assert_eq!(
        pixels(&drawing("110111\n1P0CE1\n111111\n"), &theme).get_pixel(64, 0).0,
        [0xFF, 0x3B, 0x4E, 0xFF]
    );
}

#[test]
fn an_svg_is_xml_of_the_right_size() {
    let svg = drawing(MAP).with_tile_size(10).to_svg(&Theme::default()).unwrap();
    let tree = roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(
        (tree.root_element().attribute("width"), tree.root_element().attribute("height")),
        (Some("60"), Some("30"))
    );
}

#[test]
fn a_huge_picture_is_refused_with_a_size_that_fits() {
    for size in [1931, u32::MAX] {
        assert!(
            drawing(MAP)
                .with_tile_size(size)
                .to_png(&Theme::default())
                .unwrap_err()
                .to_string()
                .contains("1930 would fit")
        );
    }
}

#[test]
fn textures_are_found_and_read_as_people_save_them() {
    let textures = folder(&[
        ("collect.xpm", xpm("gray44").replace('\n', "\r\n").into()),
        ("Path.png", png(300, 70, [1, 2, 3, 255])),
        ("door_closed.xpm", xpm("#102030").into()),
        ("door_open.XPM", xpm("red").into()),
        ("foes/Enemy1_f.png", png(5, 5, [255, 0, 255, 255])),
        ("notes.txt", b"not a sprite".into()),
    ]);
    let theme = theme_of(&searching(&textures)).unwrap();
    assert_eq!(middle(&theme, Sprite::Collectible(3)), [112, 112, 112, 255]);
    assert_eq!(middle(&theme, Sprite::Tile(Tile::Floor)), [1, 2, 3, 255]);
    assert_eq!(middle(&theme, Sprite::Tile(Tile::Exit)), [0x10, 0x20, 0x30, 255]);
    assert_eq!(middle(&theme, Sprite::OpenExit(1)), [255, 0, 0, 255]);
    assert_eq!(middle(&theme, Sprite::Enemy(Direction::Left, 0))[3], 0);
}

fn searching(folder: &tempfile::TempDir) -> Config {
    Config::default().with_sprite_folder(Some(folder.path().to_owned()))
}

fn config_in(folder: &tempfile::TempDir) -> Config {
    Project::default().member(folder.path().join("a.ber")).unwrap().config().clone()
}

fn sprites_of(config: &Config) -> Result<Vec<TextureChoice>, project::Error> {
    Project::default().sprites(config)
}

fn theme_of(config: &Config) -> Result<Theme, project::Error> {
    let (theme, mut errors) = Project::default().theme(config, &sprites_of(config)?);
    errors.pop().map_or(Ok(theme), Err)
}

#[test]
fn the_config_names_textures_outright() {
    let project = folder(&[
        ("so_long.toml", b"[textures]\nwall = \"art/hedge.png\"".into()),
        ("art/hedge.png", png(1, 1, [9, 9, 9, 255])),
    ]);
    let config = config_in(&project);
    assert_eq!(middle(&theme_of(&config).unwrap(), Sprite::Tile(Tile::Wall)), [9, 9, 9, 255]);
}

#[test]
fn no_match_or_a_broken_file_is_an_error_that_names_it() {
    let error = |name: &str| {
        theme_of(&searching(&folder(&[(name, b"/* XPM */ nonsense".into())])))
            .unwrap_err()
            .to_string()
    };
    assert!(error("wall.xpm").contains("wall.xpm"));
    assert!(error("zzz.xpm").contains("no XPM or PNG file"));
}

#[test]
fn every_folder_on_a_path_counts_and_the_first_frame_wins() {
    let names = [
        "counter/0.xpm",
        "counter/1.xpm",
        "player/idle/1.xpm",
        "player/idle/0.xpm",
        "player/dead/0.xpm",
        "player/wall_jump.xpm",
        "enemy/idle/10.xpm42",
        "enemy/idle/2.xpm42",
        "tiles/wall_corner.xpm",
        "tiles/wall_top.xpm",
    ];
    let textures = folder(&names.map(|name| (name, Vec::new())));
    let found = sprites_of(&searching(&textures)).unwrap();
    let found = Vec::from_iter(found.into_iter().map(|choice| (choice.key, choice.path)));
    let wanted = [
        (TextureKey::Tile(Tile::Wall), "tiles/wall_top.xpm"),
        (TextureKey::Wall(so_long_core::Edge::Top), "tiles/wall_top.xpm"),
        (TextureKey::Tile(Tile::Player), "player/idle/{0..1}.xpm"),
        (TextureKey::Tile(Tile::Enemy), "enemy/idle/2.xpm42"),
    ];
    assert_eq!(found, wanted.map(|(key, name)| (key, textures.path().join(name))));
}

/// Returns `key=name` for each sprite that these files give, with a `?` after a guess.
fn matched(names: &[&str]) -> String {
    let textures = folder(&Vec::from_iter(names.iter().map(|&name| (name, Vec::new()))));
    let choices = sprites_of(&searching(&textures));
    let described = choices.unwrap_or_default().into_iter().map(|choice| {
        let name = choice.path.file_stem().unwrap().to_string_lossy();
        format!("{}={name}{}", choice.key, if choice.is_guess { "?" } else { "" })
    });
    Vec::from_iter(described).join(" ")
}

#[test]
fn a_whole_word_beats_a_prefix_and_a_doubtful_match_is_a_guess() {
    assert_eq!(matched(&["tile_wall.png", "tile_empty.png"]), "floor=tile_empty wall=tile_wall");
    assert_eq!(matched(&["start_sign.png"]), "");
    assert_eq!(matched(&["exit/key_block.png"]), "exit=key_block");
    assert_eq!(
        matched(&["GEnemyFront1.png", "GEnemyLeft1.png", "REnemyLeft0.png"]),
        "enemy=GEnemyFront1 enemy-left=GEnemyLeft1"
    );
    assert_eq!(matched(&["wallpaper.png", "big_wall.png"]), "wall=big_wall");
    assert_eq!(matched(&["wallpaper.png", "water.xpm"]), "wall=wallpaper?");
    assert_eq!(
        matched(&["tree.xpm", "rock.xpm", "grass_coin.xpm"]),
        "wall=rock? collectible=grass_coin"
    );
    assert_eq!(matched(&["OldManFloor.xpm"]), "floor=OldManFloor?");
    assert_eq!(matched(&["player_on_exit.xpm"]), "player=player_on_exit?");
    assert_eq!(
        matched(&[
            "player/dir/right/right0.xpm",
            "player/dir/down/down0.xpm",
            "player/dir/up/up1.xpm"
        ]),
        "player=down0 player-up=up1 player-right=right0"
    );
    assert_eq!(matched(&["doorclosed.xpm", "dooropen.xpm"]), "exit=doorclosed exit-open=dooropen");
}

#[test]
fn the_config_names_facings_the_open_exit_and_letters() {
    let text = "[textures]\nplayer-left = 'a.png'\nexit-open = 'b.png'\n\
                [legend.H]\ntile = 'floor'\nsprite = 'c.png'";
    let project = folder(&[
        ("so_long.toml", text.into()),
        ("a.png", png(1, 1, [1, 1, 1, 255])),
        ("b.png", png(1, 1, [2, 2, 2, 255])),
        ("c.png", png(1, 1, [3, 3, 3, 255])),
    ]);
    let config = config_in(&project);
    let theme = theme_of(&config).unwrap();
    let hammer = theme.for_letter('H', Sprite::Tile(Tile::Floor));
    let sprites = [Sprite::Player(Direction::Left, 1), Sprite::OpenExit(0), hammer];
    assert_eq!(sprites.map(|sprite| middle(&theme, sprite)[0]), [1, 2, 3]);
    let drawn =
        |rows: &str| Drawing::new(&rows.into(), config.settings()).unwrap().to_png(&theme).unwrap();
    assert_ne!(drawn("111111\n1PCHE1\n111111"), drawn("111111\n1PC0E1\n111111"));
}
