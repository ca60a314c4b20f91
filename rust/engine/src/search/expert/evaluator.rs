//! What Expert asks of a game: how a position stands, and which move to try next.

use rules::random::Rng;
use rules::{Action, Game, MAX_PLAYERS};

use super::{Constants, Knowledge, Tuning, WeightsError};
use crate::kernel::Kernel;

/// How a position stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    /// What each seat maximizes, from 0 to 1: mostly its share of the win, and a little its lead.
    pub utilities: [f32; MAX_PLAYERS],
    /// The final lead in points of the seat that moves at the root.
    pub lead: f32,
}

/// How many numbers describe a search's root to the calibration.
pub const GAME_INPUTS: usize = 32;

/// What an evaluator finds at the root before the search begins.
#[derive(Clone, Copy, Debug, Default)]
pub struct Survey {
    /// The mover's final lead in points, at a first glance.
    pub lead: f32,
    /// About how many points the final lead varies by.
    pub spread: f32,
    /// A *dynamic komi*: the part of that lead which the utilities leave out. Once the result is
    /// settled, a search treats the scores as level, and so goes on playing for points.
    pub komi: f32,
    /// The utility that the best move seems to add.
    pub best_prior: f32,
    /// The chance that the mover also makes the game's last move.
    pub last_move: f32,
}

/// What Expert knows of a game outside its tree.
pub trait Expertise: Game {
    type Constants: Constants;
    type Network: Sync;
    type Evaluator: Evaluator<Self>;

    /// The simulations of a search with no budget.
    const SIMULATIONS: u64;

    /// About how many simulations run in a second, to compare a time limit with the solver's needs.
    const PACE: f64;

    /// The weights and constants in use.
    fn knowledge(&self) -> &'static Knowledge<Self>;

    /// From the file of a network for these rules.
    fn read_network(&self, file: &[u8]) -> Result<Self::Network, WeightsError>;

    /// Appends each legal action with the network's rating of it, on a scale of the game's own.
    fn rate_moves(
        state: &Self::State,
        knowledge: &Knowledge<Self>,
        kernel: Kernel,
        out: &mut Vec<(Action, f32)>,
    );

    /// How many cells can still change.
    fn cells_in_play(state: &Self::State) -> usize;

    /// The solver's part of a budget of so many simulations, or `None` if it cannot finish.
    fn solver_share(state: &Self::State, simulations: f64) -> Option<f64>;

    /// The seat's share of the win at equal scores, unless that depends on the position.
    fn tie_share(&self, _seat: usize) -> Option<f32> {
        None
    }

    /// The rules and the position as the calibration's inputs.
    fn describe(root: &Self::State, survey: &Survey) -> [f32; GAME_INPUTS];

    /// Which to play of the moves that a search offers, the best first. A game may know that some
    /// lose to a simple strategy that is too long to search.
    fn pick(_state: &Self::State, mut moves: impl Iterator<Item = Action>) -> Option<Action> {
        moves.next()
    }

    /// For each cell, how often it ends with each colour in random games from states that `start`
    /// draws. Empty for a game whose cells have no owners.
    fn ownership(
        _start: impl FnMut(&mut Rng) -> Self::State,
        _: Kernel,
        _: &mut Rng,
    ) -> Vec<[f64; 2]> {
        Vec::new()
    }
}

/// How many numbers a node keeps for an [`Evaluator`].
#[derive(Clone, Copy, Debug, Default)]
pub struct RowLengths {
    /// *AMAF* (all moves as first) statistics are what a leaf's playouts say of every move in them,
    /// whenever it was played. A node holds their sums over all leaves below it.
    pub amaf: usize,
    /// The network's logits, in a node that has children.
    pub logits: usize,
}

/// Gives the tree of one search its values and priors. Each thread has a clone.
pub trait Evaluator<G: Expertise>: Clone + Send {
    fn new(root: &G::State, knowledge: &Knowledge<G>, kernel: Kernel, rng: &mut Rng) -> Self;

    /// The tree's constants, as they suit this root.
    fn tuning(&self) -> Tuning;

    fn survey(&self) -> Survey;

    fn row_lengths(&self) -> RowLengths {
        RowLengths::default()
    }

    /// Writes each leaf's estimate, and replaces the AMAF statistics that it has by those to add.
    fn evaluate(
        &mut self,
        leaves: &[G::State; super::LEAVES],
        rng: &mut Rng,
        estimates: &mut [Estimate],
        amaf: &mut [f32],
    );

    fn write_logits(&mut self, _state: &G::State, _logits: &mut [i16]) {}

    /// Appends the best-looking action that is not among `tried`, or all actions with the best first,
    /// each with its prior: the utility that it seems to add.
    fn propose(
        &self,
        state: &G::State,
        amaf_and_logits: (&[f32], &[i16]),
        tried: impl Iterator<Item = Action>,
        out: &mut Vec<(Action, f32)>,
    );
}
