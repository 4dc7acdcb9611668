//! What people mean by the names that they give to maps and folders.

use crate::lint::Rule;

/// Words that say "this must be refused", in the languages of 42's larger campuses.
const BROKEN: &str = "bad broken corrupt corrupted err erreur erreurs erro error errore errores errori \
    errors erros fail failing fails failure falsch false faulty faux fehler forbid forbidden hata \
    hatali illegal impossible incomplete incorrect inv inval ko malformed mauvais mauvaise nok \
    unbeatable unclosed unexpected unplayable unreachable unsolvable unsolveable unwinnable wrong";
/// The same, but also within a longer word, as in `mapinvalid2` or `invalides`.
const BROKEN_STEMS: [&str; 3] = ["invalid", "error", "wrong"];
const GOOD: &str = "correct good level levels lvl ok playable stage valid valide valides valids";

const LACKING: &str = "0 lack less miss missing no non not only pas sans sem sin without zero";
const SEVERAL: &str = "2 3 double doubles dup duplicate duplicated duplicates extra many more mult multi \
    multiple plus several three two";
const BARRED: &str =
    "block blocked blocks cant enclosed inaccessible isolated locked trapped walled";
const OPEN: &str = "gap hole holes leak open opened";

const PLAYER: &str = "hero joueur p perso player pos position spawn start";
const EXIT: &str = "door e exit sortie";
const COLLECTIBLE: &str = "c coin coll item key obj";
const PATH: &str = "access block chemin finish flood lock path reach road route solv way";
const WALL: &str = "border clos corner edge mur seal surround w wall";
const SHAPE: &str =
    "asym col form len line rect row shape short size small square triang uneven width";
const CHARACTER: &str = "ascii char element entit letter param space symbol tile value";
const LINE: &str = "blank empty line newline nl vide";
const FILE: &str = "ber ext file map name valid";
const TOPICS: [&str; 8] = [PLAYER, EXIT, COLLECTIBLE, PATH, WALL, SHAPE, CHARACTER, LINE];

/// A name, split at signs, digits and changes of case.
pub(super) struct Name(Vec<String>);

impl Name {
    pub(super) fn new(name: &str) -> Self {
        let letters: Vec<char> = name.chars().collect();
        let goes_on = |a: &char, b: &char| {
            (a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase()))
                || (a.is_numeric() && b.is_numeric())
        };
        let words = letters.chunk_by(goes_on).filter(|word| word[0].is_alphanumeric());
        Self(words.map(|word| String::from_iter(word).to_lowercase()).flat_map(unglued).collect())
    }

    /// `invalid_3`, `errors`, `map_ko`, `not_valid`.
    pub(super) fn says_broken(&self) -> bool {
        let is_denied = |pair: &[String]| {
            ["no", "non", "not", "un"].contains(&pair[0].as_str())
                && pair[1] != "level"
                && is_in(GOOD, &pair[1])
        };
        self.has(BROKEN)
            || self.0.iter().any(|word| {
                BROKEN_STEMS.iter().any(|stem| word.contains(stem) && !word.starts_with("terror"))
            })
            || self.0.windows(2).any(is_denied)
    }

    /// `level_3`, `valid_big`.
    pub(super) fn says_good(&self) -> bool {
        self.has(GOOD) && !self.says_broken()
    }

    /// Whether every name that starts so describes a fault: `map_missing_`, `duplicate_`.
    pub(super) fn starts_a_fault(&self) -> bool {
        self.0.last().is_some_and(|word| is_in("dup duplicate missing multiple non not", word))
    }

    /// `test`, `tester_maps`.
    pub(super) fn says_test(&self) -> bool {
        self.0.iter().any(|word| word.starts_with("test"))
    }

    /// Whether it names a fault: `no_exit`, `two_players`, `empty`. `two_rooms` and
    /// `open_field` are levels.
    pub(super) fn describes_fault(&self, faults: &[Rule]) -> bool {
        let breaks = |rules: &[Rule]| rules.iter().any(|rule| faults.contains(rule));
        let is_qualified = |qualifiers, topics: &[&str]| {
            // A number that follows its word is a serial number, as in `player_2`.
            let place = self.0.iter().position(|word| is_in(qualifiers, word));
            let from =
                place.map(|at| if self.0[at].starts_with(char::is_numeric) { at } else { 0 });
            from.is_some_and(|from| topics.iter().any(|topic| mentions(&self.0[from..], topic)))
        };
        is_qualified(LACKING, &TOPICS)
            || is_qualified(SEVERAL, &[PLAYER, EXIT, CHARACTER, LINE])
            || (self.has(BARRED)
                && breaks(&[Rule::UnreachableCollectible, Rule::UnreachableExit])
                && is_qualified(BARRED, &[PLAYER, EXIT, COLLECTIBLE, PATH]))
            || (is_qualified(OPEN, &[WALL, FILE]) && breaks(&[Rule::OpenBorder]))
            || (self.has("blank empty vide") && breaks(&[Rule::Empty, Rule::BlankLine]))
            || (self.has("missing too") && self.mentions_fault(faults))
    }

    /// Whether it speaks of what is wrong with the map, as `walls` does of an open border. By
    /// itself that could be chance.
    pub(super) fn mentions_fault(&self, faults: &[Rule]) -> bool {
        faults.iter().flat_map(|&rule| topics_of(rule)).any(|topic| mentions(&self.0, topic))
    }

    fn has(&self, list: &str) -> bool {
        self.0.iter().any(|word| is_in(list, word))
    }
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

/// Topics are stems, but one of a letter or two must be the whole word.
fn mentions(words: &[String], topic: &str) -> bool {
    let means = |word: &str, stem: &str| word == stem || (stem.len() > 2 && word.starts_with(stem));
    words.iter().any(|word| topic.split_whitespace().any(|stem| means(word, stem)))
}

/// `noexit` and `badchar` as two words each. Other words stay whole.
fn unglued(word: String) -> Vec<String> {
    let firsts = [LACKING, SEVERAL, OPEN, "bad empty"].into_iter().flat_map(str::split_whitespace);
    let split = firsts
        .filter_map(|first| Some([first.to_owned(), word.strip_prefix(first)?.to_owned()]))
        .find(|pair| {
            TOPICS.iter().any(|topic| mentions(&pair[1..], topic))
                && (pair[1].len() > 1 || pair[0] == "no")
        });
    split.map_or(vec![word], Vec::from)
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
