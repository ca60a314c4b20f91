//! The sizes of every game's islands.
//!
//! Each round floods one white and one black island in every game, so the game with the most
//! islands sets the number of rounds. Islands of one or two stones, which are most of them, are
//! therefore just counted beforehand.

use arrayvec::ArrayVec;
use rules::tonga::MAX_ISLANDS;

use super::{Boards, Grid};
use crate::simd::InstructionSet;
use crate::simd::lanes::{Lanes, majority, or_both, or_differing, select};
use crate::simd::number::Number;

pub type Size<S> = Number<S, 6>;

/// One colour's islands.
pub struct Sizes<S: InstructionSet> {
    /// Those of three stones or more, largest first, and then zeros.
    flooded: ArrayVec<Size<S>, { MAX_ISLANDS / 3 }>,
    pairs: Size<S>,
    singles: Size<S>,
    /// How many have been taken.
    taken: usize,
}

impl<S: InstructionSet> Sizes<S> {
    #[inline(always)]
    pub fn none(zero: Size<S>) -> Self {
        Self { flooded: ArrayVec::new(), pairs: zero, singles: zero, taken: 0 }
    }

    #[inline(always)]
    fn insert(&mut self, mut size: Size<S>) {
        for held in &mut self.flooded {
            (*held, size) = Number::swapped(held.is_below(&size), *held, size);
        }
        self.flooded.push(size);
    }

    /// Takes the largest size that is left, or 0 if none is.
    #[inline(always)]
    pub fn next(&mut self) -> Size<S> {
        let mut size =
            self.flooded.get(self.taken).copied().unwrap_or(Number::zero(self.pairs.simd()));
        self.taken += 1;
        let small = !size.is_positive();
        let pair = small & self.pairs.is_positive();
        let single = small & !pair & self.singles.is_positive();
        self.pairs.decrement(pair);
        self.singles.decrement(single);
        size.0[1] |= pair;
        size.0[0] |= single;
        size
    }

    /// Moves each colour's largest sizes into a row for each game.
    #[inline(never)]
    pub fn write(colors: &mut [Self; 2], rows: &mut [u8], count: usize) {
        colors[0].pairs.simd().vectorize(
            #[inline(always)]
            || {
                for column in 0..2 * count {
                    let sizes = colors[column / count].next().bytes();
                    for (row, size) in rows.chunks_exact_mut(2 * count).zip(&sizes) {
                        row[column] = *size;
                    }
                }
            },
        );
    }
}

/// Which cells hold the same colour as their neighbour to the east, and to the south.
struct Links<S: InstructionSet, const N: usize> {
    east: Grid<S, N>,
    south: Grid<S, N>,
}

impl<S: InstructionSet, const N: usize> Links<S, N> {
    /// A cell's links to the west, east, north and south, each with that neighbour's bit in `set`.
    #[inline(always)]
    fn around(&self, set: &Grid<S, N>, row: usize, column: usize) -> [Lanes<S>; 4] {
        let none = Lanes::none(set[0][0].simd());
        [
            if column > 0 { self.east[row][column - 1] & set[row][column - 1] } else { none },
            if column + 1 < N { self.east[row][column] & set[row][column + 1] } else { none },
            if row > 0 { self.south[row - 1][column] & set[row - 1][column] } else { none },
            if row + 1 < N { self.south[row][column] & set[row + 1][column] } else { none },
        ]
    }

    /// Spreads `flood` along each row and on to the next, downwards or upwards. Returns the games
    /// in which it entered a row at a new cell.
    #[inline(always)]
    fn sweep<const DOWN: bool>(&self, flood: &mut Grid<S, N>) -> Lanes<S> {
        let mut grew = Lanes::none(flood[0][0].simd());
        let mut previous = flood[if DOWN { 0 } else { N - 1 }];
        for step in 1..N {
            let row = if DOWN { step } else { N - 1 - step };
            let links = &self.south[if DOWN { row - 1 } else { row }];
            let mut cells = flood[row];
            for column in 0..N {
                cells[column] = or_both(cells[column], previous[column], links[column]);
                grew = or_differing(grew, cells[column], flood[row][column]);
            }
            self.fill_row(row, &mut cells);
            (flood[row], previous) = (cells, cells);
        }
        grew
    }

    #[inline(always)]
    fn fill_row(&self, row: usize, cells: &mut [Lanes<S>; N]) {
        let (links, mut westwards) = (&self.east[row], *cells);
        for step in 1..N {
            cells[step] = or_both(cells[step], cells[step - 1], links[step - 1]);
            let column = N - 1 - step;
            westwards[column] = or_both(westwards[column], westwards[column + 1], links[column]);
        }
        for column in 0..N {
            cells[column] |= westwards[column];
        }
    }
}

impl<S: InstructionSet, const N: usize> Boards<S, N> {
    #[inline(always)]
    pub(super) fn stones(&self) -> Grid<S, N> {
        let mut stones = self.empty;
        for row in &mut stones[..self.size] {
            for cell in &mut row[..self.size] {
                *cell = !*cell;
            }
        }
        stones
    }

    #[inline(always)]
    fn links(&self, stones: &Grid<S, N>) -> Links<S, N> {
        let blank = [[Lanes::none(stones[0][0].simd()); N]; N];
        let (mut links, white) = (Links { east: blank, south: blank }, &self.white);
        for a in 0..N {
            for b in 0..N - 1 {
                links.east[a][b] =
                    stones[a][b] & stones[a][b + 1] & !(white[a][b] ^ white[a][b + 1]);
                links.south[b][a] =
                    stones[b][a] & stones[b + 1][a] & !(white[b][a] ^ white[b + 1][a]);
            }
        }
        links
    }

    /// How many of `cells` are white and how many black. They are removed from `stones`.
    #[inline(always)]
    fn remove(&self, cells: &Grid<S, N>, stones: &mut Grid<S, N>) -> [Number<S, 6>; 2] {
        let mut counts = [Number::zero(cells[0][0].simd()); 2];
        for row in 0..N {
            let (mut white, mut black) = (cells[row], cells[row]);
            for column in 0..N {
                white[column] &= self.white[row][column];
                black[column] ^= white[column];
                stones[row][column] ^= cells[row][column];
            }
            counts[0].count(&white);
            counts[1].count(&black);
        }
        counts
    }

    /// Removes the islands of one and of two stones, and counts them.
    #[inline(always)]
    fn remove_small(
        &self,
        links: &Links<S, N>,
        stones: &mut Grid<S, N>,
        sizes: &mut [Sizes<S>; 2],
    ) {
        let (mut singles, mut hubs) = (*stones, *stones);
        for row in 0..N {
            for column in 0..N {
                let [a, b, c, d] = links.around(stones, row, column);
                singles[row][column] &= !(a | b | c | d);
                hubs[row][column] = majority(a, b, c) | (d & (a | b | c));
            }
        }
        [sizes[0].singles, sizes[1].singles] = self.remove(&singles, stones);
        // A larger island has a stone with two links, and each of its stones is or touches one.
        let mut paired = *stones;
        for row in 0..N {
            for column in 0..N {
                let near_hub = Lanes::union(&links.around(&hubs, row, column));
                paired[row][column] &= !(hubs[row][column] | near_hub);
            }
        }
        [sizes[0].pairs, sizes[1].pairs] = self.remove(&paired, stones);
        for color in sizes {
            color.pairs.average_with(&Number::zero(color.pairs.simd()));
        }
    }

    /// Sets `seeds` to the first white and the first black stone. Returns the games with either.
    #[inline(always)]
    fn first_stones(
        &self,
        links: &Links<S, N>,
        stones: &Grid<S, N>,
        seeds: &mut Grid<S, N>,
    ) -> Lanes<S> {
        let [mut seen_white, mut seen_black] = [Lanes::none(stones[0][0].simd()); 2];
        for row in 0..N {
            for column in 0..N {
                let (stone, white) = (stones[row][column], self.white[row][column]);
                seeds[row][column] = stone & !select(white, seen_white, seen_black);
                seen_white = or_both(seen_white, stone, white);
                seen_black |= stone & !white;
            }
            links.fill_row(row, &mut seeds[row]);
        }
        seen_white | seen_black
    }

    #[inline(always)]
    pub(super) fn measure_islands(&self, sizes: &mut [Sizes<S>; 2]) {
        let mut stones = self.stones();
        let links = self.links(&stones);
        self.remove_small(&links, &mut stones, sizes);
        let mut flood = stones;
        while self.first_stones(&links, &stones, &mut flood).any() {
            links.sweep::<true>(&mut flood);
            while links.sweep::<false>(&mut flood).any() && links.sweep::<true>(&mut flood).any() {}
            let [white, black] = self.remove(&flood, &mut stones);
            sizes[0].insert(white);
            sizes[1].insert(black);
        }
    }
}
