//! Greedy play in Balls, on bare boards. A turn changes only the mover's tray, so the best turn is
//! the one that completes most triples, and then takes most balls.

use fearless_simd::Simd;
use rules::balls::board::{Bitboard, Board};
use rules::balls::{Balls, BallsState};
use rules::bits::{members, nth_member};
use rules::random::below;
use rules::{Action, Game, State, with_board};

use super::counts::Counts;
use crate::kernel::Kernel;
use crate::on_kernel;
use crate::search::{Greedy, Turn};

#[derive(Default)]
pub struct BallsGreedy {
    /// A bit for each action that the last choice was drawn from.
    best: u64,
}

impl Greedy<Balls> for BallsGreedy {
    fn choose(turns: &mut [Turn<Balls, Self>], kernel: Kernel) {
        on_kernel!(kernel, simd => for turn in turns {
            let best = best_actions(simd, turn.state);
            turn.memory.best = best;
            turn.action = nth_member(best, below(turn.random, best.count_ones() as usize)) as Action;
        });
    }

    fn might_choose(&mut self, state: &BallsState, action: Action, kernel: Kernel) -> bool {
        self.choose_one(state, 0, kernel);
        self.best >> action & 1 == 1
    }
}

#[inline(always)]
fn best_actions<S: Simd>(simd: S, state: &BallsState) -> u64 {
    let pushes = state.legal() & !(1 << state.game().pass());
    if pushes.is_power_of_two() {
        return pushes;
    }
    let held = Counts(u64::from_le_bytes(state.trays()[state.to_move()])).leftovers();
    with_board!(state.game().size(), state.planes(), |board| best_pushes(simd, board, pushes, held))
}

#[inline(always)]
fn best_pushes<S: Simd, W: Bitboard, const N: usize>(
    simd: S,
    board: Board<W, N>,
    pushes: u64,
    held: Counts,
) -> u64 {
    let (mut best, mut greatest) = (0, 0);
    for push in members(pushes) {
        let pushed = board.pushed_in(simd, push);
        let mut merit = merit_of(&pushed, held);
        if merit == 0 {
            for second in members(pushed.pushes_in(simd).collecting) {
                merit = merit.max(merit_of(&pushed.pushed_in(simd, second), held));
            }
        }
        best = (best * u64::from(merit <= greatest)) | u64::from(merit >= greatest) << push;
        greatest = greatest.max(merit);
    }
    best
}

/// 0 if nothing touches.
#[inline(always)]
fn merit_of<W: Bitboard, const N: usize>(pushed: &Board<W, N>, held: Counts) -> i64 {
    let touching = pushed.touching();
    let triples = match touching.count() {
        0 => 0,
        // Most pushes take one pair, whose colour can be read off the planes.
        2 => {
            let bit = |bit: usize| usize::from(pushed.0[bit + 1] & touching != W::EMPTY) << bit;
            i64::from(held.of(bit(0) | bit(1) | bit(2)) != 0)
        }
        _ => held.plus(Counts::on(pushed, touching)).triples().total(),
    };
    triples << 8 | i64::from(touching.count())
}
