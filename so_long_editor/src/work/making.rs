//! New maps, and exported files.

use std::path::Path;

use serde::{Deserialize, Serialize};
use so_long_core::generate::Generator;
use so_long_core::render::{self, Drawing, Theme};
use so_long_core::route::{Route, SeedSearch, Solver};
use so_long_core::{Position, Tile, convert};

use super::Subject;
use crate::error::WorkError;
use crate::model::{Area, GeneratorSettings, PlaySettings};
use crate::platform::Work;
use so_long_core::Stop;

/// The preview has no more texels than this along a side, so that the dialog shows each of them.
const PREVIEW_TEXELS: usize = 210;

/// Generates a map. Of its subject, only the settings are used.
#[derive(Serialize, Deserialize)]
pub(crate) struct Generate(
    pub(crate) Subject,
    pub(crate) GeneratorSettings,
    pub(crate) PlaySettings,
);

#[derive(Serialize, Deserialize)]
pub(crate) struct Generated {
    pub(crate) text: String,
    /// The seed that gave the map. It is later than the wanted one if that did not do.
    pub(crate) seed: u64,
    /// The game in which it was won, as a sentence. Empty if that was not tried.
    pub(crate) verdict: String,
    pub(crate) preview_size: [usize; 2],
    pub(crate) preview: Vec<Option<Tile>>,
}

impl Work for Generate {
    const NAME: &'static str = "generate";
    type Output = Result<Generated, WorkError>;

    fn run(self, stop: &Stop) -> Self::Output {
        let Self(subject, wanted, game) = self;
        let GeneratorSettings {
            style,
            width,
            height,
            collectibles,
            enemies,
            hazards,
            seed,
            par,
            win_rate,
            must_be_won,
        } = wanted;
        let options = subject.settings.options();
        let generator = Generator::new(style.parse().unwrap_or_default())
            .with_size(width, height)
            .with_collectibles(collectibles)
            .with_enemies(options.symbol(Tile::Enemy).map_or(0, |_| enemies))
            .with_hazards(options.symbol(Tile::Hazard).map_or(0, |_| hazards))
            .with_settings(subject.settings.clone());
        let search = SeedSearch::default()
            .with_par(par.map(|(least, most)| least..=most))
            .with_win_rate(
                win_rate.map(|(least, most)| f64::from(least) / 100.0..=f64::from(most) / 100.0),
            )
            .with_win(must_be_won);
        let solver =
            Solver::new().with_mode(game.mode).with_seed(game.seed).with_stop(stop.clone());
        let (seed, map) =
            search.run(&generator, seed.into(), &solver).map_err(WorkError::refused)?;
        let mut verdict = String::new();
        if search != SeedSearch::default() && map.enemies().next().is_some() {
            let assumed = Vec::from_iter(map.assumptions().iter().map(ToString::to_string))
                .join(" and ")
                .replace('`', "");
            verdict = format!(
                "It is won alive ({}), if {assumed}.",
                solver.mode_for(&map).game_in_words(&map, game.seed)
            );
        }
        // A maze has walls in every other row, so an even step would see nothing else.
        let step = map.width().max(map.height()).div_ceil(PREVIEW_TEXELS) | 1;
        let (width, height) = (map.width().div_ceil(step), map.height().div_ceil(step));
        let preview = Area::new(Position::default(), width, height)
            .places()
            .map(|at| map.tile(Position::new(at.x * step, at.y * step)))
            .collect();
        Ok(Generated {
            text: map.to_string(),
            seed,
            verdict,
            preview_size: [width, height],
            preview,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Export {
    pub(crate) subject: Subject,
    pub(crate) theme: Theme,
    pub(crate) route: Option<Route>,
    /// The extension of this file name picks the format.
    pub(crate) name: String,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Exported {
    pub(crate) file: Vec<u8>,
    /// The picture that goes beside a map for Tiled.
    pub(crate) tileset: Option<Vec<u8>>,
}

impl Work for Export {
    const NAME: &'static str = "export";
    type Output = Result<Exported, WorkError>;

    fn run(self, _: &Stop) -> Self::Output {
        let Subject { document, settings } = &self.subject;
        let name = Path::new(&self.name);
        let drawing = || {
            let plain = Drawing::new(document, settings)?;
            Ok(self.route.iter().fold(plain, Drawing::with_route))
        };
        let picture = |drawn: Result<Vec<u8>, render::Error>| {
            Ok(Exported { file: drawn.map_err(WorkError::refused)?, tileset: None })
        };
        match name.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => picture(drawing().and_then(|drawing| drawing.to_png(&self.theme))),
            Some("svg") => {
                picture(drawing().and_then(|drawing| Ok(drawing.to_svg(&self.theme)?.into_bytes())))
            }
            Some("tmx") => {
                let export = convert::to_tmx(document, settings, &self.theme, name)
                    .map_err(WorkError::refused)?;
                Ok(Exported { file: export.tmx().into(), tileset: Some(export.picture().into()) })
            }
            _ => Err(WorkError::UnknownFormat),
        }
    }
}
