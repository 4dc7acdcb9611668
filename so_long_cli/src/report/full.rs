//! Each fault with its rows, as rustc prints them.

use so_long_core::lint::FixSafety;

use super::{FileReport, place, style_of};
use crate::output::{BLUE, BOLD};

pub(super) fn render(files: &[FileReport]) -> String {
    let mut text = String::new();
    for file in files {
        for finding in file.shown() {
            let found = &finding.diagnostic;
            let style = style_of(found.severity());
            let severity = found.severity().name();
            text += &format!(
                "{style}{severity}[{}]{style:#}{BOLD}: {}{BOLD:#}\n",
                found.rule(),
                found.message()
            );
            text +=
                &format!("  {BLUE}-->{BLUE:#} {}\n", place(file.path_of(finding, 0), found.span()));
            text += &finding.excerpt;
            let fix = found.fix().map(|safety| match safety {
                FixSafety::Safe => "safe, with `--fix`",
                FixSafety::Unsafe => "unsafe, with `--fix --unsafe-fixes`",
            });
            for (kind, note) in [("help", finding.help.as_deref()), ("fix", fix)] {
                text.extend(
                    note.map(|note| format!("   {BLUE}={BLUE:#} {BOLD}{kind}{BOLD:#}: {note}\n")),
                );
            }
            text.push('\n');
        }
    }
    text
}
