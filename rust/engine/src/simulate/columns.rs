//! The caller's arrays, with a row for each game that is kept.

use rules::{Action, Outcome};

use super::measures::Measures;

pub struct Columns<'a> {
    pub players: usize,
    /// `players` values in each row.
    pub scores: &'a mut [i32],
    /// `players` values in each row.
    pub winners: &'a mut [bool],
    pub lengths: &'a mut [i32],
    pub tie_break_depths: &'a mut [i32],
    /// Each row is as wide as the longest possible game. Empty for random games, which replay from the seed.
    pub actions: &'a mut [Action],
    /// A hash of each game's start and actions. Empty for random games.
    pub fingerprints: &'a mut [u64],
    /// A study's measures of each game. Empty outside a study.
    pub measures: &'a mut [i32],
}

impl<'a> Columns<'a> {
    /// Splits off the first rows.
    pub fn take(&mut self, rows: usize) -> Self {
        fn front<'a, T>(slice: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            slice.split_off_mut(..count).expect("a row for each game")
        }
        let width = self.actions.len().checked_div(self.lengths.len()).unwrap_or(0);
        let hashed = rows.min(self.fingerprints.len());
        let measured = self.measures.len().min(rows * Measures::COUNT);
        Self {
            fingerprints: front(&mut self.fingerprints, hashed),
            measures: front(&mut self.measures, measured),
            players: self.players,
            scores: front(&mut self.scores, rows * self.players),
            winners: front(&mut self.winners, rows * self.players),
            lengths: front(&mut self.lengths, rows),
            tie_break_depths: front(&mut self.tie_break_depths, rows),
            actions: front(&mut self.actions, rows * width),
        }
    }

    /// Fills every row, except for the columns that only games between bots have.
    pub(super) fn fill(&mut self, outcomes: &[Outcome], lengths: &[u8]) {
        match self.players {
            2 => self.fill_seats::<2>(outcomes),
            3 => self.fill_seats::<3>(outcomes),
            _ => self.fill_seats::<4>(outcomes),
        }
        for (depth, outcome) in self.tie_break_depths.iter_mut().zip(outcomes) {
            *depth = outcome.tie_break_depth.into();
        }
        for (kept, &length) in self.lengths.iter_mut().zip(lengths) {
            *kept = length.into();
        }
    }

    fn fill_seats<const PLAYERS: usize>(&mut self, outcomes: &[Outcome]) {
        let scores = self.scores.as_chunks_mut::<PLAYERS>().0;
        let winners = self.winners.as_chunks_mut::<PLAYERS>().0;
        for ((scores, winners), outcome) in scores.iter_mut().zip(winners).zip(outcomes) {
            *scores = std::array::from_fn(|seat| outcome.scores[seat].into());
            *winners = std::array::from_fn(|seat| outcome.is_winner(seat));
        }
    }
}
