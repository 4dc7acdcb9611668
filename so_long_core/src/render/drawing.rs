//! What a picture of a map shows, in either format.

use std::ops::Range;

use super::{Error, Sprite, Stroke, Theme, raster, route_line, svg};
use crate::grid::{Edge, Position, Tile};
use crate::lint::{self, Expect, FixSafety, Rule, Settings, Severity};
use crate::route::Route;
use crate::text::{Document, Symbol};

/// The most pixels that a picture may have: 8192×8192.
pub const MAX_PIXELS: u64 = 1 << 26;
/// The most tiles in an SVG file. Each is an element, and viewers give up on more.
pub(super) const MAX_SVG_TILES: usize = 1 << 20;
/// The smallest tile, in pixels, that gets a sprite. Smaller ones are plain colours.
const SMALLEST_SPRITE: u32 = 6;

pub(super) const BACKGROUND: [u8; 4] = [0x0D, 0x0F, 0x1C, 0xFF];
const FAULT: [u8; 3] = [0xFF, 0x3B, 0x4E];

/// Where a drawing goes. Places and sizes are in pixels.
pub(super) trait Surface {
    fn sprite(&mut self, picture: usize, x: u32, y: u32);
    fn fill(&mut self, x: Range<u32>, y: Range<u32>, colour: [u8; 4]);
}

/// A map, valid or not, ready to be drawn. Its errors are marked in red.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// All the rows, one after the other. `None` is an unknown character.
    cells: Vec<Option<Tile>>,
    /// Each cell's letter if the legend adds any, and empty otherwise.
    letters: Vec<Symbol>,
    row_ends: Vec<u32>,
    width: usize,
    /// Each fault is a row, and some columns of it.
    faults: Vec<(usize, Range<usize>)>,
    route: Vec<Stroke>,
    tile_size: u32,
}

impl Drawing {
    /// Reads a map after its safe fixes, to be drawn at the tile size of `settings`.
    ///
    /// # Errors
    /// If the document is empty, too large or not text.
    pub fn new(document: &Document, settings: &Settings) -> Result<Self, Error> {
        let settings = settings.clone().with_expect(Expect::Valid);
        let fixed =
            lint::fix(document, &Settings::new(settings.options().clone()), FixSafety::Safe);
        let document = fixed.as_ref().unwrap_or(document);
        let report = lint::check(document, &settings);
        if let Some(refusal) = report
            .diagnostics()
            .iter()
            .find(|found| matches!(found.rule(), Rule::Empty | Rule::TooLarge | Rule::Encoding))
        {
            return Err(Error::NoMap(Box::new(refusal.clone())));
        }
        let mut cells = Vec::new();
        let mut row_ends = Vec::new();
        let mut width = 1;
        let mut letters = Vec::new();
        for line in document.lines() {
            if settings.options().definitions().next().is_some() {
                letters.extend(line.symbols());
            }
            let start = cells.len();
            cells.extend(line.cells(settings.options()).map(|cell| cell.tile()));
            row_ends.push(cells.len() as u32);
            width = width.max(cells.len() - start);
        }
        let errors =
            report.diagnostics().iter().filter(|found| found.severity() == Severity::Error);
        let spans = errors.flat_map(|found| found.labels()).filter_map(|label| label.span());
        // An empty span is a blank line, which is marked from edge to edge.
        let columns = |span: &lint::Span| {
            if span.bytes().is_empty() {
                0..width
            } else {
                span.start().column() - 1..span.end().column() - 1
            }
        };
        let faults = spans.map(|span| (span.start().line() - 1, columns(span))).collect();
        Ok(Self {
            cells,
            letters,
            row_ends,
            width,
            faults,
            route: Vec::new(),
            tile_size: settings.tile_size(),
        })
    }

    /// Sets a tile's side in pixels. Zero is taken as one.
    #[must_use]
    pub fn with_tile_size(mut self, pixels: u32) -> Self {
        self.tile_size = pixels.max(1);
        self
    }

    /// Draws a route of this map over it.
    #[must_use]
    pub fn with_route(mut self, route: &Route) -> Self {
        let player = self.places().find(|&(_, cell)| cell == Some(Tile::Player));
        self.route = player.map(|(start, _)| route_line(start, route)).unwrap_or_default();
        self
    }

    /// The contents of a PNG file.
    ///
    /// # Errors
    /// Past [`MAX_PIXELS`], with a tile size that would fit.
    pub fn to_png(&self, theme: &Theme) -> Result<Vec<u8>, Error> {
        let mut surface = raster::Raster::new(self.size()?, theme, self.tile_size);
        self.draw(theme, &mut surface);
        Ok(surface.finish())
    }

    /// The contents of an SVG file, which holds its sprites.
    ///
    /// # Errors
    /// As for [`to_png`](Self::to_png), and past 2²⁰ tiles.
    pub fn to_svg(&self, theme: &Theme) -> Result<String, Error> {
        self.check_size(true)?;
        let mut surface = svg::Svg::new(self.size()?, theme, self.tile_size);
        self.draw(theme, &mut surface);
        Ok(surface.finish())
    }

    /// Finds out whether the picture is too large for PNG, or for SVG, without drawing it.
    ///
    /// # Errors
    /// As for [`to_png`](Self::to_png) or [`to_svg`](Self::to_svg).
    pub fn check_size(&self, as_svg: bool) -> Result<(), Error> {
        if as_svg && self.cells.len() > MAX_SVG_TILES {
            return Err(Error::TooManyTiles(self.cells.len()));
        }
        self.size().map(drop)
    }

    fn size(&self) -> Result<(u32, u32), Error> {
        let columns = self.width as u64;
        let rows = self.row_ends.len() as u64;
        let side = u64::from(self.tile_size);
        let largest = (MAX_PIXELS / (columns * rows).max(1)).isqrt();
        if side <= largest {
            return Ok(((columns * side) as u32, (rows * side) as u32));
        }
        Err(Error::TooManyPixels {
            size: (columns * side, rows * side),
            fitting_tile_size: largest,
        })
    }

    fn row(&self, y: usize) -> &[Option<Tile>] {
        let start = y
            .checked_sub(1)
            .and_then(|above| self.row_ends.get(above))
            .map_or(0, |&end| end as usize);
        self.row_ends.get(y).map_or(&[], |&end| &self.cells[start..end as usize])
    }

    fn places(&self) -> impl Iterator<Item = (Position, Option<Tile>)> {
        (0..self.row_ends.len()).flat_map(|y| {
            self.row(y).iter().enumerate().map(move |(x, &cell)| (Position::new(x, y), cell))
        })
    }

    fn pixels(&self, tiles: Range<usize>) -> Range<u32> {
        tiles.start as u32 * self.tile_size..tiles.end as u32 * self.tile_size
    }

    /// The route lies between the ground and the pieces, so that it hides none.
    fn draw(&self, theme: &Theme, surface: &mut impl Surface) {
        let is_wall = |place: Position| self.row(place.y).get(place.x) == Some(&Some(Tile::Wall));
        for is_ground_pass in [true, false] {
            for (index, (place, cell)) in self.places().enumerate() {
                let (x, y) = (self.pixels(place.x..place.x + 1), self.pixels(place.y..place.y + 1));
                let is_ground = matches!(cell, Some(Tile::Floor | Tile::Wall));
                if self.tile_size < SMALLEST_SPRITE {
                    if is_ground == is_ground_pass {
                        surface.fill(x, y, with_alpha(theme.colour_of(cell), 0xFF));
                    }
                } else if is_ground_pass {
                    let edge = Edge::at(place, self.width, self.row_ends.len());
                    for picture in theme.ground(place, edge, is_wall) {
                        surface.sprite(picture, x.start, y.start);
                    }
                } else {
                    let mut sprite = cell.map_or(Sprite::Unknown, Sprite::Tile);
                    if let Some(&Symbol::Char(letter)) = self.letters.get(index) {
                        sprite = theme.for_letter(letter, sprite);
                    }
                    if !matches!(sprite, Sprite::Tile(Tile::Floor | Tile::Wall)) {
                        surface.sprite(theme.picture_of(sprite), x.start, y.start);
                    }
                }
            }
            if is_ground_pass {
                self.draw_route(surface);
            }
        }
        for (y, columns) in self.faults.iter() {
            self.draw_fault(self.pixels(columns.clone()), self.pixels(*y..y + 1), surface)
        }
    }

    fn draw_route(&self, surface: &mut impl Surface) {
        let thickness = (self.tile_size / 10).max(1);
        let pixel = |tiles: f32| {
            (f64::from(tiles) * f64::from(self.tile_size) - f64::from(thickness) / 2.0).round()
                as u32
        };
        let between = |a: f32, b: f32| pixel(a.min(b))..pixel(a.max(b)) + thickness;
        for stroke in &self.route {
            let ([from_x, from_y], [to_x, to_y]) = (stroke.from(), stroke.to());
            surface.fill(
                between(from_x, to_x),
                between(from_y, to_y),
                with_alpha(stroke.colour(), 0xFF),
            );
        }
    }

    fn draw_fault(&self, x: Range<u32>, y: Range<u32>, surface: &mut impl Surface) {
        let edge = self.tile_size.div_ceil(16);
        surface.fill(x.clone(), y.clone(), with_alpha(FAULT, 0x50));
        for top in [y.start, y.end - edge] {
            surface.fill(x.clone(), top..top + edge, with_alpha(FAULT, 0xFF));
        }
        for left in [x.start, x.end - edge] {
            surface.fill(left..left + edge, y.clone(), with_alpha(FAULT, 0xFF));
        }
    }
}

fn with_alpha([red, green, blue]: [u8; 3], alpha: u8) -> [u8; 4] {
    [red, green, blue, alpha]
}
