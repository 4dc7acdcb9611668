//! Runs the shown map in the user's own game. Nothing runs unless the user asks for it.

use std::path::{Path, PathBuf};

use so_long_core::text::printable;

use super::opening;
use super::remembering::Memory;
use crate::model::{Documents, Project};
use crate::platform::{self, Job, ProgramEnd, ProgramRun, files};
use crate::ui::View;
use crate::ui::dialogs::Purpose;

/// Of what the program printed, this many of the last lines are shown.
const SHOWN_LINES: usize = 12;

/// Starts the project's game on the text as it is now, or first asks which program that is.
pub(super) fn run(documents: &Documents, project: &Project, view: &mut View, memory: &Memory) {
    let map = documents.shown();
    let program = memory.preferences.program_for(&folder_of(documents, project));
    let Some(program) = program.filter(|program| files::is_file(program)) else {
        return opening::ask_for_path(documents, project, view, Purpose::Program);
    };
    let name = map.path().and_then(Path::file_name).map_or("map.ber".into(), PathBuf::from);
    let bytes = map.grid().document().to_bytes();
    view.own_game = platform::run_program(&view.context, program.to_owned(), name, bytes);
}

/// Remembers the program for this project, and runs it.
pub(super) fn choose(
    documents: &Documents,
    project: &Project,
    view: &mut View,
    memory: &mut Memory,
    program: &Path,
) {
    if !files::is_file(program) {
        return view
            .show_failure("Not run", format!("{}: there is no such file", program.display()));
    }
    let folder = folder_of(documents, project);
    memory.update(|preferences| preferences.remember_program(&folder, &files::absolute(program)));
    run(documents, project, view, memory);
}

/// Says how the game has ended, once it has and no other question is open.
pub(super) fn finish(documents: &Documents, view: &mut View) {
    if view.dialog.is_some() || view.play_test.is_some() {
        return;
    }
    let ProgramRun { end, printed } = match Job::take_result(&mut view.own_game) {
        None => return,
        Some(Err(reason)) => return view.show_failure("Not run", reason),
        Some(Ok(run)) => run,
    };
    let lines = Vec::from_iter(printed.lines().filter(|line| !line.trim().is_empty()));
    let is_error = |line: &&str| line.trim_start().to_lowercase().starts_with("error");
    let (heading, how) = match end {
        ProgramEnd::Crashed(signal) => ("Your game crashed", format!("It ended by {signal}.")),
        ProgramEnd::Exited(code) if lines.iter().any(is_error) => {
            ("Your game refused the map", format!("It ended with status {code}."))
        }
        ProgramEnd::Exited(0) => {
            let last_words =
                lines.last().map(|line| format!(": {}", printable(line))).unwrap_or_default();
            return view.tell(documents.shown(), format!("Your game has ended{last_words}"));
        }
        ProgramEnd::Exited(code) => {
            ("Your game has ended", format!("It ended with status {code}."))
        }
    };
    let mut text = how + if lines.is_empty() { " It printed nothing." } else { " It printed:\n" };
    for line in &lines[lines.len().saturating_sub(SHOWN_LINES)..] {
        text += &format!("\n{}", printable(&String::from_iter(line.chars().take(200))));
    }
    view.show_failure(heading, text);
}

/// Returns the folder that the program is remembered for: the open project, or else that of the
/// shown map's config.
fn folder_of(documents: &Documents, project: &Project) -> PathBuf {
    let place = documents.shown().place();
    match project.folder() {
        Some(folder) if place.path.starts_with(folder) => folder.to_owned(),
        _ => project.config_file_of(&place).parent().map(Path::to_owned).unwrap_or_default(),
    }
}
