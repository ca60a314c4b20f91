//! Expert's tree: UCB1 with progressive widening and virtual loss. A node's value is a mean of its
//! children's that leans towards the most visited.
//!
//! The tree evaluates nothing. It hands out leaves, and takes back their values and priors.

use rules::{Action, MAX_PLAYERS, State};

use self::proofs::REFUTED;
use super::batch::{Batch, FIRST_PROPOSED, LEAVES, Leaf};
use super::{Estimate, Evaluator, Expertise, Survey, Tuning};
use crate::runtime::Budget;
use crate::runtime::memory::{reserved, room_for};

mod choice;
mod proofs;

pub const ROOT: usize = 0;

/// With a time limit, a tree reserves room for this many times the usual number of simulations, in
/// case the cores are quick or many.
const HEADROOM: f64 = 8.0;

/// The room for edges, which is enough on average.
const EDGES_PER_NODE: usize = 5;

/// No game proposes more actions at once.
const MAX_PROPOSED: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal<'a> {
    /// The best move, which the search reports to its `Control` as it goes on. It ends early if it
    /// proves the position's value.
    BestMove,
    /// The best move, without reports or proofs.
    Candidates,
    /// A value for each of these moves: one visit in [`EVEN_VISITS`] goes to the least visited.
    Rate(&'a [Action]),
    /// A value for each of these moves, from equally many visits.
    Compare(&'a [Action]),
}

/// The most visits to proven nodes before each leaf of a batch. Such a visit needs no evaluator.
const PROVEN_VISITS: usize = 8;

const EVEN_VISITS: u64 = 3;

impl Goal<'_> {
    /// `Some(n)` if every move at the root must be tried. Every `n`th visit then goes to the least
    /// visited one.
    pub fn even_visits(self) -> Option<u64> {
        match self {
            Self::BestMove | Self::Candidates => None,
            Self::Rate(_) => Some(EVEN_VISITS),
            Self::Compare(_) => Some(1),
        }
    }
}

/// A move from a node. A node's edges lie side by side, with the terms of their scores kept ready,
/// because they are compared far more often than they change.
#[derive(Clone, Copy, Default)]
pub struct Edge {
    pub action: Action,
    /// [`ROOT`] until the move is tried.
    pub node: u32,
    pub prior: f32,
    /// The value for the mover is `value_term + parent_share · the parent's value`.
    value_term: f32,
    parent_share: f32,
    /// 1 / √visits.
    inv_sqrt_visits: f32,
}

pub struct Node<S> {
    pub state: S,
    pub value: Estimate,
    pub visits: u64,
    /// The weighted sums behind the value, with the lead last, and the sum of their weights.
    sums: [f64; MAX_PLAYERS + 1],
    weights: f64,
    /// Its weight in its parent's sums.
    weight: f32,
    /// Visits whose leaves are still being evaluated.
    virtual_visits: u32,
    parent: u32,
    /// Whether its first child is being chosen.
    is_expanding: bool,
    /// Where its edges begin, how many there is room for, how many there are, and how many of them
    /// have nodes.
    edges: u32,
    room: u16,
    proposed: u16,
    tried: u16,
    actions: u16,
    /// Its place among its parent's edges.
    place: u16,
    /// Its value for seat 0 with perfect play, once that is known.
    proof: Option<i8>,
    /// How many of its moves are proven to lose.
    refuted: u16,
    /// The visits at which it goes to the solver.
    solver_visits: f32,
}

impl<S: State> Node<S> {
    #[inline(always)]
    fn new(state: S, parent: usize, place: u16) -> Self {
        Self {
            state,
            value: Estimate::default(),
            visits: 0,
            sums: [0.0; MAX_PLAYERS + 1],
            weights: 0.0,
            weight: 0.0,
            virtual_visits: 0,
            parent: parent as u32,
            is_expanding: false,
            edges: 0,
            room: 0,
            proposed: 0,
            tried: 0,
            actions: state.count_actions() as u16,
            place,
            proof: None,
            refuted: 0,
            solver_visits: f32::INFINITY,
        }
    }

    #[inline(always)]
    fn all_visits(&self) -> f32 {
        (self.visits as i64 + i64::from(self.virtual_visits)) as f32
    }

    #[inline(always)]
    fn add(&mut self, estimate: Estimate, weight: f32) {
        let [a, b, c, d] = estimate.utilities;
        for (sum, value) in self.sums.iter_mut().zip([a, b, c, d, estimate.lead]) {
            *sum += f64::from(weight) * f64::from(value);
        }
        self.weights += f64::from(weight);
    }
}

pub struct Tree<G: Expertise> {
    pub nodes: Vec<Node<G::State>>,
    edges: Vec<Edge>,
    /// Room for what an evaluator proposes.
    proposals: Vec<(Action, f32)>,
    /// How many nodes the memory allows.
    room: usize,
    /// Actions at the root that are not searched.
    excluded: Vec<Action>,
    tuning: Tuning,
    pub survey: Survey,
    pub even_visits: Option<u64>,
    /// Whether nodes go to the solver. Under a dynamic komi, who wins says nothing of the utilities.
    proves: bool,
    /// The nodes that the solver has spent on the tree's leaves.
    pub solver_nodes: u64,
}

impl<G: Expertise> Tree<G> {
    pub fn new(
        state: &G::State,
        evaluator: &impl Evaluator<G>,
        goal: Goal,
        budget: &Budget,
    ) -> Self {
        let size = size_of::<Node<G::State>>() + EDGES_PER_NODE * size_of::<Edge>();
        let max_nodes = u32::MAX as usize / EDGES_PER_NODE;
        let moves = if let Goal::Rate(moves) = goal { moves.len() } else { 0 };
        // Even under the smallest memory limit, each of the root's moves gets a node.
        let min_nodes = moves + LEAVES + MAX_PROPOSED;
        let allowed = (budget.memory / size).clamp(min_nodes, max_nodes);
        // A short search reserves little, which the allocator can hand out without new pages.
        let expected = budget.work_within(HEADROOM * G::PACE) as usize;
        let wanted = allowed.min(expected.saturating_add(min_nodes));
        let count = room_for(wanted, size);
        let room = if count < wanted { count } else { allowed };
        let (mut nodes, edges) = (reserved(count), reserved(count * EDGES_PER_NODE));
        let excluded: Vec<_> = match goal {
            Goal::BestMove | Goal::Candidates => Vec::new(),
            Goal::Rate(only) | Goal::Compare(only) => {
                state.actions().filter(|action| !only.contains(action)).collect()
            }
        };
        nodes.push(Node::new(*state, ROOT, 0));
        nodes[ROOT].actions -= excluded.len() as u16;
        let is_for_two = state.game().players() == 2;
        Self {
            nodes,
            edges,
            proposals: Vec::new(),
            room,
            excluded,
            tuning: evaluator.tuning(),
            survey: evaluator.survey(),
            even_visits: goal.even_visits(),
            proves: goal == Goal::BestMove && is_for_two && evaluator.survey().komi == 0.0,
            solver_nodes: 0,
        }
    }

    /// The moves that have been tried.
    #[inline(always)]
    pub fn edges(&self, parent: usize) -> &[Edge] {
        &self.edges[self.nodes[parent].edges as usize..][..self.nodes[parent].tried.into()]
    }

    /// Whether the search may end: it has tried a move, or every move if that is its goal.
    pub fn has_answer(&self) -> bool {
        let root = &self.nodes[ROOT];
        let is_enough = root.tried > 0 && self.even_visits.is_none();
        root.tried == root.actions || is_enough || !self.has_room(root)
    }

    #[inline(always)]
    fn has_room(&self, node: &Node<G::State>) -> bool {
        self.nodes.len() < self.nodes.capacity()
            && self.edges.len() + 2 * usize::from(node.room) + MAX_PROPOSED <= self.edges.capacity()
    }

    /// How many leaves have been handed out, and not yet taken back.
    pub fn pending_leaves(&self) -> u64 {
        self.nodes[ROOT].virtual_visits.into()
    }

    /// Fills a batch with the next leaves. It must come back to [`Self::take_back`].
    #[inline(always)]
    pub fn hand_out(&mut self, batch: &mut Batch<G::State>, evaluator: &mut impl Evaluator<G>) {
        for at in 0..LEAVES {
            let mut leaf = self.descend(evaluator);
            for _ in 0..PROVEN_VISITS {
                if self.nodes[leaf.node].proof.is_none() {
                    break;
                }
                self.back_up(leaf.node, Estimate::default(), None);
                leaf = self.descend(evaluator);
            }
            (batch.leaves[at], batch.states[at]) = (leaf, self.nodes[leaf.node].state);
        }
    }

    #[inline(always)]
    pub fn take_back(&mut self, batch: &mut Batch<G::State>) {
        for at in 0..LEAVES {
            let Leaf { mut node, expands, .. } = batch.leaves[at];
            // In a tree that has filled up meanwhile, the child's value stands for the node's.
            if expands && self.has_room(&self.nodes[node]) {
                self.add_edges(node, &batch.proposals[at]);
                node = self.add_child(node, batch.states[at]);
                self.nodes[node].virtual_visits = 1;
            }
            self.back_up(node, batch.estimates[at], batch.values[at]);
        }
        self.solver_nodes += batch.solver_spent;
    }

    #[inline(always)]
    fn descend(&mut self, evaluator: &mut impl Evaluator<G>) -> Leaf {
        let mut at = ROOT;
        loop {
            let is_leaf = self.nodes[at].proof.is_some() || self.is_due_for_solver(at);
            let next = if is_leaf { None } else { self.step(at, evaluator) };
            self.nodes[at].virtual_visits += 1;
            self.refresh(at);
            let Some(child) = next else { break };
            at = child;
        }
        if self.is_due_for_solver(at) {
            return self.for_solver(at);
        }
        let node = &self.nodes[at];
        let is_due =
            node.visits as f32 >= self.tuning.expansion_visits.max(1.0) && node.actions > 0;
        let is_new = at != ROOT && !node.is_expanding && node.proof.is_none();
        let expands = is_due && is_new && self.has_room(node);
        self.nodes[at].is_expanding |= expands;
        Leaf { node: at, expands, ..Leaf::default() }
    }

    /// The child to go on to, which may be new. Only the root gets its first child here.
    #[inline(always)]
    fn step(&mut self, at: usize, evaluator: &mut impl Evaluator<G>) -> Option<usize> {
        let (node, edges, tuning) = (&self.nodes[at], self.edges(at), &self.tuning);
        if node.visits == 0 || node.tried == 0 && at != ROOT {
            return None;
        }
        let even_visits = self.even_visits.filter(|_| at == ROOT);
        if node.tried < node.actions && self.has_room(node) {
            // Widening slows down as the tree fills, so that the best lines can always grow.
            let free = 1.0 - self.nodes.len() as f32 / self.room as f32;
            let widening = if at == ROOT { tuning.root_widening } else { tuning.widening };
            let prior = |place: u16| self.edges[node.edges as usize + usize::from(place)].prior;
            let wanted = || {
                let fall = prior(0) - prior(node.tried.min(node.proposed - 1));
                f32::from(node.tried + 1 - node.refuted) * (1.0 + tuning.narrowing * fall.max(0.0))
            };
            if even_visits.is_some()
                || node.tried == node.refuted
                || wanted() <= widening * (node.all_visits() * free).sqrt()
            {
                return Some(self.widen(at, evaluator));
            }
        }
        if even_visits.is_some_and(|every| {
            (node.visits + u64::from(node.virtual_visits)).is_multiple_of(every)
        }) {
            return edges
                .iter()
                .max_by_key(|edge| edge.inv_sqrt_visits.to_bits())
                .map(|edge| edge.node as usize);
        }
        let exploration =
            tuning.exploration * if at == ROOT { tuning.root_exploration } else { 1.0 };
        let growth = 1.0 + tuning.exploration_growth * node.all_visits().sqrt();
        self.select(at, exploration * growth * rough_ln(node.all_visits()).sqrt())
    }

    /// The child with the highest value plus `bonus / √visits`.
    #[inline(always)]
    fn select(&self, parent: usize, bonus: f32) -> Option<usize> {
        let base = self.base(parent);
        let (mut best, mut top) = (ROOT as u32, f32::MIN);
        for edge in self.edges(parent) {
            let score = edge.value_term + edge.parent_share * base + bonus * edge.inv_sqrt_visits;
            best = std::hint::select_unpredictable(score > top, edge.node, best);
            top = if score > top { score } else { top };
        }
        Some(best as usize).filter(|&best| best != ROOT)
    }

    #[inline(always)]
    fn base(&self, parent: usize) -> f32 {
        let node = &self.nodes[parent];
        node.value.utilities[node.state.to_move()] + self.tuning.fpu_offset
    }

    #[inline(always)]
    fn widen(&mut self, parent: usize, evaluator: &mut impl Evaluator<G>) -> usize {
        if self.nodes[parent].tried == self.nodes[parent].proposed {
            self.propose(parent, evaluator);
        }
        let node = &self.nodes[parent];
        let action = self.edges[node.edges as usize + usize::from(node.tried)].action;
        self.add_child(parent, node.state.after(action))
    }

    fn propose(&mut self, parent: usize, evaluator: &mut impl Evaluator<G>) {
        let (node, mut proposals) = (&self.nodes[parent], std::mem::take(&mut self.proposals));
        let excluded = if parent == ROOT { &self.excluded[..] } else { &[] };
        let tried =
            self.edges(parent).iter().map(|edge| edge.action).chain(excluded.iter().copied());
        let wanted = (2 * usize::from(node.proposed)).clamp(FIRST_PROPOSED, MAX_PROPOSED);
        proposals.clear();
        evaluator.propose(&node.state, tried, wanted, &mut proposals);
        proposals.retain(|(action, _)| !excluded.contains(action));
        self.add_edges(parent, &proposals);
        self.proposals = proposals;
    }

    /// Tries the node's next edge, which leads to `state`.
    #[inline(always)]
    fn add_child(&mut self, parent: usize, state: G::State) -> usize {
        let (at, solver_visits) = (self.nodes.len(), self.solver_visits(&state));
        let node = &mut self.nodes[parent];
        let child = Node { solver_visits, ..Node::new(state, parent, node.tried) };
        self.edges[node.edges as usize + usize::from(node.tried)].node = at as u32;
        node.tried += 1;
        self.nodes.push(child);
        at
    }

    /// A node's edges move to the end of the list when they outgrow their room.
    #[inline(always)]
    fn add_edges(&mut self, parent: usize, new: &[(Action, f32)]) {
        let node = &mut self.nodes[parent];
        let (before, after) = (usize::from(node.proposed), node.proposed + new.len() as u16);
        if after > node.room {
            let (old, end) = (node.edges as usize, self.edges.len());
            (node.edges, node.room) =
                (end as u32, after.max(2 * node.room).max(4).min(node.actions));
            self.edges.extend_from_within(old..old + before);
            self.edges.resize(end + usize::from(node.room), Edge::default());
        }
        for (edge, &(action, prior)) in
            self.edges[node.edges as usize + before..].iter_mut().zip(new)
        {
            *edge = Edge { action, prior, ..Edge::default() };
        }
        node.proposed = after;
    }

    /// Brings the edge that leads to a node up to date.
    #[inline(always)]
    fn refresh(&mut self, at: usize) {
        if at == ROOT {
            return;
        }
        let (node, tuning) = (&self.nodes[at], &self.tuning);
        let parent = &self.nodes[node.parent as usize];
        let first_prior = self.edges[parent.edges as usize].prior;
        let edge = &mut self.edges[parent.edges as usize + usize::from(node.place)];
        if let Some(value) = node.proven_for(parent.state.to_move()) {
            let utility = node.value.utilities[parent.state.to_move()];
            edge.value_term = if value < 0 { utility - REFUTED } else { utility };
            (edge.parent_share, edge.inv_sqrt_visits) = (0.0, 0.0);
            return;
        }
        let visits = node.visits as i64 as f32;
        edge.parent_share = tuning.prior_visits / (tuning.prior_visits + visits);
        edge.inv_sqrt_visits = node.all_visits().sqrt().recip();
        edge.value_term = (1.0 - edge.parent_share) * node.value.utilities[parent.state.to_move()]
            + edge.parent_share * tuning.prior_weight * (edge.prior - first_prior)
            - tuning.virtual_loss
                * node.virtual_visits as f32
                * edge.inv_sqrt_visits
                * edge.inv_sqrt_visits;
    }

    /// Counts a visit, with the leaf's value for its mover if the solver has found it.
    #[inline(always)]
    fn back_up(&mut self, mut at: usize, estimate: Estimate, solved: Option<i8>) {
        self.nodes[at].add(estimate, 1.0);
        let mut proof = solved.map(|value| self.nodes[at].with_value(value));
        loop {
            let node = &mut self.nodes[at];
            let (old_value, old_weight) = (node.value, node.weight);
            (node.visits, node.virtual_visits) = (node.visits + 1, node.virtual_visits - 1);
            if node.proof.is_none() {
                let (scale, [a, b, c, d, lead]) = (node.weights.recip(), node.sums);
                let utilities = [
                    (a * scale) as f32,
                    (b * scale) as f32,
                    (c * scale) as f32,
                    (d * scale) as f32,
                ];
                node.value = Estimate { utilities, lead: (lead * scale) as f32 };
            }
            proof = proof.and_then(|proof| self.prove(at, proof));
            if at == ROOT {
                return;
            }
            let (node, parent) = (&self.nodes[at], self.nodes[at].parent as usize);
            // The visits that it took to refute a move say nothing of the other moves.
            let is_refuted = node.proven_for(self.nodes[parent].state.to_move()) == Some(-1);
            let visits = if is_refuted { 1.0 } else { node.visits as i64 as f32 };
            let (value, weight) =
                (node.value, visits * (1.0 + self.tuning.visit_weighting * visits.sqrt()));
            self.nodes[at].weight = weight;
            self.refresh(at);
            self.nodes[parent].add(old_value, -old_weight);
            self.nodes[parent].add(value, weight);
            at = parent;
        }
    }

    /// The memory in use.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.edges[..])
    }
}

/// The natural logarithm of a number from 1 on, within 0.06, from its exponent and mantissa.
#[inline(always)]
fn rough_ln(number: f32) -> f32 {
    (number.to_bits() - 1.0f32.to_bits()) as f32 * (std::f32::consts::LN_2 / (1 << 23) as f32)
}

#[cfg(test)]
mod tests;
