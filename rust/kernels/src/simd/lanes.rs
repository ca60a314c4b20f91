//! One bit of each of many games, in a vector.

use std::ops::{
    Add, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Range, Shl, Shr,
};

use crate::simd::InstructionSet;

/// Game `g` of a block is bit `g % 64` of word `g / 64`. Sums and shifts go word by word.
#[derive(Clone, Copy)]
pub struct Lanes<S: InstructionSet>(S::Vector, S);

macro_rules! logic {
    ($trait:ident, $method:ident, $assign_trait:ident, $assign:ident, $instruction:ident) => {
        impl<S: InstructionSet> $trait for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.1.$instruction(self.0, other.0), self.1)
            }
        }

        impl<S: InstructionSet> $assign_trait for Lanes<S> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

logic!(BitAnd, bitand, BitAndAssign, bitand_assign, and);
logic!(BitOr, bitor, BitOrAssign, bitor_assign, or);
logic!(BitXor, bitxor, BitXorAssign, bitxor_assign, xor);

macro_rules! shift {
    ($trait:ident, $method:ident) => {
        impl<S: InstructionSet> $trait<u32> for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, by: u32) -> Self {
                Self(self.1.$method(self.0, by), self.1)
            }
        }
    };
}

shift!(Shl, shl);
shift!(Shr, shr);

impl<S: InstructionSet> Add for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.1.add(self.0, other.0), self.1)
    }
}

impl<S: InstructionSet> Not for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::all(self.1, true)
    }
}

/// Defines functions of three bits. AVX-512 does any of them in one instruction, given its truth
/// table, but the compiler finds that only for the simplest.
macro_rules! ternary {
    ($($(#[$doc:meta])* fn $name:ident($a:ident, $b:ident, $c:ident) = $body:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name<S: InstructionSet>($a: Lanes<S>, $b: Lanes<S>, $c: Lanes<S>) -> Lanes<S> {
            const TABLE: i32 = {
                let ($a, $b, $c) = (0xf0, 0xcc, 0xaa);
                $body & 0xff
            };
            match $a.1.by_table::<TABLE>([$a.0, $b.0, $c.0]) {
                Some(vector) => Lanes(vector, $a.1),
                None => $body,
            }
        }
    )*};
}

ternary! {
    /// `yes` where `mask` is set, and `no` elsewhere.
    fn select(mask, yes, no) = no ^ (mask & (yes ^ no));
    fn majority(a, b, c) = (a & b) | (c & (a ^ b));
    fn parity(a, b, c) = a ^ b ^ c;
    /// The borrow out of `a - b - borrow`.
    fn borrows(a, b, borrow) = (!a & b) | (borrow & !(a ^ b));
    fn or_both(sum, a, b) = sum | (a & b);
    fn and_differing(all, a, b) = all & (a ^ b);
    fn or_differing(sum, a, b) = sum | (a ^ b);
}

/// How many games a vector holds.
pub fn count<S: InstructionSet>(_: S) -> usize {
    Lanes::<S>::COUNT
}

impl<S: InstructionSet> Lanes<S> {
    pub const WORDS: usize = S::WORDS;
    pub const COUNT: usize = 64 * Self::WORDS;

    #[inline(always)]
    pub fn each_word(simd: S, word: u64) -> Self {
        Self(simd.splat(word), simd)
    }

    /// The same bit in every game.
    #[inline(always)]
    pub fn all(simd: S, bit: bool) -> Self {
        Self::each_word(simd, u64::from(bit).wrapping_neg())
    }

    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self::all(simd, false)
    }

    /// Set in these lanes.
    #[inline(always)]
    pub fn between(simd: S, games: Range<usize>) -> Self {
        let mut lanes = Self::none(simd);
        for word in 0..Self::WORDS {
            let below = |game: usize| (1u128 << game.saturating_sub(64 * word).min(64)) - 1;
            lanes.words_mut()[word] = (below(games.end) ^ below(games.start)) as u64;
        }
        lanes
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.1
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        S::words(&self.0)
    }

    #[inline(always)]
    pub fn words_mut(&mut self) -> &mut [u64] {
        S::words_mut(&mut self.0)
    }

    /// A byte of this, a byte of `other`, and so on through both.
    #[inline(always)]
    pub fn interleave(self, other: Self) -> (Self, Self) {
        let [low, high] = self.1.interleave(self.0, other.0);
        (Self(low, self.1), Self(high, self.1))
    }

    #[inline(always)]
    pub fn at(&self, lane: usize) -> bool {
        self.words()[lane / 64 % Self::WORDS] >> (lane % 64) & 1 == 1
    }

    /// In how many games the bit is set.
    #[inline(always)]
    pub fn population(&self) -> u32 {
        self.words().iter().map(|word| word.count_ones()).sum()
    }

    /// Whether the bit is set in any game.
    #[inline(always)]
    pub fn any(self) -> bool {
        !self.1.is_zero(self.0)
    }

    /// Whether any of `bits` is set, in each game.
    #[inline(always)]
    pub fn union(bits: &[Self]) -> Self {
        let mut union = bits[0];
        for &bit in &bits[1..] {
            union |= bit;
        }
        union
    }
}
