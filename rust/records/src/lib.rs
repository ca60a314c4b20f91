//! A game in progress, and its file formats.
//!
//! A [`Record`] is a start with the moves played from it. A [`Writer`] turns records into text or
//! JSON Lines, and a [`Reader`] is fed a file piece by piece and gives them back. Neither touches a
//! file: that is the host's job. docs/records.md describes the formats.

#![forbid(unsafe_code)]

mod claims;
mod ending;
pub mod json;
pub mod options;
mod record;
mod source;
mod start;
mod text;
mod user_text;
mod version;
mod writer;

pub use ending::{Ending, Reason};
pub use record::Record;
pub use source::{Found, UNDECODABLE};
pub use text::read_head_start;
pub use user_text::UserText;
pub use writer::{Format, Writer};
