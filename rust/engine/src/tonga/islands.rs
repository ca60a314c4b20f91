//! One colour's islands with a byte for each cell, kept up as stones are placed.
//!
//! ```text
//!  stones    labels    sizes
//!  w w .     2 2 3     2 2 0
//!  . . w     4 5 9     0 0 2
//!  w . w     7 8 9     1 0 2
//! ```
//!
//! From these a few vector instructions give the score after a stone, for all cells at once.
//! The functions take the board's `size` as a number, so that a caller can make it a constant.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, u8x32, u16x32};
use rules::tonga::{MAX_SIZE, Scoring, Tonga};
use rules::{Cells, Game};

/// The cells of one vector, which is a *chunk* of the board.
pub const CHUNK: usize = 32;
pub const MAX_CHUNKS: usize = (MAX_SIZE * MAX_SIZE).div_ceil(CHUNK);

/// A value for each cell. A chunk of zeros before and after lets any neighbours be loaded.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct ByCell<T>([T; CHUNK * (MAX_CHUNKS + 2)]);

impl<T: Copy + Default> Default for ByCell<T> {
    #[inline(always)]
    fn default() -> Self {
        Self([T::default(); _])
    }
}

impl<T: Copy> ByCell<T> {
    /// The values that lie `offset` cells after those of a chunk.
    #[inline(always)]
    pub fn load<S: Simd, V>(&self, simd: S, chunk: usize, offset: isize) -> V
    where
        V: SimdBase<S, Element = T>,
    {
        // The remainders change nothing, but spare the bounds check.
        let first = chunk % MAX_CHUNKS * CHUNK + CHUNK.wrapping_add_signed(offset) % (2 * CHUNK);
        V::from_slice(simd, &self.0[first..][..CHUNK])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, chunk: usize, values: impl SimdBase<S, Element = T>) {
        values.store_slice(&mut self.0[(1 + chunk % MAX_CHUNKS) * CHUNK..][..CHUNK]);
    }

    #[inline(always)]
    pub const fn padded(&self) -> &[T; CHUNK * (MAX_CHUNKS + 2)] {
        &self.0
    }

    #[inline(always)]
    pub fn padded_mut(&mut self) -> &mut [T; CHUNK * (MAX_CHUNKS + 2)] {
        &mut self.0
    }

    #[inline(always)]
    pub fn cells(&self) -> &[T] {
        &self.0[CHUNK..]
    }
}

#[inline(always)]
pub fn chunks(size: usize) -> std::ops::Range<usize> {
    0..(size * size).div_ceil(CHUNK).min(MAX_CHUNKS)
}

/// By size, all ones for the cells that have a neighbour to the east. Loaded one cell back, it is
/// those that have one to the west.
pub static HAS_EAST: [ByCell<i8>; MAX_SIZE + 1] = {
    let (mut all, mut size) = ([ByCell([0; _]); _], 1);
    while size <= MAX_SIZE {
        let mut cell = 0;
        while cell < size * size {
            all[size].0[CHUNK + cell] = if cell % size + 1 < size { -1 } else { 0 };
            cell += 1;
        }
        size += 1;
    }
    all
};

/// All ones for the cells of a chunk that have a neighbour to the east, and the same for the west.
#[inline(always)]
pub fn sideways<S: Simd>(simd: S, size: usize, chunk: usize) -> [i8x32<S>; 2] {
    let has_east = &HAS_EAST[size];
    [has_east.load(simd, chunk, 0), has_east.load(simd, chunk, -1)]
}

/// A chunk's scores: bytes hold sums, and words hold any.
pub trait Scores<S: Simd>: SimdInt<S, Element: From<u8> + Default> {
    /// More than any score, and a quarter of the range.
    const LIMIT: Self::Element;

    fn from_signed(bytes: i8x32<S>) -> Self;

    /// From the three sizes that count, of which the last is never 0.
    fn of_sizes(scoring: Scoring, sizes: [i8x32<S>; 3]) -> Self;
}

impl<S: Simd> Scores<S> for u8x32<S> {
    const LIMIT: u8 = 1 << 6;

    #[inline(always)]
    fn from_signed(bytes: i8x32<S>) -> Self {
        bytes.cast_unsigned()
    }

    #[inline(always)]
    fn of_sizes(_: Scoring, [a, b, c]: [i8x32<S>; 3]) -> Self {
        (a + b + c).cast_unsigned()
    }
}

impl<S: Simd> Scores<S> for u16x32<S> {
    const LIMIT: u16 = 1 << 14;

    #[inline(always)]
    fn from_signed(bytes: i8x32<S>) -> Self {
        let (low, high) = bytes.widen();
        low.combine(high).cast_unsigned()
    }

    #[inline(always)]
    fn of_sizes(scoring: Scoring, [a, b, c]: [i8x32<S>; 3]) -> Self {
        let [a, b, c] = [Self::from_signed(a), Self::from_signed(b), Self::from_signed(c)];
        match scoring {
            Scoring::Sum => a + b + c,
            Scoring::Squares => a * a + b * b + c * c,
            Scoring::Product => a.max(1) * b.max(1) * c,
        }
    }
}

/// Gives the total size of the largest few islands among those that a stone does not join.
#[derive(Clone, Copy)]
pub struct Leaders<S: Simd> {
    /// The sizes of the four islands after those few, since a stone joins four at most.
    next: [i8x32<S>; 4],
    /// The total size of the few and the four.
    total: i8x32<S>,
}

impl<S: Simd> Leaders<S> {
    /// Four of the islands go: each joined one, largest first, or else the one of the next four.
    #[inline(always)]
    fn total_without(&self, joined: [i8x32<S>; 4]) -> i8x32<S> {
        let ([a, b, c, d], [w, x, y, z]) = (joined, self.next);
        self.total - a.max(w) - b.max(x) - c.max(y) - d.max(z)
    }
}

#[derive(Clone)]
pub struct Islands {
    stones: Cells,
    /// One more than the number of a cell of the island. An empty cell has its own.
    labels: ByCell<i8>,
    /// The size of the island, or 0 for a cell without this colour.
    pub sizes: ByCell<i8>,
    /// The sizes of the `count` islands, largest first, and then ones. No island of two or more
    /// stones lacks a place here.
    sorted: [i8; CHUNK],
    count: i8,
}

const COUNTING: ByCell<i8> = {
    let (mut labels, mut cell) = (ByCell([0; _]), 0);
    while cell < MAX_SIZE * MAX_SIZE {
        labels.0[CHUNK + cell] = cell as i8 + 1;
        cell += 1;
    }
    labels
};

impl Default for Islands {
    #[inline(always)]
    fn default() -> Self {
        let (labels, sizes) = (COUNTING, ByCell::default());
        Self { stones: Cells::NONE, labels, sizes, sorted: [1; _], count: 0 }
    }
}

impl Islands {
    /// Places the stones that are new, or all of them if some have gone.
    #[inline(always)]
    pub fn catch_up<S: Simd>(&mut self, simd: S, size: usize, stones: Cells) {
        if !(self.stones & !stones).is_empty() {
            *self = Self::default();
        }
        for cell in (stones ^ self.stones).iter() {
            self.place(simd, size, cell);
        }
        self.stones = stones;
    }

    #[inline(always)]
    fn place<S: Simd>(&mut self, simd: S, size: usize, cell: usize) {
        let (at, own, has_east) = (CHUNK + cell % 128, cell as i8 + 1, &HAS_EAST[size].0);
        let row = size % CHUNK;
        let beside =
            [(at - row, -1), (at + row, -1), (at + 1, has_east[at]), (at - 1, has_east[at - 1])];
        let (mut labels, mut sizes) = ([own; 4], [0; 4]);
        for (side, (neighbour, is_inside)) in beside.into_iter().enumerate() {
            let (label, size) = (self.labels.0[neighbour], self.sizes.0[neighbour] & is_inside);
            let is_new = labels[..side].iter().fold(size > 0, |is, &seen| is & (seen != label));
            labels[side] = select_unpredictable(is_new, label, own);
            sizes[side] = select_unpredictable(is_new, size, 0);
            self.count -= i8::from(is_new);
        }
        let joined = 1 + sizes[0] + sizes[1] + sizes[2] + sizes[3];
        for chunk in chunks(size) {
            let before: i8x32<S> = self.labels.load(simd, chunk, 0);
            let mut is_joined = before.simd_eq(own);
            for label in labels {
                is_joined |= before.simd_eq(label);
            }
            self.labels.store(chunk, is_joined.select(i8x32::splat(simd, own), before));
            let before = self.sizes.load(simd, chunk, 0);
            self.sizes.store(chunk, is_joined.select(i8x32::splat(simd, joined), before));
        }
        let mut sorted = i8x32::load_array_ref(simd, &self.sorted);
        // The joined islands leave the list, and those after them move up.
        for size in sizes {
            sorted = sorted.simd_gt(size).select(sorted, sorted.slide::<1>(1));
        }
        let moved_down = i8x32::splat(simd, i8::MAX).slide::<{ CHUNK - 1 }>(sorted);
        sorted.max(moved_down.min(joined)).store_array(&mut self.sorted);
        self.count += 1;
    }

    /// The size of the island at this place, counting from the largest at 0. It is 0 if there is none.
    #[inline(always)]
    pub fn largest(&self, place: usize) -> i8 {
        self.sorted[place % CHUNK] & -i8::from((place as i8) < self.count)
    }

    #[inline(always)]
    pub fn score(&self, game: Tonga) -> u16 {
        game.score(&[self.largest(0) as u8, self.largest(1) as u8, self.largest(2) as u8])
    }

    /// For the largest island, and for all that score, each without the last place that scores.
    #[inline(always)]
    pub fn leaders<S: Simd>(&self, simd: S, game: Tonga) -> [Leaders<S>; 2] {
        let sizes = u64::from_le_bytes(std::array::from_fn(|place| self.sorted[place] as u8));
        let sizes = sizes & ((1 << (8 * self.count.min(7))) - 1);
        // Each byte of the product is the sum of the bytes up to it.
        let totals = sizes.wrapping_mul(u64::MAX / 255);
        let byte = |word: u64, place: usize| i8x32::splat(simd, (word >> (8 * place)) as i8);
        let of = |few: usize| {
            let (next, totals) = (sizes >> (8 * few), totals >> (8 * few));
            let next = [byte(next, 0), byte(next, 1), byte(next, 2), byte(next, 3)];
            Leaders { next, total: byte(totals, 3) }
        };
        [of(game.islands().min(2) - 1), of(game.islands() - 1)]
    }

    /// The size of the island on each side of a chunk's cells, or 0 if it lies on an earlier side too.
    #[inline(always)]
    pub fn beside<S: Simd>(&self, simd: S, size: usize, chunk: usize) -> [i8x32<S>; 4] {
        let (zero, [east, west]) = (i8x32::splat(simd, 0), sideways(simd, size, chunk));
        let (mut labels, mut sizes) = ([zero; 4], [zero; 4]);
        let (offsets, inside) =
            ([-(size as isize), size as isize, 1, -1], [!zero, !zero, east, west]);
        for side in 0..4 {
            let (offset, is_inside) = (offsets[side], inside[side]);
            labels[side] = is_inside & self.labels.load::<S, i8x32<S>>(simd, chunk, offset);
            sizes[side] = is_inside & self.sizes.load::<S, i8x32<S>>(simd, chunk, offset);
            for earlier in 0..side {
                sizes[side] &= !labels[side].simd_eq(labels[earlier]).to_vector();
            }
        }
        sizes
    }

    /// The score after a stone on each empty cell, from the islands [`Self::beside`] it.
    #[inline(always)]
    pub fn scores_after<S: Simd, V: Scores<S>>(
        game: Tonga,
        [first, all]: [Leaders<S>; 2],
        [a, b, c, d]: [i8x32<S>; 4],
    ) -> V {
        // A sorting network.
        let [a, b, c, d] = [a.max(b), a.min(b), c.max(d), c.min(d)];
        let [a, b, c, d] = [a.max(c), a.min(c), b.max(d), b.min(d)];
        let joined = [a, b.max(c), b.min(c), d];
        let (first, both) = (first.total_without(joined), all.total_without(joined));
        // The new island takes the last place that scores if it is larger than the island there.
        let last = all.next[0].max(a + b + c + d + 1);
        V::of_sizes(game.scoring(), [first, both - first, last])
    }

    /// The score after a stone on each cell. Only those of empty cells have a meaning.
    #[inline(always)]
    pub fn all_scores_after<S: Simd>(&self, simd: S, game: Tonga) -> ByCell<u16> {
        let (leaders, mut scores) = (self.leaders(simd, game), ByCell::default());
        for chunk in chunks(game.size()) {
            let beside = self.beside(simd, game.size(), chunk);
            scores.store(chunk, Self::scores_after::<S, u16x32<S>>(game, leaders, beside));
        }
        scores
    }
}

/// Takes an island into the three largest sizes.
#[inline(always)]
pub fn rank(largest: &mut [u8; 3], mut size: u8) {
    for place in largest {
        (*place, size) = ((*place).max(size), (*place).min(size));
    }
}
