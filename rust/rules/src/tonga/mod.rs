//! Tonga: each move places a white and a black stone, and the largest islands win.

mod geometry;
mod islands;
mod moves;
mod options;
mod state;

pub use geometry::Geometry;
pub use islands::{IslandSizes, MAX_ISLANDS};
pub use moves::TongaMove;
pub use options::{MAX_SIZE, Scoring, Ties, Tonga};
pub use state::TongaState;
