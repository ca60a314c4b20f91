//! What pushes do on `N`×`N` boards: which move, which collect, and making one.

use rules::balls::Way;
use rules::balls::deal::FRAME;

use super::{Ball, Boards};
use crate::simd::InstructionSet;
use crate::simd::lanes::{Lanes, and_differing, or_both};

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

/// How far each ball of a line slides, for the stages of [`rules::balls::board::Board::packed`].
struct Slides<S: InstructionSet, const N: usize> {
    /// By binary digit, the number of gaps before each place.
    before: [[Lanes<S>; N]; STAGES],
    /// The number of gaps in the line.
    total: [Lanes<S>; STAGES],
}

/// Enough binary digits for the longest slide.
const STAGES: usize = 4;

/// Runs `$body` for each stage that a line of `N` needs. The compiler would not unroll a loop.
macro_rules! each_stage {
    (|$stage:ident, $step:ident| $body:block) => {
        each_stage!($stage, $step, $body, 0 1 2 3)
    };
    ($stage:ident, $step:ident, $body:block, $($number:literal)*) => {$(
        let ($stage, $step) = ($number, 1 << $number);
        if $step < N $body
    )*};
}

impl<S: InstructionSet, const N: usize> Slides<S, N> {
    #[inline(always)]
    fn new(occupied: &[Lanes<S>; N]) -> Self {
        let none = Lanes::none(occupied[0].simd());
        let (mut slides, mut gaps) =
            (Self { before: [[none; N]; STAGES], total: [none; STAGES] }, *occupied);
        for gap in &mut gaps {
            *gap = !*gap;
        }
        each_stage!(|stage, step| {
            let mut odd = none;
            for place in step - 1..N {
                slides.before[stage][place] = odd;
                // Every second gap is carried into the next digit.
                (odd, gaps[place]) = (odd ^ gaps[place], gaps[place] & odd);
            }
            slides.total[stage] = odd;
        });
        slides
    }

    /// Packs one binary digit of each cell. Empty cells have 0.
    #[inline(always)]
    fn pack(&self, digits: &mut [Lanes<S>; N]) {
        each_stage!(|stage, step| {
            for place in step..N {
                let slides = self.before[stage][place];
                digits[place - step] = or_both(digits[place - step], digits[place], slides);
                digits[place] &= !slides;
            }
        });
    }

    /// Moves digits that are packed at the start to the end.
    #[inline(always)]
    fn shift_to_end(&self, digits: &mut [Lanes<S>; N]) {
        each_stage!(|stage, step| {
            for place in (step..N).rev() {
                digits[place] = or_both(digits[place], digits[place - step], self.total[stage]);
                digits[place - step] &= !self.total[stage];
            }
        });
    }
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
    let mut packed = [[boards[0]; N]; 2];
    for line in 0..N {
        [
            (moving[LEFT][line], collecting[LEFT][line]),
            (moving[RIGHT][line], collecting[RIGHT][line]),
        ] = try_line::<S, N, D, 1, FRAME>(boards, line, &mut packed);
    }
    for line in 0..N {
        [(moving[UP][line], collecting[UP][line]), (moving[DOWN][line], collecting[DOWN][line])] =
            try_line::<S, N, D, FRAME, 1>(boards, line, &mut packed);
    }
}

/// The games in which a line moves, and those in which it collects, for a push to its start and
/// for one to its end. The last argument is scratch space for the line after each push.
#[inline(always)]
fn try_line<
    S: InstructionSet,
    const N: usize,
    const D: usize,
    const ALONG: usize,
    const ACROSS: usize,
>(
    boards: &Boards<S, D>,
    line: usize,
    [to_start, to_end]: &mut [Line<S, N, D>; 2],
) -> [(Lanes<S>, Lanes<S>); 2] {
    let near = &boards[ALONG + line * ACROSS..][..=(N - 1) * ALONG + 2 * ACROSS];
    // Side 1 is the line itself.
    let at = |side: usize, place: usize| &near[side * ACROSS + place * ALONG];
    let set = Lanes::all(near[0].simd(), true);
    let (mut occupied, mut backwards) = ([set; N], [set; N]);
    for place in 0..N {
        occupied[place] = at(1, place).is_positive();
        backwards[N - 1 - place] = occupied[place];
    }
    let slides_by = Slides::new(&occupied);
    // The balls are packed with their digits flipped. A gap then stands for the unused code, and
    // matches nothing on the board.
    for digit in 0..D {
        let mut digits = occupied;
        for place in 0..N {
            digits[place] = at(1, place).0[digit] ^ occupied[place];
        }
        slides_by.pack(&mut digits);
        for place in 0..N {
            to_start[place].0[digit] = digits[place];
        }
        slides_by.shift_to_end(&mut digits);
        for place in 0..N {
            to_end[place].0[digit] = digits[place];
        }
    }
    // The balls of the line meet each other in the same way at either end.
    let [mut within, mut at_start, mut at_end] = [!set; 3];
    for place in 1..N {
        let ball = &to_start[place];
        within = or_both(within, ball.is_positive(), !ball.differs(&to_start[place - 1]));
    }
    for side in [0, 2] {
        // The outer lines have the empty frame on one side.
        if line != side / 2 * (N - 1) {
            for place in 0..N {
                at_start |= is_flipped(&to_start[place], at(side, place));
                at_end |= is_flipped(&to_end[place], at(side, place));
            }
        }
    }
    [(slides(&occupied), within | at_start), (slides(&backwards), within | at_end)]
}

/// The games in which every digit differs.
#[inline(always)]
fn is_flipped<S: InstructionSet, const D: usize>(
    ball: &Ball<S, D>,
    other: &Ball<S, D>,
) -> Lanes<S> {
    let mut all = ball.0[0] ^ other.0[0];
    for digit in 1..D {
        all = and_differing(all, ball.0[digit], other.0[digit]);
    }
    all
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
    let mut slides_by = Slides::new(&occupied);
    for stage in &mut slides_by.total {
        *stage &= backwards;
    }
    for digit in 0..D {
        let mut digits = occupied;
        for place in 0..N {
            digits[place] = line[place].0[digit];
        }
        slides_by.pack(&mut digits);
        slides_by.shift_to_end(&mut digits);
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
