//! [`rules::balls::deal`], with the same coins, for a block of games.

use rules::Game;
use rules::balls::deal::{FRAME, MIRRORS, framed, gaps, slots};
use rules::balls::{Balls, MAX_COLORS};
use rules::random::COINS_PER_DRAW;

use super::{Ball, Boards};
use crate::simd::InstructionSet;
use crate::simd::draw::Toss;
use crate::simd::lanes::Lanes;
use crate::simd::number::Number;

/// How many coins [`arrange`] tosses.
pub fn count_tosses(game: Balls) -> usize {
    let swaps = gaps(game).count() * (game.num_cells() - 1);
    (game.colors() - 1) * COINS_PER_DRAW + swaps + MIRRORS.len()
}

/// Fills empty boards.
#[inline(always)]
pub fn arrange<S: InstructionSet, const D: usize>(
    game: Balls,
    boards: &mut Boards<S, D>,
    coins: &mut impl Toss<S>,
) {
    coins.simd().vectorize(
        #[inline(always)]
        || {
            // A copy, so that the generators stay in registers.
            let mut local = *coins;
            let slots = slots(game);
            for (run, color) in slots.chunks(game.balls_per_color()).zip(order(game, &mut local)) {
                for &slot in run {
                    boards[slot] = color;
                }
            }
            for gap in gaps(game) {
                for (index, &a) in slots.iter().enumerate() {
                    let b = slots[(index + gap).checked_sub(slots.len()).unwrap_or(index + gap)];
                    let allowed = fits(boards, &boards[a], b) & fits(boards, &boards[b], a);
                    swap(boards, allowed & local.toss(), a, b);
                }
            }
            for mirror in MIRRORS {
                let (coin, size) = (local.toss(), game.size());
                for cell in 0..game.num_cells() {
                    if cell < mirror.cell(cell, size) {
                        swap(
                            boards,
                            coin,
                            framed(cell, size),
                            framed(mirror.cell(cell, size), size),
                        );
                    }
                }
            }
            *coins = local;
        },
    );
}

#[inline(always)]
fn swap<S: InstructionSet, const D: usize>(
    balls: &mut [Ball<S, D>],
    mask: Lanes<S>,
    a: usize,
    b: usize,
) {
    (balls[a], balls[b]) = Ball::swapped(mask, balls[a], balls[b]);
}

/// The colours, shuffled.
#[inline(always)]
fn order<S: InstructionSet, const D: usize>(
    game: Balls,
    coins: &mut impl Toss<S>,
) -> [Ball<S, D>; MAX_COLORS] {
    let simd = coins.simd();
    let mut order = [Ball::all(simd, 1); MAX_COLORS];
    for last in 1..game.colors() {
        order[last] = Ball::all(simd, last + 1);
        let drawn = coins.below(&Number::<S, 4>::all(simd, last + 1));
        for other in 0..last {
            swap(&mut order, drawn.equals(&Number::all(simd, other)), last, other);
        }
    }
    order
}

/// The games in which no neighbour of the cell has the ball's colour.
#[inline(always)]
fn fits<S: InstructionSet, const D: usize>(
    boards: &Boards<S, D>,
    ball: &Ball<S, D>,
    at: usize,
) -> Lanes<S> {
    let around = &boards[at - FRAME..][..=2 * FRAME];
    ball.differs(&around[0])
        & ball.differs(&around[FRAME - 1])
        & ball.differs(&around[FRAME + 1])
        & ball.differs(&around[2 * FRAME])
}
