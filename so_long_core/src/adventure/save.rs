//! A saved game: its world's seed and limits, and the choices so far. Loading makes them again,
//! so no save can hold a state that play could not reach.

use std::fmt;
use std::hash::Hasher;

use fnv::FnvHasher;
use nom::bytes::complete::tag;
use nom::character::complete::{self as number, hex_digit1, multispace0, multispace1};
use nom::combinator::all_consuming;
use nom::multi::{count, many0};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::{Game, Limit, Limits, Pack};
use crate::text::Document;

const VERSION: u32 = 1;
/// The limits that a save of version 1 holds, in its order.
const LIMITS: [Limit; 4] =
    [Limit::Depth, Limit::Deviation, Limit::ItemCountdown, Limit::QuestsToWin];

impl Game {
    /// How a save of any version starts.
    pub(crate) const SAVE_HEADING: &str = "so_long adventure save ";

    /// The contents of a save file.
    pub fn save(&self) -> String {
        let listed = |numbers: &[usize]| String::from_iter(numbers.iter().map(|n| format!(" {n}")));
        format!(
            "{}{VERSION}\npack {}\nseed {}\nlimits{}\nchoices{}\nend\n",
            Self::SAVE_HEADING,
            fingerprint(&self.pack),
            self.seed(),
            listed(&LIMITS.map(|limit| self.limits.get(limit))),
            listed(&self.made),
        )
    }

    /// Goes on from a save file, in its world.
    ///
    /// # Errors
    /// If it is damaged, or the pack's text has changed since. The game is then kept.
    pub fn load(&mut self, save: &Document) -> Result<(), LoadError> {
        let text = String::from_utf8_lossy(save.text());
        let (rest, version) = preceded(tag(Self::SAVE_HEADING), number::u32::<_, ()>)
            .parse(text.trim_start())
            .map_err(|_| LoadError::NotASave)?;
        if version > VERSION {
            return Err(LoadError::LaterVersion(version));
        }
        let (_, saved) = Saved::parse(rest).map_err(|_| LoadError::Damaged)?;
        if saved.pack != fingerprint(&self.pack) {
            return Err(LoadError::OtherPack);
        }
        let mut game =
            Self::new(&self.pack, saved.limits, saved.seed).map_err(|_| LoadError::Damaged)?;
        for number in saved.choices {
            game.choose(game.pick(&number.to_string()).ok_or(LoadError::Damaged)?);
        }
        *self = game;
        Ok(())
    }
}

/// Why an adventure cannot go on from a save.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// The file is something else.
    NotASave,
    /// The save has this version, which only a later release reads.
    LaterVersion(u32),
    /// The save is of another pack, or of an earlier text of this one.
    OtherPack,
    /// The save is cut short, or holds a choice that its world does not offer.
    Damaged,
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotASave => "this is not the save of an adventure",
            Self::LaterVersion(_) => "this save is from a later so_long; upgrade to load it",
            Self::OtherPack => {
                "the pack has changed since this was saved, or it is another pack's save"
            }
            Self::Damaged => "this save is damaged",
        })
    }
}

impl std::error::Error for LoadError {}

struct Saved<'a> {
    pack: &'a str,
    seed: u64,
    limits: Limits,
    choices: Vec<u32>,
}

impl<'a> Saved<'a> {
    fn parse(text: &'a str) -> IResult<&'a str, Self, ()> {
        let key = |name| (multispace1, tag(name));
        let entry = || preceded(multispace1, number::u32);
        let fields = (
            preceded((key("pack"), multispace1), hex_digit1),
            preceded((key("seed"), multispace1), number::u64),
            preceded(key("limits"), count(entry(), LIMITS.len())),
            preceded(key("choices"), many0(entry())),
        );
        all_consuming(terminated(fields, (key("end"), multispace0)))
            .map(|(pack, seed, values, choices)| {
                let limits = LIMITS.into_iter().zip(values);
                let limits =
                    limits.fold(Limits::default(), |all, (one, value)| all.with(one, value));
                Self { pack, seed, limits, choices }
            })
            .parse(text)
    }
}

/// Hashes the pack's words and not its bytes, so that reformatting its JSON keeps the saves.
fn fingerprint(pack: &Pack) -> String {
    let mut hasher = FnvHasher::default();
    // The two bytes that part the words occur in no UTF-8 text.
    let mut add_entry = |texts: &mut dyn Iterator<Item = &String>| {
        for text in texts {
            hasher.write(text.as_bytes());
            hasher.write(&[0xFF]);
        }
        hasher.write(&[0xFE]);
    };
    for place in pack.locations.iter() {
        add_entry(&mut [&place.name, &place.description].into_iter().chain(&place.blurb));
        add_entry(&mut place.landmarks.iter());
    }
    for thing in pack.quests.iter().flat_map(|quest| [&quest.target, &quest.item]) {
        add_entry(&mut [&thing.name, &thing.description, &thing.completed].into_iter());
    }
    format!("{:016x}", hasher.finish())
}
