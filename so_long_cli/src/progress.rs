//! A progress bar on standard error, if that is a terminal.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use so_long_core::Stop;

/// Returns a progress bar, which clears itself when it is dropped.
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub(crate) fn bar(label: &'static str, total: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} [{bar:30}] {percent}%").expect("the template is valid");
    ProgressBar::new(total)
        .with_style(style.progress_chars("=> "))
        .with_message(label)
        .with_finish(ProgressFinish::AndClear)
}

/// Returns a label with a running clock, which clears itself when it is dropped.
pub(crate) fn spinner(label: String) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{spinner} {msg} {elapsed}").expect("the template is valid");
    let spinner = ProgressBar::new_spinner()
        .with_style(style)
        .with_message(label)
        .with_finish(ProgressFinish::AndClear);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

/// Returns a [`Stop`] that never stops the work, but shows a clock from half a second on. The clock
/// clears itself when the `Stop` is dropped.
pub(crate) fn clock(label: String) -> Stop {
    let start = Instant::now();
    let clock = OnceLock::new();
    Stop::when(move || {
        if start.elapsed() > Duration::from_millis(500) {
            clock.get_or_init(|| spinner(label.clone()).with_elapsed(start.elapsed()));
        }
        false
    })
}
