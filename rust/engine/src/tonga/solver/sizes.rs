//! The sizes of one colour's islands as one number, in which a stone makes only a few additions.

use rules::Game;
use rules::tonga::{Ties, Tonga};

/// The most stones that [`Sizes`] can count.
pub const MAX_STONES: usize = 63;

/// A colour's score times [`POINT`], plus the [`Sizes`] of its other islands if they break ties.
pub type Standing = i128;
pub const POINT: Standing = 1 << 96;

/// A field of bits for each size, with the number of such islands. Larger sizes lie higher, so
/// comparing two of these compares their islands, the largest first.
#[derive(Clone, Copy, Default)]
pub struct Sizes(u128);

/// By size, a 1 in its field.
static ONES: [u128; MAX_STONES + 1] = {
    let (mut ones, mut size, mut bit) = ([0; _], 1, 0);
    while size <= MAX_STONES {
        ones[size] = 1 << bit;
        bit += (MAX_STONES / size).ilog2() + 1;
        size += 1;
    }
    ones
};

/// By the number of leading zeros, the size of the largest island, and a 1 in its field.
static LARGEST: [(u8, u128); 129] = {
    let (mut largest, mut size, mut bit) = ([(0, 0); _], 1, 0);
    while bit < 128 {
        if size < MAX_STONES && ONES[size + 1] == 1 << bit {
            size += 1;
        }
        largest[127 - bit] = (size as u8, ONES[size]);
        bit += 1;
    }
    largest
};

#[inline(always)]
fn one(size: u8) -> u128 {
    ONES[usize::from(size) % ONES.len()]
}

impl Sizes {
    #[inline(always)]
    pub fn with(self, size: u8) -> Self {
        Self(self.0 + one(size))
    }

    /// After a stone joins islands of these sizes, of which any may be 0.
    #[inline(always)]
    pub fn joining(self, [a, b, c, d]: [u8; 4]) -> Self {
        Self(self.0 - (one(a) + one(b) + one(c) + one(d))).with(1 + a + b + c + d)
    }

    /// The islands that score, largest first, and the others.
    #[inline(always)]
    pub fn split(self, game: Tonga) -> ([u8; 3], Self) {
        let (mut scoring, mut rest) = ([0; 3], self.0);
        for (place, size) in scoring.iter_mut().enumerate() {
            if place < game.islands() {
                let (largest, one) = LARGEST[rest.leading_zeros() as usize];
                (*size, rest) = (largest, rest - one);
            }
        }
        (scoring, Self(rest))
    }

    #[inline(always)]
    pub fn standing(self, game: Tonga) -> Standing {
        let (scoring, rest) = self.split(game);
        let tie_break = if game.ties() == Ties::NextIsland { rest.0 as Standing } else { 0 };
        POINT * Standing::from(game.score(&scoring)) + tie_break
    }
}

/// By how much the seat's final standing must pass the other's, for a payoff of at least `target`.
pub fn lead_needed(game: Tonga, seat: usize, target: i32) -> Standing {
    let head_start = |seat| Standing::from(game.head_start().of(seat));
    let target = Standing::from(target);
    let lead = match target {
        2.. => (target - 1) * POINT - POINT / 2,
        ..0 => (target + 1) * POINT - POINT / 2,
        _ if game.ties() == Ties::SecondPlayer => 1 - seat as Standing,
        _ => target,
    };
    lead - (head_start(seat) - head_start(1 - seat)) * POINT
}
