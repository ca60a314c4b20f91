//! Solving Tonga.
//!
//! A colour's score depends only on its own stones, and far fewer sets of one colour occur than
//! positions, so scores are cached. A colour's final score is at least what it has now, and at most
//! what it would have with every live cell. Those bounds cut the search short.

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use rules::tonga::{Geometry, MAX_SIZE, Scoring, Tonga, TongaState};
use rules::{Action, Cells, Direction, State};

use crate::runtime::{Meter, Spent};
use crate::search::solver::table::{HashTable, Key, mix};
use crate::search::solver::{Solvable, kernel};

const MAX_CELLS: usize = MAX_SIZE * MAX_SIZE;
const MAX_MOVES: usize = 8 * MAX_CELLS;
/// With fewer cells to fill, trying the moves takes less time than ordering them.
const FEWEST_CELLS_ORDERED: usize = 5;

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

/// What is known of a position's value. `action` secures `low`.
#[derive(Clone, Copy)]
struct Bounds {
    low: i8,
    high: i8,
    action: Action,
}

impl Default for Bounds {
    fn default() -> Self {
        Self { low: i8::MIN, high: i8::MAX, action: 0 }
    }
}

pub struct Memory {
    /// The transposition table.
    positions: HashTable<[Halves; 2], Bounds>,
    scores: HashTable<Halves, u16>,
}

impl Solvable for Tonga {
    type Memory = Memory;

    fn memory(&self, bytes: usize) -> Memory {
        let for_scores = bytes / 4;
        Memory { positions: HashTable::new(bytes - for_scores), scores: HashTable::new(for_scores) }
    }

    fn secure(
        state: &TongaState,
        target: i8,
        memory: &mut Memory,
        meter: &mut Meter,
    ) -> Result<Option<Action>, Spent> {
        let (game, geometry) = (state.game(), state.game().geometry());
        crate::on_kernel!(kernel(), simd => {
            Search { simd, game, geometry, memory, meter }.secure(state, target)
        })
    }
}

struct Search<'a, 'b, S> {
    simd: S,
    game: Tonga,
    geometry: &'static Geometry,
    memory: &'a mut Memory,
    meter: &'a mut Meter<'b>,
}

impl<S: Simd> Search<'_, '_, S> {
    #[inline(always)]
    fn score(&mut self, stones: Cells) -> i32 {
        self.memory.scores.get(&stones.halves()).unwrap_or_else(|| self.new_score(stones)).into()
    }

    fn new_score(&mut self, stones: Cells) -> u16 {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let score = self.game.score(&self.geometry.island_sizes(stones));
                self.memory.scores.put(stones.halves(), score, 1, self.meter);
                score
            },
        )
    }

    /// Whether the mover gets a `target` of 0 or 1, in a game that may be over.
    #[inline(always)]
    fn reaches(&mut self, state: &TongaState, target: i8) -> Result<bool, Spent> {
        let seat = state.to_move();
        let [own, other] = [state.stones(seat), state.stones(1 - seat)];
        let live = state.live_cells();
        self.meter.count(1)?;
        if live.is_empty() {
            return Ok(match self.score(own) - self.score(other) {
                0 => state.judge().return_of(seat, 2) as i8 >= target,
                lead => lead > 0,
            });
        }
        // Joining two islands can lower a product, but no other score.
        if self.game.scoring() != Scoring::Product {
            if self.score(own) > self.score(other | live) {
                return Ok(true);
            } else if self.score(other) > self.score(own | live) {
                return Ok(false);
            }
        }
        Ok(self.secure(state, target)?.is_some())
    }

    fn secure(&mut self, state: &TongaState, target: i8) -> Result<Option<Action>, Spent> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let key = [state.stones(0).halves(), state.stones(1).halves()];
                let mut bounds = self.memory.positions.get(&key).unwrap_or_default();
                if bounds.low >= target {
                    return Ok(Some(bounds.action));
                } else if bounds.high < target {
                    return Ok(None);
                }
                let before = self.meter.nodes();
                let found = self.expand(state, target)?;
                match found {
                    Some(action) => (bounds.low, bounds.action) = (target, action),
                    None => bounds.high = target - 1,
                }
                self.memory.positions.put(key, bounds, self.meter.nodes() - before, self.meter);
                Ok(found)
            },
        )
    }

    #[inline(always)]
    fn expand(&mut self, state: &TongaState, target: i8) -> Result<Option<Action>, Spent> {
        let seat = state.to_move();
        let [own, other] = [state.stones(seat), state.stones(1 - seat)];
        let legal = state.legal_cells();
        let live = state.live_cells();
        // Ordering takes about as long for each live cell as a node does, so it counts as such.
        self.meter.count(live.len() as u32)?;
        // Move ordering: a move goes early if it adds to the mover's score, adds little to the other's, and
        // takes cells with many partners, which leaves few replies.
        let mut priority = [[0; 2]; MAX_CELLS];
        if live.len() >= FEWEST_CELLS_ORDERED {
            for cell in live.iter() {
                let partners = legal.iter().filter(|&cells| cells.contains(cell)).count() as i32;
                let [gain, gift] = [
                    self.score(own | Cells::single(cell)),
                    self.score(other | Cells::single(cell)),
                ];
                priority[cell] = [partners + 2 * gain, partners - 2 * gift];
            }
        }
        let mut moves = ArrayVec::<(i32, Action), MAX_MOVES>::new();
        for (direction, cells) in Direction::ALL.into_iter().zip(legal) {
            for cell in cells.iter() {
                let partner = cell.wrapping_add_signed(self.geometry.offset(direction));
                let action = self.geometry.action(direction, cell);
                moves.push((priority[cell][0] + priority[partner][1], action));
            }
        }
        while let Some(best) = (0..moves.len()).max_by_key(|&index| moves[index].0) {
            let (_, action) = moves.swap_remove(best);
            if target < 0 || !self.reaches(&state.after(action), 1 - target)? {
                return Ok(Some(action));
            }
        }
        Ok(None)
    }
}
