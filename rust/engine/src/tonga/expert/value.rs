//! A leaf's value: a small network that corrects what its playouts say.
//!
//! Random games leave out what having the move is worth, and that good players choose which islands
//! to join. So the network also sees each colour's islands, and what a stone would gain.
//! `train/tonga_value.py` fits it to Expert's games.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i8x32, u16x32};
use rules::tonga::{Scoring, Ties, TongaState};
use rules::{Game, State};

use super::inputs::stone_worth;
use super::summary::Summary;
use crate::kernel::Kernel;
use crate::on_kernel;
use crate::search::Expertise;
use crate::search::expert::{LEAVES, WeightsError, read_floats};
use crate::tonga::islands::{CHUNK, Islands, MAX_CHUNKS, chunks};

/// How many of each colour's island sizes the network sees.
const ISLANDS: usize = 6;

const OF_COLOR: usize = 7 + ISLANDS;
const OF_POSITION: usize = 18;
pub const INPUTS: usize = 2 * OF_COLOR + OF_POSITION;
const HIDDEN: [usize; 2] = [32, 16];

/// A lead is clamped to the worth of this many stones.
const MAX_LEAD: f32 = 8.0;

/// What the network is told of a leaf, for its mover.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub inputs: [f32; INPUTS],
    /// The playouts' mean lead in points.
    pub lead: f32,
    /// Their mean result, from −1 to 1.
    pub result: f32,
    /// The unit of the network's correction to the lead: what a stone is worth, in points.
    pub unit: f32,
}

impl Default for Leaf {
    fn default() -> Self {
        Self { inputs: [0.0; _], lead: 0.0, result: 0.0, unit: 0.0 }
    }
}

/// `islands` may lack some of the leaves' stones.
pub fn describe(
    kernel: Kernel,
    leaves: &[TongaState; LEAVES],
    summaries: &[Summary; LEAVES],
    islands: &[Islands; 2],
) -> [Leaf; LEAVES] {
    let mut described = [Leaf::default(); LEAVES];
    on_kernel!(kernel, simd => {
        for ((state, summary), leaf) in leaves.iter().zip(summaries).zip(&mut described) {
            let (game, seat, live) = (state.game(), state.to_move(), state.live_cells().len() as f32);
            let mut colors = [Color::default(); 2];
            for (side, color) in colors.iter_mut().enumerate() {
                let mut islands = islands[seat ^ side].clone();
                islands.catch_up(simd, game.size(), state.stones(seat ^ side));
                *color = Color::new(simd, state, &islands);
            }
            let scores = [0, 1].map(|side| f32::from(colors[side].score + game.head_start().of(seat ^ side)));
            let Summary { means, spread, result, komi, last_move } = *summary;
            let (lead, unit) = (summary.lead(), (colors[0].stone_worth + colors[1].stone_worth) / 2.0);
            let (per_point, per_cell) = (unit.recip(), (1.0 + live).sqrt().recip());
            let of_position: [f32; OF_POSITION] = [
                result,
                ((lead - komi) * per_point).clamp(-MAX_LEAD, MAX_LEAD),
                ((lead - komi) / (spread + 0.25 * unit)).clamp(-MAX_LEAD, MAX_LEAD),
                ((scores[0] - scores[1] - komi) * per_point).clamp(-MAX_LEAD, MAX_LEAD),
                spread * per_point,
                per_point,
                2.0 * last_move - 1.0,
                live,
                per_cell,
                state.count_actions() as f32 / live.max(1.0),
                game.size() as f32,
                f32::from(game.diagonal()),
                f32::from(game.islands() == 1),
                f32::from(game.islands() == 2),
                f32::from(game.scoring() == Scoring::Squares),
                // The product of one island is its sum.
                f32::from(game.scoring() == Scoring::Product && game.islands() > 1),
                game.tie_share(seat).filter(|_| komi == 0.0).unwrap_or(0.5),
                f32::from(game.ties() == Ties::NextIsland && komi == 0.0),
            ];
            leaf.inputs[..OF_POSITION].copy_from_slice(&of_position);
            for (side, inputs) in leaf.inputs[OF_POSITION..].chunks_exact_mut(OF_COLOR).enumerate() {
                let color = &colors[side];
                inputs[..OF_COLOR - ISLANDS].copy_from_slice(&[
                    (means[side] - scores[side]) * per_point * per_cell,
                    color.gains as f32 * (per_point * per_cell),
                    (color.squared_gains as f32).sqrt() * per_point,
                    f32::from(color.best_gain) * per_point,
                    f32::from(color.gaining_cells) * per_cell,
                    color.linked as f32 * per_cell,
                    f32::from(color.most_joined),
                ]);
                inputs[OF_COLOR - ISLANDS..].copy_from_slice(&color.islands.map(f32::from));
            }
            (leaf.lead, leaf.result, leaf.unit) = (lead, result, unit);
        }
    });
    described
}

/// One colour's islands, and what one more stone would do, in total over the live cells.
#[derive(Clone, Copy, Default)]
struct Color {
    score: u16,
    stone_worth: f32,
    islands: [i8; ISLANDS],
    gains: i32,
    squared_gains: i32,
    best_gain: i16,
    gaining_cells: i16,
    /// The stones that it would join to a larger island.
    linked: i32,
    /// The most stones that it would join on any one cell.
    most_joined: i8,
}

impl Color {
    #[inline(always)]
    fn new<S: Simd>(simd: S, state: &TongaState, islands: &Islands) -> Self {
        let (game, live) = (state.game(), state.live_cells());
        let (leaders, score) = (islands.leaders(simd, game), islands.score(game));
        let (mut gains, zero) = ([[0i16; CHUNK]; MAX_CHUNKS], i8x32::splat(simd, 0));
        let (mut linked, mut most_joined) = (zero, zero);
        for chunk in chunks(game.size()) {
            let bits = (live.0 >> (chunk * CHUNK)) as u64;
            let is_live = <i8x32<S> as SimdBase<S>>::Mask::from_bitmask(simd, bits).to_vector();
            let beside @ [a, b, c, d] = islands.beside(simd, game.size(), chunk);
            let after: u16x32<S> = Islands::scores_after(game, leaders, beside);
            let (low, high) = is_live.widen();
            ((after - score).cast_signed() & low.combine(high)).store_array(&mut gains[chunk]);
            let joined = (a + b + c + d) & is_live;
            linked += (joined - (a.max(b).max(c).max(d) & is_live)).min(15);
            most_joined = most_joined.max(joined);
        }
        let mut color = Self {
            score,
            stone_worth: stone_worth(game, islands),
            islands: std::array::from_fn(|place| islands.largest(place)),
            linked: linked.as_slice().iter().map(|&stones| i32::from(stones)).sum(),
            most_joined: most_joined.reduce_max(),
            ..Self::default()
        };
        for &gain in gains[chunks(game.size())].as_flattened() {
            // A stone can lower a product, but nobody has to place it.
            let gain = gain.clamp(0, MAX_GAIN);
            color.gains += i32::from(gain);
            color.squared_gains += i32::from(gain) * i32::from(gain);
            color.best_gain = color.best_gain.max(gain);
            color.gaining_cells += i16::from(gain > 0);
        }
        color
    }
}

/// The squares of all cells' gains add up within 31 bits.
const MAX_GAIN: i16 = 4000;

/// Each layer is a row of biases, and then a row of weights for each of its inputs. The two outputs
/// correct the lead and the result.
pub struct ValueNetwork(Vec<f32>);

impl ValueNetwork {
    pub fn read(file: &[u8]) -> Result<Self, WeightsError> {
        let count = (1 + INPUTS) * HIDDEN[0] + (1 + HIDDEN[0]) * HIDDEN[1] + (1 + HIDDEN[1]) * 2;
        read_floats(file, &format!("value {INPUTS} {}", HIDDEN[0]), count).map(Self)
    }

    /// Each mover's expected lead in points, and its expected result from −1 to 1.
    pub fn run(&self, kernel: Kernel, leaves: &[Leaf; LEAVES]) -> [[f32; 2]; LEAVES] {
        let mut inputs = [[0.0; LEAVES]; INPUTS];
        for (lane, leaf) in leaves.iter().enumerate() {
            inputs.iter_mut().zip(&leaf.inputs).for_each(|(lanes, &input)| lanes[lane] = input);
        }
        let (mut first, mut second) = ([[0.0; LEAVES]; HIDDEN[0]], [[0.0; LEAVES]; HIDDEN[1]]);
        let (mut outputs, weights) = ([[0.0; LEAVES]; 2], &mut &self.0[..]);
        on_kernel!(kernel, simd => {
            layer::<_, 8>(simd, weights, &inputs, &mut first, 0.0);
            layer::<_, 8>(simd, weights, &first, &mut second, 0.0);
            layer::<_, 2>(simd, weights, &second, &mut outputs, f32::MIN);
        });
        std::array::from_fn(|lane| {
            let Leaf { lead, result, unit, .. } = leaves[lane];
            let odds = result + outputs[1][lane];
            [lead + unit * outputs[0][lane], odds / (1.0 + odds * odds).sqrt()]
        })
    }
}

/// Takes the layer's rows off the front of `weights`, and works out `TILE` outputs at a time, none
/// below `least`. A vector has a lane for each leaf, so every kernel adds in the same order.
#[inline(always)]
fn layer<S: Simd, const TILE: usize>(
    simd: S,
    weights: &mut &[f32],
    inputs: &[[f32; LEAVES]],
    outputs: &mut [[f32; LEAVES]],
    least: f32,
) {
    let width = outputs.len();
    let rows = weights.split_off(..(1 + inputs.len()) * width).expect("the file has every layer");
    let (biases, rows) = rows.split_at(width);
    for (tile, outputs) in outputs.chunks_exact_mut(TILE).enumerate() {
        let mut sums = [f32x8::splat(simd, 0.0); TILE];
        for (input, row) in inputs.iter().zip(rows.chunks_exact(width)) {
            let (input, row) = (f32x8::from_slice(simd, input), &row[tile * TILE..][..TILE]);
            for at in 0..TILE {
                sums[at] += input * row[at];
            }
        }
        for at in 0..TILE {
            (sums[at] + biases[tile * TILE + at]).max(least).store_slice(&mut outputs[at]);
        }
    }
}

#[cfg(test)]
mod tests {
    use rules::Cells;
    use rules::random::{Purpose, Rng};
    use rules::tonga::Tonga;

    use super::*;
    use crate::kernel::Playouts;
    use crate::tonga::expert::summary::summaries;

    #[test]
    fn every_kernel_sees_the_gains_that_the_rules_give_and_rates_them_alike() {
        let mut rng = Rng::new(1, 0, Purpose::Search);
        for case in 0..54 {
            let (scoring, islands) = (Scoring::ALL[case / 18], 1 + rng.below(3));
            let game =
                Tonga::new(3 + case % 9, case % 2 == 0, islands, scoring, Ties::Draw).unwrap();
            let leaves = [(); LEAVES].map(|()| {
                (0..rng.below(game.max_length())).fold(TongaState::start(game), |state, _| {
                    state.random_action(&mut rng).map_or(state, |action| state.after(action))
                })
            });
            let mut playouts = Box::<Playouts>::default();
            Kernel::available()[0].twin_playouts(&leaves, &mut rng, &mut playouts);
            let on = |kernel| {
                let summaries = summaries(kernel, &leaves, &playouts, 0);
                let described = describe(kernel, &leaves, &summaries, &Default::default());
                (described, game.knowledge().network.value.run(kernel, &described))
            };
            let all: Vec<_> = Kernel::available().into_iter().map(on).collect();
            assert!(all.iter().all(|each| each.1 == all[0].1), "{game:?}");
            for (leaf, state) in all[0].0.iter().zip(leaves) {
                let score = |stones| f32::from(game.score(&game.geometry().island_sizes(stones)));
                let own = state.stones(state.to_move());
                let gain = |cell| score(own | Cells::single(cell)) - score(own);
                let most = state.live_cells().iter().map(gain).fold(0.0, f32::max);
                assert!(
                    (leaf.inputs[OF_POSITION + 3] * leaf.unit - most).abs() < 0.01,
                    "{state:?}"
                );
            }
        }
    }
}
