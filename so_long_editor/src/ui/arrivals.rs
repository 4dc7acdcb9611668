//! Samples, links, and files that are handed to a page.

use std::path::{Path, PathBuf};

use so_long_core::Document;
use so_long_core::project::{Flags, in_memory};
use so_long_core::text::count;

use super::Editor;
use super::analysis::Trial;
use super::commands::Command;
use super::dialogs::Dialog;
use crate::model::{CONFIG_NAME, FileKind, Opening, Parcel};
use crate::platform::{self, Arrival, files};

impl Editor {
    /// A reload is no crash, so unsaved work comes back unasked.
    #[allow(dead_code, reason = "only a page starts so")]
    pub(crate) fn resume_or_show_sample(&mut self) {
        match self.dialog.take() {
            Some(Dialog::Recover(works)) => {
                works.into_iter().rev().for_each(|work| self.restore(work));
                self.tell("Your unsaved work is back.");
            }
            _ => self.run(Command::Sample(0)),
        }
    }

    pub(super) fn take_arrivals(&mut self) {
        for arrival in platform::take_arrivals() {
            let taken = match arrival {
                Arrival::Files(files) => self.take_files(files),
                Arrival::Link(fragment) => self.open_link(&fragment),
            };
            if let Err(why) = taken {
                (self.play_test, self.dialog) = (None, Some(Dialog::Failure("Not opened", why)));
            }
        }
    }

    /// Shows its tab if it has one, with any changes.
    pub(super) fn open_parcel(&mut self, parcel: &Parcel, path: &Path) -> Result<(), String> {
        files::keep(path, &parcel.map)?;
        if self.tab_of(path).is_none() {
            keep_rules(&path.with_file_name(CONFIG_NAME), parcel.rules.as_bytes())?;
        }
        self.open_file(path);
        Ok(())
    }

    fn open_link(&mut self, fragment: &str) -> Result<(), String> {
        let (parcel, opening) = Parcel::from_link(fragment)?;
        let path = match opening {
            Opening::Editor => parcel.path(),
            Opening::Game => self.apart_from_changes(parcel.path()),
        };
        self.dialog = None;
        self.open_parcel(&parcel, &path)?;
        self.trial = Trial { mode: parcel.mode, seed: parcel.seed };
        if opening == Opening::Game && self.dialog.is_none() {
            self.run(Command::PlayTest);
        }
        Ok(())
    }

    /// A path of the same name that no tab with changes has.
    fn apart_from_changes(&self, mut path: PathBuf) -> PathBuf {
        while self.tabs().any(|tab| tab.open_map.path() == Some(&path) && tab.is_unsaved()) {
            path = path.with_file_name("again").join(path.file_name().unwrap_or_default());
        }
        path
    }

    /// Rules come first and maps last, since those are read with them. One bad file stops no other.
    fn take_files(&mut self, mut arrived: Vec<(String, Vec<u8>)>) -> Result<(), String> {
        arrived.sort_by_key(|(name, _)| FileKind::of(name.as_ref()));
        let has_maps = arrived.iter().any(|(name, _)| FileKind::of(name.as_ref()) == FileKind::Map);
        let (mut outcome, mut pictures) = (Ok(()), Vec::new());
        for (name, bytes) in &arrived {
            outcome = outcome.and(match FileKind::of(name.as_ref()) {
                FileKind::Rules => self.take_rules(bytes, has_maps),
                FileKind::Picture => {
                    files::keep(name.as_ref(), bytes).map(|()| pictures.push(name))
                }
                FileKind::TiledPart => files::keep(name.as_ref(), bytes),
                FileKind::TiledMap | FileKind::Map => self.take_map(name.as_ref(), bytes),
            });
        }
        match (self.art.awaited.take(), pictures.as_slice()) {
            (_, []) => return outcome,
            (Some(tile), [picture]) => self.use_sprite(tile, picture.as_ref()),
            _ => self.tell(format!(
                "Took {}; see Sprites for what each shows.",
                count(pictures.len(), "picture")
            )),
        }
        self.art.load_again();
        outcome
    }

    /// They apply to the user's own maps, and unless such came along, to the shown one too.
    fn take_rules(&mut self, bytes: &[u8], has_maps: bool) -> Result<(), String> {
        let shown = self.tab.open_map.config_file().filter(|_| !has_maps);
        shown
            .into_iter()
            .chain([CONFIG_NAME.into()])
            .try_for_each(|file| keep_rules(&file, bytes))?;
        self.read_all_configs_again();
        self.tell("Took the rules of so_long.toml.");
        Ok(())
    }

    fn take_map(&mut self, name: &Path, bytes: &[u8]) -> Result<(), String> {
        let path = self.apart_from_changes(name.to_owned());
        files::keep(&path, bytes)?;
        let was_open = self.tab_of(&path).is_some();
        self.open_file(&path);
        if was_open { self.tab.open_map.reload() } else { Ok(()) }
    }

    pub(super) fn read_all_configs_again(&mut self) {
        self.other_tabs.iter_mut().for_each(|tab| drop(tab.open_map.configure(|_| {})));
        self.read_config_again();
    }
}

/// Wrong rules are refused, since once kept they would stop every map from opening.
fn keep_rules(file: &Path, bytes: &[u8]) -> Result<(), String> {
    let text = Document::from_bytes(bytes.to_vec());
    in_memory::config(CONFIG_NAME.as_ref(), &text, "map.ber".as_ref(), &Flags::default())
        .map_err(|error| error.to_string())?;
    files::keep(file, bytes)
}
