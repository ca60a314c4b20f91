//! Some leaves on their way from the tree to an evaluator and back.

use rules::random::Rng;
use rules::{Action, State};

use super::{Estimate, Evaluator, Expertise, RowLengths};

/// How many leaves are evaluated at once.
pub const LEAVES: usize = 8;

#[derive(Clone, Copy, Default)]
pub struct Leaf {
    pub node: usize,
    /// Whether the node is to get its first child, which is then evaluated in its place.
    pub expands: bool,
    /// The share of the node's AMAF statistics that this child starts with.
    pub amaf_decay: f32,
}

/// The tree fills in `leaves`, `states` and `amaf`, and the evaluator the rest.
pub struct Batch<S> {
    pub leaves: [Leaf; LEAVES],
    pub states: [S; LEAVES],
    pub estimates: [Estimate; LEAVES],
    pub proposals: [Vec<(Action, f32)>; LEAVES],
    amaf: Vec<f32>,
    logits: Vec<i16>,
    lengths: RowLengths,
}

impl<S: State<Game: Expertise>> Batch<S> {
    pub fn new(any: S, lengths: RowLengths) -> Box<Self> {
        let (leaves, estimates, proposals) = Default::default();
        let (amaf, logits) = (vec![0.0; LEAVES * lengths.amaf], vec![0; LEAVES * lengths.logits]);
        Box::new(Self { leaves, states: [any; _], estimates, proposals, amaf, logits, lengths })
    }

    /// A leaf's AMAF statistics and logits.
    #[inline(always)]
    pub fn rows(&mut self, leaf: usize) -> (&mut [f32], &mut [i16]) {
        let RowLengths { amaf, logits } = self.lengths;
        (&mut self.amaf[leaf * amaf..][..amaf], &mut self.logits[leaf * logits..][..logits])
    }

    pub fn evaluate(&mut self, evaluator: &mut impl Evaluator<S::Game>, rng: &mut Rng) {
        for at in 0..LEAVES {
            let (leaf, state) = (self.leaves[at], self.states[at]);
            if leaf.expands {
                let mut proposals = std::mem::take(&mut self.proposals[at]);
                let (amaf, logits) = self.rows(at);
                proposals.clear();
                evaluator.write_logits(&state, logits);
                evaluator.propose(&state, (amaf, logits), std::iter::empty(), &mut proposals);
                amaf.iter_mut().for_each(|value| *value *= leaf.amaf_decay);
                (self.states[at], self.proposals[at]) = (state.after(proposals[0].0), proposals);
            }
        }
        evaluator.evaluate(&self.states, rng, &mut self.estimates, &mut self.amaf);
    }
}
