//! A 3×3 convolution with the cells along the vectors, a tile of cells and channels at a time.

use fearless_simd::prelude::*;

use super::inputs::{PLANES, Planes};
use super::multiplier::{Multiplier, Weights};
use crate::tonga::islands::{CHUNK, HAS_EAST};

pub const CHANNELS: usize = 2 * PLANES;

/// A weight of 1 is 2 to this power.
pub const WEIGHT_BITS: u32 = 6;

/// By plane and output channel, the weights of the plane's two channels.
pub type Tap = [[Weights; CHANNELS]; PLANES];

pub struct Convolution {
    /// By column and row.
    pub taps: [[Tap; 3]; 3],
    pub bias: [i16; CHANNELS],
}

/// Some vectors of cells from `first` on, and some output channels from `channel` on.
#[derive(Clone, Copy)]
pub struct Tile<M, const VECTORS: usize, const OUTPUTS: usize> {
    pub multiplier: M,
    pub first: usize,
    pub channel: usize,
}

impl<M: Multiplier, const VECTORS: usize, const OUTPUTS: usize> Tile<M, VECTORS, OUTPUTS> {
    #[inline(always)]
    fn load(self, cells: &[i16; CHUNK * 6], offset: isize) -> [M::V; VECTORS] {
        // The minimum changes nothing, but spares the bounds check.
        let first = (CHUNK + self.first).wrapping_add_signed(offset).min(CHUNK * 5);
        let mut vectors = [M::V::splat(self.multiplier.simd(), 0); VECTORS];
        for (at, vector) in vectors.iter_mut().enumerate() {
            let cells = &cells[first + at * M::V::LEN..][..M::V::LEN];
            *vector = M::V::from_slice(self.multiplier.simd(), cells);
        }
        vectors
    }

    /// Adds what the cells that lie `offset` further on contribute.
    #[inline(always)]
    pub fn add(
        self,
        sums: &mut [[M::Sums; VECTORS]; OUTPUTS],
        tap: &Tap,
        from: &Planes,
        offset: isize,
    ) {
        for (plane, weights) in from.iter().zip(tap) {
            let cells = self.load(plane.padded(), offset);
            let weights = &weights[self.channel.min(CHANNELS - OUTPUTS)..][..OUTPUTS];
            for output in 0..OUTPUTS {
                for vector in 0..VECTORS {
                    let sum = &mut sums[output][vector];
                    *sum = self.multiplier.add_products(*sum, cells[vector], weights[output]);
                }
            }
        }
    }

    #[inline(always)]
    pub fn convolve(
        self,
        size: usize,
        (convolution, bias): (&Convolution, &[i16; CHANNELS]),
        is_residual: bool,
        from: &Planes,
        to: &mut Planes,
    ) {
        let zero = M::V::splat(self.multiplier.simd(), 0);
        let has_east = &HAS_EAST_WORDS[size];
        let (west, east) = (self.load(has_east, -1), self.load(has_east, 0));
        let mut totals = [[zero; VECTORS]; OUTPUTS];
        for (right, taps) in (-1..).zip(&convolution.taps) {
            let mut sums = [[self.multiplier.zeros(); VECTORS]; OUTPUTS];
            for (down, tap) in (-1..).zip(taps) {
                self.add(&mut sums, tap, from, down * size as isize + right);
            }
            for vector in 0..VECTORS {
                // Rows have no gap between them, so what came around an edge is dropped.
                let is_inside = match right {
                    -1 => west[vector],
                    0 => !zero,
                    _ => east[vector],
                };
                for output in 0..OUTPUTS {
                    totals[output][vector] +=
                        self.multiplier.totals(sums[output][vector]) & is_inside;
                }
            }
        }
        for pair in 0..OUTPUTS / 2 {
            let (channel, plane) = (self.channel + 2 * pair, &mut to[self.channel / 2 + pair]);
            let before = if is_residual { self.load(plane.padded(), 0) } else { [zero; VECTORS] };
            for vector in 0..VECTORS {
                let mut both = zero;
                for half in 0..2 {
                    let skipped = (before[vector] >> (8 * half as u32) & 127) << WEIGHT_BITS;
                    let sum = totals[2 * pair + half][vector] + bias[channel + half] + skipped;
                    both |= (sum >> WEIGHT_BITS).max(0).min(127) << (8 * half as u32);
                }
                let cells = &mut plane.padded_mut()[CHUNK + self.first + vector * M::V::LEN..];
                (both & (west[vector] | east[vector])).store_slice(&mut cells[..M::V::LEN]);
            }
        }
    }
}

static HAS_EAST_WORDS: [[i16; CHUNK * 6]; HAS_EAST.len()] = {
    let (mut words, mut at) = ([[0; _]; _], 0);
    while at < HAS_EAST.len() * CHUNK * 6 {
        let (size, cell) = (at / (CHUNK * 6), at % (CHUNK * 6));
        words[size][cell] = HAS_EAST[size].padded()[cell] as i16;
        at += 1;
    }
    words
};
