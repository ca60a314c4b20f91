//! Textbook UCT: UCB1 down the tree, one new node, one uniformly random game, and the most visited
//! move. A node counts the share of the win that went to the seat that chose it, so it does not
//! matter how many seats there are or in what order they act.

use std::ops::Range;

use rules::random::Rng;
use rules::{Action, State};

use super::{Playable, Playout};
use crate::kernel::Kernel;
use crate::runtime::Budget;
use crate::runtime::memory::{reserved, room_for};

/// Simulations between two readings of the clock, each of which costs a twentieth of a simulation.
const BETWEEN_CHECKS: u64 = 8;

/// Primes above any number of actions. Steps of one of them visit each action once, so a node
/// tries its actions in a shuffled order without storing a list.
const STRIDES: [usize; 8] = [1009, 1171, 1327, 1523, 1709, 1949, 2203, 2521];

/// Simulations between two reports of the best move so far.
const BETWEEN_REPORTS: u64 = 2048;

/// The bits that number a node's children.
const INDEX_BITS: u32 = 10;

#[derive(Clone, Copy, Default)]
struct Node {
    reward: f64,
    visits: u64,
    /// Where the children lie, side by side, with room up to the next power of two.
    first: u32,
    tried: u16,
    /// 0 until the second visit, which most nodes never get.
    actions: u16,
    /// Picks the first action to try, and the stride.
    order: u16,
    action: Action,
}

impl Node {
    fn children(&self) -> Range<usize> {
        self.first as usize..self.first as usize + usize::from(self.tried)
    }
}

/// The two terms of UCB1 have their own lists, so that it runs on vectors over hundreds of moves.
struct Tree {
    nodes: Vec<Node>,
    means: Vec<f32>,
    /// 1 / √visits.
    uncertainties: Vec<f32>,
}

impl Tree {
    fn new(budget: &Budget) -> Self {
        const SLOT: usize = size_of::<Node>() + 2 * size_of::<f32>();
        // Counting the places that they have outgrown, children take fewer than four slots each.
        let needed = budget.work.map_or(u64::MAX, |nodes| 4 * nodes + 1).min(u32::MAX.into());
        let room = room_for((budget.memory / SLOT).min(needed as usize), SLOT);
        let mut tree =
            Self { nodes: reserved(room), means: reserved(room), uncertainties: reserved(room) };
        tree.grow(1);
        tree
    }

    #[inline(always)]
    fn grow(&mut self, length: usize) {
        self.nodes.resize(length, Node::default());
        self.means.resize(length, 0.0);
        self.uncertainties.resize(length, 0.0);
    }

    fn best_action(&self) -> Option<Action> {
        let children = self.nodes[self.nodes[0].children()].iter();
        let best =
            children.max_by(|a, b| a.visits.cmp(&b.visits).then(a.reward.total_cmp(&b.reward)));
        best.map(|child| child.action)
    }

    /// A new child for the next untried action, unless the tree is full.
    #[inline(always)]
    fn expand(&mut self, parent: usize, state: &impl State) -> Option<usize> {
        let node = self.nodes[parent];
        let (tried, actions) = (usize::from(node.tried), usize::from(node.actions));
        if tried == 0 || tried.is_power_of_two() {
            let first = self.nodes.len();
            let end = first + (2 * tried).clamp(1, actions);
            if end
                > self
                    .nodes
                    .capacity()
                    .min(self.means.capacity())
                    .min(self.uncertainties.capacity())
            {
                return None;
            }
            self.nodes.extend_from_within(node.children());
            self.means.extend_from_within(node.children());
            self.uncertainties.extend_from_within(node.children());
            self.grow(end);
            self.nodes[parent].first = first as u32;
        }
        let child = self.nodes[parent].children().end;
        self.nodes[parent].tried += 1;
        let order = usize::from(node.order);
        let index = order / STRIDES.len() + tried * STRIDES[order % STRIDES.len()];
        self.nodes[child].action = state.nth_action(index % actions)?;
        Some(child)
    }

    #[inline(always)]
    fn select(&self, parent: &Node, exploration: f32) -> usize {
        let weight = exploration * libm::logf(parent.visits as f32).sqrt();
        let terms =
            self.means[parent.children()].iter().zip(&self.uncertainties[parent.children()]);
        let mut best = 0;
        for (index, (mean, uncertainty)) in terms.enumerate() {
            // Floats from 16 to 32 share their exponent, so their mantissas order them. Each child
            // becomes one integer, whose maximum the compiler can take on vectors:
            //
            //     | 22 bits of the mantissa of 16 + bound | 10 bits of index |
            let bound = (16.0 + mean + weight * uncertainty).to_bits();
            best = best.max(bound >> 1 << INDEX_BITS | index as u32);
        }
        parent.first as usize + best as usize % (1 << INDEX_BITS)
    }

    /// Walks to a new leaf, noting each node with the seat that chose it, and returns its state.
    #[inline(always)]
    fn descend<S: State>(
        &mut self,
        mut state: S,
        exploration: f32,
        path: &mut Vec<(usize, usize)>,
        rng: &mut Rng,
    ) -> S {
        let mut at = 0;
        loop {
            let node = &mut self.nodes[at];
            if node.actions == 0 {
                node.actions = state.count_actions() as u16;
                node.order = rng.below(STRIDES.len() * usize::from(node.actions)) as u16;
            }
            let node = *node;
            let is_new = node.tried < node.actions;
            let child = match is_new {
                true => self.expand(at, &state),
                false => (node.actions > 0).then(|| self.select(&node, exploration)),
            };
            let Some(child) = child else { return state };
            at = child;
            path.push((at, state.to_move()));
            state = state.after(self.nodes[at].action);
            if is_new {
                return state;
            }
        }
    }

    #[inline(always)]
    fn back_up(&mut self, path: &mut Vec<(usize, usize)>, winners: u8) {
        let share = 1.0 / f64::from(winners.count_ones());
        self.nodes[0].visits += 1;
        for (at, seat) in path.drain(..) {
            let node = &mut self.nodes[at];
            node.visits += 1;
            node.reward += share * f64::from(winners >> seat & 1);
            self.means[at] = (node.reward / node.visits as f64) as f32;
            self.uncertainties[at] = 1.0 / (node.visits as f32).sqrt();
        }
    }
}

/// The most visited action in a game that is not over.
pub(super) fn choose<G: Playable>(
    state: &G::State,
    budget: Budget,
    exploration: f32,
    kernel: Kernel,
    rng: &mut Rng,
) -> Action {
    let mut tree = Tree::new(&budget);
    let (mut playout, mut path) = (G::Playout::new(state.game()), Vec::new());
    crate::on_kernel!(kernel, simd => {
        for done in 1..=budget.work.unwrap_or(u64::MAX) {
            let leaf = tree.descend(*state, exploration, &mut path, rng);
            tree.back_up(&mut path, G::winners(simd, &playout.finish(&leaf, rng)));
            if done % BETWEEN_CHECKS == 0 && budget.is_spent(done) {
                break;
            } else if done % BETWEEN_REPORTS == 0 && let Some(action) = tree.best_action() {
                budget.control.suggest(action);
            }
        }
    });
    tree.best_action().or_else(|| state.random_action(rng)).expect("a legal action")
}
