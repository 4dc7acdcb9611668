//! The options of `so_long test-program`, which every system parses.

use std::path::PathBuf;

use super::{MapArgs, seconds};

#[derive(clap::Args, Clone, Default)]
#[command(after_help = "Examples:
  so_long test-program ./so_long
  so_long test-program ./so_long --play --leaks --malloc
  so_long test-program --project .
  so_long test-program --all
  so_long test-program ./so_long_bonus --enemies X --maps maps/bonus
  so_long test-program --export cases

Run it in the folder where your program finds its textures.")]
#[command(group = clap::ArgGroup::new("hand_in").multiple(true))]
#[cfg_attr(not(any(target_os = "linux", target_os = "macos")), allow(dead_code))]
pub(crate) struct Args {
    /// Your compiled game
    #[arg(required_unless_present_any = ["export", "hand_in"])]
    pub(crate) program: Option<PathBuf>,
    /// Run every check that this machine can, with this folder as the hand-in, and say what it could not
    #[arg(long, group = "hand_in")]
    pub(crate) all: bool,
    /// Also play the game, on a private Xvfb
    #[arg(long)]
    pub(crate) play: bool,
    /// Also look for leaks and memory errors, with valgrind
    #[arg(long)]
    pub(crate) leaks: bool,
    /// Also make each of your allocations fail in turn
    #[arg(long)]
    pub(crate) malloc: bool,
    /// Check a copy of this hand-in: its Makefile, its calls and the norm; then test what it builds
    #[arg(long, value_name = "DIR", group = "hand_in")]
    pub(crate) project: Option<PathBuf>,
    /// More functions that the project may call, such as usleep,rand
    #[arg(long, value_name = "NAMES", value_delimiter = ',', requires = "hand_in")]
    pub(crate) allow: Vec<String>,
    /// Fail on anything but the exact line `Error`, and on memory that is still reachable
    #[arg(long)]
    pub(crate) strict: bool,
    /// Add your own maps; the linter says which are valid
    #[arg(long, value_name = "DIR")]
    pub(crate) maps: Vec<PathBuf>,
    /// Run only the cases whose name holds this; a group such as valid/ must start the name
    #[arg(long, value_name = "TEXT")]
    pub(crate) only: Option<String>,
    /// Another seed gives other maps with the same faults
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(crate) seed: u64,
    /// How long the program may compute before that counts as a hang
    #[arg(long, value_name = "SECONDS", default_value_t = 10.0, value_parser = seconds)]
    pub(crate) timeout: f64,
    /// Write all the cases as files
    #[arg(long, value_name = "DIR")]
    pub(crate) export: Option<PathBuf>,
    /// List every case, also those that pass
    #[arg(long, short)]
    pub(crate) verbose: bool,
    /// How to print the report
    #[arg(long, value_enum, default_value_t)]
    pub(crate) format: Format,
    #[command(flatten)]
    pub(crate) map: MapArgs,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// A line for each group of cases, and a lesson for each cause of failure
    #[default]
    Text,
    /// Every case, for scripts
    Json,
    /// JUnit XML
    Junit,
    /// Annotations for GitHub Actions
    Github,
}
