//! Many games and deep search, written once over the traits of the `rules` crate.

pub mod batch;
pub mod bots;
pub mod budget;
pub mod control;
mod counts;
mod deals;
mod encode;
mod memory;
pub mod selfplay;
pub mod simulate;
pub mod solver;

pub use kernels::{self as kernel, on_kernel};
