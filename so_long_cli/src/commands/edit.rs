//! `so_long edit`

use so_long_core::command_line::EditArgs;

use crate::output::{Failure, Outcome};
use crate::windows;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  so_long edit
  so_long edit maps --textures textures
  so_long edit --dialect bonus maps/bonus/night_watch.ber")]
pub(crate) struct Args {
    #[command(flatten)]
    edit: EditArgs,
}

pub(super) fn run(Args { edit }: &Args) -> Result<Outcome, Failure> {
    windows::edit_project(
        &edit.paths,
        edit.textures.as_deref(),
        edit.map.source(),
        edit.map.flags(),
    )?;
    Ok(Outcome::Fine)
}
