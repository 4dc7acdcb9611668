//! Finds out what each layer puts where, and what it loses.

use std::collections::{BTreeSet, HashMap};

use super::element::Element;
use super::layers::Layer;
use super::left_out::{Losses, Reason};
use super::names::{TileNames, UnknownTile};
use super::objects::{Area, Point, shift_of};
use super::tilesets::{Label, Library, SetTile};
use super::{Error, LeftOut, MAX_CELLS, too_large};
use crate::grid::{MapOptions, Tile};
use crate::text::quoted;

/// What shows in a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    Empty,
    /// A tile that is floor only by default. It is taken for decoration, and covers nothing.
    Background,
    Character(char),
    /// An index into [`Painted::unknown`].
    Unknown(u32),
}

impl Meaning {
    /// Returns what shows if this is drawn over `below`.
    pub(super) fn over(self, below: Self) -> Self {
        if self == Self::Background && below != Self::Empty { below } else { self }
    }
}

/// What painting has found, besides the cells.
#[derive(Default)]
pub(super) struct Painted {
    pub(super) unknown: Vec<UnknownTile>,
    pub(super) left_out: Vec<LeftOut>,
    /// The cells that were visited. Each large object counts in full, so this bounds the time.
    cells: u64,
    unread_tilesets: BTreeSet<String>,
}

/// One tile or object of a layer.
struct Piece<'a> {
    area: Area,
    /// `None` for a shape that names no tile, such as a note or a camera.
    meaning: Option<Meaning>,
    /// The object's element and class, if it is an object.
    object: Option<(&'a Element, Option<String>)>,
    is_hidden: bool,
}

pub(super) struct Painter<'a> {
    library: Library<'a>,
    options: &'a MapOptions,
    names: &'a TileNames,
    cell: Point,
    painted: Painted,
}

impl<'a> Painter<'a> {
    pub(super) fn new(
        library: Library<'a>,
        options: &'a MapOptions,
        names: &'a TileNames,
        cell: Point,
    ) -> Self {
        Self { library, options, names, cell, painted: Painted::default() }
    }

    /// Returns the smallest rectangle around all that shows, which is the size of an infinite map.
    pub(super) fn extent_of(&mut self, layers: &[Layer]) -> Result<Option<Area>, Error> {
        let mut extent = None::<Area>;
        self.paint(layers, None, &mut |area, _| {
            extent = Some(extent.take().map_or(area.clone(), |all| all.joined(area)))
        })?;
        Ok(extent)
    }

    /// Visits all that shows within `bounds`, from the bottom up.
    pub(super) fn paint(
        &mut self,
        layers: &[Layer],
        bounds: Option<&Area>,
        visit: &mut dyn FnMut(Area, Meaning),
    ) -> Result<Painted, Error> {
        for layer in layers {
            if layer.is_shown {
                self.paint_layer(layer, bounds, visit)?;
            } else {
                self.leave_out_hidden(layer);
            }
        }
        let mut painted = std::mem::take(&mut self.painted);
        for reason in &painted.unread_tilesets {
            painted
                .left_out
                .push(LeftOut::note(format!("what a tileset says of its tiles: {reason}")));
        }
        Ok(painted)
    }

    fn paint_layer(
        &mut self,
        layer: &Layer,
        bounds: Option<&Area>,
        visit: &mut dyn FnMut(Area, Meaning),
    ) -> Result<(), Error> {
        let mut losses = Losses::default();
        let mut cells = self.painted.cells;
        self.for_each_piece(layer, &mut |piece| {
            let reason = match piece.meaning {
                _ if piece.is_hidden => Reason::Hidden,
                None => piece
                    .class()
                    .map_or(Reason::NoClass, |class| Reason::UnknownClass(class.to_owned())),
                Some(_) if bounds.is_some_and(|bounds| !bounds.meets(&piece.area)) => {
                    Reason::OutsideTheMap
                }
                Some(meaning) => {
                    cells = cells.saturating_add(piece.area.cells());
                    if cells <= MAX_CELLS {
                        visit(piece.area, meaning);
                    }
                    return;
                }
            };
            losses.add(reason, || piece.name());
        })?;
        if cells > MAX_CELLS {
            return Err(too_large());
        }
        self.painted.cells = cells;
        self.painted.left_out.extend(losses.into_left_out(layer.name()));
        Ok(())
    }

    /// Names a hidden layer that is not empty, with the pieces that the map may miss.
    fn leave_out_hidden(&mut self, layer: &Layer) {
        let options = self.options;
        let mut is_empty = true;
        let mut pieces = BTreeSet::new();
        // A fault in a layer that does not show is no fault of the map.
        let _ = self.for_each_piece(layer, &mut |piece| {
            is_empty = false;
            if let Some(Meaning::Character(character)) = piece.meaning
                && let Some(tile) = options.tile(character)
                && !matches!(tile, Tile::Floor | Tile::Wall)
            {
                pieces.insert(tile.name());
            }
        });
        if is_empty {
            return;
        }
        let mut reason = "is hidden or has no opacity".to_owned();
        if !pieces.is_empty() {
            reason += &format!(", and holds: {}", Vec::from_iter(pieces).join(", "));
        }
        self.painted.left_out.push(LeftOut::of_layer(layer.name(), &reason));
    }

    fn for_each_piece(&mut self, layer: &Layer, visit: &mut dyn FnMut(Piece)) -> Result<(), Error> {
        let mut known = HashMap::new();
        for (block, ids) in &layer.blocks {
            let width = block.columns.end - block.columns.start;
            for (index, &id) in (0..).zip(ids).filter(|&(_, &id)| id > 0) {
                let (meaning, (right, down)) =
                    self.tile_in(layer, id, &mut known).map_err(|why| layer.damaged(why))?;
                let area = Area::of_cell(
                    block.columns.start + index % width + right,
                    block.rows.start + index / width + down,
                );
                visit(Piece { area, meaning: Some(meaning), object: None, is_hidden: false });
            }
        }
        for object in layer.objects()? {
            visit(self.object_in(layer, object, &mut known)?);
        }
        Ok(())
    }

    /// Returns what a global id means in a layer, and how far it lies from its cell.
    fn tile_in(
        &mut self,
        layer: &Layer,
        id: u32,
        known: &mut KnownTiles,
    ) -> Result<(Meaning, (i64, i64)), Error> {
        if let Some(&found) = known.get(&id) {
            return Ok(found);
        }
        let tile = self.library.tile(id)?;
        let found = (
            self.meaning(layer, Some(&tile), &tile.label(), format!("tile {id}")),
            shift_of(&tile, layer.offset, self.cell),
        );
        known.insert(id, found);
        Ok(found)
    }

    fn object_in<'e>(
        &mut self,
        layer: &Layer,
        object: &'e Element,
        known: &mut KnownTiles,
    ) -> Result<Piece<'e>, Error> {
        let traits = self.library.traits_of(object)?;
        let tile = traits.tile.as_ref();
        let is_labelled = self.by_class(&traits.label).is_some()
            || traits.label.character(self.options).is_some();
        let subject = format!("object {}", object.get("id").unwrap_or("0"));
        let meaning = match tile {
            _ if is_labelled => Some(self.meaning(layer, tile, &traits.label, subject)),
            Some(&SetTile { global_id: Some(id), .. }) => Some(self.tile_in(layer, id, known)?.0),
            Some(tile) => Some(self.meaning(layer, Some(tile), &tile.label(), subject)),
            None => layer.character.map(Meaning::Character),
        };
        let class = traits.label.class.as_deref().map(str::to_owned);
        if let Some(Meaning::Unknown(index)) = meaning {
            let unknown = &mut self.painted.unknown[index as usize];
            unknown.class = unknown.class.take().or(class.clone());
        }
        let is_single = matches!(meaning, Some(Meaning::Character(character)) if matches!(self.options.tile(character), Some(Tile::Player | Tile::Exit)));
        let (x, y): Point = object.pair("x", "y")?;
        let area = traits.area((x + layer.offset.0, y + layer.offset.1), self.cell, is_single);
        Ok(Piece { area, meaning, object: Some((object, class)), is_hidden: traits.is_hidden })
    }

    fn by_class(&self, label: &Label) -> Option<char> {
        self.names.of_class(label.class.as_ref()?)
    }

    fn meaning(
        &mut self,
        layer: &Layer,
        tile: Option<&SetTile>,
        label: &Label,
        subject: String,
    ) -> Meaning {
        let id = tile.and_then(|tile| tile.global_id);
        if let Some(character) =
            id.and_then(|id| self.names.of_id(id)).or(self.by_class(label)).or(layer.character)
        {
            return Meaning::Character(character);
        }
        let description = match label.character(self.options) {
            Some(Ok(character)) => return Meaning::Character(character),
            Some(Err(why)) => format!("{subject} ({why})"),
            None => {
                if let Some(failure) = tile.and_then(|tile| tile.set.failure.as_ref())
                    && layer.is_shown
                {
                    self.painted.unread_tilesets.insert(failure.to_string());
                }
                match self.names.default {
                    Some(character) if character == self.options.letter(Tile::Floor) => {
                        return Meaning::Background;
                    }
                    Some(character) => return Meaning::Character(character),
                    None => subject,
                }
            }
        };
        self.painted.unknown.push(UnknownTile {
            id,
            description,
            class: label.class.as_deref().map(str::to_owned),
            layer: layer.name().chars().take(200).collect(),
            cells: 0,
            first_cell: (0, 0),
            picture: tile.and_then(SetTile::picture),
        });
        Meaning::Unknown(self.painted.unknown.len() as u32 - 1)
    }
}

/// The answers of [`Painter::tile_in`] for the current layer, by global id.
type KnownTiles = HashMap<u32, (Meaning, (i64, i64))>;

impl Piece<'_> {
    fn class(&self) -> Option<&str> {
        self.object.as_ref()?.1.as_deref()
    }

    /// Returns what Tiled calls it, such as ``object 3 `door` ``.
    fn name(&self) -> String {
        let Some((object, _)) = self.object else {
            return format!(
                "the tile at x {}, y {}",
                self.area.columns.start, self.area.rows.start
            );
        };
        let number = object.get("id").and_then(|id| id.parse::<u32>().ok()).unwrap_or(0);
        match object.get("name").filter(|name| !name.is_empty()).or(self.class()) {
            Some(name) => format!("object {number} {}", quoted(name)),
            None => format!("object {number}"),
        }
    }
}
