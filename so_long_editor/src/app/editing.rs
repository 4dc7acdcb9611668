//! The clipboard, fixes and exports of the shown map.

use std::path::PathBuf;

use crate::error::Failure;
use crate::model::{Documents, Margins, OpenMap, pieces_cut_off};
use crate::platform::{ABILITIES, files};
use crate::ui::dialogs::Dialog;
use crate::ui::{Overwriting, View};
use crate::work::{Export, ExportTask, FixTask, Mending, Subject};

pub(super) fn copy(map: &OpenMap, view: &mut View) {
    view.copied = map.copy();
    view.context.copy_text(view.copied.clone());
    let has_selection = map.tools.selection.is_some();
    view.tell(map, if has_selection { "Copied the selection." } else { "Copied the whole map." });
}

pub(super) fn cut(map: &mut OpenMap, view: &mut View) -> Result<(), Failure> {
    if map.tools.selection.is_none() {
        return Err(Failure::NothingSelected);
    }
    view.copied = map.copy();
    view.context.copy_text(view.copied.clone());
    map.erase();
    Ok(())
}

pub(super) fn paste(map: &mut OpenMap, view: &mut View, text: &str) {
    if !text.lines().eq(view.copied.lines()) && !map.looks_like_tiles(text) {
        return view.tell(map, "Not pasted: the clipboard holds text, not tiles of this map.");
    }
    if let Err(reason) = map.paste(text) {
        return view.tell(map, format!("Not pasted: {reason}."));
    }
    let Some(pasted) = &map.tools.selection else { return };
    if pasted.area == map.grid().area() {
        view.tell(map, "Pasted over the whole map. Undo takes it back.");
    } else if pasted.area.corner() != map.cursor {
        view.tell(map, "Pasted as near to the cursor as fits.");
    }
}

pub(super) fn resize(map: &mut OpenMap, view: &mut View, margins: Margins) {
    let pieces = pieces_cut_off(map.grid(), margins, map.options());
    if let Err(reason) = map.resize(margins) {
        return view.show_failure("Not resized", reason);
    }
    view.tab_mut(map).canvas.camera.fit();
    if !pieces.is_empty() {
        view.tell(map, format!("Cut off {pieces}. Undo takes it back."));
    }
}

pub(super) fn start_fix(map: &OpenMap, view: &mut View, mending: Mending) {
    view.tab_mut(map).fix = Some(FixTask::start(&view.context, map, mending));
}

pub(super) fn apply_remedy(map: &mut OpenMap, view: &mut View, index: usize) {
    let advice = view.tab_mut(map).analysis.advice.result.take();
    if let Some(remedy) = advice.as_ref().and_then(|advice| advice.remedies.get(index)) {
        map.put(&remedy.changes);
        view.tell(map, "Mended. Undo takes it back.");
    }
}

/// Exports, but asks first if that would replace any file.
pub(super) fn request_export(map: &OpenMap, view: &mut View, path: PathBuf) -> Result<(), Failure> {
    let mut existing = ExportTask::files_for(&path);
    existing.retain(|file| ABILITIES.has_disk && files::storage().exists(file));
    if existing.is_empty() {
        return start_export(map, view, path);
    }
    view.dialog = Some(Dialog::Overwrite { path, existing, by: Overwriting::Export });
    Ok(())
}

/// Exports for Tiled, or a picture. The picture has the route if that is being shown.
pub(super) fn start_export(map: &OpenMap, view: &mut View, path: PathBuf) -> Result<(), Failure> {
    if view.export.is_some() {
        return Err(Failure::ExportRunning);
    }
    let export = Export {
        route: view.shown_route(map),
        subject: Subject::of(map),
        theme: view.art.atlas.theme().clone(),
        name: path.file_name().unwrap_or_default().to_string_lossy().into(),
    };
    view.export = Some(ExportTask::start(&view.context, path, export));
    Ok(())
}

/// Cancels the work that the status line names: the fix, or else the export.
pub(super) fn cancel_work(map: &OpenMap, view: &mut View) {
    view.cancel_analysis(map);
    if view.tab_mut(map).fix.take().is_none() {
        view.export = None;
    }
}

pub(super) fn finish_tasks(documents: &mut Documents, view: &mut View) {
    let map = documents.shown_mut();
    if let Some(message) = view.tab_mut(map).fix.as_mut().and_then(|fix| fix.finish(map)) {
        view.tab_mut(map).fix = None;
        view.tell(map, message);
        view.context.request_repaint();
    }
    if let Some(outcome) = view.export.as_mut().and_then(ExportTask::finish) {
        view.export = None;
        match outcome {
            Ok(message) => view.tell(map, message),
            Err(reason) => view.show_failure("Not exported", reason),
        }
        view.context.request_repaint();
    }
}
