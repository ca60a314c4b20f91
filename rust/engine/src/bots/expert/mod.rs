//! The strongest player: the exact solver where it can finish, and otherwise a tree search that a
//! [`Guide`] of the game leads.

mod analysis;
mod balls;
mod guide;
mod proof;
mod search;
mod tonga;
mod tree;

use rules::random::Rng;
use rules::{Action, State};

pub use analysis::{Analysis, MoveValue, analyze};
pub(super) use balls::BallsGuide;
pub(super) use guide::Guide;
pub(super) use tonga::TongaGuide;

use self::search::search;
use self::tree::{Aim, ROOT};
use super::limits::{part_of, simulations_within};
use super::{Limits, Playable};
use crate::budget::Budget;
use crate::control::Control;
use crate::kernel::Kernel;
use crate::solver::Solver;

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
    let mut budget = limits.start(control, G::Guide::SIMULATIONS);
    let mut aim = if state.game().players() == 2 { Aim::BestMove } else { Aim::BestChances };
    if let Some(share) = solver_share::<G>(state, &budget) {
        match solver::<G>(part_of(&budget, share)).best(state) {
            Some((0.., action)) => return Some(action),
            // In a lost position every move is perfect.
            Some(_) => aim = Aim::BestChances,
            None => {}
        }
        budget.nodes = part_of(&budget, 1.0 - share).nodes;
    }
    let tree = search::<G, G::Guide>(state, aim, budget, threads, kernel, rng);
    tree.best_child(ROOT).map(|child| tree.nodes[child].action).or_else(|| state.nth_action(0))
}

fn solver_share<G: Playable>(state: &G::State, budget: &Budget) -> Option<f64> {
    let simulations = simulations_within(budget, G::Guide::PACE);
    G::Guide::solver_share(state, simulations).filter(|_| state.game().players() == 2)
}

fn solver<G: Playable>(budget: Budget) -> Solver<G> {
    Solver::new(Budget { nodes: budget.nodes.map(|nodes| nodes * NODES_PER_SIMULATION), ..budget })
}
