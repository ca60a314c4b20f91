//! Multiplying pairs of bytes: the one step of the network that differs between the kernels.

use fearless_simd::i16x8;
use fearless_simd::prelude::*;

/// The weights of two channels as bytes, repeated to fill the word. On Arm that is a whole operand,
/// which saves the instruction that would broadcast it.
#[cfg(target_arch = "aarch64")]
pub type Weights = u64;
#[cfg(not(target_arch = "aarch64"))]
pub type Weights = u32;

pub trait Multiplier: Copy {
    type S: Simd;
    type V: SimdInt<Self::S, Element = i16>;
    /// A running sum for each lane of a vector. It wraps around in 16 bits.
    type Sums: Copy;

    fn simd(self) -> Self::S;

    fn zeros(self) -> Self::Sums;

    /// Adds to each sum its lane's two bytes, from 0 to 127, times the two of `weights`.
    fn add_products(self, sums: Self::Sums, bytes: Self::V, weights: Weights) -> Self::Sums;

    fn totals(self, sums: Self::Sums) -> Self::V;
}

/// For a multiplier whose sums are a plain vector.
macro_rules! sums_in_a_vector {
    () => {
        type Sums = Self::V;

        #[inline(always)]
        fn zeros(self) -> Self::V {
            Self::V::splat(self.simd(), 0)
        }

        #[inline(always)]
        fn totals(self, sums: Self::V) -> Self::V {
            sums
        }
    };
}

#[derive(Clone, Copy)]
pub struct Portable<S>(pub S);

impl<S: Simd> Multiplier for Portable<S> {
    type S = S;
    type V = i16x8<S>;
    sums_in_a_vector!();

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    #[inline(always)]
    fn add_products(self, sums: i16x8<S>, bytes: i16x8<S>, weights: Weights) -> i16x8<S> {
        #[allow(clippy::unnecessary_cast, reason = "the word is longer on Arm")]
        let weights: i16x8<S> = fearless_simd::u32x4::splat(self.0, weights as u32).bitcast();
        sums + ((bytes & 255) * (weights << 8 >> 8) + (bytes >> 8) * (weights >> 8))
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use fearless_simd::{Avx2, Avx512, SimdBase, SimdInto, i16x16, i16x32};

    macro_rules! multiplier {
        ($token:ident, $vector:ident, $native:ident, $multiply:ident, $splat:ident) => {
            impl super::Multiplier for $token {
                type S = Self;
                type V = $vector<Self>;
                sums_in_a_vector!();

                #[inline(always)]
                fn simd(self) -> Self {
                    self
                }

                #[inline(always)]
                fn add_products(self, sums: Self::V, bytes: Self::V, weights: u32) -> Self::V {
                    fearless_simd::kernel!(
                        #[inline(always)]
                        fn dot(token: $token, bytes: $native, weights: u32) -> $vector<$token> {
                            $multiply(bytes, $splat(weights.cast_signed())).simd_into(token)
                        }
                    );
                    sums + dot(self, bytes.into(), weights)
                }
            }
        };
    }

    multiplier!(Avx2, i16x16, __m256i, _mm256_maddubs_epi16, _mm256_set1_epi32);
    multiplier!(Avx512, i16x32, __m512i, _mm512_maddubs_epi16, _mm512_set1_epi32);
}

#[cfg(target_arch = "aarch64")]
mod arm {
    use std::arch::aarch64::*;

    use fearless_simd::{Neon, SimdBase, SimdInto, i16x8};

    use super::Weights;

    /// NEON widens each byte's product into a lane of its own. The lanes of a pair are added only at
    /// the end.
    impl super::Multiplier for Neon {
        type S = Self;
        type V = i16x8<Self>;
        /// Those of the first four pairs, and of the last four.
        type Sums = [int16x8_t; 2];

        #[inline(always)]
        fn simd(self) -> Self {
            self
        }

        #[inline(always)]
        fn zeros(self) -> Self::Sums {
            [i16x8::splat(self, 0).into(); 2]
        }

        #[inline(always)]
        fn add_products(self, sums: Self::Sums, bytes: Self::V, weights: Weights) -> Self::Sums {
            fearless_simd::kernel!(
                #[inline(always)]
                fn add(
                    _neon: Neon,
                    sums: [int16x8_t; 2],
                    bytes: int16x8_t,
                    weights: Weights,
                ) -> [int16x8_t; 2] {
                    let bytes = vreinterpretq_s8_s16(bytes);
                    let weights = vcreate_s8(weights);
                    [
                        vmlal_s8(sums[0], vget_low_s8(bytes), weights),
                        vmlal_s8(sums[1], vget_high_s8(bytes), weights),
                    ]
                }
            );
            add(self, sums, bytes.into(), weights)
        }

        #[inline(always)]
        fn totals(self, sums: Self::Sums) -> Self::V {
            fearless_simd::kernel!(
                #[inline(always)]
                fn add_pairs(neon: Neon, sums: [int16x8_t; 2]) -> i16x8<Neon> {
                    vpaddq_s16(sums[0], sums[1]).simd_into(neon)
                }
            );
            add_pairs(self, sums)
        }
    }
}
