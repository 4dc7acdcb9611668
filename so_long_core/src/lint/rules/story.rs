//! The `story/` rules. Their checks are in `story`, which is behind a feature, while a
//! config may name these rules in any build.

use crate::lint::Level;
use crate::lint::rule::About;

pub(in crate::lint) const SYNTAX: About = About {
    name: "story/syntax",
    level: Level::Error,
    summary: "The file is not JSON, is over 32 MiB, or is nested deeper than 64.",
    reason: "Nothing else can be checked until the text can be read.",
    example: r#"[{"tag": 0 "title": "Home"}]
"#,
    fix: None,
};

pub(in crate::lint) const SCHEMA: About = About {
    name: "story/schema",
    level: Level::Error,
    summary: "A field is missing or mistyped, a title, prompt or password is empty, or an ending has actions.",
    reason: "The game needs each field to show a scene. A tag is a whole number, 0 or more. A \
             password is a string, so that a leading zero is kept.",
    example: r#"[{"tag": "0", "title": "Home", "description": "", "gameOver": true,
  "actions": []}]
"#,
    fix: None,
};

pub(in crate::lint) const MISSING_START: About = About {
    name: "story/missing-start",
    level: Level::Error,
    summary: "No scene has tag 0.",
    reason: "Every story starts at tag 0.",
    example: r#"[{"tag": 1, "title": "Home", "description": "", "gameOver": true,
  "actions": []}]
"#,
    fix: None,
};

pub(in crate::lint) const DUPLICATE_TAG: About = About {
    name: "story/duplicate-tag",
    level: Level::Error,
    summary: "Two scenes have the same tag.",
    reason: "An action or a save that names the tag could mean either scene.",
    example: r#"[{"tag": 0, "title": "Home", "description": "", "gameOver": true,
  "actions": []},
 {"tag": 0, "title": "Away", "description": "", "gameOver": true,
  "actions": []}]
"#,
    fix: None,
};

pub(in crate::lint) const DANGLING_RESULT: About = About {
    name: "story/dangling-result",
    level: Level::Error,
    summary: "A `result` or `fail` names no scene.",
    reason: "The game would stop when the player chooses this action.",
    example: r#"[{"tag": 0, "title": "Gate", "description": "", "gameOver": false,
  "actions": [{"prompt": "Enter", "result": 7}]}]
"#,
    fix: None,
};

pub(in crate::lint) const DEAD_END: About = About {
    name: "story/dead-end",
    level: Level::Error,
    summary: "A scene has no actions and is not an ending.",
    reason: "The player could neither go on nor finish.",
    example: r#"[{"tag": 0, "title": "Gate", "description": "", "gameOver": false,
  "actions": []}]
"#,
    fix: None,
};

pub(in crate::lint) const TRAP: About = About {
    name: "story/trap",
    level: Level::Error,
    summary: "The player can get to a scene, but from there to no ending.",
    reason: "The player would walk in circles for ever. Scenes that lead to each other are \
             reported together.",
    example: r#"[{"tag": 0, "title": "Fog", "description": "", "gameOver": false,
  "actions": [{"prompt": "Walk on", "result": 0}]}]
"#,
    fix: None,
};

pub(in crate::lint) const UNREACHABLE_SCENE: About = About {
    name: "story/unreachable-scene",
    level: Level::Warning,
    summary: "Nothing leads to a scene from the start.",
    reason: "No player will read it. Usually an action is missing, or names the wrong tag.",
    example: r#"[{"tag": 0, "title": "Home", "description": "", "gameOver": true,
  "actions": []},
 {"tag": 1, "title": "Attic", "description": "", "gameOver": true,
  "actions": []}]
"#,
    fix: None,
};

pub(in crate::lint) const NONSTANDARD_JSON: About = About {
    name: "story/nonstandard-json",
    level: Level::Warning,
    summary: "The file has comments, trailing commas or a byte-order mark, or is UTF-16.",
    reason: "This program reads them, but most JSON readers refuse the file.",
    example: r#"# my story
[{"tag": 0, "title": "Home", "description": "", "gameOver": true,
  "actions": []}]
"#,
    fix: None,
};
