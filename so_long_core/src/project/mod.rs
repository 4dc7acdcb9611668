//! Everything that touches files: `so_long.toml`, bounded reads and atomic writes.
//!
//! ```no_run
//! use std::path::Path;
//! use so_long_core::project::{self, ConfigSource, Flags, Resolver};
//!
//! let path = Path::new("maps/first_step.ber");
//! let config = Resolver::new(ConfigSource::Nearest, Flags::default())?.resolve(path)?;
//! println!("{}", project::check(path, &config)?.report().passed());
//! # Ok::<(), project::Error>(())
//! ```

mod check;
mod config;
mod config_file;
mod error;
#[cfg(feature = "unstable-browser")]
#[doc(hidden)]
pub mod in_memory;
mod init;
mod pack;
mod patterns;
mod read;
mod resolver;
mod saves;
#[cfg(feature = "render")]
mod sprite_names;
#[cfg(feature = "render")]
mod textures;
mod write;

pub use check::{Checked, Kind, Source, Stamp, check, check_pack, check_stamped, check_stream};
pub use config::{Config, Flags};
pub use error::Error;
pub use init::Proposal;
pub use pack::PackFolder;
pub use read::{maps_in, read_document, read_stream};
pub use resolver::{ConfigSource, Resolver};
pub use saves::{load_adventure, save_adventure};
#[cfg(feature = "render")]
pub use textures::{find_textures, load_theme};
pub use write::{has_other_links, write_atomically, write_new};
