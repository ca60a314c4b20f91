//! What pushes do on `N`×`N` boards: which move, which collect, and making one.

use rules::balls::Way;
use rules::balls::deal::FRAME;

use super::{Ball, Boards};
use crate::simd::InstructionSet;
use crate::simd::lanes::{Lanes, select};

/// A bit for each push, by way and line.
pub type Pushes<S, const N: usize> = [[Lanes<S>; N]; 4];

/// The collected balls, in 27 slots. One push collects only from three neighbouring lines, so two
/// cells that differ by three or more in both row and column can share a slot. That leaves fewer
/// slots than cells to count.
pub type Taken<S, const D: usize> = [[Ball<S, D>; 9]; 3];

type Line<S, const N: usize, const D: usize> = [Ball<S, D>; N];

// A const parameter cannot be an enum.
const LEFT: usize = Way::Left as usize;
const RIGHT: usize = Way::Right as usize;
const UP: usize = Way::Up as usize;
const DOWN: usize = Way::Down as usize;

#[inline(always)]
const fn at(row: usize, column: usize) -> usize {
    (row + 1) * FRAME + column + 1
}

/// One binary digit of each cell, once the line is packed towards its start. Empty cells get `gap`.
/// It goes through the line from its far end, and inserts each ball at the front.
#[inline(always)]
fn packed<S: InstructionSet, const N: usize>(
    digits: &[Lanes<S>; N],
    occupied: &[Lanes<S>; N],
    gap: Lanes<S>,
) -> [Lanes<S>; N] {
    let mut packed = [gap; N];
    for seen in 0..N {
        let (mut carried, is_ball) = (digits[N - 1 - seen], occupied[N - 1 - seen]);
        for (place, held) in packed.iter_mut().enumerate() {
            if place <= seen {
                (*held, carried) = (select(is_ball, carried, *held), *held);
            }
        }
    }
    packed
}

/// Whether a ball has a gap before it.
#[inline(always)]
fn slides<S: InstructionSet, const N: usize>(occupied: &[Lanes<S>; N]) -> Lanes<S> {
    let mut slides = !occupied[0] & occupied[1];
    for place in 2..N {
        slides |= !occupied[place - 1] & occupied[place];
    }
    slides
}

/// Finds the pushes that move, and those that collect.
#[inline(always)]
pub fn find<S: InstructionSet, const N: usize, const D: usize>(
    boards: &Boards<S, D>,
    moving: &mut Pushes<S, N>,
    collecting: &mut Pushes<S, N>,
) {
    for line in 0..N {
        (moving[LEFT][line], collecting[LEFT][line]) = try_push::<S, N, D, LEFT>(boards, line);
    }
    for line in 0..N {
        (moving[UP][line], collecting[UP][line]) = try_push::<S, N, D, UP>(boards, line);
    }
    for line in 0..N {
        (moving[RIGHT][line], collecting[RIGHT][line]) = try_push::<S, N, D, RIGHT>(boards, line);
    }
    for line in 0..N {
        (moving[DOWN][line], collecting[DOWN][line]) = try_push::<S, N, D, DOWN>(boards, line);
    }
}

/// Where one push moves, and where it collects.
#[inline(always)]
fn try_push<S: InstructionSet, const N: usize, const D: usize, const WAY: usize>(
    boards: &Boards<S, D>,
    line: usize,
) -> (Lanes<S>, Lanes<S>) {
    let (along, across) = if Way::ALL[WAY].is_along_rank() { (1, FRAME) } else { (FRAME, 1) };
    let near = &boards[along + line * across..][..=(N - 1) * along + 2 * across];
    // Side 1 is the line itself, and places count from the edge that the balls slide to.
    let at = |side: usize, place: usize| {
        side * across + along * if WAY == LEFT || WAY == UP { place } else { N - 1 - place }
    };
    // Gaps in the packed line get the unused code, so that they match nothing on the board.
    let set = Lanes::all(near[0].simd(), true);
    let (mut occupied, mut pushed) = ([set; N], [Ball::<S, D>::zero(set.simd()); N]);
    for place in 0..N {
        occupied[place] = near[at(1, place)].is_positive();
    }
    for digit in 0..D {
        let mut digits = occupied;
        for place in 0..N {
            digits[place] = near[at(1, place)].0[digit];
        }
        let digits = packed(&digits, &occupied, set);
        for place in 0..N {
            pushed[place].0[digit] = digits[place];
        }
    }
    let mut idle = set;
    for place in 0..N {
        let ball = pushed[place];
        idle &= ball.differs(&near[at(0, place)]) & ball.differs(&near[at(2, place)]);
        if place > 0 {
            idle &= ball.differs(&pushed[place - 1]) | ball.equals(&Ball::all(set.simd(), !0));
        }
    }
    (slides(&occupied), !idle)
}

/// Makes each game's `chosen` push, if it has one. Games in `undo` first go back to `before`, and
/// the others save their boards there.
#[inline(always)]
pub fn make<S: InstructionSet, const N: usize, const D: usize>(
    boards: &mut Boards<S, D>,
    before: &mut [Line<S, N, D>; N],
    undo: Lanes<S>,
    chosen: &Pushes<S, N>,
) {
    let [mut in_row, right, mut in_column, down] = *chosen;
    for line in 0..N {
        in_row[line] |= right[line];
        in_column[line] |= down[line];
    }
    let gap = Ball::zero(undo.simd());
    // A game's line is a row or a column, so one of these two stays empty.
    let (mut from_row, mut from_column) = ([gap; N], [gap; N]);
    for row in 0..N {
        let mut crossing = gap;
        for column in 0..N {
            let ball = before[row][column].or_else(undo, &boards[at(row, column)]);
            before[row][column] = ball;
            from_row[column].take(in_row[row], &ball);
            crossing.take(in_column[column], &ball);
        }
        from_column[row] = crossing;
    }
    let (is_row, backwards) = (Lanes::union(&in_row), Lanes::union(&right) | Lanes::union(&down));
    let (mut line, mut occupied) = (from_row, in_row);
    for place in 0..N {
        line[place] = from_row[place].or_else(is_row, &from_column[place]);
        occupied[place] = line[place].is_positive();
    }
    let occupied = reversed(backwards, occupied);
    for digit in 0..D {
        let mut digits = occupied;
        for place in 0..N {
            digits[place] = line[place].0[digit];
        }
        let digits = reversed(backwards, packed(&reversed(backwards, digits), &occupied, gap.0[0]));
        for place in 0..N {
            line[place].0[digit] = digits[place];
        }
    }
    for row in 0..N {
        for column in 0..N {
            let ball = line[row].or_else(in_column[column], &before[row][column]);
            boards[at(row, column)] = line[column].or_else(in_row[row], &ball);
        }
    }
}

/// The line, reversed where `mask` is set.
#[inline(always)]
fn reversed<S: InstructionSet, const N: usize>(
    mask: Lanes<S>,
    line: [Lanes<S>; N],
) -> [Lanes<S>; N] {
    let mut reversed = line;
    for place in 0..N {
        reversed[place] = select(mask, line[N - 1 - place], line[place]);
    }
    reversed
}

/// Takes every ball that touches its colour off the boards.
#[inline(always)]
pub fn collect<S: InstructionSet, const N: usize, const D: usize>(
    boards: &mut Boards<S, D>,
) -> Taken<S, D> {
    let simd = boards[0].simd();
    let mut taken = [[Ball::zero(simd); 9]; 3];
    // Empty cells match each other too, but taking one changes nothing.
    let mut unlike_above = [Lanes::all(simd, true); N];
    for row in 0..3 {
        collect_row::<S, N, D, 0>(boards, row, &mut unlike_above, &mut taken[row]);
    }
    for row in 3..N.min(6) {
        collect_row::<S, N, D, 3>(boards, row, &mut unlike_above, &mut taken[row - 3]);
    }
    for row in 6..N {
        collect_row::<S, N, D, 6>(boards, row, &mut unlike_above, &mut taken[row - 6]);
    }
    taken
}

#[inline(always)]
fn collect_row<S: InstructionSet, const N: usize, const D: usize, const SHIFT: usize>(
    boards: &mut Boards<S, D>,
    row: usize,
    unlike_above: &mut [Lanes<S>; N],
    slots: &mut [Ball<S, D>; 9],
) {
    let cells = &mut boards[at(row, 0)..][..FRAME + N];
    let mut unlike_left = Lanes::all(cells[0].simd(), true);
    for column in 0..N {
        let ball = cells[column];
        let unlike_right = ball.differs(&cells[column + 1]);
        let unlike_below = ball.differs(&cells[column + FRAME]);
        let stays = unlike_left & unlike_right & unlike_above[column] & unlike_below;
        (unlike_left, unlike_above[column]) = (unlike_right, unlike_below);
        slots[(column + SHIFT) % 9].take(!stays, &ball);
        cells[column] = ball.only(stays);
    }
}
