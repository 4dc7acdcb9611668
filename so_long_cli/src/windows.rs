//! Opens the windows, or says that this build has none.

#[cfg(feature = "gui")]
pub(crate) use so_long_editor::{edit, play, play_adventure};
#[cfg(not(feature = "gui"))]
pub(crate) use without_gui::{edit, play, play_adventure};

#[cfg(not(feature = "gui"))]
mod without_gui {
    use std::io;
    use std::path::{Path, PathBuf};

    use so_long_core::adventure;
    use so_long_core::game::Event;
    use so_long_core::project::{Flags, PackFolder};
    use so_long_core::render::Theme;

    fn refuse() -> io::Result<()> {
        Err(io::Error::other(
            "cannot open a window: this so_long was built without its `gui` feature",
        ))
    }

    pub(crate) fn edit(_: &[PathBuf], _: Flags) -> io::Result<()> {
        refuse()
    }

    pub(crate) fn play<Levels>(
        _: &str,
        _: Levels,
        _: Theme,
        _: Option<u32>,
        _: impl FnMut(Event),
    ) -> io::Result<()> {
        refuse()
    }

    pub(crate) fn play_adventure(_: PackFolder, _: adventure::Game, _: &Path) -> io::Result<()> {
        refuse()
    }
}
