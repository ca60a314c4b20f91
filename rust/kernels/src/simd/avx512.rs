//! AVX-512 as every server since Skylake has it. `fearless_simd` knows only Ice Lake's larger set,
//! which the circuits do not need.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use crate::simd::InstructionSet;

/// Only [`Self::detect`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

/// Names the features once, for the detection and for the code that relies on it.
macro_rules! with_features {
    ($($feature:tt),*) => {
        impl Avx512 {
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
            }
        }

        #[inline]
        $(#[target_feature(enable = $feature)])*
        fn enabled<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
    };
}

with_features!("avx512f", "avx512bw", "avx512dq", "avx512vl", "bmi1", "bmi2", "lzcnt", "popcnt");

/// Evaluates intrinsics that touch no memory, or a call of [`enabled`].
macro_rules! with_token {
    ($token:expr, $instructions:expr) => {{
        let _: Avx512 = $token;
        // SAFETY: all that these ask for is the features, and an `Avx512` shows that they are there.
        unsafe { $instructions }
    }};
}

impl InstructionSet for Avx512 {
    type Vector = __m512i;
    const WORDS: usize = 8;

    #[inline(always)]
    fn vectorize<R>(self, work: impl FnOnce() -> R) -> R {
        with_token!(self, enabled(work))
    }

    #[inline(always)]
    fn splat(self, word: u64) -> __m512i {
        with_token!(self, _mm512_set1_epi64(word as i64))
    }

    #[inline(always)]
    fn words(vector: &__m512i) -> &[u64] {
        bytemuck::cast_ref::<_, [u64; 8]>(vector)
    }

    #[inline(always)]
    fn words_mut(vector: &mut __m512i) -> &mut [u64] {
        bytemuck::cast_mut::<_, [u64; 8]>(vector)
    }

    #[inline(always)]
    fn is_zero(self, vector: __m512i) -> bool {
        with_token!(self, _mm512_test_epi64_mask(vector, vector)) == 0
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        with_token!(self, _mm512_and_si512(a, b))
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        with_token!(self, _mm512_or_si512(a, b))
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        with_token!(self, _mm512_xor_si512(a, b))
    }

    #[inline(always)]
    fn by_table<const TABLE: i32>(self, [a, b, c]: [__m512i; 3]) -> Option<__m512i> {
        Some(with_token!(self, _mm512_ternarylogic_epi64::<TABLE>(a, b, c)))
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        with_token!(self, _mm512_add_epi64(a, b))
    }

    #[inline(always)]
    fn shl(self, vector: __m512i, by: u32) -> __m512i {
        let by = self.splat(by.into());
        with_token!(self, _mm512_sllv_epi64(vector, by))
    }

    #[inline(always)]
    fn shr(self, vector: __m512i, by: u32) -> __m512i {
        let by = self.splat(by.into());
        with_token!(self, _mm512_srlv_epi64(vector, by))
    }

    #[inline(always)]
    fn interleave(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        with_token!(self, {
            // Unpacking stays within each quarter of a vector, so the quarters are then put in order.
            let (low, high) = (_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b));
            [
                _mm512_permutex2var_epi64(low, _mm512_setr_epi64(0, 1, 8, 9, 2, 3, 10, 11), high),
                _mm512_permutex2var_epi64(low, _mm512_setr_epi64(4, 5, 12, 13, 6, 7, 14, 15), high),
            ]
        })
    }
}
