//! The `adventure/` rules. Their checks are in `adventure`, which is behind a feature, while
//! a config may name these rules in any build.

use crate::lint::Level;
use crate::lint::rule::About;

pub(in crate::lint) const SYNTAX: About = About {
    name: "adventure/syntax",
    level: Level::Error,
    summary: "A file of the pack is not JSON, is over 32 MiB, or is nested deeper than 64.",
    reason: "Nothing else can be checked until the text can be read.",
    example: r#"[{"name": "Glade" "description": ""}]
"#,
    fix: None,
};

pub(in crate::lint) const SCHEMA: About = About {
    name: "adventure/schema",
    level: Level::Error,
    summary: "A file or a field is missing, a field is mistyped, or a name or alias is empty.",
    reason: "The game needs all three files, and each field, to build a world.",
    example: r#"[{"name": "Glade", "description": "", "landmarks": "oak"}]
"#,
    fix: None,
};

pub(in crate::lint) const DUPLICATE_NAME: About = About {
    name: "adventure/duplicate-name",
    level: Level::Error,
    summary: "Two locations share a name, or two items or two targets an alias.",
    reason: "Names and aliases tie the files and the pictures together, so each must mean one \
             thing.",
    example: r#"[{"name": "Glade", "description": "", "landmarks": []},
 {"name": "Glade", "description": "", "landmarks": []}]
"#,
    fix: None,
};

pub(in crate::lint) const ALIAS_MISMATCH: About = About {
    name: "adventure/alias-mismatch",
    level: Level::Error,
    summary: "An item and its target do not name each other.",
    reason: "A quest can only be finished if its target asks for the item that is meant for it.",
    example: r#"items.json:        [{"itemAlias": "key", "itemTargetAlias": "gate", …}]
itemTargets.json:  [{"alias": "gate", "requiredItemAlias": "lamp", …}]
"#,
    fix: None,
};

pub(in crate::lint) const TOO_FEW_LOCATIONS: About = About {
    name: "adventure/too-few-locations",
    level: Level::Error,
    summary: "The pack has too few locations for a world.",
    reason: "The path with no wrong turn takes `depth-limit` steps, so it needs one location more \
             than that.",
    example: r#"4 locations, with depth-limit = 4
"#,
    fix: None,
};

pub(in crate::lint) const TOO_FEW_LANDMARKS: About = About {
    name: "adventure/too-few-landmarks",
    level: Level::Error,
    summary: "No world within the limits has enough landmarks.",
    reason: "Each quest sits on a landmark, and its item is found by searching `item-countdown` \
             others.",
    example: r#"4 landmarks, with quests-to-win = 1 and item-countdown = 4
"#,
    fix: None,
};

pub(in crate::lint) const TOO_FEW_QUESTS: About = About {
    name: "adventure/too-few-quests",
    level: Level::Error,
    summary: "The pack has fewer quests than it takes to win.",
    reason: "A quest is an item with its target, and no world uses one twice.",
    example: r#"2 item targets, with quests-to-win = 3
"#,
    fix: None,
};

pub(in crate::lint) const MISSING_IMAGE: About = About {
    name: "adventure/missing-image",
    level: Level::Warning,
    summary: "The pack has pictures, but not this one.",
    reason: "The game shows a stand-in. Pictures are `images/locations/<name>.jpg` and \
             `images/itemTargets/<alias>.jpg`.",
    example: r#"a location named Old_Mill, without images/locations/Old_Mill.jpg
"#,
    fix: None,
};

pub(in crate::lint) const NONSTANDARD_JSON: About = About {
    name: "adventure/nonstandard-json",
    level: Level::Warning,
    summary: "A file has comments, trailing commas or a byte-order mark, or is UTF-16.",
    reason: "This program reads them, but most JSON readers refuse the file.",
    example: r#"[{"name": "Glade", "description": "", "landmarks": [],},]
"#,
    fix: None,
};
