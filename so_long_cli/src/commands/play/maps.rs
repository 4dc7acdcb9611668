//! Maps in a window: one, a folder of them, or one that the solver plays.

use std::path::Path;

use so_long_core::Map;
use so_long_core::game::{Event, Game};
use so_long_core::project::Flags;
use so_long_core::render::Theme;

use super::Args;
use crate::args::open_project;
use crate::content::{Content, Levels};
use crate::output::{self, Failure, Outcome, shown};
use crate::solving::Solution;
use crate::windows;

pub(super) fn one(content: &Content, args: &Args, seed: u64) -> Result<Outcome, Failure> {
    let document = content.document()?;
    let Some(map) = content.map_of(&document)? else { return Ok(Outcome::Findings) };
    let theme = content.theme_for(&document)?;
    let tile_size = content.config().tile_size();
    let solver = content.config().solver().with_seed(seed);
    if !args.watch {
        return play_map(content.path(), solver.game(&map), theme, tile_size)
            .map(|()| Outcome::Fine);
    }

    let solution = Solution::alive(&map, &solver);
    output::eprint(
        &(solution.why_not(&map, &document).unwrap_or_default() + &solution.grounds(&map)),
    );
    let Some(route) = solution.route() else { return Ok(Outcome::Findings) };
    windows::play(
        &name_of(content.path()),
        route.replay(solver.game(&map)),
        theme,
        tile_size,
        announce,
    )?;
    Ok(Outcome::Fine)
}

/// Plays a folder's levels. The first level's config decides the sprites and the tile size of all.
/// `seed` is for the levels that have none of their own.
pub(super) fn campaign(args: &Args, flags: Flags, seed: u64) -> Result<Outcome, Failure> {
    if args.watch {
        return Err(Failure::at(&args.path, "`--watch` takes one map"));
    }
    let project = open_project(flags)?;
    let Levels { title, maps } = Levels::of_folder(&args.path, &project)?;
    let mut games = Vec::new();
    let mut first = None;
    let mut has_skipped = false;
    for level in maps {
        let level = level?;
        if level.fails_as_expected() {
            continue;
        }
        let content = Content::of(level.member.clone());
        match read_map(&content) {
            Ok(map) => {
                let solver =
                    content.config().solver().with_seed(content.config().seed().unwrap_or(seed));
                games.push((level.name(), solver.game(&map)));
                first.get_or_insert(content);
            }
            Err(Failure(why)) => {
                output::warn(&format!("skipped {why}"));
                has_skipped = true;
            }
        }
    }
    let Some(first) = first else {
        let reason = if has_skipped {
            "no map is valid; `so_long lint` says why"
        } else {
            "there is nothing to play: every map here is broken on purpose"
        };
        output::eprint(&format!("{}: {reason}\n", shown(&args.path)));
        return Ok(Outcome::Findings);
    };
    let texts = Vec::from_iter(games.iter().map(|(_, game)| game.map().to_string()));
    let theme = first.theme(|letter| texts.iter().any(|text| text.contains(letter)))?;
    let title = title.unwrap_or_else(|| name_of(&project.storage().absolute(&args.path)));
    windows::play(&title, games, theme, first.config().tile_size(), announce)?;
    Ok(Outcome::Fine)
}

pub(crate) fn play_map(
    path: &Path,
    game: Game,
    theme: Theme,
    tile_size: Option<u32>,
) -> Result<(), Failure> {
    Ok(windows::play(&name_of(path), game, theme, tile_size, announce)?)
}

fn read_map(content: &Content) -> Result<Map, Failure> {
    Map::read_lenient(&content.document()?, content.config().options())
        .map_err(|invalid| Failure::at(content.path(), invalid.diagnostics()[0].message()))
}

fn name_of(path: &Path) -> String {
    shown(path.file_name().map_or(path, Path::new))
}

/// The game goes on even if its lines cannot be written.
fn announce(event: Event) {
    let _ = output::print(&format!("{event}\n"));
}
