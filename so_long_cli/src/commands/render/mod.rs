//! `so_long render`

mod mark;

use std::path::PathBuf;

use so_long_core::convert;
use so_long_core::project::{EntryKind, Kind};
use so_long_core::render::Drawing;
use so_long_core::story::Diagram;

use crate::args::{EnemyArgs, MapArgs, SpriteArgs};
use crate::content::Content;
use crate::files;
use crate::output::{self, Failure, Outcome};
use crate::solving::Solution;
use mark::Format;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  so_long render maps/orchard.ber -o orchard.png --route
  so_long render maps/orchard.ber -o orchard.svg --textures textures --tile-size 64
  so_long render stories/last_ferry.story.json -o scenes.svg

What is invalid is drawn with its faults marked, and the exit code is then 1.")]
pub(crate) struct Args {
    /// A map, a story, or - for a map on standard input
    #[arg(
        required = false,
        required_unless_present = "list_textures",
        default_value_if("list_textures", "true", "a.ber")
    )]
    path: PathBuf,
    /// For a map, a .png or .svg file; for a story, .svg, .dot (Graphviz) or .mmd (Mermaid)
    #[arg(
        short,
        long,
        value_name = "FILE",
        required = false,
        required_unless_present = "list_textures",
        default_value_if("list_textures", "true", "a.png")
    )]
    output: PathBuf,
    /// Draw the shortest route over the map; --avoid-enemies implies this
    #[arg(long)]
    route: bool,
    /// Replace the output even if it is no picture that `render` has drawn
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    enemies: EnemyArgs,
    #[command(flatten)]
    sprites: SpriteArgs,
    #[command(flatten)]
    map: MapArgs,
}

pub(super) fn run(args: &Args) -> Result<Outcome, Failure> {
    let content =
        Content::open(&args.path, args.enemies.add_to(args.sprites.add_to(args.map.flags())))?;
    if args.sprites.list_textures {
        return content.list_textures();
    }
    let format = match (content.kind(), files::extension(&args.output).as_str()) {
        (Kind::Map, "png") => Format::Png,
        (Kind::Map | Kind::Story, "svg") => Format::Svg,
        (Kind::Story, "dot" | "gv") => Format::Dot,
        (Kind::Story, "mmd") => Format::Mermaid,
        (Kind::Map, _) => {
            return Err(Failure::at(&args.output, "a map is drawn to a .png or .svg file"));
        }
        (Kind::Story, _) => {
            return Err(Failure::at(&args.output, "a story is drawn to a .svg, .dot or .mmd file"));
        }
        _ => return Err(Failure::at(&args.path, "only maps and stories can be drawn")),
    };
    content.refuse_to_replace_input(&args.output)?;
    refuse_to_replace_other_work(args, &content, format)?;
    let (file, outcome) = match content.kind() {
        Kind::Map => draw_map(args, &content, matches!(format, Format::Svg))?,
        _ => draw_story(args, &content, format)?,
    };
    files::replace(&args.output, &format.marked(file))?;
    Ok(outcome)
}

/// An empty file, a pipe or a device has nothing to lose.
fn refuse_to_replace_other_work(
    args: &Args,
    content: &Content,
    format: Format,
) -> Result<(), Failure> {
    let has_contents = content
        .storage()
        .metadata(&args.output)
        .is_some_and(|old| old.kind == EntryKind::File && old.size > 0);
    if args.force
        || !has_contents
        || content.storage().read(&args.output).is_ok_and(|old| format.is_marked(&old.to_bytes()))
    {
        return Ok(());
    }
    Err(Failure::at(
        &args.output,
        "the file exists, and is not as `render` has drawn it; `--force` replaces it",
    ))
}

fn draw_map(args: &Args, content: &Content, is_svg: bool) -> Result<(Vec<u8>, Outcome), Failure> {
    let document = content.document()?;
    let theme = content.theme_for(&document)?;
    let refusal = |reason| Failure::at(&args.path, reason);
    let settings = content.config().settings();
    let mut drawing =
        Drawing::new(&document, settings).map_err(refusal)?.with_tile_size(settings.tile_size());
    let map = content.map_of(&document)?;
    let mut is_fine = map.is_some();
    if let Some(map) = &map
        && (args.route || args.enemies.avoid_enemies)
    {
        // The size is checked first, because solving may take long and would then be in vain.
        drawing.check_size(is_svg).map_err(refusal)?;
        let solution = Solution::find(map, &content.config().solver(), args.enemies.avoid_enemies);
        match solution.route() {
            Some(route) => drawing = drawing.with_route(route),
            None => is_fine = false,
        }
        if let Some(reason) = solution.why_not(map, &document) {
            output::warn(reason.trim_end());
        } else if let Some(game) = solution.game_name(map) {
            output::eprint(&format!("The route wins alive ({game}).\n"));
        }
        output::eprint(&solution.grounds(map));
    }
    let file = if is_svg {
        drawing.to_svg(&theme).map(String::into_bytes)
    } else {
        drawing.to_png(&theme)
    };
    Ok((file.map_err(refusal)?, if is_fine { Outcome::Fine } else { Outcome::Findings }))
}

fn draw_story(
    args: &Args,
    content: &Content,
    format: Format,
) -> Result<(Vec<u8>, Outcome), Failure> {
    let is_valid = content.story()?.is_some();
    let diagram = Diagram::new(&content.story_text()?.1).map_err(|_| {
        Failure::at(&args.path, "no scene can be read, so there is nothing to draw")
    })?;
    let text = match format {
        Format::Svg => convert::to_svg(&diagram).map_err(|why| Failure::at(&args.path, why))?,
        Format::Mermaid => {
            if let Some(warning) = diagram.mermaid_warning() {
                output::warn(&warning);
            }
            diagram.to_mermaid()
        }
        _ => diagram.to_dot(),
    };
    Ok((text.into_bytes(), if is_valid { Outcome::Fine } else { Outcome::Findings }))
}
