//! `so_long play`

mod adventure;
mod story;
mod terminal;

use std::path::{Path, PathBuf};

use so_long_core::game::{Game, Mode};
use so_long_core::project::Kind;
use so_long_core::render::Theme;

use crate::args::{AdventureArgs, MapArgs, SpriteArgs, any_seed, one_of};
use crate::content::Content;
use crate::output::{self, Failure, Outcome, shown};
use crate::windows;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  so_long play maps/bonus/night_watch.ber
  so_long play --textures textures --mode real-time maps/orchard.ber
  so_long play stories/last_ferry.story.json
  so_long play stories/mistvale --quests-to-win 2

In a map, W/A/S/D or the arrows move, Left Shift sprints, R restarts and Escape quits.")]
pub(crate) struct Args {
    /// A map, a story, an adventure's folder, or - for a map on standard input
    path: PathBuf,
    /// For a map [default: real-time with enemies or the bonus dialect, else turn-based]
    #[arg(long, value_parser = one_of(Mode::ALL))]
    mode: Option<Mode>,
    /// Decides where enemies turn, or an adventure's world [default: any]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// For a story: the save file [default: save.txt beside the story]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Play an adventure in the terminal, by numbered choices
    #[arg(long)]
    terminal: bool,
    #[command(flatten)]
    sprites: SpriteArgs,
    #[command(flatten)]
    map: MapArgs,
    #[command(flatten)]
    adventure: AdventureArgs,
}

pub(super) fn run(args: &Args) -> Result<Outcome, Failure> {
    let content = Content::open(&args.path, &args.map, args.adventure.add_to(args.map.flags()))?;
    let seed = args.seed.unwrap_or_else(any_seed);
    let played = match content.kind {
        Kind::Story => {
            content.story()?.map(|story| story::play(&story, &args.path, args.save.as_deref()))
        }
        Kind::Adventure if args.terminal => {
            content.adventure(seed)?.map(|(_, game)| adventure::play(game))
        }
        Kind::Adventure => content.adventure(seed)?.map(|(folder, game)| {
            windows::play_adventure(folder, game)
                .map_err(|error| Failure(format!("{error}; `--terminal` plays without one")))
        }),
        _ => content.map()?.map(|map| {
            let (mode, theme) = (
                args.mode.unwrap_or_else(|| Mode::for_map(&map)),
                content.theme(args.sprites.textures.as_deref())?,
            );
            if args.terminal {
                return Err(Failure::at(
                    &args.path,
                    "a map is played in a window; `--terminal` is for adventures",
                ));
            }
            play_map(
                &args.path,
                Game::new(map, mode, seed),
                theme,
                args.sprites.tile_size(&content.config),
            )
        }),
    };
    played.map_or(Ok(Outcome::Findings), |played| played.map(|()| Outcome::Fine))
}

pub(crate) fn play_map(
    path: &Path,
    game: Game,
    theme: Theme,
    tile_size: u32,
) -> Result<(), Failure> {
    let name = shown(path.file_name().map_or(path, Path::new));
    // The game goes on even if its lines cannot be written.
    Ok(windows::play(&name, game, theme, tile_size, |event| {
        drop(output::print(&format!("{event}\n")))
    })?)
}
