//! Opens maps, folders, samples and recovered work, and makes new maps in a project.

use std::path::Path;

use so_long_core::Document;

use super::rules;
use crate::error::Failure;
use crate::model::{
    Documents, FileKind, MapSize, OpenMap, Place, PlaySettings, Preferences, Project, RecoveredMap,
    SharedMap,
};
use crate::platform::{SAMPLES, files};
use crate::ui::dialogs::{Dialog, LostWork, PathField, Purpose, TiledImport};
use crate::ui::{Naming, View};

pub(super) fn ask_for_path(
    documents: &Documents,
    project: &Project,
    view: &mut View,
    purpose: Purpose,
) {
    let beside_map = documents.shown().path().and_then(Path::parent);
    let folder = project.folder().or(beside_map).unwrap_or(Path::new("."));
    view.dialog = Some(Dialog::Path(PathField::new(purpose, folder, &documents.shown().name())));
}

pub(super) fn open_new(
    documents: &mut Documents,
    project: &Project,
    view: &mut View,
    size: MapSize,
) {
    documents.add(OpenMap::of_size(size, project));
    view.shows_start = false;
}

/// Opens an existing map, or a folder as the project.
pub(super) fn open_path(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    path: &Path,
) {
    if files::is_folder(path) {
        open_folder(documents, project, view, path);
    } else if files::storage().exists(path) {
        open_file(documents, project, view, path);
    } else {
        view.show_failure("Not opened", format!("{}: there is no such file", path.display()));
    }
}

/// Shows the file's tab, or opens one.
pub(super) fn open_file(
    documents: &mut Documents,
    project: &Project,
    view: &mut View,
    path: &Path,
) {
    view.play_test = None;
    if let Some(index) = documents.index_of(path) {
        documents.show(index);
        view.shows_start = false;
    } else if FileKind::of(path) == FileKind::TiledMap {
        start_import(project, view, path);
    } else {
        show_opened(documents, view, OpenMap::open(path, project));
    }
}

pub(super) fn start_import(project: &Project, view: &mut View, tiled_map: &Path) {
    match project.config_of(&project.place_for_new_map()) {
        Ok(config) => {
            view.dialog = Some(Dialog::Import(
                TiledImport::new(&view.context, tiled_map, config.settings().clone()).into(),
            ))
        }
        Err(reason) => view.show_failure("Not opened", reason),
    }
}

/// Lists the folder, and opens the tabs that it had last time, or else its first map. The tabs of
/// another folder stay only if they have unsaved work.
pub(super) fn open_folder(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    folder: &Path,
) {
    if project.folder().is_some() {
        for index in (0..documents.all().len()).rev() {
            documents.show(index);
            if !documents.shown().is_modified() {
                documents.close_shown(project);
            }
        }
    }
    project.open_folder(folder);
    // The user is waiting, so few folders are searched for sprites.
    view.art.offered = project
        .environment()
        .files()
        .with_most_folders(300)
        .suggest_sprites(files::absolute(folder));
    view.shows_start = false;
    view.shows_maps = !view.is_on_phone();
    let remembered = Preferences::read(&project.environment().state_folder).projects;
    let last_time = remembered.into_iter().find(|known| project.folder() == Some(&known.folder));
    let last_time = last_time.unwrap_or_default();
    let mut paths = last_time.tabs;
    paths.extend(last_time.current);
    paths.retain(|path| files::is_file(path));
    if paths.is_empty() {
        paths.extend(project.listing().and_then(|listing| listing.maps.first().cloned()));
    }
    if documents.shown().is_blank() {
        documents.add(OpenMap::blank(project));
    }
    for path in paths {
        open_file(documents, project, view, &path);
        if let Some((_, settings)) =
            last_time.play_settings.iter().find(|(own, _)| documents.shown().path() == Some(own))
        {
            documents.shown_mut().play_settings = Some(*settings);
        }
    }
}

pub(super) fn open_sample(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    index: usize,
) -> Result<(), Failure> {
    let sample = SAMPLES.get(index).ok_or(Failure::NoSample)?;
    open_shared(
        documents,
        project,
        view,
        &SharedMap::new(sample.name, sample.rules, sample.map.to_vec()),
    )
}

/// Opens the map of a link, with the link's mode and seed.
pub(super) fn open_link(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    shared: &SharedMap,
) {
    match open_shared(documents, project, view, shared) {
        Ok(()) => {
            documents.shown_mut().play_settings =
                Some(PlaySettings { mode: shared.mode, seed: shared.seed })
        }
        Err(reason) => view.show_failure("Not opened", reason),
    }
}

/// Opens a sample or a link as a draft, which is no file of the project until it is saved. An untouched
/// tab of the same map makes way.
fn open_shared(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    shared: &SharedMap,
) -> Result<(), Failure> {
    let draft = OpenMap::of_shared(shared, project)?;
    for map in documents.all_mut() {
        map.is_placeholder |=
            map.name() == draft.name() && map.grid().document() == draft.grid().document();
    }
    if let Some(twin) = documents.all().iter().position(OpenMap::is_blank) {
        documents.show(twin);
    }
    documents.add(draft);
    view.play_test = None;
    view.shows_start = false;
    rules::follow(documents, project, view);
    Ok(())
}

/// Takes one piece of work out of the recovery dialog, which closes with the last.
pub(super) fn take_lost_work(view: &mut View, index: usize) -> Option<LostWork> {
    let Some(Dialog::Recover(works)) = &mut view.dialog else { return None };
    let work = works.remove(index);
    if works.is_empty() {
        view.dialog = None;
    }
    Some(work)
}

pub(super) fn restore(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    work: LostWork,
) {
    match work {
        LostWork::Map(map) => restore_map(documents, project, view, *map),
        LostWork::Rules(recovered) => project.restore_rules(recovered),
    }
    rules::follow(documents, project, view);
}

/// The work takes the place of its file's tab, unless that tab has changes of its own.
fn restore_map(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    work: RecoveredMap,
) {
    let same_file = work.path().and_then(|path| documents.index_of(path));
    let restored = OpenMap::restore(work, project);
    if restored.is_ok()
        && let Some(index) = same_file
    {
        documents.show(index);
        if !documents.shown().is_modified() {
            documents.close_shown(project);
        }
    }
    show_opened(documents, view, restored);
}

/// Adds, duplicates or renames a map. A refused name leaves the dialog open, with the reason.
pub(super) fn name_map(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    naming: Naming,
    name: &str,
) {
    let dialog = view.dialog.take();
    let settings_before = documents.shown().config().settings().clone();
    let size = if let Some(Dialog::Name(field)) = &dialog { field.size } else { MapSize::USUAL };
    if let Err(reason) = try_to_name(documents, project, view, naming, name, size) {
        if let Some(Dialog::Name(mut field)) = dialog {
            field.refuse(reason.to_string());
            view.dialog = Some(Dialog::Name(field));
        }
        return;
    }
    rules::follow(documents, project, view);
    if naming != Naming::Add && *documents.shown().config().settings() != settings_before {
        view.tell(documents.shown(), "Under this name, so_long.toml gives the map other rules.");
    }
}

fn try_to_name(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    naming: Naming,
    name: &str,
    size: MapSize,
) -> Result<(), Failure> {
    let shown = documents.shown_mut();
    let renamed = shown.path().filter(|_| matches!(naming, Naming::Rename));
    let path = project.path_for_new_map(name, renamed)?;
    match naming {
        Naming::Rename => {
            let old = shown.path().ok_or(Failure::NotSaved)?.to_owned();
            project.rename_map(&old, &path)?;
            for map in documents.all_mut().iter_mut().filter(|map| map.path() == Some(&old)) {
                map.renamed(&path);
            }
        }
        Naming::Duplicate => {
            let bytes = shown.grid().document().to_bytes();
            project.copy_map(&shown.place(), &path, &bytes)?;
        }
        Naming::Add => {
            files::create(&path, &project.starter(&Place::of_file(&path), size).to_bytes())?;
            project.refresh_listing();
        }
    }
    open_file(documents, project, view, &path);
    Ok(())
}

pub(super) fn open_imported(
    documents: &mut Documents,
    project: &Project,
    view: &mut View,
    document: Document,
    left_out: &[String],
) {
    const MOST_LINES: usize = 12;
    show_opened(documents, view, OpenMap::import(document, project));
    if !left_out.is_empty() && view.dialog.is_none() {
        let mut lines = Vec::from_iter(
            left_out.iter().take(MOST_LINES).map(|thing| format!("Left out {thing}.")),
        );
        if left_out.len() > MOST_LINES {
            lines.push(format!(
                "And {} more; `so_long convert` lists them all.",
                left_out.len() - MOST_LINES
            ));
        }
        view.show_failure("Imported, but not all of it", lines.join("\n"));
    }
}

fn show_opened(
    documents: &mut Documents,
    view: &mut View,
    opened: Result<OpenMap, impl std::error::Error>,
) {
    match opened {
        Ok(map) => {
            documents.add(map);
            view.shows_start = false;
        }
        Err(reason) => view.show_failure("Not opened", reason),
    }
}
