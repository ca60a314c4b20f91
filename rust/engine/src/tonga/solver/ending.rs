//! The last few moves, where the solver spends nearly all its time.
//!
//! The live cells and their pairs are numbered anew, so that a set of either is one word. Each cell
//! knows the islands at its sides, so a move needs no flood fill.

use arrayvec::ArrayVec;
use fearless_simd::Simd;
use rules::bits::members;
use rules::tonga::{Scoring, Tonga, TongaState};
use rules::{Action, Direction, State};

use super::islands::{Islands, MAX_CELLS, NOTHING};
use super::sizes::{MAX_STONES, POINT, Standing, lead_needed};
use crate::runtime::{Meter, Spent};

/// More than [`MAX_CELLS`] cells can make.
const MAX_PAIRS: usize = 64;

/// The cost, in nodes, of numbering the cells and finding the islands.
const SETUP_NODES: u32 = 8;

// A move's priority, tuned for the least time on close endings of the default game. It falls with
// each pair that the move leaves free. It rises with each colour's gain on the mover's own cell, and
// falls with that on the other cell.
const PAIR_LEFT: i32 = 256;
const OWN_CELL: [i32; 2] = [8, 3];
const OTHER_CELL: [i32; 2] = [3, 6];

/// With fewer pairs, a bound costs more than it saves.
const MIN_BOUNDED: u32 = 3;

const RESULT_BITS: u32 = 10;

/// The transposition table of one ending at a time. An entry has the number of the ending, a
/// [`Node::stones`], and whether the move to that node succeeded.
pub struct Results {
    entries: [u64; 1 << RESULT_BITS],
    ending: u32,
}

impl Default for Results {
    fn default() -> Self {
        Self { entries: [0; _], ending: 0 }
    }
}

impl Results {
    #[inline(always)]
    fn forget(&mut self) {
        if self.ending == u32::MAX >> 1 {
            *self = Self::default();
        }
        self.ending += 1;
    }

    #[inline(always)]
    fn place_and_key(&self, stones: u32) -> (usize, u64) {
        let place = stones.wrapping_mul(0x9e37_79b9) >> (32 - RESULT_BITS);
        (place as usize, u64::from(self.ending) << 33 | u64::from(stones) << 1)
    }
}

#[derive(Clone, Copy)]
struct Node {
    /// Those that are free.
    pairs: u64,
    /// The mover's new stones in the low half, and the other's in the high.
    stones: u32,
    /// By how much the mover's final standing must pass the other's.
    need: Standing,
}

/// The cell of the mover's own stone, and of the other.
type Move = [usize; 2];

struct Ending<'a, 'b, S> {
    simd: S,
    game: Tonga,
    /// By pair, its two cells.
    cells: [[u8; 2]; MAX_PAIRS],
    /// By cell, the pairs that it is in.
    pairs: [u64; MAX_CELLS],
    /// Whether more stones never lower a standing, and all that can come fit in one.
    has_bounds: bool,
    results: &'a mut Results,
    meter: &'a mut Meter<'b>,
}

/// An action that secures the target, in a game with from 2 to [`MAX_CELLS`] live cells.
#[inline(never)]
pub fn secure<S: Simd>(
    simd: S,
    state: &TongaState,
    target: i32,
    results: &mut Results,
    meter: &mut Meter,
) -> Result<Option<Action>, Spent> {
    meter.count(SETUP_NODES)?;
    results.forget();
    simd.vectorize(
        #[inline(always)]
        || {
            let (game, live, seat) = (state.game(), state.live_cells(), state.to_move());
            let (geometry, free) = (game.geometry(), state.legal_cells());
            let number = |cell: usize| (live.0 & ((1 << cell) - 1)).count_ones() as usize;
            let (mut cells, mut pairs, mut count) = ([[0; 2]; MAX_PAIRS], [0; MAX_CELLS], 0);
            let mut neighbours = [[NOTHING; 4]; MAX_CELLS];
            for (place, direction) in Direction::FORWARD.into_iter().enumerate() {
                for cell in free[direction as usize].iter() {
                    let [a, b] = [number(cell), number(cell + geometry.offset(direction) as usize)];
                    cells[count] = [a as u8, b as u8];
                    (pairs[a], pairs[b]) = (pairs[a] | 1 << count, pairs[b] | 1 << count);
                    if matches!(direction, Direction::East | Direction::South) {
                        (neighbours[a][place], neighbours[b][2 + place]) = (b as u8, a as u8);
                    }
                    count += 1;
                }
            }
            let mut colors = [Islands::none(neighbours); 2];
            for (islands, color) in colors.iter_mut().zip([seat, 1 - seat]) {
                for (place, island) in geometry.islands(state.stones(color)).enumerate() {
                    let liberties = geometry.beside(island) & live;
                    islands.add(place, island.len() as u8, liberties.iter().map(number));
                }
            }
            let has_bounds =
                game.scoring() != Scoring::Product && (state.stones(0) | live).len() <= MAX_STONES;
            let need = lead_needed(game, seat, target);
            let found = Ending { simd, game, cells, pairs, has_bounds, results, meter }.search(
                &colors[0],
                &colors[1],
                Node { pairs: (1 << count) - 1, stones: 0, need },
            )?;
            Ok(found.and_then(|[own, other]| {
                let (own, other) = (live.nth(own), Some(live.nth(other)));
                let direction =
                    game.directions().iter().find(|&&way| geometry.neighbour(own, way) == other);
                direction.map(|&direction| geometry.action(direction, own))
            }))
        },
    )
}

impl<S: Simd> Ending<'_, '_, S> {
    #[inline(always)]
    fn cells_of(&self, pair: usize) -> Move {
        // The remainders change nothing, but spare the bounds checks.
        let [a, b] = self.cells[pair % MAX_PAIRS];
        [usize::from(a) % MAX_CELLS, usize::from(b) % MAX_CELLS]
    }

    #[inline(always)]
    fn pairs_after(&self, node: &Node, [a, b]: Move) -> u64 {
        node.pairs & !(self.pairs[a] | self.pairs[b])
    }

    /// Whether the `leader`'s standing passes the other's by `need`, though that gets every live cell.
    #[inline(never)]
    fn is_out_of_reach(
        &self,
        leader: &Islands,
        other: &Islands,
        pairs: u64,
        need: Standing,
    ) -> bool {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut most = *other;
                for cell in (0..MAX_CELLS).filter(|&cell| self.pairs[cell] & pairs != 0) {
                    most = most.with(self.simd, cell);
                }
                leader.sizes.standing(self.game) - most.sizes.standing(self.game) >= need
            },
        )
    }

    #[inline(always)]
    fn last_move_succeeds(
        &self,
        own: &Islands,
        other: &Islands,
        [a, b]: Move,
        need: Standing,
    ) -> bool {
        own.standing_with(self.game, a) - other.standing_with(self.game, b) >= need
    }

    #[inline(always)]
    fn succeeds(
        &mut self,
        own: &Islands,
        other: &Islands,
        node: &Node,
        [a, b]: Move,
    ) -> Result<bool, Spent> {
        let (pairs, need) = (self.pairs_after(node, [a, b]), 1 - node.need);
        if pairs == 0 {
            return Ok(self.last_move_succeeds(own, other, [a, b], node.need));
        }
        let stones = (node.stones | 1 << a).rotate_left(16) | 1 << b;
        let (place, key) = self.results.place_and_key(stones);
        if self.results.entries[place] & !1 == key {
            return Ok(self.results.entries[place] & 1 == 1);
        }
        let (own, other) = (other.with(self.simd, b), own.with(self.simd, a));
        if pairs.is_power_of_two() {
            let [c, d] = self.cells_of(pairs.trailing_zeros() as usize);
            return Ok(!self.last_move_succeeds(&own, &other, [c, d], need)
                && !self.last_move_succeeds(&own, &other, [d, c], need));
        }
        let succeeds = self.search(&own, &other, Node { pairs, stones, need })?.is_none();
        self.results.entries[place] = key | u64::from(succeeds);
        Ok(succeeds)
    }

    /// A move with which the mover gets the lead that it needs.
    #[inline(never)]
    fn search(
        &mut self,
        own: &Islands,
        other: &Islands,
        node: Node,
    ) -> Result<Option<Move>, Spent> {
        self.simd.vectorize(
            #[inline(always)]
            || {
                self.meter.count(1)?;
                let (game, count) = (self.game, node.pairs.count_ones());
                if self.has_bounds && count >= MIN_BOUNDED {
                    // Only a lead of a point for each pair is likely to be out of reach.
                    let spare = own.sizes.standing(game) - other.sizes.standing(game) - node.need;
                    let safe = POINT * Standing::from(count);
                    if spare > safe && self.is_out_of_reach(own, other, node.pairs, node.need) {
                        return Ok(Some(self.cells_of(node.pairs.trailing_zeros() as usize)));
                    }
                    if spare < -safe && self.is_out_of_reach(other, own, node.pairs, 1 - node.need)
                    {
                        return Ok(None);
                    }
                }
                let gains = [own.gains(self.simd, game), other.gains(self.simd, game)];
                let worth = |cell: usize, weights: [i32; 2]| {
                    weights[0] * gains[0][cell] as i32 + weights[1] * gains[1][cell] as i32
                };
                // Each move is its priority, above its two cells.
                let (mut moves, mut next) = (ArrayVec::<i32, { 2 * MAX_PAIRS }>::new(), i32::MIN);
                for pair in members(node.pairs) {
                    let [a, b] = self.cells_of(pair);
                    let left = PAIR_LEFT * self.pairs_after(&node, [a, b]).count_ones() as i32;
                    for [a, b] in [[a, b], [b, a]] {
                        let priority = worth(a, OWN_CELL) - worth(b, OTHER_CELL) - left;
                        let entry = priority << 8 | (a * MAX_CELLS + b) as i32;
                        moves.push(entry);
                        next = next.max(entry);
                    }
                }
                while next > i32::MIN {
                    let cells = [usize::from(next as u8) / MAX_CELLS, next as usize % MAX_CELLS];
                    if self.succeeds(own, other, &node, cells)? {
                        return Ok(Some(cells));
                    }
                    let later = |&entry| if entry < next { entry } else { i32::MIN };
                    next = moves.iter().map(later).fold(i32::MIN, i32::max);
                }
                Ok(None)
            },
        )
    }
}
