//! Adds paragraphs to a config, each under a comment. Nothing here takes away what is written.

use toml_edit::{Array, DocumentMut, Item, Table, Value, value};
use toml_writer::{ToTomlValue, TomlStringBuilder};

use super::{Change, ConfigText};
use crate::grid::MapOptions;
use crate::lint::{Expect, Rule, Settings};
use crate::project::{CONFIG_NAME, Storage};
use crate::text::Document;

/// A list of patterns that is wider than this gets a line for each pattern.
const WIDEST_LINE: usize = 100;

impl ConfigText {
    /// Creates a config that gives these settings to every map.
    pub fn of_settings(settings: &Settings) -> Self {
        let options = settings.options();
        let usual = Settings::default();
        let mut text = Self {
            storage: Storage::default(),
            file: CONFIG_NAME.into(),
            original: Document::default(),
            toml: DocumentMut::new(),
        };
        let toml = &mut text.toml;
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
        let plain = MapOptions::new(options.dialect()).with_locked_exit(options.locked_exit());
        for change in Change::between(&plain, options) {
            text.add_change(&change);
        }
        for rule in Rule::all() {
            if let Some(level) = settings.set_level(rule) {
                text.add_change(&Change::Level(rule, level));
            }
        }
        text
    }

    /// Makes a change at the top level.
    pub(in crate::project) fn add_change(&mut self, change: &Change) {
        for edit in change.key_edits("".as_ref()) {
            self.edit_top_level(&edit);
        }
    }

    pub(in crate::project) fn set_heading(&mut self, heading: &str) {
        self.toml.decor_mut().set_prefix(comment_lines(heading));
    }

    /// Adds a key to the top level.
    pub(in crate::project) fn add_key(&mut self, comment: &str, key: &str, setting: Value) {
        self.toml.insert(key, Item::Value(setting));
        if let Some(mut key) = self.toml.key_mut(key) {
            key.leaf_decor_mut().set_prefix(paragraph(comment));
        }
    }

    /// Adds keys with a text each to a table of the top level. A new table gets the comment.
    pub(in crate::project) fn add_to_table(
        &mut self,
        comment: &str,
        name: &str,
        entries: &[(String, String)],
    ) {
        let item = self.toml.entry(name).or_insert_with(toml_edit::table);
        if let Some(table) = item.as_table_mut()
            && !table.is_dotted()
            && table.get_values().is_empty()
            && table.decor().prefix().is_none()
        {
            table.set_implicit(false);
            table.decor_mut().set_prefix(paragraph(comment));
        }
        let Some(table) = item.as_table_like_mut() else { return };
        for (key, text) in entries {
            table.entry(key).or_insert(Item::Value(in_double_quotes(text)));
        }
    }

    /// Sets a flag inside tables that exist, given the names that lead to it.
    pub(in crate::project) fn add_flag(&mut self, key: &[&str], flag: bool) {
        let Some((name, tables)) = key.split_last() else { return };
        if let Some(table) = self.item_mut(tables).and_then(Item::as_table_like_mut) {
            super::key_edit::set_key(table, name, flag.into());
        }
    }

    /// Puts a comment at the end of a key's line, unless that has one or is inside an inline table.
    pub(in crate::project) fn add_remark(&mut self, key: &[&str], remark: &str) {
        let Some((name, tables)) = key.split_last() else { return };
        if let Some(table) = self.item_mut(tables).and_then(Item::as_table_mut)
            && let Some(setting) = table.get_mut(name).and_then(Item::as_value_mut)
        {
            remark_on(setting, remark);
        }
    }

    /// Takes away the comment at the end of a key's line, if it starts with one of these words.
    pub(in crate::project) fn remove_remark(&mut self, key: &[&str], first_words: &[&str]) {
        let Some(setting) = self.item_mut(key).and_then(Item::as_value_mut) else { return };
        if first_words.iter().any(|word| remark_of(setting).starts_with(&format!("# {word}"))) {
            setting.decor_mut().set_suffix("");
        }
    }

    /// Puts a comment at the end of each key's line that has none.
    pub(in crate::project) fn add_remark_where_none(&mut self, remark: &str) {
        let mut waiting = vec![self.toml.as_table_mut()];
        while let Some(table) = waiting.pop() {
            for (_, item) in table.iter_mut() {
                match item {
                    Item::Table(inner) => waiting.push(inner),
                    Item::ArrayOfTables(tables) => waiting.extend(tables.iter_mut()),
                    Item::Value(setting) => remark_on(setting, remark),
                    Item::None => {}
                }
            }
        }
    }

    /// Puts a comment above a table that has just been made.
    pub(in crate::project) fn add_comment_above_table(&mut self, key: &[&str], comment: &str) {
        if let Some(table) = self.item_mut(key).and_then(Item::as_table_mut)
            && table.decor().prefix().is_none()
        {
            table.decor_mut().set_prefix(paragraph(comment));
        }
    }

    /// Adds an override after all others.
    pub(in crate::project) fn add_override(
        &mut self,
        comment: &str,
        patterns: &[String],
        keys: &[(&str, Value)],
    ) {
        let mut paths: Array = patterns.iter().map(|pattern| in_double_quotes(pattern)).collect();
        if format!("paths = {paths}").len() > WIDEST_LINE {
            for pattern in paths.iter_mut() {
                pattern.decor_mut().set_prefix("\n    ");
            }
            paths.set_trailing_comma(true);
            paths.set_trailing("\n");
        }
        let mut table = Table::new();
        table.decor_mut().set_prefix(paragraph(comment));
        table["paths"] = value(paths);
        for (key, setting) in keys {
            table[key] = value(setting.clone());
        }
        match self.toml.get_mut("override").and_then(Item::as_array_mut) {
            Some(inline) => inline.push(table.into_inline_table()),
            None => self.overrides_mut().push(table),
        }
    }

    fn item_mut(&mut self, key: &[&str]) -> Option<&mut Item> {
        let mut item = self.toml.as_item_mut();
        for name in key {
            item = item.as_table_like_mut()?.get_mut(name)?;
        }
        Some(item)
    }
}

fn remark_of(setting: &Value) -> &str {
    setting.decor().suffix().and_then(|suffix| suffix.as_str()).unwrap_or_default().trim()
}

fn remark_on(setting: &mut Value, remark: &str) {
    if remark_of(setting).is_empty() {
        setting.decor_mut().set_suffix(format!(" # {remark}"));
    }
}

/// Left to itself, `toml_edit` would spread a name with a line break over several lines.
fn in_double_quotes(text: &str) -> Value {
    let quoted = TomlStringBuilder::new(text).as_basic().to_toml_value();
    quoted.parse().unwrap_or_else(|_| text.into())
}

fn paragraph(comment: &str) -> String {
    format!("\n{}", comment_lines(comment))
}

fn comment_lines(comment: &str) -> String {
    comment.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n").collect()
}
