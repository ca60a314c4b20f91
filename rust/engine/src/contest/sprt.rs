//! The generalized sequential probability ratio test, with Fishtest's logistic model.

use super::likelihood::{Fit, Sample};

/// The chance of each kind of error.
const ERROR: f64 = 0.05;

pub struct Sprt {
    hypotheses: [Fit; 2],
    /// The log of the likelihood ratio of the second to the first.
    pub llr: f64,
}

impl Sprt {
    /// Between two differences in logistic Elo, the lower first.
    pub fn new(elos: [f64; 2]) -> Self {
        let means = elos.map(|elo| 1.0 / (1.0 + libm::exp10(-elo / 400.0)));
        Self { hypotheses: means.map(Fit::with_mean), llr: 0.0 }
    }

    /// Whether the second hypothesis holds, once the test has decided.
    pub fn verdict(&self) -> Option<bool> {
        (self.llr.abs() >= libm::log((1.0 - ERROR) / ERROR)).then_some(self.llr > 0.0)
    }

    pub(super) fn update(&mut self, samples: impl Iterator<Item = Sample> + Clone) {
        self.hypotheses.iter_mut().for_each(|fit| fit.update(samples.clone()));
        let [lower, upper] = self.hypotheses;
        let log_ratio =
            |Sample { score, weight }| weight * libm::log(lower.ratio(score) / upper.ratio(score));
        self.llr = samples.map(log_ratio).sum();
    }
}
