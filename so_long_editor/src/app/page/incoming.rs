//! Takes the files that are dropped on the page, pasted or picked.
//!
//! A folder or a zip becomes a project of its own. Single files go into the open project, except those
//! of Tiled, which are only imported. Nothing is replaced without a question.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use so_long_core::Document;
use so_long_core::project::{CONFIG_NAME, ConfigText, TextureKey};
use so_long_core::text::count;
use wasm_bindgen::prelude::*;

use super::projects;
use crate::app::{opening, rules};
use crate::error::{Error, Failure};
use crate::model::{Documents, FileKind, Project, TextGrid, free_name};
use crate::platform::{self, archive, files};
use crate::ui::dialogs::{Dialog, Incoming, OnClash};
use crate::ui::{View, check_picture};

type Files = Vec<(PathBuf, Vec<u8>)>;

/// A larger picture in a folder is a screenshot or a background, and would fill the browser's storage.
const LARGEST_PICTURE_BYTES: usize = 1 << 20;

/// Opens the browser's picker. With `sprite`, the picture that is picked is for that.
pub(in crate::app) fn pick(view: &mut View, is_folder: bool, sprite: Option<TextureKey>) {
    view.art.awaited = sprite;
    platform::pick_files(is_folder);
}

/// Returns whether a file of a folder may belong in a project. Sources and programs do not.
#[wasm_bindgen(js_name = isProjectFile)]
pub fn is_project_file(path: &str) -> bool {
    belongs_in_project(path.as_ref())
}

fn belongs_in_project(path: &Path) -> bool {
    const EXTENSIONS: [&str; 11] =
        ["ber", "xpm", "xpm42", "png", "tmx", "tmj", "tsx", "tsj", "tx", "tj", "json"];
    let is_hidden = path.iter().any(|name| {
        name == "__MACOSX" || (name.as_encoded_bytes().starts_with(b".") && name != ".ignore")
    });
    let extension = path.extension().unwrap_or_default();
    !is_hidden
        && (path.ends_with(CONFIG_NAME)
            || path.ends_with(".ignore")
            || EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// One bad file stops no other, and the message names each bad one.
pub(in crate::app) fn take_files(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    arrived: Files,
    is_picked: bool,
) {
    // A picker that was cancelled reports nothing, so only picked files can be its answer.
    let sprite = view.art.awaited.take().filter(|_| is_picked);
    let mut incoming = Incoming { sprite, ..Incoming::default() };
    let mut single_files = Files::new();
    let mut folders = BTreeMap::<PathBuf, Files>::new();
    for (path, bytes) in arrived {
        if path.iter().count() > 1 {
            add_to_folder(&mut folders, &path, bytes);
        } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) {
            if let Err(failure) = unpack(&path, &bytes, &mut folders) {
                incoming.failures.push(failure);
            }
        } else {
            single_files.push((path, bytes));
        }
    }
    for (folder, mut contents) in folders {
        for (path, _) in contents.extract_if(.., |(path, bytes)| {
            kind_of(path, bytes) == FileKind::Picture && bytes.len() > LARGEST_PICTURE_BYTES
        }) {
            incoming.failures.push(Failure::LargePicture(path));
        }
        if files::storage().exists(&folder) {
            incoming.taken.push(folder.clone());
        }
        incoming.projects.push((folder, contents));
    }
    sort_single_files(project, single_files, &mut incoming);

    if incoming.taken.is_empty() {
        store(documents, project, view, incoming, OnClash::KeepBoth);
    } else {
        view.dialog = Some(Dialog::NameTaken(incoming));
    }
}

/// Goes on after the question about names that are taken.
pub(super) fn answer(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    on_clash: OnClash,
) {
    if let Some(Dialog::NameTaken(incoming)) = view.dialog.take() {
        store(documents, project, view, incoming, on_clash);
    }
}

fn kind_of(path: &Path, bytes: &[u8]) -> FileKind {
    FileKind::of_contents(path, || Document::from_bytes(bytes.to_vec()))
}

fn add_to_folder(folders: &mut BTreeMap<PathBuf, Files>, path: &Path, bytes: Vec<u8>) {
    let mut names = path.iter();
    let top = names.next().unwrap_or_default().into();
    folders.entry(top).or_default().push((names.as_path().to_owned(), bytes));
}

/// The project is named after the zip's one folder, or else after the zip.
fn unpack(zip: &Path, bytes: &[u8], folders: &mut BTreeMap<PathBuf, Files>) -> Result<(), Failure> {
    let failure = |error: std::io::Error| Failure::Zip(zip.display().to_string(), error.into());
    let contents = archive::unpack(bytes, belongs_in_project).map_err(failure)?;
    let Some((first, _)) = contents.first() else {
        return Err(failure(std::io::Error::other("it holds no map, sprite or so_long.toml")));
    };
    let has_one_folder = contents
        .iter()
        .all(|(path, _)| path.iter().count() > 1 && path.iter().next() == first.iter().next());
    let top = if has_one_folder { PathBuf::new() } else { zip.with_extension("") };
    for (path, bytes) in contents {
        add_to_folder(folders, &top.join(path), bytes);
    }
    Ok(())
}

/// Checks single files, and finds each its path in the open project.
fn sort_single_files(project: &Project, mut arrived: Files, incoming: &mut Incoming) {
    let folder = project.folder_for_new_map();
    let is_for_tiled = arrived.iter().any(|(name, bytes)| {
        matches!(kind_of(name, bytes), FileKind::TiledMap | FileKind::TiledPart)
    });
    // The config comes first, since it says where the pictures belong.
    arrived.sort_by_key(|(name, _)| name != CONFIG_NAME);
    let mut config = project.config_of(&project.place_for_new_map()).unwrap_or_default();
    for (name, bytes) in arrived {
        let document = Document::from_bytes(bytes.clone());
        let path = match kind_of(&name, &bytes) {
            FileKind::TiledMap => {
                incoming.imports.push(name.clone());
                files::lend(name, bytes);
                continue;
            }
            FileKind::TiledPart | FileKind::Picture if is_for_tiled => {
                files::lend(name, bytes);
                continue;
            }
            FileKind::Rules if *name != *CONFIG_NAME => Err(Failure::OtherToml(name)),
            FileKind::Rules => {
                ConfigText::parse(&files::storage(), folder.join(CONFIG_NAME), &document)
                    .and_then(|text| text.config(folder.join("map.ber"), &Default::default()))
                    .map(|new| {
                        config = new;
                        folder.join(CONFIG_NAME)
                    })
                    .map_err(Failure::from)
            }
            FileKind::Picture => check_picture(&name, &bytes).map(|()| {
                let named = project.environment().files.sprites(&config).unwrap_or_default();
                let mut paths = named.into_iter().map(|choice| files::absolute(&choice.path));
                paths
                    .find(|path| path.ends_with(&name) && path.starts_with(&folder))
                    .unwrap_or(folder.join("textures").join(&name))
            }),
            FileKind::TiledPart | FileKind::Map => map_path(&folder, &name, &document),
        };
        match path {
            Ok(path) => {
                if holds_other(&path, &bytes) {
                    incoming.taken.push(path.clone());
                }
                incoming.files.push((path, bytes));
            }
            Err(failure) => incoming.failures.push(failure),
        }
    }
}

fn map_path(folder: &Path, name: &Path, document: &Document) -> Result<PathBuf, Failure> {
    let refusal = |reason| Error::NotAMap(name.to_owned(), reason);
    if name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
        return Err(refusal(crate::error::NotAMap::Story).into());
    }
    // A `.ber` file that seems binary may be UTF-16, which opening it converts.
    if name.extension().is_none_or(|extension| extension != "ber") {
        TextGrid::admit(document).map_err(refusal)?;
    }
    Ok(folder.join(name))
}

/// Returns whether writing `bytes` there would lose something.
fn holds_other(path: &Path, bytes: &[u8]) -> bool {
    match files::read(path) {
        Ok(found) => {
            found.is_some_and(|found| !found.text().is_empty() && found.to_bytes() != bytes)
        }
        Err(_) => true,
    }
}

fn store(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    incoming: Incoming,
    on_clash: OnClash,
) {
    let Incoming { files: single_files, projects, imports, sprite, mut failures, .. } = incoming;
    let mut stored = Vec::new();
    for (path, bytes) in single_files {
        match store_file(path, &bytes, on_clash) {
            Ok(path) => stored.push(path),
            Err(failure) => failures.push(failure),
        }
    }
    project.refresh_listing();
    rules::follow(documents, project, view);
    view.art.load_again();
    let of_kind = |kind| Vec::from_iter(stored.iter().filter(|path| FileKind::of(path) == kind));
    for map in of_kind(FileKind::Map) {
        opening::open_file(documents, project, view, map);
    }
    use_pictures(documents, project, view, &of_kind(FileKind::Picture), sprite);
    match of_kind(FileKind::Rules).first() {
        Some(config) if config.ends_with(CONFIG_NAME) => {
            view.tell(documents.shown(), "Took the rules of so_long.toml.")
        }
        Some(other) => view.tell(
            documents.shown(),
            format!("Your rules stay. The new ones are in {}.", other.display()),
        ),
        None => {}
    }

    for (wanted, contents) in projects {
        let folder = free_name(&wanted, |path| files::storage().exists(path));
        for (path, bytes) in &contents {
            failures.extend(store_file(folder.join(path), bytes, OnClash::KeepBoth).err());
        }
        failures.extend(projects::open(documents, project, view, &folder).err());
        view.tell(
            documents.shown(),
            format!("Made the project {} of {}.", folder.display(), count(contents.len(), "file")),
        );
    }
    if let Some((first, others)) = imports.split_first() {
        failures.extend(others.iter().cloned().map(Failure::SecondImport));
        opening::start_import(project, view, first);
    }
    if !failures.is_empty() {
        view.queue_failure("Not opened", Failure::Several(failures));
    }
}

/// Returns where the file has gone.
fn store_file(path: PathBuf, bytes: &[u8], on_clash: OnClash) -> Result<PathBuf, Failure> {
    let path = match on_clash {
        OnClash::KeepBoth => free_name(&path, |path| holds_other(path, bytes)),
        OnClash::Replace => path,
    };
    let with_campaign =
        if path.ends_with(CONFIG_NAME) { with_old_campaign(&path, bytes) } else { None };
    files::write(&path, with_campaign.as_deref().unwrap_or(bytes))?;
    if with_campaign.is_none() {
        files::mark_downloaded(&path);
    }
    Ok(path)
}

/// Returns the new config with the campaign of the one that it replaces, if only that has one.
fn with_old_campaign(file: &Path, bytes: &[u8]) -> Option<Vec<u8>> {
    let parse = |document| ConfigText::parse(&files::storage(), file, &document).ok();
    let campaign = parse(files::read(file).ok()??)?.campaign();
    let mut text = parse(Document::from_bytes(bytes.to_vec()))?;
    if campaign.levels.is_empty() || !text.campaign().levels.is_empty() {
        return None;
    }
    text.set_campaign(&campaign);
    Some(text.to_document().to_bytes())
}

/// Uses new pictures for the sprites that their names fit, unless the rules name others for those.
fn use_pictures(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    pictures: &[&PathBuf],
    wanted: Option<TextureKey>,
) {
    match (pictures, wanted) {
        ([], _) => {}
        ([picture], Some(key)) => rules::use_sprite(documents, project, view, key, picture),
        _ => {
            let config = documents.shown().config().clone();
            let sprites = |folder| {
                project
                    .environment()
                    .files
                    .sprites(&config.clone().with_sprite_folder(folder))
                    .unwrap_or_default()
            };
            let named = sprites(None);
            let mut fitting = sprites(Some(project.folder_for_new_map().join("textures")));
            fitting.retain(|choice| {
                choice.files().iter().any(|file| pictures.contains(&file))
                    && !named.contains(choice)
            });
            rules::use_sprites(documents, project, view, fitting);
            view.tell(
                documents.shown(),
                format!(
                    "Took {}; see Sprites for what each shows.",
                    count(pictures.len(), "picture")
                ),
            );
        }
    }
}
