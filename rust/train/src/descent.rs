//! Stochastic gradient descent, for the networks of both games.

use engine::kernel::Kernel;
use engine::on_kernel;
use engine::search::expert::network::{self, HIDDEN, OUTPUTS, Row};
use rules::random::{Purpose, Rng};

/// Random weights, within `spread` of each other and a little above 0 on average.
pub fn untrained(rows: usize, spread: f32) -> Vec<Row> {
    let mut rng = Rng::new(0, 0, Purpose::Search);
    let row = |_| Row(std::array::from_fn(|_| (rng.unit() as f32 - 0.46) * spread));
    (0..rows).map(row).collect()
}

/// One pass through a network, kept for its way back.
pub struct Pass<'a> {
    pub outputs: [f32; OUTPUTS],
    features: &'a [u16],
    /// The first of the outputs' rows.
    layer: usize,
    hidden: Row,
}

impl<'a> Pass<'a> {
    pub fn forward(rows: &[Row], features: &'a [u16], layer: usize) -> Self {
        on_kernel!(Kernel::chosen().expect("the kernel exists"), simd => {
            let hidden = network::hidden(simd, rows, features);
            let outputs = network::outputs(simd, &rows[layer..], &hidden);
            Self { outputs, features, layer, hidden }
        })
    }

    /// Takes each output down by its step. The outputs' own rows move at `layer_rate` times that.
    pub fn back(&self, rows: &mut [Row], steps: &[f32], layer_rate: f32) {
        let mut slopes = [0.0; HIDDEN];
        for (Row(row), step) in rows[self.layer..].iter_mut().zip(steps) {
            for ((weight, slope), unit) in row.iter_mut().zip(&mut slopes).zip(self.hidden.0) {
                *slope += if unit > 0.0 { step * *weight } else { 0.0 };
                *weight -= layer_rate * step * unit;
            }
        }
        for &feature in self.features {
            let weights = rows[usize::from(feature)].0.iter_mut();
            weights.zip(slopes).for_each(|(weight, slope)| *weight -= slope);
        }
    }
}

/// Trains `network` at a rate that falls from `rate` to 0. `learn` takes one step on a sample, and
/// returns its loss. Gives the new weights, and their mean loss on the last twentieth of the samples,
/// which they have not seen.
pub fn fit<S>(
    network: &[Row],
    samples: &[S],
    (epochs, rate, seed): (usize, f32, u64),
    learn: impl Fn(&mut [Row], &S, f32) -> f32,
) -> (&'static [Row], f32) {
    let (samples, held_out) = samples.split_at(samples.len() * 19 / 20);
    let (mut weights, mut rng) = (network.to_vec(), Rng::new(seed, 0, Purpose::Coins));
    let steps = epochs * samples.len();
    for step in 0..steps {
        let rate = rate * (1.0 - step as f32 / steps as f32);
        learn(&mut weights, &samples[rng.below(samples.len())], rate);
    }
    let loss: f32 = held_out.iter().map(|sample| learn(&mut weights, sample, 0.0)).sum();
    (weights.leak(), loss / held_out.len() as f32)
}
