//! What the ignore files say, read as git reads them.
//!
//! The `ignore` crate's own walk is not used: it opens a pipe that has such a name, and cannot
//! both stop at a repository's root and work outside one.

use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use so_long_core::project;

/// The patterns that apply in one folder. Within each list the later win.
#[derive(Clone, Default)]
pub(super) struct Ignored {
    /// From `.git/info/exclude` and each `.gitignore`.
    by_git: Vec<Rc<Gitignore>>,
    /// From each `.ignore`. These win over git's.
    by_tools: Vec<Rc<Gitignore>>,
}

impl Ignored {
    /// What the folders above an absolute path say.
    pub(super) fn above(folder: &Path) -> Self {
        let folders: Vec<_> = folder.ancestors().skip(1).collect();
        folders.into_iter().rev().fold(Self::default(), Self::entering)
    }

    /// Adds the files of a folder. At a repository's root, git's patterns start anew.
    pub(super) fn entering(mut self, folder: &Path) -> Self {
        if let Some(git) = git_folder(folder) {
            self.by_git = Vec::from_iter(read(folder, &git.join("info/exclude")));
        }
        self.by_git.extend(read(folder, &folder.join(".gitignore")));
        self.by_tools.extend(read(folder, &folder.join(".ignore")));
        self
    }

    pub(super) fn has(&self, path: &Path, is_folder: bool) -> bool {
        let strongest_first = self.by_git.iter().chain(&self.by_tools).rev();
        let mut verdicts = strongest_first.map(|patterns| patterns.matched(path, is_folder));
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}

/// Git's own folder, if `root` is that of a repository. In a submodule or a linked work tree,
/// `.git` is a file that says where it is.
fn git_folder(root: &Path) -> Option<PathBuf> {
    let git = root.join(".git");
    if fs::metadata(&git).ok()?.is_dir() {
        return Some(git);
    }
    let own = root.join(text_of(&git)?.strip_prefix("gitdir:")?.trim());
    Some(own.join(text_of(&own.join("commondir")).unwrap_or_default().trim()))
}

/// Git passes over a line that is no pattern, and so does this.
fn read(folder: &Path, file: &Path) -> Option<Rc<Gitignore>> {
    let mut patterns = GitignoreBuilder::new(folder);
    text_of(file)?.lines().for_each(|line| drop(patterns.add_line(None, line)));
    patterns.build().ok().map(Rc::new)
}

fn text_of(file: &Path) -> Option<String> {
    let document = file.is_file().then(|| project::read_document(file))?.ok()?;
    Some(String::from_utf8_lossy(document.text()).into_owned())
}
