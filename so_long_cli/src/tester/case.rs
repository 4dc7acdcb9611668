//! What the program is started with.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use so_long_core::lint::Rule;
use so_long_core::{Document, MapOptions, project};

use super::label::{Label, label};
use crate::output::Failure;

#[derive(Clone, Debug)]
pub(super) enum Input {
    /// A file's path in the folder of cases, and its contents.
    File(PathBuf, Vec<u8>),
    /// The same valid file twice.
    Twice(PathBuf, Vec<u8>),
    Folder(PathBuf),
    Missing(PathBuf),
    Nothing,
}

#[derive(Clone, Debug)]
pub(super) struct Case {
    pub(super) name: String,
    pub(super) label: Label,
    pub(super) input: Input,
    pub(super) options: MapOptions,
}

impl Case {
    /// The linter gives the label. `name` has no group, and `file` is the file's name if it
    /// is not the case's.
    pub(super) fn of_map(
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
            Label::Disputed(_) => "disputed",
        };
        Self {
            name: format!("{group}/{name}"),
            label,
            input: Input::File(Path::new(group).join(file), bytes),
            options: options.clone(),
        }
    }

    pub(super) fn has_file(&self) -> bool {
        !matches!(self.input, Input::Missing(_) | Input::Nothing)
    }

    /// Whether it is the contents that are wrong.
    pub(super) fn is_bad_map(&self) -> bool {
        matches!(self.label, Label::Invalid(Some(rule)) if !matches!(rule, Rule::FileName | Rule::Empty))
    }

    pub(super) fn arguments(&self, folder: &Path) -> Vec<OsString> {
        match &self.input {
            Input::File(path, _) | Input::Folder(path) | Input::Missing(path) => {
                vec![folder.join(path).into()]
            }
            Input::Twice(path, _) => vec![folder.join(path).into(); 2],
            Input::Nothing => Vec::new(),
        }
    }

    /// Writes the case's file, but never over one that holds something else.
    pub(super) fn write(&self, folder: &Path) -> Result<(), Failure> {
        let create =
            |path: &Path| fs::create_dir_all(path).map_err(|error| Failure::at(path, error));
        match &self.input {
            Input::Folder(path) => create(&folder.join(path)),
            Input::File(path, bytes) | Input::Twice(path, bytes) => {
                let path = folder.join(path);
                path.parent().into_iter().try_for_each(create)?;
                if fs::read(&path).is_ok_and(|known| known == *bytes) {
                    Ok(())
                } else {
                    Ok(project::write_new(&path, bytes)?)
                }
            }
            Input::Missing(_) | Input::Nothing => Ok(()),
        }
    }
}
