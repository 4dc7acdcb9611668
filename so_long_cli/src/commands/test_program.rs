//! `so_long test-program`

pub(crate) use crate::args::test_program::Args;
use crate::output::{Failure, Outcome};

#[cfg(any(target_os = "linux", target_os = "macos"))]
pub(super) fn run(args: &Args) -> Result<Outcome, Failure> {
    crate::tester::run(args)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub(super) fn run(_: &Args) -> Result<Outcome, Failure> {
    Err(Failure("test-program runs on Linux and macOS only; on Windows, use it inside WSL".into()))
}
