//! A game as shapes, and shapes as SVG or PNG.
//!
//! A [`Scene`] says what to show. It becomes a [`Picture`], which is a list of shapes that every
//! output draws. A [`Layout`] knows where the cells lie, and a [`Terminal`] draws a board as text.

#![forbid(unsafe_code)]

mod drawing;
mod letters;
mod output;
mod raster;
mod shapes;

pub use drawing::Drawing;
pub use shapes::Picture;
