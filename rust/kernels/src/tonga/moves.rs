//! One random move in every game: count the free pairs, draw one, and place its stones.

use rules::Direction::{East, South, SouthEast, SouthWest};
use rules::tonga::Geometry;

use super::Boards;
use crate::actions::Actions;
use crate::simd::InstructionSet;
use crate::simd::draw::{BlockCoins, Toss, nth_set};
use crate::simd::lanes::{Lanes, or_both};
use crate::simd::number::Number;

type Row<S, const N: usize> = [Lanes<S>; N];

/// Each game's move: the top left corner of a square of four cells, which of its [`pairs`] it takes,
/// and the colour of that pair's first cell.
struct Move<S: InstructionSet, const N: usize> {
    in_row: Row<S, N>,
    in_column: Row<S, N>,
    pair: [Lanes<S>; 4],
    first_is_white: Lanes<S>,
}

/// The free pairs that are listed under a cell of the upper row, in the order of `plain`.
#[inline(always)]
fn pairs<S: InstructionSet, const N: usize, const DIAGONAL: bool>(
    upper: &Row<S, N>,
    lower: &Row<S, N>,
    column: usize,
) -> [Lanes<S>; 4] {
    let (here, south, none) = (upper[column], lower[column], Lanes::none(upper[0].simd()));
    match (upper.get(column + 1), lower.get(column + 1)) {
        (Some(&east), Some(&south_east)) if DIAGONAL => {
            [here & east, here & south, here & south_east, east & south]
        }
        (Some(&east), _) => [here & east, here & south, none, none],
        _ => [none, here & south, none, none],
    }
}

#[inline(always)]
fn count_pairs<S: InstructionSet, const N: usize, const DIAGONAL: bool>(
    upper: &Row<S, N>,
    lower: &Row<S, N>,
) -> Number<S, 6> {
    // The side is odd, and the last column has only its southward pair.
    let mut count = Number([upper[N - 1] & lower[N - 1]]).resized();
    for half in 0..N / 2 {
        let first = pairs::<S, N, DIAGONAL>(upper, lower, 2 * half);
        let second = pairs::<S, N, DIAGONAL>(upper, lower, 2 * half + 1);
        if DIAGONAL {
            count.count_eight(first, second);
        } else {
            count.count_four([first[0], first[1], second[0], second[1]]);
        }
    }
    count
}

/// Draws with only as many digits as the largest bound needs, since each digit costs time.
#[inline(always)]
fn draw<S: InstructionSet>(coins: &mut BlockCoins<S>, bound: &Number<S, 9>) -> Number<S, 9> {
    if Lanes::union(&bound.0[7..]).any() {
        coins.below(bound)
    } else if Lanes::union(&bound.0[5..7]).any() {
        coins.below(&bound.resized::<7>()).resized()
    } else {
        coins.below(&bound.resized::<5>()).resized()
    }
}

impl<S: InstructionSet, const N: usize> Boards<S, N> {
    /// Moves until no game has a move, and returns how many each made.
    #[inline(always)]
    pub(super) fn play_out(
        &mut self,
        diagonal: bool,
        mut coins: BlockCoins<S>,
        mut actions: Option<&mut Actions>,
    ) -> Number<S, 6> {
        let mut lengths = Number::zero(self.empty[0][0].simd());
        loop {
            let log = actions.as_deref_mut().map(|actions| (actions, &lengths));
            let moved = if diagonal {
                self.step::<true>(&mut coins, log)
            } else {
                self.step::<false>(&mut coins, log)
            };
            if !moved.any() {
                return lengths;
            }
            lengths.increment(moved);
        }
    }

    /// Returns the games that had a move.
    #[inline(always)]
    fn step<const DIAGONAL: bool>(
        &mut self,
        coins: &mut BlockCoins<S>,
        log: Option<(&mut Actions, &Number<S, 6>)>,
    ) -> Lanes<S> {
        let simd = self.empty[0][0].simd();
        let blank = [Lanes::none(simd); N];

        // The pairs in each row and all rows above it.
        let (mut total, mut through) = (Number::<S, 9>::zero(simd), [Number::zero(simd); N]);
        for row in 0..N - 1 {
            total.add(&count_pairs::<S, N, DIAGONAL>(&self.empty[row], &self.empty[row + 1]));
            through[row] = total;
        }
        total.add(&count_pairs::<S, N, false>(&self.empty[N - 1], &blank));
        through[N - 1] = total;
        let moving = total.is_positive();
        if !moving.any() {
            return moving;
        }

        let index = draw(coins, &total);
        let (mut in_row, mut skipped, mut found) = (blank, Number::zero(simd), Lanes::none(simd));
        for row in 0..N {
            let reached = index.is_below(&through[row]);
            (in_row[row], found) = (reached ^ found, reached);
            if row > 0 {
                skipped.take(in_row[row], &through[row - 1].resized());
            }
        }

        let (mut upper, mut lower) = (blank, blank);
        for column in 0..N {
            upper[column] = in_row[0] & self.empty[0][column];
            for row in 1..N {
                upper[column] = or_both(upper[column], in_row[row], self.empty[row][column]);
                lower[column] = or_both(lower[column], in_row[row - 1], self.empty[row][column]);
            }
        }
        let mut listed = [[Lanes::none(simd); 4]; N];
        for (column, listed) in listed.iter_mut().enumerate() {
            *listed = pairs::<S, N, DIAGONAL>(&upper, &lower, column);
        }
        let (in_column, pair) = nth_set(&listed, &index.resized().minus(&skipped));
        let first_is_white = coins.toss();
        if let Some((actions, plies)) = log {
            let mv = Move { in_row, in_column, pair, first_is_white };
            mv.write_down(actions, self.size, *plies, self.black_began);
        }
        self.place(&in_row, &in_column, pair, first_is_white);
        moving
    }

    /// Puts two stones in the square of four cells whose top left corner is given.
    #[inline(always)]
    fn place(
        &mut self,
        in_row: &Row<S, N>,
        in_column: &Row<S, N>,
        [east, south, south_east, south_west]: [Lanes<S>; 4],
        first_is_white: Lanes<S>,
    ) {
        let none = Lanes::none(east.simd());
        let first = [east | south | south_east, south_west, none, none];
        let second = [none, east, south | south_west, south_east];
        let (mut taken, mut white) = (first, first);
        for corner in 0..4 {
            taken[corner] |= second[corner];
            white[corner] = (first[corner] & first_is_white) | (second[corner] & !first_is_white);
        }
        for column in 0..N {
            let left = if column > 0 { in_column[column - 1] } else { none };
            let [upper_taken, lower_taken] = spread(taken, in_column[column], left);
            let [upper_white, lower_white] = spread(white, in_column[column], left);
            for row in 0..N {
                let above = if row > 0 { in_row[row - 1] } else { none };
                let (empty, white) = (&mut self.empty[row][column], &mut self.white[row][column]);
                *empty = *empty & !(in_row[row] & upper_taken) & !(above & lower_taken);
                *white = or_both(or_both(*white, in_row[row], upper_white), above, lower_white);
            }
        }
    }
}

impl<S: InstructionSet, const N: usize> Move<S, N> {
    #[inline(never)]
    fn write_down(
        &self,
        actions: &mut Actions,
        size: usize,
        plies: Number<S, 6>,
        black_began: Lanes<S>,
    ) {
        let (simd, geometry) = (plies.simd(), Geometry::of(size));
        simd.vectorize(
            #[inline(always)]
            || {
                let [mut action, mut row, mut column] = [Number::<S, 10>::zero(simd); 3];
                let first_is_own = self.first_is_white ^ black_began ^ plies.0[0];
                let pairs = [(East, 0), (South, 0), (SouthEast, 0), (SouthWest, 1)];
                for ((direction, first), taken) in pairs.into_iter().zip(self.pair) {
                    let second = usize::wrapping_add_signed(first, geometry.offset(direction));
                    let forward = Number::all(simd, geometry.action(direction, first).into());
                    let back = geometry.action(direction.opposite(), second).into();
                    action.take(taken, &forward.or_else(first_is_own, &Number::all(simd, back)));
                }
                row.take_place(&self.in_row, size);
                column.take_place(&self.in_column, 1);
                action.add(&row);
                action.add(&column);
                actions.put(&plies.resized(), &action);
            },
        );
    }
}

/// What the square's upper and lower row put in a column, if it begins `here` or to the `left`.
#[inline(always)]
fn spread<S: InstructionSet>(
    square: [Lanes<S>; 4],
    here: Lanes<S>,
    left: Lanes<S>,
) -> [Lanes<S>; 2] {
    [or_both(here & square[0], left, square[1]), or_both(here & square[2], left, square[3])]
}
