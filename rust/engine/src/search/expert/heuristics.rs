//! What Expert's search asks of a game: how a position stands, and which move to try next.

use rules::random::Rng;
use rules::{Action, Game, MAX_PLAYERS};

use super::{Knowledge, Tuning};
use crate::kernel::Kernel;

/// How a position stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    /// What each seat maximizes, from 0 to 1: mostly its share of the win, and a little its lead.
    pub utilities: [f32; MAX_PLAYERS],
    /// The final lead in points of the seat that moves at the root.
    pub lead: f32,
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

    /// How many leaves are evaluated at once.
    const LEAVES: usize;

    /// The weights and constants that ship with the package.
    fn knowledge(game: G) -> &'static Knowledge;

    fn new(root: &G::State, knowledge: &Knowledge, kernel: Kernel, rng: &mut Rng) -> Self;

    /// The constants, with `exploration` set for this root.
    fn tuning(&self) -> Tuning;

    /// How many cells can still change.
    fn cells_in_play(state: &G::State) -> usize;

    /// The solver's part of a budget of so many simulations, or `None` if it cannot finish.
    fn solver_share(state: &G::State, simulations: f64) -> Option<f64>;

    /// How many AMAF statistics a node has.
    fn amaf_len(_game: G) -> usize {
        0
    }

    /// The AMAF statistics of the playouts that [`Self::new`] has made.
    fn root_amaf(&self, _root: &G::State) -> Vec<f32> {
        Vec::new()
    }

    /// The share of its parent's AMAF statistics that a new node starts with.
    fn amaf_decay(&self, _parent_visits: f32) -> f32 {
        0.0
    }

    /// Writes each leaf's estimate, and replaces the AMAF statistics that it has by those to add.
    fn evaluate(
        &mut self,
        leaves: &[G::State],
        rng: &mut Rng,
        estimates: &mut [Estimate],
        amaf: &mut [f32],
    );

    /// How many outputs of the policy network a node with children keeps for [`Self::propose`].
    fn policy_len(_game: G) -> usize {
        0
    }

    /// Writes those outputs. `before` is the parent's state.
    fn run_policy(&self, _state: &G::State, _before: Option<&G::State>, _notes: &mut [f32]) {}

    /// Gives `put` the best-looking action that is not among `tried`, or all actions with the best
    /// first, each with its prior: the utility that it seems to add.
    fn propose(
        &self,
        state: &G::State,
        amaf_and_policy: (&[f32], &[f32]),
        tried: impl Iterator<Item = Action>,
        put: impl FnMut(Action, f32),
    );

    /// Actions, but never all, that let the opponent follow a simple strategy too long to search.
    fn traps(_state: &G::State) -> Vec<Action> {
        Vec::new()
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
