//! A map of Tiled's as rows of characters.

use std::ops::Range;
use std::path::Path;

use super::element::Element;
use super::names::TileNames;
use super::objects::{Area, Point};
use super::painter::{Meaning, Painter};
use super::tilesets::Library;
use super::{Error, LeftOut, MAX_CELLS, layers, too_large};
use crate::grid::{MapOptions, Tile};
use crate::text::{Document, quoted};

/// A map that was read from Tiled, from [`from_tiled`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TiledImport {
    map: Document,
    left_out: Vec<LeftOut>,
}

impl TiledImport {
    /// Returns the map's text, valid or not.
    pub fn map(&self) -> &Document {
        &self.map
    }

    /// Returns each layer, object and tile that is not in the text. Show them to the user.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }
}

/// Reads the map at `path` from Tiled's XML or JSON. `read` gives that file, and the tilesets and
/// templates that it names.
///
/// A tile's character is the one that `names` has for its global id, else for its class, else for
/// its layer, else its property `ber`, else that of a class such as `wall`, else the default of
/// `names`. The topmost visible tile or object wins.
///
/// # Errors
/// If a file is damaged, the map is not orthogonal or is too large, or a tile that shows stands for
/// no character.
pub fn from_tiled<E: Into<Box<dyn std::error::Error + Send + Sync>>>(
    path: impl AsRef<Path>,
    mut read: impl FnMut(&Path) -> Result<Document, E>,
    options: &MapOptions,
    names: &TileNames,
) -> Result<TiledImport, Error> {
    let path = path.as_ref();
    let mut read = |path: &Path| read(path).map_err(|reason| Error::Read(reason.into().into()));
    let map = Element::read(&read(path)?, "map")?;
    let (cell, fixed_area) = shape_of(&map)?;
    let mut left_out = Vec::new();
    let layers = layers::read(&map, names, &mut left_out)?;
    let library = Library::new(&map, path.parent().unwrap_or(path), &mut read)?;
    let mut painter = Painter::new(library, options, names, cell);
    let bounds = match fixed_area {
        Some(area) => Some(area),
        None => painter.extent_of(&layers)?,
    };
    let bounds = bounds
        .filter(|area| area.cells() > 0)
        .ok_or_else(|| Error::Unsupported("the map is empty".into()))?;
    if bounds.cells() > MAX_CELLS {
        return Err(too_large());
    }

    let width = (bounds.columns.end - bounds.columns.start) as usize;
    let mut cells = vec![Meaning::Empty; bounds.cells() as usize];
    let painted = painter.paint(&layers, Some(&bounds), &mut |area, meaning| {
        let across = within(area.columns, &bounds.columns);
        for y in within(area.rows, &bounds.rows) {
            for below in &mut cells[y * width..][across.clone()] {
                *below = meaning.over(*below);
            }
        }
    })?;
    left_out.extend(painted.left_out);

    let floor = options.letter(Tile::Floor);
    let mut unknown = painted.unknown;
    let mut text = String::with_capacity(cells.len());
    for (y, row) in bounds.rows.zip(cells.chunks(width)) {
        for (x, meaning) in bounds.columns.clone().zip(row) {
            match *meaning {
                Meaning::Empty => text.push(names.empty.unwrap_or(floor)),
                Meaning::Background => text.push(floor),
                Meaning::Character(character) => text.push(character),
                Meaning::Unknown(index) => {
                    let tile = &mut unknown[index as usize];
                    if tile.cells == 0 {
                        tile.first_cell = (x, y);
                    }
                    tile.cells += 1;
                }
            }
        }
        text.push('\n');
    }
    unknown.retain(|tile| tile.cells > 0);
    if !unknown.is_empty() {
        return Err(Error::UnknownTiles { tiles: unknown, left_out });
    }
    Ok(TiledImport { map: text.as_str().into(), left_out })
}

/// Returns the size of a cell in pixels, and the map's cells unless it is infinite.
fn shape_of(map: &Element) -> Result<(Point, Option<Area>), Error> {
    let orientation = map.get("orientation").unwrap_or_default();
    if orientation != "orthogonal" {
        return Err(Error::Unsupported(format!(
            "this map is {}; only an orthogonal one has the square tiles of so_long",
            quoted(orientation)
        )));
    }
    let (across, along): (u32, u32) = map.pair("tilewidth", "tileheight")?;
    if across == 0 || along == 0 {
        return Err(Error::malformed("the map's tiles have no size"));
    }
    let cell = (across as f32, along as f32);
    if map.get("infinite") == Some("1") {
        return Ok((cell, None));
    }
    let (width, height): (u32, u32) = map.pair("width", "height")?;
    let area = Area { columns: 0..width.into(), rows: 0..height.into() };
    if area.cells() > MAX_CELLS {
        return Err(too_large());
    }
    Ok((cell, Some(area)))
}

/// Returns the part of `range` inside `bounds`, counted from their start.
fn within(range: Range<i64>, bounds: &Range<i64>) -> Range<usize> {
    let index = |at: i64| (at.clamp(bounds.start, bounds.end) - bounds.start) as usize;
    index(range.start)..index(range.end)
}
