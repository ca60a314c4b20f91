//! Multiplying pairs of bytes: the one step of the network that differs between the kernels.

use fearless_simd::i16x8;
use fearless_simd::prelude::*;

pub trait Multiplier: Copy {
    type S: Simd;
    type V: SimdInt<Self::S, Element = i16>;

    fn simd(self) -> Self::S;

    /// In each lane, the sum of its two bytes times the two of `weights`. It never overflows.
    fn dot(self, bytes: Self::V, weights: u32) -> Self::V;
}

#[derive(Clone, Copy)]
pub struct Portable<S>(pub S);

impl<S: Simd> Multiplier for Portable<S> {
    type S = S;
    type V = i16x8<S>;

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn dot(self, bytes: i16x8<S>, weights: u32) -> i16x8<S> {
        let weights: i16x8<S> = fearless_simd::u32x4::splat(self.0, weights).bitcast();
        (bytes & 255) * (weights << 8 >> 8) + (bytes >> 8) * (weights >> 8)
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::{Avx2, Avx512, SimdInto, i16x16, i16x32};

    macro_rules! multiplier {
        ($token:ident, $vector:ident, $native:ident, $multiply:ident, $splat:ident) => {
            impl super::Multiplier for $token {
                type S = Self;
                type V = $vector<Self>;

                #[inline(always)]
                fn simd(self) -> Self {
                    self
                }

                #[inline(always)]
                fn dot(self, bytes: Self::V, weights: u32) -> Self::V {
                    fearless_simd::kernel!(
                        #[inline(always)]
                        fn dot(token: $token, bytes: $native, weights: u32) -> $vector<$token> {
                            $multiply(bytes, $splat(weights.cast_signed())).simd_into(token)
                        }
                    );
                    dot(self, bytes.into(), weights)
                }
            }
        };
    }

    multiplier!(Avx2, i16x16, __m256i, _mm256_maddubs_epi16, _mm256_set1_epi32);
    multiplier!(Avx512, i16x32, __m512i, _mm512_maddubs_epi16, _mm512_set1_epi32);
}
