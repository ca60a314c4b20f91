//! A position's priors, packed so that the likeliest untried action is the largest number.
//!
//! ```text
//! | 22 bits: 1 + weight, in fixed point | 10 bits: scrambled action |
//! ```
//!
//! The action is scrambled with a random salt,
//! so that equal priors are tried in an order that favours no part of the board.

use rules::Action;
use thiserror::Error;

/// 0 stands for an action that is illegal, or that has been tried.
pub type Key = u32;

const ACTION_BITS: u32 = 10;
const ACTION_MASK: u32 = (1 << ACTION_BITS) - 1;
/// Near 1024 over the golden ratio, and odd, so that it has an inverse modulo 1024.
const SCRAMBLE: u32 = 633;
const UNSCRAMBLE: u32 = 969;
const _: () = assert!((SCRAMBLE * UNSCRAMBLE) & ACTION_MASK == 1);
const _: () = assert!(8 * rules::tonga::MAX_SIZE.pow(2) <= 1 << ACTION_BITS);

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("a prior is negative or not finite")]
pub struct BadPrior;

/// A float that an evaluator may return. Maxima are taken of the bits, because the compiler
/// vectorizes those of integers only.
pub trait Weight: Copy + Sync {
    /// The largest weight of a legal action, if all the weights are finite and not negative.
    fn largest(weights: &[Self], mask: &[i8]) -> Result<Self, BadPrior>;

    /// From 0 to 1 for a legal action, and 1 if all of those have the weight 0.
    fn relative_to(self, largest: Self) -> f32;
}

macro_rules! impl_weight {
    ($($float:ty),*) => {$(
        impl Weight for $float {
            #[inline(always)]
            fn largest(weights: &[Self], mask: &[i8]) -> Result<Self, BadPrior> {
                let (mut of_all, mut of_legal) = (0, 0);
                for (weight, &legal) in weights.iter().zip(mask) {
                    // Adding 0 turns -0 into 0. Every other bad weight has bits above any good one.
                    let bits = (weight + 0.0).to_bits();
                    of_all = bits.max(of_all);
                    of_legal = if legal == 0 { 0 } else { bits }.max(of_legal);
                }
                (of_all <= Self::MAX.to_bits()).then(|| Self::from_bits(of_legal)).ok_or(BadPrior)
            }

            #[inline(always)]
            fn relative_to(self, largest: Self) -> f32 {
                if largest == 0.0 { 1.0 } else { (self / largest) as f32 }
            }
        }
    )*};
}
impl_weight!(f32, f64);

/// What turns one position's keys back into actions and probabilities.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scale {
    salt: u32,
    per_unit: f32,
}

impl Scale {
    #[inline(always)]
    pub fn action(self, key: Key) -> Action {
        let folded = (key.wrapping_mul(UNSCRAMBLE) ^ self.salt >> ACTION_BITS) & ACTION_MASK;
        (fold(folded).wrapping_sub(self.salt).wrapping_mul(UNSCRAMBLE) & ACTION_MASK) as Action
    }

    #[inline(always)]
    pub fn prior(self, key: Key) -> f32 {
        (key >> ACTION_BITS).saturating_sub(1) as f32 * self.per_unit
    }
}

/// Mixes an action's upper bits into its lower ones. Doing it twice undoes it.
#[inline(always)]
fn fold(code: u32) -> u32 {
    code ^ (code & ACTION_MASK) >> (ACTION_BITS / 2)
}

/// Masks and normalizes `weights` into `keys`. The mask must allow an action.
#[inline(always)]
pub fn pack<W: Weight>(
    weights: &[W],
    mask: &[i8],
    salt: u32,
    keys: &mut [Key],
) -> Result<Scale, BadPrior> {
    let largest = W::largest(weights, mask)?;
    let (mut total, mut code) = (0, salt);
    for ((key, weight), &legal) in keys.iter_mut().zip(weights).zip(mask) {
        // Floats from 4 to 8 lie 2⁻²¹ apart, so this rounds to a whole number of such units.
        let units = (weight.relative_to(largest) + 4.0).to_bits() & ((1 << 22) - 1);
        let keep = if legal == 0 { 0 } else { Key::MAX };
        total += units & keep;
        let scrambled = (fold(code) ^ salt >> ACTION_BITS).wrapping_mul(SCRAMBLE);
        *key = ((units + 1) << ACTION_BITS | scrambled & ACTION_MASK) & keep;
        code = code.wrapping_add(SCRAMBLE);
    }
    Ok(Scale { salt, per_unit: 1.0 / total as f32 })
}

/// The key of the likeliest untried action, or 0.
#[inline(always)]
pub fn likeliest(keys: &[Key]) -> Key {
    keys.iter().fold(0, |best, &key| best.max(key))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn priors<W: Weight>(weights: [W; 4]) -> Result<[f32; 4], BadPrior> {
        let mut keys = [0; 4];
        let scale = pack(&weights, &[1, 0, 1, 1], 0xdead_beef, &mut keys)?;
        assert_eq!([0, 2, 3].map(|action| scale.action(keys[action])), [0, 2, 3]);
        Ok(keys.map(|key| scale.prior(key)))
    }

    #[test]
    fn weights_of_any_magnitude_are_masked_and_normalized() {
        let expected = Ok([0.5, 0.0, 0.0, 0.5]);
        assert_eq!(priors([f32::MAX, 1.0, -0.0, f32::MAX]), expected);
        assert_eq!(priors([1e-45, f32::MAX, 0.0, 1e-45]), expected);
        assert_eq!(priors([1e-300, 1e300, 0.0, 1e-300f64]), expected);
        assert_eq!(priors([2.0, 9.0, 1.0, 1.0f32]), Ok([0.5, 0.0, 0.25, 0.25]));
        assert_eq!(priors([0.0, 9.0, 0.0, 0.0f32]), priors([1.0f32; 4]));
    }

    #[test]
    fn a_bad_weight_is_refused_even_on_an_illegal_action() {
        for bad in [f32::NAN, -f32::NAN, f32::INFINITY, -1e-45] {
            assert_eq!(priors([1.0, bad, 1.0, 1.0]), Err(BadPrior));
            assert_eq!(priors([f64::from(bad), 1.0, 1.0, 1.0]), Err(BadPrior));
        }
    }
}
