//! A map as TMX, with its tileset inside and the tileset's picture beside it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use quick_xml::escape::escape;

use super::{Error, MAX_CELLS, PROPERTY, too_large};
use crate::grid::Tile;
use crate::lint::{self, FixSafety, Settings};
use crate::render::Theme;
use crate::text::{Document, Line, Symbol, count};

const MAX_TILES: usize = 256;
const MAX_TILE_SIZE: u32 = 256;

/// The two files of a map for Tiled, from [`to_tmx`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TmxExport {
    tmx: String,
    picture: Vec<u8>,
}

impl TmxExport {
    /// The contents of the `.tmx` file.
    pub fn tmx(&self) -> &str {
        &self.tmx
    }

    /// The contents of the PNG file, which belongs at [`tileset_picture`].
    pub fn picture(&self) -> &[u8] {
        &self.picture
    }
}

/// Where the tileset's picture of a `.tmx` file goes: `NAME.tileset.png` beside it.
pub fn tileset_picture(tmx: impl AsRef<Path>) -> PathBuf {
    let tmx = tmx.as_ref();
    tmx.with_extension("tileset.png")
}

/// A map, valid or not, as Tiled opens it from `path`. The tileset has each character of the
/// legend, and then any other that the map uses. Faults that have a safe fix are mended first.
///
/// # Errors
/// If it is no rectangle of printable characters, or has more than 2²⁶ tiles.
pub fn to_tmx(
    document: &Document,
    settings: &Settings,
    theme: &Theme,
    path: &Path,
) -> Result<TmxExport, Error> {
    let options = settings.options();
    let tidied = lint::fix(document, &Settings::new(options.clone()), FixSafety::Safe);
    let rows = || tidied.as_ref().unwrap_or(document).lines();
    let (width, height) = size(rows())?;
    let mut tileset = Tileset::default();
    options.symbols().try_for_each(|(symbol, _)| tileset.id_of(symbol.into()).map(drop))?;
    let mut cells = String::new();
    for row in rows() {
        for symbol in row.symbols() {
            cells.extend([tileset.id_of(symbol)?, ","]);
        }
        cells.push('\n');
    }

    let tiles: Vec<_> = tileset.characters.iter().map(|&symbol| options.tile(symbol)).collect();
    let side = settings.tile_size().clamp(1, MAX_TILE_SIZE);
    let number = tiles.len();
    let picture = tileset_picture(path);
    let tmx = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{side}" tileheight="{side}" infinite="0" nextlayerid="2" nextobjectid="1">
 <tileset firstgid="1" name="so_long" tilewidth="{side}" tileheight="{side}" tilecount="{number}" columns="{number}">
  <image source="{}" width="{}" height="{side}"/>
{} </tileset>
 <layer id="1" name="Map" width="{width}" height="{height}">
  <data encoding="csv">
{}
</data>
 </layer>
</map>
"#,
        escape(picture.file_name().unwrap_or_default().to_string_lossy()),
        side as usize * number,
        String::from_iter(tileset.characters.iter().zip(&tiles).enumerate().map(tile_element)),
        cells.trim_end_matches([',', '\n']),
    );
    Ok(TmxExport { tmx, picture: theme.strip(&tileset.characters, options, side) })
}

fn size<'a>(rows: impl Iterator<Item = Line<'a>>) -> Result<(usize, usize), Error> {
    let (mut width, mut height) = (0, 0);
    for row_width in rows.map(|row| row.symbols().count()) {
        if height > 0 && row_width != width {
            return Err(Error::Unsupported(format!(
                "only a rectangle can be converted, but row {} has {} and the first has {width}",
                height + 1,
                count(row_width, "tile")
            )));
        }
        (width, height) = (row_width, height + 1);
        if width as u64 * height as u64 > MAX_CELLS {
            return Err(too_large());
        }
    }
    if width == 0 {
        Err(Error::Unsupported("the map is empty".into()))
    } else {
        Ok((width, height))
    }
}

#[derive(Default)]
struct Tileset {
    characters: Vec<char>,
    /// The global id of each character's tile, in decimal.
    ids: BTreeMap<char, String>,
}

impl Tileset {
    /// Returns a character's global id, and adds the character if it is new.
    fn id_of(&mut self, symbol: Symbol) -> Result<&str, Error> {
        let character = match symbol {
            Symbol::Char(c) if !c.is_control() && !matches!(c, '\u{FFFE}' | '\u{FFFF}') => c,
            _ => return Err(Error::Unsupported(format!("{symbol} cannot be a tile in Tiled"))),
        };
        let id = self.ids.entry(character).or_insert_with(|| {
            self.characters.push(character);
            self.characters.len().to_string()
        });
        if self.characters.len() > MAX_TILES {
            return Err(Error::TooLarge(format!(
                "the map has more than {MAX_TILES} different characters"
            )));
        }
        Ok(id)
    }
}

fn tile_element((id, (character, tile)): (usize, (&char, &Option<Tile>))) -> String {
    let class = tile.map(|tile| format!(r#" type="{tile}""#)).unwrap_or_default();
    format!(
        "  <tile id=\"{id}\"{class}>\n   <properties>\n    <property name=\"{PROPERTY}\" value=\"{}\"/>\n   </properties>\n  </tile>\n",
        escape(character.to_string())
    )
}
