//! Fixes, repair and export, which may take seconds on a large map.

use std::path::PathBuf;

use so_long_core::{Document, convert};

use super::Editor;
use super::dialogs::Dialog;
use crate::job::Job;
use crate::platform::{self, files};
use crate::work::{Export, Exported, Mend, Mended, Mending, Subject};

pub(super) struct FixTask {
    pub(super) name: &'static str,
    /// The revision of the map that is being mended.
    revision: u64,
    job: Option<Job<Mended>>,
}

pub(super) struct ExportTask {
    path: PathBuf,
    job: Option<Job<Result<Exported, String>>>,
}

impl Editor {
    pub(super) fn start_fix(&mut self, mending: Mending) {
        let name = if mending == Mending::Walls { "Repairing…" } else { "Fixing…" };
        let job =
            platform::start_work(&self.context, Mend(Subject::of(&self.tab.open_map), mending));
        self.tab.fix =
            Some(FixTask { name, revision: self.tab.open_map.history.revision(), job: Some(job) });
    }

    /// Exports for Tiled, or a picture with the route if that is being shown.
    pub(super) fn start_export(&mut self, path: PathBuf) {
        if self.export.is_some() {
            return self.tell("Not exported: another export is still running.");
        }
        let export = Export {
            subject: Subject::of(&self.tab.open_map),
            theme: self.art.atlas.theme().clone(),
            route: self
                .tab
                .analysis
                .shown_route()
                .and_then(|solved| solved.verdict.route())
                .cloned(),
            name: path.file_name().unwrap_or_default().to_string_lossy().into(),
        };
        self.export =
            Some(ExportTask { path, job: Some(platform::start_work(&self.context, export)) });
    }

    pub(super) fn finish_tasks(&mut self) {
        let mended = self.tab.fix.as_mut().and_then(|task| Job::take_result(&mut task.job));
        if let Some(task) = self.tab.fix.take_if(|task| task.job.is_none()) {
            self.finish_fix(&task, mended);
            self.context.request_repaint();
        }
        let made = self.export.as_mut().and_then(|task| Job::take_result(&mut task.job));
        if let Some(ExportTask { path, .. }) = self.export.take_if(|task| task.job.is_none()) {
            let made = made.unwrap_or_else(|| Err("Exporting has failed.".into()));
            let write = |Exported { file, tileset }| {
                let picture = convert::tileset_picture(&path);
                tileset.iter().try_for_each(|bytes| files::write(&picture, bytes))?;
                files::write(&path, &file)
            };
            match made.and_then(write) {
                Ok(()) => self.tell(format!("Exported {}.", path.display())),
                Err(why) => self.dialog = Some(Dialog::Failure("Not exported", why)),
            }
            self.context.request_repaint();
        }
    }

    fn finish_fix(&mut self, task: &FixTask, mended: Option<Mended>) {
        match mended {
            None => self.tell(format!("{} It has failed.", task.name)),
            Some(Mended { bytes: None, news }) => self.tell(news),
            Some(_) if task.revision != self.tab.open_map.history.revision() => {
                self.tell("Not applied: the map changed in the meantime.")
            }
            Some(Mended { bytes: Some(bytes), news }) => {
                self.tab.open_map.release();
                let refusal = self.tab.open_map.history.replace(&Document::from_bytes(bytes)).err();
                self.tell(refusal.unwrap_or(news));
            }
        }
    }
}
