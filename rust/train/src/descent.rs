//! Stochastic gradient descent, for the networks of both games.

use rules::random::{Purpose, Rng};

/// Trains `network` at a rate that falls from `rate` to 0. `learn` takes one step on a sample, and
/// returns its loss. Gives the new weights, and their mean loss on the last twentieth of the samples,
/// which they have not seen.
pub fn fit<S, const WIDTH: usize>(
    network: &[f32],
    mut samples: Vec<S>,
    (epochs, rate, seed): (usize, f32, u64),
    learn: impl Fn(&mut [[f32; WIDTH]], &S, f32) -> f32,
) -> (&'static [f32], f32) {
    let held_out = samples.split_off(samples.len() * 19 / 20);
    let (mut weights, mut rng) =
        (network.as_chunks().0.to_vec(), Rng::new(seed, 0, Purpose::Coins));
    let steps = epochs * samples.len();
    for step in 0..steps {
        let rate = rate * (1.0 - step as f32 / steps as f32);
        learn(&mut weights, &samples[rng.below(samples.len())], rate);
    }
    let loss: f32 = held_out.iter().map(|sample| learn(&mut weights, sample, 0.0)).sum();
    (weights.into_flattened().leak(), loss / held_out.len() as f32)
}
