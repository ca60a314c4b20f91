//! Balls: players push lines of coloured balls together and collect those that touch.

mod bare;
pub mod board;
pub mod deal;
mod moves;
mod options;
mod position;
mod state;
mod wide;

pub use bare::BareState;
pub use moves::{BallsMove, Way};
pub use options::{Balls, MAX_COLORS, MAX_SIZE};
pub use state::{BallsState, Phase};
pub use wide::prepare;
