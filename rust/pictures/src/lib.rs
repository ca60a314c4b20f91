//! A game as shapes, and shapes as SVG or PNG.
//!
//! A [`Scene`] says what to show. It becomes a [`Picture`], which is a list of shapes that every
//! output draws. A [`Layout`] knows where the cells lie, and a [`Terminal`] draws a board as text.

#![forbid(unsafe_code)]

mod balls;
mod drawing;
mod layout;
mod letters;
mod outline;
mod output;
mod raster;
mod scene;
mod seats;
mod shapes;
mod terminal;
mod tonga;

pub use drawing::Drawing;
pub use layout::{CELL, Layout};
pub use scene::{Scene, piece};
pub use shapes::Picture;
pub use terminal::Terminal;
