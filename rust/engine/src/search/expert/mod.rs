//! The strongest player: the exact solver where it can finish, and otherwise a Monte Carlo tree
//! search with the game's [`Heuristics`].

mod analysis;
mod heuristics;
mod proof;
mod search;
mod tree;

use rules::random::Rng;
use rules::{Action, State};

pub use analysis::{Analysis, MoveValue, analyze};
pub use heuristics::{Estimate, Heuristics, Tuning};
pub use proof::Proof;

use self::search::search;
use self::tree::{Goal, ROOT};
use super::Playable;
use crate::kernel::Kernel;
use crate::runtime::{Budget, Control, Limits};
use crate::search::solver::Solver;

/// How many of the solver's positions count as one simulation.
const NODES_PER_SIMULATION: u64 = 32;

/// The best action found in a game that is not over.
pub(super) fn choose<G: Playable>(
    state: &G::State,
    limits: &Limits,
    threads: usize,
    kernel: Kernel,
    control: &Control,
    rng: &mut Rng,
) -> Option<Action> {
    if state.count_actions() == 1 {
        return state.nth_action(0);
    }
    let mut budget = limits.start(control, G::Heuristics::SIMULATIONS);
    let mut goal = if state.game().players() == 2 { Goal::BestMove } else { Goal::BestChances };
    if let Some(share) = solver_share::<G>(state, &budget) {
        match solver::<G>(budget.part(share)).best(state) {
            Some((0.., action)) => return Some(action),
            // The position is lost, so look for the move that gives the opponent most room to err.
            Some(_) => goal = Goal::BestChances,
            None => {}
        }
        budget.work = budget.part(1.0 - share).work;
    }
    let tree = search::<G, G::Heuristics>(state, goal, budget, threads, kernel, rng);
    tree.best_child(ROOT).map(|child| tree.nodes[child].action).or_else(|| state.nth_action(0))
}

fn solver_share<G: Playable>(state: &G::State, budget: &Budget) -> Option<f64> {
    let simulations = budget.work_within(G::Heuristics::PACE);
    G::Heuristics::solver_share(state, simulations).filter(|_| state.game().players() == 2)
}

fn solver<G: Playable>(budget: Budget) -> Solver<G> {
    Solver::new(Budget { work: budget.work.map(|nodes| nodes * NODES_PER_SIMULATION), ..budget })
}
