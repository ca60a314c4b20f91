//! Totals over all games, in memory that does not grow with their number.

use std::iter::Sum;

use rules::{DecidedBy, MAX_PLAYERS, Outcome};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    /// Games by set of winners, and by whether a tie-break found them.
    endings: [[u64; 2]; 1 << MAX_PLAYERS],
    /// Games by score and seat.
    scores: Vec<[u64; MAX_PLAYERS]>,
    pub actions: u64,
}

impl Totals {
    pub(super) fn add(&mut self, outcomes: &[Outcome], lengths: &[u8], players: usize) {
        self.actions += u64::from(lengths.iter().map(|&length| u32::from(length)).sum::<u32>());
        match players {
            2 => self.add_outcomes::<2>(outcomes),
            3 => self.add_outcomes::<3>(outcomes),
            _ => self.add_outcomes::<4>(outcomes),
        }
    }

    fn add_outcomes<const PLAYERS: usize>(&mut self, outcomes: &[Outcome]) {
        for outcome in outcomes {
            let winners = usize::from(outcome.winners) % self.endings.len();
            self.endings[winners][usize::from(outcome.tie_break_depth > 0)] += 1;
            for seat in 0..PLAYERS {
                self.games_with(outcome.scores[seat].into())[seat] += 1;
            }
        }
    }

    #[inline]
    fn games_with(&mut self, score: usize) -> &mut [u64; MAX_PLAYERS] {
        if score >= self.scores.len() {
            self.scores.resize(score + 1, [0; MAX_PLAYERS]);
        }
        &mut self.scores[score]
    }

    pub fn sole_wins(&self, seat: usize) -> u64 {
        self.endings[1 << seat].iter().sum()
    }

    pub fn decided_by(&self, kind: DecidedBy) -> u64 {
        let mut games = 0;
        for (winners, by_depth) in (0..).zip(self.endings) {
            for (tie_break_depth, count) in (0..).zip(by_depth) {
                let outcome = Outcome { winners, tie_break_depth, ..Outcome::default() };
                games += if outcome.decided_by() == kind { count } else { 0 };
            }
        }
        games
    }

    /// Each score that the seat reached, ascending, with its number of games.
    pub fn score_counts(&self, seat: usize) -> impl Iterator<Item = (usize, u64)> {
        self.scores.iter().map(move |games| games[seat]).enumerate().filter(|&(_, games)| games > 0)
    }
}

impl Sum for Totals {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let add = |sums: &mut [u64], counts: &[u64]| {
            sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        };
        parts.fold(Self::default(), |mut sum, part| {
            sum.actions += part.actions;
            add(sum.endings.as_flattened_mut(), part.endings.as_flattened());
            for (score, games) in part.scores.iter().enumerate() {
                add(sum.games_with(score), games);
            }
            sum
        })
    }
}
