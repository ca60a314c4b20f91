//! One PUCT search, which hands out its new leaves and waits for their evaluations.
//!
//! All untried actions of a node have the same estimate, so only the likeliest can be chosen next.
//! A node therefore has edges only for the actions that were tried, which are few even where
//! hundreds are legal.

mod gumbel;
mod noise;
mod priors;

use std::collections::{TryReserveError, VecDeque};

use rules::random::Rng;
use rules::{Action, Game, MAX_PLAYERS, Outcome, State};

pub use gumbel::Halving;
use noise::dirichlet;
pub use priors::{BadPrior, Weight};
use priors::{Key, Scale, likeliest, pack};

/// A node's edges move to a place twice as large when theirs is full, so all its places together
/// are less than this many times its edges.
const EDGE_ROOM: usize = 4;

/// What a leaf counts as while it waits, so that the next one takes another way.
const VIRTUAL_LOSS: f32 = -1.0;

struct Node<S> {
    state: S,
    outcome: Option<Outcome>,
    parent: u32,
    /// Its place among its parent's edges.
    place: u32,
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
    /// The mean and prior / (1 + visits), both with the waiting leaves, kept ready for the bound.
    value: f32,
    bonus: f32,
    prior: f32,
    pub visits: u32,
    child: u32,
    waiting: u16,
    pub action: Action,
}

impl Edge {
    #[inline(always)]
    fn refresh(&mut self) {
        let (waiting, visits) = (f32::from(self.waiting), self.visits as f32);
        self.bonus = self.prior / (visits + waiting + 1.0);
        self.value = self.mean;
        if self.waiting > 0 {
            self.value += (VIRTUAL_LOSS - self.mean) * waiting / (visits + waiting);
        }
    }
}

/// Where a simulation ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reached {
    NewLeaf,
    GamesEnd,
    /// It does not count, and the tree can give no further leaf for now.
    WaitingLeaf,
}

pub struct Tree<S> {
    nodes: Vec<Node<S>>,
    edges: Vec<Edge>,
    /// A row of `actions` keys for each node. Rows past the last node are left from earlier searches.
    keys: Vec<Key>,
    actions: usize,
    /// The nodes that wait to be evaluated, the oldest first.
    waiting: VecDeque<u32>,
}

impl<S: State> Tree<S> {
    /// The memory that each simulation needs at most.
    pub fn bytes_per_simulation(game: S::Game) -> usize {
        size_of::<Node<S>>() + EDGE_ROOM * size_of::<Edge>() + game.num_actions() * size_of::<Key>()
    }

    /// Reserves all that the searches need, so that none of them allocates.
    pub fn new(game: S::Game, simulations: usize, leaves: usize) -> Result<Self, TryReserveError> {
        let (nodes, edges, keys, waiting) = Default::default();
        let mut tree = Self { nodes, edges, keys, actions: game.num_actions(), waiting };
        tree.nodes.try_reserve_exact(simulations + 1)?;
        tree.edges.try_reserve_exact(EDGE_ROOM * simulations)?;
        tree.keys.try_reserve_exact(tree.actions * (simulations + 1))?;
        tree.waiting.try_reserve_exact(leaves)?;
        Ok(tree)
    }

    /// Begins a search of a state that is not over. It is the first leaf.
    pub fn restart(&mut self, root: S) {
        self.nodes.clear();
        self.edges.clear();
        self.add_node(root, 0, 0);
        self.waiting.push_back(0);
    }

    pub fn root(&self) -> &S {
        &self.nodes[0].state
    }

    /// The states that wait to be evaluated, in the order in which [`Self::expand`] takes them.
    pub fn leaves(&self) -> impl ExactSizeIterator<Item = &S> + Clone {
        self.waiting.iter().map(|&at| &self.nodes[at as usize].state)
    }

    /// How many have begun. The root's own evaluation is none.
    pub fn simulations(&self) -> usize {
        self.nodes[0].visits as usize + self.waiting.len() - 1
    }

    /// The actions that were tried at the root.
    pub fn choices(&self) -> &[Edge] {
        self.edges_of(&self.nodes[0])
    }

    /// Runs a simulation, which begins with the action `first` if that is given.
    #[inline(always)]
    pub fn descend(&mut self, exploration: f32, mut first: Option<Action>) -> Reached {
        let (mut at, known) = (0, self.nodes.len());
        while self.nodes[at].visits > 0 {
            let edge = match first.take() {
                Some(action) => self.root_edge(action),
                None => self.select(at, exploration),
            };
            at = self.edges[edge].child as usize;
        }
        let node = &self.nodes[at];
        if let Some(outcome) = node.outcome {
            let players = node.state.game().players();
            self.back_up(at, &std::array::from_fn(|seat| outcome.return_of(seat, players) as f32));
            return Reached::GamesEnd;
        } else if at < known {
            return Reached::WaitingLeaf;
        }
        self.waiting.push_back(at as u32);
        Reached::NewLeaf
    }

    /// Counts the newest leaf as a loss until it is evaluated.
    pub fn add_virtual_loss(&mut self) {
        let leaf = *self.waiting.back().expect("a leaf waits");
        self.up_from(leaf as usize, |_, edge| edge.waiting += 1);
    }

    /// Takes the oldest leaf's evaluation, whose `values` are from the mover's seat on.
    #[inline(always)]
    pub fn expand<W: Weight>(
        &mut self,
        weights: &[W],
        mask: &[i8],
        values: &[f32],
        salt: u32,
    ) -> Result<(), BadPrior> {
        let at = self.waiting.pop_front().expect("a leaf waits") as usize;
        let (node, keys) =
            (&mut self.nodes[at], &mut self.keys[at * self.actions..][..self.actions]);
        node.scale = pack(weights, mask, salt, keys)?;
        (node.untried, node.visits, node.mean) = (likeliest(keys), 1, values[0]);
        let mut by_seat = [0.0; MAX_PLAYERS];
        for (seat, &value) in (node.state.to_move()..values.len()).chain(0..).zip(values) {
            by_seat[seat] = value;
        }
        self.back_up(at, &by_seat);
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
            let bound = edge.value + weight * edge.bonus;
            if bound > highest {
                (best, highest) = (index, bound);
            }
        }
        // First-play urgency: an untried action counts as good as the position has been so far.
        let untried = node.mean + weight * node.scale.prior(node.untried);
        if node.edges == 0 || (node.untried != 0 && untried > highest) {
            self.add_edge(at, node.untried)
        } else {
            node.first_edge as usize + best
        }
    }

    fn root_edge(&mut self, action: Action) -> usize {
        match self.choices().iter().position(|edge| edge.action == action) {
            Some(place) => self.nodes[0].first_edge as usize + place,
            None => self.add_edge(0, self.keys[usize::from(action)]),
        }
    }

    #[inline(always)]
    fn add_edge(&mut self, at: usize, key: Key) -> usize {
        let child = self.nodes.len() as u32;
        let (node, keys) =
            (&mut self.nodes[at], &mut self.keys[at * self.actions..][..self.actions]);
        let (action, prior) = (node.scale.action(key), node.scale.prior(key));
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
        self.add_node(state, at, count);
        edge
    }

    #[inline(always)]
    fn add_node(&mut self, state: S, parent: usize, place: usize) {
        self.nodes.push(Node {
            state,
            outcome: state.outcome(),
            parent: parent as u32,
            place: place as u32,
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

    /// Changes each node above `at`, and its edge that leads there.
    #[inline(always)]
    fn up_from(&mut self, mut at: usize, mut change: impl FnMut(&mut Node<S>, &mut Edge)) {
        while at != 0 {
            let Node { parent, place, .. } = self.nodes[at];
            let node = &mut self.nodes[parent as usize];
            let edge = &mut self.edges[(node.first_edge + place) as usize];
            change(node, edge);
            edge.refresh();
            at = parent as usize;
        }
    }

    /// Each node takes the value of its own mover, since seats need not alternate.
    #[inline(always)]
    fn back_up(&mut self, leaf: usize, by_seat: &[f32; MAX_PLAYERS]) {
        // The edge to the leaf tells whether it was given a virtual loss.
        let mut waited = None;
        self.up_from(leaf, |node, edge| {
            let value = by_seat[node.state.to_move()];
            node.visits += 1;
            node.mean += (value - node.mean) / node.visits as f32;
            edge.waiting -= *waited.get_or_insert(edge.waiting);
            edge.visits += 1;
            edge.mean += (value - edge.mean) / edge.visits as f32;
        });
    }
}
