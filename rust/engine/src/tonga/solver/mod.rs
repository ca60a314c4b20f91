//! Solving Tonga.
//!
//! While many cells are live, Expert's network orders the moves, and a table keeps what is found.
//! The last moves go to [`ending`], which is far quicker for each position.

pub mod ending;
mod islands;
mod sizes;

use fearless_simd::Simd;
use rules::tonga::{Scoring, Tonga, TongaState};
use rules::{Action, Cells, Game, State};

use self::ending::Results;
use super::expert::{LOGIT, Workspace, rate_moves};
use super::islands::rank;
use crate::runtime::{Meter, Spent};
use crate::search::Expertise;
use crate::search::solver::shared::Transpositions;
use crate::search::solver::table::{Key, mix};
use crate::search::solver::{Solvable, kernel};

/// A position with at most this many live cells is an ending.
const ENDING_CELLS: usize = 14;

/// Turns and mirrors of a position share a table entry only on a nearly empty board, since the
/// search seldom meets them later.
const MAX_STONES_FOR_SYMMETRY: usize = 12;

/// The cost, in nodes, of one pass of the network.
const NETWORK_NODES: u32 = 80;

/// What each live neighbour of a move's cells adds to its logit, since it leaves fewer replies.
const PARTNER: f32 = 0.8;

/// More than any payoff.
const BEYOND: i32 = 10_000;

/// All threads try this many moves in the same order, before their orders differ.
const LIKELY_MOVES: usize = 4;

/// White's and Black's [`Cells::halves`]. A `u128` in a table's entry would need padding.
type Stones = [[u64; 2]; 2];

impl Key for Stones {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [[a, b], [c, d]] = *self;
        mix(mix(a, b), mix(c, d))
    }
}

/// What is known of the mover's payoff.
#[derive(Clone, Copy)]
struct Bounds {
    low: i16,
    high: i16,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { low: i16::MIN, high: i16::MAX }
    }
}

pub struct Memory {
    positions: Transpositions<Stones, Bounds>,
    results: Box<Results>,
    workspace: Option<Box<Workspace>>,
}

impl Solvable for Tonga {
    type Memory = Memory;

    fn memories(&self, threads: usize, bytes: usize) -> Vec<Memory> {
        let tables = Transpositions::for_threads(threads, bytes).into_iter();
        tables
            .map(|positions| Memory { positions, results: Box::default(), workspace: None })
            .collect()
    }

    fn secure(
        state: &TongaState,
        target: i32,
        memory: &mut Memory,
        meter: &mut Meter,
    ) -> Result<Option<Action>, Spent> {
        let target = target.clamp(-BEYOND, BEYOND);
        crate::on_kernel!(kernel(), simd => {
            Search { simd, memory, meter }.secure_and_store(state, target)
        })
    }
}

struct Search<'a, 'b, S> {
    simd: S,
    memory: &'a mut Memory,
    meter: &'a mut Meter<'b>,
}

impl<S: Simd> Search<'_, '_, S> {
    /// Whether the action secures the target.
    #[inline(always)]
    fn succeeds(&mut self, state: &TongaState, action: Action, target: i32) -> Result<bool, Spent> {
        let (next, target) = (state.after(action), 1 - target);
        match self.memory.positions.get(&key(&next)) {
            Some(bounds) if i32::from(bounds.low) >= target => Ok(false),
            Some(bounds) if i32::from(bounds.high) < target => Ok(true),
            _ => Ok(self.secure_and_store(&next, target)?.is_none()),
        }
    }

    #[inline(never)]
    fn secure_and_store(
        &mut self,
        state: &TongaState,
        target: i32,
    ) -> Result<Option<Action>, Spent> {
        let (key, before) = (key(state), self.meter.nodes());
        let found = self.secure(state, target)?;
        let mut bounds = self.memory.positions.get(&key).unwrap_or_default();
        match found {
            Some(_) => bounds.low = bounds.low.max(target as i16),
            None => bounds.high = bounds.high.min(target as i16 - 1),
        }
        self.memory.positions.put(key, bounds, self.meter.nodes() - before, self.meter);
        Ok(found)
    }

    /// No move ends a game with more than [`ENDING_CELLS`] live cells: its two stones touch 12 others
    /// at most.
    #[inline(never)]
    fn secure(&mut self, state: &TongaState, target: i32) -> Result<Option<Action>, Spent> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                if state.live_cells().len() <= ENDING_CELLS {
                    let results = &mut self.memory.results;
                    return ending::secure(self.simd, state, target, results, self.meter);
                }
                self.meter.count(NETWORK_NODES)?;
                if let Some(is_secure) = by_bounds(state, target) {
                    return Ok(state.nth_action(0).filter(|_| is_secure));
                }
                // An enhanced transposition cut-off.
                for action in state.actions() {
                    let known = self.memory.positions.get(&key(&state.after(action)));
                    if known.is_some_and(|bounds| i32::from(bounds.high) < 1 - target) {
                        return Ok(Some(action));
                    }
                }
                let mut moves = self.rated(state);
                for tried in 0..moves.len() {
                    let rest = &mut moves[tried..];
                    match tried {
                        0 => rest.swap(0, (0..rest.len()).max_by_key(|&at| rest[at]).unwrap_or(0)),
                        1 => rest.sort_unstable_by(|a, b| b.cmp(a)),
                        LIKELY_MOVES if self.meter.thread() > 0 => {
                            let turn = mix(self.meter.thread() as u64, key(state).hash());
                            rest.rotate_left(turn as usize % rest.len());
                        }
                        _ => {}
                    }
                    if self.succeeds(state, rest[0] as Action, target)? {
                        return Ok(Some(rest[0] as Action));
                    }
                }
                Ok(None)
            },
        )
    }

    /// Each move as its priority, above its action.
    #[inline(always)]
    fn rated(&mut self, state: &TongaState) -> Vec<i64> {
        let (game, live, mut rated) = (state.game(), state.live_cells(), Vec::new());
        let workspace = self.memory.workspace.get_or_insert_default();
        rate_moves(state, game.knowledge().network, kernel(), workspace, &mut rated);
        let partners = |cell| (game.geometry().touching(cell, game.diagonal()) & live).len();
        let mut entries = Vec::with_capacity(rated.len());
        for (action, logit) in rated {
            let [own, other] = game.geometry().pair(action);
            let priority = logit + PARTNER * LOGIT * (partners(own) + partners(other)) as f32;
            entries.push((priority as i64) << Action::BITS | i64::from(action));
        }
        entries
    }
}

#[inline(always)]
fn key(state: &TongaState) -> Stones {
    let is_open = state.game().num_cells() <= state.live_cells().len() + MAX_STONES_FOR_SYMMETRY;
    let state = if is_open { state.canonical() } else { *state };
    [state.stones(0).halves(), state.stones(1).halves()]
}

/// Whether the mover secures the target, if that is so however the game goes on.
fn by_bounds(state: &TongaState, target: i32) -> Option<bool> {
    let (game, scores) = (state.game(), state.scores());
    // Joining two islands can lower a product, but no other score.
    if game.scoring() == Scoring::Product {
        return None;
    }
    let is_sure = |seat: usize, target: i32| {
        let payoff_against = |score: u16| {
            let lead = i32::from(scores[seat]) - i32::from(score);
            lead + if lead > 0 { 1 } else { -1 }
        };
        payoff_against(scores[1 - seat]) >= target
            && payoff_against(
                ceiling(game, state.stones(1 - seat), state.live_cells())
                    + game.head_start().of(1 - seat),
            ) >= target
    };
    let seat = state.to_move();
    is_sure(seat, target).then_some(true).or_else(|| is_sure(1 - seat, 1 - target).then_some(false))
}

/// No game gives these stones a larger sum or sum of squares. Their islands stay within those that all
/// `live` cells would make, and they get at most half of those cells.
fn ceiling(game: Tonga, stones: Cells, live: Cells) -> u16 {
    let (mut with_all, mut with_half) = ([0; 3], [0; 3]);
    for island in game.geometry().islands(stones | live) {
        rank(&mut with_all, island.len() as u8);
        rank(&mut with_half, (island & stones).len() as u8);
    }
    with_half[0] += live.len() as u8 / 2;
    game.score(&with_all).min(game.score(&with_half))
}
