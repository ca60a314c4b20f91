//! The generalized sequential probability ratio test, as Fishtest and fastchess run it.
//!
//! Each hypothesis names only the mean score. Its likelihood is that of the distribution over a set's
//! results that fits the counts best among all with that mean (Van den Bergh, 2019).

/// The chance of each kind of error.
const ERROR: f64 = 0.05;

/// Stands in for a count of 0, so that the best fit exists before every result has been seen.
const TRACE: f64 = 1e-3;

pub struct Sprt {
    /// The mean score under each hypothesis.
    means: [f64; 2],
    /// The Lagrange multiplier of each one's last fit, from which the next starts.
    multipliers: [f64; 2],
    /// The log of the likelihood ratio of the second to the first.
    pub llr: f64,
}

impl Sprt {
    /// Between two differences in logistic Elo, the lower first.
    pub fn new(elos: [f64; 2]) -> Self {
        let means = elos.map(|elo| 1.0 / (1.0 + libm::exp10(-elo / 400.0)));
        Self { means, multipliers: [0.0; 2], llr: 0.0 }
    }

    /// Whether the second hypothesis holds, once the test has decided.
    pub fn verdict(&self) -> Option<bool> {
        (self.llr.abs() >= libm::log((1.0 - ERROR) / ERROR)).then_some(self.llr > 0.0)
    }

    pub(super) fn update(&mut self, counts: &[u64]) {
        let step = 1.0 / (counts.len() - 1) as f64;
        let results = counts.iter().enumerate();
        let results = results.map(|(at, &count)| (at as f64 * step, TRACE.max(count as f64)));
        for (multiplier, mean) in self.multipliers.iter_mut().zip(self.means) {
            *multiplier = fit(results.clone(), mean, *multiplier);
        }
        // The fit gives a result its share of the counts, divided by this.
        let divisor = |of: usize, score: f64| 1.0 + self.multipliers[of] * (score - self.means[of]);
        let ratio =
            |(score, count): (f64, f64)| count * libm::log(divisor(0, score) / divisor(1, score));
        self.llr = results.map(ratio).sum();
    }
}

/// The multiplier at which the fitted distribution has this mean, by Newton's method. A step that
/// would leave the bracket around the root halves the bracket instead.
fn fit(results: impl Iterator<Item = (f64, f64)> + Clone, mean: f64, mut multiplier: f64) -> f64 {
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..200 {
        let (mut excess, mut slope) = (0.0, 0.0);
        for (score, count) in results.clone() {
            let term = (score - mean) / (1.0 + multiplier * (score - mean));
            (excess, slope) = (excess + count * term, slope + count * term * term);
        }
        // The log likelihood is then within about this of its best.
        if excess * excess < 1e-10 * slope {
            break;
        }
        *if excess > 0.0 { &mut low } else { &mut high } = multiplier;
        let newton = multiplier + excess / slope;
        multiplier = if low < newton && newton < high { newton } else { (low + high) / 2.0 };
    }
    multiplier
}
