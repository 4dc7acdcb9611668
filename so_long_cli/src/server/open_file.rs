//! A file that the editor has open, with the config that applies to it.

use std::path::{Path, PathBuf};

use lsp_types::{TextDocumentItem, Uri};
use so_long_core::adventure::Files;
use so_long_core::lint::{self, LiveMap, Report};
use so_long_core::project::{
    self, CONFIG_NAME, Config, FileWatch, Kind, PackFolder, Project, Storage,
};

use super::text::{Text, Unit};
use crate::files::extension;

/// What a file is to the server.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Map,
    Story,
    PackFile,
    Config,
    /// The file is excluded, or belongs to another program.
    Foreign,
}

pub(super) struct OpenFile {
    pub(super) uri: Uri,
    /// `None` for a buffer that has no file yet.
    pub(super) path: Option<PathBuf>,
    pub(super) version: i32,
    pub(super) text: Text,
    pub(super) config: Result<Config, project::Error>,
    /// The saved adventure that the file belongs to, if any.
    pub(super) pack: Option<PackFolder>,
    /// The files besides itself that its diagnostics depend on: configs, and the rest of its pack.
    watch: FileWatch,
}

impl OpenFile {
    pub(super) fn new(item: TextDocumentItem, unit: Unit, project: &Project) -> Self {
        let mut file = Self {
            path: path_of(&item.uri),
            uri: item.uri,
            version: item.version,
            text: Text::new(item.text, unit),
            config: Ok(Config::default()),
            pack: None,
            watch: FileWatch::default(),
        };
        file.reload(project);
        file
    }

    /// Reads the file's config and its pack from the disk again.
    pub(super) fn reload(&mut self, project: &Project) {
        let mut watched =
            Vec::from_iter(project.watch_configs_of(self.place()).paths().map(Path::to_owned));
        if Files::NAMES.iter().any(|name| self.place().ends_with(name)) {
            watched.extend(Files::NAMES.map(|name| self.place().with_file_name(name)));
        }
        self.watch = FileWatch::new(project.storage(), watched);
        self.config = project.reloaded().member(self.place()).map(|member| member.config().clone());
        let is_in_pack =
            |path: &&Path| Kind::in_search(project.storage(), path) == Some(Kind::Adventure);
        self.pack = self
            .path
            .as_deref()
            .filter(is_in_pack)
            .and_then(|path| PackFolder::open(project.storage(), path).ok());
    }

    /// Reloads if a file that it depends on has changed, come or gone, and returns whether one has. Not every
    /// editor watches files for its servers, and none watches a config above its workspace.
    pub(super) fn follow_disk(&mut self, project: &Project) -> bool {
        let has_changed = self.watch.has_changed();
        if has_changed {
            self.reload(project);
        }
        has_changed
    }

    /// Decides what the file is. An editor may send every JSON and TOML file, since it goes by
    /// their type.
    pub(super) fn role(&self) -> Role {
        let path = self.place();
        match extension(path).as_str() {
            _ if path.ends_with(CONFIG_NAME) => Role::Config,
            _ if self.config.as_ref().is_ok_and(Config::is_excluded) => Role::Foreign,
            _ if self.pack.is_some() => Role::PackFile,
            "json"
                if Kind::in_search(&Storage::default(), path).is_some()
                    || self.text.contains("\"gameOver\"") =>
            {
                Role::Story
            }
            "json" | "toml" => Role::Foreign,
            _ => Role::Map,
        }
    }

    /// Returns the settings, if this is a map that is to be checked.
    pub(super) fn map_settings(&self) -> Option<&lint::Settings> {
        if self.role() != Role::Map {
            return None;
        }
        self.config.as_ref().ok().map(Config::settings)
    }

    /// Returns a report that is quick enough for every keystroke, and whether it is complete. If not, the
    /// proofs about enemies may add to it.
    pub(super) fn check_briefly(&self, settings: &lint::Settings) -> (Report, bool) {
        LiveMap::new(self.text.document()).check_briefly(self.path.as_deref(), settings)
    }

    /// Returns the full check of a map, to run on another thread.
    pub(super) fn full_check(&self) -> Option<impl FnOnce() -> Report + Send + use<>> {
        let settings = self.map_settings()?.clone();
        let mut map = LiveMap::new(self.text.document());
        let path = self.path.clone();
        Some(move || map.check(path.as_deref(), &settings))
    }

    /// Returns where its config is looked for.
    fn place(&self) -> &Path {
        self.path.as_deref().unwrap_or(Path::new("untitled.ber"))
    }
}

/// Editors differ in which characters of a path they escape, so an address is not held to any grammar.
fn path_of(uri: &Uri) -> Option<PathBuf> {
    path_text_of(&uri.0, cfg!(windows)).map(PathBuf::from)
}

fn path_text_of(uri: &str, is_windows: bool) -> Option<String> {
    let (_, rest) =
        uri.split_once(':').filter(|(scheme, _)| scheme.eq_ignore_ascii_case("file"))?;
    let rest = percent_encoding::percent_decode_str(rest).decode_utf8_lossy();
    let (host, path) = match rest.strip_prefix("//") {
        Some(rest) => rest.split_at(rest.find('/')?),
        None => ("", rest.as_ref()),
    };
    let is_one_of = |names: [&str; 2]| names.iter().any(|name| host.eq_ignore_ascii_case(name));
    let after_slash = path.strip_prefix('/').unwrap_or(path);
    Some(if is_windows && (is_one_of(["", "localhost"]) && path.starts_with("//")) {
        path.to_owned()
    } else if is_windows && is_one_of(["", "localhost"]) {
        // `/C:/maps` means `C:/maps`.
        after_slash.to_owned()
    } else if is_windows {
        format!("//{host}{path}")
    } else if is_one_of(["wsl.localhost", "wsl$"]) {
        // An editor on Windows has started us inside WSL. The first part names the distribution.
        after_slash[after_slash.find('/')?..].to_owned()
    } else {
        path.to_owned()
    })
}

#[test]
fn an_address_keeps_its_host_where_that_matters() {
    for (uri, on_windows, elsewhere) in [
        (
            "file://wsl.localhost/Ubuntu/home/u/a.ber",
            "//wsl.localhost/Ubuntu/home/u/a.ber",
            "/home/u/a.ber",
        ),
        ("file://wsl%24/Ubuntu/a.ber", "//wsl$/Ubuntu/a.ber", "/a.ber"),
        ("file:////server/maps/a.ber", "//server/maps/a.ber", "//server/maps/a.ber"),
        ("file://localhost/c%3A/a%20b.ber", "c:/a b.ber", "/c:/a b.ber"),
        ("file:/C:/a.ber", "C:/a.ber", "/C:/a.ber"),
    ] {
        assert_eq!(path_text_of(uri, true).as_deref(), Some(on_windows));
        assert_eq!(path_text_of(uri, false).as_deref(), Some(elsewhere));
    }
}
