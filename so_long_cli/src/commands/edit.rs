//! `so_long edit`

use std::path::PathBuf;

use crate::args::MapArgs;
use crate::output::{Failure, Outcome};
use crate::windows;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  so_long edit
  so_long edit maps --textures textures
  so_long edit --dialect bonus maps/bonus/night_watch.ber")]
pub(crate) struct Args {
    /// A folder of maps, or maps, valid or not. A file that does not exist is made by the first save
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A folder of your own XPM, XPM42 or PNG sprites
    #[arg(long, value_name = "DIR")]
    textures: Option<PathBuf>,
    #[command(flatten)]
    map: MapArgs,
}

pub(super) fn run(args: &Args) -> Result<Outcome, Failure> {
    windows::edit(&args.paths, args.map.flags().with_sprite_folder(args.textures.clone()))?;
    Ok(Outcome::Fine)
}
