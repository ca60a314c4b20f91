//! Greedy play in Balls, on bare boards. A turn changes only the mover's tray, so the best turn is
//! the one that completes most triples, and then takes most balls.

use fearless_simd::Simd;
use rules::balls::board::{Bitboard, Board};
use rules::balls::{Balls, BallsState, Way};
use rules::bits::{members, nth_member};
use rules::random::Rng;
use rules::{Action, Game, State, with_board};

use super::counts::Counts;
use crate::kernel::Kernel;
use crate::on_kernel;
use crate::search::Greedy;

#[derive(Default)]
pub struct BallsGreedy;

impl Greedy<Balls> for BallsGreedy {
    fn choose(&mut self, state: &BallsState, rng: &mut Rng, kernel: Kernel) -> Action {
        let pushes = state.legal() & !(1 << state.game().pass());
        let best = if pushes.is_power_of_two() {
            pushes
        } else {
            let held = Counts::new(state.tray(state.to_move())).leftovers();
            on_kernel!(kernel, simd => {
                with_board!(state.game().size(), state.planes(), |board| {
                    best_pushes(simd, board, pushes, held)
                })
            })
        };
        nth_member(best, rng.below(best.count_ones() as usize)) as Action
    }
}

#[inline(always)]
fn best_pushes<S: Simd, W: Bitboard, const N: usize>(
    simd: S,
    board: Board<W, N>,
    pushes: u64,
    held: Counts,
) -> u64 {
    let packed = board.packed_each_way_in(simd);
    let (mut best, mut greatest) = (0, 0);
    for push in members(pushes) {
        let pushed = after(board, &packed, push);
        let mut merit = merit_of(&pushed, held);
        if merit == 0 {
            let packed = pushed.packed_each_way_in(simd);
            for second in members(pushed.pushes_in(simd).collecting) {
                merit = merit.max(merit_of(&after(pushed, &packed, second), held));
            }
        }
        best = (best * u64::from(merit <= greatest)) | u64::from(merit >= greatest) << push;
        greatest = greatest.max(merit);
    }
    best
}

#[inline(always)]
fn after<W: Bitboard, const N: usize>(
    board: Board<W, N>,
    packed: &[Board<W, N>; Way::ALL.len()],
    push: usize,
) -> Board<W, N> {
    board.with_cells_of(packed[push / N % 4], W::narrow(Board::<W, N>::LINES[push]))
}

/// 0 if nothing touches.
#[inline(always)]
fn merit_of<W: Bitboard, const N: usize>(pushed: &Board<W, N>, held: Counts) -> i64 {
    let taken = Counts::on(pushed, pushed.touching());
    held.plus(taken).triples().total() << 8 | taken.total()
}
