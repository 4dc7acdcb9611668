//! What the ignore files say, read as git reads them.
//!
//! The `ignore` crate's own walk is not used: it opens a pipe that has such a name, and cannot
//! both stop at a repository's root and work outside one.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::project::Storage;

/// The ignore patterns that apply in one folder. Within each list, a later file wins.
#[derive(Clone, Default)]
pub(super) struct IgnoreFiles {
    /// From `.git/info/exclude` and from each `.gitignore`.
    by_git: Vec<Rc<Gitignore>>,
    /// From each `.ignore`. They win over git's.
    by_tools: Vec<Rc<Gitignore>>,
    repository: Option<Rc<Repository>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ignored {
    No,
    ByGit,
    ByTools,
}

struct Repository {
    root: PathBuf,
    index: PathBuf,
    /// The paths in the index, read when a search first needs them.
    tracked: OnceCell<BTreeSet<PathBuf>>,
}

impl IgnoreFiles {
    /// Reads the ignore files of the folders above `folder`, which is an absolute path.
    pub(super) fn above(storage: &Storage, folder: &Path) -> Self {
        let mut found = Self::default();
        for above in Vec::from_iter(folder.ancestors().skip(1)).into_iter().rev() {
            found = found.entering(storage, above);
        }
        found
    }

    /// Adds the ignore files of a folder. At a repository's root, git's patterns start anew.
    pub(super) fn entering(mut self, storage: &Storage, folder: &Path) -> Self {
        if let Some(git) = git_folder(storage, folder) {
            // A linked work tree has its own index, and shares the rest.
            let common =
                git.join(text_of(storage, &git.join("commondir")).unwrap_or_default().trim());
            self.by_git =
                Vec::from_iter(read_patterns(storage, folder, &common.join("info/exclude")));
            self.repository = Some(Rc::new(Repository {
                root: folder.to_owned(),
                index: git.join("index"),
                tracked: OnceCell::new(),
            }));
        }
        self.by_git.extend(read_patterns(storage, folder, &folder.join(".gitignore")));
        self.by_tools.extend(read_patterns(storage, folder, &folder.join(".ignore")));
        self
    }

    pub(super) fn verdict(&self, path: &Path, is_folder: bool) -> Ignored {
        for (files, verdict) in [(&self.by_tools, Ignored::ByTools), (&self.by_git, Ignored::ByGit)]
        {
            for patterns in files.iter().rev() {
                let found = patterns.matched(path, is_folder);
                if !found.is_none() {
                    return if found.is_ignore() { verdict } else { Ignored::No };
                }
            }
        }
        Ignored::No
    }

    pub(super) fn is_root_of_repository(&self, folder: &Path) -> bool {
        self.repository.as_ref().is_some_and(|repository| repository.root == folder)
    }

    /// Returns whether git tracks this file, or a file below this folder.
    pub(super) fn tracks(&self, storage: &Storage, path: &Path) -> bool {
        let Some(Repository { root, index, tracked }) = self.repository.as_deref() else {
            return false;
        };
        let Ok(relative) = path.strip_prefix(root) else { return false };
        let tracked = tracked.get_or_init(|| {
            if storage.is_file(index) {
                storage.0.tracked_files(index).into_iter().collect()
            } else {
                BTreeSet::new()
            }
        });
        tracked.range(relative.to_owned()..).next().is_some_and(|first| first.starts_with(relative))
    }
}

/// Returns git's own folder, if `root` is the root of a repository. In a submodule or a linked
/// work tree, `.git` is a file that says where that folder is.
fn git_folder(storage: &Storage, root: &Path) -> Option<PathBuf> {
    let git = root.join(".git");
    if storage.is_folder(&git) {
        return Some(git);
    }
    Some(root.join(text_of(storage, &git)?.strip_prefix("gitdir:")?.trim()))
}

fn read_patterns(storage: &Storage, folder: &Path, file: &Path) -> Option<Rc<Gitignore>> {
    let text = text_of(storage, file)?;
    let mut patterns = GitignoreBuilder::new(folder);
    for line in text.lines() {
        // Git passes over a line that is no pattern, and so does this.
        let _ = patterns.add_line(None, &with_literal_braces(line));
    }
    patterns.build().ok().map(Rc::new)
}

/// Escapes each brace. To git a brace is a plain character, but the `ignore` crate would read
/// `{a,b}` as a choice.
fn with_literal_braces(line: &str) -> String {
    let mut escaped = String::with_capacity(line.len());
    let mut follows_backslash = false;
    for character in line.chars() {
        if matches!(character, '{' | '}') && !follows_backslash {
            escaped.push('\\');
        }
        follows_backslash = character == '\\' && !follows_backslash;
        escaped.push(character);
    }
    escaped
}

fn text_of(storage: &Storage, file: &Path) -> Option<String> {
    if !storage.is_file(file) {
        return None;
    }
    let document = storage.read(file).ok()?;
    Some(String::from_utf8_lossy(document.text()).into_owned())
}
