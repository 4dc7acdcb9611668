//! Opening, saving and reloading.

use std::path::Path;

use so_long_core::{Document, MapOptions, Tile};

use super::super::disk::{self, Disk, SaveError};
use super::super::{Recovered, Sheet};
use super::{Desk, Overrides, Surroundings};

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

impl Desk {
    /// With no path, or no file there yet, a small valid map is ready to paint.
    pub(crate) fn open(path: Option<&Path>, surroundings: &Surroundings) -> Result<Self, String> {
        let config = surroundings.config(path, &Overrides::default())?;
        let found = path.map(disk::read).transpose()?.flatten();
        let disk = path.map(|path| {
            Disk::new(path, found.as_ref().map(disk::fingerprint), surroundings.wake.clone())
        });
        let sheet = Sheet::new(found.unwrap_or_else(|| starter(config.settings().options())));
        let sheet =
            sheet.map_err(|why| format!("{}: {why}", path.unwrap_or(Path::new("")).display()))?;
        Ok(Self::new(sheet, disk, config, None, surroundings))
    }

    /// The recovery file stays until the work is saved or given up.
    pub(crate) fn restore(work: Recovered, surroundings: &Surroundings) -> Result<Self, String> {
        // A config that broke in the meantime must not stand between the user and the work.
        let config = surroundings.config(work.path(), &work.header.overrides).unwrap_or_default();
        let disk = work
            .path()
            .map(|path| Disk::new(path, work.header.fingerprint, surroundings.wake.clone()));
        let mut desk =
            Self::new(Sheet::new(work.document)?, disk, config, Some(work.slot), surroundings);
        desk.overrides = work.header.overrides;
        desk.draft.set_saved(false);
        Ok(desk)
    }

    pub(crate) fn save(&mut self, path: &Path, force: bool) -> Result<(), SaveError> {
        self.release();
        let own = self
            .disk
            .as_ref()
            .filter(|disk| std::path::absolute(path).is_ok_and(|path| path == disk.path));
        disk::write(path, self.sheet().document(), own.and_then(|disk| disk.fingerprint), force)?;
        self.disk = Some(Disk::new(
            path,
            Some(disk::fingerprint(self.sheet().document())),
            self.surroundings.wake.clone(),
        ));
        self.is_in_conflict = false;
        self.draft.set_saved(true);
        Ok(())
    }

    /// Takes the file's text, as a step that can be undone.
    pub(crate) fn reload(&mut self) -> Result<(), String> {
        self.release();
        let Some(disk) = &mut self.disk else { return Ok(()) };
        let document = disk::read(&disk.path)?.ok_or("the file is gone")?;
        self.draft.replace(&document)?;
        self.draft.set_saved(true);
        (disk.fingerprint, self.is_in_conflict) = (Some(disk::fingerprint(&document)), false);
        Ok(())
    }

    pub(super) fn follow_disk(&mut self) -> Option<String> {
        let disk =
            self.disk.as_ref().filter(|disk| !self.tools.is_dragging() && disk.take_touched())?;
        let found = disk::read(&disk.path).map(|document| document.as_ref().map(disk::fingerprint));
        let outcome = match found {
            Ok(found) if found == disk.fingerprint => return None,
            Ok(Some(_)) if self.draft.is_modified() => {
                self.is_in_conflict = true;
                return None;
            }
            _ => self.reload(),
        };
        Some(outcome.map_or_else(
            |why| {
                // This may now be the only copy.
                self.draft.set_saved(false);
                format!("The file changed on disk, and was not reloaded: {why}.")
            },
            |()| "The file changed on disk, and was reloaded.".to_owned(),
        ))
    }
}

fn starter(options: &MapOptions) -> Document {
    STARTER
        .replace('E', &options.symbol(Tile::Exit).map(String::from).unwrap_or_default())
        .as_str()
        .into()
}
