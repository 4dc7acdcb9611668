//! The tilesets and templates of a map, each read once.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::element::Element;
use super::objects::Traits;
use super::{Error, ID_BITS, PROPERTY};
use crate::grid::{MapOptions, Tile};
use crate::text::{Document, quoted};

/// What a tile or an object says that it is.
#[derive(Clone, Default)]
pub(super) struct Label {
    property: Option<Rc<str>>,
    pub(super) class: Option<Rc<str>>,
}

impl Label {
    pub(super) fn of(element: &Element) -> Self {
        let mut properties = element.all("properties").flat_map(|all| all.all("property"));
        let property = properties.find(|property| property.get("name") == Some(PROPERTY));
        let text = property.map(|property| property.get("value").unwrap_or(&property.text));
        let class = ["class", "type"]
            .iter()
            .filter_map(|key| element.get(key))
            .map(str::trim)
            .find(|class| !class.is_empty())
            .map(Into::into);
        Self { property: text.filter(|text| !text.is_empty()).map(Into::into), class }
    }

    /// Fills in what this label leaves out.
    pub(super) fn or(self, other: &Self) -> Self {
        Self {
            property: self.property.or_else(|| other.property.clone()),
            class: self.class.or_else(|| other.class.clone()),
        }
    }

    /// Returns its character, or why it makes none. It is `None` if the label names no tile.
    pub(super) fn character(&self, options: &MapOptions) -> Option<Result<char, String>> {
        let Some(text) = &self.property else {
            let tile: Tile = self.class.as_ref()?.to_lowercase().parse().ok()?;
            return Some(
                options
                    .symbol(tile)
                    .ok_or_else(|| format!("the config has no letter for its class, {tile}")),
            );
        };
        let character = text.parse().ok().filter(|letter: &char| !letter.is_control());
        Some(
            character
                .ok_or_else(|| format!("its `{PROPERTY}` is {}, not one character", quoted(text))),
        )
    }
}

/// A picture's file, and a rectangle in it.
type Picture = (PathBuf, [u32; 4]);

#[derive(Default)]
pub(super) struct Tileset {
    tile_size: (u32, u32),
    margin: u32,
    spacing: u32,
    columns: u32,
    sheet: Option<PathBuf>,
    /// An object's position names this point of its tile, as fractions of its size.
    pub(super) anchor: (f32, f32),
    /// Its tiles are drawn this many pixels to the right and down.
    pub(super) offset: (f32, f32),
    /// Why its file could not be read. That matters only to a tile that has no other name.
    pub(super) failure: Option<Error>,
    labels: HashMap<u32, Label>,
    pictures: HashMap<u32, Picture>,
}

impl Tileset {
    fn new(element: &Element, folder: &Path) -> Result<Self, Error> {
        let (margin, spacing): (u32, u32) = element.pair("margin", "spacing")?;
        let alignment = element
            .get("objectalignment")
            .filter(|&word| word != "unspecified")
            .unwrap_or("bottomleft");
        let share = |low, high| {
            if alignment.contains(low) {
                0.0
            } else if alignment.contains(high) {
                1.0
            } else {
                0.5
            }
        };
        let anchor = (share("left", "right"), share("top", "bottom"));
        let mut set = Self {
            tile_size: element.pair("tilewidth", "tileheight")?,
            margin,
            spacing,
            anchor,
            ..Self::default()
        };
        if let Some(offset) = element.child("tileoffset") {
            set.offset = offset.pair("x", "y")?;
        }
        if let Some(image) = element.child("image") {
            let width: u32 = image.number("width")?.unwrap_or(0);
            let room = width.saturating_sub(margin).saturating_add(spacing);
            set.columns = room / set.tile_size.0.saturating_add(spacing).max(1);
            set.sheet = image.get("source").map(|source| folder.join(source));
        }
        for tile in element.all("tile") {
            let id = tile.number("id")?.unwrap_or(0);
            let earlier = set.labels.remove(&id).unwrap_or_default();
            set.labels.insert(id, Label::of(tile).or(&earlier));
            if let Some(image) = tile.child("image") {
                let (x, y) = tile.pair("x", "y")?;
                let (width, height) = if tile.get("width").is_some() { tile } else { image }
                    .pair("width", "height")?;
                let source = folder.join(image.get("source").unwrap_or_default());
                set.pictures.insert(id, (source, [x, y, width, height]));
            }
        }
        Ok(set)
    }
}

#[derive(Clone)]
pub(super) struct SetTile {
    pub(super) set: Rc<Tileset>,
    local_id: u32,
    /// A template's tile has none if the map does not list its tileset.
    pub(super) global_id: Option<u32>,
}

impl SetTile {
    pub(super) fn label(&self) -> Label {
        self.set.labels.get(&self.local_id).cloned().unwrap_or_default()
    }

    pub(super) fn size(&self) -> (f32, f32) {
        let own =
            self.set.pictures.get(&self.local_id).map(|&(_, [.., width, height])| (width, height));
        let (width, height) = own.filter(|&(width, _)| width > 0).unwrap_or(self.set.tile_size);
        (width as f32, height as f32)
    }

    pub(super) fn picture(&self) -> Option<Picture> {
        let Tileset { tile_size: (width, height), margin, spacing, columns, .. } = *self.set;
        if let Some(own) = self.set.pictures.get(&self.local_id) {
            return Some(own.clone());
        }
        let corner = |place: u32, side: u32| {
            place.checked_mul(side.checked_add(spacing)?)?.checked_add(margin)
        };
        let x = corner(self.local_id.checked_rem(columns)?, width)?;
        Some((
            self.set.sheet.clone()?,
            [x, corner(self.local_id / columns, height)?, width, height],
        ))
    }
}

pub(super) type Read<'a> = &'a mut dyn FnMut(&Path) -> Result<Document, Error>;

pub(super) struct Library<'a> {
    read: Read<'a>,
    folder: &'a Path,
    /// The map's own tilesets, in the order of their first global ids.
    listed: Vec<(u32, Rc<Tileset>)>,
    /// Each file has its tileset, and its first global id if the map lists it.
    files: HashMap<PathBuf, (Rc<Tileset>, Option<u32>)>,
    templates: HashMap<PathBuf, Traits>,
}

impl<'a> Library<'a> {
    pub(super) fn new(map: &Element, folder: &'a Path, read: Read<'a>) -> Result<Self, Error> {
        let mut library = Self {
            read,
            folder,
            listed: Vec::new(),
            files: HashMap::new(),
            templates: HashMap::new(),
        };
        for element in map.all("tileset") {
            let first_id = element.number("firstgid")?.unwrap_or(1);
            let (set, _) = library.tileset(element, folder, Some(first_id))?;
            library.listed.push((first_id, set));
        }
        library.listed.sort_by_key(|&(first_id, _)| first_id);
        Ok(library)
    }

    pub(super) fn tile(&self, id: u32) -> Result<SetTile, Error> {
        let earlier = &self.listed[..self.listed.partition_point(|&(first_id, _)| first_id <= id)];
        let (first_id, set) = earlier
            .last()
            .ok_or_else(|| Error::malformed(format_args!("tile {id} is in no tileset")))?;
        Ok(SetTile { set: set.clone(), local_id: id - first_id, global_id: Some(id) })
    }

    /// Returns what an object is, with all that it takes from its template.
    pub(super) fn traits_of(&mut self, object: &Element) -> Result<Traits, Error> {
        let tile = tile_id(object)?.map(|id| self.tile(id)).transpose()?;
        let Some(name) = object.get("template") else {
            return Traits::new(object, tile, &Traits::default());
        };
        let path = self.folder.join(name);
        let key = without_dots(&path);
        if !self.templates.contains_key(&key) {
            let template = self.template(&path)?;
            self.templates.insert(key.clone(), template);
        }
        Traits::new(object, tile, &self.templates[&key])
    }

    fn template(&mut self, path: &Path) -> Result<Traits, Error> {
        let template = self.file(path, "template")?;
        let Some(object) = template.child("object") else { return Ok(Traits::default()) };
        let mut tile = None;
        if let Some((id, element)) = tile_id(object)?.zip(template.child("tileset")) {
            let local_id = id.saturating_sub(element.number("firstgid")?.unwrap_or(1));
            let (set, first_id) = self.tileset(element, path.parent().unwrap_or(path), None)?;
            tile = Some(SetTile {
                set,
                local_id,
                global_id: first_id.map(|first| first.saturating_add(local_id)),
            });
        }
        Traits::new(object, tile, &Traits::default())
    }

    fn tileset(
        &mut self,
        element: &Element,
        folder: &Path,
        first_id: Option<u32>,
    ) -> Result<(Rc<Tileset>, Option<u32>), Error> {
        let Some(source) = element.get("source") else {
            return Ok((Tileset::new(element, folder)?.into(), first_id));
        };
        let path = folder.join(source);
        let key = without_dots(&path);
        if !self.files.contains_key(&key) {
            let set = match self.file(&path, "tileset") {
                Ok(element) => Tileset::new(&element, path.parent().unwrap_or(&path))?,
                Err(failure) => {
                    Tileset { failure: Some(failure), anchor: (0.0, 1.0), ..Tileset::default() }
                }
            };
            self.files.insert(key.clone(), (set.into(), first_id));
        }
        Ok(self.files[&key].clone())
    }

    fn file(&mut self, path: &Path, kind: &str) -> Result<Element, Error> {
        Element::read(&(self.read)(path)?, kind)
            .map_err(|why| Error::malformed(format_args!("{}: {why}", path.display())))
    }
}

fn tile_id(object: &Element) -> Result<Option<u32>, Error> {
    Ok(object.number::<u32>("gid")?.map(|id| id & ID_BITS).filter(|&id| id > 0))
}

/// Returns one spelling of a path, so that `sub/../a.tsx` and `a.tsx` are one file.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}
