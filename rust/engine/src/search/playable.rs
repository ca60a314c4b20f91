//! What the bots need to know of a game, beyond its rules.

use fearless_simd::Simd;
use rules::random::Rng;
use rules::{Action, Game, Outcome, State};

use super::expert::Expertise;
use super::level::{LEVELS, Strength};
use super::solver::Solvable;
use super::{Greedy, Searches};
use crate::kernel::{Kernel, RandomGames};

/// How many games [`Playable::winners_of_four`] judges.
pub const FOUR: usize = 4;

pub trait Playable: Solvable + RandomGames + Expertise + Searches {
    type Greedy: Greedy<Self>;
    type Playout: Playout<Self>;

    /// The constant of UCB1, for rewards from 0 to 1. It is the middle of the range that did best in
    /// matches between two constants, with the default rules and equal simulations.
    const UCT_EXPLORATION: f32;

    /// UCT's default budget, which takes under a second on the largest board.
    const UCT_SIMULATIONS: u64;

    /// A review's default budget for each move.
    const REVIEW_SIMULATIONS: u64;

    /// From the weakest on, in even steps of Elo. docs/embedding.md has the ladder.
    const LEVELS: [Strength; LEVELS];

    /// By difficulty, the most moves in a puzzle's solution.
    const MAX_SOLUTIONS: [usize; 3] = [u8::MAX as usize; 3];

    /// Some rules have no puzzle of a difficulty. The search gives up after this many games.
    const PUZZLE_GAMES: u64;

    /// The most that a level without a search adds at random to a move of this rating.
    fn rating_noise(rating: f32) -> f32;

    fn is_pass(&self, _action: Action) -> bool {
        false
    }

    /// How readily a beginner notices a move, from above 0 to 1.
    fn salience(_state: &Self::State, _action: Action) -> f32 {
        1.0
    }

    /// Writes each state's scores, seat by seat.
    fn scores_of(_: Kernel, states: &[Self::State], out: &mut Vec<i32>) {
        for state in states {
            out.extend(state.scores()[..state.game().players()].iter().map(|&s| i32::from(s)));
        }
    }

    /// Each state's `judge()`.
    fn judge_all(_: Kernel, states: &[Self::State]) -> Vec<Outcome> {
        states.iter().map(State::judge).collect()
    }

    /// The same as `state.judge().winners`, but it may be quicker.
    #[inline(always)]
    fn winners<S: Simd>(_: S, state: &Self::State) -> u8 {
        state.judge().winners
    }

    /// [`Self::winners`] for several games at once.
    #[inline(always)]
    fn winners_of_four<S: Simd>(_: S, states: [&Self::State; FOUR]) -> [u8; FOUR] {
        states.map(|state| state.judge().winners)
    }
}

/// One uniformly random game at a time, for a search that cannot use a whole block of them.
pub trait Playout<G: Game> {
    fn new(game: G) -> Self;

    /// The last state of a random game from `state`.
    fn finish(&mut self, state: &G::State, rng: &mut Rng) -> G::State;
}
