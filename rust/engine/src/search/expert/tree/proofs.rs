//! Proofs in the tree of a game for two, as in MCTS-Solver (Winands et al., 2008).
//!
//! A node goes to the solver once it has had enough visits for its size. A proven node is a leaf from
//! then on. Its parent is proven too if the move wins, or if all its moves are proven.

use rules::State;

use super::{Edge, Node, ROOT, Tree};
use crate::search::expert::batch::Leaf;
use crate::search::expert::{Estimate, Expertise};

/// Taken from a refuted move's score, so that it is visited only if no other can be.
pub(super) const REFUTED: f32 = 10.0;

/// Where the solver gave up, it tries again once the node's visits have grown by this factor.
const RETRY: f32 = 4.0;

/// A node's value for seat 0, and the [`Estimate::lead`] that goes with it.
type Proven = (i8, f32);

impl<S: State> Node<S> {
    #[inline(always)]
    pub(super) fn proven_for(&self, seat: usize) -> Option<i8> {
        self.proof.map(|value| if seat == 0 { value } else { -value })
    }

    /// The node's proof, given its value for its mover.
    #[inline(always)]
    pub(super) fn with_value(&self, value: i8) -> Proven {
        (if self.state.to_move() == 0 { value } else { -value }, self.value.lead)
    }
}

impl<G: Expertise> Tree<G> {
    /// The node's value for its mover, if that is proven.
    pub fn proven(&self, at: usize) -> Option<i8> {
        self.nodes[at].proven_for(self.nodes[at].state.to_move())
    }

    /// The visits that bring a new node within the solver's reach.
    #[inline(always)]
    pub(super) fn solver_visits(&self, state: &G::State) -> f32 {
        if !self.proves {
            return f32::INFINITY;
        }
        let cells = if state.is_over() { 0.0 } else { G::cells_in_play(state) as f32 };
        libm::exp2f((cells - self.tuning.solver_cells).max(0.0) / self.tuning.cells_per_doubling)
    }

    #[inline(always)]
    pub(super) fn is_due_for_solver(&self, at: usize) -> bool {
        self.nodes[at].visits as i64 as f32 >= self.nodes[at].solver_visits
    }

    pub(super) fn for_solver(&mut self, at: usize) -> Leaf {
        let node = &mut self.nodes[at];
        node.solver_visits = RETRY * node.visits as f32;
        Leaf {
            node: at,
            expands: false,
            solver_limit: (self.tuning.solver_nodes * node.visits as f32) as u64,
            looks_lost: node.value.utilities[node.state.to_move()] < 0.5 && node.actions > 0,
        }
    }

    /// Takes in a node's proof, and returns its parent's if that follows.
    pub(super) fn prove(&mut self, at: usize, (value, lead): Proven) -> Option<Proven> {
        if self.nodes[at].proof.is_some() {
            return None;
        }
        let sign = if self.nodes[ROOT].state.to_move() == 0 { 1.0 } else { -1.0 };
        // The winner does not trail in points.
        let lead = if sign * lead * f32::from(value) > 0.0 { lead } else { 0.0 };
        let utility = 0.5 + 0.5 * self.survey.signed_utility(value.into(), sign * lead);
        let node = &mut self.nodes[at];
        (node.proof, node.solver_visits) = (Some(value), f32::INFINITY);
        node.value = Estimate { utilities: [utility, 1.0 - utility, 0.0, 0.0], lead };
        if at == ROOT {
            return None;
        }
        let parent = node.parent as usize;
        match self.nodes[at].proven_for(self.nodes[parent].state.to_move())? {
            1 => return Some((value, lead)),
            value => self.nodes[parent].refuted += u16::from(value < 0),
        }
        let child = |edge: &Edge| &self.nodes[edge.node as usize];
        let is_open = self.nodes[parent].tried < self.nodes[parent].actions
            || self.edges(parent).iter().any(|edge| child(edge).proof.is_none());
        let best = child(if is_open { None } else { self.best_edge(parent) }?);
        Some((best.proof?, best.value.lead))
    }

    /// What ranks a move if it is proven: a win above all others, and a loss below a draw. Of two
    /// losses, the one that took longer to refute leaves the opponent more room to err.
    pub(super) fn proven_bound(&self, parent: usize, edge: &Edge) -> Option<f32> {
        let (node, seat) = (&self.nodes[edge.node as usize], self.nodes[parent].state.to_move());
        let utility = node.value.utilities[seat];
        Some(match node.proven_for(seat)? {
            1 => 2.0 + utility,
            0 => utility,
            _ => utility - self.tuning.lcb_coefficient / (node.visits as f32).sqrt(),
        })
    }
}
