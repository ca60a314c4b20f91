//! Random choices in many games at once.

use rules::random::{COINS_PER_DRAW, Coins, GROUP, Purpose, Rng, xoshiro_step};

use crate::simd::InstructionSet;
use crate::simd::lanes::{Lanes, or_both};
use crate::simd::number::Number;

/// A coin for each game of a block, as often as it is asked for.
pub trait Toss<S: InstructionSet>: Copy {
    fn simd(&self) -> S;

    fn toss(&mut self) -> Lanes<S>;

    /// Long multiplication of the bound by a random fraction, keeping only the whole part.
    #[inline(always)]
    fn below<const DIGITS: usize>(&mut self, bound: &Number<S, DIGITS>) -> Number<S, DIGITS> {
        let mut product = Number::zero(bound.simd());
        for _ in 0..COINS_PER_DRAW {
            product.average_with(&bound.only(self.toss()));
        }
        product
    }
}

/// The [`rules::random::Coins`] of a block of games: a generator in each word.
#[derive(Clone, Copy)]
pub struct BlockCoins<S: InstructionSet>([Lanes<S>; 4]);

impl<S: InstructionSet> BlockCoins<S> {
    /// `first` is the block's first game, a multiple of [`GROUP`].
    #[inline(always)]
    pub fn new(simd: S, seed: u64, first: u64) -> Self {
        let groups = (first / GROUP..).take(Lanes::<S>::WORDS);
        Self::of(simd, groups.map(|group| Rng::new(seed, group, Purpose::Coins)))
    }

    /// From a generator for each word, or for the first few.
    #[inline(always)]
    fn of(simd: S, generators: impl Iterator<Item = Rng>) -> Self {
        let mut state = [Lanes::none(simd); 4];
        for (word, rng) in generators.enumerate() {
            for (vector, value) in state.iter_mut().zip(rng.words()) {
                vector.words_mut()[word] = value;
            }
        }
        Self(state)
    }

    /// The coins that one game has left.
    #[inline(always)]
    pub fn of_lane(&self, lane: usize) -> Coins {
        let [a, b, c, d] = &self.0;
        Coins::resumed([a, b, c, d].map(|vector| vector.words()[lane / 64]), lane as u64)
    }
}

impl<S: InstructionSet> Toss<S> for BlockCoins<S> {
    #[inline(always)]
    fn simd(&self) -> S {
        self.0[0].simd()
    }

    #[inline(always)]
    fn toss(&mut self) -> Lanes<S> {
        xoshiro_step::<_, u32>(&mut self.0)
    }
}

/// The first coins of game 0 of each seed, for as many seeds as a block has games.
///
/// No two of these games share a generator. The seeds fill the lowest bit of every word first, so that
/// few seeds take little work: [`lane_of_seed`] gives their places.
#[inline(always)]
pub fn tosses_of_seeds<S: InstructionSet>(simd: S, seeds: &[u64], count: usize) -> Vec<Lanes<S>> {
    let (mut tosses, low_bits) = (vec![Lanes::none(simd); count], Lanes::each_word(simd, 1));
    for (seeds, bit) in seeds.chunks(Lanes::<S>::WORDS).zip(0..) {
        let generators = seeds.iter().map(|&seed| Rng::new(seed, 0, Purpose::Coins));
        let mut coins = BlockCoins::of(simd, generators);
        for toss in &mut tosses {
            *toss |= (coins.toss() & low_bits) << bit;
        }
    }
    tosses
}

pub fn lane_of_seed(place: usize, lanes: usize) -> usize {
    let words = lanes / 64;
    place % words * 64 + place / words
}

/// Coins that were tossed beforehand.
impl<S: InstructionSet> Toss<S> for &[Lanes<S>] {
    #[inline(always)]
    fn simd(&self) -> S {
        self[0].simd()
    }

    #[inline(always)]
    fn toss(&mut self) -> Lanes<S> {
        *self.split_off_first().expect("enough coins were tossed")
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
