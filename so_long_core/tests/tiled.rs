//! Maps to and from Tiled's TMX.

use std::io::Write;
use std::path::Path;

use crate::support::seeded;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use proptest::prelude::*;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use so_long_core::MapOptions;
use so_long_core::convert::{self, Error, TileNames};
use so_long_core::lint::Settings;
use so_long_core::render::Theme;

/// Global ids 1 to 4 are `1`, `0`, `P` and `C`, each named another way. 5 has no name.
const TILES: &str = r#"name="t" tilewidth="16" tileheight="16" tilecount="5" columns="5">
  <image source="t.png" width="80" height="16"/>
  <tile id="0" type="wall"/><tile id="1" class="Floor"/>
  <tile id="2" type="wall"><properties><property name="ber" value="P"/></properties></tile>
  <tile id="3" type="collectible"/></tileset>"#;

fn map(attributes: &str, layers: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16" {attributes}>
        <tileset firstgid="1" {TILES}<tileset firstgid="11" source="sets/more.tsx"/>{layers}</map>"#
    )
}

fn layer(attributes: &str, cells: &str) -> String {
    format!(
        r#"<layer name="L" width="3" height="2" {attributes}><data encoding="csv">{cells}</data></layer>"#
    )
}

fn packed(compression: &str, ids: &[u32]) -> String {
    let bytes: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut packed = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut packed, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => packed = compress_to_vec(bytes.as_slice(), CompressionLevel::Fastest),
        _ => packed = bytes,
    }
    let text = BASE64_STANDARD.encode(packed);
    format!(
        r#"<layer name="L" width="3" height="2"><data encoding="base64" compression="{compression}">{text}</data></layer>"#
    )
}

fn import(tmx: &str, tiles: &[(u32, char)]) -> Result<String, Error> {
    let with =
        |names: TileNames, &(id, character): &(u32, char)| names.with_ids(id..=id, character);
    import_with(tmx, &tiles.iter().fold(TileNames::default(), with))
}

fn import_with(tmx: &str, names: &TileNames) -> Result<String, Error> {
    let read = |path: &Path| {
        match path.file_name().unwrap().to_str().unwrap() {
        "a.tmx" => Ok(tmx.into()),
        "more.tsx" => Ok(format!("<tileset {TILES}").as_str().into()),
        "set.tsj" => Ok(r#"{"type": "tileset", "tiles": [{"id": 0, "type": "exit"},
            {"id": 1, "properties": [{"name": "ber", "type": "int", "value": 1}]}]}"#.into()),
        "deep.tx" => Ok(r#"<template><tileset firstgid="1" source="../sets/more.tsx"/><object gid="5"/></template>"#.into()),
        "gem.tx" => Ok(r#"<template><tileset firstgid="1" source="sets/more.tsx"/>
            <object template="gem.tx" gid="4" width="16" height="16"/></template>"#
            .into()),
        name => Err(format!("no {name}")),
    }
    };
    let map = convert::from_tiled("maps/a.tmx", read, &MapOptions::default(), names)?;
    Ok(String::from_utf8(map.map().to_bytes()).unwrap())
}

fn export(text: &str) -> Result<convert::TmxExport, Error> {
    convert::to_tmx(&text.into(), &Settings::default(), &Theme::default(), "a&b.tmx".as_ref())
}

#[test]
fn every_encoding_is_read_with_flips_and_a_second_tileset() {
    let ids = [1, 0x8000_0003, 0xF000_0001, 0, 14, 0x4000_000B];
    let elements =
        ids.map(|id| if id == 0 { "<tile/>".into() } else { format!(r#"<tile gid="{id}"/>"#) });
    let plain = [
        layer("", &ids.map(|id| id.to_string()).join(",\r\n")),
        format!(r#"<layer width="3" height="2"><data>{}</data></layer>"#, elements.join("\n")),
    ];
    for layer in ["", "zlib", "gzip", "zstd"]
        .map(|compression| packed(compression, &ids))
        .iter()
        .chain(&plain)
    {
        assert_eq!(import(&map("", layer), &[]).unwrap(), "1P1\n0C1\n", "{layer}");
    }
}

#[test]
fn a_tilesets_image_and_size_do_not_matter() {
    let plain = map("", &layer("", "1,2,3,4,1,1"));
    for (old, new) in [
        (
            r#"<image source="t.png" width="80" height="16"/>"#,
            r#"<image format="png"><data encoding="base64">AA==</data></image>"#,
        ),
        (r#"tilecount="5" columns="5""#, ""),
        (r#"tilecount="5""#, r#"tilecount="4000000000""#),
    ] {
        assert_eq!(import(&plain.replace(old, new), &[]).unwrap(), "10P\nC11\n");
    }
}

#[test]
fn the_topmost_visible_tile_or_object_wins() {
    let layers = [
        layer("", "5,1,1,1,1,0"),
        format!("<group>{}{}</group>", layer("", "1,4,0,0,0,0"), layer("", "0,2,0,0,0,0")),
        format!(r#"<group visible="0">{}</group>"#, layer("", "5,5,5,5,5,5")),
        layer(r#"visible="0""#, "3,3,3,3,3,3"),
    ];
    assert_eq!(import(&map("", &layers.concat()), &[]).unwrap(), "101\n110\n");
    let objects = r#"<objectgroup>
        <object id="1" type="wall" x="0" y="0" width="48" height="16"/>
        <object id="2" gid="2147483651" x="1" y="33" width="16" height="16"/>
        <object id="3" class="exit" x="20" y="20"><point/></object>
        <object id="4" template="gem.tx" x="32" y="32"/>
        <object id="5" name="a note" x="0" y="0" width="48" height="32"/>
        <object id="6" type="exit" visible="0" x="0" y="0"/></objectgroup>"#;
    assert_eq!(import(&map("", objects), &[]).unwrap(), "111\nPEC\n");
}

#[test]
fn an_infinite_map_is_cut_to_what_shows() {
    let chunks = r#"<layer width="3" height="2"><data encoding="csv">
        <chunk x="-2" y="-17" width="2" height="2">0,0,0,1</chunk>
        <chunk x="0" y="-16" width="2" height="2">0,3,4,0</chunk></data></layer>"#;
    assert_eq!(import(&map(r#"infinite="1""#, chunks), &[]).unwrap(), "10P\n0C0\n");
}

fn unknown_tiles(error: &Error) -> &[convert::UnknownTile] {
    match error {
        Error::UnknownTiles { tiles, .. } => tiles,
        _ => panic!("{error}"),
    }
}

#[test]
fn tiles_with_no_name_are_listed_and_can_be_named() {
    let tmx = map("", &layer("", "1,1,15,5,2147483653,1"));
    let error = import(&tmx, &[]).unwrap_err();
    let mut ids = Vec::from_iter(unknown_tiles(&error).iter().map(|tile| tile.id));
    ids.sort();
    assert_eq!(ids, [Some(5), Some(15)]);
    assert!(error.to_string().contains("tile 5 at x 0, y 1; tile 15 at x 2, y 0"), "{error}");
    assert_eq!(import(&tmx, &[(5, 'E'), (15, 'é'), (1, '0')]).unwrap(), "00é\nEE0\n");
}

#[test]
fn what_cannot_be_read_is_refused_by_its_cause() {
    let good = map("", &layer("", "1,1,1,1,1,1"));
    let far = r#"<layer><data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk>
        <chunk x="99999" y="99999" width="1" height="1">1</chunk></data></layer>"#;
    for (tmx, cause) in [
        (good.replace("orthogonal", "isometric"), "isometric"),
        (good.replace("orthogonal", "hexagonal"), "hexagonal"),
        (good.replace(r#"width="3" height="2""#, r#"width="99999" height="99999""#), "too large"),
        (
            map(r#"infinite="1""#, &far.replace("<layer>", r#"<layer width="1" height="1">"#)),
            "too large",
        ),
        (good.replace("</map>", ""), "ends too early"),
        (map("", &layer("", "1,1")), "should have 6 cells"),
        (map("", &packed("zlib", &[1; 100_000])), "should have 6 cells"),
        (map("", &"<group>".repeat(100)), "nested"),
        (r#"[{"tag": 0}]"#.into(), "not a map"),
        (r#"{"layers": [}"#.into(), "not JSON"),
        ("11111\n1PCE1\n".into(), "not a map"),
    ] {
        let error = import(&tmx, &[]).unwrap_err().to_string();
        assert!(error.contains(cause), "{cause}: {error}");
    }
}

#[test]
fn json_is_read_as_a_map_and_as_a_tileset() {
    let json = r#"{"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 16, "tileheight": 16,
        "tilesets": [{"firstgid": 1, "source": "set.tsj"}, {"firstgid": 11, "source": "more.tsx"}],
        "layers": [{"type": "tilelayer", "width": 3, "height": 1, "data": [2, 13, 2]},
            {"type": "group", "layers": [{"type": "objectgroup", "objects": [{"gid": 1, "x": 32, "y": 16, "width": 16, "height": 16}]}]},
            {"type": "tilelayer", "visible": false, "width": 3, "height": 1, "data": [9, 9, 9]}]}"#;
    assert_eq!(import(json, &[]).unwrap(), "1PE\n");
    let xml = map("", &layer("", "11,12,1,1,1,1")).replace("more.tsx", "set.tsj");
    assert_eq!(import(&xml, &[]).unwrap(), "E11\n111\n");
}

#[test]
fn ids_come_before_layers_then_the_maps_own_names_then_the_default() {
    let walls = layer(r#"visible="0""#, "0,0,0,3,6,0").replace(r#""L""#, r#""Walls""#);
    let tmx = map("", &[layer("", "3,5,7,0,0,0"), walls, layer("", "0,0,0,5,0,0")].concat());
    let names = TileNames::default().with_ids(6..=7, 'C').with_layer("Walls", '1');
    assert_eq!(import_with(&tmx, &names.clone().with_default('0')).unwrap(), "P0C\n1C0\n");
    assert_eq!(import_with(&tmx, &names.clone().with_default('E')).unwrap(), "PEC\nEC0\n");
    let error = import_with(&tmx, &names.with_layer("Wall", '1')).unwrap_err().to_string();
    assert!(error.contains("no layer `Wall`") && error.contains("`Walls`"), "{error}");
    let error = import(&tmx, &[(7, '0')]).unwrap_err();
    assert_eq!(unknown_tiles(&error)[0].picture, Some(("maps/t.png".into(), [64, 0, 16, 16])));
}

#[test]
fn each_kind_of_object_lands_where_it_shows() {
    for (object, rows) in [
        (r#"type="wall" x="0" y="0"><polygon points="0,0 80,0 80,40"/>"#, "000\n001\n"),
        (r#"type="wall" x="0" y="0" width="48" height="16"><capsule/>"#, "010\n000\n"),
        (r#"type="wall" x="0" y="0" width="48" height="16"><text>a</text>"#, "010\n000\n"),
        (r#"gid="1" x="16" y="16">"#, "010\n000\n"),
        (r#"gid="1" x="0" y="32" width="48" height="16">"#, "000\n111\n"),
        (r#"gid="3" x="0" y="32" width="48" height="16">"#, "000\n0P0\n"),
        (r#"template="sub/deep.tx" x="0" y="16">"#, "E00\n000\n"),
        (
            r#"gid="1" x="0" y="16"><properties><property name="a" type="color" value=""/></properties>"#,
            "100\n000\n",
        ),
    ] {
        let tmx = map("", &format!("<objectgroup><object {object}</object></objectgroup>"));
        assert_eq!(import(&tmx, &[(15, 'E')]).unwrap(), rows, "{object}");
    }
}

#[test]
fn a_rectangle_converts_however_it_was_saved() {
    let clean = export("11111\n1PCE1\n11111\n").unwrap();
    assert_eq!(export("\u{FEFF}11111\r\n1PCE1 \r\n11111\r\n\r\n").unwrap(), clean);
    let tmx = roxmltree::Document::parse(clean.tmx()).unwrap();
    assert!(tmx.descendants().any(|node| node.attribute("source") == Some("a&b.tileset.png")));
    assert_eq!(image::load_from_memory(clean.picture()).unwrap().width(), 5 * 32);
    assert!(export("11111\n1PCE11\n11111\n").unwrap_err().to_string().contains("row 2 has 6"));
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_json_gives_a_rectangle_or_one_line(values in prop::collection::vec(prop::sample::select(&[
        "0", "1", "1", "2", "2", "2", "-1", "1.5", "1e30", "4294967295", "null", "true", "\"2\"", "[]", "{}",
    ][..]), 8)) {
        let mut json = r#"{"orientation": "orthogonal", "width": #, "height": 1, "tilewidth": 8, "tileheight": #,
            "infinite": #, "tilesets": [{"firstgid": 1, "tilewidth": #}], "layers": [
            {"type": "tilelayer", "width": 2, "height": 1, "offsetx": #, "data": [1, #]},
            {"type": "objectgroup", "objects": [{"gid": 1, "x": #, "width": #, "height": 8}]}]}"#.to_owned();
        for value in values {
            json = json.replacen('#', value, 1);
        }
        crate::support::tiled::import_is_sound(json.as_bytes());
    }

    #[test]
    fn any_rectangle_comes_back(rows in prop::collection::vec("1[01PCEX<&\"é]{4}1", 1..5)) {
        let text = format!("111111\n{}\n111111\n", rows.join("\n"));
        prop_assert_eq!(import(export(&text).unwrap().tmx(), &[]).unwrap(), text);
    }
}
