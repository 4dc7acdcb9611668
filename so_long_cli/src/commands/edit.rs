//! `so_long edit`

use std::path::PathBuf;

use crate::args::MapArgs;
use crate::output::{Failure, Outcome};
use crate::windows;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  so_long edit
  so_long edit --dialect bonus maps/bonus/night_watch.ber")]
pub(crate) struct Args {
    /// The map to open, valid or not. A file that does not exist is made by the first save
    #[arg(value_name = "MAP")]
    path: Option<PathBuf>,
    #[command(flatten)]
    map: MapArgs,
}

pub(super) fn run(args: &Args) -> Result<Outcome, Failure> {
    windows::edit(args.path.as_deref(), args.map.source(), args.map.flags())?;
    Ok(Outcome::Fine)
}
