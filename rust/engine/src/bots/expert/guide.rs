//! What the expert's search asks of a game: how a position stands, and which move to try next.

use rules::random::Rng;
use rules::{Action, Game, MAX_PLAYERS};

use crate::kernel::Kernel;

/// How a position stands for each seat, from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    /// The expected share of the win.
    pub shares: [f32; MAX_PLAYERS],
    /// What the search steers by. It may also prefer a wide lead, which is a less noisy signal.
    pub worths: [f32; MAX_PLAYERS],
}

/// How the tree grows.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// How many leaves are judged at once.
    pub leaves: usize,
    /// The constant of UCB1.
    pub exploration: f32,
    /// How much worse than its node a visit counts until it is judged, so that leaves spread out.
    pub crowding: f32,
    /// A node may have this many children for each root of its visits.
    pub widening: f32,
    /// For how many visits a move's promise counts as much as its results.
    pub trust: f32,
    /// For how many visits a new node's notes repeat its parent's.
    pub inheritance: f32,
}

/// Each thread of a search has a clone.
///
/// Notes are numbers that judging a leaf yields about its moves. A node holds their sums over all
/// the leaves below it.
pub trait Guide<G: Game>: Clone + Send + Sync {
    /// The simulations of a search with no budget.
    const SIMULATIONS: u64;

    /// About how many simulations run in a second, to compare a time limit with the solver's needs.
    const PACE: f64;

    fn new(root: &G::State, kernel: Kernel, rng: &mut Rng) -> Self;

    fn shape(root: &G::State) -> Shape;

    /// The solver's part of a budget of so many simulations, or `None` if it has no hope.
    fn solver_share(state: &G::State, simulations: f64) -> Option<f64>;

    /// How many notes a node has.
    fn notes(game: G) -> usize;

    /// Writes each leaf's estimate and notes.
    fn judge(
        &mut self,
        leaves: &[G::State],
        rng: &mut Rng,
        estimates: &mut [Estimate],
        notes: &mut [f32],
    );

    /// The most promising action that is not among `tried`, with the worth that it seems to add.
    fn propose(
        state: &G::State,
        notes: &[f32],
        tried: impl Iterator<Item = Action>,
    ) -> (Action, f32);

    /// Whether the action allows an answer that is simple to play and too long to search.
    fn is_trap(_state: &G::State, _action: Action) -> bool {
        false
    }

    /// For each cell, how often it ends with each colour in random games from states that `start`
    /// draws. Empty for a game whose cells have no owners.
    fn ownership(
        _start: impl FnMut(&mut Rng) -> G::State,
        _: Kernel,
        _: &mut Rng,
    ) -> Vec<[f64; 2]> {
        Vec::new()
    }
}
