//! Opens, makes, downloads and deletes the projects in the browser's storage.

use std::path::{Path, PathBuf};

use so_long_core::MapOptions;
use so_long_core::project::CONFIG_NAME;

use super::incoming;
use crate::app::{closing, opening};
use crate::error::Failure;
use crate::model::{Documents, Preferences, Project};
use crate::platform::{self, archive, files};
use crate::ui::dialogs::{Dialog, ProjectList};
use crate::ui::{Intent, PageCommand, View};

pub(super) const FIRST_PROJECT: &str = "my_project";

pub(in crate::app) fn run(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    command: PageCommand,
) -> Result<(), Failure> {
    match command {
        PageCommand::DownloadMap => download_map(documents, view)?,
        PageCommand::DownloadProject => {
            closing::request(documents, project, view, Intent::DownloadProject)
        }
        PageCommand::Projects => view.dialog = Some(Dialog::Projects(ProjectList::new())),
        PageCommand::OpenProject(folder) => open(documents, project, view, &folder)?,
        PageCommand::DeleteProject(folder) => {
            for path in files::all_below(&folder) {
                files::storage().remove(folder.join(path))?;
            }
            if project.folder() == Some(&folder) {
                open_last(documents, project, view, &Preferences::default());
            }
        }
        PageCommand::PickSprite(key) => incoming::pick(view, false, key),
        PageCommand::TakeFiles(on_clash) => incoming::answer(documents, project, view, on_clash),
    }
    Ok(())
}

/// Opens the project that this browser tab had, or else the one that was used last.
pub(super) fn open_last(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    preferences: &Preferences,
) {
    let remembered = preferences.projects.iter().map(|known| known.folder.clone());
    let mut folders = platform::project_of_tab()
        .map(PathBuf::from)
        .into_iter()
        .chain(remembered)
        .chain(files::projects());
    let folder = folders.find(|folder| files::is_folder(folder)).unwrap_or(FIRST_PROJECT.into());
    if let Err(reason) = open(documents, project, view, &folder) {
        view.show_failure("Not opened", reason);
    }
}

/// Opens a project, and makes it first if it is new.
pub(super) fn open(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    folder: &Path,
) -> Result<(), Failure> {
    // A folder lasts only while it holds a file.
    if !files::storage().exists(folder.join(CONFIG_NAME)) {
        files::create(&folder.join(CONFIG_NAME), b"")?;
    }
    opening::open_folder(documents, project, view, folder);
    platform::set_project_of_tab(&folder.to_string_lossy());
    Ok(())
}

/// Downloads the shown map as its tab has it.
fn download_map(documents: &Documents, view: &mut View) -> Result<(), Failure> {
    let map = documents.shown();
    files::export(&[(map.name().as_ref(), &map.grid().document().to_bytes())])?;
    if let Some(path) = map.path().filter(|_| !map.is_modified()) {
        files::mark_downloaded(path);
    }
    let advice = if *map.options() == MapOptions::default() {
        ""
    } else {
        " `so_long lint` also needs its rules: download the project."
    };
    view.tell(map, format!("Downloaded {}.{advice}", map.name()));
    Ok(())
}

/// Downloads the project's saved files as a zip.
pub(in crate::app) fn download_project(documents: &Documents, project: &Project, view: &mut View) {
    match zip_and_download(&project.folder_for_new_map()) {
        Ok(name) => view.tell(documents.shown(), format!("Downloaded {name}.")),
        Err(reason) => view.show_failure("Not downloaded", reason),
    }
}

fn zip_and_download(folder: &Path) -> Result<String, Failure> {
    let mut contents = Vec::new();
    for path in files::all_below(folder) {
        let path = folder.join(path);
        contents.push((path.clone(), files::storage().read(path)?.to_bytes()));
    }
    let name = format!("{}.zip", folder.display());
    let zip = archive::pack(&contents).map_err(|error| Failure::Zip(name.clone(), error.into()))?;
    files::export(&[(name.as_ref(), &zip)])?;
    for (path, _) in &contents {
        files::mark_downloaded(path);
    }
    Ok(name)
}
