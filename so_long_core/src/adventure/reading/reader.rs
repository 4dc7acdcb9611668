//! Reads the entries of an adventure's three files.

use std::collections::HashSet;

use super::written::{Absence, FILE_NAMES, Files, Location, PackEntry, Thing, WrittenPack};
use crate::fault::Fault;
use crate::json::fields::Fields;
use crate::json::{Format, JsonFaults};

impl<'a> WrittenPack<'a> {
    pub(crate) fn read(files: &'a Files) -> Self {
        let mut json = JsonFaults::default();
        let locations = read_file(files, 0, "location", &mut json, location);
        let items = read_file(files, 1, "item", &mut json, |fields| {
            thing(fields, "itemAlias", "itemTargetAlias", None)
        });
        let targets = read_file(files, 2, "item target", &mut json, |fields| {
            thing(fields, "alias", "requiredItemAlias", Some("completedDescription"))
        });
        Self { files, json, locations, items, targets }
    }
}

fn read_file<T>(
    files: &Files,
    index: usize,
    noun: &'static str,
    faults: &mut JsonFaults,
    each: impl FnMut(&mut Fields) -> T,
) -> Option<Vec<T>> {
    let name = FILE_NAMES[index];
    let format = Format { file: Some(name), noun };
    match &files.documents[index] {
        Ok(document) => return format.read(document, faults, each),
        Err(Absence::TooLarge) => format.report_too_large(faults),
        Err(Absence::Missing) => faults.schema.add(|| {
            Fault::new(format!("the pack has no `{name}`"))
                .with_help("put all three files in its folder, or all three in `data`")
        }),
    }
    None
}

fn location(fields: &mut Fields) -> PackEntry<Location> {
    fields.allow_only(&["name", "description", "blurb", "landmarks"]);
    let key = fields.name("name");
    let description = fields.prose("description");
    let landmarks = fields.strings("landmarks", false);
    let blurb = fields.has("blurb").then(|| fields.string("blurb")).flatten();
    let content =
        key.clone().zip(description).zip(landmarks).map(|((name, description), mut landmarks)| {
            let mut seen = HashSet::new();
            landmarks
                .retain(|landmark| !landmark.trim().is_empty() && seen.insert(landmark.clone()));
            let blurb = blurb.map(|blurb| blurb.value).filter(|blurb| !blurb.trim().is_empty());
            Location { name: name.value, description, blurb, landmarks }
        });
    PackEntry { key, partner: None, content }
}

fn thing(
    fields: &mut Fields,
    key: &str,
    partner: &str,
    completed: Option<&str>,
) -> PackEntry<Thing> {
    fields.allow_only(&Vec::from_iter(
        [key, partner, "name", "description"].into_iter().chain(completed),
    ));
    let name = fields.name("name");
    let description = fields.prose("description");
    let completed = completed.map_or(Some(String::new()), |key| fields.prose(key));
    let content = name
        .zip(description)
        .zip(completed)
        .map(|((name, description), completed)| Thing { name: name.value, description, completed });
    PackEntry { key: fields.name(key), partner: fields.name(partner), content }
}
