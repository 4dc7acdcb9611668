//! Tells which tile a sprite is for, by the names that people really give to files and folders.

use super::{TextureKey, edges};
use crate::grid::{Direction, Tile};

/// The words for one tile, each list with the likeliest first.
struct Vocabulary {
    tile: Tile,
    /// Names of the tile itself.
    names: &'static str,
    /// Things that mostly play this part in a game.
    things: &'static str,
    /// Words that are general, or often mean something else.
    loose: &'static str,
    /// The tile's letter in a map.
    letter: &'static str,
}

const VOCABULARIES: [Vocabulary; 7] = [
    Vocabulary {
        tile: Tile::Floor,
        names: "floor ground background empty",
        things: "path grass sand road passage dirt bg",
        loose: "space tile sol fond",
        letter: "0",
    },
    Vocabulary {
        tile: Tile::Wall,
        names: "wall border obstacle",
        things: "brick rock tree fence",
        loose: "block stone mur bush box water corner",
        letter: "1",
    },
    Vocabulary {
        tile: Tile::Player,
        names: "player hero character personnage joueur",
        things: "perso pacman pac",
        loose: "char knight",
        letter: "p",
    },
    Vocabulary {
        tile: Tile::Collectible,
        names: "collectible collectable collect colectible colectable colect",
        things: "coin item key gem food loot fruit apple egg potion diamond cherry treasure coll",
        loose: "chest star ring",
        letter: "c",
    },
    Vocabulary {
        tile: Tile::Exit,
        names: "exit sortie",
        things: "door portal gate goal ladder stair",
        loose: "house end",
        letter: "e",
    },
    Vocabulary {
        tile: Tile::Enemy,
        names: "enemy enemies enemie enemi ennemi ennemy enem ennem foe patrol villain",
        things: "monster ghost zombie slime skeleton goblin",
        loose: "mob",
        letter: "",
    },
    Vocabulary {
        tile: Tile::Hazard,
        names: "hazard",
        things: "trap spike",
        loose: "lava fire",
        letter: "",
    },
];

/// Each facing has words, and letters that count only at the end of a name.
const FACINGS: [(Direction, &str, &str); 4] = [
    (Direction::Left, "left west", "l"),
    (Direction::Right, "right east", "r"),
    (Direction::Up, "up back north", "u b"),
    (Direction::Down, "down front south", "f"),
];
/// Words that tell the states of an exit apart.
const STATES: &str = "opened open closed close";
/// Folders whose pictures are no tiles, or not the student's.
const NOT_TILES: &str = "count digit font hud letter libmlx menu minilibx mlx num score screen";
/// Poses and pieces that do not show a tile as it usually is.
const UNUSUAL: &str = "attack dead death die fall hit hurt jump lose rage run sheet taken walk win";

/// Which part of a path has told the tile. The first is the most telling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Clue {
    NameOfFile,
    NameOfFolder,
    ThingOfFile,
    ThingOfFolder,
    Letter,
    /// A word only starts like a name or a thing, as `wallpaper` does.
    Prefix,
    LooseWord,
}

/// What a file's path says of it.
pub(super) struct Meaning {
    pub(super) tile: Tile,
    pub(super) clue: Clue,
    /// The place of the telling word in its list, so the lowest is the likeliest.
    pub(super) word_rank: usize,
    /// The file's name also speaks of another tile, as `player_on_exit` does.
    pub(super) is_mixed: bool,
    pub(super) is_unusual: bool,
    /// The file's name has this many words that mean nothing to us, and may name what it really shows.
    pub(super) strange_words: usize,
    /// The open exit, a facing or a part of the border, if the path says so.
    pub(super) variant: Option<TextureKey>,
    /// The path's words without facings and states, which all variants of a sprite share.
    pub(super) family: Vec<String>,
    /// The last number in the name, which in an animation is its frame.
    pub(super) frame: u32,
}

#[derive(Clone, Copy)]
struct Match {
    tile: Tile,
    word_rank: usize,
}

/// Returns what a picture's path says that it shows. `folders` lead to the file from the searched
/// folder. With `is_among_digits`, as in a counter or an animation, `0` and `1` are no floor and wall.
pub(super) fn meaning(folders: &[String], stem: &str, is_among_digits: bool) -> Option<Meaning> {
    for folder in folders {
        if list(NOT_TILES).any(|other| folder.to_lowercase().starts_with(other)) {
            return None;
        }
    }
    let of_folders = Vec::from_iter(folders.iter().map(|folder| words(folder)));
    let mut of_file = words(stem);
    // A name such as `wtl` is short for a wall and its place.
    if let [word] = of_file.as_slice()
        && let Some(place) = word.strip_prefix('w')
        && place.len() <= 2
        && edges::is_place(place)
    {
        of_file = vec!["block".to_owned(), place.to_owned()];
    }
    let letter = if is_among_digits && stem.starts_with(char::is_numeric) { "" } else { stem };
    let (clue, Match { tile, word_rank }) = best_clue(&of_folders, &of_file, letter)?;

    let of_path = [of_folders.concat(), of_file.clone()].concat();
    let facing = facing(&of_path);
    let variant = match tile {
        Tile::Exit if of_path.iter().any(|word| word.contains("open")) => {
            Some(TextureKey::OpenExit)
        }
        Tile::Wall => edges::edge_in(&of_file).map(TextureKey::Wall),
        Tile::Player => facing.map(TextureKey::Player),
        Tile::Enemy => facing.map(TextureKey::Enemy),
        _ => None,
    };
    let is_variant_word =
        |word: &str| is_facing_or_state(word) || (tile == Tile::Wall && edges::is_place(word));
    let last_number = stem.rsplit(|c: char| !c.is_ascii_digit()).find_map(|n| n.parse().ok());
    Some(Meaning {
        tile,
        clue,
        word_rank,
        is_mixed: clue != Clue::NameOfFolder && speaks_of_another_tile(&of_file, tile),
        is_unusual: of_path.iter().any(|word| list(UNUSUAL).any(|pose| word.starts_with(pose)))
            || (variant.is_none() && of_file.iter().any(|word| word == "corner")),
        strange_words: of_file
            .iter()
            .filter(|word| is_strange(word) && !is_variant_word(word))
            .count(),
        variant,
        family: of_path.into_iter().filter(|word| !is_variant_word(word)).collect(),
        frame: last_number.unwrap_or(0),
    })
}

fn best_clue(folders: &[Vec<String>], file: &[String], letter: &str) -> Option<(Clue, Match)> {
    let by_name = |words: &[String]| first_match(words, |known| known.names, is_whole_word);
    let by_thing = |words: &[String]| first_match(words, |known| known.things, is_whole_word);
    let by_loose_word = |words: &[String]| first_match(words, |known| known.loose, is_whole_word);
    let by_prefix = |words: &[String]| {
        let is_prefix = |word: &str, known: &str| known.len() > 2 && word.starts_with(known);
        first_match(words, |known| known.names, is_prefix)
            .or_else(|| first_match(words, |known| known.things, is_prefix))
    };
    let inner_first = || folders.iter().rev().map(Vec::as_slice);
    let is_actor = |found: &Match| matches!(found.tile, Tile::Player | Tile::Enemy);

    // Whatever lies in the player's or the enemies' folder shows them, even `wall_jump`.
    let actors_folder = inner_first().filter_map(by_name).find(is_actor);
    let mut name_of_file = by_name(file);
    if actors_folder.is_some() {
        name_of_file = name_of_file.filter(is_actor);
    }
    let by_letter = first_match(&[letter.to_lowercase()], |known| known.letter, str::eq);
    let is_idle = file.first().is_some_and(|word| word == "idle");
    let clues = [
        (Clue::NameOfFile, name_of_file),
        (Clue::NameOfFolder, actors_folder.or(inner_first().find_map(by_name))),
        (Clue::ThingOfFile, by_thing(file)),
        (Clue::ThingOfFolder, inner_first().find_map(by_thing)),
        (Clue::Letter, by_letter),
        (Clue::Prefix, by_prefix(file).or(inner_first().find_map(by_prefix))),
        (Clue::LooseWord, by_loose_word(file).or(inner_first().find_map(by_loose_word))),
        (Clue::LooseWord, is_idle.then_some(Match { tile: Tile::Player, word_rank: usize::MAX })),
    ];
    clues.into_iter().find_map(|(clue, found)| Some((clue, found?)))
}

/// Returns the tile of the first word that `fits` a word of a vocabulary. A piece comes before the
/// floor and the wall, since `grass_coin` shows a coin.
fn first_match(
    words: &[String],
    part: fn(&Vocabulary) -> &'static str,
    fits: impl Fn(&str, &str) -> bool,
) -> Option<Match> {
    let mut matches = Vec::new();
    for word in words {
        for vocabulary in &VOCABULARIES {
            if let Some(word_rank) = list(part(vocabulary)).position(|known| fits(word, known)) {
                matches.push(Match { tile: vocabulary.tile, word_rank });
            }
        }
    }
    matches.into_iter().min_by_key(|found| is_ground(found.tile))
}

fn is_ground(tile: Tile) -> bool {
    matches!(tile, Tile::Floor | Tile::Wall)
}

/// The ground that a piece stands on, or a material such as in `stone_floor`, is no other tile.
fn speaks_of_another_tile(words: &[String], tile: Tile) -> bool {
    let has = |known| list(known).any(|known| words.iter().any(|word| is_whole_word(word, known)));
    VOCABULARIES.iter().filter(|other| other.tile != tile).any(|other| {
        if is_ground(other.tile) {
            is_ground(tile) && has(other.names)
        } else {
            has(other.names) || has(other.things)
        }
    })
}

fn is_strange(word: &str) -> bool {
    let mut known = VOCABULARIES
        .iter()
        .flat_map(|known| [known.names, known.things, known.loose])
        .flat_map(list);
    word.len() > 2 && !is_facing_or_state(word) && !known.any(|known| is_whole_word(word, known))
}

fn is_whole_word(word: &str, known: &str) -> bool {
    matches!(word.strip_prefix(known), Some("" | "s"))
}

fn facing(words: &[String]) -> Option<Direction> {
    for word in words.iter().rev() {
        if let Some(found) = FACINGS.iter().find(|(_, names, _)| list(names).any(|n| n == word)) {
            return Some(found.0);
        }
    }
    let last = words.last()?;
    let found =
        FACINGS.iter().find(|(_, _, letters)| list(letters).any(|letter| letter == last))?;
    Some(found.0)
}

fn is_facing_or_state(word: &str) -> bool {
    let facings = FACINGS.iter().flat_map(|(_, names, letters)| list(names).chain(list(letters)));
    facings.chain(list(STATES)).any(|known| known == word)
}

fn list(words: &'static str) -> impl Iterator<Item = &'static str> {
    words.split_whitespace()
}

/// Returns the words of a name in lower case: `GEnemyFront1` has `g`, `enemy` and `front`, and
/// `playerleft` has `player` and `left`.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for run in name.split(|c: char| !c.is_alphabetic()) {
        let letters = Vec::from_iter(run.chars());
        let mut word = String::new();
        for (index, letter) in letters.iter().enumerate() {
            let starts_word = index > 0
                && letter.is_uppercase()
                && (letters[index - 1].is_lowercase()
                    || letters.get(index + 1).is_some_and(|next| next.is_lowercase()));
            if starts_word {
                words.extend(split_off_ending(std::mem::take(&mut word)));
            }
            word.extend(letter.to_lowercase());
        }
        words.extend(split_off_ending(word));
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Splits a facing or a state from the known word that it is joined to.
fn split_off_ending(word: String) -> Vec<String> {
    let known = VOCABULARIES.iter().flat_map(|known| list(known.names).chain(list(known.things)));
    for start in known {
        if let Some(ending) = word.strip_prefix(start)
            && is_facing_or_state(ending)
        {
            return vec![start.to_owned(), ending.to_owned()];
        }
    }
    vec![word]
}
