//! Reads a map from Tiled, and the pictures of the tiles that have no character yet.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use image::RgbaImage;
use image::imageops::{FilterType, crop_imm, resize};
use serde::{Deserialize, Serialize};
use so_long_core::convert::{self, TileNames, UnknownTile};

use super::Subject;
use crate::platform::Work;
use crate::platform::files::Carried;
use so_long_core::Stop;

/// A tile's picture is scaled to this many pixels a side.
pub(crate) const PICTURE_SIDE: u32 = 32;
/// The user is asked about this many tiles, which are the most used.
const MOST_QUESTIONS: usize = 256;

/// The characters that the user has chosen.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Answers {
    pub(crate) tiles: BTreeMap<u32, char>,
    pub(crate) layers: BTreeMap<String, char>,
    pub(crate) others: Option<char>,
}

/// Of its subject, only the settings are used.
#[derive(Serialize, Deserialize)]
pub(crate) struct Import {
    pub(crate) subject: Subject,
    pub(crate) path: PathBuf,
    pub(crate) files: Carried,
    pub(crate) answers: Answers,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Imported {
    /// The map's text, and a line for each thing that was left out.
    Map(Vec<u8>, Vec<String>),
    /// The tiles to ask about, layer by layer.
    Questions(Vec<Question>),
    Refused(String),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Question {
    pub(crate) id: Option<u32>,
    pub(crate) description: String,
    pub(crate) layer: String,
    pub(crate) cells: usize,
    /// RGBA bytes, or `None` if the picture's file cannot be read.
    pub(crate) picture: Option<Vec<u8>>,
}

impl Work for Import {
    const NAME: &'static str = "import";
    type Output = Imported;

    fn run(self, _: &Stop) -> Imported {
        let mut names = TileNames::default();
        for (&id, &character) in &self.answers.tiles {
            names = names.with_ids(id..=id, character);
        }
        for (layer, &character) in &self.answers.layers {
            names = names.with_layer(layer, character);
        }
        if let Some(character) = self.answers.others {
            names = names.with_default(character);
        }
        let read = |file: &Path| self.files.read(file);
        match convert::from_tiled(&self.path, read, self.subject.settings.options(), &names) {
            Ok(import) => Imported::Map(
                import.map().to_bytes(),
                import.left_out().iter().map(ToString::to_string).collect(),
            ),
            Err(convert::Error::UnknownTiles { tiles, .. }) => {
                Imported::Questions(questions(&tiles, &self.files))
            }
            Err(why) => Imported::Refused(why.to_string()),
        }
    }
}

fn questions(unknown: &[UnknownTile], files: &Carried) -> Vec<Question> {
    let mut asked = Vec::from_iter(unknown);
    asked.sort_by_key(|tile| std::cmp::Reverse(tile.cells));
    asked.truncate(MOST_QUESTIONS);
    asked.sort_by_key(|tile| &tile.layer);
    let mut sheets: HashMap<&Path, Option<RgbaImage>> = HashMap::new();
    let mut questions = Vec::new();
    for tile in asked {
        let picture = tile.picture.as_ref().and_then(|(path, [x, y, width, height])| {
            let load = || {
                Some(image::load_from_memory(&files.read(path).ok()?.to_bytes()).ok()?.into_rgba8())
            };
            let part = crop_imm(
                sheets.entry(path).or_insert_with(load).as_ref()?,
                *x,
                *y,
                *width,
                *height,
            )
            .to_image();
            (!part.is_empty())
                .then(|| resize(&part, PICTURE_SIDE, PICTURE_SIDE, FilterType::Nearest).into_raw())
        });
        let description = tile.description.clone();
        let layer = tile.layer.clone();
        questions.push(Question { id: tile.id, description, layer, cells: tile.cells, picture });
    }
    questions
}
