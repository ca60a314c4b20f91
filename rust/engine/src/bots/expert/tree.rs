//! The expert's tree. It takes up moves one at a time, the most promising first, and proves what
//! it can.

use std::iter::successors;
use std::marker::PhantomData;

use rules::random::Rng;
use rules::{Action, Game, State};

use super::guide::{Estimate, Guide, Shape};
use super::proof::Proof;
use crate::bots::limits::simulations_within;
use crate::budget::Budget;
use crate::memory::{reserved, room_for};

pub const ROOT: usize = 0;

/// A tree on the clock has room for this many times the usual pace, for quick or many cores.
const HEADROOM: f64 = 8.0;

/// What the search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    BestMove,
    /// The best chances against seats that may err. Nothing is proven, since a proof assumes that
    /// they will not: it gives up on a lost game, and with three seats it counts on their help.
    BestChances,
    /// A value for each move: half of the visits are spread evenly over them.
    EveryMove,
}

/// Sums are for the seat that chose the node. The root's number stands for "none" in a link.
pub struct Node<S> {
    pub state: S,
    pub action: Action,
    pub proof: Option<Proof>,
    pub visits: u64,
    pub shares: f64,
    pub worths: f64,
    /// The mover's best choice among the children that are proven.
    fallback: Option<Proof>,
    promise: f32,
    /// The two terms of UCB1, kept ready because a node is compared far more often than visited.
    level: f32,
    spread: f32,
    /// Visits whose leaves are still being judged.
    pending: u32,
    parent: u32,
    child: u32,
    sibling: u32,
    untried: u16,
    tried: u16,
}

impl<S: State> Node<S> {
    fn new(state: S, aim: Aim) -> Self {
        let untried = state.count_actions() as u16;
        Self {
            state,
            action: 0,
            proof: (untried == 0 && aim != Aim::BestChances)
                .then(|| Proof::of_winners(state.judge().winners)),
            visits: 0,
            shares: 0.0,
            worths: 0.0,
            fallback: None,
            promise: 0.0,
            level: 0.0,
            spread: 0.0,
            pending: 0,
            parent: 0,
            child: 0,
            sibling: 0,
            untried,
            tried: 0,
        }
    }

    fn load(&self) -> u64 {
        self.visits + u64::from(self.pending)
    }

    #[inline(always)]
    fn refresh(&mut self, Shape { trust, crowding, .. }: Shape) {
        let load = self.load() as f32;
        self.level = self.mean(self.worths) + self.promise * trust / (trust + load)
            - crowding * self.pending as f32 / load;
        self.spread = 1.0 / load.sqrt();
    }

    pub fn mean(&self, sum: f64) -> f32 {
        sum as f32 / self.visits.max(1) as f32
    }
}

/// Where there are proofs, a node without one always has an untried action or a child without a proof.
pub struct Tree<G: Game, U> {
    pub nodes: Vec<Node<G::State>>,
    notes: Vec<f32>,
    /// Notes in a node.
    width: usize,
    room: usize,
    shape: Shape,
    aim: Aim,
    guide: PhantomData<U>,
}

impl<G: Game, U: Guide<G>> Tree<G, U> {
    pub fn new(state: &G::State, aim: Aim, budget: &Budget) -> Self {
        let (width, shape) = (U::notes(state.game()), U::shape(state));
        let size = size_of::<Node<G::State>>() + width * size_of::<f32>();
        let room = room_for((budget.memory / size).min(u32::MAX as usize), size);
        // A short search reserves little, which the allocator can hand out without new pages.
        let moves = if aim == Aim::EveryMove { state.count_actions() } else { 0 };
        let most = simulations_within(budget, HEADROOM * U::PACE) as usize;
        let needed = most.saturating_add(moves + shape.leaves + 1);
        let (mut nodes, mut notes) =
            (reserved(room.min(needed)), reserved(room.min(needed) * width));
        nodes.push(Node::new(*state, aim));
        notes.resize(width, 0.0);
        Self { nodes, notes, width, room, shape, aim, guide: PhantomData }
    }

    pub fn children(&self, parent: usize) -> impl Iterator<Item = usize> + Clone {
        let link = |at: u32| Some(at as usize).filter(|&at| at != ROOT);
        successors(link(self.nodes[parent].child), move |&at| link(self.nodes[at].sibling))
    }

    fn open_children(&self, parent: usize) -> impl Iterator<Item = usize> {
        self.children(parent).filter(|&child| self.nodes[child].proof.is_none())
    }

    /// Whether the search may end: it has what it was for, if only roughly.
    pub fn has_answer(&self) -> bool {
        let root = &self.nodes[ROOT];
        root.untried == 0 || (root.tried > 0 && self.aim != Aim::EveryMove) || !self.has_room()
    }

    fn has_room(&self) -> bool {
        self.nodes.len() < self.nodes.capacity()
            && self.notes.len() + self.width <= self.notes.capacity()
    }

    /// The next leaf to judge. It must be handed to [`Self::back_up`].
    #[inline(always)]
    pub fn descend(&mut self) -> usize {
        let mut at = ROOT;
        loop {
            let next = self.step(at);
            self.nodes[at].pending += 1;
            self.nodes[at].refresh(self.shape);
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
        let surveys = at == ROOT && self.aim == Aim::EveryMove;
        // As the room runs out, only ever more visited nodes grow, so it lasts for any search.
        let free = 1.0 - self.nodes.len() as f32 / self.room as f32;
        let allowed = self.shape.widening * (node.load() as f32 * free).sqrt();
        let may_grow = node.untried > 0 && self.has_room();
        if may_grow && (surveys || f32::from(node.tried) + 1.0 <= allowed) {
            Some(self.expand(at))
        } else if surveys && node.load().is_multiple_of(2) {
            self.open_children(at).min_by_key(|&child| self.nodes[child].load())
        } else {
            let all_proven = may_grow && node.tried > 0;
            self.select(at, surveys).or_else(|| all_proven.then(|| self.expand(at)))
        }
    }

    /// UCB1 among the children without a proof. A survey follows the values that it will report.
    #[inline(always)]
    fn select(&self, parent: usize, by_share: bool) -> Option<usize> {
        let weight = self.shape.exploration * libm::logf(self.nodes[parent].load() as f32).sqrt();
        let (mut best, mut top) = (None, f32::MIN);
        for at in self.open_children(parent) {
            let child = &self.nodes[at];
            let level = if by_share { child.mean(child.shares) } else { child.level };
            let bound = level + weight * child.spread;
            if bound > top {
                (best, top) = (Some(at), bound);
            }
        }
        best
    }

    #[inline(always)]
    fn expand(&mut self, parent: usize) -> usize {
        let (node, at) = (&self.nodes[parent], self.nodes.len());
        let notes = parent * self.width..(parent + 1) * self.width;
        let tried = self.children(parent).map(|child| self.nodes[child].action);
        let (action, promise) = U::propose(&node.state, &self.notes[notes.clone()], tried);
        let (new, sibling) = (Node::new(node.state.after(action), self.aim), node.child);

        let part = self.shape.inheritance / (self.shape.inheritance + node.visits as f32);
        self.notes.extend_from_within(notes);
        self.notes[at * self.width..].iter_mut().for_each(|note| *note *= part);
        self.nodes.push(Node { action, promise, parent: parent as u32, sibling, ..new });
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
            let is_won = proof.is_win(seat) && (at != ROOT || self.aim == Aim::BestMove);
            let is_complete = node.untried == 0 && self.open_children(at).next().is_none();
            if !is_won {
                proof = Proof::choice(
                    seat,
                    self.children(at).filter_map(|child| self.nodes[child].proof),
                );
            }
            self.nodes[at].fallback = Some(proof);
            if !is_won && !is_complete {
                return;
            }
        }
    }

    #[inline(always)]
    pub fn back_up(&mut self, mut at: usize, mut estimate: Estimate, notes: &[f32]) {
        loop {
            for (sum, note) in self.notes[at * self.width..].iter_mut().zip(notes) {
                *sum += note;
            }
            let parent = self.nodes[at].parent as usize;
            let (seat, fallback) =
                (self.nodes[parent].state.to_move(), self.nodes[parent].fallback);
            let node = &mut self.nodes[at];
            estimate = node.proof.map_or(estimate, Proof::estimate);
            (node.visits, node.pending) = (node.visits + 1, node.pending - 1);
            node.shares += f64::from(estimate.shares[seat]);
            node.worths += f64::from(estimate.worths[seat]);
            node.refresh(self.shape);
            if at == ROOT {
                return;
            }
            // Proven children get no more visits, but the mover would still choose the best one.
            if let Some(proof) =
                fallback.filter(|proof| proof.shares[seat] > node.mean(node.worths))
            {
                estimate = proof.estimate();
            }
            at = parent;
        }
    }

    /// The child that the mover should choose: the most visited, unless a proven one is better.
    pub fn best_child(&self, parent: usize) -> Option<usize> {
        let seat = self.nodes[parent].state.to_move();
        let worth = |at: usize| {
            let node = &self.nodes[at];
            node.proof.map_or(node.mean(node.worths).clamp(1e-6, 0.999), |proof| proof.shares[seat])
        };
        // Of moves that all lose, the one that took the most visits to refute is the hardest to answer.
        let by_visits = |a: &usize, b: &usize| self.nodes[*a].visits.cmp(&self.nodes[*b].visits);
        let by_worth = |a: &usize, b: &usize| worth(*a).total_cmp(&worth(*b));
        let is_safe = |at: usize| !U::is_trap(&self.nodes[parent].state, self.nodes[at].action);
        let open = self.open_children(parent).max_by(|a, b| {
            is_safe(*a).cmp(&is_safe(*b)).then(by_visits(a, b)).then(by_worth(a, b))
        });
        let proven = self.children(parent).filter(|&child| self.nodes[child].proof.is_some());
        proven.chain(open).max_by(|a, b| by_worth(a, b).then(by_visits(a, b)))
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
        size_of_val(&self.nodes[..]) + size_of_val(&self.notes[..])
    }
}
