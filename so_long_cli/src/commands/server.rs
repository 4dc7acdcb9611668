//! `so_long server`

use crate::args::{MapArgs, open_project};
use crate::output::{Failure, Outcome};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  so_long server
  so_long server --dialect bonus

Your editor starts it, and talks to it on standard input and output.")]
pub(crate) struct Args {
    /// Many editors pass this. There is no other way to talk
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    map: MapArgs,
}

pub(super) fn run(args: Args) -> Result<Outcome, Failure> {
    crate::server::serve(open_project(args.map.flags())?)
}
