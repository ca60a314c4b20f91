//! A game as shapes, and shapes as SVG or PNG.
//!
//! A [`Scene`] says what to show. It becomes a [`Picture`], which is a list of shapes that every
//! output draws. A [`Layout`] knows where the cells lie, and a [`Terminal`] draws a board as text.
//!
//! ```
//! use records::Record;
//! use tonga_balls_pictures::Scene;
//! use words::Language;
//!
//! let record = Record::from_text("Game: Tonga\nNames: <Ana>, Bo\ne5,e6")?;
//! let svg = Scene::of(&record, Language::ENGLISH).with_words().to_svg();
//! assert!(svg.contains(r#"data-piece="e5""#) && svg.contains("&lt;Ana&gt;"));
//! # Ok::<(), words::Refusal>(())
//! ```

#![forbid(unsafe_code)]

mod balls;
mod layout;
mod notebook;
mod outline;
mod output;
mod scene;
mod seats;
mod shapes;
mod terminal;
mod tonga;

pub use layout::{CELL, Layout};
pub use notebook::notebook_html;
pub use scene::{Scene, piece};
pub use shapes::Picture;
pub use terminal::Terminal;
