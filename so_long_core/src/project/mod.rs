//! Everything that touches files: a project's members, its `so_long.toml`, and its sprites.
//!
//! [`Project`] says which files belong to a project, and gives each its [`Config`]. [`ConfigText`]
//! edits a `so_long.toml`. All of them read and write through a [`Storage`], which is the disk
//! unless you give them another.
//!
//! ```
//! use so_long_core::project::{Flags, MemoryFolder, Project, Storage};
//!
//! let storage = Storage::new(MemoryFolder::default());
//! storage.write("so_long.toml", b"hazards = 'T'")?;
//! storage.write("maps/a.ber", b"111111\n1PCET1\n111111\n")?;
//!
//! let project = Project::new(storage, Flags::default())?;
//! for member in project.list("maps").members {
//!     assert!(member.check()?.report().passed());
//! }
//! # Ok::<(), so_long_core::project::Error>(())
//! ```

mod check;
mod config;
mod editing;
mod error;
mod files;
mod init;
mod kind;
mod member;
mod members;
mod pack;
mod search;
mod sprites;

pub use check::{Checked, Source, check_pack, check_stream};
pub use config::{CONFIG_NAME, Campaign, CampaignLevel, Config, ConfigSource, Flags};
pub use editing::{Change, ConfigText, Scope};
pub use error::Error;
pub use files::{
    EntryKind, FileSystem, FileWatch, MemoryFolder, Metadata, Overwrite, Storage, read_stream,
};
pub use init::{Finding, InitOptions, ObservedLetter, ObservedRules, Proposal};
pub use kind::Kind;
pub use member::{LoadedMap, Member};
pub use members::{Listing, Project};
pub use pack::{PackFolder, load_adventure, save_adventure};
pub use search::{is_side_file, natural_order};
#[cfg(feature = "render")]
pub use sprites::TextureChoice;
pub use sprites::TextureKey;
