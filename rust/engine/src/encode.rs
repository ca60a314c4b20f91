//! Many states as the rows of arrays, for a network to read.

use fearless_simd::{Select, Simd, SimdBase, SimdMask};
use rules::bits::spread;
use rules::{Game, Plane, State};

use crate::kernel::Kernel;
use crate::on_kernel;

/// No run is longer than a set has bits. Writing is slower within this distance of an array's end.
pub const LONGEST_RUN: usize = u128::BITS as usize;

/// Writes runs of bytes one after another. It stores whole vectors, which reach past a run's end
/// and are put right by the next run.
struct Cursor<'a, S> {
    simd: S,
    rest: &'a mut [i8],
}

impl<S: Simd> Cursor<'_, S> {
    #[inline(always)]
    fn put(&mut self, run: Plane, length: usize) {
        // The minimum changes nothing, but spares the checks of bounds below.
        let (simd, width, length) = (self.simd, S::i8s::LEN, length.min(LONGEST_RUN));
        let rest = std::mem::take(&mut self.rest);
        let Some(out) = rest.first_chunk_mut::<LONGEST_RUN>() else {
            self.rest = put_exactly(run, length, rest);
            return;
        };
        match run {
            // Without AVX, a table spreads bits more quickly than vectors do.
            Plane::Cells(set) if width <= 16 => spread(set, &mut out[..length.next_multiple_of(8)]),
            _ => {
                for at in 0..LONGEST_RUN / width {
                    if at == 0 || at * width < length {
                        let bytes = match run {
                            Plane::Constant(value) => S::i8s::splat(simd, value),
                            Plane::Cells(set) => {
                                S::mask8s::from_bitmask(simd, (set >> (at * width)) as u64)
                                    .select(S::i8s::splat(simd, 1), S::i8s::splat(simd, 0))
                            }
                        };
                        bytes.store_slice(&mut out[at * width..][..width]);
                    }
                }
            }
        }
        self.rest = &mut rest[length..];
    }
}

/// Returns what is left of `out`.
#[cold]
fn put_exactly(run: Plane, length: usize, out: &mut [i8]) -> &mut [i8] {
    let (out, rest) = out.split_at_mut(length);
    match run {
        Plane::Cells(set) => spread(set, out),
        Plane::Constant(value) => out.fill(value),
    }
    rest
}

/// Fills a row of both arrays for each state.
pub fn rows<T: State>(kernel: Kernel, states: &[T], planes: &mut [i8], legal: &mut [i8]) {
    on_kernel!(kernel, simd => {
        observations(simd, states, planes);
        masks(simd, states, legal);
    });
}

/// Writes each state as its mover sees it.
#[inline(always)]
fn observations<S: Simd, T: State>(simd: S, states: &[T], out: &mut [i8]) {
    let mut cursor = Cursor { simd, rest: out };
    for state in states {
        let cells = state.game().num_cells();
        state.observe(
            state.to_move(),
            #[inline(always)]
            |plane| cursor.put(plane, cells),
        );
    }
}

/// Writes 1 for each legal action and 0 for the others. Bytes after the last row may change.
#[inline(always)]
pub fn masks<S: Simd, T: State>(simd: S, states: &[T], out: &mut [i8]) {
    let mut cursor = Cursor { simd, rest: out };
    for state in states {
        state.legal_runs(
            #[inline(always)]
            |legal, length| cursor.put(Plane::Cells(legal), length),
        );
    }
}
