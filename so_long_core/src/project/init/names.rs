//! What people mean by the names that they give to maps and folders.

use crate::lint::Rule;

/// Words that say "this must be refused", in the languages of 42's larger campuses.
const BROKEN: &str = "err erreur erreurs erro errore errores errori erros fehler ko malformed nok";
/// Stems that say so also inside a longer word, as in `mapinvalid2` or `invalides`.
const BROKEN_STEMS: [&str; 2] = ["invalid", "error"];
/// Words that may say so, though a level can be called `bad_guys` or `wrong_turn`. They count only
/// if the rest of the name is about maps.
const MAYBE_BROKEN: &str = "bad broken corrupt corrupted fail failing fails false faulty illegal \
    incomplete incorrect mauvais mauvaise wrong";
const GOOD: &str = "correct good level levels lvl ok playable stage valid valide valides";
/// Words that say nothing about a map's content.
const FILLER: &str = "a ber bonus case file files is map maps of test tests the with";

const LACKING: &str = "0 lack miss missing no non not pas sans sem sin without zero";
const SEVERAL: &str = "2 3 double dup duplicate duplicated duplicates extra many more mult multi \
    multiple several three two";
const BARRED: &str = "block blocked enclosed inaccessible isolated locked trapped walled";
const OPEN: &str = "gap hole holes open opened unclosed";
/// Each of these words describes a map that cannot be won.
const UNWINNABLE: &str = "impossible unbeatable unplayable unreachable unsolvable unwinnable";
const EMPTY: &str = "blank empty vide";

// A topic is a list of stems that name one part of a map.
const PLAYER: &str = "joueur p player position spawn start";
const EXIT: &str = "door e exit sortie";
const COLLECTIBLE: &str = "c coin coll item key obj";
const PATH: &str = "access block chemin flood lock path reach road route solv way";
const WALL: &str = "border clos corner edge mur surround w wall";
const SHAPE: &str = "col form len line rect row shape short size small square uneven width";
const CHARACTER: &str = "char element letter param space symbol tile";
const LINE: &str = "blank empty line newline nl vide";
const FILE: &str = "ber ext file map name";
const TOPICS: [&str; 8] = [PLAYER, EXIT, COLLECTIBLE, PATH, WALL, SHAPE, CHARACTER, LINE];

const NO_PATH: &[Rule] = &[Rule::UnreachableCollectible, Rule::UnreachableExit];

/// A name describes a fault by a word such as `no`, and a topic such as `exit`. Each line has the
/// words, the topics, and the rules of which such a map must break one.
const DESCRIPTIONS: [(&str, &[&str], &[Rule]); 14] = [
    (LACKING, &[PLAYER], &[Rule::MissingPlayer]),
    (LACKING, &[EXIT], &[Rule::MissingExit, Rule::UnreachableExit]),
    (LACKING, &[COLLECTIBLE], &[Rule::MissingCollectible, Rule::UnreachableCollectible]),
    (LACKING, &[PATH], NO_PATH),
    (LACKING, &[WALL], &[Rule::OpenBorder]),
    (LACKING, &[SHAPE], &[Rule::NotRectangular]),
    (SEVERAL, &[PLAYER], &[Rule::DuplicatePlayer]),
    (SEVERAL, &[EXIT], &[Rule::DuplicateExit]),
    (SEVERAL, &[CHARACTER], &[Rule::UnknownTile, Rule::Whitespace]),
    (SEVERAL, &[LINE], &[Rule::BlankLine]),
    (BARRED, &[PLAYER, EXIT, COLLECTIBLE, PATH], NO_PATH),
    (OPEN, &[WALL, FILE], &[Rule::OpenBorder]),
    ("forbidden unknown", &[CHARACTER], &[Rule::UnknownTile]),
    (
        "too",
        &[SHAPE],
        &[Rule::NotRectangular, Rule::MissingPlayer, Rule::MissingExit, Rule::MissingCollectible],
    ),
];

/// A name in lower case, split into words at signs, digits and changes of case.
pub(super) struct Name(Vec<String>);

impl Name {
    pub(super) fn new(name: &str) -> Self {
        let letters: Vec<char> = name.chars().collect();
        let is_same_word = |a: &char, b: &char| {
            (a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase()))
                || (a.is_numeric() && b.is_numeric())
        };
        let words = letters.chunk_by(is_same_word).filter(|word| word[0].is_alphanumeric());
        Self(words.map(|word| String::from_iter(word).to_lowercase()).flat_map(unglued).collect())
    }

    /// Returns whether the name says that a map is wrong, in any way: `invalid_3`, `errors`,
    /// `map_ko`, `not_valid`, `bad_walls`.
    pub(super) fn says_broken(&self) -> bool {
        let denies_good = |pair: &[String]| {
            is_in("no non not un", &pair[0]) && pair[1] != "level" && is_in(GOOD, &pair[1])
        };
        let holds_stem = |word: &String| {
            BROKEN_STEMS.iter().any(|stem| word.contains(stem)) && !word.starts_with("terror")
        };
        self.has(BROKEN)
            || self.0.iter().any(holds_stem)
            || self.0.windows(2).any(denies_good)
            || (self.has(MAYBE_BROKEN) && self.0.iter().all(|word| is_about_maps(word)))
    }

    /// Returns whether the name is that of a level: `level_3`, `valid_big`.
    pub(super) fn says_good(&self) -> bool {
        self.has(GOOD) && !self.says_broken()
    }

    /// Returns whether every name that starts like this describes a fault: `map_missing_`.
    pub(super) fn starts_a_fault(&self) -> bool {
        self.0.last().is_some_and(|word| is_in("dup duplicate missing multiple non not", word))
    }

    /// Returns whether the name speaks of tests: `test`, `tester_maps`.
    pub(super) fn says_test(&self) -> bool {
        self.0.iter().any(|word| word.starts_with("test"))
    }

    /// Returns whether the name describes one of these faults, as `no_exit` does a missing exit.
    /// `two_doors` does not describe an open border.
    pub(super) fn describes_fault(&self, faults: &[Rule]) -> bool {
        let breaks = |rules: &[Rule]| rules.iter().any(|rule| faults.contains(rule));
        let is_described = |(words, topics, rules): &(&str, &[&str], &[Rule])| {
            breaks(rules) && self.has_before_topic(words, topics)
        };
        DESCRIPTIONS.iter().any(is_described)
            || (self.has(UNWINNABLE) && breaks(NO_PATH))
            || (self.has(EMPTY) && breaks(&[Rule::Empty, Rule::BlankLine]))
            || (self.has(MAYBE_BROKEN) && self.mentions_fault(faults))
    }

    /// Returns whether the name speaks of what is wrong with the map, as `walls` does of an open
    /// border. By itself, that could be chance.
    pub(super) fn mentions_fault(&self, faults: &[Rule]) -> bool {
        faults.iter().flat_map(|&rule| topics_of(rule)).any(|topic| mentions(&self.0, topic))
    }

    fn has(&self, list: &str) -> bool {
        self.0.iter().any(|word| is_in(list, word))
    }

    /// Returns whether the name has one of `words`, and one of `topics`. A number only counts before
    /// its topic, because in `player_2` it is a serial number.
    fn has_before_topic(&self, words: &str, topics: &[&str]) -> bool {
        for (index, word) in self.0.iter().enumerate().filter(|(_, word)| is_in(words, word)) {
            let rest = if word.starts_with(char::is_numeric) { &self.0[index..] } else { &self.0 };
            if topics.iter().any(|topic| mentions(rest, topic)) {
                return true;
            }
        }
        false
    }
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

/// A topic's stems match the start of a word, but a stem of one or two letters must be the whole word.
fn mentions(words: &[String], topic: &str) -> bool {
    let means = |word: &str, stem: &str| word == stem || (stem.len() > 2 && word.starts_with(stem));
    words.iter().any(|word| topic.split_whitespace().any(|stem| means(word, stem)))
}

fn is_about_maps(word: &str) -> bool {
    let as_words = [word.to_owned()];
    word.starts_with(char::is_numeric)
        || [MAYBE_BROKEN, FILLER, LACKING, SEVERAL].iter().any(|list| is_in(list, word))
        || TOPICS.iter().chain([&FILE]).any(|topic| mentions(&as_words, topic))
}

/// Splits a word such as `noexit` or `badchar` in two. Any other word stays whole.
fn unglued(word: String) -> Vec<String> {
    let lists = [LACKING, SEVERAL, OPEN, "bad empty wrong"];
    for first in lists.into_iter().flat_map(str::split_whitespace) {
        let Some(rest) = word.strip_prefix(first) else { continue };
        let pair = vec![first.to_owned(), rest.to_owned()];
        let names_topic = TOPICS.iter().chain([&FILE]).any(|topic| mentions(&pair[1..], topic));
        if names_topic && (rest.len() > 1 || first == "no") {
            return pair;
        }
    }
    vec![word]
}

fn topics_of(rule: Rule) -> &'static [&'static str] {
    match rule {
        Rule::MissingPlayer => &[PLAYER],
        Rule::DuplicatePlayer => &[PLAYER, "dup"],
        Rule::MissingExit => &[EXIT],
        Rule::DuplicateExit => &[EXIT, "dup"],
        Rule::MissingCollectible => &[COLLECTIBLE],
        Rule::UnreachableCollectible => &[PATH, COLLECTIBLE, PLAYER],
        Rule::UnreachableExit => &[PATH, EXIT, PLAYER],
        Rule::OpenBorder => &[WALL],
        Rule::NotRectangular => &[SHAPE],
        Rule::UnknownTile | Rule::Whitespace => &[CHARACTER],
        Rule::Empty | Rule::BlankLine => &[LINE],
        _ => &[],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_split_at_signs_digits_and_capitals() {
        assert_eq!(Name::new("noExit-2b_nowalls").0, ["no", "exit", "2", "b", "no", "walls"]);
        assert_eq!(Name::new("north_tower").0, ["north", "tower"]);
    }

    #[test]
    fn some_names_say_broken_whatever_the_fault() {
        for name in [
            "invalid_3",
            "mapinvalid2",
            "errors",
            "map_ko",
            "not_valid",
            "bad",
            "wrong_map_2",
            "badchar",
        ] {
            assert!(Name::new(name).says_broken(), "{name}");
        }
        for name in
            ["terror", "bad_guys", "wrong_turn", "broken_bridge", "impossible", "no_level", "koala"]
        {
            assert!(!Name::new(name).says_broken(), "{name}");
        }
    }

    #[test]
    fn a_described_fault_counts_only_if_the_map_has_it() {
        for (name, fault) in [
            ("no_exit", Rule::MissingExit),
            ("two_doors", Rule::DuplicateExit),
            ("2_players", Rule::DuplicatePlayer),
            ("0_start", Rule::MissingPlayer),
            ("sans_mur", Rule::OpenBorder),
            ("not_rectangular", Rule::NotRectangular),
            ("blocked_coin", Rule::UnreachableCollectible),
            ("impossible", Rule::UnreachableExit),
            ("extra_space", Rule::Whitespace),
            ("empty", Rule::Empty),
        ] {
            assert!(Name::new(name).describes_fault(&[fault]), "{name}");
            assert!(!Name::new(name).describes_fault(&[Rule::Crlf]), "{name}");
        }
        for name in
            ["level_3_space", "level_0_start", "two_doors", "impossible", "open_field", "wall_2"]
        {
            assert!(!Name::new(name).describes_fault(&[Rule::OpenBorder]), "{name}");
        }
        assert!(!Name::new("player_2").describes_fault(&[Rule::DuplicatePlayer]));
    }

    #[test]
    fn no_word_says_both_good_and_broken() {
        for word in GOOD.split_whitespace() {
            assert!(Name::new(word).says_good(), "{word}");
        }
        for word in BROKEN.split_whitespace().chain(MAYBE_BROKEN.split_whitespace()) {
            assert!(Name::new(word).says_broken() && !Name::new(word).says_good(), "{word}");
        }
    }
}
