//! The project's own random streams, so that no library upgrade can change a deal.

use std::ops::{Add, BitOr, BitXor, Shl, Shr};

/// How many games share one generator in [`Coins`], one for each bit of its output.
pub const GROUP: u64 = 64;

/// How many coins [`Coins::below`] uses.
pub const COINS_PER_DRAW: usize = 32;

/// Separates the random streams that share a seed and an index.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// Deals and random games; the index is a group of games.
    Coins,
    /// The choices of the bot in a seat; the index is a game.
    Seat(usize),
    /// The random actions that come before the bots'; the index is a game.
    Opening,
    /// Anything else, such as a search's own playouts.
    Search,
}

/// One step of xoshiro256++ (Blackman and Vigna), on wrapping words or on vectors of them.
#[inline(always)]
pub fn xoshiro_step<W, By>(state: &mut [W; 4]) -> W
where
    W: Copy + Add<Output = W> + BitXor<Output = W> + BitOr<Output = W>,
    W: Shl<By, Output = W> + Shr<By, Output = W>,
    By: From<u8>,
{
    let [a, b, c, d] = *state;
    let (sum, bd) = (a + d, b ^ d);
    *state = [a ^ bd, a ^ b ^ c, a ^ c ^ (b << 17.into()), bd << 45.into() | bd >> 19.into()];
    (sum << 23.into() | sum >> 41.into()) + a
}

/// The SplitMix64 step: a bijection in which each bit of the input changes half of the output.
#[inline]
pub fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// The number below `bound` that a random word picks, or 0 if that is 0.
#[inline(always)]
pub fn below(word: u64, bound: usize) -> usize {
    ((u128::from(word) * bound as u128) >> 64) as usize
}

#[derive(Clone, Debug)]
pub struct Rng([std::num::Wrapping<u64>; 4]);

impl Rng {
    /// Different arguments always give different, unrelated states.
    #[inline]
    pub fn new(seed: u64, index: u64, purpose: Purpose) -> Self {
        let tag = match purpose {
            Purpose::Coins => 0,
            Purpose::Search => 1,
            Purpose::Opening => u64::MAX,
            Purpose::Seat(seat) => 2 + seat as u64,
        };
        let a = mix(seed);
        let b = mix(a ^ index);
        let c = mix(b ^ tag);
        let d = mix(c);
        Self([a ^ mix(d), b, c, d].map(std::num::Wrapping))
    }

    /// The state, for a kernel that runs several generators in one vector.
    #[inline]
    pub fn words(&self) -> [u64; 4] {
        self.0.map(|word| word.0)
    }

    #[inline(always)]
    pub fn next_u64(&mut self) -> u64 {
        xoshiro_step::<_, usize>(&mut self.0).0
    }

    /// A number below `bound`, or 0 if that is 0.
    #[inline(always)]
    pub fn below(&mut self, bound: usize) -> usize {
        below(self.next_u64(), bound)
    }

    /// A number from 0 up to, but not including, 1.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }
}

/// The fair coins that decide game `index` of a seed: its deal, and its moves in a random game.
///
/// Each game of a group reads its own bit of every word from the group's generator. That is what
/// lets a kernel toss a coin for 64 games with one word.
///
/// ```text
///            bit 63 ... bit 1  bit 0
/// word 0  |    1         0      1      the first toss of each game
/// word 1  |    0         0      1      the second
///          game 63 ... game 1  game 0
/// ```
#[derive(Clone, Debug)]
pub struct Coins {
    rng: Rng,
    bit: u64,
}

impl Coins {
    pub fn new(seed: u64, index: u64) -> Self {
        Self { rng: Rng::new(seed, index / GROUP, Purpose::Coins), bit: index % GROUP }
    }

    /// The coins of game `index`, from the point at which its group's generator has these words.
    pub fn resumed(words: [u64; 4], index: u64) -> Self {
        Self { rng: Rng(words.map(std::num::Wrapping)), bit: index % GROUP }
    }

    #[inline]
    pub fn toss(&mut self) -> bool {
        self.rng.next_u64() >> self.bit & 1 == 1
    }

    /// A number below `bound`: the coins make a binary fraction, lowest digit first.
    pub fn below(&mut self, bound: usize) -> usize {
        let fraction: u64 = (0..COINS_PER_DRAW).map(|digit| u64::from(self.toss()) << digit).sum();
        ((fraction * bound as u64) >> COINS_PER_DRAW) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_generator_gives_the_published_outputs() {
        let mut rng = Rng([1, 2, 3, 4].map(std::num::Wrapping));
        let outputs = [rng.next_u64(), rng.next_u64(), rng.next_u64()];
        assert_eq!(outputs, [41943041, 58720359, 3588806011781223]);
    }

    #[test]
    fn neighbouring_seeds_and_games_share_no_stream() {
        let mut seen = std::collections::HashSet::new();
        for seed in 0..40 {
            for index in 0..200 {
                let mut coins = Coins::new(seed, index);
                assert!(seen.insert((coins.below(1 << 31), coins.below(1 << 31))));
            }
        }
    }
}
