//! What long work may spend, how it is stopped, and how it gets threads and memory.

mod budget;
mod control;
pub mod memory;
mod meter;
mod threads;
#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(not(target_family = "wasm"))]
use std::time::Instant;
#[cfg(target_family = "wasm")]
use wasm::Instant;

pub use budget::{Budget, Limits};
pub use control::Control;
pub use meter::{Meter, Spent};
pub use threads::{fill_rows, share_out, usable_cores};
