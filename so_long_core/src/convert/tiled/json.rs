//! Reads Tiled's JSON as the elements that its XML would have.

use serde_json::Value;

use super::element::Element;
use super::{Error, MAX_ELEMENTS, too_many_elements};
use crate::json::MAX_BYTES;

/// Returns the top element. An old file does not say what it is, and is taken for what is `expected`.
pub(super) fn read(text: &[u8], expected: &str) -> Result<Option<Element>, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::TooLarge(format!("it is larger than {} MiB", MAX_BYTES >> 20)));
    }
    if memchr::memchr2_iter(b'{', b'[', text).count() > 2 * MAX_ELEMENTS {
        return Err(too_many_elements());
    }
    let top: Value = serde_json::from_slice(text).map_err(|error| {
        Error::malformed(format_args!("this is not JSON as Tiled writes it: {error}"))
    })?;
    let is_plausible = expected != "map" || top["layers"].is_array();
    Ok(is_plausible.then(|| element(top["type"].as_str().unwrap_or(expected), &top)))
}

fn element(name: &str, object: &Value) -> Element {
    let mut made = Element::named(name);
    for (key, value) in object.as_object().into_iter().flatten() {
        let items = value.as_array().into_iter().flatten();
        let objects = items.clone().filter(|item| item.is_object());
        match (key.as_str(), value) {
            ("layers", _) => made.children.extend(objects.map(layer)),
            ("tilesets", _) => made.children.extend(objects.map(|item| element("tileset", item))),
            ("objects", _) => made.children.extend(objects.map(|item| element("object", item))),
            ("tiles", Value::Array(_)) => {
                made.children.extend(objects.map(|item| element("tile", item)))
            }
            // Before Tiled 1.2, tiles and properties were objects with a key for each.
            ("tiles", Value::Object(tiles)) => {
                made.children
                    .extend(tiles.iter().map(|(id, tile)| with(element("tile", tile), "id", id)));
            }
            ("tileproperties", Value::Object(tiles)) => {
                for (id, named) in tiles {
                    let tile =
                        Element { children: vec![properties(named)], ..Element::named("tile") };
                    made.children.push(with(tile, "id", id));
                }
            }
            ("properties", _) => made.children.push(properties(value)),
            ("tileset" | "object" | "text" | "tileoffset", Value::Object(_)) => {
                made.children.push(element(key, value))
            }
            ("point" | "ellipse" | "capsule", Value::Bool(true)) => {
                made.children.push(Element::named(key))
            }
            ("polygon" | "polyline", _) => {
                let points =
                    Vec::from_iter(objects.map(|point| format!("{},{}", point["x"], point["y"])));
                made.children.push(with(Element::named(key), "points", &points.join(" ")));
            }
            ("image", Value::String(source)) => {
                let mut image = with(Element::named("image"), "source", source);
                for (side, key) in [("width", "imagewidth"), ("height", "imageheight")] {
                    image = with(image, side, &plain(&object[key]));
                }
                made.children.push(image);
            }
            ("data", Value::String(text)) => made.text.clone_from(text),
            ("data", _) => made.text.extend(items.map(|id| format!("{id},"))),
            (_, Value::Array(_) | Value::Object(_)) => {}
            _ => made.attributes.push((key.clone(), plain(value))),
        }
    }
    made
}

fn layer(object: &Value) -> Element {
    let kind = object["type"].as_str().unwrap_or_default();
    let mut layer = element(if kind == "tilelayer" { "layer" } else { kind }, object);
    if kind == "tilelayer" {
        let mut data = Element { text: std::mem::take(&mut layer.text), ..Element::named("data") };
        for key in ["encoding", "compression"] {
            data = with(data, key, layer.get(key).unwrap_or_default());
        }
        data.children.extend(
            object["chunks"]
                .as_array()
                .into_iter()
                .flatten()
                .filter(|chunk| chunk.is_object())
                .map(|chunk| element("chunk", chunk)),
        );
        layer.children.push(data);
    }
    layer
}

fn properties(value: &Value) -> Element {
    let mut all = Element::named("properties");
    all.children.extend(
        value
            .as_array()
            .into_iter()
            .flatten()
            .filter(|item| item.is_object())
            .map(|item| element("property", item)),
    );
    for (name, value) in value.as_object().into_iter().flatten() {
        all.children.push(with(
            with(Element::named("property"), "name", name),
            "value",
            &plain(value),
        ));
    }
    all
}

fn with(mut element: Element, key: &str, value: &str) -> Element {
    element.attributes.push((key.into(), value.into()));
    element
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(is_true) => u8::from(*is_true).to_string(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}
