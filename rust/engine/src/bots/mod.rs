//! The built-in bots.

use rules::random::Rng;
use rules::{Action, State};

use crate::control::Control;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bot {
    Random,
}

impl Bot {
    /// A legal action, or `None` if the game is over or `control` has stopped the search.
    pub fn choose<S: State>(&self, state: &S, rng: &mut Rng, _control: &Control) -> Option<Action> {
        match self {
            Self::Random => state.random_action(rng),
        }
    }
}
