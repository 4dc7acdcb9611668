//! Whether our rule of movement explains what a real enemy was seen to do.
//!
//! Neither its facing nor its random numbers can be seen, so every facing and every draw is followed.

use super::{Referee, Situation, Stride};
use crate::grid::Direction;

/// Returns whether the one enemy of `referee` can walk this track from its start. Each entry is the
/// player's tile, and the enemy's tile after the round. With `hides_rests`, the track leaves out the
/// rounds in which the enemy stayed.
pub(crate) fn explains(referee: &mut Referee, track: &[(usize, usize)], hides_rests: bool) -> bool {
    let draws = 0..Direction::ALL.len();
    let mut possible =
        Vec::from_iter(draws.clone().flat_map(|draw| referee.start(&mut |limit| draw % limit)));
    for &(player, enemy) in track {
        let situation = Situation { player, is_taken: &|_| false, taken_number: 0 };
        let mut following: Vec<Stride> = Vec::new();
        let mut index = 0;
        while let Some(&last) = possible.get(index) {
            for draw in draws.clone() {
                let mut strides = [last];
                referee.play_round(&mut strides, &situation, &mut |limit| draw % limit);
                let [next] = strides;
                if next.to as usize == enemy && !following.contains(&next) {
                    following.push(next);
                } else if hides_rests && !next.is_step() && !possible.contains(&next) {
                    possible.push(next);
                }
            }
            index += 1;
        }
        possible = following;
    }
    !possible.is_empty()
}
