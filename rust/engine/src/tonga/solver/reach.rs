//! One colour's score with more stones on the cells that were live at the root of a search.
//!
//! The root's islands never change but to join. So each is worked out once, and a flood goes only
//! over the new stones.

use arrayvec::ArrayVec;
use rules::tonga::{MAX_ISLANDS, Tonga, TongaState};
use rules::{Cells, State};

use crate::tonga::islands::rank;

pub struct Reach {
    game: Tonga,
    live: Cells,
    /// By live cell: the islands beside it, and the live cells beside it or beside those.
    joins: [Cells; 128],
    /// Largest first.
    islands: ArrayVec<(Cells, u8), { MAX_ISLANDS + 1 }>,
}

impl Reach {
    pub fn new(root: &TongaState, color: usize) -> Self {
        let (game, live) = (root.game(), root.live_cells());
        let (geometry, mut joins) = (game.geometry(), [Cells::NONE; 128]);
        live.iter().for_each(|cell| joins[cell] = geometry.beside(Cells::single(cell)) & live);
        let mut islands = ArrayVec::new();
        for island in root.islands(color) {
            let liberties = geometry.beside(island) & live;
            liberties.iter().for_each(|cell| joins[cell] |= island | liberties);
            islands.push((island, island.len() as u8));
        }
        Self { game, live, joins, islands }
    }

    /// Gives `put` each island that `stones` make with a new stone, and the three largest others.
    #[inline(always)]
    fn each_island(&self, stones: Cells, mut put: impl FnMut(Cells)) {
        let (mut left, mut joined) = (stones & self.live, Cells::NONE);
        while !left.is_empty() {
            let mut island = left.lowest();
            let mut front = island;
            while !front.is_empty() {
                left ^= front.lowest();
                island |= self.joins[front.0.trailing_zeros() as usize % 128] & stones;
                front = island & left;
            }
            joined |= island;
            put(island);
        }
        let apart = self.islands.iter().filter(|(island, _)| (*island & joined).is_empty());
        apart.take(3).for_each(|(island, _)| put(*island));
    }

    /// `stones` must hold all of the colour's stones at the root.
    #[inline(always)]
    pub fn score(&self, stones: Cells) -> u16 {
        let mut sizes = [0; 3];
        self.each_island(
            stones,
            #[inline(always)]
            |island| rank(&mut sizes, island.len() as u8),
        );
        self.game.score(&sizes)
    }

    /// No game from `stones` gives the colour a larger sum or sum of squares. Its islands stay within
    /// those that all `live` cells would make, and it gets at most half of those cells.
    #[inline(always)]
    pub fn ceiling(&self, stones: Cells, live: Cells) -> u16 {
        let mut sizes = [0; 3];
        self.each_island(
            stones | live,
            #[inline(always)]
            |island| rank(&mut sizes, (island & stones).len() as u8),
        );
        sizes[0] += live.len() as u8 / 2;
        self.game.score(&sizes)
    }
}
