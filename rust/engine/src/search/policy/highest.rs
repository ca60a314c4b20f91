//! Any one of the legal actions with the highest rate.

use fearless_simd::{Select, Simd, SimdBase, SimdMask};
use rules::Action;
use rules::bits::{members, nth_member};
use rules::random::below;

use super::{Actions, Draw, MAX_ACTIONS, Rate};

/// `None` if no action is legal, or if the rate of one is NaN.
#[inline(always)]
pub fn draw<S: Simd, R: Rate>(simd: S, legal: &[u64], row: &[R], random: u64) -> Option<Draw> {
    let mut tops = [R::Wide::<S>::splat(simd, R::LOWEST); MAX_ACTIONS / 64 - 1];
    let top = highest(simd, legal, row, &mut tops)?;
    // Most words have no action with the highest rate.
    let (wanted, whole) = (R::Wide::<S>::splat(simd, top), row.len() / 64);
    let mut words = u64::from(whole < legal.len()) << whole;
    for (word, tops) in tops[..whole].iter().enumerate() {
        words |= u64::from(tops.simd_eq(wanted).any_true()) << word;
    }
    let (mut best, mut count) = (Actions::default(), 0);
    for word in members(words) {
        best[word] = equal(simd, legal[word], &row[64 * word..row.len().min(64 * word + 64)], top);
        count += best[word].count_ones();
    }
    let mut index = below(random, count as usize) as u32;
    for word in members(words) {
        match index.checked_sub(best[word].count_ones()) {
            Some(rest) => index = rest,
            None => {
                let action = (64 * word + nth_member(best[word], index as usize)) as Action;
                return Some(Draw { action, exponent: 0.0, total: count as f32 });
            }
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
    tops: &mut [R::Wide<S>],
) -> Option<R> {
    let lowest = R::Wide::<S>::splat(simd, R::LOWEST);
    let (mut all, mut are_numbers) = (lowest, lowest.simd_eq(lowest));
    let (words, rest) = row.as_chunks::<64>();
    for ((&legal, rates), tops) in legal.iter().zip(words).zip(tops) {
        let mut top = lowest;
        for first in (0..64).step_by(R::Wide::<S>::LEN) {
            let rates = R::Wide::<S>::from_slice(simd, &rates[first..][..R::Wide::<S>::LEN]);
            let mask = <R::Wide<S> as SimdBase<S>>::Mask::from_bitmask(simd, legal >> first);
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
    for first in (0..64).step_by(R::Wide::<S>::LEN) {
        let rates = R::Wide::<S>::from_slice(simd, &rates[first..][..R::Wide::<S>::LEN]);
        equal |= rates.simd_eq(R::Wide::<S>::splat(simd, top)).to_bitmask() << first;
    }
    equal & legal
}
