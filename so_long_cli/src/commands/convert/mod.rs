//! `so_long convert`

mod tiles;

use std::path::{Path, PathBuf};

use so_long_core::project::{self, Kind, Project, Storage};
use so_long_core::{Document, convert};

use crate::args::MapArgs;
use crate::content::Content;
use crate::files::{self, extension};
use crate::output::{self, Failure, Outcome, path_text, shown};

const TWEE: [&str; 2] = ["twee", "tw"];
const HTML: [&str; 2] = ["html", "htm"];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  so_long convert maps/orchard.ber -o orchard.tmx --textures textures
  so_long convert orchard.tmx -o orchard.ber --force
  so_long convert dungeon.tmx -o dungeon.ber --layer Walls=1 --tiles '7=C,Money=C,*=0'
  so_long convert cave.twee -o cave.story.json
  so_long convert cave.html -o cave.story.json
  so_long convert stories/last_ferry.story.json -o last_ferry.html

The extensions pick the formats: .ber to .tmx and from .tmx or .tmj (Tiled), and .json to and from
.twee or .html (Twine's, or our own page). A new .ber or .json file is linted. It is written even
with faults, and the exit code is then 1.")]
pub(crate) struct Args {
    /// A .ber, .tmx, .tmj, .json, .twee or .html file, or a folder of .twee files
    input: PathBuf,
    /// A .tmx, .ber, .twee, .html or .json file
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    tiles: tiles::TileArgs,
    /// From .html: the story to take from an archive of several
    #[arg(long, value_name = "NAME")]
    story: Option<String>,
    /// To .tmx: a folder of your own XPM, XPM42 or PNG sprites
    #[arg(long, value_name = "DIR")]
    textures: Option<PathBuf>,
    #[command(flatten)]
    map: MapArgs,
}

pub(super) fn run(args: &Args) -> Result<Outcome, Failure> {
    let from = if args.input.is_dir() { TWEE[0].into() } else { extension(&args.input) };
    let to = extension(&args.output);
    let is_html = HTML.contains(&from.as_str());
    for (flag, purpose) in [
        (args.tiles.given().filter(|_| to != "ber"), "reading a .tmx or .tmj"),
        (args.textures.as_ref().map(|_| "--textures").filter(|_| to != "tmx"), "writing a .tmx"),
        (args.story.as_ref().map(|_| "--story").filter(|_| !is_html), "reading an .html"),
    ] {
        if let Some(flag) = flag {
            return Err(Failure(format!("`{flag}` is for {purpose} file")));
        }
    }
    match (from.as_str(), to.as_str()) {
        ("ber", "tmx") => export_map(args),
        ("tmx" | "tmj" | "json", "ber") => import_map(args),
        ("twee" | "tw" | "html" | "htm", "json") => import_story(args, is_html),
        ("json", "twee" | "tw" | "html" | "htm") => export_story(args, TWEE.contains(&to.as_str())),
        _ => Err(Failure(format!(
            "cannot convert {} to {}: .ber goes to .tmx, .tmx and .tmj to .ber, and .json to and from .twee and .html",
            shown(&args.input),
            shown(&args.output)
        ))),
    }
}

fn export_map(args: &Args) -> Result<Outcome, Failure> {
    let content =
        Content::open(&args.input, args.map.flags().with_sprite_folder(args.textures.clone()))?;
    let document = content.document()?;
    let theme = content.theme_for(&document)?;
    let export = convert::to_tmx(&document, content.config().settings(), &theme, &args.output)
        .map_err(|why| Failure::at(&args.input, why))?;
    let picture = convert::tileset_picture(&args.output);
    content.refuse_to_replace_input(&picture)?;
    files::create(
        &[(&args.output, export.tmx().as_bytes()), (&picture, export.picture())],
        args.force,
    )?;
    Ok(Outcome::Fine)
}

fn import_map(args: &Args) -> Result<Outcome, Failure> {
    let result = Content::open(&args.output, args.map.flags())?;
    let options = result.config().options();
    let read = |file: &Path| result.storage().read(file);
    match convert::from_tiled(&args.input, read, options, &args.tiles.names()) {
        Ok(import) => {
            tiles::warn_of(import.left_out());
            store_and_lint(&result, import.map().text(), args.force)
        }
        // It names its file itself.
        Err(convert::Error::Read(reason)) => Err(Failure(reason.to_string())),
        Err(convert::Error::UnknownTiles { tiles, left_out }) => {
            tiles::warn_of(&left_out);
            let outcome = Failure::at(&args.input, "no character is known for these tiles").print();
            output::eprint(&tiles::table(&tiles, options));
            Ok(outcome)
        }
        Err(why) => Err(Failure::at(&args.input, why)),
    }
}

fn import_story(args: &Args, is_html: bool) -> Result<Outcome, Failure> {
    let paths =
        if args.input.is_dir() { twee_files(&args.input)? } else { vec![args.input.clone()] };
    let names: Vec<_> = paths.iter().map(|path| path_text(path)).collect();
    let read = |(name, path): (_, &PathBuf)| Ok((name, Storage::default().read(path)?));
    let texts: Result<Vec<(&str, Document)>, Failure> =
        names.iter().map(String::as_str).zip(&paths).map(read).collect();
    let import = match texts?.as_slice() {
        [(name, page)] if is_html => convert::from_twine_html(name, page, args.story.as_deref()),
        texts => convert::from_twee(texts),
    };
    let import = import.map_err(|why| Failure::at(&args.input, why))?;
    for warning in import.warnings() {
        output::warn(warning);
    }
    let result = Content::open(&args.output, args.map.flags())?;
    let outcome = store_and_lint(&result, import.json().as_bytes(), args.force)?;
    if let Some(summary) = import.summary() {
        output::eprint(&format!("note: {summary}\n"));
    }
    Ok(outcome)
}

fn twee_files(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    // As in Tweego, the folder's scripts belong to the story.
    let is_script = |path: &Path| extension(path) == "js";
    let paths = Project::default()
        .find_files(folder, |path| TWEE.contains(&extension(path).as_str()) || is_script(path))?;
    if paths.iter().all(|path| is_script(path)) {
        return Err(Failure::at(folder, "this folder has no .twee file"));
    }
    Ok(paths)
}

fn export_story(args: &Args, is_twee: bool) -> Result<Outcome, Failure> {
    let content = Content::open(&args.input, args.map.flags())?;
    if content.kind() != Kind::Story {
        return Err(Failure::at(&args.input, "this is part of an adventure; only stories convert"));
    }
    let Some(story) = content.story()? else { return Ok(Outcome::Findings) };
    let (text, note) =
        if is_twee { convert::to_twee(&story) } else { (convert::to_html(&story), None) };
    files::create(&[(&args.output, text.as_bytes())], args.force)?;
    if let Some(note) = note {
        output::warn(&note);
    }
    Ok(Outcome::Fine)
}

fn store_and_lint(result: &Content, bytes: &[u8], force: bool) -> Result<Outcome, Failure> {
    files::create(&[(result.path(), bytes)], force)?;
    let checked = project::check_stream(bytes, Some(result.path()), result.config())?;
    Ok(if result.show_faults(&checked) { Outcome::Fine } else { Outcome::Findings })
}
