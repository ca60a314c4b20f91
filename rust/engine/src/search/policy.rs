//! Turning a rate for each action into a move.

use std::f32::consts::LN_2;
use std::f64::consts::LOG2_E;

use fearless_simd::{Select, Simd, SimdBase, SimdFloat, SimdFloatElement, SimdMask, f32x16, f64x8};
use rules::bits::{members, nth_member};
use rules::random::mix;
use rules::{Action, Game, State};

use crate::kernel::Kernel;
use crate::on_kernel;

/// A bit for each action of the largest board, and a word to spare.
type Actions = [u64; 18];

const WHOLE_WORDS: usize = 15;

/// An action is never drawn if its chance is below that of the best by this power of two.
const MIN_EXPONENT: f64 = -50.0;

pub trait Rate: SimdFloatElement + Copy + PartialOrd + Into<f64> + Sync {
    type Vector<S: Simd>: SimdFloat<S, Element = Self>;
    const LOWEST: Self;
}

impl Rate for f32 {
    type Vector<S: Simd> = f32x16<S>;
    const LOWEST: Self = Self::NEG_INFINITY;
}

impl Rate for f64 {
    type Vector<S: Simd> = f64x8<S>;
    const LOWEST: Self = Self::NEG_INFINITY;
}

/// Appends an action for each state, from its row of `rates` and its seed. At temperature 0 that is
/// one of the highest, and otherwise a draw from the softmax. It is -1 if a legal action's rate is
/// NaN, or if the game is over.
pub fn pick<T: State, R: Rate>(
    kernel: Kernel,
    states: &[T],
    (rates, temperature): (&[R], f64),
    seeds: &[u64],
    out: &mut Vec<i64>,
) {
    let Some(width) = states.first().map(|state| state.game().num_actions()) else { return };
    let mut softmax = Softmax { temperature, weights: Vec::new(), actions: Vec::new() };
    on_kernel!(kernel, simd => {
        for ((state, row), &seed) in states.iter().zip(rates.chunks_exact(width)).zip(seeds) {
            let legal = legal_actions(state);
            let action = pick_one(simd, &legal[..width.div_ceil(64)], row, mix(seed), &mut softmax);
            out.push(action.map_or(-1, i64::from));
        }
    });
}

#[inline(always)]
fn legal_actions(state: &impl State) -> Actions {
    let (mut legal, mut first) = (Actions::default(), 0);
    state.legal_runs(
        #[inline(always)]
        |run, length| {
            let (word, shift) = (first / 64, first % 64);
            legal[word] |= (run as u64) << shift;
            legal[word + 1] |= (run >> (64 - shift)) as u64;
            legal[word + 2] |= ((run >> 64) >> (64 - shift)) as u64;
            first += length;
        },
    );
    legal
}

#[inline(always)]
fn pick_one<S: Simd, R: Rate>(
    simd: S,
    legal: &[u64],
    row: &[R],
    random: u64,
    softmax: &mut Softmax,
) -> Option<Action> {
    let mut tops = [R::Vector::<S>::splat(simd, R::LOWEST); WHOLE_WORDS];
    let top = highest(simd, legal, row, &mut tops)?;
    if softmax.temperature > 0.0 && top.into().is_finite() {
        return softmax.draw(legal, row, top.into(), random);
    }
    // Most words have no action with the highest rate.
    let (wanted, whole) = (R::Vector::<S>::splat(simd, top), row.len() / 64);
    let mut words = u64::from(whole < legal.len()) << whole;
    for (word, tops) in tops[..whole].iter().enumerate() {
        words |= u64::from(tops.simd_eq(wanted).any_true()) << word;
    }
    let (mut best, mut count) = (Actions::default(), 0);
    for word in members(words) {
        best[word] = equal(simd, legal[word], &row[64 * word..row.len().min(64 * word + 64)], top);
        count += best[word].count_ones();
    }
    let mut index = ((u128::from(random) * u128::from(count)) >> 64) as u32;
    for word in members(words) {
        match index.checked_sub(best[word].count_ones()) {
            Some(rest) => index = rest,
            None => return Some((64 * word + nth_member(best[word], index as usize)) as Action),
        }
    }
    None
}

/// The highest rate of a legal action, unless one is NaN. `tops` gets those of each whole word.
#[inline(always)]
fn highest<S: Simd, R: Rate>(
    simd: S,
    legal: &[u64],
    row: &[R],
    tops: &mut [R::Vector<S>],
) -> Option<R> {
    let lowest = R::Vector::<S>::splat(simd, R::LOWEST);
    let (mut all, mut are_numbers) = (lowest, lowest.simd_eq(lowest));
    let (words, rest) = row.as_chunks::<64>();
    for ((&legal, rates), tops) in legal.iter().zip(words).zip(tops) {
        let mut top = lowest;
        for first in (0..64).step_by(R::Vector::<S>::LEN) {
            let rates = R::Vector::<S>::from_slice(simd, &rates[first..][..R::Vector::<S>::LEN]);
            let mask = <R::Vector<S> as SimdBase<S>>::Mask::from_bitmask(simd, legal >> first);
            let rates = mask.select(rates, lowest);
            are_numbers &= rates.simd_eq(rates);
            top = top.max(rates);
        }
        (*tops, all) = (top, all.max(top));
    }
    let (mut top, mut is_number) = (R::LOWEST, are_numbers.all_true());
    for rate in members(legal.get(words.len()).copied().unwrap_or(0)).map(|action| rest[action]) {
        is_number &= rate >= R::LOWEST;
        top = if rate > top { rate } else { top };
    }
    if !words.is_empty() {
        top = all.as_slice().iter().fold(top, |top, &rate| if rate > top { rate } else { top });
    }
    is_number.then_some(top)
}

/// Those of up to 64 `legal` actions whose rate is `top`.
#[inline(always)]
fn equal<S: Simd, R: Rate>(simd: S, legal: u64, rates: &[R], top: R) -> u64 {
    if rates.len() < 64 {
        return members(legal).map(|action| u64::from(rates[action] == top) << action).sum();
    }
    let mut equal = 0;
    for first in (0..64).step_by(R::Vector::<S>::LEN) {
        let rates = R::Vector::<S>::from_slice(simd, &rates[first..][..R::Vector::<S>::LEN]);
        equal |= rates.simd_eq(R::Vector::<S>::splat(simd, top)).to_bitmask() << first;
    }
    equal & legal
}

struct Softmax {
    temperature: f64,
    weights: Vec<f32>,
    actions: Vec<Action>,
}

impl Softmax {
    #[inline(always)]
    fn draw<R: Rate>(&mut self, legal: &[u64], row: &[R], top: f64, random: u64) -> Option<Action> {
        self.weights.resize(row.len(), 0.0);
        self.actions.resize(row.len(), 0);
        // The limit keeps the top's own power 0 at the smallest temperatures.
        let (scale, mut count) = ((LOG2_E / self.temperature).min(f64::MAX), 0);
        for (word, &legal) in legal.iter().enumerate() {
            for action in members(legal).map(|bit| 64 * word + bit) {
                let power = (row[action].into() - top) * scale;
                (self.weights[count], self.actions[count]) = (power as f32, action as Action);
                count += usize::from(power > MIN_EXPONENT);
            }
        }
        let weights = &mut self.weights[..count];
        weights.iter_mut().for_each(|weight| *weight = exp2(*weight));
        // Whole numbers, so that the second sum meets the first exactly.
        let share = |weight: &f32| (weight * (1u64 << 52) as f32) as i64;
        let total: i64 = weights.iter().map(share).sum();
        let mut rest = ((u128::from(random) * total as u128) >> 64) as i64;
        let place = weights.iter().position(|weight| {
            rest -= share(weight);
            rest < 0
        });
        Some(self.actions[place?])
    }
}

/// 2 to a power from [`MIN_EXPONENT`] to 0, within a millionth, and the same on every processor.
#[inline(always)]
pub(crate) fn exp2(power: f32) -> f32 {
    // Adding this rounds to a whole number, and leaves that in the lowest bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let rounded = power + ROUNDER;
    let rest = (power - (rounded - ROUNDER)) * LN_2;
    let series =
        [6.0, 5.0, 4.0, 3.0, 2.0, 1.0f32].iter().fold(1.0, |sum, n| 1.0 + sum * rest * n.recip());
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
