//! Starts the editor in a window of its own.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use egui::{Context, vec2};
use so_long_core::project::Flags;

use super::{Editor, opening, title};
use crate::error::Error;
use crate::model::{Environment, FileKind, OpenMap, Project, check_editable};
use crate::platform::{self, files};

pub(crate) fn open(paths: &[&Path], flags: Flags) -> Result<(), Error> {
    let (folders, maps): (Vec<&Path>, Vec<&Path>) =
        paths.iter().copied().partition(|path| files::is_folder(path));
    if folders.len() > 1 {
        return Err(Error::SeveralFolders);
    }
    for path in &maps {
        if FileKind::of(path) != FileKind::TiledMap {
            check_editable(path)?;
        }
    }
    let window = Arc::new(OnceLock::<Context>::new());
    let woken = window.clone();
    let wake = Arc::new(move || {
        if let Some(context) = woken.get() {
            context.request_repaint();
        }
    });
    let project = Project::new(Environment::new(flags, wake)?);
    // The first file is read now, so that what is no map is refused without a window.
    let first_path = maps.iter().copied().find(|path| FileKind::of(path) != FileKind::TiledMap);
    let first_map = match first_path {
        Some(path) => OpenMap::open(path, &project)?,
        None => OpenMap::blank(&project),
    };
    platform::open_window(
        &title(&first_map, &project),
        vec2(1280.0, 720.0),
        vec2(640.0, 420.0),
        |context| {
            let mut editor =
                Editor::new(window.get_or_init(|| context.clone()), first_map, project);
            let Editor { documents, project, view, memory, .. } = &mut editor;
            if let Some(folder) = folders.first() {
                opening::open_path(documents, project, view, folder);
            } else if maps.len() > 1
                && let Some(folder) = common_folder(&maps)
            {
                project.open_folder(&folder);
            }
            view.shows_start = paths.is_empty() && memory.preferences.has_recents();
            // The first map comes again at the end, so that its tab is the one that is shown.
            for path in maps.iter().chain(&first_path) {
                opening::open_file(documents, project, view, path);
            }
            if editor.view.dialog.is_none() {
                editor.offer_lost_work();
            }
            editor
        },
    )
}

/// Returns the nearest folder that holds all the maps.
fn common_folder(maps: &[&Path]) -> Option<PathBuf> {
    let maps: Vec<_> = maps.iter().map(|map| files::absolute(map)).collect();
    let mut folders = maps.first()?.ancestors().skip(1);
    folders.find(|folder| maps.iter().all(|map| map.starts_with(folder))).map(Path::to_owned)
}
