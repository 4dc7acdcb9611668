//! Proves a map clean while it streams by, without keeping its text.
//!
//! Most maps in CI are clean, and reading one into memory costs more than checking it.
//! This is a second implementation of the rules, so a fuzz target holds it to the first.

use std::io::{self, Read};

#[cfg(feature = "project")]
use {
    super::{entry::Check, report::Report},
    crate::fault::Faults,
    std::path::Path,
};

use super::entry::Streaming;
use super::map_check::map_rules;
use super::reach::Reach;
use super::settings::{Expect, Settings};
use crate::grid::{LockedExit, MAX_MAP_BYTES, MapOptions, Tile};
use crate::path::{equal_bits, flood};

const FIRST_BUFFER: usize = 4 << 10;
/// Small enough to stay in the processor's cache.
const FULL_BUFFER: usize = 128 << 10;
/// Bytes after the buffer's contents, so that a row's last word can be read whole.
const SLACK: usize = 64;

/// Whether [`check`](super::check) would find nothing at all in the map that `reader`
/// gives. It is several times as fast on large maps, and keeps two bits a tile.
///
/// `true` is a proof. `false` only means that `check` must decide: the map may have a
/// fault, or use something that this path leaves out, such as tiles beyond ASCII or a
/// rule that is off by default.
///
/// # Errors
/// If reading fails.
pub fn is_surely_clean(reader: impl Read, settings: &Settings) -> io::Result<bool> {
    Ok(prove_clean(reader, settings)?.is_some())
}

/// The report that [`check_named`](super::check_named) would give, if the streaming pass
/// can prove it empty. `open` is only called for a file whose name breaks no rule.
#[cfg(feature = "project")]
pub(crate) fn report_if_surely_clean<R: Read>(
    path: &Path,
    open: impl FnOnce() -> Option<R>,
    settings: &Settings,
) -> Option<Report> {
    let mut faults = Faults::default();
    for (_, code) in map_rules() {
        if let Check::Name(check) = code.check {
            check(path, &mut faults);
        }
    }
    let reach = prove_clean(faults.listed.is_empty().then(open)??, settings).ok()??;
    Some(Report::new(Vec::new(), settings).with_reach(Some(reach)))
}

/// What the player reaches, if the map is surely clean.
fn prove_clean(mut reader: impl Read, settings: &Settings) -> io::Result<Option<Reach>> {
    let can_vouch = map_rules()
        .all(|(rule, code)| code.streaming == Streaming::Vouches || !settings.reports(rule));
    if settings.expect() != Expect::Valid || !can_vouch {
        return Ok(None);
    }
    let mut masks = Masks::default();
    let mut buffer = vec![0; FIRST_BUFFER + SLACK];
    let (mut held, mut total) = (0, 0);
    loop {
        let room = buffer.len() - SLACK;
        let read = match reader.read(&mut buffer[held..room]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            read => read?,
        };
        if read == 0 {
            let last_is_fine =
                held == 0 || masks.add_row(&buffer, held, settings.options()).is_some();
            return Ok(last_is_fine
                .then(|| masks.reach_if_won(settings.options().locked_exit()))
                .flatten());
        }
        total += read;
        let mut start = 0;
        for end in memchr::memchr_iter(b'\n', &buffer[held..held + read]).map(|at| held + at) {
            if masks.add_row(&buffer[start..], end - start, settings.options()).is_none() {
                return Ok(None);
            }
            start = end + 1;
        }
        let filled = held + read;
        if total > MAX_MAP_BYTES || (filled > start && masks.width == 0 && buffer[0] != b'1') {
            return Ok(None);
        }
        buffer.copy_within(start..filled, 0);
        held = filled - start;
        if held == room || (filled == room && room < FULL_BUFFER) {
            buffer.resize((2 * room).max(FULL_BUFFER) + SLACK, 0);
        }
    }
}

/// A word of a mask, and some of its bits.
type Bits = (usize, u64);

#[derive(Default)]
struct Masks {
    width: usize,
    /// The tiles that can be crossed. The exit is left out, so that a map is proved under
    /// both locked-exit rules and has no `ber/through-exit`.
    open: Vec<u64>,
    collectibles: Vec<Bits>,
    player: Option<Bits>,
    exit: Option<Bits>,
    last_row_is_wall: bool,
}

impl Masks {
    /// `None` on anything that is not plainly right. `bytes` holds the row and [`SLACK`].
    fn add_row(&mut self, bytes: &[u8], width: usize, options: &MapOptions) -> Option<()> {
        let is_first = self.width == 0;
        if is_first {
            self.width = width;
        }
        if width != self.width || width < 3 || bytes[0] != b'1' || bytes[width - 1] != b'1' {
            return None;
        }
        let mut not_wall = 0;
        for (chunk, x) in bytes.as_chunks::<64>().0.iter().zip((0..width).step_by(64)) {
            let in_row = u64::MAX >> 64usize.saturating_sub(width - x);
            let mut open = in_row & !equal_bits(chunk, b'1');
            not_wall |= open;
            let (word, mut special, mut collectibles) =
                (self.open.len(), open & !equal_bits(chunk, b'0'), 0);
            while special != 0 {
                let byte = chunk[special.trailing_zeros() as usize];
                let bit = special & special.wrapping_neg();
                special ^= bit;
                let tile = options.tile(char::from(byte)).filter(|_| byte.is_ascii())?;
                if !LockedExit::Blocks.crosses(tile) {
                    open ^= bit;
                }
                match tile {
                    Tile::Collectible => collectibles |= bit,
                    Tile::Player => set_once(&mut self.player, (word, bit))?,
                    Tile::Exit => set_once(&mut self.exit, (word, bit))?,
                    Tile::Floor | Tile::Wall | Tile::Enemy | Tile::Hazard => {}
                }
            }
            if collectibles != 0 {
                self.collectibles.push((word, collectibles));
            }
            self.open.push(open);
        }
        self.last_row_is_wall = not_wall == 0;
        (self.last_row_is_wall || !is_first).then_some(())
    }

    fn reach_if_won(mut self, rule: LockedExit) -> Option<Reach> {
        let (player, (word, bit)) = (self.player?, self.exit?);
        if !self.last_row_is_wall || self.collectibles.is_empty() {
            return None;
        }
        let (stride, mut reached) = (self.width.div_ceil(64), vec![0; self.open.len()]);
        flood(&mut self.open, &mut reached, stride, player.0, player.1);
        let beside_exit = [
            (word - stride, bit),
            (word + stride, bit),
            (word, bit << 1 | bit >> 1),
            (word - 1, bit << 63),
            (word + 1, bit >> 63),
        ];
        let can_be_won = beside_exit.iter().any(|&(word, bits)| reached[word] & bits != 0)
            && self.collectibles.iter().all(|&(word, bits)| self.open[word] & bits == 0);
        reached[word] |= bit;
        if can_be_won && rule.crosses(Tile::Exit) {
            self.open[word] |= bit;
            flood(&mut self.open, &mut reached, stride, word, bit);
        }
        can_be_won.then(|| Reach::of_rows(reached, self.width))
    }
}

fn set_once(slot: &mut Option<Bits>, bits: Bits) -> Option<()> {
    slot.replace(bits).is_none().then_some(())
}
