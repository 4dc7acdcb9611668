//! Opening, saving and reloading.

use std::path::{Path, PathBuf};

use so_long_core::Document;
use so_long_core::lint::{self, Settings};
use so_long_core::project::Config;

use super::super::disk::{self, Disk, SaveError};
use super::{OpenMap, Origin};
use crate::error::{Error, Failure, NotAMap};
use crate::model::{MapSize, Place, Project, RecoveredMap, SharedMap, TextGrid, check_editable};
use crate::platform::files;

const UNTITLED: &str = "untitled.ber";

impl OpenMap {
    /// Opens a file. If there is none yet, it starts from a small valid map.
    pub(crate) fn open(path: &Path, project: &Project) -> Result<Self, Error> {
        check_editable(path)?;
        let found = files::read(path)?;
        let disk = Disk::new(
            path,
            found.as_ref().map(disk::fingerprint),
            project.environment().wake.clone(),
        );
        let (document, is_converted) = editable(
            found.unwrap_or_else(|| project.starter(&Place::of_file(path), MapSize::USUAL)),
        );
        let grid =
            TextGrid::new(document).map_err(|reason| Error::NotAMap(path.to_owned(), reason))?;
        let mut open_map = Self::new(grid, Origin::File(disk), None, project);
        open_map.history.set_saved(!is_converted);
        Ok(open_map)
    }

    /// Starts a new map.
    pub(crate) fn blank(project: &Project) -> Self {
        Self::of_size(MapSize::USUAL, project)
    }

    pub(crate) fn of_size(size: MapSize, project: &Project) -> Self {
        let text = project.starter(&project.place_for_new_map(), size);
        let mut open_map =
            Self::draft(UNTITLED, text, project).expect("the starter is a small text");
        open_map.is_placeholder = size == MapSize::USUAL;
        open_map
    }

    /// Opens a map from Tiled as unsaved work, so that Save never writes over the `.tmx` file.
    pub(crate) fn import(document: Document, project: &Project) -> Result<Self, NotAMap> {
        let mut open_map = Self::draft(UNTITLED, document, project)?;
        open_map.history.set_saved(false);
        Ok(open_map)
    }

    /// Opens a sample or a link, under its own rules.
    pub(crate) fn of_shared(shared: &SharedMap, project: &mut Project) -> Result<Self, Failure> {
        let config = Config::from_toml(&shared.rules, "map.ber")?;
        let open_map = Self::draft(
            &shared.file_name(),
            editable(Document::from_bytes(shared.map.clone())).0,
            project,
        )?;
        project.bring_rules(&open_map.place(), config.options());
        Ok(open_map)
    }

    fn draft(name: &str, document: Document, project: &Project) -> Result<Self, NotAMap> {
        let origin = Origin::Draft { name: name.to_owned(), folder: project.folder_for_new_map() };
        Ok(Self::new(TextGrid::new(document)?, origin, None, project))
    }

    /// Opens recovered work. Its recovery file stays until the work is saved or given up.
    pub(crate) fn restore(work: RecoveredMap, project: &mut Project) -> Result<Self, NotAMap> {
        let origin = match (work.path(), &work.header.draft) {
            (Some(path), _) => Origin::File(Disk::new(
                path,
                work.header.fingerprint,
                project.environment().wake.clone(),
            )),
            (None, Some(draft)) => {
                Origin::Draft { name: draft.name.clone(), folder: PathBuf::from(&draft.folder) }
            }
            (None, None) => {
                Origin::Draft { name: UNTITLED.to_owned(), folder: project.folder_for_new_map() }
            }
        };
        let grid = TextGrid::new(editable(work.document).0)?;
        let mut open_map = Self::new(grid, origin, Some(work.slot), project);
        open_map.history.set_saved(false);
        open_map.play_settings = work.header.play_settings;

        let place = open_map.place();
        project.restore_changes(&place, work.header.old_rules.to_changes(open_map.config()));
        if let Some(draft) = work.header.draft
            && let Ok(config) = Config::from_toml(&draft.rules, "map.ber")
        {
            project.bring_rules(&place, config.options());
        }
        open_map.set_config(project.config_of(&place));
        Ok(open_map)
    }

    pub(crate) fn save(&mut self, path: &Path, force: bool) -> Result<(), SaveError> {
        self.release();
        let is_own_file = self.path() == Some(&files::absolute(path));
        let expected = if is_own_file { self.fingerprint() } else { None };
        disk::write(path, self.grid().document(), expected, force)?;
        let fingerprint = disk::fingerprint(self.grid().document());
        self.origin = Origin::File(Disk::new(path, Some(fingerprint), self.wake.clone()));
        self.is_in_conflict = false;
        self.history.set_saved(true);
        Ok(())
    }

    /// Follows its file to a new name.
    pub(crate) fn renamed(&mut self, path: &Path) {
        self.origin = Origin::File(Disk::new(path, self.fingerprint(), self.wake.clone()));
    }

    /// Looks at its file soon.
    pub(crate) fn look_at_file(&self) {
        if let Some(disk) = self.disk() {
            disk.watch.hurry();
        }
    }

    /// Takes the file's text, as a step that can be undone.
    pub(crate) fn reload(&mut self) -> Result<(), Failure> {
        self.release();
        let Origin::File(disk) = &mut self.origin else { return Ok(()) };
        let document = files::read(&disk.path)?.ok_or(Failure::FileGone)?;
        let fingerprint = disk::fingerprint(&document);
        let (document, is_converted) = editable(document);
        self.history.replace(&document)?;
        self.history.set_saved(!is_converted);
        disk.fingerprint = Some(fingerprint);
        self.is_in_conflict = false;
        Ok(())
    }

    pub(super) fn follow_disk(&mut self) -> Option<String> {
        let disk = self.disk()?;
        if self.tools.is_dragging() || !disk.watch.take_touched() {
            return None;
        }
        let found =
            files::read(&disk.path).map(|document| document.as_ref().map(disk::fingerprint));
        let outcome = match found {
            Ok(found) if found == disk.fingerprint => return None,
            Ok(Some(_)) if self.history.is_modified() => {
                self.is_in_conflict = true;
                return None;
            }
            _ => self.reload(),
        };
        if let Err(reason) = outcome {
            // The tab may now hold the only copy.
            self.history.set_saved(false);
            return Some(format!("The file changed on disk, and was not reloaded: {reason}."));
        }
        Some("The file changed on disk, and was reloaded.".to_owned())
    }
}

/// Returns the document as text, and whether that took a fix. UTF-16 without a mark is binary data
/// until `ber/encoding` has converted it, so it opens as an unsaved change.
fn editable(document: Document) -> (Document, bool) {
    let settings = Settings::default();
    let convert = || {
        let report = lint::check(&document, &settings);
        lint::fix_one(&document, &settings, report.diagnostics().first()?)
    };
    document.is_binary().then(convert).flatten().map_or((document, false), |text| (text, true))
}
