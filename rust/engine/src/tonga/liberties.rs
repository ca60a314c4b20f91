//! One colour's islands, kept up as stones are placed. An island's liberties are the cells beside it.

use arrayvec::ArrayVec;
use rules::Cells;
use rules::tonga::{Geometry, MAX_ISLANDS, Tonga};

use super::greedy::Groups;

#[derive(Clone, Copy)]
struct Island {
    liberties: Cells,
    size: u8,
}

#[derive(Default)]
pub struct Liberties {
    stones: Cells,
    /// Largest first.
    islands: ArrayVec<Island, { MAX_ISLANDS + 1 }>,
}

/// Takes an island into the three largest sizes.
#[inline(always)]
pub fn rank(largest: &mut [u8; 3], mut size: u8) {
    for place in largest {
        (*place, size) = ((*place).max(size), (*place).min(size));
    }
}

impl Liberties {
    /// Places the stones that are new, or all of them if some have gone.
    #[inline(always)]
    pub fn catch_up(&mut self, geometry: &Geometry, stones: Cells) {
        if !(self.stones & !stones).is_empty() {
            self.stones = Cells::NONE;
            self.islands.clear();
        }
        for cell in (stones ^ self.stones).iter() {
            self.place(geometry, Cells::single(cell));
        }
        self.stones = stones;
    }

    #[inline(always)]
    fn place(&mut self, geometry: &Geometry, stone: Cells) {
        let (mut joined, mut kept) = (Island { liberties: geometry.beside(stone), size: 1 }, 0);
        for place in 0..self.islands.len() {
            let island = self.islands[place];
            let touches = !(island.liberties & stone).is_empty();
            joined.liberties |= Cells(island.liberties.0 & u128::from(touches).wrapping_neg());
            joined.size += island.size * u8::from(touches);
            self.islands[kept] = island;
            kept += usize::from(!touches);
        }
        self.islands.truncate(kept);
        self.islands.push(joined);
        while kept > 0 && self.islands[kept - 1].size < joined.size {
            self.islands[kept] = self.islands[kept - 1];
            kept -= 1;
        }
        self.islands[kept] = joined;
    }

    /// Puts each of the `empty` cells into the one group that has its score.
    #[inline(always)]
    pub fn group_by_score(&self, game: Tonga, empty: Cells, groups: &mut Groups) {
        let size_at = |place: usize| self.islands.get(place).map_or(0, |island| island.size);
        let largest = [size_at(0), size_at(1), size_at(2)];
        // Only an island as large as the last that scores can change the score by one more stone.
        let last = largest[game.islands() - 1];
        let (mut once, mut twice, mut large) = (Cells::NONE, Cells::NONE, 0);
        for island in &self.islands {
            twice |= once & island.liberties;
            once |= island.liberties;
            large += usize::from(island.size >= last);
        }
        let mut rest = empty;
        let mut add = |sizes: [u8; 3], cells: Cells| {
            let score = game.score(&sizes);
            match groups.iter_mut().find(|group| group.0 == score) {
                Some(group) => group.1 |= cells,
                None => groups.push((score, cells)),
            }
        };
        for (place, island) in self.islands[..large].iter().enumerate() {
            let (cells, mut sizes) = (island.liberties & empty & !twice, largest);
            sizes[place.min(game.islands() - 1)] += 1;
            rest ^= cells;
            add(sizes, cells);
        }
        let mut between = twice & empty;
        rest ^= between;
        while !between.is_empty() {
            let (cell, mut joined, mut sizes) = (between.lowest(), 1, [0; 3]);
            // The islands are in order, so the first three that it leaves alone are the largest.
            let (mut others, mut shift) = (0u64, 0);
            for island in &self.islands {
                let touches = !(island.liberties & cell).is_empty();
                joined += island.size * u8::from(touches);
                others |= u64::from(island.size * u8::from(!touches)) << shift.min(32);
                shift += 8 * u32::from(!touches);
            }
            sizes.copy_from_slice(&others.to_le_bytes()[..3]);
            rank(&mut sizes, joined);
            between ^= cell;
            add(sizes, cell);
        }
        let mut sizes = largest;
        rank(&mut sizes, 1);
        add(sizes, rest);
    }
}
