//! Summing the kernel's twin playouts into each leaf's estimate and each cell's AMAF value.

use std::array::from_fn;

use rules::tonga::{MAX_SIZE, TongaState};
use rules::{Cells, Game, State};

use super::evaluator::TongaEvaluator;
use super::rounded;
use crate::kernel::MAX_LANES;
use crate::search::expert::{Estimate, LEAVES};

/// Each leaf gets 64 playouts, which are one word of a block.
const WORDS: usize = MAX_LANES / 64;
const _: () = assert!(WORDS == LEAVES);

/// A playout's utility is a fixed-point number, in which this stands for 1.
const PARTS: f32 = 4096.0;
/// A playout's lead in utility over its twin is rounded to a whole number from `-STEPS` to `STEPS`,
/// which fits in `BITS`.
const STEPS: f32 = 7.0;
const BITS: usize = 4;

/// Zeros before and after the cells' values, so that a neighbour's index is never out of bounds.
pub(super) const PADDING: usize = MAX_SIZE + 1;

pub(super) type CellValues = [f32; PADDING + u128::BITS as usize + PADDING];

/// A cell is worth as much to black as to white: what one gains, the other loses.
#[inline(always)]
pub(super) fn cell_values(amaf: &[f32]) -> CellValues {
    let ((sums, counts), mut values) = (amaf.split_at(amaf.len() / 2), [0.0; _]);
    for ((value, sum), count) in values[PADDING..].iter_mut().zip(sums).zip(counts) {
        *value = sum / (count + 1.0);
    }
    values
}

impl TongaEvaluator {
    /// White's mean lead and utility in a word of games, and the binary digits of each game's lead over
    /// its twin, counted from `-STEPS`.
    #[inline(always)]
    fn weigh(&self, word: usize) -> (f32, f32, [u64; BITS]) {
        let [white, black] =
            self.playouts.scores.each_ref().map(|all| &all.as_chunks::<64>().0[word]);
        let winners = &self.playouts.winners.as_chunks::<64>().0[word];
        // Fixed-point numbers, because the compiler does not vectorize sums of floats.
        let (mut utilities, mut points, winner) = ([0; 64], 0, self.constants.winner);
        for game in 0..64 {
            let lead = i32::from(white[game]) - i32::from(black[game]);
            let margin = (lead - self.komi) as f32 * self.per_point;
            let win = match self.komi {
                0 => i32::from(winners[game] & 1) - i32::from(winners[game] >> 1),
                komi => (lead - komi).signum(),
            };
            let utility = winner * win as f32 + (1.0 - winner) * margin.clamp(-1.0, 1.0);
            utilities[game] = rounded(utility * PARTS / 2.0);
            points += lead;
        }
        let mut leads = [0; 64];
        for game in 0..32 {
            let lead = rounded((utilities[game] - utilities[game + 32]) as f32 * (STEPS / PARTS));
            leads[game] = (STEPS as i32 + lead) as u8;
            leads[game + 32] = (STEPS as i32 - lead) as u8;
        }
        let utility = utilities.iter().sum::<i32>() as f32 / (64.0 * PARTS);
        (points as f32 / 64.0, 0.5 + utility, from_fn(|bit| gather(&leads, bit)))
    }

    /// Sums up the twin playouts of [`WORDS`] leaves.
    #[inline(always)]
    pub(super) fn sum_up(
        &self,
        leaves: &[TongaState],
        estimates: &mut [Estimate],
        amaf: &mut [f32],
    ) {
        let cells = leaves[0].game().num_cells();
        let mut digits = [[0; WORDS]; BITS];
        for (word, estimate) in estimates.iter_mut().enumerate() {
            let (lead, utility, leads) = self.weigh(word);
            estimate.lead = if self.root.to_move() == 0 { lead } else { -lead };
            estimate.utilities = [utility, 1.0 - utility, 0.0, 0.0];
            for (digit, lead) in digits.iter_mut().zip(leads) {
                digit[word] = lead;
            }
        }

        amaf.fill(0.0);
        for cell in leaves.iter().fold(Cells::NONE, |all, leaf| all | leaf.empty()).iter() {
            // An empty cell ends black in exactly the twins of the games where it ends white, so
            // those games are enough. A stone that was there already adds 0: its 64 leads cancel.
            let white = &self.playouts.white[cell];
            let (mut sums, mut counts) = ([0.0; WORDS], [0.0; WORDS]);
            for word in 0..WORDS {
                let games = white[word].count_ones() as i32;
                let mut leads = -(STEPS as i32) * games;
                for (bit, digit) in digits.iter().enumerate() {
                    leads += ((white[word] & digit[word]).count_ones() as i32) << bit;
                }
                (sums[word], counts[word]) =
                    (leads as f32 * (1.0 / STEPS), (2 * (games % 64)) as f32);
            }
            for word in 0..WORDS {
                amaf[2 * word * cells + cell] = sums[word];
                amaf[(2 * word + 1) * cells + cell] = counts[word];
            }
        }
    }
}

/// One bit of each byte.
#[inline(always)]
fn gather(bytes: &[u8; 64], bit: usize) -> u64 {
    let mut word = 0;
    for (at, eight) in bytes.as_chunks().0.iter().enumerate() {
        // The product gathers the low bits of eight bytes in its top byte.
        let low_bits = u64::from_le_bytes(*eight) >> bit & 0x0101_0101_0101_0101;
        word |= low_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * at);
    }
    word
}
