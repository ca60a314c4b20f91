//! Random games from several positions at once, with their final boards, for search.

use rules::random::Rng;
use rules::tonga::{MAX_SIZE, TongaState};

use super::{Boards, Endings, Output, Pairs};
use crate::lanes::Lanes;
use crate::simd::Simd;
use crate::{Kernel, MAX_LANES};

/// Game `g` is bit `g % 64` of word `g / 64`.
type Games = [u64; MAX_LANES / 64];

/// The ends of [`MAX_LANES`] games.
pub struct Playouts {
    /// By cell, the games that end with a white stone on it.
    pub white: [Games; MAX_SIZE * MAX_SIZE],
    pub black: [Games; MAX_SIZE * MAX_SIZE],
    /// By seat, the games that it wins alone.
    pub wins: [Games; 2],
    /// By seat and game.
    pub scores: [[u16; MAX_LANES]; 2],
}

impl Default for Playouts {
    fn default() -> Self {
        let cells = [Games::default(); MAX_SIZE * MAX_SIZE];
        Self { white: cells, black: cells, wins: Default::default(), scores: [[0; MAX_LANES]; 2] }
    }
}

impl Kernel {
    /// Independent games, shared evenly, in order, among 1, 2, 4, … or 64 states with the same rules.
    pub fn playouts(self, starts: &[TongaState], rng: &mut Rng, out: &mut Playouts) {
        assert!(starts.len().is_power_of_two() && starts.len() <= 64);
        self.play_all(starts, None, rng.next_u64(), out);
    }

    /// A word of [twin games](super::twins) for each state, which judge it better and sooner.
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
            super::play(self, starts, twins, seed, first, Output::Playouts(out));
        }
    }
}

impl Playouts {
    #[inline(always)]
    pub(super) fn copy<S: Simd, const N: usize>(
        &mut self,
        boards: &Boards<S, N>,
        endings: &Endings,
        first_word: usize,
    ) {
        let (words, stones) = (first_word..first_word + Lanes::<S>::WORDS, boards.stones());
        for cell in 0..boards.size * boards.size {
            let (row, column) = (cell / boards.size, cell % boards.size);
            let white = boards.white[row][column];
            self.white[cell][words.clone()].copy_from_slice(white.words());
            self.black[cell][words.clone()].copy_from_slice((stones[row][column] ^ white).words());
        }
        let games = Lanes::<S>::COUNT;
        for seat in 0..2 {
            self.scores[seat][64 * first_word..][..games]
                .copy_from_slice(&endings.scores[seat][..games]);
        }
        for (word, winners) in words.zip(endings.winners.as_chunks().0) {
            let [white, black] = [gather(winners, 0), gather(winners, 1)];
            (self.wins[0][word], self.wins[1][word]) = (white & !black, black & !white);
        }
    }
}

/// One bit of each byte.
#[inline(always)]
pub fn gather(bytes: &[u8; 64], bit: usize) -> u64 {
    let mut word = 0;
    for (at, eight) in bytes.as_chunks().0.iter().enumerate() {
        // The product gathers the low bits of eight bytes in its top byte.
        let low_bits = u64::from_le_bytes(*eight) >> bit & 0x0101_0101_0101_0101;
        word |= low_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * at);
    }
    word
}
