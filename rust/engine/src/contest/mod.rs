//! The tally of a pairing: its score, the interval around it, and the sequential test.
//!
//! A *rotation* is the games of one deal and opening, one from each seating; for two seats it is a
//! game pair. Its games share their luck, so a rotation is one sample. Every game counts in the
//! score, but the samples together weigh only as much as the distinct ones among them.

mod likelihood;
mod sprt;

use std::collections::{HashSet, TryReserveError};

use rules::random::mix;

use likelihood::Sample;
pub use sprt::Sprt;

/// Standard errors to each side of a 95% interval.
const Z: f64 = 1.959963984540054;

/// A test stops when the score happens to lie far out, and [`Z`] would then cover as few as 87%.
/// With this, a Brownian motion between the test's bounds is covered at least 94% of the time.
const Z_SEQUENTIAL: f64 = 2.4;

pub struct Tally {
    /// How many games the first bot lost, drew and won.
    pub results: [u64; 3],
    pub sprt: Option<Sprt>,
    /// How many rotations it ended with each number of half points: the pentanomial, for pairs.
    counts: Vec<u64>,
    seen: HashSet<u64>,
    current: Rotation,
}

#[derive(Default)]
struct Rotation {
    games: usize,
    half_points: usize,
    fingerprint: u64,
}

impl Tally {
    pub fn new(seatings: usize, sprt: Option<Sprt>) -> Self {
        let (counts, seen) = (vec![0; 2 * seatings + 1], HashSet::new());
        Self { results: [0; 3], sprt, counts, seen, current: Rotation::default() }
    }

    /// Counts the next games, by the first bot's half points, until the test decides.
    pub fn add(&mut self, half_points: &[u8], fingerprints: &[u64]) -> Result<(), TryReserveError> {
        self.seen.try_reserve(half_points.len().div_ceil(self.seatings()))?;
        for (&halves, &fingerprint) in half_points.iter().zip(fingerprints) {
            if self.sprt.as_ref().is_some_and(|sprt| sprt.verdict().is_some()) {
                break;
            }
            self.results[usize::from(halves)] += 1;
            self.current.games += 1;
            self.current.half_points += usize::from(halves);
            self.current.fingerprint = mix(self.current.fingerprint ^ fingerprint);
            if self.current.games == self.seatings() {
                let finished = std::mem::take(&mut self.current);
                self.counts[finished.half_points] += 1;
                self.seen.insert(finished.fingerprint);
                if let Some(mut sprt) = self.sprt.take() {
                    sprt.update(self.finished_rotations());
                    self.sprt = Some(sprt);
                }
            }
        }
        Ok(())
    }

    pub fn distinct_rotations(&self) -> usize {
        self.seen.len()
    }

    /// The first bot's mean score in all games, and the ends of its 95% interval.
    pub fn score(&self) -> [f64; 3] {
        let [losses, draws, wins] = self.results.map(|games| games as f64);
        let mean = (wins + draws / 2.0) / (wins + draws + losses);
        let Rotation { games, half_points, .. } = self.current;
        let unfinished = (games > 0).then(|| Sample {
            score: half_points as f64 / (2 * games) as f64,
            weight: self.distinct_share() * games as f64 / self.seatings() as f64,
        });
        let z = if self.sprt.is_some() { Z_SEQUENTIAL } else { Z };
        let [low, high] =
            likelihood::interval(self.finished_rotations().chain(unfinished), mean, z);
        [mean, low, high]
    }

    fn seatings(&self) -> usize {
        self.counts.len() / 2
    }

    fn distinct_share(&self) -> f64 {
        self.seen.len().max(1) as f64 / self.counts.iter().sum::<u64>().max(1) as f64
    }

    fn finished_rotations(&self) -> impl Iterator<Item = Sample> + Clone {
        let (step, share) = (0.5 / self.seatings() as f64, self.distinct_share());
        let sample = move |(at, &count)| Sample::new(at as f64 * step, count as f64 * share);
        self.counts.iter().enumerate().map(sample)
    }
}
