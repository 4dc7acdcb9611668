//! A folder of maps: what is in it, and how each does. A thread keeps the list current.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, SystemTime};

use so_long_core::lint::{self, Report, Severity};
use so_long_core::project::{self, Resolver};
use so_long_core::{MapOptions, Position, Tile};

use super::environment::Environment;
use super::{Area, TextGrid};

const MAX_DEPTH: usize = 4;
const MAX_MAPS: usize = 10_000;
const LOOK_EVERY: Duration = Duration::from_secs(1);
/// The most cells of a thumbnail, across and down.
const THUMBNAIL: [usize; 2] = [32, 20];

/// What `lint` would say of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Clean,
    Warnings(usize),
    Errors(usize),
    BrokenOnPurpose,
    Unreadable,
}

impl Standing {
    pub(crate) fn of(report: &Report) -> Self {
        let count = |severity| {
            report.diagnostics().iter().filter(|found| found.severity() == severity).count()
        };
        match (count(Severity::Error), count(Severity::Warning)) {
            (0, _) if count(Severity::Expected) > 0 => Self::BrokenOnPurpose,
            (0, 0) => Self::Clean,
            (0, warnings) => Self::Warnings(warnings),
            (errors, _) => Self::Errors(errors),
        }
    }
}

/// A map at a few cells a side. The outer `None` is void, and the inner an unknown character.
#[derive(Clone, Default)]
pub(crate) struct Thumbnail {
    pub(crate) width: usize,
    pub(crate) cells: Vec<Option<Option<Tile>>>,
}

impl Thumbnail {
    pub(crate) fn of(grid: &TextGrid, options: &MapOptions) -> Self {
        let step =
            grid.width().div_ceil(THUMBNAIL[0]).max(grid.height().div_ceil(THUMBNAIL[1])).max(1);
        let area = Area::new(
            Position::default(),
            grid.width().div_ceil(step),
            grid.height().div_ceil(step),
        );
        let cell = |at: Position| {
            grid.cell(Position::new(at.x * step, at.y * step)).map(|symbol| options.tile(symbol))
        };
        Self { width: area.x.len(), cells: area.places().map(cell).collect() }
    }
}

enum News {
    Listed(Vec<PathBuf>),
    Checked(PathBuf, (Standing, Thumbnail)),
}

pub(crate) struct Project {
    pub(crate) folder: PathBuf,
    /// Each folder's own in natural order, and then those of the folders in it.
    pub(crate) maps: Vec<PathBuf>,
    pub(crate) summaries: BTreeMap<PathBuf, (Standing, Thumbnail)>,
    news: Receiver<News>,
    /// Dropping it ends the thread.
    nudge: Sender<()>,
}

impl Project {
    /// `folder` is absolute.
    pub(crate) fn open(folder: &Path, environment: &Environment) -> Self {
        let ((sender, news), (nudge, nudged)) = (mpsc::channel(), mpsc::channel());
        let (watched, environment) = (folder.to_owned(), environment.clone());
        std::thread::spawn(move || watch(&watched, &environment, &sender, &nudged));
        Self {
            folder: folder.to_owned(),
            maps: list(folder),
            summaries: BTreeMap::new(),
            news,
            nudge,
        }
    }

    /// Looks at the folder at once, after the editor has changed it.
    pub(crate) fn refresh(&mut self) {
        self.maps = list(&self.folder);
        let _ = self.nudge.send(());
    }

    pub(crate) fn poll(&mut self) {
        for news in self.news.try_iter() {
            match news {
                News::Listed(maps) => self.maps = maps,
                News::Checked(path, summary) => drop(self.summaries.insert(path, summary)),
            }
        }
    }

    /// A map's path from the project's folder.
    pub(crate) fn name_of(&self, path: &Path) -> String {
        so_long_core::text::printable(
            &path.strip_prefix(&self.folder).unwrap_or(path).to_string_lossy(),
        )
        .into()
    }
}

/// Hidden folders and links to folders are left out.
fn list(top: &Path) -> Vec<PathBuf> {
    let (mut maps, mut folders) = (Vec::new(), vec![(top.to_owned(), 0)]);
    while let Some((folder, depth)) = folders.pop().filter(|_| maps.len() < MAX_MAPS) {
        maps.extend(project::maps_in(&folder).unwrap_or_default());
        let is_open = |entry: &fs::DirEntry| {
            depth < MAX_DEPTH
                && entry.file_type().is_ok_and(|kind| kind.is_dir())
                && !entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let mut inner: Vec<_> = fs::read_dir(&folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter(is_open)
            .map(|entry| (entry.path(), depth + 1))
            .collect();
        inner.sort_by(|a, b| b.cmp(a));
        folders.extend(inner);
    }
    maps.truncate(MAX_MAPS);
    maps
}

/// Checks each map again whenever its file or its settings differ. Ends when nobody listens.
fn watch(
    folder: &Path,
    environment: &Environment,
    news: &Sender<News>,
    nudged: &Receiver<()>,
) -> Option<()> {
    let (mut listed, mut known) = (Vec::new(), BTreeMap::new());
    loop {
        let (maps, mut has_news) = (list(folder), false);
        if maps != listed {
            news.send(News::Listed(maps.clone())).ok()?;
            (listed, has_news) = (maps, true);
        }
        let resolver = Resolver::new(environment.source.clone(), environment.flags.clone());
        for path in &listed {
            let file = fs::metadata(path).ok().filter(|file| file.is_file());
            let stamp: Option<(u64, Option<SystemTime>)> =
                file.map(|file| (file.len(), file.modified().ok()));
            let now =
                (stamp, resolver.as_ref().ok().and_then(|resolver| resolver.resolve(path).ok()));
            if known.get(path) != Some(&now) {
                let summary = now.0.and(now.1.as_ref()).and_then(|config| {
                    let grid = TextGrid::new(project::read_document(path).ok()?).ok()?;
                    let report = lint::check_named(path, grid.document(), config.settings());
                    Some((Standing::of(&report), Thumbnail::of(&grid, config.settings().options())))
                });
                news.send(News::Checked(
                    path.clone(),
                    summary.unwrap_or((Standing::Unreadable, Thumbnail::default())),
                ))
                .ok()?;
                known.insert(path.clone(), now);
                if !std::mem::replace(&mut has_news, true) {
                    (environment.wake)();
                }
            }
        }
        if has_news {
            (environment.wake)();
        }
        if nudged.recv_timeout(LOOK_EVERY) == Err(mpsc::RecvTimeoutError::Disconnected) {
            return None;
        }
    }
}
