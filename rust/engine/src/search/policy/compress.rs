//! Moving the rates of the legal actions side by side.

use fearless_simd::Simd;
use rules::bits::members;

use super::MAX_ACTIONS;

pub const LANES: usize = 8;

/// Room for the rates of all actions, and for a vector more.
pub type Compressed<R> = [R; MAX_ACTIONS + LANES];

pub trait Compress: Copy {
    /// Writes the `chosen` rates to the front of `out`, and anything after them.
    #[cfg(target_arch = "x86_64")]
    fn compress(avx2: avx2::Avx2, rates: &[Self; LANES], chosen: u8, out: &mut [Self]);
}

impl Compress for f32 {
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn compress(avx2: avx2::Avx2, rates: &[f32; LANES], chosen: u8, out: &mut [f32]) {
        avx2::singles(avx2, rates, chosen, out);
    }
}

impl Compress for f64 {
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn compress(avx2: avx2::Avx2, rates: &[f64; LANES], chosen: u8, out: &mut [f64]) {
        let (low, high) = (chosen & 15, chosen >> 4);
        avx2::doubles(avx2, &rates[..4], low, out);
        avx2::doubles(avx2, &rates[4..], high, &mut out[low.count_ones() as usize..]);
    }
}

/// Writes the rates of the `legal` actions to the front of `out`, and returns how many they are.
#[inline(always)]
pub fn compress<S: Simd, R: Compress>(
    _simd: S,
    legal: &[u64],
    row: &[R],
    out: &mut Compressed<R>,
) -> usize {
    // The remainders change nothing, but let the compiler drop the bounds checks.
    let mut count = 0;
    for (&legal, rates) in legal.iter().zip(row.chunks(64)) {
        #[cfg(target_arch = "x86_64")]
        if let (Some(avx2), Ok(rates)) = (_simd.level().as_avx2(), <&[R; 64]>::try_from(rates)) {
            for (rates, chosen) in rates.as_chunks().0.iter().zip(legal.to_le_bytes()) {
                R::compress(avx2, rates, chosen, &mut out[count % MAX_ACTIONS..][..LANES]);
                count += chosen.count_ones() as usize;
            }
            continue;
        }
        for action in members(legal) {
            out[count % MAX_ACTIONS] = rates[action];
            count += 1;
        }
    }
    count
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::{_mm256_castpd_ps, _mm256_castps_pd, _mm256_permutevar8x32_ps};

    pub use fearless_simd::Avx2;
    use fearless_simd::{SimdBase, SimdFrom, f32x8, f64x4, u32x8};

    /// For each set of the items in a vector, the 32-bit lanes that those items take up.
    const fn lanes_of_sets<const SETS: usize>() -> [[u32; 8]; SETS] {
        let (mut table, mut set) = ([[0; 8]; SETS], 0);
        while set < SETS {
            let (mut lane, mut count) = (0, 0);
            while lane < 8 {
                table[set][count] = lane;
                count += set >> (lane * SETS.ilog2() / 8) & 1;
                lane += 1;
            }
            set += 1;
        }
        table
    }

    fearless_simd::kernel!(
        #[inline]
        pub fn singles(avx2: Avx2, rates: &[f32], chosen: u8, out: &mut [f32]) {
            static LANES: [[u32; 8]; 256] = lanes_of_sets();
            let lanes = u32x8::from_slice(avx2, &LANES[usize::from(chosen)]).into();
            let moved = _mm256_permutevar8x32_ps(f32x8::from_slice(avx2, rates).into(), lanes);
            f32x8::simd_from(avx2, moved).store_slice(out);
        }
    );

    fearless_simd::kernel!(
        #[inline]
        pub fn doubles(avx2: Avx2, rates: &[f64], chosen: u8, out: &mut [f64]) {
            static LANES: [[u32; 8]; 16] = lanes_of_sets();
            let lanes = u32x8::from_slice(avx2, &LANES[usize::from(chosen)]).into();
            let halves = _mm256_castpd_ps(f64x4::from_slice(avx2, rates).into());
            let moved = _mm256_castps_pd(_mm256_permutevar8x32_ps(halves, lanes));
            f64x4::simd_from(avx2, moved).store_slice(&mut out[..4]);
        }
    );
}
