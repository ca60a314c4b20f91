//! What pushes do on `N`×`N` boards: which move, which collect, and making one.

use fearless_simd::Simd;
use rules::balls::deal::FRAME;

use super::{Ball, Boards};
use crate::lanes::{Lanes, or_both};

/// A bit for each push, by way and line.
pub type Pushes<S, const N: usize> = [[Lanes<S>; N]; 4];

/// Balls that one push collects lie on three neighbouring lines. Cells that are three or more apart
/// both ways can thus share a slot, which leaves fewer to count.
pub const SLOTS: usize = 27;

type Line<S, const N: usize, const D: usize> = [Ball<S, D>; N];

#[inline(always)]
const fn at(row: usize, column: usize) -> usize {
    (row + 1) * FRAME + column + 1
}

#[inline(always)]
fn reversed<T: Copy, const N: usize>(line: &[T; N]) -> [T; N] {
    let mut reversed = *line;
    for place in 0..N {
        reversed[place] = line[N - 1 - place];
    }
    reversed
}

#[inline(always)]
fn occupied<S: Simd, const N: usize, const D: usize>(line: &Line<S, N, D>) -> [Lanes<S>; N] {
    let mut occupied = [line[0].0[0]; N];
    for place in 0..N {
        occupied[place] = line[place].is_positive();
    }
    occupied
}

/// The line packed towards its start, with `gap` behind the balls. From the far end on, each ball
/// goes to the front of those before it.
#[inline(always)]
fn packed<S: Simd, const N: usize, const D: usize>(
    line: &Line<S, N, D>,
    occupied: &[Lanes<S>; N],
    gap: Ball<S, D>,
) -> Line<S, N, D> {
    let mut packed = [gap; N];
    for seen in 0..N {
        let (mut carried, is_ball) = (line[N - 1 - seen], occupied[N - 1 - seen]);
        for (place, held) in packed.iter_mut().enumerate() {
            if place <= seen {
                (*held, carried) = (carried.or_else(is_ball, held), *held);
            }
        }
    }
    packed
}

/// Whether a ball has a gap before it.
#[inline(always)]
fn slides<S: Simd, const N: usize>(occupied: &[Lanes<S>; N]) -> Lanes<S> {
    let mut slides = !occupied[0] & occupied[1];
    for place in 2..N {
        slides |= !occupied[place - 1] & occupied[place];
    }
    slides
}

/// Finds the pushes that move, and those that collect.
#[inline(always)]
pub fn find<S: Simd, const N: usize, const D: usize>(
    boards: &Boards<S, D>,
    moving: &mut Pushes<S, N>,
    collecting: &mut Pushes<S, N>,
) {
    for line in 0..N {
        let near = &boards[at(line, 0) - FRAME..][..2 * FRAME + N];
        [[moving[0][line], moving[1][line]], [collecting[0][line], collecting[1][line]]] =
            find_on_line::<S, N, D, 1, FRAME>(near);
    }
    for line in 0..N {
        let near = &boards[at(0, line) - 1..][..(N - 1) * FRAME + 3];
        [[moving[2][line], moving[3][line]], [collecting[2][line], collecting[3][line]]] =
            find_on_line::<S, N, D, FRAME, 1>(near);
    }
}

/// For the middle one of three lines: whether each way moves, and whether each collects.
#[inline(always)]
fn find_on_line<
    S: Simd,
    const N: usize,
    const D: usize,
    const ALONG: usize,
    const ACROSS: usize,
>(
    near: &[Ball<S, D>],
) -> [[Lanes<S>; 2]; 2] {
    let simd = near[0].simd();
    // Gaps in the packed line get the unused code, so that they match nothing on the board.
    let gap = Ball::all(simd, usize::MAX);
    let mut line = [gap; N];
    for (place, ball) in line.iter_mut().enumerate() {
        *ball = near[ACROSS + place * ALONG];
    }
    let occupied = occupied(&line);
    let forwards = packed(&line, &occupied, gap);
    // Which balls meet within the line does not depend on the way.
    let mut apart = Lanes::all(simd, true);
    for place in 1..N {
        apart &= forwards[place].differs(&forwards[place - 1]) | !forwards[place].differs(&gap);
    }
    let mut idle = [apart; 2];
    for (place, ball) in forwards.iter().enumerate() {
        idle[0] &=
            ball.differs(&near[place * ALONG]) & ball.differs(&near[place * ALONG + 2 * ACROSS]);
    }
    let backwards = reversed(&packed(&reversed(&line), &reversed(&occupied), gap));
    for (place, ball) in backwards.iter().enumerate() {
        idle[1] &=
            ball.differs(&near[place * ALONG]) & ball.differs(&near[place * ALONG + 2 * ACROSS]);
    }
    [[slides(&occupied), slides(&reversed(&occupied))], [!idle[0], !idle[1]]]
}

/// Makes each game's `chosen` push, if it has one. Games in `undo` first go back to `before`, and
/// the others save their boards there.
#[inline(always)]
pub fn make<S: Simd, const N: usize, const D: usize>(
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
    let mut line = [gap; N];
    for row in 0..N {
        let mut crossing = gap;
        for column in 0..N {
            let ball = before[row][column].or_else(undo, &boards[at(row, column)]);
            before[row][column] = ball;
            line[column].take(in_row[row], &ball);
            crossing.take(in_column[column], &ball);
        }
        line[row].take(Lanes::all(undo.simd(), true), &crossing);
    }
    let backwards = Lanes::union(&right) | Lanes::union(&down);
    let line = turned(backwards, &line);
    let line = turned(backwards, &packed(&line, &occupied(&line), gap));
    for row in 0..N {
        for column in 0..N {
            let ball = line[row].or_else(in_column[column], &before[row][column]);
            boards[at(row, column)] = line[column].or_else(in_row[row], &ball);
        }
    }
}

/// The line, reversed where `mask` is set.
#[inline(always)]
fn turned<S: Simd, const N: usize, const D: usize>(
    mask: Lanes<S>,
    line: &Line<S, N, D>,
) -> Line<S, N, D> {
    let mut turned = *line;
    for place in 0..N / 2 {
        (turned[place], turned[N - 1 - place]) =
            Ball::swapped(mask, line[place], line[N - 1 - place]);
    }
    turned
}

/// Takes every ball that touches its colour off the boards.
#[inline(always)]
pub fn collect<S: Simd, const N: usize, const D: usize>(
    boards: &mut Boards<S, D>,
) -> [Ball<S, D>; SLOTS] {
    let simd = boards[0].simd();
    let mut taken = [Ball::zero(simd); SLOTS];
    // Empty cells match each other too, but taking one changes nothing.
    let mut unlike_above = [Lanes::all(simd, true); N];
    for row in 0..N {
        let mut unlike_left = Lanes::all(simd, true);
        for column in 0..N {
            let ball = boards[at(row, column)];
            let unlike_right = ball.differs(&boards[at(row, column + 1)]);
            let unlike_below = ball.differs(&boards[at(row + 1, column)]);
            let stays = unlike_left & unlike_right & unlike_above[column] & unlike_below;
            (unlike_left, unlike_above[column]) = (unlike_right, unlike_below);
            let slot = &mut taken[row % 3 * 9 + (column + row / 3 * 3) % 9];
            for digit in 0..D {
                slot.0[digit] = or_both(slot.0[digit], !stays, ball.0[digit]);
            }
            boards[at(row, column)] = ball.only(stays);
        }
    }
    taken
}
