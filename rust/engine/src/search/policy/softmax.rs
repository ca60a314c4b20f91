//! A draw from the softmax of the legal actions' rates.
//!
//! Those rates are first moved side by side, since in Tonga most actions are not legal. One pass
//! then finds the highest, and another keeps a running sum of the weights in each lane of a vector.
//! Half of a random word picks a lane by its sum, and the other half a weight in that lane.

use std::f32::consts::LN_2;
use std::f64::consts::LOG2_E;

use fearless_simd::{Select, Simd, SimdBase, SimdMask, f32x8};
use rules::Action;
use rules::bits::nth_member;

use super::compress::{Compressed, LANES, compress};
use super::{Draw, MAX_ACTIONS, Rate};

/// An action is never drawn if its chance is below that of the best by this power of two.
const MIN_EXPONENT: f32 = -50.0;

pub struct Softmax<R> {
    /// A rate's distance from the highest, times these two, is its weight's exponent. The first is 1
    /// unless the temperature is so small that the second would not fit an `f32`.
    scales: (f64, f32),
    rates: Compressed<R>,
    sums: [[f32; LANES]; MAX_ACTIONS / LANES],
}

impl<R: Rate> Softmax<R> {
    pub fn new(temperature: f64) -> Self {
        let scale = (LOG2_E / temperature).min(f64::MAX);
        let excess = (scale / 1e30).max(1.0);
        let scales = (excess, (scale / excess) as f32);
        Self { scales, rates: [R::LOWEST; _], sums: [[0.0; LANES]; _] }
    }

    /// `None` if the highest rate of a legal action is not finite, or if the rate of one is NaN.
    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        legal: &[u64],
        row: &[R],
        random: u64,
    ) -> Option<Draw> {
        let count = compress(simd, legal, row, &mut self.rates);
        self.rates[count..][..LANES].fill(R::LOWEST);
        let vectors = &self.rates.as_chunks().0[..count.div_ceil(LANES)];
        let top = highest(simd, vectors).filter(|&top| top.into().is_finite())?;

        let ((excess, scale), zero) = (self.scales, f32x8::splat(simd, 0.0));
        let (mut sum, sums) = (zero, &mut self.sums[..vectors.len()]);
        for (rates, sums) in vectors.iter().zip(sums.iter_mut()) {
            let exponents = R::distances(simd, rates, top, excess) * scale;
            let mut weights = *exponents;
            for weight in &mut weights {
                *weight = exp2(*weight);
            }
            sum += exponents.simd_gt(MIN_EXPONENT).select(f32x8::from_slice(simd, &weights), zero);
            sum.store_slice(sums);
        }

        // A share is below its whole, so the first sum to pass it has just gained a weight above 0.
        let share = |bits: u32, whole: f32| f64::from(bits) / 2f64.powi(32) * f64::from(whole);
        let by_lane = *sums.last()?;
        let (mut totals, mut total) = (by_lane, 0.0);
        for lane in &mut totals {
            total += *lane;
            *lane = total;
        }
        let target = share((random >> 32) as u32, total);
        let lane = totals.iter().filter(|&&total| f64::from(total) <= target).count() % LANES;
        let target = share(random as u32, by_lane[lane]);
        let vector = sums.partition_point(|sums| f64::from(sums[lane]) <= target);
        let exponent = R::distances(simd, &vectors[vector], top, excess)[lane] * scale;
        Some(Draw { action: nth_action(legal, LANES * vector + lane), exponent, total })
    }
}

/// `None` if a rate is NaN.
#[inline(always)]
fn highest<S: Simd, R: Rate>(simd: S, vectors: &[[R; LANES]]) -> Option<R> {
    let mut top = R::Vector::<S>::splat(simd, R::LOWEST);
    let mut are_numbers = top.simd_eq(top);
    for rates in vectors {
        let rates = R::Vector::<S>::from_slice(simd, rates);
        are_numbers &= rates.simd_eq(rates);
        top = top.max(rates);
    }
    are_numbers.all_true().then(|| top.reduce_max())
}

#[inline(always)]
fn nth_action(legal: &[u64], index: usize) -> Action {
    // Without a branch, which the processor could not predict.
    let (mut word, mut before, mut count) = (0, 0, 0);
    for bits in &legal[..legal.len() - 1] {
        count += bits.count_ones() as usize;
        word += usize::from(count <= index);
        before = std::hint::select_unpredictable(count <= index, count, before);
    }
    (64 * word + nth_member(legal[word], index - before)) as Action
}

/// 2 to a power from [`MIN_EXPONENT`] to 0, within a millionth, and the same on every processor.
#[inline(always)]
pub(crate) fn exp2(power: f32) -> f32 {
    // Adding this rounds to a whole number, and leaves that in the lowest bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let rounded = power + ROUNDER;
    // A minimax polynomial, by Estrin's scheme, whose multiplications need not wait for each other.
    const TERMS: [f32; 5] = [LN_2, 0.240_222_42, 0.055_507_336, 0.009_671_513, 0.001_326_472_7];
    let (x, [a, b, c, d, e]) = (power - (rounded - ROUNDER), TERMS);
    let series = (1.0 + a * x) + x * x * ((b + c * x) + x * x * (d + e * x));
    f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23))
}

#[cfg(test)]
mod tests {
    #[test]
    fn powers_of_two_are_within_a_millionth() {
        for power in (0..=50_000).map(|step| step as f32 / -1000.0) {
            assert!((super::exp2(power) / power.exp2() - 1.0).abs() < 1e-6, "{power}");
        }
    }
}
