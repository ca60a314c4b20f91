//! Draws the package's own SVG pictures as PNG, and as flat SVG for programs that know little SVG.
//!
//! It knows only the part of SVG that those pictures use, and only the letters in their labels.

#![forbid(unsafe_code)]

mod drawing;
mod letters;
mod raster;

pub use drawing::Drawing;
