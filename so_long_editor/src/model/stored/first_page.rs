//! Turns what the page of release 0.1 has stored into a project.
//!
//! That page had no files but these:
//!
//! | entry | what it was | what it becomes |
//! |---|---|---|
//! | `files/so_long.toml` | the rules and the campaign | the project's config |
//! | `files/NAME.xpm` | a sprite, used if its name fitted | a picture that the config names |
//! | `recovery/…` | a tab, saved or not | a map's file; one without a name stays unsaved work |
//! | `files/HASH/so_long.toml` | the rules of a sample or a link | the config of a subfolder, with that map |
//! | `unsaved_rules/…` | unsaved rules | the same, for the maps' new paths |
//! | anything else | records and preferences | the same |

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;
use so_long_core::Document;
use so_long_core::project::{
    CONFIG_NAME, Change, ConfigText, Flags, MemoryFolder, Project, Scope, Storage,
};

use super::recovery::Header;
use crate::model::free_name;

type Files = BTreeMap<PathBuf, Vec<u8>>;

#[derive(Default)]
pub(crate) struct Moved {
    /// The project's files, by their paths inside it.
    pub(crate) project: Files,
    /// The editor's own files, by their paths in its state folder.
    pub(crate) state: Files,
    /// The maps that had a tab, from left to right.
    pub(crate) tabs: Vec<PathBuf>,
    /// The new path of each map, by its old one.
    renamed: BTreeMap<PathBuf, PathBuf>,
}

/// `folder` is where the project will lie. `sample_rules` are configs that the page brings itself.
pub(crate) fn convert(old: &Files, folder: &Path, sample_rules: &[&str]) -> Moved {
    let mut moved = Moved::default();
    let below = |name: &'static str| {
        old.iter().filter_map(move |(path, bytes)| Some((path.strip_prefix(name).ok()?, bytes)))
    };
    for (path, bytes) in below("files") {
        moved.project.insert(path.to_owned(), bytes.clone());
    }
    for (name, bytes) in below("recovery") {
        match Header::split(bytes) {
            Some((header, map)) if header.path().is_some() => moved.add_map(&header, map),
            _ => {
                moved.state.insert(Path::new("recovery").join(name), bytes.clone());
            }
        }
    }

    // Each sample that was ever opened has left its rules behind.
    let tabs = moved.tabs.clone();
    moved.project.retain(|path, bytes| {
        let is_left_over =
            path.iter().count() > 1 && !tabs.iter().any(|map| map.parent() == path.parent());
        !(is_left_over && sample_rules.iter().any(|rules| rules.as_bytes() == bytes))
    });
    moved.name_sprites();
    moved.find_levels();

    for (path, bytes) in old {
        if path.starts_with("unsaved_rules") {
            moved.state.insert(path.clone(), moved.with_new_paths(bytes, folder));
        } else if !path.starts_with("files") && !path.starts_with("recovery") {
            moved.state.insert(path.clone(), bytes.clone());
        }
    }
    moved
}

impl Moved {
    fn add_map(&mut self, header: &Header, map: &[u8]) {
        let Some(old) = header.path() else { return };
        let name = Path::new(old.file_name().unwrap_or_default());
        // A second map of one name lay in a folder `again`, below that of a sample or a link if it was one.
        let own_folder = old
            .iter()
            .next()
            .map(Path::new)
            .filter(|top| self.project.contains_key(&top.join(CONFIG_NAME)));
        let wanted = own_folder.unwrap_or(Path::new("")).join(name);
        let path =
            free_name(&wanted, |path| self.project.get(path).is_some_and(|other| other != map));
        self.project.insert(path.clone(), map.to_vec());
        self.renamed.insert(old.to_owned(), path.clone());
        self.tabs.push(path.clone());
        self.edit_config(&path.with_file_name(CONFIG_NAME), |text| {
            // Rules were hung on the name.
            if path != wanted {
                text.name_copy(&wanted, &path);
            }
            let changes = header
                .old_rules
                .to_changes(&text.config(&path, &Flags::default()).unwrap_or_default());
            let _ = text.apply(&changes, &path, Scope::Map);
        });
    }

    /// Makes the config name the pictures that were drawn, and puts each where the config looks for it.
    fn name_sprites(&mut self) {
        let storage = self.storage();
        let Ok(project) = Project::new(storage, Flags::default()) else { return };
        let Ok(any_map) = project.member("map.ber") else { return };
        let named = project.sprites(any_map.config()).unwrap_or_default();
        let all = project
            .sprites(&any_map.config().clone().with_sprite_folder(Some(PathBuf::new())))
            .unwrap_or_default();
        let mut changes = Vec::new();
        for choice in all {
            let Some(bytes) =
                choice.path.file_name().and_then(|name| self.project.get(Path::new(name))).cloned()
            else {
                continue;
            };
            match named.iter().find(|named| named.key == choice.key) {
                Some(named) => {
                    self.project.insert(project.storage().absolute(&named.path), bytes);
                }
                None => changes.push(Change::Texture(choice.key, Some(choice.path))),
            }
        }
        self.edit_config(CONFIG_NAME.as_ref(), |text| {
            _ = text.apply(&changes, "map.ber", Scope::Project)
        });
    }

    /// A level was the last tab with its file's name.
    fn find_levels(&mut self) {
        let renamed = self.renamed.clone();
        let tabs = self.tabs.clone();
        self.edit_config(CONFIG_NAME.as_ref(), |text| {
            let mut campaign = text.campaign();
            for level in &mut campaign.levels {
                let has_name = |new: &&PathBuf| {
                    renamed.iter().any(|(old, path)| {
                        path == *new && old.file_name() == level.path.file_name()
                    })
                };
                // A link of the same name must not take the place of the user's own map.
                let own = tabs.iter().filter(has_name).rfind(|path| path.iter().count() == 1);
                if let Some(path) = own.or(tabs.iter().rfind(has_name)) {
                    level.path = path.clone();
                }
            }
            if campaign != text.campaign() {
                text.set_campaign(&campaign);
            }
        });
    }

    /// Rewrites the paths in a file of unsaved rules.
    fn with_new_paths(&self, bytes: &[u8], folder: &Path) -> Vec<u8> {
        let Ok(mut file) = serde_json::from_slice::<Value>(bytes) else { return bytes.to_vec() };
        for edit in file.get_mut("edits").and_then(Value::as_array_mut).into_iter().flatten() {
            for pointer in ["/map", "/change/texture/1"] {
                if let Some(Value::String(old)) = edit.pointer_mut(pointer) {
                    let path = Path::new(old);
                    *old = folder
                        .join(self.renamed.get(path).map_or(path, PathBuf::as_path))
                        .to_string_lossy()
                        .into_owned();
                }
            }
        }
        file.to_string().into_bytes()
    }

    /// A config that cannot be read stays as it is.
    fn edit_config(&mut self, file: &Path, edit: impl FnOnce(&mut ConfigText)) {
        let old = Document::from_bytes(self.project.get(file).cloned().unwrap_or_default());
        if let Ok(mut text) = ConfigText::parse(&Storage::new(MemoryFolder::default()), file, &old)
        {
            edit(&mut text);
            if text.to_document() != old {
                self.project.insert(file.to_owned(), text.to_document().to_bytes());
            }
        }
    }

    fn storage(&self) -> Storage {
        let storage = Storage::new(MemoryFolder::default());
        for (path, bytes) in &self.project {
            let _ = storage.write(path, bytes);
        }
        storage
    }
}
