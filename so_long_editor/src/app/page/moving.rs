//! Moves what release 0.1 has stored into the first project.

use std::path::Path;

use so_long_core::project::Error;
use wasm_bindgen::prelude::*;

use super::projects::FIRST_PROJECT;
use crate::model::{Preferences, RememberedProject, first_page, free_name};
use crate::platform::{SAMPLES, files, storage};

/// The old entries are removed only once all the new ones are stored. A move that is repeated, after
/// one that was cut short, replaces nothing.
#[wasm_bindgen(js_name = moveOldStorage)]
pub fn move_old_storage() {
    let old = storage::first_layout();
    if old.is_empty() {
        return;
    }
    let mut sample_rules = Vec::from_iter(SAMPLES.iter().map(|sample| sample.rules));
    sample_rules.dedup();
    let moved = first_page::convert(&old, FIRST_PROJECT.as_ref(), &sample_rules);
    if store(moved).is_ok() && files::trouble().is_none() {
        for path in old.keys() {
            storage::remove_from_first_layout(path);
        }
    }
}

fn store(moved: first_page::Moved) -> Result<(), Error> {
    let folder = Path::new(FIRST_PROJECT);
    for (path, bytes) in &moved.project {
        let holds_other = |path: &Path| {
            files::read(path).is_ok_and(|found| {
                found.is_some_and(|found| !found.text().is_empty() && found.to_bytes() != *bytes)
            })
        };
        files::write(&free_name(&folder.join(path), holds_other), bytes)?;
    }
    let state_folder = storage::state_folder();
    for (path, bytes) in &moved.state {
        let path = state_folder.join(path);
        if storage::load(&path).is_none() {
            let _ = storage::store(&path, bytes);
        }
    }
    let tabs = Vec::from_iter(moved.tabs.iter().map(|tab| folder.join(tab)));
    let project = RememberedProject {
        folder: folder.to_owned(),
        current: tabs.last().cloned(),
        tabs,
        play_settings: Vec::new(),
    };
    Preferences::default()
        .update(&state_folder, |preferences| preferences.remember_project(project));
    Ok(())
}
