//! Greedy play in Tonga, without trying the moves.
//!
//! A colour's score depends on its own stones alone. So a move is worth what the mover's colour gains
//! on one cell, less what the other colour gains on the other. Cells are grouped by their gain, and
//! shifts find the groups that touch.

use arrayvec::ArrayVec;
use rules::random::Rng;
use rules::tonga::{MAX_SIZE, Tonga, TongaState};
use rules::{Action, Cells, Direction, State};

use super::liberties::Liberties;
use crate::kernel::Kernel;
use crate::on_kernel;
use crate::search::Greedy;

/// Sets of empty cells, each with the score that a stone on one of them would make.
pub type Groups = ArrayVec<(u16, Cells), { MAX_SIZE * MAX_SIZE }>;

#[derive(Default)]
pub struct TongaGreedy([Liberties; 2]);

impl Greedy<Tonga> for TongaGreedy {
    fn choose(&mut self, state: &TongaState, rng: &mut Rng, kernel: Kernel) -> Action {
        on_kernel!(kernel, _simd => {
            let best = self.best_moves(state);
            let (mut counted, mut ends) = (0, [0; 8]);
            for (end, cells) in ends.iter_mut().zip(best) {
                counted += cells.len();
                *end = counted;
            }
            let index = rng.below(counted);
            let place = ends.iter().filter(|&&end| end <= index).count();
            let cell = best[place].nth(index + best[place].len() - ends[place]);
            state.game().geometry().action(Direction::ALL[place], cell)
        })
    }

    fn might_choose(&mut self, state: &TongaState, action: Action, _: Kernel) -> bool {
        let (direction, cell) = state.game().geometry().split(action);
        self.best_moves(state)[direction as usize].contains(cell)
    }
}

impl TongaGreedy {
    #[inline(always)]
    fn best_moves(&mut self, state: &TongaState) -> [Cells; 8] {
        let (game, mover) = (state.game(), state.to_move());
        let mut groups = [Groups::new(), Groups::new()];
        for (color, (liberties, groups)) in self.0.iter_mut().zip(&mut groups).enumerate() {
            liberties.catch_up(game.geometry(), state.stones(color));
            liberties.group_by_score(game, state.empty(), groups);
        }
        best_pairs(game, &groups[mover], &groups[1 - mover])
    }
}

/// By direction, the cells for the mover's own stone in the moves with the greatest lead.
#[inline(always)]
fn best_pairs(game: Tonga, own: &Groups, other: &Groups) -> [Cells; 8] {
    let geometry = game.geometry();
    // For each of the mover's groups, the lowest score of the other colour beside it.
    let mut replies = ArrayVec::<_, { MAX_SIZE * MAX_SIZE }>::new();
    let mut greatest = i32::MIN;
    for &(score, cells) in own {
        let near = geometry.touching(cells, game.diagonal());
        let mut lowest = u32::MAX >> 1;
        for (place, &(score, cells)) in other.iter().enumerate() {
            let missed = u32::from((near & cells).is_empty()) << 30;
            lowest = lowest.min(missed | u32::from(score) << 8 | place as u32);
        }
        let lead = i32::from(score) - (lowest >> 8) as i32;
        greatest = greatest.max(lead);
        replies.push((lead, lowest as u8));
    }
    let mut best = [Cells::NONE; 8];
    for (&(_, cells), &(lead, reply)) in own.iter().zip(&replies) {
        if lead == greatest {
            for (direction, best) in Direction::ALL.into_iter().zip(&mut best) {
                *best |= cells & geometry.facing(other[usize::from(reply)].1, direction);
            }
        }
    }
    if !game.diagonal() {
        best[4..].fill(Cells::NONE);
    }
    best
}
