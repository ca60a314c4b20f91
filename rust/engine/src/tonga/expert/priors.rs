//! Picking the few moves with the highest priors.

use arrayvec::ArrayVec;
use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, mask32x16};
use rules::tonga::{MAX_SIZE, Tonga};
use rules::{Action, Cells, Direction, Game};

use super::network::{MAX_LOGITS, RUN, run_length};
use crate::kernel::Kernel;
use crate::on_kernel;

/// Zeros before and after the cells' values, so that a neighbour's index is never out of bounds.
const PADDING: usize = MAX_SIZE + 1;

/// A move's prior is the value of its own stone's cell less that of the other's, plus a multiple of
/// its logit.
#[derive(Clone, Copy)]
pub struct Priors {
    values: [f32; PADDING + 128 + PADDING],
    per_logit: f32,
}

impl Default for Priors {
    fn default() -> Self {
        Self { values: [0.0; _], per_logit: 0.0 }
    }
}

impl Priors {
    pub fn new(by_cell: [f32; 128], per_logit: f32) -> Self {
        let mut priors = Self { per_logit, ..Self::default() };
        priors.values[PADDING..][..by_cell.len()].copy_from_slice(&by_cell);
        priors
    }

    /// Appends the best `wanted` of some moves, which are given as cells by direction.
    pub fn best(
        &self,
        kernel: Kernel,
        game: Tonga,
        (moves, logits): ([Cells; 8], &[i16; MAX_LOGITS]),
        wanted: usize,
        out: &mut Vec<(Action, f32)>,
    ) {
        on_kernel!(kernel, simd => {
            let (keys, mut last) = (self.keys(simd, game, moves, logits), i32::MAX);
            for _ in 0..wanted {
                let zero = i32x16::splat(simd, 0);
                let mut tops = zero;
                for keys in &keys {
                    tops = tops.max(keys.simd_lt(last).select(*keys, zero));
                }
                last = tops.reduce_max();
                if last == 0 {
                    break;
                }
                let (direction, cell) = (last as usize >> 7 & 7, last as usize & 127);
                let prior = f32::from_bits(32.0f32.to_bits() | last as u32 >> 10 << 2) - 48.0;
                out.push((game.geometry().action(Direction::ALL[direction], cell), prior));
            }
        });
    }

    /// Floats from 32 to 64 share their exponent, so their mantissas order them. Each move becomes one
    /// positive integer, and the best has the largest:
    ///
    /// ```text
    /// | 21 bits of the mantissa of 48 + prior | 3 bits of direction | 7 bits of cell |
    /// ```
    #[inline(always)]
    fn keys<S: Simd>(
        &self,
        simd: S,
        game: Tonga,
        moves: [Cells; 8],
        logits: &[i16; MAX_LOGITS],
    ) -> ArrayVec<i32x16<S>, { MAX_LOGITS / RUN }> {
        let (length, mut all) = (run_length(game.num_cells()), ArrayVec::new());
        let (zero, lanes) = (i32x16::splat(simd, 0), i32x16::from_fn(simd, |lane| lane as i32));
        for (&direction, cells) in game.directions().iter().zip(moves) {
            let others =
                &self.values[PADDING.wrapping_add_signed(game.geometry().offset(direction))..];
            for first in (0..length).step_by(RUN) {
                let (mut floats, logits) =
                    ([0.0; RUN], &logits[direction as usize * length + first..][..RUN]);
                floats.iter_mut().zip(logits).for_each(|(float, &logit)| *float = logit.into());
                let own = f32x16::from_slice(simd, &self.values[PADDING + first..][..RUN]);
                let priors = own - f32x16::from_slice(simd, &others[first..][..RUN])
                    + 48.0
                    + f32x16::from_slice(simd, &floats) * self.per_logit;
                let bits: i32x16<S> = priors.bitcast();
                let mantissas = (bits - 32.0f32.to_bits() as i32).max(4).min((1 << 23) - 1);
                let keys =
                    mantissas >> 2 << 10 | (lanes + ((direction as usize) << 7 | first) as i32);
                let is_move = mask32x16::from_bitmask(simd, (cells.0 >> first) as u64 & 0xffff);
                all.push(is_move.select(keys, zero));
            }
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use rules::State;
    use rules::random::{Purpose, Rng};
    use rules::tonga::{Scoring, Ties, TongaState};

    use super::*;

    #[test]
    fn every_kernel_picks_the_moves_that_a_sort_does() {
        let mut rng = Rng::new(1, 0, Purpose::Search);
        for case in 0..54 {
            let game =
                Tonga::new(3 + case % 9, case % 2 == 0, 3, Scoring::Sum, Ties::Draw).unwrap();
            let state = TongaState::start(game);
            let state = state.after(state.random_action(&mut rng).unwrap());
            // These numbers add up without rounding.
            let values = std::array::from_fn(|_| rng.below(64) as f32 / 64.0);
            let logits: [_; MAX_LOGITS] = std::array::from_fn(|_| rng.below(4096) as i16 - 2048);
            let prior = |action| {
                let [own, other] = game.geometry().pair(action).map(|cell| cell.nth(0));
                let run = game.geometry().split(action).0 as usize * run_length(game.num_cells());
                values[own] - values[other] + f32::from(logits[run + own]) / 1024.0
            };
            let mut sorted: Vec<_> =
                state.actions().map(|action| (action, prior(action))).collect();
            sorted.sort_by(|a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
            sorted.truncate(40);
            for kernel in Kernel::available() {
                let (priors, mut best) = (Priors::new(values, 1.0 / 1024.0), Vec::new());
                priors.best(kernel, game, (state.legal_cells(), &logits), 40, &mut best);
                assert_eq!(best, sorted);
            }
        }
    }
}
