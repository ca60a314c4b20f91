//! What Expert's search asks of a game: how a position stands, and which move to try next.

use rules::random::Rng;
use rules::{Action, Game, MAX_PLAYERS};

use crate::kernel::Kernel;

/// How a position stands for each seat, from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    /// The expected share of the win.
    pub shares: [f32; MAX_PLAYERS],
    /// What the search maximizes. It may also reward a wide lead, which is less noisy than a win.
    pub utilities: [f32; MAX_PLAYERS],
}

/// The constants of the tree search.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// How many leaves are evaluated at once.
    pub leaves: usize,
    /// The constant of UCB1.
    pub exploration: f32,
    /// Until its leaf is evaluated, a visit counts as this much worse than the node's mean. That
    /// sends the other leaves of a batch, and other threads, elsewhere.
    pub virtual_loss: f32,
    /// Progressive widening: a node may have `widening · √visits` children.
    pub widening: f32,
    /// Progressive bias: a move's prior is added to its mean, and is halved after so many visits.
    pub prior_visits: f32,
    /// A new node starts with its parent's AMAF statistics, scaled down to about so many visits.
    pub inherited_visits: f32,
}

/// Each thread of a search has a clone.
///
/// A game may keep *AMAF* (all moves as first) statistics: numbers that a leaf's playouts give about
/// every move in them, whenever it was played. A node holds their sums over all leaves below it.
pub trait Heuristics<G: Game>: Clone + Send + Sync {
    /// The simulations of a search with no budget.
    const SIMULATIONS: u64;

    /// About how many simulations run in a second, to compare a time limit with the solver's needs.
    const PACE: f64;

    fn new(root: &G::State, kernel: Kernel, rng: &mut Rng) -> Self;

    fn tuning(root: &G::State) -> Tuning;

    /// The solver's part of a budget of so many simulations, or `None` if it cannot finish.
    fn solver_share(state: &G::State, simulations: f64) -> Option<f64>;

    /// How many AMAF statistics a node has.
    fn amaf_len(game: G) -> usize;

    /// Writes each leaf's estimate and AMAF statistics.
    fn evaluate(
        &mut self,
        leaves: &[G::State],
        rng: &mut Rng,
        estimates: &mut [Estimate],
        amaf: &mut [f32],
    );

    /// The best-looking action that is not among `tried`, with its prior: the utility that it seems
    /// to add.
    fn propose(
        state: &G::State,
        amaf: &[f32],
        tried: impl Iterator<Item = Action>,
    ) -> (Action, f32);

    /// Whether the action lets the opponent follow a simple strategy that is too long to search.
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
