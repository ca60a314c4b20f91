//! Facts about a game as data, and their words in each language.
//!
//! Code states a [`Fact`], and a [`Language`] formats it with the Fluent message of the same name
//! in `languages/`. Errors for programmers and the record formats are not translated.
//!
//! ```
//! use tonga_balls_words::{Language, fact};
//!
//! let fact = fact!("cell-off-board", cell = "j1", size = 9);
//! assert_eq!(Language::ENGLISH.say(&fact), "j1 is off the 9x9 board");
//! ```

#![forbid(unsafe_code)]

mod fact;
mod language;
mod quoting;
mod refusal;

pub use fact::{Fact, Value};
pub use language::{Language, prepare};
pub use quoting::{is_invisible, shortened, shown};
pub use refusal::{Refusal, RefusalKind};
