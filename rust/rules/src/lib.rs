//! What is legal and who wins, in Tonga and in Balls.
//!
//! A [`Game`] is a set of rules and a [`State`] is a position under them. Both are small `Copy`
//! values: search copies a state and never undoes a move.

#![forbid(unsafe_code)]

mod any;
pub mod balls;
pub mod bits;
pub mod board_text;
mod cells;
pub mod dump;
pub mod error;
pub mod fen;
mod game;
pub mod grid;
mod head_start;
mod outcome;
pub mod packed;
pub mod random;
pub mod tonga;

pub use any::{AnyGame, AnyMove, AnyState, PerGame};
pub use cells::{Cells, Direction};
pub use game::{Action, Game, MAX_PLAYERS, Plane, Preview, State};
pub use head_start::HeadStart;
pub use outcome::{DecidedBy, Outcome, TieBreak};
