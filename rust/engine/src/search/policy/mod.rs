//! Turning a rate for each action into a move: the highest, or a draw from the softmax.
//!
//! Every kernel does the same arithmetic in the same order, so all draw the same action.

mod compress;
mod highest;
mod softmax;

use std::f32::consts::LN_2;

use fearless_simd::{Simd, SimdBase, SimdFloat, SimdFloatElement, f32x8, f32x16, f64x8};
use rules::random::mix;
use rules::{Action, Cells, Game, State};

use compress::{Compress, LANES};
use softmax::Softmax;
pub(crate) use softmax::exp2;

use crate::kernel::Kernel;
use crate::on_kernel;

/// A power of two above the number of actions on the largest board.
const MAX_ACTIONS: usize = 1024;

/// A bit for each action, and two words to spare.
type Actions = [u64; MAX_ACTIONS / 64 + 2];

pub trait Rate: SimdFloatElement + Compress + PartialOrd + Into<f64> + Sync {
    /// 64 bytes of them.
    type Wide<S: Simd>: SimdFloat<S, Element = Self>;
    /// [`LANES`] of them.
    type Vector<S: Simd>: SimdFloat<S, Element = Self>;
    const LOWEST: Self;

    /// Each rate minus `top`, times `scale`. With a scale of 1, both types round alike.
    fn distances<S: Simd>(simd: S, rates: &[Self; LANES], top: Self, scale: f64) -> f32x8<S>;
}

impl Rate for f32 {
    type Wide<S: Simd> = f32x16<S>;
    type Vector<S: Simd> = f32x8<S>;
    const LOWEST: Self = Self::NEG_INFINITY;

    #[inline(always)]
    fn distances<S: Simd>(simd: S, rates: &[f32; LANES], top: f32, scale: f64) -> f32x8<S> {
        (f32x8::from_slice(simd, rates) - top) * (scale as f32).min(f32::MAX)
    }
}

impl Rate for f64 {
    type Wide<S: Simd> = f64x8<S>;
    type Vector<S: Simd> = f64x8<S>;
    const LOWEST: Self = Self::NEG_INFINITY;

    #[inline(always)]
    fn distances<S: Simd>(simd: S, rates: &[f64; LANES], top: f64, scale: f64) -> f32x8<S> {
        let (low, high) = simd.split_f64x8((f64x8::from_slice(simd, rates) - top) * scale);
        simd.narrow_f64x4(low, high)
    }
}

/// An action, and what gives its chance.
#[derive(Clone, Copy)]
pub struct Draw {
    pub action: Action,
    /// The action's weight is 2 to this power.
    exponent: f32,
    /// The weights of all legal actions together.
    total: f32,
}

impl Draw {
    #[inline]
    pub fn log_probability(&self) -> f32 {
        self.exponent * LN_2 - libm::logf(self.total)
    }
}

/// The rate of this legal action of this row is NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NotANumber {
    pub row: usize,
    pub action: Action,
}

impl NotANumber {
    /// For rows that began at `first`.
    pub fn counted_from(self, first: usize) -> Self {
        Self { row: first + self.row, ..self }
    }
}

/// Gives `put` a legal action for each state, from its row of `rates` and its seed, or `None` if the
/// game is over.
///
/// At temperature 0, or if the highest rate is infinite, that is any action with the highest rate.
/// Otherwise it is a draw from the softmax of the rates over the temperature.
pub fn pick<T: State, R: Rate>(
    kernel: Kernel,
    states: &[T],
    (rates, temperature): (&[R], f64),
    seeds: impl Iterator<Item = u64>,
    mut put: impl FnMut(Option<Draw>),
) -> Result<(), NotANumber> {
    let Some(width) = states.first().map(|state| state.game().num_actions()) else { return Ok(()) };
    let mut softmax = (temperature > 0.0).then(|| Softmax::new(temperature));
    let rows = states.iter().zip(rates.chunks_exact(width)).zip(seeds).enumerate();
    on_kernel!(kernel, simd => {
        let mut legal = Actions::default();
        for (row, ((state, rates), seed)) in rows {
            write_legal(state, &mut legal);
            let (legal, random) = (&legal[..width.div_ceil(64)], mix(seed));
            let mut draw = None;
            if let Some(softmax) = &mut softmax {
                draw = softmax.draw(simd, legal, rates, random);
            }
            if draw.is_none() {
                draw = highest::draw(simd, legal, rates, random);
            }
            if draw.is_none() && let Some(action) = first_nan(state, rates) {
                return Err(NotANumber { row, action });
            }
            put(draw);
        }
        Ok(())
    })
}

#[cold]
fn first_nan(state: &impl State, rates: &[impl Rate]) -> Option<Action> {
    state.actions().find(|&action| rates[usize::from(action)].into().is_nan())
}

/// Overwrites the words of `legal` that the game's actions need. Returning a copy would stall on
/// the narrow stores that wrote it.
#[inline(always)]
fn write_legal(state: &impl State, legal: &mut Actions) {
    let mut first = 0;
    legal[0] = 0;
    state.legal_runs(
        #[inline(always)]
        |run, length| {
            let ([low, high], shift) = (Cells(run).halves(), first % 64);
            let overflow = |half: u64| (half >> 1) >> (63 - shift);
            let words = &mut legal[first % MAX_ACTIONS / 64..][..3];
            words[0] |= low << shift;
            (words[1], words[2]) = (overflow(low) | high << shift, overflow(high));
            first += length;
        },
    );
}
