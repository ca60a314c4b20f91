//! Expert's tree: UCB1 with progressive widening, progressive bias and virtual loss. Proven results
//! are backed up as in MCTS-Solver.

use std::iter::successors;
use std::marker::PhantomData;

use rules::random::Rng;
use rules::{Action, Game, State};

use super::heuristics::{Estimate, Heuristics, Tuning};
use super::proof::Proof;
use crate::runtime::Budget;
use crate::runtime::memory::{reserved, room_for};

pub const ROOT: usize = 0;

/// With a time limit, a tree reserves room for this many times the usual pace, in case the cores
/// are quick or many.
const HEADROOM: f64 = 8.0;

/// What the search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    BestMove,
    /// The best chances against seats that may err. Nothing is proven, since a proof assumes that
    /// they will not: it would give up on a lost game, and with three seats rely on their help.
    BestChances,
    /// A value for each move: half of the visits are uncertainty evenly over them.
    EveryMove,
}

/// `shares` and `utilities` are sums over the visits, for the seat that chose the node. In `child`
/// and `sibling`, [`ROOT`] means that there is none.
pub struct Node<S> {
    pub state: S,
    pub action: Action,
    pub proof: Option<Proof>,
    pub visits: u64,
    pub shares: f64,
    pub utilities: f64,
    /// The mover's best choice among the children that are proven.
    best_proven: Option<Proof>,
    prior: f32,
    /// The two terms of UCB1, kept ready because a node is compared far more often than visited.
    exploitation: f32,
    uncertainty: f32,
    /// Visits whose leaves are still being evaluated.
    virtual_visits: u32,
    parent: u32,
    child: u32,
    sibling: u32,
    untried: u16,
    tried: u16,
}

impl<S: State> Node<S> {
    fn new(state: S, goal: Goal) -> Self {
        let untried = state.count_actions() as u16;
        Self {
            state,
            action: 0,
            proof: (untried == 0 && goal != Goal::BestChances)
                .then(|| Proof::of_winners(state.judge().winners)),
            visits: 0,
            shares: 0.0,
            utilities: 0.0,
            best_proven: None,
            prior: 0.0,
            exploitation: 0.0,
            uncertainty: 0.0,
            virtual_visits: 0,
            parent: 0,
            child: 0,
            sibling: 0,
            untried,
            tried: 0,
        }
    }

    fn all_visits(&self) -> u64 {
        self.visits + u64::from(self.virtual_visits)
    }

    #[inline(always)]
    fn refresh(&mut self, Tuning { prior_visits, virtual_loss, .. }: Tuning) {
        let all_visits = self.all_visits() as f32;
        self.exploitation = self.mean(self.utilities)
            + self.prior * prior_visits / (prior_visits + all_visits)
            - virtual_loss * self.virtual_visits as f32 / all_visits;
        self.uncertainty = 1.0 / all_visits.sqrt();
    }

    pub fn mean(&self, sum: f64) -> f32 {
        sum as f32 / self.visits.max(1) as f32
    }
}

/// Unless the goal is [`Goal::BestChances`], an unproven node always has an untried action or an
/// unproven child.
pub struct Tree<G: Game, H> {
    pub nodes: Vec<Node<G::State>>,
    amaf: Vec<f32>,
    /// AMAF statistics in a node.
    width: usize,
    room: usize,
    tuning: Tuning,
    goal: Goal,
    heuristics: PhantomData<H>,
}

impl<G: Game, H: Heuristics<G>> Tree<G, H> {
    pub fn new(state: &G::State, goal: Goal, budget: &Budget) -> Self {
        let (width, tuning) = (H::amaf_len(state.game()), H::tuning(state));
        let size = size_of::<Node<G::State>>() + width * size_of::<f32>();
        let room = room_for((budget.memory / size).min(u32::MAX as usize), size);
        // A short search reserves little, which the allocator can hand out without new pages.
        let moves = if goal == Goal::EveryMove { state.count_actions() } else { 0 };
        let most = budget.work_within(HEADROOM * H::PACE) as usize;
        let needed = most.saturating_add(moves + tuning.leaves + 1);
        let (mut nodes, mut amaf) =
            (reserved(room.min(needed)), reserved(room.min(needed) * width));
        nodes.push(Node::new(*state, goal));
        amaf.resize(width, 0.0);
        Self { nodes, amaf, width, room, tuning, goal, heuristics: PhantomData }
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> + Clone {
        let link = |at: u32| Some(at as usize).filter(|&at| at != ROOT);
        successors(link(self.nodes[parent].child), move |&at| link(self.nodes[at].sibling))
    }

    fn open_children(&self, parent: usize) -> impl Iterator<Item = usize> {
        self.children(parent).filter(|&child| self.nodes[child].proof.is_none())
    }

    /// Whether the search may end: it has tried a move, or every move if that is its goal.
    pub fn has_answer(&self) -> bool {
        let root = &self.nodes[ROOT];
        root.untried == 0 || (root.tried > 0 && self.goal != Goal::EveryMove) || !self.has_room()
    }

    fn has_room(&self) -> bool {
        self.nodes.len() < self.nodes.capacity()
            && self.amaf.len() + self.width <= self.amaf.capacity()
    }

    /// The next leaf to evaluate. It must be handed to [`Self::back_up`].
    #[inline(always)]
    pub fn descend(&mut self) -> usize {
        let mut at = ROOT;
        loop {
            let next = self.step(at);
            self.nodes[at].virtual_visits += 1;
            self.nodes[at].refresh(self.tuning);
            match next {
                Some(child) => at = child,
                None => return at,
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, at: usize) -> Option<usize> {
        let node = &self.nodes[at];
        if node.visits == 0 || node.proof.is_some() {
            return None;
        }
        let rates_every_move = at == ROOT && self.goal == Goal::EveryMove;
        // Widening slows down as the tree fills, so that the best lines can always grow.
        let free = 1.0 - self.nodes.len() as f32 / self.room as f32;
        let allowed = self.tuning.widening * (node.all_visits() as f32 * free).sqrt();
        let may_grow = node.untried > 0 && self.has_room();
        if may_grow && (rates_every_move || f32::from(node.tried) + 1.0 <= allowed) {
            Some(self.expand(at))
        } else if rates_every_move && node.all_visits().is_multiple_of(2) {
            self.open_children(at).min_by_key(|&child| self.nodes[child].all_visits())
        } else {
            let all_proven = may_grow && node.tried > 0;
            self.select(at, rates_every_move).or_else(|| all_proven.then(|| self.expand(at)))
        }
    }

    /// UCB1 among the children without a proof. `by_share` ranks them by the value that an analysis
    /// reports, and not by utility.
    #[inline(always)]
    fn select(&self, parent: usize, by_share: bool) -> Option<usize> {
        let weight =
            self.tuning.exploration * libm::logf(self.nodes[parent].all_visits() as f32).sqrt();
        let (mut best, mut top) = (None, f32::MIN);
        for at in self.open_children(parent) {
            let child = &self.nodes[at];
            let exploitation = if by_share { child.mean(child.shares) } else { child.exploitation };
            let bound = exploitation + weight * child.uncertainty;
            if bound > top {
                (best, top) = (Some(at), bound);
            }
        }
        best
    }

    #[inline(always)]
    fn expand(&mut self, parent: usize) -> usize {
        let (node, at) = (&self.nodes[parent], self.nodes.len());
        let amaf = parent * self.width..(parent + 1) * self.width;
        let tried = self.children(parent).map(|child| self.nodes[child].action);
        let (action, prior) = H::propose(&node.state, &self.amaf[amaf.clone()], tried);
        let (new, sibling) = (Node::new(node.state.after(action), self.goal), node.child);

        let part =
            self.tuning.inherited_visits / (self.tuning.inherited_visits + node.visits as f32);
        self.amaf.extend_from_within(amaf);
        self.amaf[at * self.width..].iter_mut().for_each(|value| *value *= part);
        self.nodes.push(Node { action, prior, parent: parent as u32, sibling, ..new });
        let node = &mut self.nodes[parent];
        (node.child, node.tried, node.untried) = (at as u32, node.tried + 1, node.untried - 1);
        if let Some(proof) = self.nodes[at].proof {
            self.prove(at, proof);
        }
        at
    }

    /// Records a proof, and those that follow from it.
    fn prove(&mut self, mut at: usize, mut proof: Proof) {
        loop {
            self.nodes[at].proof = Some(proof);
            if at == ROOT {
                return;
            }
            at = self.nodes[at].parent as usize;
            let (node, seat) = (&self.nodes[at], self.nodes[at].state.to_move());
            let is_won = proof.is_win(seat) && (at != ROOT || self.goal == Goal::BestMove);
            let is_complete = node.untried == 0 && self.open_children(at).next().is_none();
            if !is_won {
                proof = Proof::choice(
                    seat,
                    self.children(at).filter_map(|child| self.nodes[child].proof),
                );
            }
            self.nodes[at].best_proven = Some(proof);
            if !is_won && !is_complete {
                return;
            }
        }
    }

    #[inline(always)]
    pub fn back_up(&mut self, mut at: usize, mut estimate: Estimate, amaf: &[f32]) {
        loop {
            for (sum, value) in self.amaf[at * self.width..].iter_mut().zip(amaf) {
                *sum += value;
            }
            let parent = self.nodes[at].parent as usize;
            let (seat, best_proven) =
                (self.nodes[parent].state.to_move(), self.nodes[parent].best_proven);
            let node = &mut self.nodes[at];
            estimate = node.proof.map_or(estimate, Proof::estimate);
            (node.visits, node.virtual_visits) = (node.visits + 1, node.virtual_visits - 1);
            node.shares += f64::from(estimate.shares[seat]);
            node.utilities += f64::from(estimate.utilities[seat]);
            node.refresh(self.tuning);
            if at == ROOT {
                return;
            }
            // Proven children get no more visits, but the mover would still choose the best one.
            if let Some(proof) =
                best_proven.filter(|proof| proof.shares[seat] > node.mean(node.utilities))
            {
                estimate = proof.estimate();
            }
            at = parent;
        }
    }

    /// The child that the mover should choose: the most visited, unless a proven one is better.
    pub fn best_child(&self, parent: usize) -> Option<usize> {
        let seat = self.nodes[parent].state.to_move();
        let utility = |at: usize| {
            let node = &self.nodes[at];
            node.proof
                .map_or(node.mean(node.utilities).clamp(1e-6, 0.999), |proof| proof.shares[seat])
        };
        // Of moves that all lose, the one that took the most visits to refute is the hardest to answer.
        let by_visits = |a: &usize, b: &usize| self.nodes[*a].visits.cmp(&self.nodes[*b].visits);
        let by_utility = |a: &usize, b: &usize| utility(*a).total_cmp(&utility(*b));
        let is_safe = |at: usize| !H::is_trap(&self.nodes[parent].state, self.nodes[at].action);
        let open = self.open_children(parent).max_by(|a, b| {
            is_safe(*a).cmp(&is_safe(*b)).then(by_visits(a, b)).then(by_utility(a, b))
        });
        let proven = self.children(parent).filter(|&child| self.nodes[child].proof.is_some());
        proven.chain(open).max_by(|a, b| by_utility(a, b).then(by_visits(a, b)))
    }

    /// The end of a line from `at`: each step is as likely as the search made it, or the best one
    /// where that is proven.
    pub fn sample(&self, mut at: usize, rng: &mut Rng) -> G::State {
        while let Some(best) = self.best_child(at) {
            let visits = |child: usize| self.nodes[child].visits as usize;
            let mut left = rng.below(self.open_children(at).map(visits).sum());
            let drawn = self.open_children(at).find(|&child| {
                left.checked_sub(visits(child)).inspect(|&rest| left = rest).is_none()
            });
            at = drawn.filter(|_| self.nodes[best].proof.is_none()).unwrap_or(best);
        }
        self.nodes[at].state
    }

    /// The memory in use.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.nodes[..]) + size_of_val(&self.amaf[..])
    }
}
