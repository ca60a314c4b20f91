//! Islands, the score that they make, and the tie-break.

use std::cmp::Ordering;

use arrayvec::ArrayVec;

use super::{Geometry, MAX_SIZE, Ties, Tonga};
use crate::{Cells, Game, Outcome, TieBreak};

/// A colour has at most half of the cells, and so at most this many islands.
pub const MAX_ISLANDS: usize = MAX_SIZE * MAX_SIZE / 2;

/// The sizes of one colour's islands, largest first.
pub type IslandSizes = ArrayVec<u8, MAX_ISLANDS>;

impl Geometry {
    /// The islands that `stones` form, in the order of their first cells.
    #[inline]
    pub fn islands(&self, mut stones: Cells) -> impl Iterator<Item = Cells> {
        std::iter::from_fn(move || {
            let mut island = stones.lowest();
            loop {
                let grown = island | (self.beside(island) & stones);
                if grown == island {
                    stones ^= island;
                    return (!island.is_empty()).then_some(island);
                }
                island = grown;
            }
        })
    }

    #[inline]
    pub fn island_sizes(&self, stones: Cells) -> IslandSizes {
        let joined = stones & self.beside(stones);
        let mut sizes: IslandSizes = self.islands(joined).map(|i| i.len() as u8).collect();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        sizes.extend((0..(stones ^ joined).len()).map(|_| 1));
        sizes
    }
}

impl Tonga {
    /// The score of one colour's islands, largest first, before any head start.
    #[inline]
    pub fn score(&self, sizes: &[u8]) -> u16 {
        let counted = &sizes[..sizes.len().min(self.islands())];
        self.scoring().score([0, 1, 2].map(|place| size_at(counted, place)))
    }

    /// Who wins with these islands, white's first.
    #[inline]
    pub fn judge(&self, white: &[u8], black: &[u8]) -> Outcome {
        let scores = self.head_start().added_to([self.score(white), self.score(black), 0, 0]);
        let (order, tie_break_depth) = match (scores[0].cmp(&scores[1]), self.ties()) {
            (Ordering::Equal, Ties::NextIsland) => {
                let places = self.islands()..white.len().max(black.len());
                let orders = places.map(|place| size_at(white, place).cmp(&size_at(black, place)));
                orders.zip(1..).find(|(order, _)| order.is_ne()).unwrap_or((Ordering::Equal, 0))
            }
            (Ordering::Equal, Ties::SecondPlayer) => (Ordering::Less, 1),
            (order, _) => (order, 0),
        };
        let winners = u8::from(order.is_ge()) | u8::from(order.is_le()) << 1;
        Outcome { scores, winners, tie_break_depth }
    }

    /// What [`Self::judge`] compared after equal scores.
    pub(super) fn tie_break(&self, white: &[u8], black: &[u8]) -> TieBreak {
        match (self.ties(), usize::from(self.judge(white, black).tie_break_depth)) {
            (Ties::Draw, _) => TieBreak::None,
            (Ties::SecondPlayer, _) => TieBreak::SecondPlayer,
            (Ties::NextIsland, 0) => TieBreak::EveryIsland,
            (Ties::NextIsland, depth) => {
                let place = self.islands() + depth - 1;
                TieBreak::Island { place, sizes: [size_at(white, place), size_at(black, place)] }
            }
        }
    }
}

#[inline]
fn size_at(sizes: &[u8], place: usize) -> u8 {
    sizes.get(place).copied().unwrap_or(0)
}
