//! Valid maps from a seed.
//!
//! The same seed and options give the same map on every platform and in every release.
//!
//! ```
//! use so_long_core::generate::{Generator, Style};
//!
//! let map = Generator::new(Style::Caves).with_size(30, 15).with_collectibles(8).generate(7)?;
//! assert_eq!((map.width(), map.collectibles().count()), (30, 8));
//! # Ok::<(), so_long_core::generate::Error>(())
//! ```

mod blockers;
mod canvas;
mod caves;
mod error;
mod maze;
mod pieces;
mod rooms;
mod scatter;

use crate::grid::Tile;
use crate::lint::{self, Expect, Rule, Settings, Severity};
use crate::map::Map;
use crate::named::names;
use crate::random::Random;
use canvas::Canvas;
pub use error::Error;

/// The most tiles that a generated map may have: 4096×4096.
pub const MAX_TILES: usize = 1 << 24;

/// The most layouts that are tried for one seed.
const MOST_LAYOUTS: usize = 200;

/// What a map looks like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Winding corridors with dead ends and a few loops.
    Maze,
    /// Rooms that are joined by doors.
    #[default]
    Rooms,
    /// Rounded caverns.
    Caves,
    /// Open ground with scattered walls.
    Scatter,
}

names!(Style, "style", { Maze => "maze", Rooms => "rooms", Caves => "caves", Scatter => "scatter" });

/// What to generate.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Generator {
    style: Style,
    size: (usize, usize),
    collectibles: Option<usize>,
    enemies: Option<usize>,
    hazards: usize,
    settings: Settings,
}

impl Generator {
    /// A map of 25×13 tiles in the mandatory dialect.
    pub fn new(style: Style) -> Self {
        Self {
            style,
            size: (25, 13),
            collectibles: None,
            enemies: None,
            hazards: 0,
            settings: Settings::default(),
        }
    }

    /// Sets the columns and rows, the border included.
    #[must_use]
    pub fn with_size(mut self, width: usize, height: usize) -> Self {
        self.size = (width, height);
        self
    }

    /// Sets the number of collectibles. The default is one for every 40 tiles inside the
    /// border, from 1 to 50.
    #[must_use]
    pub fn with_collectibles(mut self, collectibles: usize) -> Self {
        self.collectibles = Some(collectibles);
        self
    }

    /// Sets the number of enemies. If the options have a character for them, the default
    /// is one for every 80 tiles inside the border, up to 50.
    #[must_use]
    pub fn with_enemies(mut self, enemies: usize) -> Self {
        self.enemies = Some(enemies);
        self
    }

    /// Sets the number of hazards. The default is none.
    #[must_use]
    pub fn with_hazards(mut self, hazards: usize) -> Self {
        self.hazards = hazards;
        self
    }

    /// Sets the characters, and the rules that the map must pass. Enemies and hazards take their
    /// letters in turn.
    ///
    /// A layout in which a rule finds something is passed over. So if a later release proves more
    /// with `ber/enemy-blocks`, it may give another map where that rule applies.
    #[must_use]
    pub fn with_settings(mut self, settings: Settings) -> Self {
        self.settings = settings.with_expect(Expect::Valid);
        self
    }

    /// Makes the map. It has exactly the size and counts asked for, is valid under both
    /// locked-exit rules, and has no enemy beside the player.
    ///
    /// # Errors
    /// If no such map exists or is found, or it has more than [`MAX_TILES`].
    pub fn generate(&self, seed: u64) -> Result<Map, Error> {
        let (collectibles, enemies) = self.counts()?;
        let mut random = Random::new(seed);
        let mut best = Err(Error::CutOff);
        for _ in 0..(MAX_TILES / (self.size.0 * self.size.1)).min(MOST_LAYOUTS) {
            let mut canvas = Canvas::new(self.size.0, self.size.1, random);
            match self.style {
                Style::Maze => maze::draw(&mut canvas),
                Style::Rooms => rooms::draw(&mut canvas),
                Style::Caves => caves::draw(&mut canvas),
                Style::Scatter => scatter::draw(&mut canvas),
            }
            pieces::place(&mut canvas, collectibles, enemies, self.hazards);
            let has_fitted = blockers::place(&mut canvas, self.settings.options(), self.hazards);
            random = canvas.random;
            if !has_fitted {
                continue;
            }
            let map = Map::from_valid(canvas.grid, self.settings.options().clone());
            let report = lint::check(&map.to_string().as_str().into(), &self.settings);
            let findings = report.diagnostics();
            if let Some(error) = findings.iter().find(|found| found.severity() == Severity::Error) {
                best = best.or(Err(Error::BreaksRule(Box::new(error.clone()))));
            } else if best.is_err() || findings.iter().all(|found| !depends_on_layout(found)) {
                best = Ok(map);
            }
            if !findings.iter().any(depends_on_layout) {
                break;
            }
        }
        best
    }

    /// Returns the collectibles and the enemies, if they fit.
    fn counts(&self) -> Result<(usize, usize), Error> {
        let (width, height) = self.size;
        if width.saturating_mul(height) > MAX_TILES {
            return Err(Error::TooLarge(width, height));
        }
        let inside = width.saturating_sub(2) * height.saturating_sub(2);
        if inside < 3 {
            return Err(Error::TooSmall(width, height));
        }
        let has_enemy_symbol = self.settings.options().symbol(Tile::Enemy).is_some();
        let collectibles = self.collectibles.unwrap_or((inside / 40).clamp(1, 50));
        let room = (inside - 2).saturating_sub(collectibles);
        let enemies = self.enemies.unwrap_or(if has_enemy_symbol {
            (inside / 80).min(50).min(room)
        } else {
            0
        });
        if collectibles == 0 {
            return Err(Error::NoCollectible);
        }
        if enemies > 0 && !has_enemy_symbol {
            return Err(Error::NoLetter(Tile::Enemy));
        }
        if self.hazards > 0 && self.settings.options().symbol(Tile::Hazard).is_none() {
            return Err(Error::NoLetter(Tile::Hazard));
        }
        if collectibles.saturating_add(enemies).saturating_add(self.hazards) > inside - 2 {
            return Err(Error::Crowded {
                size: self.size,
                collectibles,
                enemies,
                hazards: self.hazards,
            });
        }
        Ok((collectibles, enemies))
    }
}

/// Returns whether another layout of the same size may be free of this finding.
fn depends_on_layout(finding: &lint::Diagnostic) -> bool {
    finding.rule() != Rule::ExceedsScreen
}
