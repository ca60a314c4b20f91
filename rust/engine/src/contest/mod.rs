//! The tally of a pairing: its score, the interval around it, and the sequential test.
//!
//! A *rotation* is the games of one deal and opening, one from each seating; for two seats it is a
//! game pair. Its games are correlated, so a rotation is one sample. Every game counts in the
//! score, but the effective sample size is the number of distinct rotations.

mod intervals;
mod likelihood;
mod sprt;
mod starts;

use std::collections::{HashSet, TryReserveError};

use rules::random::mix;

use intervals::Z;
pub use intervals::wilson;
use likelihood::Sample;
pub use sprt::Sprt;
pub use starts::{book_order, share_ended};

/// A sequential test tends to stop at an extreme score, where [`Z`] would cover as few as 87%.
/// With this value, a Brownian motion between the test's bounds is covered at least 94% of the time.
const Z_SEQUENTIAL: f64 = 2.4;

/// The first bot's result in a game, from each seat's bot and whether it won: 2 if all winning seats
/// are its own, 1 if both bots have one, and otherwise 0.
pub fn half_points(bots: &[u8], winners: &[bool]) -> u8 {
    let has_won = |bot| bots.iter().zip(winners).any(|seat| seat == (&bot, &true));
    u8::from(has_won(0)) + u8::from(!has_won(1))
}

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

    /// [`Self::score`] as an Elo difference.
    pub fn elo(&self) -> [f64; 3] {
        intervals::elo(self.score(), self.results.iter().sum())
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

/// What can be worked out by hand. The Python tests measure coverage and error rates.
#[cfg(test)]
mod tests {
    use super::*;

    /// Of game pairs. A game's fingerprint is its index, modulo `period`.
    fn tally(half_points: &[u8], period: u64, elos: Option<[f64; 2]>) -> Tally {
        let mut tally = Tally::new(2, elos.map(Sprt::new));
        let fingerprints: Vec<_> = (0..half_points.len() as u64).map(|at| at % period).collect();
        tally.add(half_points, &fingerprints).unwrap();
        tally
    }

    fn assert_near(found: [f64; 3], expected: [f64; 3]) {
        let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 5e-4);
        assert!(is_near, "{found:?} is not {expected:?}");
    }

    #[test]
    fn a_draw_is_half_a_point_and_an_unfinished_pair_counts() {
        let tally = tally(&[2, 1, 0, 1, 2], u64::MAX, None);
        assert_eq!((tally.results, tally.score()[0]), ([1, 2, 2], 0.6));
    }

    #[test]
    fn a_win_that_seats_of_both_bots_share_is_a_draw() {
        let winners = [[true, false, true], [true, true, false], [false, true, false]];
        assert_eq!(winners.map(|winners| half_points(&[0, 1, 0], &winners)), [2, 1, 0]);
    }

    #[test]
    fn a_pair_is_one_sample() {
        // Wilson's interval for 200 of 400, and wider by 2.4 over 1.96 where a test may stop the match.
        let even = [2, 2, 0, 0].repeat(200);
        assert_near(tally(&even, u64::MAX, None).score(), [0.5, 0.4511, 0.5489]);
        assert_near(tally(&even, u64::MAX, Some([-5.0, 5.0])).score(), [0.5, 0.4402, 0.5598]);
        // Where the seat decides every game, the pairs hardly vary.
        assert!(tally(&[2, 0].repeat(400), u64::MAX, None).score()[2] < 0.51);
    }

    #[test]
    fn repeated_pairs_weigh_as_much_as_the_distinct_ones() {
        let games = [2, 2, 0, 1].repeat(10);
        let repeated = tally(&games.repeat(7), 40, None);
        assert_eq!(repeated.distinct_rotations(), 20);
        assert_near(repeated.score(), tally(&games, 40, None).score());
    }

    #[test]
    fn pairs_that_differ_in_either_game_are_distinct() {
        let mut tally = Tally::new(2, None);
        tally.add(&[1; 10], &[1, 2, 1, 3, 4, 2, 2, 1, 1, 2]).unwrap();
        assert_eq!(tally.distinct_rotations(), 4);
    }

    #[test]
    fn the_test_stops_at_the_first_pair_past_a_bound() {
        // At 100 Elo the mean is 0.64. A won pair adds ln(0.64 / 0.5), a lost one ln(0.36 / 0.5), and
        // the bounds are ±ln 19.
        for (halves, pairs, verdict) in [(2, 12, true), (0, 9, false)] {
            let tally = tally(&[halves; 100], u64::MAX, Some([0.0, 100.0]));
            assert_eq!(tally.results[usize::from(halves)], 2 * pairs);
            assert_eq!(tally.sprt.unwrap().verdict(), Some(verdict));
        }
    }
}
