//! Which character stands for which tile.

use std::collections::BTreeMap;

use super::{Definition, LockedExit, Tile};
use crate::named::{InvalidSetting, names};
use crate::text::Symbol;

/// The built-in sets of characters. Both use `0`, `1`, `C` and `P`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// `E` is the exit, and there are no enemies.
    #[default]
    Mandatory,
    /// `X` is the exit, and `E` is an enemy.
    Bonus,
}

names!(Dialect, "dialect", { Mandatory => "mandatory", Bonus => "bonus" });

impl Dialect {
    /// Returns the tile of one of the dialect's own characters.
    pub fn tile(self, letter: char) -> Option<Tile> {
        self.symbols().find(|&(own, _)| own == letter).map(|(_, tile)| tile)
    }
    fn symbols(self) -> impl Iterator<Item = (char, Tile)> {
        let dialect_letters: &[_] = match self {
            Self::Mandatory => &[('E', Tile::Exit)],
            Self::Bonus => &[('X', Tile::Exit), ('E', Tile::Enemy)],
        };
        [('0', Tile::Floor), ('1', Tile::Wall), ('C', Tile::Collectible), ('P', Tile::Player)]
            .into_iter()
            .chain(dialect_letters.iter().copied())
    }
}

/// How to read a map: its characters, and what the locked exit does.
///
/// ```
/// use so_long_core::{Dialect, LockedExit, MapOptions, Tile};
///
/// let options = MapOptions::new(Dialect::Mandatory)
///     .with_enemies("XM")?
///     .with_symbol('T', Tile::Hazard)?
///     .with_locked_exit(LockedExit::Blocks);
/// assert_eq!(options.tile('M'), Some(Tile::Enemy));
/// # Ok::<(), so_long_core::InvalidSetting>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapOptions {
    dialect: Dialect,
    locked_exit: LockedExit,
    several_exits: bool,
    /// The added letters, and the dialect's enemy if it is not plain.
    legend: BTreeMap<char, Definition>,
    /// The tile of each ASCII character, as a table, since every cell of a map is looked up.
    ascii: [Option<Tile>; 128],
}

impl MapOptions {
    /// The dialect's own characters, and a walkable locked exit.
    pub fn new(dialect: Dialect) -> Self {
        let mut ascii = [None; 128];
        for (symbol, tile) in dialect.symbols() {
            ascii[symbol as usize] = Some(tile);
        }
        Self {
            dialect,
            locked_exit: LockedExit::default(),
            several_exits: false,
            legend: BTreeMap::new(),
            ascii,
        }
    }

    /// Reads each of `letters` as an enemy. Commas and spaces between them are skipped.
    ///
    /// # Errors
    /// As for [`with_symbol`](Self::with_symbol).
    pub fn with_enemies(self, letters: &str) -> Result<Self, InvalidSetting> {
        Self::letters_in(letters).try_fold(self, |options, c| options.with_symbol(c, Tile::Enemy))
    }

    /// Reads each of `letters` as a hazard, which stands still and kills.
    ///
    /// # Errors
    /// As for [`with_symbol`](Self::with_symbol).
    pub fn with_hazards(self, letters: &str) -> Result<Self, InvalidSetting> {
        Self::letters_in(letters).try_fold(self, |options, c| options.with_symbol(c, Tile::Hazard))
    }

    pub(crate) fn letters_in(letters: &str) -> impl Iterator<Item = char> {
        letters.chars().filter(|c| !matches!(c, ',' | ' '))
    }

    /// Reads `symbol` as a plain `tile`, in place of what an earlier call said of it.
    ///
    /// # Errors
    /// If the dialect uses `symbol` for something else, or it is a control character.
    pub fn with_symbol(self, symbol: char, tile: Tile) -> Result<Self, InvalidSetting> {
        self.with_definition(symbol, Definition::new(tile))
    }

    /// Says what `symbol` is and how it behaves, in place of what an earlier call said of it. The
    /// bonus dialect's `E` can be defined too, as an enemy.
    ///
    /// # Errors
    /// As for [`with_symbol`](Self::with_symbol), and if a setting does not apply to the letter, such
    /// as a first direction for an enemy that does not patrol.
    pub fn with_definition(
        mut self,
        symbol: char,
        definition: Definition,
    ) -> Result<Self, InvalidSetting> {
        definition.check()?;
        if symbol.is_control() {
            return Err(InvalidSetting::Unprintable { letter: symbol });
        }
        match self.dialect.tile(symbol) {
            None => {}
            Some(Tile::Enemy) if definition == Definition::new(Tile::Enemy) => {
                self.legend.remove(&symbol);
                return Ok(self);
            }
            Some(Tile::Enemy) if definition.tile() == Tile::Enemy => {}
            Some(tile) => {
                return Err(InvalidSetting::Taken {
                    letter: symbol,
                    tile: tile.name(),
                    dialect: self.dialect.name(),
                });
            }
        }
        self.legend.insert(symbol, definition);
        if let Some(entry) = self.ascii.get_mut(symbol as usize) {
            *entry = Some(definition.tile());
        }
        Ok(self)
    }

    /// Sets whether a map may have more than one exit. One that can be reached is then enough, and
    /// any open exit wins.
    #[must_use]
    pub fn with_several_exits(mut self, several_exits: bool) -> Self {
        self.several_exits = several_exits;
        self
    }

    /// Sets what the exit does before it opens.
    #[must_use]
    pub fn with_locked_exit(mut self, locked_exit: LockedExit) -> Self {
        self.locked_exit = locked_exit;
        self
    }

    /// The dialect.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// What the exit does before it opens.
    pub fn locked_exit(&self) -> LockedExit {
        self.locked_exit
    }

    /// Whether a map may have more than one exit.
    pub fn several_exits(&self) -> bool {
        self.several_exits
    }

    /// Returns what `symbol` is and how it behaves, or `None` if it is no tile.
    pub fn definition(&self, symbol: char) -> Option<Definition> {
        self.legend.get(&symbol).copied().or_else(|| self.dialect.tile(symbol).map(Definition::new))
    }

    /// Returns each letter that says more than the dialect does, in order.
    pub fn definitions(&self) -> impl Iterator<Item = (char, Definition)> {
        self.legend.iter().map(|(&letter, &definition)| (letter, definition))
    }

    /// The tile that `symbol` stands for, if any.
    #[inline]
    pub fn tile(&self, symbol: impl Into<Symbol>) -> Option<Tile> {
        let Symbol::Char(symbol) = symbol.into() else { return None };
        match self.ascii.get(symbol as usize) {
            Some(&tile) => tile,
            None => self.legend.get(&symbol).map(|definition| definition.tile()),
        }
    }

    /// The first character that stands for `tile`. Only enemies and hazards may have none.
    pub fn symbol(&self, tile: Tile) -> Option<char> {
        self.symbols().find(|&(_, meaning)| meaning == tile).map(|(symbol, _)| symbol)
    }

    /// Every character with its tile: the dialect's, then the added ones in order.
    pub fn symbols(&self) -> impl Iterator<Item = (char, Tile)> {
        let added = self.definitions().filter(|&(letter, _)| self.dialect.tile(letter).is_none());
        self.dialect.symbols().chain(added.map(|(letter, definition)| (letter, definition.tile())))
    }

    /// Returns the character of a tile that every dialect has.
    pub(crate) fn letter(&self, tile: Tile) -> char {
        self.symbol(tile).unwrap_or('0')
    }

    /// Returns how an enemy's letter behaves. A `Grid` may hold an enemy that has no letter.
    pub(crate) fn enemy(&self, letter: char) -> Definition {
        self.definition(letter).unwrap_or(Definition::new(Tile::Enemy))
    }

    pub(crate) fn has_path_blockers(&self) -> bool {
        self.legend.values().any(|definition| definition.blocks_path())
    }

    /// Returns a letter's tile as in `Grid::for_path_rules`.
    #[inline]
    pub(crate) fn tile_for_path_rules(&self, letter: char) -> Option<Tile> {
        match self.tile(letter)? {
            Tile::Enemy | Tile::Floor
                if self.legend.get(&letter).is_some_and(|own| own.blocks_path()) =>
            {
                Some(Tile::Hazard)
            }
            tile => Some(tile),
        }
    }

    /// Returns the tile that a character outside the legend was probably meant to be.
    pub(crate) fn look_alike(&self, symbol: Symbol) -> Option<Tile> {
        let Symbol::Char(c) = symbol else { return None };
        self.tile(match c {
            'O' | 'o' | '.' | '_' | ' ' | '\u{A0}' | '０' | 'О' | 'Ο' => '0',
            'l' | 'I' | '|' | '#' | '１' => '1',
            'c' | 'Ｃ' | 'С' => 'C',
            'p' | 'Ｐ' | 'Р' | 'Ρ' => 'P',
            'e' | 'Ｅ' | 'Е' | 'Ε' => 'E',
            'x' if self.tile('X') == Some(Tile::Exit) => 'X',
            _ => return None,
        })
    }

    /// Returns whether a character outside the legend may be a tile of the author's own, such as an
    /// enemy. One that is invisible, in lower case or like another tile is taken for a typo.
    pub(crate) fn may_be_meant(&self, symbol: Symbol) -> bool {
        matches!(symbol, Symbol::Char(c) if !c.is_lowercase() && !matches!(c, ',' | ';'))
            && symbol.is_visible()
            && self.look_alike(symbol).is_none()
    }

    /// Returns the same options in another dialect, unless an added character clashes with it.
    pub(crate) fn in_dialect(&self, dialect: Dialect) -> Option<Self> {
        let mut options = Self::new(dialect)
            .with_locked_exit(self.locked_exit)
            .with_several_exits(self.several_exits);
        for (letter, definition) in self.definitions() {
            options = options.with_definition(letter, definition).ok()?;
        }
        Some(options)
    }
}

impl Default for MapOptions {
    fn default() -> Self {
        Self::new(Dialect::default())
    }
}
