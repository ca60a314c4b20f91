//! The built-in bots and their searches. They know a game only by the traits in [`Playable`].

pub mod expert;
mod greedy;
pub mod level;
mod playable;
pub mod policy;
pub mod puct;
pub mod puzzle;
mod searches;
pub mod solver;
mod uct;

use rules::random::Rng;
use rules::{Action, State};

pub use expert::{Analysis, Expertise, MoveValue, SearchConfig, analyze};
pub use greedy::{Greedy, Turn};
pub use playable::{FOUR, Playable, Playout};
pub use searches::Searches;
pub(crate) use searches::compile_searches;

use crate::kernel::Kernel;
use crate::runtime::{Control, Limits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bot {
    Random,
    Greedy,
    Mcts(Limits),
    Expert {
        limits: Limits,
        threads: usize,
    },
    /// From 1 to 10.
    Level(f32),
}

impl Bot {
    /// Whether a move takes microseconds.
    pub fn is_instant(&self) -> bool {
        matches!(self, Self::Random | Self::Greedy)
    }

    /// Whether a move takes a few hundredths of a second at most.
    pub fn is_brief(&self) -> bool {
        match self {
            Self::Random | Self::Greedy => true,
            Self::Mcts(limits) | Self::Expert { limits, .. } => limits.is_brief(),
            Self::Level(level) => *level <= level::QUICK_LEVELS,
        }
    }

    /// A legal action, or `None` if the game is over. A search that `control` stops returns soon,
    /// with the best that it has found.
    pub fn choose<G: Playable>(
        &self,
        state: &G::State,
        rng: &mut Rng,
        kernel: Kernel,
        control: &Control,
    ) -> Option<Action> {
        let memory = &mut G::Greedy::default();
        (!state.is_over()).then(|| self.choose_again::<G>(memory, state, rng, kernel, control))?
    }

    /// Like [`Self::choose`] in a game that is not over. `memory` lets Greedy reuse its work on
    /// earlier states.
    #[inline]
    pub fn choose_again<G: Playable>(
        &self,
        memory: &mut G::Greedy,
        state: &G::State,
        rng: &mut Rng,
        kernel: Kernel,
        control: &Control,
    ) -> Option<Action> {
        match self {
            Self::Random => state.random_action(rng),
            Self::Greedy => Some(memory.choose_one(state, rng.next_u64(), kernel)),
            _ => Some(state.game().choose(self, state, rng, kernel, control)),
        }
    }

    /// The move of a bot that is not instant. Call it through [`Searches::choose`].
    pub(crate) fn search<G: Playable>(
        &self,
        state: &G::State,
        rng: &mut Rng,
        kernel: Kernel,
        control: &Control,
    ) -> Action {
        match self {
            Self::Random | Self::Greedy => unreachable!("{self:?} does not search"),
            Self::Level(level) => level::choose::<G>(*level, state, kernel, control, rng),
            Self::Mcts(limits) => {
                let budget = limits.start(control, G::UCT_SIMULATIONS);
                uct::choose::<G>(state, budget, G::UCT_EXPLORATION, kernel, rng)
            }
            Self::Expert { limits, threads } => {
                let config =
                    SearchConfig { threads: *threads, ..SearchConfig::usual(state.game(), kernel) };
                expert::choose::<G>(state, config, limits, control, rng)
            }
        }
    }
}
