//! Playing an adventure, one choice at a time.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::pack::Quest;
use super::reading::written::Location;
use super::world::{Site, World};
use super::{Limit, Limits, Pack, Phrase, Subject, prose, walkthrough};
use crate::lint::results::invalid_content::InvalidContent;

/// Something that the player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice(pub(super) Act);

impl Choice {
    /// Looking around, which shows what lies along each path.
    pub const LOOK_AROUND: Self = Self(Act::LookAround);
}

/// An act is what a choice does. Its number is a site, a landmark of this site, or a quest of the
/// world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Act {
    Go(usize),
    Search(usize),
    LookAround,
    LookFor(usize),
    Use(usize),
}

/// What the last choice led to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LastEvent {
    Arrived,
    LookedAround,
    /// The player has searched this landmark, and perhaps found the item of this quest.
    Searched(usize, Option<usize>),
    Met(usize),
    Seeking(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Unmet,
    Met,
    Carrying,
    Done,
}

/// A location of the world, for drawing a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    name: String,
    parent: Option<usize>,
    is_visited: bool,
    way_there: Option<Choice>,
}

impl Place {
    /// The name, as it is shown.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The index of the earlier place that leads here. The start has none.
    pub fn parent(&self) -> Option<usize> {
        self.parent
    }

    /// Whether the player has been here.
    pub fn is_visited(&self) -> bool {
        self.is_visited
    }

    /// The choice that goes there, if it is one step from the player.
    pub fn way_there(&self) -> Option<Choice> {
        self.way_there
    }
}

/// One game in one world. Its text is the author's own, and may hold control characters.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) pack: Pack,
    pub(super) limits: Limits,
    seed: u64,
    pub(super) world: Arc<World>,
    pub(super) here: usize,
    pub(super) last_event: LastEvent,
    pub(super) visited: Vec<bool>,
    pub(super) progress: Vec<Progress>,
    /// The quests that are met and not done.
    pub(super) open: BTreeSet<usize>,
    quests_left: usize,
    /// The quest whose item is being looked for, and the searches so far.
    pub(super) seeking: Option<(usize, usize)>,
    /// The number of each choice so far.
    pub(super) made: Vec<usize>,
}

impl Game {
    /// Grows a world, and starts in it.
    ///
    /// # Errors
    /// With what the pack lacks, if no world within the limits can be won. That does not
    /// depend on the seed.
    pub fn new(pack: &Pack, limits: Limits, seed: u64) -> Result<Self, InvalidContent> {
        let world = World::grow(pack, limits, seed).map_err(InvalidContent::new)?;
        Ok(Self {
            pack: pack.clone(),
            limits,
            seed,
            here: 0,
            last_event: LastEvent::Arrived,
            visited: (0..world.sites.len()).map(|site| site == 0).collect(),
            progress: vec![Progress::Unmet; world.quests.len()],
            open: BTreeSet::new(),
            quests_left: world.quests.len(),
            seeking: None,
            made: Vec::new(),
            world: Arc::new(world),
        })
    }

    /// Starts again in a new world: that of the next seed.
    pub fn restart(&mut self) {
        *self = self.with_seed(self.seed.wrapping_add(1));
    }

    /// The seed of this world.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many choices the player has made in this world.
    pub fn turns(&self) -> usize {
        self.made.len()
    }

    /// What the player can do now. A terminal numbers these from 1. A won game has none.
    pub fn choices(&self) -> Vec<Choice> {
        if self.is_won() {
            return Vec::new();
        }
        self.acts().map(Choice).collect()
    }

    /// The choice whose number is typed on `line`.
    pub fn pick(&self, line: &str) -> Option<Choice> {
        let index = line.trim().parse::<usize>().ok()?.checked_sub(1)?;
        if self.is_won() {
            return None;
        }
        self.acts().nth(index).map(Choice)
    }

    /// Makes a choice. One that is not on offer does nothing.
    pub fn choose(&mut self, choice: Choice) {
        let Some(number) = self.number_of(choice.0) else { return };
        self.made.push(number);
        self.last_event = match choice.0 {
            Act::Go(site) => {
                self.here = site;
                self.visited[site] = true;
                LastEvent::Arrived
            }
            Act::Search(landmark) => self.search(landmark),
            Act::LookAround => LastEvent::LookedAround,
            Act::LookFor(quest) => {
                self.seeking = Some((quest, 0));
                LastEvent::Seeking(quest)
            }
            Act::Use(quest) => {
                self.progress[quest] = Progress::Done;
                self.open.remove(&quest);
                self.quests_left -= 1;
                LastEvent::Met(quest)
            }
        };
    }

    /// A few words for one of the [`choices`](Self::choices), such as `Go to Old Mill`.
    pub fn describe(&self, choice: Choice) -> String {
        self.number_of(choice.0).map(|_| prose::describe(self, choice.0)).unwrap_or_default()
    }

    /// The name of what the player is looking at.
    pub fn title(&self) -> String {
        match self.last_event {
            LastEvent::Met(quest) => self.quest(quest).target.name.clone(),
            _ => prose::shown(&self.location(self.here).name),
        }
    }

    /// What the picture should show.
    pub fn subject(&self) -> Subject {
        match self.last_event {
            LastEvent::Met(quest) => Subject::Target(self.quest(quest).alias.clone()),
            _ => Subject::Location(self.location(self.here).name.clone()),
        }
    }

    /// The paragraphs to show.
    pub fn text(&self) -> Vec<Vec<Phrase>> {
        prose::paragraphs(self)
    }

    /// The name and description of each item that the player carries.
    pub fn inventory(&self) -> impl Iterator<Item = (&str, &str)> {
        let carried = self.open.iter().filter(|&&quest| self.progress[quest] == Progress::Carrying);
        carried
            .map(|&quest| &self.quest(quest).item)
            .map(|item| (item.name.as_str(), item.description.as_str()))
    }

    /// The name of the item that is being looked for.
    pub fn sought(&self) -> Option<&str> {
        self.seeking.map(|(quest, _)| self.quest(quest).item.name.as_str())
    }

    /// The quests that are done, and those that it takes to win.
    pub fn quests(&self) -> (usize, usize) {
        (self.progress.len() - self.quests_left, self.progress.len())
    }

    /// Whether every quest is done.
    pub fn is_won(&self) -> bool {
        self.quests_left == 0
    }

    /// Every place of the world, visited or not. The start is the first.
    pub fn places(&self) -> Vec<Place> {
        let place = |(index, site): (usize, &Site)| Place {
            name: prose::shown(&self.location(index).name),
            parent: site.parent,
            is_visited: self.visited[index],
            way_there: self
                .paths()
                .find(|&next| next == index && !self.is_won())
                .map(|_| Choice(Act::Go(index))),
        };
        self.world.sites.iter().enumerate().map(place).collect()
    }

    /// Which of the [`places`](Self::places) the player is at.
    pub fn here(&self) -> usize {
        self.here
    }

    /// The numbers, from 1, of [`choices`](Self::choices) that win this world from its
    /// start. No landmark is searched twice for one item. `None` past a million choices.
    pub fn walkthrough(&self) -> Option<Vec<usize>> {
        walkthrough::play(self.with_seed(self.seed))
    }

    pub(super) fn site(&self) -> &Site {
        &self.world.sites[self.here]
    }

    pub(super) fn location(&self, site: usize) -> &Location {
        &self.pack.locations[self.world.sites[site].location]
    }

    pub(super) fn quest(&self, quest: usize) -> &Quest {
        &self.pack.quests[self.world.quests[quest].0]
    }

    /// Returns the sites one step away: onward, and then back.
    pub(super) fn paths(&self) -> impl Iterator<Item = usize> {
        self.site().onward.iter().copied().chain(self.site().parent)
    }

    /// Returns what can be done about a quest from here.
    pub(super) fn act_on(&self, quest: usize) -> Option<Act> {
        let (_, (site, _)) = self.world.quests[quest];
        match self.progress[quest] {
            Progress::Met if self.seeking.is_none_or(|(sought, _)| sought != quest) => {
                Some(Act::LookFor(quest))
            }
            Progress::Carrying if site == self.here => Some(Act::Use(quest)),
            _ => None,
        }
    }

    /// Returns an act's number among the choices, without listing what may be very many landmarks.
    pub(super) fn number_of(&self, act: Act) -> Option<usize> {
        let paths = self.paths().count();
        let landmarks = self.site().landmarks.len();
        let index = match act {
            Act::Go(site) => self.paths().position(|next| next == site),
            Act::Search(landmark) => (landmark < landmarks).then_some(paths + landmark),
            _ => self
                .other_acts()
                .position(|other| other == act)
                .map(|index| paths + landmarks + index),
        };
        if self.is_won() { None } else { Some(index? + 1) }
    }

    fn acts(&self) -> impl Iterator<Item = Act> {
        let searches = (0..self.site().landmarks.len()).map(Act::Search);
        self.paths().map(Act::Go).chain(searches).chain(self.other_acts())
    }

    fn other_acts(&self) -> impl Iterator<Item = Act> {
        self.open.iter().filter_map(|&quest| self.act_on(quest)).chain([Act::LookAround])
    }

    fn with_seed(&self, seed: u64) -> Self {
        Self::new(&self.pack, self.limits, seed)
            .expect("a pack that grows one world grows every seed's")
    }

    fn search(&mut self, landmark: usize) -> LastEvent {
        if let Some(quest) = self.site().landmarks[landmark].quest {
            if self.progress[quest] == Progress::Unmet {
                self.progress[quest] = Progress::Met;
                self.open.insert(quest);
            }
            return LastEvent::Met(quest);
        }
        self.seeking = self.seeking.map(|(quest, searches)| (quest, searches + 1));
        let found = self
            .seeking
            .take_if(|(_, searches)| *searches == self.limits.get(Limit::ItemCountdown))
            .map(|(quest, _)| quest);
        found.inspect(|&quest| self.progress[quest] = Progress::Carrying);
        LastEvent::Searched(landmark, found)
    }
}
