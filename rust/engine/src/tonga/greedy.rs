//! Greedy play in Tonga, without trying the moves.
//!
//! A colour's score depends on its own stones alone. So a move is worth the mover's score after a
//! stone on one cell, less the other colour's after a stone on the other.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, u8x32, u16x32};
use rules::random::below;
use rules::tonga::{Scoring, Tonga, TongaState};
use rules::{Action, Cells, Direction, Game, State};

use super::islands::{ByCell, Islands, MAX_CHUNKS, Scores, chunks, sideways};
use crate::kernel::Kernel;
use crate::on_kernel;
use crate::search::{Greedy, Turn};

/// The usual size gets code of its own, in which every loop is unrolled.
const USUAL: usize = 9;

#[derive(Default)]
pub struct TongaGreedy {
    islands: [Islands; 2],
    /// By direction and chunk, the cells for the mover's own stone in the best moves.
    best: [[u32; MAX_CHUNKS]; 8],
    /// How many of them each direction has.
    counts: [u32; 8],
    bytes: Worths<u8>,
    words: Worths<u16>,
}

/// What each cell is worth for the mover's own stone, and for the other. Both are 0 where it is
/// taken, and so large elsewhere that any two outweigh any one.
type Worths<T> = [ByCell<T>; 2];

trait Worth<S: Simd>: Scores<S> {
    fn of(greedy: &mut TongaGreedy) -> &mut Worths<Self::Element>;
}

impl<S: Simd> Worth<S> for u8x32<S> {
    #[inline(always)]
    fn of(greedy: &mut TongaGreedy) -> &mut Worths<u8> {
        &mut greedy.bytes
    }
}

impl<S: Simd> Worth<S> for u16x32<S> {
    #[inline(always)]
    fn of(greedy: &mut TongaGreedy) -> &mut Worths<u16> {
        &mut greedy.words
    }
}

impl Greedy<Tonga> for TongaGreedy {
    fn choose(turns: &mut [Turn<Tonga, Self>], kernel: Kernel) {
        let Some(game) = turns.first().map(|turn| turn.state.game()) else { return };
        on_kernel!(kernel, simd => match (game.size(), game.scoring()) {
            (USUAL, Scoring::Sum) => choose::<_, u8x32<_>>(simd, game, USUAL, turns),
            (size, Scoring::Sum) => choose::<_, u8x32<_>>(simd, game, size, turns),
            (size, _) => choose::<_, u16x32<_>>(simd, game, size, turns),
        });
    }

    fn might_choose(&mut self, state: &TongaState, action: Action, kernel: Kernel) -> bool {
        let (direction, cell) = state.game().geometry().split(action);
        self.choose_one(state, 0, kernel);
        self.best_cells(direction as usize).contains(cell)
    }
}

/// Each stage takes all games in turn, so that no load waits for the stage before to store it.
#[inline(always)]
fn choose<S: Simd, V: Worth<S>>(
    simd: S,
    game: Tonga,
    size: usize,
    turns: &mut [Turn<Tonga, TongaGreedy>],
) {
    for Turn { memory, state, .. } in &mut *turns {
        for (color, islands) in memory.islands.iter_mut().enumerate() {
            islands.catch_up(simd, size, state.stones(color));
        }
    }
    for Turn { memory, state, .. } in &mut *turns {
        memory.weigh_cells::<S, V>(simd, game, size, state.to_move());
    }
    for Turn { memory, .. } in &mut *turns {
        memory.find_best::<S, V>(simd, game.diagonal(), size);
    }
    for Turn { memory, random, action, .. } in turns {
        let (mut counted, mut ends) = (0, [0; 8]);
        for (end, count) in ends.iter_mut().zip(memory.counts) {
            counted += count;
            *end = counted;
        }
        let index = below(*random, counted as usize) as u32;
        let place = ends.iter().filter(|&&end| end <= index).count() % 8;
        let index = index + memory.counts[place] - ends[place];
        *action = (place * size * size + memory.best_cells(place).nth(index as usize)) as Action;
    }
}

impl TongaGreedy {
    #[inline(always)]
    fn best_cells(&self, direction: usize) -> Cells {
        Cells(self.best[direction].iter().rev().fold(0, |all, &bits| all << 32 | u128::from(bits)))
    }

    #[inline(always)]
    fn weigh_cells<S: Simd, V: Worth<S>>(
        &mut self,
        simd: S,
        game: Tonga,
        size: usize,
        mover: usize,
    ) {
        let limit = V::splat(simd, V::LIMIT);
        for side in 0..2 {
            let color = (mover ^ side) % 2;
            let leaders = self.islands[color].leaders(simd, game);
            for chunk in chunks(size) {
                let beside = self.islands[color].beside(simd, size, chunk);
                let score: V = Islands::scores_after(game, leaders, beside);
                let worth = if side == 0 { limit + score } else { limit + limit - score };
                let [white, black]: [i8x32<S>; 2] = [
                    self.islands[0].sizes.load(simd, chunk, 0),
                    self.islands[1].sizes.load(simd, chunk, 0),
                ];
                let [east, west] = sideways(simd, size, chunk);
                let is_empty = (white | black).simd_eq(0).to_vector() & (east | west);
                V::of(self)[side].store(chunk, worth & V::from_signed(is_empty));
            }
        }
    }

    #[inline(always)]
    fn find_best<S: Simd, V: Worth<S>>(&mut self, simd: S, diagonal: bool, size: usize) {
        let mut best = V::splat(simd, 0.into());
        for chunk in chunks(size) {
            let mut partner = V::splat(simd, 0.into());
            for other in self.partners::<S, V>(simd, diagonal, size, chunk) {
                partner = partner.max(other);
            }
            best = best.max(partner + V::of(self)[0].load::<S, V>(simd, chunk, 0));
        }
        let (best, mut counts) = (V::splat(simd, best.reduce_max()), [0; 8]);
        for chunk in chunks(size) {
            let needed = best - V::of(self)[0].load::<S, V>(simd, chunk, 0);
            let partners = self.partners::<S, V>(simd, diagonal, size, chunk);
            for direction in 0..8 {
                let bits = partners[direction].simd_eq(needed).to_bitmask() as u32;
                self.best[direction][chunk] = bits;
                counts[direction] += bits.count_ones();
            }
        }
        self.counts = counts;
    }

    /// By direction, the worth of the other stone's cell, or 0 where that makes no move.
    #[inline(always)]
    fn partners<S: Simd, V: Worth<S>>(
        &mut self,
        simd: S,
        diagonal: bool,
        size: usize,
        chunk: usize,
    ) -> [V; 8] {
        let [east, west] = sideways(simd, size, chunk);
        let (east, west) = (V::from_signed(east), V::from_signed(west));
        let mut partners = [V::splat(simd, 0.into()); 8];
        macro_rules! load {
            ($($place:literal)*) => {$(
                let (down, right) = Direction::ALL[$place].step();
                let worth: V = V::of(self)[1].load(simd, chunk, down * size as isize + right);
                partners[$place] = [worth & west, worth, worth & east][(right + 1) as usize];
            )*};
        }
        load!(0 1 2 3);
        if diagonal {
            load!(4 5 6 7);
        }
        partners
    }
}
