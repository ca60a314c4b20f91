//! Dirichlet noise, which makes self-play try moves that the network has written off.

use std::convert::Infallible;

use rand_distr::{Distribution, Gamma};
use rules::random::Rng;

/// The concentrations of a position's legal actions add up to this, as AlphaZero's roughly did in
/// chess, shogi and Go alike.
const CONCENTRATION: f32 = 10.0;

/// Lends the project's generator to `rand_distr`.
struct Source<'a>(&'a mut Rng);

impl rand_core::TryRng for Source<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.0.next_u64() >> 32) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.0.next_u64())
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        rand_core::utils::fill_bytes_via_next_word(out, || self.try_next_u64())
    }
}

/// Writes a random distribution over the actions that `mask` allows, scaled to add up to `total`.
pub fn dirichlet(mask: &[i8], total: f32, rng: &mut Rng, out: &mut [f32]) {
    let legal = mask.iter().filter(|&&legal| legal != 0).count();
    let alpha = (CONCENTRATION / legal as f32).min(1.0);
    let gamma = Gamma::new(alpha, 1.0).expect("the shape is above 0");
    for (out, &legal) in out.iter_mut().zip(mask) {
        *out = if legal == 0 { 0.0 } else { gamma.sample(&mut Source(rng)) };
    }
    let scale = total / out.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    out.iter_mut().for_each(|out| *out *= scale);
}

#[cfg(test)]
mod tests {
    use rules::random::Purpose;

    use super::*;

    #[test]
    fn the_noise_has_a_dirichlets_mean_and_variance() {
        let (mut rng, mut noise) = (Rng::new(1, 0, Purpose::Search), [0.0; 200]);
        let mask: Vec<i8> = (0..200).map(|action| (action % 2) as i8).collect();
        let mut squares = 0.0;
        for _ in 0..2000 {
            dirichlet(&mask, 1.0, &mut rng, &mut noise);
            assert!((noise.iter().sum::<f32>() - 1.0).abs() < 1e-4 && noise[0] == 0.0);
            squares += noise.iter().map(|share| share * share).sum::<f32>() / 2000.0;
        }
        assert!((squares - 1.1 / 11.0).abs() < 0.004, "{squares}");
    }
}
