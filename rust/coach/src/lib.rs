//! What there is to say about a position, a move or a game.
//!
//! It states facts, which the crate `words` words. It searches nothing: a hint or a review is given
//! the figures that the engine found.

#![forbid(unsafe_code)]

mod outcome;
mod position;
mod view;

pub use outcome::summary;
pub use position::{clue, color_name, last_move};
pub use view::{PERSON, View};
