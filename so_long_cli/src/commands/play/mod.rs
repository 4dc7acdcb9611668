//! `so_long play`

mod adventure;
mod maps;
mod story;
mod story_save;
mod terminal;

use std::path::PathBuf;

use so_long_core::game::Mode;
use so_long_core::project::{Kind, PackFolder};
use so_long_core::story::Game;

pub(crate) use maps::play_map;

use crate::args::{AdventureArgs, MapArgs, SpriteArgs, any_seed, one_of};
use crate::content::{Content, is_map_folder};
use crate::output::{Failure, Outcome};
use crate::windows;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  so_long play maps/bonus/night_watch.ber
  so_long play maps
  so_long play --watch maps/bonus/night_watch.ber
  so_long play --textures textures --mode real-time maps/orchard.ber
  so_long play stories/last_ferry.story.json
  so_long play --draft --start 12 cave.story.json
  so_long play stories/mistvale --quests-to-win 2

In a map, W/A/S/D or the arrows move, Left Shift sprints, P pauses, R restarts and Escape quits.")]
pub(crate) struct Args {
    /// A map, a folder of maps, a story, an adventure's folder, or - for a map on standard input
    #[arg(
        required = false,
        required_unless_present = "list_textures",
        default_value_if("list_textures", "true", "a.ber")
    )]
    path: PathBuf,
    /// For a map [default: the level's in the campaign; else real-time with enemies or the bonus dialect, else turn-based]
    #[arg(long, value_parser = one_of(Mode::ALL))]
    mode: Option<Mode>,
    /// Decides where enemies turn, or an adventure's world [default: any]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// For a map: watch the solver win it, enemies and all
    #[arg(long)]
    watch: bool,
    /// The save file [default: NAME.save.txt beside a story, or save.txt beside story.json; adventure.save in a pack]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Show every fault of a text game, and play a story in spite of them
    #[arg(long)]
    draft: bool,
    /// For a story: begin at the scene with this tag
    #[arg(long, value_name = "TAG")]
    start: Option<u64>,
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
    let flags = args
        .sprites
        .add_to(args.adventure.add_to(args.map.flags()))
        .with_mode(args.mode)
        .with_seed(args.seed);
    let content = Content { is_draft: args.draft, ..Content::open(&args.path, flags.clone())? };
    if args.sprites.list_textures {
        return content.list_textures();
    }
    let seed = content.config().seed().unwrap_or_else(any_seed);
    let save_of = |pack: &PackFolder| args.save.clone().unwrap_or_else(|| pack.save_file());
    let played = match content.kind() {
        Kind::Story | Kind::Adventure if args.watch => {
            return Err(Failure::at(&args.path, "`--watch` is for maps"));
        }
        Kind::Story if args.draft => content.draft()?.map(|draft| story::play(draft.play(), args)),
        Kind::Story => content.story()?.map(|story| story::play(Game::new(&story), args)),
        _ if args.start.is_some() => {
            return Err(Failure::at(&args.path, "`--start` is for stories"));
        }
        Kind::Map if args.draft => {
            return Err(Failure::at(
                &args.path,
                "`--draft` is for stories; `so_long edit` opens a broken map",
            ));
        }
        Kind::Adventure if args.terminal => {
            content.adventure(seed)?.map(|(pack, game)| adventure::play(game, &save_of(&pack)))
        }
        Kind::Adventure => content.adventure(seed)?.map(|(folder, game)| {
            let save = save_of(&folder);
            windows::play_adventure(folder, game, &save)
                .map_err(|error| Failure(format!("{error}; `--terminal` plays without one")))
        }),
        _ if args.terminal => {
            return Err(Failure::at(
                &args.path,
                "a map is played in a window; `--terminal` is for adventures",
            ));
        }
        _ if is_map_folder(&args.path, content.member.project()) => {
            return maps::campaign(args, flags, seed);
        }
        _ => return maps::one(&content, args, seed),
    };
    played.map_or(Ok(Outcome::Findings), |played| played.map(|()| Outcome::Fine))
}
