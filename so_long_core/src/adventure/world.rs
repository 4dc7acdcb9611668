//! Grows a world that can be won. The order of the random draws is a file format.

use super::reading::supply::{Landmarks, Supply};
use super::{Limit, Limits, Pack};
use crate::lint::{Diagnostic, check_supply};
use crate::random::Random;

const MAX_ONWARD: usize = 4;
/// The percent chances of 1 to 4 onward paths, and of 0 to 3 landmarks.
const ONWARD_CHANCES: [usize; MAX_ONWARD] = [20, 40, 30, 10];
const LANDMARK_CHANCES: [usize; 4] = [50, 20, 20, 10];
/// Every world has this many fixed locations: the glade and the forest.
const FIXED: usize = 2;

/// A tree of sites. The path with no wrong turn comes first, so a site's parent is before it.
#[derive(Clone, Debug)]
pub(super) struct World {
    pub(super) sites: Vec<Site>,
    /// Each entry is the index of a quest in the pack, and the site and landmark where it is.
    pub(super) quests: Vec<(usize, Spot)>,
}

/// A site, and one of its shown landmarks.
pub(super) type Spot = (usize, usize);

#[derive(Clone, Debug, Default)]
pub(super) struct Site {
    pub(super) location: usize,
    pub(super) parent: Option<usize>,
    pub(super) onward: Vec<usize>,
    pub(super) depth: usize,
    wrong_turns: usize,
    pub(super) landmarks: Vec<Landmark>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Landmark {
    /// The index of the site's name among the names of its location.
    pub(super) name: usize,
    pub(super) quest: Option<usize>,
}

struct Growth<'a> {
    pack: &'a Pack,
    limits: Limits,
    random: Random,
    /// The locations that are left; the last is drawn next.
    deck: Vec<usize>,
    sites: Vec<Site>,
}

impl World {
    /// Grows a world. The error says what the pack lacks, if no world within the limits can be won.
    pub(super) fn grow(pack: &Pack, limits: Limits, seed: u64) -> Result<Self, Vec<Diagnostic>> {
        let [depth, quests_to_win, to_search] =
            [Limit::Depth, Limit::QuestsToWin, Limit::ItemCountdown].map(|limit| limits.get(limit));
        let locations = pack.locations.len();
        let quests = pack.quests.len();
        // If the pack also lacks quests, the landmarks for those quests are not reported as a
        // second lack.
        let needed = quests_to_win.min(quests).max(1).saturating_add(to_search);
        let deck = (FIXED..locations).collect();
        let mut growth =
            Growth { pack, limits, random: Random::new(seed), deck, sites: Vec::new() };
        let landmarks = (depth < locations).then(|| {
            growth.draw_main_path();
            growth.draw_branches();
            let available = growth.enrich(needed);
            let at_end_of_path = growth.wealth(growth.sites[depth].location);
            Landmarks { available, needed, to_search, at_end_of_path }
        });
        let found = check_supply(&Supply { locations, depth, quests, quests_to_win, landmarks });
        if found.iter().any(|found| found.rule().decides_validity()) {
            return Err(found);
        }
        Ok(growth.furnish(needed))
    }
}

impl Growth<'_> {
    fn wealth(&self, location: usize) -> usize {
        self.pack.locations[location].landmarks.len()
    }

    /// Draws an index of `chances`, each with its own chance.
    fn roll(&mut self, chances: [usize; 4]) -> usize {
        let roll = self.random.below(100);
        (1..chances.len()).filter(|&end| chances[..end].iter().sum::<usize>() <= roll).count()
    }

    /// Adds a site below `parent`. The first path from a site keeps its count of wrong turns.
    fn attach(&mut self, parent: usize, location: usize) -> usize {
        let index = self.sites.len();
        let above = &mut self.sites[parent];
        let depth = above.depth + 1;
        let wrong_turns = above.wrong_turns + usize::from(!above.onward.is_empty());
        above.onward.push(index);
        self.sites.push(Site {
            location,
            parent: Some(parent),
            depth,
            wrong_turns,
            ..Site::default()
        });
        index
    }

    fn has_room(&self, site: usize) -> bool {
        let site = &self.sites[site];
        let is_open = site.parent.is_some()
            && site.depth < self.limits.get(Limit::Depth)
            && site.wrong_turns < self.limits.get(Limit::Deviation);
        is_open && site.onward.len() < MAX_ONWARD && !self.deck.is_empty()
    }

    fn draw_from_deck(&mut self, parent: usize) -> usize {
        let location = self.deck.pop().expect("the deck was checked");
        self.attach(parent, location)
    }

    /// Draws the path with no wrong turn. Its end must have a landmark, for the first quest.
    fn draw_main_path(&mut self) {
        let depth = self.limits.get(Limit::Depth);
        self.random.shuffle(&mut self.deck);
        self.sites.push(Site::default());
        self.attach(0, 1);
        if depth >= FIXED {
            let end =
                self.deck.iter().rposition(|&location| self.wealth(location) > 0).unwrap_or(0);
            let end = self.deck.remove(end);
            for parent in 1..depth - 1 {
                self.draw_from_deck(parent);
            }
            self.attach(depth - 1, end);
        }
    }

    fn draw_branches(&mut self) {
        let mut site = 0;
        while site < self.sites.len() {
            let paths = 1 + self.roll(ONWARD_CHANCES);
            while self.has_room(site) && self.sites[site].onward.len() < paths {
                self.draw_from_deck(site);
            }
            site += 1;
        }
    }

    /// Trades poor locations for rich ones, and then adds branches, until the world has the
    /// `needed` landmarks or as many as any world can. Returns how many it has.
    fn enrich(&mut self, needed: usize) -> usize {
        let pack = self.pack;
        let wealth = |location: usize| pack.locations[location].landmarks.len();
        let mut available: usize = self.sites.iter().map(|site| wealth(site.location)).sum();
        let mut poorest_first: Vec<usize> = (FIXED..self.sites.len()).collect();
        poorest_first.sort_by_key(|&site| wealth(self.sites[site].location));
        self.deck.sort_by_key(|&location| wealth(location));
        let mut traded = Vec::new();
        for site in poorest_first {
            let placed = &mut self.sites[site].location;
            let Some(richer) =
                self.deck.pop_if(|spare| available < needed && wealth(*spare) > wealth(*placed))
            else {
                break;
            };
            available += wealth(richer) - wealth(*placed);
            traded.push(std::mem::replace(placed, richer));
        }
        self.deck.extend(traded);
        self.deck.sort_by_key(|&location| wealth(location));
        let mut site = 0;
        while available < needed && site < self.sites.len() {
            let mut tip = site;
            site += usize::from(!self.has_room(site));
            while self.has_room(tip) {
                tip = self.draw_from_deck(tip);
                available += wealth(self.sites[tip].location);
            }
        }
        available
    }

    /// Shows at least `needed` landmarks, and puts the quests on them.
    fn furnish(mut self, needed: usize) -> World {
        let end = self.limits.get(Limit::Depth);
        let mut hidden = Vec::new();
        for index in 0..self.sites.len() {
            let mut names: Vec<usize> = (0..self.wealth(self.sites[index].location)).collect();
            self.random.shuffle(&mut names);
            let shown = self.roll(LANDMARK_CHANCES).max(usize::from(index == end)).min(names.len());
            hidden.extend(names.drain(shown..).map(|name| (index, name)));
            self.sites[index].landmarks =
                names.into_iter().map(|name| Landmark { name, quest: None }).collect();
            // The paths are shuffled, or the right way would always be the first.
            self.random.shuffle(&mut self.sites[index].onward);
        }
        self.random.shuffle(&mut hidden);
        let shown: usize = self.sites.iter().map(|site| site.landmarks.len()).sum();
        for (site, name) in hidden.into_iter().take(needed.saturating_sub(shown)) {
            self.sites[site].landmarks.push(Landmark { name, quest: None });
        }
        let first = (end, self.random.below(self.sites[end].landmarks.len()));
        let all = self.sites.iter().enumerate().flat_map(|(index, site)| {
            (0..site.landmarks.len()).map(move |landmark| (index, landmark))
        });
        let mut others: Vec<Spot> = all.filter(|&spot| spot != first).collect();
        let mut chosen: Vec<usize> = (0..self.pack.quests.len()).collect();
        self.random.shuffle(&mut others);
        self.random.shuffle(&mut chosen);
        let quests: Vec<_> = chosen
            .into_iter()
            .zip([first].into_iter().chain(others))
            .take(self.limits.get(Limit::QuestsToWin))
            .collect();
        for (quest, &(_, (site, landmark))) in quests.iter().enumerate() {
            self.sites[site].landmarks[landmark].quest = Some(quest);
        }
        World { sites: self.sites, quests }
    }
}
