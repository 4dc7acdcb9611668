//! The rules that a program was seen to follow, and the lines of a config that say so.

use super::proposer::Proposer;
use crate::game::Mode;
use crate::grid::{Definition, Dialect, LockedExit, MapOptions, Tile};
use crate::project::{Change, Config};
use crate::text::Symbol;

/// The comment above the table of an enemy whose movement is not known.
const MOVEMENT_HINT: &str = r#"Add how it moves: moves = "patrol", "random", "roam", "chase" or "hunt".
Until then, it is taken to roam."#;

/// Something that was observed, or the reason why it could not be told.
pub type Finding<T> = Result<T, &'static str>;

/// What a program has shown of its rules.
#[derive(Clone, Debug)]
pub struct ObservedRules {
    /// The dialect in which it takes a small map.
    pub dialect: Dialect,
    /// Whether its path check crosses the locked exit.
    pub locked_exit: Finding<LockedExit>,
    /// Whether the player can walk over the locked exit.
    pub step_on_locked_exit: Finding<LockedExit>,
    /// Whether its enemies move by turns or by themselves. `None` if none was seen to move.
    pub mode: Option<Mode>,
    /// Whether it takes a map with two exits.
    pub several_exits: Finding<bool>,
    /// The letters that it was asked about.
    pub letters: Vec<ObservedLetter>,
    /// The letter without which it refuses a map, if there is one.
    pub needed_letter: Option<char>,
}

/// What a program has shown of one letter.
#[derive(Clone, Debug)]
pub struct ObservedLetter {
    /// The character.
    pub letter: char,
    /// Whether it takes a map that holds the letter.
    pub is_taken: Finding<bool>,
    /// What the letter behaves as.
    pub tile: Finding<Tile>,
    /// How it moves, if it is an enemy: its movement, what stops it, and whether that is exact.
    pub movement: Finding<Definition>,
    /// Whether its path check stops at the letter.
    pub blocks_path: Finding<bool>,
}

impl Proposer<'_> {
    /// Writes the rules, each with a remark that says how it is known.
    pub(super) fn add_observed(&mut self, rules: &ObservedRules) {
        let exit = MapOptions::new(rules.dialect).letter(Tile::Exit);
        self.observed(
            &Change::Dialect(rules.dialect),
            &["dialect"],
            &format!("its exit is `{exit}`"),
        );
        self.add_observed_exit(rules.locked_exit, rules.step_on_locked_exit);
        if let Some(mode) = rules.mode {
            let when =
                if mode == Mode::TurnBased { "when the player does" } else { "by themselves" };
            self.observed(&Change::Mode(mode), &["mode"], &format!("its enemies move {when}"));
        }
        match rules.several_exits {
            Ok(are_taken) => {
                let verb = if are_taken { "takes" } else { "refuses" };
                self.observed(
                    &Change::SeveralExits(are_taken),
                    &["several-exits"],
                    &format!("it {verb} a map with two exits"),
                );
            }
            Err(reason) => self.untold("whether it takes several exits", reason),
        }
        for letter in &rules.letters {
            self.add_observed_letter(letter, rules.dialect);
        }
        if let Some(letter) = rules.needed_letter {
            self.decisions.push(format!(
                "Observed: it refuses a map with no {}. `lint` has no such rule.",
                Symbol::Char(letter)
            ));
        }
    }

    /// The exit blocks if either the path check or a step says so.
    fn add_observed_exit(&mut self, check: Finding<LockedExit>, step: Finding<LockedExit>) {
        use LockedExit::{Blocks, Walkable};
        let (rule, what) = match (check, step) {
            (Ok(Blocks), _) => (Blocks, "its path check stops at the locked exit"),
            (_, Ok(Blocks)) => (Blocks, "the player cannot walk over the locked exit"),
            (Ok(Walkable), Ok(Walkable)) => {
                (Walkable, "its path check and the player cross the locked exit")
            }
            (Err(reason), _) => {
                return self.untold("whether its path check crosses the locked exit", reason);
            }
            (_, Err(reason)) => {
                return self.untold("whether the player can walk over the locked exit", reason);
            }
        };
        self.observed(&Change::LockedExit(rule), &["locked-exit"], what);
        if check == Ok(Walkable) && rule == Blocks {
            self.decisions.push(
                "But its path check does cross it, so your game loads levels that nobody can win."
                    .to_owned(),
            );
        }
    }

    /// Returns how the top level of the config reads and plays maps by now.
    fn top_level(&self) -> Option<(MapOptions, Option<Mode>)> {
        let file = self.text.as_file().ok()?;
        let config = Config::merge(&[&file.base], None).ok()?;
        Some((config.options().clone(), config.mode()))
    }

    fn observed(&mut self, change: &Change, key: &[&str], what: &str) {
        let before = self.top_level();
        self.text.add_change(change);
        self.remark(key, what, self.top_level() != before);
    }

    /// Says how a value is known. An earlier remark of `init` goes if the value has changed.
    fn remark(&mut self, key: &[&str], what: &str, has_changed: bool) {
        if has_changed {
            self.text.remove_remark(key, &["observed: ", "assumed"]);
        }
        self.text.add_remark(key, &format!("observed: {what}"));
        self.decisions.push(format!("Observed: {what}."));
    }

    fn untold(&mut self, question: &str, reason: &str) {
        self.decisions.push(format!("Could not tell {question}: {reason}."));
    }

    fn add_observed_letter(&mut self, seen: &ObservedLetter, dialect: Dialect) {
        let name = Symbol::Char(seen.letter);
        let key = seen.letter.to_string();
        match seen.is_taken {
            Ok(true) => {}
            Ok(false) => {
                return self
                    .decisions
                    .push(format!("Observed: it refuses {name}, so that is no tile."));
            }
            Err(reason) => return self.untold(&format!("whether it takes {name}"), reason),
        }
        let declared = self.top_level().and_then(|(options, _)| options.definition(seen.letter));
        let is_dialects_enemy = dialect.tile(seen.letter).is_some();
        let tile = match seen.tile {
            Ok(tile) if is_dialects_enemy && tile != Tile::Enemy => {
                Err("it was not seen to move, but the dialect takes it for an enemy")
            }
            tile => tile,
        };
        let mut definition = match tile {
            Ok(tile) => declared
                .filter(|old| old.tile() == tile && !old.is_unknown())
                .unwrap_or(Definition::new(tile)),
            Err(_) => declared.unwrap_or(Definition::unknown()),
        };
        if tile == Ok(Tile::Enemy)
            && let Ok(moving) = seen.movement
        {
            definition = moving.with_blocks_path(definition.blocks_path());
        }
        let may_block = definition.tile() == Tile::Enemy || definition.is_unknown();
        if may_block && let Ok(blocks_path) = seen.blocks_path {
            definition = definition.with_blocks_path(blocks_path);
        }

        let change = Change::Definition(seen.letter, definition);
        match tile {
            Ok(tile) => self.observed(
                &change,
                &["legend", &key, "tile"],
                &format!("{name} {}", deed_of(tile)),
            ),
            Err(reason) => {
                if declared != Some(definition) {
                    self.text.add_change(&change);
                }
                self.untold(&format!("what {name} does, though it takes it"), reason);
            }
        }
        self.add_path_check(seen, definition, declared.is_some_and(Definition::blocks_path));
        if definition.tile() == Tile::Enemy && !definition.declares_movement() {
            self.text.add_comment_above_table(&["legend", &key], MOVEMENT_HINT);
        }
        match seen.movement {
            _ if tile != Ok(Tile::Enemy) => {}
            Ok(moving) => {
                let what = format!("{name} {}", moving.movement_in_words());
                self.remark(&["legend", &key, "moves"], &what, declared != Some(definition));
                for detail in ["first", "stopped-by", "exact"] {
                    self.text.add_remark(&["legend", &key, detail], "observed");
                }
            }
            Err(reason) => self.untold(&format!("how {name} moves"), reason),
        }
    }

    fn add_path_check(
        &mut self,
        seen: &ObservedLetter,
        definition: Definition,
        blocked_before: bool,
    ) {
        let name = Symbol::Char(seen.letter);
        let blocks_path = match seen.blocks_path {
            Ok(blocks_path) => blocks_path,
            Err(reason) => {
                return self.untold(&format!("whether {name} blocks its path check"), reason);
            }
        };
        let what =
            format!("its path check {} {name}", if blocks_path { "stops at" } else { "crosses" });
        let tile = definition.tile();
        if tile == Tile::Enemy || definition.is_unknown() {
            let key = ["legend", &seen.letter.to_string(), "blocks-path"];
            self.text.add_flag(&key, blocks_path);
            self.remark(&key, &what, blocks_path != blocked_before);
        } else if tile != Tile::Exit && blocks_path != matches!(tile, Tile::Hazard | Tile::Wall) {
            self.decisions
                .push(format!("Observed: {what}. `lint` does not, since that is a {tile}."));
        }
    }
}

fn deed_of(tile: Tile) -> &'static str {
    match tile {
        Tile::Enemy => "moves",
        Tile::Hazard => "stands still, and ends the game",
        Tile::Wall => "stands still, and stops the player",
        Tile::Exit => "can stand in for the exit",
        Tile::Collectible => "can stand in for a collectible",
        Tile::Floor | Tile::Player => "stands still, and is harmless",
    }
}
