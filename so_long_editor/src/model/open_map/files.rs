//! Opening, saving and reloading.

use std::path::Path;

use so_long_core::lint::{self, Settings};
use so_long_core::{Document, MapOptions, Tile, convert};

use super::super::disk::{self, Disk, SaveError};
use super::super::{Recovered, TextGrid};
use super::{Environment, OpenMap, Overrides};
use crate::platform::IS_BROWSER;

/// `E` stands for the dialect's exit.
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
    pub(crate) fn open(path: Option<&Path>, environment: &Environment) -> Result<Self, String> {
        let config = environment.config(path, &Overrides::default())?;
        let found = path.map(disk::read).transpose()?.flatten();
        let disk = path.map(|path| {
            Disk::new(path, found.as_ref().map(disk::fingerprint), environment.wake.clone())
        });
        let (document, is_converted) =
            editable(found.unwrap_or_else(|| starter(config.settings().options())));
        let grid = TextGrid::new(document);
        let grid =
            grid.map_err(|why| format!("{}: {why}", path.unwrap_or(Path::new("")).display()))?;
        let mut open_map = Self::new(grid, disk, config, None, environment);
        open_map.history.set_saved(!is_converted);
        Ok(open_map)
    }

    /// Opens a map from Tiled as unsaved work, so that Save never writes over the `.tmx` file.
    pub(crate) fn import(path: &Path, environment: &Environment) -> Result<Self, String> {
        let config = environment.config(None, &Overrides::default())?;
        let read = |file: &Path| {
            let found =
                if IS_BROWSER { Path::new(file.file_name().unwrap_or_default()) } else { file };
            disk::read(found)?.ok_or_else(|| format!("{} is missing", file.display()))
        };
        let document = convert::from_tmx(path, read, config.settings().options(), &[]);
        let grid = document.map_err(|why| why.to_string()).and_then(TextGrid::new);
        let grid = grid.map_err(|why| format!("{}: {why}", path.display()))?;
        let mut open_map = Self::new(grid, None, config, None, environment);
        open_map.history.set_saved(false);
        Ok(open_map)
    }

    /// The recovery file stays until the work is saved or given up.
    pub(crate) fn restore(work: Recovered, environment: &Environment) -> Result<Self, String> {
        // A config that broke in the meantime must not stand between the user and the work.
        let config = environment.config(work.path(), &work.header.overrides).unwrap_or_default();
        let disk = work
            .path()
            .map(|path| Disk::new(path, work.header.fingerprint, environment.wake.clone()));
        let mut open_map = Self::new(
            TextGrid::new(editable(work.document).0)?,
            disk,
            config,
            Some(work.slot),
            environment,
        );
        open_map.overrides = work.header.overrides;
        open_map.history.set_saved(false);
        Ok(open_map)
    }

    pub(crate) fn save(&mut self, path: &Path, force: bool) -> Result<(), SaveError> {
        self.release();
        let own =
            self.disk.as_ref().filter(|disk| crate::platform::files::absolute(path) == disk.path);
        disk::write(path, self.grid().document(), own.and_then(|disk| disk.fingerprint), force)?;
        self.disk = Some(Disk::new(
            path,
            Some(disk::fingerprint(self.grid().document())),
            self.environment.wake.clone(),
        ));
        self.is_in_conflict = false;
        self.history.set_saved(true);
        Ok(())
    }

    /// Follows its file to a new name.
    pub(crate) fn renamed(&mut self, path: &Path) {
        let fingerprint = self.disk.as_ref().and_then(|disk| disk.fingerprint);
        self.disk = Some(Disk::new(path, fingerprint, self.environment.wake.clone()));
    }

    /// Takes the file's text, as a step that can be undone.
    pub(crate) fn reload(&mut self) -> Result<(), String> {
        self.release();
        let Some(disk) = &mut self.disk else { return Ok(()) };
        let document = disk::read(&disk.path)?.ok_or("the file is gone")?;
        let (fingerprint, (document, is_converted)) =
            (disk::fingerprint(&document), editable(document));
        self.history.replace(&document)?;
        self.history.set_saved(!is_converted);
        (disk.fingerprint, self.is_in_conflict) = (Some(fingerprint), false);
        Ok(())
    }

    pub(super) fn follow_disk(&mut self) -> Option<String> {
        let disk =
            self.disk.as_ref().filter(|disk| !self.tools.is_dragging() && disk.take_touched())?;
        let found = disk::read(&disk.path).map(|document| document.as_ref().map(disk::fingerprint));
        let outcome = match found {
            Ok(found) if found == disk.fingerprint => return None,
            Ok(Some(_)) if self.history.is_modified() => {
                self.is_in_conflict = true;
                return None;
            }
            _ => self.reload(),
        };
        Some(outcome.map_or_else(
            |why| {
                // This may now be the only copy.
                self.history.set_saved(false);
                format!("The file changed on disk, and was not reloaded: {why}.")
            },
            |()| "The file changed on disk, and was reloaded.".to_owned(),
        ))
    }
}

/// The document as text, and whether that took a fix. UTF-16 without a mark is binary data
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
