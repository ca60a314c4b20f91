//! Playing a range of a seed's games to their ends.
//!
//! Game `i` depends only on the start, the bots, the opening, the seed and `i`, so any split of a
//! range, over threads or machines, gives the same games.

mod columns;
mod in_play;
mod measures;
mod plan;
mod playouts;
mod random;
mod rounds;
mod totals;

pub use columns::Columns;
pub use kernels::Start;
pub use plan::{Plan, Player, Seating};
pub use playouts::{BLOCK_PLAYOUTS, block_playouts, few_playouts};
pub use random::play_at_random;
pub use rounds::Simulation;
pub use totals::Totals;
