//! The outputs. They know shapes, and nothing of the games.

mod letters;
mod paths;
mod raster;
mod svg;

pub use svg::{push_number, push_text};
