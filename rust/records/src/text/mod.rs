//! The text form. docs/records.md prints its grammar.
//!
//! Reading has three steps, which all take their words and quotes from `tokens`. `lines` finds each
//! line's field and drops its comment, `games` splits the lines into games, and `game` parses one.

mod between;
mod game;
mod games;
mod header;
mod lines;
mod moves;
mod statements;
mod tokens;
mod values;
mod write;

pub use games::Games;
pub use values::read_head_start;
pub use write::{describe_rules, heading, write};
