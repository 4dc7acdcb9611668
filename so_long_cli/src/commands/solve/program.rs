//! `so_long solve --program`: each level, played in the student's own game.

use std::path::{Path, PathBuf};
use std::time::Duration;

use so_long_core::route::Verdict;
use so_long_core::text::{Symbol, printable};
use unicode_width::UnicodeWidthStr;

use super::{Row, Solved};
use crate::args::seconds;
use crate::output::{self, BOLD, DIM, Failure, GREEN, RED, YELLOW, shown};
use crate::played::{PlayOptions, Played, PlayedLevel};
#[cfg(any(target_os = "linux", target_os = "macos"))]
use crate::tester::RealGame;

#[derive(clap::Args)]
pub(super) struct ProgramArgs {
    /// Play each map in your compiled game, on a hidden display, and say whether it was won
    #[arg(long, value_name = "PATH", group = "with_enemies", conflicts_with = "rate")]
    pub(super) program: Option<PathBuf>,
    /// With --program: the time for all tries at one map
    #[arg(long, value_name = "SECONDS", default_value_t = 60.0, value_parser = seconds, requires = "program")]
    time_limit: f64,
    /// With --program: keep each play as an animated GIF, beside the picture of its end
    #[arg(long, requires = "program")]
    animate: bool,
}

/// Plays each valid map. With `shows_table`, each row is printed as soon as it is known.
pub(super) fn play(
    program: &Path,
    args: &ProgramArgs,
    rows: &mut [Row],
    shows_table: bool,
) -> Result<(), Failure> {
    let time_limit = Duration::from_secs_f64(args.time_limit);
    let mut game = RealGame::start(program, PlayOptions { time_limit, is_animated: args.animate })?;
    let print = |text: &str| if shows_table { output::print(text) } else { Ok(()) };
    let width = rows.iter().map(|row| shown(&row.path).width()).max().unwrap_or(0).max(3);
    print(&format!("{BOLD}{:width$}  {:10}  played{BOLD:#}\n", "map", "our model"))?;
    for row in rows.iter_mut() {
        if let Some(solved) = &mut row.solved
            && let Some((mode, _)) = solved.solution.game
        {
            solved.played = Some(game.play(&row.path, &solved.map, mode)?);
        }
        let name = shown(&row.path);
        print(&format!("{name}{}  {}\n", " ".repeat(width - name.width()), columns(row)))?;
    }
    let remarks = remarks(rows);
    if !shows_table {
        output::eprint(&remarks);
    }
    print(&remarks)
}

fn columns(row: &Row) -> String {
    let Some(Solved { played: Some(PlayedLevel { played, .. }), map, solution, .. }) = &row.solved
    else {
        return if row.fails_as_expected {
            format!("{DIM}invalid, as expected{DIM:#}")
        } else {
            format!("{RED}invalid{RED:#}: `so_long lint` says why")
        };
    };
    let (style, gap) = match played {
        Played::Won { .. } => (GREEN, ""),
        Played::Unknown(_) => (YELLOW, ":"),
        _ => (RED, ":"),
    };
    let words = printable(&played.in_words(map.collectibles().count())).to_string();
    format!("{:10}  {style}{}{style:#}{gap} {words}", solution.verdict.name(), played.name())
}

fn remarks(rows: &[Row]) -> String {
    let mut text = String::new();
    let mut is_any_lost = false;
    let mut folder = None;
    for row in rows {
        let Some(Solved { played: Some(level), map, solution, .. }) = &row.solved else { continue };
        is_any_lost |= matches!(level.played, Played::NotWon { .. });
        folder = folder.or(level.picture.as_deref().and_then(Path::parent));
        if let (Played::Won { .. }, Verdict::Impossible(_)) = (&level.played, &solution.verdict) {
            let letters =
                map.assumptions().into_iter().map(|enemy| Symbol::Char(enemy.letter()).to_string());
            text += &format!(
                "Your game won {}, which our model calls impossible. So the table of {} is wrong: \
                 `so_long init --force --program` learns it, or add `exact = false` to it.\n",
                shown(&row.path),
                Vec::from_iter(letters).join(" or "),
            );
        }
    }
    if is_any_lost {
        text += "`not-won` is no proof: a better player may win.\n";
    }
    if let Some(folder) = folder {
        text += &format!("A picture of the end of each level is in {}\n", shown(folder));
    }
    text
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
enum RealGame {}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
impl RealGame {
    fn start(_: &Path, _: PlayOptions) -> Result<Self, Failure> {
        Err(Failure(
            "`--program` runs on Linux and macOS only; on Windows, use it inside WSL".into(),
        ))
    }

    fn play(
        &mut self,
        _: &Path,
        _: &so_long_core::Map,
        _: so_long_core::game::Mode,
    ) -> Result<PlayedLevel, Failure> {
        match *self {}
    }
}
