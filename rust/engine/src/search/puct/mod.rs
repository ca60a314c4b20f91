//! One PUCT search, which stops at each new leaf until that has been evaluated.
//!
//! All untried actions of a node have the same estimate, so only the likeliest can be chosen next.
//! A node therefore has edges only for the actions that were tried, which are few even where
//! hundreds are legal.

mod noise;
mod priors;

use std::collections::TryReserveError;

use rules::random::Rng;
use rules::{Action, Game, MAX_PLAYERS, Outcome, State};

use noise::dirichlet;
pub use priors::{BadPrior, Weight};
use priors::{Key, Scale, likeliest, pack};

/// A node's edges move to a place twice as large when theirs is full, so all its places together
/// are less than this many times its edges.
const EDGE_ROOM: usize = 4;

struct Node<S> {
    state: S,
    outcome: Option<Outcome>,
    first_edge: u32,
    edges: u32,
    /// Its own evaluation counts as one.
    visits: u32,
    /// Of the values for the seat that moves here.
    mean: f32,
    untried: Key,
    scale: Scale,
}

#[derive(Clone, Copy, Default)]
pub struct Edge {
    /// Of the values for the seat that takes the action.
    pub mean: f32,
    /// prior / (1 + visits), kept ready for the bound.
    bonus: f32,
    prior: f32,
    pub visits: u32,
    child: u32,
    pub action: Action,
}

pub struct Tree<S> {
    nodes: Vec<Node<S>>,
    edges: Vec<Edge>,
    /// A row of `actions` keys for each node. Rows past the last node are left from earlier searches.
    keys: Vec<Key>,
    actions: usize,
    /// The nodes and edges that lead to the leaf.
    path: Vec<(u32, u32)>,
}

impl<S: State> Tree<S> {
    /// The memory that each simulation needs at most.
    pub fn bytes_per_simulation(game: S::Game) -> usize {
        size_of::<Node<S>>() + EDGE_ROOM * size_of::<Edge>() + game.num_actions() * size_of::<Key>()
    }

    /// Reserves all that the searches need, so that none of them allocates.
    pub fn new(game: S::Game, simulations: usize) -> Result<Self, TryReserveError> {
        let (nodes, edges, keys, path) = Default::default();
        let mut tree = Self { nodes, edges, keys, actions: game.num_actions(), path };
        tree.nodes.try_reserve_exact(simulations + 1)?;
        tree.edges.try_reserve_exact(EDGE_ROOM * simulations)?;
        tree.keys.try_reserve_exact(tree.actions * (simulations + 1))?;
        tree.path.try_reserve_exact(game.max_length())?;
        Ok(tree)
    }

    /// Begins a search of a state that is not over. It is the first leaf.
    pub fn restart(&mut self, root: S) {
        self.nodes.clear();
        self.edges.clear();
        self.path.clear();
        self.add_node(root);
    }

    pub fn root(&self) -> &S {
        &self.nodes[0].state
    }

    /// The state that waits to be evaluated.
    pub fn leaf(&self) -> &S {
        &self.nodes[self.nodes.len() - 1].state
    }

    /// How many are finished, once the root has been evaluated.
    pub fn simulations(&self) -> usize {
        self.nodes[0].visits as usize - 1
    }

    /// The actions that were tried at the root.
    pub fn choices(&self) -> &[Edge] {
        self.edges_of(&self.nodes[0])
    }

    /// Runs a simulation. Returns whether it waits at a new leaf; otherwise it met a game's end.
    #[inline(always)]
    pub fn descend(&mut self, exploration: f32) -> bool {
        self.path.clear();
        let mut at = 0;
        loop {
            let edge = self.select(at, exploration);
            self.path.push((at as u32, edge as u32));
            at = self.edges[edge].child as usize;
            let node = &self.nodes[at];
            if let Some(outcome) = node.outcome {
                let players = node.state.game().players();
                self.back_up(std::array::from_fn(|seat| outcome.return_of(seat, players) as f32));
                return false;
            } else if node.visits == 0 {
                return true;
            }
        }
    }

    /// Takes the leaf's evaluation, whose `values` are from the mover's seat on.
    #[inline(always)]
    pub fn expand<W: Weight>(
        &mut self,
        weights: &[W],
        mask: &[i8],
        values: &[f32],
        salt: u32,
    ) -> Result<(), BadPrior> {
        let at = self.nodes.len() - 1;
        let (node, keys) =
            (&mut self.nodes[at], &mut self.keys[at * self.actions..][..self.actions]);
        node.scale = pack(weights, mask, salt, keys)?;
        (node.untried, node.visits, node.mean) = (likeliest(keys), 1, values[0]);
        let mut by_seat = [0.0; MAX_PLAYERS];
        for (seat, &value) in (node.state.to_move()..values.len()).chain(0..).zip(values) {
            by_seat[seat] = value;
        }
        self.back_up(by_seat);
        Ok(())
    }

    /// Gives noise a `share` of the priors of a root that was just evaluated.
    pub fn add_noise(&mut self, share: f32, mask: &[i8], rng: &mut Rng, scratch: &mut [f32]) {
        let (root, keys) = (&mut self.nodes[0], &mut self.keys[..self.actions]);
        dirichlet(mask, share, rng, scratch);
        for (weight, &key) in scratch.iter_mut().zip(&*keys) {
            *weight += (1.0 - share) * root.scale.prior(key);
        }
        root.scale = pack(scratch, mask, rng.next_u64() as u32, keys).expect("they are shares");
        root.untried = likeliest(keys);
    }

    #[inline(always)]
    fn edges_of(&self, node: &Node<S>) -> &[Edge] {
        &self.edges[node.first_edge as usize..][..node.edges as usize]
    }

    /// The edge with the highest bound, which is made if its action is untried.
    #[inline(always)]
    fn select(&mut self, at: usize, exploration: f32) -> usize {
        let node = &self.nodes[at];
        let weight = exploration * (node.visits as f32).sqrt();
        let (mut best, mut highest) = (0, f32::NEG_INFINITY);
        for (index, edge) in self.edges_of(node).iter().enumerate() {
            let bound = edge.mean + weight * edge.bonus;
            if bound > highest {
                (best, highest) = (index, bound);
            }
        }
        // First-play urgency: an untried action counts as good as the position has been so far.
        let untried = node.mean + weight * node.scale.prior(node.untried);
        if node.edges == 0 || (node.untried != 0 && untried > highest) {
            self.add_edge(at)
        } else {
            node.first_edge as usize + best
        }
    }

    #[inline(always)]
    fn add_edge(&mut self, at: usize) -> usize {
        let child = self.nodes.len() as u32;
        let (node, keys) =
            (&mut self.nodes[at], &mut self.keys[at * self.actions..][..self.actions]);
        let (action, prior) = (node.scale.action(node.untried), node.scale.prior(node.untried));
        keys[usize::from(action)] = 0;
        node.untried = likeliest(keys);

        let (first, count) = (node.first_edge as usize, node.edges as usize);
        if count == 0 || count.is_power_of_two() {
            node.first_edge = self.edges.len() as u32;
            self.edges.extend_from_within(first..first + count);
            self.edges.resize(self.edges.len() + count.max(1), Edge::default());
        }
        let edge = node.first_edge as usize + count;
        node.edges += 1;
        self.edges[edge] = Edge { prior, child, action, ..Edge::default() };
        let state = node.state.after(action);
        self.add_node(state);
        edge
    }

    #[inline(always)]
    fn add_node(&mut self, state: S) {
        self.nodes.push(Node {
            state,
            outcome: state.outcome(),
            first_edge: 0,
            edges: 0,
            visits: 0,
            mean: 0.0,
            untried: 0,
            scale: Scale::default(),
        });
        if self.keys.len() < self.nodes.len() * self.actions {
            self.keys.resize(self.nodes.len() * self.actions, 0);
        }
    }

    /// Each node takes the value of its own mover, since seats need not alternate.
    #[inline(always)]
    fn back_up(&mut self, by_seat: [f32; MAX_PLAYERS]) {
        for &(node, edge) in &self.path {
            let (node, edge) = (&mut self.nodes[node as usize], &mut self.edges[edge as usize]);
            let value = by_seat[node.state.to_move()];
            node.visits += 1;
            node.mean += (value - node.mean) / node.visits as f32;
            edge.visits += 1;
            edge.mean += (value - edge.mean) / edge.visits as f32;
            edge.bonus = edge.prior / (edge.visits + 1) as f32;
        }
    }
}
