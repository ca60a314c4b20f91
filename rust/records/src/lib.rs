//! A game in progress, and its file formats.
//!
//! A [`Record`] is a start with the moves played from it. A [`Writer`] turns records into text or
//! JSON Lines, and a [`Reader`] is fed a file piece by piece and gives them back. Neither touches a
//! file: that is the host's job. docs/records.md describes the formats.
//!
//! ```
//! use tonga_balls_records::{Reason, Record};
//!
//! let mut record = Record::from_text("Game: Tonga size=5\nNames: Ana, Bo\n1. c3,c4")?;
//! record.play_text("a1,a2")?;
//! record.end(Reason::Resignation, None)?;
//! assert!(record.outcome().is_some_and(|outcome| outcome.is_winner(1)));
//! assert_eq!(Record::from_text(&record.to_text()?)?, record);
//! # Ok::<(), words::Refusal>(())
//! ```

#![forbid(unsafe_code)]

mod claims;
mod ending;
pub mod json;
mod names;
pub mod options;
mod reader;
mod record;
mod source;
mod start;
mod text;
mod user_text;
mod version;
mod writer;

pub use ending::{Ending, Reason};
pub use names::{bot_title, titled_bot};
pub use reader::{Reader, Then, read_all};
pub use record::Record;
pub use source::{Found, UNDECODABLE};
pub use text::read_head_start;
pub use user_text::UserText;
pub use writer::{Format, Writer};
