//! A pack's entries: as they are written, and once they are known to fit together.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::files::{Absence, FILE_NAMES};
use super::{Files, rules};
use crate::diagnostic::{Diagnostic, Findings};
use crate::json::{Fields, Format, InvalidContent, Spanned};
use crate::lint::Rule;

/// The locations and quests that worlds are made of. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Pack {
    pub(super) locations: Arc<[Location]>,
    pub(super) quests: Arc<[Quest]>,
}

#[derive(Clone, Debug)]
pub(super) struct Location {
    pub(super) name: String,
    pub(super) description: String,
    pub(super) blurb: Option<String>,
    pub(super) landmarks: Vec<String>,
}

/// An item target with its item.
#[derive(Clone, Debug)]
pub(super) struct Quest {
    pub(super) alias: String,
    pub(super) target: Thing,
    pub(super) item: Thing,
}

#[derive(Clone, Debug)]
pub(super) struct Thing {
    pub(super) name: String,
    pub(super) description: String,
    /// For a target, its description once the item is used.
    pub(super) completed: String,
}

/// An entry of any of the files. `None` is what could not be read.
pub(super) struct Entry<T> {
    /// Its name or alias.
    pub(super) key: Option<Spanned<String>>,
    /// The alias of its item or target.
    pub(super) partner: Option<Spanned<String>>,
    content: Option<T>,
}

pub(super) struct Draft {
    pub(super) locations: Option<Vec<Entry<Location>>>,
    pub(super) items: Option<Vec<Entry<Thing>>>,
    pub(super) targets: Option<Vec<Entry<Thing>>>,
}

impl Pack {
    /// Reads a pack. Whether it is large enough depends on the limits, and is told by
    /// [`Game::new`](super::Game::new).
    ///
    /// # Errors
    /// With every fault, if a file is broken or the files do not fit together.
    pub fn read(files: &Files) -> Result<Self, InvalidContent> {
        let mut findings = Findings::new();
        let pack = rules::survey(files, &mut findings);
        InvalidContent::unless_valid(pack, rules::located(findings, files))
    }
}

impl Draft {
    pub(super) fn read(files: &Files, findings: &mut Findings) -> Self {
        Self {
            locations: read_file(files, 0, "location", findings, location),
            items: read_file(files, 1, "item", findings, |fields| {
                thing(fields, "itemAlias", "itemTargetAlias", None)
            }),
            targets: read_file(files, 2, "item target", findings, |fields| {
                thing(fields, "alias", "requiredItemAlias", Some("completedDescription"))
            }),
        }
    }

    pub(super) fn finish(self) -> Option<Pack> {
        let items: HashMap<String, Thing> = self
            .items?
            .into_iter()
            .map(|item| Some((item.key?.value, item.content?)))
            .collect::<Option<_>>()?;
        let quest = |target: Entry<Thing>| {
            Some(Quest {
                item: items.get(&target.partner?.value)?.clone(),
                alias: target.key?.value,
                target: target.content?,
            })
        };
        Some(Pack {
            locations: self
                .locations?
                .into_iter()
                .map(|entry| entry.content)
                .collect::<Option<_>>()?,
            quests: self.targets?.into_iter().map(quest).collect::<Option<_>>()?,
        })
    }
}

fn read_file<T>(
    files: &Files,
    index: usize,
    noun: &'static str,
    findings: &mut Findings,
    each: impl FnMut(&mut Fields) -> T,
) -> Option<Vec<T>> {
    let name = FILE_NAMES[index];
    let format = Format {
        file: Some(name),
        noun,
        syntax: Rule::AdventureSyntax,
        schema: Rule::AdventureSchema,
        nonstandard: Rule::AdventureNonstandardJson,
    };
    match &files.documents[index] {
        Ok(document) => return format.read(document, findings, each),
        Err(Absence::TooLarge) => format.report_too_large(findings),
        Err(Absence::Missing) => findings.add(format.schema, |rule| {
            Diagnostic::new(rule, format!("the pack has no `{name}`"))
                .with_help("put all three files in its folder, or all three in `data`")
        }),
    }
    None
}

fn location(fields: &mut Fields) -> Entry<Location> {
    let (key, description, landmarks) =
        (fields.name("name"), fields.string("description"), fields.strings("landmarks", false));
    let blurb = fields.has("blurb").then(|| fields.string("blurb")).flatten();
    let content =
        key.clone().zip(description).zip(landmarks).map(|((name, description), mut landmarks)| {
            let mut seen = HashSet::new();
            landmarks
                .retain(|landmark| !landmark.trim().is_empty() && seen.insert(landmark.clone()));
            let blurb = blurb.map(|blurb| blurb.value).filter(|blurb| !blurb.trim().is_empty());
            Location { name: name.value, description: description.value, blurb, landmarks }
        });
    Entry { key, partner: None, content }
}

fn thing(fields: &mut Fields, key: &str, partner: &str, completed: Option<&str>) -> Entry<Thing> {
    let (name, description) = (fields.name("name"), fields.string("description"));
    let completed =
        completed.map_or(Some(String::new()), |key| fields.string(key).map(|text| text.value));
    let content = name.zip(description).zip(completed).map(|((name, description), completed)| {
        Thing { name: name.value, description: description.value, completed }
    });
    Entry { key: fields.name(key), partner: fields.name(partner), content }
}
