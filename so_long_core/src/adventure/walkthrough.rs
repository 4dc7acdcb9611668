//! Wins a game by playing it.

use super::game::Act;
use super::world::{Spot, World};
use super::{Choice, Game, Limit};

const MAX_CHOICES: usize = 1_000_000;

struct Player {
    game: Game,
    numbers: Vec<usize>,
}

/// Plays a game to its end. For each quest it meets the target, searches the landmarks around it,
/// and comes back.
pub(super) fn play(game: Game) -> Option<Vec<usize>> {
    let world = game.world.clone();
    let countdown = game.limits.get(Limit::ItemCountdown);
    let (free, quests) = tour(&world);
    let mut player = Player { game, numbers: Vec::new() };
    for (quest, free_before) in quests {
        let (_, spot) = world.quests[quest];
        player.search(spot)?;
        player.act(Act::LookFor(quest))?;
        let first = free_before.saturating_sub(countdown / 2).min(free.len() - countdown);
        free[first..first + countdown].iter().try_for_each(|&spot| player.search(spot))?;
        player.walk_to(spot.0)?;
        player.act(Act::Use(quest))?;
    }
    Some(player.numbers)
}

/// Lists the landmarks that have no quest, and each quest with how many of those come before it.
/// The order is depth first, so that neighbours in the lists are near each other.
fn tour(world: &World) -> (Vec<Spot>, Vec<(usize, usize)>) {
    let mut free = Vec::new();
    let mut quests = Vec::new();
    let mut stack = vec![0];
    while let Some(site) = stack.pop() {
        for (index, landmark) in world.sites[site].landmarks.iter().enumerate() {
            match landmark.quest {
                Some(quest) => quests.push((quest, free.len())),
                None => free.push((site, index)),
            }
        }
        stack.extend(&world.sites[site].onward);
    }
    (free, quests)
}

impl Player {
    fn act(&mut self, act: Act) -> Option<()> {
        self.numbers.push(self.game.number_of(act)?);
        self.game.choose(Choice(act));
        if self.numbers.len() > MAX_CHOICES {
            return None;
        }
        Some(())
    }

    fn search(&mut self, (site, landmark): Spot) -> Option<()> {
        self.walk_to(site)?;
        self.act(Act::Search(landmark))
    }

    /// Walks to a site: back to where the two ways from the start part, and then onward.
    fn walk_to(&mut self, mut goal: usize) -> Option<()> {
        let world = self.game.world.clone();
        let mut descent = Vec::new();
        while self.game.here != goal {
            if self.game.site().depth >= world.sites[goal].depth {
                self.act(Act::Go(self.game.site().parent?))?;
            } else {
                descent.push(goal);
                goal = world.sites[goal].parent?;
            }
        }
        descent.into_iter().rev().try_for_each(|site| self.act(Act::Go(site)))
    }
}
