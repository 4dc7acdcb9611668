//! What a rule says of itself.

use std::fmt;
use std::str::FromStr;

use crate::lint::rules::{Rule, TABLE};
use crate::lint::table::entry::{Code, Entry, MapRule};
use crate::lint::table::level::Level;
use crate::named::{InvalidSetting, serde_as_name};

impl Rule {
    pub(crate) const COUNT: usize = TABLE.len();

    /// Every rule, in the order of the manual.
    pub fn all() -> impl Iterator<Item = Rule> {
        TABLE.iter().map(|&(rule, ..)| rule)
    }

    /// The name, such as `ber/open-border`.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].1
    }

    /// The level that applies unless the settings give another.
    pub fn default_level(self) -> Level {
        self.entry().level
    }

    /// When the rule fires, in one line.
    pub fn summary(self) -> &'static str {
        self.entry().summary
    }

    /// Why the rule exists, in Markdown.
    pub fn reason(self) -> &'static str {
        self.entry().reason
    }

    /// A short text that shows the fault.
    pub fn example(self) -> &'static str {
        self.entry().example
    }

    /// The [`example`](Self::example) with its fault mended, so that it keeps this rule.
    pub fn mended_example(self) -> &'static str {
        self.entry().mended
    }

    /// What the rule's fix does and whether it is safe; `None` if it has no fix.
    pub fn fix_summary(self) -> Option<&'static str> {
        Some(self.for_maps()?.fix.as_ref()?.summary)
    }

    /// Returns whether breaking the rule makes a file invalid, whatever the settings say.
    pub(crate) fn decides_validity(self) -> bool {
        self.default_level() == Level::Error && !matches!(self.entry().code, Code::FileOutcome(_))
    }

    /// Returns the code of a rule that checks maps.
    pub(crate) fn for_maps(self) -> Option<&'static MapRule> {
        if let Code::Map(code) = &self.entry().code { Some(code) } else { None }
    }

    pub(crate) fn entry(self) -> &'static Entry {
        TABLE[self as usize].2
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = InvalidSetting;

    fn from_str(name: &str) -> Result<Self, InvalidSetting> {
        Self::all().find(|rule| rule.name() == name).ok_or_else(|| {
            let meant = Self::all().find(|rule| name.len() > 2 && rule.name().contains(name));
            InvalidSetting::UnknownRule { found: name.to_owned(), nearest: meant.map(Self::name) }
        })
    }
}

serde_as_name!(Rule);
