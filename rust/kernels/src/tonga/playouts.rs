//! Random games from several positions at once, with their final boards, for search.

use rules::random::Rng;
use rules::tonga::{MAX_SIZE, TongaState};

use super::{Boards, Output, Pairs, Verdicts};
use crate::simd::InstructionSet;
use crate::simd::lanes::Lanes;
use crate::start::Shares;
use crate::{Kernel, MAX_LANES};

/// Game `g` is bit `g % 64` of word `g / 64`.
type Games = [u64; MAX_LANES / 64];

/// The ends of [`MAX_LANES`] games.
pub struct Playouts {
    /// By cell, the games that end with a white stone on it.
    pub white: [Games; MAX_SIZE * MAX_SIZE],
    pub black: [Games; MAX_SIZE * MAX_SIZE],
    /// By game, a bit for each seat that wins or draws.
    pub winners: [u8; MAX_LANES],
    /// By seat and game.
    pub scores: [[u16; MAX_LANES]; 2],
}

impl Default for Playouts {
    fn default() -> Self {
        let cells = [Games::default(); MAX_SIZE * MAX_SIZE];
        Self { white: cells, black: cells, winners: [0; MAX_LANES], scores: [[0; MAX_LANES]; 2] }
    }
}

impl Kernel {
    /// Independent games, shared evenly, in order, among 1, 2, 4, … or 64 states with the same rules.
    pub fn playouts(self, starts: &[TongaState], rng: &mut Rng, out: &mut Playouts) {
        assert!(starts.len().is_power_of_two() && starts.len() <= 64);
        self.play_all(starts, None, rng.next_u64(), out);
    }

    /// 64 [twin games](super::twins) for each state. They are quicker than independent games, and
    /// their mean is less noisy.
    pub fn twin_playouts(
        self,
        starts: &[TongaState; MAX_LANES / 64],
        rng: &mut Rng,
        out: &mut Playouts,
    ) {
        self.play_all(starts, Some(&Pairs::shuffled(starts, rng)), rng.next_u64(), out);
    }

    fn play_all(self, starts: &[TongaState], twins: Option<&Pairs>, seed: u64, out: &mut Playouts) {
        for (first, _) in self.blocks(0..MAX_LANES as u64) {
            let starts =
                Shares { states: starts, repeats: (MAX_LANES / starts.len()) as u64, first };
            super::play(self, starts, twins, seed, Output::Playouts(out));
        }
    }
}

impl Playouts {
    #[inline(always)]
    pub(super) fn copy<S: InstructionSet, const N: usize>(
        &mut self,
        boards: &Boards<S, N>,
        verdicts: &Verdicts<S>,
        first_word: usize,
    ) {
        let (words, stones) = (first_word..first_word + Lanes::<S>::WORDS, boards.stones());
        for cell in 0..boards.size * boards.size {
            let (row, column) = (cell / boards.size, cell % boards.size);
            let white = boards.white[row][column];
            self.white[cell][words.clone()].copy_from_slice(white.words());
            self.black[cell][words.clone()].copy_from_slice((stones[row][column] ^ white).words());
        }
        let (first, games) = (64 * first_word, Lanes::<S>::COUNT);
        for seat in 0..2 {
            verdicts.scores(seat, &mut self.scores[seat][first..]);
        }
        self.winners[first..][..games].copy_from_slice(&verdicts.winners()[..games]);
    }
}
