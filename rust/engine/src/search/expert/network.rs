//! The shape of network that both games use.
//!
//! A position has a few of some hundred *features*, and each feature has a row of weights. The rows'
//! sum goes through a ReLU to four outputs, which have a row each too. The floats are added in a
//! fixed order, so every processor gets the same result.

use fearless_simd::{Simd, SimdBase, SimdSplit, f32x16};

pub const HIDDEN: usize = 32;
pub const OUTPUTS: usize = 4;

/// Aligned, so that no vector is loaded across two cache lines.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Row(pub [f32; HIDDEN]);

impl Row {
    #[inline(always)]
    fn halves<S: Simd>(&self, simd: S) -> (f32x16<S>, f32x16<S>) {
        let halves = self.0.as_chunks().0;
        (f32x16::load_array_ref(simd, &halves[0]), f32x16::load_array_ref(simd, &halves[1]))
    }
}

#[inline(always)]
pub fn hidden<S: Simd>(simd: S, rows: &[Row], features: &[u16]) -> Row {
    let zero = f32x16::splat(simd, 0.0);
    let (mut low, mut high) = (zero, zero);
    for &feature in features {
        let row = rows[usize::from(feature)].halves(simd);
        (low, high) = (low + row.0, high + row.1);
    }
    let mut hidden = Row([0.0; HIDDEN]);
    let halves = hidden.0.as_chunks_mut().0;
    low.max(zero).store_array(&mut halves[0]);
    high.max(zero).store_array(&mut halves[1]);
    hidden
}

/// `layer` begins with the outputs' rows.
#[inline(always)]
pub fn outputs<S: Simd>(simd: S, layer: &[Row], hidden: &Row) -> [f32; OUTPUTS] {
    let (low, high) = hidden.halves(simd);
    let mut partial = [low.split().0.split().0; OUTPUTS];
    for output in 0..OUTPUTS {
        let weights = layer[output].halves(simd);
        let eights = (low * weights.0 + high * weights.1).split();
        let fours = (eights.0 + eights.1).split();
        partial[output] = fours.0 + fours.1;
    }
    let [a, b, c, d] = partial;
    let (first, second) = (a.unzip_low(b) + a.unzip_high(b), c.unzip_low(d) + c.unzip_high(d));
    (first.unzip_low(second) + first.unzip_high(second)).to_array()
}
