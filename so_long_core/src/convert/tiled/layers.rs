//! A map's layers from the bottom up, with its groups undone.

use std::collections::BTreeSet;

use super::element::Element;
use super::names::TileNames;
use super::objects::{Area, Point};
use super::{Error, LeftOut, MAX_CELLS, cells, too_large};
use crate::text::quoted;

/// The children of a map or a group that are no layers.
const NO_LAYERS: [&str; 3] = ["tileset", "properties", "editorsettings"];

pub(super) struct Layer<'a> {
    pub(super) element: &'a Element,
    pub(super) offset: Point,
    /// The character that the user has given to the whole layer.
    pub(super) character: Option<char>,
    pub(super) is_shown: bool,
    /// Each rectangle of tiles with its global ids, before the layer's offset.
    pub(super) blocks: Vec<(Area, Vec<u32>)>,
}

impl<'a> Layer<'a> {
    pub(super) fn name(&self) -> &'a str {
        self.element.get("name").unwrap_or_default()
    }

    pub(super) fn damaged(&self, why: impl std::fmt::Display) -> Error {
        Error::malformed(format_args!("the layer {} is damaged: {why}", quoted(self.name())))
    }

    /// Returns the objects from the bottom up. By default Tiled draws the lower ones later.
    pub(super) fn objects(&self) -> Result<Vec<&'a Element>, Error> {
        let mut objects = Vec::new();
        for object in self.element.all("object") {
            objects.push((object.number::<f32>("y")?.unwrap_or(0.0), object));
        }
        if self.element.get("draworder") != Some("index") {
            objects.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        }
        Ok(objects.into_iter().map(|(_, object)| object).collect())
    }

    /// Returns each rectangle of tiles, with its packed text.
    fn packed_blocks(&self) -> Result<Vec<(Area, &'a str)>, Error> {
        let Some(data) = self.element.child("data") else { return Ok(Vec::new()) };
        let block = |sized: &Element, (x, y): (i32, i32), text: &'a str| {
            let (width, height): (u32, u32) = sized.pair("width", "height")?;
            let (x, y) = (i64::from(x), i64::from(y));
            Ok((Area { columns: x..x + i64::from(width), rows: y..y + i64::from(height) }, text))
        };
        if data.text.is_empty() {
            return data
                .all("chunk")
                .map(|chunk| block(chunk, chunk.pair("x", "y")?, &chunk.text))
                .collect();
        }
        Ok(vec![block(self.element, (0, 0), &data.text)?])
    }

    fn unpack(&mut self) -> Result<(), Error> {
        let Some(data) = self.element.child("data") else { return Ok(()) };
        for (area, text) in self.packed_blocks()? {
            let ids = cells::unpack(data, text, area.cells() as usize)
                .map_err(|why| self.damaged(why))?;
            self.blocks.push((area, ids));
        }
        Ok(())
    }
}

/// Returns the layers of tiles and of objects, and adds those of any other kind to `left_out`.
/// Their size is checked before any is unpacked.
pub(super) fn read<'a>(
    map: &'a Element,
    names: &TileNames,
    left_out: &mut Vec<LeftOut>,
) -> Result<Vec<Layer<'a>>, Error> {
    let mut layers = Vec::new();
    let mut all_names = BTreeSet::new();
    let mut waiting = vec![Layer {
        element: map,
        offset: (0.0, 0.0),
        character: None,
        is_shown: true,
        blocks: Vec::new(),
    }];
    while let Some(layer) = waiting.pop() {
        all_names.extend(layer.element.get("name"));
        match layer.element.name.as_str() {
            "map" | "group" => {
                for element in layer.element.children.iter().rev() {
                    if !NO_LAYERS.contains(&element.name.as_str()) {
                        waiting.push(child_of(&layer, element, names)?);
                    }
                }
            }
            "layer" | "objectgroup" => layers.push(layer),
            "imagelayer" => left_out.push(LeftOut::of_layer(layer.name(), "is one picture")),
            other => left_out.push(LeftOut::of_layer(
                layer.name(),
                &format!("has the unknown type {}", quoted(other)),
            )),
        }
    }
    if let Some(lacking) = names.layers.keys().find(|name| !all_names.contains(name.as_str())) {
        let known = Vec::from_iter(all_names.iter().take(100).map(|name| quoted(name))).join(", ");
        return Err(Error::Choice(format!(
            "there is no layer {}; the map has {known}",
            quoted(lacking)
        )));
    }
    let mut cells = 0_u64;
    for layer in &layers {
        for (area, _) in layer.packed_blocks()? {
            cells = cells.saturating_add(area.cells());
        }
    }
    if cells > MAX_CELLS {
        return Err(too_large());
    }
    for layer in &mut layers {
        layer.unpack()?;
    }
    Ok(layers)
}

fn child_of<'a>(
    group: &Layer,
    element: &'a Element,
    names: &TileNames,
) -> Result<Layer<'a>, Error> {
    let (right, down): Point = element.pair("offsetx", "offsety")?;
    let own_character = names.layers.get(element.get("name").unwrap_or_default()).copied();
    Ok(Layer {
        element,
        offset: (group.offset.0 + right, group.offset.1 + down),
        character: own_character.or(group.character),
        is_shown: own_character.is_some()
            || (group.is_shown && element.is_invisible()? != Some(true)),
        blocks: Vec::new(),
    })
}
