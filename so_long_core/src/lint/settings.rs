//! What a run of the linter asks for.

use std::str::FromStr;

use crate::grid::MapOptions;
use crate::lint::rules::Rule;
use crate::lint::table::level::Level;
use crate::named::InvalidSetting;

/// The verdict that a file should get. Use it for maps that are broken on purpose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Expect {
    /// No error.
    #[default]
    Valid,
    /// Any errors.
    Invalid,
    /// A fault of this rule. Faults of other rules are reported as usual.
    Rule(Rule),
}

/// Reads `valid`, `invalid` or a rule's name.
impl FromStr for Expect {
    type Err = InvalidSetting;

    fn from_str(name: &str) -> Result<Self, InvalidSetting> {
        match name {
            "valid" => Ok(Self::Valid),
            "invalid" => Ok(Self::Invalid),
            _ => name
                .parse()
                .map(Self::Rule)
                .map_err(|as_rule| InvalidSetting::UnknownVerdict(Box::new(as_rule))),
        }
    }
}

/// What a map's window must fit, in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Screen {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) tile_size: u32,
}

/// The map options, the level of each rule, and the expected verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    options: MapOptions,
    levels: [Option<Level>; Rule::COUNT],
    expect: Expect,
    pub(super) screen: Screen,
}

impl Settings {
    /// Every rule at its default level, for 32 px tiles on a 1920×1080 screen.
    pub fn new(options: MapOptions) -> Self {
        let levels = [None; Rule::COUNT];
        let expect = Expect::Valid;
        Self {
            options,
            levels,
            expect,
            screen: Screen { width: 1920, height: 1080, tile_size: 32 },
        }
    }

    /// Replaces the map options.
    #[must_use]
    pub fn with_options(mut self, options: MapOptions) -> Self {
        self.options = options;
        self
    }

    /// Sets one rule's level.
    #[must_use]
    pub fn with_level(mut self, rule: Rule, level: Level) -> Self {
        self.levels[rule as usize] = Some(level);
        self
    }

    /// Sets the expected verdict. A file that is expected to fail is never fixed.
    #[must_use]
    pub fn with_expect(mut self, expect: Expect) -> Self {
        self.expect = expect;
        self
    }

    /// Sets the screen's size in pixels, for `ber/exceeds-screen`.
    #[must_use]
    pub fn with_screen(mut self, width: u32, height: u32) -> Self {
        (self.screen.width, self.screen.height) = (width, height);
        self
    }

    /// Sets a tile's side in pixels. Zero is taken as one.
    #[must_use]
    pub fn with_tile_size(mut self, pixels: u32) -> Self {
        self.screen.tile_size = pixels.max(1);
        self
    }

    /// How maps are read.
    pub fn options(&self) -> &MapOptions {
        &self.options
    }

    /// Returns the level of `rule`, if it was set and is not just the default.
    pub(crate) fn set_level(&self, rule: Rule) -> Option<Level> {
        self.levels[rule as usize]
    }

    /// Returns whether these settings ask for `rule` by name, with a level or as the expected fault.
    pub(crate) fn names(&self, rule: Rule) -> bool {
        self.set_level(rule).is_some() || self.expect == Expect::Rule(rule)
    }

    /// The level of `rule`.
    pub fn level(&self, rule: Rule) -> Level {
        self.levels[rule as usize].unwrap_or_else(|| rule.default_level())
    }

    /// The expected verdict.
    pub fn expect(&self) -> Expect {
        self.expect
    }

    /// The screen's width and height in pixels.
    pub fn screen(&self) -> (u32, u32) {
        (self.screen.width, self.screen.height)
    }

    /// A tile's side in pixels.
    pub fn tile_size(&self) -> u32 {
        self.screen.tile_size
    }

    /// Returns whether the report would show a fault of `rule`.
    pub(crate) fn reports(&self, rule: Rule) -> bool {
        self.level(rule) != Level::Off || self.expect == Expect::Rule(rule)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::new(MapOptions::default())
    }
}
