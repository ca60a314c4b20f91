//! Descriptions of positions, moves and games, for views, hints and reviews.
//!
//! This crate states facts, and the crate `words` turns them into sentences. It runs no search: the
//! caller passes in the values that the engine found.
//!
//! ```
//! use records::Record;
//! use words::Language;
//!
//! let record = Record::from_text("Game: Tonga\nNames: Ana, Bo\ne5,e6 resign")?;
//! let summary = tonga_balls_coach::summary(&record, Language::ENGLISH);
//! assert_eq!(summary, "Tonga, Ana v Bo, 1 move: 1-1. Ana wins by resignation.");
//! # Ok::<(), words::Refusal>(())
//! ```

#![forbid(unsafe_code)]

mod facts;
mod hint;
mod merits;
mod moments;
mod outcome;
mod position;
mod report;
mod review;
mod view;

pub use facts::MoveFact;
pub use hint::{HINTS, Rated, Reason, reasons};
pub use moments::{key_moments, moments_of_people};
pub use outcome::summary;
pub use position::{clue, color_name, last_move, move_name};
pub use report::Report;
pub use review::{Reviewed, comments};
pub use view::{PERSON, View};
