//! The flags that name Tiled's tiles, and the table of those that still have no name.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use so_long_core::convert::{LeftOut, TileNames, UnknownTile};
use so_long_core::text::printable;
use so_long_core::{MapOptions, Tile};

use crate::output::{self, decoded};

/// A row names this many tiles, and beyond them only those that have a class.
const MOST_TILES_IN_ROW: usize = 6;
const MOST_CLASSES_IN_ROW: usize = 40;
const SOLID_WORDS: [&str; 5] = ["wall", "colli", "solid", "block", "obstacle"];

#[derive(clap::Args)]
pub(super) struct TileArgs {
    /// From Tiled: characters for global ids, classes, `empty` cells and `*`, such as '5-9=1,Money=C,empty=1,*=0'
    #[arg(long, value_name = "TILE=CHARACTER", value_delimiter = ',', value_parser = named_tiles)]
    tiles: Vec<(Tiles, char)>,
    /// From Tiled: the character of every tile in a layer, such as Walls=1; may be repeated
    #[arg(long, value_name = "NAME=CHARACTER", value_parser = named_layer)]
    layer: Vec<(String, char)>,
}

/// What an entry of `--tiles` names.
#[derive(Clone)]
enum Tiles {
    Ids(RangeInclusive<u32>),
    Class(String),
    Empty,
    Others,
}

impl TileArgs {
    /// Returns one of these flags, if any was given.
    pub(super) fn given(&self) -> Option<&'static str> {
        let flags = [("--tiles", self.tiles.len()), ("--layer", self.layer.len())];
        flags.into_iter().find(|&(_, uses)| uses > 0).map(|(flag, _)| flag)
    }

    pub(super) fn names(&self) -> TileNames {
        let mut names = TileNames::default();
        for (tiles, character) in self.tiles.clone() {
            names = match tiles {
                Tiles::Ids(ids) => names.with_ids(ids, character),
                Tiles::Class(class) => names.with_class(&class, character),
                Tiles::Empty => names.with_empty(character),
                Tiles::Others => names.with_default(character),
            };
        }
        for (name, character) in &self.layer {
            names = names.with_layer(name, *character);
        }
        names
    }
}

fn named(text: &str) -> Option<(&str, char)> {
    let character = text.chars().next_back().filter(|letter| !letter.is_control())?;
    Some((text.strip_suffix(character)?.strip_suffix('=')?, character))
}

fn named_tiles(text: &str) -> Result<(Tiles, char), &'static str> {
    const USAGE: &str = "write a tile's global id from 1 up, a range such as 5-9, a class, `empty` or `*`, then `=` and one character";
    let (name, character) = named(text).ok_or(USAGE)?;
    let tiles = match name.trim() {
        "*" => Tiles::Others,
        "empty" | "0" => Tiles::Empty,
        class if class.contains(char::is_alphabetic) => Tiles::Class(class.to_owned()),
        ids => Tiles::Ids(range_of(ids).ok_or(USAGE)?),
    };
    Ok((tiles, character))
}

fn range_of(text: &str) -> Option<RangeInclusive<u32>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let ids = first.trim().parse().ok()?..=last.trim().parse().ok()?;
    if *ids.start() == 0 || ids.is_empty() { None } else { Some(ids) }
}

fn named_layer(text: &str) -> Result<(String, char), &'static str> {
    let (name, character) =
        named(text).ok_or("write a layer's name, then `=` and one character")?;
    Ok((name.into(), character))
}

/// Names each thing that the import leaves out, with the flag that would bring it in.
pub(super) fn warn_of(left_out: &[LeftOut]) {
    for thing in left_out {
        let remedy = match (thing.class(), thing.layer()) {
            (Some(class), _) => format!("; `--tiles '{class}=C'` would make it a `C`"),
            (_, Some(layer)) => format!("; `--layer '{layer}=1'` would make the layer `1`"),
            _ => String::new(),
        };
        output::warn(&format!("left out {thing}{remedy}"));
    }
}

/// Returns a table of the tiles with no character, and a command that converts the map.
pub(super) fn table(unknown: &[UnknownTile], options: &MapOptions) -> String {
    let mut layers: BTreeMap<&str, Vec<&UnknownTile>> = BTreeMap::new();
    for tile in unknown {
        layers.entry(&tile.layer).or_default().push(tile);
    }
    let cells_of = |tiles: &[&UnknownTile]| tiles.iter().map(|tile| tile.cells).sum::<usize>();
    let mut rows = Vec::from_iter(layers);
    rows.sort_by_key(|(_, tiles)| std::cmp::Reverse(cells_of(tiles)));
    let width = rows.iter().map(|(name, _)| name.chars().count()).fold(5, usize::max).min(40);

    let mut text = format!("  {:width$}  {:>6}  tiles, by their global ids\n", "layer", "cells");
    for (name, tiles) in &mut rows {
        tiles.sort_by_key(|tile| std::cmp::Reverse(tile.cells));
        text += &format!(
            "  {:width$}  {:>6}  {}\n",
            printable(name),
            cells_of(tiles),
            printable(&row_of(tiles))
        );
    }
    let solid_layers = BTreeSet::from_iter(
        rows.iter()
            .map(|&(name, _)| name)
            .filter(|name| SOLID_WORDS.iter().any(|word| name.to_lowercase().contains(word))),
    );
    text += "Name tiles or classes with `--tiles '5-9=1,Money=C'`, or a whole layer with `--layer NAME=1`.\n";
    text += if solid_layers.is_empty() {
        "To start, this takes them all for floor:\n"
    } else {
        "To start, this guesses walls by the names of the layers, and takes the rest for floor:\n"
    };
    text + &format!("  {}\n", printable(&suggested_command(&solid_layers, options)))
}

fn row_of(tiles: &[&UnknownTile]) -> String {
    let mut listed = Vec::new();
    let mut classes = BTreeSet::new();
    for tile in tiles {
        let is_new_class = tile
            .class
            .as_ref()
            .is_some_and(|class| classes.len() < MOST_CLASSES_IN_ROW && classes.insert(class));
        if listed.len() < MOST_TILES_IN_ROW || is_new_class {
            listed.push(format!(
                "{} ×{}",
                tile.description.trim_start_matches("tile "),
                tile.cells
            ));
        }
    }
    if tiles.len() > listed.len() {
        listed.push(format!("and {} more", tiles.len() - listed.len()));
    }
    listed.join(", ")
}

fn suggested_command(solid_layers: &BTreeSet<&str>, options: &MapOptions) -> String {
    let [wall, floor] = [Tile::Wall, Tile::Floor].map(|tile| options.symbol(tile).unwrap_or('0'));
    let mut words =
        Vec::from_iter(std::env::args_os().skip(1).map(|word| decoded(word.as_encoded_bytes())));
    for name in solid_layers {
        words.push(format!("--layer={name}={wall}"));
    }
    words.extend(["--tiles".into(), format!("*={floor}")]);
    let quote = |word: &String| shlex::try_quote(word).unwrap_or_default().into_owned();
    format!("so_long {}", Vec::from_iter(words.iter().map(quote)).join(" "))
}
