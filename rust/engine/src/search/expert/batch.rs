//! A batch of leaves, which the tree hands to an evaluator and takes back.

use rules::random::Rng;
use rules::{Action, State};

use super::{Estimate, Evaluator};
use crate::search::Playable;
use crate::search::solver::Solver;

/// How many leaves are evaluated at once.
pub const LEAVES: usize = 8;

/// How many moves are proposed when a node is expanded. Most nodes never need more.
pub const FIRST_PROPOSED: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Leaf {
    pub node: usize,
    /// Whether the node is to get its first child, which is then evaluated in its place.
    pub expands: bool,
    /// The most nodes that the solver may spend on it. At 0 the solver is not tried.
    pub solver_limit: u64,
    /// Whether the mover is expected to lose, which the solver then checks first.
    pub looks_lost: bool,
}

/// The tree fills in `leaves` and `states`, the search `solver_limit`, and [`Self::evaluate`] the rest.
pub struct Batch<S> {
    pub leaves: [Leaf; LEAVES],
    pub states: [S; LEAVES],
    pub estimates: [Estimate; LEAVES],
    /// The mover's value, where the solver has found it.
    pub values: [Option<i8>; LEAVES],
    /// The most nodes that the solver may spend on all leaves together.
    pub solver_limit: u64,
    /// The nodes that the solver has spent on them.
    pub solver_spent: u64,
    pub proposals: [Vec<(Action, f32)>; LEAVES],
}

impl<S: State<Game: Playable<State = S>>> Batch<S> {
    pub fn new(any: S) -> Box<Self> {
        let (leaves, estimates, proposals) = Default::default();
        Box::new(Self {
            leaves,
            states: [any; _],
            estimates,
            values: [None; _],
            solver_limit: 0,
            solver_spent: 0,
            proposals,
        })
    }

    pub fn evaluate(
        &mut self,
        evaluator: &mut impl Evaluator<S::Game>,
        solver: &mut Solver<S::Game>,
        rng: &mut Rng,
    ) {
        let before = solver.nodes();
        for ((leaf, state), value) in self.leaves.iter().zip(&self.states).zip(&mut self.values) {
            let left = self.solver_limit.saturating_sub(solver.nodes() - before);
            solver.allow(leaf.solver_limit.min(left));
            *value = (leaf.solver_limit > 0)
                .then(|| {
                    if leaf.looks_lost {
                        solver.value_expecting_loss(state)
                    } else {
                        solver.value(state)
                    }
                })
                .flatten();
        }
        self.solver_spent = solver.nodes() - before;
        for at in (0..LEAVES).filter(|&at| self.leaves[at].expands) {
            let (state, proposals) = (&mut self.states[at], &mut self.proposals[at]);
            proposals.clear();
            evaluator.propose(state, std::iter::empty(), FIRST_PROPOSED, proposals);
            *state = state.after(proposals[0].0);
        }
        evaluator.evaluate(&self.states, rng, &mut self.estimates);
    }
}
