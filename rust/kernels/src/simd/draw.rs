//! Random choices in many games at once.

use rules::random::{COINS_PER_DRAW, Coins, GROUP, Purpose, Rng, xoshiro_step};

use crate::simd::InstructionSet;
use crate::simd::lanes::{Lanes, or_both};
use crate::simd::number::Number;

/// The [`rules::random::Coins`] of a block of games: a generator in each word.
#[derive(Clone, Copy)]
pub struct BlockCoins<S: InstructionSet>([Lanes<S>; 4]);

impl<S: InstructionSet> BlockCoins<S> {
    /// `first` is the block's first game, a multiple of [`GROUP`].
    #[inline(always)]
    pub fn new(simd: S, seed: u64, first: u64) -> Self {
        let mut state = [Lanes::none(simd); 4];
        for word in 0..Lanes::<S>::WORDS {
            let rng = Rng::new(seed, first / GROUP + word as u64, Purpose::Coins);
            for (vector, value) in state.iter_mut().zip(rng.words()) {
                vector.words_mut()[word] = value;
            }
        }
        Self(state)
    }

    #[inline(always)]
    pub fn simd(&self) -> S {
        self.0[0].simd()
    }

    /// The coins that one game has left.
    #[inline(always)]
    pub fn of_lane(&self, lane: usize) -> Coins {
        let [a, b, c, d] = &self.0;
        Coins::resumed([a, b, c, d].map(|vector| vector.words()[lane / 64]), lane as u64)
    }

    #[inline(always)]
    pub fn toss(&mut self) -> Lanes<S> {
        xoshiro_step::<_, u32>(&mut self.0)
    }

    /// Long multiplication of the bound by a random fraction, keeping only the whole part.
    #[inline(always)]
    pub fn below<const DIGITS: usize>(&mut self, bound: &Number<S, DIGITS>) -> Number<S, DIGITS> {
        let mut product = Number::zero(bound.simd());
        for _ in 0..COINS_PER_DRAW {
            product.average_with(&bound.only(self.toss()));
        }
        product
    }
}

/// Finds the set bit with `index` set bits before it. Returns one bit for its group, and one for
/// its place in the group; none in games that have no such bit.
#[inline(always)]
pub fn nth_set<S: InstructionSet, const GROUPS: usize>(
    groups: &[[Lanes<S>; 4]; GROUPS],
    index: &Number<S, 6>,
) -> ([Lanes<S>; GROUPS], [Lanes<S>; 4]) {
    let (simd, none) = (index.simd(), Lanes::none(index.simd()));
    let (mut in_group, mut bits) = ([none; GROUPS], [none; 4]);
    let (mut counted, mut skipped, mut found) = (Number::zero(simd), Number::zero(simd), none);
    for (group, here) in groups.iter().zip(&mut in_group) {
        let before = counted.resized::<2>();
        counted.count_four(*group);
        let reached = index.is_below(&counted);
        (*here, found) = (reached ^ found, reached);
        skipped.take(*here, &before);
        for place in 0..4 {
            bits[place] = or_both(bits[place], *here, group[place]);
        }
    }
    let mut rest = index.resized::<2>().minus(&skipped);
    for bit in &mut bits {
        let is_next = !rest.is_positive();
        rest.decrement(*bit);
        *bit &= is_next;
    }
    (in_group, bits)
}
