//! What the program is started with.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use so_long_core::lint::Rule;
use so_long_core::project::{Overwrite, Storage};
use so_long_core::{Document, MapOptions};

use super::label::{Label, label};
use super::spelling::{Habit, Spelling};
use crate::output::Failure;

#[derive(Clone, Debug)]
pub(crate) enum Input {
    /// The program gets a file with this path in the folder of cases, and these contents.
    File(PathBuf, Vec<u8>),
    /// The program gets the same valid file as two arguments.
    Twice(PathBuf, Vec<u8>),
    /// The program gets a file by its path from the folder where it starts.
    Relative(PathBuf, Vec<u8>),
    Unreadable(PathBuf),
    Folder(PathBuf),
    Missing(PathBuf),
    Nothing,
}

/// The folder in which the program starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Start {
    /// The program starts in the student's own folder, which has the textures.
    Home,
    /// The program starts in a folder of links to all of the student's files, so that maps can lie
    /// beside the textures.
    Mirror,
    Empty,
}

impl Start {
    /// Returns the starting folder's path inside the folder of cases, if it is there.
    pub(crate) fn folder(self) -> Option<&'static str> {
        match self {
            Self::Home => None,
            Self::Mirror => Some("paths/game"),
            Self::Empty => Some("empty"),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) name: String,
    pub(crate) label: Label,
    pub(crate) input: Input,
    pub(crate) options: MapOptions,
    pub(crate) start: Start,
    /// The same map without its fault. A refusal counts only if the twin is accepted.
    pub(crate) twin: Option<Vec<u8>>,
    pub(crate) habit: Option<Habit>,
}

impl Case {
    pub(crate) fn new(name: String, label: Label, input: Input, options: &MapOptions) -> Self {
        Self {
            name,
            label,
            input,
            options: options.clone(),
            start: Start::Home,
            twin: None,
            habit: None,
        }
    }

    /// Makes a case from a map, labelled by the linter. `name` is without its group, and `file` is
    /// the file's name if that differs from the case's.
    pub(crate) fn of_map(
        name: &str,
        file: Option<&Path>,
        bytes: Vec<u8>,
        options: &MapOptions,
    ) -> Self {
        let file =
            file.map_or_else(|| format!("{name}.ber").into(), |file| Path::new(name).join(file));
        let label = label(&file, &Document::from_bytes(bytes.clone()), options);
        let group = match label {
            Label::Valid => "valid",
            Label::Invalid(_) => "invalid",
            Label::Disputed(_) | Label::ForBonus => "disputed",
        };
        Self::new(
            format!("{group}/{name}"),
            label,
            Input::File(Path::new(group).join(file), bytes),
            options,
        )
    }

    pub(crate) fn with_twin(self, twin: impl Into<Vec<u8>>) -> Self {
        Self { twin: Some(twin.into()), ..self }
    }

    pub(crate) fn named(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// Makes a case that only asks what the program does with these bytes. Each has a file of its
    /// own.
    pub(crate) fn of_content(bytes: Vec<u8>) -> Self {
        static CASES_MADE: AtomicUsize = AtomicUsize::new(0);
        let name = format!("questions/{}", CASES_MADE.fetch_add(1, Ordering::Relaxed));
        let input = Input::File(format!("{name}.ber").into(), bytes);
        Self::new(name, Label::Valid, input, &MapOptions::default())
    }

    /// Makes a case in the group `disputed`, whatever the linter says of its map.
    pub(crate) fn disputed(name: &str, label: Label, map: String, options: &MapOptions) -> Self {
        let input = Input::File(format!("disputed/{name}.ber").into(), map.into());
        Self::new(format!("disputed/{name}"), label, input, options)
    }

    /// Returns the same case, written as one program wants its maps.
    pub(crate) fn spelled(mut self, spelling: Spelling) -> Self {
        let lacks_enemy = self.map().is_some_and(|map| spelling.lacks_enemy(map));
        if lacks_enemy && self.habit == Some(Habit::NoEnemy) && self.label == Label::Valid {
            self.label = Label::Disputed("a map with no enemy");
        }
        if let Input::File(_, bytes) | Input::Twice(_, bytes) | Input::Relative(_, bytes) =
            &mut self.input
        {
            *bytes = spelling.apply(bytes, self.habit);
        }
        Self { twin: self.twin.map(|twin| spelling.apply(&twin, None)), ..self }
    }

    pub(crate) fn map(&self) -> Option<&[u8]> {
        match &self.input {
            Input::File(_, bytes) | Input::Relative(_, bytes) => Some(bytes),
            _ => None,
        }
    }

    pub(crate) fn has_file(&self) -> bool {
        !matches!(self.input, Input::Missing(_) | Input::Nothing)
    }

    /// Returns whether it is the contents that are wrong.
    pub(crate) fn is_bad_map(&self) -> bool {
        matches!(self.label, Label::Invalid(Some(rule)) if !matches!(rule, Rule::FileName | Rule::Empty))
    }

    pub(crate) fn arguments(&self, folder: &Path) -> Vec<OsString> {
        match &self.input {
            Input::Relative(path, _) => vec![path.into()],
            Input::File(path, _)
            | Input::Unreadable(path)
            | Input::Folder(path)
            | Input::Missing(path) => {
                vec![folder.join(path).into()]
            }
            Input::Twice(path, _) => vec![folder.join(path).into(); 2],
            Input::Nothing => Vec::new(),
        }
    }

    /// Writes the case's file, but never over one that holds something else.
    pub(crate) fn write(&self, folder: &Path) -> Result<(), Failure> {
        let create =
            |path: &Path| fs::create_dir_all(path).map_err(|error| Failure::at(path, error));
        let write = |path: PathBuf, bytes: &[u8]| {
            path.parent().into_iter().try_for_each(create)?;
            if fs::read(&path).is_ok_and(|known| known == bytes) {
                Ok(())
            } else {
                Ok(Storage::default().write_all(&[(&path, bytes)], Overwrite::Refused)?)
            }
        };
        let start = folder.join(self.start.folder().unwrap_or_default());
        create(&start)?;
        match &self.input {
            Input::Folder(path) => create(&folder.join(path)),
            Input::File(path, bytes) | Input::Twice(path, bytes) => write(folder.join(path), bytes),
            Input::Relative(path, bytes) => write(start.join(path), bytes),
            Input::Unreadable(path) if !folder.join(path).exists() => {
                write(folder.join(path), self.twin.as_deref().unwrap_or_default())?;
                Ok(fs::set_permissions(folder.join(path), fs::Permissions::from_mode(0o000))?)
            }
            Input::Unreadable(_) | Input::Missing(_) | Input::Nothing => Ok(()),
        }
    }
}
