//! Some leaves on their way from the tree to an evaluator and back.

use rules::random::Rng;
use rules::{Action, State};

use super::{Estimate, Evaluator, Expertise};

/// How many leaves are evaluated at once.
pub const LEAVES: usize = 8;

/// A node starts with so many moves to try, which is enough for most.
pub const FIRST_PROPOSED: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Leaf {
    pub node: usize,
    /// Whether the node is to get its first child, which is then evaluated in its place.
    pub expands: bool,
}

/// The tree fills in `leaves` and `states`, and the evaluator the rest.
pub struct Batch<S> {
    pub leaves: [Leaf; LEAVES],
    pub states: [S; LEAVES],
    pub estimates: [Estimate; LEAVES],
    pub proposals: [Vec<(Action, f32)>; LEAVES],
}

impl<S: State<Game: Expertise>> Batch<S> {
    pub fn new(any: S) -> Box<Self> {
        let (leaves, estimates, proposals) = Default::default();
        Box::new(Self { leaves, states: [any; _], estimates, proposals })
    }

    pub fn evaluate(&mut self, evaluator: &mut impl Evaluator<S::Game>, rng: &mut Rng) {
        for at in (0..LEAVES).filter(|&at| self.leaves[at].expands) {
            let (state, proposals) = (&mut self.states[at], &mut self.proposals[at]);
            proposals.clear();
            evaluator.propose(state, std::iter::empty(), FIRST_PROPOSED, proposals);
            *state = state.after(proposals[0].0);
        }
        evaluator.evaluate(&self.states, rng, &mut self.estimates);
    }
}
