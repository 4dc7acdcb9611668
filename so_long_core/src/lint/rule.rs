//! The rule table.

use std::fmt;
use std::str::FromStr;

use super::Level;
use super::rules::{
    adventure, blank_line, border, encoding, file, pieces, reach, rectangle, screen, story,
    stray_text, unknown_tile, whitespace,
};
use crate::named::InvalidSetting;
use crate::text::quoted;

/// Everything the manual says of a rule. It lives beside the rule's check.
pub(super) struct About {
    pub(super) name: &'static str,
    pub(super) level: Level,
    pub(super) summary: &'static str,
    pub(super) reason: &'static str,
    pub(super) example: &'static str,
    pub(super) fix: Option<&'static str>,
}

/// Declares the enum and its table from one list, so that neither can miss a rule.
macro_rules! rules {
    ($($(#[$doc:meta])* $variant:ident => $about:path,)+) => {
        /// A check that `lint` makes. `Display` and `FromStr` use names such as
        /// `ber/open-border`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Rule { $($(#[$doc])* $variant,)+ }

        const TABLE: &[(Rule, &About)] = &[$((Rule::$variant, &$about),)+];
    };
}

rules! {
    /// `ber/file-name`
    FileName => file::NAME,
    /// `ber/too-large`
    TooLarge => file::TOO_LARGE,
    /// `ber/empty`
    Empty => file::EMPTY,
    /// `ber/encoding`
    Encoding => encoding::ENCODING,
    /// `ber/blank-line`
    BlankLine => blank_line::ABOUT,
    /// `ber/whitespace`
    Whitespace => whitespace::ABOUT,
    /// `ber/stray-text`
    StrayText => stray_text::ABOUT,
    /// `ber/unknown-tile`
    UnknownTile => unknown_tile::ABOUT,
    /// `ber/not-rectangular`
    NotRectangular => rectangle::ABOUT,
    /// `ber/open-border`
    OpenBorder => border::ABOUT,
    /// `ber/missing-player`
    MissingPlayer => pieces::MISSING_PLAYER,
    /// `ber/missing-exit`
    MissingExit => pieces::MISSING_EXIT,
    /// `ber/missing-collectible`
    MissingCollectible => pieces::MISSING_COLLECTIBLE,
    /// `ber/duplicate-player`
    DuplicatePlayer => pieces::DUPLICATE_PLAYER,
    /// `ber/duplicate-exit`
    DuplicateExit => pieces::DUPLICATE_EXIT,
    /// `ber/unreachable-collectible`
    UnreachableCollectible => reach::COLLECTIBLE,
    /// `ber/unreachable-exit`
    UnreachableExit => reach::EXIT,
    /// `ber/unexpected-verdict`
    UnexpectedVerdict => file::UNEXPECTED_VERDICT,
    /// `ber/crlf`
    Crlf => encoding::CRLF,
    /// `ber/through-exit`
    ThroughExit => reach::THROUGH_EXIT,
    /// `ber/sealed-area`
    SealedArea => reach::SEALED_AREA,
    /// `ber/exceeds-screen`
    ExceedsScreen => screen::ABOUT,
    /// `story/syntax`
    StorySyntax => story::SYNTAX,
    /// `story/schema`
    StorySchema => story::SCHEMA,
    /// `story/missing-start`
    StoryMissingStart => story::MISSING_START,
    /// `story/duplicate-tag`
    StoryDuplicateTag => story::DUPLICATE_TAG,
    /// `story/dangling-result`
    StoryDanglingResult => story::DANGLING_RESULT,
    /// `story/dead-end`
    StoryDeadEnd => story::DEAD_END,
    /// `story/trap`
    StoryTrap => story::TRAP,
    /// `story/unreachable-scene`
    StoryUnreachableScene => story::UNREACHABLE_SCENE,
    /// `story/nonstandard-json`
    StoryNonstandardJson => story::NONSTANDARD_JSON,
    /// `adventure/syntax`
    AdventureSyntax => adventure::SYNTAX,
    /// `adventure/schema`
    AdventureSchema => adventure::SCHEMA,
    /// `adventure/duplicate-name`
    AdventureDuplicateName => adventure::DUPLICATE_NAME,
    /// `adventure/alias-mismatch`
    AdventureAliasMismatch => adventure::ALIAS_MISMATCH,
    /// `adventure/too-few-locations`
    AdventureTooFewLocations => adventure::TOO_FEW_LOCATIONS,
    /// `adventure/too-few-landmarks`
    AdventureTooFewLandmarks => adventure::TOO_FEW_LANDMARKS,
    /// `adventure/too-few-quests`
    AdventureTooFewQuests => adventure::TOO_FEW_QUESTS,
    /// `adventure/missing-image`
    AdventureMissingImage => adventure::MISSING_IMAGE,
    /// `adventure/nonstandard-json`
    AdventureNonstandardJson => adventure::NONSTANDARD_JSON,
}

impl Rule {
    pub(crate) const COUNT: usize = TABLE.len();

    /// Every rule, in the order of the manual.
    pub fn all() -> impl Iterator<Item = Rule> {
        TABLE.iter().map(|&(rule, _)| rule)
    }

    /// The name, such as `ber/open-border`.
    pub fn name(self) -> &'static str {
        self.about().name
    }

    /// The level that applies unless the settings give another.
    pub fn default_level(self) -> Level {
        self.about().level
    }

    /// When the rule fires, in one line.
    pub fn summary(self) -> &'static str {
        self.about().summary
    }

    /// Why the rule exists, in Markdown.
    pub fn reason(self) -> &'static str {
        self.about().reason
    }

    /// A short text that shows the fault.
    pub fn example(self) -> &'static str {
        self.about().example
    }

    /// What the rule's fix does and whether it is safe; `None` if it has no fix.
    pub fn fix_summary(self) -> Option<&'static str> {
        self.about().fix
    }

    /// Whether breaking the rule makes a file invalid, whatever the settings say.
    pub(crate) fn decides_validity(self) -> bool {
        self.default_level() == Level::Error && self != Self::UnexpectedVerdict
    }

    fn about(self) -> &'static About {
        TABLE[self as usize].1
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
            let hint = match meant {
                Some(rule) => format!("did you mean `{rule}`?"),
                None => "`so_long rules` lists them".to_owned(),
            };
            InvalidSetting(format!("unknown rule {}; {hint}", quoted(name)))
        })
    }
}
