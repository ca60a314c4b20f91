//! A count for each colour of Balls, in the bytes of one word, so that one instruction works on all.
//!
//! ```text
//! byte     7  6  5  4  3  2  1  0
//! colour   p  c  v  b  g  y  o  r
//! ```

use rules::MAX_PLAYERS;
use rules::balls::BallsState;
use rules::balls::board::{Bitboard, Board};

const ONES: u64 = u64::MAX / 255;

/// No count may pass 22: the most balls that a colour has, and two left over in a tray.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts(pub u64);

impl Counts {
    pub const PAIRS: Self = Self(2 * ONES);

    pub fn new(counts: &[u8]) -> Self {
        Self(counts.iter().rev().fold(0, |word, &count| word << 8 | u64::from(count)))
    }

    #[inline(always)]
    pub fn of_trays(state: &BallsState) -> [Self; MAX_PLAYERS] {
        state.trays().map(|tray| Self(u64::from_le_bytes(tray)))
    }

    /// The balls on `cells`.
    #[inline(always)]
    pub fn on<W: Bitboard, const N: usize>(board: &Board<W, N>, cells: W) -> Self {
        let mut word = 0;
        for color in 0..8 {
            word |= u64::from((board.of_color(color) & cells).count()) << (8 * color);
        }
        Self(word)
    }

    #[inline(always)]
    pub fn of(self, color: usize) -> u8 {
        (self.0 >> (8 * color)) as u8
    }

    /// The halves are added first, because AVX2 multiplies only 32 bits at a time.
    #[inline(always)]
    pub fn total(self) -> i64 {
        let halves = (self.0 + (self.0 >> 32)) & u64::from(u32::MAX);
        ((halves * (ONES >> 32)) >> 24 & 255) as i64
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    /// Each count divided by three. Multiplying by 11/32 is exact for these small numbers.
    #[inline(always)]
    pub fn triples(self) -> Self {
        Self((self.0 * 11) >> 5 & (7 * ONES))
    }

    #[inline(always)]
    pub fn leftovers(self) -> Self {
        Self(self.0 - 3 * self.triples().0)
    }

    /// Only the colours of which `other` has at least `least`.
    #[inline(always)]
    pub fn with(self, other: Self, least: u64) -> Self {
        let enough = (other.0 + (128 - least) * ONES) & (128 * ONES);
        Self(self.0 & (enough - (enough >> 7)))
    }

    /// Only the colours that can still be collected, if `left` is on the board.
    #[inline(always)]
    pub fn alive(self, left: Self) -> Self {
        self.with(left, 2)
    }
}
