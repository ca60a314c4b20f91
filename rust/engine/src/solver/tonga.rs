//! Solving Tonga.
//!
//! A colour's score depends only on its own stones, and far fewer sets of one colour occur than
//! positions, so scores are cached. A colour's score with no more stones, and with every cell that
//! can still be filled, bound its final score.

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use rules::bits::Members;
use rules::tonga::{Geometry, MAX_SIZE, Scoring, Tonga, TongaState};
use rules::{Action, State};

use super::meter::{Meter, Spent};
use super::table::{Key, Table, mix};
use super::{Solvable, kernel};

const MAX_CELLS: usize = MAX_SIZE * MAX_SIZE;
const MAX_MOVES: usize = 8 * MAX_CELLS;
/// With fewer cells to fill, trying the moves takes less time than ordering them.
const FEWEST_CELLS_ORDERED: u32 = 5;

/// A set of cells in halves, which spares a table the padding that aligns a `u128`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Cells([u64; 2]);

impl From<u128> for Cells {
    #[inline(always)]
    fn from(cells: u128) -> Self {
        Self([cells as u64, (cells >> 64) as u64])
    }
}

impl Key for Cells {
    #[inline(always)]
    fn hash(&self) -> u64 {
        mix(mix(self.0[0], self.0[1]), 0)
    }
}

impl Key for [Cells; 2] {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [Cells([a, b]), Cells([c, d])] = *self;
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
    positions: Table<[Cells; 2], Bounds>,
    scores: Table<Cells, u16>,
}

impl Solvable for Tonga {
    type Memory = Memory;

    fn memory(&self, bytes: usize) -> Memory {
        let for_scores = bytes / 4;
        Memory { positions: Table::new(bytes - for_scores), scores: Table::new(for_scores) }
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
    fn score(&mut self, stones: u128) -> i32 {
        self.memory.scores.get(&stones.into()).unwrap_or_else(|| self.new_score(stones)).into()
    }

    fn new_score(&mut self, stones: u128) -> u16 {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let score = self.game.score(&self.geometry.island_sizes(stones));
                self.memory.scores.put(stones.into(), score, 1, self.meter);
                score
            },
        )
    }

    /// Whether the mover gets a `target` of 0 or 1, in a game that may be over.
    #[inline(always)]
    fn reaches(&mut self, state: &TongaState, target: i8) -> Result<bool, Spent> {
        let seat = state.to_move();
        let [own, other] = [state.stones(seat), state.stones(1 - seat)];
        let live = live_cells(&state.legal_cells());
        self.meter.count(1)?;
        if live == 0 {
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
                let key = [state.stones(0).into(), state.stones(1).into()];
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
        let live = live_cells(&legal);
        // Two scores for each cell take about as long as a node of Balls.
        self.meter.count(live.count_ones())?;
        // A move is promising if it adds to the mover's score, adds little to the other's, and
        // takes cells with many partners, which leaves few replies.
        let mut promise = [[0; 2]; MAX_CELLS];
        if live.count_ones() >= FEWEST_CELLS_ORDERED {
            for cell in Members(live) {
                let partners = legal.iter().filter(|&cells| cells >> cell & 1 == 1).count() as i32;
                let [gain, gift] = [self.score(own | 1 << cell), self.score(other | 1 << cell)];
                promise[cell] = [partners + 2 * gain, partners - 2 * gift];
            }
        }
        let mut moves = ArrayVec::<(i32, Action), MAX_MOVES>::new();
        for (direction, &cells) in legal.iter().enumerate() {
            for cell in Members(cells) {
                let partner = cell.wrapping_add_signed(self.geometry.offsets[direction]);
                let action = self.geometry.action(direction, cell);
                moves.push((promise[cell][0] + promise[partner][1], action));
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

/// The empty cells that some move can still fill.
#[inline(always)]
fn live_cells(legal: &[u128; 8]) -> u128 {
    legal.iter().fold(0, |live, cells| live | cells)
}
