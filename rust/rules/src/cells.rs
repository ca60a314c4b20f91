//! Sets of cells, and the directions in which one cell touches another.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// A set of cells, as a bitboard. Cells are numbered row by row from the top left, and cell `n` is
/// bit `n`. On a board of size 3:
///
/// ```text
/// 3 | 0 1 2
/// 2 | 3 4 5
/// 1 | 6 7 8
///     a b c
/// ```
///
/// ```
/// use tonga_balls_rules::Cells;
///
/// let corners: Cells = [0, 2, 6, 8].into_iter().collect();
/// let top_row = Cells(0b111);
/// assert!((corners & top_row).iter().eq([0, 2]));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cells(pub u128);

impl Cells {
    pub const NONE: Self = Self(0);

    #[inline(always)]
    pub const fn single(cell: usize) -> Self {
        Self(1 << cell)
    }

    /// The set with these low and high 64 bits.
    #[inline(always)]
    pub const fn from_halves([low, high]: [u64; 2]) -> Self {
        Self((high as u128) << 64 | low as u128)
    }

    #[inline(always)]
    pub const fn halves(self) -> [u64; 2] {
        [self.0 as u64, (self.0 >> 64) as u64]
    }

    #[inline(always)]
    pub const fn contains(self, cell: usize) -> bool {
        self.0 >> cell & 1 == 1
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The set of only the lowest cell, or the empty set.
    #[inline(always)]
    pub const fn lowest(self) -> Self {
        Self(self.0 & self.0.wrapping_neg())
    }

    /// The `index`-th lowest cell, from 0, which must exist.
    #[inline(always)]
    pub fn nth(self, index: usize) -> usize {
        let [low, high] = self.halves();
        let in_low = low.count_ones() as usize;
        let (half, index, first) =
            if index < in_low { (low, index, 0) } else { (high, index - in_low, 64) };
        first + crate::bits::nth_member(half, index)
    }

    /// The cells, ascending.
    #[inline(always)]
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let cell = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(cell)
        })
    }
}

impl FromIterator<usize> for Cells {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |set, cell| set | Self::single(cell))
    }
}

macro_rules! set_operator {
    ($trait:ident, $method:ident, $assign_trait:ident, $assign:ident) => {
        impl $trait for Cells {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl $assign_trait for Cells {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

set_operator!(BitAnd, bitand, BitAndAssign, bitand_assign);
set_operator!(BitOr, bitor, BitOrAssign, bitor_assign);
set_operator!(BitXor, bitxor, BitXorAssign, bitxor_assign);

impl Not for Cells {
    type Output = Self;

    /// Includes bits beyond the board, so use it only to remove cells from another set.
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// North is towards the top of the board. The order is that of Tonga's actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    North,
    East,
    South,
    West,
    NorthEast,
    SouthEast,
    SouthWest,
    NorthWest,
}

impl Direction {
    /// The four sides, and then the four corners.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [North, East, South, West, NorthEast, SouthEast, SouthWest, NorthWest]
    };

    /// The directions that lead to a higher cell number, sides first. Exactly one of them connects
    /// any two cells that touch.
    pub const FORWARD: [Self; 4] = [Self::East, Self::South, Self::SouthEast, Self::SouthWest];

    /// As (rows down, columns right).
    #[inline(always)]
    pub const fn step(self) -> (isize, isize) {
        [(-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)][self as usize]
    }

    #[inline]
    pub fn of_step((down, right): (isize, isize)) -> Option<Self> {
        use Direction::*;
        const AROUND: [[Option<Direction>; 3]; 3] = [
            [Some(NorthWest), Some(North), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(South), Some(SouthEast)],
        ];
        *AROUND.get((down + 1) as usize)?.get((right + 1) as usize)?
    }

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }
}
