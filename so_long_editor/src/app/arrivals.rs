//! Drops, links, and the files that are handed to a page.

use std::collections::VecDeque;
use std::path::Path;

use so_long_core::project::CONFIG_NAME;
use so_long_core::text::count;

use super::{links, opening, rules, saving};
use crate::error::Failure;
use crate::model::{Documents, FileKind, OpenMap, Project};
use crate::platform::{self, Arrival, files};
use crate::ui::{View, check_picture};

/// Arrivals that wait for a dialog to close, since its answer is about the map that is shown now.
#[derive(Default)]
pub(super) struct Arrivals(VecDeque<Arrival>);

impl Arrivals {
    #[cfg(target_family = "wasm")]
    pub(super) fn holds_game_link(&mut self, context: &egui::Context) -> bool {
        use crate::model::{Link, Opening};
        self.0.extend(platform::take_arrivals(context));
        self.0.iter().any(|arrival| match arrival {
            Arrival::Link(link) => matches!(
                Link::from_fragment(link),
                Ok(Link::Map(_, Opening::Game) | Link::Campaign(..))
            ),
            _ => false,
        })
    }

    pub(super) fn take(
        &mut self,
        documents: &mut Documents,
        project: &mut Project,
        view: &mut View,
    ) {
        for arrival in platform::take_arrivals(&view.context) {
            // What the user hands over next matters more than a message that is still open.
            if !matches!(arrival, Arrival::StoredFilesChanged) {
                view.dialog.take_if(|dialog| dialog.only_informs());
            }
            self.0.push_back(arrival);
        }
        while view.dialog.is_none()
            && let Some(arrival) = self.0.pop_front()
        {
            let outcome = match arrival {
                Arrival::Path(path) => {
                    opening::open_path(documents, project, view, &path);
                    Ok(())
                }
                Arrival::Files { files, is_picked } => {
                    take_files(documents, project, view, files, is_picked)
                }
                Arrival::Link(fragment) => links::open(documents, project, view, &fragment),
                Arrival::StoredFilesChanged => {
                    rules::follow(documents, project, view);
                    view.art.load_again();
                    Ok(())
                }
            };
            if let Err(reason) = outcome {
                view.show_failure("Not opened", reason);
            }
        }
    }
}

/// Takes rules first and maps last, since maps are read with the rules. One bad file stops no other,
/// and the error names each bad one.
fn take_files(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    mut arrived: Vec<(String, Vec<u8>)>,
    is_picked: bool,
) -> Result<(), Failure> {
    arrived.sort_by_key(|(name, _)| FileKind::of(name.as_ref()));
    let has_maps =
        arrived.iter().any(|(name, _)| FileKind::of(name.as_ref()) >= FileKind::TiledMap);
    let mut failures = Vec::new();
    let mut pictures = Vec::new();
    for (name, bytes) in &arrived {
        let path = Path::new(name);
        let outcome = match FileKind::of(path) {
            FileKind::Rules => take_rules(documents, project, view, bytes, has_maps),
            FileKind::Picture => take_picture(view, path, bytes).inspect(|()| pictures.push(path)),
            FileKind::TiledPart => files::keep(path, bytes).map_err(Failure::from),
            FileKind::TiledMap | FileKind::Map => take_map(documents, project, view, path, bytes),
        };
        failures.extend(outcome.err());
    }
    // A picker that was cancelled reports nothing, so only picked files can be its answer.
    match (view.art.awaited.take(), pictures.as_slice()) {
        (_, []) => {}
        (Some(key), [picture]) if is_picked => {
            rules::use_sprite(documents, project, view, key, picture)
        }
        _ => {
            let message = format!(
                "Took {}; see Sprites for what each shows.",
                count(pictures.len(), "picture")
            );
            view.tell(documents.shown(), message);
        }
    }
    if failures.len() < arrived.len() {
        documents.shown_mut().keep_across_reloads();
    }
    if failures.is_empty() { Ok(()) } else { Err(Failure::Several(failures)) }
}

/// The rules become the user's own. If no map came with them, they are meant for the shown map too,
/// even if that is a sample.
fn take_rules(
    documents: &mut Documents,
    project: &mut Project,
    view: &mut View,
    bytes: &[u8],
    has_maps: bool,
) -> Result<(), Failure> {
    rules::keep_config(CONFIG_NAME.as_ref(), bytes)?;
    view.has_config_file = true;
    let shown = project.place_of(documents.shown().path());
    if !has_maps && files::is_borrowed(&shown) {
        let users_path = saving::own_path(documents, &shown);
        documents.shown_mut().renamed(&users_path);
        project.move_edits(&shown, &users_path);
    }
    rules::follow(documents, project, view);
    view.tell(documents.shown(), "Took the rules of so_long.toml.");
    Ok(())
}

/// A picture that cannot be read is not kept, so it never replaces a good one of its name.
fn take_picture(view: &mut View, path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    check_picture(path, bytes)?;
    view.art.allow(path);
    Ok(files::keep(path, bytes)?)
}

fn take_map(
    documents: &mut Documents,
    project: &Project,
    view: &mut View,
    name: &Path,
    bytes: &[u8],
) -> Result<(), Failure> {
    let path = documents.free_path(name, OpenMap::is_modified);
    files::keep(&path, bytes)?;
    let was_open = documents.index_of(&path).is_some();
    opening::open_file(documents, project, view, &path);
    if documents.shown().path() == Some(&path) {
        documents.shown_mut().keep_across_reloads();
    }
    if was_open { documents.shown_mut().reload() } else { Ok(()) }
}
