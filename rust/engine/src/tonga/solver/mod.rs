//! Solving Tonga.
//!
//! A colour's score depends only on its own stones, and far fewer sets of one colour occur than
//! positions, so scores are cached. A colour's final score is at least what it has now, and at most
//! what it would have with every live cell, or with half of them all joined to its largest islands.
//! Those bounds cut the search short.

mod reach;
mod survey;

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use rules::tonga::{Geometry, MAX_SIZE, Scoring, Tonga, TongaState};
use rules::{Action, Cells, Direction, Game, State};

use self::reach::Reach;
use self::survey::{Worths, survey};
use crate::kernel::Playouts;
use crate::runtime::{Meter, Spent};
use crate::search::solver::shared::Transpositions;
use crate::search::solver::table::{HashTable, Key, mix};
use crate::search::solver::{Solvable, kernel, lead, payoff};

const MAX_CELLS: usize = MAX_SIZE * MAX_SIZE;
const MAX_MOVES: usize = 8 * MAX_CELLS;

// With fewer live cells than these, each costs more than it saves.
const MIN_STORED: usize = 4;
const MIN_ORDERED: usize = 6;
const MIN_SORTED: usize = 8;
const MIN_SYMMETRIC: usize = 10;
const MIN_LOOKED_UP: usize = 14;
const MIN_SURVEYED: usize = 19;

/// Turns and mirrors of a position are met only while few cells are out of play.
const MAX_STONES_FOR_SYMMETRY: usize = 12;

/// The cache of scores is quickest while it fits the processor's own.
const SCORES_BYTES: usize = 2 << 20;

/// A survey takes as long as so many nodes.
const SURVEY_NODES: u32 = 200;

// The weights of move ordering, tuned for the least time on endings of the default game.
const PARTNER: i32 = 512;
const GAIN: i32 = 128;
const GIFT: i32 = 96;
const KILLER: i32 = 96;

/// [`Cells::halves`]. A `u128` in a table's entry would need padding.
type Halves = [u64; 2];

impl Key for Halves {
    #[inline(always)]
    fn hash(&self) -> u64 {
        mix(mix(self[0], self[1]), 0)
    }
}

impl Key for [Halves; 2] {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [[a, b], [c, d]] = *self;
        mix(mix(a, b), mix(c, d))
    }
}

/// What is known of a position's value.
#[derive(Clone, Copy)]
struct Bounds {
    low: i32,
    high: i32,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { low: i32::MIN, high: i32::MAX }
    }
}

pub struct Memory {
    positions: Transpositions<[Halves; 2], Bounds>,
    scores: HashTable<Halves, u16>,
    playouts: Option<Box<Playouts>>,
}

impl Solvable for Tonga {
    type Memory = Memory;

    fn memories(&self, threads: usize, bytes: usize) -> Vec<Memory> {
        let for_scores = (bytes / 4 / threads).min(SCORES_BYTES);
        let tables = Transpositions::for_threads(threads, bytes - threads * for_scores).into_iter();
        tables
            .map(|positions| Memory {
                positions,
                scores: HashTable::new(for_scores),
                playouts: None,
            })
            .collect()
    }

    fn secure(
        state: &TongaState,
        target: i32,
        memory: &mut Memory,
        meter: &mut Meter,
    ) -> Result<Option<Action>, Spent> {
        let (geometry, reach) =
            (state.game().geometry(), [0, 1].map(|color| Reach::new(state, color)));
        let killers = [0; MAX_CELLS];
        let mut head_start = [0, 1].map(|color| state.game().head_start().of(color).into());
        head_start[state.to_move()] -= lead(target);
        crate::on_kernel!(kernel(), simd => {
            Search { simd, geometry, reach, head_start, killers, memory, meter }
                .secure(state, target, &[0; MAX_CELLS])
        })
    }
}

struct Search<'a, 'b, S> {
    simd: S,
    geometry: &'static Geometry,
    reach: [Reach; 2],
    head_start: [i32; 2],
    /// By the number of moves made, the last action that succeeded.
    killers: [Action; MAX_CELLS],
    memory: &'a mut Memory,
    meter: &'a mut Meter<'b>,
}

impl<S: Simd> Search<'_, '_, S> {
    #[inline(always)]
    fn score(&mut self, color: usize, stones: Cells) -> i32 {
        let known = self.memory.scores.get(&stones.halves());
        self.head_start[color] + i32::from(known.unwrap_or_else(|| self.new_score(color, stones)))
    }

    fn new_score(&mut self, color: usize, stones: Cells) -> u16 {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let score = self.reach[color].score(stones);
                self.memory.scores.put(stones.halves(), score, 1, self.meter);
                score
            },
        )
    }

    #[inline(always)]
    fn key(state: &TongaState, live: usize) -> [Halves; 2] {
        let is_small = state.game().num_cells() <= live + MAX_STONES_FOR_SYMMETRY;
        let state = if is_small && live >= MIN_SYMMETRIC { state.canonical() } else { *state };
        [state.stones(0).halves(), state.stones(1).halves()]
    }

    /// Whether the mover gets the `target`, in a game that may be over.
    #[inline(always)]
    fn reaches(&mut self, state: &TongaState, target: i32, worths: &Worths) -> Result<bool, Spent> {
        let (seat, live) = (state.to_move(), state.live_cells());
        self.meter.count(1)?;
        let key = Self::key(state, live.len());
        let is_stored = live.len() >= MIN_STORED;
        if is_stored {
            self.memory.positions.prefetch(self.simd, &key);
        }
        let scores = [self.score(0, state.stones(0)), self.score(1, state.stones(1))];
        let leader = usize::from(scores[1] > scores[0]);
        if live.is_empty() {
            let is_tied = scores[0] == scores[1];
            return Ok(if is_tied {
                payoff(&state.judge(), seat) >= target
            } else {
                leader == seat
            });
        } else if self.is_out_of_reach(state, live, scores, leader) {
            return Ok(leader == seat);
        } else if !is_stored {
            return Ok(self.secure(state, target, worths)?.is_some());
        }
        let mut bounds = self.memory.positions.get(&key).unwrap_or_default();
        if bounds.low >= target || bounds.high < target {
            return Ok(bounds.low >= target);
        }
        let before = self.meter.nodes();
        let is_reached = self.secure(state, target, worths)?.is_some();
        if is_reached {
            bounds.low = target;
        } else {
            bounds.high = target - 1;
        }
        self.memory.positions.put(key, bounds, self.meter.nodes() - before, self.meter);
        Ok(is_reached)
    }

    /// Whether no game from here brings the other colour up to the `leader`'s score.
    #[inline(always)]
    fn is_out_of_reach(
        &mut self,
        state: &TongaState,
        live: Cells,
        scores: [i32; 2],
        leader: usize,
    ) -> bool {
        let (other, stones) = (1 - leader, state.stones(1 - leader));
        // Joining two islands can lower a product, but no other score.
        if scores[0] == scores[1] || state.game().scoring() == Scoring::Product {
            return false;
        }
        let may_be = scores[leader] > scores[other] + live.len() as i32 / 2;
        let needed = scores[leader] - self.head_start[other];
        scores[leader] > self.score(other, stones | live)
            || may_be && needed > self.reach[other].ceiling(stones, live).into()
    }

    /// By cell, the priority of the mover's own stone there, and of the other.
    ///
    /// A move goes early if it takes cells with many partners, which leaves few replies; if it adds to
    /// the mover's score and little to the other's; and if random games speak for it.
    #[inline(always)]
    fn priorities(
        &mut self,
        state: &TongaState,
        live: Cells,
        worths: &Worths,
    ) -> [[i32; 2]; MAX_CELLS] {
        let (seat, mut priorities) = (state.to_move(), [[0; 2]; MAX_CELLS]);
        for cell in live.iter().take_while(|_| live.len() >= MIN_ORDERED) {
            let stone = Cells::single(cell);
            let partners =
                (self.geometry.touching(stone, state.game().diagonal()) & live).len() as i32;
            let gain = self.score(seat, state.stones(seat) | stone);
            let gift = self.score(1 - seat, state.stones(1 - seat) | stone);
            priorities[cell] = [
                PARTNER * partners + GAIN * gain + worths[cell],
                PARTNER * partners - GIFT * gift - worths[cell],
            ];
        }
        priorities
    }

    /// Whether the table knows that the action secures the target: an enhanced transposition cut-off.
    #[inline(always)]
    fn is_known_to_secure(&self, state: &TongaState, action: Action, target: i32) -> bool {
        let next = state.after(action);
        let bounds = self.memory.positions.get(&Self::key(&next, next.live_cells().len()));
        bounds.is_some_and(|bounds| bounds.high < 1 - target)
    }

    fn secure(
        &mut self,
        state: &TongaState,
        target: i32,
        worths: &Worths,
    ) -> Result<Option<Action>, Spent> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let (live, ply, surveyed) = (state.live_cells(), state.stones(0).len(), &mut None);
                // Ordering takes about as long for each live cell as a node does, so it counts as such.
                self.meter.count(live.len() as u32)?;
                if live.len() >= MIN_SURVEYED {
                    self.meter.count(SURVEY_NODES)?;
                    *surveyed = Some(survey(state, self.memory.playouts.get_or_insert_default()));
                }
                let worths = surveyed.as_ref().unwrap_or(worths);
                // Each move is its priority, above its action.
                let (priorities, mut moves) =
                    (self.priorities(state, live, worths), ArrayVec::<i64, MAX_MOVES>::new());
                for (direction, cells) in Direction::ALL.into_iter().zip(state.legal_cells()) {
                    for cell in cells.iter() {
                        let partner = cell.wrapping_add_signed(self.geometry.offset(direction));
                        let action = self.geometry.action(direction, cell);
                        let killer = if action == self.killers[ply] { KILLER } else { 0 };
                        let priority = priorities[cell][0] + priorities[partner][1] + killer;
                        moves.push(i64::from(priority) << Action::BITS | i64::from(action));
                    }
                }
                let is_large = live.len() >= MIN_LOOKED_UP;
                for action in moves.iter().take_while(|_| is_large).map(|&entry| entry as Action) {
                    if self.is_known_to_secure(state, action, target) {
                        return Ok(Some(action));
                    }
                }
                for tried in 0..moves.len() {
                    let rest = &mut moves[tried..];
                    match tried {
                        0 | 1 => {
                            rest.swap(0, (0..rest.len()).max_by_key(|&at| rest[at]).unwrap_or(0))
                        }
                        2 if live.len() >= MIN_SORTED => rest.sort_unstable_by(|a, b| b.cmp(a)),
                        4 if is_large && self.meter.thread() > 0 => {
                            let turn =
                                mix(self.meter.thread() as u64, state.stones(0).halves().hash());
                            rest.rotate_left(turn as usize % rest.len());
                        }
                        _ => {}
                    }
                    let action = rest[0] as Action;
                    if !self.reaches(&state.after(action), 1 - target, worths)? {
                        self.killers[ply] = action;
                        return Ok(Some(action));
                    }
                }
                Ok(None)
            },
        )
    }
}
