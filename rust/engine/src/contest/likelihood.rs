//! How well a mean score fits the results, measured by the maximum likelihood over all distributions
//! with that mean (Van den Bergh, 2019).

/// Stands in for a count of 0, so that the best fit exists before every result has been seen.
const PSEUDOCOUNT: f64 = 1e-3;

/// A score from 0 to 1, and how often it was seen.
#[derive(Clone, Copy)]
pub struct Sample {
    pub score: f64,
    pub weight: f64,
}

impl Sample {
    pub fn new(score: f64, count: f64) -> Self {
        Self { score, weight: if count > 0.0 { count } else { PSEUDOCOUNT } }
    }
}

/// The maximum-likelihood distribution with a given mean.
#[derive(Clone, Copy)]
pub struct Fit {
    mean: f64,
    /// The Lagrange multiplier of that constraint.
    multiplier: f64,
}

impl Fit {
    pub fn with_mean(mean: f64) -> Self {
        Self { mean, multiplier: 0.0 }
    }

    /// The observed frequency of a score over its fitted one.
    pub fn ratio(&self, score: f64) -> f64 {
        1.0 + self.multiplier * (score - self.mean)
    }

    /// Fits by Newton's method, from the last fit. A step that would leave the bracket around the
    /// root halves the bracket instead.
    pub fn update(&mut self, samples: impl Iterator<Item = Sample> + Clone) {
        let (mut low, mut high) = (-1.0 / (1.0 - self.mean), 1.0 / self.mean);
        for _ in 0..200 {
            let (mut excess, mut slope) = (0.0, 0.0);
            for Sample { score, weight } in samples.clone() {
                let term = (score - self.mean) / self.ratio(score);
                (excess, slope) = (excess + weight * term, slope + weight * term * term);
            }
            // The log likelihood is then within about 1e-10 of its maximum.
            if excess * excess < 1e-10 * slope {
                break;
            }
            *if excess > 0.0 { &mut low } else { &mut high } = self.multiplier;
            let newton = self.multiplier + excess / slope;
            self.multiplier =
                if low < newton && newton < high { newton } else { (low + high) / 2.0 };
        }
    }
}

/// The means around `observed` that Pearson's test or the likelihood-ratio test accepts at `z`
/// standard errors. Where a result is rare, each test alone is too strict on one side.
pub fn interval(samples: impl Iterator<Item = Sample> + Clone, observed: f64, z: f64) -> [f64; 2] {
    let is_accepted = |mean| {
        let (mut fit, mut pearson, mut deviance) = (Fit::with_mean(mean), 0.0, 0.0);
        fit.update(samples.clone());
        for Sample { score, weight } in samples.clone() {
            let ratio = fit.ratio(score);
            pearson += weight * (ratio - 1.0).powi(2) / ratio;
            deviance += 2.0 * weight * libm::log(ratio);
        }
        pearson.min(deviance) <= z * z
    };
    [0.0, 1.0].map(|mut outside| {
        let mut inside = observed;
        while (outside - inside).abs() > 1e-12 {
            let middle = (inside + outside) / 2.0;
            *if is_accepted(middle) { &mut inside } else { &mut outside } = middle;
        }
        inside
    })
}
