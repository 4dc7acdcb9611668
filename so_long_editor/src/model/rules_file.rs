//! Writes the settings chosen in the window to `so_long.toml`, and keeps its comments.

use std::path::Path;

use so_long_core::lint::{Expect, Level, Rule, Settings};
use so_long_core::project::Config;
use so_long_core::{MapOptions, Tile};
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, value};

use super::disk;
use super::environment::Overrides;
use crate::platform::files;

pub(crate) const CONFIG_NAME: &str = "so_long.toml";

/// A `so_long.toml` that gives these settings to every map.
pub(crate) fn rules_text(settings: &Settings) -> String {
    let (options, usual) = (settings.options(), Settings::default());
    let mut toml = DocumentMut::new();
    toml["dialect"] = value(options.dialect().name());
    toml["locked-exit"] = value(options.locked_exit().name());
    if (settings.screen(), settings.tile_size()) != (usual.screen(), usual.tile_size()) {
        toml["screen"] = value(format!("{}x{}", settings.screen().0, settings.screen().1));
        toml["tile-size"] = value(i64::from(settings.tile_size()));
    }
    match settings.expect() {
        Expect::Invalid => toml["expect"] = value("invalid"),
        Expect::Rule(rule) => toml["expect"] = value(rule.name()),
        _ => {}
    }
    for (symbol, tile) in
        options.symbols().skip(MapOptions::new(options.dialect()).symbols().count())
    {
        // A list skips commas and spaces.
        let list = [(Tile::Enemy, "enemies"), (Tile::Hazard, "hazards")]
            .into_iter()
            .find(|&(own, _)| own == tile && !matches!(symbol, ',' | ' '));
        match list {
            Some((_, key)) => {
                let earlier = toml.get(key).and_then(Item::as_str).unwrap_or_default();
                toml[key] = value(format!("{earlier}{symbol}"));
            }
            None => toml["legend"][symbol.to_string()] = value(tile.name()),
        }
    }
    for rule in Rule::all().filter(|&rule| settings.level(rule) != rule.default_level()) {
        toml["rules"][rule.name()] = value(settings.level(rule).name());
    }
    toml.to_string()
}

/// `wanted` is what `map` has in the window. Both paths are absolute.
pub(super) fn save(
    file: &Path,
    map: &Path,
    overrides: &Overrides,
    wanted: &Config,
) -> Result<(), String> {
    let mut document = disk::read(file)?.unwrap_or_default();
    let old = String::from_utf8_lossy(document.text()).into_owned();
    let mut toml: DocumentMut =
        old.parse().map_err(|_| format!("{} is not valid TOML", file.display()))?;
    let folder = file.parent().unwrap_or(file);
    let relative = map.strip_prefix(folder).unwrap_or(map);
    write(toml.as_table_mut(), overrides, folder);

    // An override in the file may win over the top level. The map then gets one of its own.
    let says = |toml: &DocumentMut| {
        Config::from_toml(&toml.to_string(), relative).map_err(|error| error.to_string())
    };
    let agrees = |config: Config| {
        let (has, wants) = (config.settings().options(), wanted.settings().options());
        (overrides.dialect.is_none() || has.dialect() == wants.dialect())
            && (overrides.locked_exit.is_none() || has.locked_exit() == wants.locked_exit())
            && (overrides.enemies.is_none() || config.enemies() == wanted.enemies())
            && (overrides.hazards.is_none() || config.hazards() == wanted.hazards())
            && overrides.legend.keys().all(|&symbol| has.tile(symbol) == wants.tile(symbol))
    };
    if !says(&toml).is_ok_and(agrees) {
        toml = old.parse().unwrap_or_default();
        let mut own = Table::new();
        own["paths"] = value(Array::from_iter([glob_for(relative)]));
        write(&mut own, overrides, folder);
        let tables = toml.entry("override").or_insert(toml_edit::array()).as_array_of_tables_mut();
        tables.ok_or("its overrides are not `[[override]]` tables")?.push(own);
        says(&toml)
            .map(agrees)?
            .then_some(())
            .ok_or("an override in the file says otherwise; change it there")?;
    }
    let text = toml
        .to_string()
        .replace("\r\n", "\n")
        .replace('\n', if old.contains("\r\n") { "\r\n" } else { "\n" });
    document.splice(0..usize::MAX, text.as_bytes());
    files::write(file, &document.to_bytes())
}

fn write(table: &mut Table, overrides: &Overrides, folder: &Path) {
    let keys = [
        ("dialect", &overrides.dialect),
        ("enemies", &overrides.enemies),
        ("hazards", &overrides.hazards),
        ("locked-exit", &overrides.locked_exit),
    ];
    for (key, text) in keys {
        text.iter().for_each(|text| set(table, key, Some(text)));
    }
    let mut set_in = |name: &str, key: &str, text: Option<&str>| {
        if (text.is_some() || table.contains_key(name))
            && let Some(inner) = table.entry(name).or_insert(toml_edit::table()).as_table_like_mut()
        {
            set(inner, key, text);
        }
    };
    overrides
        .legend
        .iter()
        .for_each(|(symbol, tile)| set_in("legend", &symbol.to_string(), tile.as_deref()));
    for (tile, file) in &overrides.textures {
        set_in(
            "textures",
            tile,
            Path::new(file).strip_prefix(folder).map_or(Some(file), Path::to_str),
        );
    }
    if overrides.warns_of_enemies {
        set_in("rules", Rule::EnemyBlocks.name(), Some(Level::Warning.name()));
    }
}

/// Sets or removes a key. A comment beside its old value stays.
fn set(table: &mut dyn TableLike, key: &str, text: Option<&str>) {
    match (table.get_mut(key).and_then(Item::as_value_mut), text) {
        (Some(old), Some(text)) => {
            let decor = old.decor().clone();
            *old = text.into();
            *old.decor_mut() = decor;
        }
        (None, Some(text)) => drop(table.insert(key, value(text))),
        (_, None) => drop(table.remove(key)),
    }
}

fn glob_for(path: &Path) -> String {
    let escape = |c: char| if "*?[]{}".contains(c) { format!("[{c}]") } else { c.into() };
    path.to_string_lossy().chars().map(escape).collect()
}
