//! Sets of cells as bits: bit `row · size + column` of a `u128`, with no guard column, so that
//! 11×11 fits and a direction's legal cells are its legal actions.

use super::MAX_SIZE;
use crate::Action;

/// N, E, S, W, NE, SE, SW, NW, as (rows down, columns right).
pub const DIRECTIONS: [(isize, isize); 8] =
    [(-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)];

/// The masks of one board size.
#[derive(Debug)]
pub struct Geometry {
    pub size: usize,
    pub all: u128,
    /// For each direction, the cells that have a neighbour there.
    pub inner: [u128; 8],
    /// For each direction, what to add to a cell to reach that neighbour.
    pub offsets: [isize; 8],
    /// 2²⁰ / size², rounded up, which makes splitting an action a multiplication.
    reciprocal: usize,
}

static GEOMETRIES: [Geometry; MAX_SIZE] = {
    let mut all = [const { Geometry::new(1) }; MAX_SIZE];
    let mut size = 1;
    while size <= MAX_SIZE {
        all[size - 1] = Geometry::new(size);
        size += 1;
    }
    all
};

impl Geometry {
    const fn new(size: usize) -> Self {
        let side = size as isize;
        let (mut inner, mut offsets) = ([0; 8], [0; 8]);
        let mut action = 0;
        while action < 8 * size * size {
            let (direction, cell) = (action / (size * size), action % (size * size));
            let (down, right) = DIRECTIONS[direction];
            let (row, column) = (cell as isize / side + down, cell as isize % side + right);
            if 0 <= row && row < side && 0 <= column && column < side {
                inner[direction] |= 1 << cell;
            }
            offsets[direction] = down * side + right;
            action += 1;
        }
        let reciprocal = (1usize << 20).div_ceil(size * size);
        Self { size, all: (1 << (size * size)) - 1, inner, offsets, reciprocal }
    }

    #[inline]
    pub fn of(size: usize) -> &'static Self {
        &GEOMETRIES[size - 1]
    }

    /// The direction and the cell of an action of the game.
    #[inline]
    pub fn split(&self, action: Action) -> (usize, usize) {
        let direction = (usize::from(action) * self.reciprocal) >> 20;
        (direction, usize::from(action) - direction * self.size * self.size)
    }

    #[inline]
    pub fn action(&self, direction: usize, cell: usize) -> Action {
        (direction * self.size * self.size + cell) as Action
    }

    #[inline]
    pub fn neighbour(&self, cell: usize, direction: usize) -> Option<usize> {
        (self.inner[direction] >> cell & 1 == 1)
            .then(|| cell.wrapping_add_signed(self.offsets[direction]))
    }

    /// The cells whose neighbour in `direction` is in `set`.
    #[inline(always)]
    pub fn facing(&self, set: u128, direction: usize) -> u128 {
        let (down, right) = DIRECTIONS[direction];
        // The mask tells the compiler that no shift crosses a whole word.
        let distance = self.offsets[direction].unsigned_abs() & 63;
        let moved = if 2 * down + right > 0 { set >> distance } else { set << distance };
        moved & self.inner[direction]
    }

    /// The cells that touch `set` by a side.
    #[inline(always)]
    pub fn beside(&self, set: u128) -> u128 {
        self.facing(set, 0) | self.facing(set, 1) | self.facing(set, 2) | self.facing(set, 3)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn splitting_by_multiplication_is_exact() {
        for size in 3..=MAX_SIZE {
            let cells = size * size;
            for action in 0..8 * cells {
                let split = Geometry::of(size).split(action as Action);
                assert_eq!(split, (action / cells, action % cells));
            }
        }
    }
}
