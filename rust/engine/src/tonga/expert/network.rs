//! The network that rates Tonga's moves: a small residual network of 3×3 convolutions, in integers.
//!
//! An activation is a number from 0 to 127 in which 32 stands for 1, and a weight one from −127 to 127
//! in which 64 does. Sums wrap around in 16 bits, so their order does not matter, and every kernel gets
//! the same logits. Each block has a bias from the mean of the board, as in KataGo (Wu, 2019).
//!
//! `train/tonga_network.py` has the same network in floats.

use fearless_simd::Level;
use fearless_simd::prelude::*;
use rules::tonga::{MAX_SIZE, TongaState};
use rules::{Direction, Game, State};

use super::convolution::{CHANNELS, Convolution, Tap, Tile, WEIGHT_BITS};
use super::inputs::{self, GLOBALS, Planes};
use super::multiplier::{Multiplier, Portable, Weights};
use crate::kernel::Kernel;
use crate::search::expert::{WeightsError, read_weights};
use crate::tonga::islands::{CHUNK, Islands};

const BLOCKS: usize = 2;

/// A logit of 1, where a move's odds are e times as large.
pub const LOGIT: f32 = 512.0;

/// The logits of one direction take up a whole number of these.
pub const RUN: usize = 16;

/// The logits of the largest board.
pub const MAX_LOGITS: usize = 8 * (MAX_SIZE * MAX_SIZE).next_multiple_of(RUN);

struct Block {
    /// By channel of the board's mean, and output channel.
    pooled: [[i16; CHANNELS]; CHANNELS],
    convolutions: [Convolution; 2],
}

pub struct Network {
    globals: [[i16; CHANNELS]; GLOBALS],
    first: Convolution,
    blocks: [Block; BLOCKS],
    /// By direction, a cell's part of the logit as the own stone's cell, and then as the other's.
    head: Tap,
    head_bias: [i16; CHANNELS],
}

/// The memory that a pass works in. It serves boards of one size.
#[derive(Default)]
pub struct Workspace {
    /// A pass is quicker the fewer stones it has to add to these, and slowest if some have gone.
    pub islands: [Islands; 2],
    planes: [Planes; 2],
}

/// How many logits a direction has.
pub fn run_length(cells: usize) -> usize {
    cells.next_multiple_of(RUN)
}

impl Network {
    pub fn read(file: &[u8]) -> Result<Self, WeightsError> {
        let square = CHANNELS * CHANNELS;
        let convolutions = (1 + 2 * BLOCKS) * (9 * square + CHANNELS);
        let count = GLOBALS * CHANNELS + convolutions + BLOCKS * square + square + CHANNELS;
        let shape = format!("tonga channels={CHANNELS} blocks={BLOCKS}");
        Ok(Self::from_rows(Rows(read_weights(file, &shape, count)?.into_iter())))
    }

    fn from_rows(mut rows: Rows) -> Self {
        let (globals, first) = (rows.matrix(), rows.convolution());
        let blocks = std::array::from_fn(|_| Block {
            pooled: rows.matrix(),
            convolutions: [rows.convolution(), rows.convolution()],
        });
        Self { globals, first, blocks, head: rows.tap(), head_bias: rows.row() }
    }

    /// Fills a [`run_length`] of logits for each direction. Only those of legal moves have a meaning.
    pub fn run(
        &self,
        kernel: Kernel,
        state: &TongaState,
        work: &mut Workspace,
        logits: &mut [i16],
    ) {
        let globals = inputs::write_on(kernel, state, &mut work.islands, &mut work.planes[1]);
        let pass = (state.game().size(), globals, &mut work.planes, logits);
        // The two numbers are the vectors of cells and the channels that fill the registers.
        match kernel.level() {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(simd) => simd.vectorize(
                #[inline(always)]
                || self.pass::<_, 1, 16>(simd, pass),
            ),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(simd) => simd.vectorize(
                #[inline(always)]
                || self.pass::<_, 2, 4>(simd, pass),
            ),
            #[cfg(target_arch = "x86_64")]
            _ => self.pass::<_, 2, 4>(
                Portable(Level::baseline().as_sse2().expect("it is the baseline")),
                pass,
            ),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(simd) => self.pass::<_, 1, 8>(simd, pass),
            #[cfg(not(target_arch = "x86_64"))]
            _ => {
                fearless_simd::dispatch!(Level::baseline(), simd => self.pass::<_, 2, 8>(Portable(simd), pass))
            }
        }
    }

    #[inline(always)]
    fn pass<M: Multiplier, const VECTORS: usize, const OUTPUTS: usize>(
        &self,
        multiplier: M,
        (size, globals, planes, logits): (usize, [i32; GLOBALS], &mut [Planes; 2], &mut [i16]),
    ) {
        let cells = size * size;
        // Layers take turns at the two sets of planes, so the first set holds each block's input.
        for layer in 0..=2 * BLOCKS {
            let (convolution, extra) =
                match layer.checked_sub(1).map(|n| (&self.blocks[n / 2], n % 2)) {
                    None => (&self.first, product(&globals, &self.globals)),
                    Some((block, 0)) => {
                        let sums = product(&channel_sums(&planes[0], cells), &block.pooled);
                        (&block.convolutions[0], sums.map(|sum| (sum as f32 / cells as f32) as i32))
                    }
                    Some((block, _)) => (&block.convolutions[1], [0; CHANNELS]),
                };
            let mut bias = convolution.bias;
            for (bias, extra) in bias.iter_mut().zip(extra) {
                *bias = bias.wrapping_add((extra + (1 << (WEIGHT_BITS - 1))) as i16);
            }
            let [even, odd] = planes;
            let (from, to) = if layer % 2 == 0 { (&*odd, even) } else { (&*even, odd) };
            let is_residual = layer > 0 && layer % 2 == 0;
            for first in (0..cells).step_by(VECTORS * M::V::LEN) {
                for channel in (0..CHANNELS).step_by(OUTPUTS) {
                    let tile = Tile::<M, VECTORS, OUTPUTS> { multiplier, first, channel };
                    tile.convolve(size, (convolution, &bias), is_residual, from, to);
                }
            }
        }

        let mut parts = [[0; CHUNK * 6]; CHANNELS];
        for first in (0..cells).step_by(VECTORS * M::V::LEN) {
            for channel in (0..CHANNELS).step_by(OUTPUTS) {
                let tile = Tile::<M, VECTORS, OUTPUTS> { multiplier, first, channel };
                let mut sums = [[multiplier.zeros(); VECTORS]; OUTPUTS];
                tile.add(&mut sums, &self.head, &planes[0], 0);
                for (output, sums) in (channel..).zip(sums) {
                    for (vector, sum) in sums.into_iter().enumerate() {
                        let part = &mut parts[output][CHUNK + first + vector * M::V::LEN..];
                        // Halved, so that two parts add up within 16 bits.
                        ((multiplier.totals(sum) + self.head_bias[output]) >> 1)
                            .store_slice(&mut part[..M::V::LEN]);
                    }
                }
            }
        }
        for (direction, logits) in
            Direction::ALL.into_iter().zip(logits.chunks_mut(run_length(cells)))
        {
            let (down, right) = direction.step();
            let other = CHUNK.wrapping_add_signed(down * size as isize + right);
            let (own, other) =
                (&parts[direction as usize][CHUNK..], &parts[8 + direction as usize][other..]);
            for (logit, (own, other)) in logits.iter_mut().zip(own.iter().zip(other)) {
                *logit = own.wrapping_add(*other);
            }
        }
    }
}

#[inline(always)]
fn product<const N: usize>(numbers: &[i32; N], weights: &[[i16; CHANNELS]; N]) -> [i32; CHANNELS] {
    let mut sums = [0; CHANNELS];
    for (number, weights) in numbers.iter().zip(weights) {
        for (sum, &weight) in sums.iter_mut().zip(weights) {
            *sum += number * i32::from(weight);
        }
    }
    sums
}

#[inline(always)]
fn channel_sums(planes: &Planes, cells: usize) -> [i32; CHANNELS] {
    let mut sums = [0; CHANNELS];
    for (plane, sums) in planes.iter().zip(sums.as_chunks_mut::<2>().0) {
        let (mut low, mut high) = ([0; RUN], [0; RUN]);
        for run in plane.cells()[..run_length(cells)].as_chunks::<RUN>().0 {
            for at in 0..RUN {
                (low[at], high[at]) = (low[at] + (run[at] & 255), high[at] + (run[at] >> 8));
            }
        }
        *sums = [low.iter().sum::<i16>().into(), high.iter().sum::<i16>().into()];
    }
    sums
}

/// The weights of a file, in its order: each array by input, and then by output.
struct Rows(std::vec::IntoIter<i16>);

impl Rows {
    fn row(&mut self) -> [i16; CHANNELS] {
        std::array::from_fn(|_| self.0.next().expect("the weights were counted"))
    }

    fn matrix<const N: usize>(&mut self) -> [[i16; CHANNELS]; N] {
        std::array::from_fn(|_| self.row().map(|weight| weight.clamp(-127, 127)))
    }

    fn tap(&mut self) -> Tap {
        std::array::from_fn(|_| {
            let [low, high] = self.matrix().map(|row| row.map(|weight| weight as u8));
            std::array::from_fn(|at| {
                Weights::from_le_bytes(std::array::from_fn(|byte| [low[at], high[at]][byte % 2]))
            })
        })
    }

    fn convolution(&mut self) -> Convolution {
        let taps = std::array::from_fn(|_| std::array::from_fn(|_| self.tap()));
        Convolution { taps, bias: self.row() }
    }
}

#[cfg(test)]
mod tests {
    use rules::random::{Purpose, Rng};
    use rules::tonga::{MAX_SIZE, Scoring, Ties, Tonga};

    use super::*;

    fn portable_logits(network: &Network, state: &TongaState, logits: &mut [i16]) {
        let Workspace { islands, planes } = &mut Workspace::default();
        let globals = inputs::write_on(Kernel::available()[0], state, islands, &mut planes[1]);
        let pass = (state.game().size(), globals, planes, logits);
        fearless_simd::dispatch!(Level::baseline(), simd => network.pass::<_, 2, 2>(Portable(simd), pass));
    }

    /// On Arm there is only one kernel, so this alone compares its multiplier with another.
    #[test]
    fn every_multiplier_gives_the_portable_logits_also_where_sums_wrap() {
        let mut rng = Rng::new(1, 0, Purpose::Search);
        let weights: Vec<_> = (0..1 << 14).map(|_| rng.below(255) as i16 - 127).collect();
        let network = Network::from_rows(Rows(weights.into_iter()));
        for size in 3..=MAX_SIZE {
            let game = Tonga::new(size, true, 3, Scoring::Sum, Ties::Draw).unwrap();
            let (mut state, mut work) = (TongaState::start(game), Workspace::default());
            let (cells, run) = (size * size, run_length(size * size));
            let (mut expected, mut found) = (vec![0; 8 * run], vec![0; 8 * run]);
            while let Some(next) = state.random_action(&mut rng) {
                portable_logits(&network, &state, &mut expected);
                for kernel in Kernel::available() {
                    network.run(kernel, &state, &mut work, &mut found);
                    for action in state.actions().map(usize::from) {
                        let at = action / cells * run + action % cells;
                        assert_eq!(found[at], expected[at], "{action} in {state:?}");
                    }
                }
                state = state.after(next);
            }
        }
    }
}
