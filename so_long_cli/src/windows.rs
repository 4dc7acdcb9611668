//! Opens the windows, or says that this build has none.

#[cfg(feature = "gui")]
pub(crate) use so_long_editor::{edit_project, play_adventure_with_save, play_levels, watch};
#[cfg(not(feature = "gui"))]
pub(crate) use without_gui::{edit_project, play_adventure_with_save, play_levels, watch};

#[cfg(not(feature = "gui"))]
mod without_gui {
    use std::io;
    use std::path::{Path, PathBuf};

    use so_long_core::adventure;
    use so_long_core::game::{Event, Game, Replay};
    use so_long_core::project::{ConfigSource, Flags, PackFolder};
    use so_long_core::render::Theme;

    fn refuse() -> io::Result<()> {
        Err(io::Error::other(
            "cannot open a window: this so_long was built without its `gui` feature",
        ))
    }

    pub(crate) fn edit_project(
        _: &[PathBuf],
        _: Option<&Path>,
        _: ConfigSource,
        _: Flags,
    ) -> io::Result<()> {
        refuse()
    }

    pub(crate) fn play_levels(
        _: &str,
        _: Vec<(String, Game)>,
        _: Theme,
        _: Option<u32>,
        _: impl FnMut(Event),
    ) -> io::Result<()> {
        refuse()
    }

    pub(crate) fn watch(
        _: &str,
        _: Replay,
        _: Theme,
        _: Option<u32>,
        _: impl FnMut(Event),
    ) -> io::Result<()> {
        refuse()
    }

    pub(crate) fn play_adventure_with_save(
        _: PackFolder,
        _: adventure::Game,
        _: &Path,
    ) -> io::Result<()> {
        refuse()
    }
}
