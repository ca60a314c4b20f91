//! The mean returns of random games from each of many positions.

use std::ops::Range;

use rules::random::{Purpose, Rng};
use rules::{MAX_PLAYERS, Outcome, State};

use super::Start;
use crate::kernel::Kernel;
use crate::on_kernel;
use crate::search::{Playable, Playout};

/// The minimum number of games for which a kernel's block is faster than single playouts.
pub const BLOCK_PLAYOUTS: u64 = 64;

/// Games by set of winners.
type Endings = [u32; 1 << MAX_PLAYERS];

fn add_returns(endings: &Endings, sums: &mut [f64]) {
    let players = sums.len();
    for (winners, &games) in (0..).zip(endings).filter(|(_, games)| **games > 0) {
        let outcome = Outcome { winners, ..Outcome::default() };
        for (seat, sum) in sums.iter_mut().enumerate() {
            *sum += f64::from(games) * outcome.return_of(seat, players);
        }
    }
}

/// Adds the returns of a few games from each state to its row of `sums`.
pub fn few_playouts<G: Playable>(
    kernel: Kernel,
    states: &[G::State],
    games: u64,
    seed: u64,
    sums: &mut [f64],
) {
    let Some(game) = states.first().map(State::game) else { return };
    let (mut playout, mut rng) = (G::Playout::new(game), Rng::new(seed, 0, Purpose::Search));
    on_kernel!(kernel, simd => for (state, sums) in states.iter().zip(sums.chunks_mut(game.players())) {
        let mut endings = Endings::default();
        for _ in 0..games {
            endings[usize::from(G::winners(simd, &playout.finish(state, &mut rng)))] += 1;
        }
        add_returns(&endings, sums);
    });
}

/// Adds each game's returns to its starting state's row of `sums`. Each state has `repeats`
/// consecutive games.
pub fn block_playouts<G: Playable>(
    kernel: Kernel,
    (start, repeats): (&Start<G>, u64),
    seed: u64,
    games: Range<u64>,
    sums: &mut [f64],
) {
    let (players, mut index) = (start.game().players(), games.start);
    kernel.play(start, seed, games, &mut |mut outcomes, _| {
        while !outcomes.is_empty() {
            let count = (repeats - index % repeats).min(outcomes.len() as u64);
            let (mut endings, own) = (Endings::default(), outcomes.split_off(..count as usize));
            for outcome in own.unwrap_or_default() {
                endings[usize::from(outcome.winners)] += 1;
            }
            add_returns(&endings, &mut sums[(index / repeats) as usize * players..][..players]);
            index += count;
        }
    });
}
