//! Reading the best moves and likely lines off a tree.

use rules::random::Rng;
use rules::{Action, State};

use super::{Edge, ROOT, Tree};
use crate::search::expert::{Expertise, noise_at};

impl<G: Expertise> Tree<G> {
    /// The lower confidence bound (LCB) of a move's value for its mover.
    pub fn lower_bound(&self, parent: usize, edge: &Edge) -> f32 {
        self.proven_bound(parent, edge).unwrap_or_else(|| {
            edge.value_term + edge.parent_share * self.base(parent)
                - self.tuning.lcb_coefficient * edge.inv_sqrt_visits
        })
    }

    /// The move that the mover should choose.
    pub fn best_edge(&self, parent: usize) -> Option<&Edge> {
        let value = |edge: &Edge| self.lower_bound(parent, edge);
        self.edges(parent).iter().max_by(|a, b| value(a).total_cmp(&value(b)))
    }

    /// The moves that were tried at the root, the best first, after `noise` is added.
    pub fn ranking(&self, noise: f32, rng: &mut Rng) -> impl Iterator<Item = Action> + use<G> {
        let root = &self.nodes[ROOT];
        let noise = noise_at(root.value.utilities[root.state.to_move()], noise);
        let mut draw = || if noise > 0.0 { noise * rng.unit() as f32 } else { 0.0 };
        let rated = |edge: &Edge| (self.lower_bound(ROOT, edge) + draw(), edge.action);
        let mut moves: Vec<_> = self.edges(ROOT).iter().map(rated).collect();
        moves.sort_by(|a, b| a.0.total_cmp(&b.0));
        moves.into_iter().rev().map(|(_, action)| action)
    }

    /// The end of a line from `at`, in which each step is as likely as the search made it.
    pub fn sample(&self, mut at: usize, rng: &mut Rng) -> G::State {
        let visits = |edge: &Edge| self.nodes[edge.node as usize].visits as usize;
        loop {
            let mut left = rng.below(self.edges(at).iter().map(visits).sum());
            let is_drawn = |edge: &&Edge| {
                left.checked_sub(visits(edge)).inspect(|&rest| left = rest).is_none()
            };
            match self.edges(at).iter().find(is_drawn) {
                Some(edge) => at = edge.node as usize,
                None => return self.nodes[at].state,
            }
        }
    }
}
