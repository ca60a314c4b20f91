//! Turning a rate for each action into a move.

use fearless_simd::{Select, Simd, SimdBase, SimdFloat, SimdFloatElement, SimdMask, f32x16, f64x8};
use rules::bits::{members, nth_member};
use rules::random::mix;
use rules::{Action, Game, State};

use crate::kernel::Kernel;
use crate::on_kernel;

/// A bit for each action of the largest board, and a word to spare.
type Actions = [u64; 18];

/// A word of [`Actions`] with fewer members is quicker to go through one by one.
const SPARSE: u32 = 6;

/// A rate so far below the highest, in units of the temperature, has no chance worth a number.
const HOPELESS: f64 = -40.0;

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
    let mut weights = Vec::with_capacity(if temperature > 0.0 { width } else { 0 });
    for ((state, row), &seed) in states.iter().zip(rates.chunks_exact(width)).zip(seeds) {
        let legal = legal_actions(state);
        let legal = &legal[..width.div_ceil(64)];
        let action = pick_one(kernel, legal, (row, temperature), mix(seed), &mut weights);
        out.push(action.map_or(-1, i64::from));
    }
}

#[inline(always)]
fn legal_actions(state: &impl State) -> Actions {
    let (mut legal, mut first) = (Actions::default(), 0);
    state.legal_runs(|run, length| {
        let (word, shift) = (first / 64, first % 64);
        legal[word] |= (run as u64) << shift;
        legal[word + 1] |= (run >> (64 - shift)) as u64;
        legal[word + 2] |= ((run >> 64) >> (64 - shift)) as u64;
        first += length;
    });
    legal
}

fn pick_one<R: Rate>(
    kernel: Kernel,
    legal: &[u64],
    (row, temperature): (&[R], f64),
    random: u64,
    weights: &mut Vec<(f64, Action)>,
) -> Option<Action> {
    on_kernel!(kernel, simd => {
        let top = highest(simd, legal, row)?;
        if temperature > 0.0 && top.into().is_finite() {
            return draw(legal, row, (top.into(), temperature), random, weights);
        }
        let (mut best, mut count) = (Actions::default(), 0);
        for ((best, &legal), rates) in best.iter_mut().zip(legal).zip(row.chunks(64)) {
            *best = equal(simd, legal, rates, top);
            count += best.count_ones();
        }
        let mut index = ((u128::from(random) * u128::from(count)) >> 64) as u32;
        for (word, best) in best[..legal.len()].iter().enumerate() {
            match index.checked_sub(best.count_ones()) {
                Some(rest) => index = rest,
                None => return Some((64 * word + nth_member(*best, index as usize)) as Action),
            }
        }
        None
    })
}

/// The highest rate of a legal action, unless one is NaN.
#[inline(always)]
fn highest<S: Simd, R: Rate>(simd: S, legal: &[u64], row: &[R]) -> Option<R> {
    let lowest = R::Vector::<S>::splat(simd, R::LOWEST);
    let (mut tops, mut are_numbers) = (lowest, lowest.simd_eq(lowest));
    let (mut top, mut is_number) = (R::LOWEST, true);
    for (&legal, rates) in legal.iter().zip(row.chunks(64)) {
        if rates.len() < 64 || legal.count_ones() < SPARSE {
            for rate in members(legal).map(|action| rates[action]) {
                is_number &= rate >= R::LOWEST;
                top = if rate > top { rate } else { top };
            }
            continue;
        }
        for first in (0..64).step_by(R::Vector::<S>::LEN) {
            let rates = R::Vector::<S>::from_slice(simd, &rates[first..][..R::Vector::<S>::LEN]);
            let mask = <R::Vector<S> as SimdBase<S>>::Mask::from_bitmask(simd, legal >> first);
            let rates = mask.select(rates, lowest);
            are_numbers &= rates.simd_eq(rates);
            tops = tops.max(rates);
        }
    }
    if row.len() >= 64 {
        top = tops.as_slice().iter().fold(top, |top, &rate| if rate > top { rate } else { top });
    }
    (is_number && are_numbers.all_true()).then_some(top)
}

/// Those of up to 64 `legal` actions whose rate is `top`.
#[inline(always)]
fn equal<S: Simd, R: Rate>(simd: S, legal: u64, rates: &[R], top: R) -> u64 {
    if rates.len() < 64 || legal.count_ones() < SPARSE {
        return members(legal).map(|action| u64::from(rates[action] == top) << action).sum();
    }
    let mut equal = 0;
    for first in (0..64).step_by(R::Vector::<S>::LEN) {
        let rates = R::Vector::<S>::from_slice(simd, &rates[first..][..R::Vector::<S>::LEN]);
        equal |= rates.simd_eq(R::Vector::<S>::splat(simd, top)).to_bitmask() << first;
    }
    equal & legal
}

#[inline(always)]
fn draw<R: Rate>(
    legal: &[u64],
    row: &[R],
    (top, temperature): (f64, f64),
    random: u64,
    weights: &mut Vec<(f64, Action)>,
) -> Option<Action> {
    let mut total = 0.0;
    weights.clear();
    for (word, &legal) in legal.iter().enumerate() {
        for action in members(legal).map(|bit| 64 * word + bit) {
            let power = (row[action].into() - top) / temperature;
            if power > HOPELESS {
                total += f64::from(libm::expf(power as f32));
                weights.push((total, action as Action));
            }
        }
    }
    let drawn = total * (random >> 11) as f64 / (1u64 << 53) as f64;
    let place = weights.partition_point(|&(sum, _)| sum <= drawn);
    weights.get(place).or(weights.last()).map(|&(_, action)| action)
}
