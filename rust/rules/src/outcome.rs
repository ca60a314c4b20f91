//! Who won, and why.

use crate::MAX_PLAYERS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DecidedBy {
    Score,
    TieBreak,
    Draw,
}

impl DecidedBy {
    pub const ALL: [Self; 3] = [Self::Score, Self::TieBreak, Self::Draw];

    pub fn name(self) -> &'static str {
        match self {
            Self::Score => "score",
            Self::TieBreak => "tie_break",
            Self::Draw => "draw",
        }
    }
}

/// What is compared when the highest score is shared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TieBreak {
    /// These rules have no tie-break.
    None,
    SecondPlayer,
    /// The first island whose sizes differ: its place, from 0 for the largest, and its sizes by seat.
    Island {
        place: usize,
        sizes: [u8; 2],
    },
    /// No island differs.
    EveryIsland,
    /// How many balls each seat with the highest score holds.
    Balls(Vec<u16>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Outcome {
    /// By seat; 0 for seats that the game does not have.
    pub scores: [u16; MAX_PLAYERS],
    /// One bit for each seat that wins or shares the win.
    pub winners: u8,
    /// 0 unless a tie-break found a sole winner; then how many comparisons that took.
    pub tie_break_depth: u8,
}

impl Outcome {
    #[inline]
    pub fn is_winner(&self, seat: usize) -> bool {
        self.winners >> seat & 1 == 1
    }

    /// The seats that win or share the win, ascending.
    pub fn winning_seats(&self) -> Vec<usize> {
        crate::bits::members(self.winners.into()).collect()
    }

    #[inline]
    pub fn decided_by(&self) -> DecidedBy {
        if !self.winners.is_power_of_two() {
            DecidedBy::Draw
        } else if self.tie_break_depth > 0 {
            DecidedBy::TieBreak
        } else {
            DecidedBy::Score
        }
    }

    /// The seat's share of the win, scaled so that a sole win is 1 and the returns sum to 0.
    #[inline]
    pub fn return_of(&self, seat: usize, players: usize) -> f64 {
        let players = players as f64;
        let winners = f64::from(self.winners.count_ones());
        let shares = if self.is_winner(seat) { players / winners } else { 0.0 };
        (shares - 1.0) / (players - 1.0)
    }
}
