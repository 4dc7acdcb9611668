//! Proves that a real-time game is lost, by following every way of playing it tick by tick.
//!
//! The other searches try only sprints that start on a beat. A real player may also walk, and set
//! off at any tick, so only this search can prove that he is too slow.

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::MAX_WORDS;
use super::game::{JointGame, State};
use crate::enemies::Stride;
use crate::game::{ENEMY_SPEED, Mode, REACH, SPRINTING_SPEED, TILE, WALKING_SPEED};
use crate::grid::{Direction, Grid};
use crate::map::Map;
use crate::route::budget::Budget;

/// Following the players of one state for one tick costs this many steps of the budget.
const STEPS_PER_STATE: usize = 100;
/// A remembered state takes about this many words of four bytes.
const WORDS_PER_STATE: usize = 12;

const TICKS_PER_ROUND: u8 = TILE / ENEMY_SPEED;
/// A player can be at this many places on the way to the next tile. The first is his own tile.
const PLACES: u8 = TILE / WALKING_SPEED;
/// A sprinting player passes this many of those places in a tick, and a walking one passes one.
const PLACES_PER_SPRINT: u8 = SPRINTING_SPEED / WALKING_SPEED;
/// The bit of the place on the tile itself.
const ON_THE_TILE: u16 = 1;

/// Where the players of one state can be. Each of [`Direction::ALL`] has a bit for each place on
/// the way to that neighbour.
type Places = [u16; Direction::ALL.len()];
type Players = IndexMap<State, Places, FixedState>;

const STANDING: Places = [ON_THE_TILE; Direction::ALL.len()];

/// Returns whether nobody wins the real-time game. It is `false` as well if the budget runs out.
pub(in crate::route::alive) fn is_lost_in_real_time(
    map: &Map,
    seed: u64,
    budget: &mut Budget,
) -> bool {
    let (mut game, start) = JointGame::new(map, Mode::RealTime, seed);
    let mut players = Players::from_iter([(start, STANDING)]);
    // The players that have been followed already, from the start of an earlier round.
    let mut followed = Players::default();
    let mut has_started = false;
    while !players.is_empty() {
        for tick in 1..=TICKS_PER_ROUND {
            let words = game.words() + WORDS_PER_STATE * (followed.len() + players.len());
            if words > MAX_WORDS
                || !budget.spend(STEPS_PER_STATE * players.len() + game.take_work())
            {
                return false;
            }
            // Enemies wait for the first move, so standing still before it gains nothing.
            let Some(moved) = move_players(&mut game, map.grid(), &players, has_started) else {
                return false;
            };
            has_started = true;
            players = move_enemies(&mut game, map.grid(), &moved, tick);
        }
        players.retain(|&state, places| {
            let known = followed.entry(state).or_default();
            for (way, known_way) in places.iter_mut().zip(known) {
                *way &= !*known_way;
                *known_way |= *way;
            }
            *places != Places::default()
        });
    }
    true
}

/// Returns where the players can be after one more tick, or `None` if one of them wins.
fn move_players(
    game: &mut JointGame,
    grid: &Grid,
    players: &Players,
    may_stand: bool,
) -> Option<Players> {
    let mut moved = Players::default();
    for (&state, places) in players {
        let mut onward = Places::default();
        for (way, next_tile) in grid.around(state.tile as usize).into_iter().enumerate() {
            if may_stand {
                onward[way] = places[way] & ON_THE_TILE;
            }
            let wins = game.wins_on(next_tile, state);
            if !wins && !game.can_cross(next_tile) {
                continue;
            }
            let before = u32::from(places[way]);
            let after = before << 1 | before << PLACES_PER_SPRINT;
            onward[way] |= after as u16;
            if after >> PLACES != 0 {
                if wins {
                    return None;
                }
                add(&mut moved, game.arrive(state, next_tile), STANDING);
            }
        }
        add(&mut moved, state, onward);
    }
    Some(moved)
}

/// Lets the enemies make this tick of their round, counted from 1, and returns who survives it.
fn move_enemies(game: &mut JointGame, grid: &Grid, players: &Players, tick: u8) -> Players {
    let mut survivors = Players::default();
    for (&before, &places) in players {
        let mut state = if tick == 1 { game.start_round(before) } else { before };
        let mut alive = places;
        for &enemy in game.enemies(state) {
            let touched = touched_places(grid, state.tile as usize, enemy, tick);
            for (way, touched_way) in alive.iter_mut().zip(touched) {
                *way &= !touched_way;
            }
        }
        if tick == TICKS_PER_ROUND {
            state = game.end_round(state);
        }
        add(&mut survivors, state, alive);
    }
    survivors
}

/// Returns the places around a tile at which an enemy touches the player, after a tick of its round.
fn touched_places(grid: &Grid, tile: usize, enemy: Stride, tick: u8) -> Places {
    let player = grid.position(tile);
    let from = grid.position(enemy.from as usize);
    let (enemy_dx, enemy_dy) = if enemy.is_step() { enemy.facing.offset() } else { (0, 0) };
    let tile_size = isize::from(TILE);
    let walked = isize::from(tick * ENEMY_SPEED);
    let x = (from.x as isize - player.x as isize) * tile_size + enemy_dx * walked;
    let y = (from.y as isize - player.y as isize) * tile_size + enemy_dy * walked;
    let mut touched = Places::default();
    if x.abs() + y.abs() >= tile_size + REACH {
        return touched;
    }
    for (way, direction) in touched.iter_mut().zip(Direction::ALL) {
        let (dx, dy) = direction.offset();
        for place in 0..PLACES {
            let progress = isize::from(place * WALKING_SPEED);
            *way |=
                u16::from((dx * progress - x).abs() + (dy * progress - y).abs() < REACH) << place;
        }
    }
    touched
}

fn add(players: &mut Players, state: State, places: Places) {
    if places != Places::default() {
        for (way, added) in players.entry(state).or_default().iter_mut().zip(places) {
            *way |= added;
        }
    }
}
