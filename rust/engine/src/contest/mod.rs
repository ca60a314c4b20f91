//! Keeping the score of a match.
//!
//! The games of one deal and opening, one from each seating, are a *set*. Their luck is shared, so a
//! set is one sample. A set that repeats an earlier one is no sample at all.

mod sprt;

use std::collections::{HashSet, TryReserveError};

use rules::random::mix;

pub use sprt::Sprt;

pub struct Sets {
    /// How many distinct sets the first bot ended with each number of half points.
    pub counts: Vec<u64>,
    pub sprt: Option<Sprt>,
    seen: HashSet<u64>,
}

impl Sets {
    /// For sets of `size` games.
    pub fn new(size: usize, sprt: Option<Sprt>) -> Self {
        Self { counts: vec![0; 2 * size + 1], sprt, seen: HashSet::new() }
    }

    /// Counts the whole sets among these games until the test decides, and returns how many games
    /// that took.
    pub fn add(
        &mut self,
        half_points: &[u8],
        fingerprints: &[u64],
    ) -> Result<usize, TryReserveError> {
        let (size, mut used) = (self.counts.len() / 2, 0);
        self.seen.try_reserve(half_points.len() / size)?;
        for (points, games) in half_points.chunks_exact(size).zip(fingerprints.chunks(size)) {
            if self.sprt.as_ref().is_some_and(|sprt| sprt.verdict().is_some()) {
                break;
            }
            used += size;
            if self.seen.insert(games.iter().fold(0, |set, game| mix(set ^ game))) {
                self.counts[points.iter().map(|&halves| usize::from(halves)).sum::<usize>()] += 1;
                self.sprt.iter_mut().for_each(|sprt| sprt.update(&self.counts));
            }
        }
        Ok(used)
    }
}
