//! One bit of each of many games, in a vector.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Range};

use fearless_simd::prelude::*;

/// Game `g` of a block is bit `g % 64` of word `g / 64`.
#[derive(Clone, Copy)]
pub struct Lanes<S: Simd>(pub S::u64s);

macro_rules! operator {
    ($trait:ident, $method:ident, $assign_trait:ident, $assign:ident) => {
        impl<S: Simd> $trait for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl<S: Simd> $assign_trait for Lanes<S> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

operator!(BitAnd, bitand, BitAndAssign, bitand_assign);
operator!(BitOr, bitor, BitOrAssign, bitor_assign);
operator!(BitXor, bitxor, BitXorAssign, bitxor_assign);

impl<S: Simd> Not for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Defines functions of three bits. AVX-512 does any of them in one instruction, given its truth
/// table, but the compiler finds that only for the simplest.
macro_rules! ternary {
    ($($(#[$doc:meta])* fn $name:ident($a:ident, $b:ident, $c:ident) = $body:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name<S: Simd>($a: Lanes<S>, $b: Lanes<S>, $c: Lanes<S>) -> Lanes<S> {
            #[cfg(target_arch = "x86_64")]
            if let Some(avx512) = $a.simd().level().as_avx512() {
                const TABLE: i32 = {
                    let ($a, $b, $c) = (0xf0, 0xcc, 0xaa);
                    $body & 0xff
                };
                let words = by_table::<TABLE>(avx512, $a.words(), $b.words(), $c.words());
                return Lanes(S::u64s::from_slice($a.simd(), words.as_slice()));
            }
            $body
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
    fn or_differing(sum, a, b) = sum | (a ^ b);
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn by_table<const TABLE: i32>(
        avx512: Avx512,
        a: &[u64],
        b: &[u64],
        c: &[u64],
    ) -> fearless_simd::u64x8<fearless_simd::Avx512> {
        use fearless_simd::u64x8;
        let a = u64x8::from_slice(avx512, a).into();
        let b = u64x8::from_slice(avx512, b).into();
        let c = u64x8::from_slice(avx512, c).into();
        std::arch::x86_64::_mm512_ternarylogic_epi64::<TABLE>(a, b, c).simd_into(avx512)
    }
);

/// How many games a vector holds.
pub fn count<S: Simd>(_: S) -> usize {
    Lanes::<S>::COUNT
}

impl<S: Simd> Lanes<S> {
    pub const WORDS: usize = S::u64s::LEN;
    pub const COUNT: usize = 64 * Self::WORDS;

    /// The same bit in every game.
    #[inline(always)]
    pub fn all(simd: S, bit: bool) -> Self {
        Self(S::u64s::splat(simd, u64::from(bit).wrapping_neg()))
    }

    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self::all(simd, false)
    }

    /// The lanes whose games are among `games`, in a block that begins at game `first`.
    #[inline(always)]
    pub fn between(simd: S, first: usize, games: Range<usize>) -> Self {
        let mut lanes = Self::none(simd);
        for word in 0..Self::WORDS {
            let below = |game: usize| (1u128 << game.saturating_sub(first + 64 * word).min(64)) - 1;
            lanes.0[word] = (below(games.end) ^ below(games.start)) as u64;
        }
        lanes
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.0.token()
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        self.0.as_slice()
    }

    /// Whether the bit is set in any game.
    #[inline(always)]
    pub fn any(self) -> bool {
        self.0.simd_eq(0).any_false()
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
