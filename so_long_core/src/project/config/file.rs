//! Reads one `so_long.toml`.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::Deserialize;
use toml::Spanned;

use super::Config;
use super::campaign::{Campaign, CampaignKeys, CampaignLevel};
use super::layer::{Layer, Letter, NamedFile, Placed, Spelling};
use super::legend_value::LegendValue;
use super::patterns::{Patterns, PatternsBuilder};
use crate::adventure::Limit;
use crate::fault::Location;
use crate::grid::Definition;
use crate::project::sprites::TRANSPARENT;
use crate::project::{Error, Storage, TextureKey};
use crate::text::{Document, paste_damage, quoted};

/// The name of a project's config file.
pub const CONFIG_NAME: &str = "so_long.toml";
pub(crate) const MAX_BYTES: usize = 1 << 20;

type Text = Spanned<String>;

/// The keys as they are written, at the top level or in an override.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct Keys {
    dialect: Option<Text>,
    enemies: Option<Text>,
    hazards: Option<Text>,
    locked_exit: Option<Text>,
    several_exits: Option<bool>,
    mode: Option<Text>,
    screen: Option<Text>,
    tile_size: Option<Spanned<i64>>,
    expect: Option<Text>,
    #[serde(default)]
    legend: BTreeMap<Text, Spanned<LegendValue>>,
    #[serde(default)]
    rules: BTreeMap<Text, Text>,
    #[serde(default)]
    textures: BTreeMap<Text, Text>,
    #[serde(default)]
    adventure: BTreeMap<Text, Spanned<i64>>,
    campaign: Option<Spanned<CampaignKeys>>,
    exclude: Option<Spanned<Vec<Text>>>,
    paths: Option<Spanned<Vec<Text>>>,
    #[serde(rename = "override")]
    overrides: Option<Vec<Spanned<Keys>>>,
}

/// What takes a letter out of the legend, for the maps of an override.
pub(crate) const NO_LETTER: &str = "none";

pub(crate) struct ConfigFile {
    pub(crate) path: PathBuf,
    pub(crate) document: Document,
    pub(crate) base: Layer,
    pub(crate) overrides: Vec<Layer>,
    /// The `paths` of the overrides, by their index.
    paths: Patterns,
    exclude: Patterns,
    pub(crate) campaign: Option<Campaign>,
    /// Where each level of the campaign is written.
    pub(crate) level_spans: Vec<Range<usize>>,
    /// The index of each map's first entry in the campaign.
    level_indices: HashMap<PathBuf, usize>,
}

/// The parts of a config that apply to one path. Paths with equal matches have equal settings.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Matches {
    pub(crate) overrides: BTreeSet<usize>,
    pub(crate) level: Option<usize>,
    is_excluded: bool,
}

impl ConfigFile {
    pub(crate) fn read(storage: &Storage, path: &Path) -> Result<Self, Error> {
        Self::parse(path, &Document::from_bytes(storage.read_at_most(path, MAX_BYTES)?))
    }

    pub(crate) fn parse(path: &Path, document: &Document) -> Result<Self, Error> {
        let reader = Reader { path, text: document.text() };
        if document.is_binary() {
            let reason =
                "this is binary data, or UTF-16 without a byte-order mark; save the file as UTF-8";
            return Err(Error::config(path, None, reason));
        }
        let text = str::from_utf8(document.text()).map_err(|error| {
            reader.error(error.valid_up_to()..0, "this is not UTF-8 text; save the file as UTF-8")
        })?;
        let mut keys: Keys = toml::from_str(text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let cause = paste_damage(text, span.start)
                .map(|cause| format!("; {cause}"))
                .unwrap_or_default();
            reader.error(span, in_plain_words(error.message()) + &cause)
        })?;
        if let Some(paths) = &keys.paths {
            return Err(reader.error(paths.span(), "`paths` belongs in an `[[override]]`"));
        }
        let tables = keys.overrides.take().unwrap_or_default();
        let campaign = keys.campaign.as_ref().map(Spanned::get_ref);
        let overrides = tables.iter().map(|table| reader.override_of(table));
        let (paths, overrides): (Vec<_>, _) = overrides.collect::<Result<_, _>>()?;
        let levels = campaign.map_or(&[][..], |keys| &keys.levels);
        let level_spans = levels.iter().map(Spanned::span).collect();
        let campaign = campaign.map(|keys| reader.campaign(keys)).transpose()?;
        let mut level_indices = HashMap::new();
        for (index, level) in campaign.iter().flat_map(|campaign| &campaign.levels).enumerate() {
            level_indices.entry(level.plain_path().to_owned()).or_insert(index);
        }
        Ok(Self {
            path: path.to_owned(),
            exclude: reader.patterns(keys.exclude.iter().map(|list| list.get_ref().as_slice()))?,
            base: reader.layer(&keys)?,
            campaign,
            level_spans,
            level_indices,
            document: document.clone(),
            overrides,
            paths: reader.patterns(paths)?,
        })
    }

    pub(crate) fn error_at(&self, offset: usize, reason: impl Display) -> Error {
        Reader { path: &self.path, text: self.document.text() }.error(offset..offset, reason)
    }

    pub(crate) fn levels(&self) -> &[CampaignLevel] {
        self.campaign.as_ref().map_or(&[], |campaign| &campaign.levels)
    }

    /// Merges the top level alone, and then with each override, whether or not a file matches it.
    pub(crate) fn check_each_layer(&self) -> Result<(), Error> {
        Config::merge(&[&self.base], Some(self))?;
        for layer in &self.overrides {
            Config::merge(&[&self.base, layer], Some(self))?;
        }
        Ok(())
    }

    /// Returns whether all paths have the same settings.
    pub(crate) fn is_uniform(&self) -> bool {
        self.overrides.is_empty() && self.exclude.is_empty() && self.levels().is_empty()
    }

    /// Returns what applies to a path that is relative to this file. `None` stands for a path outside
    /// its folder.
    pub(crate) fn matches(&self, relative: Option<&Path>) -> Matches {
        let Some(path) = relative else { return Matches::default() };
        Matches {
            overrides: self.paths.matches(path),
            level: self.level_indices.get(path).copied(),
            is_excluded: !self.exclude.matches(path).is_empty(),
        }
    }

    /// Returns the top level and the matching overrides, in their order.
    pub(crate) fn layers<'a>(&'a self, matches: &Matches) -> Vec<&'a Layer> {
        let overrides = matches.overrides.iter().map(|&index| &self.overrides[index]);
        [&self.base].into_iter().chain(overrides).collect()
    }

    pub(crate) fn config(&self, matches: &Matches, flags: &Layer) -> Result<Config, Error> {
        let level = matches.level.map(|index| self.levels()[index].to_layer()).unwrap_or_default();
        let mut layers = self.layers(matches);
        let mode_outside_campaign = layers.iter().rev().find_map(|layer| layer.mode);
        layers.extend([&level, flags]);
        Ok(Config {
            is_excluded: matches.is_excluded,
            mode_outside_campaign,
            ..Config::merge(&layers, Some(self))?
        })
    }
}

/// serde names Rust's types, which mean nothing to someone who writes TOML.
fn in_plain_words(message: &str) -> String {
    const WORDS: [(&str, &str); 14] = [
        ("expected u64", "expected a whole number from 0 up"),
        ("expected struct CampaignKeys", "expected a table"),
        ("missing field", "this table needs the key"),
        ("expected a boolean", "expected `true` or `false`"),
        ("unknown field", "unknown key"),
        ("invalid type: ", "found "),
        ("found sequence", "found a list"),
        ("found map", "found a table"),
        ("floating point", "the number"),
        ("expected i64", "expected a whole number"),
        ("expected a string", "expected text in quotes"),
        ("expected a sequence", "expected a list in `[ ]`"),
        ("expected a map", "expected a table"),
        ("expected struct Keys", "expected a table"),
    ];
    WORDS.iter().fold(message.trim().to_owned(), |text, (rust, plain)| text.replace(rust, plain))
}

struct Reader<'a> {
    path: &'a Path,
    text: &'a [u8],
}

impl Reader<'_> {
    fn error(&self, span: Range<usize>, reason: impl Display) -> Error {
        Error::config(self.path, Some(Location::of(self.text, span.start)), reason)
    }

    fn parse<T: FromStr<Err: Display>>(&self, text: &Text) -> Result<T, Error> {
        text.get_ref().parse().map_err(|reason| self.error(text.span(), reason))
    }

    fn placed<T>(&self, value: T, at: &Text) -> Placed<T> {
        Placed { value, offset: Some(at.span().start) }
    }

    /// Returns the `paths` of an override, and its settings.
    fn override_of<'k>(&self, table: &'k Spanned<Keys>) -> Result<(&'k [Text], Layer), Error> {
        let keys = table.get_ref();
        if let Some(exclude) = &keys.exclude {
            return Err(self.error(
                exclude.span(),
                "an override cannot take `exclude`; move it above the first table",
            ));
        }
        if let Some(campaign) = &keys.campaign {
            return Err(self.error(campaign.span(), "an override cannot take `campaign`"));
        }
        match (&keys.paths, &keys.overrides) {
            (_, Some(_)) => Err(self.error(table.span(), "an override cannot hold another")),
            (None, _) => Err(self.error(table.span(), "this override has no `paths`")),
            (Some(paths), _) => Ok((paths.get_ref(), self.layer(keys)?)),
        }
    }

    /// Returns each list's patterns, numbered by the list.
    fn patterns<'k>(&self, lists: impl IntoIterator<Item = &'k [Text]>) -> Result<Patterns, Error> {
        let mut all = PatternsBuilder::default();
        for (number, list) in lists.into_iter().enumerate() {
            for text in list {
                all.add(text.get_ref(), number)
                    .map_err(|reason| self.error(text.span(), reason))?;
            }
        }
        all.build().map_err(|reason| self.error(0..0, reason))
    }

    fn layer(&self, keys: &Keys) -> Result<Layer, Error> {
        let mut layer = Layer {
            dialect: keys.dialect.as_ref().map(|text| self.parse(text)).transpose()?,
            enemies: keys.enemies.as_ref().map(|text| self.placed(text.get_ref().clone(), text)),
            hazards: keys.hazards.as_ref().map(|text| self.placed(text.get_ref().clone(), text)),
            locked_exit: keys.locked_exit.as_ref().map(|text| self.parse(text)).transpose()?,
            several_exits: keys.several_exits,
            mode: keys.mode.as_ref().map(|text| self.parse(text)).transpose()?,
            screen: keys.screen.as_ref().map(|text| self.screen(text)).transpose()?,
            tile_size: keys.tile_size.as_ref().map(|size| self.number(size, 1)).transpose()?,
            expect: keys.expect.as_ref().map(|text| self.parse(text)).transpose()?,
            ..Layer::default()
        };
        for (key, value) in &keys.legend {
            let symbol = key
                .get_ref()
                .parse()
                .map_err(|_| self.error(key.span(), "a legend's key is one character"))?;
            layer.legend.push((symbol, self.placed(self.letter(value)?, key)));
        }
        for (rule, level) in &keys.rules {
            layer.levels.push((self.parse(rule)?, self.parse(level)?));
        }
        for (name, value) in &keys.adventure {
            let limit: Limit = self.parse(name)?;
            layer.limits.push((limit, self.number(value, limit.least())?));
        }
        for (name, value) in &keys.textures {
            if name.get_ref() == TRANSPARENT {
                layer.transparent = Some(self.colour(value)?);
                continue;
            }
            let key = TextureKey::from_name(name.get_ref())
                .map_err(|reason| self.error(name.span(), reason))?;
            layer.textures.push((key, self.named_file(value.get_ref())));
        }
        Ok(layer)
    }

    fn campaign(&self, keys: &CampaignKeys) -> Result<Campaign, Error> {
        let mut levels = Vec::new();
        for level in keys.levels.iter().map(|level| &level.get_ref().0) {
            levels.push(CampaignLevel {
                path: PathBuf::from(&level.path),
                title: level.title.clone(),
                mode: level.mode.as_ref().map(|mode| self.parse(mode)).transpose()?,
                seed: level.seed,
            });
        }
        Ok(Campaign { title: keys.title.clone(), levels })
    }

    fn letter(&self, value: &Spanned<LegendValue>) -> Result<Letter, Error> {
        match value.get_ref() {
            LegendValue::TileName(name) => {
                let definition = if name == NO_LETTER {
                    None
                } else {
                    Some(
                        Definition::from_name(name)
                            .map_err(|reason| self.error(value.span(), reason))?,
                    )
                };
                Ok(Letter { definition, sprite: None, spelling: Spelling::Name })
            }
            LegendValue::Table(keys) => Ok(Letter {
                definition: Some(
                    keys.definition().map_err(|(span, reason)| self.error(span, reason))?,
                ),
                sprite: keys.sprite.as_deref().map(|name| self.named_file(name)),
                spelling: Spelling::Table,
            }),
        }
    }

    fn named_file(&self, name: &str) -> NamedFile {
        let config_folder = self.path.parent().unwrap_or(Path::new("")).to_owned();
        NamedFile { config_folder, name: name.into() }
    }

    fn number(&self, number: &Spanned<i64>, least: u32) -> Result<u32, Error> {
        let reason = || format!("expected a number from {least} to {}", u32::MAX);
        u32::try_from(*number.get_ref())
            .ok()
            .filter(|&n| n >= least)
            .ok_or_else(|| self.error(number.span(), reason()))
    }

    fn colour(&self, text: &Text) -> Result<[u8; 3], Error> {
        let digits = text
            .get_ref()
            .strip_prefix('#')
            .filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
        let Some(Ok(colour)) = digits.map(|digits| u32::from_str_radix(digits, 16)) else {
            let reason = format!("{} is not a colour such as `#000000`", quoted(text.get_ref()));
            return Err(self.error(text.span(), reason));
        };
        let [_, red, green, blue] = colour.to_be_bytes();
        Ok([red, green, blue])
    }

    fn screen(&self, text: &Text) -> Result<(u32, u32), Error> {
        let side = |side: &str| side.trim().parse().ok().filter(|&pixels| pixels > 0);
        let size = text
            .get_ref()
            .split_once(['x', 'X', '×'])
            .and_then(|(across, down)| side(across).zip(side(down)));
        size.ok_or_else(|| {
            self.error(
                text.span(),
                format_args!("{} is not a size such as `1920x1080`", quoted(text.get_ref())),
            )
        })
    }
}
