//! The table of rules. Each rule is a file here, with its description, its check and its fix.

mod ber {
    pub(super) mod blank_line;
    pub(super) mod crlf;
    pub(super) mod duplicate_exit;
    pub(super) mod duplicate_player;
    pub(super) mod empty;
    pub(super) mod encoding;
    pub(super) mod enemy_blocks;
    pub(super) mod exceeds_screen;
    pub(super) mod file_name;
    pub(super) mod missing_collectible;
    pub(super) mod missing_exit;
    pub(super) mod missing_player;
    pub(super) mod not_rectangular;
    pub(super) mod open_border;
    pub(super) mod sealed_area;
    pub(super) mod stray_text;
    pub(super) mod through_exit;
    pub(super) mod too_large;
    pub(super) mod unexpected_verdict;
    pub(super) mod unknown_tile;
    pub(super) mod unreachable_collectible;
    pub(super) mod unreachable_exit;
    pub(super) mod whitespace;
}

mod story {
    pub(super) mod dangling_result;
    pub(super) mod dead_end;
    pub(super) mod duplicate_tag;
    pub(super) mod expression;
    pub(super) mod missing_start;
    pub(super) mod misspelt_key;
    pub(super) mod never_open;
    pub(super) mod nonstandard_json;
    pub(super) mod not_proved;
    pub(super) mod schema;
    pub(super) mod syntax;
    pub(super) mod trap;
    pub(super) mod unknown_key;
    pub(super) mod unreachable_scene;
}

mod adventure {
    pub(super) mod alias_mismatch;
    pub(super) mod duplicate_name;
    pub(super) mod missing_image;
    pub(super) mod misspelt_key;
    pub(super) mod nonstandard_json;
    pub(super) mod schema;
    pub(super) mod syntax;
    pub(super) mod too_few_landmarks;
    pub(super) mod too_few_locations;
    pub(super) mod too_few_quests;
    pub(super) mod unknown_key;
}

mod campaign {
    pub(super) mod missing_level;
}

use crate::lint::table::entry::Entry;

/// Declares the enum and its table from one list, so that neither can miss a rule.
macro_rules! table {
    ($($variant:ident = $name:literal => $entry:path,)+) => {
        /// A check that `lint` makes. `Display` and `FromStr` use names such as
        /// `ber/open-border`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Rule { $(#[doc = concat!("`", $name, "`")] $variant,)+ }

        pub(super) const TABLE: &[(Rule, &str, &Entry)] = &[$((Rule::$variant, $name, &$entry),)+];
    };
}

// The order is public, as that of the enum: a new rule goes last.
table! {
    FileName = "ber/file-name" => ber::file_name::RULE,
    TooLarge = "ber/too-large" => ber::too_large::RULE,
    Empty = "ber/empty" => ber::empty::RULE,
    Encoding = "ber/encoding" => ber::encoding::RULE,
    BlankLine = "ber/blank-line" => ber::blank_line::RULE,
    Whitespace = "ber/whitespace" => ber::whitespace::RULE,
    StrayText = "ber/stray-text" => ber::stray_text::RULE,
    UnknownTile = "ber/unknown-tile" => ber::unknown_tile::RULE,
    NotRectangular = "ber/not-rectangular" => ber::not_rectangular::RULE,
    OpenBorder = "ber/open-border" => ber::open_border::RULE,
    MissingPlayer = "ber/missing-player" => ber::missing_player::RULE,
    MissingExit = "ber/missing-exit" => ber::missing_exit::RULE,
    MissingCollectible = "ber/missing-collectible" => ber::missing_collectible::RULE,
    DuplicatePlayer = "ber/duplicate-player" => ber::duplicate_player::RULE,
    DuplicateExit = "ber/duplicate-exit" => ber::duplicate_exit::RULE,
    UnreachableCollectible = "ber/unreachable-collectible" => ber::unreachable_collectible::RULE,
    UnreachableExit = "ber/unreachable-exit" => ber::unreachable_exit::RULE,
    UnexpectedVerdict = "ber/unexpected-verdict" => ber::unexpected_verdict::RULE,
    Crlf = "ber/crlf" => ber::crlf::RULE,
    ThroughExit = "ber/through-exit" => ber::through_exit::RULE,
    SealedArea = "ber/sealed-area" => ber::sealed_area::RULE,
    ExceedsScreen = "ber/exceeds-screen" => ber::exceeds_screen::RULE,
    StorySyntax = "story/syntax" => story::syntax::RULE,
    StorySchema = "story/schema" => story::schema::RULE,
    StoryMissingStart = "story/missing-start" => story::missing_start::RULE,
    StoryDuplicateTag = "story/duplicate-tag" => story::duplicate_tag::RULE,
    StoryDanglingResult = "story/dangling-result" => story::dangling_result::RULE,
    StoryDeadEnd = "story/dead-end" => story::dead_end::RULE,
    StoryTrap = "story/trap" => story::trap::RULE,
    StoryUnreachableScene = "story/unreachable-scene" => story::unreachable_scene::RULE,
    StoryNonstandardJson = "story/nonstandard-json" => story::nonstandard_json::RULE,
    AdventureSyntax = "adventure/syntax" => adventure::syntax::RULE,
    AdventureSchema = "adventure/schema" => adventure::schema::RULE,
    AdventureDuplicateName = "adventure/duplicate-name" => adventure::duplicate_name::RULE,
    AdventureAliasMismatch = "adventure/alias-mismatch" => adventure::alias_mismatch::RULE,
    AdventureTooFewLocations = "adventure/too-few-locations" => adventure::too_few_locations::RULE,
    AdventureTooFewLandmarks = "adventure/too-few-landmarks" => adventure::too_few_landmarks::RULE,
    AdventureTooFewQuests = "adventure/too-few-quests" => adventure::too_few_quests::RULE,
    AdventureMissingImage = "adventure/missing-image" => adventure::missing_image::RULE,
    AdventureNonstandardJson = "adventure/nonstandard-json" => adventure::nonstandard_json::RULE,
    EnemyBlocks = "ber/enemy-blocks" => ber::enemy_blocks::RULE,
    StoryUnknownKey = "story/unknown-key" => story::unknown_key::RULE,
    AdventureUnknownKey = "adventure/unknown-key" => adventure::unknown_key::RULE,
    StoryMisspeltKey = "story/misspelt-key" => story::misspelt_key::RULE,
    AdventureMisspeltKey = "adventure/misspelt-key" => adventure::misspelt_key::RULE,
    CampaignMissingLevel = "campaign/missing-level" => campaign::missing_level::RULE,
    StoryExpression = "story/expression" => story::expression::RULE,
    StoryNeverOpen = "story/never-open" => story::never_open::RULE,
    StoryNotProved = "story/not-proved" => story::not_proved::RULE,
}
