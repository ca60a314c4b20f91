//! Many states as the rows of arrays, for a network to read.

use fearless_simd::{Select, Simd, SimdBase, SimdMask, i8x32, i8x64};
use rules::bits::spread;
use rules::{Cells, Game, Plane, State};

use crate::kernel::Kernel;
use crate::on_kernel;

/// A *run* is one plane of an observation, or one piece of a mask. None has more bytes than this.
pub const MAX_RUN_LENGTH: usize = u128::BITS as usize;

/// Writes runs of bytes one after another. It stores whole vectors, which reach past a run's end
/// and are overwritten by the next run.
struct Cursor<'a, S> {
    simd: S,
    rest: &'a mut [i8],
}

impl<S: Simd> Cursor<'_, S> {
    #[inline(always)]
    fn put(&mut self, run: Plane, length: usize) {
        // The minimum changes nothing, but lets the compiler drop the bounds checks below.
        let (simd, width, length) = (self.simd, S::i8s::LEN, length.min(MAX_RUN_LENGTH));
        let rest = std::mem::take(&mut self.rest);
        let Some(out) = rest.first_chunk_mut::<MAX_RUN_LENGTH>() else {
            let (out, rest) = rest.split_at_mut(length);
            match run {
                Plane::Cells(set) => spread_exactly(set.0, out),
                Plane::Constant(value) => out.fill(value),
            }
            self.rest = rest;
            return;
        };
        match run {
            // Without AVX, a table spreads bits more quickly than vectors do.
            Plane::Cells(set) if width <= 16 => {
                spread(set.0, &mut out[..length.next_multiple_of(8)])
            }
            // A store that crosses a cache line costs double, so no more is stored than may be needed.
            _ => {
                bytes::<S, i8x64<S>>(simd, run, 0).store_slice(&mut out[..64]);
                if length > 64 {
                    bytes::<S, i8x32<S>>(simd, run, 64).store_slice(&mut out[64..96]);
                }
                if length > 96 {
                    bytes::<S, i8x32<S>>(simd, run, 96).store_slice(&mut out[96..]);
                }
            }
        }
        self.rest = &mut rest[length..];
    }

    #[inline(always)]
    fn put_observation(&mut self, state: &impl State, cells: usize) {
        state.observe(
            state.to_move(),
            #[inline(always)]
            |plane| self.put(plane, cells),
        );
    }

    #[inline(always)]
    fn put_mask(&mut self, state: &impl State) {
        state.legal_runs(
            #[inline(always)]
            |legal, length| self.put(Plane::Cells(Cells(legal)), length),
        );
    }
}

/// A vector of a run's bytes from `first` on.
#[inline(always)]
fn bytes<S: Simd, V: SimdBase<S, Element = i8>>(simd: S, run: Plane, first: usize) -> V {
    match run {
        Plane::Constant(value) => V::splat(simd, value),
        Plane::Cells(set) => V::Mask::from_bitmask(simd, (set.0 >> first) as u64)
            .select(V::splat(simd, 1), V::splat(simd, 0)),
    }
}

/// For the last runs of an array, where whole vectors do not fit.
#[cold]
fn spread_exactly(set: u128, out: &mut [i8]) {
    spread(set, out);
}

/// Fills a row of each array for each state: what its mover sees, and 1 for each legal action.
pub fn rows<T: State>(kernel: Kernel, states: &[T], seen: &mut [i8], legal: &mut [i8]) {
    observations(kernel, states, seen);
    masks(kernel, states, legal);
}

pub fn observations<T: State>(kernel: Kernel, states: &[T], out: &mut [i8]) {
    on_kernel!(kernel, simd => {
        let mut planes = Cursor { simd, rest: out };
        for state in states {
            // In each arm the compiler knows how many vectors a plane takes.
            match state.game().num_cells() {
                cells @ ..=64 => planes.put_observation(state, cells),
                cells => planes.put_observation(state, cells),
            }
        }
    });
}

/// Each cell's place in the palette, or −1.
pub fn boards<T: State>(kernel: Kernel, states: &[T], out: &mut [i8]) {
    on_kernel!(kernel, simd => for (at, state) in states.iter().enumerate() {
        let (cells, colors) = (state.game().num_cells(), state.game().palette().len() as i8);
        let (mut halves, mut color) = ([i8x64::splat(simd, -1); 2], 0);
        // Seat 0 sees the colours first, in their order.
        state.observe(0, #[inline(always)] |plane| {
            if color < colors {
                color += 1;
                for (half, first) in halves.iter_mut().zip([0, 64]) {
                    *half += -bytes::<_, i8x64<_>>(simd, plane, first) & color;
                }
            }
        });
        let board = [halves[0].to_array(), halves[1].to_array()];
        out[at * cells..][..cells].copy_from_slice(&board.as_flattened()[..cells]);
    });
}

pub fn masks<T: State>(kernel: Kernel, states: &[T], out: &mut [i8]) {
    on_kernel!(kernel, simd => {
        let mut masks = Cursor { simd, rest: out };
        for state in states {
            masks.put_mask(state);
        }
    });
}

/// Writes one state's mask. The bytes of `out` after it may change.
#[inline(always)]
pub fn mask<S: Simd>(simd: S, state: &impl State, out: &mut [i8]) {
    Cursor { simd, rest: out }.put_mask(state);
}
