//! The built-in bots.

mod expert;
mod greedy;
mod limits;
mod playable;
mod playout;
mod uct;

use rules::random::Rng;
use rules::{Action, State};

pub use expert::{Analysis, MoveValue, analyze};
pub use limits::Limits;
pub use playable::Playable;

use crate::control::Control;
use crate::kernel::Kernel;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bot {
    Random,
    Greedy,
    Mcts(Limits),
    Expert { limits: Limits, threads: usize },
}

impl Bot {
    /// A legal action, or `None` if the game is over. A search that `control` stops returns soon,
    /// with the best that it has found.
    pub fn choose<G: Playable>(
        &self,
        state: &G::State,
        rng: &mut Rng,
        kernel: Kernel,
        control: &Control,
    ) -> Option<Action> {
        match self {
            Self::Random => state.random_action(rng),
            Self::Greedy => greedy::choose::<G>(state, rng),
            _ if state.is_over() => None,
            Self::Mcts(limits) => {
                let budget = limits.start(control, G::UCT_SIMULATIONS);
                Some(uct::choose::<G>(state, budget, G::UCT_EXPLORATION, kernel, rng))
            }
            Self::Expert { limits, threads } => {
                expert::choose::<G>(state, limits, *threads, kernel, control, rng)
            }
        }
    }
}
