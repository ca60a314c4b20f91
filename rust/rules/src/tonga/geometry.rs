//! Neighbours on a board of one size, and the numbering of actions.
//!
//! An action is `direction · size² + cell`. [`Cells`] has no spare column, so 11×11 fits, and the
//! legal cells of a direction are a run of the legal actions.

use super::MAX_SIZE;
use crate::Direction::{East, North, South, West};
use crate::{Action, Cells, Direction};

#[derive(Debug)]
pub struct Geometry {
    pub size: usize,
    pub all: Cells,
    /// For each direction, the cells that have a neighbour there.
    with_neighbour: [Cells; 8],
    offsets: [isize; 8],
    /// 2²⁰ / size², rounded up, with which splitting an action needs no division.
    reciprocal: usize,
    /// By action, its cell and that cell's neighbour, or [`OFF_BOARD`].
    pairs: [[u8; 2]; ACTIONS],
    /// By action, the sum of those two cells' rows, and that of their columns.
    middles: [[u8; 2]; ACTIONS],
}

/// A power of two above the number of actions, so that an index needs no check.
const ACTIONS: usize = (8 * MAX_SIZE * MAX_SIZE).next_power_of_two();

/// A cell that no board has.
const OFF_BOARD: u8 = 127;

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
        let (mut with_neighbour, mut offsets) = ([Cells::NONE; 8], [0; 8]);
        let (mut pairs, mut action) = ([[OFF_BOARD; 2]; ACTIONS], 0);
        let mut middles = [[0; 2]; ACTIONS];
        while action < 8 * size * size {
            let (direction, cell) = (action / (size * size), action % (size * size));
            let (down, right) = Direction::ALL[direction].step();
            let (row, column) = (cell as isize / side + down, cell as isize % side + right);
            if 0 <= row && row < side && 0 <= column && column < side {
                with_neighbour[direction].0 |= 1 << cell;
                pairs[action] = [cell as u8, (row * side + column) as u8];
                middles[action] = [(2 * row - down) as u8, (2 * column - right) as u8];
            }
            offsets[direction] = down * side + right;
            action += 1;
        }
        let reciprocal = (1usize << 20).div_ceil(size * size);
        Self {
            size,
            all: Cells((1 << (size * size)) - 1),
            with_neighbour,
            offsets,
            reciprocal,
            pairs,
            middles,
        }
    }

    #[inline]
    pub fn of(size: usize) -> &'static Self {
        &GEOMETRIES[size - 1]
    }

    /// The direction and the cell of an action of the game.
    #[inline]
    pub fn split(&self, action: Action) -> (Direction, usize) {
        let direction = (usize::from(action) * self.reciprocal) >> 20;
        (Direction::ALL[direction % 8], usize::from(action) - direction * self.size * self.size)
    }

    /// The cell of an action of the game, and its neighbour. If that is off the board, both are.
    #[inline(always)]
    pub fn pair(&self, action: Action) -> [Cells; 2] {
        let [own, other] = self.pairs[usize::from(action) % ACTIONS];
        [Cells::single(usize::from(own) % 128), Cells::single(usize::from(other) % 128)]
    }

    /// How many rows or columns lie between the middles of two moves, rounded down.
    #[inline]
    pub fn distance(&self, first: Action, second: Action) -> usize {
        let [first, second] =
            [first, second].map(|action| self.middles[usize::from(action) % ACTIONS]);
        usize::from(first[0].abs_diff(second[0]).max(first[1].abs_diff(second[1])) / 2)
    }

    #[inline]
    pub fn action(&self, direction: Direction, cell: usize) -> Action {
        (direction as usize * self.size * self.size + cell) as Action
    }

    /// What to add to a cell's number to reach its neighbour in `direction`.
    #[inline(always)]
    pub fn offset(&self, direction: Direction) -> isize {
        self.offsets[direction as usize]
    }

    /// The cells that are not on the edge that `direction` leads off.
    #[inline(always)]
    pub fn with_neighbour(&self, direction: Direction) -> Cells {
        self.with_neighbour[direction as usize]
    }

    #[inline]
    pub fn neighbour(&self, cell: usize, direction: Direction) -> Option<usize> {
        let is_inside = self.with_neighbour(direction).contains(cell);
        is_inside.then(|| cell.wrapping_add_signed(self.offset(direction)))
    }

    /// The cells whose neighbour in `direction` is in `set`.
    #[inline(always)]
    pub fn facing(&self, set: Cells, direction: Direction) -> Cells {
        let (down, right) = direction.step();
        let offset = down * self.size as isize + right;
        // The mask tells the compiler that the shift is shorter than a word, which saves a branch.
        let moved =
            if 2 * down + right > 0 { set.0 >> (offset & 63) } else { set.0 << (-offset & 63) };
        Cells(moved) & self.with_neighbour(direction)
    }

    /// The cells that touch `set` by a side.
    #[inline(always)]
    pub fn beside(&self, set: Cells) -> Cells {
        let vertical = self.facing(set, North) | self.facing(set, South);
        vertical | self.facing(set, East) | self.facing(set, West)
    }

    /// The cells that touch `set` by a side, or also by a corner.
    #[inline(always)]
    pub fn touching(&self, set: Cells, diagonal: bool) -> Cells {
        let sideways = self.facing(set, East) | self.facing(set, West);
        let wide = if diagonal { set | sideways } else { set };
        sideways | self.facing(wide, North) | self.facing(wide, South)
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
                assert_eq!(split, (Direction::ALL[action / cells], action % cells));
            }
        }
    }
}
