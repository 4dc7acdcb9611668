//! A fix or an export that is under way. Either may take seconds on a large map.

use std::path::{Path, PathBuf};

use egui::Context;
use so_long_core::{Document, convert};

use super::{Export, Exported, Mend, Mended, Mending, Subject};
use crate::error::{Failure, WorkError};
use crate::model::OpenMap;
use crate::platform::{self, Job, files};

pub(crate) struct FixTask {
    pub(crate) name: &'static str,
    /// The fix is for this revision of the map.
    revision: u64,
    job: Option<Job<Mended>>,
}

impl FixTask {
    pub(crate) fn start(context: &Context, open_map: &OpenMap, mending: Mending) -> Self {
        let name = if mending == Mending::Walls { "Repairing…" } else { "Fixing…" };
        let job = platform::start_work(context, Mend(Subject::of(open_map), mending));
        Self { name, revision: open_map.history.revision(), job: Some(job) }
    }

    /// Applies the fix once it is ready, and then returns what to tell the user.
    pub(crate) fn finish(&mut self, open_map: &mut OpenMap) -> Option<String> {
        let mended = Job::take_result(&mut self.job);
        if self.job.is_some() {
            return None;
        }
        Some(match mended {
            None => format!("{} It has failed.", self.name),
            Some(Mended { bytes: None, message }) => message,
            Some(_) if self.revision != open_map.history.revision() => {
                "Not applied: the map changed in the meantime.".into()
            }
            Some(Mended { bytes: Some(bytes), message }) => {
                open_map.release();
                open_map
                    .history
                    .replace(&Document::from_bytes(bytes))
                    .map_or_else(|reason| reason.to_string(), |()| message)
            }
        })
    }
}

pub(crate) struct ExportTask {
    path: PathBuf,
    job: Option<Job<Result<Exported, WorkError>>>,
}

impl ExportTask {
    /// Returns every file that an export to `path` writes. Tiled also needs a tileset's picture.
    pub(crate) fn files_for(path: &Path) -> Vec<PathBuf> {
        let mut paths = vec![path.to_owned()];
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("tmx")) {
            paths.push(convert::tileset_picture(path));
        }
        paths
    }

    pub(crate) fn start(context: &Context, path: PathBuf, export: Export) -> Self {
        Self { path, job: Some(platform::start_work(context, export)) }
    }

    /// Writes the files once they are ready, and then returns what to tell the user.
    pub(crate) fn finish(&mut self) -> Option<Result<String, Failure>> {
        let exported = Job::take_result(&mut self.job);
        if self.job.is_some() {
            return None;
        }
        Some(match exported.unwrap_or(Err(WorkError::Crashed)) {
            Ok(exported) => self.write(&exported),
            Err(error) => Err(error.into()),
        })
    }

    fn write(&self, exported: &Exported) -> Result<String, Failure> {
        let picture = convert::tileset_picture(&self.path);
        let mut written =
            Vec::from_iter(exported.tileset.as_deref().map(|bytes| (picture.as_path(), bytes)));
        written.push((&self.path, &exported.file));
        files::export(&written)?;
        Ok(format!("Exported {}.", self.path.file_name().unwrap_or_default().display()))
    }
}
