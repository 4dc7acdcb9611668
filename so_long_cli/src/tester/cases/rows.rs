//! A map that is being damaged.

use so_long_core::{Map, MapOptions, Tile};

/// A valid map to damage.
pub(crate) struct Rows {
    cells: Vec<Vec<char>>,
    pub(crate) options: MapOptions,
}

/// A column and a row, each as the first, second, middle, second last or last.
#[derive(Clone, Copy)]
pub(crate) struct Spot(pub(crate) At, pub(crate) At);

#[derive(Clone, Copy)]
pub(crate) enum At {
    First,
    Second,
    Middle,
    SecondLast,
    Last,
}

impl At {
    fn of(self, length: usize) -> usize {
        [0, 1, length / 2, length - 2, length - 1][self as usize]
    }
}

impl Rows {
    pub(crate) fn new(text: &str, options: &MapOptions) -> Self {
        Self {
            cells: text.lines().map(|row| row.chars().collect()).collect(),
            options: options.clone(),
        }
    }

    pub(crate) fn text(&self) -> String {
        self.cells.iter().map(String::from_iter).collect::<Vec<_>>().join("\n")
    }

    pub(crate) fn row(&mut self, at: At) -> &mut Vec<char> {
        let y = at.of(self.cells.len());
        &mut self.cells[y]
    }

    /// Writes a character, but only over a floor or a wall.
    pub(crate) fn set(&mut self, Spot(x, y): Spot, symbol: char) -> Option<()> {
        let row = self.row(y);
        let x = x.of(row.len());
        "01".contains(row[x]).then(|| row[x] = symbol)
    }

    pub(crate) fn remove(&mut self, tile: Tile) {
        for symbol in self
            .cells
            .iter_mut()
            .flatten()
            .filter(|symbol| self.options.tile(**symbol) == Some(tile))
        {
            *symbol = '0';
        }
    }

    /// Walls in a corner of the inside, and leaves the way by the diagonal open.
    pub(crate) fn seal(&mut self, Spot(x, y): Spot, symbol: char) -> Option<()> {
        self.set(Spot(x, y), '0')?;
        let (x, y) = (x.of(self.cells[0].len()), y.of(self.cells.len()));
        let inwards = |at: usize| if at == 1 { 2 } else { at - 1 };
        for (x, y, symbol) in
            [(inwards(x), y, '1'), (x, inwards(y), '1'), (inwards(x), inwards(y), symbol)]
        {
            "01".contains(self.cells[y][x]).then(|| self.cells[y][x] = symbol)?;
        }
        // The piece is first put on the diagonal tile, where it can be reached, and then moves into
        // the corner.
        Map::read(&self.text().as_str().into(), &self.options).ok()?;
        self.cells[y][x] = symbol;
        self.cells[inwards(y)][inwards(x)] = '0';
        Some(())
    }
}
