//! Many games and deep search.
//!
//! Each module uses only those listed before it: [`runtime`]; [`search`], which knows a game only by
//! its traits; `tonga` and `balls`, which implement those traits; [`batch`], [`simulate`],
//! [`selfplay`] and [`contest`].

mod balls;
pub mod batch;
pub mod contest;
pub mod runtime;
pub mod search;
pub mod selfplay;
pub mod simulate;
mod tonga;

pub use kernels::{self as kernel, on_kernel};
