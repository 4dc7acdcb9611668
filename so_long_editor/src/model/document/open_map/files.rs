//! Opening, saving and reloading.

use std::path::Path;

use so_long_core::lint::{self, Settings};
use so_long_core::{Document, MapOptions, Tile};

use super::super::disk::{self, Disk, SaveError};
use super::OpenMap;
use crate::error::{Error, Failure};
use crate::model::{Project, RecoveredMap, TextGrid, check_editable};
use crate::platform::files;

/// A new map starts as this text. `E` stands for the dialect's exit.
const STARTER: &str = "\
1111111111111
1000000000001
10P0000000001
1000011100001
100000C000001
1000000000E01
1000000000001
1111111111111
";

impl OpenMap {
    /// Opens a file. With no path, or no file there yet, it starts from a small valid map.
    pub(crate) fn open(path: Option<&Path>, project: &Project) -> Result<Self, Error> {
        if let Some(path) = path {
            check_editable(path)?;
        }
        let config = project.config_of(&project.place_of(path))?;
        let environment = project.environment();
        let found = path.map(files::read).transpose()?.flatten();
        let disk = path.map(|path| {
            Disk::new(path, found.as_ref().map(disk::fingerprint), environment.wake.clone())
        });
        let (document, is_converted) =
            editable(found.unwrap_or_else(|| starter(config.settings().options())));
        let grid = TextGrid::new(document).map_err(|reason| {
            Error::NotAMap(files::shown(path.unwrap_or(Path::new(""))).into(), reason)
        })?;
        let mut open_map = Self::new(grid, disk, config, None, environment);
        open_map.history.set_saved(!is_converted);
        Ok(open_map)
    }

    /// Starts a new map even while the config is wrong, so that the last tab can always be closed.
    pub(crate) fn blank(project: &Project) -> Self {
        let config = project.config_of(&project.place_of(None)).unwrap_or_default();
        let grid = TextGrid::new(starter(config.settings().options()));
        let grid = grid.expect("the starter is a small text");
        Self::new(grid, None, config, None, project.environment())
    }

    /// Opens a map from Tiled as unsaved work, so that Save never writes over the `.tmx` file.
    pub(crate) fn import(document: Document, project: &Project) -> Result<Self, Failure> {
        let config = project.config_of(&project.place_of(None))?;
        let environment = project.environment();
        let mut open_map = Self::new(TextGrid::new(document)?, None, config, None, environment);
        open_map.history.set_saved(false);
        Ok(open_map)
    }

    /// Opens recovered work. Its recovery file stays until the work is saved or given up.
    pub(crate) fn restore(work: RecoveredMap, project: &mut Project) -> Result<Self, Failure> {
        let place = project.place_of(work.path());
        // A config that broke in the meantime must not stand between the user and the work.
        let old_rules =
            work.header.old_rules.to_changes(&project.config_of(&place).unwrap_or_default());
        project.restore_changes(&place, old_rules);
        let config = project.config_of(&place).unwrap_or_default();
        let environment = project.environment();
        let disk = work
            .path()
            .map(|path| Disk::new(path, work.header.fingerprint, environment.wake.clone()));
        let grid = TextGrid::new(editable(work.document).0)?;
        let mut open_map = Self::new(grid, disk, config, Some(work.slot), environment);
        open_map.history.set_saved(work.header.is_saved);
        open_map.keep_across_reloads();
        Ok(open_map)
    }

    pub(crate) fn save(&mut self, path: &Path, force: bool) -> Result<(), SaveError> {
        self.release();
        let is_own_file = self.path() == Some(&files::absolute(path));
        let expected = if is_own_file { self.fingerprint() } else { None };
        disk::write(path, self.grid().document(), expected, force)?;
        let fingerprint = disk::fingerprint(self.grid().document());
        self.disk = Some(Disk::new(path, Some(fingerprint), self.wake.clone()));
        self.is_in_conflict = false;
        self.history.set_saved(true);
        Ok(())
    }

    /// Follows its file to a new name.
    pub(crate) fn renamed(&mut self, path: &Path) {
        self.disk = Some(Disk::new(path, self.fingerprint(), self.wake.clone()));
    }

    /// Takes the file's text, as a step that can be undone.
    pub(crate) fn reload(&mut self) -> Result<(), Failure> {
        self.release();
        let Some(disk) = &mut self.disk else { return Ok(()) };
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
        let disk = self.disk.as_ref()?;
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

fn starter(options: &MapOptions) -> Document {
    STARTER
        .replace('E', &options.symbol(Tile::Exit).map(String::from).unwrap_or_default())
        .as_str()
        .into()
}
