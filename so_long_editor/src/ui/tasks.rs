//! Fixes, repair and export, which may take seconds on a large map.

use std::path::PathBuf;

use so_long_core::lint::{self, Diagnostic, FixSafety, Settings};
use so_long_core::render::Drawing;
use so_long_core::text::count;
use so_long_core::{Document, project};

use super::Editor;
use super::dialogs::Dialog;
use crate::job::{CancelToken, Job};

pub(super) struct Task {
    pub(super) name: &'static str,
    revision: u64,
    job: Option<Job<Outcome>>,
}

enum Outcome {
    /// The new map, and what to say of it.
    Changed(Document, String),
    Told(String),
    NotExported(String),
}

impl Editor {
    pub(super) fn start_fix(&mut self, found: Diagnostic) {
        self.tab.fix = self.start("Fixing…", move |document, settings, _| {
            match lint::fix_one(document, settings, &found) {
                Some(fixed) => Outcome::Changed(fixed, format!("Fixed {}.", found.rule())),
                None => Outcome::Told("This fix no longer applies.".into()),
            }
        });
    }

    pub(super) fn start_fix_all(&mut self) {
        self.tab.fix =
            self.start("Fixing…", |document, settings, token| {
                match lint::fix_watched(document, settings, FixSafety::Unsafe, || token.flow()) {
                    Some(fixed) => Outcome::Changed(fixed, "Applied every fix.".into()),
                    None => Outcome::Told("No problem here has a fix.".into()),
                }
            });
    }

    pub(super) fn start_repair(&mut self) {
        self.tab.fix =
            self.start("Repairing…", |document, settings, token| match lint::repair_walls_watched(
                document,
                settings,
                || token.flow(),
            ) {
                Some(repair) => {
                    let proof = if repair.is_optimal() {
                        "the fewest possible".to_owned()
                    } else {
                        format!("at least {} had to go", repair.lower_bound())
                    };
                    Outcome::Changed(
                        repair.document().clone(),
                        format!("Opened {}: {proof}.", count(repair.opened(), "wall")),
                    )
                }
                None => Outcome::Told(
                    "No wall to open: nothing is sealed off, or other problems come first.".into(),
                ),
            });
    }

    /// Exports a picture, with the route if that is being shown.
    pub(super) fn start_export(&mut self, path: PathBuf) {
        if self.export.is_some() {
            return self.tell("Not exported: another export is still running.");
        }
        let route =
            self.tab.analysis.shown_route().and_then(|solved| solved.verdict.route()).cloned();
        let theme = self.art.atlas.theme().clone();
        self.export = self.start("Exporting…", move |document, settings, token| {
            let export = || -> Result<(), Box<dyn std::error::Error>> {
                let drawing =
                    route.iter().fold(Drawing::new(document, settings)?, Drawing::with_route);
                let file = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str()
                {
                    Some("png") => drawing.to_png(&theme)?,
                    Some("svg") => drawing.to_svg(&theme)?.into_bytes(),
                    _ => return Err("a picture's name must end in .png or .svg".into()),
                };
                Ok(if token.is_cancelled() {
                    Ok(())
                } else {
                    project::write_atomically(&path, &file)
                }?)
            };
            export().map_or_else(
                |why| Outcome::NotExported(why.to_string()),
                |()| Outcome::Told(format!("Exported {}.", path.display())),
            )
        });
    }

    pub(super) fn finish_tasks(&mut self) {
        let ended = |slot: &mut Option<Task>| {
            let outcome = Job::take_result(&mut slot.as_mut()?.job);
            let task = slot.take_if(|task| task.job.is_none())?;
            Some((
                task.revision,
                outcome.unwrap_or_else(|| Outcome::Told(format!("{} It has failed.", task.name))),
            ))
        };
        for (revision, outcome) in
            [ended(&mut self.tab.fix), ended(&mut self.export)].into_iter().flatten()
        {
            self.take_outcome(revision, outcome);
        }
    }

    fn take_outcome(&mut self, revision: u64, outcome: Outcome) {
        match outcome {
            Outcome::Changed(..) if revision != self.tab.open_map.history.revision() => {
                self.tell("Not applied: the map changed in the meantime.")
            }
            Outcome::Changed(document, news) => {
                self.tab.open_map.release();
                let refusal = self.tab.open_map.history.replace(&document).err();
                self.tell(refusal.unwrap_or(news));
            }
            Outcome::Told(news) => self.tell(news),
            Outcome::NotExported(why) => self.dialog = Some(Dialog::Failure("Not exported", why)),
        }
        self.context.request_repaint();
    }

    fn start(
        &self,
        name: &'static str,
        work: impl FnOnce(&Document, &Settings, &CancelToken) -> Outcome + Send + 'static,
    ) -> Option<Task> {
        let (document, settings) = (
            self.tab.open_map.grid().document().clone(),
            self.tab.open_map.config().settings().clone(),
        );
        let job = Job::spawn(&self.context, move |token| work(&document, &settings, token));
        Some(Task { name, revision: self.tab.open_map.history.revision(), job: Some(job) })
    }
}
