//! Chooses the players that a search through time follows into the next beat.

use super::estimate::Progress;
use super::history::Origin;

/// The weight of a move that has been made, when players are ranked.
pub(super) const MADE_MOVE_WEIGHT: u64 = 16;
/// A player is compared with this many of its neighbours in rank, to find a duplicate.
const DUPLICATE_RANGE: usize = 8;
/// Players are a crowd if they stand on one tile in this many.
const CROWD_SHARE: usize = 16;

/// How wide and how long to search.
#[derive(Clone, Copy)]
pub(super) struct Breadth {
    /// How many players are kept on each tile.
    pub(super) per_tile: usize,
    /// A player is dropped if it has this many more moves left than the foremost player.
    pub(super) window: u32,
    /// The weight of a move that is still to be made. A move that has been made weighs
    /// [`MADE_MOVE_WEIGHT`]. A higher weight makes the search hurry on, where a lower one waits for
    /// a shorter way.
    pub(super) haste: u64,
    /// The search ends after this many beats in which nobody came any nearer to winning.
    pub(super) patience: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Player {
    pub(super) tile: u32,
    pub(super) progress: Progress,
    pub(super) moves: u32,
    pub(super) left: u32,
    pub(super) origin: Origin,
}

/// A selection gathers the players of one beat by their tile, because only those on one tile compete.
pub(super) struct Selection {
    breadth: Breadth,
    /// For each tile, the number of its group plus one, or 0 if nobody is on it.
    group_at: Vec<u32>,
    /// The tiles that somebody is on, in the order of their groups.
    tiles: Vec<u32>,
    /// A group is the players on one tile, with their ranks. An emptied group keeps its memory.
    groups: Vec<Vec<(u64, Player)>>,
    /// The fewest moves that any player has left.
    foremost: u32,
    /// Whether a player who is no duplicate has been left out of this beat.
    has_dropped: bool,
}

impl Selection {
    pub(super) fn new(tiles: usize, breadth: Breadth) -> Self {
        let group_at = vec![0; tiles];
        Self {
            breadth,
            group_at,
            tiles: Vec::new(),
            groups: Vec::new(),
            foremost: u32::MAX,
            has_dropped: false,
        }
    }

    #[inline]
    pub(super) fn offer(&mut self, player: Player) {
        let number = &mut self.group_at[player.tile as usize];
        if *number == 0 {
            self.tiles.push(player.tile);
            *number = self.tiles.len() as u32;
            if self.groups.len() < self.tiles.len() {
                self.groups.push(Vec::new());
            }
        }
        let rank = u64::from(player.moves) * MADE_MOVE_WEIGHT
            + u64::from(player.left) * self.breadth.haste;
        self.foremost = self.foremost.min(player.left);
        let group = &mut self.groups[*number as usize - 1];
        // Most searches keep one player on a tile, and so have nothing to sort.
        if self.breadth.per_tile == 1
            && let Some((best_rank, best)) = group.first_mut()
        {
            self.has_dropped |= best.progress != player.progress;
            if (rank, player.progress) < (*best_rank, best.progress) {
                *best_rank = rank;
                *best = player;
            }
        } else {
            group.push((rank, player));
        }
    }

    /// Moves the best players to `kept`, and returns whether only duplicates were left out.
    pub(super) fn move_best_to(&mut self, kept: &mut Vec<Player>) -> bool {
        let foremost = std::mem::replace(&mut self.foremost, u32::MAX);
        let mut is_whole = !std::mem::take(&mut self.has_dropped);
        self.sort_tiles();
        for tile in self.tiles.drain(..) {
            let number = std::mem::take(&mut self.group_at[tile as usize]);
            let group = &mut self.groups[number as usize - 1];
            // Players come in the order of their origins, and in runs that are sorted already, which
            // the stable sort only has to merge.
            group.sort_by_key(|(rank, player)| (*rank, player.progress));
            let first = kept.len();
            for (_, player) in group.drain(..) {
                // In a turn-based game, duplicates have the same rank and so lie side by side.
                let mut neighbours = kept[first..].iter().rev().take(DUPLICATE_RANGE);
                if neighbours.any(|other| other.progress == player.progress) {
                    continue;
                }
                if kept.len() - first == self.breadth.per_tile {
                    is_whole = false;
                    break;
                } else if player.left - foremost > self.breadth.window {
                    is_whole = false;
                } else {
                    kept.push(player);
                }
            }
        }
        is_whole
    }

    /// Puts the tiles in reading order. In a crowd it is quicker to read them off the map again.
    fn sort_tiles(&mut self) {
        if self.tiles.len() * CROWD_SHARE < self.group_at.len() {
            self.tiles.sort_unstable();
            return;
        }
        let mut count = 0;
        self.tiles.push(0);
        for (tile, &number) in self.group_at.iter().enumerate() {
            // Each tile is written and then kept or not, since a branch here could not be predicted.
            self.tiles[count] = tile as u32;
            count += usize::from(number != 0);
        }
        self.tiles.pop();
    }
}
