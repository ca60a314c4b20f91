//! One colour's islands as the live cells of an ending see them.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u32x16};
use rules::tonga::Tonga;

use super::sizes::{Sizes, Standing};

/// At four sides each, this many cells fill one vector.
pub const MAX_CELLS: usize = 16;

/// A side with no live cell, and no stone of the colour.
pub const NOTHING: u8 = u8::MAX;

/// A number for each side of each cell. The order of a cell's sides has no meaning.
pub type Sides = [[u8; 4]; MAX_CELLS];

#[derive(Clone, Copy)]
pub struct Islands {
    /// The number of the live cell there, or of the island. A new island has that of its last stone.
    labels: Sides,
    /// The size of the island there, or 0 if it lies on an earlier side too.
    beside: Sides,
    pub sizes: Sizes,
}

impl Islands {
    /// With no stone yet, among cells that have these live neighbours.
    #[inline(always)]
    pub fn none(neighbours: Sides) -> Self {
        Self { labels: neighbours, beside: Sides::default(), sizes: Sizes::default() }
    }

    /// Adds the island with this number, and the live cells beside it.
    #[inline(always)]
    pub fn add(&mut self, number: usize, size: u8, liberties: impl Iterator<Item = usize>) {
        self.sizes = self.sizes.with(size);
        for cell in liberties {
            let side = self.labels[cell].iter().position(|&label| label == NOTHING);
            let side = side.expect("the island takes up a side");
            (self.labels[cell][side], self.beside[cell][side]) = ((MAX_CELLS + number) as u8, size);
        }
    }

    /// With a stone on the cell.
    #[inline(always)]
    pub fn with<S: Simd>(&self, simd: S, cell: usize) -> Self {
        let (own, joined @ [a, b, c, d]) = (cell as u8, self.beside[cell]);
        let labels = u8x64::from_slice(simd, self.labels.as_flattened());
        let mut is_joined = labels.simd_eq(own);
        for (label, size) in self.labels[cell].into_iter().zip(joined) {
            is_joined |= labels.simd_eq(select_unpredictable(size > 0, label, own));
        }
        let by_cell: u32x16<S> = is_joined.to_vector().bitcast();
        let is_repeated: u8x64<S> = (by_cell << 8 | by_cell << 16 | by_cell << 24).bitcast();
        let labels = is_joined.select(u8x64::splat(simd, own), labels);
        let beside = u8x64::from_slice(simd, self.beside.as_flattened());
        let beside = is_joined.select(!is_repeated & (1 + a + b + c + d), beside);

        let mut next = Self { sizes: self.sizes.joining(joined), ..*self };
        labels.store_slice(next.labels.as_flattened_mut());
        beside.store_slice(next.beside.as_flattened_mut());
        next
    }

    #[inline(always)]
    pub fn standing_with(&self, game: Tonga, cell: usize) -> Standing {
        self.sizes.joining(self.beside[cell]).standing(game)
    }

    /// By cell, about what a stone there would add to a sum, in 16ths of a point.
    #[inline(always)]
    pub fn gains<S: Simd>(&self, simd: S, game: Tonga) -> [u32; MAX_CELLS] {
        // An island that scores already adds no more than the smallest such one would.
        let smallest = self.sizes.split(game).0[game.islands() - 1];
        let sides = u8x64::from_slice(simd, self.beside.as_flattened()).min(smallest);
        let sides: u32x16<S> = sides.bitcast();
        let halves = sides + (sides >> 16);
        let (joined, smallest) = (((halves + (halves >> 8)) & 255) + 1, u32::from(smallest));
        (((joined.max(smallest) - smallest) << 4) + joined).into()
    }
}
