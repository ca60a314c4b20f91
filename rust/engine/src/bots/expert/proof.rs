//! What is certain of a position, for any number of seats.

use rules::bits::Members;

use super::guide::Estimate;

/// The ways in which the game can end if every seat plays for its own largest share of the win:
/// a bit for each set of winners.
///
/// With two seats that is one ending. With more, a seat that gains nothing either way may pick who
/// wins, and then a value can be exact for one seat and open for another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proof(u16);

impl Proof {
    pub fn of_winners(winners: u8) -> Self {
        Self(1 << winners)
    }

    /// From +1, 0 or −1 for one of two seats.
    pub fn of_value(value: i8, seat: usize) -> Self {
        Self::of_winners(u8::from(value >= 0) << seat | u8::from(value <= 0) << (1 - seat))
    }

    /// The proof of a position in which `seat` chooses among these.
    pub fn choice(seat: usize, options: impl Iterator<Item = Self> + Clone) -> Self {
        let assured = options.clone().map(|option| option.least(seat)).fold(0.0, f32::max);
        let kept = options.filter(|option| option.shares(seat).any(|share| share >= assured));
        Self(kept.fold(0, |endings, option| endings | option.0))
    }

    fn shares(self, seat: usize) -> impl Iterator<Item = f32> {
        Members(self.0.into())
            .map(move |winners| (winners >> seat & 1) as f32 / winners.count_ones() as f32)
    }

    fn least(self, seat: usize) -> f32 {
        self.shares(seat).fold(1.0, f32::min)
    }

    pub fn is_win(self, seat: usize) -> bool {
        self == Self::of_winners(1 << seat)
    }

    pub fn is_exact(self, seat: usize) -> bool {
        self.shares(seat).all(|share| share == self.least(seat))
    }

    /// The seat's share, with the endings taken as equally likely.
    pub fn share(self, seat: usize) -> f32 {
        self.shares(seat).sum::<f32>() / self.0.count_ones() as f32
    }

    /// The seat's return, as [`rules::Outcome`] gives it for each ending.
    pub fn mean_return(self, seat: usize, players: usize) -> f64 {
        let ending = |winners| rules::Outcome { winners: winners as u8, ..Default::default() };
        let returns = Members(self.0.into()).map(|w| ending(w).return_of(seat, players));
        let (count, first) = (self.0.count_ones(), returns.clone().next().unwrap_or(0.0));
        if self.is_exact(seat) { first } else { returns.sum::<f64>() / f64::from(count) }
    }

    pub fn estimate(self) -> Estimate {
        let shares = std::array::from_fn(|seat| self.share(seat));
        Estimate { shares, worths: shares }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seat_that_cannot_win_leaves_the_winner_open() {
        let [first, second, shared] = [0b001, 0b010, 0b110].map(Proof::of_winners);
        let open = Proof::choice(2, [first, second].into_iter());
        assert!(open.is_exact(2) && !open.is_exact(0) && open.share(0) == 0.5);
        assert_eq!(Proof::choice(2, [open, shared].into_iter()), shared);
        assert!(!Proof::choice(1, [open, shared].into_iter()).is_exact(1));
    }
}
