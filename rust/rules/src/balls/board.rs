//! The balls on the board as four bitboards, and what a push does to them.
//!
//! A cell is bit `row · (size + 1) + column`. The spare column (`-`) is always empty, so a shift by
//! one never joins two rows. Sizes 5 and 7 fit a `u64`. On size 5:
//!
//! ```text
//! 5 |  0  1  2  3  4  -
//! 4 |  6  7  8  9 10  -
//! 3 | 12 13 14 15 16  -
//! 2 | 18 19 20 21 22  -
//! 1 | 24 25 26 27 28  -
//!      a  b  c  d  e
//! ```
//!
//! To *pack* a line is to slide its balls to one end, as a push does.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::{MAX_COLORS, MAX_SIZE, Way};
use crate::{Cells, Plane};

/// An integer that holds a set of cells in this layout.
pub trait Bitboard:
    Copy
    + Eq
    + Hash
    + Debug
    + Into<u128>
    + Add<Output = Self>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const EMPTY: Self;

    fn narrow(cells: u128) -> Self;

    #[inline(always)]
    fn count(self) -> u32 {
        self.into().count_ones()
    }
}

impl Bitboard for u64 {
    const EMPTY: Self = 0;

    #[inline(always)]
    fn narrow(cells: u128) -> Self {
        cells as u64
    }
}

impl Bitboard for u128 {
    const EMPTY: Self = 0;

    #[inline(always)]
    fn narrow(cells: u128) -> Self {
        cells
    }
}

/// The cells with a ball, then those whose ball has bit 0, 1 and 2 of its colour set.
pub type Planes<W> = [W; 4];

/// Sets of pushes, with a bit for each action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pushes {
    pub moving: u64,
    pub collecting: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<W, const N: usize>(pub Planes<W>);

/// Runs `$body` with `$board` as the narrowest [`Board`] of that size.
#[macro_export]
macro_rules! with_board {
    ($size:expr, $planes:expr, |$board:ident| $body:expr) => {
        match $size {
            5 => {
                let $board = $crate::balls::board::Board::<u64, 5>::narrow($planes);
                $body
            }
            7 => {
                let $board = $crate::balls::board::Board::<u64, 7>::narrow($planes);
                $body
            }
            _ => {
                let $board = $crate::balls::board::Board::<u128, 9>::narrow($planes);
                $body
            }
        }
    };
}

/// The bit of a cell that is counted row by row.
#[inline]
pub fn bit_of(cell: usize, size: usize) -> usize {
    cell + cell / size
}

/// The inverse of [`bit_of`].
#[inline]
pub fn cell_of(bit: usize, size: usize) -> usize {
    bit - bit / (size + 1)
}

impl<W: Bitboard, const N: usize> Board<W, N> {
    const STRIDE: usize = N + 1;
    pub(super) const ROW: u128 = (1 << N) - 1;
    pub(super) const COLUMN: u128 = ((1 << (N * Self::STRIDE)) - 1) / ((1 << Self::STRIDE) - 1);
    pub(super) const ALL: u128 = Self::ROW * Self::COLUMN;
    /// How many binary digits the longest slide has.
    pub(super) const STAGES: usize = (N - 1).ilog2() as usize + 1;
    /// The cells of each push's line, by action.
    pub const LINES: [u128; 4 * MAX_SIZE] = {
        let mut lines = [0; 4 * MAX_SIZE];
        let mut push = 0;
        while push < 4 * N {
            let (row, column) =
                (Self::ROW << (push % N * Self::STRIDE), Self::COLUMN << (push % N));
            lines[push] = if Way::ALL[push / N].is_along_rank() { row } else { column };
            push += 1;
        }
        lines
    };

    #[inline(always)]
    pub fn narrow([balls, low, middle, high]: Planes<u128>) -> Self {
        Self([W::narrow(balls), W::narrow(low), W::narrow(middle), W::narrow(high)])
    }

    #[inline(always)]
    pub fn widen(self) -> Planes<u128> {
        let [balls, low, middle, high] = self.0;
        [balls.into(), low.into(), middle.into(), high.into()]
    }

    #[inline(always)]
    pub fn balls(&self) -> W {
        self.0[0]
    }

    #[inline(always)]
    pub fn of_color(&self, color: usize) -> W {
        let plane =
            |bit: usize| if color >> bit & 1 == 1 { self.0[bit + 1] } else { !self.0[bit + 1] };
        self.balls() & plane(0) & plane(1) & plane(2)
    }

    /// With cell `n` as bit `n`. Only the colours of such a board can be read.
    #[inline(always)]
    pub(crate) fn without_spare_column(self) -> Self {
        let mut dense = Self([W::EMPTY; 4]);
        for row in 0..N {
            for (dense, plane) in dense.0.iter_mut().zip(self.0) {
                *dense = *dense | (plane & Self::line(Way::Left, row)) >> row;
            }
        }
        dense
    }

    /// The inverse of [`Self::without_spare_column`].
    #[inline(always)]
    pub(crate) fn with_spare_column(self) -> Self {
        let mut board = Self([W::EMPTY; 4]);
        for row in 0..N {
            for (plane, dense) in board.0.iter_mut().zip(self.0) {
                *plane = *plane | (dense << row & Self::line(Way::Left, row));
            }
        }
        board
    }

    /// Gives `put` the cells of each colour and then the empty ones, without the spare column.
    #[inline(always)]
    pub fn observe(self, colors: usize, put: &mut impl FnMut(Plane)) {
        let dense = self.without_spare_column();
        for color in 0..colors {
            put(Plane::Cells(Cells(dense.of_color(color).into())));
        }
        put(Plane::Cells(Cells(!dense.balls().into() & ((1 << (N * N)) - 1))));
    }

    /// How many balls of each colour lie on `cells`.
    #[inline(always)]
    pub fn count_colors(&self, cells: W) -> [u8; MAX_COLORS] {
        let mut counts = [0; MAX_COLORS];
        for (color, count) in counts.iter_mut().enumerate() {
            *count = (self.of_color(color) & cells).count() as u8;
        }
        counts
    }

    #[inline(always)]
    fn map(self, change: impl Fn(W) -> W) -> Self {
        Self([change(self.0[0]), change(self.0[1]), change(self.0[2]), change(self.0[3])])
    }

    #[inline(always)]
    pub fn without(self, cells: W) -> Self {
        self.map(|plane| plane & !cells)
    }

    /// The cells on which both boards have a ball of one colour.
    #[inline(always)]
    fn matches(&self, other: Self) -> W {
        let ([balls, a, b, c], [others, x, y, z]) = (self.0, other.0);
        balls & others & !((a ^ x) | (b ^ y) | (c ^ z))
    }

    /// The balls that touch one of their colour by a side.
    #[inline(always)]
    pub fn touching(&self) -> W {
        let left = self.matches(self.map(|plane| plane >> 1));
        let upper = self.matches(self.map(|plane| plane >> Self::STRIDE));
        left | left << 1 | upper | upper << Self::STRIDE
    }

    #[inline(always)]
    pub fn line(way: Way, line: usize) -> W {
        if way.is_along_rank() {
            W::narrow(Self::ROW) << (line * Self::STRIDE)
        } else {
            W::narrow(Self::COLUMN) << line
        }
    }

    /// Moves cells that are at least `steps` from the edge that many steps towards it.
    #[inline(always)]
    fn ahead(cells: W, way: Way, steps: usize) -> W {
        match way {
            Way::Left => cells >> steps,
            Way::Right => cells << steps,
            Way::Up => cells >> (steps * Self::STRIDE),
            Way::Down => cells << (steps * Self::STRIDE),
        }
    }

    /// Moves cells `steps` against the way, and drops those that leave their line.
    #[inline(always)]
    fn back(cells: W, way: Way, steps: usize) -> W {
        let near_left = (Self::ROW >> steps) * Self::COLUMN;
        match way {
            Way::Left => (cells & W::narrow(near_left)) << steps,
            Way::Right => (cells >> steps) & W::narrow(near_left),
            Way::Up => cells << (steps * Self::STRIDE),
            Way::Down => cells >> (steps * Self::STRIDE),
        }
    }

    /// The board with every line pushed one way.
    ///
    /// A ball slides as many cells as there are gaps ahead of it. Stage `k` finds binary digit `k`
    /// of that number for all balls, as a prefix XOR along the lines, and slides those balls 2ᵏ
    /// cells. This is the parallel-suffix method of compressing bits.
    #[inline(always)]
    pub fn packed(mut self, way: Way) -> Self {
        let mut gaps = Self::back(!self.balls() & W::narrow(Self::ALL), way, 1);
        for stage in 0..Self::STAGES {
            let mut odd = gaps;
            for doubling in 0..Self::STAGES {
                odd = odd ^ Self::back(odd, way, 1 << doubling);
            }
            self = self.map(|plane| (plane & !odd) | Self::ahead(plane & odd, way, 1 << stage));
            gaps = gaps & !odd;
        }
        self
    }

    /// The board after one push, before anything is collected.
    #[inline(always)]
    pub fn pushed(self, way: Way, line: usize) -> Self {
        let packed = match way {
            Way::Left => self.packed(Way::Left),
            Way::Right => self.packed(Way::Right),
            Way::Up => self.packed(Way::Up),
            Way::Down => self.packed(Way::Down),
        };
        self.with_cells_of(packed, Self::line(way, line))
    }

    #[inline(always)]
    pub fn with_cells_of(mut self, other: Self, cells: W) -> Self {
        for (plane, other) in self.0.iter_mut().zip(other.0) {
            *plane = (*plane & !cells) | (other & cells);
        }
        self
    }

    /// The pushes one way that have a line through any of `cells`.
    #[inline(always)]
    fn pushes_through(cells: W, way: Way) -> u64 {
        // Gathers one bit for each line in the top row. Columns are folded straight up. For rows,
        // adding a full board carries a bit into the spare column of each row that has a cell;
        // those bits are moved to the first column, and folded up diagonally.
        let (mut marks, step) = if way.is_along_rank() {
            (((cells + W::narrow(Self::ALL)) >> N) & W::narrow(Self::COLUMN), N)
        } else {
            (cells, Self::STRIDE)
        };
        for doubling in 0..Self::STAGES {
            marks = marks | marks >> (step << doubling);
        }
        let lines = (marks & W::narrow(Self::ROW)).into() as u64;
        lines << (way as usize * N)
    }

    /// The balls that match one of `other` in a neighbouring line of that way.
    #[inline(always)]
    pub(super) fn meets_across(&self, other: &Self, way: Way) -> W {
        let across = if way.is_along_rank() { Self::STRIDE } else { 1 };
        self.matches(other.map(|plane| plane >> across))
            | self.matches(other.map(|plane| plane << across))
    }

    /// Compares each packed line with itself and with the unmoved lines on either side. No balls
    /// touched before, so any match is new.
    #[inline(always)]
    pub(super) fn meeting(&self, packed: Self, way: Way) -> W {
        let along = if way.is_along_rank() { 1 } else { Self::STRIDE };
        packed.matches(packed.map(|plane| plane >> along)) | packed.meets_across(self, way)
    }

    /// The pushes one way that move a ball, if `packed` is this board packed that way.
    #[inline(always)]
    pub fn moving(&self, packed: Self, way: Way) -> u64 {
        Self::pushes_through(packed.balls() ^ self.balls(), way)
    }

    #[inline(always)]
    fn add_pushes(&self, way: Way, pushes: &mut Pushes) {
        let packed = self.packed(way);
        pushes.moving |= self.moving(packed, way);
        pushes.collecting |= Self::pushes_through(self.meeting(packed, way), way);
    }

    #[inline(always)]
    pub fn pushes(&self) -> Pushes {
        let mut pushes = Pushes::default();
        self.add_pushes(Way::Left, &mut pushes);
        self.add_pushes(Way::Right, &mut pushes);
        self.add_pushes(Way::Up, &mut pushes);
        self.add_pushes(Way::Down, &mut pushes);
        pushes
    }

    /// The pushes that collect here, after one push along `ways`. `packed` is the board before that,
    /// packed both those ways: packing a line forgets that it was pushed.
    #[inline(always)]
    pub fn second_pushes(&self, ways: [Way; 2], packed: &[Self; 2]) -> u64 {
        let [left, right, up, down] = Way::ALL;
        let [one, other] = if ways[0].is_along_rank() { [up, down] } else { [left, right] };
        Self::pushes_through(self.meeting(packed[0], ways[0]), ways[0])
            | Self::pushes_through(self.meeting(packed[1], ways[1]), ways[1])
            | Self::pushes_through(self.meeting(self.packed(one), one), one)
            | Self::pushes_through(self.meeting(self.packed(other), other), other)
    }

    /// Those of `pushes`, which all move and none of which collects, that a collecting push can
    /// follow.
    pub fn first_pushes(&self, pushes: u64) -> u64 {
        let mut firsts = 0;
        for way in Way::ALL {
            let packed = self.packed(way);
            for line in 0..N {
                let push = 1 << (way as usize * N + line);
                let pushed = self.with_cells_of(packed, Self::line(way, line));
                if pushes & push != 0 && pushed.pushes().collecting != 0 {
                    firsts |= push;
                }
            }
        }
        firsts
    }
}
