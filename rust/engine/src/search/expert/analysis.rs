//! A value for every legal move.

use rules::random::Rng;
use rules::{Action, State};

use super::heuristics::Heuristics;
use super::proof::Proof;
use super::search::search;
use super::tree::{Goal, ROOT};
use super::{solver, solver_share};
use crate::kernel::Kernel;
use crate::runtime::{Budget, Control, Limits};
use crate::search::Playable;

/// An estimated share stays this far from 0 and 1, so that it never ties with a proven one.
const DOUBT: f64 = 0.001;

#[derive(Clone, Copy, Debug)]
pub struct MoveValue {
    pub action: Action,
    /// The mover's expected return.
    pub value: f64,
    pub exact: bool,
}

#[derive(Clone, Debug)]
pub struct Analysis {
    /// The best first.
    pub moves: Vec<MoveValue>,
    /// For each cell, how likely it is to end with each colour; empty if the game has no owners.
    pub ownership: Vec<[f64; 2]>,
}

/// `None` if the system has no memory for a tree.
pub fn analyze<G: Playable>(
    state: &G::State,
    limits: &Limits,
    kernel: Kernel,
    control: &Control,
    rng: &mut Rng,
) -> Option<Analysis> {
    let (seat, players) = (state.to_move(), state.game().players());
    let budget = limits.start(control, G::Heuristics::SIMULATIONS);
    let share = solver_share::<G>(state, &budget).unwrap_or(0.0);
    let for_tree = budget.part(1.0 - share);
    let tree = search::<G, G::Heuristics>(state, Goal::EveryMove, for_tree, 1, kernel, rng);

    let estimated = |action, share: f32| {
        let share = f64::from(share).clamp(DOUBT, 1.0 - DOUBT);
        let value = (share * players as f64 - 1.0) / (players - 1) as f64;
        MoveValue { action, value, exact: false }
    };
    let proven = |action, proof: Proof| match proof.exact_return(seat, players) {
        Some(value) => MoveValue { action, value, exact: true },
        None => estimated(action, proof.shares[seat]),
    };
    let rated = tree.children(ROOT).map(|child| &tree.nodes[child]).map(|node| match node.proof {
        Some(proof) => proven(node.action, proof),
        None => estimated(node.action, node.mean(node.shares)),
    });
    let mut moves: Vec<_> = rated.collect();
    if moves.len() < state.count_actions() {
        return None;
    }
    let rank = |moves: &mut [MoveValue]| {
        moves.sort_by(|a, b| b.value.total_cmp(&a.value).then(b.exact.cmp(&a.exact)));
    };
    rank(&mut moves);

    if share > 0.0 {
        let memory = budget.memory.saturating_sub(tree.bytes());
        let mut solver = solver::<G>(Budget { work: budget.part(share).work, memory, ..budget });
        for rated in moves.iter_mut().filter(|rated| !rated.exact) {
            let next = state.after(rated.action);
            let Some(value) = solver.value(&next) else { break };
            *rated = proven(rated.action, Proof::of_value(value, next.to_move()));
        }
        rank(&mut moves);
    }

    let is_best = |&child: &usize| tree.nodes[child].action == moves[0].action;
    let best = tree.children(ROOT).find(is_best).unwrap_or(ROOT);
    Some(Analysis {
        ownership: G::Heuristics::ownership(|rng| tree.sample(best, rng), kernel, rng),
        moves,
    })
}
