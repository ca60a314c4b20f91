//! The classes that users hold. All are frozen.

pub mod game;
pub mod game_kinds;
pub mod legal_moves;
pub mod moves;
pub mod positions;
pub mod state;
pub mod state_kinds;
