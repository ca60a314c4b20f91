//! What is certain of a position, for any number of seats.

use std::num::NonZeroU16;

use rules::bits::members;
use rules::{MAX_PLAYERS, Outcome, State};

use crate::runtime::{Meter, Spent};

/// Shares that differ by less are the same.
const ROUNDING: f32 = 1e-6;

/// How the game ends if every seat plays for its own largest share of the win.
///
/// With two seats that is one ending. With more, a seat that gains nothing either way may pick who
/// wins, and then a value can be exact for one seat and open for another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Proof {
    /// Bit `w` is set if the seats in the bits of `w` may be the winners.
    winner_sets: NonZeroU16,
    /// What each seat can expect if such a pick is made at random.
    pub shares: [f32; MAX_PLAYERS],
}

fn share_of(winners: u8, seat: usize) -> f32 {
    f32::from(winners >> seat & 1) / winners.count_ones() as f32
}

impl Proof {
    pub fn of_winners(winners: u8) -> Self {
        Self {
            winner_sets: NonZeroU16::new(1 << winners).expect("there are four seats at most"),
            shares: std::array::from_fn(|seat| share_of(winners, seat)),
        }
    }

    /// From +1, 0 or −1 for one of two seats.
    pub fn of_value(value: i8, seat: usize) -> Self {
        Self::of_winners(u8::from(value >= 0) << seat | u8::from(value <= 0) << (1 - seat))
    }

    /// The proof of a position in which `seat` chooses among these, of which there is at least one.
    pub fn choice(seat: usize, options: impl Iterator<Item = Self> + Clone) -> Self {
        let assured = options.clone().map(|option| option.range(seat).0).fold(0.0, f32::max);
        let top = options.clone().map(|option| option.shares[seat]).fold(0.0, f32::max);
        let (mut winner_sets, mut sums, mut count) = (0, [0.0; MAX_PLAYERS], 0.0);
        for option in options {
            for winners in option.winners().filter(|&winners| share_of(winners, seat) >= assured) {
                winner_sets |= 1 << winners;
            }
            if option.shares[seat] >= top - ROUNDING {
                sums = std::array::from_fn(|seat| sums[seat] + option.shares[seat]);
                count += 1.0;
            }
        }
        let winner_sets =
            NonZeroU16::new(winner_sets).expect("the option that assures the most is kept");
        Self { winner_sets, shares: sums.map(|sum| sum / count) }
    }

    fn winners(self) -> impl Iterator<Item = u8> {
        members(self.winner_sets.get().into()).map(|winners| winners as u8)
    }

    /// The minimum and the maximum that the seat may get.
    fn range(self, seat: usize) -> (f32, f32) {
        let shares = self.winners().map(|winners| share_of(winners, seat));
        shares.fold((1.0, 0.0), |(min, max), share| (min.min(share), max.max(share)))
    }

    pub fn is_win(self, seat: usize) -> bool {
        self.winner_sets.get() == 1 << (1 << seat)
    }

    /// The seat's return, if it is the same in every ending.
    pub fn exact_return(self, seat: usize, players: usize) -> Option<f64> {
        let (min, max) = self.range(seat);
        let winners = self.winners().next().filter(|_| min == max)?;
        Some(Outcome { winners, ..Outcome::default() }.return_of(seat, players))
    }

    /// By trying every line, which `meter` counts.
    pub fn search(state: &impl State, meter: &mut Meter) -> Result<Self, Spent> {
        meter.count(1)?;
        let mut options = Vec::new();
        for action in state.actions() {
            let option = Self::search(&state.after(action), meter)?;
            if option.is_win(state.to_move()) {
                return Ok(option);
            }
            options.push(option);
        }
        Ok(match options[..] {
            [] => Self::of_winners(state.judge().winners),
            _ => Self::choice(state.to_move(), options.iter().copied()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_that_cannot_win_leaves_the_winner_open() {
        let [first, second, shared] = [0b001, 0b010, 0b110].map(Proof::of_winners);
        let open = Proof::choice(2, [first, second].into_iter());
        assert_eq!([0, 2].map(|seat| open.exact_return(seat, 3)), [None, Some(-0.5)]);
        assert_eq!(open.shares, [0.5, 0.5, 0.0, 0.0]);
        assert_eq!(Proof::choice(2, [open, shared].into_iter()), shared);
        assert_eq!(Proof::choice(1, [open, shared].into_iter()).exact_return(1, 3), None);
    }
}
