//! The few vector instructions that the circuits are made of.

use fearless_simd::prelude::{Bytes, SimdBase, SimdMask};

/// A token that exists only if the processor has these instructions. A vector is some 64-bit words.
pub trait InstructionSet: Copy {
    type Vector: Copy;
    const WORDS: usize;

    /// Runs `work` with this instruction set, which reaches only the code inlined into it.
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R;

    fn splat(self, word: u64) -> Self::Vector;
    fn words(vector: &Self::Vector) -> &[u64];
    fn words_mut(vector: &mut Self::Vector) -> &mut [u64];
    fn is_zero(self, vector: Self::Vector) -> bool;

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// The function of three bits with this truth table, if one instruction does it.
    #[inline(always)]
    fn by_table<const TABLE: i32>(self, _inputs: [Self::Vector; 3]) -> Option<Self::Vector> {
        None
    }

    /// Adds word by word, wrapping.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn shl(self, vector: Self::Vector, by: u32) -> Self::Vector;
    fn shr(self, vector: Self::Vector, by: u32) -> Self::Vector;

    /// A byte of `a`, a byte of `b`, and so on through both.
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
}

impl<S: fearless_simd::Simd> InstructionSet for S {
    type Vector = S::u64s;
    const WORDS: usize = S::u64s::LEN;

    #[inline(always)]
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        fearless_simd::Simd::vectorize(self, work)
    }

    #[inline(always)]
    fn splat(self, word: u64) -> S::u64s {
        S::u64s::splat(self, word)
    }

    #[inline(always)]
    fn words(vector: &S::u64s) -> &[u64] {
        vector.as_slice()
    }

    #[inline(always)]
    fn words_mut(vector: &mut S::u64s) -> &mut [u64] {
        vector.as_mut_slice()
    }

    #[inline(always)]
    fn is_zero(self, vector: S::u64s) -> bool {
        !vector.simd_eq(0).any_false()
    }

    #[inline(always)]
    fn and(self, a: S::u64s, b: S::u64s) -> S::u64s {
        a & b
    }

    #[inline(always)]
    fn or(self, a: S::u64s, b: S::u64s) -> S::u64s {
        a | b
    }

    #[inline(always)]
    fn xor(self, a: S::u64s, b: S::u64s) -> S::u64s {
        a ^ b
    }

    #[inline(always)]
    fn add(self, a: S::u64s, b: S::u64s) -> S::u64s {
        a + b
    }

    #[inline(always)]
    fn shl(self, vector: S::u64s, by: u32) -> S::u64s {
        vector << by
    }

    #[inline(always)]
    fn shr(self, vector: S::u64s, by: u32) -> S::u64s {
        vector >> by
    }

    #[inline(always)]
    fn interleave(self, a: S::u64s, b: S::u64s) -> [S::u64s; 2] {
        let (low, high) = a.to_bytes().interleave(b.to_bytes());
        [S::u64s::from_bytes(low), S::u64s::from_bytes(high)]
    }
}
