//! What Expert asks of a game: how a position stands, and which move to try next.

use rules::random::Rng;
use rules::{Action, Game, MAX_PLAYERS};

use super::{Constants, Knowledge, LEAVES, Tuning, WeightsError};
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
    /// A rough estimate of the mover's final lead in points.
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
    /// The weight of the result in a utility. The rest of the weight goes to the lead.
    pub winner: f32,
    /// Scales a lead in points to the range from −1 to 1, to which it is then clamped.
    pub per_point: f32,
}

impl Survey {
    /// A seat's utility in a game of two, on a scale from −1 to 1. Its `result` is on the same scale,
    /// and its `lead` is in points, less the komi.
    #[inline(always)]
    pub fn signed_utility(&self, result: f32, lead: f32) -> f32 {
        self.winner * result + (1.0 - self.winner) * (lead * self.per_point).clamp(-1.0, 1.0)
    }
}

/// What Expert knows of a game outside its tree.
pub trait Expertise: Game {
    type Constants: Constants;
    type Network: Sync;
    type Evaluator: Evaluator<Self>;

    /// How the names of its networks' files end.
    const NETWORK_FILES: &[&str] = &[".bin"];

    /// The default budget of a search.
    const SIMULATIONS: u64;

    /// About how many simulations run in a second, to compare a time limit with the solver's needs.
    const PACE: f64;

    /// The weights and constants in use.
    fn knowledge(&self) -> &'static Knowledge<Self>;

    /// From the files of the networks for these rules.
    fn read_network(&self, files: &[&[u8]]) -> Result<Self::Network, WeightsError>;

    /// Appends each legal action with the network's rating of it, on a scale of the game's own.
    fn rate_moves(
        state: &Self::State,
        knowledge: &Knowledge<Self>,
        kernel: Kernel,
        out: &mut Vec<(Action, f32)>,
    );

    /// How many cells can still change.
    fn cells_in_play(state: &Self::State) -> usize;

    /// The phase of the game: at most 0 at its start, and at least 1 in its ending.
    fn lateness(state: &Self::State) -> f32;

    /// The solver's share of a budget of `simulations`, or `None` if it cannot finish. An analysis
    /// goes by this alone. Expert's own move also needs the position within [`Tuning::solver_reach`].
    fn solver_share(state: &Self::State, simulations: f64) -> Option<f64>;

    /// The seat's share of the win at equal scores, unless that depends on the position.
    fn tie_share(&self, _seat: usize) -> Option<f32> {
        None
    }

    /// The rules and the position as the calibration's inputs.
    fn describe(root: &Self::State, survey: &Survey) -> [f32; GAME_INPUTS];

    /// Picks the move to play from a search's ranking. A game may skip moves that lose to a simple
    /// strategy which takes more moves than the search can see.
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

/// Gives the tree of one search its values and priors. Each thread has a clone.
pub trait Evaluator<G: Expertise>: Clone + Send {
    /// The knowledge is [at](Knowledge::at) the root's phase.
    fn new(root: &G::State, knowledge: &Knowledge<G>, kernel: Kernel, rng: &mut Rng) -> Self;

    /// The tree's constants, as they suit this root.
    fn tuning(&self) -> Tuning;

    fn survey(&self) -> Survey;

    fn evaluate(
        &mut self,
        leaves: &[G::State; LEAVES],
        rng: &mut Rng,
        estimates: &mut [Estimate; LEAVES],
    );

    /// Appends the best-looking actions that are not among `tried`, the best first: `wanted` of them,
    /// or all if there are fewer. Each has its prior, the utility that it seems to add.
    fn propose(
        &mut self,
        state: &G::State,
        tried: impl Iterator<Item = Action>,
        wanted: usize,
        out: &mut Vec<(Action, f32)>,
    );
}
