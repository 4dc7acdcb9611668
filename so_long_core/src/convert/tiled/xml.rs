//! Reads Tiled's XML.

use std::fmt::Display;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::element::Element;
use super::{Error, MAX_ELEMENTS, too_many_elements};

const MAX_DEPTH: usize = 64;
const MAX_ATTRIBUTES: usize = 8 * MAX_ELEMENTS;

/// Returns the top element, if there is one.
pub(super) fn read(text: &[u8]) -> Result<Option<Element>, Error> {
    let mut xml = Reader::from_reader(text);
    xml.config_mut().expand_empty_elements = true;
    let mut open = Vec::<Element>::new();
    let mut elements = 0;
    let mut attributes = 0;
    loop {
        let part = match xml.read_event().map_err(not_xml)? {
            Event::Start(_) if open.len() == MAX_DEPTH => {
                return Err(Error::TooLarge(format!("it is nested deeper than {MAX_DEPTH}")));
            }
            Event::Start(tag) => {
                let opened = element(&tag, MAX_ATTRIBUTES - attributes)?;
                attributes += opened.attributes.len();
                open.push(opened);
                continue;
            }
            Event::End(_) => {
                let closed = open.pop();
                let (Some(parent), Some(child)) = (open.last_mut(), &closed) else {
                    return Ok(closed);
                };
                // An old map has an element for each cell. As CSV, those take little memory.
                if child.name == "tile" && ["data", "chunk"].contains(&parent.name.as_str()) {
                    parent.text.extend([child.get("gid").unwrap_or("0"), ","]);
                    attributes -= child.attributes.len();
                    continue;
                }
                parent.children.extend(closed);
                elements += 1;
                if elements > MAX_ELEMENTS {
                    return Err(too_many_elements());
                }
                continue;
            }
            Event::Text(part) => part.into_inner(),
            Event::CData(part) => part.into_inner(),
            Event::Eof if open.is_empty() => return Ok(None),
            Event::Eof => return Err(Error::malformed("the file ends too early")),
            _ => continue,
        };
        if let Some(parent) = open.last_mut() {
            parent.text += String::from_utf8_lossy(&part).trim();
        }
    }
}

fn element(tag: &BytesStart, most_attributes: usize) -> Result<Element, Error> {
    let mut element = Element::named(&String::from_utf8_lossy(tag.name().0));
    for attribute in tag.attributes() {
        if element.attributes.len() == most_attributes {
            return Err(Error::TooLarge(format!("it has more than {MAX_ATTRIBUTES} attributes")));
        }
        let attribute = attribute.map_err(not_xml)?;
        let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(not_xml)?;
        element.attributes.push((String::from_utf8_lossy(attribute.key.0).into(), value.into()));
    }
    Ok(element)
}

fn not_xml(error: impl Display) -> Error {
    Error::malformed(format_args!("this is not XML as Tiled writes it: {error}"))
}
